//! Standard output, standard error and Ctrl-C, shared by all threads.
//!
//! Output is buffered, since a command may print a million short answers. A timer thread flushes the buffer regularly,
//! so that earlier answers are not held back while a hard board is being solved. The timer thread also shows the
//! progress line, and ends the process if a command is slow to stop after Ctrl-C.
//!
//! While a command waits for input, its output is flushed at once. This is because the input may come from another
//! program, which may not send the next board until it has read the last answer.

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

/// The period of the timer thread. A shorter period makes answers and progress appear sooner, at the cost of more
/// wake-ups and writes.
const TICK: Duration = Duration::from_millis(25);
/// No progress line is shown until the command has run for this long. With a shorter delay, the line would flicker
/// during quick commands. With a longer delay, slow commands would look stuck.
const QUIET_START: Duration = Duration::from_millis(500);
/// After Ctrl-C, a command has this long to write what it has found before the process is ended. A longer time saves
/// more output, but makes Ctrl-C slower to take effect.
const GRACE: Duration = Duration::from_secs(3);
/// The maximum length of the progress text, in characters. A longer line could wrap on a terminal of 80 columns, and a
/// wrapped line cannot be erased.
const PROGRESS_WIDTH: usize = 70;

pub struct Console {
    state: Mutex<State>,
    pub signals: Signals,
    /// This lock is held while an output file is being replaced, so that a signal cannot end the process halfway.
    writing: Mutex<()>,
    inputs: Mutex<Inputs>,
    /// Set by a signal, or when an error makes further work useless. The engines poll this flag, and stop once it is
    /// set.
    pub cancel: Arc<AtomicBool>,
    pub shows_progress: bool,
    pub colour: bool,
}

struct State {
    out: BufWriter<Stdout>,
    progress: String,
    progress_shown: bool,
    /// The exit status to use if the reader of standard output closes the pipe early.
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
        // Once signals are caught, Ctrl-C no longer ends the process by itself. If the command then fails to stop, only
        // the timer thread can end the process. So signals are caught only if that thread has started.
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
            // If this flush fails, the text stays in the buffer. `finish` flushes again, and reports the error.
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

    /// Runs `work`, and prevents a signal from ending the process before `work` returns.
    pub fn uninterrupted<T>(&self, work: impl FnOnce() -> T) -> T {
        let _writing = lock(&self.writing);
        work()
    }

    /// The files that the command has read or is going to read.
    pub fn inputs(&self) -> MutexGuard<'_, Inputs> {
        lock(&self.inputs)
    }

    /// Raises the exit status that is used if the reader of standard output closes the pipe early. The new status is
    /// max(old status, `least`), and is returned.
    ///
    /// For example, `verify` calls this method so that it cannot exit with 0 after checking only part of its input.
    pub fn if_cut_short(&self, least: Status) -> Status {
        let status = &mut lock(&self.state).if_cut_short;
        status.raise(least);
        *status
    }

    /// Writes to standard output. The text of one call is never split by the progress line or by an interrupt.
    pub fn print(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let mut state = lock(&self.state);
        state.hide_progress();
        let written = write(&mut state.out).and_then(|()| if state.awaits_input { state.out.flush() } else { Ok(()) });
        written.context("cannot write to standard output")
    }

    /// Runs `wait`, a function that blocks on input. Standard output is flushed first. Anything that other threads
    /// print during the wait is flushed at once.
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

    /// Flushes standard output, and then writes `text` to standard error.
    pub fn note(&self, text: &str) {
        let mut state = lock(&self.state);
        state.hide_progress();
        _ = state.out.flush();
        _ = io::stderr().write_all(text.as_bytes());
    }

    pub fn warn(&self, message: impl Display) {
        self.note(&warning(message));
    }

    /// Sets the progress line, which is shown only if standard error is a terminal. If `text` is empty, the line is
    /// hidden.
    pub fn progress(&self, text: impl Display) {
        if self.shows_progress {
            lock(&self.state).progress = text.to_string();
        }
    }

    /// Warns that board `number` was left undecided, and returns [`Status::Undecided`]. After Ctrl-C, returns an error
    /// instead, which ends the command.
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

/// Formats a message for standard error. Control characters are made printable, so that the message stays on one line
/// even if it quotes a file name or input.
pub fn warning(message: impl Display) -> String {
    format!("rooktour: {}\n", printable(&message.to_string()))
}

/// Writes `object` as one line of JSON, without first building the line in memory.
pub fn write_json(out: &mut dyn Write, object: &impl serde::Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, object)?;
    writeln!(out)
}
