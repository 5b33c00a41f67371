//! The verifier's dynamic programming over regions (sets of open squares). This code is separate from the solver's
//! dynamic programming, so that it is an independent check.
//!
//! Within a region, a route consists of disjoint paths. A path stops at a *port*. A port is either an *exit* (an edge
//! that leaves the region) or an end of the tour.
//!
//! A *pattern* (frontier state) says which pairs of ports are connected by paths. The *table* of a region lists the
//! region's possible patterns. A *join* combines the tables of two regions into the table of their union.

use std::collections::HashSet;
use std::hash::{BuildHasher, Hasher, RandomState};

use hashbrown::hash_table::{Entry, HashTable};
use num_bigint::BigUint;

use super::seam::{Port, Seam, UNUSED};
use crate::certificate::budget::Budget;
use crate::certificate::{Halt, Question, Refusal, require};

/// The maximum number of ports in a table. There are two constraints on it: a port's index has to fit in a byte and
/// differ from `UNUSED`, and a join stores a set of exits as the bits of a `u128`.
const MOST_PORTS: usize = 128;
/// The memory charged to the verifier's [`Budget`] for a table, excluding the contents of the table's vectors.
const TABLE_BYTES: usize = 200;
/// The memory charged for each pattern that a certificate lists, excluding the pattern's ports.
const LISTED_BYTES: usize = 100;
/// The memory charged for a pattern's entry in the hash table of a join.
const INDEX_BYTES: usize = 20;
/// The memory charged for a big integer, apart from its digits.
const NUMBER_BYTES: usize = 72;
/// The work charged for setting up a join.
const JOIN_STEPS: usize = 150;
/// The base amount of work charged for trying to combine two patterns. The full charge grows with the number of ports
/// and with the size of any big integers.
const PAIR_STEPS: usize = 6;

/// A pattern in canonical form: its paths in sorted order, each with its lower port first.
pub type Pattern = Vec<[Port; 2]>;

/// The patterns of a region.
pub struct Table {
    squares: usize,
    /// The region's exits, followed by two ports for the ends of a tour. These two are present even if the route is a
    /// circuit.
    ports: Vec<Port>,
    /// One row per pattern, with one entry per port. If a path connects ports i and j, then `row[i] = j` and
    /// `row[j] = i`. If no path stops at port i, then `row[i] = UNUSED`.
    mates: Vec<u8>,
    /// For each pattern, its *count*: the number of ways to cover the region with paths that form the pattern. The list
    /// is empty unless the verifier is counting routes.
    counts: Vec<BigUint>,
    /// The memory that has been charged to the budget for this table.
    bytes: usize,
}

fn in_order(paths: impl Iterator<Item = [Port; 2]>) -> Pattern {
    let mut pattern: Pattern = paths.map(|[a, b]| [a.min(b), a.max(b)]).collect();
    pattern.sort_unstable();
    pattern
}

/// Decodes the patterns that a certificate lists. The certificate writes each path as two indices into `ports`.
pub fn listed(ports: &[Port], patterns: &[Vec<[u8; 2]>], budget: &mut Budget) -> Result<HashSet<Pattern>, Refusal> {
    let places = || patterns.iter().flatten().flatten();
    require(places().all(|&place| usize::from(place) < ports.len()), "a pattern uses an exit that is not listed")?;
    budget.ensure_memory(LISTED_BYTES * patterns.len() + size_of::<Port>() * places().count())?;
    let named = |path: &[u8; 2]| path.map(|place| ports[usize::from(place)]);
    let pattern = |paths: &Vec<[u8; 2]>| {
        budget.spend(LISTED_BYTES + 20 * paths.len())?;
        Ok(in_order(paths.iter().map(named)))
    };
    patterns.iter().map(pattern).collect()
}

impl Table {
    /// Builds the table of a region. `squares` is the number of squares in the region. The caller must ensure that the
    /// `patterns` are distinct, and that all their exits are in `ports`.
    pub fn new<P: AsRef<[[Port; 2]]>>(
        squares: usize,
        ports: &[(Port, bool)],
        patterns: &[P],
        budget: &mut Budget,
    ) -> Result<Self, Halt> {
        let exits = ports.iter().map(|&(port, _)| port).filter(|port| !Port::ENDS.contains(port));
        let ports: Vec<Port> = exits.chain(Port::ENDS).collect();
        let bytes = TABLE_BYTES + size_of_val(&ports[..]) + patterns.len() * ports.len();
        budget.hold(bytes)?;
        let mut mates = vec![UNUSED; patterns.len() * ports.len()];
        for (pattern, mates) in patterns.iter().zip(mates.chunks_exact_mut(ports.len())) {
            for path in pattern.as_ref() {
                if let [Some(a), Some(b)] = path.map(|port| ports.iter().position(|&own| own == port)) {
                    (mates[a], mates[b]) = (b as u8, a as u8);
                }
            }
        }
        Ok(Self { squares, ports, mates, counts: Vec::new(), bytes })
    }

    /// The table of a single square. Each pattern is one path between two of the square's ports. An item of `ports` is
    /// `(port, required)`. If `required` is true, every pattern must use that port.
    pub fn of_square(ports: &[(Port, bool)], budget: &mut Budget) -> Result<Self, Halt> {
        let mut patterns = Vec::with_capacity(15);
        for (place, &(a, _)) in ports.iter().enumerate() {
            let paths = ports[place + 1..].iter().map(|&(b, _)| [a, b]).filter(|&path| path != Port::ENDS);
            let has_all = |path: &[Port; 2]| ports.iter().all(|(port, must)| !must || path.contains(port));
            patterns.extend(paths.filter(has_all).map(|path| [path]));
        }
        Self::new(1, ports, &patterns, budget)
    }

