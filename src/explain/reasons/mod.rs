//! Explains why a board has no route, in words and in a picture. For explanations with numbered steps, see the modules
//! `steps` and `panels` instead.

mod cases;
mod equations;
mod grinberg;
mod picture;
mod statement;
mod tables;
mod text;

use rustc_hash::FxHashSet;

pub use self::cases::told_in_full;
pub use self::statement::{Statement, Subject};
use crate::argument::Forced;
use crate::board::{Rectangle, Region, Square};
use crate::draw::centre;

/// When an argument splits into cases, at most this many cases are explained in full. A larger value makes the
/// explanation more complete, but longer.
pub const MOST_CASES: usize = 6;

/// The letter that names region number `index` in the text and in the picture. After Z the letters repeat.
fn label(index: usize) -> char {
    char::from(b'A' + (index % 26) as u8)
}

/// The square on which to put a region's label. Takes the squares of the region that lie within `frame`, and returns
/// the square nearest to their centroid.
fn middle(region: &Region, frame: Rectangle) -> Option<Square> {
    let shown: Vec<Square> = region.squares().filter(|&square| frame.contains(square)).collect();
    let mean = [0, 1].map(|axis| shown.iter().map(|&at| centre(at)[axis]).sum::<f64>() / shown.len() as f64);
    let distance = |at: &Square| (centre(*at)[0] - mean[0]).hypot(centre(*at)[1] - mean[1]);
    shown.into_iter().min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

/// The squares at which `steps` force an edge to be used, in order of first appearance and without repeats.
fn forcing_squares(steps: &[Forced]) -> Vec<Square> {
    let mut seen = FxHashSet::default();
    steps.iter().filter(|step| step.used && seen.insert(step.at)).map(|step| step.at).collect()
}
