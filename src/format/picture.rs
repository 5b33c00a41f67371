//! Images, whose dark pixels are blocked: PNG, and the PBM, PGM and PPM of Netpbm.

use std::io::{self, Cursor, Read};
use std::num::NonZeroU32;

use image::{DynamicImage, ImageFormat, ImageReader};

use super::{Caveat, Entry};
use crate::board::{Board, Square};

/// Room for the largest board with a number of three digits at each square, or four channels.
const MOST_BYTES: u64 = 512 << 20;

/// How pixels become squares.
#[derive(Clone, Copy, Debug)]
pub struct Pixels {
    /// The side of a square.
    pub cell: NonZeroU32,
    /// The least brightness of an open pixel, in percent.
    pub threshold: f64,
    pub invert: bool,
}

impl Default for Pixels {
    /// The threshold is just above the grey, 205, in which ROS maps show what is unknown.
    fn default() -> Self {
        Self { cell: NonZeroU32::MIN, threshold: 81.0, invert: false }
    }
}

/// Reads into `head` as few bytes as tell whether `source` is an image.
pub fn signature(source: &mut impl Read, head: &mut Vec<u8>) -> io::Result<Option<ImageFormat>> {
    source.take(2).read_to_end(head)?;
    if matches!(head[..], [0x89, b'P'] | [b'P', b'1'..=b'6']) {
        source.take(6).read_to_end(head)?;
    }
    Ok(match &head[..] {
        [0x89, b'P', b'N', b'G', ..] => Some(ImageFormat::Png),
        // Only so that the decoder can say what it is.
        [0xff, 0xd8] => Some(ImageFormat::Jpeg),
        [b'P', b'1'..=b'6', space, rest @ ..] if space.is_ascii_whitespace() => {
            matches!(rest.trim_ascii_start(), [] | [b'#' | b'0'..=b'9', ..]).then_some(ImageFormat::Pnm)
        }
        _ => None,
    })
}

/// The board of the image that begins with `head` and goes on in `source`.
pub fn read(format: ImageFormat, mut head: Vec<u8>, source: impl Read, pixels: Pixels) -> Result<Entry, String> {
    source.take(MOST_BYTES).read_to_end(&mut head).map_err(|error| error.to_string())?;
    let (mut bytes, cell) = (Cursor::new(&head[..]), pixels.cell.get());
    let damaged = |error| format!("the image cannot be decoded: {error}");
    let (width, height) = ImageReader::with_format(bytes.clone(), format).into_dimensions().map_err(damaged)?;
    let board = Board::new(height / cell, width / cell, []).map_err(|error| {
        format!("the image is {width} pixels wide and {height} high, at {cell} to a square: {error}")
    })?;
    let image = ImageReader::with_format(&mut bytes, format).decode().map_err(damaged)?;
    if format == ImageFormat::Pnm && !head[bytes.position() as usize..].trim_ascii().is_empty() {
        return Err(format!("more follows the {width} by {height} pixels that the image's header promises"));
    }
    let caveat = (width % cell + height % cell > 0).then_some(Caveat::SparePixels);
    Ok(Entry { caveat, ..pixels.block_dark(board, image).into() })
}

impl Pixels {
    fn block_dark(self, board: Board, image: DynamicImage) -> Board {
        let on_white = |grey: u8, alpha: u8| 255 - ((255 - u32::from(grey)) * u32::from(alpha) / 255) as u8;
        // The weights of ITU-R BT.709.
        let grey = |red: u8, green: u8, blue: u8| {
            ((2126 * u32::from(red) + 7152 * u32::from(green) + 722 * u32::from(blue) + 5000) / 10_000) as u8
        };
        let width = image.width() as usize;
        match image {
            DynamicImage::ImageLuma8(image) => self.block(board, &image, width, |[grey]| grey),
            DynamicImage::ImageRgb8(image) => self.block(board, &image, width, |[r, g, b]| grey(r, g, b)),
            _ => self.block(board, &image.into_rgba8(), width, |[r, g, b, alpha]| on_white(grey(r, g, b), alpha)),
        }
    }

    fn block<const N: usize>(
        self,
        mut board: Board,
        bytes: &[u8],
        width: usize,
        grey: impl Fn([u8; N]) -> u8,
    ) -> Board {
        let (least, flip) = ((self.threshold * 255.0 / 100.0).ceil() as u8, if self.invert { 255 } else { 0 });
        let cell = self.cell.get() as usize;
        for (y, row) in bytes.as_chunks().0.chunks(width).take(board.rows() as usize * cell).enumerate() {
            for (x, pixels) in (0..).zip(row.chunks_exact(cell)) {
                if pixels.iter().any(|&pixel| (grey(pixel) ^ flip) < least) {
                    board.block(Square::new(x, (y / cell) as u32));
                }
            }
        }
        board
    }
}
