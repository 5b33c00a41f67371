//! The question that a certificate answers: a board, and what is sought on it. The open squares are
//! set and counted by the word, since a few bytes can name the largest board.

use fixedbitset::FixedBitSet;

use super::file::{Area, Point, Proof, Shade, Tour};
use crate::board::Board;
use crate::text::counted;

/// Two are equal exactly if they ask the same.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Question {
    pub rows: u32,
    pub cols: u32,
    pub open_count: usize,
    open: FixedBitSet,
    pub tour: Option<Tour>,
    /// In order, each with its upper or left square first.
    pub lines: Vec<[Point; 2]>,
    /// Two bits a square, for its edges east and south. It is empty if nothing is crossed out.
    crossed: FixedBitSet,
}

impl Question {
    /// That of a proof, if the runs fill its board exactly, and its ends and links are on it.
    pub fn of_proof(proof: &Proof) -> Option<Self> {
        let area = Board::checked_area(proof.rows, proof.cols).ok()?;
        let (mut open, mut open_count, mut done) = (FixedBitSet::with_capacity(area), 0, 0usize);
        for (index, &length) in proof.runs.iter().enumerate() {
            let end = done.checked_add(length as usize).filter(|&end| end <= area)?;
            if index % 2 == 0 {
                open.insert_range(done..end);
                open_count += end - done;
            }
            done = end;
        }
        let (&Proof { rows, cols, tour, .. }, (lines, crossed)) = (proof, Default::default());
        let mut question = Self { rows, cols, open_count, open, tour, lines, crossed };
        let in_order = |&[a, b]: &[Point; 2]| {
            let [first @ [x, y], second] = [a.min(b), a.max(b)];
            let is_link = second[0] < cols
                && second[1] < rows
                && x.abs_diff(second[0]).checked_add(y.abs_diff(second[1])) == Some(1);
            is_link.then_some([first, second])
        };
        question.lines = proof.lines.iter().map(in_order).collect::<Option<_>>()?;
        question.lines.sort_unstable();
        question.lines.dedup();
        for cross in &proof.crosses {
            let [a, b] = in_order(cross)?;
            if question.has_edge(a, b) {
                question.crossed.grow(2 * area);
                question.crossed.insert(question.edge_index(a, b));
            }
        }
        let [start, end] = question.fixed_ends();
        let are_apart = start.is_none() || start != end || open_count == 1;
        (done == area && are_apart && start.into_iter().chain(end).all(|end| question.is_open(end))).then_some(question)
    }

    pub fn of_board(board: &Board) -> Option<Self> {
        Self::of_proof(&Proof::about(board))
    }

    /// The question of a tour of some squares alone, in `area`, with the lines and crosses among them.
    pub fn cut_out(
        &self,
        [left, top, cols, rows]: Area,
        is_inside: impl Fn(Point) -> bool,
        tour: Tour,
    ) -> Option<Self> {
        let (mut runs, mut crosses) = (vec![0], Vec::new());
        let moved = |[x, y]: Point| [x - left, y - top];
        for square @ [x, y] in (top..top + rows).flat_map(|y| (left..left + cols).map(move |x| [x, y])) {
            runs.extend((is_inside(square) != (runs.len() % 2 == 1)).then_some(0));
            *runs.last_mut()? += 1;
            let links = [[x + 1, y], [x, y + 1]].map(|next| [square, next]).into_iter();
            crosses.extend(
                links
                    .filter(|&[a, b]| is_inside(a) && is_inside(b) && !self.has_edge(a, b))
                    .map(|link| link.map(moved)),
            );
        }
        let lines = self
            .lines
            .iter()
            .filter(|line| line.iter().all(|&end| is_inside(end)))
            .map(|line| line.map(moved))
            .collect();
        let (window, lemmas, proof, tables) = Default::default();
        Self::of_proof(&Proof { rows, cols, runs, tour: Some(tour), lines, crosses, window, lemmas, proof, tables })
    }

    pub fn fixed_ends(&self) -> [Option<Point>; 2] {
        self.tour.map_or([None; 2], |tour| [tour.start, tour.end])
    }

