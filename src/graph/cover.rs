//! The solver's working copy of a board. For each square, one byte says which edges exist and which are used.
//!
//! When every open square has two used edges, those edges form a cycle cover (2-factor), or *cover* for short: a set of
//! disjoint loops that together visit every open square.
//!
//! In a tour, each of the two end squares has only one used edge. A dummy vertex, the *hub*, is joined to both ends. It
//! turns the path between the ends into one more loop.
//!
//! A [`Cover`] can also hold a partial assignment, in which each edge is used, ruled out or undecided. An edge that is
//! ruled out is removed from the graph. An undecided edge is present but unused.
//!
//! A *given line* is an edge that the user requires the route to use. A [`Cell`] is the index of a square's byte.

use super::{Cell, Directions};
use crate::board::{Board, Direction, Edge, Route, Square};
use crate::run::Stop;

/// The edges of a board, and the subset of them that is used. The subset need not be a complete cover yet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cover {
    /// One byte per cell. Each direction has one bit in the high nibble and one in the low nibble:
    ///
    /// ```text
    /// high  low   the edge in that direction
    ///  0     0    does not exist
    ///  1     0    is unused
    ///  1     1    is used
    ///  0     1    is a given line: used, and may not be toggled
    /// ```
    ///
    /// No edge leads off the board, so the array needs no border of sentinel cells.
    cells: Vec<u8>,
    /// For each direction, the offset from a cell's index to its neighbour's, in wrapping arithmetic.
    offsets: [u32; 4],
    ends: [Cell; 2],
}

impl Cover {
    /// A cover in which every edge of the board is unused. If the board fixes an end of the tour, that end is stored
    /// too.
    pub fn empty(board: &Board) -> Self {
        let (rows, cols) = (board.rows() as usize, board.cols() as usize);
        let mut cover = Self::bare(board.rows(), board.cols());
        let stride = cover.stride();
        let bit = |direction: Direction| 16 << direction as u8;
        for (y, row) in cover.cells.chunks_exact_mut(stride as usize).enumerate() {
            let rim =
                if y == 0 { bit(Direction::North) } else { 0 } | if y + 1 == rows { bit(Direction::South) } else { 0 };
            row[..cols].fill(0xf0 & !rim);
            row[0] &= !bit(Direction::West);
            row[cols - 1] &= !bit(Direction::East);
        }
        for block in board.blocks() {
            let cell = cover.cell(block);
            for direction in Direction::ALL {
                // At the side of the board, `step` can wrap round to another row. This is harmless, because the bit to
                // be cleared there is already 0.
                let neighbour = cover.step(cell, direction).index();
                if let Some(byte) = cover.cells.get_mut(neighbour) {
                    *byte &= !bit(direction.opposite());
                }
            }
            cover.cells[cell.index()] = 0;
        }
        for edge in board.walls().chain(board.crosses()) {
            cover.toggle_existence(cover.cell(edge.first), edge.direction);
        }
        board.ends().fixed.into_iter().flatten().for_each(|end| cover.add_end(cover.cell(end)));
        cover
    }

    /// A rectangle of cells that have no edges.
    pub fn bare(rows: u32, cols: u32) -> Self {
        let stride = cols | 1;
        let offsets = [1, stride, u32::MAX, stride.wrapping_neg()];
        Self { cells: vec![0; rows as usize * stride as usize], offsets, ends: [Cell::NOWHERE; 2] }
    }

    /// A cover in which only the given lines are used. Requires that each given line joins two open squares.
    pub fn of_lines(board: &Board) -> Self {
        Self::using(board, board.lines())
    }

    /// The complete cover that uses `edges`. The caller must include all the given lines in `edges`.
    pub fn with_edges(board: &Board, edges: impl IntoIterator<Item = Edge>) -> Self {
        let mut cover = Self::using(board, edges);
        if board.ends().any_free() {
            cover.find_ends(cover.cells());
        }
        cover
    }

    fn using(board: &Board, edges: impl IntoIterator<Item = Edge>) -> Self {
        let mut cover = Self::empty(board);
        edges.into_iter().for_each(|edge| cover.toggle(cover.cell(edge.first), edge.direction));
        board.lines().for_each(|line| cover.toggle_existence(cover.cell(line.first), line.direction));
        cover
    }

    /// Extends the partial assignment `self` with edges of the cover `old`. The result can be an incomplete cover.
    ///
    /// In the result, the used edges of `self` cannot be toggled. An undecided edge becomes used if `old` uses that
    /// edge and both of its squares still need another edge.
    pub fn refilled_from(&self, old: &Self) -> Self {
        let mut cover = Self { cells: self.cells.iter().map(|&byte| byte & !(byte << 4)).collect(), ..*self };
        for cell in self.cells().filter(|&cell| self.unused(cell).0 != 0) {
            for way in Directions(self.unused(cell).0 & old.used(cell).0).filter(|&way| way <= Direction::South) {
                if cover.is_short(cell) && cover.is_short(cover.step(cell, way)) {
                    cover.toggle(cell, way);
                }
            }
        }
        cover
    }

