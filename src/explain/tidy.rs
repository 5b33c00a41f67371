//! Smooths the outline of a region (a set of squares), so that a counting argument about it is easier to follow.
//!
//! An *exit* is an edge that leaves the region. The argument colours the board like a chessboard, and compares the
//! region's numbers of white and black squares. It concludes, for example, that a route uses at most k of the edges
//! that leave the region from white squares. This k is the region's *bound* for white.
//!
//! The region comes from a minimum cut, so its shape is ragged. It has small detached pieces, called *islands*. It also
//! encloses small pieces of the outside, called *bays*. Islands and bays rarely help the argument, and they give the
//! reader more exits to count.

use crate::argument::bound;
use crate::board::{Board, Colour, Edge, Region};
use crate::graph::nearest;
use crate::run::Config;

/// Removes the small islands of `region` and fills its small bays.
///
/// The counting argument has to hold for the new region too, so this function makes two guarantees:
/// - The region's bound for `colour` does not rise.
/// - The edges in `counted` are still exits. These are the exits that the argument relies on.
pub fn tidy(board: &Board, region: Region, colour: Colour, counted: &[Edge]) -> Region {
    let protected: Region = counted.iter().flat_map(|edge| edge.ends()).collect();
    let (untidy, mut region, ends) = (region.clone(), region, board.ends());
    for is_island in [false, true] {
        let mut pieces: Vec<Region> = Vec::new();
        for exit in region.exits(board) {
            let seed = if is_island { exit.from } else { exit.to() };
            let alike = |square| board.neighbours(square).filter(|&next| region.contains(next) == is_island);
            let piece: Region = nearest(seed, Config::LARGEST_BAY + 1, alike).0.into_iter().collect();
            if piece.len() > Config::LARGEST_BAY {
                continue;
            }
            // `saving` is how much the region's bound would fall if this island were removed or this bay filled. For a
            // bay the colours are swapped, because an edge from a white square of the region leads to a black square of
            // the bay.
            let saving = bound(&ends, &piece, &piece.exits(board), if is_island { colour } else { colour.other() });
            let is_free = !piece.squares().any(|square| protected.contains(square));
            if saving >= 0 && is_free && piece.len() < region.len() && !pieces.contains(&piece) {
                pieces.push(piece);
            }
        }
        let pieces = Region::union(&pieces);
        region = match is_island {
            true => Region::from_sorted(region.squares().filter(|&square| !pieces.contains(square))),
            false => Region::union([&region, &pieces]),
        };
    }
    // If an end of a tour is not fixed, `saving` is only an estimate. So check that the bound has not risen.
    let bound = |region: &Region| bound(&ends, region, &region.exits(board), colour);
    if ends.any_free() && bound(&region) > bound(&untidy) { untidy } else { region }
}
