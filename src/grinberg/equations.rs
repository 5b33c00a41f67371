//! Refuting a board by *parity equations*, which are linear equations over GF(2).
//!
//! Take a Hamiltonian cycle in a plane graph with n vertices, and add up (number of sides − 2) over the faces inside
//! the cycle. The result is *Grinberg's sum*, and Grinberg's theorem says that it equals n − 2. Every face of a board
//! has an even number of sides, so modulo 4 the theorem becomes a parity equation, called *Grinberg's equation*. It has
//! one unknown for each face, which says whether the face is inside the route. An edge is used if and only if the
//! unknowns of the two faces beside it differ.
//!
//! The board is divided into *pieces*. If all four squares of a 2×2 area are open, they belong to the same piece, so
//! overlapping areas form one larger piece. Any other square is a piece by itself. An edge between two pieces is a
//! *passage*.
//!
//! If every route passes through a group of pieces just once, that group is a *room*. Each room is [`Contracted`] to a
//! single vertex before the theorem is applied.
//!
//! A piece that is in no room adds [further equations](super::piece), which say how a route can use its passages. Such
//! a piece may also have faces in its interior. The piece's *share* is the contribution of these faces to Grinberg's
//! sum, modulo 4. Where possible, an equation expresses the share in terms of which passages are used. If no such
//! equation is found, the piece is called *doubtful*.
//!
//! If Gaussian elimination finds no contradiction, this module can suggest a case split to the caller. The split is on
//! whether some edge is used, or on where a tour ends.

use super::contracted::{Closing, Contracted, Pieces, Vertex};
use super::elimination::{Echelon, Row};
use super::floor_plan::FloorPlan;
use super::narrowed::{Narrowed, TourEnd};
use super::piece::{self, EdgeEquation, PieceEquations};
use super::plane::{Dart, Plane};
use super::rooms::try_groupings;
use crate::argument::{Equation, GrinbergEquation, ParityEquations};
use crate::board::{Edge, Exit};
use crate::graph::{Cell, Cover, UnionFind};
use crate::run::{Config, Meter, Stop};

pub enum Finding {
    Refutes(ParityEquations),
    /// The edges that are not ruled out do not connect the board.
    Disconnected,
    /// There is no contradiction yet, but only a few unknowns remain in Grinberg's equation. The [`SplitCondition`]
    /// suggests a case split that would help to determine them.
    DependsOn(SplitCondition),
    /// The equations do not refute the board, and suggest no useful case split.
    Silent,
}

/// A yes-or-no condition on which the caller can split into cases.
pub enum SplitCondition {
    /// `End(0, cells)` asks whether the tour starts on one of `cells`. `End(1, cells)` asks whether it finishes on one
    /// of them.
    End(usize, Vec<Cell>),
    /// Whether this edge is used.
    Edge(Dart),
}

/// Applies the equations to `board`, on which some edges are already decided. `given` is the same board before those
/// edges were decided. The pieces are built from the open 2×2 areas of `given`. If they were built from `board`, ruling
/// out an edge inside a room could break that room into several pieces.
pub fn examine(given: &Cover, board: &Narrowed, meter: &mut Meter) -> Result<Finding, Stop> {
    let known = board.known();
    meter.spend(2 * known.len() + 4 * board.open_squares)?;
    let Some(plane) = Plane::new(known, board.open_squares) else { return Ok(Finding::Disconnected) };
    let plan = FloorPlan::of_narrowed(given, known, |cell, way| plane.beside((cell, way)));
    let pieces = Pieces::new(board, plane, plan);
    let alone: Vec<u32> = pieces.plan.pieces().collect();
    let (equations, is_doubtful) = equations_of_pieces(&pieces, &alone, meter)?;
    let mut least: Option<(usize, SplitCondition)> = None;
    let mut attempt = |groups: &[u32], meter: &mut Meter| {
        Ok(match decide(&pieces, groups, &equations, meter)? {
            Decision::Refuted(refutation) => Some(refutation),
            Decision::Doubtful(weight, doubt) if least.as_ref().is_none_or(|(least, _)| weight < *least) => {
                least = Some((weight, doubt));
                None
            }
            Decision::Doubtful(..) | Decision::Silent => None,
        })
    };
    let refutation = match attempt(&alone, meter)? {
        None => try_groupings(&pieces.plan, &is_doubtful, Config::MOST_DOUBTFUL_FACES, meter, attempt)?,
        found => found,
    };
    Ok(refutation
        .map(Finding::Refutes)
        .or(least.map(|(_, doubt)| Finding::DependsOn(doubt)))
        .unwrap_or(Finding::Silent))
}

