//! Finding and merging the loops of a cover in one pass from top to bottom.
//!
//! Above the sweep line the cover is a set of paths whose ends hang down through the line. Each
//! horizontal run of the next row joins two ends, or starts new ones, and closes a loop if the two
//! ends belong to one path. Unlike walking along the loops, this reads memory in order and hardly
//! branches, which makes it several times as fast.
//!
//! The hub of a tour is a path that hangs from above the board, in two columns of its own.

use std::ops::Range;

use crate::board::Direction;
use crate::graph::{Cell, Cover, Loop, Loops};

/// Horizontal runs are numbered from 1 in reading order; this stands for none.
const NO_RUN: u32 = 0;

/// A column of the sweep line.
#[derive(Clone, Copy)]
struct End {
    /// The column of the path's other end; its own if no path hangs here.
    mate: u32,
    /// The path's edges, less the rows at which its two ends began to hang. It wraps.
    length: u32,
    /// The latest run of the path.
    run: u32,
}

impl End {
    fn vacant(column: u32) -> Self {
        Self { mate: column, length: 0, run: NO_RUN }
    }
}

/// Two paths hang side by side from `cell` and the one to its east.
#[derive(Clone, Copy)]
struct Contact {
    cell: Cell,
    runs: [u32; 2],
}

/// Scratch space for the pass.
#[derive(Default)]
pub struct Scanline {
    ends: Vec<End>,
    corners: Vec<u32>,
    /// For each run, a later run of its path; afterwards, the number of its loop.
    later: Vec<u32>,
    contacts: Vec<Contact>,
}

impl Scanline {
    /// The loops of a cover, after those merges that the pass sees for free. These take in nearly
    /// every long loop, which has many places to merge at.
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

    /// Returns the loops and the run that closed each.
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
                // An end whose edge is vertical is a run of no length.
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

/// Swaps an edge of a loop's last run with one below it, which the sweep has not reached and so
/// is on another loop. Returns the left column of the two edges that now hang down.
fn merge_downward(cover: &mut Cover, row: u32, mut columns: Range<u32>) -> Option<u32> {
    let (x, swap) =
        columns.find_map(|x| Some((x, cover.swap_at(Cell(row + x), Direction::East, Direction::South)?)))?;
    cover.swap(swap);
    Some(x)
}
