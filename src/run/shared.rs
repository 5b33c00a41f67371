//! Shares threads and memory among concurrent *runs*. A run is the work on one board.
//!
//! Each run has a thread of its own. If there are spare threads, a run can use them to compute large
//! dynamic-programming tables.
//!
//! Each run is allowed the full memory limit, so that its result does not depend on the other runs. To keep the total
//! memory near that limit, runs that need a lot of memory take turns.
//!
//! One thread at a time is the *leader*, and may take as much memory as it needs. The other threads together may
//! hold only a fraction of the limit. If one of them needs more, it waits until enough memory is released or until it
//! can become the leader. The leader never waits, so there is no deadlock.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread::ThreadId;
use std::time::{Duration, Instant};

use rayon_core::{ThreadPool, ThreadPoolBuilder};

/// All threads except the leader share an allowance of (memory limit) / `FOLLOWERS_DIVISOR` bytes. With a smaller
/// divisor, runs wait less, but the total memory of all threads can go further over the limit.
const FOLLOWERS_DIVISOR: usize = 4;
/// A request for up to this many bytes is granted without being recorded in the [`Ledger`]. With a higher threshold,
/// the ledger is locked less often, but more memory goes uncounted.
const UNRECORDED_BYTES: usize = 1 << 18;
/// While a run waits for memory, it checks at this interval whether it has been cancelled. A shorter interval makes
/// cancelling faster, but wakes the thread more often.
const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// The threads and the memory that concurrent runs share.
#[derive(Debug, Default)]
pub struct SharedResources {
    threads: usize,
    /// The number of runs that are under way and are not waiting for memory.
    working: AtomicUsize,
    /// The pool of spare threads, started when it is first needed. If the pool cannot be started, each run uses only
    /// its own thread.
    helpers: OnceLock<Option<ThreadPool>>,
    ledger: Mutex<Ledger>,
    released: Condvar,
}

#[derive(Debug, Default)]
struct Ledger {
    /// The leader, and the number of [`Reservation`]s that it holds as leader. When that number falls to 0, another
    /// thread may become the leader.
    leader: Option<(ThreadId, usize)>,
    /// The total bytes reserved by the threads other than the leader.
    held: usize,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl SharedResources {
    pub fn new(threads: usize) -> Self {
        Self { threads, ..Self::default() }
    }
}

/// The handle through which one run uses the [`SharedResources`].
#[derive(Debug)]
pub struct Membership {
    shared: Arc<SharedResources>,
    /// The run's memory limit, in bytes.
    memory: usize,
    waited: Mutex<Duration>,
}

impl Membership {
    pub fn new(shared: &Arc<SharedResources>, memory: usize) -> Self {
        shared.working.fetch_add(1, Ordering::Relaxed);
        Self { shared: shared.clone(), memory, waited: Mutex::default() }
    }

    /// The time that the run has spent waiting for memory.
    pub fn waited(&self) -> Duration {
        *lock(&self.waited)
    }

    /// Calls `work` on this thread, and at the same time on at most `wanted` idle threads.
    pub fn together(&self, wanted: usize, work: impl Fn() + Sync) {
        let SharedResources { threads, working, helpers, .. } = &*self.shared;
        let idle = threads.saturating_sub(working.load(Ordering::Relaxed)).min(wanted);
        let start = || ThreadPoolBuilder::new().num_threads(threads - 1).build().ok();
        match (idle > 0).then(|| helpers.get_or_init(start)) {
            Some(Some(pool)) => pool.in_place_scope(|scope| {
                (0..idle).for_each(|_| scope.spawn(|_| work()));
                work();
            }),
            _ => work(),
        }
    }
}

impl Drop for Membership {
    fn drop(&mut self) {
        self.shared.working.fetch_sub(1, Ordering::Relaxed);
    }
}

/// A reservation of memory, which lasts until it is dropped. While a thread holds a reservation, it must not wait for
/// another run. That run might itself be waiting for the reserved memory, which would be a deadlock.
#[derive(Default)]
pub struct Reservation {
    membership: Option<Arc<Membership>>,
    bytes: usize,
    leads: bool,
}

impl Reservation {
    /// Raises the reservation to at least `bytes`, waiting for other runs if necessary. Returns false if the run was
    /// cancelled while it waited.
    #[inline]
    pub(super) fn raise(
        &mut self,
        membership: &Arc<Membership>,
        bytes: usize,
        is_cancelled: impl Fn() -> bool,
    ) -> bool {
        self.leads
            || bytes <= self.bytes.max(UNRECORDED_BYTES)
            || self.wait_for(membership, bytes.saturating_add(bytes / 8), &is_cancelled)
    }

