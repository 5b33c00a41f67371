//! The squares among which a loop is looked for, and what each costs.

use super::{Edit, Repair, RepairOptions};
use crate::board::{Board, Circuit, Direction, Edge, Rectangle, Region, Square};
use crate::graph::Cover;
use crate::run::Stop;

/// What a square means to a repair.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Blocked: entering it is an edit.
    Spare,
    /// Open: missing it is an edit.
    Wanted,
    /// Open, and not to be blocked.
    Required,
}

/// A biconnected set of squares, cut out as a board of its own.
pub struct Part {
    /// Its open squares are those that the loop may enter.
    pub ground: Board,
    /// Its open squares are those of `ground` that are open on the board.
    pub wanted: Board,
    /// The board's open squares outside the part. Each is an edit.
    pub outside: usize,
    frame: Rectangle,
    may_block: bool,
    kept_start: Option<Square>,
}

impl Part {
    /// The whole rectangle, where squares may be opened. Both its sides are at least 2.
    pub fn whole(board: &Board, allowed: &RepairOptions) -> Result<Self, Stop> {
        Ok(Self {
            ground: Board::new(board.rows(), board.cols(), []).map_err(|_| Stop::Fault)?,
            wanted: board.clone(),
            outside: 0,
            frame: board.frame(),
            may_block: allowed.only != Some(Edit::Open),
            kept_start: board.start().filter(|_| allowed.keep_start),
        })
    }

    /// One biconnected component, where none may. It holds the start if that is to be kept.
    pub fn component(board: &Board, allowed: &RepairOptions, component: &Region) -> Result<Self, Stop> {
        let frame = component.bounds().ok_or(Stop::Fault)?;
        let wanted = Board::from_fn(frame, |square| component.contains(square)).map_err(|_| Stop::Fault)?;
        let kept_start = board.start().filter(|_| allowed.keep_start);
        Ok(Self {
            ground: wanted.clone(),
            outside: board.open_count() - wanted.open_count(),
            wanted,
            frame,
            may_block: true,
            kept_start: kept_start.map(|start| Square::new(start.x - frame.x, start.y - frame.y)),
        })
    }

    pub fn role(&self, square: Square) -> Role {
        match self.wanted.is_open(square) {
            false => Role::Spare,
            true if self.may_block && self.kept_start != Some(square) => Role::Wanted,
            true => Role::Required,
        }
    }

    /// The shortest face at the start. In a biconnected plane graph every face is a loop.
    pub fn any_loop(&self) -> Vec<Edge> {
        let start = self.kept_start.or(self.wanted.start()).unwrap_or(Square::new(0, 0));
        let keeping_right = |&(from, direction): &(Square, Direction)| {
            let at = Some(from.step(direction)).filter(|&at| at != start)?;
            let mut turns = [1, 0, 3].map(|quarters| direction.turned(quarters)).into_iter();
            Some((at, turns.find(|&way| self.ground.is_open(at.step(way)))?))
        };
        let face =
            |first| std::iter::successors(Some((start, first)), keeping_right).map(|(at, way)| Edge::new(at, way));
        self.ground.ways(start).map(|first| face(first).collect::<Vec<_>>()).min_by_key(Vec::len).unwrap_or_default()
    }

    /// The repair of `board` whose circuit is the one loop of `cover`. The loop is walked.
    pub fn repair(&self, board: &Board, cover: &Cover) -> Result<Repair, Stop> {
        let (mut repaired, mut blocked, mut opened) = (board.clone(), Vec::new(), Vec::new());
        let local = |at: Square| cover.cell(Square::new(at.x - self.frame.x, at.y - self.frame.y));
        for square in board.frame().squares() {
            match (board.is_open(square), self.frame.contains(square) && cover.used(local(square)).size() > 0) {
                (true, false) => blocked.push(square),
                (false, true) => opened.push(square),
                _ => {}
            }
        }
        blocked.iter().for_each(|&square| repaired.block(square));
        opened.iter().for_each(|&square| repaired.unblock(square));
        let start = board.start().filter(|&start| repaired.is_open(start)).or(repaired.first_open());
        let start = start.ok_or(Stop::Fault)?;
        let repaired = repaired.with_start(start).map_err(|_| Stop::Fault)?;
        let moves = cover.around(local(start)).map(|(_, direction)| direction).collect();
        let circuit = Circuit::new(&repaired, moves).map_err(|_| Stop::Fault)?;
        Ok(Repair { board: repaired, circuit, blocked, opened, lower_bound: 0, stopped: None })
    }
}
