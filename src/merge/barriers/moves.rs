//! The moves of a local search that turns a cycle cover (2-factor) into a single loop.
//!
//! A *barrier* is an unused edge that no 2-opt swap can bring into the cover. In the planar dual graph, a barrier joins
//! the two faces beside it. Barriers can form a cycle in the dual graph, and no swap can merge a loop inside that cycle
//! with a loop outside it. So the search tries to break every such cycle. In the rest of this file, *cycle* means a
//! cycle of barriers, and the cycles of the cover are called loops.
//!
//! The search maintains a spanning forest of the barriers. Each barrier that is not in the forest closes a cycle, and
//! is called a *closer*.
//!
//! Each face has an integer height, and the heights of the two faces beside an edge determine whether the edge is used
//! (see [`super::dual`]). A *lift* raises or lowers a set of faces by one, which toggles each edge on the outline of
//! that set. A *move* is a short sequence of lifts. Its first lift brings a chosen barrier into the cover.

use super::dual::{Dual, OUTER, Shift};
use super::forest::{Forest, Role};
use crate::random::Random;
use crate::run::{Config, Meter, Stop};

/// Limits on the size of one move.
#[derive(Clone, Copy)]
pub struct Reach {
    /// The most *holes* that one lift may include. A face is a hole if it has more than four edges, or if the user
    /// requires the route to use one of its edges.
    pub holes: usize,
    /// A move may make at most this many lifts after its first lift.
    pub extensions: usize,
}

/// A cover with its barriers. The search tries to break one cycle at a time, which is called the *current cycle*.
pub struct Barriers {
    pub dual: Dual,
    pub forest: Forest,
    pub random: Random,
    /// The edges of the current cycle, with its closer first. The list is empty once the cycle is broken.
    pub cycle: Vec<u32>,
    /// If true, the search favours long cycles: it sometimes rejects a move that shortens the current cycle. This helps
    /// because a cycle often cannot be broken until it has grown far enough to touch other barriers.
    pub is_stretching: bool,
    /// A list that includes every closer. It may also include edges that are no longer closers.
    closers: Vec<u32>,
    is_on_cycle: Vec<bool>,
    /// The edges that the current move has toggled.
    toggled: Vec<u32>,
    /// Whether the current move has removed a barrier from the current cycle.
    has_cut: bool,
    /// Scratch space for the edges that a lift might have turned into barriers, or into non-barriers.
    affected: Vec<u32>,
    /// Scratch space for the cycle that was traced last.
    found: Vec<u32>,
    /// A scratch flag for each face, false between uses.
    is_near: Vec<bool>,
}

impl Barriers {
    pub fn new(dual: Dual, random: Random) -> Self {
        let forest = Forest::new(&dual);
        Self {
            closers: (0..dual.edge_count() as u32).filter(|&edge| forest.role(edge) == Role::Closer).collect(),
            is_on_cycle: vec![false; dual.edge_count()],
            is_near: vec![false; dual.face_count()],
            dual,
            forest,
            random,
            cycle: Vec::new(),
            is_stretching: false,
            toggled: Vec::new(),
            has_cut: false,
            affected: Vec::new(),
            found: Vec::new(),
        }
    }

    /// The closers, in a random order.
    pub fn closers(&mut self) -> Vec<u32> {
        self.closers.retain(|&edge| self.forest.role(edge) == Role::Closer);
        self.closers.sort_unstable();
        self.closers.dedup();
        self.random.shuffle(&mut self.closers);
        self.closers.clone()
    }

    /// Makes the cycle of `closer` the current cycle. If `closer` no longer closes a cycle, the current cycle becomes
    /// empty.
    pub fn switch_to(&mut self, closer: u32) {
        self.forest.retry(&self.dual, closer);
        self.find_cycle(Some(closer).filter(|&closer| self.forest.role(closer) == Role::Closer));
        self.adopt_cycle();
    }

    pub fn charge(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        meter.spend(std::mem::take(&mut self.dual.work) + std::mem::take(&mut self.forest.hops) / Config::HOPS_PER_STEP)
    }

    /// Tries to bring the barrier `edge` into the cover, and returns whether the move was kept. If one lift of the move
    /// creates a new cycle, the next lift tries to break that cycle at a nearby edge. If the move ends with more cycles
    /// than it began with, it is undone.
    pub fn try_move(&mut self, edge: u32, shift: Shift, reach: Reach) -> bool {
        self.begin_move();
        let before = self.forest.closers;
        if !self.bring_in(edge, shift, reach.holes) {
            return false;
        }
        let mut seen = 0;
        for _ in 0..reach.extensions {
            let from = std::mem::replace(&mut seen, self.forest.old_roles.len());
            if self.forest.closers <= before || !self.extend(from, shift, reach.holes) {
                break;
            }
        }
        let is_kept = self.forest.closers <= before && self.follow_cycle(self.forest.closers < before);
        if is_kept {
            self.closers.extend(self.forest.changed_to(Role::Closer));
        } else {
            self.toggled.iter().for_each(|&edge| self.dual.toggle(edge));
            self.forest.undo(&self.dual);
        }
        is_kept
    }

