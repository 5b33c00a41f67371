//! What the board loop works through: the boards of some inputs, or a series that a command makes.

use anyhow::Result;

use super::boards::Boards;
use super::console::Console;
use crate::format::Entry;

/// The squares at which a lot of boards is full.
const LOT_SQUARES: usize = 8192;

/// Pieces of work, each with its number from 1.
pub type Lot<T> = Vec<Result<(usize, T)>>;

pub trait Source {
    type Piece;

    fn console(&self) -> &'static Console;

    /// Puts up to `size` pieces in an empty lot, and none only at the end.
    fn fill(&mut self, lot: &mut Lot<Self::Piece>, size: usize);
}

impl Source for Boards {
    type Piece = Entry;

    fn console(&self) -> &'static Console {
        self.console
    }

    fn fill(&mut self, lot: &mut Lot<Entry>, size: usize) {
        let mut squares = 0;
        while lot.is_empty() || lot.len() < size && squares < LOT_SQUARES && self.is_flowing() {
            let Some(item) = self.next() else { break };
            squares += item.as_ref().map_or(0, |(_, entry)| entry.board.area());
            lot.push(item);
        }
    }
}

/// The items of an iterator.
pub struct Series<I> {
    pieces: I,
    count: usize,
    console: &'static Console,
}

impl<I> Series<I> {
    pub fn new(pieces: I, console: &'static Console) -> Self {
        Self { pieces, count: 0, console }
    }
}

impl<T, I: Iterator<Item = Result<T>>> Source for Series<I> {
    type Piece = T;

    fn console(&self) -> &'static Console {
        self.console
    }

    fn fill(&mut self, lot: &mut Lot<T>, size: usize) {
        for piece in self.pieces.by_ref().take(size) {
            self.count += 1;
            lot.push(piece.map(|piece| (self.count, piece)));
        }
    }
}
