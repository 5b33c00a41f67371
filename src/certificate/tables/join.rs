//! Tables, and the join of two. The paths of a joined pattern are found by walking them.

use std::collections::{HashMap, HashSet};

use crate::certificate::budget::Budget;
use crate::certificate::file::Point;
use crate::certificate::{Halt, Question, Refusal, require};

/// The most ports of a table. A byte numbers them, and one value is left for `UNUSED`.
const MOST_PORTS: usize = 128;
const UNUSED: u8 = u8::MAX;
/// The memory of a pattern besides its ports, and the steps for each port that is looked at.
const PATTERN_BYTES: usize = 100;
const PORT_STEPS: usize = 3;

/// Where a path through a region may stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Port {
    Exit(Point, Point),
    /// The first square of the tour, or its last.
    End(usize),
}

impl Port {
    pub const ENDS: [Self; 2] = [Self::End(0), Self::End(1)];

    pub fn edge(a: Point, b: Point) -> Self {
        Self::Exit(a.min(b), a.max(b))
    }
}

/// Paths, each with its lower port first, in order.
pub type Pattern = Vec<[Port; 2]>;

/// The patterns of a region.
pub struct Table {
    squares: usize,
    /// Its exits, and then always the two ends.
    ports: Vec<Port>,
    /// For each port of each pattern, the one at the other end of its path.
    mates: Vec<Box<[u8]>>,
}

fn in_order(paths: impl Iterator<Item = [Port; 2]>) -> Pattern {
    let mut pattern: Pattern = paths.map(|[a, b]| [a.min(b), a.max(b)]).collect();
    pattern.sort_unstable();
    pattern
}

/// The patterns that a certificate lists by the places of their ports.
pub fn listed(ports: &[Port], patterns: &[Vec<[u8; 2]>], budget: &mut Budget) -> Result<HashSet<Pattern>, Refusal> {
    let places = || patterns.iter().flatten().flatten();
    require(places().all(|&place| usize::from(place) < ports.len()), "a pattern has an exit that it does not list")?;
    budget.spend(PATTERN_BYTES * patterns.len())?;
    budget.have_room(PATTERN_BYTES * patterns.len() + size_of::<Port>() * places().count())?;
    let named = |path: &[u8; 2]| path.map(|place| ports[usize::from(place)]);
    Ok(patterns.iter().map(|paths| in_order(paths.iter().map(named))).collect())
}

impl Table {
    /// A region of `squares` with these patterns, all of whose exits are among `ports`.
    pub fn new(
        squares: usize,
        ports: &[(Port, bool)],
        patterns: &[Pattern],
        budget: &mut Budget,
    ) -> Result<Self, Halt> {
        let exits = ports.iter().map(|&(port, _)| port).filter(|port| !Port::ENDS.contains(port));
        let ports: Vec<Port> = exits.chain(Port::ENDS).collect();
        let mates_of = |pattern: &Pattern| {
            let mate =
                |port| pattern.iter().find_map(|&[a, b]| [(a, b), (b, a)].into_iter().find(|pair| pair.0 == port));
            let place = |port| ports.iter().position(|&own| own == port);
            ports
                .iter()
                .map(|&port| mate(port).and_then(|(_, mate)| place(mate)).map_or(UNUSED, |place| place as u8))
                .collect()
        };
        let table = Self { squares, mates: patterns.iter().map(mates_of).collect(), ports };
        budget.hold(table.memory()).map(|()| table)
    }

    /// One path runs through a square, by any two ports that include those which must be used.
    pub fn of_square(ports: &[(Port, bool)], budget: &mut Budget) -> Result<Self, Halt> {
        let mut patterns = Vec::new();
        for (place, &(a, _)) in ports.iter().enumerate() {
            let paths = ports[place + 1..].iter().map(|&(b, _)| [a, b]).filter(|&path| path != Port::ENDS);
            let has_all = |path: &[Port; 2]| ports.iter().all(|(port, must)| !must || path.contains(port));
            patterns.extend(paths.filter(has_all).map(|path| vec![path]));
        }
        Self::new(1, ports, &patterns, budget)
    }

