//! The backtracker: no SAT and no flow, only the four principles and a search.
//!
//! *Parity* is tested once. After every choice the propagator applies the other three principles,
//! and connectivity, until nothing more follows.

use super::branching::Branching;
use crate::argument::Argument;
use crate::board::{Board, Circuit, Direction, Region};
use crate::graph::{Cell, Conflict, Order, Propagator, Rules};
use crate::run::{Config, Meter, Outcome, Run, Stage, Stop, Technique};

/// The search takes about 80 bytes a square.
const MAX_SQUARES: usize = 25_000_000;

pub fn solve(board: &Board, run: &mut Run) -> Result<Outcome, Stop> {
    run.enter(Stage::Backtrack);
    Backtracker::new(board, run.config)?.and_then(|mut search| {
        let found = search.next_circuit(&mut run.meter);
        run.stats.nodes = search.nodes;
        Ok(found?.map_or_else(|| Outcome::refuted(Argument::Exhausted), Outcome::Found))
    })
}

/// The first `limit` undirected circuits of a board, or all if there are fewer.
pub fn circuits(board: &Board, limit: usize, config: Config, meter: &mut Meter) -> Result<Vec<Circuit>, Stop> {
    let mut found = Vec::new();
    if board.open_count() >= 4
        && let Outcome::Found(mut search) = Backtracker::new(board, config)?
    {
        while found.len() < limit
            && let Some(circuit) = search.next_circuit(meter)?
        {
            found.push(circuit);
        }
    }
    Ok(found)
}

/// An edge that was used by choice, and is to be lost if that fails.
struct Choice {
    cell: Cell,
    direction: Direction,
    trail_length: usize,
}

struct Backtracker<'a> {
    board: &'a Board,
    config: Config,
    propagator: Propagator,
    branching: Branching,
    choices: Vec<Choice>,
    nodes: u64,
}

impl<'a> Backtracker<'a> {
    fn new(board: &'a Board, config: Config) -> Result<Outcome<Self>, Stop> {
        let tally = board.tally();
        if config.uses(Technique::Parity) && tally.white != tally.black {
            return Ok(Outcome::refuted(Argument::ColourCount(tally)));
        }
        if board.area() > MAX_SQUARES {
            return Err(Stop::TooLarge(MAX_SQUARES));
        }
        let rules = Rules {
            two_neighbours: config.uses(Technique::TwoNeighbours),
            cul_de_sac: config.uses(Technique::CulDeSac),
            early_closing: config.uses(Technique::EarlyClosing),
            connectivity: config.uses(Technique::Connectivity),
            order: Order::DepthFirst,
        };
        let propagator = Propagator::new(board, rules);
        if let Some(start) = board.start().filter(|_| propagator.starts_in_pieces()) {
            let part = Region::reachable(board, start, |_, _| true);
            return Ok(Outcome::refuted(Argument::SeparateParts { part, parts: None }));
        }
        let branching = Branching::new(propagator.known());
        Ok(Outcome::Found(Self { board, config, propagator, branching, choices: Vec::new(), nodes: 0 }))
    }

    fn branch_at(&mut self) -> Option<Cell> {
        if self.config.uses(Technique::FailFirst) {
            return self.branching.most_constrained(&self.propagator);
        }
        let known = self.propagator.known();
        let path_ends = self.propagator.trail().iter().rev().filter(|decision| decision.used);
        let path_ends = path_ends.flat_map(|decision| [known.step(decision.cell, decision.direction), decision.cell]);
        path_ends.chain(known.cells()).find(|&cell| known.unused(cell).size() > 0)
    }

    /// Searches on from the last circuit.
    fn next_circuit(&mut self, meter: &mut Meter) -> Result<Option<Circuit>, Stop> {
        let mut state = if self.propagator.is_complete() { Err(Conflict) } else { Ok(()) };
        meter.spend(self.propagator.known().len())?;
        loop {
            let before = self.propagator.trail().len();
            state = state.and_then(|()| self.propagator.propagate());
            let decided = self.propagator.trail().len() - before;
            meter.spend(Config::STEPS_PER_DECISION * (1 + decided) + self.branching.cost() / 4)?;
            if state.is_ok() && self.propagator.is_complete() {
                // Without early closing, the cover may be several loops.
                let walked = self.propagator.known().circuit(self.board);
                if walked.is_ok() || self.config.uses(Technique::EarlyClosing) {
                    return walked.map(Some);
                }
            }
            state = if state.is_ok()
                && let Some(cell) = self.branch_at()
            {
                let direction = self.propagator.known().unused(cell).first();
                self.choices.push(Choice { cell, direction, trail_length: self.propagator.trail().len() });
                self.propagator.suppose(cell, direction, true)
            } else {
                let Some(choice) = self.choices.pop() else { return Ok(None) };
                if self.config.uses(Technique::FailFirst) {
                    self.propagator.trail().last().into_iter().for_each(|last| self.branching.blame(last.cell));
                    self.branching.blame(choice.cell);
                }
                self.branching.undo(&mut self.propagator, choice.trail_length);
                self.propagator.suppose(choice.cell, choice.direction, false)
            };
            self.nodes += 1;
        }
    }
}
