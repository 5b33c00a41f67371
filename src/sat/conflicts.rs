//! Counts the conflicts of the varisat SAT solver. varisat reports no statistics, so this module reads the proof that
//! varisat writes, and counts the conflicts there.
//!
//! A proof in varisat's own format is a stream of numbers. Each proof step begins with a number, its *code*, which says
//! what kind of step it is. Some codes are followed by a fixed number of arguments. The other codes are followed by
//! lists, and each list begins with its length.
//!
//! A step that derives a clause lists the clause's literals, and then its antecedents (the clauses that imply it). If
//! varisat merely simplifies a clause, the result has one antecedent. If varisat learns a clause from a conflict, the
//! clause has several antecedents. So each derived clause with several antecedents counts as one conflict.

/// What the parser expects to read next, once it has skipped `numbers_to_skip` numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Next {
    #[default]
    Code,
    /// The length of the step's last list. The `u64` says how many numbers make up one entry of that list.
    LastList(u64),
    /// The length of a derived clause's list of literals.
    Literals,
    /// The length of a derived clause's list of antecedents.
    Antecedents,
    /// The length of the list of failed assumptions. The step has one more list after that list.
    FailedCore,
}

#[derive(Default)]
pub struct ConflictCounter {
    conflicts: u64,
    next: Next,
    numbers_to_skip: u64,
    /// The first bytes of a number whose remaining bytes have not arrived yet.
    pending: Vec<u8>,
}

impl ConflictCounter {
    /// The number of conflicts since the last call.
    pub fn take(&mut self) -> u64 {
        std::mem::take(&mut self.conflicts)
    }

    /// Reads the next chunk of the proof, which may end in the middle of a number.
    pub fn read(&mut self, bytes: &[u8]) {
        let mut buffer = std::mem::take(&mut self.pending);
        buffer.extend_from_slice(bytes);
        let mut rest = &buffer[..];
        while let Some((number, after)) = split_number(rest) {
            match self.numbers_to_skip {
                0 => self.interpret(value(number)),
                _ => self.numbers_to_skip -= 1,
            }
            rest = after;
        }
        buffer.drain(..buffer.len() - rest.len());
        self.pending = buffer;
    }

    fn interpret(&mut self, number: u64) {
        self.conflicts += u64::from(self.next == Next::Antecedents && number > 1);
        (self.numbers_to_skip, self.next) = match (self.next, number) {
            // Steps that renumber a variable. They have two arguments.
            (Next::Code, 0 | 2) => (2, Next::Code),
            // Bookkeeping steps with one argument, such as the deletion of a variable.
            (Next::Code, 1 | 3..=6 | 13) => (1, Next::Code),
            (Next::Code, 7 | 8) => (0, Next::Literals),
            // Unit clauses, each with its reason.
            (Next::Code, 9) => (0, Next::LastList(2)),
            // Steps with one list of literals: a deleted clause, an added clause, a model, or the assumptions.
            (Next::Code, 10..=12 | 14..=16) => (0, Next::LastList(1)),
            (Next::Code, 17) => (0, Next::FailedCore),
            // The proof ends.
            (Next::Code, _) => (0, Next::Code),
            (Next::Literals, length) => (length, Next::Antecedents),
            (Next::FailedCore, length) => (length, Next::LastList(1)),
            (Next::Antecedents, length) => (length, Next::Code),
            (Next::LastList(width), length) => (width * length, Next::Code),
        };
    }
}

/// Splits `bytes` after the first number, or returns `None` if that number is incomplete. Numbers are little-endian and
/// vary in length. The lowest bits give the length: an encoding with k trailing zero bits is k + 1 bytes long.
fn split_number(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let zeros = match *bytes.first()? {
        0 => 8 + bytes.get(1)?.trailing_zeros(),
        first => first.trailing_zeros(),
    };
    bytes.split_at_checked(zeros as usize + 1)
}

fn value(number: &[u8]) -> u64 {
    (number.iter().rev().fold(0, |bits, &byte| bits << 8 | u128::from(byte)) >> number.len()) as u64
}

#[cfg(test)]
mod tests {
    use varisat::{ExtendFormula, Lit, ProofFormat, Solver};

    use super::*;

    /// The proof that `holes + 1` pigeons do not fit into `holes` holes.
    fn pigeonhole_proof(holes: usize, format: ProofFormat) -> Vec<u8> {
        let (mut proof, sits) = (Vec::new(), |pigeon: usize, hole: usize| Lit::from_index(pigeon * holes + hole, true));
        let mut solver = Solver::new();
        solver.write_proof(&mut proof, format);
        for pigeon in 0..=holes {
            solver.add_clause(&(0..holes).map(|hole| sits(pigeon, hole)).collect::<Vec<_>>());
            for (other, hole) in (0..pigeon).flat_map(|other| (0..holes).map(move |hole| (other, hole))) {
                solver.add_clause(&[!sits(pigeon, hole), !sits(other, hole)]);
            }
        }
        assert!(!solver.solve().unwrap());
        drop(solver);
        proof
    }

    /// Checks the count against the same proof in the DRAT format. DRAT has no antecedents, so the test needs another
    /// way to tell simplified clauses from learned clauses. It takes a clause to be simplified if the next line deletes
    /// a superset of that clause.
    #[test]
    fn it_counts_the_learned_clauses_of_the_same_proof_in_drat() {
        for holes in 3..8 {
            let drat = String::from_utf8(pigeonhole_proof(holes, ProofFormat::Drat)).unwrap();
            let lines: Vec<Vec<&str>> = drat.lines().map(|line| line.split(' ').collect()).collect();
            let is_shortened = |pair: &[Vec<&str>]| pair[1][0] == "d" && pair[0].iter().all(|it| pair[1].contains(it));
            let added = lines.windows(2).filter(|pair| pair[0][0] != "d" && !is_shortened(pair));
            // A unit clause can come from a conflict or from propagation, so DRAT gives only bounds on the conflicts.
            let (units, longer): (Vec<_>, Vec<_>) = added.partition(|pair| pair[0].len() <= 2);
            let proof = pigeonhole_proof(holes, ProofFormat::Varisat);
            for piece in [1, 7, 8192] {
                let mut counter = ConflictCounter::default();
                proof.chunks(piece).for_each(|bytes| counter.read(bytes));
                assert_eq!((counter.next, counter.numbers_to_skip, counter.pending.len()), (Next::Code, 0, 0));
                let conflicts = counter.take() as usize;
                assert!(
                    (longer.len().max(1)..=longer.len() + units.len()).contains(&conflicts),
                    "{holes}: {conflicts}"
                );
            }
        }
    }
}
