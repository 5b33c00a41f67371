//! The techniques of `auto`: when each applies, and what it costs.
//!
//! A turn may read the board, and change the cover of the [`State`] if it leaves it complete. It
//! charges its work to the meter and stops after about its effort. It ends with a route, with a
//! reason that can be proved, or open. What it keeps for its next turn goes into `State::learned`.

use super::state::{State, prepare};
use super::{guided, patch};
use crate::graph::Loop;
use crate::merge::LocalSearch;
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

pub const SCHEDULE: &[Entry] = &[
    Entry { switch: Some(Technique::LocalSearch), turn: local_search, ..USUAL },
    Entry {
        stage: Stage::Grinberg,
        switch: Some(Technique::FaceParity),
        applies: |state| !state.board.goal().is_tour(),
        wait: |state| match state.board.area() <= Config::SMALL_BOARD || state.learned.has_rooms {
            true => 0,
            false => Config::GRINBERG_WAITS * state.squares(),
        },
        turn: |state, _, run| grinberg::solve(state.board, run),
        ..USUAL
    },
    Entry {
        stage: Stage::Guided,
        switch: Some(Technique::Guided),
        applies: |state| state.plain.is_some() && state.stuck.len() <= Config::FEW_LOOPS && !state.learned.has_rooms,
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
        stage: Stage::Plateau,
        switch: Some(Technique::Plateau),
        effort: |_| Config::FIRST_WALK,
        turns: Turns::Local,
        turn: |state, effort, run| state.each_loop(|cover, _, cell| cover.walk(cell, effort, &mut run.meter)),
        ..USUAL
    },
    Entry {
        stage: Stage::Patches,
        switch: Some(Technique::Patches),
        wait: |_| 1,
        effort: |_| Config::FIRST_PATCH,
        turns: Turns::Local,
        turn: |state, effort, run| {
            state.each_loop(|cover, learned, cell| {
                patch::mend(cover, learned.necks.as_ref().ok_or(Stop::Fault)?, cell, effort, &mut run.meter)
            })
        },
        ..USUAL
    },
    Entry {
        stage: Stage::Guided,
        switch: Some(Technique::Guided),
        // A lemma costs the length of its loop, in every round.
        wait: |state| {
            let length: usize = state.stuck.iter().map(|stuck| stuck.length).sum();
            Config::GUIDING_ALL_WAITS * state.squares() + Config::LEMMA_STEPS_PER_SQUARE * length as u64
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
    state.learned.has_rooms = state.board.area() > Config::SMALL_BOARD && looks_like_rooms(plain, &state.stuck);
    Ok(Outcome::Open)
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

/// Whether most stuck loops meet the others only at doors, and some at over three.
/// That is how a board looks when Grinberg's sum is in the way.
fn looks_like_rooms(search: &mut LocalSearch, loops: &[Loop]) -> bool {
    let (mut only_doors, mut most_doors) = (0, 0);
    for found in loops {
        let exits = search.exits(found.cell);
        if exits.iter().all(|&(cell, way)| search.cover().is_door(cell, way)) {
            (only_doors, most_doors) = (only_doors + 1, most_doors.max(exits.len()));
        }
    }
    2 * only_doors > loops.len() && most_doors > 3
}
