//! Uses maximum flow to find the edges that are used in every cycle cover (2-factor), and the edges that are used in
//! none. The solver splits a problem into cases, and runs this code on each case.
//!
//! Colour the squares as on a chessboard, and take one cover, C. Give each undecided edge a direction: from black to
//! white if the edge is in C, and from white to black if it is not. Any other cover is obtained by toggling the edges
//! of some directed cycles. An edge between two strongly connected components lies on no directed cycle, so it has the
//! same state in every cover.
//!
//! A reader or a verifier can check these deductions without a flow, by counting. An *exit* of a component is an
//! undecided edge that joins a square of the component to a square outside it. The edge's direction does not matter.
//!
//! Suppose that the component's black squares need a total of b more edges to reach degree 2, and that its white
//! squares need w. An edge inside the component serves one square of each colour. So in every cover:
//!
//! ```text
//! (used exits of black squares) − (used exits of white squares) = b − w
//! ```
//!
//! If the black squares have exactly b − w exits, every cover has to use all of those exits, and no exit of a white
//! square. The component is called *tight* if this holds, or if it holds with the colours exchanged.
//!
//! A source component is always tight. All its exits are directed outwards, so C uses every exit of a black square and
//! no exit of a white square. Applying the equation to C shows that the black squares have exactly b − w exits. A sink
//! is tight too, with the colours exchanged. Once a source's exits are decided, they are removed from the graph. The
//! next component in topological order then becomes a source.
//!
//! An end of a tour is *free* if its square is not yet fixed. The squares where it could lie are its *places*. A tour
//! alternates colours, so the board's numbers of white and black squares determine the colours of the tour's end
//! squares. So we know the colour of each free end, though not its square.

use super::knowledge::Knowledge;
use crate::argument::{Leaf, Move};
use crate::board::{Board, Colour, Edge, GivenEdge, Region};
use crate::flow::Flow;
use crate::graph::{Cell, strong_components};
use crate::run::{Meter, Stop};

/// Runs maximum flow and unit propagation in turn, until neither decides any more edges. Appends the deductions to
/// `moves`. If no cover is possible, returns the refutation of the case. Otherwise returns `None`, and
/// `knowledge.cover` then agrees with every decided edge.
pub fn settle(
    original: &Board,
    knowledge: &mut Knowledge,
    moves: &mut Vec<Move>,
    meter: &mut Meter,
) -> Result<Option<Leaf>, Stop> {
    loop {
        if let Some(leaf) = knowledge.contradicted(original, meter)? {
            return Ok(Some(leaf));
        }
        let (board, before) = (knowledge.board(original, meter)?, knowledge.facts);
        meter.spend(board.area())?;
        match Flow::mended(&board, knowledge.edges().refilled_from(&knowledge.cover), meter)? {
            Ok(flow) => knowledge.cover = flow.cover,
            Err(cut) => return Ok(Some(Leaf { reason: cut.reason(&board), board })),
        }
        let components = Components::new(knowledge, meter)?;
        for number in components.outside_in() {
            if knowledge.contradiction.is_none() {
                moves.extend(apply_if_tight(knowledge, &components, number, meter)?);
            }
        }
        if knowledge.facts == before && knowledge.contradiction.is_none() {
            return Ok(None);
        }
    }
}

/// The strongly connected components, in topological order. A cell (a square of the board) is included only if it has
/// an undecided edge or is a place of a free end.
struct Components {
    cells: Vec<Vec<Cell>>,
    /// The component of each cell, or `u32::MAX` for a cell that is in none.
    of_cell: Vec<u32>,
}

