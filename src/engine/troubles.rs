//! The later stages of the default engine, for a cover whose stuck loops resist the first tries.
//!
//! Each stuck loop is a *trouble*, and each [`Tactic`] settles other troubles best. So the tactics
//! take turns. The one that has cost least goes next, and work that removes loops is charged at a
//! discount. A tactic that removes few gets twice the effort on its next turn. Every one keeps a
//! share of the work, the full SAT loop among them, so the whole is complete.

use super::tactics::{Tactic, Workbench};
use crate::argument::Lemma;
use crate::board::Board;
use crate::flow::Flow;
use crate::graph::{Propagator, Rules};
use crate::merge::{IndexedCover, LocalSearch};
use crate::run::{Config, Outcome, Run, Stage, Stop, Technique};
use crate::sat::MAX_SQUARES;

struct Turn {
    tactic: Tactic,
    /// The steps for one trouble, or for all if the tactic takes them together.
    effort: u64,
    first_effort: u64,
    cost: u64,
    has_helped: bool,
}

pub fn solve(mut search: LocalSearch, parity_is_due: bool, run: &mut Run) -> Result<Outcome, Stop> {
    let forced = match run.config.uses(Technique::Propagation) {
        true => pin_forced_moves(search.board, &mut search.flow, run)?
            .and_then(|forced| Ok(Outcome::Found(Some(forced))))?,
        false => Outcome::Found(None),
    };
    forced.and_then(|forced| {
        run.enter(Stage::Merging);
        if run.config.uses(Technique::Centring) {
            search.flow.centre(&mut run.meter)?;
        }
        search.merge_all(&mut run.meter)?;
        let turns = first_turns(search.board, parity_is_due, run.config);
        let bench = Workbench::new(IndexedCover::new(search), forced, run.replace_lemmas(Vec::new()));
        take_turns(bench, turns, run)
    })
}

/// Propagates and probes, and has the flow use every edge that is forced.
fn pin_forced_moves(board: &Board, flow: &mut Flow, run: &mut Run) -> Result<Outcome<Propagator>, Stop> {
    run.enter(Stage::Propagation);
    let mut forced = Propagator::new(board, Rules::TRACEABLE);
    let is_consistent = forced.propagate().is_ok();
    run.meter.spend(board.area() + 2 * forced.trail().len())?;
    if !is_consistent || run.config.uses(Technique::Probing) && !forced.probe(&mut run.meter)? {
        return Ok(Outcome::refuted(forced.grounds(board, [], true)));
    }
    flow.hold(forced.known().clone());
    let Some(cut) = flow.enforce(board, &[], &mut run.meter)?.into_iter().min_by_key(|cut| cut.region.len()) else {
        return Ok(Outcome::Found(forced));
    };
    let mut balance = cut.lemma(board);
    balance.groups.retain(|group| forced.known().has(group[0]));
    let mut refutation = forced.grounds(board, balance.groups.concat(), false);
    refutation.lemmas.push(Lemma::Balance(balance));
    Ok(Outcome::refuted(refutation))
}

/// The tactics that are switched on. Their first costs keep the dearer ones waiting.
fn first_turns(board: &Board, parity_is_due: bool, config: Config) -> Vec<Turn> {
    let (open, guides) = (board.open_count() as u64, config.uses(Technique::Guided));
    let full_turn = Config::FULL_TURN_PER_SQUARE * open;
    let turns = [
        (config.uses(Technique::Plateau), Tactic::Walk, Config::FIRST_WALK, 0),
        (config.uses(Technique::Patches), Tactic::Patch, Config::FIRST_PATCH, 1),
        (guides, Tactic::GuideAll, Config::first_try(open), Config::GUIDING_ALL_WAITS * open),
        (guides, Tactic::GuideEach, Config::FIRST_GUIDE, Config::GUIDING_EACH_WAITS * open),
        (parity_is_due, Tactic::Parity, u64::MAX, Config::PARITY_WAITS * open),
        (board.area() <= MAX_SQUARES, Tactic::Sat, full_turn, full_turn / 4),
    ];
    let turn = |(_, tactic, effort, cost)| Turn { tactic, effort, first_effort: effort, cost, has_helped: false };
    turns.into_iter().filter(|&(is_on, ..)| is_on).map(turn).collect()
}

