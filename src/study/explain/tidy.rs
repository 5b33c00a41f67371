//! Giving a balance region the shape that a person would draw.
//!
//! A minimum cut goes round every nook in which nothing can change, such as the corner of a room.
//! Each nook adds exits to the argument and nothing else.

use crate::argument::bound;
use crate::board::{Board, Colour, Edge, Region, Square};
use crate::run::Config;

/// `region` without its small islands and with its small bays, where that does not raise its bound
/// on the exits from `colour`. The edges of `counted` stay exits.
pub fn tidy(board: &Board, region: Region, colour: Colour, counted: &[Edge]) -> Region {
    let protected: Region = counted.iter().flat_map(|edge| edge.ends()).collect();
    let (untidy, mut region, ends) = (region.clone(), region, board.ends());
    for is_island in [false, true] {
        let mut nooks: Vec<Region> = Vec::new();
        for exit in region.exits(board) {
            let seed = if is_island { exit.from } else { exit.to() };
            let Some(nook) = component(board, seed, |square| region.contains(square) == is_island) else { continue };
            // What its exits add to the bound as an island; for a bay the colours change places.
            let share = bound(&ends, &nook, &nook.exits(board), if is_island { colour } else { colour.other() });
            let is_free = !nook.squares().any(|square| protected.contains(square));
            if share >= 0 && is_free && nook.len() < region.len() && !nooks.contains(&nook) {
                nooks.push(nook);
            }
        }
        let nooks = Region::union(&nooks);
        region = match is_island {
            true => Region::from_sorted(region.squares().filter(|&square| !nooks.contains(square))),
            false => Region::union([&region, &nooks]),
        };
    }
    // The shares do not add up where a free end may lie in more than one of the parts.
    let bound = |region: &Region| bound(&ends, region, &region.exits(board), colour);
    if ends.any_free() && bound(&region) > bound(&untidy) { untidy } else { region }
}

/// The squares that `seed` reaches through those that `belongs` accepts, if they are few.
fn component(board: &Board, seed: Square, belongs: impl Fn(Square) -> bool) -> Option<Region> {
    let (mut squares, mut done) = (vec![seed], 0);
    while let Some(&square) = squares.get(done).filter(|_| squares.len() <= Config::LARGEST_BAY) {
        let new: Vec<Square> =
            board.neighbours(square).filter(|next| belongs(*next) && !squares.contains(next)).collect();
        squares.extend(new);
        done += 1;
    }
    (squares.len() <= Config::LARGEST_BAY).then(|| squares.into_iter().collect())
}
