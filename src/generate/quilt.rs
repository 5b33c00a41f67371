//! Generates the `quilt` family of boards. A quilt is a grid of *tiles*, joined into one board. Each tile is a small
//! n×n board with exactly one circuit, so the quilt is tightly constrained everywhere.
//!
//! Neighbouring tiles either touch, or are joined by a *neck*, which is a corridor two squares wide. Two tiles can be
//! joined where their circuits have parallel edges directly opposite each other. The two circuits can be merged there
//! as shown below, so the whole board has a circuit.
//!
//! ```text
//! ──┐     ┌──   becomes   ───────────
//! ──┘     └──             ───────────
//! ```

use super::{GenerateError, Puzzle};
use crate::board::{Board, Direction, Drawing, Rectangle, Square};
use crate::engine::backtrack;
use crate::graph::UnionFind;
use crate::random::Random;
use crate::run::{Config, Meter, Stop};

/// The length of a neck, in squares. This is also the width of the gap between neighbouring tiles.
const GAP: u32 = 2;

/// How neighbouring tiles are joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Join {
    /// By just enough necks to form a spanning tree of the tiles.
    Tree,
    /// By a neck between each pair of neighbouring tiles, wherever a neck is possible.
    Mesh,
    /// Directly, with no gap and no necks.
    Touch,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quilt {
    /// The numbers of rows and columns of tiles, or `None` for as many as fit.
    pub count: Option<[u32; 2]>,
    /// The side length of a tile.
    pub tile: u32,
    pub join: Join,
}

#[derive(Clone)]
struct Tile {
    board: Board,
    /// For each side of the tile, the edges along that side that the tile's circuit uses. An edge is given by its
    /// position p: it joins squares p and p + 1 of the outermost row or column.
    side_edges: [Vec<u32>; 4],
}

impl Tile {
    /// Makes a tile from `board`, which has exactly one circuit. Returns `None` unless that circuit uses an edge along
    /// each of the four sides.
    fn new(board: Board, meter: &mut Meter) -> Result<Option<Self>, Stop> {
        let Some(circuit) = backtrack::routes(&board, 1, Config::default(), meter)?.pop() else { return Ok(None) };
        let (lines, last) = (Drawing::of_route(&board, &circuit), board.rows() - 1);
        let side_edges = Direction::ALL.map(|side| {
            let across = if side <= Direction::South { last } else { 0 };
            let runs_on = |&along: &u32| match side {
                Direction::East | Direction::West => lines.has(Square::new(across, along), Direction::South),
                _ => lines.has(Square::new(along, across), Direction::East),
            };
            (0..last).filter(runs_on).collect::<Vec<_>>()
        });
        Ok(side_edges.iter().all(|edges| !edges.is_empty()).then_some(Self { board, side_edges }))
    }

    /// The mirror image of this tile, to be placed on the given `side` of it. `side` must be east (flip left and right)
    /// or south (flip top and bottom). The facing sides of the tile and its image match, so the two can always be
    /// joined.
    fn mirrored(&self, side: Direction) -> Self {
        let last = self.board.rows() - 1;
        let image = |at: Square| {
            if side == Direction::East { Square::new(last - at.x, at.y) } else { Square::new(at.x, last - at.y) }
        };
        let mut side_edges = self.side_edges.clone();
        side_edges.swap(side as usize, side.opposite() as usize);
        for other in [side.turned(1), side.turned(3)] {
            side_edges[other as usize].iter_mut().for_each(|place| *place = last - 1 - *place);
        }
        Self {
            board: Board::from_fn(self.board.frame(), |at| self.board.is_open(image(at))).expect("the same size"),
            side_edges,
        }
    }

    /// The positions at which this tile can be joined to `other`, if `other` is placed on the given `side` of this
    /// tile.
    fn seams(&self, side: Direction, other: &Self) -> Vec<u32> {
        self.side_edges[side as usize]
            .iter()
            .copied()
            .filter(|place| other.side_edges[side.opposite() as usize].contains(place))
            .collect()
    }
}

impl Quilt {
    fn gap(self) -> u32 {
        if self.join == Join::Touch { 0 } else { GAP }
    }