    /// Forgets the current cycle and brings a barrier into the cover, even if that creates new cycles. Tests call this
    /// method to create cycles.
    #[cfg(test)]
    pub fn force_move(&mut self, edge: u32, shift: Shift, holes: usize) {
        self.find_cycle(None);
        self.adopt_cycle();
        self.begin_move();
        self.bring_in(edge, shift, holes);
        self.closers.extend(self.forest.changed_to(Role::Closer));
    }

    fn begin_move(&mut self) {
        self.forest.commit();
        self.toggled.clear();
        self.has_cut = false;
    }

    /// Makes the smallest lift that brings `edge` into the cover, and updates the forest. Returns false if there is no
    /// such lift with at most `holes` holes.
    fn bring_in(&mut self, edge: u32, shift: Shift, holes: usize) -> bool {
        let Self { dual, forest, affected, .. } = self;
        let beside = dual.beside(edge);
        if !dual.plan_lift(beside[shift as usize], shift, beside[1 - shift as usize], holes) {
            return false;
        }
        let first = self.toggled.len();
        self.toggled.extend(&dual.outline);
        affected.clone_from(&dual.outline);
        let mut note_swaps = |dual: &Dual| {
            for face in dual.outline.iter().flat_map(|&edge| dual.beside(edge)).filter(|&face| dual.is_swap(face)) {
                affected.extend(dual.sides(face).iter().map(|side| side.edge));
            }
        };
        note_swaps(dual);
        self.toggled[first..].iter().for_each(|&edge| dual.toggle(edge));
        note_swaps(dual);
        dual.work += 3 * dual.outline.len() + affected.len();

        // Remove edges from the forest before adding any. Otherwise an added edge could be marked as a closer because
        // of a cycle that is about to disappear.
        let earlier = forest.old_roles.len();
        affected.retain(|&edge| {
            let (was, is) = (forest.role(edge) != Role::Open, dual.is_barrier(edge));
            if was & !is {
                forest.remove(dual, edge);
                self.has_cut |= self.is_on_cycle[edge as usize];
            }
            is & !was
        });
        for &edge in affected.iter() {
            if forest.role(edge) == Role::Open {
                forest.add(dual, edge);
            }
        }
        (0..earlier).for_each(|place| forest.retry(dual, forest.old_roles[place].0));
        self.cycle.first().into_iter().filter(|_| self.has_cut).for_each(|&closer| forest.retry(dual, closer));
        true
    }

    /// Extends a move by bringing an edge of the newest cycle into the cover, and returns whether that was possible.
    /// `forest.old_roles[from..]` lists the edges that the latest lift changed in the forest. Only edges that share an
    /// inner face with a listed edge are tried.
    fn extend(&mut self, from: usize, shift: Shift, holes: usize) -> bool {
        let newest = self.forest.changed_to(Role::Closer).next_back();
        self.find_cycle(newest);
        let Self { dual, forest, found, is_near, .. } = self;
        let changed = || forest.old_roles[from..].iter().flat_map(|&(edge, _)| dual.beside(edge));
        changed().for_each(|face| is_near[face as usize] = true);
        is_near[OUTER as usize] = false;
        found.retain(|&edge| dual.beside(edge).iter().any(|&face| is_near[face as usize]));
        changed().for_each(|face| is_near[face as usize] = false);
        while let Some(edge) = self.random.take(&mut self.found) {
            if self.bring_in(edge, shift, holes) {
                return true;
            }
        }
        false
    }

    /// Traces the current cycle again after a move, and returns whether the move is accepted. `has_gained` says whether
    /// the move reduced the number of cycles.
    ///
    /// A move can be rejected only if `is_stretching` is true and `has_gained` is false. If such a move shortened the
    /// current cycle by k edges, it is accepted with probability (1 − 1/n)^k, where n is [`Config::SHORTENING_ODDS`].
    fn follow_cycle(&mut self, has_gained: bool) -> bool {
        if !self.has_cut {
            return true;
        }
        let old = self.cycle.first().copied().filter(|&closer| self.forest.role(closer) == Role::Closer);
        self.find_cycle(old.or_else(|| self.forest.changed_to(Role::Closer).next_back().filter(|_| !has_gained)));
        let mut lost = self.found.len()..self.cycle.len();
        if self.is_stretching && !has_gained && lost.any(|_| self.random.below(Config::SHORTENING_ODDS) == 0) {
            return false;
        }
        self.adopt_cycle();
        true
    }

    fn find_cycle(&mut self, closer: Option<u32>) {
        self.found.clear();
        closer.into_iter().for_each(|closer| self.forest.cycle(&self.dual, closer, &mut self.found));
        self.forest.hops += self.found.len();
    }

    fn adopt_cycle(&mut self) {
        self.cycle.iter().for_each(|&edge| self.is_on_cycle[edge as usize] = false);
        std::mem::swap(&mut self.cycle, &mut self.found);
        self.cycle.iter().for_each(|&edge| self.is_on_cycle[edge as usize] = true);
    }
}
