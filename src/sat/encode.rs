//! The successor encoding: one literal for each move from an open square to an open neighbour.
//!
//! Each square has exactly one successor and exactly one predecessor, and no two squares are each other's successor. A
//! model is then a cycle cover (2-factor): disjoint loops through every open square.
//!
//! A tour is encoded as a circuit through the *hub*, a dummy vertex that precedes the tour's first square and follows
//! its last square.

use rustc_hash::FxHashMap;

use super::counter::{self, exactly_one};
use super::{Clauses, Lit};
use crate::argument::Lemma;
use crate::board::{Board, Colour, Direction, Edge, Square};
use crate::graph::{Cover, Directions, Faces, Loop};
use crate::run::{ClauseKind, Run, Stop, Technique};

/// Boards with a larger area are refused. The limit bounds the solver's memory, which is about 1 KB per square.
pub const MAX_SQUARES: usize = 2_000_000;

pub struct Encoding<'a> {
    pub(super) board: &'a Board,
    /// For each square in reading order, the literal of its move in each direction.
    moves: Vec<[Option<Lit>; 4]>,
    /// The literals of the moves from and to the hub. `hub[0]` has a literal for each square on which a tour may begin,
    /// and `hub[1]` has a literal for each square on which it may end.
    pub hub: [FxHashMap<Square, Lit>; 2],
}

