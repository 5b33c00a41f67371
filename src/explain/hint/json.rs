//! Writes a hint or a worked solution as JSON.

use serde::Serialize;
use serde::ser::SerializeMap;

use super::{Hint, HintStatus};
use crate::argument::Deduction;
use crate::board::{Board, Fields, Joined, Route, entries};
use crate::explain::account::Account;

impl Hint<'_> {
    /// The JSON that `hint --format json` prints. `number` is the board's position in the input.
    pub fn to_json(&self, number: usize) -> impl Serialize {
        Joined(serde_json::json!({"board": number}), Fields::to_json(self, self.board))
    }
}

impl HintStatus {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Step => "step",
            Self::Solved => "solved",
            Self::Mistake => "mistake",
            Self::Ambiguous => "ambiguous",
            Self::Unsolvable => "unsolvable",
            Self::Unknown(_) => "unknown",
        }
    }
}

impl Fields for Hint<'_> {
    fn fields<M: SerializeMap>(&self, board: &Board, map: &mut M) -> Result<(), M::Error> {
        entries!(map, "status": self.status.name());
        if let Some(grade) = self.grade() {
            entries!(map, "grade": grade.name());
        }
        entries!(map, "text": self.sentences().join("\n"));
        if let Some(explanation) = &self.explanation {
            if let Some(Account { board, reason, .. }) = &explanation.account {
                entries!(map, "reason": reason.kind(), "evidence": reason.to_json(board));
            }
            return explanation.blame.iter().try_for_each(|blame| map.serialize_entry("blame", &blame.to_json(board)));
        }
        let given = Deduction::of_given_edges(board);
        let all: Vec<_> = given.iter().chain(&self.deductions).map(|each| each.to_json(board)).collect();
        entries!(map, "deductions": all);
        match &self.routes[..] {
            [] => Ok(()),
            [only] => only.fields(board, map),
            several => map.serialize_entry("routes", &Route::list_to_json(several, board)),
        }
    }
}

/// A route has the same fields here as in the JSON that `solve` prints.
impl Fields for Route {
    fn fields<M: SerializeMap>(&self, board: &Board, map: &mut M) -> Result<(), M::Error> {
        entries!(map, "start": self.start());
        if board.goal().is_tour() {
            entries!(map, "end": self.end());
        }
        entries!(map, "moves": self.to_string());
        Ok(())
    }
}
