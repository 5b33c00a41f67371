//! Checks the lemmas of a certificate, and turns them into clauses that every route satisfies.
//!
//! The clauses have three sources:
//!
//! - Degree constraints. These are encoded only for the squares in the *window*, a list that the certificate supplies.
//! - The lemmas.
//! - The *given lines*, which are edges that the route is required to use.
//!
//! Most lemmas concern a *region*, which is a set of open squares. An *exit* is an edge with one square inside the
//! region and one outside.
//!
//! The board is coloured like a chessboard. An exit is "from white" if its inside square is white, and "from black"
//! otherwise. Where an array has one entry per colour, white comes first.
//!
//! Variables are numbered from 1 in the order in which they are created here. A clausal proof refers to variables by
//! number, so that order is part of the file format.

use std::collections::{HashMap, HashSet};

use fixedbitset::FixedBitSet;

use super::budget::Budget;
use super::ends::Ends;
use super::file::{Area, Coordinates, Lemma};
use super::question::{around, shade};
use super::{Flaw, Halt, Question, Refusal, grinberg, require};

/// A proof is rejected if (exits of all its regions) + (clauses that encode cardinality constraints) exceeds this
/// limit. The limit is needed because a short lemma can expand to very many exits and clauses. Raising the limit admits
/// larger proofs, but lets a tiny file use more time and memory.
const MOST_EXITS_AND_COUNTER_CLAUSES: usize = 1 << 23;

/// The bytes charged to the memory budget for each entry of `Formula::literals`. This includes the memory needed later
/// to check the clausal proof.
const LITERAL_BYTES: usize = 20;
/// The bytes charged for each variable. This too includes the memory needed to check the clausal proof.
const VARIABLE_BYTES: usize = 170;
/// The bytes charged for each exit that is stored.
pub(super) const EXIT_BYTES: usize = 64;
/// The steps (units of work) charged for looking up an exit.
const EXIT_STEPS: usize = 30;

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

/// The formula under construction, and what is needed to extend it.
pub(super) struct Deriver<'a, 'b> {
    pub board: &'a Question,
    pub ends: Ends,
    /// An end of a tour is *free* if its square is not fixed. If a free end may lie on a square of the window, that
    /// square has a variable that is true when the end lies there. `free_ends[colour]` lists these variables for the
    /// squares of one colour. Each variable is in a `Vec` of its own, because `at_most` takes groups of variables.
    pub free_ends: [Vec<Vec<i32>>; 2],
    pub formula: Formula,
    named: Names,
    /// Scratch space that marks the squares of the window, or of the region being checked. It is empty between lemmas.
    inside: FixedBitSet,
    exits_and_counter_clauses: usize,
    pub budget: &'a mut Budget<'b>,
    /// The number of bytes that the budget has been charged for the formula so far.
    paid: usize,
}

#[derive(PartialEq, Eq, Hash)]
pub(super) enum Name {
    /// The route uses the edge between these squares.
    Edge(Coordinates, Coordinates),
    /// The top left corner of this square is inside the circuit, seen as a closed curve through the squares' centres.
    Inside(Coordinates),
}

/// Maps each statement about the board to the variable that stands for it.
pub(super) type Names = HashMap<Name, i32>;

/// Checks each lemma, and returns the whole formula with the meanings of its variables.
pub(super) fn derive(
    board: &Question,
    window: &[Coordinates],
    lemmas: &[Lemma],
    budget: &mut Budget,
) -> Result<(Formula, Names), Flaw> {
    let (formula, inside) = (Formula { variables: 0, literals: Vec::new() }, FixedBitSet::with_capacity(board.area()));
    let (ends, free_ends) = (Ends::of(board, budget)?, Default::default());
    let mut deriver = Deriver {
        board,
        ends,
        free_ends,
        formula,
        named: HashMap::new(),
        inside,
        exits_and_counter_clauses: 0,
        budget,
        paid: 0,
    };
    for &square in window {
        if !board.is_open(square) {
            return Err(Flaw::BadWindow);
        } else if deriver.inside.put(board.index(square)) {
            return Err(Flaw::RepeatedSquare);
        }
        deriver.two_edges(square);
        if board.tour.is_none() {
            deriver.inside_and_outside(square);
        }
        deriver.pay()?;
    }
    window.iter().for_each(|&square| deriver.inside.remove(board.index(square)));
    deriver.count_free_ends().map_err(|refusal| refusal.of_lemma(0))?;
    for (number, lemma) in (1..).zip(lemmas) {
        deriver.lemma(lemma, window).map_err(|refusal| refusal.of_lemma(number))?;
        deriver.pay()?;
    }
    for &[a, b] in &board.lines {
        if !board.has_edge(a, b) {
            deriver.formula.add([]);
        } else if let Some(&used) = deriver.named.get(&Name::Edge(a, b)) {
            deriver.formula.add([used]);
        }
        deriver.pay()?;
    }
    Ok((deriver.formula, deriver.named))
}

/// The facts about a region that are needed to check a lemma.
struct Survey {
    /// The number of squares of each colour in the region.
    squares: [i64; 2],
    /// `needed[colour]` is `[min, max]`. In every route, the degrees of the region's squares of that colour add up to a
    /// number in this range. `min` and `max` differ only if the region might or might not contain a free end.
    needed: [[i64; 2]; 2],
    /// The exits from white, and the exits from black. Each exit is written as `[inside square, outside square]`.
    exits: [Vec<[Coordinates; 2]>; 2],
}

