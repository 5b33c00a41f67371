//! Big-integer arithmetic for counting routes by dynamic programming over regions of the board.
//!
//! Each region has a *table* of *patterns* (frontier states), and each pattern has a count. A *join* combines two
//! tables, called its *sides*, into the table of a larger region. Take a pattern `a` from one side and a pattern `b`
//! from the other. The pair is either incompatible, or combines into a pattern `p` of the result. `count(p)` is the sum
//! of `count(a) × count(b)` over all the pairs that combine into `p`.
//!
//! Numbers are in base 2^64, lowest digit first. All the counts of a table have the same number of digits. They are
//! packed into arrays, because allocating a `BigUint` for each count would cost more than the join itself.
//!
//! A small table has one such array. A large table is split into *chunks*, so that threads can work on it in parallel.
//! Each chunk has its own array. Within a chunk, the patterns are stored in *groups*. All the patterns of a group use
//! the same edges to leave the region.

use num_bigint::BigUint;

use super::grouped::{Group, Tally, lengthen};
use super::join::{Table, TableError};
use crate::run::Meter;

/// The counts of a small table, or of one chunk of a large table. Each count has `width` digits.
#[derive(Default)]
pub struct Counts {
    pub digits: Vec<u64>,
    width: usize,
}

impl Counts {
    pub fn ones(table: &Table) -> Self {
        Self { digits: vec![1; table.len()], width: 1 }
    }

    /// Computes the counts of `table`, which is the result of joining two tables. `sides` holds the counts of those two
    /// tables. Reuses the allocation of `spare`. Fails if the new counts would need more than `bytes_left` bytes.
    pub fn joined(
        table: &Table,
        sides: [&Self; 2],
        spare: Vec<u64>,
        bytes_left: usize,
        meter: &mut Meter,
    ) -> Result<Self, TableError> {
        let patterns = 0..table.len() as u32;
        let most_pairs = patterns.clone().map(|pattern| table.pairs(pattern).len()).max().unwrap_or(1);
        let bits = sides.map(Self::bits);
        let width = width_of_sums(bits, most_pairs);
        if patterns.len().saturating_mul(8 * width) > bytes_left {
            return Err(TableError::OutOfMemory);
        }
        let (long, short) = if bits[0] >= bits[1] { (0, 1) } else { (1, 0) };
        let widths = bits.map(|bits| bits.div_ceil(64));
        let number = |pair: &[u32; 2], side: usize| &sides[side].get(pair[side])[..widths[side]];
        let mut digits = spare;
        digits.resize(patterns.len() * width, 0);
        for (pattern, sum) in patterns.zip(digits.chunks_exact_mut(width)) {
            let pairs = table.pairs(pattern);
            meter.spend(pairs.len() * (1 + widths[0] * widths[1] / 8))?;
            if bits[short] == 1 {
                // All the counts of one side are 1, so there is nothing to multiply. This case is common, because most
                // joins add a single square to a region.
                set_to_sum(sum, pairs.iter().map(|pair| number(pair, long)));
                continue;
            }
            sum.fill(0);
            pairs.iter().for_each(|pair| add_product(sum, number(pair, long), number(pair, short)));
        }
        Ok(Self { digits, width })
    }

    #[inline]
    fn get(&self, pattern: u32) -> &[u64] {
        &self.digits[pattern as usize * self.width..][..self.width]
    }

    /// The length of the largest count, in bits.
    fn bits(&self) -> usize {
        let any_in = |place| self.digits.chunks_exact(self.width).fold(0, |any, number| any | number[place]);
        let top = (0..self.width).rev().map(|place| (place, any_in(place))).find(|&(_, any)| any != 0);
        top.map_or(1, |(place, any)| 64 * place + any.ilog2() as usize + 1)
    }

    pub fn memory(&self) -> usize {
        8 * self.digits.capacity()
    }

    pub fn value(&self, pattern: u32) -> BigUint {
        BigUint::from_bytes_le(&self.get(pattern).iter().flat_map(|digit| digit.to_le_bytes()).collect::<Vec<_>>())
    }

    /// The counts at these indices, in that order.
    pub fn picked(&self, places: &[u32]) -> Self {
        Self { digits: places.iter().flat_map(|&place| self.get(place)).copied().collect(), width: self.width }
    }
}