    pub fn all(&self) -> impl Iterator<Item = Pattern> + '_ {
        self.mates.iter().map(|mates| {
            let paths = (0..).zip(mates).filter(|&(place, &mate)| place < mate && mate != UNUSED);
            in_order(paths.map(|(place, &mate)| [place, mate].map(|place| self.ports[usize::from(place)])))
        })
    }

    fn memory(&self) -> usize {
        (1 + self.mates.len()) * (PATTERN_BYTES + self.ports.len()) + size_of_val(&self.ports[..])
    }

    /// The table of two disjoint regions together.
    pub fn join(self, other: Self, board: &Question, budget: &mut Budget) -> Result<Self, Refusal> {
        let (sides, squares) = ([&self, &other], self.squares + other.squares);
        budget.spend(self.ports.len() * other.ports.len())?;
        let seam = Seam::new(sides);
        require(seam.ports.len() <= MOST_PORTS, "its members have too many exits")?;
        // The edges between the two that a pattern uses.
        let used = |side: usize, mates: &[u8]| {
            seam.shared.iter().fold(0u128, |bits, places| bits << 1 | u128::from(mates[places[side]] != UNUSED))
        };
        let steps = PORT_STEPS * (self.ports.len() + other.ports.len()) + PATTERN_BYTES / 4;
        budget.spend(steps * (self.mates.len() + other.mates.len()))?;
        budget.have_room(other.memory())?;
        let mut partners: HashMap<u128, Vec<&[u8]>> = HashMap::new();
        other.mates.iter().for_each(|mates| partners.entry(used(1, mates)).or_default().push(mates));
        let (mut found, mut mates) = (HashSet::<Box<[u8]>>::new(), Vec::new());
        let closes = (squares == board.open_count).then_some(board.tour.is_some());
        for first in &self.mates {
            let crossed = used(0, first);
            for &second in partners.get(&crossed).into_iter().flatten() {
                budget.spend(steps)?;
                if seam.fits([first, second], crossed, closes, &mut mates) && !found.contains(&mates[..]) {
                    budget.hold(PATTERN_BYTES + mates.len())?;
                    found.insert(mates[..].into());
                }
            }
        }
        let joined = Self { squares, ports: seam.ports, mates: found.into_iter().collect() };
        budget.hold(PATTERN_BYTES + joined.ports.len() + size_of_val(&joined.ports[..]))?;
        budget.release(self.memory() + other.memory());
        Ok(joined)
    }
}

/// What lies beyond a port of one of two regions.
#[derive(Clone, Copy)]
enum Beyond {
    /// It is this port of the two together.
    Outside(usize),
    /// It is this port of the other.
    Across(usize),
}

struct Seam {
    /// Those of the two together.
    ports: Vec<Port>,
    /// For each edge between them, its place in each.
    shared: Vec<[usize; 2]>,
    beyond: [Vec<Beyond>; 2],
}

impl Seam {
    fn new(sides: [&Table; 2]) -> Self {
        let exits = sides.map(|side| &side.ports[..side.ports.len() - 2]);
        let mut seam = Self { ports: Vec::new(), shared: Vec::new(), beyond: Default::default() };
        for side in 0..2 {
            for (place, exit) in exits[side].iter().enumerate() {
                let across = exits[1 - side].iter().position(|other| other == exit);
                seam.beyond[side].push(across.map_or(Beyond::Outside(seam.ports.len()), Beyond::Across));
                seam.ports.extend(across.is_none().then_some(exit));
                seam.shared.extend(across.filter(|_| side == 0).map(|across| [place, across]));
            }
        }
        let ends = [0, 1].map(|end| Beyond::Outside(seam.ports.len() + end));
        seam.beyond.iter_mut().for_each(|beyond| beyond.extend(ends));
        seam.ports.extend(Port::ENDS);
        seam
    }

    /// Whether two patterns that use the same `crossed` edges between them go together; `mates` is then
    /// their join. `closes` says that they are the whole board, and whether it asks for a tour.
    fn fits(&self, patterns: [&[u8]; 2], crossed: u128, closes: Option<bool>, mates: &mut Vec<u8>) -> bool {
        mates.clear();
        mates.resize(self.ports.len(), UNUSED);
        if closes == Some(false) {
            // One walk from the seam must cross all of it before it returns.
            let Some(&[first, _]) = self.shared.iter().find(|places| patterns[0][places[0]] != UNUSED) else {
                return false;
            };
            return self.walk(patterns, 0, first).1 == crossed.count_ones();
        }
        // Each path is walked from both its ends. A crossing that no walk meets is on a loop.
        let mut crossings = 0;
        for side in 0..2 {
            for (place, &beyond) in
                self.beyond[side].iter().enumerate().filter(|&(place, _)| patterns[side][place] != UNUSED)
            {
                if let Beyond::Outside(from) = beyond {
                    let (to, count) = self.walk(patterns, side, place);
                    if std::mem::replace(&mut mates[from], to as u8) != UNUSED {
                        // Both hold the same end of the tour.
                        return false;
                    }
                    crossings += count;
                }
            }
        }
        let is_over = usize::from(mates[mates.len() - 2]) == mates.len() - 1;
        crossings == 2 * crossed.count_ones() && is_over == closes.is_some()
    }

    /// Follows a path inwards from a port until it leaves or comes round. Returns the port at which it
    /// leaves, and how often it has crossed the seam.
    fn walk(&self, patterns: [&[u8]; 2], first_side: usize, first: usize) -> (usize, u32) {
        let (mut side, mut place, mut crossings) = (first_side, first, 0);
        loop {
            match self.beyond[side][usize::from(patterns[side][place])] {
                Beyond::Outside(port) => return (port, crossings),
                Beyond::Across(across) => (side, place, crossings) = (1 - side, across, crossings + 1),
            }
            if (side, place) == (first_side, first) {
                return (first, crossings);
            }
        }
    }
}
