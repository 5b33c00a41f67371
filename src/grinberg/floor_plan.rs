//! The floor plan: the board with each *thick piece* drawn as a point.
//!
//! A thick piece is what the open 2×2 blocks join together, or a square in no such block. A piece
//! with over three doors is *wide*: a circuit may pass through it twice, so it is no room by
//! itself. It may still lie within one, which a search for a small cut around it finds.

use rustc_hash::FxHashMap;

use crate::board::{Direction, Edge};
use crate::graph::{Cell, Cover, Faces, UnionFind};
use crate::random::Random;
use crate::run::{Config, Meter, Stop};

/// The most doors of a room.
pub const MOST_DOORS: usize = 3;

/// An edge between two pieces.
pub struct Door {
    pub edge: Edge,
    pub pieces: [u32; 2],
    /// The faces on its two sides, numbered from 0.
    pub faces: [u32; 2],
}

pub struct FloorPlan {
    /// For each cell that has an edge.
    piece_of: Vec<u32>,
    sizes: Vec<u32>,
    pub doors: Vec<Door>,
    pub faces: usize,
    /// The doors of each piece are `listed[first[piece]..first[piece + 1]]`.
    first: Vec<u32>,
    listed: Vec<u32>,
}

impl FloorPlan {
    pub fn new(cover: &Cover) -> Self {
        Self::of(cover, thick_pieces(cover))
    }

    /// The plan in which the pieces of one vertex are one piece, but the `unhoused` are single squares.
    pub fn redrawn(&self, cover: &Cover, vertices: &[u32], unhoused: &[u32]) -> Self {
        let (mut first_of_vertex, mut same) = (vec![None; vertices.len()], UnionFind::new(cover.len()));
        for cell in cover.cells().filter(|&cell| cover.ways(cell).0 != 0 && !unhoused.contains(&self.piece_of(cell))) {
            same.join(*first_of_vertex[vertices[self.piece_of(cell) as usize] as usize].get_or_insert(cell.0), cell.0);
        }
        Self::of(cover, same)
    }

    fn of(cover: &Cover, same: UnionFind) -> Self {
        let (piece_of, sizes) = numbered(cover, same);
        let (faces, mut numbers, mut doors) = (Faces::new(cover), FxHashMap::default(), Vec::new());
        for cell in cover.cells() {
            for direction in [Direction::East, Direction::South].into_iter().filter(|&way| cover.ways(cell).has(way)) {
                let pieces = [cell, cover.step(cell, direction)].map(|end| piece_of[end.index()]);
                if pieces[0] != pieces[1] {
                    let faces = faces.beside(cell, direction).map(|face| {
                        let next = numbers.len() as u32;
                        *numbers.entry(face.0).or_insert(next)
                    });
                    doors.push(Door { edge: Edge::new(cover.square(cell), direction), pieces, faces });
                }
            }
        }
        let mut first = vec![0; sizes.len() + 1];
        doors.iter().flat_map(|door| door.pieces).for_each(|piece| first[piece as usize] += 1);
        (1..first.len()).for_each(|piece| first[piece] += first[piece - 1]);
        let mut listed = vec![0; 2 * doors.len()];
        for (number, door) in (0..).zip(&doors) {
            for piece in door.pieces {
                first[piece as usize] -= 1;
                listed[first[piece as usize] as usize] = number;
            }
        }
        Self { piece_of, sizes, doors, faces: numbers.len(), first, listed }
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

    /// Each door of a piece, with the piece behind it.
    pub fn beyond(&self, piece: u32) -> impl ExactSizeIterator<Item = (usize, u32)> + '_ {
        let listed = &self.listed[self.first[piece as usize] as usize..self.first[piece as usize + 1] as usize];
        listed.iter().map(move |&door| {
            let [a, b] = self.doors[door as usize].pieces;
            (door as usize, a ^ b ^ piece)
        })
    }

    pub fn is_wide(&self, piece: u32) -> bool {
        self.size(piece) > 1 && self.beyond(piece).len() > MOST_DOORS
    }

