//! Standard output, standard error and Ctrl-C, shared by all threads.
//!
//! Output is buffered, since a batch may have a million short answers. A timer thread flushes it, so
//! that no answer waits behind a hard board; it also shows progress and sees an interrupt through.
//! While input is awaited nothing is held back, since its writer may be waiting for the answer.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::Status;
use super::identity::Inputs;
use super::signals::Signals;
use crate::run::Stop;
use crate::text::printable;
use anstream::{AutoStream, ColorChoice};
use anyhow::{Context, Result, bail};

const TICK: Duration = Duration::from_millis(25);
/// Work that is over sooner shows no progress.
const QUIET_START: Duration = Duration::from_millis(500);
/// After Ctrl-C, a command has this long to write what it has found.
const GRACE: Duration = Duration::from_secs(3);
const PROGRESS_WIDTH: usize = 70;

pub struct Console {
    state: Mutex<State>,
    pub signals: Signals,
    /// Held while a file is being replaced, which a signal waits for.
    writing: Mutex<()>,
    inputs: Mutex<Inputs>,
    /// Set by a signal, or when further work would be wasted. The engines watch it.
    pub cancel: Arc<AtomicBool>,
    pub shows_progress: bool,
    pub colour: bool,
}

struct State {
    out: BufWriter<Stdout>,
    progress: String,
    progress_shown: bool,
    if_cut_short: Status,
    awaits_input: bool,
}

impl State {
    fn hide_progress(&mut self) {
        if std::mem::take(&mut self.progress_shown) {
            _ = write!(io::stderr(), "\r\x1b[K");
        }
    }
}

impl Console {
    pub fn start() -> &'static Self {
        let out = BufWriter::with_capacity(1 << 16, io::stdout());
        let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
        let console: &'static Self = Box::leak(Box::new(Self {
            state: Mutex::new(State {
                out,
                progress: String::new(),
                progress_shown: false,
                if_cut_short: Status::Answered,
                awaits_input: false,
            }),
            signals: Signals::default(),
            writing: Mutex::default(),
            inputs: Mutex::default(),
            cancel: Arc::default(),
            shows_progress: io::stderr().is_terminal() && !is_dumb,
            colour: AutoStream::choice(&io::stdout()) != ColorChoice::Never,
        }));
        // Without the timer nothing would act on a signal, so it is then left to end the process.
        if std::thread::Builder::new().name("timer".into()).spawn(|| console.keep_time()).is_ok() {
            console.signals.catch(&console.cancel);
        }
        console
    }

    fn keep_time(&self) {
        let (began, mut since_interrupt) = (Instant::now(), Duration::ZERO);
        loop {
            std::thread::sleep(TICK);
            let mut state = self.state.try_lock().ok();
            if self.signals.any_caught() {
                since_interrupt += TICK;
                if since_interrupt > GRACE {
                    state.iter_mut().for_each(|state| state.hide_progress());
                    self.uninterrupted(|| self.signals.obey());
                }
            }
            let Some(state) = &mut state else { continue };
            // A failure stays in the buffer, and is met again by the command's own last flush.
            _ = state.out.flush();
            if state.progress.is_empty() {
                state.hide_progress();
            } else if began.elapsed() > QUIET_START {
                _ = write!(
                    io::stderr(),
                    "\r{} s: {:.PROGRESS_WIDTH$}\x1b[K",
                    began.elapsed().as_secs(),
                    state.progress
                );
                state.progress_shown = true;
            }
        }
    }

    /// Does something that no signal may end halfway.
    pub fn uninterrupted<T>(&self, work: impl FnOnce() -> T) -> T {
        let _writing = lock(&self.writing);
        work()
    }

    /// The files that the command has read or is going to read.
    pub fn inputs(&self) -> MutexGuard<'_, Inputs> {
        lock(&self.inputs)
    }

    /// Raises the status that the command has if the reader of its output leaves early, and gives that.
    pub fn if_cut_short(&self, least: Status) -> Status {
        let status = &mut lock(&self.state).if_cut_short;
        status.raise(least);
        *status
    }

    /// Writes to standard output. What one call writes is never parted by progress or an interrupt.
    pub fn print(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let mut state = lock(&self.state);
        state.hide_progress();
        let written = write(&mut state.out).and_then(|()| if state.awaits_input { state.out.flush() } else { Ok(()) });
        written.context("cannot write to standard output")
    }

    /// Waits for input, with the output so far written, and any more as soon as it comes.
    pub fn awaiting_input<T>(&self, wait: impl FnOnce() -> T) -> T {
        let mut state = lock(&self.state);
        state.awaits_input = true;
        _ = state.out.flush();
        drop(state);
        let waited = wait();
        lock(&self.state).awaits_input = false;
        waited
    }

    pub fn print_line(&self, line: impl Display) -> Result<()> {
        self.print(|out| writeln!(out, "{line}"))
    }

    /// Writes to standard error, after the output so far.
    pub fn note(&self, text: &str) {
        let mut state = lock(&self.state);
        state.hide_progress();
        _ = state.out.flush();
        _ = io::stderr().write_all(text.as_bytes());
    }

    pub fn warn(&self, message: impl Display) {
        self.note(&warning(message));
    }

    /// Says what is being worked on, if there is a terminal to show it.
    pub fn progress(&self, text: impl Display) {
        if self.shows_progress {
            lock(&self.state).progress = text.to_string();
        }
    }

    /// Reports that board `number` was left undecided; an interrupt ends the command instead.
    pub fn undecided(&self, number: usize, why: impl Display) -> Result<Status> {
        self.check_cancel()?;
        self.warn(format_args!("board {number}: {why}"));
        Ok(Status::Undecided)
    }

    pub fn check_cancel(&self) -> Result<()> {
        if self.cancel.load(Relaxed) {
            bail!(Stop::Cancelled);
        }
        Ok(())
    }

    pub fn finish(&self) -> Result<()> {
        lock(&self.state).progress.clear();
        self.print(|out| out.flush())
    }
}

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// One line, whatever names and text of the user's the message holds.
pub fn warning(message: impl Display) -> String {
    format!("rooktour: {}\n", printable(&message.to_string()))
}

/// Writes a line of JSON without holding it whole.
pub fn write_json(out: &mut dyn Write, object: &impl serde::Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, object)?;
    writeln!(out)
}
