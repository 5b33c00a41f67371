//! Works out which sets of faces could lie inside a circuit, for a refutation by Grinberg's theorem.
//!
//! The theorem is applied to a plane graph whose n vertices are called *rooms* and whose edges are called *passages*. A
//! face with k edges has a *share* of k − 2. By the theorem, the shares of the faces inside a circuit add up to n − 2.
//! The refutation shows that this equation cannot hold modulo some number, `modulus`. This file finds the possible
//! values of the sum modulo that number.

use std::collections::{BTreeSet, VecDeque};

use super::layout::Layout;
use crate::argument::GrinbergSum;

/// A room with only two passages, and the two faces that meet at that room. A circuit must use both passages, so one of
/// the faces is inside the circuit and the other is outside. The two faces are said to be *tied*.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tie {
    pub room: usize,
    pub faces: [usize; 2],
}

/// A group of faces that are connected by chains of ties. The group is split into two lists, with tied faces always in
/// different lists. All faces of one list are therefore inside the circuit, and all faces of the other list are
/// outside.
///
/// The outer face is always outside. If the group contains the outer face, the lists are ordered so that `faces[0]` is
/// inside the circuit. If the group does not contain the outer face, it is unknown which list is inside.
///
/// The lists omit each face whose share is a multiple of the modulus, because such a face cannot affect the result.
pub struct Group {
    pub faces: [Vec<usize>; 2],
    pub has_outer: bool,
}

/// How a face was reached by the breadth-first search that builds the groups. `list` (0 or 1) says which of the group's
/// two lists the face belongs to. `from` holds the previous face, and the tie that leads from there to this face.
#[derive(Clone, Copy)]
struct Arrival {
    list: usize,
    from: Option<(usize, Tie)>,
}

/// The ties and the groups that the explanation mentions. A tie is left out if the refutation does not need it.
#[derive(Default)]
pub struct Sides {
    pub ties: BTreeSet<Tie>,
    /// A face is listed in exactly one group, unless its share is a multiple of the modulus.
    pub groups: Vec<Group>,
    /// Whether the ties link some faces in a cycle of odd length. The faces of that cycle cannot alternate between
    /// inside and outside, so there is no circuit, whatever the shares are. `groups` is then empty.
    pub is_tangled: bool,
}

impl Sides {
    /// Works out the groups. Ties make the explanation harder to read, so they are used only if the refutation fails
    /// without them.
    pub fn new(proof: &GrinbergSum, layout: &Layout) -> Self {
        let untied = Self::with_ties(proof, layout, &[]);
        if !untied.remainders(proof).contains(&wanted(proof)) {
            return untied;
        }
        let ties =
            layout.rooms.iter().enumerate().filter(|(_, room)| room.passages.len() == 2).filter_map(|(room, own)| {
                Some(Tie { room, faces: layout.passages[own.passages[0]].faces[..].try_into().ok()? })
            });
        Self::with_ties(proof, layout, &ties.collect::<Vec<_>>())
    }

    fn with_ties(proof: &GrinbergSum, layout: &Layout, ties: &[Tie]) -> Self {
        let mut tied = vec![Vec::new(); layout.faces.len()];
        for &tie in ties {
            (0..2).for_each(|side| tied[tie.faces[side]].push((tie.faces[1 - side], tie)));
        }
        let mut reached: Vec<Option<Arrival>> = vec![None; layout.faces.len()];
        let chain = |reached: &[Option<Arrival>], face: usize| {
            let before = |face: usize| reached[face].and_then(|arrival| arrival.from);
            std::iter::successors(before(face), |&(face, _)| before(face)).map(|(_, tie)| tie).collect::<BTreeSet<_>>()
        };
        let outer = layout.faces.iter().position(|face| face.is_outer);
        let mut sides = Self::default();
        for first in outer.into_iter().chain(proof.odd_faces()) {
            if reached[first].is_some() {
                continue;
            }
            reached[first] = Some(Arrival { list: 1, from: None });
            let mut group = Group { faces: Default::default(), has_outer: Some(first) == outer };
            let mut waiting = VecDeque::from([(first, 1)]);
            while let Some((face, list)) = waiting.pop_front() {
                if proof.remainder(face) != 0 {
                    group.faces[list].push(face);
                    sides.ties.extend(chain(&reached, face));
                }
                for &(next, tie) in &tied[face] {
                    match reached[next] {
                        None => {
                            reached[next] = Some(Arrival { list: 1 - list, from: Some((face, tie)) });
                            waiting.push_back((next, 1 - list));
                        }
                        Some(other) if other.list == list => {
                            let ties = &(&chain(&reached, face) ^ &chain(&reached, next)) | &BTreeSet::from([tie]);
                            return Self { ties, groups: Vec::new(), is_tangled: true };
                        }
                        Some(_) => {}
                    }
                }
            }
            group.faces.iter_mut().for_each(|faces| faces.sort_unstable());
            sides.groups.extend(Some(group).filter(|group| group.faces.iter().any(|faces| !faces.is_empty())));
        }
        sides
    }

    /// Every possible value of (sum of the shares of the inside faces) mod `modulus`.
    pub fn remainders(&self, proof: &GrinbergSum) -> BTreeSet<usize> {
        self.groups.iter().fold(BTreeSet::from([0]), |sums, group| {
            let choices = group.choices().iter().map(|faces| remainder(proof, faces));
            choices.flat_map(|more| sums.iter().map(move |sum| (sum + more) % proof.modulus)).collect()
        })
    }
}

impl Group {
    /// The lists that could be inside the circuit: just the first list if the group contains the outer face, and both
    /// lists if it does not.
    pub fn choices(&self) -> &[Vec<usize>] {
        &self.faces[..if self.has_outer { 1 } else { 2 }]
    }
}

/// (Sum of the shares of `faces`) mod `modulus`.
pub fn remainder(proof: &GrinbergSum, faces: &[usize]) -> usize {
    faces.iter().map(|&face| proof.remainder(face)).sum::<usize>() % proof.modulus
}

/// The right-hand side of the theorem's equation: (n − 2) mod `modulus`.
pub fn wanted(proof: &GrinbergSum) -> usize {
    (proof.vertices - 2) % proof.modulus
}
