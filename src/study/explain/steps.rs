//! Deductions as numbered steps in words. Each region and each supposition has a step of its own, and
//! a run of forced moves is folded into one.

use std::collections::VecDeque;
use std::fmt;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::text::list;
use crate::argument::{Deduction, Leaves, Rule, edges_from};
use crate::board::{Board, Colour, Edge, Square};
use crate::text::counted;

/// Of the next so many forced moves, one that is this near to the last is told first.
const MOVES_COMPARED: usize = 200;
const NEAR: u32 = 4;

/// One step of an argument. It displays as a few sentences.
#[derive(Clone, Debug, Default)]
pub struct Step {
    text: String,
    depth: usize,
    /// The edges that it decides, each with whether it is used.
    pub(super) facts: Vec<(Edge, bool)>,
    /// The region that it counts, and the colour whose exits are scarce.
    pub(super) region: Option<(Arc<Leaves>, Colour)>,
    /// Whether its first fact is supposed.
    pub(super) supposes: bool,
    /// The squares at which it meets a contradiction, if it does; for a region, none.
    pub(super) fault: Option<Vec<Square>>,
}

impl Step {
    /// The number of suppositions that it lies within, counting one that it makes itself.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// The edges that it finds or supposes to be used, each as its two ends.
    pub fn used(&self) -> impl Iterator<Item = [Square; 2]> + '_ {
        self.facts.iter().filter(|(_, used)| *used).map(|(edge, _)| edge.ends())
    }

    /// The edges that it finds or supposes not to be used.
    pub fn lost(&self) -> impl Iterator<Item = [Square; 2]> + '_ {
        self.facts.iter().filter(|(_, used)| !used).map(|(edge, _)| edge.ends())
    }

    /// Whether it ends in a contradiction. That ends the latest supposition, or else the argument.
    pub fn is_contradiction(&self) -> bool {
        self.fault.is_some()
    }

    fn say(&mut self, sentence: &str) {
        self.text += if self.text.is_empty() { "" } else { " " };
        self.text += sentence;
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

pub fn steps(board: &Board, deductions: &[Deduction]) -> Vec<Step> {
    let mut narrator = Narrator { board, known: FxHashMap::default(), steps: Vec::new() };
    narrator.tell(deductions, Step::default());
    narrator.steps.last_mut().into_iter().for_each(|last| last.say("So there is no circuit."));
    narrator.steps
}

struct Narrator<'a> {
    board: &'a Board,
    known: FxHashMap<Edge, bool>,
    steps: Vec<Step>,
}

