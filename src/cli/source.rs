//! Sources of work for the threads in [`batch`](super::batch). A source yields *pieces* of work. A piece is either a
//! board from the input or an item that a command generates. A thread takes a *chunk* of consecutive pieces at once, so
//! that it need not lock the source for each small board.

use anyhow::Result;

use super::boards::Boards;
use super::console::Console;
use crate::format::Entry;

/// A chunk is full once its boards have this many squares in total. A larger value means less locking, but more memory
/// and a less even load on the threads.
const CHUNK_SQUARES: usize = 8192;

/// Consecutive pieces of work, each with its number in the source, counted from 1.
pub type Chunk<T> = Vec<Result<(usize, T)>>;

pub trait Source: Send {
    type Piece;

    /// Estimates how many bytes the result for `piece` will occupy. The size matters because results are written in
    /// order: a finished result waits in memory until all earlier results are ready.
    fn weight(_piece: &Self::Piece) -> usize {
        1000
    }

    fn console(&self) -> &'static Console;

    /// Adds at most `size` pieces to `chunk`. The caller must pass an empty chunk. At least one piece is added, unless
    /// the source is exhausted.
    fn fill(&mut self, chunk: &mut Chunk<Self::Piece>, size: usize);
}

impl Source for Boards {
    type Piece = Entry;

    fn weight(entry: &Entry) -> usize {
        1000 + 2 * entry.board.area()
    }

    fn console(&self) -> &'static Console {
        self.console
    }

    fn fill(&mut self, chunk: &mut Chunk<Entry>, size: usize) {
        let mut squares = 0;
        while chunk.is_empty() || chunk.len() < size && squares < CHUNK_SQUARES && self.is_flowing() {
            let Some(item) = self.next() else { break };
            squares += item.as_ref().map_or(0, |(_, entry)| entry.board.area());
            chunk.push(item);
        }
    }
}

/// A source that takes its pieces from an iterator. Each chunk holds a single piece, since the next piece may take a
/// long time to produce. The series ends after an error or Ctrl-C.
pub struct Series<I> {
    pieces: Option<I>,
    pub count: usize,
    console: &'static Console,
}

impl<I> Series<I> {
    pub fn new(pieces: I, console: &'static Console) -> Self {
        Self { pieces: Some(pieces), count: 0, console }
    }

    /// Numbers the pieces from `count + 1`, to continue an earlier series.
    pub fn after(self, count: usize) -> Self {
        Self { count, ..self }
    }
}

impl<T, I: Iterator<Item = Result<T>> + Send> Source for Series<I> {
    type Piece = T;

    fn console(&self) -> &'static Console {
        self.console
    }

    fn fill(&mut self, chunk: &mut Chunk<T>, _: usize) {
        if let Some(piece) = self.pieces.as_mut().and_then(I::next) {
            let piece = self.console.check_cancel().and(piece).inspect_err(|_| self.pieces = None);
            self.count += 1;
            chunk.push(piece.map(|piece| (self.count, piece)));
        }
    }
}
