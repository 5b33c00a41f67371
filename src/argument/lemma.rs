//! Lemmas: statements about regions that every circuit obeys, kept as data outside any SAT solver.
//!
//! [`Leaves`] and [`Balance`] come from one count. A circuit has two edges at each square, and each
//! edge inside a region joins a white square to a black one. So for any region,
//!
//! ```text
//! edges leaving from white − edges leaving from black = 2 × (white squares − black squares).
//! ```
//!
//! Edges here are undirected: a circuit that *enters* at a white square leaves from it too.

use std::fmt;

use serde_json::{Value, json};

use super::FaceParity;
use crate::board::{Board, Colour, Direction, Edge, Exit, Region, Square};
use crate::text::counted;

#[derive(Clone, Debug)]
pub enum Lemma {
    Leaves(Leaves),
    Balance(Balance),
    Subtour(Subtour),
    /// It refutes the board by itself.
    FaceParity(Box<FaceParity>),
}

impl Lemma {
    pub fn region(&self) -> &Region {
        match self {
            Self::Leaves(Leaves { region, .. })
            | Self::Balance(Balance { region, .. })
            | Self::Subtour(Subtour { region, .. }) => region,
            Self::FaceParity(parity) => &parity.region,
        }
    }

    /// Whether a choice of edges obeys it.
    pub fn holds(&self, is_used: impl Fn(Edge) -> bool) -> bool {
        let any_used = |edges: &[Edge]| edges.iter().any(|&edge| is_used(edge));
        match self {
            Self::Leaves(leaves) => leaves.demands().all(|(_, edges)| any_used(&edges)),
            Self::Balance(Balance { at_most, groups, .. }) => {
                groups.iter().filter(|group| any_used(group)).count() as i64 <= *at_most
            }
            Self::Subtour(subtour) => !subtour.moves.iter().all(|&(from, way)| is_used(Edge::new(from, way))),
            Self::FaceParity(_) => false,
        }
    }

    pub fn to_json(&self, board: &Board) -> Value {
        let region = self.region().to_json(board);
        match self {
            Self::Leaves(Leaves { exits, .. }) => {
                json!({"kind": "leaves", "region": region, "exits": exits.iter().map(|exit| exit.edge()).collect::<Vec<_>>()})
            }
            Self::Balance(Balance { colour, at_most, groups, .. }) => {
                json!({"kind": "balance", "region": region, "colour": colour, "at_most": at_most, "exits": groups.concat()})
            }
            Self::Subtour(_) => json!({"kind": "subtour", "region": region}),
            Self::FaceParity(parity) => json!({"kind": "face-parity", "region": region, "modulus": parity.modulus}),
        }
    }
}

impl fmt::Display for Lemma {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let region = self.region().outline();
        match self {
            Self::Leaves(leaves) => {
                let ways =
                    leaves.demands().map(|(colour, edges)| format!("from {colour} ({})", counted(edges.len(), "exit")));
                write!(f, "the circuit must leave {region} {}", ways.collect::<Vec<_>>().join(" and "))
            }
            Self::Balance(Balance { colour, at_most: ..0, .. }) => {
                write!(f, "the exits of {region} cannot carry the surplus of {}", colour.other())
            }
            Self::Balance(Balance { colour, at_most, .. }) => {
                write!(f, "the circuit leaves {region} from {colour} at most {}", counted(*at_most as usize, "time"))
            }
            Self::Subtour(_) => write!(f, "the loop through {region} is not made again"),
            Self::FaceParity(parity) => parity.fmt(f),
        }
    }
}

/// The circuit leaves a region that is neither empty nor the whole board.
#[derive(Clone, Debug)]
pub struct Leaves {
    pub region: Region,
    pub exits: Vec<Exit>,
}

impl Leaves {
    pub fn new(board: &Board, region: Region) -> Self {
        assert!((1..board.open_count()).contains(&region.len()), "only a proper part of the board must be left");
        Self { exits: region.exits(board), region }
    }

    /// Whether some demand has no edge at all, so that this lemma refutes the board by itself.
    pub fn is_impossible(&self) -> bool {
        self.demands().any(|(_, edges)| edges.is_empty())
    }

    /// Sets of edges of which the circuit uses at least one each: the exits from a colour, for
    /// each colour that is not in the minority. A loop's squares are balanced, and give both.
    pub fn demands(&self) -> impl Iterator<Item = (Colour, Vec<Edge>)> + '_ {
        let tally = self.region.tally();
        let colours = Colour::BOTH.into_iter().filter(move |&colour| tally.surplus(colour) >= 0);
        colours.map(|colour| (colour, edges_from(&self.exits, colour)))
    }
}

/// The colours of a region balance, which bounds the edges that leave it from one colour.
#[derive(Clone, Debug)]
pub struct Balance {
    pub region: Region,
    pub colour: Colour,
    /// The most edges that leave from squares of `colour`. If negative, there is no circuit.
    pub at_most: i64,
    /// Disjoint groups of such edges, in the order to count them: at most `at_most` groups have an
    /// edge in use. Leaving an edge out, or grouping it with others, only weakens the statement.
    pub groups: Vec<Vec<Edge>>,
}

impl Balance {
    pub fn new(board: &Board, region: Region, colour: Colour) -> Self {
        // The bound says the same about the other side, which the same edges leave from the other colour.
        let flip = 2 * region.len() > board.open_count() && board.tally().surplus(colour) == 0;
        let (region, colour) = if flip { (region.complement(board), colour.other()) } else { (region, colour) };
        let exits = region.exits(board);
        let mut edges = edges_from(&exits, colour);
        // A counter is easy to reason about only if edges that are near each other stay near in it,
        // whichever way the region's border runs.
        edges.sort_by_cached_key(|edge| (edge.first.z_order(), edge.direction));
        let at_most = bound(&region, &exits, colour);
        Self { region, colour, at_most, groups: edges.into_iter().map(|edge| vec![edge]).collect() }
    }
}

/// The most edges that can leave a region from `colour`: as many as if all others were in use.
pub fn bound(region: &Region, exits: &[Exit], colour: Colour) -> i64 {
    exits.iter().filter(|exit| exit.from.colour() != colour).count() as i64 + 2 * region.tally().surplus(colour)
}

pub fn edges_from(exits: &[Exit], colour: Colour) -> Vec<Edge> {
    exits.iter().filter(|exit| exit.from.colour() == colour).map(|exit| exit.edge()).collect()
}

/// The textbook lemma: these moves, which close a short loop, are not all made.
#[derive(Clone, Debug)]
pub struct Subtour {
    pub region: Region,
    pub moves: Vec<(Square, Direction)>,
}
