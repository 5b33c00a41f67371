//! The eager SAT encoding of a route. The formula itself forbids all subtours, so no clauses have to be added lazily.
//!
//! The basic encoding has a literal for each move between neighbouring squares. The eager encoding adds a *position*
//! for each square, counted modulo an odd period P. The route's first square has position 0. Every move advances the
//! position by one, except the move that returns to the first square.
//!
//! Suppose that a loop misses the first square. Then its length is a multiple of P. Every loop on a grid has even
//! length, so the length is at least 2P. But P is chosen so that 2P ≥ n, where n is the number of open squares. The
//! loop has at most n − 1 squares, so it cannot exist.
//!
//! A position is represented by several small counters with coprime periods, and P is the product of those periods.
//! Each counter is a linear-feedback shift register. This is the Chinese remainder encoding (Heule, SAT 2021).

use super::{Clauses, Encoding, Lit, Sat, refine};
use crate::argument::Argument;
use crate::board::Board;
use crate::run::{ClauseKind, Outcome, Run, Stage, Stop};

/// Boards with a larger area are refused. The limit bounds the solver's memory, which is up to about 8 KB per square.
const MAX_SQUARES: usize = 250_000;

/// Solves a board with a single call of the SAT solver.
pub fn solve(board: &Board, run: &mut Run) -> Result<Outcome, Stop> {
    run.enter(Stage::Sat);
    let mut sat = Sat::of_choice(run);
    let mut encoding = encode(board, &mut sat, run)?;
    Ok(match refine(&mut encoding, &mut sat, u64::MAX, run)? {
        // The reason for a SAT refutation is normally built from the subtour clauses that were added lazily. This
        // engine adds none, so it can only report that the search was exhaustive.
        Outcome::Refuted(_) => Outcome::refuted(Argument::Exhausted),
        other => other,
    })
}

/// Writes a formula to `sink` that is satisfiable if and only if `board` has the circuit or tour that it asks for.
pub fn encode<'a>(board: &'a Board, sink: &mut impl Clauses, run: &mut Run) -> Result<Encoding<'a>, Stop> {
    if board.area() > MAX_SQUARES {
        return Err(Stop::TooLarge(MAX_SQUARES));
    }
    let encoding = Encoding::new(board, None, sink, run)?;
    sink.label(ClauseKind::Position);
    for register in registers(board.open_count()) {
        add_counter(&encoding, register, sink, run)?;
    }
    Ok(encoding)
}

/// A linear-feedback shift register. It runs through every state but zero, so its period is 2^`bits` − 1.
#[derive(Clone, Copy)]
struct Register {
    bits: usize,
    /// The index of the tap bit. The new lowest bit is (highest bit) XOR (tap bit).
    tap: usize,
}

/// Chooses registers such that 2 × (product of their periods) ≥ `squares`. This is the bound 2P ≥ n from the top of
/// this file.
///
/// `series` holds two lists of registers, each written as `(bits, tap)`. Every prefix of either list is a candidate.
/// Among the candidates that meet the bound, the one with the fewest bits in total is chosen.
fn registers(squares: usize) -> Vec<Register> {
    let series = [[(2, 0), (3, 1), (5, 2), (7, 5)], [(4, 2), (3, 1), (5, 2), (7, 5)]];
    let prefixes = series.iter().flat_map(|series| (1..=series.len()).map(|count| &series[..count]));
    let registers = prefixes.map(|prefix| prefix.iter().map(|&(bits, tap)| Register { bits, tap }).collect::<Vec<_>>());
    registers
        .filter(|registers| 2 * registers.iter().map(|register| register.period()).product::<usize>() >= squares)
        .min_by_key(|registers| registers.iter().map(|register| register.bits).sum::<usize>())
        .expect("the registers can count the squares of any board up to MAX_SQUARES")
}

impl Register {
    fn period(self) -> usize {
        (1 << self.bits) - 1
    }

    /// The register's state at `position`.
    fn state(self, position: usize) -> usize {
        let advance = |state: usize| (state << 1 | (state >> (self.bits - 1) ^ state >> self.tap) & 1) & self.period();
        (0..position % self.period()).fold(1, |state, _| advance(state))
    }

    /// Adds clauses that say: if the move literal `made` is true, then `after` is `before` advanced by one position.
    fn add_step(self, made: Lit, before: &[Lit], after: &[Lit], sink: &mut impl Clauses) {
        for (&old, &new) in before.iter().zip(&after[1..]) {
            sink.add(&[!made, !old, new]);
            sink.add(&[!made, old, !new]);
        }
        let (high, tap, low) = (before[self.bits - 1], before[self.tap], after[0]);
        for [a, b, c] in [[high, tap, !low], [high, !tap, low], [!high, tap, low], [!high, !tap, !low]] {
            sink.add(&[!made, a, b, c]);
        }
    }
}

