//! Runs a *join*: the dynamic-programming operation that combines the tables of two regions into the table of their
//! union.
//!
//! A table holds the frontier states of its region, which are called *patterns*. A pattern has two parts. The first
//! part says which exits (edges that leave the region) a route uses. The second part, the *pairing*, says which of
//! those exits are the two ends of one path inside the region. Pairings are listed in the [`Catalogue`], and a pattern
//! stores only its pairing's number.
//!
//! Within a table, patterns that use the same exits form a *group*. The join works on two compatible groups at a time,
//! one from the larger table and one from the smaller. Such a pair of groups is a [`Meeting`].
//!
//! The join's [`Schedule`] divides the meetings among parallel tasks. Each task writes a separate *chunk* of the
//! resulting table, one group at a time.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashSet;

use super::pairings::{Catalogue, Pairings, Transitions};
use super::schedule::{Meeting, Schedule};
use super::{Group, Grouped};
use crate::run::{Config, Meter, Watch};
use crate::tables::join::TableError;

/// How much work a task does between checks of the time and memory limits. Work is counted in *steps*, and this value
/// is in eighths of a step. With a smaller value, a task notices a limit sooner, but spends more time checking.
const POLL_INTERVAL: usize = 1 << 17;

/// Accumulates data about the pairs of patterns that a join combines. For example, a tally may count the pairs or store
/// them.
///
/// A tally collects the data for one group of the result at a time, in an array. Each pair goes to one index of the
/// array, called the pair's *cell*:
/// - If the two patterns are incompatible, the cell is 0.
/// - Otherwise they combine into a pattern of the result. If that pattern has pairing number p, the cell is p + 1.
///
/// For speed, the array should have an entry for every cell, including 0. The tally can then record a pair without
/// testing whether the patterns are compatible, or whether the resulting pattern is new. Those tests would be
/// unpredictable branches.
pub trait Tally: Sync {
    /// A thread's working space for the current group.
    type Scratch: Default;
    /// The accumulated data for a whole chunk of the result.
    type Chunk: Default + Send;

    /// The cost of recording one pair, in eighths of a step.
    fn cost(&self) -> usize;

    /// The bytes of working space needed per cell.
    fn cell_bytes(&self) -> usize;

    /// Records the pair (L, S) for each pattern L in the group `large`. S is one pattern of the smaller table, and
    /// `small` is its position, as `[chunk, index within the chunk]`. `cells` yields the cell of each pair.
    fn add(&self, scratch: &mut Self::Scratch, large: &Group, small: [usize; 2], cells: impl Iterator<Item = usize>);

    /// Finishes the current group, by moving its data from `scratch` to the end of `chunk`. `start` is the number of
    /// patterns that `chunk` already holds.
    ///
    /// `cells` lists every cell that was passed to `add` for this group, and may have repeats. The method must move the
    /// distinct non-zero cells to the front of `cells`, in order of first occurrence, and return how many there are.
    fn close(&self, scratch: &mut Self::Scratch, cells: &mut [u32], chunk: &mut Self::Chunk, start: usize) -> usize;

    /// Called once the chunk is complete, with the chunk's number of patterns.
    fn finish(&self, _chunk: &mut Self::Chunk, _patterns: usize) {}

    fn memory(chunk: &Self::Chunk) -> usize;
}

/// Makes `items` at least `len` long. If the vector must be reallocated, its capacity grows to `len + len / 8`
/// instead of doubling. That is enough because a chunk's buffer is reused for other chunks of about the same size.
#[inline]
pub fn lengthen<T: Copy + Default>(items: &mut Vec<T>, len: usize) {
    #[cold]
    fn grow<T: Copy + Default>(items: &mut Vec<T>, len: usize) {
        if len > items.capacity() {
            items.reserve_exact(len + len / 8 - items.len());
        }
        items.resize(items.capacity(), T::default());
    }
    if len > items.len() {
        grow(items, len);
    }
}

