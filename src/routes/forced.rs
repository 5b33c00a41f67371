//! Where a board is still ambiguous: the edges in every route and in none, as a picture and as JSON.

use serde::Serialize;

use super::backbone::{Backbone, Standing};
use crate::board::{Board, Direction, Edge, Joined, Square};
use crate::draw::{Ink, Picture};
use crate::engine::decide;
use crate::format::answer_to_json;
use crate::run::{Options, Stop, Verdict};
use crate::text::counted;

/// What [`forced_edges`] found.
pub struct ForcedEdges<'a> {
    board: &'a Board,
    verdict: Verdict,
    /// The links between open squares that are no walls, by their [`Standing`]; none if there is no route.
    edges: [Vec<Edge>; 4],
    stopped: Option<Stop>,
}

/// The edges that are in every route of `board`, and those that are in none.
///
/// ```
/// use rooktour::{Board, Options, forced_edges};
///
/// let board = Board::new(2, 3, [])?;
/// let forced = forced_edges(&board, &Options::default());
/// assert_eq!((forced.always().count(), forced.never().count()), (6, 1));
/// # Ok::<(), rooktour::BoardError>(())
/// ```
pub fn forced_edges<'a>(board: &'a Board, options: &Options) -> ForcedEdges<'a> {
    let mut run = options.begin();
    let (verdict, mut edges) = (Verdict::from(decide(board, &mut run)), <[Vec<Edge>; 4]>::default());
    let stopped = match &verdict {
        Verdict::Solvable(route) => {
            let mut backbone = Backbone::new(board, route);
            let stopped = backbone.complete(&mut run).err();
            let links =
                board.open_squares().flat_map(|at| [Direction::East, Direction::South].map(|way| Edge::new(at, way)));
            for edge in
                links.filter(|edge| board.is_open(edge.ends()[1]) && !board.has_wall(edge.first, edge.direction))
            {
                edges[backbone.standing(edge) as usize].push(edge);
            }
            stopped
        }
        Verdict::Unsolvable(_) => None,
        Verdict::Unknown(stop) => Some(*stop),
    };
    ForcedEdges { board, verdict, edges, stopped }
}

impl<'a> ForcedEdges<'a> {
    pub(crate) fn edges(&self, standing: Standing) -> &[Edge] {
        &self.edges[standing as usize]
    }

    /// The two squares of each edge that is in every route. There are none if there is no route.
    pub fn always(&self) -> impl Iterator<Item = [Square; 2]> {
        self.edges(Standing::Always).iter().map(|edge| edge.ends())
    }

    /// The same for the edges that are in no route.
    pub fn never(&self) -> impl Iterator<Item = [Square; 2]> {
        self.edges(Standing::Never).iter().map(|edge| edge.ends())
    }

    /// Why the work ended early, if it did. The lists then have what was known by then.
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

    /// The edges as lines and crosses, with the squares that have a choice shaded.
    pub fn picture(&self) -> Picture<'a> {
        let (mut picture, route) = (Picture::new(self.board), self.board.goal().noun());
        let ambiguous = self.edges(Standing::Sometimes).iter().flat_map(|edge| edge.ends());
        picture.shade(ambiguous.collect(), 'o', Ink::Focus, "squares with a choice");
        picture.link(self.edges(Standing::Always).to_vec(), Ink::Wash, format!("in every {route}"));
        picture.cross(self.edges(Standing::Never).to_vec(), Ink::Wash, "in none".into());
        picture.dot(self.edges(Standing::Undecided).to_vec(), Ink::Alarm, "undecided");
        picture.caption = self.caption();
        picture.with_ends()
    }

    /// What `draw --forced --format json` prints for board `number`.
    pub fn to_json(&self, number: usize) -> impl Serialize {
        #[derive(Serialize)]
        struct Edges<'a> {
            always: &'a [Edge],
            never: &'a [Edge],
            sometimes: &'a [Edge],
            undecided: &'a [Edge],
        }
        let [always, never, sometimes, undecided] = &self.edges;
        Joined(answer_to_json(number, self.board, &self.verdict), Edges { always, never, sometimes, undecided })
    }
}
