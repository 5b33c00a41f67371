//! Finds the *backbone* of a board: the edges that are in every route, and the edges that are in no route. The result
//! can be drawn as a picture or written as JSON.
//!
//! If the board is narrow enough, dynamic programming (*tables* in the code) counts the routes through each edge. This
//! gives the backbone, and also each edge's *share*: the fraction of routes that use the edge.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::backbone::{Backbone, EdgeStatus};
use crate::board::{Board, Direction, Edge, Joined, Route, Square};
use crate::draw::{Ink, Picture};
use crate::engine::decide;
use crate::format::answer_to_json;
use crate::graph::Cover;
use crate::run::{Config, Options, Run, Stop, Verdict};
use crate::tables::{self, Plan};
use crate::text::counted;

/// The result of [`forced_edges`].
pub struct ForcedEdges<'a> {
    board: &'a Board,
    verdict: Verdict,
    /// All edges, in one list per [`EdgeStatus`]. This includes the edges that the user has ruled out. The lists are
    /// empty if there is no route.
    edges: [Vec<Edge>; 4],
    /// The share of each edge, row by row, or `None` if the board is too wide for its routes to be counted.
    shares: Option<Vec<Share>>,
    stopped: Option<Stop>,
}

#[derive(Serialize)]
struct Share {
    edge: Edge,
    share: f64,
}

/// Finds the edges that are in every route of `board` and the edges that are in no route. If the board is narrow enough
/// for its routes to be counted, the result also gives the fraction of routes that use each edge.
///
/// The computation needs up to 250 bytes per square. A board of up to 4,000,000 squares is always accepted. A larger
/// board is [refused](ForcedEdges::stopped) if the computation could exceed the memory limit,
/// [`Options::count_memory`].
///
/// ```
/// use rooktour::{Board, Options, forced_edges};
///
/// let board = Board::new(2, 3, [])?;
/// let forced = forced_edges(&board, &Options::default());
/// assert_eq!((forced.always().count(), forced.never().count()), (6, 1));
/// assert_eq!(forced.shares().map(|shares| shares.map(|(_, share)| share).sum()), Some(6.0));
/// # Ok::<(), rooktour::BoardError>(())
/// ```
pub fn forced_edges<'a>(board: &'a Board, options: &Options) -> ForcedEdges<'a> {
    let (mut run, largest) = (options.begin(), Config::largest_forced(options.memory()));
    let outcome = if board.area() > largest { Err(Stop::TooLarge(largest)) } else { decide(board, &mut run) };
    let (verdict, mut edges) = (Verdict::from(outcome), <[Vec<Edge>; 4]>::default());
    let (mut shares, mut stopped) = (None, if let Verdict::Unknown(stop) = verdict { Some(stop) } else { None });
    if let Verdict::Solvable(route) = &verdict {
        let (mut backbone, mut by_tables) = (Backbone::new(board, route, &mut run), None);
        let result = backbone.look_around(&mut run.meter).and_then(|()| {
            by_tables = shares_in_reach(board, Some(backbone.known()), &mut run)?;
            if by_tables.is_some() { Ok(()) } else { backbone.complete(&mut run) }
        });
        shares = by_tables.as_ref().map(|_| Vec::new());
        let candidates =
            board.open_squares().flat_map(|at| [Direction::East, Direction::South].map(|way| Edge::new(at, way)));
        for edge in
            candidates.filter(|edge| board.is_open(edge.ends()[1]) && !board.has_wall(edge.first, edge.direction))
        {
            let (status, share) = match by_tables.as_ref().and_then(|shares| shares.get(&edge)) {
                Some([0.0, _]) => (EdgeStatus::Always, 1.0),
                Some([_, 0.0]) => (EdgeStatus::Never, 0.0),
                Some([without, with]) => (EdgeStatus::Sometimes, with / (with + without)),
                None => (backbone.status(edge), f64::from(backbone.known().has(edge))),
            };
            edges[status as usize].push(edge);
            shares.iter_mut().for_each(|shares| shares.push(Share { edge, share }));
        }
        stopped =
            result.err().filter(|&stop| stop != Stop::Timeout || !edges[EdgeStatus::Undecided as usize].is_empty());
    }
    ForcedEdges { board, verdict, edges, shares, stopped }
}

/// Finds edges that some routes use and other routes do not. The search stops after about `budget` steps (units of
/// work), so the result may be incomplete.
///
/// The general method takes each edge in turn, and looks for a second route that differs from `route` at that edge.
/// This is slow on a long, narrow board, where changing one edge can force changes far away. A search near the edge
/// then finds no second route, so the whole board has to be solved again for each edge.
///
/// Dynamic programming handles all the edges of a narrow board at once. It is therefore tried first, with a small
/// budget.
pub fn varying_edges(board: &Board, route: &Route, budget: u64, run: &mut Run) -> Result<FxHashSet<Edge>, Stop> {
    let steps = Config::NARROW_BOARD_STEPS * board.open_count() as u64;
    let by_tables = run.aside(steps, |run| shares_in_reach(board, None, run))?;
    if let Some(shares) = by_tables.flatten() {
        return Ok(shares.into_iter().filter(|(_, both)| !both.contains(&0.0)).map(|(edge, _)| edge).collect());
    }
    let mut backbone = Backbone::new(board, route, run);
    run.aside(budget, |run| backbone.look_around(&mut run.meter).and_then(|()| backbone.complete(run)))?;
    let edges = board.open_squares().flat_map(|at| board.directions(at).map(move |way| Edge::new(at, way)));
    Ok(edges.filter(|&edge| backbone.status(edge) == EdgeStatus::Sometimes).collect())
}

