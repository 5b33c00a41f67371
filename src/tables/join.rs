//! Joins two regions in the dynamic programming: computes the table of their union from their own tables.
//!
//! An *exit* of a region is an edge that leaves it. Inside the region, a route consists of paths. A path stops at an
//! exit or, if the route is a tour, at one of the tour's two ends. A *pattern* (frontier state) says how these paths
//! pair up the exits and ends. A region's *table* lists its patterns.
//!
//! A pattern is stored as one byte, or *slot*, per exit and per end of the tour. If a path connects slots i and j, then
//! slot i holds j + 1 and slot j holds i + 1. An unused slot holds 0.
//!
//! The two regions are the *sides* of the join, and the edges between them are its *seam*. A pair of patterns, one from
//! each side, gives a pattern of the union if all of these conditions hold:
//!
//! - The two patterns use the same edges of the seam.
//! - No end of the tour is used by both patterns.
//! - Their paths, put together, form no loop and no path between the tour's two ends.
//!
//! If the union is the whole board, the third condition is different. For a circuit, the paths must form exactly one
//! loop. For a tour, they must form a path between the tour's two ends, and no loop.

use std::rc::Rc;

use hashbrown::hash_table::{Entry, HashTable};

use super::atoms::ExitId;
use super::pattern::{self, Patterns, WIDEST};
use crate::argument::Path;
use crate::run::{Config, Meter, Stop};

/// Why tables could not be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TableError {
    /// Even the best decomposition found has a cut that is too wide. The value is the number of edges in that cut.
    TooWide(u32),
    OutOfMemory,
    Stopped(Stop),
}

impl TableError {
    /// Turns "too wide" and "out of memory" into `None`, for a caller that can fall back on another method.
    pub fn if_in_reach<T>(result: Result<T, Self>) -> Result<Option<T>, Stop> {
        match result {
            Ok(done) => Ok(Some(done)),
            Err(Self::Stopped(stop)) => Err(stop),
            Err(Self::TooWide(_) | Self::OutOfMemory) => Ok(None),
        }
    }
}

impl From<Stop> for TableError {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

/// The patterns of a region. If the region results from a join, each pattern comes from one or more pairs of patterns,
/// one from each side. The table can also record those pairs.
#[derive(Debug)]
pub struct Table {
    /// The patterns. For a large table this list is empty, and the patterns are stored elsewhere, in
    /// [grouped](super::grouped) form.
    pub patterns: Rc<Patterns>,
    len: usize,
    pairs: Pairs,
}

impl Table {
    pub fn of(patterns: Patterns) -> Self {
        Self { len: patterns.len(), patterns: patterns.into(), pairs: Pairs::default() }
    }

    /// A placeholder for a large table of `len` patterns, which are stored elsewhere.
    pub fn unlisted(len: usize) -> Self {
        Self { len, ..Self::of(Patterns::new(0, false)) }
    }

    pub fn with_pairs(&self, pairs: Pairs) -> Self {
        Self { patterns: self.patterns.clone(), len: self.len, pairs }
    }

    /// The number of patterns, whether or not they are listed here.
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_listed(&self) -> bool {
        self.len == 0 || !self.patterns.is_empty()
    }

    /// The pairs that give `pattern`. Each pair is `[index in the first side's table, index in the second side's
    /// table]`.
    #[inline]
    pub fn pairs(&self, pattern: u32) -> &[[u32; 2]] {
        let Pairs { starts, all } = &self.pairs;
        &all[starts[pattern as usize] as usize..starts[pattern as usize + 1] as usize]
    }

