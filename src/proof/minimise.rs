//! Reduces a refutation to a minimal unsatisfiable core, by trying to delete its parts one at a time.
//!
//! A refutation is an unsatisfiable set of constraints, which are called its *parts* here. There are two kinds of part:
//!
//! - The degree constraint of one square. The refutation lists these squares in its field `window`.
//! - A lemma, which is a further constraint that every route must satisfy.
//!
//! The clauses of each part share a selector literal, or *guard*. So one incremental SAT solver can test any subset of
//! the parts, by assuming their guards.

use rustc_hash::FxHashSet;

use crate::argument::Refutation;
use crate::board::{Board, Square};
use crate::run::{Run, Stop};
use crate::sat::{Answer, Clauses, EdgeFormula, Lit, Sat};

/// One element of a refutation that can be kept or dropped.
#[derive(Clone, Copy)]
enum Part {
    Square(Square),
    /// A lemma, by its index in the refutation.
    Lemma(usize),
}

/// Returns a subset of `refutation` that is still unsatisfiable, and whether that subset is known to be minimal.
/// `budget` limits the work, in the units that `run.meter` counts. If the budget runs out, the subset might not be
/// minimal.
pub fn minimise(board: &Board, refutation: Refutation, budget: u64, run: &mut Run) -> Result<(Refutation, bool), Stop> {
    if refutation.window.is_empty() && refutation.lemmas.len() == 1 {
        return Ok((refutation, true));
    }
    let until = run.meter.steps().saturating_add(budget);
    let (mut sat, mut formula) = (Sat::new(run), EdgeFormula::new(board));
    let mut parts: Vec<(Part, Lit)> = Vec::new();
    for (index, lemma) in refutation.lemmas.iter().enumerate() {
        parts.push((Part::Lemma(index), sat.guarded(|sat| formula.add_lemma(sat, lemma, None))));
    }
    for square in refutation.window.squares() {
        parts.push((Part::Square(square), sat.guarded(|sat| formula.add_square(sat, square, None))));
        sat.account(run)?;
    }

    // Invariant: `parts` is unsatisfiable, and deleting any of its first `needed` entries would make it satisfiable.
    let (mut needed, mut trial, mut sorted) = (0, parts.clone(), false);
    let mut trial_is_blame = true;
    let minimal = loop {
        sat.assume(&trial.iter().map(|&(_, guard)| guard).collect::<Vec<_>>());
        match sat.solve(run, until)? {
            Answer::Unsatisfiable => {
                let blamed: FxHashSet<Lit> = sat.blamed().iter().copied().collect();
                parts = trial.clone();
                // The core that varisat reports is not trusted. So the next trial tests whether it really is
                // unsatisfiable.
                trial = parts
                    .iter()
                    .enumerate()
                    .filter(|(index, part)| *index < needed || blamed.contains(&part.1))
                    .map(|(_, &part)| part)
                    .collect();
                trial_is_blame = true;
                if trial.len() < parts.len() {
                    continue;
                }
            }
            Answer::Satisfiable(_) if trial_is_blame => {}
            Answer::Satisfiable(_) => needed += 1,
            Answer::OverBudget => break false,
        }
        if !std::mem::replace(&mut sorted, true) {
            least_wanted_first(&mut parts, &refutation);
        }
        if needed == parts.len() {
            break true;
        }
        (trial, trial_is_blame) = ([&parts[..needed], &parts[needed + 1..]].concat(), false);
    };

    let (mut squares, mut kept) = (Vec::new(), FxHashSet::default());
    for (part, _) in parts {
        match part {
            Part::Square(square) => squares.push(square),
            Part::Lemma(index) => _ = kept.insert(index),
        }
    }
    let lemmas = refutation.lemmas.into_iter().enumerate().filter(|(index, _)| kept.contains(index));
    Ok((
        Refutation { window: squares.into_iter().collect(), lemmas: lemmas.map(|(_, lemma)| lemma).collect() },
        minimal,
    ))
}

/// Sorts the parts into the order in which their deletion is tried. A part that is tried early is more likely to be
/// dropped.
///
/// Each lemma is about a region of the board. The lemmas come first, in order of decreasing region size. The squares
/// follow, in order of decreasing distance from one square of the newest lemma's region.
fn least_wanted_first(parts: &mut [(Part, Lit)], refutation: &Refutation) {
    let latest = parts.iter().rev().find_map(|&(part, _)| match part {
        Part::Lemma(index) => refutation.lemmas[index].region().squares().next(),
        Part::Square(_) => None,
    });
    parts.sort_by_key(|&(part, _)| {
        std::cmp::Reverse(match part {
            Part::Lemma(index) => (true, refutation.lemmas[index].region().len()),
            Part::Square(square) => (false, latest.map_or(0, |centre| square.distance(centre) as usize)),
        })
    });
}
