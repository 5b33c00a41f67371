//! Writes a board as a DIMACS formula for other solvers, and its refutation as DRAT.
//!
//! The formula has two parts. The first is the *encoding*, which gives each open square exactly one successor and one
//! predecessor. The second consists of *lemmas*, such as subtour-elimination cuts, which an engine learns while it
//! solves the board. In each *round* of its SAT loop, the engine solves the formula once and then adds lemmas.

use std::io::{self, Write};

use crate::argument::Lemma;
use crate::board::{Board, Square};
use crate::engine;
use crate::run::{Config, Engine, Options, Round, Run, Stop, Technique, Verdict};
use crate::sat::{self, Clauses, Encoding, Lit, eager};

/// A formula with its DIMACS comments. The clauses are not stored, but are generated again for each use.
pub struct Cnf<'a> {
    /// Whether a model of the formula might describe several loops instead of one route. This is false if the encoding
    /// forbids subtours, or if the formula is known to be unsatisfiable.
    pub is_relaxed: bool,
    /// How the engine's run ended, if it was run.
    pub ending: Option<EngineEnding>,
    /// The first lemma that adds an empty clause, and so makes the formula trivially unsatisfiable. Lemmas are numbered
    /// from 1.
    pub contradiction: Option<usize>,
    board: &'a Board,
    config: Config,
    encoding: Encoding<'a>,
    lemmas: Vec<Lemma>,
    variables: usize,
    /// Cumulative numbers of clauses. Entry 0 counts the encoding alone, and entry i includes the first i lemmas.
    clauses: Vec<usize>,
}

/// The outcome of the engine run that supplied the lemmas.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum EngineEnding {
    Solved,
    /// The lemmas refute the board.
    Refuted,
    /// The engine showed that there is no route, but its argument cannot be expressed as lemmas.
    Exhausted,
    /// The engine reached its limit on rounds of the SAT loop.
    LastRound,
    Stopped(Stop),
}

impl<'a> Cnf<'a> {
    /// Builds the formula for the engine that `options` names. The engine is run for at most `rounds` rounds to collect
    /// lemmas.
    ///
    /// If a limit such as the timeout stops that run, the formula has the lemmas learned so far. If a limit is reached
    /// earlier, while the encoding is being built, an error is returned.
    pub fn new(board: &'a Board, options: &Options, rounds: u64) -> Result<Self, Stop> {
        let (options, mut count) = (options.with_clock_started(), Dimacs::new(|_: &[Lit]| Ok(())));
        let (encoding, config) = (count.encode(board, &mut options.begin())?, options.config());
        let is_complete = config.engine == Engine::SatEager;
        let (lemmas, ending) = (rounds > 0 && !is_complete).then(|| learned(board, &options, rounds)).unzip();
        let (lemmas, mut clauses, mut contradiction) = (lemmas.unwrap_or_default(), vec![count.clauses], None);
        for (number, lemma) in (1..).zip(&lemmas) {
            let before = count.contradictions;
            encoding.add_lemma(lemma, &mut count);
            clauses.push(count.clauses);
            contradiction = contradiction.or((count.contradictions > before).then_some(number));
        }
        let is_relaxed = !is_complete && ending != Some(EngineEnding::Refuted) && board.open_count() >= 4;
        let variables = count.variables;
        Ok(Self { is_relaxed, ending, contradiction, board, config, encoding, lemmas, variables, clauses })
    }

