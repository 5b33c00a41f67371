//! The contracted plane graph to which Grinberg's theorem is applied.
//!
//! The board is first divided into *pieces*. If all four squares of a 2×2 area are open, they belong to the same piece.
//! A square in no such area is a piece by itself. A group of pieces is a *room* if every route passes through the group
//! just once. The *exits* of a room are the edges that leave it. An exit is *from white* if its square inside the room
//! is white on the chessboard, and *from black* otherwise.
//!
//! Each room is contracted to one vertex, and each square outside the rooms remains a vertex. For a tour, a *closing
//! edge* is added between the two ends. Every route then becomes a Hamiltonian cycle of the contracted graph.
//!
//! The graph is kept bipartite, so that every face has an even number of sides. A square keeps its chessboard colour. A
//! room's vertex is black if the room has more exits from black than from white, and is white otherwise.
//!
//! If an edge now joins two vertices of the same colour, it is subdivided by an extra vertex. The extra vertex forces
//! every Hamiltonian cycle to use the edge. This is sound, because such an edge is in every route anyway.
//!
//! For example, suppose that a room has three exits from white and one exit from black, and that a circuit needs one
//! exit of each kind. The room's vertex is white. The exit from black leads to a white square, so that exit is
//! subdivided. Every circuit uses that exit, because the room has no other exit from black.

use rustc_hash::{FxHashMap, FxHashSet};

use super::floor_plan::FloorPlan;
use super::narrowed::Narrowed;
use super::plane::{Dart, Plane};
use crate::board::Direction;
use crate::graph::Cell;

/// A region that the route enters and leaves just once.
#[derive(Clone, Copy)]
pub struct Room {
    /// The colour of the room's vertex: 0 for white and 1 for black.
    colour: usize,
    /// Entry 0 is true if every route uses all the room's exits from white. Entry 1 is the same for exits from black.
    needs_all: [bool; 2],
}

/// The numbers that decide whether a region is a room.
#[derive(Clone, Copy, Default)]
struct Counts {
    cells: u32,
    /// (Used exits from white) - (used exits from black). A route alternates between white and black squares, so this
    /// difference is the same for all routes.
    excess: i64,
    ends: i64,
    exits: [i64; 2],
}

impl Counts {
    /// Returns the region as a room, or `None` if it is not a room.
    ///
    /// Suppose that a route passes through the region once, and uses w exits from white and b exits from black. If the
    /// region contains exactly one end of a tour, then w + b = 1. Otherwise w + b = 2. In both cases w - b = `excess`,
    /// so w and b are determined.
    ///
    /// A route that passes through twice has the same `excess`, so it needs w + 1 exits from white and b + 1 from
    /// black. If the region has too few exits for that, it is a room.
    fn room(self) -> Option<Room> {
        let used = 2 - self.ends % 2;
        let needed = [used + self.excess, used - self.excess].map(|twice| twice / 2);
        let fits =
            |colour: usize| needed[colour] <= self.exits[colour] && (needed[colour] > 0 || self.exits[colour] == 0);
        let needs_all = [0, 1].map(|colour| needed[colour] == self.exits[colour]);
        let is_room = self.cells > 1 && self.excess.abs() <= used && fits(0) && fits(1) && needs_all != [false; 2];
        is_room.then_some(Room { colour: usize::from(self.exits[1] > self.exits[0]), needs_all })
    }
}

/// The pieces of a board. Nothing here depends on how the pieces are grouped into rooms.
pub struct Pieces<'a> {
    pub board: &'a Narrowed<'a>,
    pub plane: Plane<'a>,
    pub plan: FloorPlan,
    /// The cells of each piece are `cells[first[piece]..first[piece + 1]]`.
    first: Vec<u32>,
    cells: Vec<Cell>,
    counts: Vec<Counts>,
}

impl<'a> Pieces<'a> {
    pub fn new(board: &'a Narrowed, plane: Plane<'a>, plan: FloorPlan) -> Self {
        let (known, mut first) = (board.known(), vec![0]);
        plan.pieces().for_each(|piece| first.push(first[piece as usize] + plan.size(piece)));
        let (mut cells, mut counts) = (vec![Cell(0); board.open_squares], vec![Counts::default(); plan.pieces().len()]);
        let weight = |cell: Cell| 1 - 2 * cell.colour_index() as i64;
        for cell in known.cells().filter(|&cell| known.directions(cell).0 != 0) {
            let piece = plan.piece_of(cell) as usize;
            cells[(first[piece] + counts[piece].cells) as usize] = cell;
            counts[piece].cells += 1;
            counts[piece].excess += 2 * weight(cell);
        }
        for end in &board.ends {
            let counts = &mut counts[plan.piece_of(end.cell) as usize];
            (counts.ends, counts.excess) = (counts.ends + 1, counts.excess - weight(end.cell));
        }
        Self { board, plane, plan, first, cells, counts }
    }

