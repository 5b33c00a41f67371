//! Runs an external SAT solver in place of varisat. The solver is run again whenever clauses against subtours have been
//! added, and each run gets the whole formula as DIMACS. The solver answers either in the output format of the SAT
//! Competition, or in a result file as MiniSat does. Models are checked, but an answer of "unsatisfiable" has to be
//! trusted.

use std::io::Write;
use std::sync::Arc;

use super::{Answer, Lit, Model};
use crate::run::{Config, Ended, FinalAnswer, Run, SatSolver, Stop};
use crate::text::quoted;

/// The SAT Competition's exit status for a satisfiable formula. A wrapper script may exit with 0 instead.
const SATISFIABLE: i32 = 10;
/// The SAT Competition's exit status for an unsatisfiable formula.
const UNSATISFIABLE: i32 = 20;
/// CryptoMiniSat's exit status when it gives up.
const INDETERMINATE: i32 = 15;
/// The exit status of the `timeout` command when its limit has passed.
const TIMED_OUT: i32 = 124;
/// The solver's output is limited, so that a runaway solver cannot fill the memory. The limit is
/// `COMMENT_BYTES + LITERAL_BYTES * variables`. The first term is for comments and other text.
const COMMENT_BYTES: u64 = 256 << 20;
/// The bytes of output that are allowed for each variable of the model.
const LITERAL_BYTES: u64 = 16;

pub struct ExternalSolver {
    solver: Arc<SatSolver>,
    /// The literals of all clauses, in DIMACS numbering. Each clause ends in 0.
    literals: Vec<i32>,
    clauses: usize,
}

impl ExternalSolver {
    pub fn new(solver: Arc<SatSolver>) -> Self {
        Self { solver, literals: Vec::new(), clauses: 0 }
    }

    pub fn add(&mut self, clause: &[Lit]) {
        self.literals.extend(clause.iter().map(|literal| literal.to_dimacs() as i32).chain([0]));
        self.clauses += 1;
    }

    /// Runs the solver once, unless `run.meter` has already counted `step_limit` steps (units of work). An external
    /// solver's own work cannot be counted, so `step_limit` never interrupts it.
    pub fn solve(&self, variables: usize, step_limit: u64, run: &mut Run) -> Result<Answer, Stop> {
        if run.meter.steps() >= step_limit {
            return Ok(Answer::OverBudget);
        }
        let mut dimacs = format!("p cnf {variables} {}\n", self.clauses).into_bytes();
        for clause in self.each_clause() {
            clause.iter().for_each(|literal| _ = write!(dimacs, "{literal} "));
            dimacs.extend(b"0\n");
            run.meter.spend(Config::STEPS_PER_CLAUSE as usize)?;
        }
        let most_output = COMMENT_BYTES + LITERAL_BYTES * variables as u64;
        let final_answer = match self.solver.program.run(&dimacs, most_output, run.meter.watch()) {
            Err(error) => FinalAnswer::NotRun(error.to_string()),
            Ok(ended) => match read(&ended?, variables).and_then(|values| self.checked(values)) {
                Ok(model) => return Ok(Answer::Satisfiable(model)),
                Err(final_answer) => final_answer,
            },
        };
        let is_refuted = final_answer == FinalAnswer::Unsatisfiable;
        _ = self.solver.final_answer.set(final_answer);
        if is_refuted { Ok(Answer::Unsatisfiable) } else { Err(Stop::OutsideSolver) }
    }

    fn each_clause(&self) -> impl Iterator<Item = &[i32]> {
        self.literals.split(|&literal| literal == 0).take(self.clauses)
    }

    /// Checks that `values` satisfy every clause, and converts them into a model. A variable may be unassigned,
    /// provided that every clause still has a true literal.
    fn checked(&self, values: Vec<Option<bool>>) -> Result<Model, FinalAnswer> {
        let holds = |&literal: &i32| values[literal.unsigned_abs() as usize - 1] == Some(literal > 0);
        match self.each_clause().position(|clause| !clause.iter().any(holds)) {
            Some(index) => Err(FinalAnswer::Failed(format!("its model does not satisfy clause {}", index + 1))),
            None => Ok(Model(values.into_iter().map(Option::unwrap_or_default).collect())),
        }
    }
}

