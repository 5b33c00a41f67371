//! Finds the smallest *tight* regions of a board, for use in hints. The board is assumed to have a route.
//!
//! Colour the squares like a chessboard. A *region* is a set of open squares, and an *exit* is an edge that leaves a
//! region. An exit is *from white* if its square inside the region is white. A region is tight if counting its white
//! and black squares shows that the route must use a particular exit, or must avoid one.
//!
//! A route uses two edges at each square, and every edge joins white to black. So if a region holds no end of a tour:
//!
//! ```text
//! (used exits from white) − (used exits from black) = 2 × (white squares − black squares)
//! ```
//!
//! There are two kinds of tight region. Both also occur with the colours swapped. An exit *remains* if it is not ruled
//! out.
//!
//! 1. The equation forces the route to use all the remaining exits from white. [`Zone`] finds regions of this kind in
//!    the residual graph of the flow that computes a cycle cover (2-factor). Each region is a [`Closure`]: a set of
//!    squares that no arc of that graph leaves.
//! 2. At least half of the region's squares are white, and only one exit from white remains. By the equation, the route
//!    uses at most one exit from black. The route has to enter and leave the region, so it uses exactly one exit of
//!    each colour. The region's squares are therefore consecutive on the route. Such a region is a [`Stretch`], and its
//!    exit from white is its *forced exit*.

use std::rc::Rc;

use super::border::{Border, Fact};
use super::stretch::{Stretch, VisitOrder};
use super::zone::{Closure, CoverAnalysis, Zone};
use crate::board::{Board, Region, Route, Square};
use crate::graph::Cover;
use crate::run::{Config, Meter, Stop};

pub struct TightRegions {
    zone: Zone,
    course: VisitOrder,
}

impl TightRegions {
    /// Prepares the search. `cover` holds the edges of `route`, and `known` holds the edges decided so far. The caller
    /// must never make a decided edge undecided again, because the search can permanently drop a square whose edges are
    /// all decided.
    pub fn new(board: &Board, route: &Route, cover: &Cover, known: &Cover, meter: &mut Meter) -> Result<Self, Stop> {
        let ends = board.ends();
        let has_choice = |&square: &Square| known.unused(known.cell(square)).size() > 0 || ends.may_be_free(square);
        let zone = Zone::new(board, &Region::from_sorted(board.open_squares().filter(has_choice)), cover, meter)?;
        Ok(Self { zone, course: VisitOrder::new(board, route, cover) })
    }

    /// Returns the smallest tight region, followed by others of about the same size. The list is sorted by size, and is
    /// empty if no region is tight.
    pub fn smallest(&mut self, board: &Board, known: &Cover, meter: &mut Meter) -> Result<Vec<Rc<Border>>, Stop> {
        let mut closures: Vec<Closure> = self.rigid(known, meter)?.into_iter().flat_map(|(_, sets)| sets).collect();
        closures.sort_unstable();
        closures.dedup();
        let (ends, mut stretches) = (board.ends(), self.course.stretches(known, meter)?);
        // If the board asks for a tour, these stretches are only candidates, because the equation above assumes that
        // the region holds no end. `tight_border` makes the exact test, but the region has to be built first. To save
        // that work, a cheaper test drops some of the candidates now.
        //
        // Let R be the route that was passed to `new`. Take a stretch whose forced exit is from white (if it is from
        // black, swap the colours). Suppose that R passes through the stretch and does not end there. R enters at a
        // white square (W) and leaves from a black square (B), so the stretch has equally many squares of each colour:
        //
        //     forced exit ── W ── B ── W ── B ── an exit from black
        //
        // Suppose also that the tour needs an end on white, and that the board does not restrict where this end lies.
        // A different tour could enter through an exit from black, visit the whole stretch, and end on one of its white
        // squares. That tour would avoid the forced exit, and counting colours cannot exclude it. So the stretch is not
        // tight, and is dropped.
        //
        // If R ends in the stretch, this reasoning fails: the stretch could have an extra white square, or hold an end
        // whose square is fixed. Such a stretch is kept for the exact test.
        let may_end_within =
            |stretch: &Stretch| !ends.is_confined() && ends.may_be_free(known.square(stretch.exit.cell));
        stretches.retain(|stretch| !may_end_within(stretch) || self.course.reaches_end(*stretch));
        stretches.sort_by_key(|stretch| std::cmp::Reverse(stretch.length));
        let (mut most, mut borders, mut built) = (Config::FIRST_TIGHT_REGION, Vec::new(), 0);
        loop {
            // Regions can be nested, so their total size could far exceed the board's size. `built` is the total size
            // of the regions built so far, and is used to limit that work.
            while borders.is_empty() || built < Config::TIGHT_SQUARES + self.course.len() {
                let Some(stretch) = stretches.pop_if(|stretch| stretch.length <= most) else { break };
                built += stretch.length;
                borders.extend(tight_border(board, self.course.squares(stretch, known), known, meter)?);
            }
            built = 0;
            for &set in &closures {
                if let Some(region) = self.zone.small_closure(set, most, meter)? {
                    built += region.len();
                    borders.extend(tight_border(board, region, known, meter)?);
                }
                if !borders.is_empty() && built >= Config::TIGHT_SQUARES + self.course.len() {
                    break;
                }
            }
            if !borders.is_empty() || most >= self.course.len() {
                borders.sort_by_key(|border| (border.cut.region.len(), border.cut.exits.len()));
                return Ok(borders);
            }
            (most, built) = (4 * most, 0);
        }
    }

    /// Returns the edges that are forced by tight regions of the first kind, without building the regions. These are
    /// the undecided edges that are in every cycle cover or in none.
    pub fn rigid_edges(&mut self, known: &Cover, meter: &mut Meter) -> Result<Vec<Fact>, Stop> {
        Ok(self.rigid(known, meter)?.into_iter().map(|(fact, _)| fact).collect())
    }

    /// Returns the forced exit of each [`Stretch`], without building the regions. The caller must ensure that the route
    /// is a circuit, since a tour could avoid the exit by ending inside the stretch.
    pub fn last_exits(&self, known: &Cover, meter: &mut Meter) -> Result<Vec<Fact>, Stop> {
        Ok(self.course.stretches(known, meter)?.into_iter().map(|stretch| stretch.exit).collect())
    }

    fn rigid(&mut self, known: &Cover, meter: &mut Meter) -> Result<Vec<(Fact, [Closure; 2])>, Stop> {
        match self.zone.examine(known, meter)? {
            CoverAnalysis::Rigid(edges) => Ok(edges),
            CoverAnalysis::Nothing => Ok(Vec::new()),
            CoverAnalysis::Overfull(_) | CoverAnalysis::Disconnected(_) => Err(Stop::Fault),
        }
    }
}

/// The border of `region`, or `None` if the region is not tight.
fn tight_border(board: &Board, region: Region, known: &Cover, meter: &mut Meter) -> Result<Option<Rc<Border>>, Stop> {
    meter.spend(Config::STEPS_PER_DECISION * region.len())?;
    Ok(Border::new(board, region, known).filter(|border| border.shortage(known).is_some()))
}
