//! Decides edges by counting the colours and exits of a region, given the edges that are decided so far.
//!
//! An *exit* of a region is an edge that leaves it, and is *from* the chessboard colour of its square inside the
//! region. If a region has s more squares of one colour than of the other, a circuit uses 2s more exits from that
//! colour than from the other, and at least two exits in all. Let u be the number of used exits from the first colour,
//! and v the number from the other. Then u = v + 2s and u + v ≥ 2. So u ≥ 1 + s, and also u ≥ 2s + (exits known to be
//! used from the other colour). For a tour, [`CutLemma::excess`] takes the place of 2s.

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
    /// The exits, indexed by the colour that they are from.
    exits: [Vec<(Cell, Direction)>; 2],
}

/// The finding that a region needs all its remaining exits from the colour `scarce`, or more than that.
#[derive(Clone, Copy)]
pub struct Shortage {
    pub scarce: Colour,
    /// Whether the region needs more exits than remain, which is a contradiction.
    pub is_broken: bool,
    /// Whether the undecided exits from the other colour are ruled out. Using any of them would require an extra exit
    /// from `scarce`, and there is none to spare.
    bars_others: bool,
}

impl Border {
    /// The border of `region` or of its complement, whichever has fewer squares. The two give the same deductions,
    /// provided that the colour counts of the whole board allow a solution. Returns `None` if the region or its
    /// complement is empty.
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

    /// Looks for a shortage under the decided edges `known`. Returns one only if it gives a contradiction or decides a
    /// new edge.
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
