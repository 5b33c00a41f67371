//! The `rings` family of boards. A *room* is a square area with no blocks. Six rooms form a ring, and the rings are
//! joined into a honeycomb. Itai, Papadimitriou and Szwarcfiter used this construction to show that finding a
//! Hamiltonian cycle in a grid graph is NP-complete.
//!
//! The honeycomb graph has a vertex for each room. The rooms are laid out in columns and rows, like the joints of a
//! brick wall. The graph is bipartite, and the rooms of one colour class are called *junctions*. A junction has
//! corridors to the neighbouring rooms in the west, east and north. A corridor is two squares wide. The neighbouring
//! room is offset, so that only one of its squares touches the corridor:
//!
//! ```text
//! J J J
//! J J J c c            J: junction
//! J J J c c R R R      c: corridor
//!           R R R      R: neighbouring room
//!           R R R
//! ```
//!
//! A circuit can visit all the squares of a corridor in two ways. It can zigzag through to the neighbouring room, which
//! corresponds to using that edge of the honeycomb graph. Or it can go from the junction to the far end and back, which
//! corresponds to leaving the edge unused. Within a room, a path from any entrance to any other can visit all the
//! squares. So the board has a circuit if and only if the honeycomb graph has a Hamiltonian cycle.

use std::collections::{BTreeMap, BTreeSet};

use super::GenerateError;
use crate::board::{Board, Rectangle, Square};
use crate::random::Random;

/// The column and row of a room.
type Room = [u32; 2];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rings {
    /// How many rings to lay out, as `[down, across]`. `None` means as many as fit.
    pub count: Option<[u32; 2]>,
    /// The side length of a room. It must be odd and at least 3.
    pub room: u32,
    /// The length of a corridor. It must be even and at least 2.
    pub corridor: u32,
    /// How many corridors to leave out. They are chosen from the corridors that connect two different rings.
    pub walls: u32,
    /// How many pairs of rooms to leave out. Each pair consists of one junction and one non-junction, so that the two
    /// colour classes stay equal in size.
    pub gaps: u32,
}

impl Rings {
    /// The spacing of the rooms in squares, as `[from one column to the next, from one row to the next]`.
    fn pitch(self) -> [u64; 2] {
        let (room, corridor) = (u64::from(self.room), u64::from(self.corridor));
        [room + corridor, 2 * room + corridor - 1]
    }

    /// The `[height, width]` in squares of a honeycomb that is `down` rings tall and `across` rings wide.
    pub fn size(self, [down, across]: [u32; 2]) -> [u64; 2] {
        let ([pitch_x, pitch_y], span) = (self.pitch(), 2 * u64::from(self.room) - 1);
        let (rows, columns) = (2 * u64::from(down) + u64::from(across > 1), 3 * u64::from(across));
        [
            (rows - 1).saturating_mul(pitch_y).saturating_add(span),
            (columns - 1).saturating_mul(pitch_x).saturating_add(span),
        ]
    }

    pub fn build(self, open: &Board, random: &mut Random) -> Result<Board, GenerateError> {
        let fits = |count| self.size(count)[0] <= open.rows().into() && self.size(count)[1] <= open.cols().into();
        let [down, across] = self.count.unwrap_or_else(|| {
            let across = (2..).take_while(|&across| fits([1, across])).last().unwrap_or(1);
            [(2..).take_while(|&down| fits([down, across])).last().unwrap_or(1), across]
        });
        if !fits([down, across]) {
            return Err(GenerateError::DoesNotFit(self.size([down, across])));
        }
        // Every second column of rings is shifted down by one row of rooms.
        let ring = |i: u32, j: u32| {
            let row = j.checked_sub(i / 3 % 2)? / 2;
            (i < 3 * across && row < down).then_some((i / 3, row))
        };
        let (Self { room, corridor, .. }, [pitch_x, pitch_y]) = (self, self.pitch().map(|pitch| pitch as u32));
        let (mut rooms, mut corridors, mut between_rings) = (Vec::new(), Vec::new(), Vec::new());
        for (i, j) in
            (0..3 * across).flat_map(|i| (0..=2 * down).map(move |j| (i, j))).filter(|&(i, j)| ring(i, j).is_some())
        {
            let is_junction = (i + j) % 2 == 1;
            let (x, y) = (i * pitch_x + j % 2 * (room - 1), j * pitch_y + u32::from(!is_junction) * (room - 1));
            rooms.push(([i, j], Rectangle { x, y, width: room, height: room }));
            let level = |x| Rectangle { x, y: y + room - 2, width: corridor, height: 2 };
            let upright =
                Rectangle { x: x + (1 - j % 2) * (room - 2), y: y.wrapping_sub(corridor), width: 2, height: corridor };
            let onward = [
                ([i + 1, j], level(x + room)),
                ([i.wrapping_sub(1), j], level(x.wrapping_sub(corridor))),
                ([i, j.wrapping_sub(1)], upright),
            ];
            for (other, area) in onward.into_iter().filter(|&([i, j], _)| is_junction && ring(i, j).is_some()) {
                let is_within = ring(other[0], other[1]) == ring(i, j);
                if is_within { &mut corridors } else { &mut between_rings }.push(([[i, j], other], area));
            }
        }
        (0..self.walls).map_while(|_| random.take(&mut between_rings)).for_each(drop);
        corridors.append(&mut between_rings);
        let gone = self.rooms_left_out(corridors.iter().map(|&(ends, _)| ends), random)?;
        let rooms = rooms.into_iter().filter(|(place, _)| !gone.contains(place)).map(|(_, area)| area);
        let corridors = corridors.into_iter().filter(|(ends, _)| !ends.iter().any(|end| gone.contains(end)));
        let mut board = Board::from_fn(open.frame(), |_| false)?;
        rooms
            .chain(corridors.map(|(_, area)| area))
            .flat_map(Rectangle::squares)
            .for_each(|at: Square| board.unblock(at));
        Ok(board)
    }

    /// Chooses the rooms to leave out: `gaps` junctions and `gaps` non-junctions. A room is chosen only if it and all
    /// its neighbours have degree 3 in the honeycomb graph. Removing the room leaves those neighbours with degree 2, so
    /// no room becomes a dead end.
    fn rooms_left_out(
        self,
        corridors: impl Iterator<Item = [Room; 2]>,
        random: &mut Random,
    ) -> Result<BTreeSet<Room>, GenerateError> {
        let mut neighbours = BTreeMap::<Room, Vec<Room>>::new();
        for [a, b] in corridors.filter(|_| self.gaps > 0).flat_map(|[a, b]| [[a, b], [b, a]]) {
            neighbours.entry(a).or_default().push(b);
        }
        let mut by_colour =
            [0, 1].map(|colour| neighbours.keys().copied().filter(|[i, j]| (i + j) % 2 == colour).collect());
        let mut gone = BTreeSet::new();
        for colour in (0..self.gaps).flat_map(|_| 0..2) {
            let has_three = |room: &Room| neighbours[room].iter().filter(|next| !gone.contains(*next)).count() == 3;
            let mut rooms = std::iter::from_fn(|| random.take(&mut by_colour[colour]));
            let room = rooms.find(|room| has_three(room) && neighbours[room].iter().all(has_three));
            gone.insert(room.ok_or(GenerateError::TooManyGaps(self.gaps))?);
        }
        Ok(gone)
    }
}
