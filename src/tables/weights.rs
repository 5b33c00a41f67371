//! *Weights* are counts that are rounded up to 32 significant bits. They are used for sampling routes, and for
//! computing the fraction of routes that use each edge.
//!
//! Both tasks use a dynamic program over regions of the board. Each region has a set of *patterns* (frontier states).
//! The count of a pattern is the number of ways to draw paths in the region that produce the pattern. Both tasks hold
//! the counts of all regions in memory at once. Exact counts would be too large, since their number of digits grows
//! with the area. A weight takes only eight bytes.
//!
//! When two regions are joined, each pattern p of their union comes from one or more pairs (a, b), where a is a pattern
//! of the first region and b of the second. Rounding up ensures that weight(p) ≥ Σ weight(a) × weight(b), summed over
//! those pairs. A weight below 2^32 is the exact count.

use super::fill::Tables;
use super::join::TableError;
use super::values::Values;
use crate::run::Meter;

/// The number `digits << shift`. If `shift` is not 0, the top bit of `digits` is set.
#[derive(Clone, Copy)]
pub struct Weight {
    pub digits: u32,
    pub shift: u32,
}

impl Weight {
    pub fn of_all(tables: &Tables, meter: &mut Meter) -> Result<Values<Self>, TableError> {
        Values::new(tables, meter, |_, _| Self { digits: 1, shift: 0 }, Self::of_pairs)
    }

    /// The exact product of the weights of a pair of patterns, as digits and a shift.
    #[inline]
    pub fn product(pair: [u32; 2], sides: [&[Self]; 2]) -> (u64, u32) {
        let [a, b] = [0, 1].map(|side| sides[side][pair[side] as usize]);
        (u64::from(a.digits) * u64::from(b.digits), a.shift + b.shift)
    }

    fn of_pairs(pairs: &[[u32; 2]], sides: [&[Self]; 2]) -> Self {
        let products = pairs.iter().map(|&pair| Self::product(pair, sides));
        let unit = products.clone().map(|(_, shift)| shift).max().unwrap_or(0);
        let sum: u128 = products.map(|(digits, shift)| shifted_up(digits.into(), unit - shift)).sum();
        let excess = sum.ilog2().saturating_sub(31);
        let digits = shifted_up(sum, excess);
        // Rounding up may carry into a 33rd bit.
        let carry = (digits >> 32) as u32;
        Self { digits: (digits >> carry) as u32, shift: unit + excess + carry }
    }
}

/// `number / 2^shift`, rounded up. `number` must be positive.
#[inline]
fn shifted_up(number: u128, shift: u32) -> u128 {
    ((number - 1) >> shift.min(127)) + 1
}

#[cfg(test)]
mod tests {
    use num_bigint::BigUint;

    use super::*;
    use crate::random::Random;

    #[test]
    fn a_weight_is_never_below_its_sum_and_hardly_above() {
        let mut random = Random::new(20);
        for _ in 0..2000 {
            let mut weight = || match random.below(3) {
                0 => Weight { digits: 1 + random.below(100_000) as u32, shift: 0 },
                1 => Weight { digits: u32::MAX, shift: random.below(2) as u32 },
                _ => Weight { digits: 1 << 31 | random.below(1 << 31) as u32, shift: random.below(200) as u32 },
            };
            let side = [weight(), weight(), weight(), Weight { digits: 1, shift: 0 }];
            let pairs: Vec<_> = (0..=random.below(4)).map(|_| [(); 2].map(|()| random.below(4) as u32)).collect();
            let exact = |weight: Weight| BigUint::from(weight.digits) << weight.shift;
            let sum: BigUint = pairs.iter().map(|&[a, b]| exact(side[a as usize]) * exact(side[b as usize])).sum();
            let rounded = exact(Weight::of_pairs(&pairs, [&side; 2]));
            assert!(sum <= rounded && rounded <= &sum + (&sum >> 28) && (sum.bits() > 32 || sum == rounded));
        }
    }
}
