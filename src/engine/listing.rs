//! Listing distinct circuits in memory that does not grow with their number.
//!
//! Blocking each circuit found would keep them all. Instead the search splits: given a circuit and
//! a second one, it fixes an edge in which they differ, lists everything on the second one's side,
//! then comes back for the first one's. Only the path to the current split is kept. A second
//! circuit comes from two swaps where that is easy, and from the SAT loop otherwise.

use std::ops::ControlFlow;

use rustc_hash::FxHashSet;

use super::backtrack;
use crate::argument::{Leaves, Lemma, Refutation};
use crate::board::{Board, Circuit, Direction, Edge};
use crate::graph::{Cell, Cover, Loop, Swap};
use crate::merge::Merger;
use crate::run::{Config, Meter, Outcome, Run, Stage, Stop};
use crate::sat::{self, Clauses, EdgeFormula, Lit, Model, Relaxation, Sat};
use fixedbitset::FixedBitSet;

/// Calls `visit` with every undirected circuit other than `first`, until it breaks off.
pub fn others(
    board: &Board,
    first: &Circuit,
    run: &mut Run,
    mut visit: impl FnMut(Circuit) -> ControlFlow<()>,
) -> Result<(), Stop> {
    let cover = Cover::with_edges(board, first.edges());
    let mut search = Listing { board, cover, fixed: Vec::new(), is_fixed: FxHashSet::default(), oracle: None };
    // For each open split, how many edges were fixed before it, and how its two circuits differ.
    let mut splits: Vec<(usize, Vec<Edge>)> = Vec::new();
    loop {
        if let Some(difference) = search.another(run)? {
            splits.push((search.fixed.len(), difference.clone()));
            search.switch(&difference);
            let circuit = search.cover.circuit(board)?;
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

struct Listing<'a> {
    board: &'a Board,
    /// A circuit that has been listed.
    cover: Cover,
    /// The edges that must stay as `cover` has them.
    fixed: Vec<Edge>,
    is_fixed: FxHashSet<Edge>,
    oracle: Option<Oracle>,
}

impl Listing<'_> {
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
            Some(oracle) if oracle.questions < Config::QUESTIONS_PER_SOLVER => oracle,
            stale => stale.insert(Oracle::new(self.board, &self.cover, run)?),
        };
        oracle.another(self.board, &self.cover, &self.fixed, run)
    }

    /// On a tight board, propagation sees a loop close at once where the SAT loop needs a round for
    /// it. So a brief search comes first, for a small part of what those rounds would cost.
    fn is_plainly_unique(&self, meter: &mut Meter) -> Result<bool, Stop> {
        let mut brief = Meter::new(meter.watch().clone(), Config::BRIEF_SEARCH_PER_SQUARE * self.board.area() as u64);
        let found = backtrack::circuits(self.board, 2, Config::default(), &mut brief);
        meter.spend(brief.steps() as usize)?;
        Ok(found.is_ok_and(|circuits| circuits.len() == 1))
    }

    /// One swap splits the circuit in two, and another elsewhere may join the halves again.
    fn by_swaps(&mut self, meter: &mut Meter) -> Result<Option<Vec<Edge>>, Stop> {
        let places = self.cover.cells().flat_map(|cell| [(cell, Direction::East), (cell, Direction::South)]);
        let splits = places.filter_map(|(cell, along)| {
            self.free_swap(cell, along, if along == Direction::East { Direction::South } else { Direction::East })
        });
        for split in splits.take(Config::SWAP_TRIES).collect::<Vec<_>>() {
            self.cover.swap(split);
            let half: Vec<(Cell, Direction)> = self.cover.around(split[0].0).collect();
            let mut on_half = FixedBitSet::with_capacity(self.cover.len());
            half.iter().for_each(|(cell, _)| on_half.insert(cell.index()));
            let undo = self.edges(split);
            let join = half.iter().find_map(|&(cell, along)| {
                let outward =
                    self.cover.unused(cell).filter(|&way| !on_half.contains(self.cover.step(cell, way).index()));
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
        if board.open_count() > sat::MAX_SQUARES {
            return Err(Stop::TooLarge(sat::MAX_SQUARES));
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

        let mut question = Question { board, known, fixed, formula: &mut self.formula, edges: &self.edges };
        let outcome = sat::refine(&mut question, &mut self.sat, u64::MAX, run)?;
        if outcome.is_open() {
            return Err(Stop::OutOfWork);
        }
        self.sat.assume(&[]);
        self.sat.add(&[!differs]);
        Ok(outcome.found())
    }
}

/// Is there a circuit other than `known` that agrees with it on the `fixed` edges?
struct Question<'a> {
    board: &'a Board,
    known: &'a Cover,
    fixed: &'a [Edge],
    formula: &'a mut EdgeFormula,
    edges: &'a [(Edge, Lit)],
}

impl Relaxation for Question<'_> {
    /// The edges in which it differs.
    type Found = Vec<Edge>;

    fn examine(&mut self, model: &Model, sat: &mut Sat, run: &mut Run) -> Result<Option<Outcome<Vec<Edge>>>, Stop> {
        let board = self.board;
        let used = self.edges.iter().filter(|(_, used)| model.is_true(*used)).map(|&(edge, _)| edge);
        let unmerged = Cover::with_edges(board, used);
        let mut merged = unmerged.clone();
        let loops = Merger::new(&merged).merge_all(&mut merged, &mut run.meter)?;
        let mut regions: Vec<_> = loops.iter().map(|left| left.region(board, &merged)).collect();
        if loops.is_empty() {
            let changed = |edge: &Edge| merged.has(*edge) != self.known.has(*edge);
            let difference: Vec<Edge> = self.edges.iter().map(|&(edge, _)| edge).filter(changed).collect();
            if !difference.is_empty() && !self.fixed.iter().any(changed) {
                return Ok(Some(Outcome::Found(difference)));
            }
            // Merging has led back to the known circuit, or over to another side.
            regions = Loop::all(&unmerged).iter().map(|each| each.region(board, &unmerged)).collect();
        }
        for region in regions {
            let lemma = Lemma::Leaves(Leaves::new(board, region));
            debug_assert!(!lemma.holds(|edge| unmerged.has(edge)), "a lemma cuts off the current model");
            self.formula.add_lemma(sat, &lemma, None);
            run.stats.lemmas += 1;
        }
        Ok(None)
    }

    /// Only the question is refuted, not the board, so there is nothing to record.
    fn refutation(&mut self, _: &mut Run) -> Refutation {
        Refutation::default()
    }
}
