//! Deduces that edges are used or ruled out, by counting the white and black squares of a region (a set of squares).
//!
//! An *exit* is an edge that leaves the region. An exit is *from white* if its square inside the region is white on a
//! chessboard, and *from black* otherwise. Suppose that s = (white squares) − (black squares) in the region, and that a
//! circuit uses u exits from white and v exits from black. Every square has two used edges, and every edge within the
//! region joins white to black, so u = v + 2s. The circuit must enter and leave the region, so u + v ≥ 2. This gives
//! two lower bounds on u:
//!
//! ```text
//! u ≥ 1 + s
//! u ≥ 2s + (exits from black that are known to be used)
//! ```
//!
//! The same holds with the colours swapped. For a tour, [`CutLemma::excess`] takes the place of 2s.

use std::rc::Rc;
use std::sync::Arc;

use crate::argument::CutLemma;
use crate::board::{Board, Colour, Direction, Edge, Region};
use crate::graph::{Cell, Cover};

/// The statement that the edge from `cell` in `direction` is used, or that it is ruled out.
#[derive(Clone, Copy)]
pub struct Fact {
    pub cell: Cell,
    pub direction: Direction,
    pub used: bool,
}

impl Fact {
    pub fn opposite(self) -> Self {
        Self { used: !self.used, ..self }
    }

    pub fn edge(self, cells: &Cover) -> Edge {
        Edge::new(cells.square(self.cell), self.direction)
    }
}

/// A region with its exits, stored so that repeated counts are fast.
pub struct Border {
    pub cut: Arc<CutLemma>,
    /// The exits from white and the exits from black, indexed by [`Colour`].
    exits: [Vec<(Cell, Direction)>; 2],
}

/// A *shortage*: the region has no exit to spare from the colour `scarce`. An exit *remains* if it is not ruled out.
/// In a shortage, (exits needed from `scarce`) ≥ (exits that remain from `scarce`).
#[derive(Clone, Copy)]
pub struct Shortage {
    pub scarce: Colour,
    /// Whether the region needs more exits than remain, which is a contradiction.
    pub is_broken: bool,
    /// Whether the shortage rules out the undecided exits from the other colour. If the route used such an exit, it
    /// would need one more exit from `scarce`, and there is none to spare.
    bars_others: bool,
}

impl Border {
    /// The border of `region` or of its complement, whichever has fewer squares. A region and its complement give the
    /// same deductions, unless the numbers of white and black squares already refute the whole board. Returns `None` if
    /// the region or its complement is empty.
    pub fn new(board: &Board, region: Region, cells: &Cover) -> Option<Rc<Self>> {
        let region = Some(region.smaller_side(board)).filter(|region| !region.is_empty())?;
        let cut = CutLemma::new(board, region);
        let exits = Colour::BOTH.map(|colour| {
            let exits = cut.exits.iter().filter(|exit| exit.from.colour() == colour);
            exits.map(|exit| (cells.cell(exit.from), exit.direction)).collect()
        });
        Some(Rc::new(Self { cut: Arc::new(cut), exits }))
    }

    pub fn exits(&self, colour: Colour) -> &[(Cell, Direction)] {
        &self.exits[colour as usize]
    }

    /// Looks for a shortage, given the edges that are decided in `known`. A shortage is returned only if it gives a
    /// contradiction or decides a new edge.
    pub fn shortage(&self, known: &Cover) -> Option<Shortage> {
        let [used, left] = [Cover::used, Cover::directions].map(|directions| {
            self.exits
                .each_ref()
                .map(|exits| exits.iter().filter(|&&(at, way)| directions(known, at).has(way)).count() as i64)
        });
        let shortages = Colour::BOTH.into_iter().filter_map(|scarce| {
            let (own, other) = (scarce as usize, scarce.other() as usize);
            let balancing = used[other] + self.cut.excess[own];
            let (needed, bars_others) =
                (balancing.max(self.cut.fewest_exits(scarce, left[other])), balancing == left[own]);
            let is_news = used[own] < left[own] || bars_others && used[other] < left[other];
            let is_broken = needed > left[own];
            (is_broken || needed == left[own] && is_news).then_some(Shortage { scarce, is_broken, bars_others })
        });
        shortages.max_by_key(|shortage| shortage.is_broken)
    }

    /// The facts that follow from a shortage. The exits from `scarce` are used, and if `bars_others` is set, the exits
    /// from the other colour are ruled out. The caller must skip exits that are already decided.
    pub fn conclusions(&self, shortage: Shortage) -> impl Iterator<Item = Fact> + '_ {
        let all =
            |colour, used| self.exits(colour).iter().map(move |&(cell, direction)| Fact { cell, direction, used });
        all(shortage.scarce, true).chain(all(shortage.scarce.other(), false).filter(move |_| shortage.bars_others))
    }
}
