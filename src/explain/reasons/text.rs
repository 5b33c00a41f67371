//! The reason why a board has no route, in plain words.
//!
//! The squares are coloured like a chessboard. A *region* is a set of open squares, and an *exit* is an edge that
//! leaves a region. An exit is *from white* if its square inside the region is white, and likewise for black. An end of
//! a tour is *free* if its square is not fixed.

use super::grinberg::Grinberg;
use super::{Statement, forcing_squares, label};
use crate::argument::{
    Argument, Balance, CutLemma, Lemma, Reason, ReasonKind, colour_of_exits, counts_ends, dead_ends_up_to, edges_from,
};
use crate::board::{Board, ColourCounts, Direction, Edge, Square};
use crate::explain::counts::{TERMS, balance_in_words, rule_of_counts, rule_of_squares};
use crate::explain::name_of;
use crate::explain::question::ends_within;
use crate::text::{capitalised, counted, items, list};

/// The definition of the chessboard colours.
const COLOURS: &str = "Square (x, y) is white if x + y is even, and otherwise black.";
/// Says which exits of a region a tour must use. The rule does not apply if the region is the whole board.
const ONE_COLOUR: &str = "A tour must use some exit of a region. If at least half of the region is white, the tour \
    must use an exit from white, and likewise for black. When counting the region's squares, give half weight to any \
    square where the tour starts or ends.";
/// Says which exits a circuit must use, if the region has as many white squares as black.
const BOTH_COLOURS: &str = "A circuit must use some exit of a region. If the region has as many white squares as \
    black, the circuit uses as many exits from white as from black. So it must use an exit from each colour.";
/// Replaces [`ONE_COLOUR`] if the region may contain an end of the tour.
const END_OR_EXIT: &str = "If at least half of a region is white, the tour must use an exit from white, or else have \
    an end on a white square of the region. The same goes for black.";

impl Reason {
    /// Whether the explanation of this reason must say where the ends of a tour may lie.
    pub(crate) fn is_about_ends(&self) -> bool {
        use ReasonKind::{BadLine, ColourCount, SeparateParts, TooFewSquares};
        !matches!(self.kind(), TooFewSquares | BadLine | ColourCount | SeparateParts)
    }

