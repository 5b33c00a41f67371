//! From the claims of a certificate to clauses that every circuit of its board satisfies.
//!
//! Proofs name variables by number, so the order in which they are made here is part of the file
//! format: variables count from 1 in the order of first mention.

use std::collections::{HashMap, HashSet};

use fixedbitset::FixedBitSet;

use super::budget::Budget;
use super::file::{Area, Lemma, Point, Proof, Shade};
use super::{Flaw, Halt, Shape, rings};

/// A short lemma can stand for many exits and a large counter; a file may ask for this many in all.
const MOST_EXITS_AND_COUNTER_CLAUSES: usize = 1 << 23;

/// The memory of a literal or a clause's end, and of a variable, here and in the proof's check.
const LITERAL_BYTES: usize = 20;
const VARIABLE_BYTES: usize = 170;
/// The memory of an exit, and the steps to look it up.
pub(super) const EXIT_BYTES: usize = 64;
const EXIT_STEPS: usize = 30;

/// Why a lemma is refused.
pub(super) enum Refusal {
    False(&'static str),
    Other(Flaw),
}

impl From<Halt> for Refusal {
    fn from(halt: Halt) -> Self {
        Self::Other(halt.into())
    }
}

pub(super) fn require(holds: bool, otherwise: &'static str) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(Refusal::False(otherwise)) }
}

/// Clauses in DIMACS numbering.
pub struct Formula {
    pub variables: i32,
    /// Each clause ends with a 0.
    pub literals: Vec<i32>,
}

impl Formula {
    pub fn clauses(&self) -> impl Iterator<Item = &[i32]> {
        self.literals.split_inclusive(|&literal| literal == 0).map(|clause| &clause[..clause.len() - 1])
    }

    pub(super) fn add(&mut self, clause: impl IntoIterator<Item = i32>) {
        self.literals.extend(clause.into_iter().chain([0]));
    }
}

pub(super) struct Deriver<'a, 'b> {
    pub board: &'a Shape,
    pub formula: Formula,
    named: HashMap<Name, i32>,
    /// The squares of the window or region at hand. Between lemmas it is empty.
    inside: FixedBitSet,
    exits_and_counter_clauses: usize,
    pub budget: &'a mut Budget<'b>,
    /// The memory of the formula that is paid for.
    paid: usize,
}

#[derive(PartialEq, Eq, Hash)]
pub(super) enum Name {
    /// The circuit uses the edge between these squares.
    Edge(Point, Point),
    /// The top left corner of this square is inside the circuit.
    Inside(Point),
}

pub fn derive(board: &Shape, certificate: &Proof, budget: &mut Budget) -> Result<Formula, Flaw> {
    let (formula, inside) = (Formula { variables: 0, literals: Vec::new() }, FixedBitSet::with_capacity(board.area()));
    let mut deriver =
        Deriver { board, formula, named: HashMap::new(), inside, exits_and_counter_clauses: 0, budget, paid: 0 };
    for &square in &certificate.window {
        if !board.is_open(square) {
            return Err(Flaw::BadWindow);
        } else if deriver.inside.put(board.index(square)) {
            return Err(Flaw::RepeatedSquare);
        }
        deriver.two_edges(square);
        deriver.inside_and_outside(square);
        deriver.pay()?;
    }
    certificate.window.iter().for_each(|&square| deriver.inside.remove(board.index(square)));
    for (number, lemma) in (1..).zip(&certificate.lemmas) {
        deriver.lemma(lemma, &certificate.window).map_err(|refusal| match refusal {
            Refusal::False(why) => Flaw::FalseLemma(number, why),
            Refusal::Other(flaw) => flaw,
        })?;
        deriver.pay()?;
    }
    Ok(deriver.formula)
}

fn shade([x, y]: Point) -> Shade {
    if (x + y) % 2 == 0 { Shade::White } else { Shade::Black }
}

/// East, south, west, north. A step off the top or left wraps to a square that is not open.
pub(super) fn around([x, y]: Point) -> [Point; 4] {
    [[x + 1, y], [x, y + 1], [x.wrapping_sub(1), y], [x, y.wrapping_sub(1)]]
}

/// Clockwise from the top right, so that each side of [`around`] runs from one to the next.
pub(super) fn corners([x, y]: Point) -> [Point; 4] {
    [[x + 1, y], [x + 1, y + 1], [x, y + 1], [x, y]]
}

/// What can be seen of a region by counting its squares and walking round its areas.
struct Survey {
    /// Its squares by shade.
    squares: [i64; 2],
    /// By shade, the steps from its squares to open squares outside.
    exits: [Vec<[Point; 2]>; 2],
}

impl Deriver<'_, '_> {
    /// Pays for what the formula has grown by.
    pub fn pay(&mut self) -> Result<(), Halt> {
        let bytes = self.formula.literals.len() * LITERAL_BYTES + self.formula.variables as usize * VARIABLE_BYTES;
        let grown = bytes - std::mem::replace(&mut self.paid, bytes);
        self.budget.hold(grown)?;
        // Names are slower to find once they outgrow the processor's caches.
        self.budget.spend(if self.named.len() > 1 << 16 { grown / 4 } else { 0 })
    }

