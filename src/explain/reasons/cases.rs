//! Presents an argument by cases, which shows that a board has no route, as text and as a picture.
//!
//! The text first says which edges are decided before the split into cases. It then lists the cases, grouped by the
//! reason why they fail. Other modules present the refutation of each single case.

use super::{MOST_CASES, Statement, Subject, label};
use crate::argument::{Argument, Cases, Leaf, Move, ParityEquations, Reason, ReasonKind, Supposition, WhichEnd};
use crate::board::{Board, Colour, Edge, Region, Square};
use crate::draw::{Badge, Ink, Label, Picture, centre};
use crate::explain::counts::{TERMS, rule_of_counts, rule_of_squares};
use crate::text::{LISTED, capitalised, counted, list};

const CONFLICT: &str = "forced moves run into a contradiction";
const LACKS_EXITS: &str = "in some region, the squares of one colour have too few edges that leave the region";

/// A case: its number (from 1), the suppositions that define it, and its refutation.
type Numbered<'a> = (usize, Vec<&'a Supposition>, &'a Leaf);

/// Groups the cases for which [`why`] gives the same text. The groups are sorted by their lowest case number.
fn groups(cases: &Cases) -> Vec<Vec<Numbered<'_>>> {
    let mut groups: Vec<Vec<Numbered>> = Vec::new();
    for (number, (suppositions, leaf)) in (1..).zip(cases.leaves()) {
        match groups.iter_mut().find(|group| why(&group[0].2.reason) == why(&leaf.reason)) {
            Some(group) => group.push((number, suppositions, leaf)),
            None => groups.push(vec![(number, suppositions, leaf)]),
        }
    }
    groups
}

/// The cases whose refutations are shown in full, with their numbers. If there are at most [`MOST_CASES`] cases, all
/// are shown. Otherwise only the first case of each group is shown, for at most [`MOST_CASES`] groups.
pub fn told_in_full(cases: &Cases) -> Vec<(usize, &Leaf)> {
    match cases.leaves().count() {
        ..=MOST_CASES => (1..).zip(cases.leaves().map(|(_, leaf)| leaf)).collect(),
        _ => groups(cases).iter().map(|group| (group[0].0, group[0].2)).take(MOST_CASES).collect(),
    }
}

/// Why a case fails, in words that can follow "because".
fn why(reason: &Reason) -> &'static str {
    match (reason.argument(), reason.kind()) {
        (Argument::ForcedConflict(_), _) | (_, ReasonKind::ForcedLoop) => CONFLICT,
        (Argument::Search { core, .. }, _) if core.window.is_empty() && core.lemmas.len() == 1 => LACKS_EXITS,
        (_, ReasonKind::RegionSurplus) => LACKS_EXITS,
        (Argument::ParityEquations(ParityEquations { sum: None, .. }), _) => "some equations modulo 2 have no solution",
        (_, ReasonKind::ParityEquations | ReasonKind::FaceParity) => "Grinberg's theorem rules out every possibility",
        (_, ReasonKind::SeparateParts) => "the board is disconnected",
        (_, ReasonKind::CutEdge | ReasonKind::CutSquare) => "a part of the board has only one way in",
        (_, ReasonKind::DeadEnd) => "some square is a dead end",
        (_, ReasonKind::Crossings) => {
            "the route would have to leave some region more often than a count of its white and black squares allows"
        }
        (_, ReasonKind::Tables) => "dynamic programming over small cuts rules out every possibility",
        (_, ReasonKind::Search | ReasonKind::Cases) => "a search rules out every possibility",
        (_, ReasonKind::TooFewSquares | ReasonKind::ColourCount | ReasonKind::BadLine) => {
            "the tour's ends cannot be placed on the board"
        }
    }
}

pub fn statements(cases: &Cases, board: &Board) -> Vec<Statement> {
    let edges = format!("the edges that any {} must use or avoid", board.goal().noun());
    let headline = match cases.only_leaf().map(|leaf| why(&leaf.reason)) {
        Some(CONFLICT) => format!("Marking {edges} gives a contradiction."),
        Some(why) => format!("Once {edges} are marked, {why}."),
        None => format!("The question splits into {} cases, and each of them fails.", cases.leaves().count()),
    };
    let opening = [Statement::from(headline)].into_iter();
    let forced = cases.forced.iter().flat_map(|forced| what_is_forced(cases, forced, board));
    opening.chain(forced).chain(cases.only_leaf().map_or_else(|| list_of_cases(cases, board), |_| Vec::new())).collect()
}

