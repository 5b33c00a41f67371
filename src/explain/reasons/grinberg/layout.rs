//! Works out the geometry for the picture of a refutation by Grinberg's theorem.
//!
//! The theorem is applied to a plane graph that is made by contracting regions of the board. Each vertex of that graph
//! is a *room*: a region that any circuit enters exactly once. Each edge of the graph is a *passage*: an edge of the
//! board between two rooms. This file finds which rooms, passages and faces touch each other, and where their labels
//! go.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use crate::argument::GrinbergSum;
use crate::board::{Board, Direction, Edge, Rectangle, Region, Square};
use crate::draw::{Point, centre};
use crate::explain::frame_around;
use crate::explain::reasons::middle;
use crate::graph::{Cover, Faces};

/// A room of at most this many squares is shown whole. A larger room can be cropped, but its passages always stay in
/// view. Without cropping, one huge room would make everything else in the picture tiny.
const LARGEST_SHOWN: usize = 400;

pub struct Layout {
    /// The part of the board that is shown.
    pub frame: Rectangle,
    /// The rooms, in the reading order of their labels. Unlike [`GrinbergSum::rooms`], this list includes the rooms
    /// that consist of a single square.
    pub rooms: Vec<Room>,
    pub passages: Vec<Passage>,
    /// The faces, in the same order as in [`GrinbergSum::faces`].
    pub faces: Vec<Face>,
}

pub struct Room {
    pub region: Region,
    /// The square that carries the room's label.
    pub middle: Square,
    /// The room's passages, as indices into [`Layout::passages`].
    pub passages: Vec<usize>,
}

pub struct Passage {
    pub edge: Edge,
    /// The two rooms that the passage joins, as indices into [`Layout::rooms`]. The room that contains `edge.first`
    /// comes first.
    pub rooms: [usize; 2],
    pub faces: Vec<usize>,
}

pub struct Face {
    /// The rooms around the face, in order, as indices into [`Layout::rooms`].
    pub rooms: Vec<usize>,
    /// Where the face's label goes.
    pub spot: Point,
    /// Whether this is the unbounded face around the board.
    pub is_outer: bool,
}

/// The smallest rectangle that holds all passages, and all rooms of up to [`LARGEST_SHOWN`] squares.
pub fn focus(proof: &GrinbergSum) -> Option<Rectangle> {
    let passages: Region = proof.faces.iter().flatten().flat_map(|passage| passage.ends()).collect();
    let small = proof.rooms.iter().filter(|room| room.len() <= LARGEST_SHOWN);
    small.chain([&passages]).filter_map(Region::bounds).reduce(Rectangle::hull)
}

impl Layout {
    pub fn new(proof: &GrinbergSum, board: &Board) -> Self {
        let frame = frame_around(focus(proof).unwrap_or(board.frame()), board);
        let lone = proof.region.complement(board);
        let regions = proof.rooms.iter().cloned().chain(lone.squares().map(|square| Region::from_sorted([square])));
        let mut rooms: Vec<Room> = regions
            .filter_map(|region| Some(Room { middle: middle(&region, frame)?, region, passages: Vec::new() }))
            .collect();
        rooms.sort_by_key(|room| room.middle);

        let (mut passages, mut places) = (Vec::<Passage>::new(), FxHashMap::default());
        for (number, room) in rooms.iter_mut().enumerate() {
            for exit in room.region.exits(board) {
                let place = *places.entry(exit.edge()).or_insert_with(|| {
                    passages.push(Passage { edge: exit.edge(), rooms: [number; 2], faces: Vec::new() });
                    passages.len() - 1
                });
                passages[place].rooms[usize::from(exit.from != exit.edge().first)] = number;
                room.passages.push(place);
            }
        }
        let round = |edges: &Vec<Edge>| edges.iter().filter_map(|edge| places.get(edge).copied()).collect();
        let rounds: Vec<Vec<usize>> = proof.faces.iter().map(round).collect();
        for (face, round) in rounds.iter().enumerate() {
            round.iter().for_each(|&passage| passages[passage].faces.push(face));
        }
        let faces =
            rounds.iter().zip(spots(proof, board, frame)).enumerate().map(|(face, (round, (spot, is_outer)))| Face {
                rooms: rooms_round(face, round, &rooms, &passages),
                spot,
                is_outer,
            });
        Self { frame, faces: faces.collect(), rooms, passages }
    }
}

