//! The successor encoding: one literal for each move from an open square to an open neighbour.
//!
//! Each square has exactly one successor and exactly one predecessor, and no two squares are each
//! other's successor. A model is then a cover: disjoint loops through every square.

use super::{Clauses, Lit, counter};
use crate::argument::Lemma;
use crate::board::{Board, Direction, Edge, Square};
use crate::graph::{Cover, Faces};
use crate::run::{Run, Stop, Technique};

/// The encoding takes about 1 KB of solver memory a square.
pub const MAX_SQUARES: usize = 2_000_000;

pub struct Encoding<'a> {
    pub(super) board: &'a Board,
    /// For each square in reading order, the literal of its move in each direction.
    moves: Vec<[Option<Lit>; 4]>,
}

impl<'a> Encoding<'a> {
    /// Encodes a board. A solver's first guess will be `hint`; with none, *stripes* are
    /// long horizontal lines, which are nearly a cover already and make few loops.
    pub fn new(board: &'a Board, hint: Option<&Cover>, sink: &mut impl Clauses, run: &mut Run) -> Result<Self, Stop> {
        if board.area() > MAX_SQUARES {
            return Err(Stop::TooLarge(MAX_SQUARES));
        }
        let cover = hint.cloned().unwrap_or_else(|| Cover::empty(board));
        let faces = Faces::new(&cover);
        let inside =
            if hint.is_none() && run.config.uses(Technique::Stripes) { faces.stripes() } else { faces.inside(&cover) };
        let mut encoding = Self { board, moves: vec![[None; 4]; board.area()] };
        for square in board.open_squares() {
            for direction in board.ways(square) {
                let [left, right] = faces.beside(cover.cell(square), direction).map(|face| inside[face.0 as usize]);
                encoding.moves[board.index(square)][direction as usize] = Some(sink.fresh(right && !left));
            }
            sink.account(run)?;
        }
        for square in board.open_squares() {
            encoding.add_square(square, sink);
            sink.account(run)?;
        }
        if run.config.uses(Technique::Faces) {
            encoding.add_faces(&cover, &faces, &inside, sink, run)?;
        }
        Ok(encoding)
    }

    /// The moves from `square`, each with its literal.
    pub fn moves_from(&self, square: Square) -> impl Iterator<Item = (Direction, Lit)> + use<> {
        let literals = self.moves[self.board.index(square)];
        Direction::ALL.into_iter().zip(literals).filter_map(|(direction, literal)| Some((direction, literal?)))
    }

    fn literal(&self, square: Square, direction: Direction) -> Lit {
        self.moves[self.board.index(square)][direction as usize].expect("a move between open squares")
    }

    fn reverse(&self, square: Square, direction: Direction) -> Lit {
        self.literal(square.step(direction), direction.opposite())
    }

    /// An edge is in use if either of its two moves is made.
    fn either_way(&self, edges: &[Edge]) -> Vec<Lit> {
        let both = |edge: &Edge| [self.literal(edge.first, edge.direction), self.reverse(edge.first, edge.direction)];
        edges.iter().flat_map(both).collect()
    }

    fn add_square(&self, square: Square, sink: &mut impl Clauses) {
        let successors: Vec<Lit> = self.moves_from(square).map(|(_, literal)| literal).collect();
        let predecessors: Vec<Lit> = self.board.ways(square).map(|way| self.reverse(square, way)).collect();
        exactly_one(sink, &successors);
        exactly_one(sink, &predecessors);
        for (direction, literal) in self.moves_from(square).filter(|&(way, _)| way <= Direction::South) {
            sink.add(&[!literal, !self.reverse(square, direction)]);
        }
    }

    /// Inside and outside: a move is made exactly when the face on its right is inside and the one
    /// on its left is not. By the Jordan curve theorem every cover has one such orientation, so
    /// this only removes the choice of a direction for each loop.
    fn add_faces(
        &self,
        cover: &Cover,
        faces: &Faces,
        hint: &[bool],
        sink: &mut impl Clauses,
        run: &mut Run,
    ) -> Result<(), Stop> {
        let mut inside: Vec<Option<Lit>> = vec![None; faces.bound()];
        let outer = *inside[Faces::OUTER.0 as usize].insert(sink.fresh(false));
        sink.add(&[!outer]);
        for square in self.board.open_squares() {
            for (direction, made) in self.moves_from(square) {
                let sides = faces.beside(cover.cell(square), direction).map(|face| face.0 as usize);
                let [left, right] = sides.map(|face| *inside[face].get_or_insert_with(|| sink.fresh(hint[face])));
                sink.add(&[!made, right]);
                sink.add(&[!made, !left]);
                if left != right {
                    sink.add(&[made, !right, left]);
                }
            }
            sink.account(run)?;
        }
        Ok(())
    }

    pub fn add_lemma(&self, lemma: &Lemma, sink: &mut impl Clauses) {
        match lemma {
            Lemma::FaceParity(_) => sink.add(&[]),
            Lemma::Subtour(subtour) => {
                sink.add(&subtour.moves.iter().map(|&(from, way)| !self.literal(from, way)).collect::<Vec<_>>());
            }
            Lemma::Leaves(leaves) => {
                let exits = || leaves.exits.iter();
                sink.add(&exits().map(|exit| self.literal(exit.from, exit.direction)).collect::<Vec<_>>());
                sink.add(&exits().map(|exit| self.reverse(exit.from, exit.direction)).collect::<Vec<_>>());
                leaves.demands().for_each(|(_, edges)| sink.add(&self.either_way(&edges)));
            }
            Lemma::Balance(balance) => {
                let groups: Vec<Vec<Lit>> = balance.groups.iter().map(|group| self.either_way(group)).collect();
                counter::at_most(sink, &groups, balance.at_most);
            }
        }
    }
}

/// Pairwise, which is smallest for four literals or fewer.
fn exactly_one(sink: &mut impl Clauses, literals: &[Lit]) {
    sink.add(literals);
    for (index, &first) in literals.iter().enumerate() {
        literals[index + 1..].iter().for_each(|&second| sink.add(&[!first, !second]));
    }
}