impl Narrator<'_> {
    /// Forced moves at the head of `deductions` join `step`.
    fn tell(&mut self, deductions: &[Deduction], mut step: Step) {
        let depth = step.depth;
        for run in deductions.chunk_by(|a, b| a.is_routine() && b.is_routine()) {
            match &run[0].rule {
                Rule::Region { leaves, scarce } => {
                    self.finish(&mut step);
                    step.say(&self.count(leaves, *scarce, &run[0]));
                    step.region = Some((Arc::clone(leaves), *scarce));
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
                    step.say(&format!("So step {first} supposed wrongly, and {edge} is {verdict}."));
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

    /// The edges that a square with two loses go without saying.
    fn tell_moves(&mut self, run: &[Deduction], step: &mut Step) {
        let (mut moves, mut pencil) = (Vec::new(), Square::new(0, 0));
        let mut waiting: VecDeque<&Deduction> = run.iter().filter(|deduction| !deduction.is_contradiction()).collect();
        while let Some(deduction) = waiting.remove(self.nearest_due(&waiting, pencil)) {
            match deduction.rule {
                Rule::Square(at) if !deduction.used.is_empty() => {
                    pencil = at;
                    let ways = self.board.ways(at).filter(|&way| deduction.used.contains(&Edge::new(at, way)));
                    moves.push(format!(
                        "{at} {}",
                        ways.map(|way| way.letter().to_string()).collect::<Vec<_>>().join("+")
                    ));
                }
                Rule::EarlyClosing(edge) => moves.push(format!("not {edge}")),
                _ => {}
            }
            self.learn(deduction, step);
        }
        if !moves.is_empty() {
            step.say(&format!("Forced: {}.", moves.join(", ")));
        } else if step.text.is_empty()
            && !step.facts.is_empty()
            && let Some(counting) = self.steps.last_mut()
        {
            // They alone are not worth a step, and go with the region that led to them.
            let lost: Vec<Edge> = step.facts.iter().map(|&(edge, _)| edge).collect();
            counting.say(&format!("Squares that now have two edges rule out {}.", list(&lost)));
            counting.facts.append(&mut step.facts);
        }
        match run.last().filter(|last| last.is_contradiction()).map(|last| &last.rule) {
            Some(&Rule::Square(at)) => {
                let trouble = if self.joined(at).count() > 2 { "three edges" } else { "fewer than two edges left" };
                step.say(&format!("Now {at} has {trouble}: a contradiction."));
                step.fault = Some(vec![at]);
            }
            Some(&Rule::EarlyClosing(edge)) => {
                let ring = self.ring(edge);
                let (length, open) = (ring.len(), self.board.open_count());
                step.say(&format!("Now {edge} closes a loop of only {length} of the {open} squares: a contradiction."));
                step.fault = Some(ring);
            }
            _ => {}
        }
    }

    /// Which forced move to tell next, so that the reader's pencil does not jump about. The first is
    /// always due.
    fn nearest_due(&self, waiting: &VecDeque<&Deduction>, pencil: Square) -> usize {
        let is_lost = |at, way| self.known.get(&Edge::new(at, way)) == Some(&false);
        let distance = |deduction: &Deduction| match deduction.rule {
            Rule::Square(at) if deduction.used.is_empty() => (self.joined(at).count() == 2).then_some(0),
            Rule::Square(at) => {
                (self.board.ways(at).filter(|&way| !is_lost(at, way)).count() == 2).then(|| at.distance(pencil))
            }
            Rule::EarlyClosing(edge) => {
                let distance = edge.first.distance(pencil);
                (distance <= NEAR && self.ring(edge).last() == Some(&edge.first)).then_some(distance)
            }
            _ => None,
        };
        let due =
            waiting.iter().take(MOVES_COMPARED).enumerate().filter_map(|(index, each)| Some((distance(each)?, index)));
        due.min().filter(|&(distance, _)| distance <= NEAR).map_or(0, |(_, index)| index)
    }

    /// The squares that used edges join to `at`.
    fn joined(&self, at: Square) -> impl Iterator<Item = Square> + '_ {
        let ways = self.board.ways(at).filter(move |&way| self.known.get(&Edge::new(at, way)) == Some(&true));
        ways.map(move |way| at.step(way))
    }

    /// The squares from the second end of `edge` along other used edges, as far as its first end.
    fn ring(&self, edge: Edge) -> Vec<Square> {
        let onward = |&[from, at]: &[Square; 2]| {
            self.joined(at).find(|&next| next != from && at != edge.first).map(|next| [at, next])
        };
        std::iter::successors(Some(edge.ends()), onward).map(|[_, at]| at).collect()
    }

    /// The count of a region, with every number that it rests on.
    fn count(&self, leaves: &Leaves, scarce: Colour, deduction: &Deduction) -> String {
        let (tally, other) = (leaves.region.tally(), scarce.other());
        let (surplus, exits) = (tally.surplus(scarce), edges_from(&leaves.exits, scarce));
        let having = |edges: &[Edge], used| edges.iter().filter(|edge| self.known.get(edge) == Some(&used)).count();
        let (lost, taken) = (having(&exits, false), having(&edges_from(&leaves.exits, other), true));
        let (left, balancing) = ((exits.len() - lost) as i64, taken as i64 + 2 * surplus);

        let more = if surplus > 0 { scarce } else { other };
        let balance = match surplus.abs() {
            0 => "as many exits from white as from black".into(),
            excess => format!("{} more exits from {more} than from {}", 2 * excess, more.other()),
        };
        let (outline, white, black) = (leaves.region.outline(), tally.white, tally.black);
        let mut text = format!("Take {outline}: {white} white and {black} black. The circuit uses {balance}");
        let must_be_left = deduction.lost.is_empty() && 1 + surplus >= left + i64::from(deduction.is_contradiction());
        let needed = if must_be_left { 1 + surplus } else { balancing };
        text += &match (must_be_left, taken) {
            (true, _) => format!(", and at least two in all, so it needs at least {needed} from {scarce}. "),
            (_, 0) if needed <= 0 => ". ".into(),
            (_, 0) => format!(", so it needs at least {needed} from {scarce}. "),
            _ => format!(". It already uses {taken} from {other}, so it needs at least {needed} from {scarce}. "),
        };
        text += &match (exits.len(), lost) {
            (0, _) => format!("The region has no exit from {scarce}"),
            (all, 0) => format!("The region has just {} from {scarce}", counted(all, "exit")),
            (1, _) => format!("The region's only exit from {scarce} is ruled out"),
            (2, 2) => format!("Both of the region's exits from {scarce} are ruled out"),
            (all, _) if lost == all => format!("All the region's {all} exits from {scarce} are ruled out"),
            (all, _) => {
                let verb = if lost == 1 { "is" } else { "are" };
                format!("Of the region's {all} exits from {scarce}, {lost} {verb} ruled out, which leaves {left}")
            }
        };
        if deduction.is_contradiction() {
            return text + ": a contradiction.";
        }
        let mut findings = Vec::new();
        if !deduction.used.is_empty() {
            findings.push(format!(
                "{} {} used",
                list(&deduction.used),
                if deduction.used.len() == 1 { "is" } else { "are" }
            ));
        }
        if !deduction.lost.is_empty() {
            let further = if taken == 0 { "" } else { "further " };
            findings
                .push(format!("no {further}exit from {other} can be used, which rules out {}", list(&deduction.lost)));
        }
        format!("{text}. So {}.", findings.join(", and "))
    }
}

fn conclusions(deduction: &Deduction) -> impl Iterator<Item = (Edge, bool)> + '_ {
    deduction.used.iter().map(|&edge| (edge, true)).chain(deduction.lost.iter().map(|&edge| (edge, false)))
}
