//! Lays out the numbered steps of an argument, in text and in SVG. The picture of a step is called a *panel*. A panel
//! shows the edges that were decided earlier, and the edges that the step decides. If the step counts the white and
//! black squares of a region, the panel shows that region too.

use std::io::{self, Write};

use super::MOST_PANELS;
use super::counts::{TERMS, rule_of_counts, rule_of_squares};
use super::question::about_ends;
use super::steps::Step;
use crate::argument::edges_from;
use crate::board::{Board, Edge, Rectangle, Region};
use crate::draw::{Ink, Picture, Sheet};
use crate::text::counted;

/// If neither side of the board is longer than this, every panel shows the whole board. On a larger board, a panel
/// shows only the area around the squares that the argument mentions. That saves space but loses context.
const TINY_SIDE: u32 = 12;
/// If all the steps fit in a rectangle with no side longer than this, every panel of an SVG shows that same rectangle.
/// The panels are then easy to compare. With a larger limit, the squares would be drawn too small.
const SHARED_SIDE: u32 = 32;
/// In the text output, a step gets a picture if it adds at least this many edges to the route. With a smaller
/// value, even steps that are easy to follow would get pictures.
const LONG_RUN: usize = 12;
/// The column at which text is wrapped. Longer lines would not fit many terminals.
const WIDTH: usize = 100;

/// The paragraphs before the steps, which define the terms and state the rules.
pub fn rules(board: &Board) -> Vec<String> {
    let moves = format!(
        "Forced moves: {} The short form \"(x, y) E+S\" says that (x, y) must use its edges to the east and south. \
         An edge is not mentioned if it is already known, or if the argument does not need it.",
        rule_of_squares(board)
    );
    [TERMS.into()].into_iter().chain(about_ends(board, false)).chain([moves, rule_of_counts(board)]).collect()
}

pub fn headline(steps: &[Step]) -> String {
    format!("A contradiction follows in {}.", counted(steps.len(), "step"))
}

/// The steps as lines of text, which are not wrapped.
pub fn lines(steps: &[Step]) -> impl Iterator<Item = String> {
    (1..).zip(steps).map(|(number, step)| format!("{}{number}. {step}", "    ".repeat(step.depth())))
}

/// Writes the steps as text. A step gets a picture if it counts the squares of a region, forbids a subtour, reaches a
/// contradiction or makes many forced moves. Only the first [`MOST_PANELS`] steps can get pictures.
pub fn write_text(board: &Board, steps: &[Step], out: &mut dyn Write, colour: bool) -> io::Result<()> {
    rules(board).iter().try_for_each(|rule| write_wrapped(out, "- ", rule))?;
    writeln!(out, "- Edges in pictures: ── used, × ruled out, ━━ newly used, X newly ruled out, ? undecided.")?;
    writeln!(out, "  A region's squares are w (white) or b (black). * marks a loop that would close too early.")?;
    writeln!(
        out,
        "  ! marks a contradiction. Numbers give the order of the forced moves, unless another mark hides them."
    )?;
    let mut pictures = pictures(board, steps, |step| frame(board, std::slice::from_ref(step))).into_iter();
    for (number, step) in (1..).zip(steps) {
        let label = format!("{}{number:>2}. ", "    ".repeat(step.depth()));
        writeln!(out)?;
        write_wrapped(out, &label, &step.to_string())?;
        let has_figure = step.region.is_some() || !step.loops.is_empty();
        let is_key = has_figure || step.is_contradiction() || step.used().count() >= LONG_RUN;
        if let Some(picture) = pictures.next().filter(|_| is_key) {
            writeln!(out)?;
            picture.write_diagram(out, label.len(), colour)?;
        }
    }
    Ok(())
}

fn write_wrapped(out: &mut dyn Write, label: &str, text: &str) -> io::Result<()> {
    for (index, line) in crate::draw::wrapped(text, WIDTH - label.len()).iter().enumerate() {
        writeln!(out, "{:1$}{line}", if index == 0 { label } else { "" }, label.len())?;
    }
    Ok(())
}

