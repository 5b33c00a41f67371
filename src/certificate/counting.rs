//! Tests of certificates that state how many routes a board has. The verifier's count must agree with brute force, and
//! a forged count must be rejected.
//!
//! The verifier counts by dynamic programming, which combines squares into larger and larger regions, called *parts*.
//! It computes a table of frontier states for each part. The certificate's field `joins` lists the members of each
//! part. A member is either a square or an earlier part.

use num_bigint::BigUint;

use super::{Flaw, Limits, Proof, TablePart};
use crate::board::{Board, Goal};
use crate::proof::prove_count;
use crate::random::Random;
use crate::run::Options;
use crate::testing::*;

fn verify(proof: &Proof) -> Result<BigUint, Flaw> {
    super::verify(proof, &mut { Limits::DEFAULT }, &|| false).map(|finding| finding.routes)
}

fn proof_of_count(board: &Board) -> Proof {
    prove_count(board, &Options::default()).unwrap_or_else(|error| panic!("{error} on {board:?}")).0
}

/// A random value for `joins`, made without the solver. The open squares are listed in reading order, and the list is
/// cut into parts of random length. The squares within each part are shuffled. A final part is the union of all the
/// other parts.
fn any_joins(board: &Board, random: &mut Random) -> Vec<Vec<i64>> {
    let (mut squares, mut joins) = (board.open_squares().map(|at| board.index(at) as i64).peekable(), Vec::new());
    while squares.peek().is_some() {
        let mut members: Vec<i64> = squares.by_ref().take(1 + random.below(6)).collect();
        random.shuffle(&mut members);
        joins.push(members);
    }
    joins.push((1..=joins.len() as i64).map(|part| -part).collect());
    joins
}

#[test]
fn verified_counts_are_those_of_brute_force_for_every_kind_of_question() {
    let mut with_routes = std::collections::HashSet::new();
    for (seed, board) in (0..).zip(questions(2500, 5)) {
        let routes = if board.open_count() <= 18 { counted_routes(&board).len().into() } else { exact_count(&board) };
        let proof = proof_of_count(&board);
        assert_eq!((verify(&proof), proof.version()), (Ok(routes.clone()), 5), "{board:?}");
        if board.open_count() == 0 {
            continue;
        }
        let joins = any_joins(&board, &mut Random::new(seed));
        let claim = |count: Option<String>| verify(&Proof { joins: joins.clone(), count, ..Proof::about(&board) });
        assert_eq!(claim(Some(routes.to_string())), Ok(routes.clone()), "{board:?}");
        assert_eq!(claim(Some((&routes + 1u8).to_string())), Err(Flaw::WrongCount(routes.to_string())), "{board:?}");
        assert_eq!(claim(None).is_ok(), routes == BigUint::ZERO, "{board:?}");
        if let Some(tour) = proof.tour.filter(|_| routes > BigUint::ZERO) {
            let lists = [tour.starts, tour.ends, tour.doors].map(|list| list.is_empty());
            with_routes.insert((tour.start.is_some(), tour.end.is_some(), lists));
        }
    }
    // Each of a tour's two ends may be fixed, limited to a list of squares, or allowed anywhere. That makes 3 × 3 kinds
    // of tour. In one further kind, both ends are at doors (gaps in the outer wall).
    assert_eq!(with_routes.len(), 3 * 3 + 1, "{with_routes:?}");
}

#[test]
fn counts_past_a_machine_word_are_verified() {
    let tours = Board::new(4, 50, []).unwrap().with_goal(Goal::Tour { any_start: true, end: None }).unwrap();
    for board in tight_questions(20).chain([Board::new(6, 80, []).unwrap(), rings([3, 3], 3, 2), tours]) {
        assert_eq!(verify(&proof_of_count(&board)), Ok(exact_count(&board)), "{board:?}");
    }
}

#[test]
fn a_forged_count_is_rejected() {
    let mut tried = 0;
    for (seed, board) in (0..).zip(questions(600, 5)) {
        let (honest, random) = (proof_of_count(&board), &mut Random::new(seed));
        if honest.claimed() == "0" || board.open_count() < 2 {
            continue;
        }
        let forged = |forge: &dyn Fn(&mut Proof)| {
            let mut copy = honest.clone();
            forge(&mut copy);
            verify(&copy).unwrap_err()
        };
        for count in ["0", "", "-1", &format!("0{}", honest.claimed()), &format!("{}0", honest.claimed())] {
            forged(&|copy| copy.count = Some(count.into()));
        }
        let square = board.index(random.pick(&open_squares(&board)).unwrap()) as i64;
        let left_out = forged(&|copy| copy.joins.iter_mut().for_each(|members| members.retain(|&own| own != square)));
        assert!(matches!(left_out, Flaw::SquareLeftOut | Flaw::FalsePart(_, "it has no member")), "{left_out}");
        let twice = forged(&|copy| copy.joins[0].push(square));
        assert!(matches!(twice, Flaw::FalsePart(_, "it overlaps another part, or itself")), "{twice}");
        assert!(matches!(forged(&|copy| copy.joins[0].push(-1)), Flaw::FalsePart(1, _)));
        let wide = vec![TablePart { region: vec![[0, 0, 1, 1]], ..TablePart::default() }];
        assert_eq!(forged(&|copy| copy.tables.clone_from(&wide)), Flaw::TwoArguments);
        assert_eq!(forged(&|copy| (copy.tables, copy.joins) = (wide.clone(), Vec::new())), Flaw::CountWithoutJoins);
        tried += 1;
    }
    assert!(tried > 100, "{tried}");
}

#[test]
fn a_proof_of_a_count_is_no_refutation_of_a_case() {
    let corners = [crate::Square::new(0, 0), crate::Square::new(2, 2)];
    let board = Board::new(3, 3, []).unwrap().with_ends(corners, []).unwrap();
    let cases = board.cases().map(|case| proof_of_count(&case)).collect();
    assert_eq!(verify(&Proof { cases, ..Proof::about(&board) }), Err(Flaw::CountWithoutJoins));
}

#[test]
fn joins_of_some_squares_refute_a_board_only_if_a_table_is_empty() {
    let board = gallery("smallest-search");
    let all: Vec<i64> = board.open_squares().map(|at| board.index(at) as i64).collect();
    let first = |squares: usize| verify(&Proof { joins: vec![all[..squares].into()], ..Proof::about(&board) });
    assert_eq!((first(2), first(all.len())), (Err(Flaw::NoEmptyTable), Ok(BigUint::ZERO)));
    // The first four columns have only one edge to the rest of the board, so a circuit cannot both enter and leave
    // them. Their table is therefore empty, which refutes the board.
    let closet = build(4, 40, |at| at.x != 4 || at.y == 0);
    let room = closet.open_squares().filter(|at| at.x < 4).map(|at| closet.index(at) as i64).collect();
    assert_eq!(verify(&Proof { joins: vec![room], ..Proof::about(&closet) }), Ok(BigUint::ZERO));
}
