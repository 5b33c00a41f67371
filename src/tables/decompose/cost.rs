//! What tables will cost, from the numbers of exits alone.
//!
//! The estimate is right within a few times for open floor. Where blocks or forced moves leave few
//! ways, it may be a hundred times too high.

use crate::run::Config;
use crate::tables::pattern::WIDEST;

/// The patterns of a large open region, by its exits: a fit to those of open boards.
const PATTERNS: [f64; WIDEST + 1] = powers(0.25, 2.3);
/// The share of pairs that agree on so many edges.
const AGREEING: [f64; WIDEST + 1] = powers(1.0, 0.5);

const fn powers(first: f64, base: f64) -> [f64; WIDEST + 1] {
    let (mut powers, mut exponent) = ([first; WIDEST + 1], 1);
    while exponent <= WIDEST {
        powers[exponent] = base * powers[exponent - 1];
        exponent += 1;
    }
    powers
}

/// The steps to join regions with `sides` exits into one with `exits`. It is infinite if that cannot be done.
#[inline]
pub fn of_join(sides: [u32; 2], exits: u32) -> f64 {
    let ([first, second], exits) = (sides.map(|side| side as usize), exits as usize);
    if first.max(second).max(exits) > WIDEST {
        return f64::INFINITY;
    }
    let pairs = PATTERNS[first] * PATTERNS[second] * AGREEING[(first + second - exits) / 2];
    Config::STEPS_PER_PART as f64 + PATTERNS[first] + PATTERNS[second] + Config::STEPS_PER_PAIR as f64 * pairs
}
