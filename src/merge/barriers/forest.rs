//! Maintains a spanning forest of the *barrier graph*, in order to count that graph's cycles.
//!
//! Take a cycle cover (2-factor) of the board. A *barrier* is an edge that the cover does not use, and that no 2-opt
//! swap can bring into the cover. The barrier graph has a vertex for each face of the board. Each barrier joins the two
//! faces beside it, as in the planar dual.
//!
//! A barrier that belongs to the forest is a *branch*. Any other barrier is a *closer*, since it closes a cycle of
//! branches. Removing a branch may break that cycle. The closer is not reclassified until [`Forest::retry`] is called
//! on it. So the number of closers is only an upper bound on the number of independent cycles.
//!
//! Each tree is stored as parent pointers. The trees are seldom deep, so a balanced data structure would not be faster.
//! The outer face, which surrounds the board, is always a root.

use super::dual::{Dual, OUTER, Side};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// The edge is not a barrier.
    Open,
    Branch,
    Closer,
}

/// The parent pointer of a root.
const NO_PARENT: Side = Side { edge: u32::MAX, beyond: u32::MAX };

pub struct Forest {
    parents: Vec<Side>,
    /// For each face, the number of its sides that are barriers.
    degrees: Vec<u32>,
    roles: Vec<Role>,
    pub closers: usize,
    /// `old_parents` and `old_roles` are undo logs. They hold the values that were overwritten since the last
    /// [`Forest::commit`].
    old_parents: Vec<(u32, Side)>,
    pub old_roles: Vec<(u32, Role)>,
    /// Scratch space for [`Forest::cycle`]. It holds two paths up to a root, one from each face beside a closer. Each
    /// path is a list of edges.
    climbs: [Vec<u32>; 2],
    /// The number of pointers followed. The caller charges this work to its budget, and resets the count.
    pub hops: usize,
}

impl Forest {
    /// Builds the forest by breadth-first search, so that its trees are as shallow as possible.
    pub fn new(dual: &Dual) -> Self {
        let faces = dual.face_count();
        let mut forest = Self {
            parents: vec![NO_PARENT; faces],
            degrees: vec![0; faces],
            roles: vec![Role::Open; dual.edge_count()],
            closers: 0,
            old_parents: Vec::new(),
            old_roles: Vec::new(),
            climbs: Default::default(),
            hops: 4 * dual.edge_count(),
        };
        let mut queue = std::collections::VecDeque::new();
        for root in OUTER..faces as u32 {
            queue.extend((forest.degrees[root as usize] == 0).then_some(root));
            while let Some(face) = queue.pop_front() {
                for &Side { edge, beyond } in dual.sides(face) {
                    if dual.is_barrier(edge) && forest.role(edge) == Role::Open {
                        let is_new = forest.degrees[beyond as usize] == 0;
                        if is_new {
                            forest.parents[beyond as usize] = Side { edge, beyond: face };
                            queue.push_back(beyond);
                        }
                        forest.assign(dual, edge, if is_new { Role::Branch } else { Role::Closer });
                    }
                }
            }
        }
        forest
    }

    #[inline]
    pub fn role(&self, edge: u32) -> Role {
        self.roles[edge as usize]
    }

    /// The edges that have changed their role to `role` since the last commit, and still have that role.
    pub fn changed_to(&self, role: Role) -> impl DoubleEndedIterator<Item = u32> {
        self.old_roles.iter().map(|&(edge, _)| edge).filter(move |&edge| self.role(edge) == role)
    }

    pub fn add(&mut self, dual: &Dual, edge: u32) {
        let role = if self.link(dual, edge) { Role::Branch } else { Role::Closer };
        self.set_role(dual, edge, role);
    }

    pub fn remove(&mut self, dual: &Dual, edge: u32) {
        for face in dual.beside(edge) {
            if self.parents[face as usize].edge == edge {
                self.set_parent(face, NO_PARENT);
            }
        }
        self.set_role(dual, edge, Role::Open);
    }

