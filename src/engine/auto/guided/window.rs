//! The *window* of the default engine's `guided` stage, which combines a SAT solver with a maximum flow. The window is
//! the set of squares whose degree constraints are given to the SAT solver as clauses.
//!
//! Outside the window, the flow enforces the degree constraints. Each *round* calls the SAT solver, and then uses the
//! flow to extend the solver's model to the whole board. If the flow fails, the solver is given a *lemma*, a constraint
//! on the edges that leave some region.
//!
//! If lemmas keep arising in the same place, it is cheaper to encode the degree constraints there than to learn more
//! lemmas. So the window grows to include the squares in that place. The window never shrinks.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::board::{Board, Region, Square};

pub struct Window {
    /// The squares of the window, in the order in which they were added.
    squares: Vec<Square>,
    members: FxHashSet<Square>,
    /// The *heat* of each square: the number of rounds in which it lay on the border of a lemma's region.
    heat: FxHashMap<Square, usize>,
    /// The window grows around a square once the square's heat exceeds this value.
    patience: usize,
}

impl Window {
    pub fn new(patience: usize) -> Self {
        Self { squares: Vec::new(), members: FxHashSet::default(), heat: FxHashMap::default(), patience }
    }

    pub fn squares(&self) -> &[Square] {
        &self.squares
    }

    pub fn region(&self) -> Region {
        self.squares.iter().copied().collect()
    }

    /// Raises the heat of each square in `spots` by one. If a square's heat then exceeds `patience`, the window gains
    /// all squares within a distance of `heat / patience` from that square. Distance is measured along edges, so the
    /// window does not grow across blocks or walls. Returns the squares that were added.
    pub fn heat_at(&mut self, board: &Board, spots: impl IntoIterator<Item = Square>) -> &[Square] {
        let known = self.squares.len();
        let spots: Region = spots.into_iter().collect();
        let mut hot: Vec<(usize, Square)> = Vec::new();
        for spot in spots.squares() {
            let heat = self.heat.entry(spot).or_default();
            *heat += 1;
            if *heat > self.patience {
                hot.push((*heat / self.patience, spot));
            }
        }
        hot.sort_unstable();
        let (mut seen, mut layer) = (FxHashSet::default(), Vec::new());
        for radius in (0..=hot.last().map_or(0, |&(radius, _)| radius)).rev() {
            while let Some((_, spot)) = hot.pop_if(|(own, _)| *own == radius) {
                layer.push(spot);
            }
            layer.retain(|&square| seen.insert(square));
            self.squares.extend(layer.iter().filter(|&&square| self.members.insert(square)));
            layer = layer.iter().flat_map(|&square| board.neighbours(square)).collect();
        }
        &self.squares[known..]
    }
}