/// Parses the solver's output into the value of each variable. Any answer other than a model is returned as `Err`.
fn read(ended: &Ended, variables: usize) -> Result<Vec<Option<bool>>, FinalAnswer> {
    let failed = |why: String| Err(FinalAnswer::Failed(why));
    let crashed = || failed(format!("it {}", ended.crash_report()));
    let code = match ended.code {
        Some(code @ (0 | SATISFIABLE | UNSATISFIABLE | INDETERMINATE)) => code,
        Some(TIMED_OUT) => return Err(FinalAnswer::GaveUp),
        _ => return crashed(),
    };
    let mut output = String::from_utf8_lossy(&ended.stdout).into_owned();
    output.extend(String::from_utf8_lossy(&ended.out_file).lines().flat_map(as_in_competition));
    let lines = || output.lines().map(str::trim).filter(|line| !line.is_empty());
    let marked = |mark| {
        let rests = lines().filter_map(move |line| line.strip_prefix(mark));
        rests.filter(|rest| rest.is_empty() || rest.starts_with([' ', '\t'])).map(str::trim)
    };
    let mut answers: Vec<&str> = marked('s').collect();
    answers.dedup();
    match (&answers[..], code) {
        (["SATISFIABLE"], 0 | SATISFIABLE) if variables > 0 && marked('v').next().is_none() => {
            failed("it says SATISFIABLE, but prints no model on `v` lines".into())
        }
        (["SATISFIABLE"], 0 | SATISFIABLE) => {
            assignment(marked('v').flat_map(str::split_whitespace), variables).or_else(failed)
        }
        (["UNSATISFIABLE"], 0 | UNSATISFIABLE) if marked('v').next().is_some() => {
            failed("it says UNSATISFIABLE, but prints a model".into())
        }
        (["UNSATISFIABLE"], 0 | UNSATISFIABLE) => Err(FinalAnswer::Unsatisfiable),
        (["UNKNOWN" | "INDETERMINATE"], 0 | INDETERMINATE) => Err(FinalAnswer::GaveUp),
        (_, INDETERMINATE) => crashed(),
        // When CaDiCaL gives up, it prints the comment line `c UNKNOWN` and no `s` line.
        ([], 0) if marked('c').any(|comment| comment == "UNKNOWN") => Err(FinalAnswer::GaveUp),
        // When MiniSat runs out of memory, it prints `INDETERMINATE` and writes no result file.
        ([], 0) if lines().any(|line| line == "INDETERMINATE") => Err(FinalAnswer::GaveUp),
        ([], _) if lines().any(|line| ["SATISFIABLE", "UNSATISFIABLE"].contains(&line)) => {
            failed("it answers as MiniSat does, so it needs a file for its result, as in 'minisat {} {out}'".into())
        }
        ([], _) => {
            let last = lines().next_back().map_or("nothing".into(), |line| format!("{} at the end", quoted(line)));
            failed(format!("it gave no `s SATISFIABLE` or `s UNSATISFIABLE` line, and printed {last}"))
        }
        ([answer], _) => failed(format!("it answered {} with exit status {code}", quoted(answer))),
        ([first, second, ..], _) => failed(format!("it answered both {} and {}", quoted(first), quoted(second))),
    }
}

/// Translates a line of a MiniSat result file into the SAT Competition's format. Returns the translated line in two
/// parts, which the caller concatenates.
fn as_in_competition(line: &str) -> [&str; 2] {
    match line.trim() {
        "SAT" => ["\ns ", "SATISFIABLE"],
        "UNSAT" => ["\ns ", "UNSATISFIABLE"],
        "INDET" => ["\ns ", "INDETERMINATE"],
        line if line.starts_with(|first: char| first == '-' || first.is_ascii_digit()) => ["\nv ", line],
        line => ["\n", line],
    }
}

fn assignment<'a>(words: impl Iterator<Item = &'a str>, variables: usize) -> Result<Vec<Option<bool>>, String> {
    let mut values = vec![None; variables];
    for word in words.filter(|&word| word != "0") {
        let literal = word.parse::<isize>().ok().filter(|literal| (1..=variables).contains(&literal.unsigned_abs()));
        let literal = literal.ok_or_else(|| format!("its model has {}, which is not a valid literal", quoted(word)))?;
        if values[literal.unsigned_abs() - 1].replace(literal > 0) == Some(literal < 0) {
            return Err(format!("its model has both {literal} and {}", -literal));
        }
    }
    Ok(values)
}

#[cfg(test)]
mod tests {
    use std::io;

