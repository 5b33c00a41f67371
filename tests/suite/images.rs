//! Tests of reading an image as a board, with dark pixels as blocked squares.

use png::{BitDepth, ColorType, Encoder};

use crate::support::{ok, rooktour};

const BLACK: [u8; 4] = [0, 0, 0, 255];
const WHITE: [u8; 4] = [255; 4];
const CLEAR: [u8; 4] = [0; 4];

fn png([width, height]: [u32; 2], colours: ColorType, depth: BitDepth, samples: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, width, height);
    encoder.set_color(colours);
    encoder.set_depth(depth);
    if colours == ColorType::Indexed {
        encoder.set_palette(&[0, 0, 0, 255, 255, 255, 255, 255, 255][..]);
        encoder.set_trns(&[255, 255, 0][..]);
    }
    encoder.write_header().unwrap().write_image_data(samples).unwrap();
    bytes
}

fn greys(size: [u32; 2], samples: &[u8]) -> Vec<u8> {
    png(size, ColorType::Grayscale, BitDepth::Eight, samples)
}

fn coloured(pixels: [[u8; 4]; 4]) -> Vec<u8> {
    png([2, 2], ColorType::Rgba, BitDepth::Eight, pixels.as_flattened())
}

#[test]
fn dark_pixels_are_blocks() {
    let shades = [0, 205, 207, 255];
    for image in [
        png([2, 2], ColorType::Rgb, BitDepth::Eight, shades.map(|shade| [shade; 3]).as_flattened()),
        png([2, 2], ColorType::Grayscale, BitDepth::Sixteen, shades.map(|shade| [shade; 2]).as_flattened()),
        png([2, 2], ColorType::Grayscale, BitDepth::One, &[0, 0xc0]),
        greys([2, 2], &shades),
        coloured([BLACK, [255, 0, 0, 255], WHITE, WHITE]),
        b"P1\n# by hand\n2 2\n1 1\n0 0\n".into(),
        b"P1\n2 2\n# the raster\n11 # top\n00\n# the end".into(),
        b"P2\r\n2 2\r\n15\r\n0 12 13 15".into(),
        b"P3 2 2 9 0 0 0 9 0 0 9 9 0 9 9 9".into(),
        b"P4 2 2 \xc0\x00".into(),
        b"P5 2 2 255\n\x00\xcd\xfe\xfe".into(),
        b"P5 2 2 1000# deep\n\x00\x00\x03\x20\x03\x30\x03\xe8".into(),
        b"P6 2 2 255\n\0\0\0\0\0\xff\xff\xff\0\xff\xff\xff".into(),
    ] {
        assert_eq!(ok("convert --to grid", image), "##\n..\n");
    }
    for (flags, grid) in [("--threshold 50", "#.\n..\n"), ("--threshold 100", "##\n#.\n"), ("--invert", ".#\n##\n")] {
        assert_eq!(ok(&format!("convert --to grid {flags}"), greys([2, 2], &shades)), grid);
    }
    let speck = greys([6, 6], &Vec::from_iter((0..36).map(|at| if at == 15 { 0 } else { 255 })));
    assert_eq!(rooktour("convert --to grid --cell 3", &speck).says(0, &[]).out, ".#\n..\n");
    rooktour("convert --to grid --cell 4", &speck).says(0, &["warning", "1x1"]);
    rooktour("count --cell 7", &speck).says(2, &["at least one row"]);
    rooktour("count", &speck[..45]).says(2, &["standard input: the image cannot be decoded"]);
    rooktour("count", "P5 20000 20000 255\n").says(2, &["100,000,000"]);
    rooktour("count", "P1 2 1\n0 0\n0 0\n").says(2, &["extra data follows"]);
    rooktour("count", "P1 2 2\n0 0\n0").says(2, &["cut short"]);
    rooktour("count", "P2 2 1 9\n0 10").says(2, &["10, which is over 9"]);
    for title in ["P1 puzzles", "BMW car park", "GIFT", "III", "RIFF"] {
        assert_eq!(ok("count", format!("{title}\n..\n..\n")), "1\n");
    }
}

