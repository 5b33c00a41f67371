//! From the claims of a certificate to clauses that every circuit of its board satisfies.
//!
//! Proofs name variables by number, so the order in which they are made here is part of the file
//! format: variables count from 1 in the order of first mention.

use std::collections::{HashMap, HashSet};

use fixedbitset::FixedBitSet;

use super::file::{Area, Lemma, Point, Proof, Shade};
use super::{Flaw, rings};
use crate::board::{Board, Square};

/// A short lemma can stand for many exits and a large counter; a file may ask for this many in all.
const MOST_EXITS_AND_COUNTER_CLAUSES: usize = 1 << 23;

/// Why a lemma is refused.
pub(super) enum Refusal {
    False(&'static str),
    TooLarge,
}

pub(super) fn require(holds: bool, otherwise: &'static str) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(Refusal::False(otherwise)) }
}

/// Clauses in DIMACS numbering.
#[derive(Default)]
pub struct Formula {
    pub variables: i32,
    pub clauses: Vec<Vec<i32>>,
    named: HashMap<Name, i32>,
    spent: usize,
}

#[derive(PartialEq, Eq, Hash)]
enum Name {
    /// The circuit uses the edge between these squares.
    Edge(Point, Point),
    /// The top left corner of this square is inside the circuit.
    Inside(Point),
}

pub fn derive(board: &Board, certificate: &Proof) -> Result<Formula, Flaw> {
    let mut formula = Formula::default();
    for &square in &certificate.window {
        if !is_open(board, square) {
            return Err(Flaw::BadWindow);
        }
        formula.two_edges(board, square);
        formula.inside_and_outside(board, square);
    }
    for (number, lemma) in (1..).zip(&certificate.lemmas) {
        formula.lemma(board, lemma).map_err(|refusal| match refusal {
            Refusal::False(why) => Flaw::FalseLemma(number, why),
            Refusal::TooLarge => Flaw::TooLarge,
        })?;
    }
    Ok(formula)
}

pub(super) fn is_open(board: &Board, [x, y]: Point) -> bool {
    board.is_open(Square::new(x, y))
}

fn shade([x, y]: Point) -> Shade {
    if (x + y) % 2 == 0 { Shade::White } else { Shade::Black }
}

/// East, south, west, north. A step off the top or left wraps to a square that is not open.
pub(super) fn around([x, y]: Point) -> [Point; 4] {
    [[x + 1, y], [x, y + 1], [x.wrapping_sub(1), y], [x, y.wrapping_sub(1)]]
}

pub(super) fn squares_of(
    board: &Board,
    &[x, y, width, height]: &Area,
) -> Result<impl Iterator<Item = Point> + use<>, Refusal> {
    let fits = x.saturating_add(width) <= board.cols() && y.saturating_add(height) <= board.rows();
    require(width > 0 && fits, "its region is off the board")?;
    Ok((y..y + height).flat_map(move |y| (x..x + width).map(move |x| [x, y])))
}

/// What can be seen of a region by looking at each of its squares.
struct Survey {
    /// Its squares by shade.
    squares: [i64; 2],
    /// By shade, the steps from its squares to open squares outside.
    exits: [Vec<[Point; 2]>; 2],
}

impl Formula {
    fn spend(&mut self, amount: usize) -> Result<(), Refusal> {
        self.spent += amount;
        if self.spent > MOST_EXITS_AND_COUNTER_CLAUSES { Err(Refusal::TooLarge) } else { Ok(()) }
    }

    fn survey(&mut self, board: &Board, region: &[Area]) -> Result<Survey, Refusal> {
        let mut inside = FixedBitSet::with_capacity(board.area());
        let place = |[x, y]: Point| board.index(Square::new(x, y));
        for area in region {
            require(
                squares_of(board, area)?.all(|square| !inside.put(place(square))),
                "its region has overlapping areas",
            )?;
        }
        let mut survey = Survey { squares: [0; 2], exits: Default::default() };
        for square in
            region.iter().flat_map(|area| squares_of(board, area)).flatten().filter(|&square| is_open(board, square))
        {
            survey.squares[shade(square) as usize] += 1;
            for next in around(square).into_iter().filter(|&next| is_open(board, next) && !inside.contains(place(next)))
            {
                self.spend(1)?;
                survey.exits[shade(square) as usize].push([square, next]);
            }
        }
        Ok(survey)
    }

    fn fresh(&mut self) -> i32 {
        self.variables += 1;
        self.variables
    }

    fn variable(&mut self, name: Name) -> i32 {
        *self.named.entry(name).or_insert_with(|| {
            self.variables += 1;
            self.variables
        })
    }

    fn edge(&mut self, [a, b]: [Point; 2]) -> i32 {
        self.variable(Name::Edge(a.min(b), a.max(b)))
    }

