//! A cover seen from the faces of the board.
//!
//! Covers differ by a height on the faces, 0 at the rim (Thurston, 1990). An edge changes when the
//! face on one side of it rises past the other, and which side that is alternates. So a face can
//! rise only together with those that hold it down, and the edges round them all are toggled.

use crate::board::Direction;
use crate::graph::{Cover, Faces};
use crate::random::Random;
use crate::run::Config;

/// Faces and edges are numbered from 0 in reading order. This face surrounds the board.
pub const OUTER: u32 = 0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shift {
    Up,
    Down,
}

#[derive(Clone, Copy)]
struct Edge {
    /// It is toggled when the first rises, or the second sinks.
    faces: [u32; 2],
    is_used: bool,
    is_given: bool,
}

#[derive(Clone, Copy, Default)]
struct Face {
    /// Where its sides begin.
    first: u32,
    /// The number of the last lift that took it in.
    lift: u32,
    /// How many of its sides its rising would toggle, modulo 256.
    rising: u8,
    /// Whether it is a 2×2 block with no given line.
    is_block: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Side {
    pub edge: u32,
    pub beyond: u32,
}

#[derive(Clone)]
pub struct Dual {
    edges: Vec<Edge>,
    /// One more than there are, to end the sides of the last.
    faces: Vec<Face>,
    sides: Vec<Side>,
    /// The [`Cover::edge_index`] of each edge.
    places: Vec<u32>,
    stride: usize,
    lifts: u32,
    /// The faces that [`Dual::plan_lift`] last gathered, and the edges round them.
    pub lifted: Vec<u32>,
    pub outline: Vec<u32>,
    /// The steps taken since this was last cleared.
    pub work: usize,
}

impl Dual {
    /// An edge with the same face on both sides can never change, and is left out.
    pub fn new(cover: &Cover) -> Self {
        let plane = Faces::new(cover);
        let (mut numbers, mut faces) = (vec![u32::MAX; plane.bound()], vec![Face::default()]);
        numbers[Faces::OUTER.0 as usize] = OUTER;
        let (mut edges, mut places) = (Vec::new(), Vec::new());
        for cell in cover.cells() {
            for way in cover.ways(cell).filter(|&way| way <= Direction::South) {
                let mut beside = plane.beside(cell, way).map(|face| {
                    let number = &mut numbers[face.0 as usize];
                    if *number == u32::MAX {
                        *number = faces.len() as u32;
                        faces.push(Face { is_block: true, ..Face::default() });
                    }
                    *number
                });
                let is_used = cover.used(cell).has(way);
                let is_given = is_used && !cover.movable(cell).has(way);
                beside.swap(0, cell.parity() ^ usize::from(is_used));
                if beside[0] != beside[1] {
                    for (place, face) in beside.into_iter().enumerate() {
                        let face = &mut faces[face as usize];
                        face.first += 1;
                        face.rising = face.rising.wrapping_add(u8::from(place == 0));
                        face.is_block &= !is_given && face.first <= 4;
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

    /// Makes the cover that this was built from agree with it.
    pub fn write_to(&self, cover: &mut Cover) {
        for (edge, &place) in self.edges.iter().zip(&self.places) {
            let (cell, way) = Cover::edge_at(place as usize);
            if cover.used(cell).has(way) != edge.is_used {
                cover.toggle(cell, way);
            }
        }
    }

    /// Puts the sides of each face in a random order. The order decides which cycle a move follows, so with a fixed one a
    /// search can meet the same dead end in every run.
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

    /// The face whose rising toggles an edge, and the one whose sinking does.
    #[inline]
    pub fn beside(&self, edge: u32) -> [u32; 2] {
        self.edges[edge as usize].faces
    }

    /// The first edge at or after a random square within `range` rows and columns of `edge`.
    pub fn edge_near(&self, edge: u32, range: usize, random: &mut Random) -> u32 {
        let [east, south] = [(); 2].map(|()| random.below(2 * range + 1) as isize - range as isize);
        let place = self.places[edge as usize] as isize + 2 * (east + south * self.stride as isize);
        self.places.partition_point(|&other| (other as isize) < place).min(self.edges.len() - 1) as u32
    }

    #[inline]
    pub fn is_swap(&self, face: u32) -> bool {
        let Face { is_block, rising, .. } = self.faces[face as usize];
        is_block & (rising % 4 == 0)
    }

    /// Whether an edge is unused, and no swap can bring it in.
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

    /// Gathers the smallest set of faces that can be shifted with `face`. It fails if that holds
    /// `staying` or the outer face, or over `size` faces that are no blocks, or too many in all.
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
            holes += usize::from(!faces[face as usize].is_block);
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
