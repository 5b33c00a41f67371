//! Listing distinct circuits in memory that does not grow with their number.
//!
//! Blocking each circuit found would keep them all. Instead the search splits: given a circuit and
//! a second one, it fixes an edge in which they differ, lists everything on the second one's side,
//! then comes back for the first one's. Only the path to the current split is kept. A second
//! circuit comes from two swaps where that is easy, and from the SAT loop otherwise.

use std::ops::ControlFlow;

use rustc_hash::FxHashSet;

use super::backtrack;
use super::cover::{Cell, Cover, Swap};
use super::lemma::{Leaves, Lemma};
use super::loops::Loop;
use super::merge::Merger;
use super::meter::{Meter, Stop};
use super::run::{Run, Stage};
use super::sat::{self, Clauses, EdgeFormula, Lit, Sat};
use crate::board::{Bits, Board, Circuit, Direction, Edge};

/// How many places are tried for a pair of swaps before varisat is asked.
const SWAP_TRIES: usize = 12;
const BRIEF_SEARCH_PER_SQUARE: u64 = 200;
/// A solver is replaced after this many questions, which bounds what it accumulates.
const QUESTIONS_PER_SOLVER: usize = 256;

/// Calls `visit` with every undirected circuit other than `first`, until it breaks off.
pub fn others(
    board: &Board,
    first: &Circuit,
    run: &mut Run,
    mut visit: impl FnMut(Circuit) -> ControlFlow<()>,
) -> Result<(), Stop> {
    let cover = Cover::with_edges(board, first.edges());
    let mut search = Search { board, cover, fixed: Vec::new(), is_fixed: FxHashSet::default(), oracle: None };
    // For each open split, how many edges were fixed before it, and how its two circuits differ.
    let mut splits: Vec<(usize, Vec<Edge>)> = Vec::new();
    loop {
        if let Some(difference) = search.another(run)? {
            splits.push((search.fixed.len(), difference.clone()));
            search.switch(&difference);
            let circuit = Circuit::new(board, search.cover.moves(board)).map_err(|_| Stop::Fault)?;
            if visit(circuit).is_break() {
                return Ok(());
            }
        } else if let Some((fixed_before, difference)) = splits.pop() {
            search.fixed.drain(fixed_before..).for_each(|edge| _ = search.is_fixed.remove(&edge));
            search.switch(&difference);
        } else {
            return Ok(());
        }
    }
}

struct Search<'a> {
    board: &'a Board,
    /// A circuit that has been listed.
    cover: Cover,
    /// The edges that must stay as `cover` has them.
    fixed: Vec<Edge>,
    is_fixed: FxHashSet<Edge>,
    oracle: Option<Oracle>,
}

impl Search<'_> {
    /// Moves to the other circuit of a split, and keeps to its side.
    fn switch(&mut self, difference: &[Edge]) {
        difference.iter().for_each(|edge| self.cover.toggle(self.cover.cell(edge.first), edge.direction));
        self.fixed.push(difference[0]);
        self.is_fixed.insert(difference[0]);
    }

    /// The edges in which some other circuit differs, none of them fixed.
    fn another(&mut self, run: &mut Run) -> Result<Option<Vec<Edge>>, Stop> {
        if let Some(difference) = self.by_swaps(&mut run.meter)? {
            return Ok(Some(difference));
        }
        if self.fixed.is_empty() && self.is_plainly_unique(&mut run.meter)? {
            return Ok(None);
        }
        let oracle = match &mut self.oracle {
            Some(oracle) if oracle.questions < QUESTIONS_PER_SOLVER => oracle,
            stale => stale.insert(Oracle::new(self.board, &self.cover, run)?),
        };
        oracle.another(self.board, &self.cover, &self.fixed, run)
    }

    /// On a tight board, propagation sees a loop close at once where the SAT loop needs a round for
    /// it. So a brief search comes first, for a small part of what those rounds would cost.
    fn is_plainly_unique(&self, meter: &mut Meter) -> Result<bool, Stop> {
        let mut brief = Meter::new(meter.watch().clone(), BRIEF_SEARCH_PER_SQUARE * self.board.area() as u64);
        let found = backtrack::circuits(self.board, 2, &mut brief);
        meter.spend(brief.steps() as usize)?;
        Ok(found.is_ok_and(|circuits| circuits.len() == 1))
    }

    /// One swap splits the circuit in two, and another elsewhere may join the halves again.
    fn by_swaps(&mut self, meter: &mut Meter) -> Result<Option<Vec<Edge>>, Stop> {
        let places = self.cover.cells().flat_map(|cell| [(cell, Direction::East), (cell, Direction::South)]);
        let splits = places.filter_map(|(cell, along)| {
            self.free_swap(cell, along, if along == Direction::East { Direction::South } else { Direction::East })
        });
        for split in splits.take(SWAP_TRIES).collect::<Vec<_>>() {
            self.cover.swap(split);
            let half: Vec<(Cell, Direction)> = self.cover.around(split[0].0).collect();
            let mut on_half = Bits::new(self.cover.len());
            half.iter().for_each(|(cell, _)| _ = on_half.insert(cell.index()));
            let undo = self.edges(split);
            let join = half.iter().find_map(|&(cell, along)| {
                let outward = self.cover.unused(cell).filter(|&way| !on_half.get(self.cover.step(cell, way).index()));
                let mut swaps = outward.filter_map(|across| self.free_swap(cell, along, across));
                swaps.find(|&swap| self.edges(swap).iter().any(|edge| !undo.contains(edge)))
            });
            self.cover.swap(split);
            meter.spend(self.cover.len())?;
            if let Some(join) = join.map(|join| self.edges(join)) {
                let toggled_once = |edge: &Edge| undo.contains(edge) != join.contains(edge);
                return Ok(Some(undo.into_iter().chain(join).filter(toggled_once).collect()));
            }
        }
        Ok(None)
    }

    fn edges(&self, swap: Swap) -> [Edge; 4] {
        swap.map(|(cell, direction)| Edge::new(self.cover.square(cell), direction))
    }

    fn free_swap(&self, cell: Cell, along: Direction, across: Direction) -> Option<Swap> {
        let is_free = |&swap: &Swap| !self.edges(swap).iter().any(|edge| self.is_fixed.contains(edge));
        self.cover.swap_at(cell, along, across).filter(is_free)
    }
}

