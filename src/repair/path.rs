//! To repair a board is to block or open a few squares so that it has a route. A local search looks for such a repair.
//! This file builds the search's initial state when the route must be a tour.
//!
//! The search works on a *draft*, a set of edges that it gradually turns into the tour. This file fills an empty draft
//! with one path, and with loops on the remaining squares. The path starts and ends on squares where the tour may start
//! and end.
//!
//! A dummy vertex is joined to both ends of the path, so that the search can treat the path as one more loop. The
//! search never changes the two edges at the dummy vertex, so it cannot move the ends. To try other ends, the repair
//! must start a new draft or use the SAT solver.

use std::collections::VecDeque;

use super::draft::Draft;
use super::subboard::Subboard;
use crate::board::{Board, Direction, Edge, Ends, Square};
use crate::graph::{Cell, Cover};
use crate::random::Random;
use crate::run::{Meter, Stop};

/// A search tree: for each square that was reached, its depth and the direction in which it was entered.
struct Tree<'a> {
    cover: &'a Cover,
    reached: Vec<Option<(u32, Direction)>>,
}

impl<'a> Tree<'a> {
    /// Searches from `root`, depth first if `deep` is true and otherwise breadth first. The depth-first search prefers
    /// the neighbour with the fewest unvisited neighbours (Warnsdorff's rule), which tends to give long paths.
    fn new(cover: &'a Cover, root: Square, deep: bool, random: &mut Random, meter: &mut Meter) -> Result<Self, Stop> {
        let (mut reached, mut due) =
            (vec![None; cover.len()], VecDeque::from([(cover.cell(root), 0, Direction::East)]));
        while let Some((cell, depth, came_by)) = if deep { due.pop_back() } else { due.pop_front() } {
            if reached[cell.index()].is_none() {
                meter.spend(6)?;
                reached[cell.index()] = Some((depth, came_by));
                let new_ways = |from: Cell| {
                    let reached = &reached;
                    cover.directions(from).filter(move |&way| reached[cover.step(from, way).index()].is_none())
                };
                let mut ways: Vec<Direction> = new_ways(cell).collect();
                random.shuffle(&mut ways);
                ways.sort_by_key(|&way| std::cmp::Reverse(new_ways(cover.step(cell, way)).count()));
                due.extend(ways.into_iter().map(|way| (cover.step(cell, way), depth + 1, way)));
            }
        }
        Ok(Self { cover, reached })
    }

    /// The deepest square for which `fits` is true. The root is excluded.
    fn deepest(&self, fits: impl Fn(Square) -> bool) -> Option<Square> {
        let depths =
            self.cover.cells().filter_map(|cell| Some((self.reached[cell.index()]?.0, self.cover.square(cell))));
        depths.filter(|&(depth, square)| depth > 0 && fits(square)).max().map(|(_, square)| square)
    }

    fn path_from(&self, mut at: Square) -> Vec<Edge> {
        let mut edges = Vec::new();
        while let Some((1.., came_by)) = self.reached[self.cover.cell(at).index()] {
            at = at.step(came_by.opposite());
            edges.push(Edge::new(at, came_by));
        }
        edges
    }
}

/// A path, as its first and last squares and the list of its edges.
type Path = ([Square; 2], Vec<Edge>);

/// A random path through the open squares of `ground`. The path starts and ends on squares that `ends` allows. This is
/// a heuristic, and may return `None` even if such a path exists.
fn any_path(ground: &Board, ends: &Ends, random: &mut Random, meter: &mut Meter) -> Result<Option<Path>, Stop> {
    meter.spend(2 * ground.area())?;
    let places = [0, 1].map(|end| ground.open_squares().filter(|&at| ends.allows(end, at)).collect::<Vec<_>>());
    let (cover, near) = (Cover::empty(ground), usize::from(places[1].len() < places[0].len()));
    let Some(chance) = random.pick(&places[near]) else { return Ok(None) };
    // Choose `root`, which will be one end of the path. To get a long path, search from the random square `chance`, and
    // take the deepest square that `ends` allows. One time in four, take `chance` itself instead.
    let root = Tree::new(&cover, chance, true, random, meter)?.deepest(|at| ends.allows(near, at));
    let root = root.filter(|_| random.below(4) > 0).unwrap_or(chance);
    let deep = Tree::new(&cover, root, true, random, meter)?;
    let Some(far) = deep.deepest(|at| ends.allows(1 - near, at)) else { return Ok(None) };
    // Choose at random between the long depth-first path and the short breadth-first path, because each has an
    // advantage. After a long path, few squares remain, so there are few loops to merge later. After a short path, the
    // remaining squares can usually be covered almost completely with loops.
    let tree = if random.coin() { deep } else { Tree::new(&cover, root, false, random, meter)? };
    Ok(Some((if near == 0 { [root, far] } else { [far, root] }, tree.path_from(far))))
}

impl Draft {
    /// Fills an empty draft with a path and loops, and returns whether a path was found. The path enters blocked
    /// squares only if no path is found on the open squares alone.
    pub fn lay_path(&mut self, part: &Subboard, ends: &Ends, meter: &mut Meter) -> Result<bool, Stop> {
        let found = match any_path(&part.wanted, ends, &mut self.random, meter)? {
            None => any_path(&part.ground, ends, &mut self.random, meter)?,
            found => found,
        };
        let Some((tips, mut edges)) = found else { return Ok(false) };
        let rest = part.without(edges.iter().flat_map(|edge| edge.ends()));
        let mut loops = Self::new(&rest, self.random.below(usize::MAX) as u64);
        loops.fill(&rest, meter)?;
        loops.tie_up(meter)?;
        for cell in loops.cover.cells().filter(|cell| cell.colour_index() == 0) {
            edges.extend(loops.cover.used(cell).map(|way| Edge::new(loops.cover.square(cell), way)));
        }
        self.load(edges);
        tips.into_iter().for_each(|tip| self.add_end(self.cover.cell(tip)));
        Ok(true)
    }
}
