//! Samples routes uniformly at random, using the tables of a dynamic program.
//!
//! The dynamic program starts from small regions, and joins them two at a time until it has the whole board. The table
//! of a region lists its *patterns* (frontier states). When regions A and B are joined, a pattern a of A and a pattern
//! b of B may combine into a pattern p of the joined region. Several pairs (a, b) may give the same p.
//!
//! Each pattern p has a [`Weight`] w(p), which approximates the number of ways to draw paths in the region so that they
//! match p. In the smallest regions, w(p) = 1. In a joined region, w(p) is the sum of w(a) × w(b) over the pairs that
//! give p. The sum is rounded up to 32 significant bits.
//!
//! The sampler walks down the tree of joins, starting from the pattern of the whole board. At a pattern p, it picks the
//! pair (a, b) with probability w(a) × w(b) / w(p), and then continues from both a and b. The probability of a route is
//! the product of these fractions over all the joins. In this product, w(a) cancels with the denominator at the join
//! that built A. If no join built A, then w(a) = 1. The same holds for w(b) and B. So every route has probability
//! 1 / w(pattern of the whole board).
//!
//! Because w(p) is rounded up, the probabilities of the pairs that give p can sum to slightly less than 1. So the
//! sampler sometimes picks no pair, and has to start again from the whole board. This rejection keeps the samples
//! exactly uniform. It happens about once in a billion joins.

use num_bigint::BigUint;

use super::fill::Tables;
use super::join::TableError;
use super::values::Values;
use super::weights::Weight;
use crate::board::Edge;
use crate::random::Random;
use crate::run::{Config, Meter, Stop};

pub struct Sampler<'a> {
    tables: &'a Tables<'a>,
    weights: Values<Weight>,
}

impl<'a> Sampler<'a> {
    /// Computes the weights. The caller must ensure that the board has a route.
    pub fn new(tables: &'a Tables, meter: &mut Meter) -> Result<Self, TableError> {
        Ok(Self { tables, weights: Weight::of_all(tables, meter)? })
    }

    /// The edges of a random route. The list might omit edges that are known in advance to be in every route.
    pub fn draw(&self, random: &mut Random, meter: &mut Meter) -> Result<Vec<Edge>, Stop> {
        loop {
            meter.spend(Config::STEPS_PER_PART * self.tables.all.len())?;
            let mut is_rejected = false;
            let edges = self.tables.choose(|place, pattern, pairs| {
                let pair = pick(self.weights.at(place)[pattern as usize], pairs, self.weights.sides(place), random);
                is_rejected |= pair.is_none();
                pair.unwrap_or(pairs[0])
            });
            if !is_rejected {
                return Ok(edges);
            }
        }
    }
}

/// Picks the pair (a, b) from `pairs` with probability w(a) × w(b) / `weight`, using exact integer arithmetic. If these
/// probabilities sum to s, the result is `None` with probability 1 − s.
fn pick(weight: Weight, pairs: &[[u32; 2]], sides: [&[Weight]; 2], random: &mut Random) -> Option<[u32; 2]> {
    let unit = pairs.iter().map(|&pair| Weight::product(pair, sides).1).min()?;
    let mut left = BigUint::from(random.below(weight.digits as usize));
    for done in (unit..weight.shift).step_by(31) {
        let digits = (weight.shift - done).min(31);
        left = (left << digits) + random.below(1 << digits);
    }
    pairs.iter().copied().find(|&pair| {
        let (digits, shift) = Weight::product(pair, sides);
        let product = BigUint::from(digits) << (shift - unit);
        left < product || {
            left -= product;
            false
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pick_returns_none_with_the_leftover_probability() {
        let side = [(1, 0), (1 << 31, 40), (1 << 31, 41)].map(|(digits, shift)| Weight { digits, shift });
        let (weight, random, mut seen) = (Weight { digits: 1 << 31, shift: 42 }, &mut Random::new(1), [0i32; 3]);
        for _ in 0..4000 {
            seen[pick(weight, &[[0, 0], [0, 1], [0, 2]], [&side; 2], random).map_or(0, |pair| pair[1] as usize)] += 1;
        }
        assert!(seen.iter().zip([1000, 1000, 2000]).all(|(seen, due)| (seen - due).abs() < 120), "{seen:?}");
    }
}
