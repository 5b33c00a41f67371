//! Finding and repairing a cycle cover (2-factor) by maximum flow. Coloured like a chessboard, the board is bipartite.
//! So a cover is a flow between the two colours, in which every square has capacity two.
//!
//! A square is *short* if it uses too few edges. A short square gains an edge through an augmenting path. Such a path
//! alternates between unused and used edges, and ends on a short square of the other colour. If the search for a path
//! fails, the squares that it reached are one side of a minimum cut. Those squares violate Hall's condition: their
//! neighbours cannot supply all the edges that they need.
//!
//! A *pinned* edge, or *pin*, is an edge that the flow must keep in the cover. Some pins are temporary. Others are
//! permanent, such as the edges that the user requires.

mod augment;
mod counting;
mod enlarge;
mod free_ends;
mod greedy;
mod height;
mod relabel;
#[cfg(any(test, feature = "cli"))]
pub mod residual;
mod seating;

pub use counting::find_cover;

use crate::argument::Balance;
use crate::board::{Board, Colour, Direction, Edge, Ends, Region};
use crate::graph::{Cell, Cover};
use crate::run::{Config, Meter, Stop};
use augment::{Found, PathSearch, SearchOrder};
use relabel::Relabelling;

/// A minimum cut: a region in which the squares of colour `short` cannot all have two edges.
///
/// For example, suppose that `short` is white. Then the cover already uses every edge that leaves the region from a
/// white square. Every edge that leaves the region from a black square is unused or pinned.
#[derive(Clone)]
pub struct Cut {
    pub region: Region,
    pub short: Colour,
}

impl Cut {
    /// The *balance lemma* of the region. Suppose that `short` is white, and consider the edges that leave the region
    /// from black squares. The lemma says that a route uses at most k of these edges. The bound k is computed from the
    /// region's numbers of white and black squares.
    ///
    /// Let p be the number of these edges that are pinned. A cut always has p > k, so no route uses all the pins. If
    /// p = 0, then k < 0, so the board has no route at all.
    pub fn lemma(self, board: &Board) -> Balance {
        Balance::new(board, self.region, self.short.other())
    }
}

/// A cover, with the state that is needed to repair it after edges are forced into it.
pub struct Flow {
    pub cover: Cover,
    /// Every edge toggled by [`Flow::toggle`], in order. The journal is used to undo changes and to list them.
    pub journal: Vec<(Cell, Direction)>,
    ends: Ends,
    search: PathSearch,
    pinned: Vec<Edge>,
    /// The partial assignment from constraint propagation. Every edge that it marks as used is pinned permanently.
    known: Option<Cover>,
    /// A list that includes every open square with fewer than two used edges, and perhaps other squares.
    short: Vec<Cell>,
}

impl Flow {
    /// A flow that starts from `cover`. If any square is short, the caller must complete the cover before using it.
    pub fn new(board: &Board, cover: Cover) -> Self {
        let mut search = PathSearch::new(&cover);
        board.lines().for_each(|line| search.set_pin(&cover, cover.cell(line.first), line.direction, true));
        Self {
            search,
            ends: board.ends(),
            cover,
            journal: Vec::new(),
            pinned: Vec::new(),
            known: None,
            short: Vec::new(),
        }
    }

    #[inline]
    pub fn toggle(&mut self, cell: Cell, direction: Direction) {
        self.cover.toggle(cell, direction);
        self.journal.push((cell, direction));
    }

    /// Undoes all but the first `keep` entries of the journal. The cover must have been complete when the journal had
    /// `keep` entries.
    pub fn undo(&mut self, keep: usize) {
        self.journal[keep..].iter().for_each(|&(cell, direction)| self.cover.toggle(cell, direction));
        if self.ends.any_free() {
            let changed = self.journal[keep..].iter().flat_map(|&(cell, way)| [cell, self.cover.step(cell, way)]);
            let changed: Vec<Cell> = changed.chain(self.short.drain(..)).collect();
            self.cover.find_ends(changed);
        }
        self.journal.truncate(keep);
    }

    /// The edges whose state has changed since the journal had `keep` entries.
    pub fn changes_since(&self, keep: usize) -> Vec<(Cell, Direction)> {
        let mut toggled: Vec<usize> =
            self.journal[keep..].iter().map(|&(cell, way)| self.cover.edge_index(cell, way)).collect();
        toggled.sort_unstable();
        toggled.chunk_by(|a, b| a == b).filter(|same| same.len() % 2 == 1).map(|same| Cover::edge_at(same[0])).collect()
    }