    pub fn count_toward_limit(&mut self, amount: usize) -> Result<(), Refusal> {
        self.exits_and_counter_clauses += amount;
        match self.exits_and_counter_clauses > MOST_EXITS_AND_COUNTER_CLAUSES {
            true => Err(Refusal::Other(Flaw::TooLarge)),
            false => Ok(()),
        }
    }

    fn survey(&mut self, region: &[Area]) -> Result<Survey, Refusal> {
        let board = self.board;
        let spans = |&[x, y, width, height]: &Area| {
            (y..y + height).map(move |y| board.index([x, y])).map(move |first| first..first + width as usize)
        };
        for area @ &[_, _, width, height] in region {
            require(board.holds(area), "its region is off the board")?;
            self.budget.spend(height as usize * (12 + width as usize / 40))?;
            for span in spans(area) {
                require(!self.inside.contains_any_in_range(span.clone()), "its region has overlapping areas")?;
                self.inside.insert_range(span);
            }
        }
        let mut survey = Survey { squares: [0; 2], exits: Default::default() };
        for &[left, top, width, height] in region {
            for y in top..top + height {
                let counts = board.count([left, y], width);
                survey.squares = [0, 1].map(|shade| survey.squares[shade] + counts[shade]);
                // Only a square on a side of its area can have an exit.
                let is_side = y == top && y > 0 || y + 1 == top + height && y + 1 < board.rows;
                for x in (left..left + width).step_by(if is_side { 1 } else { (width as usize - 1).max(1) }) {
                    self.find_exits([x, y], &mut survey)?;
                }
            }
        }
        region.iter().flat_map(spans).for_each(|span| self.inside.remove_range(span));
        Ok(survey)
    }

    fn find_exits(&mut self, square: Point, survey: &mut Survey) -> Result<(), Refusal> {
        self.budget.spend(4)?;
        let board = self.board;
        for next in around(square).into_iter().filter(|&next| board.is_open(square) && board.is_open(next)) {
            if !self.inside.contains(board.index(next)) {
                self.count_toward_limit(1)?;
                self.budget.hold(EXIT_BYTES)?;
                self.budget.spend(EXIT_STEPS)?;
                survey.exits[shade(square) as usize].push([square, next]);
            }
        }
        Ok(())
    }

    /// The variables of some edges, paid for one by one since they may be many.
    fn edges(&mut self, edges: &[[Point; 2]]) -> Result<Vec<i32>, Halt> {
        edges.iter().map(|&edge| self.pay().map(|()| self.edge(edge))).collect()
    }

    pub fn fresh(&mut self) -> i32 {
        self.formula.variables += 1;
        self.formula.variables
    }

    pub fn variable(&mut self, name: Name) -> i32 {
        *self.named.entry(name).or_insert_with(|| {
            self.formula.variables += 1;
            self.formula.variables
        })
    }

