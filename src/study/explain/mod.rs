//! The simplest true reason that a board has no circuit.

mod forced;
mod json;
mod picture;
mod split;
mod text;
mod tidy;

pub use forced::Forced;

use super::minimise::minimise;
use crate::board::{Board, Circuit, Colour, Edge, Region, Square, Tally};
use crate::solve::lemma::{Balance, Leaves, Lemma, bound, edges_from};
use crate::solve::reason::{Cause, Refutation};
use crate::solve::run::Run;
use crate::solve::{self, Engine, Options, Stop, auto};

/// The steps for making a search's lemmas few, besides three times what it took to find them.
const MINIMISING_STEPS: u64 = 20_000_000;
const SMALL_REGION: usize = 150;

/// A reason, with all that a reader needs to check it. The simplest kinds come first.
#[derive(Clone, Debug)]
pub enum Why {
    TooFewSquares,
    ColourCount(Tally),
    DeadEnd(Square),
    SeparateParts {
        parts: usize,
        smallest: Region,
    },
    /// Without the edge, `side` is cut off.
    CutEdge {
        edge: Edge,
        side: Region,
    },
    /// Without the square, `side` is cut off.
    CutSquare {
        square: Square,
        side: Region,
    },
    ForcedLoop {
        ring: Region,
        steps: Vec<Forced>,
    },
    /// The exits of `region` from `colour` are fewer than twice its surplus of that colour.
    RegionSurplus {
        region: Region,
        colour: Colour,
        exits: Vec<Edge>,
    },
    Crossings {
        room: Balance,
        pockets: Vec<Leaves>,
    },
    /// If `minimal`, no lemma and no square of the window can be left out.
    Search {
        core: Refutation,
        minimal: bool,
    },
}

impl Why {
    /// Its name in JSON, and its depth: the higher, the more it takes to see.
    fn kind_and_depth(&self) -> (&'static str, u8) {
        match self {
            Self::TooFewSquares => ("too-few-squares", 0),
            Self::ColourCount(_) => ("colour-count", 1),
            Self::DeadEnd(_) => ("dead-end", 2),
            Self::SeparateParts { .. } => ("separate-parts", 3),
            Self::CutEdge { .. } => ("cut-edge", 4),
            Self::CutSquare { .. } => ("cut-square", 4),
            Self::ForcedLoop { .. } => ("forced-loop", 5),
            Self::RegionSurplus { .. } => ("region-surplus", 6),
            Self::Crossings { .. } => ("crossings", 7),
            Self::Search { .. } => ("search", 8),
        }
    }

    pub fn kind(&self) -> &'static str {
        self.kind_and_depth().0
    }

    pub fn depth(&self) -> u8 {
        self.kind_and_depth().1
    }

    /// Whether the board passes every cheap test.
    pub fn needs_lemmas(&self) -> bool {
        matches!(self, Self::Crossings { .. } | Self::Search { .. })
    }
}

/// What there is to say about a board.
#[derive(Clone, Debug)]
pub enum Explanation {
    Solvable(Circuit),
    Unsolvable(Why),
}

pub fn explain(board: &Board, options: &Options) -> Result<Explanation, Stop> {
    let mut run = options.begin();
    let why = match diagnose(board, &mut run)? {
        Explanation::Unsolvable(why) => why,
        solvable => return Ok(solvable),
    };
    Ok(Explanation::Unsolvable(match why {
        Why::RegionSurplus { region, colour, .. } => smallest_surplus(board, region, colour, &mut run)?,
        Why::Crossings { room, pockets } => {
            let region = tidy::tidy(board, room.region, room.colour, &room.groups.concat());
            let at_most = bound(&region, &region.exits(board), room.colour);
            match at_most {
                ..0 => surplus(board, region, room.colour.other()),
                _ => Why::Crossings { room: Balance { region, at_most, ..room }, pockets },
            }
        }
        Why::Search { core, .. } => {
            let budget = MINIMISING_STEPS + 3 * run.meter.steps();
            let (core, _) = minimise(board, core, budget / 2, &mut run)?;
            let (core, minimal) = minimise(board, with_squares_for_balances(core), budget, &mut run)?;
            Why::Search { core, minimal }
        }
        simple => simple,
    }))
}

