//! Works out where the two ends of a tour can lie. From that, it bounds the sum of the degrees in a region (a set of
//! open squares). In a tour, an end has degree 1 and all other squares have degree 2.
//!
//! An end is *fixed* if the certificate gives its exact square, and *free* otherwise. A certificate may give one list
//! of possible starts and another of possible finishes. This module merges the two lists, so a free end may lie on any
//! listed square.
//!
//! A tour alternates between the chessboard colours. If the two colours have equally many squares, the tour has one end
//! on each colour. If one colour has one extra square, both ends have that colour. If the counts differ by more, or a
//! fixed end has the wrong colour, there is no tour. For such a board, the code sets the number of free ends to 0.
//! This is sound, because every claim about the board's tours is vacuously true.
//!
//! Counts by colour are arrays `[white, black]`.

use std::collections::HashSet;

use super::budget::Budget;
use super::file::Coordinates;
use super::question::shade;
use super::{Halt, Question};

/// The estimated memory for each entry of [`Ends::places`]. It is charged against the memory limit.
const PLACE_BYTES: usize = 40;

#[derive(Default)]
pub struct Ends {
    fixed: Vec<Coordinates>,
    /// The squares on which a free end may lie, or `None` if it may lie anywhere. The set never includes a fixed end.
    pub places: Option<HashSet<Coordinates>>,
    /// The number of free ends of each colour.
    pub free: [i64; 2],
    /// For each colour, the number of squares on the whole board where a free end may lie.
    pub others: [i64; 2],
}

impl Ends {
    pub fn of(question: &Question, budget: &mut Budget) -> Result<Self, Halt> {
        let mut ends = Self { fixed: question.fixed_ends().into_iter().flatten().collect(), ..Self::default() };
        if let Some(tour) = &question.tour {
            budget.spend(question.rows as usize * (12 + question.cols as usize / 40))?;
            let rows = (0..question.rows).map(|y| question.count([0, y], question.cols));
            let squares = rows.fold([0; 2], |sum, row| [sum[0] + row[0], sum[1] + row[1]]);
            let fixed = ends.fixed_among(|_| true);
            let free = [0, 1].map(|own| 1 + squares[own] - squares[1 - own] - fixed[own]);
            ends.free = if free[0] >= 0 && free[1] >= 0 { free } else { [0; 2] };
            let is_confined =
                (tour.start.is_some() || !tour.starts.is_empty()) && (tour.end.is_some() || !tour.ends.is_empty());
            if is_confined && tour.listed() > 0 || !tour.doors.is_empty() {
                budget.hold(PLACE_BYTES * tour.listed())?;
                let listed = tour.starts.iter().chain(&tour.ends).chain(&tour.doors);
                ends.places = Some(listed.copied().filter(|&square| !ends.is_fixed(square)).collect());
            }
            ends.others = ends.vacant_among(squares, fixed, |_| true);
        }
        Ok(ends)
    }

    pub fn is_fixed(&self, square: Coordinates) -> bool {
        self.fixed.contains(&square)
    }

    pub fn may_be_free(&self, square: Coordinates) -> bool {
        let is_allowed = self.places.as_ref().is_none_or(|places| places.contains(&square));
        is_allowed && self.free[shade(square) as usize] > 0 && !self.is_fixed(square)
    }

    /// For each colour, the number of squares in a region where a free end may lie. `is_inside` defines the region,
    /// `squares` counts its squares, and `fixed` counts its fixed ends.
    fn vacant_among(&self, squares: [i64; 2], fixed: [i64; 2], is_inside: impl Fn(Coordinates) -> bool) -> [i64; 2] {
        [0, 1].map(|own| match &self.places {
            Some(places) => places.iter().filter(|&&at| shade(at) as usize == own && is_inside(at)).count() as i64,
            None => squares[own] - fixed[own],
        })
    }

    /// By colour, the number of fixed ends for which `is_inside` is true.
    fn fixed_among(&self, is_inside: impl Fn(Coordinates) -> bool) -> [i64; 2] {
        [0, 1].map(|own| self.fixed.iter().filter(|&&end| shade(end) as usize == own && is_inside(end)).count() as i64)
    }

    /// Computes bounds on the sum of the degrees of a region's white squares, and likewise for its black squares.
    /// Returns `[least, greatest]` for each colour. The bounds hold for every route. `is_inside` defines the region,
    /// and `squares` counts its squares.
    ///
    /// For each colour, sum = 2 × (squares in the region) − (ends in the region). So the sum is least when as many free
    /// ends as possible lie inside, and greatest when as many as possible lie outside.
    pub fn edges_needed(&self, squares: [i64; 2], is_inside: impl Fn(Coordinates) -> bool) -> [[i64; 2]; 2] {
        let fixed = self.fixed_among(&is_inside);
        let vacant = self.vacant_among(squares, fixed, is_inside);
        [0, 1].map(|own| {
            let (vacant, free) = (vacant[own], self.free[own]);
            [free.min(vacant), (free - (self.others[own] - vacant)).clamp(0, free)]
                .map(|free| 2 * squares[own] - fixed[own] - free)
        })
    }
}
