//! Sharing threads and memory among runs that solve several boards at the same time.
//!
//! Each run has a thread of its own. Any spare threads help the runs with large dynamic-programming tables.
//!
//! Each run may need all the memory that the options allow, and must get that memory eventually, so that its result
//! does not depend on the other runs. So one thread at a time, the *leader*, may take as much as it needs. The other
//! threads together may hold only a fraction of the limit, and wait when that fraction is used up. A leader never
//! waits, so there is no deadlock.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread::ThreadId;
use std::time::{Duration, Instant};

use rayon_core::{ThreadPool, ThreadPoolBuilder};

/// The runs other than the leader may together hold `limit / FOLLOWERS_DIVISOR` bytes. With a smaller divisor they wait
/// less, but the total can exceed the limit by more.
const FOLLOWERS_DIVISOR: usize = 4;
/// A reservation of up to this many bytes is not recorded. A higher threshold takes the lock less often, but leaves
/// more memory uncounted.
const UNRECORDED_BYTES: usize = 1 << 18;
/// How often a run that waits for memory checks whether it is cancelled. A shorter interval responds sooner, but wakes
/// the thread more often.
const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// The threads and the memory that concurrent runs share.
#[derive(Debug, Default)]
pub struct SharedResources {
    threads: usize,
    /// The number of runs that are under way and are not waiting for memory.
    working: AtomicUsize,
    /// The helper threads, started when they are first needed. If they cannot be started, each run works alone.
    helpers: OnceLock<Option<ThreadPool>>,
    ledger: Mutex<Ledger>,
    released: Condvar,
}

#[derive(Debug, Default)]
struct Ledger {
    /// The leader, and the number of its reservations (reservations of memory).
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

/// One run's membership of a [`SharedResources`].
#[derive(Debug)]
pub struct Membership {
    shared: Arc<SharedResources>,
    /// The bytes that the run may take.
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
/// another run, or the two could deadlock.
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
            // A thread that leads may reservation again.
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
