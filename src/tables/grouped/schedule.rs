//! Plans one *join* of large tables in the dynamic programming, and divides the join into parallel tasks. A join
//! combines the tables of two regions into the table of their union, the *joined table*.
//!
//! An *exit* of a region is an edge that leaves it. Inside the region, a route consists of separate paths. The region's
//! table holds *patterns* (frontier states). A pattern says which exits the route uses. It also has a *pairing*, which
//! says which of those exits are connected by a path. For example, a pattern might use the exits a, b, c and d, with
//! the pairing a–b, c–d. Patterns of one table that differ only in their pairing form a *group*.
//!
//! The edges between the two regions form the *seam*. Take one group from each of the two tables. The groups can be
//! combined only if they use the same edges of the seam. Such a pair of groups is a *meeting*. All the patterns that a
//! meeting produces belong to one group of the joined table. Meetings that add to the same group go to the same task,
//! so no two tasks write to the same group.
//!
//! A meeting combines every pairing of one group with every pairing of the other, by connecting their paths across the
//! seam. Each group numbers its used exits clockwise round its own region, so a used edge of the seam has a number in
//! each group. The *layout* of the meeting says how these numbers correspond. For example, exits 2 and 3 of one group
//! might be exits 1 and 0 of the other. The layout also says what numbers the remaining exits get in the union.
//!
//! Many meetings have the same layout, and a layout and two pairings determine the combined pairing. So the results can
//! be memoised in a *transition matrix*, one matrix per layout. The matrix has a row for each pairing from the smaller
//! table, and a column for each pairing from the larger table. The [`Catalogue`] is a cache that stores the pairings
//! and the matrices. A matrix is allocated only if the join would use that matrix often enough.

use std::num::NonZero;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

use rustc_hash::FxHashMap;

use super::boundary::{gap, splice};
use super::pairings::{Catalogue, Class, JoinLayout, Wiring};
use super::{Group, Grouped};
use crate::run::{Config, Meter};
use crate::tables::atoms::ExitId;
use crate::tables::join::{JoinSettings, TableError};
use crate::tables::pattern::WIDEST;

/// A group of the smaller table, prepared for its meetings with groups of the larger table.
pub(super) struct Partner {
    /// The edges of the seam that the group uses, as a bit mask over the larger table's exits.
    on_seam: u64,
    /// The exits that the group uses and that are not on the seam, as a bit mask over the joined table's exits.
    outer: u64,
    /// The number of exits in `outer` minus the number in `on_seam`.
    gain: i32,
    pub group: Group,
    pub wiring: Wiring,
    pub wiring_number: u32,
    /// The number of rows that a transition matrix needs for this group.
    ///
    /// The catalogue sorts pairings into *classes*. For a circuit, the [`Class`] of a pairing is just the number of
    /// used exits. For a tour, the class also says whether the tour starts in the region, and whether it ends there.
    ///
    /// All the pairings of this group are in one class, and other groups of that class can share the matrix. So the
    /// matrix needs a row for each of the catalogue's pairings in the class, even if this group lacks that pairing.
    rows: usize,
}

/// Two groups, one from each table, that use the same edges of the seam. The fields `exits` and `class` identify the
/// group of the joined table to which the meeting adds patterns.
#[derive(Clone, Copy)]
pub(super) struct Meeting {
    pub exits: u64,
    pub class: Class,
    /// The larger table stores its groups in several lists. This meeting's group in that table is
    /// `groups[list][large]`.
    list: u16,
    large: u32,
    /// The index of the smaller table's group in [`Schedule::partners`].
    partner: u32,
    /// 1 + the index of the meeting's transition matrix. It is `None` if the matrix was missing or too small when this
    /// join was planned.
    transitions: Option<NonZero<u32>>,
}

/// One unit of parallel work: some groups of the larger table, and all their meetings.
#[derive(Default)]
pub(super) struct Task {
    /// The task's groups, as ranges within the larger table's lists of groups.
    runs: Vec<(u16, Range<u32>)>,
    /// The meetings, sorted so that meetings which contribute to the same group are adjacent.
    pub meetings: Vec<Meeting>,
    pairs: usize,
    most_pairs: usize,
    /// The transition matrices that are missing or too small, by layout. Each entry holds two things: the dimensions
    /// that the matrix needs, and the number of look-ups that this task would make in the matrix.
    wanted: FxHashMap<JoinLayout, ([usize; 2], usize)>,
}

