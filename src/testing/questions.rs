//! Test boards with varied constraints, and a brute-force enumeration of their routes.
//!
//! A board's *goal* says whether it asks for a circuit or a tour. A board may also have walls and given edges. A *given
//! line* is an edge that the route must use, and a *given cross* is an edge that the route must not use.

use std::collections::BTreeSet;

use super::brute::{self, Pair, Point, around, pair};
use super::{Family, UNIQUE, build, generate, open_squares, toggled};
use crate::board::{Board, Edge, Goal, Route, Square};
use crate::random::Random;

pub type Pairs = BTreeSet<Pair>;

fn point(square: Square) -> Point {
    (square.x.into(), square.y.into())
}

pub fn pair_of(edge: Edge) -> Pair {
    let [a, b] = edge.ends().map(point);
    pair(a, b)
}

pub fn pairs_of(route: &Route) -> Pairs {
    route.edges().map(pair_of).collect()
}

/// Lists every route of a board, by trying every path. A route and its reverse count as one route.
pub fn all_routes(board: &Board) -> BTreeSet<Pairs> {
    counted_routes(board).into_iter().collect()
}

/// Every route of a board, sorted. A tour is listed twice if its reverse is also a valid tour and [`counts_once`] is
/// false.
pub fn counted_routes(board: &Board) -> Vec<Pairs> {
    let mut routes: Vec<Pairs> = Vec::new();
    if board.goal() == Goal::Circuit {
        routes.extend(brute::circuits(board, usize::MAX));
    } else {
        let [firsts, lasts] = places(board);
        let all: Vec<Point> = brute::points(board).into_iter().collect();
        let bit = |point| all.binary_search(&point).map_or(0, |index| 1u64 << index);
        let neighbours: Vec<u64> = all.iter().map(|&point| around(point).map(bit).iter().sum()).collect();
        let (everything, mut paths): (u64, _) = (all.iter().copied().map(bit).sum(), Vec::new());
        for first in firsts {
            extend(&neighbours, &mut vec![bit(first).ilog2() as usize], everything - bit(first), &mut paths);
        }
        paths.retain(|path| lasts.contains(&all[path[path.len() - 1]]));
        routes.extend(paths.iter().map(|path| path.windows(2).map(|two| pair(all[two[0]], all[two[1]])).collect()));
    }
    routes.retain(|route| board.given_edges().all(|it| route.contains(&pair_of(it.edge)) == it.used));
    routes.retain(|route| board.walls().all(|wall| !route.contains(&pair_of(wall))));
    routes.sort();
    if counts_once(board) {
        routes.dedup();
    }
    routes
}

/// Whether a tour and its reverse count as one tour.
pub fn counts_once(board: &Board) -> bool {
    board.doors().next().is_some() || board.first_squares().chain(board.last_squares()).next().is_none()
}

/// The squares on which a tour may begin, and the squares on which it may end.
pub fn places(board: &Board) -> [brute::Points; 2] {
    let named: [brute::Points; 2] =
        [board.first_squares().map(point).collect(), board.last_squares().map(point).collect()];
    named.map(|named| if named.is_empty() { brute::points(board) } else { named })
}

fn extend(neighbours: &[u64], path: &mut Vec<usize>, free: u64, found: &mut Vec<Vec<usize>>) {
    let last = path[path.len() - 1];
    if free == 0 {
        return found.push(path.clone());
    }
    // This is the only pruning. The rest of the path can use only `last` and the unvisited squares. If an unvisited
    // square has fewer than two neighbours among these, it is a dead end, and the path must finish there. So a path
    // that leaves two dead ends cannot be completed.
    let (mut unseen, mut dead_ends) = (free, 0);
    while unseen != 0 && dead_ends < 2 {
        dead_ends += u32::from((neighbours[unseen.trailing_zeros() as usize] & (free | 1 << last)).count_ones() < 2);
        unseen &= unseen - 1;
    }
    let mut onward = if dead_ends < 2 { neighbours[last] & free } else { 0 };
    while onward != 0 {
        path.push(onward.trailing_zeros() as usize);
        extend(neighbours, path, free ^ 1 << onward.trailing_zeros(), found);
        path.pop();
        onward &= onward - 1;
    }
}

/// Gives the board one of five kinds of goal, selected by `kind` modulo 5. Kind 0 is a circuit. Kinds 1 to 4 are tours,
/// in which each end is either fixed to a random square or free. A tour alternates between white and black squares, so
/// the numbers of these squares constrain the colours of its ends. If the random ends break that constraint, they are
/// chosen again, up to five times.
pub fn with_any_goal(board: &Board, kind: usize, random: &mut Random) -> Board {
    let (open, mut posed) = (open_squares(board), board.clone());
    for _ in 0..if open.is_empty() { 0 } else { 6 } {
        let [start, end] = [(); 2].map(|()| random.pick(&open).unwrap());
        let goal = match kind % 5 {
            0 => Goal::Circuit,
            kind => Goal::Tour { any_start: kind > 2, end: (kind % 2 == 0).then_some(end) },
        };
        posed = board.clone().with_start(start).and_then(|board| board.with_goal(goal)).unwrap_or(posed);
        if posed.ends().fit_colours() {
            break;
        }
    }
    posed
}

