//! Where a board splits: *necks*, two edges side by side that are the only way between two parts.
//!
//! A circuit uses both, so each part can be solved by itself, with the other as a detour.

use fixedbitset::FixedBitSet;

use super::{Cell, Cover, Faces};
use crate::board::Direction;

pub struct Necks(FixedBitSet);

impl Necks {
    /// Two opposite sides of an open 2×2 block are a cut exactly if one face lies beyond both.
    pub fn new(cover: &Cover) -> Self {
        let (faces, mut edges) = (Faces::new(cover), FixedBitSet::with_capacity(2 * cover.len()));
        for cell in cover.cells().filter(|&cell| cover.has_block_at(cell)) {
            let [east, south] = [Direction::East, Direction::South].map(|way| cover.step(cell, way));
            if faces.beside(cell, Direction::East)[0] == faces.beside(south, Direction::East)[1] {
                edges.extend([cell, south].map(|end| cover.edge_index(end, Direction::East)));
            }
            if faces.beside(cell, Direction::South)[1] == faces.beside(east, Direction::South)[0] {
                edges.extend([cell, east].map(|end| cover.edge_index(end, Direction::South)));
            }
        }
        Self(edges)
    }

    /// Whether an edge is in a neck that the cover runs through.
    pub fn is_passed(&self, cover: &Cover, cell: Cell, direction: Direction) -> bool {
        cover.used(cell).has(direction) && self.0.contains(cover.edge_index(cell, direction))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Edge;
    use crate::testing::*;

    #[test]
    fn every_circuit_uses_every_neck() {
        let mut checked = 0;
        for board in (0..300).map(|seed| generate(Family::Planted { blocked: 35.0 }, 7, 7, seed)) {
            let cover = Cover::empty(&board);
            for (cell, direction) in Necks::new(&cover).0.ones().map(Cover::edge_at) {
                let [a, b] = Edge::new(cover.square(cell), direction).ends().map(|end| (end.x.into(), end.y.into()));
                assert!(brute::circuits(&board, 50).iter().all(|circuit| circuit.contains(&brute::link(a, b))));
                checked += 1;
            }
        }
        assert!(checked > 200, "{checked}");
    }
}
