//! The exact number of undirected circuits, by dynamic programming over a frontier. It shares
//! nothing with any engine, so the tests use it as their oracle.

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use crate::board::{Board, Direction, Square};
use crate::run::{Meter, Stop};

/// A frontier has one more crossing than the board has columns, at two bits each.
const WIDEST: u32 = u128::BITS / 2 - 1;

/// Why circuits could not be counted exactly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CountError {
    /// The shorter side of the board has this many squares.
    #[error("the board is {0} squares across, and an exact count allows {WIDEST}")]
    TooWide(u32),
    /// The tables would take more than this many bytes.
    #[error("an exact count needs more than {} MB of memory", .0 >> 20)]
    OutOfMemory(usize),
    /// The work was stopped.
    #[error(transparent)]
    Stopped(#[from] Stop),
}

/// How the paths drawn so far cross the line between the squares done and those to come. Paths
/// cannot cross each other, so their ends pair up like brackets.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Frontier(u128);

const NONE: u8 = 0;
const OPENS: u8 = 1;
const CLOSES: u8 = 2;

impl Frontier {
    fn get(self, place: u32) -> u8 {
        (self.0 >> (2 * place)) as u8 & 3
    }

    fn with(self, place: u32, end: u8) -> Self {
        Self(self.0 & !(3 << (2 * place)) | u128::from(end) << (2 * place))
    }

    /// Where the path that crosses at `place` crosses again.
    fn partner(self, place: u32) -> u32 {
        let own = self.get(place);
        let (mut at, mut depth) = (place, 1);
        while depth > 0 {
            at = if own == OPENS { at + 1 } else { at - 1 };
            depth += i32::from(self.get(at) == own) - i32::from(self.get(at) == OPENS + CLOSES - own);
        }
        at
    }

    /// The frontiers after the open square in column `x`, whose ways south and east are given.
    /// Before, places `x` and `x + 1` are its west and north sides; after, its south and east.
    fn past_square(self, x: u32, south: bool, east: bool) -> [Option<Self>; 2] {
        let rest = self.with(x, NONE).with(x + 1, NONE);
        let only = |frontier| [Some(frontier), None];
        match (self.get(x), self.get(x + 1)) {
            (NONE, NONE) => [(south && east).then(|| rest.with(x, OPENS).with(x + 1, CLOSES)), None],
            (end, NONE) | (NONE, end) => [south.then(|| rest.with(x, end)), east.then(|| rest.with(x + 1, end))],
            (OPENS, OPENS) => only(rest.with(self.partner(x + 1), OPENS)),
            (CLOSES, CLOSES) => only(rest.with(self.partner(x), CLOSES)),
            (CLOSES, _) => only(rest),
            // The two ends of one path: a loop would close.
            _ => [None, None],
        }
    }
}

/// Counts in about `memory` bytes at most.
pub fn count_by_frontier(board: &Board, memory: usize, meter: &mut Meter) -> Result<BigUint, CountError> {
    let cropped = board.cropped();
    let board = if cropped.cols() > cropped.rows() { cropped.transposed() } else { cropped };
    let Some(last) = board.open_squares().last() else { return Ok(BigUint::ZERO) };
    if board.cols() > WIDEST {
        return Err(CountError::TooWide(board.cols()));
    }
    let mut ways = FxHashMap::from_iter([(Frontier(0), BigUint::from(1u8))]);
    let mut next = FxHashMap::<Frontier, BigUint>::default();
    let mut row = 0;
    let mut shift_to = |square: Square| if std::mem::replace(&mut row, square.y) == square.y { 0 } else { 2 };
    for square in board.open_squares().take_while(|&square| square != last) {
        let [south, east] = [Direction::South, Direction::East].map(|way| board.is_open(square.step(way)));
        let shift = shift_to(square);
        let (table_size, mut digit_bytes) = (ways.capacity(), 0);
        for (frontier, count) in ways.drain() {
            meter.spend(4 + count.bits() as usize / 512)?;
            let mut add = |frontier, count: BigUint| match next.get_mut(&frontier) {
                Some(sum) => *sum += count,
                None => {
                    digit_bytes += 32 + count.bits() as usize / 4;
                    next.insert(frontier, count);
                }
            };
            match Frontier(frontier.0 << shift).past_square(square.x, south, east) {
                [Some(first), Some(second)] => {
                    [(first, count.clone()), (second, count)].into_iter().for_each(|(to, count)| add(to, count))
                }
                [Some(only), None] | [None, Some(only)] => add(only, count),
                [None, None] => {}
            }
            // A full table is about to be copied into one of twice its size.
            let slots = table_size + next.capacity() * if next.len() + 2 > next.capacity() { 3 } else { 1 };
            if slots * (size_of::<(Frontier, BigUint)>() + 1) * 8 / 7 + digit_bytes > memory {
                return Err(CountError::OutOfMemory(memory));
            }
        }
        std::mem::swap(&mut ways, &mut next);
    }
    // The last square closes the one path that is left, which comes from the west and the north.
    let closing = Frontier(0).with(last.x, OPENS).with(last.x + 1, CLOSES);
    Ok(ways.remove(&closing).filter(|_| shift_to(last) == 0).unwrap_or_default())
}