/// One chunk of the result.
struct Output<'a, T> {
    number: u16,
    meetings: &'a [Meeting],
    groups: Vec<Group>,
    pairings: Vec<u32>,
    tallied: T,
    /// How many bytes of this chunk are already included in the join's total memory, [`Work::taken`].
    counted: usize,
}

struct Work<'a, T> {
    schedule: &'a Schedule,
    catalogue: &'a Catalogue,
    /// The new pairings that this join has found. They are numbered after the catalogue's pairings, and are added to
    /// the catalogue when the join ends.
    fresh: Mutex<Pairings>,
    tally: &'a T,
    watch: &'a Watch,
    taken: AtomicUsize,
    bytes_left: usize,
}

impl Schedule {
    /// Runs the join. Returns the joined table, and the data that `tally` accumulated for each chunk of that table.
    /// `spare` supplies old buffers to reuse for the data. The table and the data together must fit in `bytes_left`
    /// bytes.
    pub fn run<T: Tally>(
        self,
        tally: &T,
        mut spare: Vec<T::Chunk>,
        bytes_left: usize,
        catalogue: &mut Catalogue,
        meter: &mut Meter,
    ) -> Result<(Grouped, Vec<T::Chunk>), TableError> {
        let steps =
            Config::STEPS_PER_JOIN + Config::STEPS_PER_MEETING * self.meetings() + self.pairs() * tally.cost() / 8;
        meter.spend(steps.min(usize::try_from(meter.left()).unwrap_or(usize::MAX)))?;
        let (mut spare_pairings, mut outputs) = (std::mem::take(&mut catalogue.spare), Vec::new());
        for (number, task) in (0..).zip(&self.tasks) {
            let (pairings, tallied) = (spare_pairings.pop().unwrap_or_default(), spare.pop().unwrap_or_default());
            outputs.push(Output {
                number,
                meetings: &task.meetings,
                groups: Vec::new(),
                pairings,
                tallied,
                counted: 0,
            });
        }
        drop((spare, spare_pairings));

        // Only one thread's scratch space counts towards the memory limit. If every thread's space counted, a join
        // could succeed on one machine and fail on a machine with more cores.
        let (fresh, taken) = (Mutex::default(), (tally.cell_bytes() * catalogue.pairings.largest_class()).into());
        let work = Work { schedule: &self, catalogue, fresh, tally, watch: meter.watch(), taken, bytes_left };
        meter.watch().share(&mut outputs, |(cells, scratch), output| work.fill(output, cells, scratch))?;
        let fresh = work.fresh.into_inner().unwrap_or_else(PoisonError::into_inner);
        catalogue.pairings.append(&fresh);

        let (mut groups, mut chunks, mut tallied) = (Vec::new(), Vec::new(), Vec::new());
        for output in outputs {
            groups.push(output.groups);
            chunks.push(output.pairings);
            tallied.push(output.tallied);
        }
        let joined = Grouped { boundary: self.boundary, groups, chunks };
        catalogue.spare = self.large.chunks;
        if joined.len() > u32::MAX as usize / 2 { Err(TableError::OutOfMemory) } else { Ok((joined, tallied)) }
    }
}

