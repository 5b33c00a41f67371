//! A board's successor encoding and an engine's lemmas as DIMACS, and their refutation as DRAT.

use std::io::{self, Write};
use std::ops::ControlFlow;

use crate::argument::Lemma;
use crate::board::Board;
use crate::engine;
use crate::run::{Options, Round, Run, Stop, Technique, Verdict};
use crate::sat::{self, Clauses, Encoding, Lit};

/// A formula with its comments.
#[derive(Default)]
pub struct Cnf {
    /// Whether a lemma is the whole argument, so that the clauses only repeat its conclusion.
    pub assumes_verdict: bool,
    /// Whether it is not known to be unsatisfiable, so that a model may be several loops.
    pub is_relaxed: bool,
    comments: Vec<String>,
    variables: usize,
    clauses: usize,
    /// Each clause ends in 0.
    literals: Vec<i32>,
}

impl Cnf {
    /// The encoding of the engine that `options` names, and with `lemmas` what it learns.
    pub fn new(board: &Board, options: &Options, lemmas: bool) -> Result<Self, Stop> {
        let mut cnf = Self::default();
        let encoding = Encoding::new(board, None, &mut cnf, &mut options.begin())?;
        let is_tour = board.goal().is_tour();
        let faces = if options.config().uses(Technique::Faces) && !is_tour { ", with inside and outside" } else { "" };
        let lines = if board.given().is_some() { ", keeping to the given lines and crosses" } else { "" };
        let sought = if is_tour { format!("a rook {}", board.ends().in_words()) } else { "rook circuits".into() };
        cnf.comments.extend([
            format!("{sought} on a {}x{} board", board.rows(), board.cols()),
            format!("clauses 1 to {}: one successor and one predecessor a square{faces}{lines}", cnf.clauses),
            "\"move V X Y D\": variable V is the move from column X, row Y in direction D".into(),
        ]);
        for square in board.open_squares() {
            for (direction, literal) in encoding.moves_from(square) {
                cnf.comments.push(format!(
                    "move {} {} {} {}",
                    literal.to_dimacs(),
                    square.x,
                    square.y,
                    direction.letter()
                ));
            }
        }
        if is_tour {
            cnf.comments
                .push("\"first V X Y\", \"last V X Y\": variable V says that the tour begins, or ends, there".into());
            for (name, ends) in ["first", "last"].into_iter().zip(&encoding.hub) {
                let literals = board.open_squares().filter_map(|square| Some((square, ends.get(&square)?.to_dimacs())));
                cnf.comments
                    .extend(literals.map(|(square, literal)| format!("{name} {literal} {} {}", square.x, square.y)));
            }
        }
        if board.open_count() == 0 {
            cnf.add(&[]);
        }
        let (lemmas, refute) = if lemmas { learned(board, options)? } else { (Vec::new(), false) };
        cnf.is_relaxed = !refute && board.open_count() >= 4;
        for (number, lemma) in (1..).zip(lemmas) {
            let first = cnf.clauses + 1;
            encoding.add_lemma(&lemma, &mut cnf);
            cnf.comments.push(format!(
                "lemma {number}, clauses {first} to {}: {}",
                cnf.clauses,
                lemma.in_words(board.goal())
            ));
            if let Lemma::FaceParity(_) = lemma {
                cnf.assumes_verdict = true;
                cnf.comments
                    .push(format!("lemma {number} is stated as a bare contradiction, and its count is not encoded"));
            }
        }
        Ok(cnf)
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        // Some readers take comments only above the header.
        self.comments.iter().try_for_each(|comment| writeln!(out, "c {comment}"))?;
        writeln!(out, "p cnf {} {}", self.variables, self.clauses)?;
        self.literals
            .iter()
            .try_for_each(|&literal| if literal == 0 { writeln!(out, "0") } else { write!(out, "{literal} ") })
    }

    /// A DRAT proof that the formula is unsatisfiable, or `None` if it is not.
    pub fn refute(&self, options: &Options) -> Result<Option<String>, Stop> {
        sat::refute(self.literals.split(|&literal| literal == 0).take(self.clauses), &mut options.begin())
    }
}

/// The lemmas behind an engine's verdict, and whether they refute the board.
fn learned(board: &Board, options: &Options) -> Result<(Vec<Lemma>, bool), Stop> {
    let (mut traced, mut refutation) = (Vec::new(), Ok(None));
    let mut tracer = |round: Round| traced.extend_from_slice(round.lemmas);
    engine::solve_all(board, options, 1, Some(&mut tracer), |verdict| {
        match verdict {
            Verdict::Solvable(_) => {}
            Verdict::Unsolvable(reason) => refutation = Ok(reason.refutation(board)),
            Verdict::Unknown(stop) => refutation = Err(*stop),
        }
        ControlFlow::Break(())
    });
    Ok(refutation?.map_or((traced, false), |refutation| (refutation.lemmas, true)))
}

impl Clauses for Cnf {
    fn fresh(&mut self, _starts_true: bool) -> Lit {
        self.variables += 1;
        Lit::from_dimacs(self.variables as isize)
    }

    fn add(&mut self, clause: &[Lit]) {
        // Some checkers cannot take an empty clause in the formula.
        if clause.is_empty() {
            let literal = self.fresh(false);
            return [literal, !literal].into_iter().for_each(|unit| self.add(&[unit]));
        }
        self.clauses += 1;
        self.literals.extend(clause.iter().map(|literal| literal.to_dimacs() as i32).chain([0]));
    }

    fn account(&mut self, run: &mut Run) -> Result<(), Stop> {
        run.meter.spend(16)
    }
}
