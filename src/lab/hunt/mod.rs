//! A seeded search for boards that cost an engine much work, by hill climbing with restarts. Work is counted in steps
//! (about one visit to a square each), so a seed gives the same hunt on every machine.
//!
//! A *route* is a circuit or a tour. A *find* is a board of the kind that is sought. One such kind is the *knot*: an
//! unsolvable board that no simple test (such as for dead ends or unequal colours) refutes.
//!
//! Each climb starts from a given board or from a *planted* board, which is built around a random circuit. The climb
//! applies one [mutation](mutate) at a time. Until its first find, it maximises the default engine's work, which leads
//! to boards with very few routes. After that it moves only among finds, and maximises the chosen engine's work.
//!
//! A climb never returns from an unsolvable board to a solvable board, because solvable boards are so common that it
//! would stay among them. The exception is a hunt in which every board counts as a find.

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
    /// Each climb starts from a new planted board, which copies this board's size, kind of route and ends.
    Planted(Board),
    /// The climbs start from these boards, one after another. There is at least one.
    Boards(Vec<Board>),
}

/// The kind of board that counts as a find.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Target {
    /// An unsolvable board that passes every simple test. For a circuit, the edges that occur in some cycle cover
    /// (2-factor) must also connect all its open squares.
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
    /// How many finds to keep, at most one from each climb.
    pub keep: usize,
}

/// A board of the kind that is sought, with the engines' results on it.
#[derive(Clone, Debug)]
pub struct Find {
    pub board: Board,
    /// The chosen engine's work on the board.
    pub stats: Stats,
    /// Whether the chosen engine reached a verdict before its limit on steps or time.
    pub decided: bool,
    /// Whether the board has a route, or `None` if neither the chosen engine nor the default engine decided that.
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

/// The kind of board among which a climb is moving. A climb never goes back to an earlier stage.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    /// The climb has not yet tried the given board that it starts from.
    Given,
    /// The climb moves among solvable boards, until it meets a find.
    Solvable,
    /// The climb moves among unsolvable boards that are not knots, because it started from such a board.
    Unsolvable,
    /// The climb has met a find, and moves only among finds.
    Finds,
}

/// The result of trying one board.
enum Trial {
    /// The board is not a find, but the climb may move to it. The fields are the board's stage and the default engine's
    /// steps.
    OnTheWay(Stage, u64),
    Find(Box<Find>),
    Useless,
}

impl Origin {
    /// The board from which climb `number` starts. A planted board has up to 5% of its squares blocked if `sparse`, and
    /// otherwise 12% to 23%.
    fn board(
        &self,
        number: usize,
        sparse: bool,
        random: &mut Random,
        options: &Options,
    ) -> Result<Board, GenerateError> {
        let question = match self {
            Self::Boards(boards) => return Ok(boards[number % boards.len()].clone()),
            Self::Planted(question) => question,
        };
        let family = Family::Planted { blocked: if sparse { random.below(6) } else { 12 + random.below(12) } as f64 };
        let mut board = family.generate(question.rows(), question.cols(), random, options)?;
        if question.goal().is_tour() {
            question.first_squares().chain(question.last_squares()).for_each(|end| board.unblock(end));
        }
        Ok(board.with_ends_of(question, |square| square).expect("every place for an end is open"))
    }

    /// The given boards, or else the template for the planted boards. The caller can learn from them which size, walls
    /// and ends the climbs start with.
    pub fn samples(&self) -> &[Board] {
        match self {
            Self::Planted(question) => std::slice::from_ref(question),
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
            // Knots have many blocked squares. The boards that are hardest for SAT have few blocked squares and are
            // unsolvable for a simple reason. A climb seldom gets from such a board to a knot. So a hunt that accepts
            // more than knots alternates between two kinds of climb. One kind accepts only a knot as its first find.
            // The other starts from a board with few blocked squares, and accepts any find.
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
            let (mut height, mut idle, mut best) = (0, 0, None::<Find>);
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
                            (stage, height, idle, best) = (Stage::Finds, 0, 0, Some(*find));
                        }
                        Some(work)
                    }
                    Trial::Useless => None,
                };
                if stage == Stage::Given {
                    stage = Stage::Solvable;
                }
                // A mutant is accepted if its work reaches `height`. Each rejection lowers `height` a little, so that
                // one unusually hard board does not trap the climb.
                match work.filter(|&work| work >= height) {
                    Some(work) => (board, height) = (mutant, work),
                    None => height -= height / 4096,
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

    /// Classifies `board` by the default engine's verdict, for a climb at `stage`. If the board is a find, the chosen
    /// engine's work on it is measured. If `waits_for_knot`, a climb among solvable boards accepts only a knot as its
    /// first find.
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

/// Makes a find from `board` and the chosen engine's result on it. `known` is whether the default engine found a route.
/// If the chosen engine ran out of steps or time, the board counts as hard. If it was stopped for any other reason, the
/// trial is useless.
fn measure(board: &Board, (verdict, stats): (Verdict, Stats), known: Option<bool>) -> Trial {
    if matches!(verdict, Verdict::Unknown(stop) if !matches!(stop, Stop::OutOfWork | Stop::Timeout)) {
        return Trial::Useless;
    }
    let found = has_route(&verdict);
    Trial::Find(Box::new(Find { board: board.clone(), stats, decided: found.is_some(), is_solvable: found.or(known) }))
}

/// Whether a board that the default engine refuted by `reason` is a [knot](Target::Knots).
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
