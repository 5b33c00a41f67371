//! Finds the route with the fewest turns, by dynamic programming over regions of the board.
//!
//! Each region has a table of its frontier states, called *patterns*. A bottom-up pass computes, for each pattern, the
//! fewest turns that the route can make inside the region. A top-down pass then starts at the table of the whole board,
//! and picks the patterns that achieve the minimum.
//!
//! Some edges are known in advance to be in every route. A turn between two such edges is left out of the totals, since
//! every route makes that turn.

use super::fill::Tables;
use super::join::TableError;
use super::values::Values;
use crate::board::Edge;
use crate::run::Meter;

/// Returns the edges of a route with the fewest turns. The caller must ensure that the board has a route. The list
/// might omit edges that are known in advance to be in every route.
///
/// `tie` breaks ties: if n choices are equally good, `tie(n)` must return an index below n.
pub fn straightest(
    tables: &Tables,
    meter: &mut Meter,
    mut tie: impl FnMut(usize) -> usize,
) -> Result<Vec<Edge>, TableError> {
    let of_atom = |atom, slots: &[u8]| {
        let mut used = tables.atoms.exits(atom).zip(slots).filter(|&(_, &mate)| mate != 0).map(|((_, way), _)| way);
        u32::from(used.next().zip(used.next()).is_some_and(|(first, second)| first != second.opposite()))
    };
    let sum = |&[a, b]: &[u32; 2], sides: [&[u32]; 2]| sides[0][a as usize] + sides[1][b as usize];
    let fewest = |pairs: &[[u32; 2]], sides: [&[u32]; 2]| pairs.iter().map(|pair| sum(pair, sides)).min().unwrap_or(0);
    let turns = Values::new(tables, meter, of_atom, fewest)?;
    Ok(tables.choose(|place, pattern, pairs| {
        let mut best = pairs.iter().filter(|pair| sum(pair, turns.sides(place)) == turns.at(place)[pattern as usize]);
        *best.nth(tie(best.clone().count())).unwrap_or(&pairs[0])
    }))
}
