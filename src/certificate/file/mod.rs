//! The certificate file: a header line, then one line of JSON for each board.
//!
//! The field names and tags are a released format and must not change. If a field was added after version 1, its
//! comment names the version that added it. `docs/certificates.md` describes the format for users.
//!
//! A *region* is a set of open squares. An *exit* of a region is an edge that leaves the region.

pub mod steps;

use std::io::{self, Write};

use serde::{Deserialize, Serialize};

use self::steps::ProofStep;
use crate::board::{Board, Square};
use crate::text::counted;

pub(super) const FORMAT: &str = "rooktour-certificate";
pub(super) const LATEST_VERSION: u64 = 5;

/// A square, as `[x, y]`.
pub type Coordinates = [u32; 2];
/// A rectangle, as `[x, y, width, height]`.
pub type Area = [u32; 4];

#[derive(Serialize, Deserialize)]
pub(super) struct Header {
    pub format: String,
    pub version: u64,
    /// The number of proofs that follow. It lets the verifier notice a file that was truncated at the end of a line.
    #[serde(default)]
    pub boards: usize,
}

/// One line of the file: a board, a claim about it, and the argument for the claim. The claim is either that the board
/// has no route, or that it has exactly `count` routes.
///
/// The argument takes one of five forms. A *clausal* argument is a SAT refutation. It takes its premises from `window`
/// and `lemmas`, and its derived clauses from `proof`. Each of the other four forms uses one field: `tables`, `cases`,
/// `joins` or `steps`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Proof {
    pub rows: u32,
    pub cols: u32,
    /// The board, run-length encoded in reading order. Open and blocked runs alternate, and the first run is open.
    pub runs: Vec<u32>,
    /// The pairs of neighbouring squares that have a wall between them. Version 4.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub walls: Vec<[Coordinates; 2]>,
    /// The ends of the tour that is sought, or `None` if a circuit is sought. Version 3.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tour: Option<Tour>,
    /// The given lines: edges that the route must use. Version 3.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub lines: Vec<[Coordinates; 2]>,
    /// The given crosses: edges that the route must not use. Version 3.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub crosses: Vec<[Coordinates; 2]>,
    /// A list of squares. For each of them, the clausal proof may assume that exactly two of its edges are used.
    pub window: Vec<Coordinates>,
    pub lemmas: Vec<Lemma>,
    /// The clausal proof: clauses that each follow by unit propagation, ending with the empty clause.
    pub proof: Vec<Vec<i32>>,
    /// An argument by dynamic programming over regions, with the table of each region written out (see [`TablePart`]).
    /// Version 4.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tables: Vec<TablePart>,
    /// A case split on the tour's first square, with a separate proof for each square in [`Tour::starts`]. If `starts`
    /// is empty, the split is on the tour's last square, with a proof for each square in [`Tour::ends`]. Version 4.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cases: Vec<Proof>,
    /// An argument by dynamic programming in which the verifier computes the tables itself. Each item describes one
    /// region, in the notation of [`TablePart::members`]. Version 5.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub joins: Vec<Vec<i64>>,
    /// An argument by nested case splits. The tree of cases is listed depth first. Version 5.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub steps: Vec<ProofStep>,
    /// The claimed number of routes, as a decimal string. If this field is absent, the claim is that there is no route.
    /// A non-zero count must be proved by `joins`. Version 5.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub count: Option<String>,
}

/// One *part* of an argument by dynamic programming: a region and its table. The region is given either by `members` or
/// by `region`.
///
/// The table lists the region's *patterns* (frontier states). A pattern says which exits a route uses, and which pairs
/// of exits are connected inside the region.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TablePart {
    /// The region as a union of single squares and earlier parts. The verifier combines their tables in the order
    /// listed. A square is written as its index in reading order, counted from 0. The n-th part, counted from 1, is
    /// written as -n.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub members: Vec<i64>,
    /// The region as a list of rectangles. This form is used instead of `members` if the region's table is too
    /// expensive to compute. The verifier then assumes that every pattern is possible, with two exceptions. It drops
    /// the patterns that `proofs` rules out, and the patterns that do not fit the region's numbers of white and black
    /// squares.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub region: Vec<Area>,
    /// Each of these proofs treats `region` as a board of its own, and shows that this board has no tour from some
    /// square A to some square B. That rules out the pattern in which a single path enters at A and leaves at B.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub proofs: Vec<Proof>,
    pub exits: Vec<[Coordinates; 2]>,
    /// Each pattern is a list of paths, and each path is two indices into `exits`. If there are n exits, index n stands
    /// for the tour's first square, and index n + 1 for its last square.
    pub patterns: Vec<Vec<[u8; 2]>>,
}

