//! Writes the reason why a board has no route as one sentence. `solve` prints this sentence without a picture or any
//! other text, so the sentence must make sense alone.

use std::fmt;

use super::lemma::shortage_in_words;
use super::{Argument, Balance, Lemma, ParityEquations, Reason};
use crate::board::{Board, ColourCounts, Ends, Region};
use crate::text::counted;

/// Says why the colours of the squares rule out a tour with these `ends`. The squares are coloured as on a chessboard,
/// so a tour alternates colours. `tally` counts the board's white and black squares.
fn misfit(tally: ColourCounts, ends: &Ends) -> String {
    let (ColourCounts { white, black }, more) = (tally, tally.majority());
    let tour = format!("a tour of {}", counted(tally.total(), "square"));
    if let Some(colour) = ends.lacks_places() {
        let has = if ends.free.of(colour) == 1 { "an end" } else { "both ends" };
        let places = if ends.others(colour) == 0 { "no" } else { "only one" };
        return format!(
            "{tour}, {white} white and {black} black, needs {has} on {colour}, but {places} {colour} square is \
             available for an end"
        );
    }
    let mut fixed = ends.fixed.into_iter().flatten();
    match (tally.surplus(more), fixed.clone().next(), fixed.find(|end| end.colour() != more)) {
        (0, Some(end), _) => format!("{tour} needs an end of each colour, but both ends are {}", end.colour()),
        (1, _, Some(end)) => format!(
            "{tour}, {white} white and {black} black, needs both ends on {more}, but the end at {end} is {}",
            more.other()
        ),
        _ => format!(
            "the board has {} and {black} black, but a tour needs these numbers to differ by at most one",
            counted(white as usize, "white square")
        ),
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let board = self.board.as_deref();
        let ends = board.map(Board::ends).unwrap_or_default();
        let (goal, route) = (ends.goal, ends.goal.noun());
        let outline = |region: &Region| board.map_or_else(|| counted(region.len(), "square"), |on| region.outline(on));
        match self.argument() {
            Argument::TooFewSquares if goal.is_tour() => write!(f, "no square is open"),
            Argument::ColourCount(tally) if goal.is_tour() => f.write_str(&misfit(*tally, &ends)),
            Argument::DeadEnd(square) if goal.is_tour() => {
                write!(f, "{square} is a dead end, and no end of the tour can lie there")
            }
            Argument::BadLine { square, most: 0 } if board.is_some_and(|board| board.is_open(*square)) => {
                write!(f, "a given line at {square} runs into a wall")
            }
            Argument::BadLine { square, most: 0 } => write!(f, "a given line enters the blocked square {square}"),
            Argument::BadLine { square, most: 1 } => {
                write!(f, "the given lines run through {square}, an end of the tour")
            }
            Argument::BadLine { square, .. } => write!(f, "the given lines branch at {square}"),
            Argument::Pendants(parts) => match &parts[..] {
                [(square, side)] => write!(
                    f,
                    "{square} is the only way to {}, so the tour needs an end in that region, but cannot have one",
                    outline(side)
                ),
                _ => write!(
                    f,
                    "there are {} regions with only one way in, so each must hold an end of the tour, but only {} left \
                     to place",
                    parts.len(),
                    if parts.len() == 2 { "one end is" } else { "two ends are" }
                ),
            },
            Argument::TooFewSquares => write!(f, "fewer than four squares are open"),
            Argument::ColourCount(ColourCounts { white, black }) => {
                write!(f, "the board has {} and {black} black", counted(*white as usize, "white square"))
            }
            Argument::DeadEnd(square) => write!(f, "{square} is a dead end"),
            Argument::SeparateParts { part, .. } => write!(f, "{} cannot be reached from the rest", outline(part)),
            Argument::CutEdge { edge, side } => write!(f, "the edge {edge} is the only way to {}", outline(side)),
            Argument::CutSquare { square, side } => write!(f, "{square} is the only way to {}", outline(side)),
            Argument::ForcedLoop { region, .. } => {
                write!(f, "forced moves close a loop through only {}", outline(region))
            }
            Argument::RegionSurplus { region, colour } => f.write_str(&shortage_in_words(&outline(region), *colour)),
            Argument::Crossings { hall: Balance { region, colour, at_most, .. }, pockets } => {
                let sides = counted(pockets.len(), "other region");
                let hall = outline(region);
                let or_ends = if ends.any_free() { " (ending in a pocket does not help)" } else { "" };
                write!(
                    f,
                    "one region (the hall) touches {sides} (the pockets), and each pocket needs its own edge from a \
                     {colour} square of the hall, but the {route} can use at most {at_most} of these edges{or_ends}; \
                     the hall is {hall}"
                )
            }
            Argument::Search { core, .. } => match (&core.lemmas[..], board) {
                ([only], Some(board)) if core.window.is_empty() => {
                    f.write_str(&only.in_words(board))?;
                    let is_enough = matches!(only, Lemma::Cut(cut) if cut.is_impossible())
                        || matches!(only, Lemma::Balance(Balance { at_most: ..0, .. }));
                    f.write_str(if is_enough { "" } else { ", which the given lines do not allow" })
                }
                (lemmas, _) => {
                    let (one, lemmas) = (if goal.is_tour() { "path" } else { "loop" }, counted(lemmas.len(), "lemma"));
                    let allowed = if board.is_some_and(|board| board.given().is_some()) { "allowed " } else { "" };
                    write!(
                        f,
                        "a search proved that no {allowed}choice of edges joins all the squares into one {one}; \
                        the proof uses {lemmas} about how the {route} can leave a region"
                    )
                }
            },
            Argument::GrinbergSum(sum) => sum.fmt(f),
            Argument::Tables(tables) => {
                let cut = counted(tables.widest_cut.len(), "edge");
                write!(f, "dynamic programming over cuts of at most {cut} rules out every possible {route}")
            }
            Argument::Cases(cases) => match cases.only_leaf() {
                Some(leaf) => match leaf.reason.argument() {
                    Argument::ForcedConflict(Some(at)) => {
                        write!(f, "marking the edges that any {route} must use or avoid gives a contradiction at {at}")
                    }
                    _ => write!(f, "once the edges that any {route} must use or avoid are marked, {}", leaf.reason),
                },
                None => write!(f, "there are {} cases to consider, and none has a {route}", cases.leaves().count()),
            },
            Argument::ParityEquations(ParityEquations { sum: Some(_), .. }) => {
                write!(f, "no {route} on this board can satisfy the equation of Grinberg's theorem, even modulo 4")
            }
            Argument::ParityEquations(_) => {
                write!(f, "no choice of the faces inside the {route} satisfies the parity equations")
            }
            Argument::ForcedConflict(Some(square)) => write!(f, "forced moves run into a contradiction at {square}"),
            Argument::ForcedConflict(None) => write!(f, "no square is left on which an end of the tour could lie"),
            Argument::Exhausted => write!(f, "a backtracking search tried every choice of edges, and each one failed"),
        }
    }
}
