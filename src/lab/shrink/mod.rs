//! Shrinks an unsolvable board to a locally minimal board that is at least as hard to refute.
//!
//! A board's *reason* is the simplest argument that the board has no route. Each kind of reason has a *depth*, a number
//! that ranks how hard the reason is to see. For example, "the numbers of white and black squares differ" has a low
//! depth, and an argument that needs search has a high depth. A reason is *simple* if it can be found in about linear
//! time, and *deep* otherwise.
//!
//! Two submodules shrink boards for other purposes, and also accept solvable boards. [`failure`] finds a small board on
//! which an external program still fails, or is still slow. [`work`] finds a small board on which an engine still does
//! a lot of work.

mod reductions;
mod failure;
mod work;

pub use failure::{shrink_failure, shrink_slow};
pub use work::shrink_work;

use crate::argument::{Argument, Reason, ReasonKind};
use crate::board::{Board, Rectangle, Region, Square};
use crate::explain::diagnose;
use crate::flow::residual::usable_edges_connect;
use crate::run::{Config, Engine, Options, Run, Stop};
use reductions::{Reductions, without};

/// The result of trying to shrink one board while keeping a property, such as being hard to refute.
pub enum Shrinking {
    /// The original board does not have the property. The text says why, as in "has a circuit".
    LeftOut(String),
    /// It is unknown whether the original board has the property. The text says why.
    Undecided(String),
    Done(Shrunk),
}

/// A board after shrinking.
pub struct Shrunk {
    pub board: Board,
    /// A description of the property that was kept: the kind of reason, the program's failure, or the engine's work.
    pub remark: String,
    /// Why shrinking was stopped early, or `None` if it finished. After an early stop the board may not be minimal.
    pub stopped: Option<Stop>,
}

/// Shrinks an unsolvable board without lowering the depth of its reason. The result is locally minimal, which means
/// that none of these reductions can shrink it further:
///
/// - Deleting one row or column.
/// - Blocking one square.
/// - Blocking two squares. If the board is large, only adjacent pairs are tried.
pub fn shrink(board: &Board, options: &Options) -> Result<Shrinking, Stop> {
    let mut run = options.clone().engine(Engine::Auto).begin();
    let Some(why) = diagnose(board, &mut run)?.reason() else {
        return Ok(Shrinking::LeftOut(format!("has a {}", board.goal().noun())));
    };
    let is_knot = why.kind().is_deep() && !board.goal().is_tour() && usable_edges_connect(board, &mut run)?;
    let mut shrinker = Shrinker { board: board.clone(), depth: why.kind().depth(), why, is_knot, run };
    let stopped = shrinker.run().err();
    Ok(Shrinking::Done(Shrunk {
        remark: format!("reason: {}", shrinker.why.kind().name()),
        board: shrinker.board,
        stopped,
    }))
}

struct Shrinker {
    board: Board,
    /// The simplest reason why `board` is unsolvable.
    why: Reason,
    /// The depth of the original board's reason. A smaller board is rejected if its reason has a lower depth.
    depth: u8,
    /// Whether the original board is a *knot*. A knot has a deep reason, and the union of all its cycle covers
    /// (2-factors) is connected. If the original board is a knot, each smaller board must be a knot too.
    is_knot: bool,
    run: Run<'static>,
}

impl Shrinker {
    fn run(&mut self) -> Result<(), Stop> {
        self.offer(cropped(&self.board))?;
        // The cheap reductions, which remove many squares at once, come first. After any reduction succeeds, the loop
        // starts again from the first reduction.
        while self.cut_out()? || self.drop_bands()? || self.block_pairs(false)? || self.block_pairs(true)? {
            self.offer(cropped(&self.board))?;
        }
        Ok(())
    }

    /// The simplest reason why `board` is unsolvable, or `None` if it has a route or no open square.
    fn reason(&mut self, board: &Board) -> Result<Option<Reason>, Stop> {
        self.run.meter.spend(board.area())?;
        Ok(diagnose(board, &mut self.run)?.reason().filter(|_| board.open_count() > 0))
    }