    /// The known state of `edge`: `Some(true)` if every solution uses it, `Some(false)` if no solution does, and `None`
    /// if neither is known.
    pub fn known(&self, edge: Edge) -> Option<bool> {
        let cell = self.cover.cell(edge.first);
        if self.cover.used(cell).without(self.cover.movable(cell)).has(edge.direction) {
            return Some(true);
        }
        let known = self.known.as_ref()?;
        known.decided(cell, edge.direction)
    }

    /// Permanently pins the edges that are used in the partial assignment `known`. The caller must call
    /// [`Flow::enforce`] next, to repair the cover.
    ///
    /// The edges that `known` rules out stay available to the flow. This is deliberate: [`Cut::lemma`] ignores `known`,
    /// so a cut must not depend on an edge being ruled out.
    pub fn hold(&mut self, known: Cover) {
        self.pin_only(&[]);
        self.lift_ends();
        let held = || {
            known
                .cells()
                .flat_map(|cell| known.used(cell).filter(|&way| way <= Direction::South).map(move |way| (cell, way)))
        };
        held().for_each(|(cell, direction)| self.search.set_pin(&known, cell, direction, true));
        held().for_each(|(cell, direction)| self.insert(cell, direction));
        self.known = Some(known);
    }

    /// Replaces the temporary pins by `edges`, and repairs the cover so that it uses them all. Returns an empty list on
    /// success. Otherwise returns cuts which show that no cover uses all the pins. One cut can involve several pins,
    /// because all of `edges` are inserted before the repair begins.
    ///
    /// After a failure, the cover is incomplete until a later call succeeds. A call with no `edges` always succeeds.
    pub fn enforce(&mut self, board: &Board, edges: &[Edge], meter: &mut Meter) -> Result<Vec<Cut>, Stop> {
        meter.spend(edges.len())?;
        self.pin_only(edges);
        let ends = edges.iter().flat_map(|edge| edge.ends());
        let crowded: Region =
            ends.filter(|&end| self.search.pins(self.cover.cell(end)).size() > self.ends.most_edges(end)).collect();
        if !crowded.is_empty() {
            return Ok(crowded
                .squares()
                .map(|at| Cut { region: Region::from_sorted([at]), short: at.colour().other() })
                .collect());
        }
        self.lift_ends();
        edges.iter().for_each(|edge| self.insert(self.cover.cell(edge.first), edge.direction));
        self.repair(board, meter)
    }

    /// Replaces the temporary pins by `edges`. Permanent pins stay.
    pub fn pin_only(&mut self, edges: &[Edge]) {
        let old = std::mem::replace(&mut self.pinned, edges.to_vec());
        for (edges, pinned) in [(&old[..], false), (edges, true)] {
            for &edge in edges {
                let pinned = pinned || self.known(edge) == Some(true);
                self.search.set_pin(&self.cover, self.cover.cell(edge.first), edge.direction, pinned);
            }
        }
    }

    /// Tries to add one edge to a complete cover, and then to repair the cover. The search for the augmenting path
    /// expands at most `reach` squares. Returns whether the repair succeeded. After a failure the cover is unchanged.
    pub fn try_edge(
        &mut self,
        cell: Cell,
        direction: Direction,
        reach: usize,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let is_held = |end| self.cover.used(end).without(self.search.pins(end)).size() == 0;
        if is_held(cell) || is_held(self.cover.step(cell, direction)) {
            return Ok(false);
        }
        let (before, was_pinned) = (self.journal.len(), self.search.pins(cell).has(direction));
        self.search.set_pin(&self.cover, cell, direction, true);
        self.insert(cell, direction);
        // Exactly two squares are short, one of each colour, so one augmenting path repairs both.
        let source = self.short.pop().unwrap_or(cell);
        self.short.clear();
        let mended = matches!(self.augment(source, reach, SearchOrder::Around, meter)?, Found::Path(_));
        self.search.set_pin(&self.cover, cell, direction, was_pinned);
        if !mended {
            self.undo(before);
        }
        debug_assert!(
            self.journal[before..].iter().all(|&(cell, _)| self.cover.is_full(cell)),
            "a square has the wrong number of edges after the repair"
        );
        Ok(mended)
    }

