//! Speeds up the dynamic programming over regions (sets of squares). This module gives a number to each way of pairing
//! up the endpoints of paths, and memoises how two such pairings combine.
//!
//! An *exit* of a region is an edge that leaves it. Within the region, a route consists of separate paths. The
//! endpoints of these paths are called *points*. A point is either an exit that the route uses, or an end of the tour.
//! The points are numbered from 0: first the used exits, in their order round the region, and then the tour's ends.
//!
//! A *pairing* says which points each path connects. It is stored as one byte per point. If a path connects points i
//! and j, byte i holds j + 1. For example, the paths 0–3 and 1–2 are stored as `[4, 3, 2, 1]`.
//!
//! Each region has a table of [frontier states](crate::tables::pattern). A state consists of a set of points and a
//! pairing of those points. States with the same points form a *group*.
//!
//! A *join* combines the tables of two regions into the table of their union. The *larger side* is the region with the
//! larger table, and the *smaller side* is the other region. The edges between the two sides form the *seam*.

use std::sync::atomic::{AtomicU32, Ordering};

use hashbrown::hash_table::{Entry, HashTable};
use rustc_hash::FxHashMap;

use crate::tables::join::add_path;
use crate::tables::pattern::{self, Patterns, WIDEST};

/// The length of the longest pairing, in bytes.
pub const LONGEST: usize = (WIDEST + 2).next_multiple_of(8);
/// While two pairings are being combined, the points on the seam are numbered from `SEAM` upwards. The points of the
/// union have lower numbers.
const SEAM: u8 = 128;

/// The *class* of a pairing says how many exits it uses, and which ends of a tour it includes. It is packed as
/// `exits << 2 | ends`, where `ends` has one bit for each end of the tour.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Class(u16);

impl Class {
    #[inline]
    pub fn new(exits: u32, ends: u8) -> Self {
        Self((exits as u16) << 2 | u16::from(ends))
    }

    #[inline]
    pub fn exits(self) -> u32 {
        (self.0 >> 2).into()
    }

    #[inline]
    pub fn ends(self) -> u8 {
        self.0 as u8 & 3
    }

    /// Yields the point numbers of the tour's ends in a pairing of this class. Only the ends in the bit mask `held` are
    /// included.
    fn points_of_ends(self, held: u8) -> impl Iterator<Item = u8> {
        (0..2).filter(move |end| held >> end & 1 == 1).map(move |end| self.exits() as u8 + (end & self.ends()))
    }
}

/// A set of pairings. Within each class, the pairings are numbered from 0 in order of insertion.
#[derive(Default)]
pub struct Pairings {
    classes: Vec<(Patterns, HashTable<u32>)>,
    memory: usize,
}

impl Pairings {
    #[inline]
    pub fn len(&self, class: Class) -> usize {
        self.classes.get(usize::from(class.0)).map_or(0, |(_, index)| index.len())
    }

    pub fn largest_class(&self) -> usize {
        self.classes.iter().map(|(_, index)| index.len()).max().unwrap_or(0)
    }

    pub fn memory(&self) -> usize {
        self.memory
    }

    #[inline]
    pub fn get(&self, class: Class, number: u32) -> &[u8] {
        self.classes[usize::from(class.0)].0.get(number)
    }

    /// Returns the number of `pairing`, if it is in the set. This method and [`Pairings::add`] accept a pairing that is
    /// padded with zeroes.
    pub fn find(&self, class: Class, pairing: &[u8]) -> Option<u32> {
        let (all, index) = self.classes.get(usize::from(class.0))?;
        let pairing = &pairing[..all.stride()];
        index.find(pattern::hash(pairing), |&number| pattern::same(all.get(number), pairing)).copied()
    }

    /// Adds `pairing` if it is new, and returns the number assigned to it.
    pub fn add(&mut self, class: Class, pairing: &[u8]) -> u32 {
        for new in (self.classes.len() as u16..=class.0).map(Class) {
            let points = new.exits() + new.ends().count_ones();
            self.classes.push((Patterns::new(points as usize, false), HashTable::new()));
        }
        let (all, index) = &mut self.classes[usize::from(class.0)];
        let (pairing, next) = (&pairing[..all.stride()], index.len() as u32);
        let is_same = |&number: &u32| pattern::same(all.get(number), pairing);
        match index.entry(pattern::hash(pairing), is_same, |&number| pattern::hash(all.get(number))) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(new) => {
                new.insert(next);
                all.push(pairing);
                self.memory += 2 * pairing.len() + 16;
                next
            }
        }
    }

    /// Adds all the pairings of `other` in order. The caller must ensure that none of them is in this set already.
    /// Within each class, the added pairings then get consecutive numbers.
    pub fn append(&mut self, other: &Self) {
        for (class, (all, _)) in (0..).map(Class).zip(&other.classes) {
            all.iter().for_each(|pairing| _ = self.add(class, pairing));
        }
    }
}