    pub fn memory(&self) -> usize {
        size_of::<Self>() + self.patterns.memory() + self.pairs.memory()
    }
}

/// The pairs of patterns that a join has combined. Pairs that give the same pattern of the union are stored together.
#[derive(Debug, Default)]
pub struct Pairs {
    /// For each pattern, the index in `all` of its first pair; a final entry marks the end.
    pub starts: Vec<u32>,
    pub all: Vec<[u32; 2]>,
}

impl Pairs {
    /// Sorts the pairs by the pattern that they give, using counting sort. Each item of `found` holds a pair and the
    /// index of the resulting pattern. `patterns` is the number of resulting patterns.
    fn sorted(found: Vec<([u32; 2], u32)>, patterns: usize) -> Self {
        let mut starts = starts_of(found.iter().map(|&(_, place)| place as usize), patterns);
        let mut all = vec![[0; 2]; found.len()];
        for (pair, place) in found {
            all[starts[place as usize] as usize] = pair;
            starts[place as usize] += 1;
        }
        // The loop has advanced `starts[i]` to the start of pattern i + 1. Shifting by one place restores the starts.
        starts.rotate_right(1);
        starts[0] = 0;
        Self { starts, all }
    }

    /// Concatenates the pairs of a table that was computed in several `chunks`. The patterns of each chunk are numbered
    /// after the patterns of all earlier chunks.
    pub fn concat(chunks: &[Self]) -> Self {
        let mut starts = Vec::with_capacity(chunks.iter().map(|chunk| chunk.starts.len()).sum());
        let mut all = Vec::with_capacity(chunks.iter().map(|chunk| chunk.all.len()).sum());
        for chunk in chunks {
            starts.pop();
            starts.extend(chunk.starts.iter().map(|start| start + all.len() as u32));
            all.extend_from_slice(&chunk.all);
        }
        Self { starts, all }
    }

    pub fn memory(&self) -> usize {
        Self::memory_of(self.starts.len(), self.all.len())
    }

    pub fn memory_of(patterns: usize, pairs: usize) -> usize {
        size_of::<u32>() * patterns + size_of::<[u32; 2]>() * pairs
    }
}

/// How the exits of two regions line up. A `Seam` does not record where the edges are on the board. So two joins of the
/// same shape have equal `Seam`s.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Seam {
    /// The exits of each side, as a bit mask. For example, suppose that the sides have the exits {3, 8} and {8, 9}.
    /// Bits 0, 1 and 2 stand for the exits 3, 8 and 9, so the masks are `0b011` and `0b110`. Edge 8 is the seam.
    sides: [u128; 2],
    /// Whether the two regions make up the whole board.
    closes: bool,
}

impl Seam {
    /// The seam of two regions whose sorted exits are `first` and `second`. Also appends the exits of the regions'
    /// union to `exits`.
    pub fn new(first: &[ExitId], second: &[ExitId], closes: bool, exits: &mut Vec<ExitId>) -> Self {
        let (mut sides, mut rest, mut bit) = ([0; 2], [first, second], 1);
        while let Some(&exit) = rest.iter().filter_map(|rest| rest.first()).min() {
            let has = rest.map(|rest| rest.first() == Some(&exit));
            for side in (0..2).filter(|&side| has[side]) {
                sides[side] |= bit;
                rest[side] = &rest[side][1..];
            }
            exits.extend((has[0] != has[1]).then_some(exit));
            bit <<= 1;
        }
        Self { sides, closes }
    }
}

/// The number of slots in the *working buffer*, in which a join combines two patterns. The buffer holds the slots of
/// the union's pattern, followed by one slot per edge of the seam.
const SLOTS: usize = 2 * WIDEST;

/// The mapping from the slots of one side to those of the working buffer.
struct Slots {
    /// If slot i of the side becomes slot j of the working buffer, then `renamed[i + 1]` is j + 1. `renamed[0]` is 0.
    /// So the array can translate the bytes of a pattern directly.
    renamed: [u8; SLOTS],
    /// The side's slots that lie on the seam, in order.
    on_seam: Vec<u8>,
    /// The side's slot for the first end of the tour, or `None` if a circuit is sought.
    ends: Option<usize>,
}