    /// The same board, with a circuit sought and nothing given.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub fn plain(&self) -> Self {
        Self { tour: None, lines: Vec::new(), crossed: FixedBitSet::new(), ..self.clone() }
    }

    /// What is sought, such as "tour from (0, 0) to (2, 1) that keeps to its 2 lines".
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub fn in_words(&self) -> String {
        let [start, end] = self.fixed_ends().map(|end| end.map(|[x, y]| format!("({x}, {y})")));
        let route = match (self.tour, end) {
            (None, _) => "circuit".into(),
            (_, end) => format!(
                "tour from {} to {}",
                start.as_deref().unwrap_or("anywhere"),
                end.as_deref().unwrap_or("anywhere")
            ),
        };
        let given = [(self.lines.len(), "line"), (self.crossed.count_ones(..), "crossed link")];
        let given: Vec<String> =
            given.into_iter().filter(|&(count, _)| count > 0).map(|(count, noun)| counted(count, noun)).collect();
        if given.is_empty() { route } else { format!("{route} that keeps to its {}", given.join(" and ")) }
    }

    /// Whether two neighbours are open, and the link between them is not crossed out.
    pub fn has_edge(&self, a: Point, b: Point) -> bool {
        self.is_open(a) && self.is_open(b) && !self.crossed.contains(self.edge_index(a, b))
    }

    fn edge_index(&self, a: Point, b: Point) -> usize {
        2 * self.index(a.min(b)) + usize::from(a[0] == b[0])
    }

    pub fn area(&self) -> usize {
        self.open.len()
    }

    /// The place of a square in reading order.
    pub fn index(&self, [x, y]: Point) -> usize {
        y as usize * self.cols as usize + x as usize
    }

    pub fn is_open(&self, square @ [x, y]: Point) -> bool {
        x < self.cols && y < self.rows && self.open.contains(self.index(square))
    }

    pub fn holds(&self, &[x, y, width, height]: &Area) -> bool {
        width > 0 && x.saturating_add(width) <= self.cols && y.saturating_add(height) <= self.rows
    }

    /// The white and the black open squares among `width` squares of a row, from `first` on.
    pub fn count(&self, first @ [x, y]: Point, width: u32) -> [i64; 2] {
        const BITS: usize = usize::BITS as usize;
        const EVEN: usize = usize::MAX / 3;
        let (start, last) = (self.index(first), self.index(first) + width as usize - 1);
        let white = if start % 2 == (x + y) as usize % 2 { EVEN } else { !EVEN };
        let mut counts = [0; 2];
        for place in start / BITS..=last / BITS {
            let from_start = if place == start / BITS { usize::MAX << (start % BITS) } else { usize::MAX };
            let to_last = if place == last / BITS { usize::MAX >> (BITS - 1 - last % BITS) } else { usize::MAX };
            let word = self.open.as_slice()[place] & from_start & to_last;
            counts[0] += i64::from((word & white).count_ones());
            counts[1] += i64::from((word & !white).count_ones());
        }
        counts
    }
}

pub fn shade([x, y]: Point) -> Shade {
    if (x + y) % 2 == 0 { Shade::White } else { Shade::Black }
}

/// East, south, west, north. A step off the top or left wraps to a square that is not open.
pub fn around([x, y]: Point) -> [Point; 4] {
    [[x + 1, y], [x, y + 1], [x.wrapping_sub(1), y], [x, y.wrapping_sub(1)]]
}

/// Clockwise from the top right, so that each side of [`around`] runs from one to the next.
pub fn corners([x, y]: Point) -> [Point; 4] {
    [[x + 1, y], [x + 1, y + 1], [x, y + 1], [x, y]]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;
    use crate::testing::build;

    #[test]
    fn counting_by_the_word_agrees_with_counting_by_the_square() {
        let mut random = Random::new(2);
        for _ in 0..500 {
            let board = build(3, 1 + random.below(200) as u32, |_| random.coin());
            let shape = Question::of_proof(&Proof::about(&board)).unwrap();
            assert!(board.frame().squares().all(|at| shape.is_open([at.x, at.y]) == board.is_open(at)));
            let (x, y) = (random.below(board.cols() as usize) as u32, random.below(3) as u32);
            let width = 1 + random.below((board.cols() - x) as usize) as u32;
            let count = |shade| (x..x + width).filter(|&x| (x + y) % 2 == shade && shape.is_open([x, y])).count();
            assert_eq!(shape.count([x, y], width), [0, 1].map(|shade| count(shade) as i64));
        }
    }
}
