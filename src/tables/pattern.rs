//! Packed lists of patterns. A pattern is a frontier state of the dynamic programming over regions (sets of squares).
//!
//! An *exit* of a region is an edge that leaves the region. Inside the region, a route consists of disjoint paths. Each
//! endpoint of a path is an exit or an end of the tour. A *pattern* lists the two endpoints of each path.
//!
//! A pattern has one byte, or *slot*, per exit. For a tour, two more slots stand for the tour's first square and its
//! last square. If a path connects slots i and j, then slot i holds j + 1 and slot j holds i + 1. An unused slot
//! holds 0. For example, `[3, 0, 1]` means that a path joins exits 0 and 2, and that exit 1 is unused.

use crate::argument::Path;

/// The most exits that a pattern can describe. A set of exits must fit in the bits of a `u64`.
pub const WIDEST: usize = 64;

#[derive(Debug)]
pub struct Patterns {
    exits: usize,
    /// The length of one pattern in bytes, rounded up to whole 64-bit words.
    stride: usize,
    words: Vec<[u8; 8]>,
}

impl Patterns {
    pub fn new(exits: usize, is_tour: bool) -> Self {
        Self { exits, stride: (exits + 2 * usize::from(is_tour)).max(1).next_multiple_of(8), words: Vec::new() }
    }

    pub fn exits(&self) -> usize {
        self.exits
    }

    pub fn stride(&self) -> usize {
        self.stride
    }

    pub fn len(&self) -> usize {
        8 * self.words.len() / self.stride
    }

    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    pub fn memory(&self) -> usize {
        size_of::<Self>() + 8 * self.words.capacity()
    }

    #[inline]
    pub fn get(&self, index: u32) -> &[u8] {
        &self.words.as_flattened()[index as usize * self.stride..][..self.stride]
    }

    pub fn iter(&self) -> impl Iterator<Item = &[u8]> {
        self.words.as_flattened().chunks_exact(self.stride)
    }

    #[inline]
    pub fn push(&mut self, pattern: &[u8]) {
        pattern.as_chunks().0.iter().for_each(|&word| self.words.push(word));
    }

    pub fn push_paths(&mut self, paths: &[Path]) {
        let mut pattern = vec![0; self.stride];
        for &[a, b] in paths {
            (pattern[usize::from(a)], pattern[usize::from(b)]) = (b + 1, a + 1);
        }
        self.push(&pattern);
    }

    pub fn shrink(&mut self) {
        self.words.shrink_to_fit();
    }
}

/// The paths of a pattern. Each path is given as the slots `[i, j]` that it connects, with i < j.
pub fn paths(pattern: &[u8]) -> impl Iterator<Item = Path> + '_ {
    (0..).zip(pattern).filter(|&(slot, &mate)| mate > slot).map(|(slot, mate)| [slot, mate - 1])
}

#[inline]
fn words(pattern: &[u8]) -> impl Iterator<Item = u64> + '_ {
    pattern.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word))
}

#[inline]
pub fn hash(pattern: &[u8]) -> u64 {
    words(pattern).fold(0x243f_6a88_85a3_08d3, |hash, word| {
        let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
        product as u64 ^ (product >> 64) as u64
    })
}

/// Compares two patterns a word at a time. `==` on slices calls `memcmp`, which is slow for so few bytes.
#[inline]
pub fn same(a: &[u8], b: &[u8]) -> bool {
    words(a).zip(words(b)).fold(0, |differences, (a, b)| differences | a ^ b) == 0
}