    /// If `edge` is a closer that no longer closes a cycle, turns it into a branch.
    pub fn retry(&mut self, dual: &Dual, edge: u32) {
        if self.role(edge) == Role::Closer && self.link(dual, edge) {
            self.set_role(dual, edge, Role::Branch);
        }
    }

    /// Overwrites `cycle` with the edges of the cycle that `closer` closes. The first edge is `closer` itself. The two
    /// faces beside `closer` must still be in the same tree.
    pub fn cycle(&mut self, dual: &Dual, closer: u32, cycle: &mut Vec<u32>) {
        for (climb, mut face) in self.climbs.iter_mut().zip(dual.beside(closer)) {
            climb.clear();
            while let Some(parent) = self.parents.get(face as usize) {
                climb.push(parent.edge);
                face = parent.beyond;
            }
            self.hops += climb.len();
        }
        let [a, b] = &self.climbs;
        let shared = a.iter().rev().zip(b.iter().rev()).take_while(|(a, b)| a == b).count();
        cycle.clear();
        cycle.push(closer);
        [a, b].into_iter().for_each(|climb| cycle.extend_from_slice(&climb[..climb.len() - shared]));
    }

    pub fn commit(&mut self) {
        self.old_parents.clear();
        self.old_roles.clear();
    }

    /// Undoes all changes since the last commit.
    pub fn undo(&mut self, dual: &Dual) {
        while let Some((face, parent)) = self.old_parents.pop() {
            self.parents[face as usize] = parent;
        }
        while let Some((edge, role)) = self.old_roles.pop() {
            self.assign(dual, edge, role);
        }
    }

    /// If the two faces beside `edge` are in different trees, joins the trees by `edge` and returns true.
    fn link(&mut self, dual: &Dual, edge: u32) -> bool {
        let [a, b] = dual.beside(edge);
        let is_alone = |face: u32| face != OUTER && self.degrees[face as usize] == 0;
        let turns_a = match (is_alone(a), is_alone(b)) {
            (false, false) => {
                let [(root_a, depth_a), (root_b, depth_b)] = [a, b].map(|face| self.root(face));
                self.hops += depth_a + depth_b;
                if root_a == root_b {
                    return false;
                }
                root_b == OUTER || root_a != OUTER && depth_a <= depth_b
            }
            (a_is_alone, _) => a_is_alone,
        };
        // Make `face` a child of `beyond`. To keep the rest of its tree attached, reverse the pointers on the path from
        // `face` to its old root.
        let (mut face, beyond) = if turns_a { (a, b) } else { (b, a) };
        let mut parent = Side { edge, beyond };
        while let Some(&old) = self.parents.get(face as usize) {
            self.set_parent(face, parent);
            (parent, face) = (Side { edge: old.edge, beyond: face }, old.beyond);
        }
        true
    }

    /// The root of a face's tree, and the face's depth in that tree.
    #[inline]
    fn root(&self, mut face: u32) -> (u32, usize) {
        let mut depth = 0;
        while self.parents[face as usize].beyond != NO_PARENT.beyond {
            (face, depth) = (self.parents[face as usize].beyond, depth + 1);
        }
        (face, depth)
    }

    #[inline]
    fn set_parent(&mut self, face: u32, parent: Side) {
        self.hops += 2;
        self.old_parents.push((face, std::mem::replace(&mut self.parents[face as usize], parent)));
    }

    #[inline]
    fn set_role(&mut self, dual: &Dual, edge: u32, role: Role) {
        self.old_roles.push((edge, self.role(edge)));
        self.assign(dual, edge, role);
    }

    #[inline]
    fn assign(&mut self, dual: &Dual, edge: u32, role: Role) {
        let old = std::mem::replace(&mut self.roles[edge as usize], role);
        self.closers = self.closers + usize::from(role == Role::Closer) - usize::from(old == Role::Closer);
        for face in dual.beside(edge) {
            let degree = &mut self.degrees[face as usize];
            *degree = *degree + u32::from(old == Role::Open) - u32::from(role == Role::Open);
        }
    }
}
