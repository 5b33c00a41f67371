//! Tests a plane graph against Grinberg's theorem. Give each face the weight (number of sides) − 2. Let n be the
//! number of vertices. For any circuit, the weights of the faces inside the circuit add up to n − 2. The test tries
//! small moduli m. If no set of faces has a total weight congruent to n − 2 modulo m, there is no circuit.
//!
//! The graph is made by contracting parts of the board. If at most three edges leave a region of the board, a circuit
//! passes through the region just once. Such a region is a *room*, and can be contracted. Each vertex of the graph is
//! either a room or a single square.
//!
//! A [`FloorPlan`] divides the board into sets of squares called *pieces*. A room consists of one or more whole pieces.
//! An edge between two pieces is a *passage*.

use super::floor_plan::{FloorPlan, MOST_PASSAGES, Passage};
use crate::argument::GrinbergSum;
use crate::board::{Board, Region};
use crate::graph::{Cover, UnionFind};

/// Moduli up to this value are tried. For a modulus m, a set of residues takes m bits, and is shifted left by up to m
/// bits. The result must fit in a `u128`, so m cannot exceed 64.
const LARGEST_MODULUS: usize = 64;

/// Grinberg's sum for one choice of rooms.
pub struct Sum<'a> {
    plan: &'a FloorPlan,
    /// For each piece, the vertex that contains it. A vertex is identified by the index of its first piece.
    vertices: &'a [u32],
    /// The number of passages at each vertex.
    passages: Vec<usize>,
    /// The number of sides of each face. A side is a passage between two different vertices.
    sides: Vec<usize>,
}

impl<'a> Sum<'a> {
    /// Sets up the sum for a graph in which piece i belongs to the vertex `vertices[i]`. Returns `None` if some vertex
    /// contains several squares but has too many passages to be a room.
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

    /// The passages between two different vertices, each with a flag that says whether it is *forced*. A passage is
    /// forced if one of its vertices has degree 2. Every circuit must use such a passage.
    fn open_passages(&self) -> impl Iterator<Item = (&'a Passage, bool)> + '_ {
        self.plan.passages.iter().filter_map(|passage| {
            let [a, b] = passage.pieces.map(|piece| self.vertices[piece as usize] as usize);
            (a != b).then_some((passage, self.passages[a] == 2 || self.passages[b] == 2))
        })
    }

    /// Finds a modulus m for which no set of faces has a total weight congruent to n − 2. Returns m and a flag. The
    /// flag is true if the refutation needs an extra rule: of the two faces beside a forced passage, exactly one is
    /// inside the circuit.
    pub fn refutation(&self) -> Option<(usize, bool)> {
        let target = self.vertex_count().checked_sub(2)?;
        [false, true].into_iter().find_map(|tied| {
            let choices = self.choices(tied);
            (2..=LARGEST_MODULUS).find(|&modulus| !can_sum_to(&choices, target, modulus)).map(|modulus| (modulus, tied))
        })
    }

    /// Divides the faces into groups that can be placed inside or outside the circuit independently. If `tied` is
    /// false, each face is a group by itself. If `tied` is true, the two faces beside a forced passage are in the same
    /// group, since exactly one of them is inside.
    ///
    /// Placing one face of a group determines where all its other faces lie. So a group has two possible placements.
    /// Returns a pair for each group: the total weight of its inside faces under each placement.
    fn choices(&self, tied: bool) -> Vec<[i64; 2]> {
        // Item 2f stands for "face f is inside", and 2f + 1 for "face f is outside".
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