    use super::*;
    use crate::engine::solve;
    use crate::run::{Options, Program, Verdict, Watch};
    use crate::testing::*;

    /// An external solver for tests: varisat with the SAT Competition's interface. If `lies` is set, the model that it
    /// prints has one variable flipped.
    #[derive(Debug)]
    struct Competitor {
        lies: bool,
    }

    impl Program for Competitor {
        fn run(&self, input: &[u8], _: u64, _: &Watch) -> io::Result<Result<Ended, Stop>> {
            let mut solver = ::varisat::Solver::new();
            solver.add_dimacs_cnf(input).unwrap();
            if !solver.solve().unwrap() {
                return Ok(Ok(ended(20, "c hard\ns UNSATISFIABLE\n")));
            }
            let told = |literal: Lit| format!("v {}\n", (literal ^ (self.lies && literal.index() == 0)).to_dimacs());
            let model: String = solver.model().unwrap().into_iter().map(told).collect();
            Ok(Ok(ended(10, &format!("s SATISFIABLE\n{model}v 0\n"))))
        }
    }

    fn ended(code: i32, stdout: &str) -> Ended {
        Ended { code: Some(code), stdout: stdout.into(), ..Ended::default() }
    }

    fn with(engine: &str, lies: bool) -> (Options, Arc<SatSolver>) {
        let solver = SatSolver::new(&(Arc::new(Competitor { lies }) as Arc<dyn Program>));
        let mut options = Options::default().engine_named(engine).unwrap();
        options.sat_solver = Some(Arc::clone(&solver));
        (options, solver)
    }

    #[test]
    fn an_outside_solver_agrees_with_brute_force() {
        for engine in ["sat", "sat-plain", "auto:no-guided:no-propagation:no-barriers:no-patches:no-tables:no-cases"] {
            let mut trusted = 0;
            for board in assorted(60, 5).chain(subtle(30, 6, 6)) {
                let (options, solver) = with(engine, false);
                let solvable = is_solvable(&board, &options);
                assert_eq!(solvable, !brute::circuits(&board, 1).is_empty(), "{engine} on {board:?}");
                trusted += usize::from(solver.final_answer.get() == Some(&FinalAnswer::Unsatisfiable));
            }
            assert!(trusted > 0, "{engine}");
        }
    }

    #[test]
    fn a_false_model_is_no_verdict() {
        let (options, solver) = with("sat", true);
        assert!(matches!(solve(&build(4, 4, |_| true), &options), Verdict::Unknown(Stop::OutsideSolver)));
        assert!(
            matches!(solver.final_answer.get(), Some(FinalAnswer::Failed(why)) if why.contains("does not satisfy"))
        );
    }

    #[test]
    fn only_a_whole_and_consistent_answer_counts() {
        let reply = |code, stdout| read(&ended(code, stdout), 3);
        let model = Ok(vec![Some(true), None, Some(false)]);
        assert_eq!(reply(10, "c hi\r\nversion 2\nv 1\r\ns SATISFIABLE\r\nv\t-3 0"), model);
        assert_eq!(reply(0, "s UNSATISFIABLE\n"), Err(FinalAnswer::Unsatisfiable));
        assert_eq!(
            [reply(0, "s UNKNOWN"), reply(0, "c UNKNOWN")],
            [Err(FinalAnswer::GaveUp), Err(FinalAnswer::GaveUp)]
        );
        for (code, stdout) in [
            (20, ""),
            (20, "UNSATISFIABLE"),
            (20, "c s UNSATISFIABLE"),
            (20, "s UNSATISFIABLE\nv 1 0"),
            (20, "s SATISFIABLE\nv 1 0"),
            (10, "s UNSATISFIABLE"),
            (15, "s UNSATISFIABLE"),
            (15, ""),
            (20, "s INDETERMINATE"),
            (139, "s UNSATISFIABLE"),
            (0, "s UNSATISFIABLE\ns SATISFIABLE"),
            (0, "s UNSAT"),
            (10, "s SATISFIABLE"),
            (10, "s SATISFIABLE\nv 4 0"),
            (10, "s SATISFIABLE\nv -0"),
            (10, "s SATISFIABLE\nv 1 -1 0"),
            (10, "s SATISFIABLE\nv one 0"),
        ] {
            assert!(matches!(reply(code, stdout), Err(FinalAnswer::Failed(_))), "{code} {stdout:?}");
        }
    }
}
