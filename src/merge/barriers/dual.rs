//! A cycle cover (2-factor) as a height function on the faces of the board's graph. The vertices of that graph are the
//! open squares.
//!
//! A cover gives each face an integer height, and the outer face has height 0 (Thurston, 1990). Each edge has a
//! constant d, and the difference in height across the edge must be d or d + 1. One value means that the edge is used,
//! and the other that it is unused. Exactly one of the edge's two faces can rise by 1 without making the difference
//! invalid. Call that face the edge's *first* face, and the other its *second* face. Raising the first face toggles the
//! edge. After a toggle, the faces exchange roles.
//!
//! A *lift* raises a set of faces by 1, or lowers the set by 1. It toggles the edges on the outline of the set. To
//! keep every difference in height valid, the set must obey two rules:
//!
//! - If a raised set contains the second face of an edge, it must also contain the first face.
//! - If a lowered set contains the first face of an edge, it must also contain the second face.
//!
//! A *given line* is an edge that the user requires, so no lift may toggle it. A face is *small* if it has just four
//! edges, none of which is a given line. Any other face is a *hole*.
//!
//! A *barrier* is an unused edge that no single 2-opt swap can bring into the cover.

use crate::board::Direction;
use crate::graph::{Cover, Faces};
use crate::random::Random;
use crate::run::Config;

/// The index of the face that surrounds the board. The other faces, and the edges, are numbered in reading order.
pub const OUTER: u32 = 0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shift {
    Up,
    Down,
}

#[derive(Clone, Copy)]
struct Edge {
    /// The edge's first face, followed by its second face.
    faces: [u32; 2],
    is_used: bool,
    is_given: bool,
}

#[derive(Clone, Copy, Default)]
struct Face {
    /// The index in `Dual::sides` at which the sides of this face begin.
    first: u32,
    /// The serial number of the last lift that included this face.
    lift: u32,
    /// The number of edges that have this face as their first face, modulo 256.
    rising: u8,
    is_small: bool,
}

/// One side of a face: an edge, and the face on the other side of it.
#[derive(Clone, Copy, Default)]
pub struct Side {
    pub edge: u32,
    pub beyond: u32,
}

#[derive(Clone)]
pub struct Dual {
    edges: Vec<Edge>,
    /// The faces, followed by a sentinel that marks where the sides of the last face end.
    faces: Vec<Face>,
    sides: Vec<Side>,
    /// The [`Cover::edge_index`] of each edge.
    places: Vec<u32>,
    stride: usize,
    lifts: u32,
    /// The faces that [`Dual::plan_lift`] last selected.
    pub lifted: Vec<u32>,
    /// The edges around the `lifted` faces, which the lift toggles.
    pub outline: Vec<u32>,
    /// The amount of work that has been done but not yet charged to the caller's budget.
    pub work: usize,
}

impl Dual {
    /// The dual of a cover. An edge with the same face on both sides can never change, and is left out.
    pub fn new(cover: &Cover) -> Self {
        let plane = Faces::new(cover);
        let (mut numbers, mut faces) = (vec![u32::MAX; plane.bound()], vec![Face::default()]);
        numbers[Faces::OUTER.0 as usize] = OUTER;
        let (mut edges, mut places) = (Vec::new(), Vec::new());
        for cell in cover.cells() {
            for way in cover.directions(cell).filter(|&way| way <= Direction::South) {
                let mut beside = plane.beside(cell, way).map(|face| {
                    let number = &mut numbers[face.0 as usize];
                    if *number == u32::MAX {
                        *number = faces.len() as u32;
                        faces.push(Face { is_small: true, ..Face::default() });
                    }
                    *number
                });
                let is_used = cover.used(cell).has(way);
                let is_given = is_used && !cover.movable(cell).has(way);
                beside.swap(0, cell.colour_index() ^ usize::from(is_used));
                if beside[0] != beside[1] {
                    for (place, face) in beside.into_iter().enumerate() {
                        let face = &mut faces[face as usize];
                        face.first += 1;
                        face.rising = face.rising.wrapping_add(u8::from(place == 0));
                        face.is_small &= !is_given && face.first <= 4;
                    }
                    edges.push(Edge { faces: beside, is_used, is_given });
                    places.push(cover.edge_index(cell, way) as u32);
                }
            }
        }
        faces.push(Face::default());
        let mut end = 0;
        for face in &mut faces {
            end += face.first;
            face.first = end;
        }
        let mut sides = vec![Side::default(); end as usize];
        for (edge, &Edge { faces: [a, b], .. }) in (0..).zip(&edges) {
            for (face, beyond) in [(a, b), (b, a)] {
                faces[face as usize].first -= 1;
                sides[faces[face as usize].first as usize] = Side { edge, beyond };
            }
        }
        let (stride, work) = (cover.stride() as usize, cover.len() + 2 * edges.len());
        Self { edges, faces, sides, places, stride, lifts: 0, lifted: Vec::new(), outline: Vec::new(), work }
    }

