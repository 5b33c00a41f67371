//! Reads boards from images, in which dark pixels are blocked squares. The formats are PNG and Netpbm's PBM, PGM and
//! PPM. An image is decoded one row at a time. So the memory needed depends on the number of squares, and not on the
//! number of pixels, which may be much larger.

mod netpbm;
mod png;
mod raster;

use std::io::{self, BufReader, Cursor, Read};

pub use raster::Pixels;
use raster::damaged;

use super::Entry;
use crate::run::Watch;
use crate::text::{Fault, ReadError, printable};

/// The format of an image, as recognised from its first bytes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Png,
    Netpbm,
    /// A format that is recognised but not supported, with its name.
    Other(&'static str),
}

/// Recognises an image format from the first bytes of `source`, and appends those bytes to `head`. Returns `None` if
/// `source` is not an image. Reads as few bytes as possible, since `source` may be a terminal, where a read waits for
/// the user to type more.
pub fn signature(source: &mut impl Read, head: &mut Vec<u8>) -> io::Result<Option<Kind>> {
    source.take(2).read_to_end(head)?;
    let more = match &head[..] {
        b"\x89P" | [b'P', b'1'..=b'7'] | b"GI" | b"II" | b"MM" => 6,
        b"BM" | b"RI" | b"\0\0" => 10,
        _ => 0,
    };
    source.take(more).read_to_end(head)?;
    Ok(match &head[..] {
        [0x89, b'P', b'N', b'G', ..] => Some(Kind::Png),
        [b'P', b'1'..=b'6', b'#', ..] => Some(Kind::Netpbm),
        [b'P', b'1'..=b'6', space, rest @ ..] if space.is_ascii_whitespace() => {
            matches!(rest.trim_ascii_start(), [] | [b'#' | b'0'..=b'9', ..]).then_some(Kind::Netpbm)
        }
        b"P7\nWIDTH" => Some(Kind::Other("PAM")),
        [0xff, 0xd8] => Some(Kind::Other("JPEG")),
        [b'B', b'M', _, _, _, _, 0, 0, 0, 0, ..] => Some(Kind::Other("BMP")),
        [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => Some(Kind::Other("GIF")),
        [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => Some(Kind::Other("TIFF")),
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P'] => Some(Kind::Other("WebP")),
        [0, 0, _, _, b'f', b't', b'y', b'p', ..] => Some(Kind::Other("HEIF or AVIF")),
        _ => None,
    })
}

/// Reads the images of one input. The input may be several image files concatenated.
pub struct ImageReader<'a> {
    name: String,
    source: BufReader<Box<dyn Read + Send + 'a>>,
    /// The kind and the first bytes of the next image, if they have been read.
    next: Option<(Kind, Vec<u8>)>,
    pixels: Pixels,
    watch: Watch,
    begun: usize,
}

impl<'a> ImageReader<'a> {
    /// A reader for an input whose first image has already been recognised. `first` holds that image's format and the
    /// bytes read so far, and `source` holds the rest of the input.
    pub fn new(
        name: &str,
        first: (Kind, Vec<u8>),
        source: impl Read + Send + 'a,
        pixels: Pixels,
        watch: Watch,
    ) -> Self {
        let source = BufReader::with_capacity(1 << 16, Box::new(source) as Box<dyn Read + Send>);
        Self { name: printable(name), source, next: Some(first), pixels, watch, begun: 0 }
    }

    /// The current position, for error messages. This is the input's name for the first image, and `NAME: image N` for
    /// later images.
    pub fn place(&self) -> String {
        if self.begun > 1 { format!("{}: image {}", self.name, self.begun) } else { self.name.clone() }
    }

    /// Reads the next image as a board. Returns `None` after the last image.
    pub fn read(&mut self) -> Result<Option<Entry>, ReadError> {
        self.read_image().map_err(|cause| ReadError(Fault::Image { name: self.place(), cause }))
    }

    fn read_image(&mut self) -> Result<Option<Entry>, String> {
        if self.next.is_none() {
            self.find_next("the image is followed by data that is not another image")?;
        }
        let Some((kind, head)) = self.next.take() else { return Ok(None) };
        self.begun += 1;
        let source = Cursor::new(head).chain(&mut self.source);
        let raster = match kind {
            Kind::Png => png::read(source, self.pixels, &self.watch)?,
            Kind::Netpbm => netpbm::read(source, self.pixels, &self.watch)?,
            Kind::Other(name) => return Err(format!("{name} images are not supported: convert this one to PNG")),
        };
        // A Netpbm image has no end marker, so stray data after it suggests that its header gives the wrong size.
        if kind == Kind::Netpbm {
            let [width, height] = raster.size();
            self.find_next(&format!("extra data follows the {width} by {height} pixels that the header declares"))?;
        }
        Ok(Some(raster.finish()))
    }

    /// Moves to the next image, if there is one. If other data follows instead, fails with the message `cause`.
    fn find_next(&mut self, cause: &str) -> Result<(), String> {
        let mut head = Vec::new();
        let kind = netpbm::skip_blanks(&mut self.source).and_then(|_| signature(&mut self.source, &mut head));
        match kind.map_err(damaged)? {
            Some(kind) => self.next = Some((kind, head)),
            None if head.is_empty() => {}
            None => return Err(cause.into()),
        }
        Ok(())
    }
}
