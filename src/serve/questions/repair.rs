//! Answers the page's request for a repair: the fewest squares to block or open so that the board has a circuit or
//! tour.

use std::time::Instant;

use serde::Deserialize;
use serde_json::{Value, json};

use crate::board::Board;
use crate::repair::{Edit, RepairOptions, repair_with_progress};
use crate::run::Options;
use crate::serve::limits;
use crate::serve::numbering::Numbering;
use crate::serve::refusal::Refusal;
use crate::serve::reply::Reply;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Only {
    Block,
    Open,
}

/// Repairs `board`, ignoring the edges that the user has marked as used or unused. The search has a larger time budget
/// if `longer` is set.
pub fn repair(
    board: Board,
    only: Option<Only>,
    longer: bool,
    options: &Options,
    reply: &Reply,
) -> Result<Value, Refusal> {
    let budget = limits::REPAIR_BUDGETS[usize::from(longer)];
    let allowed = RepairOptions::default().budget(budget);
    let allowed = match only {
        Some(Only::Block) => allowed.only(Edit::Block),
        Some(Only::Open) => allowed.only(Edit::Open),
        None => allowed,
    };
    let (board, mut told_at) = (board.with_given_edges([]), Instant::now());
    let repair = repair_with_progress(&board, &allowed, options, &mut |progress| {
        if told_at.elapsed() > limits::FRAME_INTERVAL {
            reply.part(&json!({"stage": progress.to_string()}));
            told_at = Instant::now();
        }
    })?;
    let numbering = Numbering::of(&board);
    Ok(json!({
        "block": numbering.squares(repair.blocked().iter().copied()),
        "open": numbering.squares(repair.opened().iter().copied()),
        "least": repair.lower_bound(),
        "route": numbering.route(repair.circuit()),
        "budget": budget.as_secs_f64(),
    }))
}
