//! Counts the work done in a *run* (one attempt on one board), and stops the run at its limits.
//!
//! Work is counted in *steps*. One step is about the cost of visiting one square. An engine's choices may depend on the
//! count of steps, but never on the clock. So a time limit affects only when a run stops, and not which choices it
//! makes.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use super::shared::{Membership, Reservation};

/// The clock and the cancel flag are checked once per this many steps. A shorter interval stops a run more promptly,
/// but spends more time on the checks.
const POLL_INTERVAL: u64 = 1 << 14;

/// Why a board was left undecided.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Stop {
    /// The time limit passed.
    #[error("out of time")]
    Timeout,
    /// The cancel flag was set.
    #[error("interrupted")]
    Cancelled,
    /// The board is too large for the memory that the engine or command may use. The field is the largest number of
    /// squares allowed.
    #[error("past the limit of {0} squares for this engine or command")]
    TooLarge(usize),
    /// The limit on work was reached. Work is counted independently of the clock.
    #[error("the work budget was used up")]
    OutOfWork,
    /// Checking a certificate would take more memory than is allowed for it.
    #[error("past the limit on memory")]
    OutOfMemory,
    /// A result was withheld because it failed an internal check.
    #[error("a result failed its own check: this is a bug in rooktour, please report the board")]
    Fault,
    /// An external SAT solver gave up or failed.
    #[error("the outside SAT solver gave no answer")]
    OutsideSolver,
}

/// The controls that act on a run from outside. The deadline and the cancel flag can stop the run. `membership` links
/// the run to a group of concurrent runs, with which it shares threads and memory.
#[derive(Clone, Debug, Default)]
pub struct Watch {
    pub deadline: Option<Instant>,
    pub cancel: Option<Arc<AtomicBool>>,
    pub(super) membership: Option<Arc<Membership>>,
}

impl Watch {
    pub fn check(&self) -> Result<(), Stop> {
        self.check_with_reserve(Duration::ZERO)
    }

    /// Fails if the run is cancelled, or if the deadline is less than `reserve` away. `reserve` is the time that the
    /// caller needs to clean up.
    pub fn check_with_reserve(&self, reserve: Duration) -> Result<(), Stop> {
        if self.is_cancelled() {
            return Err(Stop::Cancelled);
        }
        // This run may have had to wait for other runs to release memory. The deadline is extended by the time spent
        // waiting, so that the other runs cannot make this run time out.
        let late = self.deadline.and_then(|deadline| (Instant::now() + reserve).checked_duration_since(deadline));
        if late.is_some_and(|late| self.membership.as_ref().is_none_or(|membership| late >= membership.waited())) {
            Err(Stop::Timeout)
        } else {
            Ok(())
        }
    }

    fn is_cancelled(&self) -> bool {
        self.cancel.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed))
    }

    /// Increases `reservation` to `bytes` bytes of memory. If other runs hold too much memory, first waits until they
    /// release enough.
    #[inline]
    pub fn reserve(&self, reservation: &mut Reservation, bytes: usize) -> Result<(), Stop> {
        match &self.membership {
            Some(membership) if !reservation.raise(membership, bytes, || self.is_cancelled()) => Err(Stop::Cancelled),
            _ => Ok(()),
        }
    }

    /// Calls `work` on each task, using this thread and any idle threads. Once a call fails, no more tasks are started.
    /// Each thread has its own scratch state `S`.
    pub fn share<T: Send, S: Default, E: Send + Sync>(
        &self,
        tasks: &mut [T],
        work: impl Fn(&mut S, &mut T) -> Result<(), E> + Sync,
    ) -> Result<(), E> {
        let (helpers, queue, failure) = (tasks.len().saturating_sub(1), Mutex::new(tasks.iter_mut()), OnceLock::new());
        let next = || queue.lock().ok().filter(|_| failure.get().is_none())?.next();
        let worker = || {
            let mut scratch = S::default();
            if let Err(error) = std::iter::from_fn(next).try_for_each(|task| work(&mut scratch, task)) {
                _ = failure.set(error);
            }
        };
        match &self.membership {
            Some(membership) => membership.together(helpers, worker),
            None => worker(),
        }
        failure.into_inner().map_or(Ok(()), Err)
    }
}

/// The count of a run's steps, with the limits that stop the run.
#[derive(Debug)]
pub struct Meter {
    watch: Watch,
    steps: u64,
    limit: u64,
    next_poll: u64,
}

impl Meter {
    pub fn new(watch: Watch, limit: u64) -> Self {
        Self { watch, steps: 0, limit, next_poll: POLL_INTERVAL.min(limit) }
    }

    pub fn steps(&self) -> u64 {
        self.steps
    }

    pub fn limit(&self) -> u64 {
        self.limit
    }

    pub fn left(&self) -> u64 {
        self.limit.saturating_sub(self.steps)
    }

    pub fn watch(&self) -> &Watch {
        &self.watch
    }

    /// Lowers the limit to the number of steps already spent, so that the next call of [`Self::spend`] fails.
    pub fn use_up(&mut self) {
        (self.limit, self.next_poll) = (self.steps, self.steps);
    }

    /// Adds `steps` to the count, and fails if the run must stop. After one failure, every later call fails too.
    #[inline]
    pub fn spend(&mut self, steps: usize) -> Result<(), Stop> {
        self.steps += steps as u64;
        if self.steps < self.next_poll { Ok(()) } else { self.poll() }
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Stop> {
        if self.steps >= self.limit {
            return Err(Stop::OutOfWork);
        }
        self.watch.check()?;
        self.next_poll = (self.steps + POLL_INTERVAL).min(self.limit);
        Ok(())
    }
}