/// A *wiring* says where a join puts the points of one group of the smaller side. Each point either lies on the seam,
/// or becomes a point of the union.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Wiring {
    /// One entry per exit that the group uses, in the order of the group's points.
    ///
    /// - `Ok(i)` means that the exit is on the seam, so the exit is also a point of the larger side. To find that
    ///   point, list the larger side's points that are on the seam, in increasing order. Take the point at index i. For
    ///   example, if the list is `[2, 5, 6]`, then `Ok(1)` stands for point 5.
    /// - `Err(i)` means that the exit is not on the seam. The exit becomes point `gap + i` of the union (see
    ///   [`JoinLayout::gap`]).
    pub ranks: Vec<Result<u8, u8>>,
    pub ends: u8,
    /// `[loops, tours]`. Two pairings can be combined only if they form exactly `loops` closed loops and `tours`
    /// complete tours. Both numbers are 0 except in the last join, whose union is the whole board.
    pub closings: [usize; 2],
}

/// A *layout* says how a group of the larger side is connected to a group of the smaller side. Two pairings and a
/// layout are enough to determine the combined pairing.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct JoinLayout {
    /// Bit i is 1 if point i of the larger side is on the seam.
    pub on_seam: u64,
    /// The number that the [`Catalogue`] gave to the smaller side's [`Wiring`].
    pub wiring: u32,
    /// The class of the larger side's pairing.
    pub class: Class,
    /// The exits that the union inherits from the smaller side get consecutive point numbers, starting at `gap`.
    pub gap: u8,
}

impl JoinLayout {
    /// Combines two pairings into a pairing of the class `joined`, padded with zeroes. Returns `None` if the numbers of
    /// closed loops and complete tours do not match `wiring.closings`.
    pub fn apply(self, wiring: &Wiring, joined: Class, [large, small]: [&[u8]; 2]) -> Option<[u8; 256]> {
        let added = wiring.ranks.iter().filter(|rank| rank.is_err()).count() as u8;
        let (mut both, mut slots, mut shared) = ([0; 256], [0; LONGEST], 0);
        for (point, slot) in (0..self.class.exits() as u8).zip(&mut slots) {
            let is_shared = self.on_seam >> point & 1 == 1;
            *slot = if is_shared { SEAM + shared } else { point - shared + added * u8::from(point >= self.gap) };
            shared += u8::from(is_shared);
        }
        let ends = joined.points_of_ends(self.class.ends());
        slots[self.class.exits() as usize..].iter_mut().zip(ends).for_each(|(slot, end)| *slot = end);
        for (&slot, &mate) in slots.iter().zip(large).take_while(|&(_, &mate)| mate != 0) {
            both[usize::from(slot)] = slots[usize::from(mate - 1)] + 1;
        }

        let exits = wiring.ranks.iter().map(|rank| rank.map_or_else(|rank| self.gap + rank, |rank| SEAM + rank));
        slots.iter_mut().zip(exits.chain(joined.points_of_ends(wiring.ends))).for_each(|(slot, own)| *slot = own);
        let paths = pattern::paths(small).map(|path| path.map(|point| slots[usize::from(point)]));
        let loops = paths.map(|path| usize::from(add_path(&mut both, path, SEAM.into()))).sum();
        let is_over = joined.ends() == 3 && u32::from(both[joined.exits() as usize]) == joined.exits() + 2;
        ([loops, usize::from(is_over)] == wiring.closings).then_some(both)
    }
}

/// A matrix that memoises the *transitions* of one layout, that is, the results of combining two pairings. It has a row
/// per pairing of the smaller side, and a column per pairing of the larger side. Cells are filled on demand. Threads
/// that fill the same cell write the same value, so no lock is needed.
#[derive(Default)]
pub struct Transitions {
    size: [usize; 2],
    cells: Vec<AtomicU32>,
}

impl Transitions {
    const UNKNOWN: u32 = u32::MAX;

