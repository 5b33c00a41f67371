//! Deduces that edges are used or ruled out, by counting the white and black squares of a region (a set of squares).
//!
//! An *exit* is an edge that leaves the region. An exit is *from white* if its square inside the region is white on a
//! chessboard, and *from black* otherwise. Let s = (white squares) − (black squares) in the region. Suppose that a
//! circuit uses u exits from white and v exits from black.
//!
//! Every square has two used edges, and every edge within the region joins a white square to a black square. Therefore
//! u = v + 2s. The circuit must enter and leave the region, so u + v ≥ 2. Together these give two lower bounds on u:
//!
//! ```text
//! u ≥ 1 + s
//! u ≥ 2s + (exits from black that are known to be used)
//! ```
//!
//! The same bounds hold with the colours swapped. A tour has only one used edge at each of its ends, so for a tour 2s
//! is replaced by [`CutLemma::excess`], which corrects for the ends.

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

/// A *shortage* means that the route needs all the available exits from the colour `scarce`, or more than are
/// available. An exit is available if it is not ruled out.
#[derive(Clone, Copy)]
pub struct Shortage {
    pub scarce: Colour,
    /// Whether the route needs more exits than are available, which is a contradiction.
    pub is_broken: bool,
    /// Whether the shortage rules out the undecided exits from the other colour. If the route used such an exit, it
    /// would need one more exit from `scarce`, but it already needs all that are available.
    bars_others: bool,
}

impl Border {
    /// The border of `region` or of its complement, whichever has fewer squares. Returns `None` if either is empty.
    ///
    /// A region and its complement give the same deductions, unless the whole board is already unsolvable because it
    /// has too many squares of one colour.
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

    /// The facts that follow from a shortage. The exits from `scarce` are used. If `bars_others` is set, the exits from
    /// the other colour are ruled out. The facts include exits that are already decided, and the caller must skip those
    /// exits.
    pub fn conclusions(&self, shortage: Shortage) -> impl Iterator<Item = Fact> + '_ {
        let all =
            |colour, used| self.exits(colour).iter().map(move |&(cell, direction)| Fact { cell, direction, used });
        all(shortage.scarce, true).chain(all(shortage.scarce.other(), false).filter(move |_| shortage.bars_others))
    }
}
