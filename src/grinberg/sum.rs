//! Tests a plane graph against Grinberg's theorem. Give each face the weight (number of sides) − 2. Let n be the
//! number of vertices. For any circuit, the weights of the faces inside the circuit add up to n − 2. The test tries
//! small moduli m. If no set of faces has a total weight congruent to n − 2 modulo m, there is no circuit.
//!
//! The graph is made by contracting parts of the board. If at most three edges leave a set of squares, a circuit passes
//! through the set just once. Such a set is a *room*, and can be contracted. Each vertex of the graph is either a room
//! or a single square.
//!
//! The rooms are built from a [`FloorPlan`], which divides the board into sets of squares called *pieces*. Each room is
//! a union of pieces. An edge between two pieces is a *passage*.

use super::floor_plan::{FloorPlan, MOST_PASSAGES, Passage};
use crate::argument::GrinbergSum;
use crate::board::{Board, Region};
use crate::graph::{Cover, UnionFind};

/// The largest modulus that is tried. For a modulus m, [`can_sum_to`] stores a set of residues in m bits, and shifts
/// the set left by up to m bits. The result must fit in a `u128`, so m cannot exceed 64.
const LARGEST_MODULUS: usize = 64;

/// The graph that results from one choice of rooms, with the counts that Grinberg's theorem needs.
pub struct Sum<'a> {
    plan: &'a FloorPlan,
    /// For each piece, the vertex that contains it. A vertex is identified by the index of its first piece.
    vertices: &'a [u32],
    /// The degree of each vertex: the number of passages that join it to other vertices.
    passages: Vec<usize>,
    /// The number of sides of each face. Only a passage between two different vertices counts as a side.
    sides: Vec<usize>,
}

impl<'a> Sum<'a> {
    /// Sets up the graph in which piece i belongs to the vertex `vertices[i]`. Returns `None` if some vertex is neither
    /// a single square nor a room.
    pub fn new(plan: &'a FloorPlan, vertices: &'a [u32]) -> Option<Self> {
        let mut count = Self { plan, vertices, passages: vec![0; vertices.len()], sides: vec![0; plan.faces] };
        for passage in &plan.passages {
            let [a, b] = passage.pieces.map(|piece| vertices[piece as usize]);
            if a != b {
                [a, b].into_iter().for_each(|vertex| count.passages[vertex as usize] += 1);
                passage.faces.into_iter().for_each(|face| count.sides[face as usize] += 1);
            }
        }
        let is_fit = |piece: u32| {
            let vertex = vertices[piece as usize];
            (1..=MOST_PASSAGES).contains(&count.passages[vertex as usize]) || vertex == piece && plan.size(piece) == 1
        };
        plan.pieces().all(is_fit).then_some(count)
    }

    fn vertex_count(&self) -> usize {
        self.passages.iter().filter(|&&passages| passages > 0).count()
    }

    /// The passages between two different vertices, each with a flag that says whether it is *forced*. If a vertex has
    /// degree 2, every circuit uses both of its passages, so both are forced.
    fn open_passages(&self) -> impl Iterator<Item = (&'a Passage, bool)> + '_ {
        self.plan.passages.iter().filter_map(|passage| {
            let [a, b] = passage.pieces.map(|piece| self.vertices[piece as usize] as usize);
            (a != b).then_some((passage, self.passages[a] == 2 || self.passages[b] == 2))
        })
    }

    /// Finds a modulus m for which no set of faces has a total weight congruent to n − 2. Returns `(m, tied)`. `tied`
    /// is true if the refutation needs this extra rule: exactly one of the two faces beside a forced passage is inside
    /// the circuit.
    pub fn refutation(&self) -> Option<(usize, bool)> {
        let target = self.vertex_count().checked_sub(2)?;
        [false, true].into_iter().find_map(|tied| {
            let choices = self.choices(tied);
            (2..=LARGEST_MODULUS).find(|&modulus| !can_sum_to(&choices, target, modulus)).map(|modulus| (modulus, tied))
        })
    }

    /// Divides the faces into groups, so that each group can be placed independently of the other groups. To *place* a
    /// face is to choose whether it is inside or outside the circuit. If `tied` is false, each face is a group by
    /// itself. If `tied` is true, the two faces beside a forced passage are in the same group, since exactly one of
    /// them is inside.
    ///
    /// Placing one face of a group places all its other faces, so a group has two possible placements. For each group,
    /// returns `[weight inside under the first placement, weight inside under the second]`.
    fn choices(&self, tied: bool) -> Vec<[i64; 2]> {
        // In `same`, item 2f stands for "face f is inside", and item 2f + 1 for "face f is outside".
        let mut same = UnionFind::new(2 * self.sides.len());
        for (passage, _) in self.open_passages().filter(|&(_, is_used)| tied && is_used) {
            let [a, b] = passage.faces.map(|face| 2 * face);
            if same.find(a) != same.find(b) {
                same.join(a, b + 1);
                same.join(a + 1, b);
            }
        }
        let mut choices = vec![[0; 2]; self.sides.len()];
        for (face, &sides) in (0..).zip(&self.sides).filter(|(_, sides)| **sides > 0) {
            let first = same.find(2 * face) as usize;
            choices[first / 2][first % 2] += sides as i64 - 2;
        }
        choices.retain(|&choice| choice != [0; 2]);
        choices
    }

    pub fn into_lemma(self, board: &Board, cover: &Cover, modulus: usize, tied: bool) -> GrinbergSum {
        let mut squares = vec![Vec::new(); self.vertices.len()];
        for square in board.open_squares().filter(|&square| cover.directions(cover.cell(square)).0 != 0) {
            squares[self.vertices[self.plan.piece_of(cover.cell(square)) as usize] as usize].push(square);
        }
        let rooms: Vec<Region> = squares.into_iter().filter(|room| room.len() > 1).map(Region::from_sorted).collect();
        let (mut faces, mut opposite, mut numbers) = (Vec::new(), Vec::new(), vec![None; self.sides.len()]);
        for (passage, is_used) in self.open_passages() {
            let [a, b] = passage.faces.map(|face| {
                let face = *numbers[face as usize].get_or_insert(faces.len());
                faces.resize(faces.len().max(face + 1), Vec::new());
                faces[face].push(passage.edge);
                face
            });
            opposite.extend((tied && is_used && a != b).then_some([a.min(b), a.max(b)]));
        }
        opposite.sort_unstable();
        opposite.dedup();
        GrinbergSum { region: Region::union(&rooms), rooms, vertices: self.vertex_count(), faces, opposite, modulus }
    }
}

/// Whether one number can be chosen from each pair so that the sum is congruent to `target` modulo `modulus`.
fn can_sum_to(choices: &[[i64; 2]], target: usize, modulus: usize) -> bool {
    let all = u128::MAX >> (128 - modulus);
    let mut sums = 1;
    for choice in choices {
        let [a, b] = choice.map(|number| sums << number.rem_euclid(modulus as i64));
        sums = ((a | b) | (a | b) >> modulus) & all;
        if sums == all {
            return true;
        }
    }
    sums >> (target % modulus) & 1 == 1
}
