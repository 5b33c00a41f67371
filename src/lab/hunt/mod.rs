//! A *hunt* searches for boards that are hard for a chosen engine, by hill climbing with restarts. The engine's work is
//! counted in *steps*, each about one visit to a square. No clock is involved, so a seed gives the same hunt on every
//! machine.
//!
//! A *find* is a board of the kind that the hunt is looking for (see [`Target`]). For example, a hunt may look for
//! *knots*. A knot is an unsolvable board that no simple test refutes: it has no dead end, no imbalance between black
//! and white squares, and so on.
//!
//! Each climb starts from a board that the user supplied, or from a *planted* board, which is built around a random
//! circuit. The climb applies one [mutation](mutate) at a time:
//!
//! 1. Until it meets a find, the climb maximises the work of the default engine. This leads to boards with very few
//!    routes.
//! 2. From then on, the climb moves only from one find to another, and maximises the work of the chosen engine.
//!
//! A climb never moves from an unsolvable board to a solvable board, unless the target is [`Target::Any`]. Solvable
//! boards are so common that the climb would be unlikely to reach an unsolvable board again.

mod mutate;

use crate::argument::{Argument, Reason};
use crate::board::Board;
use crate::engine;
use crate::explain::simplest::cut_or_forced_loop;
use crate::flow::residual::usable_edges_connect;
use crate::generate::{Family, GenerateError};
use crate::random::Random;
use crate::run::{Config, Engine, Options, Run, Stats, Stop, Verdict};
use mutate::Mutations;

/// Where the climbs start.
pub enum Origin {
    /// Each climb starts from a new planted board. The field is a template, which supplies the size, the kind of route
    /// and the ends.
    Planted(Board),
    /// The climbs start from these boards, one after another. There is at least one.
    Boards(Vec<Board>),
}

/// The kind of board that counts as a find.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Target {
    /// A knot: an unsolvable board that no simple test refutes.
    ///
    /// For a circuit, the simple tests include the following one. Delete each edge that is in no cycle cover
    /// (2-factor), since no circuit can use such an edge. If that disconnects the board, the board is not a knot.
    Knots,
    /// A board that has no route, or that no engine decided within the budget.
    Unsolvable,
    Any,
}

/// The settings of a hunt.
pub struct Hunt {
    pub origin: Origin,
    pub target: Target,
    /// Whether the mutations add and remove walls.
    pub walls: bool,
    /// The engine whose work is maximised.
    pub against: Config,
    pub seed: u64,
    /// The work that the whole hunt may do, in steps.
    pub budget: u64,
    /// How many finds to keep. Each climb contributes at most one.
    pub keep: usize,
}

/// A board that meets the hunt's [`Target`], with the engines' results on it.
#[derive(Clone, Debug)]
pub struct Find {
    pub board: Board,
    /// The chosen engine's work on the board.
    pub stats: Stats,
    /// Whether the chosen engine reached a verdict before its limit on steps or time.
    pub decided: bool,
    /// Whether the board has a route, or `None` if neither the chosen engine nor the default engine reached a verdict.
    pub is_solvable: Option<bool>,
}

/// What a hunt has spent and found so far.
#[derive(Clone, Debug, Default)]
pub struct HuntLog {
    /// The steps spent.
    pub spent: u64,
    /// The number of boards tried.
    pub trials: u64,
    /// The best find of each finished climb, hardest first.
    pub finds: Vec<Find>,
}

/// How far a climb has progressed. A climb never goes back to an earlier stage.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    /// The climb starts from a board that the user supplied, and has not yet tried that board.
    Given,
    /// The climb moves among solvable boards, until it meets a find.
    Solvable,
    /// The climb started from an unsolvable board that is not a knot. It moves among unsolvable boards until it meets a
    /// knot.
    Unsolvable,
    /// The climb has met a find, and moves only among finds.
    Finds,
}

/// The result of trying one board.
enum Trial {
    /// The board is not a find, but the climb may move to it. The first field is the climb's stage after that move. The
    /// second field is the number of steps that the default engine took on the board.
    OnTheWay(Stage, u64),
    Find(Box<Find>),
    Useless,
}

