//! The *floor plan*: a smaller graph, made by contracting parts of the board, in preparation for Grinberg's theorem.
//!
//! The board is divided into *pieces*. If all four squares of a 2×2 area are open, they belong to the same piece. A
//! square that is in no such area is a piece by itself. The floor plan has one vertex per piece. Its edges, the
//! *passages*, are the edges of the board that join two different pieces.
//!
//! A *room* is a group of pieces with at most three passages to the rest of the board. A circuit passes through a room
//! just once, so the room can be treated as a single vertex.
//!
//! A piece is *wide* if it has several squares and more than three passages. A wide piece is not a room by itself, but
//! it may form a room together with other pieces. [`RoomSearch`] looks for such a room.

use rustc_hash::FxHashMap;

use crate::board::{Direction, Edge};
use crate::graph::{Cell, Cover, Faces, UnionFind};
use crate::random::Random;
use crate::run::{Config, Meter, Stop};

/// At most this many passages leave a room. Each visit by a circuit uses two of these passages, so four passages would
/// allow a second visit.
pub const MOST_PASSAGES: usize = 3;

/// An edge between two pieces.
pub struct Passage {
    pub edge: Edge,
    pub pieces: [u32; 2],
    /// The faces of the planar graph on the two sides of the passage. Faces are numbered from 0.
    pub faces: [u32; 2],
}

pub struct FloorPlan {
    /// The piece of each cell (square). The entry is meaningless for a cell that has no edges, such as a blocked cell.
    piece_of: Vec<u32>,
    sizes: Vec<u32>,
    pub passages: Vec<Passage>,
    pub faces: usize,
    /// The passages of each piece are `listed[first[piece]..first[piece + 1]]`.
    first: Vec<u32>,
    listed: Vec<u32>,
}

impl FloorPlan {
    pub fn new(cover: &Cover) -> Self {
        let faces = Faces::new(cover);
        Self::of_narrowed(cover, cover, |cell, way| faces.beside(cell, way).map(|face| face.0))
    }

    /// The floor plan of a board on which some edges have been ruled out. `given` has all the edges of the board, and
    /// `cover` has only the remaining edges. `beside` returns the two faces beside an edge.
    ///
    /// The pieces are formed by contracting each edge of `cover` that lies in an open 2×2 area of `given`.
    pub fn of_narrowed(given: &Cover, cover: &Cover, beside: impl Fn(Cell, Direction) -> [u32; 2]) -> Self {
        let (piece_of, sizes) = numbered(cover, contract_2x2_areas(given, cover));
        let (mut numbers, mut passages) = (FxHashMap::default(), Vec::new());
        for cell in cover.cells() {
            for direction in
                [Direction::East, Direction::South].into_iter().filter(|&way| cover.directions(cell).has(way))
            {
                let pieces = [cell, cover.step(cell, direction)].map(|end| piece_of[end.index()]);
                if pieces[0] != pieces[1] {
                    let faces = beside(cell, direction).map(|face| {
                        let next = numbers.len() as u32;
                        *numbers.entry(face).or_insert(next)
                    });
                    passages.push(Passage { edge: Edge::new(cover.square(cell), direction), pieces, faces });
                }
            }
        }
        let mut first = vec![0; sizes.len() + 1];
        passages.iter().flat_map(|passage| passage.pieces).for_each(|piece| first[piece as usize] += 1);
        (1..first.len()).for_each(|piece| first[piece] += first[piece - 1]);
        let mut listed = vec![0; 2 * passages.len()];
        for (number, passage) in (0..).zip(&passages) {
            for piece in passage.pieces {
                first[piece as usize] -= 1;
                listed[first[piece as usize] as usize] = number;
            }
        }
        Self { piece_of, sizes, passages, faces: numbers.len(), first, listed }
    }

    /// The number of cells, open or not.
    pub fn area(&self) -> usize {
        self.piece_of.len()
    }

    pub fn pieces(&self) -> std::ops::Range<u32> {
        0..self.sizes.len() as u32
    }

    pub fn piece_of(&self, cell: Cell) -> u32 {
        self.piece_of[cell.index()]
    }

    pub fn size(&self, piece: u32) -> u32 {
        self.sizes[piece as usize]
    }

