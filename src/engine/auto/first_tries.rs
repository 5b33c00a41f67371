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

/// Runs the first tries. Returns `Open` (undecided) if loops are still stuck afterwards.
pub fn attempt(state: &mut Unprepared, run: &mut Run) -> Result<Outcome, Stop> {
    let board = state.board;
    if !state.stuck.is_empty() && run.config.uses(Technique::LocalSearch) {
        run.enter(Stage::Merging);
        state.stuck = state.search.join(std::mem::take(&mut state.stuck), Config::FEW_LOOPS, &mut run.meter)?;
    }
    if state.stuck.is_empty() {
        return state.search.cover().route(board).map(Outcome::Found);
    } else if state.stuck.len() > Config::FEW_LOOPS {
        return Ok(Outcome::Open);
    }
    // Apply Grinberg's theorem now only if its estimated cost is at most that of guided SAT, which runs next. Otherwise
    // a later stage of the engine applies the theorem.
    let grinberg_cost = Config::GRINBERG_COST * board.area() as u64;
    let guided_cost = Config::first_try_estimate(total_length(&state.stuck));
    if run.config.uses(Technique::Grinberg) && !board.goal().is_tour() && grinberg_cost <= guided_cost {
        run.enter(Stage::Grinberg);
        state.has_summed = true;
        if let Outcome::Refuted(reason) = grinberg::solve(board, run)? {
            return Ok(Outcome::Refuted(reason));
        }
    }
    if run.config.uses(Technique::Guided) && guided_cost <= Config::first_try(state.squares()) {
        run.enter(Stage::Guided);
        return guided::first_try(state, run);
    }
    Ok(Outcome::Open)
}
