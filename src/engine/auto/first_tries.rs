//! The *first tries*: quick techniques that the default engine runs once each, in order.
//!
//! The engine begins with a cycle cover (2-factor) and merges its loops by 2-opt swaps. A loop that no swap can merge
//! is *stuck*. If any loop is stuck, the engine runs the quick techniques. They decide nearly every ordinary board, so
//! the engine rarely has to set up its more expensive techniques.
//!
//! The quick techniques are local search, Grinberg's theorem and *guided SAT*. Guided SAT is lazy subtour elimination
//! in which a maximum flow, rather than the SAT solver, enforces the degree constraints.

use super::guided;
use super::state::{Unprepared, total_length};
use crate::grinberg;
use crate::run::{Config, Outcome, Run, Stage, Stop, Technique};

/// One technique, with the conditions under which it is tried.
pub struct FirstTry {
    pub stage: Stage,
    /// The switch that turns the technique off.
    pub switch: Technique,
    pub applies: fn(&Unprepared) -> bool,
    pub attempt: fn(&mut Unprepared, &mut Run) -> Result<Outcome, Stop>,
}

pub const FIRST_TRIES: &[FirstTry] = &[
    FirstTry {
        stage: Stage::Merging,
        switch: Technique::LocalSearch,
        applies: |_| true,
        attempt: |state, run| {
            state.stuck = state.search.join(std::mem::take(&mut state.stuck), Config::FEW_LOOPS, &mut run.meter)?;
            Ok(Outcome::Open)
        },
    },
    FirstTry {
        stage: Stage::Grinberg,
        switch: Technique::Grinberg,
        // Apply Grinberg's theorem now only if its estimated cost is at most that of guided SAT, which runs next.
        // Otherwise a later stage of the engine applies the theorem.
        applies: |state| {
            let cost = Config::GRINBERG_COST * state.board.area() as u64;
            !state.board.goal().is_tour() && guiding_estimate(state).is_some_and(|estimate| cost <= estimate)
        },
        attempt: |state, run| {
            state.has_summed = true;
            grinberg::solve(state.board, run)
        },
    },
    FirstTry {
        stage: Stage::Guided,
        switch: Technique::Guided,
        applies: |state| guiding_estimate(state).is_some_and(|estimate| estimate <= Config::first_try(state.squares())),
        attempt: guided::first_try,
    },
];

/// Estimates the cost of [`guided::first_try`] in steps. A step is about one visit to a square. Returns `None` if so
/// many loops are stuck that guided SAT should be skipped.
fn guiding_estimate(state: &Unprepared) -> Option<u64> {
    (state.stuck.len() <= Config::FEW_LOOPS).then(|| Config::first_try_estimate(total_length(&state.stuck)))
}
