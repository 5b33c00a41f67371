//! The *snake* is a single loop that the board generators grow, shrink and reshape at random.
//!
//! In this file a *block* is a 2×2 group of squares, not a blocked square. The *sides* of a block are the four edges
//! between its squares. Each change to the snake *toggles* one block: the sides that the loop used become unused, and
//! the other sides become used. A change is made only if the snake stays a single loop.

use super::Symmetry;
use crate::board::{Board, Direction, Edge, Rectangle};
use crate::graph::{Cell, Cover};
use crate::random::Random;

/// A block, described by one corner square and the two directions in which the block extends from that corner.
#[derive(Clone, Copy)]
pub struct Block {
    pub corner: Cell,
    pub along: Direction,
    pub across: Direction,
}

pub struct Snake<'a> {
    /// The board on which the loop lies. The loop can use only open squares.
    ground: &'a Board,
    cover: Cover,
    length: usize,
    /// If this is `Some`, every change to the loop preserves the symmetry.
    symmetry: Option<Symmetry>,
}

impl<'a> Snake<'a> {
    /// A loop of four squares at a random position, or `None` if `ground` has no 2×2 group of open squares.
    pub fn new(ground: &'a Board, random: &mut Random) -> Option<Self> {
        let mut snake = Self { ground, cover: Cover::empty(ground), length: 0, symmetry: None };
        let (count, first) = (snake.cover.len(), random.below(snake.cover.len()));
        let corners = (first..count).chain(0..first).map(|index| Cell(index as u32));
        let mut blocks = corners.map(|corner| Block { corner, along: Direction::East, across: Direction::South });
        snake.toggle(blocks.find(|&block| snake.exists(block))?);
        Some(snake)
    }

    /// The loop that consists of `edges`. If the caller passes a `symmetry`, the loop must already have that symmetry.
    pub fn along(ground: &'a Board, edges: Vec<Edge>, symmetry: Option<Symmetry>) -> Self {
        Self { ground, length: edges.len(), cover: Cover::with_edges(ground, edges), symmetry }
    }

    pub fn length(&self) -> usize {
        self.length
    }

    pub fn covers(&self, cell: Cell) -> bool {
        self.cover.used(cell).0 != 0
    }

    /// If `covered` is true, returns the squares on the loop. If it is false, returns the open squares off the loop.
    pub fn cells(&self, covered: bool) -> Vec<Cell> {
        self.cover.cells().filter(|&cell| self.cover.directions(cell).0 != 0 && self.covers(cell) == covered).collect()
    }

    /// A board on which only the loop's squares are open. The loop is therefore a circuit of that board.
    pub fn board(&self) -> Board {
        self.board_within(self.ground.frame())
    }

    pub fn board_within(&self, frame: Rectangle) -> Board {
        Board::from_fn(frame, |square| self.covers(self.cover.cell(square))).expect("a part of the ground")
    }

    /// The four squares of a block, in order round it: the corner, its neighbour in direction `along`, the opposite
    /// corner, and the neighbour in direction `across`.
    pub fn squares(&self, block: Block) -> [Cell; 4] {
        let along = self.cover.step(block.corner, block.along);
        [block.corner, along, self.cover.step(along, block.across), self.cover.step(block.corner, block.across)]
    }

    fn sides(&self, block: Block) -> [(Cell, Direction); 4] {
        let [corner, along, _, across] = self.squares(block);
        [(corner, block.along), (along, block.across), (across, block.along), (corner, block.across)]
    }

    fn exists(&self, block: Block) -> bool {
        self.sides(block).into_iter().all(|(cell, direction)| self.cover.directions(cell).has(direction))
    }

    /// The number of squares that the loop would gain by toggling a block, or `None` if the result would not be a
    /// single loop. The gain depends on which sides the loop uses:
    ///
    /// - One side: the loop takes a detour along the other three sides, and the gain is 2.
    /// - Three sides: such a detour is removed, and the gain is -2.
    /// - Two adjacent sides: the loop goes round the opposite corner of the block instead, and the gain is 0.
    pub fn gain(&self, block: Block) -> Option<i32> {
        if !self.exists(block) {
            return None;
        }
        let sides = self.sides(block).into_iter().filter(|&(cell, way)| self.cover.used(cell).has(way)).count();
        let squares = self.squares(block).into_iter().filter(|&cell| self.covers(cell)).count();
        // The toggle is valid only if the used sides form one path, and the loop visits no other square of the block.
        (sides > 0 && squares == sides + 1).then(|| 4 - 2 * sides as i32)
    }