    /// A circuit uses exactly two edges of a square: of any three at most two, and of all but any
    /// one at least one.
    fn two_edges(&mut self, board: &Board, square: Point) {
        let neighbours = around(square).into_iter().filter(|&next| is_open(board, next));
        let edges: Vec<i32> = neighbours.map(|next| self.edge([square, next])).collect();
        for subset in 0..1usize << edges.len() {
            let chosen: Vec<i32> =
                (0..edges.len()).filter(|bit| subset >> bit & 1 == 1).map(|bit| edges[bit]).collect();
            if chosen.len() == 3 {
                self.clauses.push(chosen.iter().map(|edge| -edge).collect());
            }
            if chosen.len() == edges.len().saturating_sub(1) {
                self.clauses.push(chosen);
            }
        }
    }

    /// By the Jordan curve theorem a circuit has an inside, and it crosses a side of a square
    /// exactly when one of that side's two corners is inside. The rim of the board is outside.
    fn inside_and_outside(&mut self, board: &Board, square @ [x, y]: Point) {
        let corners = [[x + 1, y], [x + 1, y + 1], [x, y + 1], [x, y]].map(|corner @ [x, y]| {
            let inside = self.variable(Name::Inside(corner));
            if x == 0 || y == 0 || x == board.cols() || y == board.rows() {
                self.clauses.push(vec![-inside]);
            }
            inside
        });
        for (side, next) in around(square).into_iter().enumerate() {
            let (a, b) = (corners[side], corners[(side + 1) % 4]);
            if is_open(board, next) {
                let edge = self.edge([square, next]);
                self.clauses.extend([vec![-edge, a, b], vec![-edge, -a, -b], vec![edge, -a, b], vec![edge, a, -b]]);
            } else {
                self.clauses.extend([vec![-a, b], vec![a, -b]]);
            }
        }
    }

    /// Each square has two edges and each edge within a region has one end of each shade. So the
    /// exits used from one shade, less those from the other, are twice that shade's surplus.
    fn lemma(&mut self, board: &Board, lemma: &Lemma) -> Result<(), Refusal> {
        match lemma {
            Lemma::TooFewSquares => {
                require(board.open_count() < 4, "four or more squares are open")?;
                self.clauses.push(Vec::new());
            }
            Lemma::FaceParity { rooms, modulus } => {
                rings::check(board, rooms, *modulus)?;
                self.clauses.push(Vec::new());
            }
            Lemma::Leaves { region } => {
                let Survey { squares, exits } = self.survey(board, region)?;
                let size = (squares[0] + squares[1]) as usize;
                require(0 < size && size < board.open_count(), "its region is empty or the whole board")?;
                // Some exit is used, and a shade that is not outnumbered uses no fewer than the other.
                for own in (0..2).filter(|&own| squares[own] >= squares[1 - own]) {
                    let clause = exits[own].iter().map(|&exit| self.edge(exit)).collect();
                    self.clauses.push(clause);
                }
            }
            Lemma::Balance { region, colour, at_most, groups } => {
                let Survey { squares, exits } = self.survey(board, region)?;
                let (own, other) = (*colour as usize, 1 - *colour as usize);
                let bound = exits[other].len() as i64 + 2 * (squares[own] - squares[other]);
                require(*at_most == bound, "its region gives another bound")?;
                let mut uncounted: HashSet<&[Point; 2]> = exits[own].iter().collect();
                let all_exits = groups.iter().flatten().all(|exit| uncounted.remove(exit));
                require(all_exits, "it counts an edge twice, or one that is no exit from its colour")?;
                let groups: Vec<Vec<i32>> =
                    groups.iter().map(|group| group.iter().map(|&exit| self.edge(exit)).collect()).collect();
                self.at_most(&groups, bound)?;
            }
        }
        Ok(())
    }

    /// A sequential counter. After each group, `reached[n]` is implied if at least `n` groups so far
    /// have a true literal; it exists only where `n` could still grow past the bound.
    fn at_most(&mut self, groups: &[Vec<i32>], bound: i64) -> Result<(), Refusal> {
        let Ok(bound) = usize::try_from(bound) else {
            self.clauses.push(Vec::new());
            return Ok(());
        };
        let mut reached: HashMap<usize, i32> = HashMap::new();
        for (done, group) in (1..).zip(groups) {
            let before = std::mem::take(&mut reached);
            for n in (bound + 1).saturating_sub(groups.len() - done).max(1)..=(bound + 1).min(done) {
                self.spend(group.len() + 1)?;
                // Passing the bound has no variable: it is false.
                let now = (n <= bound).then(|| self.fresh());
                reached.extend(now.map(|now| (n, now)));
                self.clauses.extend(before.get(&n).zip(now).map(|(&already, now)| vec![-already, now]));
                let one_fewer = (n > 1).then(|| -before[&(n - 1)]);
                self.clauses
                    .extend(group.iter().map(|&used| [Some(-used), one_fewer, now].into_iter().flatten().collect()));
            }
        }
        Ok(())
    }
}
