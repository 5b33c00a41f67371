//! A reason as JSON, with every count and region that its argument rests on.

use serde_json::{Value, json};

use super::Why;
use crate::board::Board;
use crate::solve::Lemma;

impl Why {
    /// The fields of this kind of reason.
    pub fn to_json(&self, board: &Board) -> Value {
        match self {
            Self::TooFewSquares => json!({"open": board.open_count()}),
            Self::ColourCount(tally) => json!(tally),
            Self::DeadEnd(square) => {
                json!({"square": square, "neighbours": board.neighbours(*square).collect::<Vec<_>>()})
            }
            Self::SeparateParts { parts, smallest } => json!({"parts": parts, "region": smallest.to_json(board)}),
            Self::CutEdge { edge, side } => json!({"edge": edge, "region": side.to_json(board)}),
            Self::CutSquare { square, side } => json!({"square": square, "region": side.to_json(board)}),
            Self::ForcedLoop { ring, steps } => json!({"region": ring.to_json(board), "steps": steps}),
            Self::RegionSurplus { region, colour, exits } => {
                json!({"region": region.to_json(board), "colour": colour, "exits": exits})
            }
            Self::Crossings { room, pockets } => {
                let pockets = pockets.iter().zip(&room.groups);
                let pockets =
                    pockets.map(|(pocket, ways)| json!({"region": pocket.region.to_json(board), "ways": ways}));
                json!({"room": Lemma::Balance(room.clone()).to_json(board), "pockets": pockets.collect::<Vec<_>>()})
            }
            Self::Search { core, minimal } => {
                let lemmas: Vec<Value> = core.lemmas.iter().map(|lemma| lemma.to_json(board)).collect();
                json!({"window": core.window.to_json(board), "lemmas": lemmas, "minimal": minimal})
            }
        }
    }
}
