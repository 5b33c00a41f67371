//! Checking a `face-parity` lemma, by Grinberg's theorem.
//!
//! A circuit leaves a room that is not everything, and an even number of times; so with at most
//! three exits, exactly twice. Drawn as a point, a room is then passed once, like a square. Take
//! the n rooms and other squares as the corners of a polygon. The edges between them cut it into
//! faces, and the sum of (sides − 2) over those faces is n − 2.
//!
//! The count of faces is right if the board is connected and no room encloses other squares while
//! having some outside it too. Where either fails there is no circuit, so the claim is true anyway.

use super::derive::{Refusal, around, is_open, require, squares_of};
use super::file::{Area, Point};
use crate::board::{Board, Square};

/// Accepts if no choice of faces to be inside has the right sum, modulo `modulus`.
pub fn check(board: &Board, rooms: &[Vec<Area>], modulus: u32) -> Result<(), Refusal> {
    require((2..=64).contains(&modulus), "its modulus is not from 2 to 64")?;
    let index = |[x, y]: Point| board.index(Square::new(x, y));
    // A place is known by the first of its squares to be named.
    let mut places: Vec<Option<u32>> = vec![None; board.area()];
    for room in rooms {
        let mut place = None;
        for area in room {
            for square in squares_of(board, area)?.filter(|&square| is_open(board, square)) {
                let place = *place.get_or_insert(index(square) as u32);
                require(places[index(square)].replace(place).is_none(), "two of its areas share an open square")?;
            }
        }
    }
    let place = |square: Point| places[index(square)].map_or(index(square), |place| place as usize);

    // Corners that no edge separates are one face. Each step east or south runs between two corners.
    let corner = |x: u32, y: u32| y * (board.cols() + 1) + x;
    let mut faces = Sets::new(corner(0, board.rows() + 1));
    let (mut doors, mut exits) = (Vec::new(), vec![0u32; board.area()]);
    for square in board.frame().squares().map(|square| [square.x, square.y]) {
        let [x, y] = square;
        let corners = [corner(x + 1, y), corner(x + 1, y + 1), corner(x, y + 1), corner(x, y)];
        for (side, next) in around(square).into_iter().enumerate() {
            let beside = [corners[side], corners[(side + 1) % 4]];
            if !is_open(board, square) || !is_open(board, next) {
                faces.join(beside[0], beside[1], false);
            } else if place(square) != place(next) {
                exits[place(square)] += 1;
                doors.push((place(square), beside));
            }
        }
    }
    let is_room = |place: &u32| (1..=3).contains(&exits[*place as usize]);
    require(places.iter().flatten().all(is_room), "one of its rooms has no exit, or more than three")?;
    let count = exits.iter().filter(|&&exits| exits > 0).count() as i64;

    // Each door is listed from both its ends, and so has each of its faces on its left once.
    let mut sides = vec![0u32; faces.0.len()];
    doors.iter().for_each(|(_, [left, _])| sides[faces.find(*left).0 as usize] += 1);
    // Both exits of a place that has only two are used, so the faces beside them are opposite.
    for (_, [left, right]) in doors.iter().filter(|(place, _)| exits[*place] == 2) {
        faces.join(*left, *right, true);
    }
    let mut choices = std::collections::BTreeMap::<u32, [i64; 2]>::new();
    for (face, &sides) in (0..).zip(&sides).filter(|(_, sides)| **sides > 0) {
        let (set, opposite) = faces.find(face);
        choices.entry(set).or_default()[usize::from(opposite)] += i64::from(sides) - 2;
    }
    // Bit r is set if the faces inside so far can leave the remainder r.
    let remainder = |number: i64| number.rem_euclid(modulus.into());
    let sums = choices.values().fold(1u128, |sums, &[a, b]| {
        let moved = sums << remainder(a) | sums << remainder(b);
        (moved | moved >> modulus) % (1 << modulus)
    });
    require(sums >> remainder(count - 2) & 1 == 0, "the faces can have the right sum")
}

/// Union-find in which each item knows whether it is on the opposite side to its parent.
struct Sets(Vec<(u32, bool)>);

impl Sets {
    fn new(len: u32) -> Self {
        Self((0..len).map(|item| (item, false)).collect())
    }

    /// The first of an item's set, and whether the two are opposite.
    fn find(&mut self, mut item: u32) -> (u32, bool) {
        let mut opposite = false;
        while self.0[item as usize].0 != item {
            let (parent, first) = self.0[item as usize];
            let (grandparent, second) = self.0[parent as usize];
            self.0[item as usize] = (grandparent, first != second);
            (item, opposite) = (grandparent, opposite != (first != second));
        }
        (item, opposite)
    }

    /// Does nothing to items that are joined already, which at worst forgets a contradiction.
    fn join(&mut self, a: u32, b: u32, opposite: bool) {
        let [(a, first), (b, second)] = [a, b].map(|item| self.find(item));
        if a != b {
            self.0[a.max(b) as usize] = (a.min(b), opposite != (first != second));
        }
    }
}
