//! The ends of a tour: the squares that have one edge and not two.
//!
//! A tour alternates shades. So it has an end on each if their squares are equal in number, both on
//! a shade that has one square more, and otherwise does not exist. Where it cannot exist, with the
//! fixed ends or at all, every clause is true of it, and no end is taken to be free.

use super::budget::Budget;
use super::file::Point;
use super::question::shade;
use super::{Halt, Question};

#[derive(Default)]
pub struct Ends {
    fixed: Vec<Point>,
    /// By shade: the ends that may lie anywhere, and the open squares on which they may.
    pub free: [i64; 2],
    pub others: [i64; 2],
}

impl Ends {
    pub fn of(question: &Question, budget: &mut Budget) -> Result<Self, Halt> {
        let mut ends = Self { fixed: question.fixed_ends().into_iter().flatten().collect(), ..Self::default() };
        if question.tour.is_some() {
            budget.spend(question.rows as usize * (12 + question.cols as usize / 40))?;
            let rows = (0..question.rows).map(|y| question.count([0, y], question.cols));
            let squares = rows.fold([0; 2], |sum, row| [sum[0] + row[0], sum[1] + row[1]]);
            let fixed = ends.fixed_among(|_| true);
            let free = [0, 1].map(|own| 1 + squares[own] - squares[1 - own] - fixed[own]);
            ends.free = if free[0] >= 0 && free[1] >= 0 { free } else { [0; 2] };
            ends.others = [0, 1].map(|own| squares[own] - fixed[own]);
        }
        Ok(ends)
    }

    pub fn is_fixed(&self, square: Point) -> bool {
        self.fixed.contains(&square)
    }

    /// By shade.
    pub fn fixed_among(&self, is_inside: impl Fn(Point) -> bool) -> [i64; 2] {
        [0, 1].map(|own| self.fixed.iter().filter(|&&end| shade(end) as usize == own && is_inside(end)).count() as i64)
    }

    /// By shade, the fewest and the most edges that some `squares` have in all, of which `fixed` are
    /// fixed ends. Free ends lie among them if there is no room elsewhere, and may if there is room here.
    pub fn edges_needed(&self, squares: [i64; 2], fixed: [i64; 2]) -> [[i64; 2]; 2] {
        [0, 1].map(|own| {
            let (room, free) = (squares[own] - fixed[own], self.free[own]);
            [free.min(room), (free - (self.others[own] - room)).clamp(0, free)]
                .map(|free| 2 * squares[own] - fixed[own] - free)
        })
    }
}
