//! A board's successor encoding and an engine's lemmas as DIMACS, and their refutation as DRAT.

use std::io::{self, Write};
use std::ops::ControlFlow;

use crate::argument::Lemma;
use crate::board::{Board, Square};
use crate::routes;
use crate::run::{Config, Engine, Options, Round, Run, Stop, Technique, Verdict};
use crate::sat::{self, Clauses, Encoding, Lit};

/// A formula with its comments. Its clauses are not kept, but made again for each use.
pub struct Cnf<'a> {
    /// Whether it is not known to be unsatisfiable, so that a model may be several loops.
    pub is_relaxed: bool,
    board: &'a Board,
    config: Config,
    encoding: Encoding<'a>,
    lemmas: Vec<Lemma>,
    variables: usize,
    /// The clauses so far, after the encoding and after each lemma.
    clauses: Vec<usize>,
}

impl<'a> Cnf<'a> {
    /// The encoding of the engine that `options` names, and with `lemmas` what it learns.
    pub fn new(board: &'a Board, options: &Options, lemmas: bool) -> Result<Self, Stop> {
        let (options, mut count) = (options.with_clock_started(), Dimacs::new(|_: &[Lit]| Ok(())));
        let encoding = count.encode(board, &mut options.begin())?;
        let (lemmas, refute) = if lemmas { learned(board, &options)? } else { (Vec::new(), false) };
        let mut clauses = vec![count.clauses];
        for lemma in &lemmas {
            encoding.add_lemma(lemma, &mut count);
            clauses.push(count.clauses);
        }
        let (is_relaxed, config) = (!refute && board.open_count() >= 4, options.config());
        Ok(Self { is_relaxed, board, config, encoding, lemmas, variables: count.variables, clauses })
    }

    /// Whether a lemma is the whole argument, so that the clauses only repeat its conclusion.
    pub fn assumes_verdict(&self) -> bool {
        self.lemmas.iter().any(|lemma| matches!(lemma, Lemma::FaceParity(_)))
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        // Some readers take comments only above the header.
        self.write_comments(out)?;
        writeln!(out, "p cnf {} {}", self.variables, self.clauses[self.lemmas.len()])?;
        self.each_clause(&Options::default(), |clause| {
            clause.iter().try_for_each(|literal| write!(out, "{} ", literal.to_dimacs()))?;
            writeln!(out, "0")
        })
        .map_err(io::Error::other)?
    }

    fn write_comments(&self, out: &mut dyn Write) -> io::Result<()> {
        let (board, is_tour) = (self.board, self.board.goal().is_tour());
        let faces = if self.config.uses(Technique::Faces) && !is_tour { ", with inside and outside" } else { "" };
        let lines = if board.given().is_some() { ", keeping to the given lines and crosses" } else { "" };
        let sought = if is_tour { format!("a rook {}", board.ends().in_words()) } else { "rook circuits".into() };
        let walls = if board.walls().next().is_some() { " with walls" } else { "" };
        writeln!(out, "c {sought} on a {}x{} board{walls}", board.rows(), board.cols())?;
        writeln!(out, "c clauses 1 to {}: one successor and one predecessor a square{faces}{lines}", self.clauses[0])?;
        writeln!(out, "c \"move V X Y D\": variable V is the move from column X, row Y in direction D")?;
        for square @ Square { x, y } in board.open_squares() {
            for (direction, literal) in self.encoding.moves_from(square) {
                writeln!(out, "c move {} {x} {y} {}", literal.to_dimacs(), direction.letter())?;
            }
        }
        if is_tour {
            writeln!(out, "c \"first V X Y\", \"last V X Y\": variable V says that the tour begins, or ends, there")?;
            for (name, ends) in ["first", "last"].into_iter().zip(&self.encoding.hub) {
                for (at, literal) in board.open_squares().filter_map(|at| Some((at, ends.get(&at)?))) {
                    writeln!(out, "c {name} {} {} {}", literal.to_dimacs(), at.x, at.y)?;
                }
            }
        }
        for (number, lemma) in (1..).zip(&self.lemmas) {
            let (first, last) = (self.clauses[number - 1] + 1, self.clauses[number]);
            writeln!(out, "c lemma {number}, clauses {first} to {last}: {}", lemma.in_words(board))?;
            if let Lemma::FaceParity(_) = lemma {
                writeln!(out, "c lemma {number} is stated as a bare contradiction, and its count is not encoded")?;
            }
        }
        Ok(())
    }

