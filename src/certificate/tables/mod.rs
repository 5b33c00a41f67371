//! Checking an argument by tables.
//!
//! A route runs through any region as some paths. Each joins two exits, or an exit and an end of the
//! tour; only in the whole board does anything close. For each part, the verifier works out the
//! patterns that its members allow, and requires the certificate to list them all. So the last part,
//! which lists none, cannot be run through.

mod forced;
mod join;
mod wide;

use fixedbitset::FixedBitSet;
use forced::Edges;
use join::{Port, Table};

use super::budget::Budget;
use super::file::{Part, Point};
use super::{Flaw, Question, Refusal, require};

pub fn check(board: &Question, parts: &[Part], budget: &mut Budget) -> Result<(), Flaw> {
    if parts.last().is_none_or(|last| !last.patterns.is_empty()) {
        return Err(Flaw::FalsePart(parts.len(), "it is the last, and has a pattern"));
    }
    let Some(edges) = Edges::after_forced_moves(board, budget)? else { return Ok(()) };
    let mut checker = Checker { board, edges, taken: FixedBitSet::with_capacity(board.area()), tables: Vec::new() };
    for (number, part) in (1..).zip(parts) {
        let table =
            checker.table(part, budget).map_err(|refusal| refusal.or_false(|why| Flaw::FalsePart(number, why)))?;
        checker.tables.push(Some(table));
    }
    Ok(())
}

struct Checker<'a> {
    board: &'a Question,
    edges: Edges<'a>,
    /// The squares that some part has.
    taken: FixedBitSet,
    /// That of each part so far, until a later one takes it.
    tables: Vec<Option<Table>>,
}

impl Checker<'_> {
    /// The table of a part, once it is found to list every pattern.
    fn table(&mut self, part: &Part, budget: &mut Budget) -> Result<Table, Refusal> {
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
        require(table.all().all(|pattern| listed.contains(&pattern)), "a pattern is missing from it")?;
        Ok(table)
    }

    fn member(&mut self, member: i64, budget: &mut Budget) -> Result<Table, Refusal> {
        if member < 0 {
            let table = self.tables.get_mut(member.unsigned_abs() as usize - 1).and_then(Option::take);
            return table.ok_or(Refusal::False("it holds a part that does not come before it, or that another holds"));
        }
        let cols = i64::from(self.board.cols);
        let square = [member % cols, member / cols].map(|number| u32::try_from(number).unwrap_or(u32::MAX));
        self.take(square)?;
        Ok(Table::of_square(&self.edges.ports(square), budget)?)
    }

    fn take(&mut self, square: Point) -> Result<(), Refusal> {
        require(self.board.is_open(square), "it holds a square that is not open")?;
        require(!self.taken.put(self.board.index(square)), "it overlaps another part, or itself")
    }
}
