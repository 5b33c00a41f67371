//! Checking a clausal proof by reverse unit propagation (Goldberg and Novikov, DATE 2003).
//!
//! A clause follows if making all its literals false lets unit propagation falsify a clause that
//! is already accepted. No decision is ever made, so there is no search.

use super::Flaw;
use super::derive::Formula;

/// Accepts a proof whose steps each follow, and whose last step is the empty clause.
pub fn check(formula: &Formula, proof: &[Vec<i32>]) -> Result<(), Flaw> {
    let literals = 2 * (formula.variables as usize + 1);
    let mut checker =
        Checker { is_true: vec![false; literals], watches: vec![Vec::new(); literals], ..Checker::default() };
    formula.clauses.iter().for_each(|clause| checker.accept(encode(clause)));
    for (number, step) in (1..).zip(proof) {
        let in_range = step.iter().all(|literal| (1..=formula.variables as u32).contains(&literal.unsigned_abs()));
        if !in_range || !checker.follows(&encode(step)) {
            return Err(if step.is_empty() { Flaw::Unfinished } else { Flaw::BadStep(number) });
        }
        checker.accept(encode(step));
    }
    if proof.last().is_some_and(Vec::is_empty) { Ok(()) } else { Err(Flaw::Unfinished) }
}

/// Twice the variable, plus one if it is negated; so `literal ^ 1` is the opposite.
type Literal = usize;

fn encode(clause: &[i32]) -> Vec<Literal> {
    let mut literals: Vec<Literal> =
        clause.iter().map(|&l| 2 * l.unsigned_abs() as usize + usize::from(l < 0)).collect();
    literals.sort_unstable();
    literals.dedup();
    literals
}

#[derive(Default)]
struct Checker {
    /// Each is watched by its first two literals.
    clauses: Vec<Vec<Literal>>,
    watches: Vec<Vec<usize>>,
    is_true: Vec<bool>,
    /// The true literals. Between calls, those that the accepted clauses imply by themselves.
    trail: Vec<Literal>,
    /// The accepted clauses conflict by themselves.
    refuted: bool,
}

impl Checker {
    fn accept(&mut self, mut clause: Vec<Literal>) {
        clause.retain(|&literal| !self.is_true[literal ^ 1]);
        match clause[..] {
            [] => self.refuted = true,
            [unit] => self.refuted = self.refuted || self.conflicts(&[unit]),
            [first, second, ..] => {
                self.watches[first].push(self.clauses.len());
                self.watches[second].push(self.clauses.len());
                self.clauses.push(clause);
            }
        }
    }

    fn follows(&mut self, clause: &[Literal]) -> bool {
        let implied = self.trail.len();
        let follows = self.refuted || self.conflicts(&clause.iter().map(|literal| literal ^ 1).collect::<Vec<_>>());
        self.trail.drain(implied..).for_each(|literal| self.is_true[literal] = false);
        follows
    }

    /// Makes a literal true, unless it is false.
    fn assign(&mut self, literal: Literal) -> bool {
        if !self.is_true[literal] && !self.is_true[literal ^ 1] {
            self.is_true[literal] = true;
            self.trail.push(literal);
        }
        self.is_true[literal]
    }

    /// Makes `literals` true and propagates, and says whether that falsifies anything.
    fn conflicts(&mut self, literals: &[Literal]) -> bool {
        let mut done = self.trail.len();
        if !literals.iter().all(|&literal| self.assign(literal)) {
            return true;
        }
        let mut conflict = false;
        while !conflict && done < self.trail.len() {
            let falsified = self.trail[done] ^ 1;
            done += 1;
            let mut watching = std::mem::take(&mut self.watches[falsified]);
            watching.retain(|&index| {
                let clause = &mut self.clauses[index];
                if clause[0] == falsified {
                    clause.swap(0, 1);
                }
                let other = clause[0];
                if conflict || self.is_true[other] {
                    return true;
                }
                if let Some(place) = (2..clause.len()).find(|&place| !self.is_true[clause[place] ^ 1]) {
                    clause.swap(1, place);
                    self.watches[clause[1]].push(index);
                    return false;
                }
                conflict = !self.assign(other);
                true
            });
            self.watches[falsified] = watching;
        }
        conflict
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn only_consequences_are_accepted() {
        let mut random = Random::new(5);
        let mut clause = |length: usize| -> Vec<i32> {
            (0..length).map(|_| (1 + random.below(5) as i32) * if random.coin() { 1 } else { -1 }).collect()
        };
        let mut refuted = 0;
        for _ in 0..3000 {
            let mut formula = Formula::default();
            formula.variables = 5;
            formula.clauses = (0..14).map(|index| clause(2 + index % 2)).collect();
            let holds =
                |model: u32| formula.clauses.iter().all(|c| c.iter().any(|&l| (model >> l.abs() & 1 == 1) == (l > 0)));
            if check(&formula, &[clause(2), clause(1), vec![]]).is_ok() {
                assert!(!(0..64).any(holds));
                refuted += 1;
            }
        }
        assert!(refuted > 100);
    }
}
