//! Presents a hint in words and pictures. A hint consists of steps of reasoning. The code that writes and draws these
//! steps is shared with the explanations of why a board has no route.

use std::fmt;
use std::io::{self, Write};

use super::work::Extent;
use super::{Hint, HintStatus};
use crate::argument::{Deduction, Rule};
use crate::board::{Board, Direction, Drawing, Edge, Region, Route, Square};
use crate::draw::{Ink, Picture, Sheet};
use crate::explain::steps::{Step, narrate};
use crate::explain::{LARGEST_DRAWN, frame_around, panels};
use crate::run::Stop;
use crate::text::{counted, list};

/// Puts the deductions of a hint into words. The steps are usually abbreviated, and come with a key to the
/// abbreviations. For example, "(3, 0) E+S" means that lines go east and south from (3, 0).
///
/// The exception is a hint that consists of one deduction at one square. Such a hint is written as a full sentence, and
/// needs no key.
pub fn steps(board: &Board, deductions: &[Deduction], extent: Extent) -> Vec<Step> {
    match deductions {
        [lone @ Deduction { rule: Rule::Square(at), .. }] if extent == Extent::NextStep => {
            vec![Step::of_deduction(lone, square_in_words(board, *at, lone))]
        }
        _ => narrate(board, deductions),
    }
}

fn square_in_words(board: &Board, at: Square, deduction: &Deduction) -> String {
    let ends = board.ends();
    if deduction.used.is_empty() {
        let has = if ends.is_fixed(at) { "is an end and already uses an edge" } else { "already uses two edges" };
        let is_so = |&other: &Square| {
            let lines = board.directions(other).filter(|&way| board.has_line(Edge::new(other, way))).count();
            other != at && lines == ends.most_edges(other) && board.directions(other).count() > lines
        };
        let likewise = match board.open_squares().filter(is_so).count() {
            0 => String::new(),
            others => format!(" The same goes for {}.", counted(others, "other square")),
        };
        return format!("{at} {has}, which rules out {}.{likewise}", list(&deduction.ruled_out));
    }
    let ways = board.directions(at).filter(|&way| deduction.used.contains(&Edge::new(at, way)));
    let ways = ways.map(compass_point).collect::<Vec<_>>().join(" and ");
    match (ends.fewest_edges(at), deduction.used.len()) {
        (1, _) => format!("{at} needs an edge and only one is available, so a line goes {ways} from it."),
        (_, 1) => format!("{at} needs a second edge and only one is available, so its line continues {ways}."),
        _ => format!("{at} needs two edges and only two are available, so lines go {ways} from it."),
    }
}

fn compass_point(direction: Direction) -> &'static str {
    match direction {
        Direction::East => "east",
        Direction::South => "south",
        Direction::West => "west",
        Direction::North => "north",
    }
}

impl<'a> Hint<'a> {
    /// Draws the hint as an SVG document. If there are several steps, each step has its own panel.
    pub fn to_svg(&self) -> String {
        if let Some(explanation) = &self.explanation {
            return explanation.to_svg();
        }
        let mut sheet = Sheet::default();
        match self.lone_picture() {
            Some(picture) => sheet.picture(&picture.with_caption(self.sentences().join(" ")), &[]),
            None => {
                panels::draw(&mut sheet, &self.headline(), Vec::new(), self.board, &self.steps, self.last_pictures())
            }
        }
        sheet.finish()
    }

    /// The first line of the hint's text: the status in capitals, followed by [`Self::summary`].
    fn headline(&self) -> String {
        format!("{}. {}", self.status.name().replace("step", "hint").to_uppercase(), self.summary()).trim_end().into()
    }

    /// Describes the outcome in a sentence or two. If the hint is a forced move, returns an empty string, because the
    /// text of that step is enough.
    pub(crate) fn summary(&self) -> String {
        let (steps, noun) = (counted(self.steps.len(), "step"), self.board.goal().noun());
        let so_far = if self.steps.is_empty() { String::new() } else { format!(" Found so far: {steps}.") };
        match (self.status, self.grade()) {
            (HintStatus::Step, _) => match self.deductions.first().map(|first| &first.rule) {
                Some(Rule::Region { .. }) => {
                    "No easy rule applies, but counting a region's white and black squares decides an edge.".into()
                }
                Some(Rule::Suppose(_)) => {
                    "No easy rule applies and counting squares does not help, but an edge is decided by contradiction."
                        .into()
                }
                _ => String::new(),
            },
            (HintStatus::Solved, Some(grade)) if !self.steps.is_empty() => {
                let rest = if self.board.given().is_some() { " of the remaining puzzle" } else { "" };
                format!("The {noun} is deduced in {steps}. The grade{rest} is {grade}: {}.", grade.meaning())
            }
            (HintStatus::Solved, _) => format!("The lines already form a whole {noun}."),
            (HintStatus::Ambiguous, _) => {
                let after = if self.steps.is_empty() { "Nothing".into() } else { format!("After {steps} nothing") };
                format!("{after} more can be deduced, and there are several {noun}s.")
            }
            (HintStatus::Mistake, _) => format!("No {noun} agrees with what is drawn."),
            (HintStatus::Unsolvable, _) => format!("The board has no {noun} at all."),
            (HintStatus::Unknown(Stop::OutOfWork), _) => {
                format!("There is exactly one {noun}, but the search for the next step reached its work limit.{so_far}")
            }
            (HintStatus::Unknown(stop), _) => format!("The work ended early: {stop}.{so_far}"),
        }
    }

