//! The *catalogue* is the data that the server sends to a newly opened browser page. It holds the boards that
//! `rooktour serve` read from its input, the example boards, and the server's limits. It also lists the techniques that
//! can be switched on or off in each engine.

use std::time::Duration;

use serde_json::{Value, json};

use super::limits;
use super::reading::Shelf;
use super::sketch::Sketch;
use crate::format::Reading;
use crate::run::{Config, Engine, Technique};

macro_rules! examples {
    ($($title:literal: $file:literal,)+) => {
        &[$(($title, include_str!(concat!("../../fixtures/", $file)))),+]
    };
}

/// The examples that have a route. If `rooktour serve` was given no input, the page shows the first of them.
const SOLVABLE: &[(&str, &str)] = examples![
    "A puzzle": "puzzle-10x10.txt",
    "A tour": "tour.txt",
    "Walls and doors": "walls/alcazar.txt",
];

const UNSOLVABLE: &[(&str, &str)] = examples![
    "Too few squares": "gallery/too-few-squares.txt",
    "Colour count": "gallery/colour-count.txt",
    "Dead end": "gallery/dead-end.txt",
    "Separate parts": "gallery/separate-parts.txt",
    "Cut edge": "gallery/cut-edge.txt",
    "Cut square": "gallery/cut-square.txt",
    "Forced loop": "gallery/forced-loop.txt",
    "Region surplus": "gallery/region-surplus.txt",
    "Crossings": "gallery/crossings.txt",
    "Fewest crossings": "gallery/smallest-crossings.txt",
    "Grinberg's theorem": "gallery/face-parity.txt",
    "Parity equations": "gallery/parity-equations.txt",
    "Tables": "gallery/tables.txt",
    "Cases": "gallery/cases.txt",
    "Search": "gallery/search.txt",
    "Smallest search": "gallery/smallest-search.txt",
    "A hard board": "hard/knot-12x12.txt",
    "A wrong line": "half-solved.pzprv3",
];

/// The catalogue as JSON. `brought` holds the boards that `rooktour serve` read from its input.
pub fn catalogue(brought: &Shelf, timeout: Duration) -> Value {
    let switches = |engine: Engine| -> Vec<Value> {
        let is_on = |technique| Config::from(engine).uses(technique);
        let switch = |it: Technique| json!({"name": it.name(), "about": it.about(), "on": is_on(it)});
        engine.techniques().map(switch).collect()
    };
    json!({
        "brought": brought.to_json(),
        "solvable": examples(SOLVABLE),
        "unsolvable": examples(UNSOLVABLE),
        "switches": Value::from_iter(Engine::ALL.map(|engine| (engine.name(), switches(engine)))),
        "limits": {
            "squares": limits::SQUARES,
            "side": limits::SIDE,
            "bytes": limits::REQUEST_BYTES,
            "shelf_boards": limits::SHELF_BOARDS,
            "shelf_squares": limits::SHELF_SQUARES,
            "energy": limits::ROBOT_STEPS,
            "seconds": timeout.as_secs_f64(),
            "watching_seconds": timeout.min(limits::WATCHING_TIME).as_secs_f64(),
        },
    })
}

fn examples(files: &[(&str, &str)]) -> Vec<Value> {
    let sketch = |text: &str| {
        let mut reader = Reading::default().content("an example", text.as_bytes()).ok()?.boards().ok()?;
        Sketch::of_entry(&reader.next_entry().ok()??).ok()
    };
    files.iter().map(|(title, text)| json!({"title": title, "board": sketch(text)})).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::solve;
    use crate::run::{Options, Verdict};

    #[test]
    fn the_examples_have_the_verdicts_of_their_headings_and_hold_the_gallery() {
        for (files, is_solvable) in [(SOLVABLE, true), (UNSOLVABLE, false)] {
            for example in examples(files) {
                let board = serde_json::from_value::<Sketch>(example["board"].clone()).unwrap().board().unwrap();
                let verdict = solve(&board, &Options::default());
                assert_eq!(matches!(verdict, Verdict::Solvable(_)), is_solvable, "{}", example["title"]);
            }
        }
        for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/gallery")).unwrap() {
            let text = std::fs::read_to_string(file.unwrap().path()).unwrap();
            assert!(UNSOLVABLE.iter().any(|(_, example)| *example == text), "{text}");
        }
    }
}
