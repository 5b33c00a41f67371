//! For hints: finds the smallest *tight* regions on a board that has a route (Hamiltonian circuit or tour). A region is
//! tight if counting its colours and its exits (the edges that leave it) decides an edge. An exit is *from* the
//! chessboard colour of its square inside the region.
//!
//! A region can be tight in two ways. First, the balance of its colours may need all its remaining exits from one
//! colour. The region is then a closed set (one that no arc leaves) of the residual graph in [`Zone`]. Second, the
//! route must leave the region from a certain colour, and just one exit from that colour remains. The route then
//! crosses the region's border just twice, so the region is a run of consecutive squares of the route, called a
//! [`Stretch`].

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
    /// Prepares the search. `cover` holds the edges of `route`. The edges that are decided in `known` must never be
    /// undone, because squares with no undecided edge are dropped from the search for good.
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
        // If the tour may end on any square of the exit's colour, the tour could end inside the stretch instead of
        // using the exit. Such a stretch is kept only if it runs to the end of the known route.
        let may_end_within =
            |stretch: &Stretch| !ends.is_confined() && ends.may_be_free(known.square(stretch.exit.cell));
        stretches.retain(|stretch| !may_end_within(stretch) || self.course.reaches_end(*stretch));
        stretches.sort_by_key(|stretch| std::cmp::Reverse(stretch.length));
        let (mut most, mut borders, mut built) = (Config::FIRST_TIGHT_REGION, Vec::new(), 0);
        loop {
            // Regions may be nested, so that their total size far exceeds the board's. `built` bounds that total.
            while borders.is_empty() || built < Config::TIGHT_SQUARES + self.course.len() {
                let Some(stretch) = stretches.pop_if(|stretch| stretch.length <= most) else { break };
                built += stretch.length;
                borders.extend(short_border(board, self.course.squares(stretch, known), known, meter)?);
            }
            built = 0;
            for &set in &closures {
                if let Some(region) = self.zone.small_closure(set, most, meter)? {
                    built += region.len();
                    borders.extend(short_border(board, region, known, meter)?);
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

    /// The edges that are the same in every cycle cover (2-factor). Counting the closed sets would decide the same
    /// edges, but this function finds the edges without building any region.
    pub fn rigid_edges(&mut self, known: &Cover, meter: &mut Meter) -> Result<Vec<Fact>, Stop> {
        Ok(self.rigid(known, meter)?.into_iter().map(|(fact, _)| fact).collect())
    }

    /// The edges that must be used because each is the last exit of a [`Stretch`]. The regions are not built.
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

/// The border of `region`, or `None` if counting the region decides nothing.
fn short_border(board: &Board, region: Region, known: &Cover, meter: &mut Meter) -> Result<Option<Rc<Border>>, Stop> {
    meter.spend(Config::STEPS_PER_DECISION * region.len())?;
    Ok(Border::new(board, region, known).filter(|border| border.shortage(known).is_some()))
}
