//! The techniques of `auto`: when each applies, and what it costs.
//!
//! A turn may read the board, and change the cover of the [`State`] if it leaves it complete. It
//! charges its work to the meter and stops after about its effort. It ends with a route, with a
//! reason that can be proved, or open. What it keeps for its next turn goes into `State::learned`.

use super::state::{State, prepare};
use super::{guided, patch, tables};
use crate::merge::{Start, cross_barriers};
use crate::run::{Config, Outcome, Run, Stage, Stop, Technique};
use crate::sat::MAX_SQUARES;
use crate::{grinberg, sat};

pub struct Entry {
    pub stage: Stage,
    pub switch: Option<Technique>,
    /// It is asked before every turn of any entry, as `wait` is, so both must be cheap.
    pub applies: fn(&State) -> bool,
    /// The steps that the others may be charged before it goes. Those with none go in their order.
    pub wait: fn(&State) -> u64,
    /// The steps of its first turn: for each stuck loop, if it takes them one by one.
    pub effort: fn(&State) -> u64,
    pub turns: Turns,
    pub turn: fn(&mut State, u64, &mut Run) -> Result<Outcome, Stop>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Turns {
    Once,
    /// Again and again, with twice the effort after a turn that removed few loops.
    Doubling,
    /// The same, but from its first effort again when the stuck loops have been traded.
    Local,
    /// It trades stubborn loops for new ones, most of which are easy. So while there are many, its
    /// turns stay short, with local ones between.
    Trading,
}

/// What an entry need not repeat: one turn, at once, on any board.
const USUAL: Entry = Entry {
    stage: Stage::Merging,
    switch: None,
    applies: |_| true,
    wait: |_| 0,
    effort: |_| 0,
    turns: Turns::Once,
    turn: |_, _, _| Ok(Outcome::Open),
};

const BARRIERS: Entry = Entry {
    stage: Stage::Barriers,
    switch: Some(Technique::Barriers),
    applies: |state| state.squares() <= Config::MOST_SQUARES_FOR_BARRIERS,
    turns: Turns::Doubling,
    ..USUAL
};

pub const SCHEDULE: &[Entry] = &[
    Entry { switch: Some(Technique::LocalSearch), turn: local_search, ..USUAL },
    Entry {
        stage: Stage::Grinberg,
        switch: Some(Technique::FaceParity),
        applies: |state| !state.board.goal().is_tour(),
        wait: |state| match goes_before_guiding(state, Config::GRINBERG_COST * state.board.area() as u64) {
            true => 0,
            // It costs less than a first turn across barriers.
            false => (Config::GRINBERG_WAITS * state.squares()).min(barriers_wait(state)),
        },
        turn: |state, _, run| grinberg::solve(state.board, run),
        ..USUAL
    },
    Entry {
        stage: Stage::Guided,
        switch: Some(Technique::Guided),
        applies: |state| may_try_guiding(state) && first_try_estimate(state) <= Config::first_try(state.squares()),
        effort: |state| Config::first_try(state.squares()),
        turn: guided::first_try,
        ..USUAL
    },
    Entry {
        stage: Stage::Sat,
        applies: |state| state.learned.window_is_full && state.board.area() <= MAX_SQUARES,
        effort: |_| Config::FIRST_FULL_TURN,
        turn: full_encoding,
        ..USUAL
    },
    // Only a board that resists the entries above pays for this. Those below find the cover indexed.
    Entry { stage: Stage::Propagation, turn: prepare, ..USUAL },
    Entry {
        switch: Some(Technique::LocalSearch),
        effort: |_| Config::FIRST_FREEING,
        turns: Turns::Local,
        turn: |state, effort, run| {
            state.each_loop(|cover, cell| cover.free(cell, effort.min(Config::LONGEST_FREEING), &mut run.meter))
        },
        ..USUAL
    },
    Entry {
        stage: Stage::Patches,
        switch: Some(Technique::Patches),
        wait: |_| 1,
        effort: |_| Config::FIRST_PATCH,
        turns: Turns::Local,
        turn: |state, effort, run| state.each_loop(|cover, cell| patch::mend(cover, cell, effort, &mut run.meter)),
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
        // A long run seldom gains on a fresh one, so more effort goes half into more runs.
        turn: |state, effort, run| {
            let scale = effort / Config::first_harmonic(state.squares());
            barriers(state, Start::Harmonic { runs: scale / scale.isqrt() }, effort, run)
        },
        ..BARRIERS
    },
    Entry {
        stage: Stage::Guided,
        switch: Some(Technique::Guided),
        // A lemma costs the length of its loop, in every round.
        wait: |state| {
            Config::GUIDING_ALL_WAITS * state.squares() + Config::LEMMA_STEPS_PER_SQUARE * state.stuck_length()
        },
        effort: |state| Config::first_try(state.squares()),
        turns: Turns::Trading,
        turn: guided::all_loops,
        ..USUAL
    },
    Entry {
        stage: Stage::Guided,
        switch: Some(Technique::Guided),
        wait: |state| Config::GUIDING_EACH_WAITS * state.squares(),
        effort: |_| Config::FIRST_GUIDE,
        turns: Turns::Doubling,
        turn: guided::each_loop,
        ..USUAL
    },
    Entry {
        stage: Stage::Tables,
        switch: Some(Technique::Tables),
        wait: |state| Config::TABLES_WAIT * state.squares(),
        effort: |state| Config::first_tables(state.squares()),
        turns: Turns::Doubling,
        turn: tables::turn,
        ..USUAL
    },
    Entry {
        stage: Stage::Sat,
        switch: None,
        applies: |state| state.board.area() <= MAX_SQUARES,
        wait: |state| Config::FULL_TURN_PER_SQUARE * state.squares() / 4,
        effort: |state| Config::FULL_TURN_PER_SQUARE * state.squares(),
        turns: Turns::Doubling,
        turn: full_encoding,
    },
];

fn local_search(state: &mut State, _: u64, run: &mut Run) -> Result<Outcome, Stop> {
    let plain = state.plain.as_mut().ok_or(Stop::Fault)?;
    state.stuck = plain.join(std::mem::take(&mut state.stuck), Config::FEW_LOOPS, &mut run.meter)?;
    Ok(Outcome::Open)
}

/// The search across barriers, on a copy of the cover. Each turn is a restart, since the time that
/// it needs depends much on its first moves.
fn barriers(state: &mut State, start: Start, effort: u64, run: &mut Run) -> Result<Outcome, Stop> {
    let mut cover = state.cover()?.clone();
    let stuck = cross_barriers(&mut cover, start, effort, &mut run.meter)?;
    // From the shared cover, any search gets a little ahead.
    state.is_ahead = start != Start::AsItIs && stuck + stuck.div_ceil(2) <= state.fewest_stuck;
    if stuck == 0 { cover.route(state.board).map(Outcome::Found) } else { Ok(Outcome::Open) }
}

/// Patches first get a try at each loop that the first tries left.
fn barriers_wait(state: &State) -> u64 {
    let loops = state.learned.first_stuck;
    Config::barriers_wait(loops) * state.squares() + Config::FIRST_PATCH * loops
}

/// The SAT loop on the whole board, with the cover as its first guess.
fn full_encoding(state: &mut State, effort: u64, run: &mut Run) -> Result<Outcome, Stop> {
    run.replace_lemmas(std::mem::take(&mut state.learned.lemmas));
    let outcome = sat::solve(state.board, Some(state.cover()?), run.meter.steps().saturating_add(effort), run)?;
    if outcome.is_open() {
        state.learned.lemmas = run.replace_lemmas(Vec::new());
    }
    Ok(outcome)
}

/// Whether the stuck loops are few enough for a first guided try, which comes before the board is prepared.
fn may_try_guiding(state: &State) -> bool {
    state.plain.is_some() && state.stuck.len() <= Config::FEW_LOOPS
}

fn goes_before_guiding(state: &State, cost: u64) -> bool {
    may_try_guiding(state) && cost <= first_try_estimate(state)
}

fn first_try_estimate(state: &State) -> u64 {
    Config::first_try_estimate(state.stuck_length())
}