/// A pair of lists. The first list holds the equations of each piece that is neither a single square nor a room. The
/// second list says for every piece whether it is doubtful.
type Swept = (Vec<(u32, PieceEquations)>, Vec<bool>);

fn equations_of_pieces(pieces: &Pieces, alone: &[u32], meter: &mut Meter) -> Result<Swept, Stop> {
    let (plan, rooms) = (&pieces.plan, pieces.rooms(alone));
    let mut wide: Vec<u32> =
        plan.pieces().filter(|&piece| plan.size(piece) > 1 && rooms[piece as usize].is_none()).collect();
    wide.sort_by_key(|&piece| plan.size(piece));
    let (mut all, mut is_doubtful, mut wasted) = (Vec::new(), vec![false; alone.len()], 0);
    for piece in wide {
        let (began, cells) = (meter.steps(), pieces.cells(piece));
        let may_sweep =
            wasted < Config::fruitless_sweeping(pieces.board.open_squares as u64) && !plan.is_open_floor(piece);
        let is_inside = |cell| plan.piece_of(cell) == piece;
        let found = piece::equations(pieces.board, &pieces.plane, cells, is_inside, may_sweep, meter)?;
        wasted += if found.is_doubtful { meter.steps() - began } else { 0 };
        is_doubtful[piece as usize] = found.is_doubtful;
        all.push((piece, found));
    }
    Ok((all, is_doubtful))
}

enum Decision {
    Refuted(ParityEquations),
    /// There is no contradiction, but a case split on the condition may lead to one. The number estimates how much of
    /// Grinberg's sum is still undetermined. A smaller number makes the split more promising.
    Doubtful(usize, SplitCondition),
    Silent,
}

/// The unknowns that say whether each face is inside the route. Of the two faces beside a used edge, exactly one is
/// inside, so either face determines the other. Faces that are linked in this way share one unknown.
struct Sides(UnionFind);

impl Sides {
    /// Records, for each used edge, that exactly one of its two faces is inside. Returns `None` if these constraints
    /// contradict each other. In the union-find, item 2f stands for "face f is inside", and item 2f + 1 for "face f is
    /// outside". Two items are joined if their statements are equivalent.
    fn new(graph: &Contracted) -> Option<Self> {
        let mut same = UnionFind::new(2 * graph.sides.len());
        for [a, b] in graph.opposite_faces() {
            if same.find(2 * a) == same.find(2 * b) {
                return None;
            }
            same.join(2 * a, 2 * b + 1);
            same.join(2 * a + 1, 2 * b);
        }
        Some(Self(same))
    }

    fn unknown(&mut self, face: u32) -> u32 {
        self.0.find(2 * face) / 2
    }

    /// Builds a parity equation about `faces`. If `is_odd` is true, the equation says that an odd number of these faces
    /// lie inside the route. If `is_odd` is false, it says that an even number lie inside.
    fn row(&mut self, faces: impl Iterator<Item = u32>, is_odd: bool, sources: Vec<u32>) -> Row {
        let items: Vec<u32> = faces.map(|face| self.0.find(2 * face)).collect();
        let is_odd = items.iter().fold(is_odd, |is_odd, item| is_odd != (item % 2 == 1));
        Row::new(items.into_iter().map(|item| item / 2).collect(), is_odd, sources)
    }
}

