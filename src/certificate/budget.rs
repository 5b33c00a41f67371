//! The verifier's limits on work and memory.
//!
//! A certificate is a file of proofs. It is untrusted input, and even a short certificate can demand a great deal of
//! work and memory. So before the verifier does work or allocates memory, it charges the cost to a [`Budget`]. Work is
//! counted in *steps*, a deterministic unit. If a limit is reached, the proof is neither accepted nor rejected, but is
//! reported as undecided.

use super::Proof;
use super::file::Size;

/// The number of steps between two calls of the `should_stop` callback. A smaller value makes the verifier stop more
/// promptly, but costs more calls.
const POLL_INTERVAL: u64 = 1 << 16;
/// Each integer that appears in a proof raises the work limit by this many steps. Without this increase, a long file of
/// easy proofs would run out of steps. A larger value admits harder proofs, but lets a hostile file waste more time per
/// byte.
const STEPS_PER_NUMBER: u64 = 200;
/// One proof raises the work limit by at most this many steps. A larger value admits longer proofs, but lets an
/// attacker gain more steps by padding a proof with integers.
const MOST_STEPS_ADDED: u64 = 1 << 24;

/// Why a certificate was left undecided.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Halt {
    #[error("checking it would exceed the limit on work")]
    Work,
    #[error("checking it would exceed the limit on memory")]
    Memory,
    #[error("the check was stopped")]
    Stopped,
}

/// The limits for checking one certificate file.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// The number of steps that remain for checking all the proofs of the file. A step takes a few nanoseconds.
    pub steps: u64,
    /// The memory limit for storing and checking one proof. The verifier estimates its use of memory, and errs on the
    /// high side.
    pub bytes: usize,
}

impl Limits {
    /// The default limit on memory. It keeps the whole process within 1 GB. A larger value admits larger proofs.
    pub const MEGABYTES: usize = 800;
    /// The default limits, which allow a few seconds of work.
    pub const DEFAULT: Self = Self { steps: 1 << 30, bytes: Self::MEGABYTES << 20 };
    pub const NONE: Self = Self { steps: u64::MAX, bytes: usize::MAX };
}

/// The work and memory that are still available for checking one proof.
pub struct Budget<'a> {
    steps: &'a mut u64,
    bytes: usize,
    since_poll: u64,
    should_stop: &'a dyn Fn() -> bool,
}

impl<'a> Budget<'a> {
    pub fn new(proof: &Proof, limits: &'a mut Limits, should_stop: &'a dyn Fn() -> bool) -> Self {
        let Size { numbers, lists } = proof.size();
        limits.steps = limits.steps.saturating_add((numbers as u64 * STEPS_PER_NUMBER).min(MOST_STEPS_ADDED));
        let bytes = limits.bytes.saturating_sub(bytes_when_parsed(numbers, lists));
        Self { steps: &mut limits.steps, bytes, since_poll: POLL_INTERVAL, should_stop }
    }

    #[inline]
    pub fn spend(&mut self, steps: usize) -> Result<(), Halt> {
        *self.steps = self.steps.checked_sub(steps as u64).ok_or(Halt::Work)?;
        self.since_poll += steps as u64;
        if self.since_poll >= POLL_INTERVAL {
            self.since_poll = 0;
            if (self.should_stop)() {
                return Err(Halt::Stopped);
            }
        }
        Ok(())
    }

    /// Deducts `bytes` from the available memory, until they are released or the check ends. Also charges steps for the
    /// work of writing to that memory.
    pub fn hold(&mut self, bytes: usize) -> Result<(), Halt> {
        self.bytes = self.bytes.checked_sub(bytes).ok_or(Halt::Memory)?;
        self.spend(bytes / 8)
    }

    /// Gives back memory that [`Self::hold`] deducted.
    pub fn release(&mut self, bytes: usize) {
        self.bytes = self.bytes.saturating_add(bytes);
    }

    /// Runs `work`, and then releases all the memory that `work` charged.
    pub fn within<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let (bytes, result) = (self.bytes, work(self));
        self.bytes = bytes;
        result
    }

    /// Like [`Self::hold`], but releases the memory at once. Use this for memory that is needed only briefly.
    pub fn ensure_memory(&mut self, bytes: usize) -> Result<(), Halt> {
        self.hold(bytes).map(|()| self.release(bytes))
    }
}

/// An upper estimate of the bytes that a proof occupies once parsed, given how many numbers and lists it contains. The
/// estimate assumes that each list is a separate, half-full `Vec`.
pub fn bytes_when_parsed(numbers: usize, lists: usize) -> usize {
    numbers.saturating_mul(8).saturating_add(lists.saturating_mul(80))
}
