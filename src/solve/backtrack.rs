//! The backtracker: no SAT and no flow, only the four principles and a search.
//!
//! Each edge is taken, dropped or undecided. *Parity* is tested once. After every choice the other
//! three principles are propagated to a fixed point: a square with two edges left takes both (*two
//! neighbours*), one with fewer is a failure (*cul-de-sac*), and the edge between the two ends of a
//! path is dropped while squares remain (*early closing*). Connectivity is tested at every drop,
//! without a search: an edge splits the board exactly when it has the same face on both sides.

use super::Decision;
use super::branching::Branching;
use super::cover::{Cell, Cover};
use super::faces::Faces;
use super::meter::{Meter, Stop};
use super::reason::Cause;
use super::run::{Run, Stage};
use crate::board::{Board, Circuit, Direction, Region};

/// The search takes about 80 bytes a square.
const MAX_SQUARES: usize = 25_000_000;
/// What deciding an edge and undoing it counts for on the meter.
const STEPS_PER_CHANGE: usize = 5;

pub fn solve(board: &Board, run: &mut Run) -> Result<Decision, Stop> {
    run.enter(Stage::Backtrack);
    let mut search = match Search::new(board)? {
        Ok(search) => search,
        Err(cause) => return Ok(Err(cause)),
    };
    let found = search.next_circuit(&mut run.meter);
    run.stats.nodes = search.nodes;
    Ok(if found? { Ok(search.cover.moves(board)) } else { Err(Cause::Exhausted) })
}

/// The first `limit` undirected circuits of a board, or all if there are fewer.
pub fn circuits(board: &Board, limit: usize, meter: &mut Meter) -> Result<Vec<Circuit>, Stop> {
    let mut found = Vec::new();
    if board.open_count() >= 4
        && let Ok(mut search) = Search::new(board)?
    {
        while found.len() < limit && search.next_circuit(meter)? {
            found.push(Circuit::new(board, search.cover.moves(board)).map_err(|_| Stop::Fault)?);
        }
    }
    Ok(found)
}

/// The choices so far allow no circuit.
struct Conflict;

#[derive(Clone, Copy)]
enum Change {
    /// The edge was taken, and joined two paths whose far ends these were.
    Taken(Cell, Direction, [Cell; 2]),
    /// The edge was dropped, and this face was hung under the one on the other side.
    Dropped(Cell, Direction, u32),
}

/// An edge that was taken by choice, and is to be dropped if that fails.
struct Choice {
    cell: Cell,
    direction: Direction,
    trail_length: usize,
}

struct Search {
    /// Used edges are taken, and dropped edges do not exist.
    cover: Cover,
    edges_missing: usize,
    /// For the end of a path, its other end; an untouched square is its own.
    far_end: Vec<Cell>,
    faces: Faces,
    /// Union-find over the faces, by size and without compression, so that it can be undone.
    face_parent: Vec<u32>,
    face_size: Vec<u32>,
    branching: Branching,
    trail: Vec<Change>,
    choices: Vec<Choice>,
    pending: Vec<Cell>,
    nodes: u64,
}

impl Search {
    fn new(board: &Board) -> Result<Result<Self, Cause>, Stop> {
        let tally = board.tally();
        if tally.white != tally.black {
            return Ok(Err(Cause::ColourCount(tally)));
        }
        if board.area() > MAX_SQUARES {
            return Err(Stop::TooLarge(MAX_SQUARES));
        }
        let cover = Cover::empty(board);
        let faces = Faces::new(&cover);
        // Euler's formula counts the parts of the board.
        let edges = cover.cells().map(|cell| cover.ways(cell).size()).sum::<usize>() / 2;
        if let Some(start) = board.start().filter(|_| board.open_count() + faces.count() > edges + 2) {
            return Ok(Err(Cause::SeparatePart(Region::reachable(board, start, |_, _| true))));
        }
        Ok(Ok(Self {
            edges_missing: board.open_count(),
            far_end: cover.cells().collect(),
            face_parent: (0..faces.bound() as u32).collect(),
            face_size: vec![1; faces.bound()],
            branching: Branching::new(&cover),
            trail: Vec::with_capacity(edges),
            choices: Vec::new(),
            pending: cover.cells().filter(|&cell| (1..=2).contains(&cover.ways(cell).size())).collect(),
            nodes: 0,
            faces,
            cover,
        }))
    }

