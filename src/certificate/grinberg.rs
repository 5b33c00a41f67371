//! Sets up the equation of Grinberg's theorem, for checking a certificate's `face-parity` and `face-sum` lemmas.
//!
//! Take a Hamiltonian cycle of a plane graph with n vertices. Grinberg's theorem says that Σ (sides(f) − 2) = n − 2,
//! where f ranges over the faces inside the cycle.
//!
//! A lemma may name some *rooms*. A room is a set of open squares with one to three *exits* (edges that leave it). A
//! circuit uses a positive, even number of these exits, so it uses exactly two. The circuit therefore passes through
//! the room just once, as if the room were a single square. So each room is contracted to a vertex before the theorem
//! is applied. A *place* is a vertex of the contracted graph: either a room, or a square that is in no room.
//!
//! The faces that this code computes can be wrong in two cases:
//!
//! - The board is not connected.
//! - A room forms a ring, with other open squares both inside and outside the ring.
//!
//! In both cases the board has no circuit. So every lemma about its circuits is vacuously true, and the wrong faces do
//! no harm.

use super::budget::Budget;
use super::file::{Area, Coordinates};
use super::question::around;
use super::{Question, Refusal, require};

/// Marks a square that is in no room.
const ALONE: u32 = u32::MAX;

/// Grinberg's equation for one board, modulo `modulus`.
pub struct Sum {
    /// The faces, grouped into sets. Two faces share a set if they are known to lie on the same side of the circuit, or
    /// known to lie on opposite sides.
    ///
    /// The items of the sets are the corners of the squares. The graph's vertices are at the centres of the squares, so
    /// every corner lies in exactly one face. All the corners in one face belong to the same set.
    pub faces: Sets,
    /// What each set of faces contributes to the sum. Let c be the lowest-numbered corner of a set. Once it is known
    /// whether c is inside the circuit, the same is known for every face of the set. The set contributes
    /// `choices[c][0]` if c is inside, and `choices[c][1]` if c is outside.
    pub choices: Vec<[u8; 2]>,
    /// The value that the sum must have: n − 2, modulo `modulus`.
    pub wanted: u32,
    pub modulus: u32,
}

impl Sum {
    /// Whether the sum can equal `wanted`, if each set may contribute either of its two `choices`.
    pub fn is_possible(&self) -> bool {
        // Bit r is set if the sets so far can sum to r modulo the modulus.
        let sums = self.choices.iter().fold(1u128, |sums, &[a, b]| {
            let moved = sums << a | sums << b;
            (moved | moved >> self.modulus) & ((1 << self.modulus) - 1)
        });
        sums >> self.wanted & 1 == 1
    }
}