fn take_turns(mut bench: Workbench, mut turns: Vec<Turn>, run: &mut Run) -> Result<Outcome, Stop> {
    loop {
        let troubles = bench.cover.troubles();
        if troubles.is_empty() {
            return bench.cover.cover().route(bench.cover.board).map(Outcome::Found);
        }
        // A lemma costs the length of its loop, in every round.
        let lemma_cost = Config::LEMMA_STEPS_PER_SQUARE * troubles.iter().map(|found| found.length as u64).sum::<u64>();
        let price =
            |turn: &&mut Turn| turn.cost.saturating_add(if turn.tactic == Tactic::GuideAll { lemma_cost } else { 0 });
        let turn = turns.iter_mut().min_by_key(price).ok_or(Stop::TooLarge(MAX_SQUARES))?;
        let began = run.meter.steps();
        let outcome = bench.apply(turn.tactic, &troubles, turn.effort, run)?;
        if !outcome.is_open() {
            return Ok(outcome);
        }
        let left = bench.cover.index.count() - 1;
        turn.charge(run.meter.steps() - began, troubles.len(), left);
        // The guided loop trades stubborn troubles for new ones, most of which are easy.
        if turn.tactic == Tactic::GuideAll && left != troubles.len() {
            let cheap = turns.iter_mut().filter(|turn| matches!(turn.tactic, Tactic::Walk | Tactic::Patch));
            cheap.for_each(|turn| turn.effort = turn.first_effort);
        }
        // Parity is tried once, and is then charged without limit.
        turns.retain(|turn| turn.cost < u64::MAX);
    }
}

impl Turn {
    /// Books a turn that took `steps`, and went from `before` troubles to `after`.
    fn charge(&mut self, steps: u64, before: usize, after: usize) {
        let removed = before.saturating_sub(after);
        self.has_helped |= after != before;
        self.cost = self.cost.saturating_add(match removed {
            0 if self.has_helped => steps.max(self.effort),
            0 => steps.max(self.effort).saturating_mul(Config::IDLE_PENALTY),
            _ if 4 * removed >= before => steps / Config::PROGRESS_DISCOUNT,
            _ => steps,
        });
        // Among many troubles, more short turns with the cheap tactics between beat a longer one.
        let is_enough =
            3 * removed >= 2 * before || self.tactic == Tactic::GuideAll && before > Config::FEW_TROUBLES / 2;
        if !is_enough {
            self.effort = self.effort.saturating_mul(2);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Square;
    use crate::flow::find_cover;
    use crate::random::Random;
    use crate::run::{Engine, Options, Verdict};
    use crate::testing::*;

    /// Without parity, the guided loop learns hundreds of lemmas here that do not help.
    #[test]
    fn the_full_encoding_is_not_held_up_by_the_other_tactics() {
        let whole = rings([4, 4], 3, 2);
        let opened = [(38, 8), (39, 8), (53, 10), (54, 10), (14, 45), (15, 45)].map(|(x, y)| Square::new(x, y));
        let board = Board::new(whole.rows(), whole.cols(), whole.blocks().filter(|at| !opened.contains(at))).unwrap();
        assert_eq!(board.open_count(), whole.open_count() + opened.len());
        let options = Options::default().engine_named("auto:no-face-parity").unwrap().step_limit(50_000_000);
        assert!(matches!(crate::engine::solve(&board, &options), Verdict::Unsolvable(_)));
    }

    /// Small boards never get this far by themselves, so they are sent here.
    #[test]
    fn the_later_stages_agree_with_the_frontier_count() {
        let (mut random, mut stages) = (Random::new(17), Vec::new());
        let tight = (0..60).map(|seed| generate(Family::Unique, 12, 14, seed));
        let knots = symmetries(&load("hard/knot-12x12.txt")).collect::<Vec<_>>();
        for board in assorted(200, 10).chain(subtle(200, 10, 10)).chain(tight).chain(thin(600)).chain(knots) {
            let has_circuit = exact_count(&board).bits() > 0;
            let flipped = Engine::Auto
                .techniques()
                .fold(Config::default(), |config, technique| config.switched(technique, random.coin()));
            for config in [Config::default(), flipped] {
                let mut run = Options::default().with_config(config).begin();
                let Outcome::Found(flow) = find_cover(&board, &mut run.meter).unwrap() else { continue };
                let outcome = solve(LocalSearch::new(&board, flow), true, &mut run).unwrap();
                stages.push((run.stats.stage, has_circuit));
                match outcome {
                    Outcome::Found(circuit) => _ = brute::assert_circuit(&board, &circuit.to_string()),
                    Outcome::Refuted(reason) => {
                        assert!(!has_circuit, "{config} on {board:?}");
                        assert!(
                            contradicts(&board, &reason.refutation(&board).unwrap(), None),
                            "{config} on {board:?}"
                        );
                    }
                    Outcome::Open => panic!("{config} on {board:?}"),
                }
            }
        }
        for wanted in
            [(Stage::Propagation, false), (Stage::Plateau, true), (Stage::Patches, true), (Stage::Window, false)]
        {
            assert!(stages.contains(&wanted), "{wanted:?}");
        }
    }
}
