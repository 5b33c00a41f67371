//! Checks the `colour_index` step of a proof by cases that a board has no *route* (the circuit or tour that is sought). The
//! step claims that some linear equations over GF(2) add up to 0 = 1. One equation is Grinberg's theorem taken modulo
//! 4, and the step lists the others. Each face has a variable that says whether the face lies inside the route. An edge
//! is used exactly if the variables of its two faces differ.
//!
//! A *room* is a connected set of squares that the route passes through just once. The verifier checks this by counting
//! the room's white and black squares and its *exits*, the edges that leave it. Each room is contracted to a vertex,
//! and an extra edge joins the two ends of a tour. The route is then a Hamiltonian cycle of a plane graph.
//!
//! The graph is then made bipartite. A square in no room keeps its chessboard colour. A room's vertex is black if most
//! of the room's exits start on black squares, and white otherwise. Each edge between two vertices of the same colour
//! is subdivided by a new vertex. The verifier checks that every route uses such an edge, so the route also visits the
//! new vertex and is still a Hamiltonian cycle.
//!
//! Every face now has an even number of sides. By Grinberg's theorem, the sum of (sides − 2) over the faces inside the
//! cycle is n − 2, where n is the number of vertices. Modulo 4, only the faces with 4, 8, 12, … sides contribute. So an
//! odd number of those faces lie inside exactly if n is a multiple of 4.
//!
//! The faces are counted wrongly if a room is a ring with other squares both inside it and outside it. But a route
//! would have to pass through such a room twice, so there is no route and the step's conclusion is true anyway.

use std::collections::HashMap;

use super::known::{HalfEdge, Known};
use super::piece;
use crate::certificate::budget::Budget;
use crate::certificate::file::Area;
use crate::certificate::grinberg::Sets;
use crate::certificate::steps::Equation;
use crate::certificate::{Refusal, require};

/// The memory charged per square of the board. An open square is charged three times this amount.
const SQUARE_BYTES: usize = 48;
/// The work charged for each open square, which covers building the graph and its faces.
const OPEN_SQUARE_STEPS: usize = 150;
const NO_FACE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Vertex {
    /// The vertex's identifier. For a room this is the index of the room's first square; for a square in no room, it is
    /// the index of that square.
    name: u32,
    colour: u8,
    /// Each square has its own copy of this record. The flag is true if the square is in a room, and the route must use
    /// every exit of the room that starts at the square.
    needs_all: bool,
}

/// The plane graph of the edges that are not ruled out, with the rooms contracted.
struct Graph<'a> {
    known: &'a Known<'a>,
    /// The vertex that each square belongs to.
    vertices: Vec<Vertex>,
    /// For each half-edge, indexed by square and direction, the face on its right.
    faces: Vec<[u32; 4]>,
    face_count: u32,
}