    fn edge(&mut self, [a, b]: [Point; 2]) -> i32 {
        self.variable(Name::Edge(a.min(b), a.max(b)))
    }

    /// A circuit uses exactly two edges of a square: of any three at most two, and of all but any
    /// one at least one.
    fn two_edges(&mut self, square: Point) {
        let board = self.board;
        let neighbours = around(square).into_iter().filter(|&next| board.is_open(next));
        let edges: Vec<i32> = neighbours.map(|next| self.edge([square, next])).collect();
        for subset in 0..1usize << edges.len() {
            let chosen = (0..edges.len()).filter(|bit| subset >> bit & 1 == 1).map(|bit| edges[bit]);
            if subset.count_ones() == 3 {
                self.formula.add(chosen.clone().map(|edge| -edge));
            }
            if subset.count_ones() as usize == edges.len().saturating_sub(1) {
                self.formula.add(chosen);
            }
        }
    }

    /// By the Jordan curve theorem a circuit has an inside, and it crosses a side of a square
    /// exactly when one of that side's two corners is inside. The rim of the board is outside.
    fn inside_and_outside(&mut self, square: Point) {
        let board = self.board;
        let corners = corners(square).map(|corner @ [x, y]| {
            let inside = self.variable(Name::Inside(corner));
            if x == 0 || y == 0 || x == board.cols || y == board.rows {
                self.formula.add([-inside]);
            }
            inside
        });
        for (side, next) in around(square).into_iter().enumerate() {
            let (a, b) = (corners[side], corners[(side + 1) % 4]);
            if board.is_open(next) {
                let edge = self.edge([square, next]);
                let clauses = [[-edge, a, b], [-edge, -a, -b], [edge, -a, b], [edge, a, -b]];
                clauses.into_iter().for_each(|clause| self.formula.add(clause));
            } else {
                self.formula.add([-a, b]);
                self.formula.add([a, -b]);
            }
        }
    }

    /// Each square has two edges and each edge within a region has one end of each shade. So the
    /// exits used from one shade, less those from the other, are twice that shade's surplus.
    fn lemma(&mut self, lemma: &Lemma, window: &[Point]) -> Result<(), Refusal> {
        match lemma {
            Lemma::TooFewSquares => {
                require(self.board.open_count < 4, "four or more squares are open")?;
                self.formula.add([]);
            }
            Lemma::FaceParity { rooms, modulus } => {
                let sum = rings::count(self.board, rooms, *modulus, self.budget)?;
                require(!sum.is_possible(), "the faces can have the right sum")?;
                self.formula.add([]);
            }
            Lemma::FaceSum { rooms, modulus } => {
                let sum = rings::count(self.board, rooms, *modulus, self.budget)?;
                self.face_sum(sum, window)?;
            }
            Lemma::Leaves { region } => {
                let Survey { squares, exits } = self.survey(region)?;
                let size = (squares[0] + squares[1]) as usize;
                require(0 < size && size < self.board.open_count, "its region is empty or the whole board")?;
                // Some exit is used, and a shade that is not outnumbered uses no fewer than the other.
                for own in (0..2).filter(|&own| squares[own] >= squares[1 - own]) {
                    let clause = self.edges(&exits[own])?;
                    self.formula.add(clause);
                }
            }
            Lemma::Balance { region, colour, at_most, groups } => {
                let Survey { squares, exits } = self.survey(region)?;
                let (own, other) = (*colour as usize, 1 - *colour as usize);
                let bound = exits[other].len() as i64 + 2 * (squares[own] - squares[other]);
                require(*at_most == bound, "its region gives another bound")?;
                let mut uncounted: HashSet<&[Point; 2]> = exits[own].iter().collect();
                let all_exits = groups.iter().flatten().all(|exit| uncounted.remove(exit));
                require(all_exits, "it counts an edge twice, or one that is no exit from its colour")?;
                self.budget.hold(EXIT_BYTES * groups.len())?;
                let groups = groups.iter().map(|group| self.edges(group)).collect::<Result<Vec<_>, _>>()?;
                self.at_most(&groups, bound)?;
            }
        }
        Ok(())
    }
}
