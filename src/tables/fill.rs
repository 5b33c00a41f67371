//! Computes the tables of a dynamic program over regions, bottom-up.
//!
//! An *exit* of a region is an edge that leaves the region. A *pattern* (frontier state) says which exits a route uses,
//! and which pairs of exits the route connects inside the region. A region's *table* lists its possible patterns.
//!
//! A [`Decomposition`] is a binary tree of regions, and lists its nodes in postfix order. A leaf is called an *atom*.
//! An inner node is called a *join*, and is the union of its two children. We call those children the *sides* of the
//! join.
//!
//! A table refers to exits by index and holds no coordinates, so regions of the same shape have the same table. Each
//! distinct list of patterns is therefore stored only once, and the results of joins are cached. The cache key is
//! `(first side's patterns, second side's patterns, seam)`. The [`Seam`] says which exits connect the two sides.
//! On a long, narrow board the tables soon repeat, and further joins then cost almost nothing.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::atoms::{Atoms, ExitId};
use super::decompose::{Decomposition, NodeKind};
use super::join::{JoinSettings, Seam, Table, TableError, join};
use super::pattern::Patterns;
use crate::board::Edge;
use crate::run::{Config, Meter, Reservation};

/// Each pattern of a join is made from a *pair*: one pattern from each side. Several pairs may give the same pattern.
/// This setting says how many of those pairs are stored.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keep {
    /// One pair per pattern, which is enough to find a route.
    One,
    /// Every pair, as is needed to count, sample or compare the routes.
    All,
}

/// A region whose table has been computed and is waiting to be joined.
struct Pending {
    table: Rc<Table>,
    atoms: usize,
    exits: usize,
}

/// A computation in progress, which produces the tables of a decomposition one at a time, in postfix order.
pub struct Filling<'a> {
    atoms: &'a Atoms,
    parts: std::slice::Iter<'a, NodeKind>,
    keep: Keep,
    pending: Vec<Pending>,
    pending_memory: usize,
    /// The lists of exits of the regions in `pending`, concatenated.
    exits: Vec<ExitId>,
    joined_exits: Vec<ExitId>,
    of_atoms: FxHashMap<[u8; 3], Rc<Table>>,
    shared: Shared,
}

/// The cache of joins. The cache keys contain raw pointers to lists of patterns. The field `sides` keeps those lists
/// alive, so that their addresses cannot be reused.
#[derive(Default)]
struct Shared {
    joins: FxHashMap<([*const Patterns; 2], Seam), Rc<Table>>,
    sides: Vec<Rc<Patterns>>,
    lists: FxHashMap<u64, Rc<Patterns>>,
    memory: usize,
}

/// The caches of a [`Filling`]. A later `Filling` may reuse them only if it is for the same kind of route (circuit or
/// tour) and has the same [`Keep`].
#[derive(Default)]
pub struct Memo(FxHashMap<[u8; 3], Rc<Table>>, Shared);

/// A node of the decomposition, with its table. `memory` is the number of bytes newly allocated for the table, or 0 if
/// the table came from a cache.
pub struct Filled {
    pub part: NodeKind,
    pub table: Rc<Table>,
    pub memory: usize,
}

impl<'a> Filling<'a> {
    pub fn new(atoms: &'a Atoms, decomposition: &'a Decomposition, keep: Keep) -> Self {
        let (pending, pending_memory, exits, joined_exits, of_atoms, shared) = Default::default();
        Self {
            atoms,
            parts: decomposition.parts.iter(),
            keep,
            pending,
            pending_memory,
            exits,
            joined_exits,
            of_atoms,
            shared,
        }
    }

    pub fn after(self, Memo(of_atoms, shared): Memo) -> Self {
        Self { of_atoms, shared, ..self }
    }

    /// Computes the next table, or returns `None` after the last table. `bytes_left` limits the total memory of the
    /// pending tables, the cache and the new table.
    pub fn next(&mut self, bytes_left: usize, meter: &mut Meter) -> Result<Option<Filled>, TableError> {
        let Some(&part) = self.parts.next() else { return Ok(None) };
        meter.spend(Config::STEPS_PER_PART)?;
        let (pending, memory) = match part {
            NodeKind::Atom(atom) => (self.of_atom(atom), 0),
            NodeKind::Join => self.join(bytes_left, meter)?,
        };
        let table = pending.table.clone();
        self.pending_memory += table.memory();
        self.pending.push(pending);
        Ok(Some(Filled { part, table, memory }))
    }