pub fn check(known: &Known, rooms: &[Vec<Area>], equations: &[Equation], budget: &mut Budget) -> Result<(), Refusal> {
    let board = known.board;
    budget.hold(SQUARE_BYTES * board.area() + 2 * SQUARE_BYTES * board.open_count)?;
    budget.spend(OPEN_SQUARE_STEPS * board.open_count)?;
    let open: Vec<usize> = (0..board.area()).filter(|&square| board.is_open(known.point(square))).collect();
    let mut seen = vec![false; board.area()];
    require(
        open.len() > 2 && is_connected(known, &open, &mut seen),
        "the edges that are not ruled out do not connect the board",
    )?;
    let vertex = |square| Vertex { name: square as u32, colour: known.colour(square) as u8, needs_all: false };
    let (vertices, faces) = ((0..board.area()).map(vertex).collect(), vec![[NO_FACE; 4]; board.area()]);
    let mut graph = Graph { known, vertices, faces, face_count: 0 };
    let places = known.places(budget)?;
    let ends: Vec<usize> =
        (0..2).filter_map(|end| places.iter().copied().find(|&square| known.may_lie(end, square))).collect();
    let (mut count, mut is_taken) = (open.len(), vec![false; board.area()]);
    for room in rooms {
        let squares = known.squares_of(room, budget)?;
        require(
            squares.iter().all(|&square| !std::mem::replace(&mut is_taken[square], true)),
            "two of its rooms overlap",
        )?;
        require(!squares.is_empty() && is_connected(known, &squares, &mut seen), "one of its rooms is not connected")?;
        graph.contract(&squares, &ends)?;
        count -= squares.len() - 1;
    }
    for (end, &first) in ends.iter().enumerate() {
        let is_alike =
            |&square: &usize| graph.name(square) == graph.name(first) && known.colour(square) == known.colour(first);
        let mut own = places.iter().copied().filter(|&square| known.may_lie(end, square));
        require(own.all(|square| is_alike(&square)), "an end's possible squares differ in room or in colour")?;
    }
    open.iter().flat_map(|&square| known.left(square)).for_each(|side| graph.find_face(side));
    let sides: Vec<HalfEdge> =
        open.iter().flat_map(|&square| known.left(square)).filter(|&side| graph.is_edge(side)).collect();
    let closing = match ends[..] {
        [first, last] if graph.name(first) != graph.name(last) => {
            Some(([first, last], graph.close([first, last], &sides)?))
        }
        _ => None,
    };

    // Each edge is listed as its two squares, the two faces beside it, and whether it must be used.
    let edges = sides.iter().filter(|&&(_, side)| side < 2).map(|&edge| {
        let squares = [edge.0, known.across(edge).0];
        (
            squares,
            graph.beside(edge),
            known.is_used(edge) || squares.iter().any(|&square| graph.vertices[square].needs_all),
        )
    });
    let (mut lengths, mut inside) = (vec![0; graph.face_count as usize], Sets::new(graph.face_count));
    for (squares, [left, right], is_used) in edges.chain(closing.map(|(squares, faces)| (squares, faces, true))) {
        let middle = usize::from(graph.vertices[squares[0]].colour == graph.vertices[squares[1]].colour);
        require(middle == 0 || is_used, "an edge between two vertices of one colour is not known to be used")?;
        [left, right].into_iter().for_each(|face| lengths[face as usize] += 1 + middle);
        count += middle;
        if is_used && inside.find(left) == inside.find(right) {
            return Ok(());
        } else if is_used {
            inside.join(left, right, true);
        }
    }

    // The running sum of the equations over GF(2). The two faces beside a used edge have opposite values. So each set
    // of faces that are linked across used edges needs only one variable, that of its first face. `occurs` holds the
    // coefficients of the shared variables, and `is_odd` holds the constant term.
    let (mut occurs, mut is_odd) = (vec![false; lengths.len()], false);
    let mut add = |face: u32, occurs: &mut [bool]| {
        let (first, is_opposite) = inside.find(face);
        occurs[first as usize] ^= true;
        is_opposite
    };
    let undecided = open.iter().filter(|&&square| known.undecided(square).next().is_some()).count();
    for equation in equations {
        is_odd ^= equation.odd;
        for edge in budget.within(|budget| piece::check(known, equation, undecided, budget))? {
            require(graph.is_edge(edge), "an equation has an edge within a room")?;
            graph.beside(edge).into_iter().for_each(|face| is_odd ^= add(face, &mut occurs));
        }
    }
    if is_odd && !occurs.contains(&true) {
        return Ok(());
    }
    is_odd ^= count.is_multiple_of(4);
    for (face, _) in (0..).zip(&lengths).filter(|&(_, &length)| length > 0 && length % 4 == 0) {
        is_odd ^= add(face, &mut occurs);
    }
    require(is_odd && !occurs.contains(&true), "its equations do not add up to a contradiction")
}

/// Whether the edges that are not ruled out connect `squares`. `marks` is scratch space. It must be all false on entry,
/// and is all false again on return.
fn is_connected(known: &Known, squares: &[usize], marks: &mut [bool]) -> bool {
    squares[1..].iter().for_each(|&square| marks[square] = true);
    let mut due = vec![squares[0]];
    while let Some(square) = due.pop() {
        due.extend(
            known.left(square).map(|edge| known.across(edge).0).filter(|&next| std::mem::take(&mut marks[next])),
        );
    }
    squares.iter().filter(|&&square| std::mem::take(&mut marks[square])).count() == 0
}