    /// Searches on from the last circuit, and says whether `cover` holds another.
    fn next_circuit(&mut self, meter: &mut Meter) -> Result<bool, Stop> {
        let mut state = if self.edges_missing == 0 { Err(Conflict) } else { Ok(()) };
        meter.spend(self.cover.len())?;
        loop {
            let before = self.trail.len();
            state = state.and_then(|()| self.propagate());
            meter.spend(STEPS_PER_CHANGE * (1 + self.trail.len() - before) + self.branching.cost() / 4)?;
            if state.is_ok() && self.edges_missing == 0 {
                return Ok(true);
            }
            state = if state.is_ok()
                && let Some(cell) = self.branching.most_constrained(&self.cover)
            {
                let direction = self.cover.unused(cell).first();
                self.choices.push(Choice { cell, direction, trail_length: self.trail.len() });
                self.take(cell, direction)
            } else {
                let Some(choice) = self.choices.pop() else { return Ok(false) };
                if let Some(&(Change::Taken(last, ..) | Change::Dropped(last, ..))) = self.trail.last() {
                    self.branching.blame(last);
                }
                self.branching.blame(choice.cell);
                self.undo(choice.trail_length);
                self.drop(choice.cell, choice.direction)
            };
            self.nodes += 1;
        }
    }

    fn propagate(&mut self) -> Result<(), Conflict> {
        while let Some(cell) = self.pending.pop() {
            while let Some(direction) = self.cover.unused(cell).next() {
                match self.cover.ways(cell).size() {
                    _ if !self.cover.is_short(cell) => self.drop(cell, direction)?,
                    2 => self.take(cell, direction)?,
                    1 => return Err(Conflict),
                    _ => break,
                }
            }
        }
        Ok(())
    }

    fn take(&mut self, cell: Cell, direction: Direction) -> Result<(), Conflict> {
        let other = self.cover.step(cell, direction);
        let [first, last] = [self.far_end[cell.index()], self.far_end[other.index()]];
        if !self.cover.is_short(other) || (first == other && self.edges_missing > 1) {
            return Err(Conflict);
        }
        self.decide(cell, direction, Cover::toggle);
        self.pending.extend([cell, other]);
        self.edges_missing -= 1;
        self.trail.push(Change::Taken(cell, direction, [first, last]));
        (self.far_end[first.index()], self.far_end[last.index()]) = (last, first);
        match self.cover.unused(first).find(|&way| self.cover.step(first, way) == last) {
            Some(closing) if self.edges_missing > 1 => self.drop(first, closing),
            _ => Ok(()),
        }
    }

    fn drop(&mut self, cell: Cell, direction: Direction) -> Result<(), Conflict> {
        let other = self.cover.step(cell, direction);
        let [mut small, mut large] = self.faces.beside(cell, direction).map(|face| self.root(face.0));
        if small == large || self.cover.ways(cell).size() <= 2 || self.cover.ways(other).size() <= 2 {
            return Err(Conflict);
        }
        if self.face_size[small as usize] > self.face_size[large as usize] {
            (small, large) = (large, small);
        }
        self.face_parent[small as usize] = large;
        self.face_size[large as usize] += self.face_size[small as usize];
        self.decide(cell, direction, Cover::toggle_existence);
        self.pending.extend([cell, other]);
        self.trail.push(Change::Dropped(cell, direction, small));
        Ok(())
    }

    fn root(&self, mut face: u32) -> u32 {
        while self.face_parent[face as usize] != face {
            face = self.face_parent[face as usize];
        }
        face
    }

    /// Decides an edge or takes the decision back, and files both its ends anew.
    #[inline]
    fn decide(&mut self, cell: Cell, direction: Direction, toggle: impl Fn(&mut Cover, Cell, Direction)) {
        let ends = [cell, self.cover.step(cell, direction)];
        ends.into_iter().for_each(|end| self.branching.unfile(&self.cover, end));
        toggle(&mut self.cover, cell, direction);
        ends.into_iter().for_each(|end| self.branching.file(&self.cover, end));
    }

    fn undo(&mut self, trail_length: usize) {
        self.pending.clear();
        while self.trail.len() > trail_length
            && let Some(change) = self.trail.pop()
        {
            match change {
                Change::Taken(cell, direction, [first, last]) => {
                    self.decide(cell, direction, Cover::toggle);
                    self.edges_missing += 1;
                    (self.far_end[first.index()], self.far_end[last.index()]) =
                        (cell, self.cover.step(cell, direction));
                }
                Change::Dropped(cell, direction, small) => {
                    self.decide(cell, direction, Cover::toggle_existence);
                    let large = std::mem::replace(&mut self.face_parent[small as usize], small);
                    self.face_size[large as usize] -= self.face_size[small as usize];
                }
            }
        }
    }
}