/// The counts of one chunk of a large table, and the bit length of its largest count.
#[derive(Default)]
pub struct Chunk {
    counts: Counts,
    bits: usize,
}

impl Chunk {
    pub fn of(counts: Counts) -> Self {
        Self { bits: counts.bits(), counts }
    }

    /// Concatenates the counts of all the chunks of a table into one list.
    pub fn concat(chunks: &[Self]) -> Counts {
        let digits = chunks.iter().flat_map(|chunk| &chunk.counts.digits).copied().collect();
        Counts { digits, width: chunks[0].counts.width }
    }

    pub fn memory(&self) -> usize {
        self.counts.memory()
    }
}

/// Computes the counts for a join of large tables. The result is built one group at a time.
pub struct Sums<'a> {
    /// The counts of the two tables that are being joined. The table with more patterns comes first.
    sides: [&'a [Chunk]; 2],
    /// The number of digits in the largest count of each side.
    widths: [usize; 2],
    /// The number of digits in each sum.
    width: usize,
}

impl<'a> Sums<'a> {
    /// Prepares a join. `most_pairs` is an upper bound on the number of pairs that combine into any one pattern.
    pub fn new(sides: [&'a [Chunk]; 2], most_pairs: usize) -> Self {
        let bits = sides.map(|chunks| chunks.iter().map(|chunk| chunk.bits).max().unwrap_or(1));
        // Give the sums at least as many digits as the counts in `sides[0]`. The fast path in `add` works only if these
        // two widths are equal.
        let width = width_of_sums(bits, most_pairs).max(sides[0][0].counts.width);
        Self { sides, widths: bits.map(|bits| bits.div_ceil(64)), width }
    }
}

impl Tally for Sums<'_> {
    /// The sums for the group that is being built. Each possible pattern of the group has one slot, called its *cell*.
    /// Cell 0 belongs to no pattern. The products of incompatible pairs are added to cell 0, and later discarded. Every
    /// count is positive, so if a pattern's sum is 0, no pair combines into that pattern.
    type Scratch = Vec<u64>;
    type Chunk = Chunk;

    fn cost(&self) -> usize {
        2 + self.widths[0] * self.widths[1]
    }

    fn cell_bytes(&self) -> usize {
        8 * self.width
    }

    #[inline]
    fn add(&self, sums: &mut Vec<u64>, large: &Group, small: [usize; 2], cells: impl Iterator<Item = usize>) {
        let (counts, width) = (&self.sides[0][usize::from(large.chunk)].counts, self.width);
        let factor = &self.sides[1][small[0]].counts.get(small[1] as u32)[..self.widths[1]];
        let numbers = &counts.digits[large.start as usize * counts.width..];
        match (counts.width, width, factor) {
            (1, 1, [1]) => add_short::<1>(sums, numbers, cells),
            (2, 2, [1]) => add_short::<2>(sums, numbers, cells),
            (3, 3, [1]) => add_short::<3>(sums, numbers, cells),
            (4, 4, [1]) => add_short::<4>(sums, numbers, cells),
            _ => {
                for (cell, number) in cells.zip(numbers.chunks_exact(counts.width)).filter(|&(cell, _)| cell > 0) {
                    lengthen(sums, (cell + 1) * width);
                    add_product(&mut sums[cell * width..][..width], &number[..self.widths[0]], factor);
                }
            }
        }
    }

    #[inline]
    fn close(&self, sums: &mut Vec<u64>, cells: &mut [u32], chunk: &mut Chunk, start: usize) -> usize {
        let (digits, width) = (&mut chunk.counts.digits, self.width);
        lengthen(sums, width);
        sums[..width].fill(0);
        match width {
            1 => move_short::<1>(sums, cells, digits, start),
            2 => move_short::<2>(sums, cells, digits, start),
            3 => move_short::<3>(sums, cells, digits, start),
            4 => move_short::<4>(sums, cells, digits, start),
            _ => {
                let mut len = 0;
                for place in 0..cells.len() {
                    let sum = &mut sums[cells[place] as usize * width..][..width];
                    if sum.iter().any(|&digit| digit != 0) {
                        lengthen(digits, (start + len + 1) * width);
                        digits[(start + len) * width..][..width].copy_from_slice(sum);
                        sum.fill(0);
                        (cells[len], len) = (cells[place], len + 1);
                    }
                }
                len
            }
        }
    }