/// Contracts each group of pieces that is a room, and solves the equations of the resulting graph. `groups` maps each
/// piece to the first piece of its group.
fn decide(
    pieces: &Pieces,
    groups: &[u32],
    swept: &[(u32, PieceEquations)],
    meter: &mut Meter,
) -> Result<Decision, Stop> {
    let (plan, proposed) = (&pieces.plan, pieces.rooms(groups));
    meter.spend(2 * plan.passages.len())?;
    let stands_alone = |(piece, _): &&(u32, PieceEquations)| proposed[groups[*piece as usize] as usize].is_none();
    let doubtful: Vec<u32> =
        swept.iter().filter(stands_alone).filter(|(_, own)| own.is_doubtful).map(|own| own.0).collect();
    if doubtful.len() > Config::MOST_DOUBTFUL_FACES
        || doubtful.iter().any(|&piece| plan.size(piece) > Config::LARGEST_DOUBTFUL_PIECE)
    {
        return Ok(Decision::Silent);
    }
    let graph = Contracted::new(pieces, groups);
    meter.spend(12 * graph.edges.len())?;
    let swept = swept.iter().filter(|(piece, _)| !graph.is_in_a_room(*piece)).map(|(_, own)| own);
    let shares = swept.clone().flat_map(|own| own.share.iter().map(move |equation| (own, equation)));
    let of_exits = swept.flat_map(|own| own.exits.iter().map(move |equation| (own, equation)));
    let (share_count, equations) = (shares.clone().count(), shares.chain(of_exits).collect::<Vec<_>>());
    let (rest, uses_sum, mut sides) = match Sides::new(&graph) {
        None => (Row::new(Vec::new(), true, Vec::new()), false, None),
        Some(mut sides) => {
            let (rest, uses_sum) = eliminate(&graph, &mut sides, &equations, share_count, meter)?;
            (rest, uses_sum, Some(sides))
        }
    };
    let unplaced = (0..).zip(&pieces.board.ends).filter(|(_, end)| !is_placed(&graph, end));
    let unplaced = unplaced.min_by_key(|(_, end)| end.places.count_ones(..));
    let is_apart = matches!(graph.closing, Closing::NoCommonFace);
    if rest.is_contradiction() && unplaced.is_none() && !is_apart {
        let used = rest.sources.iter().map(|&source| equations[source as usize]);
        return Ok(Decision::Refuted(refutation(&graph, used, uses_sum)));
    }
    // Choose an edge to split on. The edge must be undecided, and must lie beside a face whose unknown is still in
    // `rest`, the reduced form of Grinberg's equation. A passage is preferred to an edge inside a piece.
    //
    // Also compute `weight`, which estimates how much of Grinberg's sum is undetermined. It is the total of:
    // - 1 for each unknown in `rest` that stands for a face beside an undecided passage;
    // - 1 for each doubtful piece, however many unknowns the piece contains;
    // - 1 if the two ends of a tour touch no common face.
    let (known, mut open_unknowns) = (pieces.board.known(), Vec::new());
    let mut deciding = None;
    for &(cell, way) in graph.edges.iter().filter(|&&(cell, way)| known.unused(cell).has(way)) {
        let Some([a, b]) = sides.as_mut().map(|sides| graph.beside((cell, way)).map(|face| sides.unknown(face))) else {
            break;
        };
        let is_passage = plan.piece_of(cell) != plan.piece_of(known.step(cell, way));
        for unknown in [a, b].into_iter().filter(|unknown| a != b && rest.unknowns.binary_search(unknown).is_ok()) {
            open_unknowns.extend(is_passage.then_some(unknown));
            let rank = (is_passage, unknown);
            deciding = deciding.filter(|&(best, _)| best >= rank).or(Some((rank, (cell, way))));
        }
    }
    open_unknowns.sort_unstable();
    open_unknowns.dedup();
    let weight = open_unknowns.len() + doubtful.len() + usize::from(is_apart);
    let doubt = match unplaced {
        Some((which, end)) => Some(SplitCondition::End(which, places_at(&graph, end).collect())),
        None if is_apart => way_on_from_an_end(&graph).map(SplitCondition::Edge),
        None => deciding.map(|(_, dart)| SplitCondition::Edge(dart)),
    };
    Ok(doubt
        .filter(|_| weight <= Config::MOST_DOUBTFUL_FACES)
        .map_or(Decision::Silent, |doubt| Decision::Doubtful(weight, doubt)))
}

