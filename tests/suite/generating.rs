//! `generate`, `hunt` and `shrink`.

use rooktour::{Engine, Format, Options, ReasonKind, Verdict, explain};

use crate::support::shapes::{gallery, is_solvable, parse, written};
use crate::support::{fixture, ok, rooktour};

/// People cite seeds, so `fixtures/seeds.tsv` is never to be written again.
#[test]
fn a_seed_gives_the_boards_that_it_always_has() {
    let pinned = fixture("seeds.tsv");
    for (recipe, boards) in pinned.lines().map(|line| line.split_once('\t').unwrap()) {
        assert_eq!(ok(&format!("generate {recipe}"), "").replace('\n', "/"), boards, "{recipe}");
    }
    assert!(pinned.lines().count() >= 7);
}

#[test]
fn a_seed_gives_the_same_series() {
    let series = |seed| ok(&format!("generate planted --size 9x12 --count 3 --to url --seed {seed}"), "");
    assert!(series(1) == series(1) && series(1) != series(2));
    assert_eq!(series(1).lines().collect::<std::collections::BTreeSet<_>>().len(), 3);
}

#[test]
fn generate_says_when_it_falls_short() {
    rooktour("generate scattered --size 20x20 --blocked 90", "").says(0, &["warning", "% blocked"]);
    for family in ["planted", "scattered --blocked 90", "quilt"] {
        rooktour(&format!("generate {family} --size 500x500 --timeout 0.000001"), "").says(3, &["out of time"]);
    }
    rooktour("generate rings --size 20x20 --rings 2x2", "").says(2, &["at least 41x40"]);
    rooktour("generate rings --rings 2x2 --room 4", "").says(2, &["odd"]);
    rooktour("generate rings --rings 2x2 --corridor 3", "").says(2, &["even"]);
    rooktour("generate rings --rings 999999999x999999999", "").says(2, &["too large"]);
    rooktour("generate quilt --tiles 0x2", "").says(2, &["from 1"]);
    rooktour("generate quilt", "").says(2, &["--size"]);
}

#[test]
fn a_hunt_repeats_and_finds_boards_that_pass_the_cheap_tests() {
    for against in ["auto", "backtrack"] {
        let args = format!("hunt --size 10x10 --budget 0.5 --seed 1 --against {against}");
        let run = rooktour(&args, "");
        assert_eq!(*run.says(0, &["find 1"]), rooktour(&args, ""));
        for board in parse(run.out) {
            assert!(!is_solvable(&board, &Options::default().engine(Engine::Sat)));
            let Verdict::Unsolvable(why) = explain(&board, &Options::default()).verdict().clone() else { panic!() };
            assert!(matches!(why.kind(), ReasonKind::Crossings | ReasonKind::Search));
        }
    }
    rooktour("hunt --size 3x3 --budget 0.01", "").says(0, &["larger"]);
}

#[test]
fn shrink_needs_an_unsolvable_board() {
    assert_eq!(rooktour("shrink", "2 2 0 0 0\n").says(1, &["nothing to shrink"]).out, "");
    let run = rooktour("shrink --to url", written(&[gallery("crossings")], Format::Grid));
    assert!(run.says(0, &["from 24x18"]).out.starts_with("https://puzz.link/"));
}
