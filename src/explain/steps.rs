//! Turns deductions about a route into numbered steps in words. Each step can be shown in one picture.
//!
//! There are three main kinds of deduction:
//!
//! - A *colour count* compares the numbers of white and black squares in a region. It gets a step of its own.
//! - A *supposition* assumes that an edge is used or ruled out, to derive a contradiction. It begins a new step.
//! - A *forced move* decides edges by unit propagation. Consecutive forced moves share one step.
//!
//! If a forced move rules out an edge because the edge would close a subtour, the picture shows that subtour. If two
//! such subtours overlap, they are shown in separate steps.

use std::collections::VecDeque;
use std::fmt;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::counts::count_in_words;
use super::question::given_edges_in_words;
use super::{MOST_PANELS, name_of};
use crate::argument::{CutLemma, Deduction, Rule};
use crate::board::{Board, Colour, Edge, Ends, Region, Square};
use crate::text::list;

/// How many pending forced moves are compared when choosing which to describe next. A move near the previous move is
/// preferred, so that the text does not jump about the board. A higher limit gives fewer jumps, but takes more time.
const MOVES_COMPARED: usize = 200;
/// The greatest distance, in squares, at which a move counts as near the previous move. If no pending move is near, the
/// text continues with the move that was deduced first.
const NEAR: u32 = 4;

/// One step of an argument. Its `Display` output is a few sentences.
#[derive(Clone, Debug, Default)]
pub struct Step {
    text: String,
    depth: usize,
    /// The edges that the step decides, in the same order as in its text, each with whether it is used.
    pub(crate) facts: Vec<(Edge, bool)>,
    /// If the step is a colour count, this holds the region and a colour c. The count is about the edges that leave the
    /// region from squares of colour c.
    pub(super) region: Option<(Arc<CutLemma>, Colour)>,
    /// The squares at which the step forces edges, in order.
    pub(super) forcing: Vec<Square>,
    /// The subtours that the step prevents from closing. No two share a square, so one picture can show them all.
    pub(super) loops: Vec<EarlyLoop>,
    /// Whether this step lists the edges that the user marked as used or unused.
    pub(super) gives: bool,
    /// Whether the step begins a supposition. If so, the first item of `facts` is the assumption.
    pub(crate) supposes: bool,
    /// The squares at which the step reaches a contradiction, or `None` if it reaches none. If the contradiction comes
    /// from a colour count, the list is empty.
    pub(super) fault: Option<Vec<Square>>,
}

/// A subtour that one more edge would close. For a tour, this type also covers a path that would connect the tour's two
/// ends without visiting every square.
#[derive(Clone, Debug)]
pub(super) struct EarlyLoop {
    pub squares: Region,
    /// The edges of the loop or path, with the closing edge first.
    pub edges: Vec<Edge>,
    joins_ends: bool,
}

impl Step {
    /// A step that makes one deduction and is displayed as `text`.
    pub(super) fn of_deduction(deduction: &Deduction, text: String) -> Self {
        Self { text, facts: conclusions(deduction).collect(), ..Self::default() }
    }