    /// The tour's ends, as far as they are known: none, one or both.
    #[inline]
    pub fn ends(&self) -> impl Iterator<Item = Cell> + use<> {
        self.ends.into_iter().filter(|&end| end != Cell::NOWHERE)
    }

    /// The two ends of the tour, if both are known.
    pub fn hub(&self) -> Option<[Cell; 2]> {
        Some(self.ends).filter(|ends| !ends.contains(&Cell::NOWHERE))
    }

    #[inline]
    pub fn is_end(&self, cell: Cell) -> bool {
        (self.ends[0] == cell) | (self.ends[1] == cell)
    }

    /// The end of the tour opposite `end`. Returns `None` if `end` is not an end, or if only one end is known.
    pub fn across_hub(&self, end: Cell) -> Option<Cell> {
        self.hub().filter(|_| self.is_end(end)).map(|[a, b]| Cell(a.0 ^ b.0 ^ end.0))
    }

    pub fn add_end(&mut self, cell: Cell) {
        debug_assert!(self.hub().is_none(), "a tour has two ends");
        self.ends[usize::from(self.ends[0] != Cell::NOWHERE)] = cell;
    }

    pub fn remove_end(&mut self, cell: Cell) {
        self.ends = self.ends.map(|end| if end == cell { Cell::NOWHERE } else { end });
    }

    /// Updates the stored ends of a tour after edges have been toggled. Requires that the used edges form a complete
    /// cover. If an end has moved, the caller must include its new cell in `changed`.
    pub fn find_ends(&mut self, changed: impl IntoIterator<Item = Cell>) {
        let old = self.ends();
        self.ends = [Cell::NOWHERE; 2];
        for cell in old.chain(changed) {
            if self.used(cell).size() == 1 && !self.is_end(cell) {
                self.add_end(cell);
            }
        }
    }

    /// The number of cells, including blocked squares and any padding at the end of each row.
    pub fn len(&self) -> usize {
        self.cells.len()
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        (0..self.cells.len() as u32).map(Cell)
    }

    pub fn stride(&self) -> u32 {
        self.offsets[Direction::South as usize]
    }

    #[inline]
    pub fn cell(&self, square: Square) -> Cell {
        Cell(square.y * self.stride() + square.x)
    }

    #[inline]
    pub fn square(&self, cell: Cell) -> Square {
        Square::new(cell.0 % self.stride(), cell.0 / self.stride())
    }

    #[inline]
    pub fn step(&self, cell: Cell, direction: Direction) -> Cell {
        Cell(cell.0.wrapping_add(self.offsets[direction as usize]))
    }

    /// The index of an edge. Both cells of the edge give the same index, and the index is less than `2 * self.len()`.
    #[inline]
    pub fn edge_index(&self, cell: Cell, direction: Direction) -> usize {
        let first = if direction <= Direction::South { cell } else { self.step(cell, direction) };
        2 * first.index() + (direction as usize & 1)
    }

    /// The edge with this [`Cover::edge_index`].
    #[inline]
    pub fn edge_at(index: usize) -> (Cell, Direction) {
        (Cell((index / 2) as u32), Direction::from_quarters(index & 1))
    }

    /// The edges that a cell has, whether used or not.
    #[inline]
    pub fn directions(&self, cell: Cell) -> Directions {
        let byte = self.cells[cell.index()];
        Directions(byte >> 4 | byte & 15)
    }

    #[inline]
    pub fn used(&self, cell: Cell) -> Directions {
        Directions(self.cells[cell.index()] & 15)
    }

    /// The used edges of a cell, except for given lines.
    #[inline]
    pub fn movable(&self, cell: Cell) -> Directions {
        let byte = self.cells[cell.index()];
        Directions(byte >> 4 & byte)
    }

    #[inline]
    pub fn unused(&self, cell: Cell) -> Directions {
        let byte = self.cells[cell.index()];
        Directions(byte >> 4 & !byte)
    }

    /// The bytes of row `y`, and the bytes of row `y + 1` if that row exists.
    pub fn row_and_below(&mut self, y: u32) -> (&mut [u8], Option<&mut [u8]>) {
        let stride = self.stride() as usize;
        let (row, rest) = self.cells[y as usize * stride..].split_at_mut(stride);
        (row, rest.get_mut(..stride))
    }