/// For each edge, the fraction of routes that avoid the edge and the fraction that use it.
type Shares = FxHashMap<Edge, [f64; 2]>;

/// Computes the shares of the edges, except for the edges that are already decided in `known`. Returns `None` if the
/// tables would be too expensive.
fn shares_in_reach(board: &Board, known: Option<&Cover>, run: &mut Run) -> Result<Option<Shares>, Stop> {
    if known.is_some_and(|known| known.cells().all(|cell| known.unused(cell).size() == 0)) {
        return Ok(Some(FxHashMap::default()));
    }
    Plan::read_if_in_reach(board, known, run, |_, tables, meter| tables::shares(tables, meter))
}

impl<'a> ForcedEdges<'a> {
    pub(crate) fn edges(&self, status: EdgeStatus) -> &[Edge] {
        &self.edges[status as usize]
    }

    /// The edges that are in every route, each as a pair of squares. The iterator is empty if the board has no route.
    pub fn always(&self) -> impl Iterator<Item = [Square; 2]> {
        self.edges(EdgeStatus::Always).iter().map(|edge| edge.ends())
    }

    /// The edges that are in no route, each as a pair of squares. The iterator is empty if the board has no route.
    pub fn never(&self) -> impl Iterator<Item = [Square; 2]> {
        self.edges(EdgeStatus::Never).iter().map(|edge| edge.ends())
    }

    /// Each edge as a pair of squares, together with the fraction of routes that use it (0 to 1). Returns `None` if the
    /// board has no route, or is too wide for its routes to be counted.
    pub fn shares(&self) -> Option<impl Iterator<Item = ([Square; 2], f64)>> {
        Some(self.shares.as_ref()?.iter().map(|Share { edge, share }| (edge.ends(), *share)))
    }

    /// Why the computation stopped early, or `None` if it finished. After an early stop, [`ForcedEdges::always`] and
    /// [`ForcedEdges::never`] might be missing some edges.
    pub fn stopped(&self) -> Option<Stop> {
        self.stopped
    }

    fn caption(&self) -> String {
        let (route, [always, never, sometimes, undecided]) =
            (self.board.goal().noun(), self.edges.each_ref().map(Vec::len));
        let found = format!("{} in every {route}, {never} in none", counted(always, "edge"));
        match (&self.verdict, self.stopped) {
            (Verdict::Unsolvable(reason), _) => format!("NO SOLUTION: {reason}"),
            (Verdict::Unknown(stop), _) => format!("UNKNOWN: {stop}"),
            (_, Some(stop)) => format!("{found}, {sometimes} in some and {undecided} undecided: {stop}"),
            _ if sometimes == 0 => format!("{found}; it has only one {route}"),
            _ => format!("{found} and {sometimes} in some"),
        }
    }

    /// A picture with a line on each edge that is in every route, and a cross on each edge that is in no route. A
    /// square is shaded if one of its edges is in some routes but not in others.
    pub fn picture(&self) -> Picture<'a> {
        let (mut picture, route) = (Picture::new(self.board), self.board.goal().noun());
        let ambiguous = self.edges(EdgeStatus::Sometimes).iter().flat_map(|edge| edge.ends());
        picture.shade(ambiguous.collect(), 'o', Ink::Focus, "squares with a choice");
        picture.draw_lines(self.edges(EdgeStatus::Always).to_vec(), Ink::Wash, format!("in every {route}"));
        picture.cross(self.edges(EdgeStatus::Never).to_vec(), Ink::Wash, "in none".into());
        let mut by_tenths = <[Vec<Edge>; 10]>::default();
        for &Share { edge, share } in self.shares.iter().flatten() {
            if self.edges(EdgeStatus::Sometimes).binary_search(&edge).is_ok() {
                by_tenths[((10.0 * share + 1e-9) as usize).min(9)].push(edge);
            }
        }
        (0..).zip(by_tenths).for_each(|(tenths, edges)| picture.weigh(edges, tenths));
        picture.dot(self.edges(EdgeStatus::Undecided).to_vec(), Ink::Alarm, "undecided");
        picture.caption = self.caption();
        picture.with_ends()
    }

    /// The JSON that `draw --forced --format json` prints. `number` is the board's position in the input.
    pub fn to_json(&self, number: usize) -> impl Serialize {
        #[derive(Serialize)]
        struct Edges<'a> {
            always: &'a [Edge],
            never: &'a [Edge],
            sometimes: &'a [Edge],
            undecided: &'a [Edge],
            shares: Option<&'a [Share]>,
        }
        let [always, never, sometimes, undecided] = &self.edges;
        let shares = self.shares.as_deref();
        Joined(answer_to_json(number, self.board, &self.verdict), Edges { always, never, sometimes, undecided, shares })
    }
}
