//! Whether the edges that some cover uses hold the board together.
//!
//! Direct each unused edge from white to black and each used edge from black to white. An edge can
//! change exactly when it lies on a directed cycle, which Kosaraju's two searches find.

use crate::board::{Board, Region};
use crate::solve::auto;
use crate::solve::cover::{Cell, Cover, Ways};
use crate::solve::meter::Stop;
use crate::solve::run::Run;

/// False also if the board has no cover.
pub fn usable_edges_connect(board: &Board, run: &mut Run) -> Result<bool, Stop> {
    let (Ok(flow), Some(start)) = (auto::counting(board, run)?, board.start()) else { return Ok(false) };
    let cover = flow.cover;
    run.meter.spend(6 * cover.len())?;
    let component = components(&cover);
    let usable = |square, direction| {
        let cell = cover.cell(square);
        cover.used(cell).has(direction) || component[cell.index()] == component[cover.step(cell, direction).index()]
    };
    Ok(Region::reachable(board, start, usable).len() == board.open_count())
}

/// For each cell, one cell of its strongly connected component.
fn components(cover: &Cover) -> Vec<Option<Cell>> {
    let arcs =
        |cell: Cell, backward: usize| if cell.parity() == backward { cover.unused(cell) } else { cover.used(cell) };
    let (mut seen, mut finished) = (vec![false; cover.len()], Vec::new());
    let mut path: Vec<(Cell, Ways)> = Vec::new();
    let mut enter = |cell: Cell| (!std::mem::replace(&mut seen[cell.index()], true)).then(|| (cell, arcs(cell, 0)));
    for root in cover.cells() {
        path.extend(enter(root));
        while let Some((cell, untried)) = path.last_mut() {
            match untried.next().map(|direction| cover.step(*cell, direction)) {
                Some(next) => path.extend(enter(next)),
                None => finished.extend(path.pop().map(|(cell, _)| cell)),
            }
        }
    }
    let (mut component, mut waiting) = (vec![None; cover.len()], Vec::new());
    for &root in finished.iter().rev() {
        waiting.push(root);
        while let Some(cell) = waiting.pop() {
            if component[cell.index()].is_none() {
                component[cell.index()] = Some(root);
                waiting.extend(arcs(cell, 1).map(|direction| cover.step(cell, direction)));
            }
        }
    }
    component
}
