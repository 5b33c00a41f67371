//! The certificate file: a header line, then one line of JSON for each board.

use std::io::{self, Write};

use serde::{Deserialize, Serialize};

use super::Flaw;
use crate::board::Board;
use crate::text::{Lines, ReadError, counted};

const FORMAT: &str = "rooktour-certificate";
const LATEST_VERSION: u64 = 2;

/// `[x, y]`.
pub type Point = [u32; 2];
/// `[x, y, width, height]`.
pub type Area = [u32; 4];

#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u64,
    /// So that a file cut off between two lines is noticed.
    #[serde(default)]
    boards: usize,
}

/// The claim that one board has no circuit, with the proof.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Proof {
    pub rows: u32,
    pub cols: u32,
    /// The squares in reading order, as lengths of runs: open, blocked, open and so on.
    pub runs: Vec<u32>,
    /// The squares of which the proof uses that they have two edges.
    pub window: Vec<Point>,
    pub lemmas: Vec<Lemma>,
    /// Clauses that each follow by unit propagation, down to the empty one.
    pub proof: Vec<Vec<i32>>,
}

/// A region is the open squares of some disjoint areas.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Lemma {
    /// Fewer than four squares are open.
    TooFewSquares,
    /// A circuit leaves the region.
    Leaves { region: Vec<Area> },
    /// A circuit leaves the region from squares of `colour` at most `at_most` times, and so uses
    /// edges of at most that many `groups`. An edge is its square inside, then its square outside.
    Balance { region: Vec<Area>, colour: Shade, at_most: i64, groups: Vec<Vec<[Point; 2]>> },
    /// With each of these regions drawn as a point, Grinberg's sum fails modulo `modulus`. Version 2.
    FaceParity { rooms: Vec<Vec<Area>>, modulus: u32 },
}

/// White is x + y even.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Shade {
    White,
    Black,
}

impl Proof {
    /// A certificate about `board` that claims nothing yet.
    pub(crate) fn about(board: &Board) -> Self {
        let (mut runs, mut done) = (Vec::new(), 0);
        for index in board.blocks().map(|block| board.index(block) as u32) {
            match runs.last_mut() {
                Some(blocked) if index == done => *blocked += 1,
                _ => runs.extend([index - done, 1]),
            }
            done = index + 1;
        }
        runs.push(board.area() as u32 - done);
        Self { rows: board.rows(), cols: board.cols(), runs, window: Vec::new(), lemmas: Vec::new(), proof: Vec::new() }
    }

    /// The earliest version of the format that can hold it.
    pub fn version(&self) -> u64 {
        if self.lemmas.iter().any(|lemma| matches!(lemma, Lemma::FaceParity { .. })) { 2 } else { 1 }
    }

    pub fn size_in_words(&self) -> String {
        let (lemmas, window) = (counted(self.lemmas.len(), "lemma"), counted(self.window.len(), "window square"));
        format!("{lemmas}, {window} and {}", counted(self.proof.len(), "proof step"))
    }

    /// Its board, if the runs fill it exactly.
    pub fn board(&self) -> Option<Board> {
        let mut board = Board::new(self.rows, self.cols, []).ok()?;
        let mut done = 0usize;
        for (index, &length) in self.runs.iter().enumerate() {
            let end = done.checked_add(length as usize).filter(|&end| end <= board.area())?;
            if index % 2 == 1 {
                (done..end).for_each(|place| board.block(board.square(place)));
            }
            done = end;
        }
        (done == board.area()).then_some(board)
    }
}

pub fn write_file(out: &mut dyn Write, certificates: &[Proof]) -> io::Result<()> {
    let version = certificates.iter().map(Proof::version).fold(1, u64::max);
    serde_json::to_writer(&mut *out, &Header { format: FORMAT.into(), version, boards: certificates.len() })?;
    for certificate in certificates {
        writeln!(out)?;
        serde_json::to_writer(&mut *out, certificate)?;
    }
    writeln!(out)
}

/// The certificates of a file, read one at a time.
pub struct CertificateReader<'a> {
    lines: Lines<'a>,
    version: u64,
    promised: usize,
    read: usize,
}

impl<'a> CertificateReader<'a> {
    /// Fails if this is no certificate file, or one of an unknown version.
    pub fn new(mut lines: Lines<'a>) -> Result<Self, ReadError> {
        lines.advance_to_text()?;
        match serde_json::from_slice::<Header>(lines.bytes()).ok().filter(|header| header.format == FORMAT) {
            Some(Header { version: version @ 1..=LATEST_VERSION, boards: promised @ 1.., .. }) => {
                Ok(Self { lines, version, promised, read: 0 })
            }
            Some(Header { version: 1..=LATEST_VERSION, .. }) => Err(lines.error("the header promises no board")),
            Some(Header { version, .. }) => Err(lines.error(format!(
                "certificate version {version} is unknown: this rooktour reads versions 1 to {LATEST_VERSION}"
            ))),
            None => Err(lines.error("this is not a rooktour certificate")),
        }
    }

    /// The next certificate, or the damage in its place; `None` after the last.
    pub fn next_certificate(&mut self) -> Result<Option<Result<Proof, Flaw>>, ReadError> {
        let has_line = self.lines.advance_to_text()?;
        let damaged = |cause: &dyn std::fmt::Display| Flaw::Damaged(format!("line {}: {cause}", self.lines.number()));
        self.read += 1;
        Ok(match (has_line, self.read <= self.promised) {
            (true, true) => Some(match serde_json::from_slice::<Proof>(self.lines.bytes()) {
                Ok(proof) if proof.version() > self.version => {
                    Err(damaged(&"it needs a later version than the header's"))
                }
                read => read.map_err(|error| damaged(&error.to_string().replace("line 1 ", ""))),
            }),
            (true, false) => Some(Err(damaged(&"more boards follow than the header promises"))),
            (false, true) => {
                self.promised = 0;
                Some(Err(damaged(&"the file ends before the last board that the header promises")))
            }
            (false, false) => None,
        })
    }
}
