//! The interface between the encodings and any SAT solver: clauses go in, and answers and models come out.

pub use ::varisat::Lit;

use crate::argument::Lemma;
use crate::run::{ClauseKind, Run, Stop};

/// A receiver of variables and clauses, such as a solver or a CNF file.
pub trait Clauses {
    /// Creates a variable and returns one of its two literals. `starts_true` is the value that the solver should try
    /// first for that literal.
    fn fresh(&mut self, starts_true: bool) -> Lit;

    fn add(&mut self, clause: &[Lit]);

    /// Labels the clauses that are added after this call. The label is used only for statistics.
    fn label(&mut self, _: ClauseKind) {}

    /// Tells `run` how much work went into adding variables and clauses. Returns an error if `run` has reached its
    /// limit on time or work, so that the caller can abandon a large formula.
    fn account(&mut self, run: &mut Run) -> Result<(), Stop>;

    /// Adds a clause made of the entries of `literals` that are not `None`.
    fn add_some<const N: usize>(&mut self, literals: [Option<Lit>; N]) {
        self.add(&literals.into_iter().flatten().collect::<Vec<_>>());
    }
}

impl From<&Lemma> for ClauseKind {
    fn from(lemma: &Lemma) -> Self {
        match lemma {
            Lemma::Subtour(_) => Self::Subtour,
            Lemma::Cut(_) => Self::Cut,
            Lemma::Balance(_) => Self::Balance,
            _ => Self::Other,
        }
    }
}

/// A satisfying assignment.
pub struct Model(pub(super) Vec<bool>);

impl Model {
    pub fn is_true(&self, literal: Lit) -> bool {
        self.0.get(literal.index()).copied().unwrap_or(false) == literal.is_positive()
    }
}

pub enum Answer {
    Satisfiable(Model),
    Unsatisfiable,
    /// The solver reached its work limit before it found an answer. The solver cannot be used again.
    OverBudget,
}