impl Graph<'_> {
    fn name(&self, square: usize) -> u32 {
        self.vertices[square].name
    }

    fn is_edge(&self, side: HalfEdge) -> bool {
        self.name(side.0) != self.name(self.known.across(side).0)
    }

    fn beside(&self, edge: HalfEdge) -> [u32; 2] {
        [edge, self.known.across(edge)].map(|(square, side)| self.faces[square][side])
    }

    /// Checks that `squares` form a room, and contracts them to one vertex. A single pass through the squares uses two
    /// exits, or one exit if the squares hold exactly one of the tour's `ends`. The numbers of white and black squares
    /// fix (used exits that start on white) − (used exits that start on black). So they determine how many exits of
    /// each colour a single pass uses, and a second pass would need one more exit of each colour. If a single pass
    /// already uses all the exits of some colour, a second pass is impossible.
    fn contract(&mut self, squares: &[usize], ends: &[usize]) -> Result<(), Refusal> {
        let known = self.known;
        squares.iter().for_each(|&square| self.vertices[square].name = squares[0] as u32);
        let (mut wanted, mut exits, mut used) = ([0; 2], [0; 2], 2);
        for &square in squares {
            let held = ends.iter().filter(|&&end| end == square).count() as i64;
            wanted[known.colour(square)] += 2 - held;
            exits[known.colour(square)] += known.left(square).filter(|&side| self.is_edge(side)).count() as i64;
            used = if held == 1 { 3 - used } else { used };
        }
        let needed = [0, 1].map(|own| (used + wanted[own] - wanted[1 - own]) / 2);
        let fits = |own: usize| (0..=exits[own]).contains(&needed[own]) && (needed[own] > 0 || exits[own] == 0);
        let is_room = fits(0) && fits(1) && (0..2).any(|own| needed[own] == exits[own]);
        require(is_room, "the colours of one of its rooms do not show that the route passes through it just once")?;
        for &square in squares {
            let own = known.colour(square);
            self.vertices[square].colour = u8::from(exits[1] > exits[0]);
            self.vertices[square].needs_all = needed[own] == exits[own];
        }
        Ok(())
    }

    /// The half-edge that follows `side` round the face on its right.
    fn onward(&self, side: HalfEdge) -> HalfEdge {
        let (square, back) = self.known.across(side);
        (1..4)
            .map(|turn| (square, (back + 4 - turn) % 4))
            .find(|&next| self.known.is_left(next))
            .unwrap_or((square, back))
    }

    fn find_face(&mut self, first: HalfEdge) {
        if self.faces[first.0][first.1] == NO_FACE {
            self.make_face(first, first);
        }
    }

    /// Makes a new face of the half-edges from `first` up to, but not including, `last`.
    fn make_face(&mut self, first: HalfEdge, last: HalfEdge) {
        let mut side = first;
        loop {
            self.faces[side.0][side.1] = self.face_count;
            side = self.onward(side);
            if side == last {
                break self.face_count += 1;
            }
        }
    }

    /// Adds an edge between the vertices that hold the tour's two ends. The edge runs through a face that touches both
    /// vertices, and splits that face in two. Returns the two new faces.
    fn close(&mut self, ends: [usize; 2], sides: &[HalfEdge]) -> Result<[u32; 2], Refusal> {
        let graph = &*self;
        let leaving = |end: usize| {
            let own = sides.iter().filter(move |side| graph.name(side.0) == graph.name(ends[end]));
            own.map(|&(square, side)| (graph.faces[square][side], (square, side)))
        };
        let at_last: HashMap<u32, HalfEdge> = leaving(1).collect();
        let common = leaving(0).find_map(|(face, from)| Some((face, from, *at_last.get(&face)?)));
        let (face, from, to) = common.ok_or(Refusal::False("the two ends of the tour lie on no common face"))?;
        self.make_face(from, to);
        Ok([face, self.face_count - 1])
    }
}
