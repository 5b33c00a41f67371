//! The default engine, `auto`. It finds a cycle cover (2-factor) by maximum flow, and merges the cover's loops by 2-opt
//! swaps. That settles most boards.
//!
//! A loop that no swap can merge is *stuck*. If any loop is stuck, the engine runs each of the quick techniques in
//! [`first_tries`] once. After that, the techniques listed in the [`schedule`] take turns until the board is decided.
//! Each turn is a *time slice*. The techniques share a [`state`], which includes the cover. **To add a technique, add
//! one entry to the schedule.**
//!
//! Work is counted in *steps*, each about one visit to a square. Each entry is charged for the steps that its
//! slices take, with a discount for any slice that removes a large share of the stuck loops. The next slice goes to the
//! entry with the lowest value of `charged + wait`. Here `charged` is the entry's total charge so far, and `wait` is a
//! number of steps that delays the entry's start. A tie goes to the entry that is listed first.
//!
//! The *effort* of a slice is its budget of steps. If a slice removes few of the stuck loops, the entry's next slice
//! usually gets twice the effort.
//!
//! One entry is the *full encoding*: a SAT encoding of the whole board, with lazy subtour elimination. That entry keeps
//! getting time slices, whatever the other entries achieve. So the engine eventually decides every board of at most
//! [`MAX_SQUARES`] squares, which is the size limit of the full encoding.

mod cases;
mod first_tries;
mod guided;
mod patch;
mod schedule;
mod state;
mod tables;

#[cfg(test)]
pub use cases::{decide_at_random, has_route, rigid_questions};
pub use guided::without_window;
pub use patch::{Cdcl, Patch, Solved};
use schedule::{Entry, Repetition, SCHEDULE};
use state::{Prepared, Unprepared, prepare};
#[cfg(test)]
pub use tables::by_tables;

use crate::argument::Lemma;
use crate::board::Board;
use crate::flow::{Flow, find_cover};
use crate::graph::Propagator;
use crate::merge::LocalSearch;
use crate::run::{Config, Outcome, Run, Stage, Stop};
use crate::sat::MAX_SQUARES;
use crate::tables::Plan;

/// What the techniques keep from one time slice to the next.
#[derive(Default)]
pub struct Learned {
    /// The lemmas (learned constraints) for the full encoding. They are found by the techniques in `first_tries` and
    /// by the full encoding itself.
    pub lemmas: Vec<Lemma>,
    /// The lemmas for the technique in the module `guided`. They are stored separately because they contain many
    /// cardinality constraints, which would slow the full encoding down.
    pub guided: Vec<Lemma>,
    /// The propagator that deduced which edges are forced. If a refutation relies on a forced edge, the propagator's
    /// trail gives the reason for that edge.
    pub forced: Option<Propagator>,
    /// The decomposition of the board into regions, for dynamic programming. Each slice of dynamic programming tries to
    /// improve the decomposition.
    pub tables: Option<Plan>,
    pub cases: Option<cases::CaseSearch>,
}

/// The result of one time slice.
pub struct SliceResult {
    pub outcome: Outcome,
    /// Whether the technique reports that it is close to deciding the board. If so, the slice is charged at a discount
    /// even if it removed no loop from the shared cover.
    pub is_ahead: bool,
}

impl From<Outcome> for SliceResult {
    fn from(outcome: Outcome) -> Self {
        Self { outcome, is_ahead: false }
    }
}

pub fn solve(board: &Board, run: &mut Run) -> Result<Outcome, Stop> {
    find_cover(board, &mut run.meter)?.and_then(|flow| match board.ends().has_cases() {
        true => cases::solve(board, flow.cover, run),
        false => from_cover(board, flow, run),
    })
}

/// Turns the cycle cover in `flow` into a route, or shows that the board has no route. The cover must be complete.
pub fn from_cover(board: &Board, flow: Flow, run: &mut Run) -> Result<Outcome, Stop> {
    run.enter(Stage::Merging);
    let mut state = Unprepared::new(LocalSearch::new(board, flow), run)?;
    let outcome = first_tries::attempt(&mut state, run)?;
    if !outcome.is_open() {
        return Ok(outcome);
    }
    prepare(state, run)?.and_then(|mut prepared| run_time_slices(&mut prepared, run))
}

/// The scheduler's record of one entry of the schedule.
struct Account<'a> {
    entry: &'a Entry,
    /// The steps charged to the entry so far. A slice that makes good progress is charged fewer steps than it used, and
    /// a slice that makes none may be charged more.
    charged: u64,
    /// The effort of the entry's next time slice is `scale` times the effort of its first slice.
    scale: u64,
    /// Whether any of the entry's slices has changed the number of stuck loops.
    has_helped: bool,
}