    /// Toggles the sides of a block. Doing so twice restores the loop.
    pub fn toggle(&mut self, block: Block) {
        let covered = |snake: &Self| snake.squares(block).into_iter().filter(|&cell| snake.covers(cell)).count();
        self.length -= covered(self);
        self.sides(block).into_iter().for_each(|(cell, direction)| self.cover.toggle(cell, direction));
        self.length += covered(self);
    }

    /// The image of `block` under the symmetry. `None` if there is no symmetry, or the block is its own image.
    fn image(&self, block: Block) -> Option<Block> {
        let symmetry = self.symmetry?;
        let corner = self.cover.cell(symmetry.of_square(self.cover.square(block.corner), self.ground));
        let [along, across] = [block.along, block.across].map(|way| symmetry.of_direction(way));
        let image = Block { corner, along, across };
        Some(image).filter(|&image| self.squares(image).iter().any(|cell| !self.squares(block).contains(cell)))
    }

    /// Toggles a block, and also its image under the symmetry. Returns `true` if the result is a single loop and `keep`
    /// accepts it. Otherwise, undoes the change and returns `false`. The caller must check that the block's
    /// [gain](Self::gain) is not `None`.
    fn change(&mut self, block: Block, keep: impl FnOnce(&Self) -> bool) -> bool {
        self.toggle(block);
        let image = self.image(block);
        if image.is_none_or(|image| self.gain(image).is_some()) {
            image.into_iter().for_each(|image| self.toggle(image));
            if keep(self) {
                return true;
            }
            image.into_iter().for_each(|image| self.toggle(image));
        }
        self.toggle(block);
        false
    }

    /// Toggles a series of blocks that each add `gain` squares to the loop. `seeds` is a work list of squares. Each
    /// round takes a random square from the list, and tries the blocks that contain that square. If `keep` accepts the
    /// changed loop, the four squares of the block join the list. If `keep` rejects it, the change is undone. Stops
    /// when the list is empty or `wanted(self.length)` is false.
    pub fn spread(
        &mut self,
        mut seeds: Vec<Cell>,
        gain: i32,
        random: &mut Random,
        mut wanted: impl FnMut(usize) -> bool,
        mut keep: impl FnMut(&Self) -> bool,
    ) {
        while wanted(self.length)
            && let Some(cell) = random.take(&mut seeds)
        {
            let mut blocks = blocks_at(cell, random);
            if let Some(block) = blocks.find(|&block| self.gain(block) == Some(gain) && self.change(block, &mut keep)) {
                seeds.extend(self.squares(block));
            }
        }
    }

    /// Tries to move a random hole. A *hole* is an open square that is not on the loop. The loop is rerouted through
    /// the hole, and a diagonal neighbour of the hole becomes a hole instead. If that puts two holes side by side, the
    /// loop tries to grow through both.
    pub fn wriggle(
        &mut self,
        holes: &mut Vec<Cell>,
        random: &mut Random,
        wanted: impl Fn(usize) -> bool,
        mut keep: impl FnMut(&Self) -> bool,
    ) {
        let Some(mut hole) = random.take(holes).filter(|&hole| !self.covers(hole)) else { return };
        if let Some(block) = blocks_at(hole, random).find(|&block| self.gain(block) == Some(0))
            && self.change(block, &mut keep)
        {
            hole = self.squares(block)[2];
            self.spread(self.squares(block).into(), 2, random, wanted, keep);
        }
        holes.push(hole);
    }
}

/// The four blocks that contain `corner`, starting with a random one.
fn blocks_at(corner: Cell, random: &mut Random) -> impl Iterator<Item = Block> + use<> {
    let first = Direction::ALL[random.below(4)];
    (0..4).map(move |turn| Block { corner, along: first.turned(turn), across: first.turned(turn + 1) })
}
