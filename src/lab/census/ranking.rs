//! Ranks the boards of a census by how much work an engine needs for them. A *census* enumerates all boards of one
//! size. Work is counted in *steps*, a unit that does not depend on the speed of the computer.

use std::cmp::Reverse;
use std::collections::BTreeMap;

/// Keeps the `size` items with the most steps. Ties go to the item that comes first in the census. So the result does
/// not depend on the order in which threads offer the items.
pub struct Ranking<T> {
    size: usize,
    items: BTreeMap<(Reverse<u64>, [usize; 2]), T>,
}

impl<T> Ranking<T> {
    pub fn new(size: usize) -> Self {
        Self { size, items: BTreeMap::new() }
    }

    /// Adds an item. If that makes more than `size` items, drops the item with the fewest steps. `place` is the item's
    /// position in the census. The census is divided into parts, so a position is `[part, index within the part]`.
    pub fn offer(&mut self, steps: u64, place: [usize; 2], item: T) {
        self.items.insert((Reverse(steps), place), item);
        if self.items.len() > self.size {
            self.items.pop_last();
        }
    }

    /// The items with their steps, in decreasing order of steps.
    pub fn iter(&self) -> impl Iterator<Item = (u64, &T)> {
        self.items.iter().map(|(&(Reverse(steps), _), item)| (steps, item))
    }
}
