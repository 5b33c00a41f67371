//! The families of boards that are built directly, with no search: `scattered`, `mutilated`, `sealed` and `gates`.
//! Squares are white or black, as on a chessboard.

use super::GenerateError;
use crate::board::{Board, Colour, Square};
use crate::random::Random;
use crate::run::Meter;

/// Blocks about `percent`% of the squares at random. The numbers of white and black open squares stay equal, and every
/// open square keeps at least two neighbours.
pub fn scattered(
    mut board: Board,
    percent: f64,
    random: &mut Random,
    meter: &mut Meter,
) -> Result<Board, GenerateError> {
    if board.rows() < 2 || board.cols() < 2 {
        return Err(GenerateError::TooSmall("2x2"));
    }
    let target = (board.area() as f64 * percent / 100.0) as usize;
    let mut latest = None;
    for _ in 0..1000 + 40 * target {
        meter.spend(4)?;
        let surplus = board.tally().surplus(Colour::White);
        if surplus == 0 && board.area() - board.open_count() + 1 >= target {
            break;
        }
        let square = board.square(random.below(board.area()));
        let wanted = if surplus > 0 { Colour::White } else { Colour::Black };
        let makes_dead_end = board.neighbours(square).any(|next| board.directions(next).count() <= 2);
        if board.is_open(square) && square.colour() == wanted && !makes_dead_end {
            board.block(square);
            latest = Some(square);
        }
    }
    // White and black squares are blocked alternately. If many squares are blocked, the loop above may run out of
    // attempts while one colour has an extra open square. Unblocking the square that was blocked last then restores the
    // balance.
    if let Some(square) = latest.filter(|_| board.tally().surplus(Colour::White) != 0) {
        board.unblock(square);
    }
    Ok(board)
}

/// The mutilated chessboard: two opposite corners are blocked.
pub fn mutilated(mut board: Board) -> Result<Board, GenerateError> {
    if board.area() < 3 {
        return Err(GenerateError::TooSmall("1x3"));
    }
    board.block(Square::new(0, 0));
    board.block(Square::new(board.cols() - 1, board.rows() - 1));
    Ok(board)
}

/// Two open rectangles with even side lengths, separated by a vertical wall of blocked squares. If the board has an odd
/// number of rows, its last row is blocked. If it has an odd number of columns, its last column is blocked.
struct TwoRooms {
    board: Board,
    rows: u32,
    cols: u32,
    /// The index of the wall's first column. The index is even.
    wall: u32,
}

impl TwoRooms {
    fn new(open: &Board, thickness: u32, least: &'static str) -> Result<Self, GenerateError> {
        let (rows, cols) = (open.rows() & !1, open.cols() & !1);
        if rows < 4 || cols < 8 + thickness {
            return Err(GenerateError::TooSmall(least));
        }
        let wall = ((cols - thickness) / 2) & !1;
        let in_room = |at: Square| at.y < rows && at.x < cols && !(wall..wall + thickness).contains(&at.x);
        Ok(Self { board: Board::from_fn(open.frame(), in_room)?, rows, cols, wall })
    }

    /// Lays `picture` over the wall, and opens each square that the picture marks with `.`. The first line of the
    /// picture lies on row `top`.
    fn carve(&mut self, top: u32, picture: &[&str]) {
        for (y, row) in (top..).zip(picture) {
            for (x, _) in (self.wall..).zip(row.chars()).filter(|&(_, symbol)| symbol == '.') {
                self.board.unblock(Square::new(x, y));
            }
        }
    }
}

/// Two rooms joined by a gap that is two squares wide. Two white corners of one room are blocked, and two black corners
/// of the other room are blocked.
///
/// There is no circuit. The first room has two more black squares than white squares. A circuit uses two edges at each
/// square, and each edge inside the room joins a black square to a white square. So a circuit would need at least four
/// edges that leave the room, but the gap has only two.
pub fn sealed(open: &Board, random: &mut Random) -> Result<Board, GenerateError> {
    let mut rooms = TwoRooms::new(open, 2, "4x10")?;
    let TwoRooms { rows, cols, wall, .. } = rooms;
    rooms.carve(1 + random.below(rows as usize - 3) as u32, &["..", ".."]);
    for (x, y) in [(0, 0), (wall - 1, rows - 1), (cols - 1, 0), (wall + 2, rows - 1)] {
        rooms.board.block(Square::new(x, y));
    }
    Ok(rooms.board)
}

/// A *pocket* is a small chamber in the wall between two *halls* (the rooms of [`TwoRooms`]). A circuit must pass
/// through the pocket from one hall to the other.
///
/// The wall is six squares thick, and the picture below spans all six columns. The squares marked P are the pocket. The
/// squares marked L are a recess in the wall, and count as part of the left hall. Likewise, the squares marked R count
/// as part of the right hall. Every edge from the left hall to the pocket starts on a white square.
///
/// ```text
/// LL##RR
/// LLPPRR
/// ##PP##
/// ######
/// ```
///
/// [`gates`] stacks copies of [`POCKET`], [`FORKED_POCKET`] and [`DOOR`] in the wall. The proof in that function's
/// comment relies on two properties of these three pictures:
///
/// - Each picture has an even number of rows. So every copy starts on an even row, and its top left square is white.
/// - Every recess is a rectangle of even area. So a hall, together with its recesses, has equally many white and black
///   squares.
const POCKET: &[&str] = &["..##..", "......", "##..##", "######"];
/// A pocket with two entrances from the left hall.
const FORKED_POCKET: &[&str] = &["..##..", "......", "##..##", "....##", "..####", "######"];
/// A *door* is a passage through the wall. Just one square of the left hall is next to the door, and that square is
/// black.
const DOOR: &[&str] = &["...###", "......", "###...", "######"];

/// Two halls joined by the given numbers of pockets and doors, in random order.
///
/// If there are fewer doors than pockets, there is no circuit. To see why, consider the circuit's edges that leave the
/// left hall. Say that w of them start on a white square of the hall, and b on a black square.
///
/// - The hall has equally many white and black squares, so w = b.
/// - The circuit needs an edge from the hall to each pocket, and those edges start on white. So w ≥ pockets.
/// - Only an edge into a door starts on black, and each door has one such edge. So b ≤ doors.
pub fn gates(
    open: &Board,
    pockets: u32,
    doors: u32,
    forked: bool,
    random: &mut Random,
) -> Result<Board, GenerateError> {
    let mut rooms = TwoRooms::new(open, 6, "4x14")?;
    let pocket = if forked { FORKED_POCKET } else { POCKET };
    let rows_needed = u64::from(pockets) * pocket.len() as u64 + u64::from(doors) * DOOR.len() as u64;
    if rows_needed > u64::from(rooms.rows) {
        return Err(GenerateError::TooManyGates(rows_needed));
    }
    let mut gates = [vec![pocket; pockets as usize], vec![DOOR; doors as usize]].concat();
    random.shuffle(&mut gates);
    let mut top = 0;
    for gate in gates {
        rooms.carve(top, gate);
        top += gate.len() as u32;
    }
    Ok(rooms.board)
}