    /// The text of the reason: a headline, followed by the supporting statements.
    pub(crate) fn statements(&self, board: &Board) -> Vec<Statement> {
        let (goal, ends) = (board.goal(), board.ends());
        let both_colours = if goal.is_tour() { ONE_COLOUR } else { BOTH_COLOURS };
        let lines = match self.argument() {
            Argument::TooFewSquares if goal.is_tour() => {
                vec!["A tour needs an open square, and this board has none.".into()]
            }
            Argument::ColourCount(_) if goal.is_tour() => {
                vec![as_sentence(&self.to_string()), format!("{COLOURS} Each move changes the colour.")]
            }
            Argument::DeadEnd(square) if goal.is_tour() => {
                let all: Vec<_> = dead_ends_up_to(board, *square).squares().collect();
                let (colour, free) = (square.colour(), all.len() - 1);
                vec![
                    match free {
                        0 if !ends.any_free() => format!("{square} is a dead end, but is not an end of the tour."),
                        0 if ends.free.of(colour) > 0 => {
                            format!("{square} is a dead end, and the tour is not allowed to end there.")
                        }
                        0 => format!("{square} is a dead end. It is {colour}, so the tour cannot start or stop there."),
                        _ => format!(
                            "{} are {colour} dead ends, but the tour has only {} of that colour.",
                            list(&all),
                            counted(free, "free end")
                        ),
                    },
                    "A dead end has at most one way in, so a tour that visits it must start or stop there.".into(),
                ]
            }
            Argument::BadLine { square, most } => vec![
                as_sentence(&self.to_string()),
                match most {
                    0 if board.is_open(*square) => format!("A {} cannot pass through a wall.", goal.noun()),
                    0 => format!("A {} visits only open squares.", goal.noun()),
                    _ => format!("A {} uses just {} at {square}.", goal.noun(), counted(*most, "edge")),
                },
            ],
            Argument::Pendants(parts) => {
                let why = "A region with only one way in cannot be both entered and left, so it must hold an end.";
                let each = parts.iter().enumerate().map(|(index, (square, side))| {
                    format!("{}: {square} is the only way to {}", label(index), name_of(side, board, label(index)))
                });
                let list = items(each).filter(|_| parts.len() > 1);
                [as_sentence(&self.to_string()), why.into()].into_iter().chain(list).collect()
            }
            Argument::TooFewSquares => {
                vec![format!("A circuit needs at least four open squares, and this board has {}.", board.open_count())]
            }
            Argument::ColourCount(ColourCounts { white, black }) => vec![
                format!("The board has {} and {black} black.", counted(*white as usize, "white square")),
                format!("{COLOURS} A circuit alternates colours, so it needs equally many squares of each."),
            ],
            Argument::DeadEnd(square) => vec![
                format!(
                    "{square} is a dead end, with {}.",
                    counted(board.directions(*square).count(), "open neighbour") + barred(board, *square)
                ),
                "A circuit needs two neighbours at every square: one to come from and one to go to.".into(),
            ],
            Argument::SeparateParts { part, parts } => vec![
                format!("The board is in {}separate parts.", parts.map_or(String::new(), |parts| format!("{parts} "))),
                format!("No move leads from {} to any other square.", name_of(part, board, "as the smallest part")),
            ],
            Argument::CutEdge { edge, side } => vec![
                format!("The edge {edge} is the only way to {}.", name_of(side, board, "as cut off")),
                "A circuit would have to use that edge twice: in, and out again.".into(),
            ],
            Argument::CutSquare { square, side } => vec![
                format!("The square {square} is the only way to {}.", name_of(side, board, "as cut off")),
                "A circuit would have to visit that square twice: in, and out again.".into(),
            ],
            Argument::ForcedLoop { region, steps } => {
                vec![
                    format!(
                        "Forced moves close a loop through only {}, but the board has {} open squares.",
                        name_of(region, board, "as the loop"),
                        board.open_count()
                    ),
                    rule_of_squares(board),
                    format!(
                        "That forces moves at {}, in the order shown in the picture.",
                        list(&forcing_squares(steps))
                    ),
                    "A circuit is one loop through every open square, so it cannot contain a smaller one.".into(),
                ]
            }
            Argument::RegionSurplus { region, colour } => {
                let exits = &edges_from(&region.exits(board), *colour);
                let (tally, other) = (region.tally(), colour.other());
                let needed = *ends.excess(region, *colour).start();
                let each = if goal.is_tour() { "An end needs one edge. Any other square" } else { "Each square" };
                let available = match exits.len() {
                    0 => format!("But the region has no exit from {colour}."),
                    count => {
                        format!("But the region has only {} from {colour}: {}.", counted(count, "exit"), list(exits))
                    }
                };
                vec![
                    format!("One region has too few edges leading out of its {colour} squares."),
                    TERMS.into(),
                    format!(
                        "Of {}, {} are {colour} and {} {other}{}. Every edge among them joins white to black.",
                        name_of(region, board, ""),
                        tally.of(*colour),
                        tally.of(other),
                        ends_within(&ends, region)
                    ),
                    format!(
                        "{each} needs two edges, so the {colour} squares need at least {needed} more edges than the \
                         region's {other} squares can give them. Those edges must be exits from {colour}."
                    ),
                    available,
                ]
            }
            Argument::Crossings { hall, pockets } => crossings(board, hall, pockets),
            Argument::GrinbergSum(argument) => return Grinberg::new(argument, board).statements(),
            Argument::Tables(tables) => return super::tables::statements(tables, board),
            Argument::Cases(cases) => return super::cases::statements(cases, board),
            Argument::ParityEquations(argument) => return super::equations::statements(argument, board),
            Argument::ForcedConflict(_) => vec![as_sentence(&self.to_string())],
            Argument::Exhausted => vec!["Every branch of a search failed.".into()],
            Argument::Search { core, .. }
                if core.window.is_empty() && core.lemmas.len() == 1 && board.lines().next().is_none() =>
            {
                let headline = format!("The obstacle is a single region: {}.", core.lemmas[0].in_words(board));
                vec![headline, TERMS.into(), rule_of_counts(board), both_colours.into()]
            }
            Argument::Search { core, .. } if core.window.is_empty() && core.lemmas.len() == 1 => {
                vec![as_sentence(&self.clone().about(board).to_string()), TERMS.into(), rule_of_counts(board)]
            }
            Argument::Search { core, minimal } => {
                let facts = if core.lemmas.len() == 1 { "fact".into() } else { counted(core.lemmas.len(), "fact") };
                let mut lines = vec![match core.window.len() {
                    0 => format!("No choice of edges obeys the {facts} below."),
                    _ => format!(
                        "No choice of edges obeys the {facts} below and also gives {} to each of {}.",
                        if goal.is_tour() { "the right number of edges" } else { "two edges" },
                        core.window.outline(board)
                    ),
                }];
                let spare = if *minimal { "no fact or square can be omitted" } else { "some facts may be unnecessary" };
                let search = format!("A search shows this; {spare}.");
                lines.extend([search, TERMS.into(), rule_of_counts(board), both_colours.into()]);
                let fact = |(index, lemma): (usize, &Lemma)| format!("{}: {}", label(index), lemma.in_words(board));
                lines.extend(items(core.lemmas.iter().enumerate().map(fact)));
                lines
            }
        };
        plain(lines)
    }
}

/// Turns lines of text into statements that do not highlight anything in the explanation's picture.
fn plain(lines: Vec<String>) -> Vec<Statement> {
    lines.into_iter().map(Statement::from).collect()
}

