//! Checks a `parity` step of a certificate. Such a step shows that one case of a proof has no route, because some
//! linear equations over GF(2) add up to 0 = 1. The step lists all the equations but one. The remaining equation is
//! Grinberg's theorem modulo 4, which the verifier derives as described below.
//!
//! The equations have one variable per face, which says whether the face lies inside the route. An edge is used if and
//! only if the variables of the two faces beside it differ.
//!
//! The step also lists some *rooms*. A room is a connected set of squares that the route passes through just once. An
//! *exit* of a room is an edge that leaves it. The verifier confirms that each listed set is a room, by counting its
//! squares and exits. Each room is then contracted to a vertex. For a tour, the verifier also joins the two ends by an
//! extra edge. The route is now a Hamiltonian cycle of a plane graph.
//!
//! Next the graph is made bipartite. A square outside the rooms keeps its chessboard colour. An exit is said to *start*
//! on its square inside the room. A room's vertex is black if most of its exits start on black squares, and white
//! otherwise. If an edge joins two vertices of the same colour, a new vertex subdivides it. The verifier checks that
//! every route must use that edge. So the route visits the new vertex too, and is still a Hamiltonian cycle.
//!
//! Every face now has an even number of sides. By Grinberg's theorem, the sum of (sides − 2) over the faces inside the
//! cycle is n − 2, where n is the number of vertices. Modulo 4, a face adds 2 to the sum if it has 4, 8, 12, … sides,
//! and adds 0 otherwise. This gives the equation: an odd number of the faces with 4, 8, 12, … sides lie inside the
//! cycle if and only if n is a multiple of 4.
//!
//! A room might be a ring, with other squares both inside and outside it. The verifier then computes the wrong faces,
//! but this does no harm. A route would have to pass through the ring twice, which is impossible for a room. So there
//! is no route, and the step's conclusion is true anyway. The one exception is a tour from inside the ring to outside
//! it. The verifier then refuses the step, because the tour's two ends share no face.

use std::collections::HashMap;

use super::known::{HalfEdge, Known};
use super::piece;
use crate::certificate::budget::Budget;
use crate::certificate::file::Area;
use crate::certificate::grinberg::Sets;
use crate::certificate::steps::Equation;
use crate::certificate::{Refusal, require};

/// The memory charged to the budget for each blocked square. An open square is charged three times this amount.
const SQUARE_BYTES: usize = 48;
/// The work of building the graph and its faces, as charged to the budget for each open square.
const OPEN_SQUARE_STEPS: usize = 150;
const NO_FACE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Vertex {
    /// The vertex's identifier, which is the index of a square. A room uses the index of its first square, and any
    /// other square uses its own index.
    name: u32,
    colour: u8,
    /// Each square of a room has its own copy of the room's `Vertex`. This flag is true if every route uses all the
    /// exits that start on that square. Outside the rooms, the flag is false.
    needs_all: bool,
}

/// The plane graph that remains after deleting the edges that are known to be unused, and contracting the rooms.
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
        "without the edges that are known to be unused, the board is disconnected",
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
    // An end of a tour can have several candidate squares, and `ends` holds only the first candidate for each end. The
    // argument also covers the other candidates, provided that they have the same vertex and colour as the first.
    for (end, &first) in ends.iter().enumerate() {
        let is_alike =
            |&square: &usize| graph.name(square) == graph.name(first) && known.colour(square) == known.colour(first);
        let mut own = places.iter().copied().filter(|&square| known.may_lie(end, square));
        require(
            own.all(|square| is_alike(&square)),
            "the tour's ends are too uncertain: each end needs a known square, or else a known room and colour",
        )?;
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

    // Add up the equations over GF(2). `occurs` holds the coefficients of the sum, and `is_odd` holds its constant
    // term.
    //
    // The two faces beside a used edge have opposite values, so one variable can be written in terms of the other.
    // `inside` is a union-find structure of the faces that are linked in this way. `add` finds the root of a face in
    // `inside`, and adds the root's variable to the sum. It returns true if the face and the root have opposite values.
    // The caller must then flip the constant term.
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

/// Whether `squares` are connected by edges that the route may still use. `marks` is scratch space. It must be all
/// false on entry, and is all false again on return.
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

    /// Checks that `squares` form a room, and contracts them to one vertex.
    ///
    /// Let w be the number of used exits that start on white squares, and b the number that start on black squares.
    /// Suppose that the route passes through `squares` once. If exactly one of the tour's `ends` lies in `squares`,
    /// then w + b = 1. Otherwise w + b = 2.
    ///
    /// The colours of the squares fix w − b. For example, a circuit has w − b = 2 × (white squares − black squares). So
    /// w and b are known for a single pass.
    ///
    /// A second pass would raise w + b by 2 and leave w − b unchanged, so it would raise both w and b by 1. A second
    /// pass is therefore impossible if a single pass already uses all the exits that start on white squares, or all the
    /// exits that start on black squares.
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
        require(is_room, "counting colours does not show that the route passes through each room just once")?;
        for &square in squares {
            let own = known.colour(square);
            self.vertices[square].colour = u8::from(exits[1] > exits[0]);
            self.vertices[square].needs_all = needed[own] == exits[own];
        }
        Ok(())
    }

    /// The next half-edge along the boundary of the face to the right of `side`.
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

    /// Follows the boundary of a face from `first` up to, but not including, `last`. Assigns those half-edges to a new
    /// face.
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
    /// vertices, and splits that face in two. Returns the two resulting faces.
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