    /// Copies the used edges back to the cover that this dual was built from.
    pub fn write_to(&self, cover: &mut Cover) {
        for (edge, &place) in self.edges.iter().zip(&self.places) {
            let (cell, way) = Cover::edge_at(place as usize);
            if cover.used(cell).has(way) != edge.is_used {
                cover.toggle(cell, way);
            }
        }
    }

    /// Shuffles the sides of each face, to randomise the order in which a search explores the dual graph. With a fixed
    /// order, every restart of the search could fail in the same way.
    pub fn shuffle(&mut self, random: &mut Random) {
        for pair in self.faces.windows(2) {
            random.shuffle(&mut self.sides[pair[0].first as usize..pair[1].first as usize]);
        }
        self.work += self.sides.len();
    }

    pub fn face_count(&self) -> usize {
        self.faces.len() - 1
    }

    pub fn edge_count(&self) -> usize {
        self.edges.len()
    }

    #[inline]
    pub fn sides(&self, face: u32) -> &[Side] {
        &self.sides[self.faces[face as usize].first as usize..self.faces[face as usize + 1].first as usize]
    }

    /// The first and the second face beside an edge. Raising the first face toggles the edge, and so does lowering the
    /// second.
    #[inline]
    pub fn beside(&self, edge: u32) -> [u32; 2] {
        self.edges[edge as usize].faces
    }

    /// A random edge near `edge`. Picks a random square within `range` rows and columns of `edge`. Then scans from that
    /// square in reading order, and returns the first edge that it meets.
    pub fn edge_near(&self, edge: u32, range: usize, random: &mut Random) -> u32 {
        let [east, south] = [(); 2].map(|()| random.below(2 * range + 1) as isize - range as isize);
        let place = self.places[edge as usize] as isize + 2 * (east + south * self.stride as isize);
        self.places.partition_point(|&other| (other as isize) < place).min(self.edges.len() - 1) as u32
    }

    /// Whether `face` is small and can rise or sink while no other face moves. Such a lift is a 2-opt swap.
    #[inline]
    pub fn is_swap(&self, face: u32) -> bool {
        let Face { is_small, rising, .. } = self.faces[face as usize];
        is_small & (rising % 4 == 0)
    }

    /// Whether an edge is a barrier: it is unused, and no 2-opt swap can bring it into the cover.
    #[inline]
    pub fn is_barrier(&self, edge: u32) -> bool {
        let Edge { faces: [a, b], is_used, .. } = self.edges[edge as usize];
        !(is_used | self.is_swap(a) | self.is_swap(b))
    }

    #[inline]
    pub fn toggle(&mut self, edge: u32) {
        let Edge { faces, is_used, .. } = &mut self.edges[edge as usize];
        *is_used ^= true;
        faces.reverse();
        for (face, change) in faces.iter().zip([1, -1]) {
            let rising = &mut self.faces[*face as usize].rising;
            *rising = rising.wrapping_add_signed(change);
        }
    }

    /// Finds the smallest lift that moves `face` in the direction `shift`. Stores the lift's faces in `lifted`, and the
    /// edges that it would toggle in `outline`. Returns false if the lift would contain any of these:
    ///
    /// - the outer face, or the face `staying`;
    /// - more than `size` holes;
    /// - more than `size` × [`Config::FACES_PER_HOLE`] faces.
    pub fn plan_lift(&mut self, face: u32, shift: Shift, staying: u32, size: usize) -> bool {
        if self.lifts == u32::MAX {
            self.faces.iter_mut().for_each(|face| face.lift = 0);
            self.lifts = 0;
        }
        self.lifts += 1;
        let Self { edges, faces, sides, lifts, lifted, outline, work, .. } = self;
        let mut holes = 0;
        let mut take_in = |face: u32, faces: &mut [Face], lifted: &mut Vec<u32>| {
            faces[face as usize].lift = *lifts;
            holes += usize::from(!faces[face as usize].is_small);
            lifted.push(face);
            face != OUTER && face != staying && holes <= size && lifted.len() <= size * Config::FACES_PER_HOLE
        };
        lifted.clear();
        outline.clear();
        let (mut is_possible, mut done) = (take_in(face, faces, lifted), 0);
        while is_possible && let Some(&face) = lifted.get(done) {
            done += 1;
            let sides = &sides[faces[face as usize].first as usize..faces[face as usize + 1].first as usize];
            *work += sides.len();
            is_possible = sides.iter().all(|&Side { edge, beyond }| {
                let Edge { faces: beside, is_given, .. } = edges[edge as usize];
                if faces[beyond as usize].lift == *lifts {
                    true
                } else if beside[shift as usize] == face && !is_given {
                    outline.push(edge);
                    true
                } else {
                    take_in(beyond, faces, lifted)
                }
            });
        }
        if is_possible {
            outline.retain(|&edge| faces[edges[edge as usize].faces[1 - shift as usize] as usize].lift != *lifts);
        }
        is_possible
    }
}
