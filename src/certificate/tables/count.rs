//! Counts a board's routes by dynamic programming, for the verifier. It shares no code with the solver.
//!
//! A *region* is a set of open squares. Inside a region, a route consists of disjoint paths. A *pattern* (frontier
//! state) lists the edges by which these paths leave the region, and says which of those edges belong to the same path.
//! The region's *table* lists all its possible patterns. With each pattern, it stores the number of ways to cover the
//! region with paths that form the pattern. Each route has exactly one pattern in each region, so the table of the
//! whole board counts every route exactly once.
//!
//! A *join* combines the tables of two regions into the table of their union. The certificate gives the order of the
//! joins as a tree. Each node of the tree is a region, called a *part*. A part is formed by joining its *members*,
//! which are single squares or earlier parts. The verifier computes every table itself, so a bad order can cost time
//! but cannot change the result.
//!
//! If any table is empty, the board has no route. So if a certificate claims that there is no route, its tree need not
//! include every square.
//!
//! Before any join, the verifier propagates *forced moves*. A forced move is a simple deduction that a certain edge is
//! in every route, or in no route.

use fixedbitset::FixedBitSet;
use num_bigint::BigUint;

use super::Member;
use super::forced::{Edges, Sets};
use super::join::Table;
use crate::certificate::budget::Budget;
use crate::certificate::{Flaw, Question, Refusal, require};

/// Checks that the board has no route. The check succeeds if the forced moves reach a contradiction, or if some table
/// is empty.
pub fn refute(board: &Question, joins: &[Vec<i64>], budget: &mut Budget) -> Result<(), Flaw> {
    squares_in_tree(board, joins, budget)?;
    if board.has_tour_of_no_moves() {
        return Err(Flaw::OneSquare);
    }
    let Some(edges) = Edges::after_forced_moves(board, Sets::Apart, budget)? else { return Ok(()) };
    last_table(board, &edges, joins, false, budget)?.map_or(Ok(()), |_| Err(Flaw::NoEmptyTable))
}

/// Counts the routes. Fails unless the joins include every open square exactly once.
pub fn count(board: &Question, joins: &[Vec<i64>], budget: &mut Budget) -> Result<BigUint, Flaw> {
    if squares_in_tree(board, joins, budget)? < board.open_count {
        return Err(Flaw::SquareLeftOut);
    } else if board.has_tour_of_no_moves() {
        return Ok(1u8.into());
    }
    let Some(edges) = Edges::after_forced_moves(board, Sets::Apart, budget)? else { return Ok(BigUint::ZERO) };
    let counts = last_table(board, &edges, joins, true, budget)?.map_or(BigUint::ZERO, |table| table.counts());
    Ok(counts >> u8::from(edges.has_both_directions()))
}

/// Checks, before any table is computed, that the joins form one tree and that no square occurs twice in it. Returns
/// the number of squares in the tree.
fn squares_in_tree(board: &Question, joins: &[Vec<i64>], budget: &mut Budget) -> Result<usize, Flaw> {
    budget.ensure_memory(board.area() / 8 + joins.len())?;
    let (mut squares, mut parts) = (FixedBitSet::with_capacity(board.area()), FixedBitSet::with_capacity(joins.len()));
    for (own, members) in joins.iter().enumerate() {
        let mut check = || {
            require(!members.is_empty(), "it has no member")?;
            for &member in members {
                budget.spend(10)?;
                match Member::of(member, board) {
                    Member::Part(part) => require(part < own && !parts.put(part), Member::NO_SUCH_PART)?,
                    Member::Square(square) => Member::take(square, board, &mut squares)?,
                }
            }
            Ok(())
        };
        check().map_err(|refusal: Refusal| refusal.of_part(own + 1))?;
    }
    match parts.zeroes().next() {
        Some(part) if part + 1 < joins.len() => Err(Flaw::FalsePart(part + 1, "no later part has it as a member")),
        _ => Ok(squares.count_ones(..)),
    }
}

/// Computes the table of the last part, which is the root of the tree. Returns `None` as soon as any table is empty.
fn last_table(
    board: &Question,
    edges: &Edges,
    joins: &[Vec<i64>],
    is_counted: bool,
    budget: &mut Budget,
) -> Result<Option<Table>, Flaw> {
    budget.hold(size_of::<Option<Table>>() * joins.len())?;
    let mut tables: Vec<Option<Table>> = Vec::with_capacity(joins.len());
    for (number, members) in (1..).zip(joins) {
        let mut so_far: Option<Table> = None;
        for &member in members {
            let next = match Member::of(member, board) {
                Member::Part(part) => tables[part].take().ok_or(Flaw::FalsePart(number, Member::NO_SUCH_PART))?,
                Member::Square(square) if is_counted => {
                    Table::of_square(&edges.ports(square), budget)?.counted(budget)?
                }
                Member::Square(square) => Table::of_square(&edges.ports(square), budget)?,
            };
            let table = match so_far {
                Some(table) => table.join(next, board, budget).map_err(|refusal| refusal.of_part(number))?,
                None => next,
            };
            if table.len() == 0 {
                return Ok(None);
            }
            so_far = Some(table);
        }
        tables.push(so_far);
    }
    tables.pop().flatten().map(Some).ok_or(Flaw::NoEmptyTable)
}
