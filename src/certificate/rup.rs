//! Checking a clausal proof by reverse unit propagation (Goldberg and Novikov, DATE 2003).
//!
//! To check a clause of the proof, the checker makes all its literals false and runs unit propagation on the clauses
//! accepted so far. If that gives a conflict, the clause *follows* and is accepted. The checker never branches, so
//! there is no search.

use super::budget::Budget;
use super::{Flaw, Formula, Halt};

/// The estimated memory per literal of a proof, including the watch lists. A clause of n literals is charged for n + 1,
/// since its length is stored too.
const LITERAL_BYTES: usize = 12;

/// Checks that each clause of `proof` follows from `formula` and the earlier clauses, and that the last clause is
/// empty.
pub fn check(formula: &Formula, proof: &[Vec<i32>], budget: &mut Budget) -> Result<(), Flaw> {
    let added: usize = proof.iter().map(|step| step.len() + 1).sum();
    budget.hold(added.saturating_mul(LITERAL_BYTES))?;
    let (literals, capacity) = (2 * (formula.variables as usize + 1), formula.literals.len() + added);
    u32::try_from(capacity).map_err(|_| Halt::Memory)?;
    let mut checker = Checker {
        clauses: Vec::with_capacity(capacity),
        watches: vec![Vec::new(); literals],
        is_true: vec![false; literals],
        trail: Vec::new(),
        refuted: false,
        budget,
    };
    formula.clauses().try_for_each(|clause| checker.accept(encode(clause)))?;
    for (number, step) in (1..).zip(proof) {
        let in_range = step.iter().all(|literal| (1..=formula.variables as u32).contains(&literal.unsigned_abs()));
        let clause = in_range.then(|| encode(step));
        match clause {
            Some(clause) if checker.follows(&clause)? => checker.accept(clause)?,
            _ => return Err(if step.is_empty() { Flaw::Unfinished } else { Flaw::BadStep(number) }),
        }
    }
    if proof.last().is_some_and(Vec::is_empty) { Ok(()) } else { Err(Flaw::Unfinished) }
}

/// A literal, coded as `2 * variable`, plus 1 if it is negated. So `literal ^ 1` is its negation.
type Literal = u32;

fn encode(clause: &[i32]) -> Vec<Literal> {
    let mut literals: Vec<Literal> = clause.iter().map(|&l| 2 * l.unsigned_abs() + u32::from(l < 0)).collect();
    literals.sort_unstable();
    literals.dedup();
    literals
}

struct Checker<'a, 'b> {
    /// All clauses, each stored as its length and then its literals. The first two literals are the watched ones.
    clauses: Vec<u32>,
    /// For each literal, the offsets in `clauses` of the clauses in which it is watched.
    watches: Vec<Vec<u32>>,
    is_true: Vec<bool>,
    /// The true literals, in order of assignment. Unit propagation derives them from the accepted clauses. The method
    /// `follows` also adds temporary literals, and removes them before it returns.
    trail: Vec<Literal>,
    /// Whether unit propagation on the accepted clauses alone gives a conflict. If so, every clause follows.
    refuted: bool,
    budget: &'a mut Budget<'b>,
}

impl Checker<'_, '_> {
    fn is_false(&self, literal: Literal) -> bool {
        self.is_true[literal as usize ^ 1]
    }

    fn accept(&mut self, mut clause: Vec<Literal>) -> Result<(), Halt> {
        self.budget.spend(16 + 4 * clause.len())?;
        clause.retain(|&literal| !self.is_false(literal));
        match clause[..] {
            [] => self.refuted = true,
            [unit] => self.refuted = self.refuted || self.conflicts([unit])?,
            [first, second, ..] => {
                self.watches[first as usize].push(self.clauses.len() as u32);
                self.watches[second as usize].push(self.clauses.len() as u32);
                self.clauses.push(clause.len() as u32);
                self.clauses.extend(clause);
            }
        }
        Ok(())
    }

    fn follows(&mut self, clause: &[Literal]) -> Result<bool, Halt> {
        let implied = self.trail.len();
        let follows = self.refuted || self.conflicts(clause.iter().map(|literal| literal ^ 1))?;
        self.trail.drain(implied..).for_each(|literal| self.is_true[literal as usize] = false);
        Ok(follows)
    }

    /// Makes a literal true. Returns `false`, and changes nothing, if it is already false.
    fn assign(&mut self, literal: Literal) -> bool {
        if !self.is_true[literal as usize] && !self.is_false(literal) {
            self.is_true[literal as usize] = true;
            self.trail.push(literal);
        }
        self.is_true[literal as usize]
    }

    /// Makes `literals` true, propagates, and returns whether that gives a conflict.
    fn conflicts(&mut self, literals: impl IntoIterator<Item = Literal>) -> Result<bool, Halt> {
        let mut done = self.trail.len();
        let mut conflict = !literals.into_iter().all(|literal| self.assign(literal));
        // `visit` is the work that is charged to the budget for visiting one clause. The charge grows with the total
        // size of the clauses, because a larger formula causes more cache misses.
        let visit = (1 + (self.clauses.len() >> 19)).min(12);
        while !conflict && done < self.trail.len() {
            let falsified = self.trail[done] ^ 1;
            done += 1;
            let mut watching = std::mem::take(&mut self.watches[falsified as usize]);
            let (visits, mut passed) = (1 + watching.len(), 0);
            watching.retain(|&place| {
                let length = self.clauses[place as usize] as usize;
                let clause = &mut self.clauses[place as usize + 1..][..length];
                if clause[0] == falsified {
                    clause.swap(0, 1);
                }
                let other = clause[0];
                if conflict || self.is_true[other as usize] {
                    return true;
                }
                let free = (2..length).find(|&index| !self.is_true[clause[index] as usize ^ 1]);
                passed += free.unwrap_or(length);
                if let Some(index) = free {
                    clause.swap(1, index);
                    self.watches[clause[1] as usize].push(place);
                    return false;
                }
                conflict = !self.assign(other);
                true
            });
            self.watches[falsified as usize] = watching;
            self.budget.spend(visits * visit + passed / 4)?;
        }
        Ok(conflict)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Board;
    use crate::certificate::{Limits, Proof};
    use crate::random::Random;

    #[test]
    fn only_consequences_are_accepted() {
        let mut random = Random::new(5);
        let mut clause = |length: usize| -> Vec<i32> {
            (0..length).map(|_| (1 + random.below(5) as i32) * if random.coin() { 1 } else { -1 }).collect()
        };
        let (mut refuted, mut limits) = (0, Limits::NONE);
        let mut budget = Budget::new(&Proof::about(&Board::new(1, 1, []).unwrap()), &mut limits, &|| false);
        for _ in 0..3000 {
            let literals = (0..14).flat_map(|index| [clause(2 + index % 2), vec![0]].concat()).collect();
            let formula = Formula { variables: 5, literals };
            let holds =
                |model: u32| formula.clauses().all(|c| c.iter().any(|&l| (model >> l.abs() & 1 == 1) == (l > 0)));
            if check(&formula, &[clause(2), clause(1), vec![]], &mut budget).is_ok() {
                assert!(!(0..64).any(holds));
                refuted += 1;
            }
        }
        assert!(refuted > 100);
    }
}
