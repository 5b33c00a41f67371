//! The schedule of the default engine. The engine's techniques take turns to run, each for one *time slice*. The
//! schedule lists these techniques, says when each applies, and sets their budgets.
//!
//! The techniques share a cycle cover (2-factor). A loop of the cover is *stuck* if no 2-opt swap can merge it with
//! another loop. Each technique tries either to remove stuck loops or to prove that the board has no route.
//!
//! Work is counted in *steps*. A step is about the work of visiting one square. The budget of steps for one slice is
//! called the slice's *effort*. Each technique has an [`Entry`] in the schedule, and the entry is charged for the steps
//! of its slices. The next slice goes to the entry with the lowest value of (steps charged so far) + [`Entry::wait`].
//!
//! A technique must follow these rules:
//!
//! - It may change the cover of the [`Prepared`] state, but the result must again be a cycle cover.
//! - It must count its steps on the run's meter, and stop when it has roughly used up its effort.
//! - Each slice must end with a route, with a refutation that can be certified, or with the board undecided.
//! - If it needs to keep data for its next slice, it must store the data in `Prepared::learned`.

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
    /// Whether the technique can run now. The scheduler calls `applies` and `wait` each time that it chooses an entry,
    /// so both functions must be cheap.
    pub applies: fn(&Prepared) -> bool,
    /// A delay, in steps. The larger the wait, the later the entry gets its first slice. Entries whose wait is 0 start
    /// in the order in which they are listed.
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
    /// Like `Doubling`, but for a technique that makes small, local changes to the cover. Such a technique removes most
    /// stuck loops with little effort.
    Local,
    /// For a technique that trades difficult loops for easy ones. It removes stuck loops that the `Local` entries have
    /// failed to remove, but it creates new stuck loops as it does so.
    ///
    /// The `Local` entries can remove most of the new loops with little effort. But their earlier failures have made
    /// their efforts large. So whenever a `Trading` entry changes the number of stuck loops, the scheduler resets each
    /// `Local` entry to its initial effort.
    ///
    /// While there are many stuck loops, the effort of a `Trading` entry stays the same. Its slices thus stay short,
    /// and the `Local` entries run often. While there are few stuck loops, the effort doubles as for `Doubling`.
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

/// The values that are common to the two entries for the *barrier search*. This is a local search that tries to turn a
/// cycle cover into a single loop. The module `merge::barriers` explains how it works.
///
/// The two entries differ in the cover that the search starts from. The first entry uses the shared cover
/// ([`Start::AsItIs`]). The second entry builds new covers from scratch ([`Start::Harmonic`]).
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
        // Applying Grinberg's theorem costs less than the first slice of the barrier search. So this entry should never
        // wait longer than the barrier search does.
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
        // One long run of the search seldom does better than several short runs. So extra effort is split between
        // making more runs and making each run longer. The number of runs and the length of a run both grow as the
        // square root of the effort.
        turn: |state, effort, run| {
            let scale = effort / Config::first_harmonic(state.squares());
            barriers(state, Start::Harmonic { runs: scale / scale.isqrt() }, effort, run)
        },
        ..BARRIERS
    },
    Entry {
        stage: Stage::Guided,
        switch: Some(Technique::Guided),
        // This entry runs a SAT solver that is guided by maximum flow. The entry adds clauses against each stuck loop.
        // The longer the loop, the more those clauses slow the solver down. So this entry's wait grows with the total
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
    // Setting `is_ahead` asks the scheduler to give this entry more time. A search from a new cover earns that time if
    // it does much better than the other techniques have done. For example, suppose that they have never brought the
    // shared cover below 9 stuck loops (`fewest_stuck`). The search must then get down to 2/3 × 9 = 6 stuck loops.
    //
    // A search from the shared cover never sets `is_ahead`. It begins with the progress that the other techniques have
    // made, so a low number of stuck loops is no sign that the search itself is doing well.
    Ok(SliceResult { outcome, is_ahead: start != Start::AsItIs && stuck + stuck.div_ceil(2) <= state.fewest_stuck })
}

/// The [`Entry::wait`] of the entry that starts the barrier search from the shared cover. The wait is long enough for
/// the `Patches` entry to make one attempt at each loop that was stuck at the start.
fn barriers_wait(state: &Prepared) -> u64 {
    let per_square = match state.first_stuck > Config::FEW_LOOPS as u64 {
        true => Config::BARRIERS_WAIT_AMONG_MANY_LOOPS,
        false => Config::BARRIERS_WAIT,
    };
    per_square * state.squares() + Config::FIRST_PATCH * state.first_stuck
}

/// Runs lazy subtour elimination on a SAT encoding of the whole board, for about `effort` steps. The variables' initial
/// phases come from the shared cover. The solver starts with the lemmas (learned constraints) that earlier slices have
/// saved. If the board stays undecided, the old and new lemmas are saved for the next slice.
fn full_encoding(state: &mut Prepared, effort: u64, run: &mut Run) -> Result<Outcome, Stop> {
    let (board, cover, lemmas) = (state.board, state.cover.cover(), &mut state.learned.lemmas);
    run.replace_lemmas(std::mem::take(lemmas));
    let outcome = sat::solve(board, Some(cover), run.meter.steps().saturating_add(effort), run)?;
    if outcome.is_open() {
        *lemmas = run.replace_lemmas(Vec::new());
    }
    Ok(outcome)
}