    /// For each piece, a number that it shares with just those that no two doors part it from.
    ///
    /// Two doors cut the board exactly when they have the same two faces. The doors of each such
    /// family get random marks that cancel, and a piece's number is the sum along any way to it.
    /// A chance agreement can only cost an argument: every room is checked afterwards.
    pub fn two_door_classes(&self) -> Vec<u32> {
        let (mut random, mut earliest) = (Random::new(0), FxHashMap::default());
        let mut marks = vec![0; self.doors.len()];
        for (number, Door { faces: [a, b], .. }) in self.doors.iter().enumerate() {
            let (twin, mark) = (*earliest.entry((a.min(b), a.max(b))).or_insert(number), random.below(1 << 31) as u32);
            marks[twin] ^= mark;
            marks[number] ^= mark;
        }
        let (mut classes, mut waiting) = (vec![None; self.sizes.len()], Vec::new());
        for root in self.pieces() {
            waiting.push((root, root));
            while let Some((piece, class)) = waiting.pop() {
                if classes[piece as usize].is_none() {
                    classes[piece as usize] = Some(class);
                    waiting.extend(self.beyond(piece).map(|(door, next)| (next, class ^ marks[door])));
                }
            }
        }
        classes.into_iter().flatten().collect()
    }
}

fn thick_pieces(cover: &Cover) -> UnionFind {
    let mut same = UnionFind::new(cover.len());
    for cell in cover.cells().filter(|&cell| cover.has_block_at(cell)) {
        let south = cover.step(cell, Direction::South).0;
        [cell.0 + 1, south, south + 1].into_iter().for_each(|other| _ = same.join(cell.0, other));
    }
    same
}

/// The piece of each cell, and the size of each piece.
fn numbered(cover: &Cover, mut same: UnionFind) -> (Vec<u32>, Vec<u32>) {
    let (mut piece_of, mut sizes) = (vec![0; cover.len()], Vec::new());
    for cell in cover.cells().filter(|&cell| cover.ways(cell).0 != 0) {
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

/// The search for the smallest room around a wide piece, by augmenting paths out of it.
pub struct RoomSearch<'a> {
    plan: &'a FloorPlan,
    /// For each door, the piece from which a path has come through it.
    flow_from: Vec<Option<u32>>,
    /// For each piece that the search has reached, the door by which it came.
    came_by: Vec<Option<usize>>,
}

impl<'a> RoomSearch<'a> {
    pub fn new(plan: &'a FloorPlan) -> Self {
        Self { plan, flow_from: vec![None; plan.doors.len()], came_by: vec![None; plan.sizes.len()] }
    }

    /// Pieces around `wide` that have at most three doors between them, and do not hold `root`.
    /// A path ends there, or once so much of the `core` has been seen that it cannot all be one room.
    pub fn around(
        &mut self,
        wide: u32,
        root: u32,
        core: impl Fn(u32) -> bool,
        meter: &mut Meter,
    ) -> Result<Option<Vec<u32>>, Stop> {
        let (mut carrying, mut room) = (Vec::new(), None);
        for _ in 0..=MOST_DOORS {
            let (mut reached, mut done, mut seen_of_core, mut end) = (vec![wide], 0, 0, None);
            while let Some(&piece) = reached.get(done).filter(|_| end.is_none()) {
                done += 1;
                for (door, next) in self.plan.beyond(piece) {
                    if next != wide && self.came_by[next as usize].is_none() && self.flow_from[door] != Some(piece) {
                        self.came_by[next as usize] = Some(door);
                        reached.push(next);
                        seen_of_core += usize::from(core(next));
                        end =
                            end.or(
                                (next == root || core(next) && seen_of_core > Config::PIECES_IN_A_ROOM).then_some(next)
                            );
                    }
                }
                meter.spend(self.plan.beyond(piece).len())?;
            }
            let mut at = end.unwrap_or(wide);
            while let Some(door) = self.came_by[at as usize] {
                at ^= self.plan.doors[door].pieces[0] ^ self.plan.doors[door].pieces[1];
                self.flow_from[door] = if self.flow_from[door].is_some() { None } else { Some(at) };
                carrying.push(door);
            }
            reached.iter().for_each(|&piece| self.came_by[piece as usize] = None);
            if end.is_none() {
                room = Some(reached);
                break;
            }
        }
        carrying.into_iter().for_each(|door| self.flow_from[door] = None);
        Ok(room)
    }
}