    pub fn cells(&self, piece: u32) -> &[Cell] {
        &self.cells[self.first[piece as usize] as usize..self.first[piece as usize + 1] as usize]
    }

    /// The edges that join two different pieces.
    fn passages(&self) -> impl Iterator<Item = Dart> {
        self.plan.passages.iter().map(|passage| (self.board.known().cell(passage.edge.first), passage.edge.direction))
    }

    /// Tests which groups of pieces are rooms. A group is identified by its first piece, and `groups[piece]` is the
    /// group that contains `piece`. The result is indexed by group, and holds `None` for a group that is not a room.
    pub fn rooms(&self, groups: &[u32]) -> Vec<Option<Room>> {
        let mut counts = vec![Counts::default(); groups.len()];
        for (own, &group) in self.counts.iter().zip(groups) {
            let all = &mut counts[group as usize];
            (all.cells, all.excess, all.ends) = (all.cells + own.cells, all.excess + own.excess, all.ends + own.ends);
        }
        for passage in self.passages() {
            let sides = [passage.0, self.plane.reversed(passage).0]
                .map(|cell| (groups[self.plan.piece_of(cell) as usize], cell));
            if sides[0].0 != sides[1].0 {
                sides.into_iter().for_each(|(group, cell)| counts[group as usize].exits[cell.colour_index()] += 1);
            }
        }
        counts.into_iter().map(Counts::room).collect()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Vertex {
    /// A room, identified by its first piece.
    Room(u32),
    Square(Cell),
}

/// How the closing edge, which turns a tour into a cycle, is drawn in the plane.
pub enum Closing {
    /// No closing edge is needed: the route is a circuit, or both ends of the tour are in one room.
    NotNeeded,
    /// The closing edge runs through `face`, and cuts it in two. One part becomes a new face, which is bounded by the
    /// closing edge and by `darts` (directed edges).
    Splits { face: u32, darts: FxHashSet<Dart> },
    /// The two ends of the tour lie on no common face, so the closing edge cannot be drawn without a crossing.
    NoCommonFace,
}

pub struct Contracted<'a> {
    pub pieces: &'a Pieces<'a>,
    /// For each piece, the first piece of its group. A group that is not a room consists of a single piece.
    groups: Vec<u32>,
    rooms: Vec<Option<Room>>,
    /// One dart (directed edge) per edge of the graph. The closing edge is not listed.
    pub edges: Vec<Dart>,
    pub closing: Closing,
    /// The number of sides of each face. The number is 0 for a face that vanished when a room was contracted.
    pub sides: Vec<usize>,
    /// The number of vertices, including those that subdivide edges.
    pub vertices: usize,
    /// The number of extra vertices that subdivide edges.
    pub extra: usize,
}

impl<'a> Contracted<'a> {
    /// Builds the graph. `groups` maps each piece to the first piece of its group, and each group must be connected. A
    /// group that is a room is contracted to one vertex. Any other group is split back into single pieces.
    pub fn new(pieces: &'a Pieces<'a>, groups: &[u32]) -> Self {
        let (plan, known, proposed) = (&pieces.plan, pieces.board.known(), pieces.rooms(groups));
        let kept = |(piece, &group): (u32, &u32)| if proposed[group as usize].is_some() { group } else { piece };
        let groups: Vec<u32> = plan.pieces().zip(groups).map(kept).collect();
        let (rooms, sides) = (pieces.rooms(&groups), vec![0; pieces.plane.first_darts.len() + 1]);
        let vertices = rooms.iter().flatten().count();
        let mut graph =
            Self { pieces, groups, rooms, edges: Vec::new(), closing: Closing::NotNeeded, sides, vertices, extra: 0 };
        let mut edges: Vec<Dart> = pieces.passages().filter(|&passage| graph.is_edge(passage)).collect();
        for piece in plan.pieces().filter(|&piece| graph.rooms[graph.groups[piece as usize] as usize].is_none()) {
            graph.vertices += plan.size(piece) as usize;
            for &cell in pieces.cells(piece) {
                let forward = known.directions(cell).filter(|&way| way <= Direction::South);
                edges.extend(
                    forward.filter(|&way| plan.piece_of(known.step(cell, way)) == piece).map(|way| (cell, way)),
                );
            }
        }
        graph.edges = edges;
        graph.closing = graph.closing();
        graph.count_sides();
        graph
    }

