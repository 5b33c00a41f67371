//! The *question* that a certificate answers: a board, and the conditions on its route. The route is either a circuit
//! or a tour. It must use some edges (the *given lines*) and must avoid some others (the *given crosses*).
//!
//! The open squares are stored as a bit set, which is filled and counted a machine word at a time. Speed matters
//! because a certificate is untrusted, and its run-length encoding can describe a huge board in a few bytes.

use fixedbitset::FixedBitSet;

use super::Halt;
use super::budget::Budget;
use super::file::{Area, Coordinates, Proof, Shade, Tour};
use crate::board::Board;
use crate::text::{counted, list};

/// A question in canonical form: two values are equal if and only if they ask the same question.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Question {
    pub rows: u32,
    pub cols: u32,
    pub open_count: usize,
    open: FixedBitSet,
    /// The walls, as two bits per square: one for its east side and one for its south side. The set is empty if there
    /// is no wall.
    walled: FixedBitSet,
    /// Where the ends of the tour may lie, or `None` if a circuit is sought. Each list of squares in the [`Tour`] is in
    /// reading order.
    pub tour: Option<Tour>,
    /// The given lines, sorted. Each line is a pair of squares, with the upper or left square first.
    pub lines: Vec<[Coordinates; 2]>,
    /// The given crosses, stored like `walled`.
    crossed: FixedBitSet,
}

