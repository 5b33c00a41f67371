//! Finds the smallest *tight* regions of a board that has a route, for use in hints.
//!
//! Colour the squares like a chessboard. An *exit* is an edge that leaves a region. The exit is *from white* if its
//! square inside the region is white. A region is tight if counting its squares and exits by colour shows that some
//! edge is used or ruled out.
//!
//! Every square has two used edges, and every edge joins white to black. So if a region holds no end of a tour, then
//!
//! ```text
//! (used exits from white) − (used exits from black) = 2 × (white squares − black squares)
//! ```
//!
//! A region is tight in each of these two cases, and likewise with the colours swapped. An exit *remains* if it is not
//! ruled out.
//!
//! 1. So few exits from white remain that the route must use them all to satisfy the equation. [`Zone`] finds such
//!    regions in the residual graph of a flow. Each region is a [`Closure`], a set of squares that no arc leaves.
//! 2. At least half of the squares are white, and only one exit from white remains. By the equation, the route
//!    uses no more exits from black than from white. The route must enter and leave the region, so it uses that one
//!    exit from white, and one exit from black. The region's squares are therefore consecutive on the route. Such a
//!    region is a [`Stretch`].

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
    /// Prepares the search. `cover` holds the edges of `route`, and `known` holds the edges decided so far. A square
    /// whose edges are all decided may be left out of every later search. So an edge that is decided now must stay
    /// decided in later calls.
    pub fn new(board: &Board, route: &Route, cover: &Cover, known: &Cover, meter: &mut Meter) -> Result<Self, Stop> {
        let ends = board.ends();
        let has_choice = |&square: &Square| known.unused(known.cell(square)).size() > 0 || ends.may_be_free(square);
        let zone = Zone::new(board, &Region::from_sorted(board.open_squares().filter(has_choice)), cover, meter)?;
        Ok(Self { zone, course: VisitOrder::new(board, route, cover) })
    }

    /// The smallest tight region and other tight regions of about the same size, smallest first. The list is empty if
    /// no region is tight.
    pub fn smallest(&mut self, board: &Board, known: &Cover, meter: &mut Meter) -> Result<Vec<Rc<Border>>, Stop> {
        let mut closures: Vec<Closure> = self.rigid(known, meter)?.into_iter().flat_map(|(_, sets)| sets).collect();
        closures.sort_unstable();
        closures.dedup();
        let (ends, mut stretches) = (board.ends(), self.course.stretches(known, meter)?);
        // A stretch is tight if the route must use `stretch.exit`. Say that this exit is from white. If the tour may
        // end on any white square, the tour could avoid the exit by ending inside the stretch, so the stretch is
        // dropped. The exception is a stretch in which the known route already ends. Such a stretch may still be tight,
        // and is kept for `tight_border` to test.
        let may_end_within =
            |stretch: &Stretch| !ends.is_confined() && ends.may_be_free(known.square(stretch.exit.cell));
        stretches.retain(|stretch| !may_end_within(stretch) || self.course.reaches_end(*stretch));
        stretches.sort_by_key(|stretch| std::cmp::Reverse(stretch.length));
        let (mut most, mut borders, mut built) = (Config::FIRST_TIGHT_REGION, Vec::new(), 0);
        loop {
            // Regions may be nested, so their total size could far exceed the board's size. `built` counts the squares
            // of the regions built so far, so that the total can be limited.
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

    /// The edges that tight regions of the first kind decide. These are the undecided edges that are in every cycle
    /// cover (2-factor) or in none. The regions themselves are not built.
    pub fn rigid_edges(&mut self, known: &Cover, meter: &mut Meter) -> Result<Vec<Fact>, Stop> {
        Ok(self.rigid(known, meter)?.into_iter().map(|(fact, _)| fact).collect())
    }

    /// The edges that tight regions of the second kind decide, namely the forced exit of each [`Stretch`]. The regions
    /// themselves are not built. The route must be a circuit, since a tour could end inside a stretch and so avoid the
    /// exit.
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