    pub fn used_in_row(&self, y: u32) -> impl Iterator<Item = Directions> + '_ {
        let stride = self.stride() as usize;
        self.cells[y as usize * stride..][..stride].iter().map(|byte| Directions(byte & 15))
    }

    /// Whether a cell has too few used edges. An end of a tour needs one, and any other cell needs two.
    #[inline]
    pub fn is_short(&self, cell: Cell) -> bool {
        let used = self.used(cell).0;
        used & used.wrapping_sub(1) == 0 && (used == 0 || !self.is_end(cell))
    }

    /// Whether `cell` is the top left cell of a 2×2 group whose four inner edges all exist, used or not.
    #[inline]
    pub fn has_block_at(&self, cell: Cell) -> bool {
        let ways = self.directions(cell);
        ways.has(Direction::East)
            && ways.has(Direction::South)
            && self.directions(self.step(cell, Direction::East)).has(Direction::South)
            && self.directions(self.step(cell, Direction::South)).has(Direction::East)
    }

    /// The state of an edge in a partial assignment: `Some(true)` if used, `Some(false)` if ruled out, and `None` if
    /// undecided.
    #[inline]
    pub fn decided(&self, cell: Cell, direction: Direction) -> Option<bool> {
        (!self.unused(cell).has(direction)).then(|| self.used(cell).has(direction))
    }

    pub fn has(&self, edge: Edge) -> bool {
        self.used(self.cell(edge.first)).has(edge.direction)
    }

    /// Makes an unused edge used, or a used edge unused.
    #[inline]
    pub fn toggle(&mut self, cell: Cell, direction: Direction) {
        debug_assert!(self.cells[cell.index()] >> 4 >> direction as u8 & 1 == 1, "cannot toggle a given line");
        self.flip_bits(cell, direction, 1);
    }

    /// Flips the edge's bit in the high nibble. An unused edge is removed, and a removed edge is put back. A used edge
    /// becomes a given line, and a given line becomes an ordinary used edge.
    #[inline]
    pub fn toggle_existence(&mut self, cell: Cell, direction: Direction) {
        self.flip_bits(cell, direction, 16);
    }

    #[inline]
    fn flip_bits(&mut self, cell: Cell, direction: Direction, east: u8) {
        let other = self.step(cell, direction);
        self.cells[cell.index()] ^= east << direction as u8;
        self.cells[other.index()] ^= east << direction.opposite() as u8;
    }

    /// The number of cells that have two or more edges.
    pub fn count_passable(&self) -> usize {
        let passable = |byte: &u8| {
            let ways = (byte | byte << 4) & 0xf0;
            u8::from(ways & ways.wrapping_sub(1) != 0)
        };
        self.cells.chunks(128).map(|chunk| usize::from(chunk.iter().map(passable).sum::<u8>())).sum()
    }

    /// Whether the used edges form a cycle cover: each end of a tour has one used edge, and all other cells have two.
    /// Cells that have no edges are ignored.
    pub fn is_complete(&self) -> bool {
        self.cells().all(|cell| self.directions(cell).0 == 0 || self.is_full(cell))
    }

    pub fn is_full(&self, cell: Cell) -> bool {
        self.used(cell).size() + usize::from(self.is_end(cell)) == 2
    }

    /// Reads off the circuit or tour that this cover forms. Returns [`Stop::Fault`] if the cover is not a single loop
    /// through every open square.
    pub fn route(&self, board: &Board) -> Result<Route, Stop> {
        let ends = board.ends();
        let both_ways =
            self.hub().into_iter().flat_map(|[a, b]| [[a, b], [b, a]]).map(|way| way.map(|end| self.square(end)));
        let free_end = both_ways.filter(|&way| ends.allows_both(way)).map(|[first, _]| first).min();
        let start = ends.fixed[0].or(free_end).or(board.start()).ok_or(Stop::Fault)?;
        let mut moves = Vec::with_capacity(board.open_count());
        moves.extend(self.around(self.cell(start)).map(|(_, direction)| direction));
        moves.truncate(moves.len().saturating_sub(usize::from(board.goal().is_tour())));
        Route::starting_at(board, start, moves).map_err(|_| Stop::Fault)
    }

    /// The 2-opt swap on the four cells shown, if that swap is possible.
    ///
    /// ```text
    /// cell ─── b      cell     b      `along` points from `cell` to b,
    ///             →     │      │      and `across` from `cell` to c.
    ///   c ──── d        c      d
    /// ```
    ///
    /// The swap is possible if the two horizontal edges in the sketch are used but are not given lines, and the two
    /// vertical edges exist but are unused.
    #[inline]
    pub fn swap_at(&self, cell: Cell, along: Direction, across: Direction) -> Option<Swap> {
        let possible = self.movable(cell).has(along)
            && self.unused(cell).has(across)
            && self.movable(self.step(cell, across)).has(along)
            && self.unused(self.step(cell, along)).has(across);
        possible.then(|| {
            [(cell, along), (cell, across), (self.step(cell, across), along), (self.step(cell, along), across)]
        })
    }

    #[inline]
    pub fn swap(&mut self, swap: Swap) {
        swap.into_iter().for_each(|(cell, direction)| self.toggle(cell, direction));
        debug_assert!(swap.iter().all(|&(cell, _)| self.is_full(cell)), "a swap must preserve the degrees");
    }
}

/// A 2-opt swap, stored as the four inner edges of a 2×2 group of cells. Toggling all four edges can merge two loops or
/// split a loop in two.
pub type Swap = [(Cell, Direction); 4];
