//! Images, lists of squares, counts of boards and arrays as programs hold them.

use std::io::Cursor;

use image::{DynamicImage, GrayImage, ImageFormat, RgbaImage};

use crate::support::{ok, rooktour};

const DIGITS: &str = " --legend open=0,blocked=1";

fn png(image: impl Into<DynamicImage>) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

#[test]
fn dark_pixels_are_blocks() {
    let greys = DynamicImage::from(GrayImage::from_raw(2, 2, vec![0, 205, 207, 255]).unwrap());
    let clear = RgbaImage::from_raw(2, 2, [[0, 0, 0, 255], [255, 0, 0, 255], [0, 0, 0, 0], [0, 0, 0, 20]].concat());
    for image in [
        png(greys.to_rgb8()),
        png(greys.to_luma16()),
        png(greys.clone()),
        png(clear.unwrap()),
        b"P1\n# by hand\n2 2\n1 1\n0 0\n".into(),
        b"P2\r\n2 2\r\n15\r\n0 12 13 15".into(),
        b"P4 2 2 \xc0\x00".into(),
        b"P5 2 2 255\n\x00\xcd\xfe\xfe".into(),
    ] {
        assert_eq!(ok("convert --to grid", image), "##\n..\n");
    }
    for (flags, grid) in [("--threshold 50", "#.\n..\n"), ("--threshold 100", "##\n#.\n"), ("--invert", ".#\n##\n")] {
        assert_eq!(ok(&format!("convert --to grid {flags}"), png(greys.clone())), grid);
    }
    let speck = png(GrayImage::from_fn(6, 6, |x, y| [if (x, y) == (3, 2) { 0 } else { 255 }].into()));
    assert_eq!(rooktour("convert --to grid --cell 3", &speck).says(0, &[]).out, ".#\n..\n");
    rooktour("convert --to grid --cell 4", &speck).says(0, &["warning", "1x1"]);
    rooktour("count --cell 7", &speck).says(2, &["at least one row"]);
    rooktour("count", &speck[..45]).says(2, &["standard input: the image cannot be decoded"]);
    rooktour("count", b"\xff\xd8\xff\xe0\0").says(2, &["not supported"]);
    rooktour("count", "P5 20000 20000 255\n").says(2, &["100,000,000"]);
    rooktour("count", "P1 2 1\n0 0\n0 0\n").says(2, &["more follows"]);
    assert_eq!(ok("count", "P1 puzzles\n..\n..\n"), "1\n");
}

#[test]
fn lists_counts_and_arrays_are_read() {
    let (one, two) = ("..#\n...\n", "..#\n...\n\n#.\n..\n");
    for (flags, input, expected) in [
        (" --from squares", "0,0\n1,0\n0,1\n1,1\n2,1\n1,1\n", one),
        (" --from squares", "My room\n\"row\";\"col\"\n0;0\n0;1\n;\n1;0\n1;1\n1;2\n", one),
        (" --from squares", "0.0 0.0\n1.0 0.0\n0.0 1.0\n1.0 1.0\n2.00e+00 1.00e+00\n", one),
        ("", &ok("convert --to squares", two), two),
        ("", "2\n2 3\n..#\n...\n2 2\n#.\n..\n", two),
        ("", "Tests\n2\n\n..#\n...\n\n#.\n..\n", two),
        ("", "1\n2 3 1 0 0\n2 0\n", one),
        (DIGITS, "1\n2 3\n001\n000\n", one),
        (DIGITS, "1\n1\n0\n", "#\n#\n.\n"),
        (DIGITS, "[[[0,0,1],[0,0,0]],\n [[1,0],[0,0]]]", two),
        ("", "levels = [['..#', '...'], ['#.', '..']]", two),
        (DIGITS, "let m = [ // rows\n  [0, 0, 1],\n  [0, 0, 0],\n]; // done\n", one),
        (DIGITS, "[[0.0, 0.0, 1.0], [0., 0., 0.]]", one),
        (DIGITS, "0.0,0.0,1.0\n0.0,0.0,0.0\n", one),
        (DIGITS, "0.00e+00 0.00e+00 1.00e+00\n0.00e+00 0.00e+00 0.00e+00\n", one),
        (" --legend open=false,blocked=true", "[[false, false, true], [false, false, false]]", one),
        (" --legend end=G", "hall = [\n  ['S', '.'],\n  ['.', 'G'],\n]\n", "S.\n.E\n"),
    ] {
        assert_eq!(ok(&format!("convert --to grid{flags}"), input), expected, "{input}");
    }
}

#[test]
fn lists_counts_and_arrays_are_refused_with_their_cause() {
    for (flags, input, words, answers) in [
        (" --from squares", "i,j\n0,0\n", "line 1: \"i,j\" is neither", ""),
        (" --from squares", "0,0\n0.5,0\n", "line 2: expected a square", ""),
        (" --from squares", "0,0\n-1,0\n", "line 2: expected a square", ""),
        (" --from squares", "0,0\n4294967295,9\n", "line 2: a board of", ""),
        ("", "0,0\n1,0\n", "--from squares", ""),
        ("", "1,1\n2,1\n", "--from squares", ""),
        ("", "3\n..\n..\n", "line 1 promises 3 boards, but the input ends after 1", "1\n"),
        ("", "1\n..\n..\n\n..\n..\n", "but more follow", "1\n"),
        ("", "{\"grid\": [\"..\", \"..\"]}", "object", ""),
        ("", "const level = {\n  rows: ['..', '..'],\n};", "object", ""),
        ("", "[\n{\"grid\": [\"..\", \"..\"], \"start\": [1, 0]}]", "line 2: an object", ""),
        ("", "[['..', '..'],\n ['..', '.']]", "line 2: ", "1\n"),
        ("", "['..', '..'], start", "follows the array", ""),
        ("", &("[".repeat(100_000) + &"]".repeat(100_000)), "array of rows", ""),
        ("", "0.0 1.0\n0.0 0.0\n", "--legend", ""),
        (DIGITS, "0.0 0.0\n0.0 0.5\n", "line 2: unknown mark \"0.5\"", ""),
    ] {
        assert_eq!(rooktour(&format!("count{flags}"), input).says(2, &[words]).out, answers, "{words}");
    }
}