/// The balance of a small region is easier to read as what it follows from: two edges a square.
fn with_squares_for_balances(core: Refutation) -> Refutation {
    let is_small_balance = |lemma: &Lemma| matches!(lemma, Lemma::Balance(_)) && lemma.region().len() <= SMALL_REGION;
    let (replaced, lemmas): (Vec<_>, Vec<_>) = core.lemmas.into_iter().partition(is_small_balance);
    Refutation { window: Region::union(replaced.iter().map(Lemma::region).chain([&core.window])), lemmas }
}

/// Like [`explain`], but with regions and lemmas as they were found.
pub(crate) fn diagnose(board: &Board, run: &mut Run) -> Result<Explanation, Stop> {
    // The simple tests come before the engine, so that a simple reason never waits for a search.
    let counted =
        if board.open_count() < 4 { Err(Cause::TooFewSquares) } else { auto::counting(board, run)?.map(drop) };
    if matches!(counted, Ok(()) | Err(Cause::Surplus(_)))
        && let Some(why) = split_or_forced(board, run)?
    {
        return Ok(Explanation::Unsolvable(why));
    }
    let began = run.meter.steps();
    let mut cause = match counted {
        Err(cause) => cause,
        Ok(()) => match solve::decide(board, Engine::Auto, run)? {
            Ok(circuit) => return Ok(Explanation::Solvable(circuit)),
            Err(reason) => *reason.0,
        },
    };
    if let Cause::Lemmas(_) = cause
        && let Some(simpler @ Cause::Crossings { .. }) =
            auto::without_window(board, 3 * (run.meter.steps() - began), run)?
    {
        cause = simpler;
    }
    Ok(Explanation::Unsolvable(match cause {
        Cause::TooFewSquares => Why::TooFewSquares,
        Cause::ColourCount(tally) => Why::ColourCount(tally),
        Cause::DeadEnd(square) => Why::DeadEnd(square),
        Cause::Surplus(found) => surplus(board, found.region, found.colour.other()),
        Cause::Crossings { room, pockets } => Why::Crossings { room, pockets },
        Cause::Lemmas(core) => Why::Search { core, minimal: false },
        Cause::SeparatePart(_) | Cause::Exhausted => return Err(Stop::Fault),
    }))
}

/// The simple reasons that counting does not see. The board has no dead end.
pub(crate) fn split_or_forced(board: &Board, run: &mut Run) -> Result<Option<Why>, Stop> {
    match split::split(board, &mut run.meter)? {
        None => forced::forced_loop(board, &mut run.meter),
        found => Ok(found),
    }
}

fn surplus(board: &Board, region: Region, colour: Colour) -> Why {
    Why::RegionSurplus { exits: edges_from(&region.exits(board), colour), region, colour }
}

/// The flow stops at the first surplus that it meets, so the board is also tried from its far end.
fn smallest_surplus(board: &Board, region: Region, colour: Colour, run: &mut Run) -> Result<Why, Stop> {
    let turn = |at: Square| Square::new(board.cols() - 1 - at.x, board.rows() - 1 - at.y);
    let turned = Board::new(board.rows(), board.cols(), board.blocks().map(turn)).map_err(|_| Stop::Fault)?;
    let (region, colour) = match auto::counting(&turned, run)? {
        Err(Cause::Surplus(other)) if other.region.len() < region.len() => {
            let region: Region = other.region.squares().map(turn).collect();
            let colour = region.tally().majority();
            (region, colour)
        }
        _ => (region, colour),
    };
    Ok(surplus(board, tidy::tidy(board, region, colour.other(), &[]), colour))
}
