//! Uses maximum flow to choose squares for the free ends of a tour. An end is *free* if its square is not fixed. This
//! file handles the case in which each free end is restricted to a set of squares.
//!
//! The flow network is the board plus two dummy nodes called *hubs*, one for each chessboard colour. A hub is joined to
//! every square of its colour on which a free end may lie. A *link* is any edge of the network: an edge of the board,
//! or a connection to a hub.
//!
//! The flow must use two links at each square, or one link at a fixed end. If it uses the link from a square to a hub,
//! a free end lies on that square. So an augmenting path through a hub moves an end from one square to another.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::{Cut, Flow};
use crate::board::Colour;
use crate::graph::Cell;
use crate::run::{Config, Meter, Stop};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Node {
    Square(Cell),
    /// The hub that is joined to squares of this colour. To keep the network bipartite, the hub itself counts as having
    /// the opposite colour.
    Hub(Colour),
}

impl Node {
    fn colour(self) -> Colour {
        match self {
            Self::Square(cell) => Colour::BOTH[cell.colour_index()],
            Self::Hub(colour) => colour.other(),
        }
    }
}

impl Flow {
    /// Completes the flow by augmenting paths, so that every square has enough links and every free end has a square.
    /// If that is impossible, returns a minimum cut.
    pub(super) fn seat_ends(&mut self, meter: &mut Meter) -> Result<Option<Cut>, Stop> {
        let short: Vec<Node> = self.short.iter().map(|&cell| Node::Square(cell)).collect();
        for source in short.into_iter().chain(Colour::BOTH.map(Node::Hub)) {
            while self.lacks_a_link(source) {
                if let Some(cut) = self.add_a_link(source, meter)? {
                    return Ok(Some(cut));
                }
            }
        }
        self.short.clear();
        Ok(None)
    }

    fn free_ends(&self, colour: Colour) -> impl Iterator<Item = Cell> {
        self.cover.ends().filter(move |&end| end.colour_index() == colour as usize && self.may_be_free(end))
    }

    pub(super) fn may_be_free(&self, cell: Cell) -> bool {
        self.ends.may_be_free(self.cover.square(cell))
    }

    fn lacks_a_link(&self, node: Node) -> bool {
        match node {
            Node::Square(cell) => self.cover.is_short(cell),
            Node::Hub(colour) => self.free_ends(colour).count() < self.ends.free.of(colour) as usize,
        }
    }

    /// Appends to `nodes` the nodes that an augmenting path can reach from `node` by one link. If `adding` is true, the
    /// path follows an unused link. If `adding` is false, it follows a used link that the flow is allowed to drop. A
    /// hub is appended before any square.
    fn neighbours(&self, node: Node, adding: bool, nodes: &mut Vec<Node>) {
        let cover = &self.cover;
        match node {
            Node::Square(cell) => {
                nodes.extend(
                    (cover.is_end(cell) != adding && self.may_be_free(cell)).then_some(Node::Hub(node.colour())),
                );
                let ways = if adding { cover.unused(cell) } else { cover.used(cell).without(self.search.pins(cell)) };
                nodes.extend(ways.map(|way| Node::Square(cover.step(cell, way))));
            }
            Node::Hub(colour) if adding => {
                let places =
                    self.ends.free_places().filter(|place| place.colour() == colour).map(|place| cover.cell(place));
                nodes.extend(places.filter(|&cell| !cover.is_end(cell)).map(Node::Square));
            }
            Node::Hub(colour) => nodes.extend(self.free_ends(colour).map(Node::Square)),
        }
    }

    /// Finds the shortest augmenting path from `source` and toggles its links. If there is no such path, returns the
    /// squares that the search reached, as a cut.
    fn add_a_link(&mut self, source: Node, meter: &mut Meter) -> Result<Option<Cut>, Stop> {
        let (mut came_from, mut queue) = (FxHashMap::from_iter([(source, source)]), VecDeque::from([source]));
        let (short, mut onward) = (source.colour(), Vec::new());
        while let Some(node) = queue.pop_front() {
            let adding = node.colour() == short;
            self.neighbours(node, adding, &mut onward);
            meter.spend(Config::STEPS_PER_DECISION * onward.len())?;
            for next in onward.drain(..) {
                if came_from.contains_key(&next) {
                    continue;
                }
                came_from.insert(next, node);
                if adding && self.lacks_a_link(next) {
                    let path = std::iter::successors(Some(next), |&at| (at != source).then(|| came_from[&at]));
                    self.flip_links(&path.collect::<Vec<_>>());
                    return Ok(None);
                }
                queue.push_back(next);
            }
        }
        let squares = came_from.keys().filter_map(|&node| match node {
            Node::Square(cell) => Some(self.cover.square(cell)),
            Node::Hub(_) => None,
        });
        Ok(Some(Cut { region: squares.collect(), short }))
    }

    /// Toggles the links of an augmenting path. The used links are dropped before the new links are added, so that no
    /// node ever has too many links.
    fn flip_links(&mut self, path: &[Node]) {
        for link in path.windows(2).skip(1).step_by(2).chain(path.windows(2).step_by(2)) {
            match *link {
                [Node::Square(from), Node::Square(to)] => {
                    let way = self.cover.directions(from).find(|&way| self.cover.step(from, way) == to);
                    way.into_iter().for_each(|way| self.toggle(from, way));
                }
                [Node::Square(cell), _] | [_, Node::Square(cell)] if self.cover.is_end(cell) => {
                    self.cover.remove_end(cell)
                }
                [Node::Square(cell), _] | [_, Node::Square(cell)] => self.cover.add_end(cell),
                _ => {}
            }
        }
    }
}
