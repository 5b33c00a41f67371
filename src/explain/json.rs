//! An explanation as JSON, with every count and region that its argument rests on.

use serde::Serialize;
use serde::ser::SerializeMap;

use super::Explanation;
use crate::argument::{Argument, Deduction, Lemma, Reason, dead_ends_up_to, edges_from};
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

/// What it adds to the answer.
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

/// The evidence for this kind of reason.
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
            Argument::Crossings { room, pockets } => {
                let pockets = pockets.iter().zip(&room.groups).map(|(pocket, ways)| Pocket(&pocket.region, ways));
                entries!(map, "room": Lemma::Balance(room.clone()).to_json(board));
                entries!(map, "pockets": Pocket::list_to_json(&pockets.collect::<Vec<_>>(), board));
            }
            Argument::FaceParity(parity) => parity.fields(board, map)?,
            Argument::Tables(tables) => tables.fields(board, map)?,
            Argument::Cases(reasons) => {
                let cases: Vec<Case> = board.cases().zip(reasons).map(|(case, reason)| Case(case, reason)).collect();
                entries!(map, "cases": Case::list_to_json(&cases, board));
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

/// A part that hangs on one square.
impl Fields for (Square, Region) {
    fn fields<M: SerializeMap>(&self, board: &Board, map: &mut M) -> Result<(), M::Error> {
        entries!(map, "square": self.0, "region": self.1.to_json(board));
        Ok(())
    }
}

/// A board with one start or one end alone, and its reason.
struct Case<'a>(Board, &'a Reason);

impl Fields for Case<'_> {
    fn fields<M: SerializeMap>(&self, _: &Board, map: &mut M) -> Result<(), M::Error> {
        let (Self(case, reason), [start, end]) = (self, self.0.ends().fixed);
        entries!(map, "start": start, "end": end, "reason": reason.kind(), "evidence": reason.to_json(case));
        Ok(())
    }
}

struct Pocket<'a>(&'a Region, &'a [Edge]);

impl Fields for Pocket<'_> {
    fn fields<M: SerializeMap>(&self, board: &Board, map: &mut M) -> Result<(), M::Error> {
        entries!(map, "region": self.0.to_json(board), "ways": self.1);
        Ok(())
    }
}
