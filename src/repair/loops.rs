//! Counts the loops that a move of the local search has created or removed, without walking round the longest loop. The
//! local search edits a [`Draft`], a set of edges that will become the route of a repaired board.
//!
//! A square is *touched* if the move added or removed one of its edges. Cutting the loops at the touched squares leaves
//! unchanged paths, called *stretches*. To count the loops, it is enough to know which two touched squares each stretch
//! connects.
//!
//! To find that out, a *walker* starts from each end of each stretch, and the walkers take turns to advance. When a
//! walker reaches the far end of its stretch, both walkers on that stretch stop. So walkers stop in pairs, and the last
//! two are always on the same stretch. That stretch, which is usually the longest, need not be walked to its end.
//!
//! A tour is treated as a loop through the *hub*, a dummy vertex that is joined to both ends of the tour.

use super::draft::Draft;
use crate::board::Direction;
use crate::graph::{Cell, Directions, Loop, UnionFind};
use crate::run::{Meter, Stop};

/// A walker advances this many squares in one turn. With a larger value, less time goes into switching between walkers,
/// but more of the longest stretch is walked needlessly.
const STRIDE: usize = 16;

/// The result of counting the loops that pass through touched squares.
pub struct Recount {
    /// (Loops after the move) − (loops before the move).
    pub gained: isize,
    /// All the touched loops except the longest, with the shortest loop last. The lengths are approximate.
    pub short: Vec<Loop>,
}

/// A square that the move touched.
struct Touched {
    cell: Cell,
    toggled: Directions,
    /// The square's edges that begin a stretch whose far end is not yet known.
    unwalked: Directions,
    /// The total length of the walks that began here.
    walked: usize,
}

struct Walker {
    origin: (usize, Direction),
    at: Cell,
    direction: Direction,
}

impl Draft {
    /// Counts the loops that the latest move touched. The move consists of the entries of the journal (the undo log)
    /// from index `since` on. No square may have degree 1, either before or after the move.
    ///
    /// If a 2-opt swap can merge two of the touched loops, this function makes the swap and counts them as one loop.
    pub fn recount(&mut self, since: usize, meter: &mut Meter) -> Result<Recount, Stop> {
        let mut touched = self.touched(since);
        let stretches = self.walk_stretches(&mut touched);
        let [mut before, mut after] = [stretches.clone(), stretches];
        for (index, square) in (0..).zip(&touched) {
            for direction in square.toggled {
                let loops = if self.cover.used(square.cell).has(direction) { &mut after } else { &mut before };
                loops.join(index, self.labels[self.cover.step(square.cell, direction).index()] - 1);
            }
        }
        let (mut old, mut lengths) = (0, vec![0; touched.len()]);
        for (index, square) in (0..).zip(&touched) {
            let used = self.cover.used(square.cell);
            old += isize::from(used != square.toggled && before.find(index) == index);
            lengths[after.find(index) as usize] += square.walked + used.size();
            self.labels[square.cell.index()] = 0;
        }
        meter.spend(8 * touched.len() + lengths.iter().sum::<usize>())?;
        let mut loops: Vec<(usize, Cell)> = lengths.into_iter().zip(touched.iter().map(|square| square.cell)).collect();
        loops.retain(|&(length, _)| length > 0);
        loops.sort_unstable_by(|a, b| b.cmp(a));
        let others: Vec<Loop> = loops.iter().skip(1).map(|&(length, cell)| Loop { cell, length }).collect();
        let short = self.merge(&others, meter)?;
        Ok(Recount { gained: (loops.len() - (others.len() - short.len())) as isize - old, short })
    }

    /// Lists the squares touched by the journal's entries from index `since` on. Also sets `labels[square]` to 1 + (the
    /// square's index in the list), for each listed square.
    fn touched(&mut self, since: usize) -> Vec<Touched> {
        let mut touched: Vec<Touched> = Vec::new();
        for &(cell, direction) in &self.journal[since..] {
            for (cell, way) in [(cell, direction), (self.cover.step(cell, direction), direction.opposite())] {
                if self.labels[cell.index()] == 0 {
                    touched.push(Touched { cell, toggled: Directions(0), unwalked: Directions(0), walked: 0 });
                    self.labels[cell.index()] = touched.len() as u32;
                }
                let square = &mut touched[self.labels[cell.index()] as usize - 1];
                square.toggled.0 ^= Directions::only(way).0;
                square.unwalked = self.cover.used(cell).without(square.toggled);
            }
        }
        // If the move touched one end of the tour, list the other end as touched too, so that no walker crosses the
        // hub. This is needed because a walker does not check whether the square just beyond the hub is touched.
        if self.cover.ends().any(|end| self.labels[end.index()] != 0) {
            for cell in self.cover.ends() {
                if self.labels[cell.index()] == 0 {
                    touched.push(Touched { cell, toggled: Directions(0), unwalked: self.cover.used(cell), walked: 0 });
                    self.labels[cell.index()] = touched.len() as u32;
                }
            }
        }
        touched
    }

    /// Walks the stretches. Returns a union-find over the indices of `touched`, in which the two ends of each stretch
    /// are joined.
    fn walk_stretches(&self, touched: &mut [Touched]) -> UnionFind {
        let (mut joined, mut walkers) = (UnionFind::new(touched.len()), Vec::new());
        if let Some([first @ (1..), last]) = self.cover.hub().map(|ends| ends.map(|end| self.labels[end.index()])) {
            joined.join(first - 1, last - 1);
        }
        for (index, square) in touched.iter().enumerate() {
            walkers.extend(square.unwalked.map(|direction| Walker {
                origin: (index, direction),
                at: square.cell,
                direction,
            }));
        }
        while walkers.len() > 2 {
            for Walker { origin: (origin, first), at, direction } in &mut walkers {
                for _ in 0..if touched[*origin].unwalked.has(*first) { STRIDE } else { 0 } {
                    *at = self.cover.step(*at, *direction);
                    touched[*origin].walked += 1;
                    let back = Directions::only(direction.opposite());
                    if let Some(end) = self.labels[at.index()].checked_sub(1) {
                        joined.join(*origin as u32, end);
                        touched[end as usize].unwalked.0 &= !back.0;
                        touched[*origin].unwalked.0 &= !Directions::only(*first).0;
                        break;
                    }
                    (*at, *direction) = match self.cover.across_hub(*at) {
                        Some(beyond) => (beyond, self.cover.used(beyond).first()),
                        None => (*at, self.cover.used(*at).without(back).first()),
                    };
                }
            }
            walkers.retain(|walker| touched[walker.origin.0].unwalked.has(walker.origin.1));
        }
        if let [a, b] = &walkers[..] {
            joined.join(a.origin.0 as u32, b.origin.0 as u32);
            // The last stretch was not walked to its end. Pretend that this stretch is very long, so that the loop
            // which contains it is ranked as the longest.
            touched[a.origin.0].walked += touched.iter().map(|square| square.walked + 2).sum::<usize>();
        }
        joined
    }

    /// Tries to merge each of `loops`, which must be distinct, into a neighbouring loop by a 2-opt swap. A swap does
    /// not open or block any square. Returns the loops that could not be merged.
    pub fn merge(&mut self, loops: &[Loop], meter: &mut Meter) -> Result<Vec<Loop>, Stop> {
        let rest = Loop { cell: Cell(0), length: usize::MAX / 2 };
        self.merger.merge_listed(&mut self.cover, [&[rest], loops].concat(), |swap| self.journal.extend(swap), meter)
    }
}