/// Where the two ends of a tour may lie. `start` fixes the first square, and `end` fixes the last. An end that is not
/// fixed may lie anywhere, unless `starts`, `ends` or `doors` restricts it. Version 4 added those three lists.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tour {
    pub start: Option<Coordinates>,
    pub end: Option<Coordinates>,
    /// Two or more possible first squares. If this list is used, `start` must be `None`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub starts: Vec<Coordinates>,
    /// Two or more possible last squares. If this list is used, `end` must be `None`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ends: Vec<Coordinates>,
    /// Each end of the tour must lie on one of these squares. If this list is used, all the other fields must be empty.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub doors: Vec<Coordinates>,
}

impl Tour {
    /// The number of squares in `starts`, `ends` and `doors` together.
    pub(super) fn listed(&self) -> usize {
        self.starts.len() + self.ends.len() + self.doors.len()
    }
}

/// A claim that the verifier checks against the board and turns into clauses. In a lemma, a region is written as a list
/// of disjoint rectangles. The region consists of the open squares in those rectangles.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case", try_from = "Fields")]
pub enum Lemma {
    /// The board has too few open squares: fewer than four for a circuit, or none for a tour.
    TooFewSquares,
    /// The cut lemma (subtour elimination): the route must leave the region.
    Leaves { region: Vec<Area> },
    /// The balance lemma: a bound that follows from the region's numbers of white and black squares.
    ///
    /// Consider the exits whose inside square has the colour `colour`. A route uses at most k of these exits, where k
    /// is `at_most`. The field `groups` holds disjoint sets of these exits, so at most k of the sets contain a used
    /// exit. The lemma's clauses encode this bound on the sets. Each exit is written as
    /// `[inside square, outside square]`.
    Balance { region: Vec<Area>, colour: Shade, at_most: i64, groups: Vec<Vec<[Coordinates; 2]>> },
    /// Grinberg's theorem refutes the board. Version 2.
    ///
    /// *Grinberg's equation* says that if a circuit has n vertices, then the sum of (sides − 2) over the faces inside
    /// the circuit is n − 2. A *room* is a region that a circuit can pass through only once. Contract each of the
    /// `rooms` to a vertex. The lemma claims that no set of faces of the resulting graph satisfies the equation modulo
    /// `modulus`.
    FaceParity { rooms: Vec<Vec<Area>>, modulus: u32 },
    /// A constraint: the faces inside the circuit must satisfy Grinberg's equation modulo `modulus`. Unlike
    /// `FaceParity`, this lemma need not refute the board by itself. The `rooms` are contracted in the same way.
    /// Version 2.
    FaceSum { rooms: Vec<Vec<Area>>, modulus: u32 },
}

/// The fields of all kinds of lemma in one struct. A [`Lemma`] is parsed into this struct and then converted. If serde
/// parsed the tagged enum directly, it would first buffer each lemma as a tree of generic values, which takes many
/// times more memory than the lemma.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Fields {
    kind: String,
    region: Option<Vec<Area>>,
    colour: Option<Shade>,
    at_most: Option<i64>,
    groups: Option<Vec<Vec<[Coordinates; 2]>>>,
    rooms: Option<Vec<Vec<Area>>>,
    modulus: Option<u32>,
}

impl TryFrom<Fields> for Lemma {
    type Error = String;

    fn try_from(Fields { kind, region, colour, at_most, groups, rooms, modulus }: Fields) -> Result<Self, String> {
        Ok(match (&*kind, region, (colour, at_most, groups), (rooms, modulus)) {
            ("too-few-squares", None, (None, None, None), (None, None)) => Self::TooFewSquares,
            ("leaves", Some(region), (None, None, None), (None, None)) => Self::Leaves { region },
            ("balance", Some(region), (Some(colour), Some(at_most), Some(groups)), (None, None)) => {
                Self::Balance { region, colour, at_most, groups }
            }
            ("face-parity", None, (None, None, None), (Some(rooms), Some(modulus))) => {
                Self::FaceParity { rooms, modulus }
            }
            ("face-sum", None, (None, None, None), (Some(rooms), Some(modulus))) => Self::FaceSum { rooms, modulus },
            _ => return Err(format!("there is no lemma of the kind {kind:?} with these fields")),
        })
    }
}

/// The chessboard colour of a square: white if x + y is even.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Shade {
    White,
    Black,
}

