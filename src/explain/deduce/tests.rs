//! Tests of the step-by-step arguments that a board has no route. The *referee*, an independent checker, replays each
//! argument from its JSON.
//!
//! A *knot* is an unsolvable board that no simple argument refutes, so that the solver has to search. A *supposition*
//! is a part of an argument that makes an assumption about one edge and derives a contradiction.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use super::border::Fact;
use super::deduce;
use super::knowledge::{Cause, Knowledge};
use super::plan::{ArgumentPlan, Supposition};
use crate::argument::{Argument, Deduction, Reason, Refutation};
use crate::board::{Board, Direction, Fields, Region};
use crate::explain::{diagnose, explain};
use crate::flow::residual::usable_edges_connect;
use crate::random::Random;
use crate::run::{Meter, Options};
use crate::testing::referee::{Known, Referee, Seen, items, replayed};
use crate::testing::*;

fn core(board: &Board) -> Option<Refutation> {
    match diagnose(board, &mut Options::default().begin()).unwrap().reason().map(Reason::into_argument) {
        Some(Argument::Search { core, .. }) => Some(core),
        _ => None,
    }
}

/// Up to `count` distinct knots that resemble `board`, with their refutations. Each new knot is made from `board` or
/// from an earlier knot, by toggling two nearby squares between open and blocked.
fn knots_near(board: Board, count: usize, seed: u64) -> Vec<(Board, Refutation)> {
    let (mut random, mut knots) = (Random::new(seed), vec![(board.clone(), core(&board).unwrap_or_default())]);
    for _ in 0..1000 * count {
        let parent = &knots[knots.len() - 1 - random.below(knots.len().min(8))].0;
        let first = parent.square(random.below(parent.area()));
        let second = (0..3).fold(first, |at, _| at.step(Direction::ALL[random.below(4)]));
        let mutant = toggled(parent, &[first, second]);
        if usable_edges_connect(&mutant, &mut Options::default().begin()).unwrap()
            && knots.iter().all(|(known, _)| *known != mutant)
            && let Some(core) = core(&mutant)
        {
            knots.push((mutant, core));
        }
        if knots.len() > count {
            break;
        }
    }
    knots.split_off(1)
}

const KNOTS: [&str; 4] = ["gallery/search.txt", "hard/knot-12x12.txt", "hard/knot-20x20.txt", "hard/knot-30x30.txt"];

/// Boards found by `rooktour hunt`. The argument for each board needs a supposition or involves many regions.
const FINDS: [&str; 6] = [
    "8/8/400190916i080",
    "12/12/0000100g00i4012308284000114u0",
    "14/14/10i00030g0120i40k0h001sk0008140864000g40",
    "14/14/gcf4gg0011008i1g0020240001090827g00g4100",
    "16/16/0g200000c0g0924862104800020g2as0004008000824g8ao0100",
    "16/16/420200028000001g44600gc11g2o044000h6283231194g000400",
];

fn finds() -> impl Iterator<Item = Board> {
    FINDS.into_iter().flat_map(|find| parse(format!("https://puzz.link/p?simpleloop/{find}")))
}

#[test]
fn every_deduction_holds_on_a_thousand_knots() {
    let (mut rules, mut knots) = (BTreeSet::new(), 0);
    for knot in finds().chain(KNOTS[..3].iter().map(|name| load(name))) {
        for (seed, start) in (0..).zip(symmetries(&knot)) {
            for (board, core) in knots_near(start, 16, seed) {
                // Use the smallest work limit that is enough to find an argument. This leaves `deduce` little time
                // to shorten the argument. We want a long argument, because it exercises more of the code.
                let within =
                    |power: u32| deduce(&board, &core, &mut Options::default().step_limit(1u64 << power).meter()).ok();
                let deductions = (16..26).find_map(within).unwrap();
                rules.extend(replayed(&board, &json!(Deduction::list_to_json(&deductions, &board))).rules);
                knots += 1;
            }
        }
    }
    assert!(knots >= 1000 && rules.len() == 7, "{knots} {rules:?}");
}

