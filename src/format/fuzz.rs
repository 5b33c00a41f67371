//! Seeded mutation of every parser's samples: no panic, no hang, and every error has a line.
//!
//! `ROOKTOUR_FUZZ_ROUNDS=1000000 cargo test fuzz` runs it for longer.

use super::{AnswerReader, Format, Reading};
use crate::certificate::{CertificateReader, Limits, verify};
use crate::random::Random;
use crate::testing::{SAMPLES, fixture, load};
use crate::text::{Lines, ReadError};

const TOKENS: [&[u8]; 35] = [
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
];

fn mutant(samples: &[String], random: &mut Random) -> Vec<u8> {
    let mut bytes = samples[random.below(samples.len())].clone().into_bytes();
    for _ in 0..=random.below(3) {
        let from = random.below(bytes.len() + 1);
        let span = from..bytes.len().min(from + random.below(4) * random.below(4));
        let other = samples[random.below(samples.len())].as_bytes();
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

/// Asserts that the mutants are neither all read nor all refused, so that they test something.
fn fuzz(samples: &[String], mut read: impl FnMut(Lines, &mut Random) -> Result<bool, ReadError>) {
    let rounds = std::env::var("ROOKTOUR_FUZZ_ROUNDS").map_or(10_000, |rounds| rounds.parse().unwrap());
    let (mut random, mut accepted) = (Random::new(10), 0);
    for _ in 0..rounds {
        match Lines::from_bytes("fuzz", mutant(samples, &mut random)).and_then(|lines| read(lines, &mut random)) {
            Ok(is_good) => accepted += usize::from(is_good),
            Err(error) => assert!(error.to_string().starts_with("fuzz: line "), "{error}"),
        }
    }
    assert!(rounds / 100 < accepted && accepted < rounds, "{accepted}");
}

fn read_boards(reading: &Reading, lines: Lines) -> Result<bool, ReadError> {
    let mut reader = reading.board_reader(lines)?;
    for _ in 0..1000 {
        let Some(entry) = reader.next_entry()? else { return Ok(true) };
        assert!(entry.board.start().is_none_or(|start| entry.board.is_open(start)));
        _ = entry.drawn.map(|drawn| drawn.lines.to_route(&entry.board));
    }
    panic!("the boards do not end");
}

/// The files of `fixtures/spellings` that need a legend, or those that do not.
fn spellings(with_legend: bool) -> Vec<String> {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/spellings")).unwrap();
    let mut names: Vec<String> = folder.map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
    names.retain(|name| name.starts_with("legend-") == with_legend);
    names.sort();
    names.iter().map(|name| fixture(&format!("spellings/{name}"))).collect()
}

#[test]
fn board_readers() {
    let samples: Vec<String> = SAMPLES.iter().chain(&["sample.in"]).map(|name| fixture(name)).collect();
    for samples in [samples, spellings(false)] {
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
    fuzz(&samples, |lines, random| {
        let mut reader = readings[random.below(2)].maze_reader(lines)?;
        while let Some(maze) = reader.next().transpose()? {
            assert!(maze.walk(u64::MAX).moves.len() <= 4 * maze.floor().open_count());
        }
        Ok(true)
    });
}

#[test]
fn answer_reader() {
    let board = load("sample.in");
    fuzz(&[fixture("sample.ans")], |lines, _| {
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
    let mazes = Reading::default().maze_reader(Lines::from_bytes("mazes", fixture("maze.in")).unwrap()).unwrap();
    let walks: Vec<_> = mazes.map(|maze| maze.unwrap().walk(100)).collect();
    fuzz(&[fixture("maze.ans")], |lines, _| {
        let mut judge = super::WalkJudge::new(lines);
        (1..)
            .zip(&walks)
            .try_fold(true, |all_right, (case, walk)| Ok(judge.mistake(case, walk)?.is_none() && all_right))
    });
}

#[test]
fn certificate_reader() {
    let files =
        ["gallery-v1.cert", "rings-v2.cert", "face-sum-v2.cert", "questions-v3.cert", "walls-v4.cert"].map(fixture);
    let header = r#"{"format":"rooktour-certificate","version":4,"boards":1}"#;
    let proofs = files.iter().flat_map(|file| file.lines().skip(1));
    let samples: Vec<String> = proofs.map(|line| format!("{header}\n{line}\n")).collect();
    fuzz(&samples, |lines, _| {
        let (mut reader, mut all_good) = (CertificateReader::new(lines)?, true);
        while let Some(certificate) = reader.next_certificate(Limits::DEFAULT.bytes)? {
            let mut limits = Limits::DEFAULT;
            all_good &= certificate.is_ok_and(|certificate| verify(&certificate, &mut limits, &|| false).is_ok());
        }
        Ok(all_good)
    });
}
