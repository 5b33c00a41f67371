//! Fuzzes every parser with random mutations of its sample files. The random seeds are fixed. No input may cause a
//! panic or a hang. For the text formats, every error message must give a line number.
//!
//! `ROOKTOUR_FUZZ_ROUNDS=1000000 cargo test fuzz` runs the fuzzer for longer.

use super::{AnswerReader, Content, Format, Marks, Reading};
use crate::certificate::{CertificateReader, Limits, verify};
use crate::maze::Maze;
use crate::random::Random;
use crate::testing::{SAMPLES, fixture, load};
use crate::text::{Lines, ReadError};

const TOKENS: [&[u8]; 42] = [
    b"\n",
    b"\r",
    b" ",
    b"\t",
    b"0",
    b"1",
    b"9",
    b"-",
    b",",
    b"/",
    b"#",
    b".",
    b"+",
    b"[",
    b"]",
    b"\0",
    b";",
    b"\"",
    b"x",
    b"S",
    b"E",
    b"%",
    b"&",
    b"?",
    b"```\n",
    b"// c\n",
    b"0 0\n",
    b"\xff\xfe",
    b"\xc2",
    "é".as_bytes(),
    b"4294967295",
    b"2147483648",
    b"99999999999999999999",
    b"9999",
    b"pzprv3\n",
    b"|",
    b"o",
    b"G",
    b"'",
    b"{",
    b"/*",
    b"\\",
];

fn mutant(samples: &[impl AsRef<[u8]>], random: &mut Random) -> Vec<u8> {
    let mut bytes = samples[random.below(samples.len())].as_ref().to_vec();
    for _ in 0..=random.below(3) {
        let from = random.below(bytes.len() + 1);
        let span = from..bytes.len().min(from + random.below(4) * random.below(4));
        let other = samples[random.below(samples.len())].as_ref();
        let insert = match random.below(8) {
            0 => other[random.below(other.len())..].to_vec(),
            1 => vec![random.below(256) as u8],
            2 => bytes[span.clone()].repeat(2),
            3 => Vec::new(),
            _ => TOKENS[random.below(TOKENS.len())].to_vec(),
        };
        bytes.splice(if random.below(16) == 0 { from..bytes.len() } else { span }, insert);
    }
    bytes
}

fn rounds() -> usize {
    std::env::var("ROOKTOUR_FUZZ_ROUNDS").map_or(10_000, |rounds| rounds.parse().unwrap())
}

/// Passes mutants of `samples` to `read`, which returns `Ok(true)` to accept a mutant. Asserts that some mutants are
/// accepted and some are not, since otherwise the fuzzing would test little.
fn fuzz(samples: &[String], mut read: impl FnMut(Lines, &mut Random) -> Result<bool, ReadError>) {
    let (mut random, mut accepted, rounds) = (Random::new(10), 0, rounds());
    for _ in 0..rounds {
        match Lines::from_bytes("fuzz", mutant(samples, &mut random)).and_then(|lines| read(lines, &mut random)) {
            Ok(is_good) => accepted += usize::from(is_good),
            Err(error) => assert!(error.to_string().starts_with("fuzz: line "), "{error}"),
        }
    }
    assert!(rounds / 100 < accepted && accepted < rounds, "{accepted}");
}

fn read_boards(reading: &Reading, lines: Lines) -> Result<bool, ReadError> {
    let mut reader = reading.recognise(lines)?.boards()?;
    for _ in 0..1000 {
        let Some(entry) = reader.next_entry()? else { return Ok(true) };
        assert!(entry.board.start().is_none_or(|start| entry.board.is_open(start)));
        if entry.board.area() < 100 && entry.board.clone().with_ends_apart().is_ok() {
            let mut text = Vec::new();
            let marks = || Marks::of(&entry.board);
            Format::Drawn.write_marked(&mut text, &entry.board, None, marks, &entry.doors, [false; 2]).unwrap();
            let again = Reading::default().format(Format::Drawn).boards("text", &text[..]).next();
            assert_eq!(again.unwrap().unwrap(), entry.board);
        }
        _ = entry.drawn.map(|drawn| drawn.lines.to_route(&entry.board));
    }
    panic!("the boards do not end");
}

/// The contents of the files in `fixtures/spellings` that need a legend (if `with_legend` is true) or that need no
/// legend (if it is false). A *legend* says what each character of a grid means.
fn spellings(with_legend: bool) -> Vec<String> {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/spellings")).unwrap();
    let mut names: Vec<String> = folder.map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
    names.retain(|name| name.starts_with("legend-") == with_legend);
    names.sort();
    names.iter().map(|name| fixture(&format!("spellings/{name}"))).collect()
}

fn walled() -> Vec<String> {
    ["doors.txt", "goals.txt", "barns.url"].map(|name| fixture(&format!("walls/{name}"))).into()
}