#[test]
fn the_hard_knots_take_few_steps_and_no_nesting() {
    let mut argued = 0;
    for board in KNOTS.into_iter().chain(["hard/buried-knot.url", "hard/gates-and-knot.url"]).map(load).chain(finds()) {
        let explanation = explain(&board, &Options::default());
        // The engine may happen to refute the board by a pigeonhole argument, which the JSON calls `crossings`. Such an
        // explanation has no deductions to replay.
        let line = json!(explanation.to_json(1));
        if line["reason"] != "crossings" {
            let seen = replayed(&board, &line["deductions"]);
            assert!(seen.suppositions <= 5 && seen.depth <= 1 && explanation.steps().len() <= 25, "{explanation}");
            argued += 1;
        }
    }
    assert!(argued >= 6);
}

#[test]
fn forced_loops_and_searches_have_deductions_and_no_other_reason_has() {
    let mut replays = BTreeMap::new();
    for board in subtle(150, 8, 8).chain(assorted(600, 10)).chain(thin(200)).chain(GALLERY.map(gallery)) {
        let line = json!(explain(&board, &Options::default()).to_json(1));
        if line["reason"] == "forced-loop" || line["reason"] == "search" {
            replayed(&board, &line["deductions"]);
            *replays.entry(line["reason"].to_string()).or_insert(0) += 1;
        } else {
            assert_eq!(line.get("deductions"), None);
        }
    }
    assert!(replays.len() == 2 && replays.values().all(|&count| count >= 5), "{replays:?}");
}

/// Refutes the board by plain backtracking, and returns the suppositions that were made. Returns `None` if the search
/// finds a circuit or reaches its work limit.
fn backtrack(knowledge: &mut Knowledge, random: &mut Random, meter: &mut Meter) -> Option<Vec<Supposition>> {
    let mut suppositions = Vec::new();
    loop {
        let (known, began) = (knowledge.known(), knowledge.time());
        let (cell, direction) = known.cells().find_map(|cell| Some((cell, known.unused(cell).next()?)))?;
        let fact = Fact { cell, direction, used: random.coin() };
        let fails = knowledge.enter([fact], &Cause::Assumed, meter).ok()?.is_some();
        suppositions
            .push(Supposition { fact, nested: if fails { Vec::new() } else { backtrack(knowledge, random, meter)? } });
        knowledge.undo(began);
        if knowledge.enter([fact.opposite()], &Cause::Assumed, meter).ok()?.is_some() {
            return Some(suppositions);
        }
    }
}

#[test]
fn nested_suppositions_hold_too() {
    let (mut random, mut nested) = (Random::new(4), 0);
    for board in (0..3000).map(|seed| generate(Family::Scattered { blocked: 12.0 }, 9, 9, seed)) {
        let (mut knowledge, mut meter) = (Knowledge::new(&board), Options::default().step_limit(20_000).meter());
        let (is_open, began) = (knowledge.propagate().is_ok(), knowledge.time());
        if is_open && let Some(suppositions) = backtrack(&mut knowledge, &mut random, &mut meter) {
            knowledge.undo(began);
            let argued = ArgumentPlan { suppositions, ..ArgumentPlan::default() }
                .follow(&mut knowledge, &mut Options::default().meter());
            let deductions = json!(Deduction::list_to_json(&argued.unwrap().unwrap().deductions, &board));
            nested += usize::from(replayed(&board, &deductions).depth > 1);
        }
    }
    assert!(nested >= 10, "{nested}");
}

#[test]
fn nothing_is_deduced_against_a_board_with_a_circuit() {
    for board in assorted(200, 9).filter(|board| exact_count(board) > 0u8.into()) {
        let core = Refutation { window: Region::whole(&board), lemmas: Vec::new() };
        assert!(deduce(&board, &core, &mut Options::default().step_limit(200_000).meter()).is_err());
    }
}

#[test]
fn the_referee_refuses_an_argument_with_any_deduction_left_out() {
    let board = load("hard/knot-12x12.txt");
    let whole = items(&json!(explain(&board, &Options::default()).to_json(1))["deductions"]).to_vec();
    assert!(whole.len() > 3);
    for index in 0..whole.len() - 1 {
        let rest = Value::from([&whole[..index], &whole[index + 1..]].concat());
        assert!(!Referee::new(&board).replay(&rest, Known::new(), 0, &mut Seen::default()));
    }
}
