//! Lemmas: statements that hold for every route of a board. They are stored as data, independently of any SAT solver.
//!
//! A *region* is a set of open squares, and an *exit* is an edge that leaves it. Squares are coloured as on a
//! chessboard. An exit is *from white* if its square inside the region is white, and likewise for black.
//!
//! [`CutLemma`] and [`Balance`] both follow from the same equation. A circuit uses two edges at each square, and each
//! edge inside a region joins a white square to a black one. So for any region,
//!
//! ```text
//! used exits from white − used exits from black = 2 × (white squares − black squares).
//! ```
//!
//! A tour uses only one edge at each of its ends, so an end counts as half a square on the right-hand side. An end is
//! *free* if the board does not say on which square it lies. A free end might lie inside the region or outside, so the
//! right-hand side has a range of possible values. [`Ends::excess`] computes that range. A lemma must hold for every
//! value in the range.
//!
//! Edges here are undirected, so an exit counts as used whichever way the route travels along it.

use serde::ser::SerializeMap;

use super::GrinbergSum;
use crate::board::{Board, Colour, Direction, Edge, Ends, Exit, Fields, Region, Square, entries};
use crate::text::counted;

#[derive(Clone, Debug)]
pub enum Lemma {
    Cut(CutLemma),
    Balance(Balance),
    Subtour(Subtour),
    /// The condition of Grinberg's theorem fails on this board, so this lemma alone refutes it.
    GrinbergSum(Box<GrinbergSum>),
}

impl Lemma {
    pub fn region(&self) -> &Region {
        match self {
            Self::Cut(CutLemma { region, .. })
            | Self::Balance(Balance { region, .. })
            | Self::Subtour(Subtour { region, .. }) => region,
            Self::GrinbergSum(sum) => &sum.region,
        }
    }

    /// Whether the lemma is satisfied if the used edges are exactly those that `is_used` accepts.
    pub fn holds(&self, is_used: impl Fn(Edge) -> bool) -> bool {
        let any_used = |edges: &[Edge]| edges.iter().any(|&edge| is_used(edge));
        match self {
            Self::Cut(cut) => cut.demands().all(|(_, edges)| any_used(&edges)),
            Self::Balance(balance) => balance.holds(is_used),
            Self::Subtour(subtour) => !subtour.moves.iter().all(|&(from, way)| is_used(Edge::new(from, way))),
            Self::GrinbergSum(_) => false,
        }
    }

    /// The lemma in words, for traces and explanations.
    pub fn in_words(&self, board: &Board) -> String {
        let (region, route) = (self.region().outline(board), board.goal().noun());
        match self {
            Self::Cut(cut) => {
                let from = |colour: Option<Colour>| colour.map_or(String::new(), |it| format!(" from a {it} square"));
                let ways: Vec<String> = match cut.demands().find(|(_, edges)| edges.is_empty()) {
                    Some((colour, _)) => vec![format!("{}, but there is no such edge", from(colour))],
                    None => cut.demands().map(|(it, all)| format!("{} ({} available)", from(it), all.len())).collect(),
                };
                format!("the {route} must leave {region} by an edge{}", ways.join(" and by an edge"))
            }
            Self::Balance(Balance { colour, at_most: ..0, .. }) => shortage_in_words(&region, colour.other()),
            Self::Balance(Balance { colour, at_most, .. }) => {
                format!(
                    "the {route} leaves {region} by at most {} from {colour} squares",
                    counted(*at_most as usize, "edge")
                )
            }
            Self::Subtour(subtour) => {
                let way = if subtour.is_clockwise() { "clockwise" } else { "anticlockwise" };
                format!("the {way} loop through {region} is forbidden, but only in that direction")
            }
            Self::GrinbergSum(sum) => sum.to_string(),
        }
    }
}

/// Says in words that a region's squares of `colour` cannot all meet their degree constraints.
pub(super) fn shortage_in_words(region: &str, colour: Colour) -> String {
    format!("too few edges lead out of the {colour} squares among {region}")
}

impl Fields for Lemma {
    fn fields<M: SerializeMap>(&self, board: &Board, map: &mut M) -> Result<(), M::Error> {
        let region = self.region().to_json(board);
        match self {
            Self::Cut(CutLemma { exits, .. }) => {
                let exits: Vec<Edge> = exits.iter().map(|exit| exit.edge()).collect();
                entries!(map, "kind": "leaves", "region": region, "exits": exits);
            }
            Self::Balance(Balance { colour, at_most, groups, .. }) => {
                entries!(map, "kind": "balance", "region": region);
                entries!(map, "colour": colour, "at_most": at_most, "exits": groups.concat());
            }
            Self::Subtour(subtour) => {
                entries!(map, "kind": "subtour", "region": region, "clockwise": subtour.is_clockwise());
            }
            Self::GrinbergSum(sum) => {
                entries!(map, "kind": "face-parity", "region": region, "modulus": sum.modulus);
            }
        }
        Ok(())
    }
}

/// The subtour-elimination cut: the route must use at least one exit of the region. The region must be neither empty
/// nor the whole board.
#[derive(Clone, Debug)]
pub struct CutLemma {
    pub region: Region,
    pub exits: Vec<Exit>,
    /// For each colour c, `excess[c]` is a lower bound on (used exits from c − used exits from the other colour).
    pub excess: [i64; 2],
}

