//! Finds the loops of a cycle cover (2-factor) and merges them by 2-opt swaps, in one sweep from top to bottom.
//!
//! The part of the cover above the sweep line consists of finished loops and of paths. Each path has two *hanging
//! ends*, which are the vertical edges by which it crosses the sweep line. A *run* is a maximal horizontal segment of
//! the cover. When the sweep reaches a row, each run in that row does one of three things:
//!
//! ```text
//! starts a path    extends a path    joins two hanging ends
//!                     │                   │   │
//!     ┌───┐           └───┐               └───┘
//!     │   │               │
//! ```
//!
//! If a run joins the two ends of the same path, it closes a loop. The sweep reads memory in order and has few
//! branches, so it is several times as fast as walking along the loops.
//!
//! A tour is closed into a loop through the *hub*, a dummy vertex joined to both ends of the tour. The sweep treats the
//! hub as a path that starts above the board. The two hanging ends of that path are stored in two imaginary columns to
//! the right of the board. When the sweep reaches an end of the tour, it joins that square to the hub's path.

use std::ops::Range;

use crate::board::Direction;
use crate::graph::{Cell, Cover, Loop, Loops};

/// The run number that means "no run". Real runs are numbered from 1 in reading order.
const NO_RUN: u32 = 0;

/// The state of one column of the sweep line. The column either holds a hanging end of a path, or is vacant.
#[derive(Clone, Copy)]
struct End {
    /// The column of the path's other end. In a vacant column, this is the column's own index.
    mate: u32,
    /// The length of the path, minus 2y, where y is the row of the sweep line. The arithmetic wraps.
    ///
    /// When the sweep line moves down a row, each of the two hanging ends grows by one edge. So this value stays the
    /// same, and need not be updated until a run is added to the path.
    length: u32,
    /// The number of the run that was added to the path most recently.
    run: u32,
}

impl End {
    fn vacant(column: u32) -> Self {
        Self { mate: column, length: 0, run: NO_RUN }
    }
}

/// Two vertical edges side by side, which a swap may be able to replace. One edge goes down from `cell`, and the other
/// goes down from the cell to its east.
#[derive(Clone, Copy)]
struct Contact {
    cell: Cell,
    runs: [u32; 2],
}

/// Scratch space for the sweep.
#[derive(Default)]
pub struct Scanline {
    ends: Vec<End>,
    corners: Vec<u32>,
    /// For each run, the number of a later run on the same path. After the sweep, `merge` overwrites each entry with
    /// the number of the loop that contains the run.
    later: Vec<u32>,
    contacts: Vec<Contact>,
}

impl Scanline {
    /// Merges loops by swaps, and returns the loops that remain. The only swaps tried are those that the sweep comes
    /// across while tracing the loops. That is enough to merge nearly every long loop, since a long loop has many
    /// places for a swap.
    pub fn merge(&mut self, cover: &mut Cover) -> Vec<Loop> {
        let (loops, last_runs) = self.pass(cover);
        if loops.len() <= 1 {
            return loops;
        }
        let mut closing = last_runs.iter().enumerate().rev().peekable();
        for run in (1..self.later.len()).rev() {
            self.later[run] = match closing.next_if(|&(_, &last)| last as usize == run) {
                Some((number, _)) => number as u32,
                None => self.later[self.later[run] as usize],
            };
        }
        let mut loops = Loops::new(loops);
        for contact in &self.contacts {
            let numbers = contact.runs.map(|run| self.later[run as usize]);
            if numbers[0] != numbers[1] {
                loops.try_merge(cover, numbers, contact.cell, Direction::South, Direction::East);
            }
        }
        loops.into_left()
    }