/// Gives time slices to the entries of the schedule until the board is decided.
fn run_time_slices(state: &mut Prepared, run: &mut Run) -> Result<Outcome, Stop> {
    let is_on = |entry: &&Entry| entry.switch.is_none_or(|switch| run.config.uses(switch));
    let open = |entry| Account { entry, charged: 0, scale: 1, has_helped: false };
    let mut accounts: Vec<Account> = SCHEDULE.iter().filter(is_on).map(open).collect();
    while !state.stuck.is_empty() {
        let price = |account: &Account| account.charged.saturating_add((account.entry.wait)(state));
        let due = accounts.iter().enumerate().filter(|(_, account)| (account.entry.applies)(state));
        let (next, &Account { entry, scale, .. }) =
            due.min_by_key(|(_, account)| price(account)).ok_or(Stop::TooLarge(MAX_SQUARES))?;
        let (effort, began, before) =
            (scale.saturating_mul((entry.effort)(state)), run.meter.steps(), state.stuck.len());
        run.enter(entry.stage);
        let SliceResult { outcome, is_ahead } = (entry.turn)(state, effort, run)?;
        if !outcome.is_open() {
            return Ok(outcome);
        }
        state.find_stuck_loops();
        accounts[next].charge(run.meter.steps() - began, effort, before, state.stuck.len(), is_ahead);
        if entry.turns == Repetition::Once {
            accounts.remove(next);
        } else if entry.turns == Repetition::Trading && state.stuck.len() != before {
            accounts
                .iter_mut()
                .filter(|other| other.entry.turns == Repetition::Local)
                .for_each(|other| other.scale = 1);
        }
    }
    state.cover.cover().route(state.board).map(Outcome::Found)
}

impl Account<'_> {
    /// Charges the entry for a time slice, and sets the effort of its next slice. The slice had a budget of `effort`
    /// and used `steps`. `before` and `after` are the numbers of stuck loops before and after the slice.
    fn charge(&mut self, steps: u64, effort: u64, before: usize, after: usize, is_ahead: bool) {
        let removed = before.saturating_sub(after);
        self.has_helped |= after != before;
        self.charged = self.charged.saturating_add(match removed {
            0 if is_ahead => steps / Config::AHEAD_DISCOUNT,
            0 if self.has_helped => steps.max(effort),
            0 => steps.max(effort).saturating_mul(Config::IDLE_PENALTY),
            _ if 4 * removed >= before => steps / Config::PROGRESS_DISCOUNT,
            _ => steps,
        });
        let stays_short = self.entry.turns == Repetition::Trading && before > Config::FEW_LOOPS / 2;
        if 3 * removed < 2 * before && !stays_short {
            self.scale = self.scale.saturating_mul(2);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Square;
    use crate::random::Random;
    use crate::run::{Engine, Options, Technique, Verdict};
    use crate::testing::*;

    /// With Grinberg's theorem switched off, the `guided` stage learns hundreds of useless lemmas on this board. Those
    /// lemmas must not slow the full encoding down.
    #[test]
    fn the_full_encoding_is_not_held_up_by_the_other_techniques() {
        let whole = rings([4, 4], 3, 2);
        let opened = [(38, 8), (39, 8), (53, 10), (54, 10), (14, 45), (15, 45)].map(|(x, y)| Square::new(x, y));
        let board = Board::new(whole.rows(), whole.cols(), whole.blocks().filter(|at| !opened.contains(at))).unwrap();
        assert_eq!(board.open_count(), whole.open_count() + opened.len());
        let options = Options::default().engine_named("auto:no-grinberg:no-equations").unwrap().step_limit(50_000_000);
        assert!(matches!(crate::engine::solve(&board, &options), Verdict::Unsolvable(_)));
    }

    /// This test skips the techniques in `first_tries`, because they would decide small boards before the schedule ran.
    #[test]
    fn the_later_stages_agree_with_the_frontier_count() {
        let (mut random, mut stages) = (Random::new(17), Vec::new());
        let tight = (0..60).map(|seed| generate(UNIQUE, 12, 14, seed));
        let knots = symmetries(&load("hard/knot-12x12.txt")).collect::<Vec<_>>();
        for board in assorted(200, 10).chain(subtle(200, 10, 10)).chain(tight).chain(thin(600)).chain(knots) {
            let has_circuit = exact_count(&board).bits() > 0;
            let flipped = Engine::Auto
                .techniques()
                .fold(Config::default(), |config, technique| config.switched(technique, random.coin()));
            // The test boards are small, so the three techniques below would decide them before the `barriers` stage
            // ran. To test that stage, `late` switches the three techniques off.
            let earlier = [Technique::LocalSearch, Technique::Patches, Technique::Guided];
            let late = earlier.into_iter().fold(Config::default(), |config, each| config.switched(each, false));
            for config in [Config::default(), late, flipped] {
                let mut run = Options::default().with_config(config).begin();
                let Outcome::Found(flow) = find_cover(&board, &mut run.meter).unwrap() else { continue };
                let state = Unprepared::new(LocalSearch::new(&board, flow), &mut run).unwrap();
                let prepared = prepare(state, &mut run).unwrap();
                let outcome = prepared.and_then(|mut state| run_time_slices(&mut state, &mut run)).unwrap();
                stages.push((run.stats.stage, has_circuit));
                match outcome {
                    Outcome::Found(circuit) => _ = brute::assert_circuit(&board, &circuit.to_string()),
                    Outcome::Refuted(reason) => {
                        assert!(!has_circuit, "{config} on {board:?}");
                        assert!(
                            matches!(run.stats.stage, Stage::Tables | Stage::Cases)
                                || contradicts(&board, &reason.refutation(&board).unwrap(), None),
                            "{config} on {board:?}"
                        );
                    }
                    Outcome::Open => panic!("{config} on {board:?}"),
                }
            }
        }
        for wanted in
            [(Stage::Propagation, false), (Stage::Barriers, true), (Stage::Patches, true), (Stage::Window, false)]
        {
            assert!(stages.contains(&wanted), "{wanted:?}");
        }
    }
}