/// Checks that `rooms` are disjoint and have one to three exits each. Then sets up Grinberg's equation for the graph in
/// which these rooms are contracted.
pub fn count(board: &Question, rooms: &[Vec<Area>], modulus: u32, budget: &mut Budget) -> Result<Sum, Refusal> {
    require(board.tour.is_none(), "it applies only to circuits, but the board asks for a tour")?;
    require((2..=64).contains(&modulus), "its modulus is not from 2 to 64")?;
    let corner = |x: u32, y: u32| y * (board.cols + 1) + x;
    let corners = corner(0, board.rows + 1);
    budget.hold(5 * board.area() + 12 * corners as usize)?;
    // A room is identified by the index of the first open square listed for it.
    let mut places = vec![ALONE; board.area()];
    for room in rooms {
        let mut place = None;
        for area in room {
            require(board.holds(area), "its region is off the board")?;
            for square in squares_of(area) {
                budget.spend(2)?;
                if board.is_open(square) {
                    let place = *place.get_or_insert(board.index(square) as u32);
                    let earlier = std::mem::replace(&mut places[board.index(square)], place);
                    require(earlier == ALONE, "two of its rectangles share an open square")?;
                }
            }
        }
    }
    let place = |square: Coordinates| match places[board.index(square)] {
        ALONE => board.index(square),
        place => place as usize,
    };

    // Calls `visit` for each of the four sides of each square, and passes the corners at the two ends of that side. If
    // an edge crosses the side and joins two squares of the same room, the side is skipped.
    let mut for_each_side = |visit: &mut dyn FnMut(Side, [u32; 2])| -> Result<(), Refusal> {
        for square @ [x, y] in squares_of(&[0, 0, board.cols, board.rows]) {
            budget.spend(7)?;
            let corners = [corner(x + 1, y), corner(x + 1, y + 1), corner(x, y + 1), corner(x, y)];
            for (side, next) in around(square).into_iter().enumerate() {
                let beside = [corners[side], corners[(side + 1) % 4]];
                if !board.has_edge(square, next) {
                    visit(Side::NoEdge, beside);
                } else if place(square) != place(next) {
                    visit(Side::ExitOf(place(square)), beside);
                }
            }
        }
        Ok(())
    };

    // The two corners of a side lie in the same face if no edge crosses that side.
    let (mut faces, mut exits) = (Sets::new(corners), vec![0u8; board.area()]);
    for_each_side(&mut |side, [left, right]| match side {
        Side::NoEdge => faces.join(left, right, false),
        Side::ExitOf(place) => exits[place] = exits[place].saturating_add(1),
    })?;
    let is_room = |&place: &u32| place == ALONE || (1..=3).contains(&exits[place as usize]);
    require(places.iter().all(is_room), "one of its rooms has no exit, or more than three")?;
    let count = exits.iter().filter(|&&exits| exits > 0).count() as i64;

    // Count the edges around each face. Each edge between two places is visited once in each direction, and each visit
    // adds 1 to the face on the left. So the edge is counted once for each of its two faces. The counts matter only
    // modulo `modulus`. They are stored in the range `1..=modulus`, so that 0 can mean "not a face".
    let mut sides = vec![0u8; corners as usize];
    for_each_side(&mut |side, [left, _]| {
        if let Side::ExitOf(_) = side {
            let sides = &mut sides[faces.find(left).0 as usize];
            *sides = *sides % modulus as u8 + 1;
        }
    })?;
    // If a place has only two exits, the circuit uses both. Each of these exits therefore has a face inside the circuit
    // on one side, and a face outside the circuit on the other.
    for_each_side(&mut |side, [left, right]| {
        if matches!(side, Side::ExitOf(place) if exits[place] == 2) {
            faces.join(left, right, true);
        }
    })?;
    let remainder = |number: i64| number.rem_euclid(modulus.into());
    let mut choices = vec![[0u8; 2]; corners as usize];
    for (face, &sides) in (0..).zip(&sides).filter(|(_, sides)| **sides > 0) {
        budget.spend(4)?;
        let (set, opposite) = faces.find(face);
        let sum = &mut choices[set as usize][usize::from(opposite)];
        *sum = remainder(i64::from(*sum) + i64::from(sides) - 2) as u8;
    }
    Ok(Sum { faces, choices, wanted: remainder(count - 2) as u32, modulus })
}

/// What crosses one side of a square: no edge, or an exit of the given place.
enum Side {
    NoEdge,
    ExitOf(usize),
}

fn squares_of(&[x, y, width, height]: &Area) -> impl Iterator<Item = Coordinates> + use<> {
    (y..y + height).flat_map(move |y| (x..x + width).map(move |x| [x, y]))
}

/// Union-find with parity. Each item stores its parent and a flag. The flag is true if the item and its parent lie on
/// opposite sides of the circuit.
pub struct Sets(Vec<(u32, bool)>);

impl Sets {
    pub fn new(len: u32) -> Self {
        Self((0..len).map(|item| (item, false)).collect())
    }

    /// Returns the root of `item`'s set, which is the lowest-numbered item in the set. Also returns whether the root
    /// and `item` lie on opposite sides of the circuit.
    pub fn find(&mut self, mut item: u32) -> (u32, bool) {
        let mut opposite = false;
        while self.0[item as usize].0 != item {
            let (parent, first) = self.0[item as usize];
            let (grandparent, second) = self.0[parent as usize];
            self.0[item as usize] = (grandparent, first != second);
            (item, opposite) = (grandparent, opposite != (first != second));
        }
        (item, opposite)
    }

    /// Records that `a` and `b` lie on opposite sides if `opposite` is true, and on the same side otherwise.
    ///
    /// If `a` and `b` are already in one set, the new fact is ignored, even if it contradicts the recorded facts. This
    /// is safe, because ignoring a fact cannot make the verifier accept a false lemma.
    pub fn join(&mut self, a: u32, b: u32, opposite: bool) {
        let [(a, first), (b, second)] = [a, b].map(|item| self.find(item));
        if a != b {
            self.0[a.max(b) as usize] = (a.min(b), opposite != (first != second));
        }
    }
}
