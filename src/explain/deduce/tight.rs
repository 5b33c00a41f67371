//! Finds the smallest *tight* regions of a board that has a route, for use in hints. An *exit* is an edge that leaves a
//! region. A region is tight if a count of its white squares, black squares and exits shows that some edge is used or
//! ruled out. (The squares are coloured like a chessboard.)
//!
//! If an exit's square inside the region is white, we call it an *exit from white*. An exit *remains* if it is not
//! ruled out. A region can be tight in two ways, each of which also applies with the colours swapped:
//!
//! 1. Every square has two used edges, except at the ends of a tour. So in a region that holds no end,
//!    (used exits from white) − (used exits from black) = 2 × (white squares − black squares).
//!    This equation may force the route to use every remaining exit from white. [`Zone`] finds such regions in the
//!    residual graph of a flow, as *closed sets*: sets that no arc leaves.
//! 2. The route must use some exit from white, and only one such exit remains. The route then crosses the region's
//!    border just twice. So the region is a run of consecutive squares of the route, called a [`Stretch`].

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
    /// Prepares the search. `cover` holds the edges of `route`, and `known` holds the edges decided so far. Those edges
    /// must stay decided in later calls, because a square with no undecided edge is left out of the search for good.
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
        // Normally a stretch shows that the route must use `stretch.exit`. Say that this exit is from white. If the
        // tour may end on any white square, it could end inside the stretch instead of using the exit. In that case,
        // keep the stretch only if it holds an end of the known route.
        let may_end_within =
            |stretch: &Stretch| !ends.is_confined() && ends.may_be_free(known.square(stretch.exit.cell));
        stretches.retain(|stretch| !may_end_within(stretch) || self.course.reaches_end(*stretch));
        stretches.sort_by_key(|stretch| std::cmp::Reverse(stretch.length));
        let (mut most, mut borders, mut built) = (Config::FIRST_TIGHT_REGION, Vec::new(), 0);
        loop {
            // Regions may be nested, so their total size could far exceed the board's size. `built` tracks that total,
            // so that it can be limited.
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

    /// The undecided edges that every cycle cover (2-factor) uses, or that no cover uses. These are the edges that
    /// tight regions of the first kind decide, but this function does not build the regions.
    pub fn rigid_edges(&mut self, known: &Cover, meter: &mut Meter) -> Result<Vec<Fact>, Stop> {
        Ok(self.rigid(known, meter)?.into_iter().map(|(fact, _)| fact).collect())
    }

    /// The edges that tight regions of the second kind decide. Each edge is a [`Stretch`]'s only remaining exit from
    /// white (or from black), and so must be used. The regions are not built.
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
