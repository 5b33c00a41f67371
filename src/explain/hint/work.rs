//! The search behind a hint or a worked solution.
//!
//! The user may have marked some edges as used and others as unused. The search first finds one route that agrees with
//! these marks, which shows that the marks contain no mistake. The search then applies the rules of deduction, easiest
//! first.
//!
//! The hardest rule is a *supposition*: assume that an edge is used (or unused), and derive a contradiction. If one
//! route uses the edge and another route does not, neither assumption can lead to a contradiction. So the search looks
//! for other routes first, and tries no supposition on an edge where two routes differ.

use std::ops::ControlFlow;

use super::HintStatus;
use crate::argument::Deduction;
use crate::board::{Board, Drawing, Route};
use crate::engine::decide;
use crate::explain::deduce::Forward;
use crate::routes::{others, varying_edges};
use crate::run::{Config, Options, Run, Stop};

/// Whether one hint is wanted, or a whole worked solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    NextStep,
    ToTheEnd,
}

/// What has been found so far. These results remain valid if the work is stopped.
#[derive(Default)]
pub struct Work {
    pub deductions: Vec<Deduction>,
    /// The routes that were found. No two have the same edges.
    pub routes: Vec<Route>,
}

impl Work {
    /// Runs the search. Returns `None` if no route agrees with the user's marks.
    pub fn run(&mut self, board: &Board, extent: Extent, options: &Options) -> Result<Option<HintStatus>, Stop> {
        if board.area() > Config::LARGEST_HINTED {
            return Err(Stop::TooLarge(Config::LARGEST_HINTED));
        }
        let mut run = options.begin();
        let Some(route) = decide(board, &mut run)?.found() else { return Ok(None) };
        self.routes.push(route.clone());
        if board.lines().count() == route.moves().len() {
            return Ok(Some(HintStatus::Solved));
        }
        let mut forward = Forward::new(board, &route, &mut run.meter)?;
        let status = self.deduce(board, &route, &mut forward, extent, &mut run);
        self.deductions = match extent {
            Extent::NextStep => forward.first_deduction()?.into_iter().collect(),
            Extent::ToTheEnd => forward.deductions()?,
        };
        status.map(Some)
    }

    fn deduce(
        &mut self,
        board: &Board,
        route: &Route,
        forward: &mut Forward,
        extent: Extent,
        run: &mut Run,
    ) -> Result<HintStatus, Stop> {
        let (budget, mut varying) = (Config::supposing_steps(board.open_count() as u64), None);
        loop {
            if extent == Extent::NextStep && forward.has_news() {
                return Ok(HintStatus::Step);
            }
            if forward.is_solved() {
                return Ok(HintStatus::Solved);
            }
            if forward.count_region(&mut run.meter)? {
                continue;
            }
            if varying.is_none() {
                self.routes.extend(second_route(board, route, run)?);
                let is_unique = self.routes.len() == 1;
                varying = Some(if is_unique { <_>::default() } else { varying_edges(board, route, budget, run)? });
            }
            let varies = |edge| varying.iter().any(|edges| edges.contains(&edge));
            let depth = Config::DEEPEST_SUPPOSITION - 1;
            if run.aside(budget, |run| forward.suppose(varies, depth, &mut run.meter))? != Some(true) {
                return if self.routes.len() > 1 { Ok(HintStatus::Ambiguous) } else { Err(Stop::OutOfWork) };
            }
        }
    }
}

/// Finds a route whose set of edges differs from that of `first`. The reverse of `first` does not qualify.
fn second_route(board: &Board, first: &Route, run: &mut Run) -> Result<Option<Route>, Stop> {
    let (lines, mut second) = (Drawing::of_route(board, first), None);
    others(board, first, run, |route| {
        second = Some(route).filter(|route| Drawing::of_route(board, route) != lines);
        if second.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })?;
    Ok(second)
}
