//! Combines the frontier states of two regions. The certificate verifier needs this for its dynamic programming. A
//! region is a set of open squares. The edges between the two regions are their *seam*.
//!
//! The part of a route that lies in a region consists of disjoint paths. Each path runs between two [`Port`]s. A port
//! is either an edge that leaves the region, or an end of the tour.
//!
//! A frontier state, called a *pattern*, says how the paths pair up the ports. It has one byte per port. If a path
//! connects ports `i` and `j`, then `pattern[i] = j` and `pattern[j] = i`. To combine two patterns, follow each path
//! back and forth across the seam.

use crate::certificate::file::Coordinates;

/// The value of `pattern[i]` if no path ends at port `i`.
pub const UNUSED: u8 = u8::MAX;

/// A place where a path through a region may end: an exit (an edge that leaves the region) or an end of the tour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Port {
    Exit(Coordinates, Coordinates),
    /// The tour's first square (0) or its last (1).
    End(usize),
}

impl Port {
    pub const ENDS: [Self; 2] = [Self::End(0), Self::End(1)];

    pub fn edge(a: Coordinates, b: Coordinates) -> Self {
        Self::Exit(a.min(b), a.max(b))
    }
}

/// Where a port of one of the two regions leads.
#[derive(Clone, Copy)]
enum Beyond {
    /// The port is also a port of the union of the two regions. The field is its index among the union's ports.
    Outside(usize),
    /// The port is an edge of the seam. The field is its index among the other region's ports.
    Across(usize),
}

/// How the ports of two regions correspond to each other and to the ports of their union.
pub struct Seam {
    /// The ports of the union: its exits, followed by [`Port::ENDS`].
    pub ports: Vec<Port>,
    /// For each edge of the seam, its port index in the first region and in the second region.
    shared: Vec<[usize; 2]>,
    beyond: [Vec<Beyond>; 2],
}

impl Seam {
    /// Matches up the ports of two regions. Each list must hold the region's exits, followed by [`Port::ENDS`].
    pub fn new(sides: [&[Port]; 2]) -> Self {
        let exits = sides.map(|ports| &ports[..ports.len() - 2]);
        let (ports, beyond) = (sides[0].len() + sides[1].len(), sides.map(|ports| Vec::with_capacity(ports.len())));
        let mut seam = Self { ports: Vec::with_capacity(ports), shared: Vec::new(), beyond };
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

    /// One bit per edge of the seam, set if `pattern` uses that edge. `side` is 0 if the pattern belongs to the first
    /// region, and 1 if it belongs to the second.
    pub fn crossed(&self, side: usize, pattern: &[u8]) -> u128 {
        self.shared.iter().fold(0, |bits, places| bits << 1 | u128::from(pattern[places[side]] != UNUSED))
    }

    /// Returns whether two patterns are compatible, and if so writes their combined pattern to `mates`. Both patterns
    /// must use the same edges of the seam, and `crossed` must be the result of [`Self::crossed`] for them.
    ///
    /// If the two regions make up the whole board, pass `is_tour = Some(true)` for a tour or `Some(false)` for a
    /// circuit. If they make up only part of the board, pass `None`.
    pub fn fits(&self, patterns: [&[u8]; 2], crossed: u128, is_tour: Option<bool>, mates: &mut [u8]) -> bool {
        mates.fill(UNUSED);
        if is_tour == Some(false) {
            // Follow the paths from one used edge of the seam until the walk returns to that edge. The paths form a
            // single circuit if and only if the walk has crossed every used edge of the seam.
            let Some(&[first, _]) = self.shared.iter().find(|places| patterns[0][places[0]] != UNUSED) else {
                return false;
            };
            return self.walk(patterns, 0, first).1 == crossed.count_ones();
        }
        let both_hold = |from_last: usize| patterns.iter().all(|own| own[own.len() - from_last] != UNUSED);
        if both_hold(1) || both_hold(2) {
            // Both patterns have a path to the same end of the tour. That end is one square, so it cannot lie in both
            // regions.
            return false;
        }
        // Walk each path of the union once, and count the seam edges that the walks cross. If the walks miss a used
        // edge of the seam, that edge lies on a subtour, so the patterns are not compatible.
        let mut crossings = 0;
        for side in 0..2 {
            for (place, (&beyond, &mate)) in self.beyond[side].iter().zip(patterns[side]).enumerate() {
                if let Beyond::Outside(from) = beyond
                    && mate != UNUSED
                    && mates[from] == UNUSED
                {
                    let (to, count) = self.walk(patterns, side, place);
                    (mates[from], mates[to]) = (to as u8, from as u8);
                    crossings += count;
                }
            }
        }
        let is_over = usize::from(mates[mates.len() - 2]) == mates.len() - 1;
        crossings == crossed.count_ones() && is_over == is_tour.is_some()
    }

    /// Follows the path that enters region `first_side` at port `first`. Stops when the path reaches a port of the
    /// union or returns to `first`. Returns the port at which it stopped, and the number of times that it crossed the
    /// seam.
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