#[test]
fn image_reader() {
    let mut png = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, 4, 3);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(&Vec::from_iter((0..48).map(|at| 5 * at))).unwrap();
    let samples = [
        &b"P1\n3 2\n010\n000\n"[..],
        b"P2\n# a\n2 2\n9\n0 9 9 4\n",
        b"P4 9 1 \x0f\x80",
        b"P5 2 1 255 a\xff",
        &png,
        include_bytes!("../../fixtures/formats/interlaced.png"),
    ];
    let (mut random, mut accepted) = (Random::new(11), 0);
    for _ in 0..rounds() {
        match Reading::default().boards("fuzz", &mutant(&samples, &mut random)[..]).next() {
            Some(Err(error)) => assert!(error.to_string().starts_with("fuzz: "), "{error}"),
            _ => accepted += 1,
        }
    }
    assert!(rounds() / 100 < accepted && accepted < rounds(), "{accepted}");
}

#[test]
fn decoding_an_image_can_be_cancelled() {
    let mut reading = Reading::default();
    reading.watch.cancel = Some(std::sync::Arc::new(true.into()));
    for image in [&b"P1 2 2 0 0 0 0"[..], include_bytes!("../../fixtures/formats/interlaced.png")] {
        assert_eq!(reading.boards("image", image).next().unwrap().unwrap_err().to_string(), "image: interrupted");
    }
}

#[test]
fn board_readers() {
    let samples: Vec<String> = SAMPLES.iter().chain(&["sample.in"]).map(|name| fixture(name)).collect();
    for samples in [samples, spellings(false), walled()] {
        fuzz(&samples, |lines, random| {
            let named = Format::ALL.get(random.below(20));
            read_boards(&named.into_iter().copied().fold(Reading::default(), Reading::format), lines)
        });
    }
}

#[test]
fn grid_reader_with_a_legend() {
    let legends =
        ["open=0,blocked=1,blocked=-1,start=2", "open=space", "open=0,open=é,blocked=space,blocked=;,start=[["];
    let readings = legends.map(|legend| Reading::default().legend(legend).unwrap());
    fuzz(&spellings(true), |lines, random| read_boards(&readings[random.below(readings.len())], lines));
}

#[test]
fn maze_reader() {
    let plain = fixture("maze.in");
    let samples = [plain.replace('.', ". "), plain.replace('.', " "), "1\n2\n,\n// c\n#,\n1,1,2,2\n".into(), plain];
    let readings = [Reading::default(), Reading::default().legend("open=space").unwrap()];
    fuzz(&[&samples[..], &walled()].concat(), |lines, random| {
        let mazes = mazes(readings[random.below(2)].recognise(lines)?)?;
        assert!(mazes.iter().all(|maze| maze.walk(u64::MAX).moves.len() <= 4 * maze.floor().open_count()));
        Ok(!mazes.is_empty())
    });
}

fn mazes(mut content: Content) -> Result<Vec<Maze>, ReadError> {
    let mut mazes = Vec::new();
    while let Some((plan, _)) = content.next_plan()? {
        mazes.extend(plan.maze(None));
    }
    Ok(mazes)
}

#[test]
fn answer_reader() {
    let board = load("sample.in");
    let places =
        ["1 2 3 #\n8 # 4 5\n7 6 9 10\n11 12 13 14\n\n", "x,y\n0,0\n1,0\n1,1\n0,1\n\n"].map(|answer| answer.repeat(5));
    fuzz(&[&places[..], &[fixture("sample.ans")]].concat(), |lines, _| {
        let (mut reader, mut claims) = (AnswerReader::new(lines), 0);
        while reader.next_claim(&board)?.is_some() {
            claims += 1;
            assert!(claims < 1000);
        }
        Ok(claims == 5)
    });
}

#[test]
fn walk_judge() {
    let mazes = mazes(Reading::default().content("mazes", fixture("maze.in").as_bytes()).unwrap()).unwrap();
    let walks: Vec<_> = mazes.iter().map(|maze| maze.walk(100)).collect();
    fuzz(&[fixture("maze.ans")], |lines, _| {
        let mut reader = AnswerReader::new(lines);
        (1..)
            .zip(&walks)
            .try_fold(true, |all_right, (case, walk)| Ok(reader.mistake_in_walk(case, walk)?.is_none() && all_right))
    });
}

#[test]
fn certificate_reader() {
    let names = ["gallery-v1", "rings-v2", "face-sum-v2", "questions-v3", "tables-v4", "walls-v4", "counts-v5"];
    let files = names.map(|name| fixture(&format!("{name}.cert")));
    let header = r#"{"format":"rooktour-certificate","version":5,"boards":1}"#;
    let proofs = files.iter().flat_map(|file| file.lines().skip(1));
    let samples: Vec<String> = proofs.map(|line| format!("{header}\n{line}\n")).collect();
    for field in ["tour", "tables", "region", "proofs", "cases", "joins", "count"] {
        assert!(samples.iter().any(|sample| sample.contains(&format!("\"{field}\":"))), "{field}");
    }
    fuzz(&samples, |lines, _| {
        let (mut reader, mut all_good) = (CertificateReader::new(lines)?, true);
        while let Some(certificate) = reader.next_certificate(Limits::DEFAULT.bytes)? {
            let mut limits = Limits::DEFAULT;
            all_good &= certificate.is_ok_and(|certificate| verify(&certificate, &mut limits, &|| false).is_ok());
        }
        Ok(all_good)
    });
}
