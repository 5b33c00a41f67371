//! Giving a balance region the shape that a person would draw.
//!
//! A minimum cut goes round every spot in which nothing can change, such as the corner of a room.
//! Each adds exits to the argument and nothing else.

use crate::argument::bound;
use crate::board::{Board, Colour, Edge, Region};
use crate::graph::nearest;
use crate::run::Config;

/// `region` without its small islands and with its small bays, where that does not raise its bound
/// on the exits from `colour`. The edges of `counted` stay exits.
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
            // What its exits add to the bound as an island; for a bay the colours change places.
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
    // The shares do not add up where a free end may lie in more than one of the parts.
    let bound = |region: &Region| bound(&ends, region, &region.exits(board), colour);
    if ends.any_free() && bound(&region) > bound(&untidy) { untidy } else { region }
}
