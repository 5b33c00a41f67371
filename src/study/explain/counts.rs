//! The count of a region in words, with every number that it rests on.

use rustc_hash::FxHashMap;

use super::text::list;
use crate::argument::{Deduction, Leaves, edges_from};
use crate::board::{Colour, Edge};
use crate::text::counted;

/// `known` says of each edge decided before `deduction` whether it is used.
pub fn count_in_words(leaves: &Leaves, scarce: Colour, deduction: &Deduction, known: &FxHashMap<Edge, bool>) -> String {
    let (tally, other) = (leaves.region.tally(), scarce.other());
    let (surplus, exits) = (tally.surplus(scarce), edges_from(&leaves.exits, scarce));
    let having = |edges: &[Edge], used| edges.iter().filter(|edge| known.get(edge) == Some(&used)).count();
    let (lost, taken) = (having(&exits, false), having(&edges_from(&leaves.exits, other), true));
    let (left, balancing) = ((exits.len() - lost) as i64, taken as i64 + 2 * surplus);

    let more = if surplus > 0 { scarce } else { other };
    let balance = match surplus.abs() {
        0 => "as many exits from white as from black".into(),
        excess => format!("{} more exits from {more} than from {}", 2 * excess, more.other()),
    };
    let (outline, white, black) = (leaves.region.outline(), tally.white, tally.black);
    let mut text = format!("Take {outline}: {white} white and {black} black. The circuit uses {balance}");
    let must_be_left = deduction.lost.is_empty() && 1 + surplus >= left + i64::from(deduction.is_contradiction());
    let needed = if must_be_left { 1 + surplus } else { balancing };
    text += &match (must_be_left, taken) {
        (true, _) => format!(", and at least two in all, so it needs at least {needed} from {scarce}. "),
        (_, 0) if needed <= 0 => ". ".into(),
        (_, 0) => format!(", so it needs at least {needed} from {scarce}. "),
        _ => format!(". It already uses {taken} from {other}, so it needs at least {needed} from {scarce}. "),
    };
    text += &match (exits.len(), lost) {
        (0, _) => format!("The region has no exit from {scarce}"),
        (all, 0) => format!("The region has just {} from {scarce}", counted(all, "exit")),
        (1, _) => format!("The region's only exit from {scarce} is ruled out"),
        (2, 2) => format!("Both of the region's exits from {scarce} are ruled out"),
        (all, _) if lost == all => format!("All the region's {all} exits from {scarce} are ruled out"),
        (all, _) => {
            let verb = if lost == 1 { "is" } else { "are" };
            format!("Of the region's {all} exits from {scarce}, {lost} {verb} ruled out, which leaves {left}")
        }
    };
    if deduction.is_contradiction() {
        return text + ": a contradiction.";
    }
    let mut findings = Vec::new();
    match deduction.used.len() as i64 {
        0 => {}
        1 if left == 1 => findings.push(format!("{} is used", deduction.used[0])),
        named if named == left => findings.push(format!("all are used: {}", list(&deduction.used))),
        _ => findings.push(format!("all are used, among them {}", list(&deduction.used))),
    }
    if !deduction.lost.is_empty() {
        let further = if taken == 0 { "" } else { "further " };
        findings.push(format!("no {further}exit from {other} can be used, which rules out {}", list(&deduction.lost)));
    }
    format!("{text}. So {}.", findings.join(", and "))
}
