//! The schedule of the default engine. It lists the techniques that get time slices, says when each applies, and sets
//! their budgets.
//!
//! The techniques share a cycle cover (2-factor). A loop of the cover is *stuck* if no 2-opt swap can merge it with
//! another loop. Each technique tries either to remove stuck loops or to refute the board.
//!
//! Work is counted in *steps*, each about one visit to a square. Each [`Entry`] of the schedule is charged for the
//! steps of its time slices. The next slice goes to the entry for which (steps charged so far) + [`Entry::wait`] is
//! lowest. The budget of steps for one slice is called its *effort*.
//!
//! A technique must follow these rules:
//!
//! - It may change the cover of the [`Prepared`] state, but the result must again be a cycle cover.
//! - It must count its steps on the run's meter, and stop when it has roughly used up its effort.
//! - It ends each slice with a solution, with a refutation that can be proved, or with the board undecided.
//! - It stores anything that it needs for its next slice in `Prepared::learned`.

use super::state::{Prepared, total_length};
use super::{SliceResult, cases, guided, patch, tables};
use crate::merge::{Start, cross_barriers};
use crate::run::{Config, Outcome, Run, Stage, Stop, Technique};
use crate::sat::MAX_SQUARES;
use crate::{grinberg, sat};

/// One technique of the schedule.
pub struct Entry {
    pub stage: Stage,
    /// The switch that turns the technique off, if it has one.
    pub switch: Option<Technique>,
    /// Whether the technique can run now. Both `applies` and `wait` are called before every slice of any entry, so both
    /// must be cheap.
    pub applies: fn(&Prepared) -> bool,
    /// The entry gets its first slice once each of the other entries has been charged about this many steps. Entries
    /// with no wait start in the order of the schedule.
    pub wait: fn(&Prepared) -> u64,
    /// The effort of the first slice. If the technique works on one stuck loop at a time, each loop gets this effort.
    pub effort: fn(&Prepared) -> u64,
    pub turns: Repetition,
    /// Runs one slice with the given effort.
    pub turn: fn(&mut Prepared, u64, &mut Run) -> Result<SliceResult, Stop>,
}

/// How an entry's time slices repeat, and how their effort changes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Repetition {
    /// The entry gets a single slice.
    Once,
    /// The entry gets repeated slices. The effort doubles after each slice that removes less than two thirds of the
    /// stuck loops.
    Doubling,
    /// Like `Doubling`, except that this entry's effort is reset to its first value whenever a `Trading` entry changes
    /// the number of stuck loops. The cover may then have new loops, which a small effort can remove.
    Local,
    /// For a technique that trades hard stuck loops for new loops, most of which a `Local` entry can remove easily.
    /// While there are many stuck loops, the effort stays the same, so that the `Local` entries get frequent slices.
    /// While there are few stuck loops, the effort doubles as for `Doubling`.
    Trading,
}

/// The default values for an entry: a single slice, with no wait, on any board.
const USUAL: Entry = Entry {
    stage: Stage::Merging,
    switch: None,
    applies: |_| true,
    wait: |_| 0,
    effort: |_| 0,
    turns: Repetition::Once,
    turn: |_, _, _| Ok(Outcome::Open.into()),
};

/// The values that the two entries for the barrier search have in common.
///
/// A *barrier* is an unused edge that no swap can bring into the cover. Barriers can form a fence around a stuck loop.
/// The *barrier search* is a local search that tries to break such fences. One entry starts the search from the shared
/// cover. The other entry starts it from *harmonic* covers, in which the barriers are spread evenly over the board.
const BARRIERS: Entry = Entry {
    stage: Stage::Barriers,
    switch: Some(Technique::Barriers),
    applies: |state| state.squares() <= Config::MOST_SQUARES_FOR_BARRIERS,
    turns: Repetition::Doubling,
    ..USUAL
};