/// Restricts each end of the board's tour to a random set of squares. Sometimes both ends share a single set. A board
/// that asks for a circuit is returned unchanged.
pub fn with_any_places(board: Board, random: &mut Random) -> Board {
    let (open, is_doors) = (open_squares(&board), random.below(3) == 0);
    let [firsts, lasts] = board.ends().fixed.map(|fixed| {
        let count =
            if fixed.is_some() && random.below(4) > 0 || random.below(5) == 0 { 0 } else { 2 + random.below(5) };
        fixed.into_iter().chain((0..count).filter_map(|_| random.pick(&open))).collect::<Vec<_>>()
    });
    match board.goal() {
        Goal::Circuit => board,
        _ if is_doors => board.with_doors([firsts, lasts].concat()).unwrap(),
        _ => board.clone().with_ends(firsts, lasts).unwrap_or(board),
    }
}

/// The board with up to `most` random walls added.
pub fn with_any_walls(board: Board, most: usize, random: &mut Random) -> Board {
    let pairs: Vec<_> = board.open_squares().flat_map(|at| board.neighbours(at).map(move |next| [at, next])).collect();
    let walls: Vec<_> = (0..=random.below(most)).filter_map(|_| random.pick(&pairs)).collect();
    board.with_walls(walls).unwrap()
}

/// Adds walls to a board with probability 1/3. If `seed % 7 < 3`, also restricts each end of a tour to a set of
/// squares.
fn varied(board: Board, seed: u64, most_walls: usize) -> Board {
    let random = &mut Random::new(!seed);
    let board = if seed % 7 < 3 { with_any_places(board, random) } else { board };
    if random.below(3) == 0 { with_any_walls(board, most_walls, random) } else { board }
}

/// The board with up to `most` random given edges, both lines and crosses. With probability 1/50, these edges are
/// allowed to touch blocked squares.
pub fn with_any_lines(board: Board, most: usize, random: &mut Random) -> Board {
    let pairs = super::squares(board.rows(), board.cols())
        .flat_map(|at| [[at, Square::new(at.x + 1, at.y)], [at, Square::new(at.x, at.y + 1)]]);
    let is_strict = random.below(50) > 0;
    let mut pairs: Vec<_> =
        pairs.filter(|ends| ends.iter().all(|&end| board.is_open(end) || !is_strict && board.contains(end))).collect();
    random.shuffle(&mut pairs);
    pairs.truncate(random.below(most + 1));
    let (lines, crosses): (Vec<_>, Vec<_>) = pairs.into_iter().partition(|_| random.below(3) > 0);
    board.with_lines(lines, crosses).unwrap()
}

/// Random boards with at most `side` rows and columns. Few of them can be refuted just by counting their white and
/// black squares. The boards cycle through the five kinds of goal that [`with_any_goal`] sets. Some also have given
/// edges, walls, or ends that are restricted to sets of squares.
pub fn questions(count: u64, side: usize) -> impl Iterator<Item = Board> {
    (0..count).map(move |seed| {
        let mut random = Random::new(seed);
        let [rows, cols] = [(); 2].map(|()| (1 + random.below(side).max(random.below(side))) as u32);
        let (sparseness, surplus) = (4 + random.below(12), if seed % 5 == 0 { 0 } else { 1 });
        let mut boards: Vec<Board> = (0..4).map(|_| build(rows, cols, |_| random.below(sparseness) > 0)).collect();
        boards.sort_by_key(|board| board.tally().white.abs_diff(board.tally().black) > surplus);
        let board = with_any_goal(&boards[0], seed as usize, &mut random);
        varied(
            if seed % 2 == 0 && seed % 10 != 0 { board } else { with_any_lines(board, 2 * side, &mut random) },
            seed,
            3,
        )
    })
}

/// Tightly constrained boards of nine rows. The early stages of the default engine often fail to decide them.
pub fn tight_questions(count: u64) -> impl Iterator<Item = Board> {
    (0..count).map(|seed| {
        let mut random = Random::new(seed);
        let family =
            [UNIQUE, Family::Planted { blocked: 18.0 }, Family::Scattered { blocked: 12.0 }][seed as usize % 3];
        let board = generate(family, 9, 10 + random.below(20) as u32, seed);
        let board = toggled(&board, &[board.square(random.below(board.area()))][..random.below(2)]);
        varied(with_any_lines(with_any_goal(&board, seed as usize, &mut random), 3, &mut random), seed, 3)
    })
}
