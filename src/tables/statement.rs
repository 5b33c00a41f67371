//! Exports the work of the frontier dynamic program, for explanations and certificates.
//!
//! The dynamic program computes a *table* of frontier states for each region (set of open squares). A *join* combines
//! the tables of two regions into the table of their union. The two regions are the *sides* of the join. If a table is
//! empty, the board has no solution.
//!
//! - An explanation gets the empty table and all the tables that led to it. Together they are a refutation.
//! - A certificate gets only the order of the joins, which is called a *decomposition*.
//!
//! Both exports are lists of *parts*. A part is a region, described by a list of *members*. Each member is either a
//! square or an earlier part. Joining the members one after another gives the part's table.

use super::atoms::{Atoms, ExitId};
use super::decompose::{Decomposition, NodeKind};
use super::fill::Tables;
use super::join::{Seam, Table};
use super::pattern;
use crate::argument::{CutTables, Member, Part};

/// An unfinished part: later joins may still add members to it.
struct Growing<'a> {
    members: Vec<Member>,
    is_atom: bool,
    exits: Vec<ExitId>,
    table: &'a Table,
}

impl Tables<'_> {
    /// Builds a refutation from these tables. Call this method only if the last table is empty.
    pub fn argument(&self) -> CutTables {
        let own = &self.all[self.first_within(self.all.len() - 1)..];
        let (mut parts, mut pending, mut widest) = (Vec::new(), Vec::<Growing>::new(), Vec::new());
        for (step, table) in own {
            let (members, exits): (_, Vec<ExitId>) = match *step {
                NodeKind::Atom(atom) => (
                    self.atoms.squares(atom).map(Member::Square).collect(),
                    self.atoms.exits(atom).map(|(exit, _)| exit).collect(),
                ),
                NodeKind::Join => {
                    let (second, first) = pending.pop().zip(pending.pop()).expect("a join follows two regions");
                    let (mut exits, is_last) = (Vec::new(), table.len() == 0);
                    Seam::new(&first.exits, &second.exits, false, &mut exits);
                    let mut members = if is_last { vec![self.close(first, &mut parts)] } else { first.members };
                    match second.is_atom && !is_last {
                        true => members.extend(second.members),
                        false => members.push(self.close(second, &mut parts)),
                    }
                    (members, exits)
                }
            };
            if exits.len() > widest.len() {
                widest.clone_from(&exits);
            }
            pending.push(Growing { members, is_atom: matches!(step, NodeKind::Atom(_)), exits, table });
        }
        pending.into_iter().for_each(|last| _ = self.close(last, &mut parts));
        CutTables { parts, widest_cut: widest.into_iter().map(|exit| self.atoms.edge(exit)).collect() }
    }

    /// Whether both sides of the last join have tables that are plain lists of states. (A large table might store its
    /// states in groups instead.) An explanation shows the states of these two tables, so it needs the lists.
    pub(super) fn lists_last_sides(&self) -> bool {
        let [.., (_, second), (NodeKind::Join, _)] = &self.all[..] else { return true };
        second.is_listed() && self.all[self.first_within(self.all.len() - 2) - 1].1.is_listed()
    }

    /// Returns the first index of the subtree whose root is at index `place`. The tables form a binary tree, which
    /// `self.all` stores in postfix order. So each subtree is a contiguous range that ends with its root.
    fn first_within(&self, place: usize) -> usize {
        let mut missing = 1;
        let first = self.all[..=place].iter().rposition(|(kind, _)| {
            missing += if *kind == NodeKind::Join { 1 } else { -1 };
            missing == 0
        });
        first.unwrap_or(place)
    }

    fn close(&self, Growing { members, exits, table, .. }: Growing, parts: &mut Vec<Part>) -> Member {
        if let [part @ Member::Part(_)] = members[..] {
            return part;
        }
        let patterns = table.patterns.iter().map(|slots| pattern::paths(slots).collect()).collect();
        parts.push(Part { members, exits: exits.iter().map(|&exit| self.atoms.edge(exit)).collect(), patterns });
        Member::Part(parts.len() - 1)
    }
}

impl Decomposition {
    /// Lists the parts, each as its list of members. A verifier needs nothing else to recompute the tables. The joins
    /// of the decomposition must form a single tree. The root of that tree is listed last.
    pub fn joins(&self, atoms: &Atoms) -> Vec<Vec<Member>> {
        let (mut parts, mut pending) = (Vec::new(), Vec::<Vec<Member>>::new());
        for &step in &self.with_atoms_paired(atoms).parts {
            if let NodeKind::Atom(atom) = step {
                pending.push(atoms.squares(atom).map(Member::Square).collect());
            } else if let (Some(second), Some(first)) = (pending.pop(), pending.last_mut()) {
                // If the second side has several members, group them into a new part. The verifier then joins the first
                // side's table with that one part, and not with each member in turn.
                first.push(if let [only] = second[..] {
                    only
                } else {
                    parts.push(second);
                    Member::Part(parts.len() - 1)
                });
            }
        }
        parts.extend(pending);
        parts
    }
}
