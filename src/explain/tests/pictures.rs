//! Checks that the pictures and the text of an explanation agree with each other and with the board.

use std::collections::BTreeSet;

use crate::argument::ReasonKind;
use crate::board::{Board, Square};
use crate::explain::explain;
use crate::run::{Options, Verdict};
use crate::testing::*;

fn knots() -> impl Iterator<Item = Board> {
    ["hard/knot-12x12.txt", "hard/knot-20x20.txt", "hard/knot-30x30.txt"].map(load).into_iter()
}

#[test]
fn each_early_closing_shows_its_loop_apart_from_the_others() {
    let (mut loops, mut paths) = (0, 0);
    for board in knots().chain(tight_questions(400)) {
        let explanation = explain(&board, &Options::default());
        let mut levels: Vec<BTreeSet<[Square; 2]>> = vec![BTreeSet::new()];
        for step in explanation.steps() {
            levels.resize(step.depth() + 1, levels[levels.len() - 1].clone());
            let (used, text, mut taken) = (&mut levels[step.depth()], step.to_string(), BTreeSet::new());
            used.extend(step.used());
            assert_eq!(step.loops().count(), text.matches("Not (").count(), "{text}");
            for edges in step.loops() {
                assert!(step.lost().any(|lost| lost == edges[0]) && edges[1..].iter().all(|edge| used.contains(edge)));
                let squares: BTreeSet<Square> = edges.concat().into_iter().collect();
                assert!(squares.iter().all(|&square| taken.insert(square)), "{text}");
                let is_tip = |square: &&Square| edges.iter().filter(|edge| edge.contains(square)).count() != 2;
                let tips: Vec<Square> = squares.iter().filter(is_tip).copied().collect();
                assert!(tips.iter().all(|&tip| board.ends().is_fixed(tip)));
                let (close, count) = if tips.is_empty() {
                    ("close a loop of", &mut loops)
                } else {
                    ("join the two ends in a path of", &mut paths)
                };
                let [a, b] = edges[0];
                assert!(text.contains(&format!("Not {a}-{b}: it would {close} only {} squares.", squares.len())));
                *count += 1;
            }
        }
        let has_loop = explanation.steps().iter().any(|step| step.loops().next().is_some());
        assert_eq!(explanation.to_svg().contains(">would close too early<"), has_loop);
        // A text picture marks the squares of a loop with `*`. The legend also contains a `*`, so a single `*` does
        // not show that a loop was drawn.
        let is_forced =
            matches!(explanation.verdict(), Verdict::Unsolvable(why) if why.kind() == ReasonKind::ForcedLoop);
        assert_eq!(explanation.to_string().matches('*').count() > 1, has_loop || is_forced, "{explanation}");
    }
    assert!(loops + paths > 10, "{loops} {paths}");
}
