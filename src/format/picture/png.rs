//! Decodes PNG images, one row at a time.

use std::io::{self, BufRead, Read, Seek, SeekFrom};

use png::{ColorType, Decoder, DecodingError, Limits, Transformations};

use super::raster::{Pixels, Raster, damaged, grey};
use crate::run::Watch;

/// An image is refused if one decoded row needs more than this many bytes. The decoder holds a few rows at a time. A
/// larger value would admit wider images, but would let a small file demand more memory.
const ROW_BYTES: usize = 128 << 20;

/// The single pass in which a non-interlaced image is decoded. A pass is written as
/// `[first column, first row, column stride, row stride]`.
const ONE_PASS: &[[u32; 4]] = &[[0, 0, 1, 1]];
/// The seven passes of an interlaced image.
const ADAM7: &[[u32; 4]] =
    &[[0, 0, 8, 8], [4, 0, 8, 8], [0, 4, 4, 8], [2, 0, 4, 4], [0, 2, 2, 4], [1, 0, 2, 2], [0, 1, 1, 2]];

/// Wraps a stream in a type that implements `Seek`. The decoder requires that trait, but never seeks.
struct Stream<R>(R);

impl<R: Read> Read for Stream<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

impl<R: BufRead> BufRead for Stream<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        self.0.fill_buf()
    }

    fn consume(&mut self, count: usize) {
        self.0.consume(count);
    }
}

impl<R> Seek for Stream<R> {
    fn seek(&mut self, _: SeekFrom) -> io::Result<u64> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

fn refusal(error: DecodingError) -> String {
    match error {
        DecodingError::LimitsExceeded => format!("one row of the image would need over {} MiB", ROW_BYTES >> 20),
        error => damaged(error),
    }
}

/// Reads one image, and leaves `source` positioned just after the image.
pub fn read(source: impl BufRead, pixels: Pixels, watch: &Watch) -> Result<Raster, String> {
    let mut decoder = Decoder::new_with_limits(Stream(source), Limits { bytes: ROW_BYTES });
    decoder.set_transformations(Transformations::normalize_to_color8());
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let (width, height) = decoder.read_header_info().map_err(refusal)?.size();
    let mut raster = Raster::new([width, height], pixels, watch)?;
    let mut reader = decoder.read_info().map_err(refusal)?;
    if reader.info().animation_control.is_some_and(|animation| animation.num_frames > 1) {
        return Err("the image is animated: save each frame as an image of its own".into());
    }
    let (colours, passes) = (reader.output_color_type().0, if reader.info().interlaced { ADAM7 } else { ONE_PASS });
    for &[x, top, pitch, down] in passes.iter().filter(|&&[x, ..]| x < width) {
        for y in (top..height).step_by(down as usize) {
            let row = reader.next_row().map_err(refusal)?.ok_or_else(|| damaged("some rows are missing"))?.data();
            match colours {
                ColorType::GrayscaleAlpha => raster.add([x, y], pitch, row.as_chunks().0, |pixel| pixel),
                ColorType::Rgb => raster.add([x, y], pitch, row.as_chunks().0, |colour| [grey(colour), 255]),
                ColorType::Rgba => raster.add([x, y], pitch, row.as_chunks().0, |[r, g, b, a]| [grey([r, g, b]), a]),
                // The decoder has already replaced palette indices by colours, so `Indexed` does not occur.
                ColorType::Grayscale | ColorType::Indexed => raster.add([x, y], pitch, row, |grey| [grey, 255]),
            }?;
        }
    }
    reader.finish().map_err(refusal)?;
    Ok(raster)
}
