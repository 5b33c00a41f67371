//! Describes a region (a set of open squares) in words, so that a reader can find its squares on the board.

use super::{Board, Rectangle, Region, Square};
use crate::text::LISTED;

/// Joins items as "a", "a and b" or "a, b and c".
fn all_of(items: &[impl ToString]) -> String {
    match &items.iter().map(ToString::to_string).collect::<Vec<_>>()[..] {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        few => few.concat(),
    }
}

impl Region {
    /// Describes the region by its size and by the shortest of these three lists:
    ///
    /// - the rectangles that make up the region;
    /// - the rectangles that make up the rest of the region's bounding box;
    /// - the edges that cut the region off from the rest of the board.
    ///
    /// If all three lists are too long to print, the description gives only the region's size and its bounding box.
    pub fn outline(&self, board: &Board) -> String {
        let (Some(bounds), Some(first), count) = (self.bounds(), self.squares().next(), self.len()) else {
            return "no square".into();
        };
        if count == 1 {
            return format!("the square {first}");
        }
        let mut inside = self.squares().peekable();
        let is_left_out = |square: &Square| board.is_open(*square) && inside.next_if_eq(square).is_none();
        let rest = Self::from_sorted(bounds.squares().filter(is_left_out));
        if rest.is_empty() {
            return format!("the {count} open squares in the rectangle {bounds}");
        }
        let [own, lacking]: [Vec<Rectangle>; 2] = [self, &rest].map(|region| region.rectangles(board));
        let (shortest, exits) = (own.len().min(lacking.len() + 1), self.exits(board));
        if exits.len() + 1 < shortest.min(LISTED + 1)
            && Self::reachable(board, first, |at, way| self.contains(at.step(way))) == *self
        {
            let edges: Vec<_> = exits.iter().map(|exit| exit.edge()).collect();
            let without = if edges.is_empty() { String::new() } else { format!(" without using {}", all_of(&edges)) };
            format!("the {count} squares connected to {first}{without}")
        } else if shortest > LISTED {
            format!("{count} of the {} open squares in the rectangle {bounds}", count + rest.len())
        } else if own.len() == shortest {
            format!("the {count} open squares in the rectangles {}", all_of(&own))
        } else {
            format!("the {count} open squares in the rectangle {bounds} other than {}", all_of(&lacking))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    /// The squares whose coordinates appear in `text`, in order.
    fn named(text: &str) -> Vec<Square> {
        let pairs = text.split('(').skip(1).map(|rest| rest.split_once(')').unwrap().0.split_once(", ").unwrap());
        pairs.map(|(x, y)| Square::new(x.parse().unwrap(), y.parse().unwrap())).collect()
    }

    fn is_in(text: &str, at: Square) -> bool {
        text.replace("), (", ") and (").split(" and ").map(named).any(|corners| {
            let (first, last) = (corners[0], corners[corners.len() - 1]);
            (first.x..=last.x).contains(&at.x) && (first.y..=last.y).contains(&at.y)
        })
    }

    #[test]
    fn the_words_give_the_region_back() {
        let (mut random, mut forms) = (Random::new(1), [0; 4]);
        for _ in 0..3000 {
            let open = Board::new(2 + random.below(11) as u32, 2 + random.below(11) as u32, []).unwrap();
            let (blocks, gaps) = (2 + random.below(6), 2 + random.below(12));
            let board = Board::new(open.rows(), open.cols(), open.open_squares().filter(|_| random.below(blocks) == 0));
            let board = board.unwrap();
            let some: Region = board.open_squares().filter(|_| random.below(gaps) > 0).collect();
            let Some(seed) = some.squares().next() else { continue };
            for region in [Region::reachable(&board, seed, |at, way| some.contains(at.step(way))), some.clone()] {
                let words = region.outline(&board);
                let (form, read) = if let Some((_, list)) = words.split_once(" connected to ") {
                    let named = named(list);
                    let is_shut = |a, b| named[1..].chunks(2).any(|edge| edge == [a, b] || edge == [b, a]);
                    (0, Region::reachable(&board, named[0], |at, way| !is_shut(at, at.step(way))))
                } else if let Some((all, but)) = words.split_once(" other than ") {
                    (1, board.open_squares().filter(|&at| is_in(all, at) && !is_in(but, at)).collect())
                } else {
                    (2, board.open_squares().filter(|&at| is_in(&words, at)).collect())
                };
                if words.starts_with("the ") {
                    assert_eq!(read, region, "{words}");
                    forms[form] += 1;
                } else {
                    assert!(
                        words.starts_with(&format!("{} of the {} open squares", region.len(), read.len())),
                        "{words}"
                    );
                    forms[3] += 1;
                }
            }
        }
        assert!(forms.iter().all(|&count| count > 10), "{forms:?}");
    }
}