    /// The whole text, as one string per paragraph.
    pub(super) fn sentences(&self) -> Vec<String> {
        let rest = match &self.explanation {
            Some(explanation) => explanation.sentences(),
            None if self.status == HintStatus::Step && self.steps.len() == 1 => vec![self.steps[0].to_string()],
            None if self.steps.is_empty() => Vec::new(),
            None => panels::rules(self.board).into_iter().chain(panels::lines(&self.steps)).collect(),
        };
        [self.headline()].into_iter().chain(rest).collect()
    }

    /// The hint's single picture, or `None` if the hint needs several pictures.
    fn lone_picture(&self) -> Option<Picture<'a>> {
        match (&self.steps[..], self.status) {
            ([_], HintStatus::Step) => {
                let whole =
                    |step: &Step| frame_around(panels::frame(self.board, std::slice::from_ref(step)), self.board);
                let mut picture = panels::pictures(self.board, &self.steps, whole).pop()?;
                picture.chequered = !self.deductions[0].is_routine();
                if let Rule::Square(at) = self.deductions[0].rule {
                    picture.shade(Region::from_sorted([at]), '*', Ink::Focus, "the square");
                }
                Some(picture)
            }
            ([], HintStatus::Solved) => self.last_pictures().pop(),
            ([], HintStatus::Unknown(_)) => Some(Picture::new(self.board).with_ends()),
            _ => None,
        }
    }

    /// The pictures that come after the steps. If the hint found two routes, there is a picture of each, with the
    /// differences marked. If it found one route, there is a picture of that solution.
    fn last_pictures(&self) -> Vec<Picture<'a>> {
        let noun = self.board.goal().noun();
        match &self.routes[..] {
            [first, second] => vec![
                self.beside(first, second)
                    .with_caption(format!("One {noun}. The marked edges are not in the other {noun}.")),
                self.beside(second, first).with_caption(format!("Another {noun}.")),
            ],
            only => {
                let caption = |route: &Route| format!("The solution: a {}.", route.in_words());
                only.iter().map(|route| Picture::of_route(self.board, route).with_caption(caption(route))).collect()
            }
        }
    }

    /// A picture of `route`. An edge is highlighted if `route` uses it and `other` does not.
    fn beside(&self, route: &Route, other: &Route) -> Picture<'a> {
        let theirs = Drawing::of_route(self.board, other);
        let (shared, own): (Vec<Edge>, Vec<Edge>) =
            route.edges().partition(|edge| theirs.has(edge.first, edge.direction));
        let mut picture = Picture::new(self.board);
        if let Some(differing) = own.iter().flat_map(|edge| edge.ends()).collect::<Region>().bounds() {
            picture.frame = frame_around(differing, self.board);
        }
        picture.draw_lines(shared, Ink::Wash, "used by both".into());
        picture.draw_lines(own, Ink::Alarm, "used by only one".into());
        picture.with_ends_of(route)
    }

    pub(crate) fn write_text(&self, out: &mut dyn Write, colour: bool) -> io::Result<()> {
        if let Some(explanation) = &self.explanation {
            return writeln!(out, "{}", self.headline()).and_then(|()| explanation.write_text(out, colour));
        }
        let is_forced_move = self.status == HintStatus::Step && self.deductions[0].is_routine();
        if let Some(picture) = self.lone_picture().filter(|_| is_forced_move) {
            writeln!(out, "{}\n", self.sentences().join(" "))?;
            return picture.write_whole_diagram(out, colour).and_then(|()| writeln!(out));
        }
        writeln!(out, "{}", self.headline())?;
        if !self.steps.is_empty() {
            panels::write_text(self.board, &self.steps, out, colour)?;
        }
        for (picture, route) in self.last_pictures().into_iter().zip(&self.routes) {
            if picture.frame.width.max(picture.frame.height) > LARGEST_DRAWN {
                writeln!(out, "\nA {}, starting at {}: {route}", route.in_words(), route.start())?;
                continue;
            }
            writeln!(out, "\n{}\n", picture.caption)?;
            match self.status {
                HintStatus::Solved => picture.write_annotated(out, colour)?,
                _ => picture.write_whole_diagram(out, colour)?,
            }
        }
        writeln!(out)
    }
}

impl fmt::Display for Hint<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        crate::explain::display(f, |out| self.write_text(out, false))
    }
}
