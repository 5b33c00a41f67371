//! Splits a board into small regions (sets of squares), called *atoms*. Dynamic programming by the frontier method
//! starts from the atoms, and joins them into ever larger regions.
//!
//! Before the split, constraint propagation finds *forced* edges, which every route must use. A *run* is a chain of
//! squares that each have two forced edges. Each open square that is not in a run becomes an atom, and the atoms are
//! numbered. Each run connects two atoms, and its squares are added to the atom with the lower number. This leaves
//! fewer atoms to join.
//!
//! The *exits* of an atom are the edges that connect it to other atoms.

use crate::board::{Board, Direction, Edge, Ends, Route, Square};
use crate::graph::{Cell, Cover, Directions};
use crate::run::Stop;

/// An exit, identified by the index of its edge in a [`Cover`]. The dynamic program sorts the exits of a region by this
/// index. As a result, two regions of the same shape have their exits in the same order, wherever the regions lie.
pub type ExitId = u32;

/// One atom. It has exactly one square that is not in a run. That square is called the atom's *own square*.
#[derive(Clone, Copy)]
pub struct Atom {
    pub cell: Cell,
    /// For each direction from the own square, holds `(exit, number of the atom beyond the exit)`. In the sketch, the
    /// atom consists of its own square A and a run of two squares r. The east exit is the edge from r to atom B.
    ///
    /// ```text
    /// A -- r -- r -- B
    /// ```
    beyond: [(ExitId, u32); 4],
}

/// The atoms of a board, numbered row by row. If they come from [`Atoms::of_band`], they cover only part of the board.
pub struct Atoms {
    /// The result of propagation. Forced edges are marked as used, and ruled-out edges are removed. The remaining edges
    /// are undecided.
    known: Cover,
    ends: Ends,
    atoms: Vec<Atom>,
}

impl Atoms {
    /// Splits a board of at least two open squares into atoms.
    pub fn new(board: &Board, known: Cover) -> Self {
        let is_in_run = |cell| known.used(cell).size() == 2 && known.unused(cell).size() == 0 && !known.is_end(cell);
        // If a run forms a closed loop, the first `split` fails. The second makes every square an atom by itself.
        let atoms = split(board, &known, is_in_run).or_else(|| split(board, &known, |_| false)).unwrap_or_default();
        Self { ends: board.ends(), known, atoms }
    }

    /// Makes the atoms of a *band*, which is a thin rectangle of the board. These atoms are used to reroute a circuit
    /// within the band, while the rest of the circuit stays fixed. Each square in `cells` becomes one atom, in the same
    /// order.
    ///
    /// A *detour* is a stretch of the circuit that leaves the band at one square and returns at another. The detour is
    /// treated as a forced edge between those two squares. The caller must ensure that every edge of `known` that
    /// leaves the band is the first or the last edge of a detour.
    pub fn of_band(known: Cover, cells: Vec<Cell>, detours: &[[(Cell, Direction); 2]]) -> Self {
        let mut atom_at = vec![u32::MAX; known.len()];
        (0..).zip(&cells).for_each(|(number, cell)| atom_at[cell.index()] = number);
        let beyond = |cell, way| (known.edge_index(cell, way) as ExitId, atom_at[known.step(cell, way).index()]);
        let mut atoms: Vec<Atom> =
            cells.into_iter().map(|cell| Atom { cell, beyond: Direction::ALL.map(|way| beyond(cell, way)) }).collect();
        for &[out, back] in detours {
            let exit = known.edge_index(out.0, out.1) as ExitId;
            for [(cell, way), (other, _)] in [[out, back], [back, out]] {
                atoms[atom_at[cell.index()] as usize].beyond[way as usize] = (exit, atom_at[other.index()]);
            }
        }
        Self { ends: Ends::default(), known, atoms }
    }

    pub fn len(&self) -> usize {
        self.atoms.len()
    }

    pub fn square(&self, atom: u32) -> Square {
        self.known.square(self.atoms[atom as usize].cell)
    }

    pub fn is_tour(&self) -> bool {
        self.ends.goal.is_tour()
    }

    /// Each exit of an atom, with the atom beyond it.
    pub fn neighbours(&self, atom: u32) -> impl Iterator<Item = (ExitId, u32)> + use<> {
        let Atom { cell, beyond } = self.atoms[atom as usize];
        self.known.directions(cell).map(move |way| beyond[way as usize])
    }

