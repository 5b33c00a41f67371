//! Draws the plane graph to which Grinberg's theorem is applied. Each vertex is a *room*: a region that a circuit
//! passes through just once. Each edge is a *passage*: an edge of the board that joins two rooms. The picture has a
//! label in the middle of each room, and a label in each face.
//!
//! A passage is drawn as a polyline. At first the line follows the board's squares, from the middle of one room to the
//! middle of the other room. No two of these lines cross. Each line is then straightened by removing one bend at a
//! time. A bend stays if removing it would move the line across a label or another line. So the lines never cross, and
//! the label of each face stays in that face.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::layout::{Layout, Room};
use crate::board::{Board, Square};
use crate::draw::{Point, centre};

/// The graph is drawn only if its lines have at most this many points in total before straightening. Straightening
/// takes quadratic time, and a larger graph would be unreadable anyway.
const MOST_BENDS: usize = 3000;
/// The minimum distance, in squares, between a straightened segment and a label. With a larger value, fewer bends can
/// be removed. With a smaller value, lines can touch the labels.
const CLEARANCE: f64 = 0.9;

/// The polyline of each passage, or `None` if there are too many bends.
pub fn lines(layout: &Layout, board: &Board) -> Option<Vec<Vec<Point>>> {
    let trees: Vec<_> = layout.rooms.iter().map(|room| ways_to_middle(room, board)).collect();
    let walk = |room: usize, from: Square| {
        std::iter::successors(Some(from), |at| trees[room].get(at).copied()).map(centre).collect::<Vec<_>>()
    };
    let mut lines = Vec::new();
    for passage in &layout.passages {
        let [first, second] = [0, 1].map(|end| walk(passage.rooms[end], passage.edge.ends()[end]));
        let steps: Vec<Point> = first.into_iter().rev().chain(second).collect();
        let is_kept =
            |&at: &usize| at == 0 || at == steps.len() - 1 || turn(steps[at - 1], steps[at], steps[at + 1]) != 0.0;
        lines.push((0..steps.len()).filter(is_kept).map(|at| steps[at]).collect::<Vec<_>>());
    }
    if lines.iter().map(Vec::len).sum::<usize>() > MOST_BENDS {
        return None;
    }
    let middles = layout.rooms.iter().map(|room| centre(room.middle));
    let labels: Vec<Point> = middles.chain(layout.faces.iter().map(|face| face.spot)).collect();
    while pull(&mut lines, &labels) {}
    Some(lines)
}

/// Maps each square of a room to the next square on a shortest walk to the room's middle. The middle has no entry.
fn ways_to_middle(room: &Room, board: &Board) -> FxHashMap<Square, Square> {
    let (mut onward, mut waiting) = (FxHashMap::default(), VecDeque::from([room.middle]));
    while let Some(at) = waiting.pop_front() {
        for next in board.neighbours(at).filter(|&next| next != room.middle && room.region.contains(next)) {
            onward.entry(next).or_insert_with(|| {
                waiting.push_back(next);
                at
            });
        }
    }
    onward
}

/// Removes every bend that can be removed safely, and returns whether any bend was removed.
fn pull(lines: &mut [Vec<Point>], labels: &[Point]) -> bool {
    let mut has_moved = false;
    for line in 0..lines.len() {
        for bend in (1..lines[line].len() - 1).rev() {
            let [a, b, c] = [bend - 1, bend, bend + 1].map(|place| lines[line][place]);
            let is_swept = |&at: &Point| ![a, b, c].contains(&at) && is_within([a, b, c], at);
            let is_grazed = |&at: &Point| at != a && at != c && distance([a, c], at) < CLEARANCE;
            let is_blocked = labels.iter().any(|at| is_swept(at) || is_grazed(at))
                || lines.iter().flatten().any(is_swept)
                || lines.iter().flat_map(|other| other.windows(2)).any(|piece| cross([a, c], [piece[0], piece[1]]));
            if !is_blocked || turn(a, b, c) == 0.0 {
                lines[line].remove(bend);
                has_moved = true;
            }
        }
    }
    has_moved
}

/// The cross product (b − a) × (c − a). Its sign says whether `c` lies to the left or to the right of the line from `a`
/// to `b`. There is no rounding error, since all coordinates are multiples of 0.5.
fn turn(a: Point, b: Point, c: Point) -> f64 {
    (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
}

/// Whether a point is inside a triangle or on its boundary.
fn is_within([a, b, c]: [Point; 3], at: Point) -> bool {
    let turns = [turn(a, b, at), turn(b, c, at), turn(c, a, at)];
    turns.iter().all(|&turn| turn >= 0.0) || turns.iter().all(|&turn| turn <= 0.0)
}

/// Whether two segments cross. Segments that only touch do not count.
pub fn cross([a, b]: [Point; 2], [c, d]: [Point; 2]) -> bool {
    turn(a, b, c) * turn(a, b, d) < 0.0 && turn(c, d, a) * turn(c, d, b) < 0.0
}

/// The distance from the point `at` to the segment from `a` to `b`.
fn distance([a, b]: [Point; 2], at: Point) -> f64 {
    let (along, to) = ([b[0] - a[0], b[1] - a[1]], [at[0] - a[0], at[1] - a[1]]);
    let share = ((along[0] * to[0] + along[1] * to[1]) / (along[0].powi(2) + along[1].powi(2))).clamp(0.0, 1.0);
    (to[0] - share * along[0]).hypot(to[1] - share * along[1])
}