/// The sentences of a pigeonhole argument about the exits of one region, the *hall*.
///
/// If the route uses an exit of the hall from `hall.colour`, that exit is a *crossing*. The numbers of white and black
/// squares in the hall give an upper bound on the number of crossings. The *pockets* are other regions. To visit a
/// pocket, the route needs a crossing, and no crossing can serve two pockets. So there is no route if the number of
/// pockets exceeds the bound.
fn crossings(board: &Board, hall: &Balance, pockets: &[CutLemma]) -> Vec<String> {
    let (Balance { region, colour, at_most, groups }, ends) = (hall, board.ends());
    let (other, ColourCounts { white, black }, route) = (colour.other(), region.tally(), ends.goal.noun());
    let sides = counted(pockets.len(), "other region");
    let exits = counted(edges_from(&region.exits(board), other).len(), "exit");
    let allows = if *at_most == 0 { "none".into() } else { format!("only {at_most}") };
    let (with_ends, hall) = (counts_ends(hall, pockets), name_of(region, board, "as the hall"));
    let hall = format!("The hall is {hall}: {white} white and {black} black");
    let (count, rule) = if with_ends {
        let count = format!(
            "{hall}. Define a crossing to be any of three things: a used exit of the hall from {colour}, an end of the \
             tour on a {colour} square in the hall, or an end on a {other} square outside the hall. Applying the \
             rule above to the hall gives: crossings = 2 * ({colour} squares - {other} squares) + (used exits from \
             {other}) + (ends on {other} squares anywhere on the board). The hall has {exits} from {other}, and the \
             tour has {} on {other} squares. So the number of crossings is at most {at_most}.",
            counted(ends.free.of(other) as usize, "end")
        );
        (count, END_OR_EXIT)
    } else {
        let (held, balance) = (ends_within(&ends, region), balance_in_words(&ends, region, other));
        let count = format!(
            "{hall}{held}. So the {route} uses {balance}. The hall has {exits} from {other}, so the {route} can use \
             {allows} from {colour}."
        );
        (count, if ends.goal.is_tour() { ONE_COLOUR } else { BOTH_COLOURS })
    };
    let or_ends = if with_ends { " Starting or ending in a pocket does not help." } else { "" };
    let headline = format!(
        "One region (the hall) touches {sides} (the pockets). To visit each pocket, the {route} must use a separate \
         edge from a {colour} square of the hall. The number of such edges that the {route} can use is \
         at most {at_most}.{or_ends}"
    );
    let apply = format!("{rule} Apply this to each pocket:");
    let mut lines = vec![headline, TERMS.into(), rule_of_counts(board), count, apply];
    lines.extend(items(pockets.iter().zip(groups).enumerate().map(|(index, (pocket, group))| {
        let (letter, own) = (label(index), colour_of_exits(pocket, group).unwrap_or(*colour));
        let name = name_of(&pocket.region, board, letter);
        match with_ends {
            true => format!("{letter}: the tour has a {own} end in {name}, or else uses one of {}", list(group)),
            false => format!("{letter}: {name}, {}", pocket_sentence(board, pocket, group)),
        }
    })));
    if pockets.iter().any(|pocket| pocket.region.squares().any(|square| region.contains(square))) {
        lines.push("The hall overlaps a pocket. That does no harm, since each region is counted separately.".into());
    }
    let needed = match with_ends {
        true => "So each pocket needs a crossing".into(),
        false => format!("Seen from the hall, each edge listed is an exit from {colour}. So each pocket needs one"),
    };
    lines.push(format!(
        "{needed}, and no two pockets share one. That makes {}, but the hall allows {allows}.",
        pockets.len()
    ));
    lines
}

/// Returns text to append to a phrase such as "1 open neighbour". The text is empty unless a wall or a cross separates
/// `at` from an open neighbour. A *cross* marks an edge that the user forbids.
fn barred(board: &Board, at: Square) -> &'static str {
    let shut = Direction::ALL.into_iter().filter(|&way| board.is_open(at.step(way)) && !board.has_edge(at, way));
    let is_wall: Vec<bool> = shut.map(|way| board.has_wall(at, way)).collect();
    match (is_wall.contains(&true), is_wall.contains(&false)) {
        (false, false) => "",
        (true, false) => ", not counting any behind a wall",
        (false, true) => ", not counting any behind a cross",
        (true, true) => ", not counting any behind a wall or a cross",
    }
}

/// Says how many white and black squares a pocket has, and then lists the exits in `group`. `group` holds either all
/// the pocket's exits, or all its exits from one colour.
fn pocket_sentence(board: &Board, pocket: &CutLemma, group: &[Edge]) -> String {
    let (region, tally) = (&pocket.region, pocket.region.tally());
    let from = match pocket.demands().find(|(_, edges)| edges == group) {
        Some((Some(colour), _)) => format!(" from {colour}"),
        _ => String::new(),
    };
    let exits = match group {
        [] => format!("It has no exit{from}"),
        [only] => format!("Its only exit{from} is {only}"),
        _ => format!("Its only exits{from} are {}", list(group)),
    };
    let held = ends_within(&board.ends(), region);
    format!("{} white and {} black{held}. {exits}.", tally.white, tally.black)
}

fn as_sentence(clause: &str) -> String {
    capitalised(clause) + "."
}