impl Origin {
    /// The board from which climb `number` starts. `sparse` matters only for a planted board. If `sparse` is true, up
    /// to 5% of the squares are blocked. Otherwise 12% to 23% are blocked.
    fn board(
        &self,
        number: usize,
        sparse: bool,
        random: &mut Random,
        options: &Options,
    ) -> Result<Board, GenerateError> {
        let template = match self {
            Self::Boards(boards) => return Ok(boards[number % boards.len()].clone()),
            Self::Planted(template) => template,
        };
        let family = Family::Planted { blocked: if sparse { random.below(6) } else { 12 + random.below(12) } as f64 };
        let mut board = family.generate(template.rows(), template.cols(), random, options)?;
        if template.goal().is_tour() {
            template.first_squares().chain(template.last_squares()).for_each(|end| board.unblock(end));
        }
        Ok(board.with_ends_of(template, |square| square).expect("the ends have just been unblocked"))
    }

    /// The boards that the user supplied, or the template if the climbs start from planted boards.
    pub fn samples(&self) -> &[Board] {
        match self {
            Self::Planted(template) => std::slice::from_ref(template),
            Self::Boards(boards) => boards,
        }
    }
}

impl Hunt {
    /// Hunts until the budget is spent or the cancel flag of `options` is set.
    pub fn run(
        &self,
        options: &Options,
        mut progress: impl FnMut(&HuntLog, Option<&Find>),
    ) -> Result<HuntLog, GenerateError> {
        let (mut random, mut log) = (Random::new(self.seed), HuntLog::default());
        let (unmetered, options) = (options, options.clone().step_limit((self.budget / Config::BOARD_SHARE).max(1)));
        let goes_on =
            |log: &HuntLog| log.spent < self.budget && options.meter().watch().check() != Err(Stop::Cancelled);
        for climb in 0.. {
            // Hard boards are of two kinds:
            // - Knots, which have many blocked squares.
            // - Boards that have few blocks but are unsolvable for a simple reason. These are the hardest for SAT.
            //
            // A climb that finds a board of the second kind seldom goes on to find a knot. So half of the climbs look
            // specifically for knots. If the target is `Knots`, all the climbs look for knots.
            let waits_for_knot = self.target == Target::Knots || climb / self.origin.samples().len() % 2 == 1;
            let mut board = match self.origin.board(climb, !waits_for_knot, &mut random, unmetered) {
                Err(GenerateError::Stopped(_)) => break,
                other => other?,
            };
            log.spent += 20 * board.area() as u64;
            let (until, patience) =
                (log.spent + self.budget / Config::CLIMB_SHARE, Config::CLIMB_PATIENCE * board.area() as u64);
            let mutations = Mutations::new(self.target != Target::Knots || board.goal().is_tour(), self.walls);
            let mut stage = if matches!(self.origin, Origin::Boards(_)) { Stage::Given } else { Stage::Solvable };
            let (mut threshold, mut idle, mut best) = (0, 0, None::<Find>);
            while goes_on(&log) && log.spent < until && idle < patience && best.as_ref().is_none_or(|best| best.decided)
            {
                let mutant = if stage == Stage::Given { board.clone() } else { mutations.apply(&board, &mut random) };
                let work = match self.try_board(&mutant, stage, waits_for_knot, &options, &mut log) {
                    Trial::OnTheWay(its_stage, work) => {
                        stage = its_stage;
                        Some(work)
                    }
                    Trial::Find(find) => {
                        let work = find.stats.steps;
                        if best.as_ref().is_none_or(|best| work > best.stats.steps) {
                            (stage, threshold, idle, best) = (Stage::Finds, 0, 0, Some(*find));
                        }
                        Some(work)
                    }
                    Trial::Useless => None,
                };
                if stage == Stage::Given {
                    stage = Stage::Solvable;
                }
                // The climb moves to the mutant if the engine's work on the mutant is at least `threshold`. Each
                // rejection lowers the threshold a little, so that one unusually hard board does not trap the climb.
                match work.filter(|&work| work >= threshold) {
                    Some(work) => (board, threshold) = (mutant, work),
                    None => threshold -= threshold / 4096,
                }
                idle += 1;
                progress(&log, best.as_ref());
            }
            log.finds.extend(best.filter(|best| log.finds.iter().all(|find| find.board != best.board)));
            log.finds.sort_by_key(|find| std::cmp::Reverse(find.stats.steps));
            log.finds.truncate(self.keep);
            if !goes_on(&log) {
                break;
            }
        }
        Ok(log)
    }

