//! Counting: for each pattern, the number of ways to fill its region.

use num_bigint::BigUint;

use super::atoms::Atoms;
use super::decompose::{Decomposition, Part};
use super::fill::{Filling, Keep};
use super::join::{Table, TableError};
use crate::run::{Meter, Stop};

/// A number for each pattern of a table. They stand in one list, with as many digits each, since a
/// `BigUint` apiece would cost more than the join.
pub struct Counts {
    /// In base 2^64, the lowest first.
    digits: Vec<u64>,
    width: usize,
}

impl Counts {
    fn ones(table: &Table) -> Self {
        Self { digits: vec![1; table.patterns.len()], width: 1 }
    }

    /// Each is the sum over its pairs of their products. They are written over `spare`.
    fn joined(
        table: &Table,
        sides: [&Self; 2],
        spare: Vec<u64>,
        room: usize,
        meter: &mut Meter,
    ) -> Result<Self, TableError> {
        let patterns = 0..table.patterns.len() as u32;
        let most_pairs = patterns.clone().map(|pattern| table.pairs(pattern).len()).max().unwrap_or(1);
        let bits = sides.map(Self::bits);
        let width = (bits[0] + bits[1] + most_pairs.next_power_of_two().ilog2() as usize).div_ceil(64);
        if patterns.len().saturating_mul(8 * width) > room {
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
                // Most joins add a single square, whose counts are all 1.
                set_to_sum(sum, pairs.iter().map(|pair| number(pair, long)));
                continue;
            }
            sum.fill(0);
            for pair in pairs {
                for (shift, &digit) in number(pair, short).iter().enumerate() {
                    add_multiple(&mut sum[shift..], number(pair, long), digit);
                }
            }
        }
        Ok(Self { digits, width })
    }

    #[inline]
    fn get(&self, pattern: u32) -> &[u64] {
        &self.digits[pattern as usize * self.width..][..self.width]
    }

    /// The length of the largest.
    fn bits(&self) -> usize {
        let any_in = |place| self.digits[place..].iter().step_by(self.width).fold(0, |any, digit| any | digit);
        let top = (0..self.width).rev().map(|place| (place, any_in(place))).find(|&(_, any)| any != 0);
        top.map_or(1, |(place, any)| 64 * place + any.ilog2() as usize + 1)
    }

    fn memory(&self) -> usize {
        8 * self.digits.capacity()
    }

    fn value(&self, pattern: u32) -> BigUint {
        BigUint::from_bytes_le(&self.get(pattern).iter().flat_map(|digit| digit.to_le_bytes()).collect::<Vec<_>>())
    }
}

/// The numbers have as many digits each, and `sum` has room for the result.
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

/// Adds `factor` times `number` to `sum`, which has room for the result.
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
    debug_assert!(carry == 0, "the width allows for every sum");
}

/// The number of routes, in about `memory` bytes. No table is kept once it is joined. The decomposition
/// is of the whole board, with no wide region, and `progress` hears what share of it is done.
pub fn count(
    atoms: &Atoms,
    decomposition: &Decomposition,
    memory: usize,
    meter: &mut Meter,
    mut progress: impl FnMut(f64),
) -> Result<BigUint, TableError> {
    let decomposition = &decomposition.with_atoms_paired(atoms);
    let mut filling = Filling::new(atoms, decomposition, &[], Keep::All);
    let (mut pending, mut held, mut done) = (Vec::<Counts>::new(), 0, decomposition.shares_done());
    let mut spare = Vec::new();
    while let Some(filled) = filling.next(memory.saturating_sub(held), meter)? {
        let table = &*filled.table;
        let counts = match filled.part {
            _ if table.patterns.is_empty() => return Ok(BigUint::ZERO),
            Part::Join => {
                let (second, first) = pending.pop().zip(pending.pop()).ok_or(Stop::Fault)?;
                let room = memory.saturating_sub(held + table.memory());
                let counts = Counts::joined(table, [&first, &second], spare, room, meter)?;
                held -= first.memory() + second.memory();
                spare = first.digits;
                counts
            }
            _ => Counts::ones(table),
        };
        held += counts.memory();
        pending.push(counts);
        progress(done.next().unwrap_or(1.0));
    }
    Ok(pending.pop().ok_or(Stop::Fault)?.value(0) >> u8::from(atoms.has_both_directions()))
}
