//! Which way the stripes run, square by square.
//!
//! A stripe ends at a wall that lies across it, and between two neighbours of different grain exactly one
//! ends. So the grain with the fewest stripes is a minimum cut of the board, between the squares that have
//! a wall above or below them and those that have one beside them.

use crate::board::{Board, Direction};
use crate::graph::{Cell, Cover, Ways};
use crate::run::{Run, Stop};

/// For each cell, the way on along its stripe: east or south.
pub struct Grain(Vec<Direction>);

impl Grain {
    pub fn rows(board: &Board, _: &mut Run) -> Result<Self, Stop> {
        Ok(Self(vec![Direction::East; Cover::empty(board).len()]))
    }

    pub fn columns(board: &Board, _: &mut Run) -> Result<Self, Stop> {
        Ok(Self(vec![Direction::South; Cover::empty(board).len()]))
    }

    /// With the fewest stripes.
    pub fn fitted(board: &Board, run: &mut Run) -> Result<Self, Stop> {
        let cover = Cover::empty(board);
        // What a cell has yet to send: its walls above and below, less those beside it.
        let walls = |cell| cover.ways(cell).map(|way| [1, -1][way as usize & 1]).sum::<i8>();
        let mut flow = Paths { supply: cover.cells().map(walls).collect(), carried: vec![Ways(0); cover.len()], cover };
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

/// Paths that share no edge, from the cells with a supply to those with a negative one.
struct Paths {
    cover: Cover,
    supply: Vec<i8>,
    /// The ways by which a path leaves each cell.
    carried: Vec<Ways>,
}

impl Paths {
    /// The cells that a further path can reach, the nearest first, and the step into each.
    fn search(&self) -> (Vec<Cell>, Vec<Option<Direction>>) {
        let mut reached: Vec<Cell> = self.cover.cells().filter(|cell| self.supply[cell.index()] > 0).collect();
        let (mut came_by, mut done) = (vec![None; self.cover.len()], 0);
        while let Some(&cell) = reached.get(done) {
            for way in self.cover.ways(cell).without(self.carried[cell.index()]) {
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

    /// Adds the path by which a search came to `sink`, unless another has taken part of it since.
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
            self.carried[cell.index()].0 ^= Ways::only(way).0;
        }
        true
    }
}