    /// The bytes held by the pending tables and the cache of joins.
    pub(super) fn memory(&self) -> usize {
        self.pending_memory + self.shared.memory
    }

    /// If the next node is a join, returns `(the tables of its two sides, whether their union is the whole board)`.
    #[inline]
    pub(super) fn next_sides(&self) -> Option<([&Rc<Table>; 2], bool)> {
        match (self.parts.as_slice(), &self.pending[..]) {
            ([NodeKind::Join, ..], [.., first, second]) => {
                Some(([&first.table, &second.table], first.atoms + second.atoms == self.atoms.len()))
            }
            _ => None,
        }
    }

    /// Like [`Self::next`], but takes the next table from the caller instead of computing it. The next node must be a
    /// join.
    pub(super) fn put_joined(&mut self, table: Rc<Table>) {
        self.parts.next();
        let (sides, _, exits) = self.take_sides();
        self.pending_memory += table.memory();
        self.pending.push(Pending { table, atoms: sides[0].atoms + sides[1].atoms, exits });
    }

    /// Pops the two sides of a join off `pending`. In `self.exits`, replaces the exits of the sides by the exits of
    /// their union. Returns the sides, their seam and the number of exits of the union.
    #[inline]
    fn take_sides(&mut self) -> ([Pending; 2], Seam, usize) {
        let (second, first) = self.pending.pop().zip(self.pending.pop()).expect("a join follows two regions");
        let (atoms, start) = (first.atoms + second.atoms, self.exits.len() - first.exits - second.exits);
        let (first_exits, second_exits) = self.exits[start..].split_at(first.exits);
        let seam = Seam::new(first_exits, second_exits, atoms == self.atoms.len(), &mut self.joined_exits);
        let exits = self.joined_exits.len();
        self.exits.truncate(start);
        self.exits.append(&mut self.joined_exits);
        self.pending_memory -= first.table.memory() + second.table.memory();
        ([first, second], seam, exits)
    }

    /// The table of an atom. An atom behaves like a single square, so each pattern has just one path. The path connects
    /// two exits, or it connects an exit to an end of the tour. If an exit is known to be used, only paths through that
    /// exit are listed. If the tour must end in the atom, only paths to that end are listed.
    fn of_atom(&mut self, atom: u32) -> Pending {
        let (atoms, before) = (self.atoms, self.exits.len());
        self.exits.extend(atoms.exits(atom).map(|(exit, _)| exit));
        let exits = &self.exits[before..];
        let bits = |has: &dyn Fn(ExitId) -> bool, ends: [bool; 2]| {
            exits.iter().map(|&exit| has(exit)).chain(ends).rev().fold(0, |bits, has| bits << 1 | u8::from(has))
        };
        let (may, must) =
            (bits(&|_| true, atoms.may_end(atom)), bits(&|exit| atoms.is_forced(exit), atoms.must_end(atom)));
        let count = exits.len() as u8;
        let table = self.of_atoms.entry([count, may, must]).or_insert_with(|| {
            let mut patterns = Patterns::new(count.into(), atoms.is_tour());
            for path @ [a, b] in (0..count).flat_map(|a| (a + 1..count + 2).map(move |b| [a, b])) {
                let taken = 1 << a | 1 << b;
                if taken & may == taken && taken & must == must {
                    patterns.push_paths(&[path]);
                }
            }
            Table::of(patterns).into()
        });
        Pending { table: table.clone(), atoms: 1, exits: count.into() }
    }