    /// Tries to crop the board to a rectangle around the squares that its reason mentions. Cropping often creates
    /// a flaw, such as a dead end, that makes the board too easy to refute. This function tries to remove each such
    /// flaw by blocking more squares.
    fn cut_out(&mut self) -> Result<bool, Stop> {
        let focus = self.why.focus(&self.board);
        for margin in [1, 2, 3, 4, 6, 8, 12, 16, 24, 32] {
            let frame = focus.grown(margin, &self.board);
            let Some(mut piece) = within(&self.board, frame) else { continue };
            if 4 * piece.open_count() > 3 * self.board.open_count() {
                break;
            }
            let centre = Square::new(focus.x - frame.x + focus.width / 2, focus.y - frame.y + focus.height / 2);
            for _ in 0..Config::MOST_MENDS {
                let Some(fault) = self.reason(&piece)?.filter(|why| why.kind().depth() < self.depth) else { break };
                let Some(mended) = without(&piece, mend(&piece, fault, centre).squares()) else { break };
                piece = mended;
            }
            if self.offer(piece)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

impl Reductions for Shrinker {
    type Error = Stop;

    fn board(&self) -> &Board {
        &self.board
    }

    fn offer(&mut self, board: Board) -> Result<bool, Stop> {
        // If the original reason is simple, the new reason must have the same depth. If the original reason is deep,
        // the new reason may have the same depth or a higher depth.
        let (wanted, may_deepen) = (self.depth, self.why.kind().is_deep());
        let is_as_deep = |why: &Reason| why.kind().depth() == wanted || (why.kind().depth() > wanted && may_deepen);
        let Some(why) = self.reason(&board)?.filter(is_as_deep) else { return Ok(false) };
        if self.is_knot && !usable_edges_connect(&board, &mut self.run)? {
            return Ok(false);
        }
        (self.board, self.why) = (board, why);
        Ok(true)
    }

    fn rejects_dead_ends(&self) -> bool {
        self.depth > ReasonKind::DeadEnd.depth() && !self.board.goal().is_tour()
    }
}

/// The board cropped to the bounding rectangle of its open squares. If the goal is a circuit, the start square is reset
/// to the default.
fn cropped(board: &Board) -> Board {
    let frame = Region::whole(board).bounds();
    frame.and_then(|frame| within(board, frame)).unwrap_or_else(|| board.clone())
}

/// The part of `board` inside `frame`. Returns `None` if the board asks for a tour, and the tour could not start inside
/// `frame` or could not end inside it.
fn within(board: &Board, frame: Rectangle) -> Option<Board> {
    board.cut_out(frame, |_| true).with_ends_of(board, |at| Square::new(frame.x + at.x, frame.y + at.y))
}

/// Chooses squares to block, so that `fault` no longer refutes the board. `fault` is a reason whose depth is too low.
/// If there is a choice, this function takes the square farthest from `centre`. The aim is to preserve the original
/// board's reason, which concerns the squares near `centre`.
fn mend(board: &Board, fault: Reason, centre: Square) -> Region {
    let farthest = |region: Region| {
        let colour = region.tally().majority();
        let squares = region.squares().filter(|square| square.colour() == colour);
        squares.max_by_key(|square| square.distance(centre)).into_iter().collect()
    };
    let dead_ends = Region::from_sorted(board.open_squares().filter(|&square| board.directions(square).count() < 2));
    match fault.into_argument() {
        _ if !dead_ends.is_empty() => dead_ends,
        Argument::SeparateParts { part: region, .. }
        | Argument::CutEdge { side: region, .. }
        | Argument::CutSquare { side: region, .. }
        | Argument::ForcedLoop { region, .. } => region,
        Argument::RegionSurplus { region, .. } => farthest(region),
        Argument::Crossings { pockets, .. } => Region::union(pockets.iter().map(|pocket| &pocket.region).take(1)),
        _ => farthest(Region::whole(board)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::*;

    fn shrunk(board: &Board) -> Board {
        let Ok(Shrinking::Done(found)) = shrink(board, &Options::default()) else { panic!("{board:?}") };
        found.board
    }

    #[test]
    fn shrinking_keeps_the_depth_of_the_reason() {
        let buried = hung(&generate(Family::Planted { blocked: 10.0 }, 100, 100, 0), &gallery("search"));
        for board in GALLERY.map(gallery).into_iter().chain([load("hard/knot-12x12.txt"), buried]) {
            let small = shrunk(&board);
            assert!(depth(&small) >= depth(&board) && small.open_count() <= board.open_count().min(130));
            assert_eq!(shrunk(&small), small);
        }
    }

    #[test]
    fn a_shrunk_board_asks_for_the_same_kind_of_route_and_has_none() {
        let (mut walled, mut smaller) = (0, 0);
        for board in questions(300, 5)
            .map(|board| board.with_given_edges([]))
            .filter(|board| board.open_count() > 0 && all_routes(board).is_empty())
        {
            let small = shrunk(&board);
            assert!(all_routes(&small).is_empty() && depth(&small) >= depth(&board), "{board:?}");
            let kind = |board: &Board| {
                [board.first_squares().next(), board.last_squares().next(), board.doors().next()]
                    .map(|named| named.is_some())
            };
            assert_eq!((small.goal().is_tour(), kind(&small)), (board.goal().is_tour(), kind(&board)));
            walled += usize::from(small.walls().next().is_some());
            smaller += usize::from(board.goal().is_tour() && small.open_count() < board.open_count());
        }
        assert!(walled > 0 && smaller > 30, "{walled} {smaller}");
    }

    #[test]
    fn no_pair_of_squares_can_leave_a_shrunk_board() {
        let board = gallery("region-surplus");
        let small = shrunk(&board);
        let squares = open_squares(&small);
        for pair in squares.iter().flat_map(|&first| squares.iter().map(move |&second| [first, second])) {
            assert_ne!(depth(&toggled(&small, &pair)), depth(&board));
        }
    }
}