impl Question {
    /// The question that a proof is about, or `None` if the proof's board is malformed. For example, a board is
    /// malformed if its run-length encoding has the wrong number of squares, or if an end, wall, line or cross lies off
    /// the board.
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
        let (&Proof { rows, cols, .. }, (walled, lines, crossed)) = (proof, Default::default());
        let mut question = Self { rows, cols, open_count, open, walled, tour: proof.tour.clone(), lines, crossed };
        let in_order = |&[a, b]: &[Coordinates; 2]| {
            let [first @ [x, y], second] = [a.min(b), a.max(b)];
            let is_link = second[0] < cols
                && second[1] < rows
                && x.abs_diff(second[0]).checked_add(y.abs_diff(second[1])) == Some(1);
            is_link.then_some([first, second])
        };
        question.lines = proof.lines.iter().map(in_order).collect::<Option<_>>()?;
        question.lines.sort_unstable();
        question.lines.dedup();
        for (link, is_wall) in
            proof.walls.iter().map(|wall| (wall, true)).chain(proof.crosses.iter().map(|cross| (cross, false)))
        {
            let [a, b] = in_order(link)?;
            if question.has_edge(a, b) {
                let index = question.edge_index(a, b);
                let closed = if is_wall { &mut question.walled } else { &mut question.crossed };
                closed.grow(2 * area);
                closed.insert(index);
            }
        }
        if let Some(mut tour) = question.tour.take() {
            for list in [&mut tour.starts, &mut tour.ends, &mut tour.doors] {
                list.sort_unstable_by_key(|&[x, y]| [y, x]);
                list.dedup();
                list.iter().all(|&square| question.is_open(square)).then_some(())?;
            }
            let is_said_once = |one: Option<Coordinates>, list: &[Coordinates]| {
                list.len() != 1
                    && [one.is_some(), !list.is_empty(), !tour.doors.is_empty()].into_iter().filter(|&is| is).count()
                        < 2
            };
            (is_said_once(tour.start, &tour.starts) && is_said_once(tour.end, &tour.ends)).then_some(())?;
            question.tour = Some(tour);
        }
        let [start, end] = question.fixed_ends();
        let are_apart = start.is_none() || start != end || open_count == 1;
        (done == area && are_apart && start.into_iter().chain(end).all(|end| question.is_open(end))).then_some(question)
    }

    pub fn of_board(board: &Board) -> Option<Self> {
        Self::of_proof(&Proof::about(board))
    }

    /// Makes a smaller board from the squares that lie in the given rectangle and satisfy `is_inside`, and asks for
    /// `tour` on that board. The walls, lines and crosses between those squares are kept. In `tour` and in the result,
    /// coordinates are relative to the top left corner of the rectangle.
    pub fn cut_out(
        &self,
        [left, top, cols, rows]: Area,
        is_inside: impl Fn(Coordinates) -> bool,
        tour: Tour,
        budget: &mut Budget,
    ) -> Result<Option<Self>, Halt> {
        budget.spend(60 * (self.lines.len() + tour.listed()))?;
        let (mut runs, mut walls, mut crosses) = (vec![0], Vec::new(), Vec::new());
        let moved = |[x, y]: Coordinates| [x - left, y - top];
        for square @ [x, y] in (top..top + rows).flat_map(|y| (left..left + cols).map(move |x| [x, y])) {
            budget.spend(30)?;
            runs.extend((is_inside(square) != (runs.len() % 2 == 1)).then_some(0));
            runs.last_mut().into_iter().for_each(|run| *run += 1);
            let links = [[x + 1, y], [x, y + 1]].map(|next| [square, next]).into_iter();
            for [a, b] in links.filter(|&[a, b]| is_inside(a) && is_inside(b) && !self.has_edge(a, b)) {
                if self.walled.contains(self.edge_index(a, b)) { &mut walls } else { &mut crosses }
                    .push([a, b].map(moved));
            }
        }
        let lines = self
            .lines
            .iter()
            .filter(|line| line.iter().all(|&end| is_inside(end)))
            .map(|line| line.map(moved))
            .collect();
        Ok(Self::of_proof(&Proof { rows, cols, runs, walls, tour: Some(tour), lines, crosses, ..Proof::default() }))
    }

    /// A copy of this question that asks for `tour`. An edge becomes a given line if `decided(edge)` is `Some(true)`,
    /// and a given cross if `decided(edge)` is `Some(false)`.
    pub fn narrowed(&self, tour: Option<Tour>, decided: impl Fn([Coordinates; 2]) -> Option<bool>) -> Self {
        let mut narrowed = Self { tour, lines: Vec::new(), ..self.clone() };
        narrowed.crossed.grow(2 * self.area());
        for square @ [x, y] in (0..self.cols).flat_map(|x| (0..self.rows).map(move |y| [x, y])) {
            for next in [[x, y + 1], [x + 1, y]].into_iter().filter(|&next| self.has_edge(square, next)) {
                match decided([square, next]) {
                    Some(true) => narrowed.lines.push([square, next]),
                    Some(false) => narrowed.crossed.insert(self.edge_index(square, next)),
                    None => {}
                }
            }
        }
        narrowed
    }

    pub fn fixed_ends(&self) -> [Option<Coordinates>; 2] {
        self.tour.as_ref().map_or([None; 2], |tour| [tour.start, tour.end])
    }

    /// Whether a tour and its reverse count as the same tour. This is so if both ends may lie anywhere, or if both ends
    /// must lie at doors (gaps in the outer wall).
    pub fn is_reversible(&self) -> bool {
        let has_no_lists = |tour: &Tour| tour.starts.is_empty() && tour.ends.is_empty();
        self.fixed_ends() == [None; 2] && self.tour.as_ref().is_some_and(has_no_lists)
    }

    /// Whether the question asks for a tour of a board with just one open square and no given lines. That square alone
    /// is then a tour.
    pub fn has_tour_of_no_moves(&self) -> bool {
        self.tour.is_some() && self.open_count == 1 && self.lines.is_empty()
    }

    /// Splits the question into cases. There is one case for each square in [`Tour::starts`], and the case fixes the
    /// start on that square. If that list is empty, the cases fix the end on each square in [`Tour::ends`] instead.
    /// Yields nothing if the start or the end is already fixed.
    pub fn cases(&self) -> impl Iterator<Item = Self> {
        let tours = self.tour.iter().filter(|_| self.fixed_ends() == [None; 2]).flat_map(|tour| {
            let from = tour.starts.iter().map(|&start| Tour {
                start: Some(start),
                ends: tour.ends.clone(),
                ..Tour::default()
            });
            from.chain(
                tour.ends
                    .iter()
                    .filter(|_| tour.starts.is_empty())
                    .map(|&end| Tour { end: Some(end), ..Tour::default() }),
            )
        });
        tours.map(|tour| Self { tour: Some(tour), ..self.clone() })
    }

    /// This board with a circuit as its goal, and with no given lines or crosses.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub fn plain(&self) -> Self {
        Self { tour: None, lines: Vec::new(), crossed: FixedBitSet::new(), ..self.clone() }
    }

    /// Says in words that this question has `count` routes. Examples are "no circuit" and "exactly 5 tours from (0, 0)
    /// to (2, 1) that keep to its 2 given lines".
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub fn in_words(&self, count: &str) -> String {
        let (number, plural, keep) = match count {
            "0" => ("no".into(), "", "keeps"),
            "1" => ("exactly 1".into(), "", "keeps"),
            _ => (format!("exactly {count}"), "s", "keep"),
        };
        let named =
            |squares: &[Coordinates]| list(&squares.iter().map(|[x, y]| format!("({x}, {y})")).collect::<Vec<_>>());
        let place = |one: Option<Coordinates>, several: &[Coordinates]| match (one, several) {
            (Some(one), _) => named(&[one]),
            (None, []) => "anywhere".into(),
            (None, several) => format!("one of {}", named(several)),
        };
        let route = match &self.tour {
            None => format!("{number} circuit{plural}"),
            Some(tour) if !tour.doors.is_empty() => {
                format!("{number} tour{plural} between two of the doors {}", named(&tour.doors))
            }
            Some(tour) => format!(
                "{number} tour{plural} from {} to {}",
                place(tour.start, &tour.starts),
                place(tour.end, &tour.ends)
            ),
        };
        let given = [
            (self.walled.count_ones(..), "wall"),
            (self.lines.len(), "given line"),
            (self.crossed.count_ones(..), "crossed-out edge"),
        ];
        let given: Vec<String> =
            given.into_iter().filter(|&(count, _)| count > 0).map(|(count, noun)| counted(count, noun)).collect();
        if given.is_empty() { route } else { format!("{route} that {keep} to its {}", given.join(" and ")) }
    }

    /// Whether two neighbouring squares are both open, with no wall and no given cross between them.
    pub fn has_edge(&self, a: Coordinates, b: Coordinates) -> bool {
        self.is_open(a)
            && self.is_open(b)
            && ![&self.walled, &self.crossed].iter().any(|closed| closed.contains(self.edge_index(a, b)))
    }

    fn edge_index(&self, a: Coordinates, b: Coordinates) -> usize {
        2 * self.index(a.min(b)) + usize::from(a[0] == b[0])
    }

    pub fn area(&self) -> usize {
        self.open.len()
    }

    /// The index of a square in reading order.
    pub fn index(&self, [x, y]: Coordinates) -> usize {
        y as usize * self.cols as usize + x as usize
    }

    pub fn is_open(&self, square @ [x, y]: Coordinates) -> bool {
        x < self.cols && y < self.rows && self.open.contains(self.index(square))
    }

    /// Whether a rectangle has a positive width and lies within the board.
    pub fn holds(&self, &[x, y, width, height]: &Area) -> bool {
        width > 0 && x.saturating_add(width) <= self.cols && y.saturating_add(height) <= self.rows
    }

    /// Counts the open squares in a horizontal run of `width` squares that starts at `first`. Returns `[white, black]`.
    pub fn count(&self, first @ [x, y]: Coordinates, width: u32) -> [i64; 2] {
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

/// The chessboard colour of a square.
pub fn shade([x, y]: Coordinates) -> Shade {
    if (x + y) % 2 == 0 { Shade::White } else { Shade::Black }
}

/// The neighbours of a square: east, south, west and north. A coordinate of -1 wraps round to `u32::MAX`, so such a
/// neighbour is never open.
pub fn around([x, y]: Coordinates) -> [Coordinates; 4] {
    [[x + 1, y], [x, y + 1], [x.wrapping_sub(1), y], [x, y.wrapping_sub(1)]]
}

/// The corners of a square, clockwise from the top right. Corners `i` and `(i + 1) % 4` are shared with the neighbour
/// `around(square)[i]`.
pub fn corners([x, y]: Coordinates) -> [Coordinates; 4] {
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
