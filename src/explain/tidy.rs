//! Smooths the region of a colour-counting argument into the shape that a person would draw.
//!
//! An *exit* is an edge that leaves the region. The argument counts the region's white and black squares, as on a
//! chessboard. From these counts it derives a *bound*: the most exits that a route can use at the region's squares of
//! one colour.
//!
//! The region comes from a minimum cut, so its shape is ragged. Its border bends around every place where the route is
//! forced, such as a corner of the board. As a result, the region has small detached pieces, called *islands*. It also
//! encloses small pieces of the outside, called *bays*. Islands and bays rarely help the argument, and they give the
//! reader more exits to count.

use crate::argument::bound;
use crate::board::{Board, Colour, Edge, Region};
use crate::graph::nearest;
use crate::run::Config;

/// Removes the small islands of `region` and fills its small bays.
///
/// The argument relies on the bound for `colour`, so an island or a bay is left alone if changing it would raise that
/// bound. The argument also refers to the exits in `counted`. These edges must remain exits, so an island or a bay is
/// also left alone if it touches one of them.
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
            // colours are swapped. An exit of the bay is also an exit of the region, and if its square in the region is
            // white, then its square in the bay is black.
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
    // If an end of a tour is not fixed, the `share` of an island or a bay may assume that the end lies there. The end
    // cannot lie in several places at once, so the shares may not add up to the true change in the region's bound. The
    // bound is therefore checked again.
    let bound = |region: &Region| bound(&ends, region, &region.exits(board), colour);
    if ends.any_free() && bound(&region) > bound(&untidy) { untidy } else { region }
}
