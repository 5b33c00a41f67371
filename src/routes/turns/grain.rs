//! Chooses the *grain* of a board, as a guide to finding a route with few turns. The grain labels each square as
//! horizontal or vertical, to say in which direction the route should cross it. A *stripe* is a maximal run of
//! horizontal squares in a row, or of vertical squares in a column. The route turns at the ends of stripes, so fewer
//! stripes mean fewer turns.
//!
//! Each stripe has two ends, so it is enough to minimise the number of ends. A stripe ends where it runs into an
//! *obstacle*: a wall, a blocked square or the border. Also, if two neighbouring squares differ in grain, exactly one
//! stripe ends between them. For example, if the two squares are side by side, the horizontal stripe ends between them,
//! but the vertical stripe does not.
//!
//! Minimising the ends is a minimum-cut problem. The network has a node for each square, and these edges of capacity 1:
//!
//! - an edge between every two neighbouring squares;
//! - an edge from the source to a square, for each obstacle directly above or below the square;
//! - an edge from a square to the sink, for each obstacle directly to its left or right.
//!
//! Squares on the source side of a cut get horizontal grain, and the others get vertical grain. Each edge in the cut
//! then corresponds to one end of a stripe.

use crate::board::{Board, Direction};
use crate::graph::{Cell, Cover, Directions};
use crate::run::{Run, Stop};

/// For each square, the direction of its stripe: `East` means horizontal, and `South` means vertical.
pub struct Grain(Vec<Direction>);

impl Grain {
    pub fn rows(board: &Board, _: &mut Run) -> Result<Self, Stop> {
        Ok(Self(vec![Direction::East; Cover::empty(board).len()]))
    }

    pub fn columns(board: &Board, _: &mut Run) -> Result<Self, Stop> {
        Ok(Self(vec![Direction::South; Cover::empty(board).len()]))
    }

    /// The grain with the fewest stripes, found by maximum flow.
    pub fn fitted(board: &Board, run: &mut Run) -> Result<Self, Stop> {
        let cover = Cover::empty(board);
        // A square's *supply* is (its edges from the source) − (its edges to the sink). That equals (obstacles above
        // and below it) − (obstacles to its left and right).
        let walls = |cell| cover.directions(cell).map(|way| [1, -1][way as usize & 1]).sum::<i8>();
        let mut flow =
            Paths { supply: cover.cells().map(walls).collect(), carried: vec![Directions(0); cover.len()], cover };
        loop {
            let (reached, came_by) = flow.search();
            let (mut steps, mut has_grown) = (flow.cover.len() / 4 + 2 * reached.len(), false);
            for &sink in &reached {
                has_grown |= flow.supply[sink.index()] < 0 && flow.send(sink, &came_by, &mut steps);
            }
            run.meter.spend(steps)?;
            if !has_grown {
                let mut grain = vec![Direction::South; flow.cover.len()];
                reached.iter().for_each(|cell| grain[cell.index()] = Direction::East);
                return Ok(Self(grain));
            }
        }
    }

    pub fn at(&self, cell: Cell) -> Direction {
        self.0[cell.index()]
    }
}

/// A flow with unit capacities. It consists of edge-disjoint paths from squares with positive supply to squares with
/// negative supply.
struct Paths {
    cover: Cover,
    supply: Vec<i8>,
    /// For each square, the directions in which flow leaves it.
    carried: Vec<Directions>,
}

impl Paths {
    /// Searches the residual graph breadth first, from all squares whose supply is still positive. Returns the squares
    /// reached, nearest first, and the direction in which each square was entered.
    fn search(&self) -> (Vec<Cell>, Vec<Option<Direction>>) {
        let mut reached: Vec<Cell> = self.cover.cells().filter(|cell| self.supply[cell.index()] > 0).collect();
        let (mut came_by, mut done) = (vec![None; self.cover.len()], 0);
        while let Some(&cell) = reached.get(done) {
            for way in self.cover.directions(cell).without(self.carried[cell.index()]) {
                let next = self.cover.step(cell, way);
                if came_by[next.index()].is_none() && self.supply[next.index()] <= 0 {
                    came_by[next.index()] = Some(way);
                    reached.push(next);
                }
            }
            done += 1;
        }
        (reached, came_by)
    }

    /// Augments along the path by which the last search reached `sink`. Other augmentations since that search may have
    /// saturated an edge of the path, or used up the supply of its first square. If so, returns `false`.
    fn send(&mut self, sink: Cell, came_by: &[Option<Direction>], steps: &mut usize) -> bool {
        let (mut path, mut at) = (Vec::new(), sink);
        while let Some(way) = came_by[at.index()] {
            (at, *steps) = (self.cover.step(at, way.opposite()), *steps + 1);
            if self.carried[at.index()].has(way) {
                return false;
            }
            path.push((at, way));
        }
        if self.supply[at.index()] <= 0 {
            return false;
        }
        self.supply[at.index()] -= 1;
        self.supply[sink.index()] += 1;
        for (from, way) in path {
            let against = (self.cover.step(from, way), way.opposite());
            let (cell, way) = if self.carried[against.0.index()].has(against.1) { against } else { (from, way) };
            self.carried[cell.index()].0 ^= Directions::only(way).0;
        }
        true
    }
}