    /// The height and width, in squares, of a quilt with `count[0]` rows and `count[1]` columns of tiles.
    pub fn size(self, count: [u32; 2]) -> [u64; 2] {
        count.map(|tiles| u64::from(tiles) * u64::from(self.tile + self.gap()) - u64::from(self.gap()))
    }

    /// Makes up to `wanted` random tiles. In the returned list, each tile is followed by its three mirror images. For
    /// every index `n`, tile `n ^ 1` can be joined to the east side of tile `n`, and tile `n ^ 2` to the south side.
    fn tiles(self, wanted: usize, random: &mut Random, meter: &mut Meter) -> Result<Vec<Tile>, GenerateError> {
        let open = Board::new(self.tile, self.tile, [])?;
        let patterns = wanted.min(Config::QUILT_PATTERN_SQUARES.div_ceil(open.area()));
        let mut tiles = Vec::new();
        while tiles.len() < 4 * patterns {
            if let Some(tile) = Tile::new(Puzzle::ANY.build(&open, random, meter)?, meter)? {
                let (east, south) = (tile.mirrored(Direction::East), tile.mirrored(Direction::South));
                let both = east.mirrored(Direction::South);
                tiles.extend([tile, east, south, both]);
            }
        }
        Ok(tiles)
    }

    pub fn build(self, open: &Board, random: &mut Random, meter: &mut Meter) -> Result<Board, GenerateError> {
        let pitch = self.tile + self.gap();
        let count = self.count.unwrap_or([open.rows(), open.cols()].map(|side| ((side + self.gap()) / pitch).max(1)));
        if self.size(count)[0] > open.rows().into() || self.size(count)[1] > open.cols().into() {
            return Err(GenerateError::DoesNotFit(self.size(count)));
        }
        let layout = Rectangle { x: 0, y: 0, width: count[1], height: count[0] };
        let tiles = self.tiles(layout.squares().count(), random, meter)?;
        let mut board = Board::from_fn(open.frame(), |_| false)?;
        let (mut chosen, mut necks) = (Vec::<usize>::new(), Vec::new());
        for (number, at) in layout.squares().enumerate() {
            meter.spend(tiles[0].board.area())?;
            let west = (at.x > 0).then(|| (number - 1, Direction::East));
            let earlier: Vec<_> =
                west.into_iter().chain((at.y > 0).then(|| (number - count[1] as usize, Direction::South))).collect();
            let seams =
                |tile: usize, &(other, side): &(usize, Direction)| tiles[chosen[other]].seams(side, &tiles[tile]);
            let first = random.below(tiles.len());
            let fitting = (first..tiles.len())
                .chain(0..first)
                .find(|&tile| earlier.iter().all(|other| !seams(tile, other).is_empty()));
            // `earlier` holds the west and north neighbours, which are already placed. If no tile can be joined to all
            // of them, use the mirror image of the first neighbour. The image can be joined to at least that neighbour,
            // so the quilt stays connected.
            let tile = fitting.unwrap_or_else(|| chosen[earlier[0].0] ^ (1 + earlier[0].1 as usize));
            let (x, y) = (at.x * pitch, at.y * pitch);
            for other @ &(neighbour, side) in &earlier {
                let neck = |along| match side {
                    Direction::East => Rectangle { x: x - self.gap(), y: y + along, width: self.gap(), height: 2 },
                    _ => Rectangle { x: x + along, y: y - self.gap(), width: 2, height: self.gap() },
                };
                necks.extend(random.pick(&seams(tile, other)).map(|along| ([number, neighbour], neck(along))));
            }
            tiles[tile].board.open_squares().for_each(|square| board.unblock(Square::new(x + square.x, y + square.y)));
            chosen.push(tile);
        }
        random.shuffle(&mut necks);
        let mut sewn = UnionFind::new(chosen.len());
        necks.retain(|&([a, b], _)| sewn.join(a as u32, b as u32) || self.join == Join::Mesh);
        necks.into_iter().flat_map(|(_, neck)| neck.squares()).for_each(|square| board.unblock(square));
        Ok(board)
    }
}