impl<'a> Encoding<'a> {
    /// Encodes a board. If a cycle cover `hint` is given, each variable's initial phase is its value in that cover.
    ///
    /// If there is no hint and [`Technique::Stripes`] is on, the initial phases favour horizontal moves: east along one
    /// row, west along the next row, and so on. A cover that runs along whole rows in this way has few loops.
    pub fn new(board: &'a Board, hint: Option<&Cover>, sink: &mut impl Clauses, run: &mut Run) -> Result<Self, Stop> {
        if board.area() > MAX_SQUARES {
            return Err(Stop::TooLarge(MAX_SQUARES));
        }
        let cover = hint.cloned().unwrap_or_else(|| Cover::empty(board));
        let faces = Faces::new(&cover);
        let inside =
            if hint.is_none() && run.config.uses(Technique::Stripes) { faces.stripes() } else { faces.inside(&cover) };
        let is_tour = board.goal().is_tour();
        let walked = hint.filter(|_| is_tour).map(|hint| as_walked(board, hint));
        let mut encoding = Self { board, moves: vec![[None; 4]; board.area()], hub: Default::default() };
        for square in board.open_squares() {
            for direction in board.directions(square) {
                let [left, right] = faces.beside(cover.cell(square), direction).map(|face| inside[face.0 as usize]);
                let guess = walked.as_ref().map_or(right && !left, |walked| walked[board.index(square)].has(direction));
                encoding.moves[board.index(square)][direction as usize] = Some(sink.fresh(guess));
            }
            sink.account(run)?;
        }
        if is_tour {
            encoding.add_hub(&cover, sink);
        }
        for square in board.open_squares() {
            encoding.add_square(square, sink);
            sink.account(run)?;
        }
        sink.label(ClauseKind::Given);
        for line in board.lines() {
            let is_edge = board.is_open(line.first) && board.has_edge(line.first, line.direction);
            sink.add(&encoding.either_way(&[line][..usize::from(is_edge)]));
        }
        // A tour is not a closed curve, so it does not divide the faces into inside and outside.
        if run.config.uses(Technique::Faces) && !is_tour {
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

    /// Both move literals of each edge. An edge is used if either of its moves is made.
    fn either_way(&self, edges: &[Edge]) -> Vec<Lit> {
        let both = |edge: &Edge| [self.literal(edge.first, edge.direction), self.reverse(edge.first, edge.direction)];
        edges.iter().flat_map(both).collect()
    }

    fn add_square(&self, square: Square, sink: &mut impl Clauses) {
        let [is_first, is_last] = self.hub.each_ref().map(|ends| ends.get(&square).copied());
        let successors: Vec<Lit> = self.moves_from(square).map(|(_, literal)| literal).chain(is_last).collect();
        let predecessors: Vec<Lit> =
            self.board.directions(square).map(|way| self.reverse(square, way)).chain(is_first).collect();
        if let Some((is_first, is_last)) = is_first.zip(is_last).filter(|_| self.board.open_count() > 1) {
            sink.label(ClauseKind::Ends);
            sink.add(&[!is_first, !is_last]);
        }
        sink.label(ClauseKind::ExactlyOne);
        exactly_one(sink, &successors);
        exactly_one(sink, &predecessors);
        sink.label(ClauseKind::TwoCycle);
        for (direction, literal) in self.moves_from(square).filter(|&(way, _)| way <= Direction::South) {
            sink.add(&[!literal, !self.reverse(square, direction)]);
        }
    }

    /// Adds the moves from and to the hub. Each end of the tour gets one literal for every square on which that end
    /// [may lie](crate::board::Ends::may_lie). Exactly one literal per end must be true.
    fn add_hub(&mut self, hint: &Cover, sink: &mut impl Clauses) {
        let (board, ends) = (self.board, self.board.ends());
        sink.label(ClauseKind::Ends);
        for which in 0..2 {
            let places = board.open_squares().filter(|&square| ends.may_lie(which, square) || board.open_count() == 1);
            let guess = hint_ends(board, hint)[which];
            let literals: Vec<_> = places.map(|at| (at, sink.fresh(guess == Some(at)))).collect();
            sink.add(&literals.iter().map(|&(_, literal)| literal).collect::<Vec<_>>());
            counter::at_most(sink, &literals.iter().map(|&(_, literal)| vec![literal]).collect::<Vec<_>>(), 1);
            self.hub[which] = literals.into_iter().collect();
        }
        // If one end has to be white and the other black, in either order, add the clauses "some end is white" and
        // "some end is black". They are redundant, but a CDCL solver cannot derive them efficiently.
        for colour in Colour::BOTH.into_iter().filter(|&colour| ends.has_cases() && ends.free.of(colour) == 1) {
            let places = board.open_squares().filter(|square| square.colour() == colour);
            sink.add(
                &places.flat_map(|at| self.hub.iter().filter_map(move |end| end.get(&at).copied())).collect::<Vec<_>>(),
            );
        }
    }

    /// Adds a variable for each face of the board's planar graph. The variable is true if the face is inside the
    /// circuit. The clauses say that a move is made if and only if the face on its right is inside and the face on its
    /// left is outside.
    ///
    /// These clauses only break the symmetry between the two directions of each loop. By the Jordan curve theorem,
    /// every cycle cover has exactly one orientation that satisfies the clauses.
    fn add_faces(
        &self,
        cover: &Cover,
        faces: &Faces,
        hint: &[bool],
        sink: &mut impl Clauses,
        run: &mut Run,
    ) -> Result<(), Stop> {
        sink.label(ClauseKind::Faces);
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

    /// Adds the clauses of a lemma. A *lemma* is a constraint that every route satisfies, such as a subtour-elimination
    /// cut.
    pub fn add_lemma(&self, lemma: &Lemma, sink: &mut impl Clauses) {
        sink.label(lemma.into());
        match lemma {
            Lemma::GrinbergSum(_) => sink.add(&[]),
            Lemma::Subtour(subtour) => {
                sink.add(&subtour.moves.iter().map(|&(from, way)| !self.literal(from, way)).collect::<Vec<_>>());
            }
            Lemma::Cut(cut) => {
                let exits = || cut.exits.iter();
                // Every route visits squares both inside and outside the cut's region. So a circuit must both leave and
                // enter the region. A tour must leave the region if the tour begins inside or ends outside. A tour must
                // enter the region if the tour begins outside or ends inside.
                let [begins, ends] = self.board.ends().fixed.map(|end| end.map(|end| cut.region.contains(end)));
                let is_sure = |out| !self.board.goal().is_tour() || begins == Some(out) || ends == Some(!out);
                if is_sure(true) {
                    sink.add(&exits().map(|exit| self.literal(exit.from, exit.direction)).collect::<Vec<_>>());
                }
                if is_sure(false) {
                    sink.add(&exits().map(|exit| self.reverse(exit.from, exit.direction)).collect::<Vec<_>>());
                }
                cut.demands().for_each(|(_, edges)| sink.add(&self.either_way(&edges)));
            }
            Lemma::Balance(balance) => {
                let groups: Vec<Vec<Lit>> = balance.groups.iter().map(|group| self.either_way(group)).collect();
                counter::at_most(sink, &groups, balance.at_most);
            }
        }
    }
}

/// For a tour, the cover `hint` consists of one path and some loops. Returns the two ends of that path as
/// `[first, last]`. If the board fixes an end of the tour, that decides the order. Otherwise a white square comes
/// before a black square.
fn hint_ends(board: &Board, hint: &Cover) -> [Option<Square>; 2] {
    let Some(cells) = hint.hub() else { return [None; 2] };
    let (mut squares, [first, last]) = (cells.map(|cell| hint.square(cell)), board.ends().fixed);
    squares.sort_by_key(|&at| (Some(at) != first, Some(at) == last, at.colour() == Colour::Black));
    squares.map(Some)
}

/// Orients the path and the loops of the cover `hint`, and returns the move that leaves each square.
fn as_walked(board: &Board, hint: &Cover) -> Vec<Directions> {
    let (mut moves, [first, last]) = (vec![Directions(0); board.area()], hint_ends(board, hint));
    let starts = Loop::all(hint).into_iter().map(|found| found.cell).chain(first.map(|first| hint.cell(first)));
    for (cell, direction) in starts.flat_map(|start| hint.around(start)) {
        moves[board.index(hint.square(cell))] = Directions::only(direction);
    }
    last.into_iter().for_each(|last| moves[board.index(last)] = Directions(0));
    moves
}