    /// Whether the formula has a lemma from Grinberg's theorem. Such a lemma is written as an empty clause, without the
    /// reasoning behind it. So a refutation of the formula would prove nothing about the board.
    pub fn assumes_verdict(&self) -> bool {
        self.lemmas.iter().any(|lemma| matches!(lemma, Lemma::GrinbergSum(_)))
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        // Some DIMACS parsers accept comments only above the header.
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
        let faces = if self.config.uses(Technique::Faces) && !is_tour {
            ", and a variable per face (inside or outside the circuit)"
        } else {
            ""
        };
        let lines = if board.given().is_some() { "; also the edges that the puzzle requires or forbids" } else { "" };
        let sought = if is_tour { format!("a rook {}", board.ends().in_words()) } else { "rook circuits".into() };
        let walls = if board.walls().next().is_some() { " with walls" } else { "" };
        writeln!(out, "c {sought} on a {}x{} board{walls}", board.rows(), board.cols())?;
        writeln!(
            out,
            "c clauses 1 to {}: one successor and one predecessor per square{faces}{lines}",
            self.clauses[0]
        )?;
        if self.config.engine == Engine::SatEager {
            writeln!(
                out,
                "c these clauses also number the squares (Chinese remainder encoding), so every model is a single route"
            )?;
        }
        match self.ending {
            Some(EngineEnding::LastRound) => {
                writeln!(out, "c the SAT loop was stopped after the requested number of rounds")?
            }
            Some(EngineEnding::Stopped(stop)) => {
                writeln!(out, "c the SAT loop was stopped before its verdict: {stop}")?
            }
            _ => {}
        }
        if let Some(number) = self.contradiction {
            writeln!(out, "c this formula is trivial, since lemma {number} alone is a contradiction")?;
            writeln!(out, "c --no-lemmas omits the lemmas; --engine sat-eager does not need lemmas")?;
        }
        writeln!(out, "c \"move V X Y D\": variable V is the move from column X, row Y in direction D")?;
        for square @ Square { x, y } in board.open_squares() {
            for (direction, literal) in self.encoding.moves_from(square) {
                writeln!(out, "c move {} {x} {y} {}", literal.to_dimacs(), direction.letter())?;
            }
        }
        if is_tour {
            writeln!(out, "c \"first V X Y\", \"last V X Y\": variable V says that the tour begins or ends at X, Y")?;
            for (name, ends) in ["first", "last"].into_iter().zip(&self.encoding.hub) {
                for (at, literal) in board.open_squares().filter_map(|at| Some((at, ends.get(&at)?))) {
                    writeln!(out, "c {name} {} {} {}", literal.to_dimacs(), at.x, at.y)?;
                }
            }
        }
        for (number, lemma) in (1..).zip(&self.lemmas) {
            let (first, last) = (self.clauses[number - 1] + 1, self.clauses[number]);
            writeln!(out, "c lemma {number}, clauses {first} to {last}: {}", lemma.in_words(board))?;
            if let Lemma::GrinbergSum(_) = lemma {
                writeln!(out, "c lemma {number} is written as a contradiction, since Grinberg's sum is not encoded")?;
            }
        }
        Ok(())
    }

    /// Passes each clause to `take`. The outer error means that the work was stopped by a limit in `options`.
    /// The inner error means that `take` failed.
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

    /// A DRAT proof that the formula is unsatisfiable, or `None` if it is satisfiable.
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

/// Runs the engine. If it refutes the board with lemmas, returns only the lemmas that the refutation needs. Otherwise
/// returns all the lemmas learned in the first `last_round` rounds.
fn learned(board: &Board, options: &Options, last_round: u64) -> (Vec<Lemma>, EngineEnding) {
    let mut traced = Vec::new();
    let mut tracer =
        |round: Round| traced.extend_from_slice(if round.number <= last_round { round.lemmas } else { &[] });
    // Two techniques are switched off. `Tables` (dynamic programming) yields no clauses. `Cases` (case splitting)
    // yields lemmas that hold within one case but not for the whole board.
    //
    // On some boards that ask for a tour, the engine `auto` splits into cases even with `Cases` off. So the engine
    // `sat` is used for those boards.
    let has_cases = board.ends().has_cases() && options.config().engine == Engine::Auto;
    let options = if has_cases { options.clone().engine(Engine::Sat) } else { options.clone() };
    let config = options.config().switched(Technique::Tables, false).switched(Technique::Cases, false);
    let options = &options.clone().with_config(config);
    let mut run = Run::new(options, Some(&mut tracer));
    run.last_round = last_round;
    let (verdict, rounds) = (engine::verdict(board, options, &mut run), run.finish().rounds);
    let ending = match verdict {
        _ if rounds > last_round => EngineEnding::LastRound,
        Verdict::Unknown(Stop::OutOfWork) if rounds == last_round => EngineEnding::LastRound,
        Verdict::Unknown(stop) => EngineEnding::Stopped(stop),
        Verdict::Solvable(_) => EngineEnding::Solved,
        Verdict::Unsolvable(reason) => match reason.refutation(board) {
            Some(refutation) => return (refutation.lemmas, EngineEnding::Refuted),
            None => EngineEnding::Exhausted,
        },
    };
    (traced, ending)
}

/// A sink for clauses. It numbers the variables, counts the clauses, and passes each clause to `take`.
struct Dimacs<F> {
    variables: usize,
    clauses: usize,
    /// The number of empty clauses. Each is passed to `take` as two contradictory unit clauses.
    contradictions: usize,
    take: F,
    taken: io::Result<()>,
}

impl<F: FnMut(&[Lit]) -> io::Result<()>> Dimacs<F> {
    fn new(take: F) -> Self {
        Self { variables: 0, clauses: 0, contradictions: 0, take, taken: Ok(()) }
    }

    fn encode<'a>(&mut self, board: &'a Board, run: &mut Run) -> Result<Encoding<'a>, Stop> {
        let encoding = match run.config.engine {
            Engine::SatEager => eager::encode(board, self, run)?,
            _ => Encoding::new(board, None, self, run)?,
        };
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
        // Some proof checkers do not accept an empty clause in the formula.
        if clause.is_empty() {
            self.contradictions += 1;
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
