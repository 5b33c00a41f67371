//! Turns the pixels of an image into the squares of a board. The decoders may deliver pixels in any order. Only two
//! bits are kept per square: whether the square has a dark pixel, and whether it has a transparent pixel.

use std::fmt::Display;
use std::num::NonZeroU32;

use fixedbitset::FixedBitSet;

use crate::board::{Board, Square};
use crate::format::{Caveat, Entry};
use crate::run::Watch;

/// How pixels become squares.
#[derive(Clone, Copy, Debug)]
pub struct Pixels {
    /// The side of a square, in pixels.
    pub cell: NonZeroU32,
    /// A pixel counts as light (open) if its brightness is at least this percentage.
    pub threshold: f64,
    pub invert: bool,
}

impl Default for Pixels {
    /// The default threshold, 81%, is just above the grey level 205 of 255. Maps from ROS (the Robot Operating System)
    /// use that grey for unknown areas, so those areas become blocked squares.
    fn default() -> Self {
        Self { cell: NonZeroU32::MIN, threshold: 81.0, invert: false }
    }
}

pub fn damaged(cause: impl Display) -> String {
    format!("the image cannot be decoded: {cause}")
}

/// The brightness of a colour, by the weights of ITU-R BT.709.
pub fn grey([red, green, blue]: [u8; 3]) -> u8 {
    ((2126 * u32::from(red) + 7152 * u32::from(green) + 722 * u32::from(blue) + 5000) / 10_000) as u8
}

/// A pixel is dark, light or clear (transparent). Each of these three kinds has its own bit, so a bitwise OR gives the
/// set of kinds that occur in a square.
const DARK: u8 = 1;
const LIGHT: u8 = 2;
const CLEAR: u8 = 4;

/// An image that is being read.
pub struct Raster {
    size: [u32; 2],
    cell: u32,
    /// A pixel is light if its brightness is at least this value.
    least: u8,
    /// A mask that is XORed with each brightness: 255 to invert the image, and otherwise 0.
    flip: u8,
    /// The board so far, on which each square with a dark pixel is blocked.
    board: Board,
    /// The squares with a transparent pixel, in reading order.
    clear: FixedBitSet,
    /// The kinds of pixel seen so far in the whole image.
    seen: u8,
    watch: Watch,
}

impl Raster {
    pub fn new(size @ [width, height]: [u32; 2], pixels: Pixels, watch: &Watch) -> Result<Self, String> {
        let cell = pixels.cell.get();
        let board = Board::new(height / cell, width / cell, []).map_err(|error| {
            format!("the image is {width} pixels wide and {height} high, at {cell}x{cell} pixels per square: {error}")
        })?;
        let (least, flip) = ((pixels.threshold * 255.0 / 100.0).ceil() as u8, if pixels.invert { 255 } else { 0 });
        let clear = FixedBitSet::with_capacity(board.area());
        Ok(Self { size, cell, least, flip, board, clear, seen: 0, watch: watch.clone() })
    }

    /// The width and the height in pixels.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// Adds `pixels` of row `y`. The pixels begin in column `x` and lie `pitch` columns apart. `look` gives the
    /// brightness and the opacity of a pixel. Fails if the work has been cancelled or has run out of time.
    pub fn add<T: Copy>(
        &mut self,
        [mut x, y]: [u32; 2],
        pitch: u32,
        mut pixels: &[T],
        look: impl Fn(T) -> [u8; 2],
    ) -> Result<(), String> {
        let (cell, least, flip) = (self.cell, self.least, self.flip);
        let kind = |&pixel: &T| match look(pixel) {
            [_, ..128] => CLEAR,
            [grey, _] if (grey ^ flip) < least => DARK,
            _ => LIGHT,
        };
        while !pixels.is_empty() {
            let (square, count) = (Square::new(x / cell, y / cell), (cell - x % cell).div_ceil(pitch));
            let (own, rest) = pixels.split_at(pixels.len().min(count as usize));
            let kinds = own.iter().map(kind).fold(0, |all, kind| all | kind);
            self.seen |= kinds;
            if kinds != LIGHT && self.board.contains(square) {
                if kinds & DARK != 0 { self.board.block(square) } else { self.clear.insert(self.board.index(square)) }
            }
            (pixels, x) = (rest, x + own.len() as u32 * pitch);
        }
        self.watch.check().map_err(|stop| stop.to_string())
    }

    /// Finishes the board. A square is still undecided if it has a transparent pixel and no dark pixel.
    ///
    /// If the image has an opaque light pixel anywhere, the undecided squares become blocked. In such an image,
    /// transparency probably marks the unknown parts of a map, or the surroundings of a drawing.
    ///
    /// Otherwise the undecided squares become open, since the image is probably a dark drawing on a transparent
    /// background.
    pub fn finish(self) -> Entry {
        let Self { size: [width, height], cell, mut board, clear, seen, .. } = self;
        if seen & LIGHT != 0 {
            clear.ones().for_each(|index| board.block(board.square(index)));
        }
        let caveat = (width % cell > 0 || height % cell > 0).then_some(Caveat::SparePixels);
        Entry { caveat, ..board.into() }
    }
}