#[test]
fn an_interlaced_image_is_the_same_board() {
    let pixels = (0..110u32).map(|at| if ((at % 11).pow(2) + 3 * (at / 11)) % 13 == 0 { 0 } else { 255 });
    let plain = greys([11, 10], &pixels.collect::<Vec<_>>());
    for cell in 1..=3 {
        let convert = format!("convert --to grid --cell {cell}");
        assert_eq!(ok(&format!("{convert} fixtures/formats/interlaced.png"), ""), ok(&convert, &plain));
    }
}

#[test]
fn transparent_pixels_are_blocked_beside_light_ones_and_otherwise_open() {
    for (flags, image, grid) in [
        ("", coloured([BLACK, CLEAR, WHITE, WHITE]), "##\n..\n"),
        ("", coloured([BLACK, CLEAR, CLEAR, [0, 0, 0, 127]]), "#.\n..\n"),
        ("", coloured([[0, 0, 0, 128], [255, 255, 255, 127], [255, 255, 255, 128], WHITE]), "##\n..\n"),
        (" --invert", coloured([WHITE, CLEAR, CLEAR, CLEAR]), "#.\n..\n"),
        (" --invert", coloured([BLACK, CLEAR, CLEAR, WHITE]), ".#\n##\n"),
        (" --cell 2", coloured([WHITE, WHITE, WHITE, CLEAR]), "1 1\n#\n"),
        ("", png([2, 2], ColorType::Indexed, BitDepth::Eight, &[0, 2, 1, 1]), "##\n..\n"),
        ("", png([2, 2], ColorType::GrayscaleAlpha, BitDepth::Eight, &[0, 255, 0, 0, 0, 0, 0, 0]), "#.\n..\n"),
    ] {
        assert_eq!(ok(&format!("convert --to grid{flags}"), image), grid);
    }
}

#[test]
fn each_image_of_a_stream_is_a_board() {
    let (open, cut) = (greys([2, 2], &[255; 4]), greys([2, 2], &[0, 255, 255, 255]));
    assert_eq!(
        ok("count", [&open[..], &cut, b"P4 2 2 \0\0", b"\nP1 2 2 0 0 0 0\n", &open].concat()),
        "1\n0\n1\n1\n1\n"
    );
    assert_eq!(rooktour("count", [&open[..], &cut[..50]].concat()).says(2, &["image 2"]).out, "1\n");
    assert_eq!(rooktour("count", [&open[..], b"..\n..\n"].concat()).says(2, &["not another image"]).out, "1\n");
}

#[test]
fn an_image_of_another_format_is_to_be_converted() {
    for (name, head) in [
        ("JPEG", &b"\xff\xd8\xff\xe0\0"[..]),
        ("BMP", b"BM\x3a\0\0\0\0\0\0\0\x36\0\0\0"),
        ("GIF", b"GIF89a\x02\0\x02\0"),
        ("TIFF", b"II*\0\x08\0\0\0"),
        ("TIFF", b"MM\0*\0\0\0\x08"),
        ("WebP", b"RIFF\x1a\0\0\0WEBPVP8L"),
        ("AVIF", b"\0\0\0\x1cftypavif"),
    ] {
        for command in ["count", "maze", "count --from grid"] {
            assert!(!rooktour(command, head).says(2, &[name, "to PNG"]).err.contains("--encoding"));
        }
    }
}

/// Decoded whole, with four bytes a pixel, this image would take 256 MB.
#[cfg(target_os = "linux")]
#[test]
fn a_large_image_takes_the_memory_of_its_board() {
    use crate::support::{Launch, program, scratch};

    let (_folder, path) = scratch();
    let image = png([8000, 8000], ColorType::Indexed, BitDepth::One, &vec![0xff; 8_000_000]);
    std::fs::write(format!("{path}/large.png"), image).unwrap();
    let mut shell = program("sh");
    shell.args(["-c", "ulimit -d 150000 && exec \"$0\" count --cell 2000 --jobs 1 \"$1\""]);
    shell.args([env!("CARGO_BIN_EXE_rooktour"), &format!("{path}/large.png")]);
    assert_eq!(shell.run().says(0, &[]).out, "6\n");
}