    /// The exits of an atom in sorted order. Each exit is paired with its direction from the atom's own square.
    pub fn exits(&self, atom: u32) -> impl Iterator<Item = (ExitId, Direction)> + Clone + use<> {
        let Atom { cell, beyond } = self.atoms[atom as usize];
        let ways = self.known.directions(cell);
        let mut exits = Direction::ALL.map(|way| (if ways.has(way) { beyond[way as usize].0 } else { u32::MAX }, way));
        exits.sort_unstable();
        exits.into_iter().take(ways.size())
    }

    pub fn edge(&self, exit: ExitId) -> Edge {
        let (cell, direction) = Cover::edge_at(exit as usize);
        Edge::new(self.known.square(cell), direction)
    }

    pub fn is_forced(&self, exit: ExitId) -> bool {
        let (cell, direction) = Cover::edge_at(exit as usize);
        self.known.used(cell).has(direction)
    }

    /// The squares of an atom: first its own square, and then the squares of its runs.
    pub fn squares(&self, atom: u32) -> impl Iterator<Item = Square> + '_ {
        let Atom { cell, beyond } = self.atoms[atom as usize];
        let runs = self.known.directions(cell).flat_map(move |way| {
            let exit = beyond[way as usize].0 as usize;
            run_from(&self.known, cell, way).take_while(move |&(at, way)| self.known.edge_index(at, way) != exit)
        });
        [cell].into_iter().chain(runs.map(|(at, way)| self.known.step(at, way))).map(|at| self.known.square(at))
    }

    /// Builds a route from `edges` and the forced edges, and checks that route. Duplicates in `edges` are ignored.
    pub fn route(&self, board: &Board, edges: Vec<Edge>) -> Result<Route, Stop> {
        let mut cover = self.known.clone();
        for edge in edges {
            if cover.unused(cover.cell(edge.first)).has(edge.direction) {
                cover.toggle(cover.cell(edge.first), edge.direction);
            }
        }
        if self.ends.any_free() {
            cover.find_ends(cover.cells());
        }
        cover.route(board)
    }

    /// Two flags: whether the tour is allowed to begin on this atom's own square, and whether it is allowed to end
    /// there.
    pub fn may_end(&self, atom: u32) -> [bool; 2] {
        [0, 1].map(|end| self.is_tour() && self.ends.may_lie(end, self.square(atom)))
    }

    /// Two flags: whether the tour must begin on this atom's own square, and whether it must end there.
    pub fn must_end(&self, atom: u32) -> [bool; 2] {
        self.ends.fixed.map(|end| end.is_some_and(|end| end == self.square(atom)))
    }

    /// Whether the dynamic program finds each tour twice, once in each direction. If so, the caller must halve the
    /// count.
    pub fn has_both_directions(&self) -> bool {
        self.ends.is_reversible() && self.ends.free.white != self.ends.free.black
    }
}

/// Yields the move from `cell` in direction `way`, followed by the moves that continue along forced edges.
fn run_from(known: &Cover, cell: Cell, way: Direction) -> impl Iterator<Item = (Cell, Direction)> + '_ {
    std::iter::successors(Some((cell, way)), |&(at, way)| {
        let next = known.step(at, way);
        Some((next, known.used(next).without(Directions::only(way.opposite())).next()?))
    })
}

/// Makes an atom for each open square that is not in a run. Returns `None` if some run forms a closed loop.
fn split(board: &Board, known: &Cover, is_in_run: impl Fn(Cell) -> bool) -> Option<Vec<Atom>> {
    let cells = board.open_squares().map(|square| known.cell(square)).filter(|&cell| !is_in_run(cell));
    let mut atoms: Vec<Atom> = cells.map(|cell| Atom { cell, beyond: [(0, 0); 4] }).collect();
    let mut atom_at = vec![u32::MAX; known.len()];
    (0..).zip(&atoms).for_each(|(number, atom)| atom_at[atom.cell.index()] = number);
    let mut squares = atoms.len();
    for (number, Atom { cell, beyond }) in (0..).zip(&mut atoms) {
        for way in known.directions(*cell) {
            let mut steps = run_from(known, *cell, way).enumerate();
            let (passed, last) = steps.find(|&(_, (at, way))| !is_in_run(known.step(at, way)))?;
            let other = Some(atom_at[known.step(last.0, last.1).index()]).filter(|&other| other != number)?;
            let (at, along) = if number < other { last } else { (*cell, way) };
            beyond[way as usize] = (known.edge_index(at, along) as ExitId, other);
            squares += if number < other { passed } else { 0 };
        }
    }
    (squares == board.open_count()).then_some(atoms)
}
