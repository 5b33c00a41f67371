//! The window: the squares that the guided loop encodes in full. It grows where lemmas recur.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::board::{Board, Region, Square};

pub struct Window {
    squares: Vec<Square>,
    members: FxHashSet<Square>,
    /// How often each square has stood at the border of a lemma.
    heat: FxHashMap<Square, usize>,
    /// The heat at which a square begins to draw the window to itself.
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

    /// Heats `spots`, and takes in the squares around them, the farther the hotter they
    /// are. Distance is by walking, so the window follows rooms and does not jump walls.
    /// Returns the squares that are new.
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
