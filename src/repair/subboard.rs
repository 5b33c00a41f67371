//! The part of a board in which the search for a repair takes place.
//!
//! A repair blocks or opens squares so that the board has a route. Each changed square is one *edit*. The search looks
//! for a single loop (or, for a tour, a single path), and that loop determines the edits. The repair blocks every open
//! square that the loop misses, and opens every blocked square that the loop enters.

use fixedbitset::FixedBitSet;

use super::{Edit, Repair, RepairOptions};
use crate::board::{Board, Direction, Edge, Ends, Rectangle, Region, Route, Square};
use crate::graph::Cover;
use crate::run::Stop;

/// What it costs to put a square on the loop, or to leave it out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The square is blocked. If the loop enters it, it has to be opened, which costs one edit.
    Spare,
    /// The square is open. If the loop misses it, it has to be blocked, which costs one edit.
    Wanted,
    /// The square is open and must not be blocked.
    Required,
}

/// The squares that a repaired route may use, cut out as a separate board. If a circuit is sought, these squares form a
/// biconnected graph.
#[derive(Clone)]
pub struct Subboard {
    /// A board on which every square of the subboard is open, and the rest are blocked. Its goal is always a circuit,
    /// even if the goal of the original board is a tour.
    pub ground: Board,
    /// Like `ground`, but a square is open here only if it is also open on the original board.
    pub wanted: Board,
    /// How many of the original board's open squares lie outside the subboard. The repair has to block them, at a cost
    /// of one edit each.
    pub outside: usize,
    /// Where the ends of the tour may lie, or `None` for a circuit. The subboard of a tour is not cropped, so it has
    /// the same coordinates as the original board.
    pub ends: Option<Ends>,
    pub may_block: bool,
    frame: Rectangle,
    kept_start: Option<Square>,
}

/// A copy of `board` in which a square is open if a repaired route may enter it. If `allowed` lets a repair open
/// squares, every square of the copy is open. Otherwise the copy has the same blocked squares as `board`.
pub fn ground(board: &Board, allowed: &RepairOptions) -> Result<Board, Stop> {
    let blocks = board.blocks().take(if allowed.only == Some(Edit::Block) { usize::MAX } else { 0 });
    Ok(Board::new(board.rows(), board.cols(), blocks).map_err(|_| Stop::Fault)?.walled(board.walls()))
}

impl Subboard {
    /// The subboard that consists of every square of `board`, open or blocked. The caller must ensure that a circuit is
    /// sought, and that `allowed` lets squares be opened. The board must have no walls, at least two rows and at least
    /// two columns.
    pub fn whole(board: &Board, allowed: &RepairOptions) -> Result<Self, Stop> {
        Ok(Self {
            ground: ground(board, allowed)?,
            wanted: board.clone(),
            outside: 0,
            ends: None,
            frame: board.frame(),
            may_block: allowed.only != Some(Edit::Open),
            kept_start: allowed.kept_start(board),
        })
    }

    /// The subboard that consists of `squares`. The caller must pass the result of [`ground()`] as `ground`. All of
    /// `squares` must be open on that board. If `allowed` forbids blocking the start square, `squares` must include it.
    pub fn of(board: &Board, allowed: &RepairOptions, ground: &Board, squares: &Region) -> Result<Self, Stop> {
        let ends = board.goal().is_tour().then(|| board.ends());
        let frame = if ends.is_some() { board.frame() } else { squares.bounds().ok_or(Stop::Fault)? };
        let index = |at: Square| ((at.y - frame.y) * frame.width + at.x - frame.x) as usize;
        let mut inside = FixedBitSet::with_capacity((frame.width * frame.height) as usize);
        inside.extend(squares.squares().map(index));
        let [ground, wanted] = [ground, board].map(|whole| whole.cut_out(frame, |at| inside.contains(index(at))));
        let kept_start = allowed.kept_start(board);
        Ok(Self {
            ground,
            outside: board.open_count() - wanted.open_count(),
            wanted,
            ends,
            frame,
            may_block: allowed.only != Some(Edit::Open),
            kept_start: kept_start.map(|start| Square::new(start.x - frame.x, start.y - frame.y)),
        })
    }

