//! A brute-force test oracle for circuits. It works on plain sets of points, and uses none of the solver's code. From a
//! board, it reads only the open squares and the start square.

use std::collections::BTreeSet;

use rooktour::Board;

pub type Point = (i64, i64);
pub type Points = BTreeSet<Point>;
/// An undirected edge, with the smaller end first.
pub type Pair = (Point, Point);

pub fn points(board: &Board) -> Points {
    super::shapes::open_squares(board).iter().map(|square| (square.x.into(), square.y.into())).collect()
}

pub fn pair(a: Point, b: Point) -> Pair {
    (a.min(b), a.max(b))
}

pub fn around((x, y): Point) -> [Point; 4] {
    [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)]
}

/// Asserts that `moves` is a circuit of the board, and returns its edges.
#[track_caller]
pub fn assert_circuit(board: &Board, moves: &str) -> BTreeSet<Pair> {
    let start = board.start().map(|square| (square.x.into(), square.y.into())).unwrap();
    let (mut left, mut at, mut pairs) = (points(board), start, BTreeSet::new());
    for letter in moves.chars() {
        let next = around(at)["ESWN".find(letter).unwrap()];
        assert!(left.remove(&next), "{next:?} is not open, or was already visited");
        pairs.insert(pair(at, next));
        at = next;
    }
    assert!(left.is_empty() && at == start && moves.len() >= 4);
    pairs
}

/// Lists up to `limit` undirected circuits, by trying every path.
pub fn circuits(board: &Board, limit: usize) -> Vec<BTreeSet<Pair>> {
    let all: Vec<Point> = points(board).into_iter().collect();
    assert!(all.len() <= 64);
    let bit = |point| all.binary_search(&point).map_or(0, |index| 1u64 << index);
    let neighbours: Vec<u64> = all.iter().map(|&point| around(point).map(bit).iter().sum()).collect();
    let mut paths = Vec::new();
    if all.len() >= 4 {
        extend(&neighbours, &mut vec![0], (u64::MAX >> (64 - all.len())) - 1, limit, &mut paths);
    }
    let pairs =
        |path: &Vec<usize>| (0..path.len()).map(|i| pair(all[path[i]], all[path[(i + 1) % path.len()]])).collect();
    paths.iter().map(pairs).collect()
}

fn extend(neighbours: &[u64], path: &mut Vec<usize>, free: u64, limit: usize, found: &mut Vec<Vec<usize>>) {
    let last = path[path.len() - 1];
    if free == 0 && neighbours[last] & 1 == 1 && path[1] < last {
        found.push(path.clone());
    }
    // Give up if an unvisited square has fewer than two usable neighbours. A neighbour is usable if it is unvisited or
    // is an end of the path.
    let ends = free | 1 | 1 << last;
    if (0..neighbours.len()).any(|index| free >> index & 1 == 1 && (neighbours[index] & ends).count_ones() < 2) {
        return;
    }
    for next in (0..neighbours.len()).filter(|next| (neighbours[last] & free) >> next & 1 == 1) {
        if found.len() < limit {
            path.push(next);
            extend(neighbours, path, free & !(1 << next), limit, found);
            path.pop();
        }
    }
}
