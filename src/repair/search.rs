//! The top level of the search for a repair. A repair gives a board a route by as few *edits* as possible, where an
//! edit blocks or opens one square.
//!
//! The main solver (the *engine*) first checks whether any edit is needed. The search then lists the *parts* of the
//! board ([`Subboard`]) in which the repaired route could lie. For example, a circuit must lie within one biconnected
//! component. In each part the search builds a *draft*, which is a candidate route. The draft implies the edits: if it
//! misses an open square, that square must be blocked, and if it enters a blocked square, that square must be opened.
//!
//! Two methods then take turns, and the turns double in length after each round. Local search changes the drafts so
//! that they need fewer edits. A SAT solver raises the lower bound on the number of edits. The search ends when the
//! best repair meets the lower bound, or when the budget of work is spent. Work is counted in deterministic *steps*, so
//! a run is reproducible.

use std::collections::VecDeque;
use std::fmt::Arguments;

use fixedbitset::FixedBitSet;

use super::draft::Draft;
use super::engine_calls::{decide_within, fullest_circuit};
use super::subboard::{Subboard, ground};
use super::{Edit, Repair, RepairError, RepairOptions, exact};
use crate::board::{Board, Colour, Region, Square};
use crate::graph::{Cover, biconnected_components};
use crate::run::{Config, Meter, Outcome, Run, Stop};
use crate::text::counted;

/// The state of the search within one part.
struct Attempt {
    part: Subboard,
    draft: Draft,
    /// A lower bound on the number of edits, if the repaired route lies in this part.
    bound: usize,
    /// The number of drafts begun so far.
    drafts: u32,
    /// The steps of local search spent on the current draft.
    age: u64,
    /// If this many more steps of local search do not improve the draft, it is replaced by a new draft.
    patience: u64,
}

struct Repairer<'a> {
    board: &'a Board,
    allowed: &'a RepairOptions,
    progress: &'a mut dyn FnMut(Arguments),
    best: Option<Repair>,
    /// A lower bound on the number of edits, whichever part holds the route. It comes from counting the open squares of
    /// each colour, or from the engine's proof that the unedited board has no route.
    floor: usize,
    /// A lower bound on the number of edits, if the route lies in a part that is not yet in `attempts`.
    untried: usize,
    attempts: Vec<Attempt>,
    /// Whether any draft has been finished. Until then, `best` is only a fallback, which might block nearly the whole
    /// board.
    is_drafted: bool,
}

pub fn search(
    board: &Board,
    allowed: &RepairOptions,
    run: &mut Run,
    progress: &mut dyn FnMut(Arguments),
) -> Result<Repair, RepairError> {
    let floor = board.tally().surplus(Colour::White).unsigned_abs() as usize;
    let (spare, fewest_squares) = if board.goal().is_tour() { (1, 1) } else { (0, 4usize) };
    let floor = floor.saturating_sub(spare).max(fewest_squares.saturating_sub(board.open_count()));
    let mut search =
        Repairer { board, allowed, progress, best: None, floor, untried: 0, attempts: Vec::new(), is_drafted: false };
    let stopped = search.run(run).err();
    let lower_bound = search.lower_bound();
    match (search.best, stopped) {
        (Some(best), _) if stopped == Some(Stop::Fault) || lower_bound > best.edits() => Err(Stop::Fault.into()),
        (Some(best), Some(stop)) if !search.is_drafted && best.edits() > Config::ROUGH_REPAIR * lower_bound => {
            Err(stop.into())
        }
        (Some(best), _) => Ok(Repair { lower_bound, stopped: stopped.filter(|_| lower_bound < best.edits()), ..best }),
        (None, Some(stop)) => Err(stop.into()),
        (None, None) if lower_bound < usize::MAX => Err(Stop::OutOfWork.into()),
        (None, None) => Err(RepairError::Impossible),
    }
}