impl Slots {
    fn new(seam: Seam, side: usize, joined: &Patterns, is_tour: bool) -> Self {
        let (own, other) = (seam.sides[side], seam.sides[1 - side]);
        let mut slots = Self { renamed: [0; SLOTS], on_seam: Vec::new(), ends: None };
        let (mut slot, mut outer) = (0, 0);
        for bit in (0..(own | other).count_ones()).map(|place| 1 << place) {
            let is_shared = own & other & bit != 0;
            outer += usize::from(!is_shared);
            if own & bit != 0 {
                slots.on_seam.extend(is_shared.then_some(slot));
                slot += 1;
                slots.renamed[usize::from(slot)] =
                    if is_shared { joined.stride() + slots.on_seam.len() } else { outer } as u8;
            }
        }
        slots.renamed[usize::from(slot) + 1..][..2].copy_from_slice(&[outer as u8 + 1, outer as u8 + 2]);
        slots.ends = is_tour.then_some(slot.into());
        slots
    }

    /// Returns two bit masks: the edges of the seam that `pattern` uses, and the ends of the tour that it uses.
    #[inline]
    fn usage(&self, pattern: &[u8]) -> (u64, u8) {
        let edges = self.on_seam.iter().fold(0, |bits, &slot| bits << 1 | u64::from(pattern[usize::from(slot)] != 0));
        (edges, self.ends.map_or(0, |slot| u8::from(pattern[slot] != 0) | u8::from(pattern[slot + 1] != 0) << 1))
    }

    #[inline]
    fn rename(&self, byte: u8) -> u8 {
        self.renamed[usize::from(byte) % SLOTS]
    }
}

/// A pattern from the smaller of the two sides' tables. It is unpacked once, so that it can be combined quickly with
/// many patterns of the larger table.
struct Partner {
    edges: u64,
    ends: u8,
    index: u32,
    paths: std::ops::Range<u32>,
}

/// The patterns of the smaller table, in hash buckets. A pattern's key is the set of seam edges that it uses.
struct Partners {
    all: Vec<Partner>,
    paths: Vec<Path>,
    /// The index in `all` at which each bucket begins. The number of buckets is a power of two.
    starts: Vec<u32>,
}

impl Partners {
    fn new(patterns: &Patterns, slots: &Slots) -> Self {
        let buckets = (4 * patterns.len()).next_power_of_two().min(1 << slots.on_seam.len().min(24));
        let (mut all, mut paths) = (Vec::with_capacity(patterns.len()), Vec::new());
        for (index, pattern) in (0..).zip(patterns.iter()) {
            let ((edges, ends), first) = (slots.usage(pattern), paths.len() as u32);
            paths.extend(pattern::paths(pattern).map(|path| path.map(|slot| slots.rename(slot + 1) - 1)));
            all.push(Partner { edges, ends, index, paths: first..paths.len() as u32 });
        }
        all.sort_by_key(|partner| bucket(partner.edges, buckets));
        let starts = starts_of(all.iter().map(|partner| bucket(partner.edges, buckets)), buckets);
        Self { all, paths, starts }
    }

    #[inline]
    fn near(&self, edges: u64) -> &[Partner] {
        let bucket = bucket(edges, self.starts.len() - 1);
        &self.all[self.starts[bucket] as usize..self.starts[bucket + 1] as usize]
    }
}

#[inline]
fn bucket(edges: u64, buckets: usize) -> usize {
    (edges ^ edges >> 16 ^ edges >> 32 ^ edges >> 48) as usize & (buckets - 1)
}

/// The bucket offsets of a counting sort on `keys`, which must be less than `bound`. Entry k is the index at which the
/// items with key k begin, and a final entry marks the end.
fn starts_of(keys: impl Iterator<Item = usize>, bound: usize) -> Vec<u32> {
    let mut starts = vec![0; bound + 1];
    keys.for_each(|key| starts[key + 1] += 1);
    (0..bound).for_each(|key| starts[key + 1] += starts[key]);
    starts
}

/// The settings of a join.
#[derive(Clone, Copy)]
pub struct JoinSettings {
    pub is_tour: bool,
    /// Whether to keep all the pairs that give a pattern, rather than only the first pair.
    pub keeps_all: bool,
    /// The most memory that the join may use, in bytes.
    pub bytes_left: usize,
}

