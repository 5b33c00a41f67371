//! Small random changes to a board. A *hunt*, which is a hill-climbing search for hard boards, uses them to get from
//! one board to the next.
//!
//! A change never turns a circuit problem into a tour problem, or the reverse. It never blocks a square on which a tour
//! must start or end.

use crate::board::{Board, Direction, Edge, Rectangle, Square};
use crate::random::Random;

#[derive(Clone, Copy)]
enum Mutation {
    /// Toggles two nearby squares between open and blocked. They are chosen so that (white open squares) − (black open
    /// squares) stays the same.
    Pair,
    /// Opens two neighbouring blocked squares, or blocks two neighbouring open squares. The pair lies on the boundary
    /// between an open area and a blocked area.
    Domino,
    /// Blocks or opens one square. This changes (white open squares) − (black open squares).
    Single,
    /// Adds or removes one wall.
    Wall,
    /// Adds or removes two walls near each other, which often amounts to moving a wall.
    WallPair,
}

/// The kinds of change that a hunt may make.
pub struct Mutations {
    kinds: Vec<Mutation>,
    walls: bool,
}

impl Mutations {
    /// Chooses the kinds of change. The list always includes `Pair`. If `unbalanced` is true, it includes `Single`. If
    /// `walls` is true, it includes `Domino`, `Wall` and `WallPair`.
    pub fn new(unbalanced: bool, walls: bool) -> Self {
        let mut kinds = vec![Mutation::Pair];
        kinds.extend(unbalanced.then_some(Mutation::Single));
        if walls {
            kinds.extend([Mutation::Domino, Mutation::Wall, Mutation::WallPair]);
        }
        Self { kinds, walls }
    }

    /// A copy of `board` with one random change. If the chosen change is not possible, the copy is unchanged.
    pub fn apply(&self, board: &Board, random: &mut Random) -> Board {
        let kind = self.kinds[if self.kinds.len() > 1 { random.below(self.kinds.len()) } else { 0 }];
        let squares = match kind {
            Mutation::Pair => pair(board, random),
            Mutation::Domino => domino(board, random),
            Mutation::Single => Some([likely_block(board, random); 2]),
            Mutation::Wall => return with_walls_toggled(board, 1, random),
            Mutation::WallPair => return with_walls_toggled(board, 2, random),
        };
        squares.and_then(|squares| self.toggled(board, squares, random)).unwrap_or_else(|| board.clone())
    }

    /// A copy of `board` in which each of `squares` is toggled between open and blocked. Returns `None` if that would
    /// block a fixed start, or a square that is listed as a possible start or end of the tour.
    fn toggled(&self, board: &Board, squares: [Square; 2], random: &mut Random) -> Option<Board> {
        let is_tour = board.goal().is_tour();
        if is_tour && board.first_squares().chain(board.last_squares()).any(|end| squares.contains(&end)) {
            return None;
        }
        let mut mutant = board.clone();
        for square in squares {
            if board.is_open(square) { mutant.block(square) } else { mutant.unblock(square) }
        }
        if self.walls {
            // Give newly opened squares some random walls. Otherwise each would be joined to all its open neighbours.
            let opened = squares.into_iter().filter(|&square| mutant.is_open(square));
            let edges = opened.flat_map(|square| edges_at(&mutant, square));
            let added: Vec<Edge> = edges.filter(|edge| !edge.ends().iter().all(|end| squares.contains(end))).collect();
            mutant = mutant.walled(board.walls().chain(added.into_iter().filter(|_| random.below(3) == 0)));
        }
        // By default a route starts on the first open square in reading order. Opening an earlier square would move the
        // start, so set the start explicitly.
        match board.ends().fixed[0] {
            Some(start) => mutant.with_start(start).ok(),
            None => Some(mutant),
        }
    }
}

/// A random square, biased towards blocked ones. Most squares are open, so without this bias most toggles would block a
/// square, and the board would fill up with blocks.
fn likely_block(board: &Board, random: &mut Random) -> Square {
    let draws = [(); 4].map(|()| board.square(random.below(board.area())));
    draws.into_iter().find(|&square| !board.is_open(square)).unwrap_or(draws[0])
}

fn near(square: Square, distance: u32, board: &Board) -> impl Iterator<Item = Square> {
    Rectangle { x: square.x, y: square.y, width: 1, height: 1 }.grown(distance, board).squares()
}

fn pair(board: &Board, random: &mut Random) -> Option<[Square; 2]> {
    let first = likely_block(board, random);
    let balances =
        |second: &Square| (second.colour() == first.colour()) != (board.is_open(*second) == board.is_open(first));
    let seconds: Vec<Square> = near(first, 1 + random.below(4) as u32, board).filter(balances).collect();
    Some([first, random.pick(&seconds)?])
}

fn domino(board: &Board, random: &mut Random) -> Option<[Square; 2]> {
    let (is_open, around) = (random.coin(), |square: Square| Direction::ALL.map(|way| square.step(way)));
    let is_like = |&square: &Square| board.contains(square) && board.is_open(square) == is_open;
    let is_at_rim = |&square: &Square| around(square).iter().any(|&next| board.is_open(next) != is_open);
    let first = random.pick(&board.frame().squares().filter(is_like).filter(is_at_rim).collect::<Vec<_>>())?;
    Some([first, random.pick(&around(first).into_iter().filter(is_like).collect::<Vec<_>>())?])
}

/// The edges from `square` to its open neighbours, including edges that have a wall.
fn edges_at(board: &Board, square: Square) -> impl Iterator<Item = Edge> {
    let is_edge = move |&way: &Direction| board.is_open(square) && board.is_open(square.step(way));
    Direction::ALL.into_iter().filter(is_edge).map(move |way| Edge::new(square, way))
}

/// Adds or removes a wall on each of `count` random edges around one random square.
fn with_walls_toggled(board: &Board, count: usize, random: &mut Random) -> Board {
    let centre = board.square(random.below(board.area()));
    let edges: Vec<Edge> = near(centre, 1, board).flat_map(|square| edges_at(board, square)).collect();
    let chosen: Vec<Edge> = (0..count).filter_map(|_| random.pick(&edges)).collect();
    let added = chosen.iter().copied().filter(|edge| !board.has_wall(edge.first, edge.direction));
    board.clone().walled(board.walls().filter(|wall| !chosen.contains(wall)).chain(added))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::*;

    #[test]
    fn a_mutant_asks_the_same_question_and_changes_only_in_the_ways_allowed() {
        let (mut random, mut changed) = (Random::new(1), [0; 3]);
        for mut board in
            questions(200, 6).map(|board| board.with_given_edges([])).filter(|board| board.open_count() > 0)
        {
            let (unbalanced, walls) = (random.coin(), board.walls().next().is_some() || random.coin());
            for _ in 0..20 {
                let mutant = Mutations::new(unbalanced, walls).apply(&board, &mut random);
                assert_eq!(mutant.ends().in_words(), board.ends().in_words());
                let surplus = |board: &Board| board.tally().surplus(crate::board::Colour::White);
                assert!(unbalanced || surplus(&mutant) == surplus(&board));
                assert!(walls || mutant.walls().next().is_none());
                changed[0] += usize::from(surplus(&mutant) != surplus(&board));
                changed[1] += usize::from(mutant.walls().count() > board.walls().count());
                changed[2] += usize::from(mutant.walls().count() < board.walls().count());
                board = mutant;
            }
        }
        assert!(changed.iter().all(|&count| count > 100), "{changed:?}");
    }
}