    /// Each passage of a piece, with the piece on its other side.
    pub fn beyond(&self, piece: u32) -> impl ExactSizeIterator<Item = (usize, u32)> + '_ {
        let listed = &self.listed[self.first[piece as usize] as usize..self.first[piece as usize + 1] as usize];
        listed.iter().map(move |&passage| {
            let [a, b] = self.passages[passage as usize].pieces;
            (passage as usize, a ^ b ^ piece)
        })
    }

    pub fn is_wide(&self, piece: u32) -> bool {
        self.size(piece) > 1 && self.beyond(piece).len() > MOST_PASSAGES
    }

    /// Whether a piece has very many squares for its number of passages. Dynamic programming over such a piece would
    /// probably be too expensive.
    pub fn is_open_floor(&self, piece: u32) -> bool {
        self.size(piece) as usize > Config::MOST_SQUARES_PER_PASSAGE * self.beyond(piece).len()
    }

    /// Returns a label for each piece, to identify the piece's 3-edge-connected *class*. Two pieces are in the same
    /// class if no cut of one or two passages separates them.
    ///
    /// Each passage gets a random number, its *mark*. A piece's label is the XOR of the marks along a path from a fixed
    /// root to that piece. The label must not depend on the path, so the marks round every cycle must XOR to 0.
    ///
    /// To achieve this, group the passages by the pair of faces that they lie between. Any two passages in a group form
    /// a cut, and a cycle crosses a cut an even number of times. So a cycle uses either the whole group or none of it.
    /// It is therefore enough that the marks in each group XOR to 0.
    ///
    /// Two different classes may get the same label by chance. The solver may then miss a proof that the board has no
    /// route. It cannot produce a wrong proof, since every room is checked afterwards.
    pub fn two_passage_classes(&self) -> Vec<u32> {
        let (mut random, mut earliest) = (Random::new(0), FxHashMap::default());
        let mut marks = vec![0; self.passages.len()];
        for (number, Passage { faces: [a, b], .. }) in self.passages.iter().enumerate() {
            let (twin, mark) = (*earliest.entry((a.min(b), a.max(b))).or_insert(number), random.below(1 << 31) as u32);
            // A passage with the same face on both sides is a bridge. It lies on no cycle, so its mark need not cancel.
            marks[twin] ^= if a == b { 0 } else { mark };
            marks[number] ^= mark;
        }
        let (mut classes, mut waiting) = (vec![None; self.sizes.len()], Vec::new());
        for root in self.pieces() {
            waiting.push((root, root));
            while let Some((piece, class)) = waiting.pop() {
                if classes[piece as usize].is_none() {
                    classes[piece as usize] = Some(class);
                    waiting.extend(self.beyond(piece).map(|(passage, next)| (next, class ^ marks[passage])));
                }
            }
        }
        classes.into_iter().flatten().collect()
    }
}

fn contract_2x2_areas(given: &Cover, cover: &Cover) -> UnionFind {
    let mut same = UnionFind::new(cover.len());
    for cell in given.cells().filter(|&cell| given.has_block_at(cell)) {
        let [east, south] = [Direction::East, Direction::South];
        for (from, way) in
            [(cell, east), (cell, south), (cover.step(cell, east), south), (cover.step(cell, south), east)]
        {
            if cover.directions(from).has(way) {
                same.join(from.0, cover.step(from, way).0);
            }
        }
    }
    same
}

/// The piece of each cell, and the size of each piece.
fn numbered(cover: &Cover, mut same: UnionFind) -> (Vec<u32>, Vec<u32>) {
    let (mut piece_of, mut sizes) = (vec![0; cover.len()], Vec::new());
    for cell in cover.cells().filter(|&cell| cover.directions(cell).0 != 0) {
        let first = same.find(cell.0);
        if first == cell.0 {
            piece_of[cell.index()] = sizes.len() as u32;
            sizes.push(0);
        }
        piece_of[cell.index()] = piece_of[first as usize];
        sizes[piece_of[cell.index()] as usize] += 1;
    }
    (piece_of, sizes)
}

/// The search for the smallest room around a wide piece. The passages that leave the room form a minimum cut. That cut
/// is found by sending a maximum flow out of the wide piece, along augmenting paths.
pub struct RoomSearch<'a> {
    plan: &'a FloorPlan,
    /// For each passage that carries flow, the piece on its upstream side.
    flow_from: Vec<Option<u32>>,
    /// For each piece that the search has reached, the passage by which the search entered that piece.
    came_by: Vec<Option<usize>>,
}

impl<'a> RoomSearch<'a> {
    pub fn new(plan: &'a FloorPlan) -> Self {
        Self { plan, flow_from: vec![None; plan.passages.len()], came_by: vec![None; plan.sizes.len()] }
    }

    /// Looks for a room that contains the piece `wide` but not the piece `root`, and returns the room's pieces.
    ///
    /// The sink of the flow is normally `root`, which may be far away. To keep the search local, a nearer piece can
    /// serve as the sink. `outer(piece)` says whether a piece probably lies outside the room. Once the search for an
    /// augmenting path has reached [`Config::PIECES_IN_A_ROOM`] outer pieces, the next outer piece becomes the sink.
    pub fn around(
        &mut self,
        wide: u32,
        root: u32,
        outer: impl Fn(u32) -> bool,
        meter: &mut Meter,
    ) -> Result<Option<Vec<u32>>, Stop> {
        let (mut carrying, mut room) = (Vec::new(), None);
        for _ in 0..=MOST_PASSAGES {
            let (mut reached, mut done, mut seen, mut end) = (vec![wide], 0, 0, None);
            while let Some(&piece) = reached.get(done).filter(|_| end.is_none()) {
                done += 1;
                for (passage, next) in self.plan.beyond(piece) {
                    if next != wide && self.came_by[next as usize].is_none() && self.flow_from[passage] != Some(piece) {
                        self.came_by[next as usize] = Some(passage);
                        reached.push(next);
                        seen += usize::from(outer(next));
                        end = end.or((next == root || outer(next) && seen > Config::PIECES_IN_A_ROOM).then_some(next));
                    }
                }
                meter.spend(self.plan.beyond(piece).len())?;
            }
            let mut at = end.unwrap_or(wide);
            while let Some(passage) = self.came_by[at as usize] {
                at ^= self.plan.passages[passage].pieces[0] ^ self.plan.passages[passage].pieces[1];
                self.flow_from[passage] = if self.flow_from[passage].is_some() { None } else { Some(at) };
                carrying.push(passage);
            }
            reached.iter().for_each(|&piece| self.came_by[piece as usize] = None);
            if end.is_none() {
                room = Some(reached);
                break;
            }
        }
        carrying.into_iter().for_each(|passage| self.flow_from[passage] = None);
        Ok(room)
    }
}
