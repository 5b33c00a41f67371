//! Draws a proof by dynamic programming that a board has no route.
//!
//! The proof lists the *patterns* (frontier states) of ever larger parts of the board. A pattern is one way in which a
//! route could run through a part, as a set of paths. A *cut* is the set of edges that leave a part.
//!
//! The proof ends with two parts, called *sides* A and B. No pattern of A fits any pattern of B, so there is no route.
//! The edges between A and B are called the *decisive cut*.
//!
//! The main picture shades A and B on the board, and marks the cuts. Small separate figures show the patterns of A and
//! B. A figure shows the edges of the decisive cut as a row of numbers. The paths in A are drawn above the row, and the
//! paths in B below it:
//!
//! ```text
//! A  ┌───────────┐
//!    │   ┌───┐   │
//!    1   2   3   4
//! B  └───┘   └───┘
//! ```

use std::collections::BTreeSet;

use super::decisive::{Beyond, Decisive, Pattern, SIDES, sides};
use crate::argument::CutTables;
use crate::board::{Board, Edge, Region};
use crate::draw::{Badge, Figure, Ink, Label, Picture, Point, centre};
use crate::explain::reasons::middle;

/// Draw at most this many patterns of A, this many patterns of B, and this many pairs of patterns. More figures would
/// crowd the page.
const MOST_FIGURES: usize = 6;
/// If a picture is more than this many squares wide or tall, the numeric labels on the decisive cut are hard to read.
/// The cut is then shown again in an enlarged panel.
const LONGEST_PLAIN: u32 = 60;
/// The margin, in squares, around the cut in the enlarged panel. A wider margin would give more context, at a smaller
/// scale.
const PANEL_MARGIN: u32 = 6;
/// The edges that leave a part are drawn only if the part has at least this many squares. Smaller parts would only
/// clutter the picture.
const SMALLEST_PART_SHOWN: usize = 16;

/// The caption of the panel that enlarges the decisive cut.
pub const ENLARGED: &str = "Where A and B meet, enlarged.";

/// Where to draw the number that labels an edge of the decisive cut. The edge has one square in side A, and the number
/// goes at the centre of that square.
pub fn place_of_number(edge: Edge, side_a: &Region) -> Point {
    let [first, second] = edge.ends();
    centre(if side_a.contains(first) { first } else { second })
}

pub fn mark<'a>(tables: &CutTables, board: &'a Board, picture: &mut Picture<'a>) {
    let decisive = Decisive::of(tables);
    let cut = decisive.as_ref().map_or(&[][..], |decisive| &decisive.cut);
    let sides: Vec<Region> = sides(tables).into_iter().map(|part| tables.region(part)).collect();
    let others: BTreeSet<Edge> = tables.cuts(SMALLEST_PART_SHOWN).concat().into_iter().collect();
    let others = Vec::from_iter(others);
    let mark = |picture: &mut Picture, others: &[Edge], widest: &[Edge]| {
        for ((name, side), (symbol, ink)) in SIDES.into_iter().zip(&sides).zip([('a', Ink::Wash), ('b', Ink::Focus)]) {
            let meaning =
                if sides.len() > 1 { format!("region {name}") } else { "no route can visit all these squares".into() };
            picture.shade(side.clone(), symbol, ink, meaning);
        }
        picture.passages(others.to_vec(), '+', Ink::Calm, "the edges that leave a part");
        picture.passages(widest.to_vec(), '=', Ink::Focus, "the cut with the most edges");
        picture.passages(cut.to_vec(), '!', Ink::Alarm, "the edges between A and B");
        let named = SIDES.into_iter().zip(&sides).filter(|_| sides.len() > 1);
        let names = named.filter_map(|(name, side)| Some(Label::new(centre(middle(side, picture.frame)?), name)));
        picture.label(Badge::Box, Ink::Wash, names.collect(), "");
        let numbers = cut.iter().zip(1..).map(|(&edge, number)| Label::new(place_of_number(edge, &sides[0]), number));
        picture.label(Badge::Disc, Ink::Alarm, numbers.collect(), "labels of the edges between A and B");
    };
    mark(picture, &others, &tables.widest_cut);
    let around = cut.iter().flat_map(|edge| edge.ends()).collect::<Region>().bounds();
    if let Some(frame) = around.map(|around| around.grown(PANEL_MARGIN, board))
        && picture.frame.width.max(picture.frame.height) > LONGEST_PLAIN
        && frame.width.max(frame.height) <= LONGEST_PLAIN
    {
        let mut panel = Picture::new(board);
        (panel.frame, panel.caption) = (frame, ENLARGED.into());
        mark(&mut panel, &[], &[]);
        picture.panels.push(panel);
    }
    picture.figures.extend(decisive.iter().filter(|decisive| !decisive.cut.is_empty()).flat_map(figures));
}

/// Draws a figure for each pattern of each side. If a pattern of A and a pattern of B use the same edges of the cut, a
/// further figure shows the two patterns together.
fn figures(decisive: &Decisive) -> Vec<Figure> {
    let (patterns, mut figures) = ([0, 1].map(|side| decisive.patterns(side)), Vec::new());
    for (side, patterns) in patterns.iter().enumerate() {
        for (place, pattern) in patterns.iter().enumerate().take(MOST_FIGURES) {
            let caption = Decisive::pattern_in_words(side, place, pattern).concat();
            figures.push(figure(decisive.cut.len(), &[(side, pattern)], caption));
        }
    }
    for [a, b] in decisive.pairs().take(MOST_FIGURES) {
        let caption = decisive.pair_in_words(&patterns, [a, b]).concat();
        figures.push(figure(decisive.cut.len(), &[(0, patterns[0][a]), (1, patterns[1][b])], caption));
    }
    figures
}

fn figure(edges: usize, patterns: &[(usize, &Pattern)], caption: String) -> Figure {
    let mut figure = Figure { caption, unit: Some(30.0), ..Figure::default() };
    // `depth` says how far a path extends from the row of numbers. A wider path gets a greater depth, so that nested
    // paths do not overlap. A path with only one end on the cut gets the greatest depth.
    let depth = |span: usize| 0.5 + 0.3 * span as f64;
    figure.lines.push((vec![[-1.4, 0.0], [edges as f64 - 0.4, 0.0]], Ink::Wash));
    for (name, sign) in SIDES.into_iter().zip([-1.0, 1.0]) {
        figure.labels.push((Label::new([-1.2, sign * depth(edges)], name), Badge::Bare, Ink::Wash));
    }
    for &(side, pattern) in patterns {
        let (sign, ink) = ([-1.0, 1.0][side], if patterns.len() > 1 { Ink::Alarm } else { Ink::Focus });
        for &(from, beyond) in &pattern.paths {
            let (x, far) = (from as f64, sign * depth(edges));
            let text = match beyond {
                Beyond::Cut(back) => {
                    let (y, other) = (sign * depth(back - from), back as f64);
                    figure.lines.push((vec![[x, 0.0], [x, y], [other, y], [other, 0.0]], ink));
                    continue;
                }
                Beyond::OtherExit => "exit",
                Beyond::End(end) => ["S", "E"][end],
            };
            figure.lines.push((vec![[x, 0.0], [x, far]], ink));
            figure.labels.push((Label::new([x, far], text), Badge::Box, Ink::Wash));
        }
    }
    for edge in 0..edges {
        let ink = if patterns[0].1.used.contains(&edge) { Ink::Alarm } else { Ink::Wash };
        figure.labels.push((Label::new([edge as f64, 0.0], edge + 1), Badge::Disc, ink));
    }
    figure
}
