//! An independent checker for the deductions in explanations and hints. The checker reads the deductions from JSON, and
//! implements their rules as the documentation states them. It shares no code with the modules that make the
//! deductions.
//!
//! A deduction names a rule. It concludes either that certain edges are used or ruled out, or that there is a
//! contradiction. To check a conclusion about an edge, the checker assumes the opposite and tests that the named rule
//! is then violated.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::brute::{self, Pair, Point, Points, around, pair};
use super::pair_of;
use crate::board::{Board, Goal};

/// The decided edges: true for a used edge, and false for one that is ruled out.
pub type Known = BTreeMap<Pair, bool>;

pub fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn point(value: &Value) -> Point {
    (value[0].as_i64().unwrap(), value[1].as_i64().unwrap())
}

fn is_white((x, y): Point) -> bool {
    (x + y) % 2 == 0
}

/// Statistics on the deductions that were checked. Tests use them to confirm that their boards exercise every rule.
#[derive(Debug, Default)]
pub struct Seen {
    pub suppositions: usize,
    pub depth: usize,
    /// The rules that occurred, as pairs of a name and a flag. The flag is true if the rule gave a contradiction, and
    /// false if it decided edges.
    pub rules: BTreeSet<(String, bool)>,
}

pub struct Referee {
    open: Points,
    walls: BTreeSet<Pair>,
    /// Every `[start, end]` that the board allows for a tour. A pair is omitted if counting the white and black squares
    /// rules it out. For a circuit, this field is `[[]]`.
    ends: Vec<Vec<Point>>,
    given: Known,
    /// True if the board asks for a circuit, or for a tour with both ends fixed.
    is_plain: bool,
}

impl Referee {
    pub fn new(board: &Board) -> Self {
        let (open, walls) = (brute::points(board), board.walls().map(pair_of).collect());
        let surplus =
            |points: &mut dyn Iterator<Item = &Point>| points.map(|&at| if is_white(at) { 1 } else { -1 }).sum::<i64>();
        let mut ends = vec![Vec::new()];
        if board.goal() != Goal::Circuit {
            let [firsts, lasts] = super::places(board);
            ends = firsts.iter().flat_map(|&first| lasts.iter().map(move |&last| vec![first, last])).collect();
            let whole = surplus(&mut open.iter());
            ends.retain(|pair| pair[0] != pair[1] && surplus(&mut pair.iter()) == 2 * whole);
        }
        let given = board.given_edges().map(|given| (pair_of(given.edge), given.used)).collect();
        let is_plain = board.goal() == Goal::Circuit || super::places(board).iter().all(|places| places.len() == 1);
        Self { open, walls, ends, given, is_plain }
    }

    fn pairs(&self, at: Point) -> Vec<Pair> {
        around(at)
            .into_iter()
            .filter(|next| self.open.contains(next))
            .map(|next| pair(at, next))
            .filter(|pair| !self.walls.contains(pair))
            .collect()
    }

    /// The minimum and the maximum number of used edges among `pairs`, given what is `known`.
    fn range(pairs: &[Pair], known: &Known) -> std::ops::RangeInclusive<i64> {
        let having = |value| pairs.iter().filter(|pair| known.get(pair) == Some(&value)).count() as i64;
        having(true)..=pairs.len() as i64 - having(false)
    }

    fn breaks_region(&self, region: &Value, known: &Known) -> bool {
        let holds = |&&(x, y): &&Point| {
            let numbers = |rectangle: &Value| [0, 1, 2, 3].map(|index| rectangle[index].as_i64().unwrap());
            let mut rectangles = items(&region["rectangles"]).iter().map(numbers);
            rectangles
                .any(|[left, top, width, height]| (left..left + width).contains(&x) && (top..top + height).contains(&y))
        };
        let inside: Points = self.open.iter().filter(holds).copied().collect();
        let [(white, from_white), (black, from_black)] = [true, false].map(|shade| {
            let squares = || inside.iter().filter(move |&&at| is_white(at) == shade);
            let exits =
                squares().flat_map(|&at| self.pairs(at)).filter(|(a, b)| inside.contains(a) != inside.contains(b));
            (squares().count() as i64, Self::range(&exits.collect::<Vec<_>>(), known))
        });
        assert!(region["white"] == white && region["black"] == black && (1..self.open.len()).contains(&inside.len()));
        let spared = |ends: &Vec<Point>| {
            ends.iter().filter(|end| inside.contains(end)).map(|&end| if is_white(end) { 1 } else { -1 }).sum()
        };
        let differences: BTreeSet<i64> =
            self.ends.iter().map(spared).map(|spared: i64| 2 * (white - black) - spared).collect();
        !from_white.into_iter().any(|a| from_black.clone().any(|b| differences.contains(&(a - b)) && a + b >= 1))
    }