impl<T: Tally> Work<'_, T> {
    #[inline(never)]
    fn fill(
        &self,
        output: &mut Output<T::Chunk>,
        cells: &mut Vec<u32>,
        scratch: &mut T::Scratch,
    ) -> Result<(), TableError> {
        let (Schedule { large, small, .. }, none) = (self.schedule, Transitions::default());
        let (cost, mut since_poll, mut start) = (self.tally.cost(), 0, 0);
        output.groups.reserve_exact(output.meetings.chunk_by(Meeting::adds_to_same_group).count());
        for meetings in output.meetings.chunk_by(Meeting::adds_to_same_group) {
            let (mut added, mut most_added) = (0, POLL_INTERVAL);
            for meeting in meetings {
                let (group, partner) = self.schedule.sides(meeting);
                let place = meeting
                    .transitions()
                    .or_else(|| self.catalogue.place_of(&self.schedule.layout(group, partner.wiring_number)));
                let (transitions, firsts) =
                    (place.map_or(&none, |place| self.catalogue.transitions(place)), large.pairings(group));
                for (index, &second) in (partner.group.start as usize..).zip(small.pairings(&partner.group)) {
                    lengthen(cells, added + firsts.len());
                    let row = transitions.row(second);
                    let found = firsts.iter().zip(&mut cells[added..]).map(|(&first, cell)| {
                        *cell =
                            row.get(first).unwrap_or_else(|| row.set(first, self.transition(meeting, [first, second])));
                        *cell as usize
                    });
                    self.tally.add(scratch, group, [partner.group.chunk.into(), index], found);
                    (added, since_poll) =
                        (added + firsts.len(), since_poll + firsts.len() * cost + 8 * Config::STEPS_PER_MEETING);
                    if added > most_added {
                        added = without_repeats(&mut cells[..added]);
                        most_added = most_added.max(4 * added);
                    }
                    if since_poll >= POLL_INTERVAL {
                        since_poll = 0;
                        self.poll(output)?;
                    }
                }
            }
            let len = self.tally.close(scratch, &mut cells[..added], &mut output.tallied, start);
            if len > 0 {
                lengthen(&mut output.pairings, start + len);
                output.pairings[start..].iter_mut().zip(&cells[..len]).for_each(|(pairing, cell)| *pairing = cell - 1);
                let (Meeting { exits, class, .. }, chunk) = (meetings[0], output.number);
                output.groups.push(Group { exits, class, chunk, start: start as u32, len: len as u32 });
                start += len;
            }
        }
        output.pairings.truncate(start);
        self.tally.finish(&mut output.tallied, start);
        self.poll(output)
    }

    /// Checks the clock and the limit on memory. The running total of memory never decreases, so the order of the tasks
    /// cannot affect whether the join exceeds the limit.
    fn poll(&self, output: &mut Output<T::Chunk>) -> Result<(), TableError> {
        self.watch.check()?;
        let bytes = size_of::<Group>() * output.groups.capacity() + size_of::<u32>() * output.pairings.capacity();
        let grown = (bytes + T::memory(&output.tallied)).saturating_sub(output.counted);
        output.counted += grown;
        match self.taken.fetch_add(grown, Ordering::Relaxed) + grown <= self.bytes_left {
            true => Ok(()),
            false => Err(TableError::OutOfMemory),
        }
    }

    /// Combines two pairings and returns their cell. `first` comes from the larger table and `second` from the smaller.
    #[cold]
    fn transition(&self, meeting: &Meeting, [first, second]: [u32; 2]) -> u32 {
        let ((group, partner), known) = (self.schedule.sides(meeting), &self.catalogue.pairings);
        let pairings = [known.get(group.class, first), known.get(partner.group.class, second)];
        let Some(pairing) =
            self.schedule.layout(group, partner.wiring_number).apply(&partner.wiring, meeting.class, pairings)
        else {
            return 0;
        };
        1 + known.find(meeting.class, &pairing).unwrap_or_else(|| {
            let mut fresh = self.fresh.lock().unwrap_or_else(PoisonError::into_inner);
            let (before, number) = (fresh.memory(), fresh.add(meeting.class, &pairing));
            // The memory of a new pairing is counted twice, because the pairing will be copied into the catalogue.
            self.taken.fetch_add(2 * (fresh.memory() - before), Ordering::Relaxed);
            known.len(meeting.class) as u32 + number
        })
    }
}

/// Moves the distinct cells to the front of `cells`, in order of first occurrence, and returns how many there are. This
/// keeps `cells` short while a group of the result is being computed. Only joins of large groups need this function.
#[cold]
fn without_repeats(cells: &mut [u32]) -> usize {
    let mut seen = FxHashSet::default();
    for place in 0..cells.len() {
        if seen.insert(cells[place]) {
            cells[seen.len() - 1] = cells[place];
        }
    }
    seen.len()
}