impl Deriver<'_, '_> {
    /// Charges the budget for the growth of the formula since the last call.
    pub fn pay(&mut self) -> Result<(), Halt> {
        let bytes = self.formula.literals.len() * LITERAL_BYTES + self.formula.variables as usize * VARIABLE_BYTES;
        let grown = bytes - std::mem::replace(&mut self.paid, bytes);
        self.budget.hold(grown)?;
        // Charge extra work once `named` outgrows the processor's caches, because each look-up is then slower.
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
                require(!self.inside.contains_any_in_range(span.clone()), "its region's rectangles overlap")?;
                self.inside.insert_range(span);
            }
        }
        let mut survey = Survey { squares: [0; 2], needed: [[0; 2]; 2], exits: Default::default() };
        for &[left, top, width, height] in region {
            for y in top..top + height {
                let counts = board.count([left, y], width);
                survey.squares = [0, 1].map(|shade| survey.squares[shade] + counts[shade]);
                // Only a square on the border of its rectangle can have an exit.
                let is_side = y == top && y > 0 || y + 1 == top + height && y + 1 < board.rows;
                for x in (left..left + width).step_by(if is_side { 1 } else { (width as usize - 1).max(1) }) {
                    self.find_exits([x, y], &mut survey)?;
                }
            }
        }
        self.budget.spend(4 * self.ends.places.as_ref().map_or(0, HashSet::len))?;
        survey.needed = self.ends.edges_needed(survey.squares, |end| self.inside.contains(board.index(end)));
        region.iter().flat_map(spans).for_each(|span| self.inside.remove_range(span));
        Ok(survey)
    }

    fn find_exits(&mut self, square: Coordinates, survey: &mut Survey) -> Result<(), Refusal> {
        self.budget.spend(4)?;
        let board = self.board;
        for next in around(square).into_iter().filter(|&next| board.has_edge(square, next)) {
            if !self.inside.contains(board.index(next)) {
                self.count_toward_limit(1)?;
                self.budget.hold(EXIT_BYTES)?;
                self.budget.spend(EXIT_STEPS)?;
                survey.exits[shade(square) as usize].push([square, next]);
            }
        }
        Ok(())
    }

    /// Returns the variable of each edge, and creates any that are missing. The list may be very long, so the budget is
    /// charged edge by edge.
    fn edges(&mut self, edges: &[[Coordinates; 2]]) -> Result<Vec<i32>, Halt> {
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

    pub fn edge(&mut self, [a, b]: [Coordinates; 2]) -> i32 {
        self.variable(Name::Edge(a.min(b), a.max(b)))
    }

    /// Checks one lemma and adds its clauses.
    ///
    /// The lemmas `Leaves` (the route must leave a region) and `Balance` (a bound on the used exits from one colour)
    /// rely on the identity below. Sum the degrees of a region's white squares in a route, and do the same for its
    /// black squares. A used edge within the region adds 1 to both sums, and a used exit adds 1 to only one sum. So:
    ///
    /// ```text
    /// (used exits from white) − (used exits from black) = (sum of white degrees) − (sum of black degrees)
    /// ```
    fn lemma(&mut self, lemma: &Lemma, window: &[Coordinates]) -> Result<(), Refusal> {
        match lemma {
            Lemma::TooFewSquares => {
                require(self.board.open_count < 4, "four or more squares are open")?;
                require(self.board.tour.is_none() || self.board.open_count == 0, "one square is enough for a tour")?;
                self.formula.add([]);
            }
            Lemma::FaceParity { rooms, modulus } => {
                let sum = grinberg::count(self.board, rooms, *modulus, self.budget)?;
                require(!sum.is_possible(), "some choice of inside faces satisfies Grinberg's equation")?;
                self.formula.add([]);
            }
            Lemma::FaceSum { rooms, modulus } => {
                let sum = grinberg::count(self.board, rooms, *modulus, self.budget)?;
                self.face_sum(sum, window)?;
            }
            Lemma::Leaves { region } => {
                let Survey { squares, needed, exits } = self.survey(region)?;
                let size = (squares[0] + squares[1]) as usize;
                require(0 < size && size < self.board.open_count, "its region is empty or the whole board")?;
                // Some square is outside the region, so the route uses at least one exit. Suppose that (sum of white
                // degrees) ≥ (sum of black degrees) in every route. By the identity, (used exits from white) ≥ (used
                // exits from black), so some exit from white is used. The same holds with the colours swapped.
                let is_sure = [0, 1].map(|own| needed[own][0] >= needed[1 - own][1]);
                for own in (0..2).filter(|&own| is_sure[own]) {
                    let clause = self.edges(&exits[own])?;
                    self.formula.add(clause);
                }
                if is_sure == [false; 2] {
                    let clause = [self.edges(&exits[0])?, self.edges(&exits[1])?].concat();
                    self.formula.add(clause);
                }
            }
            Lemma::Balance { region, colour, at_most, groups } => {
                let Survey { needed, exits, .. } = self.survey(region)?;
                let (own, other) = (*colour as usize, 1 - *colour as usize);
                let bound = exits[other].len() as i64 + needed[own][1] - needed[other][0];
                require(*at_most == bound, "its `at_most` differs from the bound computed from its region")?;
                let mut uncounted: HashSet<&[Coordinates; 2]> = exits[own].iter().collect();
                let all_exits = groups.iter().flatten().all(|exit| uncounted.remove(exit));
                require(all_exits, "it lists an edge twice, or an edge that is not an exit from the stated colour")?;
                self.budget.hold(EXIT_BYTES * groups.len())?;
                let groups = groups.iter().map(|group| self.edges(group)).collect::<Result<Vec<_>, _>>()?;
                self.at_most(&groups, bound)?;
            }
        }
        Ok(())
    }
}
