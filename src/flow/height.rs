//! Adjusts a cycle cover (2-factor) so that small, local changes to it become possible. The method uses height
//! functions (Thurston, 1990).
//!
//! Take any cover C. The edges in which C differs from the current cover form closed curves. Read these curves as
//! contour lines: the height is 0 at the rim of the board, and changes by 1 across each curve. In this way, C gives an
//! integer *height* to each face of the grid. The current cover itself gives every face the height 0.
//!
//! Each face has a *range*, from its lowest height in any cover to its highest. A small change to the cover raises or
//! lowers just a few neighbouring faces.
//!
//! The solver builds its initial cover greedily. On a tightly constrained board, this tends to leave the faces near the
//! limits of their ranges. Small changes are then rare, because most faces can move only if many other faces move with
//! them. *Centring* moves each face towards the middle of its range, where the face can both rise and fall.
//!
//! The code calls a face a *corner*, because each face surrounds a point at which four squares meet. A corner has the
//! same index as the cell (square) to its lower right.

use super::Flow;
use crate::board::Direction;
use crate::graph::{Cell, Directions};
use crate::run::{Config, Meter, Stop};

/// The two sides of a cell that meet at its top left corner.
const SIDES: [Direction; 2] = [Direction::North, Direction::West];

impl Flow {
    /// Centres the cover. The caller must ensure that the cover passes through every open square. Pinned (required)
    /// edges stay in the cover, and edges that are ruled out are never added.
    pub fn centre(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let (stride, slopes) = (self.cover.stride() as usize, self.slopes());
        let [highest, lowest] = [1, -1].map(|sign| extremes(&slopes, stride, sign));
        let slack = Config::HEIGHT_SLACK;
        // Move each height to within `slack` of the middle of its range. To change as few edges as possible, stay as
        // close as possible to the current height, 0.
        //
        // The new heights still describe a cover. They are built from the heights of covers by averaging, adding a
        // constant, and pointwise min and max. Each of these operations keeps a height function valid.
        let height = |corner: usize| {
            let middle = (highest[corner] - lowest[corner]).div_euclid(2);
            0.clamp(middle - slack, middle + slack)
        };
        self.lift(height);
        meter.spend(4 * slopes.len())
    }

    /// Changes the cover so that each corner has the given `height`. This toggles the edges along the contour lines.
    fn lift(&mut self, height: impl Fn(usize) -> i32) {
        for cell in self.cover.cells() {
            for (side, offset) in SIDES.into_iter().zip([1, self.cover.stride() as usize]) {
                if height(cell.index()) != height(cell.index() + offset) {
                    self.cover.toggle(cell, side);
                }
            }
        }
        debug_assert!(self.cover.is_complete(), "the new heights do not describe a cover");
    }

    /// Returns two *slopes* for each corner, one eastward and one southward. A slope says how the heights of two
    /// neighbouring corners would differ if the edge between them were toggled.
    ///
    /// ```text
    /// o─────o─────o
    /// │  P  │  Q  │     P, Q, R   corners (faces)
    /// o─────x─────o     o, x      cells; x has the same index as P
    /// │  R  │           ─ │       edges
    /// o─────o
    /// ```
    ///
    /// The north edge of x separates P from Q. Toggling that edge would make height(Q) - height(P) equal to 1 or -1.
    /// This difference is the eastward slope of P. In the same way, the west edge of x separates P from R, and gives
    /// the southward slope of P. If an edge cannot be toggled, its slope is 0.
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

/// How far each corner can rise (if `sign` is 1) or sink (if `sign` is -1).
///
/// This is a shortest-path problem, solved by 0-1 breadth-first search from the rim. A move to a neighbouring corner
/// costs 1 if the slope in that direction equals `sign`, and costs 0 otherwise.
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