/// Adds a panel for each step to the SVG page `sheet`, followed by the pictures in `last`. The paragraphs of `preface`
/// and the [`rules`] are written above the panels.
pub fn draw(sheet: &mut Sheet, title: &str, preface: Vec<String>, board: &Board, steps: &[Step], last: Vec<Picture>) {
    let pictures = panels(board, steps).take(MOST_PANELS);
    let more = (steps.len() > MOST_PANELS).then(|| format!("Only the first {MOST_PANELS} steps are shown."));
    let notes: Vec<String> = preface.into_iter().chain(rules(board)).chain(more).collect();
    sheet.series(title, &notes, &pictures.chain(last).collect::<Vec<_>>());
}

/// The picture of each step as the SVG shows it. All the pictures show the same rectangle, unless that rectangle would
/// be too large.
pub fn panels<'a>(board: &'a Board, steps: &[Step]) -> impl Iterator<Item = Picture<'a>> {
    let shared = Some(frame(board, steps)).filter(|all| all.width.max(all.height) <= SHARED_SIDE);
    each_picture(board, steps, move |step| shared.unwrap_or_else(|| frame(board, std::slice::from_ref(step))))
}

/// The rectangle to show for `steps`. It surrounds all the squares that the steps mention. If neither side of the board
/// is longer than [`TINY_SIDE`], the rectangle is the whole board.
pub fn frame(board: &Board, steps: &[Step]) -> Rectangle {
    let parts = steps.iter().flat_map(|step| {
        let ends = step.facts.iter().flat_map(|(edge, _)| edge.ends()).chain(step.fault.iter().flatten().copied());
        let ends = ends.chain(step.loops.iter().flat_map(|early| early.squares.squares()));
        [ends.collect::<Region>().bounds(), step.region.as_ref().and_then(|(cut, _)| cut.region.bounds())]
    });
    let hull = parts.flatten().reduce(Rectangle::hull).filter(|_| board.rows().max(board.cols()) > TINY_SIDE);
    hull.map_or(board.frame(), |hull| hull.grown(1, board))
}

pub fn pictures<'a>(board: &'a Board, steps: &[Step], frame: impl Fn(&Step) -> Rectangle) -> Vec<Picture<'a>> {
    each_picture(board, steps, frame).take(MOST_PANELS).collect()
}

fn each_picture<'a>(
    board: &'a Board,
    steps: &[Step],
    frame: impl Fn(&Step) -> Rectangle,
) -> impl Iterator<Item = Picture<'a>> {
    // `known` lists the edges decided so far. A step may make an assumption, which a later step refutes. The edges
    // deduced in between must then be removed from `known`. So the stack `began` records how long `known` was when each
    // assumption was made.
    let (mut known, mut began) = (Vec::<(Edge, bool)>::new(), Vec::new());
    if steps.first().is_some_and(|first| !first.gives) {
        known.extend(board.given_edges().map(|it| (it.edge, it.used)));
    }
    (1..).zip(steps).map(move |(number, step)| {
        let mut picture = Picture::new(board);
        (picture.frame, picture.chequered) = (frame(step), true);
        let context = if step.depth() > 0 && !step.supposes { "Still supposing. " } else { "" };
        picture.caption = format!("{number}. {context}{step}");
        if step.supposes {
            began.push(known.len());
        }
        if let Some((cut, scarce)) = &step.region {
            picture.shade(cut.region.clone(), 'o', Ink::Focus, "the region");
            picture.tally(&cut.region);
            let exits = edges_from(&cut.exits, *scarce);
            picture.halo(exits.clone(), "an exit that is counted in the step");
            let is_open = |edge: &Edge| known.iter().chain(&step.facts).all(|(decided, _)| decided != edge);
            let undecided = exits.into_iter().filter(is_open).collect();
            picture.dot(undecided, Ink::Calm, "undecided");
        }
        picture.number(&step.forcing);
        let looping = step.loops.iter().flat_map(|early| early.edges.clone()).collect();
        picture.highlight(looping, '*', "would close too early");
        picture.shade(step.fault.iter().flatten().copied().collect(), '!', Ink::Alarm, "the contradiction");
        for (facts, ink, when) in [(&known, Ink::Wash, "known"), (&step.facts, Ink::Alarm, "new")] {
            let edges = |used| facts.iter().filter(|fact| fact.1 == used).map(|&(edge, _)| edge).collect();
            picture.draw_lines(edges(true), ink, format!("used, {when}"));
            picture.cross(edges(false), ink, format!("ruled out, {when}"));
        }
        known.extend(&step.facts);
        if step.is_contradiction() {
            known.truncate(began.pop().unwrap_or(0));
        }
        picture.with_ends()
    })
}