    /// The number of suppositions that are in force at this step. If the step itself makes a supposition, that is
    /// included.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// The edges that are used, according to this step's deductions or its supposition. Each edge is a pair of squares.
    pub fn used(&self) -> impl Iterator<Item = [Square; 2]> + '_ {
        self.facts.iter().filter(|(_, used)| *used).map(|(edge, _)| edge.ends())
    }

    /// The edges that are ruled out, according to this step's deductions or its supposition. Each edge is a pair of
    /// squares.
    pub fn lost(&self) -> impl Iterator<Item = [Square; 2]> + '_ {
        self.facts.iter().filter(|(_, used)| !used).map(|(edge, _)| edge.ends())
    }

    /// If the step counts the white and black squares of a region, these are the region's squares, in reading order.
    /// For any other step, the iterator is empty.
    pub fn region(&self) -> impl Iterator<Item = Square> + '_ {
        self.region.iter().flat_map(|(cut, _)| cut.region.squares())
    }

    /// The subtours that the step prevents. Each is a list of edges. The first edge would close the subtour, so the
    /// step rules that edge out. For a tour, a list can also be a path that would connect the tour's two ends without
    /// visiting every square.
    pub fn loops(&self) -> impl Iterator<Item = Vec<[Square; 2]>> + '_ {
        self.loops.iter().map(|early| early.edges.iter().map(|edge| edge.ends()).collect())
    }

    /// Whether the step ends in a contradiction. The contradiction refutes the latest supposition that is still in
    /// force. If none is in force, it shows that the board has no route.
    pub fn is_contradiction(&self) -> bool {
        self.fault.is_some()
    }

    fn say(&mut self, sentence: &str) {
        self.text += if self.text.is_empty() { "" } else { " " };
        self.text += sentence;
    }

    /// Appends a sentence that lists the forced `moves`, if there are any, and empties the list.
    fn say_forced(&mut self, moves: &mut Vec<String>) {
        if !moves.is_empty() {
            self.say(&format!("Forced: {}.", std::mem::take(moves).join(", ")));
        }
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// The steps of a refutation.
pub fn steps(board: &Board, deductions: &[Deduction]) -> Vec<Step> {
    let (mut steps, such) = (narrate(board, deductions), if board.is_plain() { "" } else { "such " });
    steps.last_mut().into_iter().for_each(|last| last.say(&format!("So there is no {such}{}.", board.goal().noun())));
    steps
}

/// Turns deductions into steps. Unlike [`steps`], this function does not require a contradiction at the end. The
/// deductions may rely on the edges that the user marked as used or unused.
pub fn narrate(board: &Board, deductions: &[Deduction]) -> Vec<Step> {
    let known = board.given_edges().map(|it| (it.edge, it.used)).collect();
    let mut narrator = Narrator { board, ends: board.ends(), known, steps: Vec::new() };
    narrator.tell(deductions, Step::default());
    narrator.steps
}

struct Narrator<'a> {
    board: &'a Board,
    ends: Ends,
    known: FxHashMap<Edge, bool>,
    steps: Vec<Step>,
}