    fn wait_for(&mut self, membership: &Arc<Membership>, bytes: usize, is_cancelled: &dyn Fn() -> bool) -> bool {
        let (shared, own) = (&self.membership.insert(membership.clone()).shared, std::thread::current().id());
        let mut ledger = lock(&shared.ledger);
        while !is_cancelled() {
            let held = (ledger.held - self.bytes).saturating_add(bytes);
            if held <= membership.memory / FOLLOWERS_DIVISOR {
                (ledger.held, self.bytes) = (held, bytes);
                return true;
            } else if let (leader, reservations) = ledger.leader.get_or_insert((own, 0))
                && *leader == own
            {
                (*reservations, self.leads) = (*reservations + 1, true);
                ledger.held -= std::mem::take(&mut self.bytes);
                shared.released.notify_all();
                return true;
            }
            let began = Instant::now();
            shared.working.fetch_sub(1, Ordering::Relaxed);
            ledger = shared.released.wait_timeout(ledger, POLL_INTERVAL).unwrap_or_else(PoisonError::into_inner).0;
            shared.working.fetch_add(1, Ordering::Relaxed);
            *lock(&membership.waited) += began.elapsed();
        }
        false
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        let Some(membership) = &self.membership else { return };
        let mut ledger = lock(&membership.shared.ledger);
        ledger.held -= self.bytes;
        if self.leads {
            ledger.leader =
                ledger.leader.map(|(leader, reservations)| (leader, reservations - 1)).filter(|&(_, left)| left > 0);
        }
        membership.shared.released.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;
    use std::sync::atomic::AtomicBool;

    use super::*;
    use crate::run::{Options, Stop};

    const MEMORY: usize = 100 << 20;

    #[test]
    fn runs_together_hold_little_more_than_the_memory_of_one() {
        let (options, held) = (Options::default().threads(6).count_memory(MEMORY), AtomicUsize::new(0));
        let run = || {
            let (meter, mut reservation) = (options.meter(), Reservation::default());
            for share in 1..=20 {
                meter.watch().reserve(&mut reservation, share * MEMORY / 20).unwrap();
                assert!(held.fetch_add(MEMORY / 20, Ordering::SeqCst) + MEMORY / 20 <= MEMORY + MEMORY / 4);
                std::thread::sleep(Duration::from_micros(200));
            }
            // The leader can make a second reservation without waiting.
            meter.watch().reserve(&mut Reservation::default(), MEMORY).unwrap();
            held.fetch_sub(MEMORY, Ordering::SeqCst);
        };
        std::thread::scope(|scope| (0..6).for_each(|_| _ = scope.spawn(run)));
    }

    #[test]
    fn a_wait_for_memory_can_be_cancelled_and_does_not_use_up_the_time() {
        let (options, flag) = (Options::default().threads(3).count_memory(MEMORY), Arc::new(AtomicBool::new(true)));
        let (leader, mut reservation, limit) = (options.meter(), Reservation::default(), Duration::from_millis(500));
        leader.watch().reserve(&mut reservation, MEMORY).unwrap();
        let ask = |options: Options| {
            let meter = options.meter();
            meter.watch().reserve(&mut Reservation::default(), MEMORY).and_then(|()| meter.watch().check())
        };
        std::thread::scope(|scope| {
            assert_eq!(scope.spawn(|| ask(options.clone().cancel_flag(flag))).join().unwrap(), Err(Stop::Cancelled));
            let waiting = scope.spawn(|| ask(options.clone().timeout(limit)));
            std::thread::sleep(2 * limit);
            drop(reservation);
            assert_eq!(waiting.join().unwrap(), Ok(()));
        });
    }

    #[test]
    fn only_threads_that_have_no_run_help() {
        let options = Options::default().threads(4);
        let ([meter, _other], barrier) = ([(); 2].map(|()| options.meter()), Barrier::new(3));
        let threads = Mutex::new(std::collections::HashSet::new());
        let work = |has_waited: &mut bool, _: &mut ()| {
            if !std::mem::replace(has_waited, true) {
                barrier.wait();
            }
            lock(&threads).insert(std::thread::current().id());
            Ok::<_, Stop>(())
        };
        meter.watch().share(&mut [(); 100], work).unwrap();
        assert_eq!(lock(&threads).len(), 3);
    }
}