    /// Adds a pinned edge to the cover. If either square of the edge already has enough edges, that square first drops
    /// one of its unpinned edges.
    fn insert(&mut self, cell: Cell, direction: Direction) {
        if self.cover.used(cell).has(direction) {
            return;
        }
        for end in [cell, self.cover.step(cell, direction)] {
            if !self.cover.is_short(end) {
                let dropped = self.cover.used(end).without(self.search.pins(end)).first();
                self.toggle(end, dropped);
                self.short.push(self.cover.step(end, dropped));
            }
        }
        self.toggle(cell, direction);
    }

    /// Gives every short square its missing edges. Returns an empty list on success, and otherwise the cuts that it
    /// found.
    ///
    /// A cut divides the board into two sides. One side has a short white square, and the other has a short black
    /// square. A search from either square finds the cut by visiting that square's whole side. The smaller side is
    /// cheaper to visit, but we do not know which side that is. So searches start from short squares of both colours,
    /// and each search may visit only `limit` squares. The limit grows in each round, so a search of the smaller side
    /// finishes first.
    ///
    /// A search that hits the limit is wasted work. Once the wasted work exceeds an eighth of the board's area, the
    /// limit costs more than it saves, and is removed.
    fn repair(&mut self, board: &Board, meter: &mut Meter) -> Result<Vec<Cut>, Stop> {
        let (mut limit, mut wasted, mut lifted) = (Config::NEARBY, 0, self.begin_repair());
        loop {
            self.short.retain(|&cell| self.cover.is_short(cell));
            if lifted.paths_wanted <= 0 {
                let cut =
                    if self.ends.is_confined() { self.seat_ends(meter) } else { self.place_ends(board, lifted, meter) };
                return Ok(cut?.into_iter().collect());
            } else if self.short.is_empty() {
                return Ok(Vec::new());
            }

            let mut relabelling = (limit > Config::NEARBY).then(|| Relabelling::new(&self.cover, &self.short, meter));
            let mut cuts: Vec<Cut> = Vec::new();
            for index in 0..self.short.len() {
                let source = self.short[index];
                let square = self.cover.square(source);
                let is_within = |cut: &Cut| cut.short == square.colour() && cut.region.contains(square);
                while lifted.paths_wanted > 0
                    && self.cover.is_short(source)
                    && !cuts.iter().rev().take(8).any(is_within)
                {
                    let aim = match &mut relabelling {
                        Some(relabelling) => relabelling.aim(&self.cover, &self.search, source, meter)?,
                        None => SearchOrder::Around,
                    };
                    match self.augment(source, limit, aim, meter)? {
                        Found::Path(_) => {
                            lifted.paths_wanted -= 1;
                            continue;
                        }
                        Found::Nothing => cuts.extend(self.strand(board, source, &mut lifted)),
                        Found::TooFar => wasted += limit,
                    }
                    break;
                }
                if limit > Config::NEARBY && limit < usize::MAX && wasted > self.cover.len() / 8 {
                    break;
                }
            }
            if !cuts.is_empty() {
                return Ok(cuts);
            }
            limit = if wasted > self.cover.len() / 8 { usize::MAX } else { limit.saturating_mul(4) };
        }
    }

    /// The cut formed by the squares that the last search reached. That search must have started from `source` and
    /// found no path.
    fn cut(&self, board: &Board, source: Cell) -> Cut {
        let squares = self.search.reached().map(|cell| self.cover.square(cell));
        let region = Region::of_board(board, squares, self.search.reached().count());
        Cut { region, short: self.cover.square(source).colour() }
    }

    /// Looks for an augmenting path from `source`, and toggles its edges if there is one.
    fn augment(&mut self, source: Cell, limit: usize, aim: SearchOrder, meter: &mut Meter) -> Result<Found, Stop> {
        let found = self.search.run(&self.cover, source, limit, aim, meter)?;
        if let Found::Path(end) = found {
            self.flip(source, end);
        }
        Ok(found)
    }

    /// Toggles every edge on the path that the last search found from `source` to `at`.
    #[inline]
    fn flip(&mut self, source: Cell, mut at: Cell) {
        while at != source {
            let back = self.search.way_back(at);
            self.toggle(at, back);
            at = self.cover.step(at, back);
        }
    }
}
