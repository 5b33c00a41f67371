//! Estimates the cost of a *join*, the operation that combines two regions of the board in dynamic programming. Each
//! region has a table of its frontier states, called *patterns*. An *exit* of a region is an edge that leaves it. The
//! estimate depends only on the numbers of exits of the two regions and of their union.
//!
//! On a board without obstacles the estimate is right to within a small factor. Where blocked squares or forced edges
//! leave few choices, the estimate may be a hundred times too high.

use crate::run::Config;
use crate::tables::pattern::WIDEST;

/// Entry n is the estimated number of patterns of a large region with n exits. The formula was fitted to boards without
/// obstacles.
const PATTERNS: [f64; WIDEST + 1] = powers(0.25, 2.3);
/// Take two regions with n edges between them, and one pattern of each region. Entry n is the estimated probability
/// that the two patterns agree on which of the n edges are used.
const AGREEING: [f64; WIDEST + 1] = powers(1.0, 0.5);

const fn powers(first: f64, base: f64) -> [f64; WIDEST + 1] {
    let (mut powers, mut exponent) = ([first; WIDEST + 1], 1);
    while exponent <= WIDEST {
        powers[exponent] = base * powers[exponent - 1];
        exponent += 1;
    }
    powers
}

/// The estimated cost of a join, in the solver's units of work. `sides` holds the number of exits of each of the two
/// regions, and `exits` is the number of exits of their union. If any of these three numbers exceeds [`WIDEST`], the
/// cost is infinite, because a table cannot handle that many exits.
#[inline]
pub fn of_join(sides: [u32; 2], exits: u32) -> f64 {
    let ([first, second], exits) = (sides.map(|side| side as usize), exits as usize);
    if first.max(second).max(exits) > WIDEST {
        return f64::INFINITY;
    }
    let pairs = PATTERNS[first] * PATTERNS[second] * AGREEING[(first + second - exits) / 2];
    Config::STEPS_PER_PART as f64 + PATTERNS[first] + PATTERNS[second] + Config::STEPS_PER_PAIR as f64 * pairs
}