/// The result of a join, before its patterns get their final numbers in [`Joined::into_table`].
pub struct Joined {
    patterns: Patterns,
    places: HashTable<u32>,
    /// The pairs of patterns that were combined. Each pair is stored with the index of the resulting pattern.
    pairs: Vec<([u32; 2], u32)>,
    /// A hash of the set of patterns, which does not depend on their order.
    pub fingerprint: u64,
}

pub fn join(
    sides: [&Patterns; 2],
    seam: Seam,
    settings: JoinSettings,
    meter: &mut Meter,
) -> Result<Joined, TableError> {
    let (shared, exits) = ((seam.sides[0] & seam.sides[1]).count_ones(), (seam.sides[0] ^ seam.sides[1]).count_ones());
    let patterns = Patterns::new(exits as usize, settings.is_tour);
    let working_slots = patterns.stride() + shared as usize;
    if exits as usize > WIDEST || working_slots > SLOTS {
        return Err(TableError::TooWide(exits.max(shared)));
    }
    let large = usize::from(sides[1].len() > sides[0].len());
    let slots = Slots::new(seam, large, &patterns, settings.is_tour);
    let partners = Partners::new(sides[1 - large], &Slots::new(seam, 1 - large, &patterns, settings.is_tour));
    meter.spend(Config::STEPS_PER_JOIN + Config::STEPS_PER_PAIR * partners.all.len())?;
    let expected = sides[large].len().min(settings.bytes_left / 64);
    let (places, pairs) = (HashTable::with_capacity(expected), Vec::with_capacity(2 * expected));
    let joined = Joined { patterns, places, pairs, fingerprint: 0 };
    let work = Work { patterns: sides[large], large, slots, partners, closes: seam.closes, settings };
    if working_slots <= SLOTS / 4 { work.run::<{ SLOTS / 4 }>(joined, meter) } else { work.run::<SLOTS>(joined, meter) }
}

/// A join in progress. For each pattern of the larger table, it looks up the compatible patterns of the smaller table.
struct Work<'a> {
    patterns: &'a Patterns,
    /// Which side is the larger: 0 for the first, 1 for the second.
    large: usize,
    slots: Slots,
    partners: Partners,
    closes: bool,
    settings: JoinSettings,
}

impl Work<'_> {
    /// The number of patterns that are processed together. A pattern is written byte by byte and then read as words. If
    /// the read follows the writes too soon, the processor stalls (store-to-load forwarding fails). So all the patterns
    /// of a batch are written before any is read. A much larger batch would not fit in the cache.
    const BATCH: usize = 64;

    /// Runs the join with a working buffer of `N` slots.
    fn run<const N: usize>(&self, mut joined: Joined, meter: &mut Meter) -> Result<Joined, TableError> {
        let (stride, first_end, is_tour) = (joined.patterns.stride(), joined.patterns.exits(), self.settings.is_tour);
        // A pair of patterns is valid if its paths form exactly `closings[0]` loops and `closings[1]` complete tours.
        let closings = [self.closes && !is_tour, self.closes && is_tour].map(usize::from);
        let places = &self.slots.renamed[1..=self.patterns.exits() + 2 * usize::from(is_tour)];
        let mut renamed = vec![[0u8; N]; Self::BATCH.min(self.patterns.len())];
        let (mut agreeing, mut fitting) = (Vec::<(usize, &Partner)>::new(), Vec::<([u8; N], [u32; 2])>::new());
        for first in (0..self.patterns.len()).step_by(Self::BATCH) {
            for (number, (index, renamed)) in (first..self.patterns.len()).zip(&mut renamed).enumerate() {
                let pattern = self.patterns.get(index as u32);
                let (edges, ends) = self.slots.usage(pattern);
                for (&place, &mate) in places.iter().zip(pattern) {
                    renamed[usize::from(place - 1) % N] = self.slots.rename(mate);
                }
                let agrees = |partner: &&Partner| partner.edges == edges && partner.ends & ends == 0;
                agreeing.extend(self.partners.near(edges).iter().filter(agrees).map(|partner| (number, partner)));
            }
            meter.spend(renamed.len() + Config::STEPS_PER_PAIR * agreeing.len())?;
            for (number, partner) in agreeing.drain(..) {
                let mut pair = [partner.index; 2];
                pair[self.large] = (first + number) as u32;
                fitting.push((renamed[number], pair));
                let last = fitting.len() - 1;
                let both = &mut fitting[last].0;
                let paths = &self.partners.paths[partner.paths.start as usize..partner.paths.end as usize];
                let loops = paths.iter().map(|&path| usize::from(add_path(both, path, stride))).sum();
                let is_over = is_tour && usize::from(both[first_end]) == first_end + 2;
                fitting.truncate(last + usize::from([loops, usize::from(is_over)] == closings));
            }
            fitting.iter().for_each(|(both, pair)| joined.add(&both[..stride], *pair, self.settings.keeps_all));
            fitting.clear();
            if joined.memory() > self.settings.bytes_left || joined.pairs.len() > u32::MAX as usize / 2 {
                return Err(TableError::OutOfMemory);
            }
        }
        Ok(joined)
    }
}