    /// A copy of the subboard with `squares` removed.
    pub fn without(&self, squares: impl Iterator<Item = Square>) -> Self {
        let mut rest = self.clone();
        for square in squares {
            rest.ground.block(square);
            rest.wanted.block(square);
        }
        rest
    }

    /// An upper bound on the number of edits that a repair can make within the subboard.
    pub fn most_edits(&self) -> usize {
        self.ground.open_count() - if self.may_block { 0 } else { self.wanted.open_count() }
    }

    pub fn role(&self, square: Square) -> Role {
        match self.wanted.is_open(square) {
            false => Role::Spare,
            true if self.may_block && self.kept_start != Some(square) => Role::Wanted,
            true => Role::Required,
        }
    }

    /// A loop through the start square, for use if the search finds nothing better. The loop is the boundary of the
    /// smallest face that touches the start. That boundary is a cycle, because the subboard is a biconnected plane
    /// graph.
    pub fn any_loop(&self) -> Vec<Edge> {
        let start = self.kept_start.or(self.wanted.start()).or(self.ground.start()).unwrap_or(Square::new(0, 0));
        let keeping_right = |&(from, direction): &(Square, Direction)| {
            let at = Some(from.step(direction)).filter(|&at| at != start)?;
            let mut turns = [1, 0, 3].map(|quarters| direction.turned(quarters)).into_iter();
            Some((at, turns.find(|&way| self.ground.has_edge(at, way))?))
        };
        let face =
            |first| std::iter::successors(Some((start, first)), keeping_right).map(|(at, way)| Edge::new(at, way));
        self.ground
            .directions(start)
            .map(|first| face(first).collect::<Vec<_>>())
            .min_by_key(Vec::len)
            .unwrap_or_default()
    }

    /// Converts `cover` into a repair of `board`. For a circuit, the used edges of `cover` must form a single loop. For
    /// a tour they must form a single path, and the tour starts on the first of the two ends that [`Cover::hub`]
    /// returns.
    pub fn repair(&self, board: &Board, cover: &Cover) -> Result<Repair, Stop> {
        let local = |at: Square| cover.cell(Square::new(at.x - self.frame.x, at.y - self.frame.y));
        let is_open = |square| self.frame.contains(square) && cover.used(local(square)).size() > 0;
        let start = cover.hub().map(|[first, _]| cover.square(first)).or(board.start().filter(|&start| is_open(start)));
        let start = start.or_else(|| self.frame.squares().find(|&square| is_open(square))).ok_or(Stop::Fault)?;
        let mut moves: Vec<Direction> = cover.around(local(start)).map(|(_, direction)| direction).collect();
        moves.truncate(moves.len() - usize::from(self.ends.is_some()));
        Repair::new(board, is_open, start, moves)
    }
}

impl Repair {
    /// The repair that changes `board` so that its open squares are exactly those for which `is_open` is true. Fails
    /// unless `start` and `moves` give a route of the repaired board.
    pub(super) fn new(
        board: &Board,
        is_open: impl Fn(Square) -> bool,
        start: Square,
        moves: Vec<Direction>,
    ) -> Result<Self, Stop> {
        let changed = board.frame().squares().filter(|&square| board.is_open(square) != is_open(square));
        let (blocked, opened) = changed.partition(|&square| board.is_open(square));
        let repaired = Board::from_fn(board.frame(), is_open).map_err(|_| Stop::Fault)?.walled(board.walls());
        let kept_start = board.start().filter(|&start| repaired.is_open(start));
        let repaired = kept_start.into_iter().try_fold(repaired, Board::with_start).map_err(|_| Stop::Fault)?;
        let repaired = repaired.with_ends_of(board, |square| square).ok_or(Stop::Fault)?;
        let circuit = Route::starting_at(&repaired, start, moves).map_err(|_| Stop::Fault)?;
        Ok(Self { board: repaired, circuit, blocked, opened, lower_bound: 0, stopped: None })
    }
}