impl Components {
    /// Finds the components. To handle a tour, the graph gets two dummy nodes, called *hubs*. One hub is joined to
    /// every white place of a free end, and counts as black so that the graph stays bipartite. The other hub is joined
    /// to every black place, and counts as white. The edge between a hub and a place counts as used if the cover has an
    /// end of the tour on that place.
    fn new(knowledge: &Knowledge, meter: &mut Meter) -> Result<Self, Stop> {
        let (known, cover) = (knowledge.edges(), &knowledge.cover);
        let nodes: Vec<Cell> =
            known.cells().filter(|&cell| known.unused(cell).0 != 0 || knowledge.may_be_free(cell)).collect();
        meter.spend(known.len() / 2 + 8 * nodes.len())?;
        let mut of_cell = vec![u32::MAX; known.len()];
        (0..).zip(&nodes).for_each(|(node, cell)| of_cell[cell.index()] = node);
        let places = [0, 1]
            .map(|colour| knowledge.free_places().filter(|cell| cell.colour_index() == colour).collect::<Vec<_>>());
        let arcs = |node: usize, backward: bool| {
            let (cell, hub) = (nodes.get(node).copied(), node.checked_sub(nodes.len()));
            // An edge in the cover is directed from black to white. Any other edge is directed from white to black.
            let along_used = cell.map_or_else(|| hub == Some(0), |cell| cell.colour_index() == 1) != backward;
            let ways = cell.into_iter().flat_map(|cell| known.unused(cell).map(move |way| (cell, way)));
            let neighbours = ways.filter(move |&(cell, way)| cover.used(cell).has(way) == along_used);
            let to_hub = cell.filter(|&cell| knowledge.may_be_free(cell) && cover.is_end(cell) == along_used);
            let from_hub = hub.map_or(&[][..], |colour| &places[colour]).iter().copied();
            let cells = neighbours.map(|(cell, way)| known.step(cell, way));
            let cells = cells.chain(from_hub.filter(move |&place| cover.is_end(place) == along_used));
            cells.map(|cell| of_cell[cell.index()] as usize).chain(to_hub.map(|cell| nodes.len() + cell.colour_index()))
        };
        let numbers = strong_components(nodes.len() + 2, arcs);
        let mut cells = vec![Vec::new(); numbers.iter().max().map_or(0, |last| last + 1)];
        for (&cell, &number) in nodes.iter().zip(&numbers) {
            cells[number].push(cell);
            of_cell[cell.index()] = number as u32;
        }
        Ok(Self { cells, of_cell })
    }

    /// The order in which to process the components. Those before the largest component are taken in topological order.
    /// Those after it are taken next, in reverse topological order. The largest component comes last. By then the exits
    /// of the largest component are usually all decided, so the proof seldom has to list its many squares.
    fn outside_in(&self) -> impl Iterator<Item = usize> + use<> {
        let largest = (0..self.cells.len()).max_by_key(|&number| self.cells[number].len()).unwrap_or(0);
        (0..largest).chain((largest..self.cells.len()).rev())
    }
}

/// Tests whether a component is tight. If so, decides its exits, and rules out the places where a free end can no
/// longer lie. Returns the deduction, or `None` if nothing new was learned.
fn apply_if_tight(
    knowledge: &mut Knowledge,
    components: &Components,
    number: usize,
    meter: &mut Meter,
) -> Result<Option<Move>, Stop> {
    let (known, cells) = (knowledge.edges(), &components.cells[number]);
    meter.spend(2 * cells.len())?;
    let is_inside = |cell: Cell| components.of_cell[cell.index()] == number as u32;
    let (mut needed, mut exits, mut places) = ([0; 2], [const { Vec::new() }; 2], [const { Vec::new() }; 2]);
    for &cell in cells {
        needed[cell.colour_index()] += 2 - known.used(cell).size() - usize::from(known.is_end(cell));
        let leaving = known.unused(cell).filter(|&way| !is_inside(known.step(cell, way)));
        exits[cell.colour_index()].extend(leaving.map(|way| Edge::new(known.square(cell), way)));
        places[cell.colour_index()].extend(knowledge.may_be_free(cell).then_some(cell));
    }
    let (free, outside) = (
        [0, 1].map(|colour| knowledge.free_ends(colour)),
        [0, 1].map(|colour| knowledge.count_free_places()[colour] - places[colour].len()),
    );
    // Tests whether every cover uses all the exits of the squares of colour `own`, wherever the free ends lie.
    //
    // Suppose that `own` is black. The black squares use at least b − w exits, by the equation at the top of this file.
    // An end of a tour has one edge instead of two. So a black free end in the component lowers b by 1, and a white
    // free end in the component lowers w by 1. Thus b − w is smallest when the component holds as many black free ends
    // as possible, and as few white free ends as possible. The test is whether this smallest value equals the number of
    // exits of the black squares.
    let is_tight = |&own: &usize| {
        let (most_own, fewest_other) =
            (free[own].min(places[own].len()), free[1 - own].saturating_sub(outside[1 - own]));
        needed[own] + fewest_other == needed[1 - own] + most_own + exits[own].len()
    };
    for own in (0..2).filter(is_tight) {
        let mut vacant = if outside[1 - own] >= free[1 - own] { places[1 - own].clone() } else { Vec::new() };
        if places[own].len() >= free[own] && outside[own] > 0 {
            vacant.extend(knowledge.free_places().filter(|&cell| cell.colour_index() == own && !is_inside(cell)));
        }
        if !vacant.is_empty() || exits.iter().any(|edges| !edges.is_empty()) {
            let region = Region::from_sorted(cells.iter().map(|&cell| known.square(cell)));
            let edges = (0..2)
                .flat_map(|colour| exits[colour].iter().map(move |&edge| GivenEdge { edge, used: colour == own }));
            knowledge.learn(edges, vacant, meter)?;
            return Ok(Some(Move::Tight { region, colour: Colour::BOTH[own] }));
        }
    }
    Ok(None)
}