impl Narrator<'_> {
    /// Turns `deductions` into steps. If the list begins with forced moves, those moves are added to the unfinished
    /// `step`.
    fn tell(&mut self, deductions: &[Deduction], mut step: Step) {
        let depth = step.depth;
        for run in deductions.chunk_by(|a, b| a.is_routine() && b.is_routine()) {
            match &run[0].rule {
                Rule::Given => {
                    step.say(&format!("Given: {}.", given_edges_in_words(self.board)));
                    step.gives = true;
                    self.learn(&run[0], &mut step);
                    self.finish(&mut step);
                }
                Rule::Region { cut, scarce } => {
                    self.finish(&mut step);
                    let name = match self.steps.len() < MOST_PANELS {
                        true => name_of(&cut.region, self.board, ""),
                        false => cut.region.outline(self.board),
                    };
                    step.say(&count_in_words(self.board, (cut, &name), *scarce, &run[0], &self.known));
                    step.region = Some((Arc::clone(cut), *scarce));
                    self.learn(&run[0], &mut step);
                    self.finish(&mut step);
                }
                Rule::Suppose(then) => {
                    self.finish(&mut step);
                    let (before, first) = (self.known.clone(), self.steps.len() + 1);
                    let Some((edge, used)) = conclusions(&run[0]).next() else { continue };
                    let mut supposing =
                        Step { depth: depth + 1, facts: vec![(edge, !used)], supposes: true, ..Step::default() };
                    supposing.say(&format!("Suppose that {edge} were {}.", if used { "ruled out" } else { "used" }));
                    self.known.insert(edge, !used);
                    self.tell(then, supposing);
                    self.known = before;
                    let verdict = if used { "used" } else { "ruled out" };
                    step.say(&format!("So the supposition in step {first} is wrong, and {edge} is {verdict}."));
                    self.learn(&run[0], &mut step);
                }
                _ => self.tell_moves(run, &mut step),
            }
        }
        self.finish(&mut step);
    }

    fn finish(&mut self, step: &mut Step) {
        if !step.text.is_empty() {
            self.steps.push(std::mem::replace(step, Step { depth: step.depth, ..Step::default() }));
        }
    }

    fn learn(&mut self, deduction: &Deduction, step: &mut Step) {
        self.known.extend(conclusions(deduction));
        step.facts.extend(conclusions(deduction));
        step.fault = deduction.is_contradiction().then(Vec::new);
    }

    /// Adds consecutive forced moves to `step`. Some moves merely rule out the remaining edges of a square that already
    /// uses two. Such moves are obvious, so the text mentions them only if the step has nothing else to say.
    fn tell_moves(&mut self, run: &[Deduction], step: &mut Step) {
        let (mut moves, mut previous) = (Vec::new(), Square::new(0, 0));
        let mut waiting: VecDeque<&Deduction> = run.iter().filter(|deduction| !deduction.is_contradiction()).collect();
        while let Some(deduction) = waiting.remove(self.nearest_due(&waiting, previous)) {
            match deduction.rule {
                Rule::Square(at) if !deduction.used.is_empty() => {
                    previous = at;
                    step.forcing.push(at);
                    let ways = self.board.directions(at).filter(|&way| deduction.used.contains(&Edge::new(at, way)));
                    let letters: Vec<String> = ways.map(|way| way.letter().into()).collect();
                    moves.push(format!("{at} {}", letters.join("+")));
                }
                Rule::EarlyClosing(edge) => {
                    step.say_forced(&mut moves);
                    self.tell_early_loop(edge, step);
                }
                _ => {}
            }
            self.learn(deduction, step);
        }
        step.say_forced(&mut moves);
        if step.text.is_empty() && !step.facts.is_empty() {
            // These moves do nothing but rule out edges, which is too little for a step of their own. Append them to
            // the previous step, if there is one.
            let mut counting = self.steps.pop().unwrap_or_default();
            let lost: Vec<Edge> = step.facts.iter().map(|&(edge, _)| edge).collect();
            let full = if self.ends.goal.is_tour() { "all the edges that they need" } else { "two edges" };
            counting.say(&format!("Some squares now use {full}, which rules out {}.", list(&lost)));
            counting.facts.append(&mut step.facts);
            self.steps.push(counting);
        }
        match run.last().filter(|last| last.is_contradiction()).map(|last| &last.rule) {
            Some(&Rule::Square(at)) => {
                let fault = match (self.joined(at).count() > self.ends.most_edges(at), self.ends.fewest_edges(at)) {
                    (true, _) if self.ends.is_fixed(at) => "two used edges, though it is an end",
                    (true, _) => "three used edges",
                    (false, 1) => "no edge available",
                    (false, _) => "fewer than two edges available",
                };
                step.say(&format!("Now {at} has {fault}: a contradiction."));
                step.fault = Some(vec![at]);
            }
            Some(&Rule::EarlyClosing(edge)) => {
                let (closed, open) = (self.early_loop(edge), self.board.open_count());
                self.make_room_for(&closed, step);
                let closes = if closed.joins_ends { "joins the two ends in a path of" } else { "closes a loop of" };
                let length = closed.squares.len();
                step.say(&format!("Now {edge} {closes} only {length} of the {open} squares: a contradiction."));
                step.fault = Some(closed.squares.squares().collect());
            }
            _ => {}
        }
    }

    /// Begins a new step if the loop `early` overlaps a loop in `step`, since one picture could not show both loops.
    fn make_room_for(&mut self, early: &EarlyLoop, step: &mut Step) {
        if step.loops.iter().any(|other| other.squares.squares().any(|square| early.squares.contains(square))) {
            self.finish(step);
        }
    }

    fn tell_early_loop(&mut self, edge: Edge, step: &mut Step) {
        let early = self.early_loop(edge);
        self.make_room_for(&early, step);
        let close = if early.joins_ends { "join the two ends in a path of" } else { "close a loop of" };
        step.say(&format!("Not {edge}: it would {close} only {} squares.", early.squares.len()));
        step.loops.push(early);
    }

    fn early_loop(&self, edge: Edge) -> EarlyLoop {
        let squares = self.loop_closed_by(edge);
        let along = squares.windows(2).filter_map(|pair| {
            let way = self.board.directions(pair[0]).find(|&way| pair[0].step(way) == pair[1])?;
            Some(Edge::new(pair[0], way)).filter(|next| *next != edge && self.known.get(next) == Some(&true))
        });
        EarlyLoop {
            edges: [edge].into_iter().chain(along).collect(),
            joins_ends: squares.iter().any(|&square| self.ends.is_fixed(square)),
            squares: squares.into_iter().collect(),
        }
    }

    /// The index in `waiting` of the forced move to describe next. A move is *due* if all its premises are already
    /// known. The function picks the due move nearest to `previous`, the square of the previous move. If no due move is
    /// near, it returns 0. The first move in `waiting` was deduced before the others, so it is always due.
    fn nearest_due(&self, waiting: &VecDeque<&Deduction>, previous: Square) -> usize {
        let is_lost = |at, way| self.known.get(&Edge::new(at, way)) == Some(&false);
        // Returns the distance of a move from `previous`, or `None` if the move has to wait.
        //
        // Call a move *silent* if it merely rules out the remaining edges of a square. A silent move usually adds no
        // text, so it causes no jump. But it can supply the last premise of a move at a neighbouring square.
        // So a silent move is given distance 0, and is picked first.
        //
        // The cut-off for silent moves is `NEAR + 1`. A silent move at that distance from `previous` can still rule out
        // an edge of a square at distance `NEAR`. A more distant move affects no near square, so it can wait.
        let distance = |deduction: &Deduction| match deduction.rule {
            Rule::Square(at) if at.distance(previous) > NEAR + 1 => None,
            Rule::Square(at) if deduction.used.is_empty() => {
                (self.joined(at).count() == self.ends.most_edges(at)).then_some(0)
            }
            Rule::Square(at) => (self.board.directions(at).filter(|&way| !is_lost(at, way)).count()
                == self.ends.fewest_edges(at))
            .then(|| at.distance(previous)),
            Rule::EarlyClosing(edge) => {
                let distance = edge.first.distance(previous);
                (distance <= NEAR && self.loop_closed_by(edge).last() == Some(&edge.first)).then_some(distance)
            }
            _ => None,
        };
        let due =
            waiting.iter().take(MOVES_COMPARED).enumerate().filter_map(|(index, each)| Some((distance(each)?, index)));
        due.min().filter(|&(distance, _)| distance <= NEAR).map_or(0, |(_, index)| index)
    }

    /// The neighbours that are connected to `at` by a used edge.
    fn joined(&self, at: Square) -> impl Iterator<Item = Square> + '_ {
        let ways = self.board.directions(at).filter(move |&way| self.known.get(&Edge::new(at, way)) == Some(&true));
        ways.map(move |way| at.step(way))
    }

    /// The squares of the loop that `edge` would close. They are listed in order along the used edges, from the second
    /// square of `edge` round to its first square. For a tour, the two fixed ends are treated as joined by a used edge.
    fn loop_closed_by(&self, edge: Edge) -> Vec<Square> {
        let mut hub = self.ends.fixed[0].zip(self.ends.fixed[1]);
        let onward = |&[from, at]: &[Square; 2]| {
            let across_hub = || hub.take_if(|_| self.ends.is_fixed(at)).map(|(a, b)| if a == at { b } else { a });
            let next = self.joined(at).find(|&next| next != from).or_else(across_hub);
            next.filter(|_| at != edge.first).map(|next| [at, next])
        };
        std::iter::successors(Some(edge.ends()), onward).map(|[_, at]| at).collect()
    }
}

fn conclusions(deduction: &Deduction) -> impl Iterator<Item = (Edge, bool)> + '_ {
    deduction.used.iter().map(|&edge| (edge, true)).chain(deduction.ruled_out.iter().map(|&edge| (edge, false)))
}
