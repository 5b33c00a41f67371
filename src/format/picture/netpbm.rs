//! Decodes the Netpbm images PBM, PGM and PPM, in their plain (text) and raw (binary) forms. A `#` comment may appear
//! wherever the format allows whitespace.

use std::io::{self, BufRead, ErrorKind};

use super::raster::{Pixels, Raster, damaged, grey};
use crate::run::Watch;

/// At most this many pixels are read at once, so that a very wide row needs little memory. A smaller value would cause
/// more reads. The value must be a multiple of 8, since a raw PBM has eight pixels per byte.
const PIECE: u32 = 1 << 14;

/// Skips whitespace, comments and NUL bytes (some files are padded with them). Returns the next byte without consuming
/// it.
pub fn skip_blanks(source: &mut impl BufRead) -> io::Result<Option<u8>> {
    let mut in_comment = false;
    while let Some(&byte) = source.fill_buf()?.first() {
        in_comment = byte == b'#' || in_comment && !matches!(byte, b'\n' | b'\r');
        if !in_comment && !byte.is_ascii_whitespace() && byte != 0 {
            return Ok(Some(byte));
        }
        source.consume(1);
    }
    Ok(None)
}

fn invalid(cause: String) -> io::Error {
    io::Error::new(ErrorKind::InvalidData, cause)
}

/// Reads the next decimal number. Stops after `digits` digits, even if more digits follow.
fn number(source: &mut impl BufRead, digits: usize) -> io::Result<u32> {
    let first = skip_blanks(source)?.ok_or(ErrorKind::UnexpectedEof)?;
    if !first.is_ascii_digit() {
        return Err(invalid(format!("expected a number, but found {:?}", char::from(first))));
    }
    let mut value = 0u32;
    for _ in 0..digits {
        let Some(&digit @ b'0'..=b'9') = source.fill_buf()?.first() else { break };
        let next = value.checked_mul(10).and_then(|tens| tens.checked_add((digit - b'0').into()));
        value = next.ok_or_else(|| invalid("a number is too large".into()))?;
        source.consume(1);
    }
    Ok(value)
}

struct Header {
    size: [u32; 2],
    is_plain: bool,
    /// Whether the image is a PBM, which has one bit per pixel, with 1 for black.
    is_bitmap: bool,
    channels: usize,
    /// The largest value that a sample may have. A sample is one channel of one pixel.
    most: u32,
}

impl Header {
    fn read(source: &mut impl BufRead) -> io::Result<Self> {
        let mut magic = [0; 2];
        source.read_exact(&mut magic)?;
        let (is_plain, is_bitmap) = (magic[1] <= b'3', matches!(magic[1], b'1' | b'4'));
        let size = [number(source, usize::MAX)?, number(source, usize::MAX)?];
        let most = if is_bitmap { 1 } else { number(source, usize::MAX)? };
        if !(1..=65_535).contains(&most) {
            return Err(invalid(format!("its header gives a maximum value of {most}, outside the range 1 to 65535")));
        }
        // The header ends with exactly one whitespace byte, or with a comment and its newline. Skip nothing more, since
        // a byte of raw pixel data could look like whitespace.
        match source.fill_buf()?.first() {
            Some(b'#') => _ = source.skip_until(b'\n')?,
            Some(space) if space.is_ascii_whitespace() => source.consume(1),
            _ => return Err(invalid("no space follows its header".into())),
        }
        Ok(Self { size, is_plain, is_bitmap, channels: if matches!(magic[1], b'3' | b'6') { 3 } else { 1 }, most })
    }

    /// Reads the next `count` samples, each as a brightness from 0 to 255.
    fn samples(&self, source: &mut impl BufRead, count: usize) -> io::Result<Vec<u8>> {
        let scaled = |value: u32| match value {
            _ if value > self.most => {
                Err(invalid(format!("a pixel has the value {value}, which is over {}", self.most)))
            }
            _ if self.is_bitmap => Ok(255 * (1 - value) as u8),
            _ => Ok(((255 * value + self.most / 2) / self.most) as u8),
        };
        if self.is_plain {
            let digits = if self.is_bitmap { 1 } else { usize::MAX };
            return (0..count).map(|_| scaled(number(source, digits)?)).collect();
        }
        let width = if self.most > 255 { 2 } else { 1 };
        let mut bytes = vec![0; if self.is_bitmap { count.div_ceil(8) } else { width * count }];
        source.read_exact(&mut bytes)?;
        match self.most {
            _ if self.is_bitmap => Ok((0..count).map(|at| 255 * (!bytes[at / 8] >> (7 - at % 8) & 1)).collect()),
            255 => Ok(bytes),
            ..255 => bytes.into_iter().map(|value| scaled(value.into())).collect(),
            _ => bytes.as_chunks().0.iter().map(|&value| scaled(u16::from_be_bytes(value).into())).collect(),
        }
    }
}

/// Reads one image, and leaves `source` positioned just after the last pixel.
pub fn read(mut source: impl BufRead, pixels: Pixels, watch: &Watch) -> Result<Raster, String> {
    let refusal = |error: io::Error| match error.kind() {
        ErrorKind::UnexpectedEof => damaged("it is cut short"),
        _ => damaged(error),
    };
    let header = Header::read(&mut source).map_err(refusal)?;
    let (mut raster, [width, height]) = (Raster::new(header.size, pixels, watch)?, header.size);
    for (x, y) in (0..height).flat_map(|y| (0..width).step_by(PIECE as usize).map(move |x| (x, y))) {
        let samples = header.samples(&mut source, header.channels * PIECE.min(width - x) as usize).map_err(refusal)?;
        match header.channels {
            1 => raster.add([x, y], 1, &samples, |grey| [grey, 255]),
            _ => raster.add([x, y], 1, samples.as_chunks().0, |colour| [grey(colour), 255]),
        }?;
    }
    Ok(raster)
}
