//! Tests of explanations. The numbers and regions in an explanation's JSON are checked against the board.

mod pictures;
mod tours;

use std::collections::{BTreeMap, BTreeSet};

use super::explain;
use crate::board::{Board, Fields, Square};
use crate::run::{Options, Stop};
use crate::testing::brute::{Pair, Point, Points, around, pair};
use crate::testing::*;
use serde_json::{Value, json};
use varisat::{ExtendFormula, Lit, Solver};

fn items(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().unwrap().iter()
}

fn number(value: &Value) -> i64 {
    value.as_i64().unwrap()
}

fn point(value: &Value) -> Point {
    (number(&value[0]), number(&value[1]))
}

fn edge(value: &Value) -> Pair {
    pair(point(&value[0]), point(&value[1]))
}

fn edges(value: &Value) -> BTreeSet<Pair> {
    items(value).map(edge).collect()
}

/// The colour in a JSON value as a number: 0 for white, 1 for black.
fn shade(value: &Value) -> i64 {
    i64::from(value == "black")
}

fn count(region: &Points, shade: i64) -> i64 {
    region.iter().filter(|(x, y)| (x + y) % 2 == shade).count() as i64
}

/// Holds the open squares of a board, and checks an explanation's `evidence` against them, independently of the solver.
struct Checker(Points);

impl Checker {
    fn region(&self, value: &Value) -> Points {
        let rectangles: Vec<Vec<i64>> = items(&value["rectangles"]).map(|r| items(r).map(number).collect()).collect();
        let spanned =
            rectangles.iter().flat_map(|r| (r[0]..r[0] + r[2]).flat_map(|x| (r[1]..r[1] + r[3]).map(move |y| (x, y))));
        let region: Points = spanned.filter(|point| self.0.contains(point)).collect();
        assert_eq!([count(&region, 0), count(&region, 1)], [number(&value["white"]), number(&value["black"])]);
        region
    }

    fn proper_region(&self, value: &Value) -> Points {
        Some(self.region(value)).filter(|region| !region.is_empty() && region.len() < self.0.len()).unwrap()
    }

    fn pairs(&self, at: Point) -> Vec<Pair> {
        around(at).into_iter().filter(|next| self.0.contains(next)).map(|next| pair(at, next)).collect()
    }

    fn exits(&self, region: &Points, shades: &[i64]) -> BTreeSet<Pair> {
        let from = region.iter().filter(|(x, y)| shades.contains(&((x + y) % 2)));
        from.flat_map(|&at| self.pairs(at)).filter(|(a, b)| region.contains(a) != region.contains(b)).collect()
    }

    /// Checks a lemma such as "a circuit uses at most 3 of the edges that leave this region from its white squares".
    /// Returns the edges and the bound, which is 3 in this example.
    fn balance(&self, lemma: &Value) -> (BTreeSet<Pair>, i64) {
        let (region, own) = (self.region(&lemma["region"]), shade(&lemma["colour"]));
        let bound = self.exits(&region, &[1 - own]).len() as i64 + 2 * (count(&region, own) - count(&region, 1 - own));
        assert_eq!(number(&lemma["at_most"]), bound);
        assert!(edges(&lemma["exits"]).is_subset(&self.exits(&region, &[own])));
        (edges(&lemma["exits"]), bound)
    }

    /// Returns two sets: the edges that leave `region` from its white squares, and the edges that leave it from its
    /// black squares. Asserts that the region has as many white squares as black squares. It follows that every circuit
    /// uses an edge from each set.
    fn demands(&self, region: &Value) -> [BTreeSet<Pair>; 2] {
        let region = self.proper_region(region);
        assert_eq!(count(&region, 0), count(&region, 1));
        [0, 1].map(|shade| self.exits(&region, &[shade]))
    }

    fn parts(&self) -> i64 {
        let (mut left, mut parts) = (self.0.clone(), 0);
        while let Some(first) = left.pop_first() {
            let mut waiting = vec![first];
            while let Some(at) = waiting.pop() {
                waiting.extend(around(at).into_iter().filter(|next| left.remove(next)));
            }
            parts += 1;
        }
        parts
    }