/// A join of large tables that is planned and ready to run.
pub struct Schedule {
    pub large: Grouped,
    pub small: Grouped,
    pub(super) boundary: Vec<ExitId>,
    pub(super) partners: Vec<Partner>,
    pub(super) tasks: Vec<Task>,
    /// A bit mask of the larger table's exits that are on the seam.
    seam: u64,
    /// A bit mask of the larger table's exits that come before the first exit on the seam.
    before: u64,
    is_tour: bool,
    /// Converts a bit mask over the larger table's exits into a bit mask over the joined table's exits, leaving out the
    /// seam. Each entry is `(mask, n)`, and means that the bits in `mask` are rotated left by n places.
    runs: Vec<(u64, u32)>,
}

impl Schedule {
    /// Plans the join of two tables. `closes` is true if their regions make up the whole board.
    pub fn new(
        [large, small]: [Grouped; 2],
        closes: bool,
        settings: JoinSettings,
        catalogue: &mut Catalogue,
        meter: &mut Meter,
    ) -> Result<Self, TableError> {
        let boundary = splice(&large.boundary, &small.boundary);
        if boundary.len() > WIDEST {
            return Err(TableError::TooWide(boundary.len() as u32));
        }
        let (mut seam, mut runs) = (0, Vec::<(u64, u32)>::new());
        for (place, exit) in large.boundary.iter().enumerate() {
            match (place_in(&boundary, exit).map(|new| (new + 64 - place as u32) % 64), runs.last_mut()) {
                (None, _) => seam |= 1 << place,
                (Some(own), Some((run, rotation))) if own == *rotation => *run |= 1 << place,
                (Some(own), _) => runs.push((1 << place, own)),
            }
        }
        let before = ((1u128 << gap(&large.boundary, &small.boundary)) - 1) as u64;
        let most_cached = (settings.bytes_left / 8).min(Config::CATALOGUE_BYTES.max(4 * large.memory()));
        catalogue.keep_within(most_cached);
        let mut schedule = Self {
            large,
            small,
            boundary,
            partners: Vec::new(),
            tasks: Vec::new(),
            seam,
            before,
            is_tour: settings.is_tour,
            runs,
        };
        let needed = Self::PARTNER_BYTES * schedule.small.groups.iter().map(Vec::len).sum::<usize>();
        let bytes_left = settings.bytes_left.checked_sub(needed).ok_or(TableError::OutOfMemory)?;
        schedule.find_partners(
            [closes && !settings.is_tour, closes && settings.is_tour].map(usize::from),
            catalogue,
            meter,
        )?;

        let (mut tasks, taken) = (schedule.deal_groups(), AtomicUsize::new(0));
        meter.watch().share(&mut tasks, |_: &mut (), task| {
            meter.watch().check()?;
            schedule.arrange(task, catalogue, |bytes| taken.fetch_add(bytes, Ordering::Relaxed) + bytes <= bytes_left)
        })?;
        let mut wanted = FxHashMap::<JoinLayout, ([usize; 2], usize)>::default();
        for (layout, (size, pairs)) in tasks.iter_mut().flat_map(|task| std::mem::take(&mut task.wanted)) {
            wanted.entry(layout).or_insert((size, 0)).1 += pairs;
        }
        for (layout, (size, pairs)) in wanted {
            if pairs * Config::CELLS_PER_PAIR >= size[0] * size[1] {
                catalogue.provide(layout, size, 2 * most_cached);
            }
        }
        schedule.tasks = tasks;
        Ok(schedule)
    }

    /// An upper estimate of the memory of one [`Partner`], including the heap memory of its `wiring` field.
    const PARTNER_BYTES: usize = 2 * size_of::<Partner>() + 2 * WIDEST;

    /// The number of pairs of patterns that the join will try.
    pub fn pairs(&self) -> usize {
        self.tasks.iter().map(|task| task.pairs).sum()
    }

    pub(super) fn meetings(&self) -> usize {
        self.tasks.iter().map(|task| task.meetings.len()).sum()
    }

