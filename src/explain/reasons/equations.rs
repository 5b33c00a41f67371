//! Explains, in words and in a picture, a proof that a board has no route. The proof is a system of linear equations
//! over GF(2) that add up to 0 = 1.
//!
//! Each unknown says whether one face of the board's plane graph lies inside the route. One equation is Grinberg's
//! theorem modulo 4. Further equations come from small regions of the board, and from edges that are known to be used
//! or unused.
//!
//! Grinberg's theorem gives the sum of (sides − 2) over the faces inside the route. Every face has an even number of
//! sides. So modulo 4, a face adds 2 to the sum if its number of sides is a multiple of 4, and adds 0 otherwise. The
//! faces that add 2 are called the *counted* faces.

use super::{Statement, Subject, label};
use crate::argument::{Equation, GrinbergEquation, ParityEquations};
use crate::board::{Board, Exit, Region};
use crate::draw::{Badge, Ink, Label, Picture, Point, centre};
use crate::text::{counted, list};

/// If there are more counted faces than this, the picture labels none of them, because the labels would hide the board.
const MOST_LABELS: usize = 400;
const ADD_UP: &str =
    "Each of these facts about edges and faces is an equation modulo 2. Add up a suitable set of them.";

pub fn statements(argument: &ParityEquations, board: &Board) -> Vec<Statement> {
    let route = board.goal().noun();
    let Some(sum) = &argument.sum else {
        let headline = format!("There is no consistent way to choose which faces lie inside the {route}.");
        let ending = format!("{ADD_UP} The sum says that 0 = 1.");
        return [vec![headline.into()], graph(argument, board), conditions(argument, route), vec![ending.into()]]
            .concat();
    };
    let headline = format!("By Grinberg's theorem, no {route} fits the edges that are known to be used or ruled out.");
    let (needed, found) = if sum.is_odd() { ("odd", "even") } else { ("even", "odd") };
    let ending = match sum.counted.len() {
        0 if argument.equations.is_empty() => vec!["That is impossible, since the graph has no such face.".into()],
        _ => {
            let conclusion = Statement::from(format!("{ADD_UP} The sum shows that the number of "))
                .then(counted_faces("faces with 4, 8, 12, ... sides", sum))
                .then(format!(" inside the cycle is {found}, but the theorem needs it to be {needed}."));
            [conditions(argument, route), vec![conclusion]].concat()
        }
    };
    [vec![headline.into()], graph(argument, board), theorem(sum), ending].concat()
}

/// The sentences that describe the route as a cycle in a plane graph.
fn graph(argument: &ParityEquations, board: &Board) -> Vec<Statement> {
    let route = board.goal().noun();
    let rooms = Subject { squares: argument.rooms.iter().flat_map(Region::squares).collect(), ..Subject::default() };
    let vertices = match argument.rooms.len() {
        0 => "Make a graph with one vertex for each square. Keep the edges that are not ruled out.".into(),
        count => Statement::from(format!(
            "A room is a region that the {route} can pass through only once. It has too few edges at its \
             border for a second pass, given how many of its squares are white and how many black. The picture has "
        ))
        .then(Statement::term(counted(count, "room"), rooms))
        .then(
            ". Make a graph with one vertex for each room, and one for each square outside the rooms. Keep the edges \
            that are not ruled out.",
        ),
    };
    let closing = match argument.sum.as_ref().and_then(|sum| sum.closing) {
        _ if !board.goal().is_tour() => "The circuit is a cycle through every vertex of this graph.".into(),
        Some([first, last]) => format!(
            "The two ends of the tour are the vertices at {first} and {last}, which lie on one face of that graph. \
             Join them by an edge through that face, which makes the tour a cycle."
        ),
        None => "Join the two ends of the tour, which makes it a cycle.".into(),
    };
    let sides = "The edges divide the plane into faces, and each face lies wholly inside the cycle or outside it.";
    vec![vertices, closing.into(), sides.into()]
}

