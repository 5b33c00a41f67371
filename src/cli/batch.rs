//! The loop in which a command works through its boards, on one thread or several. One run of the loop is a *batch*.
//! The output always comes in input order, so the output for a board may have to wait for earlier boards. The memory
//! for this waiting output is bounded.
//!
//! Solving a small board takes less time than handing it to a thread, so each thread takes a *chunk* of consecutive
//! boards. If a thread finishes a chunk quickly, its next chunk is larger. Otherwise its next chunk is a single board.
//!
//! The earliest chunk whose output is not yet complete is *due*. The due chunk writes its output directly, while later
//! chunks hold their output back.
//!
//! Ctrl-C can leave a gap in the answers. Suppose that board 5 is finished and board 4 is not. The answer for board 5
//! is still written. In an output format that does not number its answers, it would be mistaken for the answer for
//! board 4. To prevent this, board 4 gets a *filler*: a placeholder answer such as `UNKNOWN`.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::args::Jobs;
use super::console::{Console, lock, warning};
use super::source::{Chunk, Source};
use super::{Status, files};
use crate::run::Stop;
use anyhow::Result;

/// Threads pause once about this many bytes of output are waiting for an earlier board. A larger value lets the other
/// threads work for longer while one thread is on a slow board, but uses more memory.
const MOST_WAITING: usize = 8 << 20;
/// The memory taken by a piece of waiting output is estimated as its length plus this many bytes. Too small a value
/// would underestimate the memory that short answers take. Too large a value would pause threads early.
const OVERHEAD: usize = 200;
/// The most boards in a chunk. Larger chunks need less locking, but a slow board delays the rest of its chunk.
const CHUNK_BOARDS: usize = 64;
/// If a chunk takes less time than this, the thread's next chunk is twice as large. A higher value means less locking.
/// But a higher value also makes chunks take longer, which spreads the work less evenly over the threads.
const QUICK: Duration = Duration::from_millis(2);

/// Text for standard output and for standard error.
#[derive(Default)]
struct Text {
    out: Vec<u8>,
    notes: String,
}

impl Text {
    fn append(&mut self, other: &mut Self) {
        self.out.append(&mut other.out);
        self.notes.extend(other.notes.drain(..));
    }

    fn release(&mut self, console: &Console) -> Result<()> {
        let printed = if self.out.is_empty() { Ok(()) } else { console.print(|out| out.write_all(&self.out)) };
        if !self.notes.is_empty() {
            console.note(&self.notes);
        }
        self.out.clear();
        self.notes.clear();
        printed
    }
}

/// A side effect, such as writing a file, that must happen in the order of the boards.
type Action<'a> = Box<dyn FnOnce() -> Result<()> + Send + 'a>;

/// The output and the actions of a chunk, held back until the chunk is due.
#[derive(Default)]
struct Held<'a> {
    /// The actions in order. Each action is paired with the output that comes before it.
    actions: Vec<(Text, Action<'a>)>,
    action_bytes: usize,
    /// The output that comes after all the actions.
    text: Text,
    /// The fillers for the unfinished boards that come after the output in `text`. The fillers are written only if a
    /// later board has a real answer.
    fillers: Text,
}

impl Held<'_> {
    fn bytes(&self) -> usize {
        self.action_bytes + self.text.out.len() + self.text.notes.len() + OVERHEAD
    }

    fn release(&mut self, console: &Console) -> Result<()> {
        self.action_bytes = 0;
        let done =
            self.actions.drain(..).try_for_each(|(mut text, action)| text.release(console).and_then(|()| action()));
        done.inspect_err(|_| self.text = Text::default()).and_then(|()| self.text.release(console))
    }
}

/// The state that the threads share under a lock.
struct Queue<'a> {
    /// The chunks that are finished but not yet due, by number.
    waiting: BTreeMap<usize, (Held<'a>, Result<Status>)>,
    waiting_bytes: usize,
    /// The number of threads that are waiting on `Batch::moved_on`.
    sleepers: usize,
    /// If Ctrl-C interrupts the chunk that is due, its fillers are kept here. They are written only if a later chunk
    /// has a real answer.
    fillers: Text,
    /// The combined outcome of the chunks that have been written. An error ends the batch.
    outcome: Result<Status>,
}

/// One run of the loop.
struct Batch<'a> {
    console: &'static Console,
    /// The number of the chunk that is due. It changes only under the lock of `queue`.
    current: AtomicUsize,
    queue: Mutex<Queue<'a>>,
    moved_on: Condvar,
}

/// A chunk's place in the output. A thread prints through the slot of its current chunk. If the chunk is due, the slot
/// writes at once. Otherwise the slot holds the output back.
pub struct Slot<'a, 'b> {
    batch: &'a Batch<'b>,
    number: usize,
    held: Held<'b>,
    is_unfinished: bool,
}

