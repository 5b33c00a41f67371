//! Centring a cycle cover (2-factor) by its height function (Thurston, 1990), so that later changes can be local.
//!
//! The edges in which another cover differs from the current cover form closed curves. The curves are the contour lines
//! of an integer height function on the faces, which is 0 at the rim of the board. So each face has a range of possible
//! heights. On a tightly constrained board, the greedy first cover tends to lie near the limits of these ranges, where
//! any change needs a curve across the whole board. *Centring* moves each face towards the middle of its range. Faces
//! can then both rise and fall, so small changes are possible.
//!
//! Heights are stored per *corner*, a grid point at which squares meet. A corner has the index of the cell to its lower
//! right.

use super::Flow;
use crate::board::Direction;
use crate::graph::{Cell, Directions};
use crate::run::{Config, Meter, Stop};

/// The two sides of a cell that meet at its top left corner.
const SIDES: [Direction; 2] = [Direction::North, Direction::West];

impl Flow {
    /// Centres a complete cover. Pinned edges (those that the flow must keep) stay in the cover, and no edge that is
    /// known to be ruled out is added.
    pub fn centre(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let (stride, slopes) = (self.cover.stride() as usize, self.slopes());
        let [highest, lowest] = [1, -1].map(|sign| extremes(&slopes, stride, sign));
        let slack = Config::HEIGHT_SLACK;
        // Averaging, shifting or clamping valid height functions gives another valid height function. The current
        // height is 0 everywhere, so clamping 0 to a range around the middle changes the fewest edges.
        let height = |corner: usize| {
            let middle = (highest[corner] - lowest[corner]).div_euclid(2);
            0.clamp(middle - slack, middle + slack)
        };
        self.lift(height);
        meter.spend(4 * slopes.len())
    }

    /// Moves to the cover with the given height at each corner, by toggling the edges along its contour lines.
    fn lift(&mut self, height: impl Fn(usize) -> i32) {
        for cell in self.cover.cells() {
            for (side, offset) in SIDES.into_iter().zip([1, self.cover.stride() as usize]) {
                if height(cell.index()) != height(cell.index() + offset) {
                    self.cover.toggle(cell, side);
                }
            }
        }
        debug_assert!(self.cover.is_complete(), "a cover stays a cover");
    }

    /// Two slopes per corner: towards the next corner to the east, and towards the next corner to the south. A slope is
    /// the change in height that results from toggling the edge between the two corners. It is 1 or -1, or 0 if that
    /// edge cannot be toggled.
    fn slopes(&self) -> Vec<[i8; 2]> {
        let slopes = |cell: Cell| {
            let (used, allowed) = (self.cover.used(cell), self.known.as_ref().unwrap_or(&self.cover).directions(cell));
            let free = Directions(used.0 | allowed.0).without(self.search.pins(cell));
            let slope =
                |side| i8::from(free.has(side)) * if used.has(side) == (cell.colour_index() == 0) { 1 } else { -1 };
            [slope(SIDES[0]), -slope(SIDES[1])]
        };
        self.cover.cells().map(slopes).chain(vec![[0; 2]; self.cover.stride() as usize + 1]).collect()
    }
}

/// How far each corner can rise (if `sign` is 1) or sink (if `sign` is -1). This is the corner's distance from the rim,
/// found by 0-1 breadth-first search. An arc costs 1 if its slope equals `sign`, and 0 otherwise.
fn extremes(slopes: &[[i8; 2]], stride: usize, sign: i8) -> Vec<i32> {
    let mut heights = vec![i32::MAX; slopes.len()];
    let (mut level, mut here, mut next) = (0, vec![0], Vec::new());
    while !here.is_empty() {
        while let Some(corner) = here.pop() {
            if heights[corner] < level {
                continue;
            }
            heights[corner] = level;
            for (axis, offset) in [1, stride].into_iter().enumerate() {
                let forward = (corner + offset, slopes[corner][axis]);
                let back = corner.wrapping_sub(offset);
                for (other, slope) in [forward, (back, slopes.get(back).map_or(0, |slopes| -slopes[axis]))] {
                    let is_climb = slope == sign;
                    if let Some(height) = heights.get_mut(other).filter(|height| **height > level + i32::from(is_climb))
                    {
                        *height = level + i32::from(is_climb);
                        if is_climb { &mut next } else { &mut here }.push(other);
                    }
                }
            }
        }
        level += 1;
        std::mem::swap(&mut here, &mut next);
    }
    heights
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Board, Edge, Square};
    use crate::graph::Cover;
    use crate::run::Options;

    #[test]
    fn the_highest_cover_comes_down_to_the_middle_and_keeps_its_pins() {
        let (board, meter) = (Board::new(40, 40, []).unwrap(), &mut Options::default().meter());
        let mut flow = super::super::find_cover(&board, meter).unwrap().found().unwrap();
        let slack = |flow: &Flow| {
            [1, -1].map(|sign| *extremes(&flow.slopes(), flow.cover.stride() as usize, sign).iter().max().unwrap())
        };
        let highest = extremes(&flow.slopes(), flow.cover.stride() as usize, 1);
        flow.lift(|corner| highest[corner]);
        let [up, down] = slack(&flow);
        assert!(flow.cover.is_complete() && up == 0 && down > 15, "{up} {down}");

        let pin = Direction::ALL
            .map(|way| Edge::new(Square::new(3, 3), way))
            .into_iter()
            .find(|&edge| flow.cover.has(edge))
            .unwrap();
        let before: Cover = flow.cover.clone();
        flow.pin_only(&[pin]);
        flow.centre(meter).unwrap();
        let [up, down] = slack(&flow);
        assert!(
            flow.cover != before && flow.cover.has(pin) && (up - down).abs() <= 2 * Config::HEIGHT_SLACK + 1,
            "{up} {down}"
        );
    }
}