/// The SAT loop over undirected edges, so that a circuit is not found again backwards.
struct Oracle {
    sat: Sat,
    formula: EdgeFormula,
    edges: Vec<(Edge, Lit)>,
    questions: usize,
}

impl Oracle {
    fn new(board: &Board, hint: &Cover, run: &mut Run) -> Result<Self, Stop> {
        if board.open_count() > sat::encode::MAX_SQUARES {
            return Err(Stop::TooLarge(sat::encode::MAX_SQUARES));
        }
        run.enter(Stage::Sat);
        let (mut sat, mut formula, mut edges) = (Sat::new(run), EdgeFormula::default(), Vec::new());
        for square in board.open_squares() {
            formula.add_square(&mut sat, board, square, Some(hint));
            let forward = [Direction::East, Direction::South].map(|direction| Edge::new(square, direction));
            edges.extend(forward.into_iter().filter_map(|edge| Some((edge, formula.get(edge)?))));
            sat.account(run)?;
        }
        Ok(Self { sat, formula, edges, questions: 0 })
    }

    fn another(
        &mut self,
        board: &Board,
        known: &Cover,
        fixed: &[Edge],
        run: &mut Run,
    ) -> Result<Option<Vec<Edge>>, Stop> {
        self.questions += 1;
        let dropped: Vec<Lit> =
            self.edges.iter().filter(|(edge, _)| known.has(*edge)).map(|&(_, used)| !used).collect();
        let differs = self.sat.guarded(|sat| sat.add(&dropped));
        let literals = self.formula.literals(&mut self.sat, fixed.iter().copied(), None);
        let as_known = fixed.iter().zip(literals).map(|(&edge, used)| if known.has(edge) { used } else { !used });
        self.sat.assume(&as_known.chain([differs]).collect::<Vec<_>>());

        let mut found = None;
        while found.is_none()
            && let Some(model) = self.sat.decide(run)?
        {
            let unmerged = Cover::with_edges(
                board,
                self.edges.iter().filter(|(_, used)| model.is_true(*used)).map(|&(edge, _)| edge),
            );
            let mut merged = unmerged.clone();
            let loops = Merger::new(&merged).merge_all(&mut merged, &mut run.meter)?;
            let mut regions: Vec<_> = loops.iter().map(|left| left.region(board, &merged)).collect();
            if loops.is_empty() {
                let changed = |edge: &Edge| merged.has(*edge) != known.has(*edge);
                let difference: Vec<Edge> = self.edges.iter().map(|&(edge, _)| edge).filter(changed).collect();
                // Merging may have led back to the known circuit, or over to another side.
                if difference.is_empty() || fixed.iter().any(changed) {
                    regions = Loop::all(&unmerged).iter().map(|each| each.region(board, &unmerged)).collect();
                } else {
                    found = Some(difference);
                }
            }
            for region in regions {
                self.formula.add_lemma(&mut self.sat, &Lemma::Leaves(Leaves::new(board, region)), None);
                run.stats.lemmas += 1;
            }
        }
        self.sat.assume(&[]);
        self.sat.add(&[!differs]);
        Ok(found)
    }
}