impl<'b> Slot<'_, 'b> {
    /// Writes to standard output. If the chunk is due, the text is streamed, so that a long answer need not be stored
    /// in memory.
    pub fn print(&mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        if !self.is_unfinished {
            self.held.text.append(&mut self.held.fillers);
            if self.is_due() {
                return self.held.release(self.batch.console).and_then(|()| self.batch.console.print(write));
            }
        }
        write(&mut self.text().out)?;
        self.release_if_due()
    }

    /// Writes to standard error, in order with the other output.
    pub fn note(&mut self, text: &str) -> Result<()> {
        self.text().notes += text;
        self.release_if_due()
    }

    pub fn warn(&mut self, message: impl Display) -> Result<()> {
        self.note(&warning(message))
    }

    /// Warns that board `number` was left undecided, and returns [`Status::Undecided`]. After Ctrl-C, returns an error
    /// instead.
    pub fn undecided(&mut self, number: usize, why: impl Display) -> Result<Status> {
        self.batch.console.check_cancel()?;
        self.warn(format_args!("board {number}: {why}")).map(|()| Status::Undecided)
    }

    pub fn write_picture(&mut self, path: &'b Path, number: usize, svg: String) -> Result<()> {
        let console = self.batch.console;
        self.then(svg.len(), move || files::write_picture(path, number, &svg, console))
    }

    /// Runs `action` once all earlier output has been written. `bytes` estimates the memory that `action` occupies
    /// while it waits.
    pub fn then(&mut self, bytes: usize, action: impl FnOnce() -> Result<()> + Send + 'b) -> Result<()> {
        self.held.action_bytes = self.held.bytes() + bytes;
        self.held.actions.push((std::mem::take(&mut self.held.text), Box::new(action)));
        self.release_if_due()
    }

    /// Marks the current board as unfinished, so that whatever is printed for it from now on is only a filler.
    pub fn leave_unfinished(&mut self) {
        self.is_unfinished = true;
    }

    fn text(&mut self) -> &mut Text {
        if self.is_unfinished { &mut self.held.fillers } else { &mut self.held.text }
    }

    fn is_due(&self) -> bool {
        self.batch.current.load(Ordering::Acquire) == self.number
    }

    /// Writes the held output if the chunk is due. If the held output exceeds [`MOST_WAITING`], first waits for the
    /// chunk to become due.
    fn release_if_due(&mut self) -> Result<()> {
        if self.held.bytes() > MOST_WAITING {
            let queue = self.batch.wait(lock(&self.batch.queue), |_| self.is_due());
            if !self.is_due() && !is_interrupted(&queue.outcome) {
                return self.batch.console.check_cancel();
            }
        }
        if self.is_due() { self.held.release(self.batch.console) } else { Ok(()) }
    }
}

fn is_interrupted(outcome: &Result<Status>) -> bool {
    outcome.as_ref().is_err_and(|error| error.downcast_ref() == Some(&Stop::Cancelled))
}

impl<'a> Batch<'a> {
    fn new(console: &'static Console) -> Self {
        let (fillers, outcome) = (Text::default(), Ok(Status::Answered));
        let queue = Queue { waiting: BTreeMap::new(), waiting_bytes: 0, sleepers: 0, fillers, outcome };
        Self { console, current: AtomicUsize::new(0), queue: Mutex::new(queue), moved_on: Condvar::new() }
    }

    /// One thread's loop. It takes chunks of at most `largest` boards from `source` and works through them, until the
    /// source is empty or the batch has ended.
    fn work<S: Source>(
        &self,
        source: &Mutex<(&mut S, usize)>,
        largest: usize,
        work: impl Fn(usize, S::Piece, &mut Slot<'_, 'a>) -> Result<Status>,
    ) {
        let mut slot = Slot { batch: self, number: 0, held: Held::default(), is_unfinished: false };
        let (mut chunk, mut size) = (Vec::new(), 1);
        while let Some(number) = take_chunk(source, size, &mut chunk) {
            slot.number = number;
            let began = Instant::now();
            let mut outcome = Ok(Status::Answered);
            for item in chunk.drain(..) {
                slot.is_unfinished = false;
                match item.and_then(|(number, piece)| work(number, piece, &mut slot)) {
                    Ok(status) => outcome = outcome.map(|so_far| status.max(so_far)),
                    failed => outcome = failed,
                }
                // After Ctrl-C the loop goes on, since the remaining boards of the chunk still need their fillers.
                if outcome.is_err() && !is_interrupted(&outcome) {
                    break;
                }
            }
            size = if largest > 1 && began.elapsed() < QUICK { (2 * size).min(largest) } else { 1 };
            if !self.hand_in(number, &mut slot.held, outcome) {
                break;
            }
        }
    }

    /// Returns the batch's outcome. After Ctrl-C, first writes the chunks that are still waiting. Writing stops at the
    /// first chunk that failed for a reason other than Ctrl-C.
    fn finish(self) -> Result<Status> {
        let mut queue = self.queue.into_inner().unwrap_or_else(PoisonError::into_inner);
        for (mut held, outcome) in queue.waiting.into_values().take_while(|_| is_interrupted(&queue.outcome)) {
            if !held.text.out.is_empty() {
                queue.fillers.release(self.console)?;
            }
            held.release(self.console)?;
            queue.fillers.append(&mut held.fillers);
            if outcome.is_err() && !is_interrupted(&outcome) {
                break;
            }
        }
        queue.outcome
    }

