//! Describes the user's constraints on the route, as part of an explanation. There are two kinds of constraint.
//!
//! First, the user can restrict where a tour's ends lie. An end is *free* if the user has not fixed it to one square.
//!
//! Second, the user can draw *lines* (edges that must be used) and *crosses* (edges that must not be used). These are
//! called the *given* lines and crosses. If no route obeys them, the explanation says which of them are to blame.

use serde::ser::SerializeMap;

use super::blame::Blame;
use crate::board::{Board, Colour, Edge, Ends, Fields, Region, Square, entries};
use crate::draw::{Ink, Picture};
use crate::text::{counted, list};

/// The paragraph that says where a tour's ends are or may be. It is `None` for a circuit.
///
/// Pass `is_case = true` if the paragraph introduces one of several cases of an argument. The paragraph then omits the
/// general facts about tours, because they are printed before the first case.
pub fn about_ends(board: &Board, is_case: bool) -> Option<String> {
    let (ends, tally) = (Some(board.ends()).filter(|ends| ends.goal.is_tour())?, board.tally());
    let place = |verb: &str, squares: Vec<Square>| match squares.len() {
        0 => format!("may {verb} anywhere"),
        count => format!("must {verb} on {}{}", if count > 1 { "one of " } else { "" }, list(&squares)),
    };
    let [start, end] = [place("start", board.first_squares().collect()), place("end", board.last_squares().collect())];
    let free = match (ends.free.white, ends.free.black) {
        (0, 0) => None,
        (1, 1) => Some("one free end is white and the other black".into()),
        (2, _) | (_, 2) => Some(format!("both free ends are {}", ends.free.majority())),
        _ => Some(format!("the free end is {}", ends.free.majority())),
    };
    let (white, black) = (counted(tally.white as usize, "white square"), tally.black);
    let colours = free.map_or(String::new(), |free| match is_case {
        true => format!(" Given the numbers of white and black squares, {free}."),
        false => format!(
            " Its first and last squares are its two ends, and an end is free if it has a choice of squares. The \
             tour alternates colours, and the board has {white} (x + y even) and {black} black, so {free}."
        ),
    });
    let edges = if is_case { "" } else { " The tour uses one edge at each end, and two at all its other squares." };
    Some(format!("The tour {start}, and {end}.{colours}{edges}"))
}

/// A phrase to append to a description of `region`. It lists the tour's fixed ends in the region, and the free ends
/// that could lie there. The phrase is empty if no end can lie there.
///
/// Example: ", with the end (0, 0) and perhaps the black free end".
pub fn ends_within(ends: &Ends, region: &Region) -> String {
    let fixed = ends.fixed.iter().flatten().filter(|&&end| region.contains(end)).map(|end| format!("the end {end}"));
    let free = Colour::BOTH
        .into_iter()
        .filter(|&colour| region.squares().any(|at| at.colour() == colour && ends.may_be_free(at)));
    let free = free.map(|colour| match ends.free.of(colour) {
        1 => format!("perhaps the {colour} free end"),
        _ => format!("perhaps the {colour} free ends"),
    });
    let held: Vec<String> = fixed.chain(free).collect();
    if held.is_empty() { String::new() } else { format!(", with {}", held.join(" and ")) }
}

/// Returns `[lines, crosses]`.
fn edges(board: &Board) -> [Vec<Edge>; 2] {
    [board.lines().collect(), board.crosses().collect()]
}

/// The given lines and crosses as a phrase, such as "the lines A, B and the cross on C".
pub fn given_edges_in_words(board: &Board) -> String {
    let named = edges(board).into_iter().zip([["line", "lines"], ["cross on", "crosses on"]]);
    let named = named.filter(|(edges, _)| !edges.is_empty());
    let named = named.map(|(edges, nouns)| format!("the {} {}", nouns[usize::from(edges.len() > 1)], list(&edges)));
    named.collect::<Vec<_>>().join(" and ")
}

impl Blame {
    /// The sentences that name the edges to blame. `whole` is the board with all its given lines and crosses.
    pub(super) fn sentences(&self, whole: &Board) -> Vec<String> {
        let (route, blamed_edges, given) =
            (whole.goal().noun(), given_edges_in_words(&self.board), whole.given_edges().count());
        let verdict = match self.board.given_edges().count() {
            0 => return vec![format!("The given lines are not to blame: even without them, there is no {route}.")],
            1 => format!("The blame lies with {blamed_edges}: no {route} obeys it."),
            _ if self.minimal => format!(
                "The blame lies with {blamed_edges}: no {route} obeys them all, but if any one is dropped, some \
                 {route} obeys the rest."
            ),
            _ => format!("The blame lies with {blamed_edges}: no {route} obeys them all. The set may not be minimal."),
        };
        let others = (given > self.board.given_edges().count())
            .then(|| "The argument below ignores the other given lines and crosses.".into());
        [verdict].into_iter().chain(others).collect()
    }

    /// A picture of all given lines and crosses, with those to blame highlighted. It is `None` if none is to blame.
    pub(super) fn picture<'a>(&self, whole: &'a Board) -> Option<Picture<'a>> {
        let blamed: Region = self.board.given_edges().flat_map(|it| it.edge.ends()).collect();
        let mut picture = Picture::new(whole);
        picture.frame = super::frame_around(blamed.bounds()?, whole);
        let [lines, crosses] = edges(whole);
        picture.draw_lines(lines, Ink::Wash, "given lines".into());
        picture.cross(crosses, Ink::Wash, "given crosses".into());
        mark_blamed(&self.board, &mut picture);
        Some(picture.with_ends())
    }
}

/// Highlights every given line and cross of `board`. The caller must already have removed the lines and crosses that
/// are not to blame.
pub fn mark_blamed(board: &Board, picture: &mut Picture) {
    let [lines, crosses] = edges(board);
    picture.draw_lines(lines, Ink::Alarm, "lines to blame".into());
    picture.cross(crosses, Ink::Alarm, "crosses to blame".into());
}

impl Fields for Blame {
    fn fields<M: SerializeMap>(&self, _: &Board, map: &mut M) -> Result<(), M::Error> {
        let [lines, crosses] = edges(&self.board);
        entries!(map, "lines": lines, "crosses": crosses, "minimal": self.minimal);
        Ok(())
    }
}