/// Gives every square a copy of `register`, and adds clauses so that each move advances the state by one.
fn add_counter(encoding: &Encoding, register: Register, sink: &mut impl Clauses, run: &mut Run) -> Result<(), Stop> {
    let board = encoding.board;
    let mut states = vec![Vec::new(); board.area()];
    for square in board.open_squares() {
        let state: Vec<Lit> = (0..register.bits).map(|_| sink.fresh(false)).collect();
        // The all-zero state is forbidden. It is its own successor, so it would allow a loop of any length.
        sink.add(&state);
        states[board.index(square)] = state;
        sink.account(run)?;
    }
    // On a circuit, the first open square in reading order has position 0. This square has at most two open neighbours,
    // so the solver has at most two choices for the first move.
    let origin = board.first_open().filter(|_| !board.goal().is_tour());
    let [first, last] = [0, board.open_count().saturating_sub(1)].map(|position| register.state(position));
    for square in board.open_squares() {
        let state = &states[board.index(square)];
        let [is_first, mut is_last] = encoding.hub.each_ref().map(|ends| ends.get(&square).copied());
        for (direction, made) in encoding.moves_from(square) {
            match square.step(direction) {
                next if Some(next) == origin => is_last = Some(made),
                next => register.add_step(made, state, &states[board.index(next)], sink),
            }
        }
        if is_first.is_some() || Some(square) == origin {
            add_value(is_first, state, first, sink);
        }
        if is_last.is_some() {
            add_value(is_last, state, last, sink);
        }
        sink.account(run)?;
    }
    Ok(())
}

/// Adds clauses that set the bits of `state` to `value` if `condition` is true. If `condition` is `None`, the clauses
/// apply unconditionally.
fn add_value(condition: Option<Lit>, state: &[Lit], value: usize, sink: &mut impl Clauses) {
    for (place, &bit) in state.iter().enumerate() {
        sink.add_some([condition.map(|holds| !holds), Some(if value >> place & 1 == 1 { bit } else { !bit })]);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::run::{Engine, Options, Technique};
    use crate::testing::*;

    #[test]
    fn positions_do_not_repeat_along_any_loop_of_a_board() {
        for squares in [4, 6, 7, 30, 31, 42, 43, 210, 211, 1302, 1303, 6510, 6511, 165_355, MAX_SQUARES] {
            let registers = registers(squares);
            let position =
                |at: usize| (at % 2, registers.iter().map(|register| register.state(at)).collect::<Vec<_>>());
            assert_eq!((0..squares).map(position).collect::<BTreeSet<_>>().len(), squares);
        }
    }

    /// Tests the formula by itself. The engine's quick checks for unsolvable boards are skipped, and the test fails if
    /// a subtour clause has to be added.
    #[test]
    fn the_formula_is_satisfiable_exactly_if_there_is_a_route_and_every_model_is_one() {
        let mut seen = [0; 2];
        let boards = questions(1500, 5).chain(subtle(100, 6, 7)).chain(assorted(100, 6));
        for (number, board) in boards.filter(|board| board.open_count() > 0).enumerate() {
            let config = crate::run::Config::from(Engine::SatEager).switched(Technique::Faces, number % 3 > 0);
            // Merging loops into one would hide a wrong model that has several loops.
            let config = config.switched(Technique::Merge, false);
            let run = &mut Options::default().with_config(config).begin();
            let mut sat = Sat::new(run);
            let mut encoding = encode(&board, &mut sat, run).unwrap();
            let found = refine(&mut encoding, &mut sat, u64::MAX, run).unwrap().found();
            let all = all_routes(&board);
            assert!(found.map_or(all.is_empty(), |route| all.contains(&pairs_of(&route))), "{board:?}");
            assert_eq!((run.stats.rounds, run.stats.lemmas), (1, 0), "{board:?}");
            seen[usize::from(all.is_empty())] += 1;
        }
        assert!(seen.iter().all(|&count| count > 200), "{seen:?}");
    }

    /// Each board has two components, and each component has a loop through all its squares. The second loop grows from
    /// board to board, until its length exceeds the period of any one register.
    #[test]
    fn no_length_of_a_second_loop_slips_through() {
        for length in 2..120 {
            let board = build(2, length + 3, |at| at.x != 2);
            let run = &mut Options::default().engine(Engine::SatEager).begin();
            let mut sat = Sat::new(run);
            encode(&board, &mut sat, run).unwrap();
            assert!(sat.decide(run).unwrap().is_none(), "{length}");
        }
    }
}