/// Adds the path between the slots `first` and `last` to `pattern`, and returns whether that closes a loop. The new
/// path comes from the other side of the join.
///
/// The slots with index `seam` or higher are edges of the seam. If the new path ends at such a slot, a path of
/// `pattern` ends there too, and the two paths are merged.
#[inline]
pub fn add_path<const N: usize>(pattern: &mut [u8; N], [first, last]: Path, seam: usize) -> bool {
    let far_end =
        |slot: u8| [slot, pattern[usize::from(slot) % N].wrapping_sub(1)][usize::from(usize::from(slot) >= seam)];
    let (a, b) = (far_end(first), far_end(last));
    (pattern[usize::from(a) % N], pattern[usize::from(b) % N]) = (b + 1, a + 1);
    a == last
}

impl Joined {
    #[inline]
    fn add(&mut self, pattern: &[u8], pair: [u32; 2], keeps_all: bool) {
        let (Self { patterns, places, pairs, fingerprint }, hash) = (self, pattern::hash(pattern));
        let (is_same, next) = (|&place: &u32| pattern::same(patterns.get(place), pattern), places.len() as u32);
        match places.entry(hash, is_same, |&place| pattern::hash(patterns.get(place))) {
            Entry::Occupied(known) => pairs.extend(keeps_all.then_some((pair, *known.get()))),
            Entry::Vacant(new) => {
                new.insert(next);
                patterns.push(pattern);
                pairs.push((pair, next));
                *fingerprint = fingerprint.wrapping_add(hash);
            }
        }
    }

    /// An upper bound on the memory that this result needs until it becomes a [`Table`]. The bound includes the
    /// temporary copy that a vector makes when it grows.
    #[inline]
    fn memory(&self) -> usize {
        self.places.len() * (2 * self.patterns.stride() + 20) + self.pairs.len() * 32
    }

    /// Finishes the table. `twin` is the list of patterns of an existing table. If `twin` holds the same patterns as
    /// this result, in any order, the new table shares that list. The new table's patterns are then numbered as in
    /// `twin`.
    pub fn into_table(self, twin: Option<&Rc<Patterns>>) -> Table {
        let Self { mut patterns, places, mut pairs, .. } = self;
        let twin = twin.filter(|twin| (twin.len(), twin.exits()) == (patterns.len(), patterns.exits()));
        let renumbered = twin.and_then(|twin| {
            let mut numbers = vec![0; twin.len()];
            for (number, pattern) in (0..).zip(twin.iter()) {
                let place = places.find(pattern::hash(pattern), |&place| patterns.get(place) == pattern)?;
                numbers[*place as usize] = number;
            }
            pairs.iter_mut().for_each(|(_, place)| *place = numbers[*place as usize]);
            Some(twin.clone())
        });
        drop(places);
        let patterns = renumbered.unwrap_or_else(|| {
            patterns.shrink();
            patterns.into()
        });
        Table { len: patterns.len(), pairs: Pairs::sorted(pairs, patterns.len()), patterns }
    }
}
