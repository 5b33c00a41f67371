//! Tests of the text and SVG pictures that `draw`, `explain` and `repair` make.

use std::collections::BTreeSet;
use std::fs;

use rooktour::Format;

use crate::support::brute::{self, pair};
use crate::support::shapes::{GALLERY, build, gallery, parse, written};
use crate::support::{ok, rooktour, scratch};

#[test]
fn text_has_box_drawing_and_no_colour_in_a_pipe() {
    assert_eq!(ok("draw", "..#\n..#\n..#\n"), "Board 1: a circuit of 6 moves\n┌─┐ ▒▒\n│ │ ▒▒\n└─┘ ▒▒\n\n");
    assert_eq!(ok("draw", "..#\n.+#\n..#\n"), "Board 1: a circuit of 6 moves\n┌─┐ ▒▒\n│ ● ▒▒\n└─┘ ▒▒\n\n");
    assert_eq!(ok("draw", "1\n2\n..\n#.\n1 1 2 2\n"), "Case #1: out in 2 steps\nS─┐\n▒▒E\n\n");
    rooktour("draw -", "pzprv3/simpleloop/2/2/../../1/0/0 0").says(0, &["dead end", "╶─╴"]);
    rooktour("draw fixtures/sample.in", "").says(0, &["Board 1: NO SOLUTION", "Board 5"]);
}

#[test]
fn the_svg_path_is_the_circuit_and_is_light() {
    let board = parse(ok("generate planted --size 150x200", "")).remove(0);
    let input = written(std::slice::from_ref(&board), Format::Contest);
    let svg = ok("draw -o -", &input);
    let document = roxmltree::Document::parse(&svg).unwrap();
    assert!(svg.len() < 3 * 150 * 200 && document.descendants().count() < 400);

    let data = document
        .descendants()
        .find(|node| node.attribute("stroke") == Some("#1f6feb"))
        .unwrap()
        .attribute("d")
        .unwrap();
    let (mut at, mut drawn) = ((0, 0), BTreeSet::new());
    for (letter, numbers) in data.matches(char::is_alphabetic).zip(data.split(char::is_alphabetic).skip(1)) {
        let numbers: Vec<i64> = numbers.split(' ').map(|number| number.parse().unwrap()).collect();
        if let [dx, dy] = numbers[..] {
            at = (at.0 + dx, at.1 + dy);
            continue;
        }
        for _ in 0..numbers[0].abs() {
            let next =
                if letter == "h" { (at.0 + numbers[0].signum(), at.1) } else { (at.0, at.1 + numbers[0].signum()) };
            drawn.insert(pair(std::mem::replace(&mut at, next), next));
        }
    }
    assert_eq!(drawn, brute::assert_circuit(&board, &ok("solve", input).replace('\n', "")));
}

#[test]
fn each_board_gets_a_picture_of_its_own() {
    let (_folder, path) = scratch();
    ok(&format!("explain --svg {path}/why.svg"), written(&GALLERY.map(gallery), Format::Grid));
    for name in ["why.svg".into()].into_iter().chain((2..=GALLERY.len()).map(|number| format!("why-{number}.svg"))) {
        let svg = fs::read_to_string(format!("{path}/{name}")).unwrap();
        let document = roxmltree::Document::parse(&svg).unwrap();
        assert!(document.descendants().any(|node| node.text().is_some_and(|text| text.starts_with("NO SOLUTION."))));
    }
}

#[test]
fn each_step_has_a_chequered_panel_and_a_repair_shows_its_edits() {
    let svg = ok("explain fixtures/hard/knot-12x12.txt --svg -", "");
    let (text, svg) = svg.split_at(svg.find("<svg").unwrap());
    let steps: usize = text.split_once("follows in ").unwrap().1.split(' ').next().unwrap().parse().unwrap();
    let document = roxmltree::Document::parse(svg).unwrap();
    assert_eq!(document.descendants().filter(|node| node.attribute("stroke-opacity") == Some(".17")).count(), steps);

    let svg = ok("repair --only block --svg - --to grid", "...\n...\n...\n");
    let document = roxmltree::Document::parse(&svg[svg.find("<svg").unwrap()..]).unwrap();
    assert!(document.descendants().any(|node| node.text() == Some("1 square blocked")));
}

#[test]
fn a_name_that_promises_another_format_is_refused_before_the_work() {
    let (_folder, path) = scratch();
    for command in ["draw -o", "draw --svg", "explain --svg", "repair --svg", "compare --plot"] {
        for name in ["s.pdf", "s.png", "s.svg.JPG", "s.svgz"] {
            assert_eq!(rooktour(&format!("{command} {path}/{name}"), "..\n..\n").says(2, &["only as SVG"]).out, "");
        }
    }
    assert_eq!(fs::read_dir(&path).unwrap().count(), 0);
    for name in ["s.SVG", "s", "tmp.x7Gq2a"] {
        ok(&format!("draw -o {path}/{name}"), "..\n..\n");
        assert!(fs::read_to_string(format!("{path}/{name}")).unwrap().starts_with("<svg"));
    }
}

#[test]
fn a_small_board_is_shown_whole_but_its_steps_only_where_they_happen() {
    let dead_end = |side| written(&[build(side, side, |at| at.y == 1 && at.x < 2)], Format::Grid);
    assert!(!ok("explain", dead_end(32)).contains("shown: ") && ok("explain", dead_end(34)).contains("shown: "));
    let first_columns = |name| -> BTreeSet<u32> {
        let text = ok(&format!("explain fixtures/hard/{name}.txt"), "");
        let numbers = |line: &str| line.split_whitespace().map(|word| word.parse().ok()).collect::<Option<Vec<u32>>>();
        text.lines().filter_map(numbers).filter_map(|ticks| ticks.first().copied()).collect()
    };
    assert!(first_columns("knot-12x12") == [0].into() && first_columns("knot-30x30").last() > Some(&0));
}