    /// Runs the default engine to decide whether `board` is a find. If it is a find, measures the chosen engine's work
    /// on it. `stage` is the climb's current stage. If `waits_for_knot` is true and the stage is [`Stage::Solvable`],
    /// only a knot counts as a find.
    fn try_board(
        &self,
        board: &Board,
        stage: Stage,
        waits_for_knot: bool,
        options: &Options,
        log: &mut HuntLog,
    ) -> Trial {
        log.trials += 1;
        log.spent += Config::STEPS_PER_TRIAL + board.area() as u64;
        if self.target == Target::Any {
            return measure(board, solve(board, self.against, options, log), None);
        }
        let (verdict, stats) = solve(board, Engine::Auto.into(), options, log);
        let needs_knot = self.target == Target::Knots || waits_for_knot && stage == Stage::Solvable;
        let is_find = match &verdict {
            Verdict::Solvable(_) => false,
            Verdict::Unsolvable(reason) if needs_knot => {
                let mut run = options.begin();
                let is_knot = is_knot(board, reason, &mut run);
                log.spent += run.meter.steps();
                is_knot == Ok(true)
            }
            Verdict::Unsolvable(_) => true,
            Verdict::Unknown(_) => self.target == Target::Unsolvable,
        };
        match (&verdict, stage) {
            _ if is_find && self.against == Config::default() => measure(board, (verdict, stats), None),
            _ if is_find => match measure(board, solve(board, self.against, options, log), has_route(&verdict)) {
                Trial::Find(find) if find.is_solvable == Some(true) => Trial::Useless,
                trial => trial,
            },
            (Verdict::Solvable(_), Stage::Given | Stage::Solvable) => Trial::OnTheWay(Stage::Solvable, stats.steps),
            (Verdict::Unsolvable(_), Stage::Given | Stage::Unsolvable) => {
                Trial::OnTheWay(Stage::Unsolvable, stats.steps)
            }
            _ => Trial::Useless,
        }
    }
}

fn solve(board: &Board, config: Config, options: &Options, log: &mut HuntLog) -> (Verdict, Stats) {
    let (verdict, stats) = engine::solve_with_stats(board, &options.clone().with_config(config));
    log.spent += stats.steps;
    (verdict, stats)
}

fn has_route(verdict: &Verdict) -> Option<bool> {
    match verdict {
        Verdict::Solvable(_) => Some(true),
        Verdict::Unsolvable(_) => Some(false),
        Verdict::Unknown(_) => None,
    }
}

/// Makes a find from `board` and the chosen engine's result on it. `known` is the default engine's answer to whether
/// the board has a route, or `None` if there is no such answer.
///
/// If the chosen engine ran out of steps or time, the board is still a find. If that engine stopped without a verdict
/// for any other reason, the result is [`Trial::Useless`].
fn measure(board: &Board, (verdict, stats): (Verdict, Stats), known: Option<bool>) -> Trial {
    if matches!(verdict, Verdict::Unknown(stop) if !matches!(stop, Stop::OutOfWork | Stop::Timeout)) {
        return Trial::Useless;
    }
    let found = has_route(&verdict);
    Trial::Find(Box::new(Find { board: board.clone(), stats, decided: found.is_some(), is_solvable: found.or(known) }))
}

/// Whether `board` is a [knot](Target::Knots). `reason` is the default engine's argument that the board has no route.
fn is_knot(board: &Board, reason: &Reason, run: &mut Run) -> Result<bool, Stop> {
    let is_deep = match reason.argument() {
        Argument::Cases(cases) => {
            cases.forced.is_some() || cases.leaves().any(|(_, case)| case.reason.kind().is_deep())
        }
        _ => reason.kind().is_deep(),
    };
    Ok(is_deep
        && (board.goal().is_tour() || usable_edges_connect(board, run)?)
        && cut_or_forced_loop(board, run)?.is_none())
}