    /// An upper bound on how many pairs of input patterns can produce any one pattern of the joined table.
    pub fn most_pairs(&self) -> usize {
        self.tasks.iter().map(|task| task.most_pairs).max().unwrap_or(1)
    }

    /// The bytes held by the schedule and its two tables.
    pub fn memory(&self) -> usize {
        let own = Self::PARTNER_BYTES * self.partners.len() + size_of::<Meeting>() * self.meetings();
        own + self.large.memory() + self.small.memory()
    }

    fn find_partners(
        &mut self,
        closings: [usize; 2],
        catalogue: &mut Catalogue,
        meter: &mut Meter,
    ) -> Result<(), TableError> {
        // One entry per exit of the smaller table. If the exit is on the seam, the entry is `Ok(i)`, where i is the
        // exit's index in the larger table. Otherwise the entry is `Err(i)`, where i is its index in the joined table.
        let place = |exit| place_in(&self.large.boundary, exit).ok_or(place_in(&self.boundary, exit).unwrap_or(0));
        let places: Vec<Result<u32, u32>> = self.small.boundary.iter().map(place).collect();
        for &group in self.small.groups.iter().flatten() {
            meter.spend(Config::STEPS_PER_PART + places.len())?;
            let used = (0..).zip(&places).filter(|(bit, _)| group.exits >> bit & 1 == 1).map(|(_, &place)| place);
            let on_seam: u64 = used.clone().filter_map(Result::ok).map(|place| 1 << place).sum();
            let outer: u64 = used.clone().filter_map(Result::err).map(|place| 1 << place).sum();
            let rank = |bits: u64, place: u32| (bits & ((1 << place) - 1)).count_ones() as u8;
            let ranks = used.map(|place| place.map(|own| rank(on_seam, own)).map_err(|own| rank(outer, own))).collect();
            let (wiring, gain) = (
                Wiring { ranks, ends: group.class.ends(), closings },
                outer.count_ones() as i32 - on_seam.count_ones() as i32,
            );
            let (wiring_number, rows) = (catalogue.number_of(&wiring), catalogue.pairings.len(group.class));
            self.partners.push(Partner { on_seam, outer, gain, group, wiring, wiring_number, rows });
        }
        self.partners.sort_by_key(|partner| partner.on_seam);
        Ok(())
    }

    /// Divides the groups of the larger table into tasks of about equal size, as in a sample sort. A group's sort key
    /// is the bit mask of its used exits, with the bits of the seam cleared. Each task gets one interval of keys.
    ///
    /// This key is chosen so that the joined table comes out nearly sorted by `Group::exits`. As a result, each task of
    /// the next join reads only a few ranges of memory.
    fn deal_groups(&self) -> Vec<Task> {
        /// The number of keys sampled per task. More samples even out the sizes of the tasks, but take longer to sort.
        const SAMPLES_PER_TASK: usize = 8;
        let (len, seam) = (self.large.len(), self.seam);
        let count = (len / Config::PATTERNS_PER_TASK).clamp(1, Config::MOST_TASKS);
        let (mut samples, mut due) = (Vec::new(), 0);
        for group in self.large.groups.iter().flatten() {
            due += group.len as usize * count * SAMPLES_PER_TASK;
            while due >= len {
                samples.push(group.exits & !seam);
                due -= len;
            }
        }
        samples.sort_unstable();
        // Task i gets the keys in `bounds[i]..bounds[i + 1]`.
        let inner = samples.into_iter().step_by(SAMPLES_PER_TASK).skip(1).map(u128::from);
        let bounds: Vec<u128> = [0].into_iter().chain(inner).chain([u128::MAX]).collect();
        let mut tasks: Vec<Task> = std::iter::repeat_with(Task::default).take(count).collect();
        for (list, groups) in (0..).zip(&self.large.groups) {
            let mut done = 0;
            while let Some(first) = groups.get(done) {
                let key = |group: &Group| u128::from(group.exits & !seam);
                let task = bounds.partition_point(|&bound| bound <= key(first)) - 1;
                let own = bounds[task]..bounds[task + 1];
                let end = done + groups[done..].iter().take_while(|group| own.contains(&key(group))).count();
                tasks[task].runs.push((list, std::mem::replace(&mut done, end) as u32..end as u32));
            }
        }
        tasks
    }