    #[inline]
    pub fn row(&self, small: u32) -> Row<'_> {
        Row(self.cells.get(small as usize * self.size[1]..(small as usize + 1) * self.size[1]).unwrap_or_default())
    }

    #[inline]
    pub fn has_size(&self, size: [usize; 2]) -> bool {
        self.size == size
    }
}

/// One row of a [`Transitions`] matrix. If pairings were added after the matrix was allocated, the row may be empty or
/// too short. The missing cells then read as unknown.
#[derive(Clone, Copy)]
pub struct Row<'a>(&'a [AtomicU32]);

impl Row<'_> {
    #[inline]
    pub fn get(self, large: u32) -> Option<u32> {
        Some(self.0.get(large as usize)?.load(Ordering::Relaxed)).filter(|&cell| cell != Transitions::UNKNOWN)
    }

    /// Stores `cell` in column `large` if the row is long enough, and returns `cell` either way.
    #[inline]
    pub fn set(self, large: u32, cell: u32) -> u32 {
        self.0.get(large as usize).inspect(|own| own.store(cell, Ordering::Relaxed));
        cell
    }
}

/// The pairings and transitions of one board. All joins of large tables use the same catalogue.
#[derive(Default)]
pub struct Catalogue {
    pub(super) pairings: Pairings,
    wirings: FxHashMap<Wiring, u32>,
    layouts: FxHashMap<JoinLayout, u32>,
    transitions: Vec<Transitions>,
    /// The memory, in bytes, of the wirings, layouts and transitions.
    cached: usize,
    /// The buffers of a table that is no longer needed. Reusing them avoids the page faults of a fresh allocation.
    pub(super) spare: Vec<Vec<u32>>,
}

impl Catalogue {
    /// The estimated memory of an entry in `wirings` or `layouts`.
    const ENTRY_BYTES: usize = 150;

    pub fn memory(&self) -> usize {
        self.memory_of_pairings() + self.cached + self.memory_of_spare()
    }

    pub fn memory_of_spare(&self) -> usize {
        self.spare.iter().map(|chunk| size_of::<u32>() * chunk.capacity()).sum()
    }

    pub fn drop_spare(&mut self) {
        self.spare.clear();
    }

    pub fn memory_of_pairings(&self) -> usize {
        self.pairings.memory()
    }

    /// Forgets all transitions if they occupy more than `bytes`.
    pub(super) fn keep_within(&mut self, bytes: usize) {
        if self.cached > bytes {
            (self.wirings, self.layouts, self.transitions, self.cached) = Default::default();
        }
    }

    pub(super) fn number_of(&mut self, wiring: &Wiring) -> u32 {
        self.wirings.get(wiring).copied().unwrap_or_else(|| {
            self.cached += Self::ENTRY_BYTES + size_of_val(&wiring.ranks[..]);
            self.wirings.insert(wiring.clone(), self.wirings.len() as u32);
            self.wirings.len() as u32 - 1
        })
    }

    /// The index in `transitions` of the matrix for `layout`, or `None` if the layout has no matrix.
    #[inline]
    pub(super) fn place_of(&self, layout: &JoinLayout) -> Option<u32> {
        self.layouts.get(layout).copied()
    }

    #[inline]
    pub(super) fn transitions(&self, place: u32) -> &Transitions {
        &self.transitions[place as usize]
    }

    /// Creates or enlarges the matrix for `layout`. Its new `size` is `[rows, columns]`. Does nothing if `self.cached`
    /// plus the memory of the new matrix would exceed `bytes`.
    pub(super) fn provide(&mut self, layout: JoinLayout, size: [usize; 2], bytes: usize) {
        if self.cached + Self::ENTRY_BYTES + 4 * size[0] * size[1] > bytes {
            return;
        }
        let place = *self.layouts.entry(layout).or_insert_with(|| {
            self.cached += Self::ENTRY_BYTES;
            self.transitions.push(Transitions::default());
            self.transitions.len() as u32 - 1
        });
        let (old, mut cells) = (&self.transitions[place as usize], Vec::with_capacity(size[0] * size[1]));
        for row in 0..size[0] {
            cells.extend(old.row(row as u32).0.iter().map(|cell| AtomicU32::new(cell.load(Ordering::Relaxed))));
            cells.resize_with((row + 1) * size[1], || Transitions::UNKNOWN.into());
        }
        self.cached += 4 * (cells.len() - old.cells.len());
        self.transitions[place as usize] = Transitions { size, cells };
    }
}