/// Simplifies Grinberg's equation by Gaussian elimination, using the `equations` of the pieces.
///
/// Each of the first `shares` equations expresses the share of one piece in terms of its passages. Adding such an
/// equation to Grinberg's equation eliminates the faces in the interior of that piece. The remaining equations are
/// *constraints* on which passages a route uses. They are added only if that reduces the number of unknowns.
///
/// Returns `(row, uses_sum)`, where `uses_sum` says whether `row` was derived from Grinberg's equation:
///
/// - Normally, `row` is the simplified form of Grinberg's equation, and `uses_sum` is true.
/// - If the constraints contradict each other, `row` is the contradiction 0 = 1, and `uses_sum` is false.
fn eliminate(
    graph: &Contracted,
    sides: &mut Sides,
    equations: &[(&PieceEquations, &EdgeEquation)],
    shares: usize,
    meter: &mut Meter,
) -> Result<(Row, bool), Stop> {
    let faces =
        |equation: &EdgeEquation| equation.edges.iter().flat_map(|&dart| graph.beside(dart)).collect::<Vec<_>>();
    let mut echelon = Echelon::default();
    for (number, (_, equation)) in (0..).zip(equations).skip(shares) {
        let row = sides.row(faces(equation).into_iter(), equation.is_odd, vec![number]);
        if let Some(contradiction) = echelon.insert(row, meter)? {
            return Ok((contradiction, false));
        }
    }
    let shares = &equations[..shares];
    let all = counted_faces(graph).chain(shares.iter().flat_map(|(_, equation)| faces(equation)));
    let is_odd = shares.iter().fold(graph.vertices.is_multiple_of(4), |is_odd, (_, share)| is_odd != share.is_odd);
    let sum = sides.row(all, is_odd, (0..shares.len() as u32).collect());
    let reduced = echelon.reduce(sum.clone(), meter)?;
    Ok((if reduced.unknowns.len() < sum.unknowns.len() { reduced } else { sum }, true))
}

/// The faces that contribute to Grinberg's sum modulo 4. Every face has an even number of sides, so (sides − 2) is
/// nonzero modulo 4 only if the number of sides is a multiple of 4.
fn counted_faces(graph: &Contracted) -> impl Iterator<Item = u32> {
    (0..).zip(&graph.sides).filter(|&(_, &sides)| sides > 0 && sides % 4 == 0).map(|(face, _)| face)
}

/// Returns the squares of `end.places` that are contracted to the same vertex as `end.cell`. The equations assume that
/// the tour ends on `end.cell`, but they still hold if it ends on one of these squares instead.
fn places_at(graph: &Contracted, end: &TourEnd) -> impl Iterator<Item = Cell> {
    end.places.ones().map(|index| Cell(index as u32)).filter(|&place| graph.vertex(place) == graph.vertex(end.cell))
}

fn is_placed(graph: &Contracted, end: &TourEnd) -> bool {
    places_at(graph, end).count() == end.places.count_ones(..)
}

/// Chooses an edge to split on when the two ends of a tour touch no common face. Grinberg's theorem needs such a face,
/// so that an extra edge across the face can close the tour into a cycle.
///
/// The chosen edge is undecided, and would extend the path of used edges that starts at one end. As that path grows,
/// the other edges of its squares are ruled out, so the faces beside the path merge. Eventually one face touches both
/// ends.
fn way_on_from_an_end(graph: &Contracted) -> Option<Dart> {
    let board = graph.pieces.board;
    let (known, leaving) =
        (board.known(), |vertex: Vertex| graph.darts().filter(move |dart| graph.vertex(dart.0) == vertex));
    let largest_face =
        |end: &&TourEnd| leaving(graph.vertex(end.cell)).map(|dart| graph.sides[graph.face(dart) as usize]).max();
    let end = board.ends.iter().min_by_key(largest_face)?.cell;
    let onward = |&(cell, way): &Dart| {
        let next = known.step(cell, way);
        known.used(next).find(|&onward| onward != way.opposite()).map(|onward| (next, onward))
    };
    let path = std::iter::successors(known.used(end).next().map(|way| (end, way)), onward);
    let tip = path.last().map_or(end, |(cell, way)| known.step(cell, way));
    let exit = leaving(graph.vertex(tip)).find(|&(cell, way)| known.unused(cell).has(way));
    exit.or(known.unused(tip).next().map(|way| (tip, way)))
}

