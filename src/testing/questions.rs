//! Boards that ask for tours or have given lines, and all their routes by brute force.

use std::collections::BTreeSet;

use super::brute::{self, Link, Point, around, link};
use super::{Family, build, generate, open_squares, toggled};
use crate::board::{Board, Edge, Goal, Route, Square};
use crate::random::Random;

pub type Links = BTreeSet<Link>;

fn point(square: Square) -> Point {
    (square.x.into(), square.y.into())
}

pub fn link_of(edge: Edge) -> Link {
    let [a, b] = edge.ends().map(point);
    link(a, b)
}

pub fn links_of(route: &Route) -> Links {
    route.edges().map(link_of).collect()
}

/// Every undirected route of a board, by trying every path.
pub fn all_routes(board: &Board) -> BTreeSet<Links> {
    let mut routes = BTreeSet::new();
    if let Goal::Tour { any_start, end } = board.goal() {
        for first in open_squares(board).into_iter().filter(|&first| any_start || Some(first) == board.start()) {
            let mut free = brute::points(board);
            free.remove(&point(first));
            extend(&mut vec![point(first)], &mut free, end.map(point), &mut routes);
        }
    } else {
        routes.extend(brute::circuits(board, usize::MAX));
    }
    routes.retain(|route| board.links().all(|given| route.contains(&link_of(given.edge)) == given.used));
    routes
}

fn extend(path: &mut Vec<Point>, free: &mut brute::Points, end: Option<Point>, found: &mut BTreeSet<Links>) {
    let last = path[path.len() - 1];
    if free.is_empty() && end.is_none_or(|end| end == last) {
        found.insert(path.windows(2).map(|pair| link(pair[0], pair[1])).collect());
    }
    for next in around(last) {
        if free.remove(&next) {
            path.push(next);
            extend(path, free, end, found);
            path.pop();
            free.insert(next);
        }
    }
}

/// The board with one of the five kinds of goal, and with ends at random that mostly fit its colours.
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

/// The board with up to `most` lines and crosses at random; one in fifty may touch a block.
pub fn with_any_lines(board: Board, most: usize, random: &mut Random) -> Board {
    let links = super::squares(board.rows(), board.cols())
        .flat_map(|at| [[at, Square::new(at.x + 1, at.y)], [at, Square::new(at.x, at.y + 1)]]);
    let is_strict = random.below(50) > 0;
    let mut links: Vec<_> =
        links.filter(|ends| ends.iter().all(|&end| board.is_open(end) || !is_strict && board.contains(end))).collect();
    random.shuffle(&mut links);
    links.truncate(random.below(most + 1));
    let (lines, crosses): (Vec<_>, Vec<_>) = links.into_iter().partition(|_| random.below(3) > 0);
    board.with_lines(lines, crosses).unwrap()
}

/// Boards with sides up to `side`, whose colours mostly allow a route. Each kind of goal comes in
/// turn, with lines and without.
pub fn questions(count: u64, side: usize) -> impl Iterator<Item = Board> {
    (0..count).map(move |seed| {
        let mut random = Random::new(seed);
        let [rows, cols] = [(); 2].map(|()| (1 + random.below(side).max(random.below(side))) as u32);
        let (sparseness, surplus) = (4 + random.below(12), if seed % 5 == 0 { 0 } else { 1 });
        let mut boards: Vec<Board> = (0..4).map(|_| build(rows, cols, |_| random.below(sparseness) > 0)).collect();
        boards.sort_by_key(|board| board.tally().white.abs_diff(board.tally().black) > surplus);
        let board = with_any_goal(&boards[0], seed as usize, &mut random);
        if seed % 2 == 0 && seed % 10 != 0 { board } else { with_any_lines(board, 2 * side, &mut random) }
    })
}

/// Tight boards of nine squares across, on which the later stages are needed.
pub fn tight_questions(count: u64) -> impl Iterator<Item = Board> {
    (0..count).map(|seed| {
        let mut random = Random::new(seed);
        let family =
            [Family::Unique, Family::Planted { blocked: 18.0 }, Family::Scattered { blocked: 12.0 }][seed as usize % 3];
        let board = generate(family, 9, 10 + random.below(20) as u32, seed);
        let board = toggled(&board, &[board.square(random.below(board.area()))][..random.below(2)]);
        with_any_lines(with_any_goal(&board, seed as usize, &mut random), 3, &mut random)
    })
}
