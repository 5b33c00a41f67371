//! Adds a *tally* to a picture: a display of how many white and black squares a region has, when the board is coloured
//! like a chessboard. The tally saves the reader from counting the squares.
//!
//! In an SVG picture, the tally covers as much of the region as possible with dominoes. Each domino covers one white
//! and one black square, so the reader need only count the uncovered squares. In a text picture, the tally is printed
//! beside each row, as the numbers of the region's white and black squares in that row.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Ink, Picture, Shape};
use crate::board::{Colour, ColourCounts, Direction, Edge, Region, Square};
use crate::text::counted;

/// A region gets a tally only if it has at least this many squares. A smaller region can be counted at a glance, so a
/// tally would only add clutter.
const FEWEST_TALLIED: usize = 7;
/// A picture gets tallies only if it is at most this many squares wide and tall. In a larger picture the squares are
/// too small for dominoes.
pub const LONGEST_TALLIED: u32 = 120;

impl Picture<'_> {
    /// Adds a tally for `region`. Does nothing if the region is partly out of view or very small, or if the picture is
    /// very large.
    pub(crate) fn tally(&mut self, region: &Region) {
        self.lay_dominoes(region);
        self.tallied = self.can_tally(region).then(|| region.clone());
    }

    fn can_tally(&self, region: &Region) -> bool {
        let is_shown = region.bounds().is_some_and(|bounds| self.frame.hull(bounds) == self.frame);
        is_shown && region.len() >= FEWEST_TALLIED && self.frame.width.max(self.frame.height) <= LONGEST_TALLIED
    }

    /// Adds dominoes to `region`, but no row counts. A picture can have dominoes on several regions, but row counts
    /// for only one region.
    pub(crate) fn lay_dominoes(&mut self, region: &Region) {
        if !self.can_tally(region) {
            return;
        }
        let (pairs, spare) = dominoes(region);
        if !pairs.is_empty() {
            self.mark(Shape::Dominoes(pairs), ' ', Ink::Focus, "a domino: one white square and one black square");
        }
        if !spare.is_empty() {
            self.mark(Shape::Spare(spare), ' ', Ink::Alarm, "a square that is left over");
        }
    }

    /// The counts to print beside each row of the picture, followed by a line with the totals. The list is empty if the
    /// picture has no tally.
    pub(super) fn row_tallies(&self) -> Vec<String> {
        let Some(region) = &self.tallied else { return Vec::new() };
        let mut rows = vec![ColourCounts::default(); self.frame.height as usize];
        region.squares().for_each(|at| *rows[(at.y - self.frame.y) as usize].of_mut(at.colour()) += 1);
        let all = region.tally();
        let digits = all.of(all.majority()).to_string().len();
        let in_words = |tally: ColourCounts| {
            let (counts, more) = (format!("{:digits$} w {:digits$} b", tally.white, tally.black), tally.majority());
            match tally.surplus(more) {
                0 => counts,
                surplus => format!("{counts}  +{surplus} {more}"),
            }
        };
        let total = format!("{}  in all {}", in_words(all), counted(all.total(), "square"));
        rows.into_iter()
            .map(|row| if row.total() == 0 { String::new() } else { in_words(row) })
            .chain([total])
            .collect()
    }
}

/// Returns a maximum matching of adjacent squares in a region, and the unmatched squares. The dominoes are only an aid
/// to counting, so a domino is allowed to cross a wall. The squares are first matched greedily along each row, so most
/// dominoes are horizontal.
fn dominoes(region: &Region) -> (Vec<Edge>, Region) {
    let mut partners: FxHashMap<Square, Square> = FxHashMap::default();
    for square in region.squares() {
        let east = square.step(Direction::East);
        if !partners.contains_key(&square) && region.contains(east) {
            partners.extend([(square, east), (east, square)]);
        }
    }
    // Now search for augmenting paths. `came_from` holds the visited squares, which a search skips. It is cleared only
    // after a successful search: until the matching changes, the squares that a failed search visited cannot be on any
    // augmenting path.
    let mut came_from: FxHashMap<Square, Square> = FxHashMap::default();
    let paired: FxHashSet<Square> = partners.keys().copied().collect();
    for white in region.squares().filter(|square| square.colour() == Colour::White && !paired.contains(square)) {
        let Some(end) = nearest_spare_black(region, white, &partners, &mut came_from) else { continue };
        let mut next = Some(end);
        while let Some(black) = next {
            partners.insert(black, came_from[&black]);
            next = partners.insert(came_from[&black], black);
        }
        came_from.clear();
    }
    let from = |at: Square| [Direction::East, Direction::South].map(|direction| Edge { first: at, direction });
    let pairs = region.squares().flat_map(from).filter(|edge| partners.get(&edge.first) == Some(&edge.ends()[1]));
    (pairs.collect(), Region::from_sorted(region.squares().filter(|square| !partners.contains_key(square))))
}

/// Searches breadth-first for an augmenting path from the white square `first`, and returns the unmatched black square
/// at its end. `came_from` maps each visited black square to the white square from which it was reached.
fn nearest_spare_black(
    region: &Region,
    first: Square,
    partners: &FxHashMap<Square, Square>,
    came_from: &mut FxHashMap<Square, Square>,
) -> Option<Square> {
    let mut waiting = VecDeque::from([first]);
    while let Some(white) = waiting.pop_front() {
        for black in Direction::ALL.map(|direction| white.step(direction)) {
            if region.contains(black) && !came_from.contains_key(&black) {
                came_from.insert(black, white);
                let Some(&partner) = partners.get(&black) else { return Some(black) };
                waiting.push_back(partner);
            }
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Board;
    use crate::random::Random;

    /// The size of a maximum matching, by brute force. Tries leaving the first square unmatched, and tries matching it
    /// to each of its neighbours.
    fn most(squares: &[Square]) -> usize {
        let [first, rest @ ..] = squares else { return 0 };
        let without = |other: &Square| rest.iter().copied().filter(|square| square != other).collect::<Vec<_>>();
        let paired = rest.iter().filter(|other| other.distance(*first) == 1).map(|other| 1 + most(&without(other)));
        paired.fold(most(rest), usize::max)
    }

    #[test]
    fn dominoes_cover_all_that_they_can_and_each_square_once() {
        let (mut random, board) = (Random::new(2), Board::new(4, 5, []).unwrap());
        for _ in 0..300 {
            let squares: Vec<Square> = board.open_squares().filter(|_| random.below(3) > 0).collect();
            let (pairs, spare) = dominoes(&squares.iter().copied().collect());
            let mut covered: Vec<Square> = pairs.iter().flat_map(|pair| pair.ends()).chain(spare.squares()).collect();
            covered.sort();
            assert_eq!((covered, pairs.len()), (squares.clone(), most(&squares)));
        }
    }

    #[test]
    fn each_row_has_its_tally_and_the_last_line_their_sum() {
        let board: Board = "#....\n#####\n.....".parse().unwrap();
        let mut picture = Picture::new(&board);
        picture.tally(&Region::whole(&board));
        assert_eq!(picture.row_tallies(), ["2 w 2 b", "", "3 w 2 b  +1 white", "5 w 4 b  +1 white  in all 9 squares"]);
    }
}