    /// Sweeps the board once. Returns the loops and, for each loop, the run that closed it.
    fn pass(&mut self, cover: &mut Cover) -> (Vec<Loop>, Vec<u32>) {
        let stride = cover.stride();
        let Self { ends, corners, later, contacts } = self;
        ends.clear();
        ends.extend((0..stride).map(End::vacant));
        corners.resize(stride as usize + 5, 0);
        contacts.clear();
        later.clear();
        let (mut loops, mut last_runs, mut run) = (Vec::new(), Vec::new(), NO_RUN);
        let hub = cover.hub();
        if let Some(cells) = hub {
            run += 1;
            let length = cells.iter().fold(1, |length: u32, &cell| length.wrapping_sub(cover.square(cell).y));
            ends.extend([stride + 1, stride].map(|mate| End { mate, length, run }));
        }
        for y in 0..cover.len() as u32 / stride {
            let mut count = 0;
            for (x, used) in (0..).zip(cover.used_in_row(y)) {
                corners[count] = x;
                count += usize::from(used.has(Direction::East) != used.has(Direction::West));
            }
            let hub = hub.filter(|cells| cells.iter().any(|&cell| cover.square(cell).y == y));
            if let Some(cells) = hub {
                // If the tour ends at a square whose only edge is vertical, that square counts as a run of length 0.
                for square in cells.map(|cell| cover.square(cell)).into_iter().filter(|square| square.y == y) {
                    if matches!(cover.used(cover.cell(square)).first(), Direction::South | Direction::North) {
                        corners[count..][..2].fill(square.x);
                        count += 2;
                    }
                }
                corners[..count].sort_unstable();
            }
            let mut noted = contacts.len();
            contacts.resize(noted + count / 2, Contact { cell: Cell(0), runs: [NO_RUN; 2] });
            later.resize(run as usize + count / 2 + 1, NO_RUN);
            for &[left, right] in corners[..count].as_chunks().0 {
                run += 1;
                let [from, to] = hub.map_or([left, right], |cells| {
                    let column =
                        |x| (0..2).find(|&end| cells[end as usize].0 == y * stride + x).map_or(x, |end| stride + end);
                    [if left == right { left } else { column(left) }, column(right)]
                });
                let first = std::mem::replace(&mut ends[from as usize], End::vacant(from));
                let second = std::mem::replace(&mut ends[to as usize], End::vacant(to));
                (later[first.run as usize], later[second.run as usize]) = (run, run);

                let beside = ends[left.saturating_sub(1) as usize].run;
                contacts[noted] = Contact { cell: Cell((y * stride + left).wrapping_sub(1)), runs: [beside, run] };
                noted += usize::from((first.run == NO_RUN) & (beside != NO_RUN) & (beside != second.run));

                let rise = |end: End| if end.run == NO_RUN { y.wrapping_neg() } else { y };
                let length =
                    [right - left, rise(first), rise(second)].into_iter().fold(first.length, u32::wrapping_add);
                let (a, b, length) = if first.mate != to {
                    (first.mate, second.mate, length.wrapping_add(second.length))
                } else if let Some(x) = merge_downward(cover, y * stride, left..right) {
                    (x, x + 1, length.wrapping_sub(2 * y + 1))
                } else {
                    loops.push(Loop { cell: Cell(y * stride + left), length: length as usize });
                    last_runs.push(run);
                    continue;
                };
                ends[a as usize] = End { mate: b, length, run };
                ends[b as usize] = End { mate: a, length, run };
            }
            contacts.truncate(noted);
        }
        (loops, last_runs)
    }
}

/// Takes a run that is about to close a loop, and tries to join the run to the next row by a swap. The swap removes an
/// edge of the run and the parallel edge below it, and adds vertical edges in columns x and x + 1. Returns x.
///
/// Such a swap always merges two loops. The run's own loop has no edge below the run's row, so the lower edge must
/// belong to another loop.
fn merge_downward(cover: &mut Cover, row: u32, mut columns: Range<u32>) -> Option<u32> {
    let (x, swap) =
        columns.find_map(|x| Some((x, cover.swap_at(Cell(row + x), Direction::East, Direction::South)?)))?;
    cover.swap(swap);
    Some(x)
}
