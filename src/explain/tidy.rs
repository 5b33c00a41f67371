//! Smooths the region of a colour-counting argument into the shape that a person would draw.
//!
//! The region comes from a minimum cut. Its border detours around every spot where the route has no choice, such as a
//! corner. So the region has small detached pieces, called *islands*. It also encloses small pieces of the outside,
//! called *bays*. Islands and bays rarely help the argument, and they give the reader more *exits* (edges that leave
//! the region) to count.

use crate::argument::bound;
use crate::board::{Board, Colour, Edge, Region};
use crate::graph::nearest;
use crate::run::Config;

/// Removes the small islands of `region` and fills its small bays.
///
/// The argument needs an upper bound on how many exits a route can use from squares of `colour`. An island or a bay is
/// left alone if changing it would raise that bound. `counted` lists exits that the argument refers to. They must
/// remain exits, so an island or a bay is also left alone if it touches one of them.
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
            // `share` is how much the bound would fall if this island were removed or this bay filled. For a bay the
            // colours are swapped, because an edge that leaves the bay from black leaves the region from white.
            let share = bound(&ends, &piece, &piece.exits(board), if is_island { colour } else { colour.other() });
            let is_free = !piece.squares().any(|square| protected.contains(square));
            if share >= 0 && is_free && piece.len() < region.len() && !pieces.contains(&piece) {
                pieces.push(piece);
            }
        }
        let pieces = Region::union(&pieces);
        region = match is_island {
            true => Region::from_sorted(region.squares().filter(|&square| !pieces.contains(square))),
            false => Region::union([&region, &pieces]),
        };
    }
    // If a tour's end is not fixed, several pieces may each count that end in their shares. The shares then do not add
    // up to the change in the bound, so the bound is computed again.
    let bound = |region: &Region| bound(&ends, region, &region.exits(board), colour);
    if ends.any_free() && bound(&region) > bound(&untidy) { untidy } else { region }
}
