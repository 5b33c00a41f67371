//! Explains the final step of a dynamic-programming proof that a board has no route.
//!
//! The proof computes a table of *patterns* (frontier states) for ever larger parts of the board. A pattern describes
//! one way in which a route could cross a part. It says which of the edges that leave the part are used, and which
//! pairs of these edges are connected inside the part. The table of a larger part comes from joining the tables of
//! smaller parts.
//!
//! The final step joins two parts, called *sides* A and B, and finds that no pattern of A fits any pattern of B. The
//! edges between A and B are the *decisive cut*.

use std::collections::BTreeSet;

use crate::argument::{CutTables, Part};
use crate::board::Edge;

pub const SIDES: [char; 2] = ['A', 'B'];

/// Where a path ends, after it has entered side A or B by an edge of the cut.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Beyond {
    /// The path returns to the cut by the edge with this index.
    Cut(usize),
    /// The path leaves the side by an edge that is not in the cut.
    OtherExit,
    /// The path stops at the tour's first square (0) or at its last (1).
    End(usize),
}

/// A pattern of one side, keeping only the paths that use an edge of the cut.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pattern {
    /// The edges of the cut that the pattern uses, as sorted indices.
    pub used: Vec<usize>,
    /// The paths, each listed once, as (index of the cut edge where the path begins, far end of the path).
    pub paths: Vec<(usize, Beyond)>,
    /// `[the tour starts in this side, the tour ends in this side]`.
    holds_end: [bool; 2],
}

/// The decisive cut, and the patterns of both sides.
pub struct Decisive {
    pub parts: [usize; 2],
    pub cut: Vec<Edge>,
    allowed: [BTreeSet<Pattern>; 2],
}

impl Decisive {
    pub fn of(tables: &CutTables) -> Option<Self> {
        let parts = tables.decisive()?;
        let [first, second] = parts.map(|part| &tables.parts[part]);
        let cut: Vec<Edge> = first.exits.iter().copied().filter(|exit| second.exits.contains(exit)).collect();
        let allowed =
            [first, second].map(|part| part.patterns.iter().map(|paths| Pattern::of(part, paths, &cut)).collect());
        Some(Self { parts, cut, allowed })
    }

    /// The patterns of a side. If two patterns differ only in `holds_end`, just one of them is listed.
    pub fn patterns(&self, side: usize) -> Vec<&Pattern> {
        let mut patterns: Vec<&Pattern> = self.allowed[side].iter().collect();
        patterns.dedup_by_key(|pattern| &pattern.paths);
        patterns
    }

    /// Lists the pairs of patterns that use the same edges of the cut. In a pair `[a, b]`, `a` is an index into the
    /// patterns of side A, and `b` into those of side B.
    pub fn pairs(&self) -> impl Iterator<Item = [usize; 2]> + '_ {
        let [first, second] = [0, 1].map(|side| self.patterns(side));
        first.into_iter().enumerate().flat_map(move |(a, pattern)| {
            let from = second.partition_point(|other| other.used < pattern.used);
            (from..second.partition_point(|other| other.used <= pattern.used)).map(move |b| [a, b])
        })
    }

    /// Returns the name of a pattern, such as "A1", and a description of its paths, such as ": edge 1 to edge 2". The
    /// explanation concatenates the two strings, both in its list of patterns and in the captions of its figures.
    pub fn pattern_in_words(side: usize, place: usize, pattern: &Pattern) -> [String; 2] {
        [format!("{}{}", SIDES[side], place + 1), format!(": {}", pattern.in_words())]
    }

    /// Returns a name for a pair of patterns, such as "A1 with B2", and the reason why they cannot be joined. `a` and
    /// `b` are indices into the patterns of sides A and B.
    pub fn pair_in_words(&self, patterns: &[Vec<&Pattern>; 2], [a, b]: [usize; 2]) -> [String; 2] {
        [format!("A{} with B{}", a + 1, b + 1), format!(": {}", self.clash(patterns[0][a], patterns[1][b]))]
    }

    /// Why two patterns that use the same edges of the cut still cannot be joined.
    fn clash(&self, a: &Pattern, b: &Pattern) -> &'static str {
        // A round trip starts at an edge of the cut, and follows a path of A back to the cut. From there it follows a
        // path of B back to the cut. The result is the edge at which it arrives.
        let round_trip = |&edge: &usize| b.returns_by(a.returns_by(edge)?);
        let is_on_loop = |&edge: &usize| {
            std::iter::successors(round_trip(&edge), round_trip).take(a.used.len()).any(|next| next == edge)
        };
        if a.used.iter().any(is_on_loop) {
            return "their paths close a loop that misses some squares";
        }
        let alike = |side: usize, pattern: &Pattern| -> Vec<[bool; 2]> {
            self.allowed[side]
                .iter()
                .filter(|other| other.paths == pattern.paths)
                .map(|other| other.holds_end)
                .collect()
        };
        let (of_a, of_b) = (alike(0, a), alike(1, b));
        let sharing = of_a.iter().flat_map(|a| of_b.iter().map(move |b| a[0] && b[0] || a[1] && b[1]));
        match sharing.filter(|&is_shared| is_shared).count() {
            0 => "their paths complete the route before it has visited every square",
            some if some < of_a.len() * of_b.len() => {
                "both need the same end of the tour, or their paths complete the tour too soon"
            }
            _ => "both need the same end of the tour",
        }
    }
}

impl Pattern {
    fn of(part: &Part, paths: &[[u8; 2]], cut: &[Edge]) -> Self {
        let beyond = |place: u8| match part.exits.get(usize::from(place)) {
            Some(exit) => cut.iter().position(|edge| edge == exit).map_or(Beyond::OtherExit, Beyond::Cut),
            None => Beyond::End(usize::from(place) - part.exits.len()),
        };
        let ends = || paths.iter().map(|path| path.map(beyond));
        let on_cut = |end| if let Beyond::Cut(edge) = end { Some(edge) } else { None };
        let mut used: Vec<usize> = ends().flatten().filter_map(on_cut).collect();
        let mut paths: Vec<_> = ends().filter_map(|[a, b]| Some((on_cut(a.min(b))?, a.max(b)))).collect();
        used.sort_unstable();
        paths.sort_unstable();
        Self { used, paths, holds_end: [0, 1].map(|end| ends().flatten().any(|held| held == Beyond::End(end))) }
    }

    /// The edge by which the path from `edge` returns to the cut, or `None` if the path does not return.
    fn returns_by(&self, edge: usize) -> Option<usize> {
        self.paths.iter().find_map(|&(from, beyond)| match beyond {
            Beyond::Cut(back) if from == edge => Some(back),
            Beyond::Cut(back) if back == edge => Some(from),
            _ => None,
        })
    }

    fn in_words(&self) -> String {
        let paths = self.paths.iter().map(|&(from, beyond)| match beyond {
            Beyond::Cut(back) => format!("a path links edge {} to edge {}", from + 1, back + 1),
            Beyond::OtherExit => format!("a path from edge {} leaves both A and B", from + 1),
            Beyond::End(end) => format!("a path links edge {} to the tour's {}", from + 1, ["start", "end"][end]),
        });
        if self.paths.is_empty() { "none of these edges is used".into() } else { paths.collect::<Vec<_>>().join(", ") }
    }
}

/// The indices in `tables.parts` of sides A and B. Some proofs do not end by joining two parts. For such a proof,
/// returns only the index of the last part, whose table is empty.
pub fn sides(tables: &CutTables) -> Vec<usize> {
    tables.decisive().map_or(vec![tables.parts.len() - 1], Vec::from)
}