    /// Whether the used edges contain a loop that misses some open square. If the ends of a tour are known, they are
    /// treated as joined by an extra edge.
    fn closes_early(&self, known: &Known) -> bool {
        let mut used: BTreeSet<Pair> = known.iter().filter(|(_, used)| **used).map(|(&pair, _)| pair).collect();
        let hub = if let [only] = &self.ends[..] { &only[..] } else { &[] };
        let mut ends: Vec<Point> = used.iter().flat_map(|&(a, b)| [a, b]).collect();
        while let Some(at) = ends.pop() {
            if hub.contains(&at) {
                continue;
            }
            if let [(a, b)] = self.pairs(at).into_iter().filter(|pair| used.contains(pair)).collect::<Vec<_>>()[..] {
                used.remove(&(a, b));
                ends.extend([a, b]);
            }
        }
        (1..self.open.len() - hub.len() / 2).contains(&used.len())
    }

    fn breaks(&self, deduction: &Value, known: &Known, depth: usize, seen: &mut Seen) -> bool {
        match deduction["rule"].as_str().unwrap() {
            "square" => {
                let at = point(&deduction["square"]);
                let edges = Self::range(&self.pairs(at), known);
                self.open.contains(&at)
                    && !self.ends.iter().any(|ends| edges.contains(&(2 - i64::from(ends.contains(&at)))))
            }
            "given" => self.given.iter().any(|(edge, used)| known.get(edge) == Some(&!used)),
            "region" => self.breaks_region(&deduction["region"], known),
            "early-closing" => self.closes_early(known),
            "suppose" => {
                seen.suppositions += 1;
                self.replay(&deduction["then"], known.clone(), depth + 1, seen)
            }
            other => panic!("{other}"),
        }
    }

    /// Checks a proof by contradiction. Returns true if each deduction in `list` follows by the rule that it names, and
    /// the last deduction is a contradiction.
    pub fn replay(&self, list: &Value, mut known: Known, depth: usize, seen: &mut Seen) -> bool {
        seen.depth = seen.depth.max(depth);
        let Some((last, others)) = items(list).split_last() else { return false };
        assert!(conclusions(last).is_empty() && last["contradiction"] == true);
        seen.rules.insert((last["rule"].as_str().unwrap().into(), true));
        others.iter().all(|each| self.follow(each, &mut known, depth, seen)) && self.breaks(last, &known, depth, seen)
    }

    /// Checks a deduction that decides edges. If the deduction follows by the rule that it names, adds its conclusions
    /// to `known` and returns true.
    pub fn follow(&self, deduction: &Value, known: &mut Known, depth: usize, seen: &mut Seen) -> bool {
        let (conclusions, rule) = (conclusions(deduction), deduction["rule"].as_str().unwrap());
        assert!(!conclusions.is_empty() && deduction["contradiction"] != true);
        assert!(rule != "suppose" || conclusions.len() == 1);
        seen.rules.insert((rule.into(), false));
        for &(edge, used) in &conclusions {
            assert!(self.open.contains(&edge.0) && self.pairs(edge.0).contains(&edge));
            let is_sound = known.insert(edge, !used).is_none() && self.breaks(deduction, known, depth, seen);
            known.remove(&edge);
            if !is_sound {
                return false;
            }
        }
        known.extend(conclusions);
        true
    }

    /// The edges that are not `known`.
    pub fn undecided(&self, known: &Known) -> BTreeSet<Pair> {
        self.open.iter().flat_map(|&at| self.pairs(at)).filter(|pair| !known.contains_key(pair)).collect()
    }

    /// Whether some undecided edge is forced for one of these reasons:
    ///
    /// 1. Using the edge would give a square a third edge.
    /// 2. Using the edge would close a loop that misses some open square.
    /// 3. Ruling the edge out would leave a square with too few edges.
    ///
    /// For a tour, reasons 2 and 3 are considered only if both ends are fixed.
    pub fn has_forced_move(&self, known: &Known) -> bool {
        let is_forced = |pair: Pair| {
            let with = |used| known.clone().into_iter().chain([(pair, used)]).collect::<Known>();
            let (used, ruled_out) = (with(true), with(false));
            let breaks = |at: Point| {
                let fewest = 2 - i64::from(self.ends.iter().any(|ends| ends.contains(&at)));
                *Self::range(&self.pairs(at), &used).start() > 2
                    || self.is_plain && *Self::range(&self.pairs(at), &ruled_out).end() < fewest
            };
            breaks(pair.0) || breaks(pair.1) || self.is_plain && self.closes_early(&used)
        };
        self.undecided(known).into_iter().any(is_forced)
    }
}

fn conclusions(deduction: &Value) -> Vec<(Pair, bool)> {
    let edges =
        |name, used| items(&deduction[name]).iter().map(move |edge| (pair(point(&edge[0]), point(&edge[1])), used));
    edges("used", true).chain(edges("lost", false)).collect()
}

#[track_caller]
pub fn replayed(board: &Board, deductions: &Value) -> Seen {
    let mut seen = Seen::default();
    assert!(Referee::new(board).replay(deductions, Known::new(), 0, &mut seen), "{board:?} {deductions}");
    seen
}
