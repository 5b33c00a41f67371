//! Puts a counting argument about a region into words, with every number that the reader needs to check it.
//!
//! Squares are coloured as on a chessboard. An *exit* of a region (a set of squares) is an edge that leaves the region.
//! The exit is *from white* if its square inside the region is white, and likewise for black. For every circuit,
//!
//! ```text
//! used exits from white − used exits from black = 2 × (white squares − black squares in the region).
//! ```
//!
//! A tour uses only one edge at each of its ends, so an end counts as half a square in this formula.
//!
//! A counting argument compares the number of exits that the route needs with the number that are not yet ruled out.
//! For example, in a region with 5 white squares and 3 black squares, a circuit needs at least 4 exits from white.
//!
//! - If fewer than 4 exits from white remain, that is a contradiction.
//! - If exactly 4 remain, the circuit uses all 4. By the formula, it uses no exit from black.
//!
//! In the code, `scarce` is the colour that has no exits to spare (white in the example). The opposite colour is called
//! `other`.

use rustc_hash::FxHashMap;

use super::question::ends_within;
use crate::argument::{CutLemma, Deduction, edges_from};
use crate::board::{Board, Colour, Edge, Ends, Region};
use crate::text::{counted, list};

/// The definitions that are printed before the first counting argument.
pub const TERMS: &str = "Square (x, y) is in column x and row y. It is white if x + y is even, and otherwise black. An \
    edge joins two adjacent open squares. An exit of a region is an edge that leads out of it; the exit is \"from \
    white\" if its square inside the region is white.";

/// The sentences that tell the reader how the edges at one square constrain each other.
pub fn rule_of_squares(board: &Board) -> String {
    let tour = if board.goal().is_tour() { " An end of the tour uses one edge instead of two." } else { "" };
    let free = if board.ends().any_free() { " A square that could be an end needs only one edge." } else { "" };
    format!(
        "Once a square uses two edges, its other edges are ruled out. If a square has only two edges that are not \
         ruled out, it uses both.{tour}{free}"
    )
}

/// The sentences that tell the reader how the colours of a region constrain its exits.
pub fn rule_of_counts(board: &Board) -> String {
    let (route, ends) = (
        board.goal().noun(),
        if board.goal().is_tour() { " In computing k, count an end of the tour as half a square." } else { "" },
    );
    format!(
        "The {route} uses two edges at a square, and each edge joins white to black. So if a region has k more white \
         squares than black, the {route} uses 2k more exits from white than from black, and likewise with the colours \
         swapped.{ends}"
    )
}

/// Puts into words the difference (used exits from `scarce`) − (used exits from `other`). An example is "2 more exits
/// from white than from black". If the difference depends on where a tour's ends lie, the words give a lower bound on
/// the difference.
pub fn balance_in_words(ends: &Ends, region: &Region, scarce: Colour) -> String {
    let (excess, other) = (ends.excess(region, scarce), scarce.other());
    let [at_least, at_most] = if excess.start() == excess.end() { [""; 2] } else { ["at least ", "at most "] };
    let more = |count: i64| if count == 1 { "1 more exit".into() } else { format!("{count} more exits") };
    match *excess.start() {
        0 if at_least.is_empty() => "as many exits from white as from black".into(),
        0 => format!("at least as many exits from {scarce} as from {other}"),
        least @ 1.. => format!("{at_least}{} from {scarce} than from {other}", more(least)),
        least => format!("{at_most}{} from {other} than from {scarce}", more(-least)),
    }
}

/// Explains how `deduction` follows from counting the exits of `cut.region`. The text calls that region `name`. `known`
/// holds the edges that were decided before `deduction`, with `true` for used and `false` for ruled out.
pub fn count_in_words(
    board: &Board,
    (cut, name): (&CutLemma, &str),
    scarce: Colour,
    deduction: &Deduction,
    known: &FxHashMap<Edge, bool>,
) -> String {
    let (ends, tally, other) = (&board.ends(), cut.region.tally(), scarce.other());
    let [exits, others] = [scarce, other].map(|colour| edges_from(&cut.exits, colour));
    let having = |edges: &[Edge], used| edges.iter().filter(|edge| known.get(edge) == Some(&used)).count();
    let (ruled_out, taken) = (having(&exits, false), having(&others, true));
    let (left, balancing) = ((exits.len() - ruled_out) as i64, taken as i64 + cut.excess[scarce as usize]);
    let fewest = cut.fewest_exits(scarce, (others.len() - having(&others, false)) as i64);

    let (white, black, held) = (tally.white, tally.black, ends_within(ends, &cut.region));
    let (route, balance) = (ends.goal.noun(), balance_in_words(ends, &cut.region, scarce));
    let mut text = format!("Take {name}: {white} white and {black} black{held}. The {route} uses {balance}");
    let must_be_left = deduction.ruled_out.is_empty() && fewest >= left + i64::from(deduction.is_contradiction());
    let (needed, in_all) =
        (if must_be_left { fewest } else { balancing }, if ends.goal.is_tour() { "one exit" } else { "two exits" });
    // Some deductions rule out exits and conclude nothing else. For these, the text gives an upper bound on the used
    // exits from `other`, instead of a lower bound on the used exits from `scarce`.
    let is_upper_bound = deduction.used.is_empty() && !deduction.is_contradiction();
    text += &match (must_be_left, taken) {
        _ if is_upper_bound => ". ".into(),
        (true, _) if cut.is_colour_blind() => {
            format!(". It must use some exit. No exit from {other} is available, so it needs one from {scarce}. ")
        }
        (true, _) => format!(". It must use at least {in_all}, so it needs at least {needed} from {scarce}. "),
        (_, 0) => format!(", so it needs at least {needed} from {scarce}. "),
        _ => format!(". It already uses {taken} from {other}, so it needs at least {needed} from {scarce}. "),
    };
    text += &match (exits.len(), ruled_out) {
        (0, _) => format!("The region has no exit from {scarce}"),
        (all, 0) => format!("The region has just {} from {scarce}", counted(all, "exit")),
        (1, _) => format!("The region's only exit from {scarce} is ruled out"),
        (2, 2) => format!("Both of the region's exits from {scarce} are ruled out"),
        (all, _) if ruled_out == all => format!("All the region's {all} exits from {scarce} are ruled out"),
        (all, _) => {
            let verb = if ruled_out == 1 { "is" } else { "are" };
            format!(
                "Of the region's {all} exits from {scarce}, {ruled_out} {verb} ruled out, so it has \
                 just {left} remaining"
            )
        }
    };
    let (used, ruled_out, most) =
        (list(&deduction.used), list(&deduction.ruled_out), left - cut.excess[scarce as usize]);
    text += &match deduction.used.len() as i64 {
        0 if !is_upper_bound => ": a contradiction.".into(),
        0 if most == 0 => format!(". So the {route} can use no exit from {other}"),
        0 => format!(". So the {route} can use at most {most} from {other}. It already uses {taken} of those"),
        1 if left == 1 => format!(". So {used} is used."),
        named if named == left => format!(". So all of them are used: {used}."),
        _ => format!(". So all of them are used, including {used}."),
    };
    match (deduction.ruled_out.is_empty(), is_upper_bound) {
        (true, _) => text,
        (_, true) => format!("{text}, which rules out {ruled_out}."),
        _ => format!(
            "{text} If the {route} used an extra exit from {other}, it would need an extra exit from {scarce}, but \
             there is none. This rules out {ruled_out}."
        ),
    }
}
