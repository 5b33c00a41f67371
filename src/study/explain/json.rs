//! A reason as JSON, with every count and region that its argument rests on.

use serde_json::{Value, json};

use crate::argument::{Argument, Lemma, Reason, dead_ends_up_to, edges_from};
use crate::board::Board;

impl Reason {
    /// The fields of this kind of reason.
    pub(crate) fn evidence(&self, board: &Board) -> Value {
        match self.argument() {
            Argument::TooFewSquares => json!({"open": board.open_count()}),
            Argument::BadLine { square, .. } => {
                let lines: Vec<_> = board.lines().filter(|line| line.ends().contains(square)).collect();
                json!({"square": square, "lines": lines})
            }
            Argument::ColourCount(tally) => json!(tally),
            Argument::DeadEnd(square) => {
                let mut facts = json!({"square": square, "neighbours": board.neighbours(*square).collect::<Vec<_>>()});
                if board.goal().is_tour() {
                    facts["dead_ends"] = json!(dead_ends_up_to(board, *square).squares().collect::<Vec<_>>());
                }
                facts
            }
            Argument::SeparateParts { part, parts } => json!({"parts": parts, "region": part.to_json(board)}),
            Argument::CutEdge { edge, side } => json!({"edge": edge, "region": side.to_json(board)}),
            Argument::CutSquare { square, side } => json!({"square": square, "region": side.to_json(board)}),
            Argument::Pendants(parts) => {
                let parts = parts.iter().map(|(square, side)| json!({"square": square, "region": side.to_json(board)}));
                let parts: Vec<Value> = parts.collect();
                json!({"square": parts[0]["square"], "region": parts[0]["region"], "parts": parts})
            }
            Argument::ForcedLoop { ring, steps } => json!({"region": ring.to_json(board), "steps": steps}),
            Argument::RegionSurplus { region, colour } => {
                let exits = edges_from(&region.exits(board), *colour);
                json!({"region": region.to_json(board), "colour": colour, "exits": exits})
            }
            Argument::Crossings { room, pockets } => {
                let pockets = pockets.iter().zip(&room.groups);
                let pockets =
                    pockets.map(|(pocket, ways)| json!({"region": pocket.region.to_json(board), "ways": ways}));
                json!({"room": Lemma::Balance(room.clone()).to_json(board), "pockets": pockets.collect::<Vec<_>>()})
            }
            Argument::FaceParity(parity) => parity.to_json(board),
            Argument::Exhausted => json!({}),
            Argument::Search { core, minimal } => {
                let lemmas: Vec<Value> = core.lemmas.iter().map(|lemma| lemma.to_json(board)).collect();
                json!({"window": core.window.to_json(board), "lemmas": lemmas, "minimal": minimal})
            }
        }
    }
}