    fn check(&self, kind: &str, facts: &Value) {
        let all_exits = || self.exits(&self.proper_region(&facts["region"]), &[0, 1]);
        match kind {
            "too-few-squares" => assert!(self.0.len() < 4 && facts["open"] == self.0.len()),
            "colour-count" => {
                assert!(facts["white"] == count(&self.0, 0) && facts["black"] == count(&self.0, 1));
                assert_ne!(facts["white"], facts["black"]);
            }
            "dead-end" => {
                let (at, named) = (point(&facts["square"]), items(&facts["neighbours"]).map(point));
                assert!(self.0.contains(&at) && self.pairs(at).len() < 2);
                assert_eq!(named.map(|next| pair(at, next)).collect::<Vec<_>>(), self.pairs(at));
            }
            "separate-parts" => assert!(all_exits().is_empty() && facts["parts"] == self.parts()),
            "cut-edge" => assert_eq!(all_exits(), [edge(&facts["edge"])].into()),
            "cut-square" => {
                let (at, side) = (point(&facts["square"]), self.region(&facts["region"]));
                assert!(!side.contains(&at) && side.len() + 1 < self.0.len());
                assert!(all_exits().iter().all(|&(a, b)| a == at || b == at));
            }
            "forced-loop" => self.forced_loop(facts),
            "region-surplus" => {
                let (region, own) = (self.region(&facts["region"]), shade(&facts["colour"]));
                assert_eq!(edges(&facts["exits"]), self.exits(&region, &[own]));
                assert!((edges(&facts["exits"]).len() as i64) < 2 * (count(&region, own) - count(&region, 1 - own)));
            }
            "crossings" => {
                let (mut uncounted, bound) = self.balance(&facts["room"]);
                for pocket in items(&facts["pockets"]) {
                    assert!(self.demands(&pocket["region"]).contains(&edges(&pocket["ways"])));
                    assert!(edges(&pocket["ways"]).iter().all(|way| uncounted.remove(way)));
                }
                assert!(items(&facts["pockets"]).count() as i64 > bound);
            }
            "face-parity" => self.face_parity(facts),
            "search" => self.search(facts),
            other => panic!("{other}"),
        }
    }

    /// Checks an argument by Grinberg's theorem. In the JSON, `rooms` lists regions that a circuit can pass through
    /// only once. Contracting each room to one vertex gives a plane graph with n vertices. `rings` lists the faces of
    /// that graph, and `opposite` lists pairs of faces that the circuit separates. The main checks are:
    ///
    /// - Each edge of the graph lies on two faces, and Euler's formula holds.
    /// - Every possible set of inside faces violates Grinberg's equation:
    ///   Σ (length of face − 2) ≡ n − 2 (mod `modulus`). A set is possible if it has exactly one face from each pair
    ///   in `opposite`.
    fn face_parity(&self, facts: &Value) {
        let rooms: Vec<Points> = items(&facts["rooms"]).map(|room| self.proper_region(room)).collect();
        assert!(rooms.iter().all(|room| self.exits(room, &[0, 1]).len() <= 3));
        let lone = self.0.iter().filter(|at| !rooms.iter().any(|room| room.contains(at)));
        let places: Vec<Points> = lone.map(|&at| [at].into()).chain(rooms.iter().cloned()).collect();
        assert_eq!(places.iter().map(Points::len).sum::<usize>(), self.0.len());
        let mut from_places: Vec<Pair> = places.iter().flat_map(|place| self.exits(place, &[0, 1])).collect();
        let mut from_rings: Vec<Pair> = items(&facts["rings"]).flat_map(items).map(edge).collect();
        from_places.sort();
        from_rings.sort();
        assert!(from_places == from_rings && facts["places"] == places.len());
        let rings: Vec<BTreeSet<Pair>> = items(&facts["rings"]).map(edges).collect();
        assert_eq!(places.len() + rings.len(), from_rings.len() / 2 + 2);

        let opposite: Vec<Point> = items(&facts["opposite"]).map(point).collect();
        for &(a, b) in &opposite {
            let shared = &rings[a as usize] & &rings[b as usize];
            assert!(
                places
                    .iter()
                    .map(|place| self.exits(place, &[0, 1]))
                    .any(|doors| doors.len() == 2 && doors.is_subset(&shared))
            );
        }
        let modulus = number(&facts["modulus"]);
        let matters = |ring: &i64| {
            (rings[*ring as usize].len() as i64 - 2) % modulus != 0
                || opposite.iter().any(|(a, b)| a == ring || b == ring)
        };
        let free: Vec<i64> = (0..rings.len() as i64).filter(matters).collect();
        for choice in 0..1u32 << free.len() {
            let inside: Vec<i64> = (0..free.len()).filter(|bit| choice >> bit & 1 == 1).map(|bit| free[bit]).collect();
            let sum: i64 = inside.iter().map(|&ring| rings[ring as usize].len() as i64 - 2).sum();
            let is_allowed = opposite.iter().all(|(a, b)| inside.contains(a) != inside.contains(b));
            assert!(!is_allowed || (sum + 2 - places.len() as i64) % modulus != 0);
        }
    }