/// The deductions that the argument makes before it splits into cases.
fn first_moves(cases: &Cases) -> impl Iterator<Item = &Move> {
    cases.moves.iter().take_while(|each| matches!(each, Move::Tight { .. } | Move::FailedProbes(_)))
}

/// The regions whose exits are decided before the split into cases. An *exit* is an edge that leaves a region. Colour
/// the squares as on a chessboard. An exit is *from white* if its square inside the region is white, and *from black*
/// if that square is black.
///
/// Counting the white and black squares of a region gives a lower bound on the used exits from each colour. For
/// example, a circuit needs at least 4 exits from white if the region has 5 white squares and 3 black squares. If only
/// 4 exits from white are available, the circuit must use all of them, and no exit from black. Such a region is *tight*
/// for white.
///
/// Returns each region together with the colour for which it is tight.
fn tight_regions(cases: &Cases) -> Vec<(&Region, Colour)> {
    first_moves(cases)
        .filter_map(|each| if let Move::Tight { region, colour } = each { Some((region, *colour)) } else { None })
        .collect()
}

fn what_is_forced(cases: &Cases, forced: &Board, board: &Board) -> Vec<Statement> {
    let tight = tight_regions(cases);
    let closing = "An edge that would close a loop too soon is ruled out too.";
    let mut lines = vec![Statement::from(format!("Start with the forced moves. {} {closing}", rule_of_squares(board)))];
    if !tight.is_empty() {
        let rule = "Count the regions below in this way, in order. If a line names the white squares of a region, \
            the count shows that every undecided exit from white must be used, and that every undecided exit from \
            black is ruled out. If it names the black squares, swap the colours. Make any forced moves after each \
            count. The regions are:";
        lines.extend([TERMS.into(), rule_of_counts(board).into(), rule.into()]);
        lines.extend(Statement::items(tight.iter().enumerate().map(|(index, (region, colour))| {
            let squares = Subject { squares: region.squares().collect(), ..Subject::default() };
            Statement::term(label(index), squares).then(format!(": the {colour} squares of {}", region.outline(board)))
        })));
    }
    let probes =
        first_moves(cases).filter_map(|each| if let Move::FailedProbes(edges) = each { Some(edges) } else { None });
    let probes: Vec<Edge> = probes.flatten().copied().collect();
    if !probes.is_empty() {
        let rule = "These edges are ruled out, because using any of them forces moves that end in a contradiction";
        lines.push(format!("{rule}: {}.", list(&probes)).into());
    }
    let edges = |words: String, edges: Vec<Edge>| Statement::term(words, Subject { edges, ..Subject::default() });
    let is_by_parity = cases.leaves().all(|(_, leaf)| leaf.reason.kind() == ReasonKind::ParityEquations);
    let [used, ruled_out]: [Vec<Edge>; 2] = [forced.lines().collect(), forced.crosses().collect()];
    lines.push(
        Statement::from("In all, this forces ")
            .then(edges(counted(used.len(), "edge"), used))
            .then(" and rules out ")
            .then(edges(counted(ruled_out.len(), "edge"), ruled_out))
            .then(if is_by_parity { "." } else { ". Below, these are called given lines and given crosses." }),
    );
    if board.ends().any_free() {
        lines.push(format!("{}.", capitalised(&places_left(forced))).into());
    }
    lines
}

/// Says on which squares the ends of the tour can still lie. `narrowed` is the board after the forced moves.
fn places_left(narrowed: &Board) -> String {
    let [firsts, lasts]: [Vec<Square>; 2] = [narrowed.first_squares().collect(), narrowed.last_squares().collect()];
    let places =
        |squares: &[Square]| if squares.len() == 1 { list(squares) } else { format!("one of {}", list(squares)) };
    match narrowed.doors().next() {
        Some(_) => format!("the ends can now lie only on {}", list(&firsts)),
        None => format!("one end must now lie on {}, and the other on {}", places(&firsts), places(&lasts)),
    }
}

