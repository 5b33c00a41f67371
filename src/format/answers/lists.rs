//! Reads a file of answers in which one board may have a list of several routes. The command `solve` writes such
//! lists if it is given `--solutions` or `--sample`.
//!
//! A complete list has no end marker, so this module works out which board each answer belongs to. The *current* board
//! is the first board that has no answer yet. Normally the next answer belongs to that board. But if the answer is
//! wrong for the current board and right for the previous board, it might belong to the previous board's list.

use super::{AnswerReader, Claim};
use crate::board::Board;
use crate::text::ReadError;

/// An answer, and the board that it belongs to.
pub enum Owned {
    /// The answer belongs to the previous board. It is either a further route, or the `UNKNOWN` that ends an unfinished
    /// list.
    Further(Claim),
    /// The answer for the current board, or `None` if the answers have run out.
    Own(Option<Claim>),
}

impl AnswerReader<'_> {
    /// Reads the next answer, and decides whether it belongs to the previous board (`earlier`) or to the current board
    /// (`board`). The previous board's answer must have been a route. `has_list` says whether more than one route has
    /// already been read for the previous board.
    pub fn next_of_either(&mut self, earlier: &Board, has_list: bool, board: &Board) -> Result<Owned, ReadError> {
        // If the current board has only one open square, its route has no moves and is written as an empty line. So
        // look at the very next line. If it is empty, it is the current board's answer. If it is not empty, it might
        // belong to the previous board's list.
        let (answered_to, mut is_displaced) = (self.answered_to, false);
        if board.open_count() == 1 {
            self.lines.mark();
            is_displaced = self.has_answer(earlier)? && self.lines.number() <= answered_to + 1;
            self.lines.rewind();
        }
        self.lines.mark();
        let claim = self.next_claim(board)?;
        let may_end_list = has_list && matches!(claim, Some(Claim::Unknown));
        if !is_displaced && !may_end_list && !matches!(claim, Some(Claim::Wrong(_))) {
            self.lines.unmark();
            return Ok(Owned::Own(claim));
        }
        self.lines.rewind();
        self.answered_to = answered_to;
        let is_further = match self.peek_claims([earlier])? {
            [Some(Claim::Unknown)] => matches!(self.peek_claims([earlier, board])?, [_, Some(Claim::Route(_))]),
            // The answer is a route of the previous board. But it could also be a wrong answer that was meant for the
            // current board. So it joins the previous board's list only if one of these holds:
            // - That list already has several routes.
            // - The answer after it is also a route of the previous board.
            // - Another answer follows, and that answer could be right for the current board.
            [Some(Claim::Route(_))] => {
                has_list
                    || matches!(self.peek_claims([earlier, earlier])?, [_, Some(Claim::Route(_))])
                    || !matches!(self.peek_claims([earlier, board])?, [_, None | Some(Claim::Wrong(_))])
            }
            _ => false,
        };
        Ok(match is_further {
            true => self.next_claim(earlier)?.map_or(Owned::Own(None), Owned::Further),
            false => Owned::Own(self.next_claim(board)?),
        })
    }

    /// Reads the next answer if it continues the list of routes for `last`, which is the final board of the input.
    pub fn next_of_last(&mut self, last: &Board) -> Result<Option<Claim>, ReadError> {
        let is_further = matches!(self.peek_claims([last])?, [Some(Claim::Route(_) | Claim::Unknown)]);
        if is_further { self.next_claim(last) } else { Ok(None) }
    }

    /// Looks ahead at the next `N` answers without consuming any input. Answer i is checked against `boards[i]`.
    fn peek_claims<const N: usize>(&mut self, boards: [&Board; N]) -> Result<[Option<Claim>; N], ReadError> {
        let (answered_to, mut claims) = (self.answered_to, [const { None }; N]);
        self.lines.mark();
        for (claim, board) in claims.iter_mut().zip(boards) {
            *claim = self.next_claim(board)?;
        }
        self.lines.rewind();
        self.answered_to = answered_to;
        Ok(claims)
    }
}