    fn finish(&self, chunk: &mut Chunk, patterns: usize) {
        chunk.counts.digits.truncate(patterns * self.width);
        chunk.counts.width = self.width;
        chunk.bits = chunk.counts.bits();
    }

    fn memory(chunk: &Chunk) -> usize {
        chunk.memory()
    }
}

/// The number of digits needed for a sum of `terms` products a × b, where a has at most `bits[0]` bits and b has at
/// most `bits[1]` bits.
fn width_of_sums(bits: [usize; 2], terms: usize) -> usize {
    (bits[0] + bits[1] + terms.next_power_of_two().ilog2() as usize).div_ceil(64)
}

/// For each i, adds `numbers[i]` to the sum in cell `cells[i]`. The number of digits `W` is a compile-time constant, so
/// that the compiler can keep the digits in registers.
#[inline(never)]
fn add_short<const W: usize>(all: &mut Vec<u64>, numbers: &[u64], cells: impl Iterator<Item = usize>) {
    let mut sums = all.as_chunks_mut::<W>().0;
    for (cell, number) in cells.zip(numbers.as_chunks::<W>().0) {
        if cell >= sums.len() {
            lengthen(all, (cell + 1) * W);
            sums = all.as_chunks_mut().0;
        }
        // Only cell 0 can overflow. It collects the incompatible pairs, and its sum is discarded.
        let mut carry = 0;
        for (place, &digit) in sums[cell].iter_mut().zip(number) {
            let total = u128::from(*place) + u128::from(digit) + carry;
            (*place, carry) = (total as u64, total >> 64);
        }
    }
}

/// Does the work of [`Tally::close`] for numbers of `W` digits.
#[inline(never)]
fn move_short<const W: usize>(sums: &mut [u64], cells: &mut [u32], digits: &mut Vec<u64>, start: usize) -> usize {
    lengthen(digits, (start + cells.len()) * W);
    let (sums, numbers, mut len) = (sums.as_chunks_mut::<W>().0, &mut digits.as_chunks_mut::<W>().0[start..], 0);
    for place in 0..cells.len() {
        let (cell, sum) = (cells[place], std::mem::replace(&mut sums[cells[place] as usize], [0; W]));
        (cells[len], numbers[len]) = (cell, sum);
        len += usize::from(sum.iter().fold(0, |any, digit| any | digit) != 0);
    }
    len
}

/// Adds `long` × `short` to `sum`, which must have enough digits for the result.
#[inline]
fn add_product(sum: &mut [u64], long: &[u64], short: &[u64]) {
    if let [1] = short {
        return add_multiple(sum, long, 1);
    }
    for (shift, &digit) in short.iter().enumerate() {
        add_multiple(&mut sum[shift..], long, digit);
    }
}

/// Overwrites `sum` with the total of `numbers`. The caller must ensure that the numbers all have the same length, and
/// that `sum` has enough digits for the result.
#[inline]
fn set_to_sum<'a>(sum: &mut [u64], mut numbers: impl Iterator<Item = &'a [u64]>) {
    let first = numbers.next().unwrap_or_default();
    let (low, high) = sum.split_at_mut(first.len());
    low.copy_from_slice(first);
    let mut carries = 0;
    for number in numbers {
        let mut carry = 0;
        for (place, &digit) in low.iter_mut().zip(number) {
            let total = u128::from(*place) + u128::from(digit) + carry;
            (*place, carry) = (total as u64, total >> 64);
        }
        carries += carry as u64;
    }
    high.iter_mut().for_each(|place| *place = std::mem::take(&mut carries));
}

/// Adds `factor` × `number` to `sum`, which must have enough digits for the result.
#[inline]
fn add_multiple(sum: &mut [u64], number: &[u64], factor: u64) {
    let (low, high) = sum.split_at_mut(number.len());
    let mut carry = 0;
    for (place, &digit) in low.iter_mut().zip(number) {
        let total = u128::from(digit) * u128::from(factor) + u128::from(*place) + u128::from(carry);
        (*place, carry) = (total as u64, (total >> 64) as u64);
    }
    for place in high {
        let (total, overflows) = place.overflowing_add(carry);
        (*place, carry) = (total, overflows.into());
    }
    debug_assert!(carry == 0, "the sum has too few digits");
}