fn list_of_cases(cases: &Cases, board: &Board) -> Vec<Statement> {
    let mut lines = Vec::new();
    if cases.forced.is_some() {
        lines.push("Each case assumes that no earlier case applies, and begins by making any forced moves.".into());
    }
    for group in groups(cases) {
        let subject = if group.len() == 1 { "One case fails".into() } else { format!("{} cases fail", group.len()) };
        lines.push(format!("{subject} because {}:", why(&group[0].2.reason)).into());
        let each = group.iter().map(|(number, suppositions, leaf)| {
            format!("case {number}, in which {}", condition(suppositions, leaf, cases, board))
        });
        lines.extend(Statement::items(each.map(Statement::from)));
    }
    if cases.leaves().count() > MOST_CASES {
        let shown: Vec<usize> = told_in_full(cases).iter().map(|&(number, _)| number).collect();
        lines.push(format!("These cases are shown in full below, as examples: {}.", list(&shown)).into());
    }
    lines
}

fn condition(suppositions: &[&Supposition], leaf: &Leaf, cases: &Cases, board: &Board) -> String {
    let words = |supposition: &&Supposition| match supposition {
        Supposition::Edge(edge) => format!("the edge {edge} is used"),
        Supposition::End(which, region) => {
            let squares: Vec<Square> = region.squares().collect();
            let verb = match which {
                WhichEnd::First if !board.ends().is_reversible() => "the tour starts",
                WhichEnd::Last if !board.ends().is_reversible() => "the tour ends",
                _ => "an end lies",
            };
            format!("{verb} on {}{}", if squares.len() == 1 { "" } else { "one of " }, list(&squares))
        }
    };
    match (suppositions, leaf.board.ends().fixed) {
        ([], [Some(start), _]) if cases.forced.is_none() => format!("the tour starts on {start}"),
        ([], [_, Some(end)]) if cases.forced.is_none() => format!("the tour ends on {end}"),
        ([], _) => "no earlier case applies".into(),
        _ => suppositions.iter().map(words).collect::<Vec<_>>().join(" and "),
    }
}

/// Marks the [`tight_regions`], and the edges that are decided before the split into cases.
pub fn mark(cases: &Cases, picture: &mut Picture) {
    for (index, (region, _)) in tight_regions(cases).into_iter().enumerate().take(2 * LISTED) {
        picture.shade(region.clone(), label(index), Ink::Focus, "regions whose exits are decided by counting");
    }
    cases.forced.iter().for_each(|forced| mark_known(forced, picture));
}

/// Writes each case's number on the picture. For example, if the last supposition of case 3 is that an edge is used,
/// the 3 goes on a square of that edge.
pub fn number(cases: &Cases, picture: &mut Picture) {
    let place = |(suppositions, leaf): (Vec<&Supposition>, &Leaf)| match suppositions.last() {
        Some(Supposition::Edge(edge)) => Some(edge.first),
        Some(Supposition::End(_, region)) => region.squares().next(),
        None => leaf.board.ends().fixed.into_iter().flatten().next().filter(|_| cases.forced.is_none()),
    };
    let mut labels: Vec<Label> = Vec::new();
    for (number, square) in (1..).zip(cases.leaves().map(place)).take(2 * LISTED) {
        let at = square.map(centre).filter(|at| labels.iter().all(|label| label.at != *at));
        labels.extend(at.map(|at| Label::new(at, number)));
    }
    picture.label(Badge::Disc, Ink::Wash, labels, "the number of a case");
}

/// Marks the edges that are known to be used, and the edges that are ruled out. They are `narrowed.lines()` and
/// `narrowed.crosses()` respectively.
pub fn mark_known(narrowed: &Board, picture: &mut Picture) {
    picture.draw_lines(narrowed.lines().collect(), Ink::Wash, "must be used".into());
    picture.cross(narrowed.crosses().collect(), Ink::Wash, "ruled out".into());
}