impl CutLemma {
    pub fn new(board: &Board, region: Region) -> Self {
        assert!((1..board.open_count()).contains(&region.len()), "the region is empty or is the whole board");
        let white = board.ends().excess(&region, Colour::White);
        Self { exits: region.exits(board), region, excess: [*white.start(), -white.end()] }
    }

    /// Whether one of the lemma's [clauses](Self::demands) is empty, so that this lemma alone refutes the board.
    pub fn is_impossible(&self) -> bool {
        self.demands().any(|(_, edges)| edges.is_empty())
    }

    /// Whether the lemma is a single clause that contains the exits from both colours. This happens only if the route
    /// is a tour with a free end.
    pub fn is_colour_blind(&self) -> bool {
        self.excess.iter().all(|&excess| excess < 0)
    }

    /// A lower bound on the number of used exits from `colour`. The bound holds because the route must leave the
    /// region. `others_left` is the number of exits from the other colour that are not ruled out.
    pub fn fewest_exits(&self, colour: Colour, others_left: i64) -> i64 {
        if self.is_colour_blind() { 1 - others_left } else { 1 + self.excess[colour as usize].div_euclid(2) }
    }

    /// The lemma as clauses. Each clause is a set of edges, of which the route must use at least one.
    ///
    /// Suppose that the equation at the top of this module gives (used exits from white) ≥ (used exits from black). At
    /// least one exit is used, so at least one exit from white is used. The exits from white therefore form a clause.
    /// If the reverse inequality holds, the exits from black form a clause. If neither inequality is certain, there is
    /// a single clause, which contains all the exits.
    ///
    /// For a circuit, both inequalities hold if the region has equally many white and black squares, so there are two
    /// clauses. The squares of a subtour always form such a region.
    pub fn demands(&self) -> impl Iterator<Item = (Option<Colour>, Vec<Edge>)> + '_ {
        let colours = Colour::BOTH.into_iter().filter(|&colour| self.excess[colour as usize] >= 0);
        let any = self.is_colour_blind().then(|| (None, self.exits.iter().map(|exit| exit.edge()).collect()));
        colours.map(|colour| (Some(colour), edges_from(&self.exits, colour))).chain(any)
    }
}

/// The balance lemma: an upper bound on the number of used exits from one colour. The bound follows from the numbers of
/// white and black squares in the region (see [`bound`]).
#[derive(Clone, Debug)]
pub struct Balance {
    pub region: Region,
    pub colour: Colour,
    /// The most exits from squares of `colour` that a route can use. If it is negative, there is no route.
    pub at_most: i64,
    /// The exits from `colour`, in disjoint groups. The lemma states that the number of groups with a used edge is at
    /// most `at_most`. The strongest form has one group for each exit. If groups are dropped or merged, the lemma
    /// becomes weaker but stays true.
    ///
    /// A SAT encoding of the bound should keep the groups in this order. A comment in [`Self::new`] says why.
    pub groups: Vec<Vec<Edge>>,
}

impl Balance {
    pub fn new(board: &Board, region: Region, colour: Colour) -> Self {
        // The region's exits from white are the same edges as its complement's exits from black, and vice versa. So the
        // complement gives an equivalent bound. The lemma is stated for the complement if that has fewer squares.
        let ends = board.ends();
        let flip = 2 * region.len() > board.open_count() && ends.fit_colours();
        let (region, colour) = if flip { (region.complement(board), colour.other()) } else { (region, colour) };
        let exits = region.exits(board);
        let mut edges = edges_from(&exits, colour);
        // A SAT solver reasons well about a cardinality constraint only if edges that are close on the board are also
        // close in the constraint's list of literals. Sorting along the Z-order curve achieves this for a region of any
        // shape.
        edges.sort_by_cached_key(|edge| (edge.first.z_order(), edge.direction));
        let at_most = bound(&ends, &region, &exits, colour);
        Self { region, colour, at_most, groups: edges.into_iter().map(|edge| vec![edge]).collect() }
    }

    pub fn holds(&self, is_used: impl Fn(Edge) -> bool) -> bool {
        self.groups.iter().filter(|group| group.iter().any(|&edge| is_used(edge))).count() as i64 <= self.at_most
    }
}

/// An upper bound on the number of used exits from `colour`. By the equation at the top of this module, that number is
/// largest if every exit from the other colour is used. The bound is its value in that case.
pub fn bound(ends: &Ends, region: &Region, exits: &[Exit], colour: Colour) -> i64 {
    exits.iter().filter(|exit| exit.from.colour() != colour).count() as i64 + ends.excess(region, colour).end()
}

/// The edges of those `exits` whose square inside the region has this `colour`.
pub fn edges_from(exits: &[Exit], colour: Colour) -> Vec<Edge> {
    exits.iter().filter(|exit| exit.from.colour() == colour).map(|exit| exit.edge()).collect()
}

/// The textbook clause that blocks a subtour: the route does not make all of the subtour's directed moves.
#[derive(Clone, Debug)]
pub struct Subtour {
    pub region: Region,
    pub moves: Vec<(Square, Direction)>,
}

impl Subtour {
    /// Whether the loop runs clockwise, judged by its signed area. A clockwise loop goes south on its east side and
    /// north on its west side, so its southward moves have the larger sum of x coordinates.
    fn is_clockwise(&self) -> bool {
        let columns = |way| self.moves.iter().filter(|made| made.1 == way).map(|made| u64::from(made.0.x)).sum::<u64>();
        columns(Direction::South) > columns(Direction::North)
    }
}