    fn forced_loop(&self, facts: &Value) {
        let mut known: BTreeMap<Pair, bool> = BTreeMap::new();
        let having = |known: &BTreeMap<Pair, bool>, at, used| {
            self.pairs(at).iter().filter(|l| known.get(l) == Some(&used)).count()
        };
        for step in items(&facts["steps"]) {
            let (at, used) = (point(&step["at"]), step["used"] == true);
            assert!(self.pairs(at).contains(&edge(&step["edge"])));
            assert_eq!(
                if used { self.pairs(at).len() - having(&known, at, false) } else { having(&known, at, true) },
                2
            );
            assert_eq!(known.insert(edge(&step["edge"]), used), None);
        }
        let ring = self.proper_region(&facts["region"]);
        assert!(ring.iter().all(|&at| having(&known, at, true) == 2));
        assert!(self.exits(&ring, &[0, 1]).iter().all(|exit| known.get(exit) != Some(&true)));
    }

    /// Checks that each lemma (a claim about every circuit) is true. Then encodes the lemmas and the degree constraints
    /// in SAT, independently of the solver's own encoding, and checks that the formula is unsatisfiable.
    fn search(&self, facts: &Value) {
        let mut limits: Vec<(Vec<Pair>, bool, i64)> = Vec::new();
        let mut at_least =
            |pairs: Vec<Pair>, least: i64| limits.push((pairs.clone(), false, pairs.len() as i64 - least));
        let window = self.region(&facts["window"]);
        window.iter().for_each(|&at| at_least(self.pairs(at), 2));
        for lemma in items(&facts["lemmas"]).filter(|lemma| lemma["kind"] == "leaves") {
            assert_eq!(edges(&lemma["exits"]), self.exits(&self.region(&lemma["region"]), &[0, 1]));
            self.demands(&lemma["region"]).into_iter().for_each(|exits| at_least(exits.into_iter().collect(), 1));
        }
        limits.extend(window.iter().map(|&at| (self.pairs(at), true, 2)));
        for (exits, bound) in items(&facts["lemmas"]).filter(|lemma| lemma["kind"] != "leaves").map(|l| self.balance(l))
        {
            limits.push((exits.into_iter().collect(), true, bound));
        }
        let (mut solver, mut variables) = (Solver::new(), BTreeMap::new());
        for (pairs, value, most) in limits {
            // A sequential counter: `reached[n]` means that at least n of the edge variables so far equal `value`.
            let mut reached: Vec<Lit> = vec![solver.new_lit()];
            solver.add_clause(&reached);
            for pair in pairs {
                let literal = variables.entry(pair).or_insert_with(|| solver.new_var()).lit(value);
                let next: Vec<Lit> = (0..=reached.len()).map(|_| solver.new_lit()).collect();
                for (n, &before) in reached.iter().enumerate() {
                    solver.add_clause(&[!before, next[n]]);
                    solver.add_clause(&[!before, !literal, next[n + 1]]);
                }
                reached = next;
            }
            reached.iter().skip((most + 1).max(0) as usize).for_each(|&too_many| solver.add_clause(&[!too_many]));
        }
        assert!(!solver.solve().unwrap());
    }
}

/// Explains each board, checks the explanation, and returns the JSON of all the explanations.
fn explained(boards: &[Board]) -> Vec<Value> {
    let as_json = |board| {
        let explanation = explain(board, &Options::default());
        let text = explanation.to_string();
        assert!(text.starts_with("Solvable. ") || text.starts_with("NO SOLUTION. "), "{text}");
        json!(explanation.to_json(1))
    };
    let lines: Vec<Value> = boards.iter().map(as_json).collect();
    for (board, line) in boards.iter().zip(&lines) {
        match line["moves"].as_str() {
            Some(moves) => _ = brute::assert_circuit(board, moves),
            None => Checker(brute::points(board)).check(line["reason"].as_str().unwrap(), &line["evidence"]),
        }
    }
    lines
}

#[test]
fn the_gallery_has_one_board_for_each_kind_of_reason() {
    for (kind, line) in GALLERY.iter().zip(explained(&GALLERY.map(gallery))) {
        assert_eq!(line["reason"], *kind);
    }
    // `Checker` does not handle these kinds of reason. Their evidence is tested by verifying their certificates.
    for kind in ["parity-equations", "tables", "cases"] {
        assert_eq!(json!(explain(&gallery(kind), &Options::default()).to_json(1))["reason"], kind);
    }
}

#[test]
fn what_is_said_about_random_boards_is_true() {
    let known = GALLERY.map(gallery).into_iter().chain(["hard/knot-20x20.txt", "hard/knot-30x30.txt"].map(load));
    let known: Vec<Board> = known.flat_map(|board| symmetries(&board).collect::<Vec<_>>()).collect();
    let dense = (0..1500).map(|seed| generate(Family::Scattered { blocked: 30.0 }, 7, 8, seed));
    let boards: Vec<Board> =
        assorted(1500, 14).chain(dense).chain(subtle(200, 12, 12)).chain(known).chain(damaged_rings(30)).collect();
    let kinds: BTreeSet<String> =
        explained(&boards).iter().filter_map(|line| Some(line["reason"].as_str()?.into())).collect();
    assert_eq!(kinds, GALLERY.map(String::from).into());
}