pub const SCHEDULE: &[Entry] = &[
    Entry {
        stage: Stage::Grinberg,
        switch: Some(Technique::Grinberg),
        applies: |state| !state.has_summed && !state.board.goal().is_tour(),
        // Applying Grinberg's theorem costs less than the first slice of the barrier search, so this entry's wait is
        // capped at `barriers_wait`.
        wait: |state| (Config::GRINBERG_WAITS * state.squares()).min(barriers_wait(state)),
        turn: |state, _, run| grinberg::solve(state.board, run).map(SliceResult::from),
        ..USUAL
    },
    Entry {
        switch: Some(Technique::LocalSearch),
        effort: |_| Config::FIRST_FREEING,
        turns: Repetition::Local,
        turn: |state, effort, run| {
            let effort = effort.min(Config::LONGEST_FREEING);
            state.each_loop(|cover, cell| cover.free(cell, effort, &mut run.meter)).map(SliceResult::from)
        },
        ..USUAL
    },
    Entry {
        stage: Stage::Patches,
        switch: Some(Technique::Patches),
        wait: |_| 1,
        effort: |_| Config::FIRST_PATCH,
        turns: Repetition::Local,
        turn: |state, effort, run| {
            state.each_loop(|cover, cell| patch::mend(cover, cell, effort, &mut run.meter)).map(SliceResult::from)
        },
        ..USUAL
    },
    Entry {
        wait: barriers_wait,
        effort: |state| Config::FIRST_BARRIERS * state.squares(),
        turn: |state, effort, run| barriers(state, Start::AsItIs, effort, run),
        ..BARRIERS
    },
    Entry {
        wait: |state| Config::first_harmonic(state.squares()) / Config::HARMONIC_WAITS_A_PART,
        effort: |state| Config::first_harmonic(state.squares()),
        // Running the search for longer seldom does better than restarting it. So extra effort is shared between more
        // runs and longer runs: the number of runs and their length both grow as the square root of the effort.
        turn: |state, effort, run| {
            let scale = effort / Config::first_harmonic(state.squares());
            barriers(state, Start::Harmonic { runs: scale / scale.isqrt() }, effort, run)
        },
        ..BARRIERS
    },
    Entry {
        stage: Stage::Guided,
        switch: Some(Technique::Guided),
        // This entry is lazy subtour elimination with a SAT solver, guided by maximum flow. The clauses against a loop
        // add work to every round of solving, in proportion to the loop's length. So the wait grows with the total
        // length of the stuck loops.
        wait: |state| {
            Config::GUIDING_WAITS * state.squares() + Config::LEMMA_STEPS_PER_SQUARE * total_length(&state.stuck)
        },
        effort: |state| Config::first_try(state.squares()),
        turns: Repetition::Trading,
        turn: |state, effort, run| guided::turn(state, effort, run).map(SliceResult::from),
        ..USUAL
    },
    Entry {
        stage: Stage::Cases,
        switch: Some(Technique::Cases),
        wait: |state| Config::CASES_WAIT * state.squares(),
        effort: |state| Config::FIRST_CASES_SLICE * state.squares(),
        turns: Repetition::Doubling,
        turn: cases::turn,
        ..USUAL
    },
    Entry {
        stage: Stage::Tables,
        switch: Some(Technique::Tables),
        wait: |state| Config::TABLES_WAIT * state.squares(),
        effort: |state| Config::first_tables(state.squares()),
        turns: Repetition::Doubling,
        turn: tables::turn,
        ..USUAL
    },
    Entry {
        stage: Stage::Sat,
        switch: None,
        applies: |state| state.board.area() <= MAX_SQUARES,
        wait: |state| Config::FULL_SLICE_PER_SQUARE * state.squares() / 4,
        effort: |state| Config::FULL_SLICE_PER_SQUARE * state.squares(),
        turns: Repetition::Doubling,
        turn: |state, effort, run| full_encoding(state, effort, run).map(SliceResult::from),
    },
];

/// Runs the barrier search on a copy of the cover. Each slice starts the search afresh, because an unlucky first few
/// moves can make the search very slow.
fn barriers(state: &mut Prepared, start: Start, effort: u64, run: &mut Run) -> Result<SliceResult, Stop> {
    let mut cover = state.cover.cover().clone();
    let stuck = cross_barriers(&mut cover, start, effort, &mut run.meter)?;
    let outcome = if stuck == 0 { Outcome::Found(cover.route(state.board)?) } else { Outcome::Open };
    // `is_ahead` tells the scheduler that the search is promising, so that it gets more time. The condition is
    // `stuck` ≤ 2/3 × (the lowest number of stuck loops that the shared cover has had). If the search started from the
    // shared cover, some improvement is to be expected and shows nothing, so `is_ahead` is then false.
    Ok(SliceResult { outcome, is_ahead: start != Start::AsItIs && stuck + stuck.div_ceil(2) <= state.fewest_stuck })
}

/// The [`Entry::wait`] for running the barrier search from the shared cover. The wait gives the `Patches` entry time
/// for one attempt at each of the initial stuck loops.
fn barriers_wait(state: &Prepared) -> u64 {
    let per_square = match state.first_stuck > Config::FEW_LOOPS as u64 {
        true => Config::BARRIERS_WAIT_AMONG_MANY_LOOPS,
        false => Config::BARRIERS_WAIT,
    };
    per_square * state.squares() + Config::FIRST_PATCH * state.first_stuck
}

/// Runs lazy subtour elimination on a SAT encoding of the whole board, for about `effort` steps. The variables' initial
/// phases come from the shared cover. The solver starts with the lemmas (learned constraints) of this entry's earlier
/// slices. If the board stays undecided, the old and new lemmas are saved for the next slice.
fn full_encoding(state: &mut Prepared, effort: u64, run: &mut Run) -> Result<Outcome, Stop> {
    let (board, cover, lemmas) = (state.board, state.cover.cover(), &mut state.learned.lemmas);
    run.replace_lemmas(std::mem::take(lemmas));
    let outcome = sat::solve(board, Some(cover), run.meter.steps().saturating_add(effort), run)?;
    if outcome.is_open() {
        *lemmas = run.replace_lemmas(Vec::new());
    }
    Ok(outcome)
}