    fn join(&mut self, bytes_left: usize, meter: &mut Meter) -> Result<(Pending, usize), TableError> {
        let held = self.pending_memory;
        let ([first, second], seam, exits) = self.take_sides();
        let atoms = first.atoms + second.atoms;
        let sides = [&first, &second].map(|side| &side.table.patterns);
        let key = (sides.map(Rc::as_ptr), seam);
        if let Some(table) = self.shared.joins.get(&key) {
            return Ok((Pending { table: table.clone(), atoms, exits }, 0));
        }
        let most_shared = Config::SHARED_TABLE_BYTES.min(bytes_left / 4);
        if self.shared.memory > most_shared {
            self.shared = Shared::default();
        }
        let bytes_left = bytes_left.saturating_sub(held + self.shared.memory);
        let settings = JoinSettings { is_tour: self.atoms.is_tour(), keeps_all: self.keep == Keep::All, bytes_left };
        let joined = join(sides.map(|side| &**side), seam, settings, meter)?;
        let fingerprint = joined.fingerprint;
        let table = Rc::new(joined.into_table(self.shared.lists.get(&fingerprint)));
        let memory = table.memory();
        // Cache the table only if it is likely to be reused before the cache fills up and is cleared.
        //
        // For example, suppose that a region grows square by square, in rows of 10 squares. A cache key can repeat at
        // the same column of the next row, which is 10 joins later. So the cache needs room for at least 10 tables of
        // this size. The region has about one exit per column, so `exits` serves as an estimate of the row's length.
        if memory < most_shared / (2 * exits + 1) {
            self.shared.lists.insert(fingerprint, table.patterns.clone());
            self.shared.joins.insert(key, table.clone());
            self.shared.sides.extend(sides.map(Rc::clone));
            self.shared.memory +=
                memory + sides.iter().map(|side| side.memory() / Rc::strong_count(side)).sum::<usize>();
        }
        Ok((Pending { table, atoms, exits }, memory))
    }
}

/// The tables of a decomposition, in the decomposition's order. If some table is empty, the list ends with that table.
pub struct Tables<'a> {
    pub(super) atoms: &'a Atoms,
    pub(super) all: Vec<(NodeKind, Rc<Table>)>,
    /// The bytes of the memory limit that are still free.
    pub(super) bytes_left: usize,
    pub memo: Memo,
    pub(super) reservation: Reservation,
}

impl<'a> Tables<'a> {
    /// Computes all the tables, within about `memory` bytes.
    pub fn fill(mut filling: Filling<'a>, memory: usize, meter: &mut Meter) -> Result<Self, TableError> {
        let (all, (memo, reservation)) = (Vec::with_capacity(filling.parts.len()), Default::default());
        let mut tables = Self { atoms: filling.atoms, all, bytes_left: memory, memo, reservation };
        while !tables.refute()
            && let Some(filled) = filling.next(tables.bytes_left, meter)?
        {
            // Reserve memory for the next join too. Its table is probably about as large as the table just computed.
            // While a join runs, it needs several times the memory of its result.
            let expected = memory - tables.bytes_left + 6 * filled.memory;
            tables.push(filled)?;
            meter.watch().reserve(&mut tables.reservation, expected)?;
        }
        Ok(Self { memo: Memo(filling.of_atoms, filling.shared), ..tables })
    }

    pub(super) fn push(&mut self, filled: Filled) -> Result<(), TableError> {
        self.bytes_left = self.bytes_left.checked_sub(filled.memory).ok_or(TableError::OutOfMemory)?;
        self.all.push((filled.part, filled.table));
        Ok(())
    }

    /// Releases the memory reservation, but does not free the tables. Threads share one memory limit. Call this method
    /// before waiting for another thread, because that thread might itself be waiting for memory.
    pub fn release_claim(&mut self) {
        self.reservation = Reservation::default();
    }

    /// Whether some region has no pattern, so that the board has no route.
    pub fn refute(&self) -> bool {
        self.all.last().is_some_and(|(_, table)| table.len() == 0)
    }

    /// Extracts one route by walking down the decomposition from its root. The caller must ensure that the root is the
    /// whole board, and that the root's table is not empty.
    ///
    /// When the walk reaches a join, it has already chosen the join's pattern. Several pairs of patterns of the two
    /// sides may give that pattern. The walk calls `pick(index of the join, chosen pattern, those pairs)`, and `pick`
    /// returns the pair to use for the two sides.
    ///
    /// The result lists the route's edges, some of them twice. It might omit edges that were already known to be used
    /// before the tables were computed.
    pub fn choose(&self, mut pick: impl FnMut(usize, u32, &[[u32; 2]]) -> [u32; 2]) -> Vec<Edge> {
        let (mut edges, mut wanted) = (Vec::new(), vec![0]);
        for (place, (part, table)) in self.all.iter().enumerate().rev() {
            let pattern = wanted.pop().expect("the tables form a single tree");
            match *part {
                NodeKind::Join => wanted.extend(pick(place, pattern, table.pairs(pattern))),
                NodeKind::Atom(atom) => {
                    let used = self.atoms.exits(atom).zip(table.patterns.get(pattern)).filter(|&(_, &mate)| mate != 0);
                    edges.extend(used.map(|((exit, _), _)| self.atoms.edge(exit)));
                }
            }
        }
        edges
    }
}