#[test]
fn gates_are_explained_by_counting_in_any_rotation() {
    for (seed, forked) in [(0, true), (1, true), (2, false)] {
        let board = generate(Family::Gates { pockets: 8, doors: 7, forked }, 80, 60, seed);
        for line in explained(&symmetries(&board).collect::<Vec<_>>()) {
            let text = line["text"].as_str().unwrap();
            assert!(
                text.starts_with("One region (the hall) touches 8 other regions (the pockets). To visit each pocket, ")
                    && text.contains(" of the hall. The number of such edges that the circuit can use is at most 7."),
                "{text}"
            );
        }
    }
}

#[test]
fn the_picture_of_a_buried_knot_shows_the_knot() {
    let buried = [hung(&generate(Family::Planted { blocked: 10.0 }, 200, 200, 0), &gallery("search"))];
    explained(&buried);
    let text = explain(&buried[0], &Options::default()).to_string();
    assert!(text.contains("shown: columns") && text.lines().count() < 120, "{text}");
}

#[test]
fn without_steps_a_search_says_so_and_gives_its_lemmas() {
    let board = gallery("search");
    let mut explanation = explain(&board, &Options::default());
    let account = explanation.account.as_mut().unwrap();
    (account.deductions, account.steps) = (Some(Err(Stop::OutOfWork)), Vec::new());
    let text = explanation.to_string();
    assert!(
        text.contains("No step-by-step argument was found within the work limit.") && text.contains("A: the circuit")
    );
    assert_eq!(json!(explanation.to_json(1)).get("deductions"), Some(&Value::Null));
}

/// Some steps of an explanation state how many edges leave a region. This test recomputes those numbers, taking into
/// account the edges that the earlier steps decided.
#[test]
fn the_counts_in_the_steps_are_true() {
    let mut checked = 0;
    let supposing = parse("https://puzz.link/p?simpleloop/14/14/10i00030g0120i40k0h001sk0008140864000g40");
    for board in ["hard/knot-12x12.txt", "hard/knot-20x20.txt"].map(load).into_iter().chain(supposing) {
        let (explanation, checker) = (explain(&board, &Options::default()), Checker(brute::points(&board)));
        let mut levels: Vec<BTreeMap<Pair, bool>> = vec![BTreeMap::new()];
        for step in explanation.steps() {
            levels.resize(step.depth() + 1, levels[levels.len() - 1].clone());
            let (known, text) = (&mut levels[step.depth()], step.to_string());
            if let Some((cut, scarce)) = &step.region {
                let (region, own) = (checker.region(&json!(cut.region.to_json(&board))), *scarce as i64);
                assert_eq!(step.region().map(|at| (at.x.into(), at.y.into())).collect::<Points>(), region);
                let having = |shade, used| {
                    checker.exits(&region, &[shade]).iter().filter(|l| known.get(l) == Some(&used)).count()
                };
                let after = |words: &str| {
                    text.split_once(words)?.1.split(' ').next()?.trim_end_matches(['.', ':']).parse::<usize>().ok()
                };
                let left = checker.exits(&region, &[own]).len() - having(own, false);
                assert!(text.contains(&format!("{} white and {} black", count(&region, 0), count(&region, 1))));
                assert!(after("already uses ").is_none_or(|taken| taken == having(1 - own, true)), "{text}");
                assert_eq!(after("has just ").unwrap_or(0), left, "{text}");
                if text.contains(" can use ") {
                    let most = after("can use at most ").unwrap_or(0);
                    let excess = 2 * (count(&region, own) - count(&region, 1 - own));
                    assert_eq!([left as i64 - excess, having(1 - own, true) as i64], [most as i64; 2], "{text}");
                    assert!(!step.is_contradiction(), "{text}");
                } else {
                    let needed = after("needs at least ").unwrap();
                    assert_eq!(needed.cmp(&left), step.is_contradiction().cmp(&false), "{text}");
                }
                checked += 1;
            }
            let as_pair = |ends: [Square; 2]| ends.map(|at| (at.x.into(), at.y.into())).into();
            let facts =
                step.used().map(|ends| (as_pair(ends), true)).chain(step.lost().map(|ends| (as_pair(ends), false)));
            assert!(facts.into_iter().all(|(pair, used)| known.insert(pair, used).is_none()));
        }
    }
    assert!(checked >= 4);
}
