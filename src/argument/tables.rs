//! The argument by tables: a board is cut into parts, each allows only some patterns of crossings,
//! and for the last part none is left.
//!
//! It takes for granted the forced moves of the whole board, so an edge that they rule out is no exit.

use crate::board::{Board, Edge, Exit, Link, Rectangle, Region, Square};

/// A path through a part, as the places of its two exits. After the exits come two more places, for
/// the first square of a tour and for its last.
pub type Path = [u8; 2];

/// Each part comes after those that it holds. The last has no pattern.
#[derive(Clone, Debug)]
pub struct CutTables {
    pub parts: Vec<Part>,
    /// The exits of the region that had most, while the members of any part were joined.
    pub widest_cut: Vec<Edge>,
}

#[derive(Clone, Debug)]
pub struct Part {
    pub content: Content,
    pub exits: Vec<Edge>,
    /// Every way in which a route may run through it.
    pub patterns: Vec<Vec<Path>>,
}

#[derive(Clone, Debug)]
pub enum Content {
    /// Its patterns come from joining these in turn.
    Joined(Vec<Member>),
    /// A wide region. It has every pattern that its colours allow, but for some with one path,
    /// each of which is a tour of it that does not exist.
    Wide { region: Region, no_tours: Vec<Board> },
}

#[derive(Clone, Copy, Debug)]
pub enum Member {
    Square(Square),
    Part(usize),
}

impl CutTables {
    pub fn region(&self, part: usize) -> Region {
        let (mut squares, mut due) = (Vec::new(), vec![Member::Part(part)]);
        while let Some(member) = due.pop() {
            match member {
                Member::Square(square) => squares.push(square),
                Member::Part(part) => match &self.parts[part].content {
                    Content::Joined(members) => due.extend(members),
                    Content::Wide { region, .. } => squares.extend(region.squares()),
                },
            }
        }
        squares.into_iter().collect()
    }

    /// The two parts whose patterns do not fit, unless the last part has none by itself.
    pub fn decisive(&self) -> Option<[usize; 2]> {
        match &self.parts.last()?.content {
            Content::Joined(members) => match members[..] {
                [Member::Part(first), Member::Part(second)] => Some([first, second]),
                _ => None,
            },
            Content::Wide { .. } => None,
        }
    }

    /// The exits of each part that has at least `squares`.
    pub fn cuts(&self, squares: usize) -> Vec<&[Edge]> {
        let mut sizes: Vec<usize> = Vec::new();
        for part in &self.parts {
            sizes.push(match &part.content {
                Content::Joined(members) => {
                    members.iter().map(|member| if let Member::Part(part) = member { sizes[*part] } else { 1 }).sum()
                }
                Content::Wide { region, .. } => region.len(),
            });
        }
        let large = self.parts.iter().zip(sizes).filter(|(part, size)| *size >= squares && !part.exits.is_empty());
        large.map(|(part, _)| &part.exits[..]).collect()
    }
}

/// A region as a board of its own, in the rectangle around it, which asks for the tour that is `path`.
/// It starts at an exit, the earlier in reading order of two. There is none if it would also end there.
pub fn tour_through(board: &Board, region: &Region, exits: &[Exit], path: Path) -> Option<(Board, Rectangle)> {
    let frame = region.bounds()?;
    let moved = |at: Square| Square::new(at.x - frame.x, at.y - frame.y);
    let mut ends = path.map(usize::from).map(|place| match exits.get(place) {
        Some(exit) => Some(moved(exit.from)),
        None => board.ends().fixed[place - exits.len()].map(moved),
    });
    if usize::from(path[1]) < exits.len() {
        ends.sort_unstable();
    }
    let [start, end] = ends;
    let inside = board.links().filter(|link| link.edge.ends().iter().all(|&end| region.contains(end)));
    let links = inside.map(|Link { edge, used }| Link { edge: Edge { first: moved(edge.first), ..edge }, used });
    let part = board.cut_out(frame, |at| region.contains(at)).with_links(links);
    let all = board.ends();
    let places = all.free_places().filter(|&at| end.is_none() && region.contains(at)).map(moved);
    Some((part.with_ends([start?], end.into_iter().chain(places)).ok()?, frame))
}
