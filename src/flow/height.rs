//! Moving a cover to the middle of all covers, by its height function (Thurston, 1990).
//!
//! Any other cover differs from this one along closed curves, which are the contours of a height on
//! the faces, 0 at the rim. The sweep that first fills a tight board tends to leave it on a slope so
//! steep that nothing can change without a curve across the whole board. Halfway between the
//! highest heights and the lowest there is room on both sides, and changes stay local.

use super::Flow;
use crate::board::Direction;
use crate::graph::{Cell, Ways};
use crate::run::{Config, Meter, Stop};

/// The two sides of a cell that meet at its top left corner, which has the cell's index.
const SIDES: [Direction; 2] = [Direction::North, Direction::West];

impl Flow {
    /// Centres a complete cover. It keeps its pins, and takes up no edge that is known to be lost.
    pub fn centre(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let (stride, slopes) = (self.cover.stride() as usize, self.slopes());
        let [highest, lowest] = [1, -1].map(|sign| extremes(&slopes, stride, sign));
        let slack = Config::HEIGHT_SLACK;
        // Averages, shifts and clamps of heights are heights again. Clamping changes the least.
        let height = |corner: usize| {
            let middle = (highest[corner] - lowest[corner]).div_euclid(2);
            0.clamp(middle - slack, middle + slack)
        };
        self.lift(height);
        meter.spend(4 * slopes.len())
    }

    /// Toggles the edges along the contours of some heights.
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

    /// For each corner, how the height changes toward the next corner east, and south, if the edge
    /// between them is toggled: by 1 or -1, or 0 if it cannot be.
    fn slopes(&self) -> Vec<[i8; 2]> {
        let slopes = |cell: Cell| {
            let (used, allowed) = (self.cover.used(cell), self.known.as_ref().unwrap_or(&self.cover).ways(cell));
            let free = Ways(used.0 | allowed.0).without(self.search.pins(cell));
            let slope = |side| i8::from(free.has(side)) * if used.has(side) == (cell.parity() == 0) { 1 } else { -1 };
            [slope(SIDES[0]), -slope(SIDES[1])]
        };
        self.cover.cells().map(slopes).chain(vec![[0; 2]; self.cover.stride() as usize + 1]).collect()
    }
}

/// How far each corner can rise, or with `sign` -1 sink: its distance from the rim, where only a
/// step up a slope counts.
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
        let room = |flow: &Flow| {
            [1, -1].map(|sign| *extremes(&flow.slopes(), flow.cover.stride() as usize, sign).iter().max().unwrap())
        };
        let highest = extremes(&flow.slopes(), flow.cover.stride() as usize, 1);
        flow.lift(|corner| highest[corner]);
        let [up, down] = room(&flow);
        assert!(flow.cover.is_complete() && up == 0 && down > 15, "{up} {down}");

        let pin = Direction::ALL
            .map(|way| Edge::new(Square::new(3, 3), way))
            .into_iter()
            .find(|&edge| flow.cover.has(edge))
            .unwrap();
        let before: Cover = flow.cover.clone();
        flow.pin_only(&[pin]);
        flow.centre(meter).unwrap();
        let [up, down] = room(&flow);
        assert!(
            flow.cover != before && flow.cover.has(pin) && (up - down).abs() <= 2 * Config::HEIGHT_SLACK + 1,
            "{up} {down}"
        );
    }
}