    pub fn vertex(&self, cell: Cell) -> Vertex {
        let group = self.groups[self.pieces.plan.piece_of(cell) as usize];
        if self.rooms[group as usize].is_some() { Vertex::Room(group) } else { Vertex::Square(cell) }
    }

    fn room(&self, cell: Cell) -> Option<Room> {
        self.rooms[self.groups[self.pieces.plan.piece_of(cell) as usize] as usize]
    }

    pub fn is_in_a_room(&self, piece: u32) -> bool {
        self.rooms[self.groups[piece as usize] as usize].is_some()
    }

    fn colour(&self, cell: Cell) -> usize {
        self.room(cell).map_or(cell.colour_index(), |room| room.colour)
    }

    fn is_edge(&self, dart: Dart) -> bool {
        self.vertex(dart.0) != self.vertex(self.pieces.plane.reversed(dart).0)
    }

    /// Both darts (directions) of every edge.
    pub fn darts(&self) -> impl Iterator<Item = Dart> {
        self.edges.iter().flat_map(|&dart| [dart, self.pieces.plane.reversed(dart)])
    }

    pub fn face(&self, dart: Dart) -> u32 {
        let face = self.pieces.plane.face(dart);
        match &self.closing {
            Closing::Splits { face: split, darts } if face == *split && darts.contains(&dart) => self.new_face(),
            _ => face,
        }
    }

    pub fn beside(&self, dart: Dart) -> [u32; 2] {
        [dart, self.pieces.plane.reversed(dart)].map(|dart| self.face(dart))
    }

    fn new_face(&self) -> u32 {
        self.sides.len() as u32 - 1
    }

    /// For each edge that is known to be in every route, lists the two faces beside that edge. The route is a closed
    /// curve in the plane, so one face of each pair is inside the curve and the other face is outside.
    pub fn opposite_faces(&self) -> impl Iterator<Item = [u32; 2]> {
        let is_needed = |cell: Cell| self.room(cell).is_some_and(|room| room.needs_all[cell.colour_index()]);
        let is_used = move |&&(cell, way): &&Dart| {
            let known = self.pieces.board.known();
            known.used(cell).has(way) || is_needed(cell) || is_needed(known.step(cell, way))
        };
        let closing =
            if let Closing::Splits { face, .. } = self.closing { Some([face, self.new_face()]) } else { None };
        self.edges.iter().filter(is_used).map(|&dart| self.beside(dart)).chain(closing)
    }

    fn closing(&self) -> Closing {
        let [first, last] = match &self.pieces.board.ends[..] {
            [first, last] if self.vertex(first.cell) != self.vertex(last.cell) => {
                [first, last].map(|end| self.vertex(end.cell))
            }
            _ => return Closing::NotNeeded,
        };
        let (plane, leaving) = (&self.pieces.plane, |end| self.darts().filter(move |dart| self.vertex(dart.0) == end));
        let at_last: FxHashMap<u32, Dart> = leaving(last).map(|dart| (plane.face(dart), dart)).collect();
        let common = leaving(first).find_map(|from| Some((from, *at_last.get(&plane.face(from))?)));
        common.map_or(Closing::NoCommonFace, |(from, to)| Closing::Splits {
            face: plane.face(from),
            darts: plane.around(from).take_while(|&dart| dart != to).collect(),
        })
    }

    fn count_sides(&mut self) {
        let (mut sides, mut extra) = (vec![0; self.sides.len()], 0);
        let mut add = |cells: [Cell; 2], faces: [u32; 2]| {
            let middle = usize::from(self.colour(cells[0]) == self.colour(cells[1]));
            faces.into_iter().for_each(|face| sides[face as usize] += 1 + middle);
            extra += middle;
        };
        self.edges.iter().for_each(|&dart| add([dart.0, self.pieces.plane.reversed(dart).0], self.beside(dart)));
        if let (Closing::Splits { face, .. }, [first, last]) = (&self.closing, &self.pieces.board.ends[..]) {
            add([first.cell, last.cell], [*face, self.new_face()]);
        }
        (self.sides, self.vertices, self.extra) = (sides, self.vertices + extra, extra);
    }

    /// The cells of each room.
    pub fn room_cells(&self) -> Vec<Vec<Cell>> {
        let mut cells = vec![Vec::new(); self.groups.len()];
        for piece in self.pieces.plan.pieces().filter(|&piece| self.is_in_a_room(piece)) {
            cells[self.groups[piece as usize] as usize].extend(self.pieces.cells(piece));
        }
        cells.retain(|room| !room.is_empty());
        cells
    }
}
