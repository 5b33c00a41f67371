//! The JSON form of an explanation of why a board has no route. It includes every count and every region that the
//! argument uses.

use serde::Serialize;
use serde::ser::SerializeMap;

use super::Explanation;
use crate::argument::{Argument, Deduction, Leaf, Lemma, Reason, Supposition, dead_ends_up_to, edges_from};
use crate::board::{Board, Edge, Fields, Joined, Region, Square, entries};
use crate::format::answer_to_json;

impl Explanation<'_> {
    /// What `explain --format json` prints for board `number`.
    pub fn to_json(&self, number: usize) -> impl Serialize {
        let mut answer = answer_to_json(number, self.board, &self.verdict);
        if self.account.is_some() {
            answer["text"] = self.sentences().join("\n").into();
        }
        Joined(answer, Fields::to_json(self, self.board))
    }
}

/// The fields that an explanation adds to the JSON that `solve` prints.
impl Fields for Explanation<'_> {
    fn fields<M: SerializeMap>(&self, board: &Board, map: &mut M) -> Result<(), M::Error> {
        let Some(account) = &self.account else { return Ok(()) };
        entries!(map, "evidence": account.reason.to_json(&account.board));
        if let Some(blame) = &self.blame {
            entries!(map, "blame": blame.to_json(board));
        }
        if let Some(found) = &account.deductions {
            entries!(map, "deductions": found.as_ref().ok().map(|list| Deduction::list_to_json(list, board)));
        }
        Ok(())
    }
}

/// The `evidence` object, whose fields depend on the kind of reason.
impl Fields for Reason {
    fn fields<M: SerializeMap>(&self, board: &Board, map: &mut M) -> Result<(), M::Error> {
        match self.argument() {
            Argument::TooFewSquares => entries!(map, "open": board.open_count()),
            Argument::BadLine { square, .. } => {
                let lines: Vec<_> = board.lines().filter(|line| line.ends().contains(square)).collect();
                entries!(map, "square": square, "lines": lines);
            }
            Argument::ColourCount(tally) => entries!(map, "white": tally.white, "black": tally.black),
            Argument::DeadEnd(square) => {
                entries!(map, "square": square, "neighbours": board.neighbours(*square).collect::<Vec<_>>());
                if board.goal().is_tour() {
                    entries!(map, "dead_ends": dead_ends_up_to(board, *square).squares().collect::<Vec<_>>());
                }
            }
            Argument::SeparateParts { part, parts } => entries!(map, "parts": parts, "region": part.to_json(board)),
            Argument::CutEdge { edge, side } => entries!(map, "edge": edge, "region": side.to_json(board)),
            Argument::CutSquare { square, side } => entries!(map, "square": square, "region": side.to_json(board)),
            Argument::Pendants(parts) => {
                parts[0].fields(board, map)?;
                entries!(map, "parts": Fields::list_to_json(parts, board));
            }
            Argument::ForcedLoop { region, steps } => entries!(map, "region": region.to_json(board), "steps": steps),
            Argument::RegionSurplus { region, colour } => {
                let exits = edges_from(&region.exits(board), *colour);
                entries!(map, "region": region.to_json(board), "colour": colour, "exits": exits);
            }
            Argument::Crossings { hall, pockets } => {
                let pockets = pockets.iter().zip(&hall.groups).map(|(pocket, group)| Pocket(&pocket.region, group));
                entries!(map, "room": Lemma::Balance(hall.clone()).to_json(board));
                entries!(map, "pockets": Pocket::list_to_json(&pockets.collect::<Vec<_>>(), board));
            }
            Argument::GrinbergSum(parity) => parity.fields(board, map)?,
            Argument::Tables(tables) => tables.fields(board, map)?,
            Argument::Cases(cases) => {
                let forced = cases.forced.as_ref().unwrap_or(board);
                let each: Vec<Case> =
                    cases.leaves().map(|(suppositions, leaf)| Case { suppositions, leaf, forced }).collect();
                entries!(map, "forced": Known { narrowed: forced, before: board }.to_json(board), "cases": Case::list_to_json(&each, board));
            }
            Argument::ParityEquations(parity) => parity.fields(board, map)?,
            Argument::ForcedConflict(square) => {
                entries!(map, "window": Region::default().to_json(board), "lemmas": [(); 0], "minimal": false, "conflict": square)
            }
            Argument::Exhausted => {}
            Argument::Search { core, minimal } => {
                core.fields(board, map)?;
                entries!(map, "minimal": minimal);
            }
        }
        Ok(())
    }
}

/// A square that is a cut vertex, and the region that it separates from the rest of the board.
impl Fields for (Square, Region) {
    fn fields<M: SerializeMap>(&self, board: &Board, map: &mut M) -> Result<(), M::Error> {
        entries!(map, "square": self.0, "region": self.1.to_json(board));
        Ok(())
    }
}

/// The difference between two states of a board: `before` is the earlier state, and `narrowed` is the state after some
/// deductions or assumptions. The JSON lists the edges that are newly known to be used (`lines`) and newly ruled out
/// (`crosses`). For a tour, the JSON also lists the squares on which the ends may lie.
struct Known<'a> {
    narrowed: &'a Board,
    before: &'a Board,
}

impl Fields for Known<'_> {
    fn fields<M: SerializeMap>(&self, _: &Board, map: &mut M) -> Result<(), M::Error> {
        let Self { narrowed, before } = self;
        let lines: Vec<Edge> = narrowed.lines().filter(|&line| !before.has_line(line)).collect();
        let crosses: Vec<Edge> =
            narrowed.crosses().filter(|cross| before.has_edge(cross.first, cross.direction)).collect();
        entries!(map, "lines": lines, "crosses": crosses);
        if narrowed.goal().is_tour() {
            entries!(map, "starts": narrowed.first_squares().collect::<Vec<_>>(), "ends": narrowed.last_squares().collect::<Vec<_>>());
        }
        Ok(())
    }
}

/// One case of an argument by cases. `forced` is the board with all the deductions that were made before the case
/// split.
struct Case<'a> {
    suppositions: Vec<&'a Supposition>,
    leaf: &'a Leaf,
    forced: &'a Board,
}

impl Fields for Case<'_> {
    fn fields<M: SerializeMap>(&self, _: &Board, map: &mut M) -> Result<(), M::Error> {
        let Leaf { board, reason } = self.leaf;
        let ([start, end], suppositions) = (board.ends().fixed, Fields::list_to_json(&self.suppositions, board));
        entries!(map, "suppose": suppositions, "start": start, "end": end);
        Known { narrowed: board, before: self.forced }.fields(board, map)?;
        entries!(map, "reason": reason.kind(), "evidence": reason.to_json(board));
        Ok(())
    }
}

impl Fields for &Supposition {
    fn fields<M: SerializeMap>(&self, board: &Board, map: &mut M) -> Result<(), M::Error> {
        match self {
            Supposition::Edge(edge) => entries!(map, "edge": edge),
            Supposition::End(which, region) => {
                entries!(map, "end": ["first", "last", "either"][*which as usize], "region": region.to_json(board));
            }
        }
        Ok(())
    }
}

/// One of the `pockets` (side regions) of an [`Argument::Crossings`], and a set of edges. The route cannot visit the
/// pocket without using at least one of these edges.
struct Pocket<'a>(&'a Region, &'a [Edge]);

impl Fields for Pocket<'_> {
    fn fields<M: SerializeMap>(&self, board: &Board, map: &mut M) -> Result<(), M::Error> {
        entries!(map, "region": self.0.to_json(board), "ways": self.1);
        Ok(())
    }
}
