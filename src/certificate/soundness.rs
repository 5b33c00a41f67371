//! Tests that the verifier is sound. A certificate states *lemmas*, which are claims about every route of a board. The
//! verifier checks each lemma and turns it into clauses. These tests check that every route satisfies all those
//! clauses. So if a board has a route, the clauses are satisfiable, and no proof can refute them.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::mem::discriminant;

use varisat::{ExtendFormula, Lit, Solver};

use super::budget::Budget;
use super::derive::{Name, Names, derive};
use super::file::{Area, Coordinates};
use super::question::{around, shade};
use super::{Formula, Lemma, Limits, Proof, Question, Shade};
use crate::random::Random;
use crate::testing::brute::pair;
use crate::testing::{all_routes, questions};

fn derived(question: &Question, proof: &Proof) -> Option<(Formula, Names)> {
    let mut limits = Limits::NONE;
    derive(question, &proof.window, &proof.lemmas, &mut Budget::new(proof, &mut limits, &|| false)).ok()
}

/// Lemmas of every kind about one random region. Some are true and some false; the verifier must tell them apart.
fn claims(question: &Question, open: &[Coordinates], random: &mut Random) -> Vec<Lemma> {
    let ([x, y], reach, is_ragged) = (open[random.below(open.len())], random.below(5) as u32, random.coin());
    let is_near = |at: &Coordinates| at[0].abs_diff(x) + at[1].abs_diff(y) <= reach;
    let inside: Vec<Coordinates> =
        open.iter().copied().filter(|at| is_near(at) != (is_ragged && random.below(4) == 0)).collect();
    let region: Vec<Area> = inside.iter().map(|&[x, y]| [x, y, 1, 1]).collect();
    let (rooms, modulus) = (vec![region.clone(); random.below(2)], 2 + random.below(7) as u32);
    let mut lemmas = vec![
        Lemma::TooFewSquares,
        Lemma::Leaves { region: region.clone() },
        Lemma::FaceParity { rooms: rooms.clone(), modulus },
        Lemma::FaceSum { rooms, modulus },
    ];
    for colour in [Shade::White, Shade::Black] {
        let steps = inside.iter().filter(|&&at| shade(at) == colour).flat_map(|&at| around(at).map(|to| [at, to]));
        let exits: Vec<_> = steps.filter(|&[at, to]| question.has_edge(at, to) && !inside.contains(&to)).collect();
        let groups: Vec<_> = exits.chunks(1 + random.below(4) / 3).map(<[_]>::to_vec).collect();
        let balance = |at_most| Lemma::Balance { region: region.clone(), colour, at_most, groups: groups.clone() };
        lemmas.extend((-1..=exits.len() as i64).map(balance));
    }
    lemmas
}

#[test]
fn the_formula_allows_every_route_of_every_kind_of_question() {
    let (mut random, mut routes_tried, mut kinds) = (Random::new(4), BTreeMap::new(), HashSet::new());
    for board in questions(1200, 5).filter(|board| board.open_count() > 1) {
        let routes = all_routes(&board);
        let (blank, question) = (Proof::about(&board), Question::of_board(&board).unwrap());
        let open: Vec<Coordinates> = board.open_squares().map(|at| [at.x, at.y]).collect();
        // The *window* is the set of squares whose degree constraints the verifier encodes. The window also affects the
        // clauses that say where a tour can end. So try four windows: all the squares, most of them, a few, and none.
        for share in [4, 3, 1, 0].into_iter().filter(|_| !routes.is_empty()) {
            let mut lemmas: Vec<Lemma> = (0..3).flat_map(|_| claims(&question, &open, &mut random)).collect();
            lemmas
                .retain(|lemma| derived(&question, &Proof { lemmas: vec![lemma.clone()], ..blank.clone() }).is_some());
            kinds.extend(lemmas.iter().map(discriminant));
            let window = open.iter().copied().filter(|_| random.below(4) < share).collect();
            let proof = Proof { window, lemmas, ..blank.clone() };
            let (formula, names) = derived(&question, &proof).unwrap();
            let (mut solver, literal) = (Solver::new(), |number: i32| Lit::from_dimacs(number as isize));
            for clause in formula.clauses() {
                solver.add_clause(&clause.iter().copied().map(literal).collect::<Vec<_>>());
            }
            for route in &routes {
                let point = |[x, y]: Coordinates| (i64::from(x), i64::from(y));
                let edges = names.iter().filter_map(|(name, &used)| match *name {
                    Name::Edge(a, b) => Some(if route.contains(&pair(point(a), point(b))) { used } else { -used }),
                    Name::Inside(_) => None,
                });
                solver.assume(&BTreeSet::from_iter(edges).into_iter().map(literal).collect::<Vec<_>>());
                assert!(solver.solve().unwrap(), "{route:?} is ruled out by {proof:?}");
            }
        }
        let goal = blank.tour.as_ref().map(|tour| [tour.start.is_some(), tour.end.is_some()]);
        *routes_tried.entry((goal, board.given_edges().next().is_some())).or_insert(0) += routes.len();
    }
    assert!(routes_tried.len() == 10 && routes_tried.values().all(|&count| count > 10), "{routes_tried:?}");
    assert_eq!(kinds.len(), 3, "the verifier should accept three kinds of lemma: Leaves, Balance and FaceSum");
}
