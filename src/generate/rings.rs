//! Rings of six rooms, joined into a honeycomb: the construction by which Itai, Papadimitriou and
//! Szwarcfiter showed the problem NP-complete.
//!
//! The honeycomb is laid out like a brick wall, in numbered columns and rows. Every other room is
//! a *hub*, with a two-wide corridor to its neighbours west, east and north. A corridor ends beside
//! a corner of the next room, touching it by one edge. A room can be covered between any two of its
//! doors, so the board has a circuit exactly if the honeycomb has one.

use super::GenerateError;
use crate::board::{Board, Rectangle, Square};
use crate::random::Random;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rings {
    /// Rows and columns of rings; by default as many as fit.
    pub count: Option<[u32; 2]>,
    /// The side of a room: odd, and at least 3.
    pub room: u32,
    /// The length of a corridor: even, and at least 2.
    pub corridor: u32,
    /// How many corridors between two rings are left out.
    pub walls: u32,
}

impl Rings {
    /// From one room to the next in a row, and from one row to the next.
    fn pitch(self) -> [u64; 2] {
        let (room, corridor) = (u64::from(self.room), u64::from(self.corridor));
        [room + corridor, 2 * room + corridor - 1]
    }

    /// The rows and columns of squares that some rings take.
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
        // Every other column of rings sits one row lower.
        let ring = |i: u32, j: u32| {
            let row = j.checked_sub(i / 3 % 2)? / 2;
            (i < 3 * across && row < down).then_some((i / 3, row))
        };
        let (Self { room, corridor, .. }, [pitch_x, pitch_y]) = (self, self.pitch().map(|pitch| pitch as u32));
        let (mut areas, mut between_rings) = (Vec::new(), Vec::new());
        for (i, j) in
            (0..3 * across).flat_map(|i| (0..=2 * down).map(move |j| (i, j))).filter(|&(i, j)| ring(i, j).is_some())
        {
            let is_hub = (i + j) % 2 == 1;
            let (x, y) = (i * pitch_x + j % 2 * (room - 1), j * pitch_y + u32::from(!is_hub) * (room - 1));
            areas.push(Rectangle { x, y, width: room, height: room });
            let level = |x| Rectangle { x, y: y + room - 2, width: corridor, height: 2 };
            let upright =
                Rectangle { x: x + (1 - j % 2) * (room - 2), y: y.wrapping_sub(corridor), width: 2, height: corridor };
            let corridors = [
                (ring(i + 1, j), level(x + room)),
                (ring(i.wrapping_sub(1), j), level(x.wrapping_sub(corridor))),
                (ring(i, j.wrapping_sub(1)), upright),
            ];
            for (other, area) in corridors.into_iter().filter(|(other, _)| is_hub && other.is_some()) {
                if other == ring(i, j) { &mut areas } else { &mut between_rings }.push(area);
            }
        }
        (0..self.walls).map_while(|_| random.take(&mut between_rings)).for_each(drop);
        let mut board = Board::from_fn(open.frame(), |_| false)?;
        areas.into_iter().chain(between_rings).flat_map(Rectangle::squares).for_each(|at: Square| board.unblock(at));
        Ok(board)
    }
}
