//! A seeded search for unsolvable boards that pass the cheap tests and cost an engine much work.
//!
//! Each climb starts from a planted or a given board and changes two squares at a time, colours kept balanced.
//! First it climbs on the default engine's work, which leads to boards with hardly any circuit and
//! then to a *knot*: a board with none, although it passes every cheap test and the edges that
//! covers use hold it together. From there it climbs among knots on the chosen engine's work.

use crate::board::{Board, Rectangle, Square};
use crate::engine;
use crate::explain::simplest::cut_or_forced_loop;
use crate::flow::residual::usable_edges_connect;
use crate::generate::{Family, GenerateError};
use crate::random::Random;
use crate::run::{Config, Engine, Options, Stats, Stop, Verdict};

/// Where the climbs start.
pub enum Origin {
    Planted {
        rows: u32,
        cols: u32,
    },
    /// Each of these in turn. There is at least one.
    Boards(Vec<Board>),
}

pub struct Hunt {
    pub origin: Origin,
    pub against: Config,
    pub seed: u64,
    /// In steps.
    pub budget: u64,
    /// How many finds to keep, at most one from each climb.
    pub keep: usize,
}

#[derive(Clone, Debug)]
pub struct Find {
    pub board: Board,
    /// The chosen engine's work on it.
    pub stats: Stats,
    /// False if that engine was stopped first; the default engine has refuted the board anyway.
    pub decided: bool,
}

/// The state of a hunt.
#[derive(Clone, Debug, Default)]
pub struct Bag {
    pub spent: u64,
    pub trials: u64,
    /// The hardest first.
    pub finds: Vec<Find>,
}

enum Trial {
    /// Solvable, after this many steps of the default engine.
    Solvable(u64),
    Knot(Box<Find>),
    Useless,
}

impl Hunt {
    /// Hunts until the budget is spent or the cancel flag of `options` is set.
    pub fn run(&self, options: &Options, mut progress: impl FnMut(&Bag, Option<&Find>)) -> Result<Bag, GenerateError> {
        let (mut random, mut bag) = (Random::new(self.seed), Bag::default());
        let (unmetered, options) = (options, options.clone().step_limit((self.budget / Config::BOARD_SHARE).max(1)));
        let goes_on = |bag: &Bag| bag.spent < self.budget && options.meter().watch().check() != Err(Stop::Cancelled);
        for climb in 0.. {
            let first = match &self.origin {
                _ if !goes_on(&bag) => break,
                Origin::Boards(boards) => Ok(boards[climb % boards.len()].clone()),
                &Origin::Planted { rows, cols } => Family::Planted { blocked: 12.0 + random.below(12) as f64 }
                    .generate(rows, cols, &mut random, unmetered),
            };
            let mut board = match first {
                Err(GenerateError::Stopped(_)) => break,
                other => other?,
            };
            bag.spent += 20 * board.area() as u64;
            let (until, patience) =
                (bag.spent + self.budget / Config::CLIMB_SHARE, Config::CLIMB_PATIENCE * board.area() as u64);
            let mut untried = matches!(self.origin, Origin::Boards(_));
            let (mut height, mut idle, mut best) = (0, 0, None::<Find>);
            while goes_on(&bag) && bag.spent < until && idle < patience && best.as_ref().is_none_or(|best| best.decided)
            {
                // A given board may be a knot already.
                let is_given = std::mem::take(&mut untried);
                let mutant = if is_given { board.clone() } else { mutate(&board, &mut random) };
                let work = match self.try_board(&mutant, best.is_some(), &options, &mut bag) {
                    Trial::Solvable(work) if best.is_none() => Some(work),
                    Trial::Knot(find) => {
                        let work = find.stats.steps;
                        if best.as_ref().is_none_or(|best| work > best.stats.steps) {
                            (height, idle, best) = (0, 0, Some(*find));
                        }
                        Some(work)
                    }
                    _ => None,
                };
                // The bar sinks slowly, so that one lucky board does not end the climb.
                match work.filter(|&work| work >= height) {
                    Some(work) => (board, height) = (mutant, work),
                    None => height -= height / 4096,
                }
                idle += 1;
                progress(&bag, best.as_ref());
            }
            bag.finds.extend(best.filter(|best| bag.finds.iter().all(|find| find.board != best.board)));
            bag.finds.sort_by_key(|find| std::cmp::Reverse(find.stats.steps));
            bag.finds.truncate(self.keep);
        }
        Ok(bag)
    }

    fn try_board(&self, board: &Board, knots_only: bool, options: &Options, bag: &mut Bag) -> Trial {
        bag.trials += 1;
        let (verdict, stats) = engine::solve_with_stats(board, &options.clone().engine(Engine::Auto));
        bag.spent += Config::STEPS_PER_TRIAL + stats.steps;
        let mut run = options.begin();
        let is_knot = match verdict {
            Verdict::Solvable(_) if !knots_only => return Trial::Solvable(stats.steps),
            Verdict::Unsolvable(reason) if reason.kind().is_deep() => {
                usable_edges_connect(board, &mut run) == Ok(true)
                    && cut_or_forced_loop(board, &mut run).is_ok_and(|why| why.is_none())
            }
            _ => false,
        };
        bag.spent += run.meter.steps();
        if !is_knot {
            return Trial::Useless;
        }
        let mut find = Find { board: board.clone(), stats, decided: true };
        if self.against != Config::default() {
            let (verdict, stats) = engine::solve_with_stats(board, &options.clone().with_config(self.against));
            bag.spent += stats.steps;
            (find.stats, find.decided) = (stats, matches!(verdict, Verdict::Unsolvable(_)));
        }
        Trial::Knot(Box::new(find))
    }
}

/// The board with two squares changed, mostly near each other, and its colours still balanced.
fn mutate(board: &Board, random: &mut Random) -> Board {
    let mut mutant = board.clone();
    // Blocks are few, so they get extra draws; otherwise the board would silt up.
    let mut draws =
        std::iter::repeat_with(|| board.square(random.below(board.area()))).take(4).collect::<Vec<_>>().into_iter();
    let first = draws.clone().find(|&square| !board.is_open(square)).or(draws.next()).unwrap_or(Square::new(0, 0));
    let near = Rectangle { x: first.x, y: first.y, width: 1, height: 1 }.grown(1 + random.below(4) as u32, board);
    let balances =
        |second: &Square| (second.colour() == first.colour()) != (board.is_open(*second) == board.is_open(first));
    if let Some(second) = random.pick(&near.squares().filter(balances).collect::<Vec<_>>()) {
        for square in [first, second] {
            if board.is_open(square) { mutant.block(square) } else { mutant.unblock(square) }
        }
    }
    mutant
}