/// The rooms around a face, in order, starting with the room of lowest index. `round` lists the face's passages.
fn rooms_round(face: usize, round: &[usize], rooms: &[Room], passages: &[Passage]) -> Vec<usize> {
    let first = round.iter().flat_map(|&passage| passages[passage].rooms).min();
    let onward = |&(room, came_by): &(usize, Option<usize>)| {
        let is_next = |passage: &&usize| Some(**passage) != came_by && passages[**passage].faces.contains(&face);
        let &passage = rooms[room].passages.iter().find(is_next)?;
        let [a, b] = passages[passage].rooms;
        Some((if a == room { b } else { a }, Some(passage)))
    };
    std::iter::successors(first.map(|room| (room, None)), onward).take(round.len()).map(|(room, _)| room).collect()
}

/// For each face, returns the position of its label and whether it is the outer face.
///
/// If the face contains blocked squares, the label goes on the blocked square that is furthest from any open square.
/// Otherwise the label goes on a grid corner next to one of the face's passages.
fn spots(proof: &GrinbergSum, board: &Board, frame: Rectangle) -> Vec<(Point, bool)> {
    let cover = Cover::empty(board);
    let plane = Faces::new(&cover);
    let beside = |edge: Edge| plane.beside(cover.cell(edge.first), edge.direction);
    let mut deepest: FxHashMap<u32, (u32, Vec<Square>)> = FxHashMap::default();
    for (square, depth) in frame.squares().zip(depths(board, frame)).filter(|&(_, depth)| depth > 0) {
        let best = deepest.entry(beside(Edge::new(square, Direction::East))[0].0).or_default();
        if depth > best.0 {
            *best = (depth, Vec::new());
        }
        best.1.extend((depth == best.0).then_some(square));
    }
    let spot = |passages: &Vec<Edge>| {
        let last = passages[passages.len() - 1];
        let is_left = passages.iter().all(|&passage| beside(passage).contains(&beside(last)[0]));
        let face = beside(last)[usize::from(!is_left)];
        let ([x, y], aside) = (centre(last.first), if is_left { 0.5 } else { -0.5 });
        let corner = if last.direction == Direction::East { [x + 0.5, y - aside] } else { [x + aside, y + 0.5] };
        let square = deepest.get(&face.0).and_then(|(_, squares)| middle(&squares.iter().copied().collect(), frame));
        (square.map_or(corner, centre), face == Faces::OUTER)
    };
    proof.faces.iter().map(spot).collect()
}

/// The depth of each square of the frame. An open square has depth 0. For a blocked square, the depth is the number of
/// moves that a chess king needs to reach an open square or to leave the frame.
fn depths(board: &Board, frame: Rectangle) -> Vec<u32> {
    let place = |at: Square| (at.y - frame.y) as usize * frame.width as usize + (at.x - frame.x) as usize;
    let around = |at: Square| Direction::ALL.map(|way| at.step(way)).into_iter().chain(diagonals(at));
    let is_shore = |at: Square| around(at).any(|next| board.is_open(next) || !frame.contains(next));
    let mut waiting: VecDeque<Square> = frame.squares().filter(|&at| !board.is_open(at) && is_shore(at)).collect();
    let mut depths = vec![0; frame.width as usize * frame.height as usize];
    waiting.iter().for_each(|&at| depths[place(at)] = 1);
    while let Some(at) = waiting.pop_front() {
        for next in around(at).filter(|&next| frame.contains(next) && !board.is_open(next)) {
            if depths[place(next)] == 0 {
                depths[place(next)] = depths[place(at)] + 1;
                waiting.push_back(next);
            }
        }
    }
    depths
}

fn diagonals(at: Square) -> [Square; 4] {
    [0, 1, 2, 3].map(|turn| at.step(Direction::ALL[turn]).step(Direction::ALL[(turn + 1) % 4]))
}
