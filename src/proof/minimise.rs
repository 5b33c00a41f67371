//! Cutting a refutation down to the lemmas and squares that it needs.

use rustc_hash::FxHashSet;

use crate::argument::Refutation;
use crate::board::{Board, Square};
use crate::run::{Run, Stop};
use crate::sat::{Answer, Clauses, EdgeFormula, Lit, Sat};

#[derive(Clone, Copy)]
enum Part {
    Square(Square),
    /// Its place in the refutation.
    Lemma(usize),
}

/// A part of `refutation` that is still contradictory, found within `budget` steps, and whether
/// nothing more can be left out of it.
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
    // `None` once the budget is gone; else the blamed guards, if the parts contradict.
    let mut test = |parts: &[(Part, Lit)]| -> Result<Option<Option<FxHashSet<Lit>>>, Stop> {
        sat.assume(&parts.iter().map(|&(_, guard)| guard).collect::<Vec<_>>());
        Ok(match sat.solve(run, until)? {
            Answer::Unsatisfiable => Some(Some(sat.blamed().iter().copied().collect())),
            Answer::Satisfiable(_) => Some(None),
            Answer::OverBudget => None,
        })
    };

    // `parts` is always a set that is known to contradict. Its first `needed` cannot be spared.
    let (mut needed, mut trial, mut sorted) = (0, parts.clone(), false);
    let mut trial_is_blame = true;
    let minimal = loop {
        let Some(outcome) = test(&trial)? else { break false };
        match outcome {
            Some(blamed) => {
                parts = trial.clone();
                // varisat's blame is only a proposal, and is tested like any other.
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
            None if trial_is_blame => {}
            None => needed += 1,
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

/// What is tried first is likeliest to go: lemmas from the largest down, then squares from the
/// outside in.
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
