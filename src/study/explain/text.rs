//! A reason in plain words.

use std::fmt::Display;

use super::picture::label;
use crate::argument::{Argument, Balance, Reason, edges_from};
use crate::board::{Board, Colour, Tally};
use crate::text::counted;

/// How many items of a list are spelled out. JSON has them all.
const LISTED: usize = 12;
const BOTH_COLOURS: &str = "A region with as many white squares as black must be left from both colours.";

impl Reason {
    /// The reason in one sentence, then the lines that support it.
    pub(crate) fn sentences(&self, board: &Board) -> Vec<String> {
        match self.argument() {
            Argument::TooFewSquares => {
                vec![format!("A circuit needs at least four open squares, and this board has {}.", board.open_count())]
            }
            Argument::ColourCount(Tally { white, black }) => vec![
                format!("There are {} and {black} black.", counted(*white as usize, "white square")),
                "A circuit alternates colours, so it needs as many of each (white is x + y even).".into(),
            ],
            Argument::DeadEnd(square) => vec![
                format!("{square} is a dead end, with {}.", counted(board.ways(*square).count(), "open neighbour")),
                "A circuit needs two at every square: one to come from and one to go to.".into(),
            ],
            Argument::SeparateParts { part, parts } => vec![
                format!(
                    "The board is in {}separate parts.",
                    parts.map(|parts| format!("{parts} ")).unwrap_or_default()
                ),
                format!("No step leads from {} to any other square.", part.outline()),
            ],
            Argument::CutEdge { edge, side } => vec![
                format!("The edge {edge} is the only way to {}.", side.outline()),
                "A circuit would have to take it twice: in, and out again.".into(),
            ],
            Argument::CutSquare { square, side } => vec![
                format!("The square {square} is the only way to {}.", side.outline()),
                "A circuit would have to pass it twice: in, and out again.".into(),
            ],
            Argument::ForcedLoop { ring, steps } => {
                let mut places: Vec<_> = steps.iter().filter(|step| step.used).map(|step| step.at).collect();
                places.dedup();
                vec![
                    format!("Forced moves close a loop through {}, out of {} open.", ring.outline(), board.open_count()),
                    "A square with just two usable neighbours is joined to both, and a square with two joins can take no more.".into(),
                    format!("That forces the moves at {}, in this order.", list(&places)),
                ]
            }
            Argument::RegionSurplus { region, colour } => {
                let exits = &edges_from(&region.exits(board), *colour);
                let (tally, other) = (region.tally(), colour.other());
                let needed = 2 * tally.surplus(*colour);
                let available = match exits.len() {
                    0 => "There is none.".into(),
                    count => format!("There {} only {count}: {}.", if count == 1 { "is" } else { "are" }, list(exits)),
                };
                vec![
                    format!("Among {} are more {colour} ones than their exits can carry.", region.outline()),
                    format!(
                        "{} are {colour} and {} {other}, and every edge among them joins one of each.",
                        tally.of(*colour),
                        tally.of(other)
                    ),
                    format!("Each square needs two edges, so at least {needed} must lead out from {colour} squares."),
                    available,
                ]
            }
            Argument::Crossings { room, pockets } => {
                let (allowed, colour) = (room.at_most as usize, room.colour);
                let subject = match pockets.len() {
                    1 => "This pocket must".into(),
                    count => format!("These {count} pockets must each"),
                };
                let allows =
                    if allowed == 0 { "no crossing".into() } else { format!("only {}", counted(allowed, "crossing")) };
                let mut lines = vec![
                    format!("{subject} be crossed, and this room allows {allows}."),
                    format!(
                        "{BOTH_COLOURS} For a pocket here, that takes an edge that leaves the room from a {colour} square."
                    ),
                    room_sentence(board, room),
                ];
                let ways = pockets.iter().zip(&room.groups).enumerate();
                lines.extend(items(ways.map(|(index, (pocket, ways))| {
                    let ways = if ways.is_empty() { "no edge".into() } else { list(ways) };
                    format!("{}: {}, by {ways}", label(index), pocket.region.outline())
                })));
                lines
            }
            Argument::FaceParity(parity) => super::rings::sentences(parity),
            Argument::Exhausted => vec!["Every branch of a search failed.".into()],
            Argument::Search { core, .. } if core.window.is_empty() && core.lemmas.len() == 1 => {
                vec![format!("A region lacks an exit: {}.", core.lemmas[0]), BOTH_COLOURS.into()]
            }
            Argument::Search { core, minimal } => {
                let facts = if core.lemmas.len() == 1 { "fact".into() } else { counted(core.lemmas.len(), "fact") };
                let mut lines = vec![match core.window.len() {
                    0 => format!("No choice of edges obeys the {facts} below."),
                    _ => format!(
                        "No way to give two edges to each of {} obeys the {facts} below.",
                        core.window.outline()
                    ),
                }];
                let spare = if *minimal { "nothing here can be left out" } else { "less might do" };
                lines.extend([format!("A search shows this; {spare}."), BOTH_COLOURS.into()]);
                lines.extend(items(
                    core.lemmas.iter().enumerate().map(|(index, lemma)| format!("{}: {lemma}", label(index))),
                ));
                lines
            }
        }
    }
}

fn room_sentence(board: &Board, room: &Balance) -> String {
    let (tally, colour, other) = (room.region.tally(), room.colour, room.colour.other());
    let doors = edges_from(&room.region.exits(board), other).len();
    let excess = match 2 * tally.surplus(colour) {
        0 => "as often".to_string(),
        more @ 1.. => format!("{more} more times"),
        fewer => format!("{} fewer times", -fewer),
    };
    let comparison = if tally.surplus(colour) == 0 { "as" } else { "than" };
    format!(
        "The room is {}: {} white and {} black. So the circuit leaves it from {colour} {excess} {comparison} from {other}, and it has {} from {other}.",
        room.region.outline(),
        tally.of(Colour::White),
        tally.of(Colour::Black),
        counted(doors, "exit"),
    )
}

pub(super) fn list(all: &[impl Display]) -> String {
    let shown: Vec<String> = all.iter().take(LISTED).map(ToString::to_string).collect();
    shown.join(", ") + &if all.len() > LISTED { format!(" and {} more", all.len() - LISTED) } else { String::new() }
}

/// Indented lines, one an item.
pub(super) fn items(all: impl ExactSizeIterator<Item = String>) -> impl Iterator<Item = String> {
    let more = all.len().checked_sub(2 * LISTED + 1).map(|more| format!("and {} more", more + 1));
    all.take(2 * LISTED).chain(more).map(|item| format!("  {item}"))
}