    /// Waits until `ready` holds or the batch has ended.
    fn wait<'q>(
        &self,
        mut queue: MutexGuard<'q, Queue<'a>>,
        ready: impl Fn(&Queue) -> bool,
    ) -> MutexGuard<'q, Queue<'a>> {
        queue.sleepers += 1;
        let waited = self.moved_on.wait_while(queue, |queue| queue.outcome.is_ok() && !ready(queue));
        let mut queue = waited.unwrap_or_else(PoisonError::into_inner);
        queue.sleepers -= 1;
        queue
    }

    /// Hands in a finished chunk. If the chunk is due, it is written along with the waiting chunks that follow it.
    /// Otherwise it is queued. Returns whether the thread should take another chunk.
    fn hand_in(&self, number: usize, held: &mut Held<'a>, outcome: Result<Status>) -> bool {
        let mut queue = lock(&self.queue);
        if number == self.current.load(Ordering::Relaxed) {
            self.write_due(&mut queue, held, outcome);
            while let Some((mut held, outcome)) = queue.waiting.remove(&self.current.load(Ordering::Relaxed)) {
                queue.waiting_bytes -= held.bytes();
                self.write_due(&mut queue, &mut held, outcome);
            }
            if queue.sleepers > 0 {
                self.moved_on.notify_all();
            }
        } else {
            queue.waiting_bytes += held.bytes();
            queue.waiting.insert(number, (std::mem::take(held), outcome));
        }
        self.wait(queue, |queue| queue.waiting_bytes < MOST_WAITING).outcome.is_ok()
    }

    /// Writes the chunk that is due. If that chunk succeeded, the next chunk becomes due. If it failed, the batch ends
    /// and the other threads' work is cancelled.
    fn write_due(&self, queue: &mut Queue, held: &mut Held, outcome: Result<Status>) {
        let Ok(so_far) = queue.outcome else { return };
        queue.fillers.append(&mut held.fillers);
        queue.outcome = held.release(self.console).and(outcome).map(|status| status.max(so_far));
        match queue.outcome {
            Ok(_) => _ = self.current.fetch_add(1, Ordering::Release),
            Err(_) => self.console.cancel.store(true, Ordering::Relaxed),
        }
    }
}

/// Fills `chunk` with up to `size` boards. Returns the chunk's number, or `None` if no boards are left. The mutex
/// guards the source of boards and the number of the next chunk.
fn take_chunk<S: Source>(source: &Mutex<(&mut S, usize)>, size: usize, chunk: &mut Chunk<S::Piece>) -> Option<usize> {
    let (source, chunks) = &mut *lock(source);
    source.fill(chunk, size);
    (!chunk.is_empty()).then(|| std::mem::replace(chunks, *chunks + 1))
}

/// Calls `work` with each board and the board's number, on up to `jobs` threads. Returns the worst status that `work`
/// returned. An error ends the loop.
///
/// If the output format needs fillers, `work` must print a filler before it fails with [`Stop::Cancelled`]. See
/// [`Slot::leave_unfinished`].
pub fn in_parallel<'a, S: Source>(
    source: &mut S,
    Jobs { threads: jobs }: Jobs,
    work: impl Fn(usize, S::Piece, &mut Slot<'_, 'a>) -> Result<Status> + Sync,
) -> Result<Status> {
    let (batch, source) = (Batch::new(source.console()), Mutex::new((source, 0)));
    let worker = || batch.work(&source, if jobs > 1 { CHUNK_BOARDS } else { 1 }, &work);
    std::thread::scope(|scope| {
        // If the system refuses to start more threads, the ones already started do all the work.
        (1..jobs).map_while(|_| std::thread::Builder::new().spawn_scoped(scope, worker).ok()).for_each(drop);
        worker();
    });
    batch.finish()
}

/// Calls `work` on the boards in parallel, and passes the results to `report`. `report` gets one result at a time, in
/// input order, so it may keep state and print directly. After Ctrl-C, `report` still gets the result of every finished
/// board.
pub fn in_order<S: Source, T: Send>(
    source: &mut S,
    jobs: Jobs,
    work: impl Fn(usize, S::Piece) -> Result<T> + Sync,
    report: impl FnMut(usize, T) -> Result<Status> + Send,
) -> Result<Status> {
    let (console, reporter) = (source.console(), &Mutex::new((report, Ok(Status::Answered))));
    in_parallel(source, jobs, |number, piece, slot| {
        console.check_cancel()?;
        let bytes = S::weight(&piece);
        // If `work` fails after Ctrl-C, report `Stop::Cancelled`, whatever error `work` returned.
        let result = work(number, piece).or_else(|error| console.check_cancel().and(Err(error)))?;
        let action = move || {
            let (report, so_far) = &mut *lock(reporter);
            match report(number, result) {
                outcome if is_interrupted(&outcome) => *so_far = Err(Stop::Cancelled),
                outcome => *so_far = outcome.map(|status| so_far.map(|so_far| status.max(so_far)))?,
            }
            Ok(())
        };
        slot.then(bytes, action).map(|()| Status::Answered)
    })?;
    Ok(lock(reporter).1?)
}