    /// Gives each pattern the count 1. Call this on the table of a single square. A table with counts is called
    /// *counted*, and joining two counted tables gives a counted table.
    pub fn counted(self, budget: &mut Budget) -> Result<Self, Halt> {
        let bytes = self.len() * size_of::<BigUint>();
        budget.hold(bytes)?;
        Ok(Self { counts: vec![BigUint::from(1u8); self.len()], bytes: self.bytes + bytes, ..self })
    }

    pub fn len(&self) -> usize {
        self.mates.len() / self.ports.len()
    }

    /// The sum of the counts of all patterns, or 0 if the table is not counted.
    pub fn counts(&self) -> BigUint {
        self.counts.iter().sum()
    }

    fn pattern(&self, index: usize) -> &[u8] {
        &self.mates[index * self.ports.len()..][..self.ports.len()]
    }

    pub fn all(&self) -> impl Iterator<Item = Pattern> + '_ {
        self.mates.chunks_exact(self.ports.len()).map(|mates| {
            let paths = (0..).zip(mates).filter(|&(place, &mate)| place < mate && mate != UNUSED);
            in_order(paths.map(|(place, &mate)| [place, mate].map(|place| self.ports[usize::from(place)])))
        })
    }

    /// The length of the table's largest count in 64-bit words; 0 if the table is not counted.
    fn words(&self) -> usize {
        self.counts.iter().map(|counts| counts.bits().div_ceil(64) as usize).max().unwrap_or(0)
    }

    /// The table of the union of two disjoint regions. Each compatible pair of patterns, one from each table, forms a
    /// pattern of the union. If the tables are counted, the counts of the two patterns are multiplied, and the product
    /// is added to the count of the resulting pattern.
    pub fn join(self, other: Self, board: &Question, budget: &mut Budget) -> Result<Self, Refusal> {
        let [large, small] = if self.len() >= other.len() { [self, other] } else { [other, self] };
        budget.spend(JOIN_STEPS + large.ports.len() * small.ports.len())?;
        let (seam, squares) = (Seam::new([&large.ports, &small.ports]), large.squares + small.squares);
        require(seam.ports.len() <= MOST_PORTS, "the union of two regions has too many exits")?;
        let closes = (squares == board.open_count).then_some(board.tour.is_some());

        // Two patterns are compatible only if they use the same set of edges between the two regions. So the patterns
        // of the smaller table are sorted by that set. For each pattern of the larger table, a binary search then finds
        // the patterns with the same set.
        let index_bytes = size_of::<(u128, usize)>() * small.len() + INDEX_BYTES * large.len();
        budget.hold(index_bytes)?;
        let partner = |index| budget.spend(PAIR_STEPS + 20).map(|()| (seam.crossed(1, small.pattern(index)), index));
        let mut partners = (0..small.len()).map(partner).collect::<Result<Vec<_>, _>>()?;
        partners.sort_unstable_by_key(|&(crossed, _)| crossed);

        // The memory is overestimated in two ways. The size of each `Vec` is doubled, because its capacity can be twice
        // its length. Each count gets an extra 64-bit word, because a sum of products can be longer than one product.
        let (words, width) = ([large.words(), small.words()], seam.ports.len());
        let is_counted = words[0] > 0 && words[1] > 0;
        let number_bytes = if is_counted { NUMBER_BYTES + 16 * (words[0] + words[1] + 1) } else { 0 };
        let pattern_bytes = 2 * width + INDEX_BYTES + number_bytes;
        let pair_steps = PAIR_STEPS + (large.ports.len() + small.ports.len()) / 2 + words[0] * words[1] / 2;

        let bytes = TABLE_BYTES + size_of_val(&seam.ports[..]);
        budget.hold(bytes)?;
        let mut joined = Self { squares, ports: seam.ports.clone(), mates: Vec::new(), counts: Vec::new(), bytes };
        let (mut places, keys, mut mates) = (HashTable::with_capacity(large.len()), RandomState::new(), vec![0; width]);
        let hash = |pattern: &[u8]| {
            let mut hasher = keys.build_hasher();
            hasher.write(pattern);
            hasher.finish()
        };
        for first in 0..large.len() {
            budget.spend(PAIR_STEPS)?;
            let crossed = seam.crossed(0, large.pattern(first));
            let from = partners.partition_point(|&(other, _)| other < crossed);
            for &(_, second) in partners[from..].iter().take_while(|&&(other, _)| other == crossed) {
                budget.spend(pair_steps)?;
                if !seam.fits([large.pattern(first), small.pattern(second)], crossed, closes, &mut mates) {
                    continue;
                }
                let (known, next) = (|&place: &u32| joined.pattern(place as usize), places.len());
                let place = match places.entry(hash(&mates), |place| known(place) == mates, |place| hash(known(place)))
                {
                    Entry::Occupied(entry) => *entry.get() as usize,
                    Entry::Vacant(entry) => {
                        budget.hold(pattern_bytes)?;
                        entry.insert(u32::try_from(next).map_err(|_| Halt::Memory)?);
                        joined.bytes += pattern_bytes;
                        joined.mates.extend(&mates);
                        joined.counts.extend(is_counted.then_some(BigUint::ZERO));
                        next
                    }
                };
                if is_counted {
                    add_product(&mut joined.counts[place], &large.counts[first], &small.counts[second]);
                }
            }
        }
        budget.release(large.bytes + small.bytes + index_bytes);
        Ok(joined)
    }
}

fn add_product(sum: &mut BigUint, a: &BigUint, b: &BigUint) {
    // In most joins one region is a single square. Its counts are all 1, so the multiplication can be skipped.
    if b.bits() == 1 { *sum += a } else { *sum += a * b }
}