/// The squares that can be reached both from a possible start of the tour and from a possible end. `ground` is a
/// copy of `board` in which a square is open if a repaired route is allowed to enter it.
fn within_reach(board: &Board, ground: &Board, meter: &mut Meter) -> Result<Region, Stop> {
    let mut within = FixedBitSet::with_capacity(board.area());
    within.extend(ground.open_squares().map(|square| board.index(square)));
    let places: [VecDeque<Square>; 2] = [board.first_squares().collect(), board.last_squares().collect()];
    for mut due in places.into_iter().filter(|places| !places.is_empty()) {
        let mut reached = FixedBitSet::with_capacity(board.area());
        reached.extend(due.iter().map(|&square| board.index(square)));
        while let Some(square) = due.pop_front() {
            meter.spend(2)?;
            due.extend(ground.neighbours(square).filter(|&next| !reached.put(board.index(next))));
        }
        within.intersect_with(&reached);
    }
    Ok(Region::from_sorted(within.ones().map(|index| board.square(index))))
}

impl Repairer<'_> {
    fn edits(&self) -> usize {
        self.best.as_ref().map_or(usize::MAX, Repair::edits)
    }

    /// Strengthens a lower bound on the number of edits. The result is at least `self.floor`.
    ///
    /// If a circuit is sought, the bound is also rounded up to the right parity. A circuit needs an even number of open
    /// squares, and each edit changes that number by one. So edits ≡ (open squares of the unedited board) mod 2.
    fn raised(&self, bound: usize) -> usize {
        let bound = bound.max(self.floor);
        bound.saturating_add((bound ^ self.board.open_count()) & usize::from(!self.board.goal().is_tour()))
    }

    fn lower_bound(&self) -> usize {
        self.raised(self.attempts.iter().map(|attempt| attempt.bound).fold(self.untried.min(self.edits()), usize::min))
    }

    fn run(&mut self, run: &mut Run) -> Result<(), Stop> {
        let mut slice = Config::REPAIR_SLICE + Config::REPAIR_SLICE_PER_SQUARE * self.board.open_count() as u64;
        self.try_unchanged(slice, run)?;
        if self.best.is_none() {
            self.draft_parts(run)?;
        }
        self.untried = usize::MAX;
        let (budget, mut engine_due) = (self.allowed.budget, 0);
        while self.lower_bound() < self.edits() && run.meter.steps() < budget {
            let share = |run: &Run, steps: u64| steps.min(budget.saturating_sub(run.meter.steps()));
            for index in 0..self.attempts.len() {
                self.improve(index, share(run, slice), run)?;
                self.raise_bound(index, share(run, slice / 2), run)?;
            }
            // The engine starts from scratch on every call, so it is given a few long turns, not many short ones.
            if slice >= engine_due {
                engine_due = slice.saturating_mul(Config::ENGINE_SLICE_GROWTH);
                self.try_unchanged(share(run, engine_due.saturating_mul(2)), run)?;
            }
            slice = slice.saturating_mul(2).min(budget);
        }
        Ok(())
    }

    /// Runs the engine on the unedited board for at most `steps`, unless the board is already known to need an edit.
    fn try_unchanged(&mut self, steps: u64, run: &mut Run) -> Result<(), Stop> {
        if self.lower_bound() == 0 {
            match decide_within(self.board, steps, run)? {
                Outcome::Found(circuit) => {
                    let (board, blocked, opened) = (self.board.clone(), Vec::new(), Vec::new());
                    self.best = Some(Repair { board, circuit, blocked, opened, lower_bound: 0, stopped: None });
                }
                Outcome::Refuted(_) => self.floor = 1,
                Outcome::Open => {}
            }
        }
        Ok(())
    }

    /// Whether the options allow every open square outside `squares` to be blocked.
    fn may_keep_only(&self, squares: &Region) -> bool {
        match self.allowed.only {
            Some(Edit::Open) => self.board.open_squares().all(|square| squares.contains(square)),
            _ => self.allowed.kept_start(self.board).is_none_or(|start| squares.contains(start)),
        }
    }

    /// The best repair whose tour consists of a single square, if there is such a repair. A draft always has edges, so
    /// it cannot represent such a tour.
    fn one_square(&self) -> Result<Option<Repair>, Stop> {
        let (board, ends) = (self.board, self.board.ends());
        let to_open = board.blocks().take(usize::from(self.allowed.only != Some(Edit::Block)));
        let fits = |&only: &Square| ends.allows_both([only; 2]) && self.may_keep_only(&Region::from_sorted([only]));
        let only = board.open_squares().chain(to_open).find(fits);
        only.map(|only| Repair::new(board, |square| square == only, only, Vec::new())).transpose()
    }

    /// Makes a first draft for each part that could hold the best repair. If the board has no walls and a circuit is
    /// sought, this method is sure to find a repair if any exists.
    fn draft_parts(&mut self, run: &mut Run) -> Result<(), Stop> {
        let (board, allowed) = (self.board, self.allowed);
        if board.goal().is_tour() {
            self.best = self.one_square()?;
            let ground = ground(board, allowed)?;
            let squares = within_reach(board, &ground, &mut run.meter)?;
            self.untried = usize::MAX;
            if squares.len() > 1 && self.may_keep_only(&squares) {
                self.begin(Subboard::of(board, allowed, &ground, &squares)?, run)?;
            }
        } else if allowed.only == Some(Edit::Block) || board.walls().next().is_some() {
            let ground = ground(board, allowed)?;
            let mut components = biconnected_components(&ground, &mut run.meter)?;
            components.retain(|each| self.may_keep_only(each));
            let missed =
                |component: &Region| board.open_count() - component.squares().filter(|&at| board.is_open(at)).count();
            components.sort_by_cached_key(missed);
            for (index, component) in components.iter().enumerate() {
                if self.raised(missed(component)) >= self.edits() {
                    break;
                }
                let part = Subboard::of(board, allowed, &ground, component)?;
                self.untried = components.get(index + 1).map_or(usize::MAX, missed);
                self.begin(part, run)?;
            }
        } else if board.rows().min(board.cols()) >= 2 {
            let part = Subboard::whole(board, allowed)?;
            if allowed.only == Some(Edit::Open) {
                let Some(circuit) = fullest_circuit(board, &part.ground, run)? else { return Ok(()) };
                self.best = Some(part.repair(board, &Cover::with_edges(&part.ground, circuit.edges()))?);
            }
            self.untried = usize::MAX;
            self.begin(part, run)?;
        }
        Ok(())
    }

    fn begin(&mut self, part: Subboard, run: &mut Run) -> Result<(), Stop> {
        let (draft, bound) = (Draft::new(&part, 0), part.outside);
        self.attempts.push(Attempt { part, draft, bound, drafts: 0, age: 0, patience: 0 });
        self.make_draft(self.attempts.len() - 1, run)?;
        let edits = self.edits();
        self.attempts.retain(|attempt| attempt.bound < edits);
        Ok(())
    }

    /// Builds the draft of `self.attempts[index]`, even if this work exceeds the budget. The caller must ensure that
    /// the draft has no edges yet.
    fn make_draft(&mut self, index: usize, run: &mut Run) -> Result<(), Stop> {
        let (began, hurry) = (run.meter.steps(), self.allowed.budget / 2);
        let Attempt { part, draft, bound, drafts, age, patience } = &mut self.attempts[index];
        let shortfall = draft.fill(part, &mut run.meter)?;
        // The shortfall is (open squares) − (used edges), and `fill` has made it as small as possible. A circuit has a
        // shortfall of 0, and a tour has a shortfall of 1. Each edit reduces the shortfall by at most 1, which gives a
        // lower bound on the number of edits.
        *bound = (*bound).max(part.outside + shortfall.saturating_sub(usize::from(part.ends.is_some())));
        if let Some(ends) = &part.ends {
            draft.load([]);
            if !draft.lay_path(part, ends, &mut run.meter)? {
                return Ok(());
            }
        } else {
            draft.tie_up(&mut run.meter)?;
        }
        draft.take_in_required(&mut run.meter)?;
        let joined = draft.join_all((began + hurry).min(self.allowed.budget), &mut run.meter);
        // If the draft misses a square that the repair is not allowed to block, local search tries to add that square.
        // Local search gets as many steps as have been spent on this draft so far.
        let outcome = joined.and_then(|()| draft.improve(usize::MAX, 2 * run.meter.steps() - began, &mut run.meter));
        if outcome.is_err() {
            draft.undo(0);
            draft.keep_best_loop();
        }
        let misses_start = self.best.is_none() && draft.edits().is_none() && part.may_block && part.ends.is_none();
        if draft.cover.cells().all(|cell| draft.degree(cell) == 0) || misses_start {
            draft.load(part.any_loop());
        } else {
            self.is_drafted |= joined.is_ok() && draft.edits().is_some();
        }
        // As in Luby restarts, `patience` is multiplied by 1, 2, 1, 4, 1, 2, 1, 8, … for successive drafts.
        *drafts += 1;
        (*age, *patience) = (0, (Config::DRAFT_PATIENCE * (run.meter.steps() - began)) << drafts.trailing_zeros());
        // `record` is slow on a large board, so skip it if both of these conditions hold:
        // - The run was stopped before any draft was finished.
        // - This draft has more than `ROUGH_REPAIR` × (lower bound) edits.
        //
        // Recording such a draft would be wasted work, because the function `search` returns an error rather than so
        // poor a repair.
        let edits = draft.edits().map_or(0, |edits| part.outside + edits);
        if outcome.is_ok() || self.is_drafted || edits <= Config::ROUGH_REPAIR.saturating_mul(self.lower_bound()) {
            self.record(index, run)?;
        }
        outcome
    }

    fn improve(&mut self, index: usize, steps: u64, run: &mut Run) -> Result<(), Stop> {
        let (goal, until) = (self.raised(self.attempts[index].bound), run.meter.steps().saturating_add(steps));
        while goal < self.edits() && run.meter.steps() < until {
            let Attempt { part, draft, age, patience, .. } = &mut self.attempts[index];
            if *patience == 0 {
                // The draft has stopped improving, so the search restarts with another random seed.
                *draft = Draft::new(part, run.meter.steps());
                self.make_draft(index, run)?;
                continue;
            }
            let (began, cost) = (run.meter.steps(), draft.cost);
            let slice = Config::REPAIR_SLICE + Config::REPAIR_SLICE_PER_SQUARE * draft.cover.len() as u64;
            let outcome = draft.improve(goal - part.outside, until.min(began + slice), &mut run.meter);
            draft.undo(0);
            let spent = run.meter.steps() - began;
            *age += spent;
            *patience = if draft.cost < cost { (*patience).max(2 * *age) } else { patience.saturating_sub(spent) };
            self.record(index, run)?;
            outcome?;
        }
        Ok(())
    }

    /// Asks the SAT solver for a repair whose number of edits equals the lower bound. If the solver proves that there
    /// is no such repair, raises the bound and asks again.
    fn raise_bound(&mut self, index: usize, steps: u64, run: &mut Run) -> Result<(), Stop> {
        let until = run.meter.steps().saturating_add(steps);
        loop {
            let bound = self.raised(self.attempts[index].bound);
            let Attempt { part, draft, .. } = &self.attempts[index];
            // If no repair is known yet, accept a repair with any number of edits.
            let most = if self.best.is_some() { bound - part.outside } else { usize::MAX }.min(part.most_edits());
            let fits = part.ground.open_count() * (most + Config::CLAUSES_PER_SQUARE) <= Config::LARGEST_EXACT;
            if bound >= self.edits() || !fits || run.meter.steps() >= until {
                return Ok(());
            }
            match exact::within(part, most, &draft.cover, until, run)? {
                Outcome::Found(cover) => self.best = Some(part.repair(self.board, &cover)?),
                Outcome::Refuted(_) if most == part.most_edits() => self.attempts[index].bound = usize::MAX,
                Outcome::Refuted(_) => self.attempts[index].bound = bound + 1,
                Outcome::Open => return Ok(()),
            }
        }
    }

    /// Stores the draft as the best repair if it has fewer edits than the best so far, and reports progress.
    fn record(&mut self, index: usize, run: &Run) -> Result<(), Stop> {
        let Attempt { part, draft, .. } = &self.attempts[index];
        if draft.edits().is_some_and(|edits| part.outside + edits < self.edits()) {
            self.best = Some(part.repair(self.board, &draft.cover)?);
        }
        let percent = (run.meter.steps() / (self.allowed.budget / 100).max(1)).min(100);
        let edits = self.best.as_ref().map_or("no repair yet".into(), |best| counted(best.edits(), "edit"));
        let lower_bound = self.lower_bound();
        (self.progress)(format_args!("{percent}%: {edits}, lower bound {lower_bound}"));
        Ok(())
    }
}
