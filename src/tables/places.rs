//! Finding a pattern in a list that is being made: a hash table with linear probing.
//!
//! A join spends most of its time waiting for this table's memory. Unlike a general one, it can fetch what a whole
//! batch of patterns will need at once.

use super::pattern::{self, Patterns};

pub struct Places {
    /// Each is one more than the place of a pattern, or 0. At most half are taken.
    buckets: Vec<u32>,
    len: u32,
}

impl Places {
    pub fn with_capacity(patterns: usize) -> Self {
        Self { buckets: vec![0; (2 * patterns + 1).next_power_of_two()], len: 0 }
    }

    pub fn len(&self) -> usize {
        self.len as usize
    }

    /// Makes room for patterns with these hashes, and brings what they will meet into the cache.
    #[inline]
    pub fn prepare(&mut self, hashes: &[u64], patterns: &Patterns) {
        if 2 * (self.len() + hashes.len()) >= self.buckets.len() {
            *self = Self::with_capacity(self.len() + hashes.len());
            patterns.iter().for_each(|each| _ = self.enter(pattern::hash(each), |_| false));
        }
        if !patterns.is_empty() {
            let first = |&hash: &u64| self.buckets[hash as usize & (self.buckets.len() - 1)].saturating_sub(1);
            std::hint::black_box(hashes.iter().fold(0, |any, hash| any | patterns.get(first(hash))[0]));
        }
    }

    /// The place with this hash that `is_same`. Or else `None`, and the next place is given the hash.
    #[inline]
    pub fn enter(&mut self, hash: u64, is_same: impl Fn(u32) -> bool) -> Option<u32> {
        let bucket = self.bucket(hash, is_same);
        let known = self.buckets[bucket].checked_sub(1);
        if known.is_none() {
            self.len += 1;
            self.buckets[bucket] = self.len;
        }
        known
    }

    pub fn find(&self, hash: u64, is_same: impl Fn(u32) -> bool) -> Option<u32> {
        self.buckets[self.bucket(hash, is_same)].checked_sub(1)
    }

    #[inline]
    fn bucket(&self, hash: u64, is_same: impl Fn(u32) -> bool) -> usize {
        let mask = self.buckets.len() - 1;
        let mut bucket = hash as usize & mask;
        while self.buckets[bucket].checked_sub(1).is_some_and(|place| !is_same(place)) {
            bucket = (bucket + 1) & mask;
        }
        bucket
    }
}