fn theorem(sum: &GrinbergEquation) -> Vec<Statement> {
    let (vertices, needed) = (sum.vertices, if sum.is_odd() { "odd" } else { "even" });
    let extra = match sum.extra {
        0 => String::new(),
        count => format!(
            "Next, make the graph bipartite. Colour the squares like a chessboard. Colour a room black if most edges \
             out of it start on black squares, and white otherwise. If an edge joins two vertices of the same colour, \
             put an extra vertex in its middle. This is safe, because the cycle has to use every such edge anyway. \
             The number of vertices rises by {count}. "
        ),
    };
    let graph = format!(
        "{extra}The graph has {vertices} vertices and {}. It is bipartite, so every face has an even number of sides.",
        counted(sum.faces, "face")
    );
    let theorem = format!(
        "The cycle visits all {vertices} vertices. Add up (sides - 2) over the faces inside it. By Grinberg's \
         theorem, the sum is {vertices} - 2 = {}, which is {} modulo 4. A face of 6, 10, 14, ... sides adds 0 modulo \
         4, and a face of 4, 8, 12, ... sides adds 2.",
        vertices - 2,
        (vertices - 2) % 4
    );
    let demand = Statement::from(format!(
        "So an {needed} number of the faces with 4, 8, 12, ... sides must lie inside the cycle."
    ));
    let demand = match sum.counted.len() {
        0 => demand,
        count => demand.then(" The graph has ").then(counted_faces(counted(count, "such face"), sum)).then("."),
    };
    vec![graph.into(), theorem.into(), demand]
}

/// The sentences that state all the equations except Grinberg's.
fn conditions(argument: &ParityEquations, route: &str) -> Vec<Statement> {
    let ties = "The two faces beside a used edge lie on opposite sides of the cycle. The two faces beside an unused \
        edge lie on the same side.";
    let pieces = format!(
        "Each region listed below has too many edges leaving it to be a room. But it obeys an equation, found by \
         trying every way in which the {route} could run through the region without closing a loop:"
    );
    let each = argument.equations.iter().enumerate().map(|(index, Equation { squares, edges, is_odd })| {
        let piece = Statement::term(label(index), Subject { squares: squares.clone(), ..Subject::default() });
        let piece =
            piece.then(format!(", the region of {} that includes {}: ", counted(squares.len(), "square"), squares[0]));
        let number = if *is_odd { "odd" } else { "even" };
        match &edges[..] {
            [] => piece.then("there is no way through it"),
            [edge] => piece.then(format!("the edge {edge} is {}", if *is_odd { "used" } else { "not used" })),
            _ => piece.then(format!("the {route} uses an {number} number of these edges: {}", list(edges))),
        }
    });
    let pieces = (!argument.equations.is_empty()).then(|| pieces.into());
    [ties.into()].into_iter().chain(pieces).chain(Statement::items(each)).collect()
}

fn counted_faces(words: impl ToString, sum: &GrinbergEquation) -> Statement {
    Statement::term(words, Subject { labels: sum.counted.iter().map(corner).collect(), ..Subject::default() })
}

/// The position of the label for a face. `step` is a directed edge that has the face on its right. The label goes on a
/// corner of the square `step.from`. For example, if `step` points north, the label goes on the north-east corner.
fn corner(step: &Exit) -> Point {
    let (from, [ahead, right]) = (centre(step.from), [0, 1].map(|quarters| step.direction.turned(quarters) as usize));
    let half = [[0.5, 0.0], [0.0, 0.5], [-0.5, 0.0], [0.0, -0.5]];
    [0, 1].map(|axis| from[axis] + half[ahead][axis] + half[right][axis])
}

pub fn mark(argument: &ParityEquations, picture: &mut Picture) {
    picture.tint(vec![argument.rooms.clone()], "rooms");
    for (index, equation) in argument.equations.iter().enumerate() {
        let region = equation.squares.iter().copied().collect();
        picture.shade(region, label(index), Ink::Focus, "regions that obey an equation");
    }
    let edges = argument.equations.iter().flat_map(|equation| equation.edges.clone()).collect();
    picture.dot(edges, Ink::Alarm, "the edges of the equations");
    if let Some(sum) = argument.sum.as_ref().filter(|sum| sum.counted.len() <= MOST_LABELS) {
        let labels = sum.counted.iter().map(|step| Label::new(corner(step), 4)).collect();
        picture.label(Badge::Box, Ink::Alarm, labels, "a face whose number of sides is a multiple of 4");
    }
}