    /// Lists and sorts the meetings of a task. `take` is called with the number of bytes needed, and returns whether
    /// that much memory is available.
    #[inline(never)]
    fn arrange(&self, task: &mut Task, catalogue: &Catalogue, take: impl Fn(usize) -> bool) -> Result<(), TableError> {
        let partners_of = |group: &Group| {
            let on_seam = group.exits & self.seam;
            let first = self.partners.partition_point(|partner| partner.on_seam < on_seam);
            (first as u32..).zip(self.partners[first..].iter().take_while(move |partner| partner.on_seam == on_seam))
        };
        let places = task.runs.iter().flat_map(|(list, run)| run.clone().map(|place| (*list, place)));
        let groups = places.map(|(list, place)| (list, place, &self.large.groups[usize::from(list)][place as usize]));
        let most: usize = groups.clone().map(|(.., group)| partners_of(group).count()).sum();
        if !take(most * size_of::<Meeting>()) {
            return Err(TableError::OutOfMemory);
        }
        task.meetings.reserve_exact(most);
        for (list, large, group) in groups {
            let kept =
                self.runs.iter().fold(0, |kept, &(run, rotation)| kept | (group.exits & run).rotate_left(rotation));
            let (any, columns) = (self.layout(group, 0), catalogue.pairings.len(group.class));
            for (place, partner) in partners_of(group).filter(|(_, own)| own.wiring.ends & group.class.ends() == 0) {
                let exits = group.class.exits().wrapping_add_signed(partner.gain);
                let class = Class::new(exits, group.class.ends() | partner.wiring.ends);
                let (layout, pairs) = (
                    JoinLayout { wiring: partner.wiring_number, ..any },
                    group.len as usize * partner.group.len as usize,
                );
                let size = [partner.rows, columns];
                let transitions =
                    catalogue.place_of(&layout).filter(|&place| catalogue.transitions(place).has_size(size));
                if transitions.is_none() && pairs * Config::CELLS_PER_PAIR.pow(2) >= size[0] * size[1] {
                    task.wanted.entry(layout).or_insert((size, 0)).1 += pairs;
                }
                let transitions = transitions.and_then(|place| NonZero::new(place + 1));
                task.meetings.push(Meeting {
                    exits: kept | partner.outer,
                    class,
                    list,
                    large,
                    partner: place,
                    transitions,
                });
            }
        }
        task.meetings.sort_by_key(|meeting| meeting.exits);
        for same in task.meetings.chunk_by_mut(|a, b| a.exits == b.exits).filter(|_| self.is_tour) {
            same.sort_by_key(|meeting| meeting.class);
        }
        for same in task.meetings.chunk_by(Meeting::adds_to_same_group) {
            let sides = same.iter().map(|meeting| self.sides(meeting));
            let pairs = sides.map(|(group, partner)| group.len as usize * partner.group.len as usize).sum();
            (task.pairs, task.most_pairs) = (task.pairs + pairs, task.most_pairs.max(pairs));
        }
        Ok(())
    }

    #[inline]
    pub(super) fn sides(&self, meeting: &Meeting) -> (&Group, &Partner) {
        (
            &self.large.groups[usize::from(meeting.list)][meeting.large as usize],
            &self.partners[meeting.partner as usize],
        )
    }

    /// The layout of a meeting between `group`, from the larger table, and a [`Partner`]. The caller passes the
    /// partner's `wiring_number` as `wiring`.
    #[inline]
    pub(super) fn layout(&self, group: &Group, wiring: u32) -> JoinLayout {
        let (mut on_seam, mut left) = (0, group.exits & self.seam);
        while left != 0 {
            on_seam |= 1 << (group.exits & !left & (left - 1)).count_ones();
            left &= left - 1;
        }
        let gap = (group.exits & self.before).count_ones() as u8;
        JoinLayout { on_seam, wiring, class: group.class, gap }
    }
}

impl Meeting {
    #[inline]
    pub fn transitions(&self) -> Option<u32> {
        self.transitions.map(|place| place.get() - 1)
    }

    #[inline]
    pub fn adds_to_same_group(&self, other: &Self) -> bool {
        (self.exits, self.class) == (other.exits, other.class)
    }
}

fn place_in(boundary: &[ExitId], exit: &ExitId) -> Option<u32> {
    boundary.iter().position(|own| own == exit).map(|place| place as u32)
}
