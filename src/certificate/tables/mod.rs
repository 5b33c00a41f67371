//! Checks a certificate whose argument is dynamic programming over regions of the board.
//!
//! A *region* is a set of open squares, and an *exit* is an edge that leaves a region. Within a region smaller than the
//! board, a route consists of disjoint paths. Each path connects two exits, or connects an exit to an end of the tour.
//! A *pattern* (frontier state) lists the two endpoints of each path. A region's *table* lists its possible patterns.
//! *Joining* the tables of two regions gives the table of their union.
//!
//! The certificate lists a sequence of regions, which it calls *parts*. Most parts are built by joining single squares
//! and earlier parts. These are called the part's *members*. A *wide* part has no members. The certificate gives a wide
//! part as a list of squares.
//!
//! The argument has two forms:
//!
//! - The certificate gives a list of patterns for each part. [`check`] computes the part's table, and confirms that the
//!   list includes every pattern in the table. The last part's list is required to be empty. That part then has no
//!   possible pattern, so there is no route.
//! - The certificate gives the members of each part, but no patterns. The verifier computes the tables, either to count
//!   the routes ([`count()`]) or to confirm that there is no route ([`refute`]).

mod count;
mod forced;
mod join;
mod seam;
mod wide;

pub use count::{count, refute};
use fixedbitset::FixedBitSet;
use forced::{Edges, Sets};
use join::Table;
use seam::Port;

use super::budget::Budget;
use super::file::{Coordinates, TablePart};
use super::{Flaw, Question, Refusal, require};

pub fn check(board: &Question, parts: &[TablePart], budget: &mut Budget) -> Result<(), Flaw> {
    if parts.last().is_none_or(|last| !last.patterns.is_empty()) {
        return Err(Flaw::FalsePart(parts.len(), "the last part must list no patterns"));
    }
    let Some(edges) = Edges::after_forced_moves(board, Sets::Together, budget)? else { return Ok(()) };
    budget.hold(board.area() / 4 + size_of::<Option<Table>>() * parts.len())?;
    let [taken, inside] = [(); 2].map(|()| FixedBitSet::with_capacity(board.area()));
    let mut checker = Checker { board, edges, taken, inside, tables: Vec::with_capacity(parts.len()) };
    for (number, part) in (1..).zip(parts) {
        let table = checker.table(part, budget).map_err(|refusal| refusal.of_part(number))?;
        checker.tables.push(Some(table));
    }
    Ok(())
}

struct Checker<'a> {
    board: &'a Question,
    edges: Edges<'a>,
    /// The squares that already belong to some part.
    taken: FixedBitSet,
    /// The squares of the wide part that is being checked. This set is empty at all other times.
    inside: FixedBitSet,
    /// The table of each part checked so far. An entry becomes `None` when its table is joined into a later part.
    tables: Vec<Option<Table>>,
}

impl Checker<'_> {
    /// Computes the table of a part, and checks that the certificate lists every pattern of that table.
    fn table(&mut self, part: &TablePart, budget: &mut Budget) -> Result<Table, Refusal> {
        let ports: Vec<Port> = part.exits.iter().map(|&[a, b]| Port::edge(a, b)).chain(Port::ENDS).collect();
        let listed = join::listed(&ports, &part.patterns, budget)?;
        let table = match (&part.members[..], &part.region[..]) {
            ([], [_, ..]) => self.wide(part, &listed, budget)?,
            ([first, rest @ ..], []) if part.proofs.is_empty() => {
                let first = self.member(*first, budget)?;
                rest.iter().try_fold(first, |table, &member| {
                    let member = self.member(member, budget)?;
                    table.join(member, self.board, budget)
                })?
            }
            _ => return Err(Refusal::False("it needs either members or a region")),
        };
        for pattern in table.all() {
            budget.spend(50 + 20 * pattern.len())?;
            require(listed.contains(&pattern), "a pattern is missing from it")?;
        }
        Ok(table)
    }

    fn member(&mut self, member: i64, budget: &mut Budget) -> Result<Table, Refusal> {
        match Member::of(member, self.board) {
            Member::Part(part) => {
                self.tables.get_mut(part).and_then(Option::take).ok_or(Refusal::False(Member::NO_SUCH_PART))
            }
            Member::Square(square) => {
                Member::take(square, self.board, &mut self.taken)?;
                Ok(Table::of_square(&self.edges.ports(square), budget)?)
            }
        }
    }
}

/// A member of a part.
enum Member {
    Square(Coordinates),
    /// An earlier part, by its index from 0.
    Part(usize),
}

impl Member {
    const NO_SUCH_PART: &str = "one of its members is not an earlier part, or is used twice";

    /// Decodes a member as written in a certificate. A number n ≥ 0 stands for the square with index n in reading
    /// order. The number -1 stands for the first part, -2 for the second part, and so on.
    fn of(number: i64, board: &Question) -> Self {
        if number < 0 {
            return Self::Part(usize::try_from(number.unsigned_abs() - 1).unwrap_or(usize::MAX));
        }
        let cols = i64::from(board.cols);
        Self::Square([number % cols, number / cols].map(|number| u32::try_from(number).unwrap_or(u32::MAX)))
    }

    /// Adds a square to `taken`, after checking that it is open and belongs to no part yet.
    fn take(square: Coordinates, board: &Question, taken: &mut FixedBitSet) -> Result<(), Refusal> {
        require(board.is_open(square), "it holds a square that is not open")?;
        require(!taken.put(board.index(square)), "it overlaps another part, or itself")
    }
}
