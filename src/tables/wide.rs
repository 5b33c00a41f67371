//! A wide region behind a small cut. Its table is not made from its atoms: it has every pattern
//! that the colours allow, less those that have been ruled out since.

use super::atoms::{Atoms, ExitId};
use super::join::Table;
use super::pattern::Patterns;
use crate::argument::Path;
use crate::board::{Board, Colour, Exit, Link, Region};

#[derive(Clone)]
pub struct Wide {
    pub region: Region,
    /// In the order of their slots.
    pub exits: Vec<Exit>,
    /// The patterns that are not ruled out, each with its paths in order.
    pub patterns: Vec<Vec<Path>>,
    /// The tours of the region that are known not to exist, each for a pattern that is ruled out.
    pub no_tours: Vec<Board>,
    pub(super) exit_ids: Vec<ExitId>,
    pub(super) atoms: usize,
    is_tour: bool,
}

/// What a slot adds to a pattern.
#[derive(Clone, Copy)]
struct Slot {
    number: u8,
    is_needed: bool,
    /// That of the square inside.
    colour: Colour,
}

impl Wide {
    /// Each end of a tour has one colour, so the ends have no cases.
    pub fn new(atoms: &Atoms, members: &[u32]) -> Self {
        let region: Region = members.iter().flat_map(|&atom| atoms.squares(atom)).collect();
        let exit_ids = atoms.exits_of_all(members);
        let outward = |&exit: &ExitId| {
            let [first, second] = atoms.edge(exit).ends();
            Exit::along(atoms.edge(exit), if region.contains(first) { first } else { second }.colour())
        };
        let exits: Vec<Exit> = exit_ids.iter().map(outward).collect();
        let of_exits = exit_ids.iter().zip(&exits).map(|(&id, exit)| Some((atoms.is_forced(id), exit.from.colour())));
        let of_ends = [0, 1].map(|end| {
            let &atom = members.iter().find(|&&atom| atoms.may_end(atom)[end])?;
            Some((atoms.must_end(atom)[end], atoms.square(atom).colour()))
        });
        let numbered = (0..).zip(of_exits.chain(of_ends));
        let slots: Vec<Slot> = numbered
            .filter_map(|(number, slot)| slot.map(|(is_needed, colour)| Slot { number, is_needed, colour }))
            .collect();
        let mut patterns = Vec::new();
        pair_up(&slots, 2 * region.tally().surplus(Colour::White), &mut Vec::new(), &mut patterns);
        let end_to_end = [exits.len() as u8, exits.len() as u8 + 1];
        patterns.retain(|paths| !paths.is_empty() && !paths.contains(&end_to_end));
        Self { region, exits, patterns, no_tours: Vec::new(), exit_ids, atoms: members.len(), is_tour: atoms.is_tour() }
    }

    /// Each exit as a line if some paths use it, and otherwise as a cross.
    pub fn links(&self, paths: &[Path]) -> impl Iterator<Item = Link> {
        (0..)
            .zip(&self.exits)
            .map(|(slot, exit)| Link { edge: exit.edge(), used: paths.as_flattened().contains(&slot) })
    }

    pub(super) fn table(&self) -> Table {
        let mut patterns = Patterns::new(self.exits.len(), self.is_tour);
        self.patterns.iter().for_each(|paths| patterns.push_paths(paths));
        Table::of(patterns)
    }
}

/// Extends `paths` in every way that takes `excess` more white slots than black.
fn pair_up(slots: &[Slot], excess: i64, paths: &mut Vec<Path>, found: &mut Vec<Vec<Path>>) {
    let Some((first, rest)) = slots.split_first() else {
        return found.extend((excess == 0).then(|| paths.clone()));
    };
    if !first.is_needed {
        pair_up(rest, excess, paths, found);
    }
    for (place, second) in rest.iter().enumerate() {
        let taken: i64 = [first, second].iter().map(|slot| if slot.colour == Colour::White { 1 } else { -1 }).sum();
        paths.push([first.number, second.number]);
        pair_up(&[&rest[..place], &rest[place + 1..]].concat(), excess - taken, paths, found);
        paths.pop();
    }
}