    /// Hands over the clauses until `options` stops that, or `take` fails.
    fn each_clause(
        &self,
        options: &Options,
        take: impl FnMut(&[Lit]) -> io::Result<()>,
    ) -> Result<io::Result<()>, Stop> {
        let mut sink = Dimacs::new(take);
        let encoded = sink.encode(self.board, &mut options.clone().with_config(self.config).begin());
        let done = encoded.map(|encoding| self.lemmas.iter().for_each(|lemma| encoding.add_lemma(lemma, &mut sink)));
        if sink.taken.is_ok() { done.map(Ok) } else { Ok(sink.taken) }
    }

    /// A DRAT proof that the formula is unsatisfiable, or `None` if it is not.
    pub fn refute(&self, options: &Options) -> Result<Option<String>, Stop> {
        let (options, mut literals) = (options.with_clock_started(), Vec::new());
        let kept = self.each_clause(&options, |clause| {
            literals.extend(clause.iter().map(|literal| literal.to_dimacs() as i32).chain([0]));
            Ok(())
        });
        kept?.map_err(|_| Stop::Fault)?;
        sat::refute(literals.split(|&literal| literal == 0).take(self.clauses[self.lemmas.len()]), &mut options.begin())
    }
}

/// The lemmas behind an engine's verdict, and whether they refute the board.
fn learned(board: &Board, options: &Options) -> Result<(Vec<Lemma>, bool), Stop> {
    let (mut traced, mut refutation) = (Vec::new(), Ok(None));
    let mut tracer = |round: Round| traced.extend_from_slice(round.lemmas);
    // Tables are no clauses, and the lemmas of one case do not hold for the others.
    let has_cases = board.ends().has_cases() && options.config().engine == Engine::Auto;
    let options = if has_cases { options.clone().engine(Engine::Sat) } else { options.clone() };
    let options = &options.clone().with_config(options.config().switched(Technique::Tables, false));
    routes::solve_all(board, options, 1, Some(&mut tracer), |verdict| {
        match verdict {
            Verdict::Solvable(_) => {}
            Verdict::Unsolvable(reason) => refutation = Ok(reason.refutation(board)),
            Verdict::Unknown(stop) => refutation = Err(*stop),
        }
        ControlFlow::Break(())
    });
    Ok(refutation?.map_or((traced, false), |refutation| (refutation.lemmas, true)))
}

/// Numbers the variables, counts the clauses and passes each on.
struct Dimacs<F> {
    variables: usize,
    clauses: usize,
    take: F,
    taken: io::Result<()>,
}

impl<F: FnMut(&[Lit]) -> io::Result<()>> Dimacs<F> {
    fn new(take: F) -> Self {
        Self { variables: 0, clauses: 0, take, taken: Ok(()) }
    }

    fn encode<'a>(&mut self, board: &'a Board, run: &mut Run) -> Result<Encoding<'a>, Stop> {
        let encoding = Encoding::new(board, None, self, run)?;
        if board.open_count() == 0 {
            self.add(&[]);
        }
        Ok(encoding)
    }
}

impl<F: FnMut(&[Lit]) -> io::Result<()>> Clauses for Dimacs<F> {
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
        if self.taken.is_ok() {
            self.taken = (self.take)(clause);
        }
    }

    fn account(&mut self, run: &mut Run) -> Result<(), Stop> {
        if self.taken.is_ok() { run.meter.spend(16) } else { Err(Stop::Cancelled) }
    }
}