fn refutation<'a>(
    graph: &Contracted,
    used: impl Iterator<Item = (&'a PieceEquations, &'a EdgeEquation)>,
    uses_sum: bool,
) -> ParityEquations {
    let (board, known) = (graph.pieces.board, graph.pieces.board.known());
    let equation = |(piece, equation): (&PieceEquations, &EdgeEquation)| Equation {
        squares: piece.order.iter().map(|&cell| known.square(cell)).collect(),
        edges: equation.edges.iter().map(|&(cell, way)| Edge::new(known.square(cell), way)).collect(),
        is_odd: equation.is_odd,
    };
    let mut steps = vec![None; graph.sides.len()];
    for (cell, direction) in graph.darts() {
        steps[graph.face((cell, direction)) as usize].get_or_insert(Exit { from: known.square(cell), direction });
    }
    let is_split = matches!(graph.closing, Closing::Splits { .. });
    let sum = GrinbergEquation {
        vertices: graph.vertices,
        extra: graph.extra,
        faces: graph.sides.iter().filter(|&&sides| sides > 0).count(),
        counted: counted_faces(graph).filter_map(|face| steps[face as usize]).collect(),
        closing: is_split.then(|| [0, 1].map(|which| known.square(board.ends[which].cell))),
    };
    ParityEquations {
        rooms: graph
            .room_cells()
            .into_iter()
            .map(|room| room.into_iter().map(|cell| known.square(cell)).collect())
            .collect(),
        sum: uses_sum.then_some(sum),
        equations: used.map(equation).collect(),
    }
}

/// Evaluates the equations on `route`, for tests. The first result says, for each equation of a piece, whether it
/// holds. The second result says whether Grinberg's equation holds, and is `None` if the ends of a tour touch no common
/// face.
#[cfg(test)]
pub fn hold_on(given: &Cover, board: &Narrowed, route: &Cover) -> Option<(Vec<bool>, Option<bool>)> {
    let (known, meter) = (board.known(), &mut crate::run::Options::default().meter());
    let plane = Plane::new(known, board.open_squares)?;
    let plan = FloorPlan::of_narrowed(given, known, |cell, way| plane.beside((cell, way)));
    let pieces = Pieces::new(board, plane, plan);
    let alone: Vec<u32> = pieces.plan.pieces().collect();
    let is_used = |&(cell, way): &Dart| route.used(cell).has(way);
    let (swept, _) = equations_of_pieces(&pieces, &alone, meter).unwrap();
    let equations = swept.iter().flat_map(|(_, own)| own.share.iter().chain(&own.exits));
    let hold = equations.map(|each| (each.edges.iter().filter(|edge| is_used(edge)).count() % 2 == 1) == each.is_odd);
    let graph = Contracted::new(&pieces, &alone);
    if let Closing::NoCommonFace = graph.closing {
        return Some((hold.collect(), None));
    }
    let Some(mut sides) = Sides::new(&graph) else { return Some((hold.collect(), Some(false))) };
    for edge in &graph.edges {
        let ([a, b], is_used) = (graph.beside(*edge), u32::from(is_used(edge)));
        sides.0.join(2 * a, 2 * b + is_used);
        sides.0.join(2 * a + 1, 2 * b + 1 - is_used);
    }
    let sum = sides.row(counted_faces(&graph), graph.vertices.is_multiple_of(4), Vec::new());
    Some((hold.collect(), Some(sum.unknowns.is_empty() && !sum.is_odd)))
}
