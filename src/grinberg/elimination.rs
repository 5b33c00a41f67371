//! Gaussian elimination over GF(2), on sparse rows. Each row records which input equations add up to it, so that a
//! contradiction can be explained.

use rustc_hash::FxHashMap;

use crate::run::{Meter, Stop};

/// A linear equation: (sum of `unknowns`) = `is_odd` (mod 2).
#[derive(Clone, Debug, Default)]
pub struct Row {
    /// The unknowns in the sum, in increasing order.
    pub unknowns: Vec<u32>,
    pub is_odd: bool,
    /// The indices of the input equations that add up to this row, in increasing order.
    pub sources: Vec<u32>,
}

impl Row {
    /// Makes a row from unsorted lists. An unknown or a source that is listed twice cancels out.
    pub fn new(unknowns: Vec<u32>, is_odd: bool, sources: Vec<u32>) -> Self {
        Self { unknowns: cancel_pairs(unknowns), is_odd, sources: cancel_pairs(sources) }
    }

    /// Whether the row says that 0 = 1.
    pub fn is_contradiction(&self) -> bool {
        self.unknowns.is_empty() && self.is_odd
    }
}

/// The numbers that occur an odd number of times, in increasing order.
fn cancel_pairs(mut numbers: Vec<u32>) -> Vec<u32> {
    // `numbers` is often the concatenation of two sorted lists. The stable sort merges those in linear time.
    numbers.sort();
    numbers.chunk_by(|a, b| a == b).filter(|equal| equal.len() % 2 == 1).map(|equal| equal[0]).collect()
}

/// Rows in echelon form. Each row is stored under its pivot, which is its highest-numbered unknown.
#[derive(Default)]
pub struct Echelon(FxHashMap<u32, Row>);

impl Echelon {
    /// Reduces a row and stores it. If the row reduces to 0 = 1, returns that contradiction instead.
    pub fn insert(&mut self, row: Row, meter: &mut Meter) -> Result<Option<Row>, Stop> {
        let row = self.reduce(row, meter)?;
        Ok(match row.unknowns.last() {
            Some(&highest) => self.0.insert(highest, row),
            None => Some(row).filter(Row::is_contradiction),
        })
    }

    /// Adds stored rows to `row` until the highest unknown of `row` is not the pivot of any stored row.
    pub fn reduce(&self, mut row: Row, meter: &mut Meter) -> Result<Row, Stop> {
        while let Some(pivot) = row.unknowns.last().and_then(|highest| self.0.get(highest)) {
            row.unknowns.extend(&pivot.unknowns);
            row.sources.extend(&pivot.sources);
            meter.spend(8 + row.unknowns.len() + row.sources.len())?;
            row = Row::new(row.unknowns, row.is_odd != pivot.is_odd, row.sources);
        }
        Ok(row)
    }
}