impl Proof {
    /// A proof that describes `board` and has no argument yet.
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
        let point = |square: Square| [square.x, square.y];
        let [start, end] = board.ends().fixed.map(|end| end.map(point));
        let lines = board.lines().map(|edge| edge.ends().map(point)).collect();
        let crosses = board.crosses().map(|edge| edge.ends().map(point)).collect();
        let walls = board.walls().map(|edge| edge.ends().map(point)).collect();
        let doors: Vec<Coordinates> = board.doors().map(point).collect();
        let starts = board.first_squares().filter(|_| start.is_none() && doors.is_empty()).map(point).collect();
        let ends = board.last_squares().filter(|_| end.is_none() && doors.is_empty()).map(point).collect();
        let tour = board.goal().is_tour().then_some(Tour { start, end, starts, ends, doors });
        Self { rows: board.rows(), cols: board.cols(), runs, walls, tour, lines, crosses, ..Self::default() }
    }

    /// The number of routes that the proof claims, in decimal.
    pub fn claimed(&self) -> &str {
        self.count.as_deref().unwrap_or("0")
    }

    /// The earliest version of the format that can hold this proof.
    pub fn version(&self) -> u64 {
        let inner = self.cases.iter().chain(self.tables.iter().flat_map(|part| &part.proofs));
        inner.map(Self::version).fold(self.own_version(), u64::max)
    }

    fn own_version(&self) -> u64 {
        if self.count.is_some() || !self.joins.is_empty() || !self.steps.is_empty() {
            5
        } else if self.tables.len() + self.cases.len() + self.walls.len() + self.tour.as_ref().map_or(0, Tour::listed)
            > 0
        {
            4
        } else if self.tour.is_some() || !self.lines.is_empty() || !self.crosses.is_empty() {
            3
        } else if self.lemmas.iter().any(|lemma| matches!(lemma, Lemma::FaceParity { .. } | Lemma::FaceSum { .. })) {
            2
        } else {
            1
        }
    }

    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub fn size_in_words(&self) -> String {
        if !self.cases.is_empty() {
            return counted(self.cases.len(), "case");
        } else if !self.steps.is_empty() {
            let cases = 1 + self.steps.iter().filter(|step| step.is_supposition()).count();
            return format!("{} in {}", counted(self.steps.len(), "step"), counted(cases, "case"));
        } else if !self.joins.is_empty() {
            return counted(self.joins.iter().map(Vec::len).sum::<usize>().saturating_sub(self.joins.len()), "join");
        } else if !self.tables.is_empty() {
            let patterns = self.tables.iter().map(|part| part.patterns.len()).sum();
            return format!("{} with {}", counted(self.tables.len(), "table"), counted(patterns, "pattern"));
        }
        let (lemmas, window) = (counted(self.lemmas.len(), "lemma"), counted(self.window.len(), "window square"));
        format!("{lemmas}, {window} and {}", counted(self.proof.len(), "proof step"))
    }

    pub(super) fn size(&self) -> Size {
        let listed = Size { numbers: 2 + 2 * self.tour.as_ref().map_or(0, Tour::listed), lists: 0 };
        let question = listed
            + Size::of(&self.runs)
            + [&self.walls, &self.lines, &self.crosses].map(|links| Size::of(links)).into_iter().sum();
        let clausal = Size::of(&self.window) + self.lemmas.iter().map(Lemma::size).sum() + Size::of_each(&self.proof);
        let tables = self.tables.iter().map(TablePart::size).sum::<Size>() + Size::of_each(&self.joins);
        question
            + clausal
            + tables
            + self.cases.iter().map(Self::size).chain(self.steps.iter().map(ProofStep::size)).sum()
    }

    /// Writes the proof as one line of the file.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        serde_json::to_writer(&mut *out, self)?;
        writeln!(out)
    }
}

/// The size of a proof, or of a piece of a proof: how many integers and how many variable-length lists it holds. The
/// verifier uses the size to estimate how much memory the proof takes, and to decide how much work to allow for it.
#[derive(Clone, Copy, Default)]
pub(super) struct Size {
    pub numbers: usize,
    pub lists: usize,
}

impl Size {
    /// The size of a list whose items consist of four-byte numbers.
    pub fn of<T>(list: &[T]) -> Self {
        Self { numbers: size_of_val(list) / 4, lists: 1 }
    }

    pub fn of_each<T>(lists: &[Vec<T>]) -> Self {
        lists.iter().map(|list| Self::of(list)).sum()
    }
}

impl std::ops::Add for Size {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { numbers: self.numbers + other.numbers, lists: self.lists + other.lists }
    }
}

impl std::iter::Sum for Size {
    fn sum<I: Iterator<Item = Self>>(sizes: I) -> Self {
        sizes.fold(Self::default(), |sum, size| sum + size)
    }
}

impl Lemma {
    pub(super) fn size(&self) -> Size {
        Size { numbers: 0, lists: 3 }
            + match self {
                Self::TooFewSquares => Size::default(),
                Self::Leaves { region } => Size::of(region),
                Self::Balance { region, groups, .. } => Size::of(region) + Size::of_each(groups),
                Self::FaceParity { rooms, .. } | Self::FaceSum { rooms, .. } => Size::of_each(rooms),
            }
    }
}

impl TablePart {
    pub(super) fn size(&self) -> Size {
        let paths = self.patterns.iter().map(Vec::len).sum::<usize>();
        let own = Size { numbers: self.members.len() + 2 * paths, lists: 3 + self.patterns.len() };
        own + Size::of(&self.region) + Size::of(&self.exits) + self.proofs.iter().map(Proof::size).sum()
    }
}

/// Writes the header line of a file. `boards` is the number of proofs in the file. `version` must be the highest
/// [`Proof::version`] among them.
pub fn write_header(out: &mut dyn Write, version: u64, boards: usize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, &Header { format: FORMAT.into(), version, boards })?;
    writeln!(out)
}
