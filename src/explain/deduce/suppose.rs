//! Finds hints of the form "suppose that this edge is used (or ruled out); then a contradiction follows". The search
//! has three stages, so that the easiest hints are found first. A stage runs only if the earlier stages refute nothing.
//!
//! 1. Refute a supposition by forced moves (unit propagation) alone.
//! 2. Also use counting arguments on regions (sets of open squares). The numbers of white and black squares in a region
//!    constrain which of the edges that leave the region can be used.
//! 3. Also allow further suppositions, nested inside the first.

use std::collections::BTreeMap;

use super::border::Fact;
use super::knowledge::{Cause, Derivation, Knowledge};
use super::plan::{Argued, ArgumentPlan};
use super::probe::Prober;
use super::shorten::Shortener;
use crate::board::{Board, Rectangle, Region};
use crate::graph::Cover;
use crate::random::Random;
use crate::run::{Config, Meter, Stop};

/// Refutes up to `wanted` of the suppositions in `candidates`, and returns each with its refutation. Each candidate
/// says that one edge is used, or that it is ruled out. A refutation may make further suppositions, nested at most
/// `deepest` levels deep. `cover` is a cycle cover (2-factor) that agrees with the edges decided so far.
pub fn easiest_suppositions(
    board: &Board,
    cover: &Cover,
    candidates: &[Fact],
    wanted: usize,
    deepest: usize,
    knowledge: &mut Knowledge,
    meter: &mut Meter,
) -> Result<Vec<(Fact, Derivation)>, Stop> {
    let mut found = Vec::new();
    for &fact in candidates {
        found.extend(ArgumentPlan { supposed: Some(fact), ..ArgumentPlan::default() }.follow(knowledge, meter)?);
    }
    let mut shortener = Shortener { board, archive: Vec::new(), random: Random::new(0) };
    let neighbourhoods = neighbourhoods(board, cover, candidates);
    for depth in 0..=deepest {
        if !found.is_empty() {
            break;
        }
        for (frame, facts) in &neighbourhoods {
            let mut prober = Prober::within(
                board,
                Region::from_sorted(frame.squares().filter(|&at| board.is_open(at))),
                cover,
                meter,
            )?;
            meter.spend(Config::STEPS_PER_DECISION * frame.squares().count())?;
            for plan in plans(&mut prober, facts, depth, knowledge, meter)? {
                shortener.archive.extend(plan.borders.iter().cloned());
                found.extend(plan.follow(knowledge, meter)?);
            }
            if found.len() >= wanted {
                break;
            }
        }
    }
    found.sort_by_key(|argued| argued.difficulty);
    found.truncate(wanted.max(Config::SUPPOSITIONS_SHORTENED));
    for argued in
        found.iter_mut().filter(|argued| !argued.plan.borders.is_empty() || !argued.plan.suppositions.is_empty())
    {
        // Let `shorten` spend at most a quarter of the remaining work budget. If the whole budget ran out, this
        // function would fail and lose every refutation that it has found.
        let until = meter.steps() + Config::SHORTENING_STEPS.min(meter.left() / 4);
        shortener.prune(argued, knowledge, meter)?;
        shortener.shorten(argued, Config::SHORTENING_PATIENCE, until, knowledge, meter)?;
    }
    found.sort_by_key(|argued| argued.difficulty);
    let refuted = |Argued { plan, deductions, grounds, .. }| Some((plan.supposed?, Derivation { deductions, grounds }));
    Ok(found.into_iter().take(wanted).filter_map(refuted).collect())
}

/// Divides the board into tiles, and groups the candidates by tile. Returns each group with a rectangle, which is the
/// tile plus a margin. To refute the group's candidates, the search looks only at regions inside that rectangle. A
/// small board is a single tile.
fn neighbourhoods(board: &Board, cover: &Cover, candidates: &[Fact]) -> Vec<(Rectangle, Vec<Fact>)> {
    if board.open_count() <= Config::WHOLE_ZONE {
        return vec![(board.frame(), candidates.to_vec())];
    }
    let (side, mut tiles) = (Config::SUPPOSING_TILE, BTreeMap::<_, Vec<Fact>>::new());
    for &fact in candidates {
        let at = cover.square(fact.cell);
        tiles.entry((at.y / side, at.x / side)).or_default().push(fact);
    }
    let around =
        |(row, column)| Rectangle { x: column * side, y: row * side, width: side, height: side }.grown(side / 2, board);
    tiles.into_iter().map(|(tile, facts)| (around(tile), facts)).collect()
}

/// Finds plans for refuting some of `facts`. A plan lists the regions and the further suppositions that one refutation
/// uses. These suppositions are nested at most `depth` levels deep.
fn plans(
    prober: &mut Prober,
    facts: &[Fact],
    depth: usize,
    knowledge: &mut Knowledge,
    meter: &mut Meter,
) -> Result<Vec<ArgumentPlan>, Stop> {
    let (tried, enough) = match depth {
        0 => (prober.failing(facts, knowledge, meter)?, Config::FAILURES_COMPARED),
        _ => (by_consequences(facts, knowledge, meter)?, 1),
    };
    let mut plans = Vec::new();
    for fact in tried {
        plans.extend(prober.plan_against(fact, depth, knowledge, meter)?);
        if plans.len() >= enough {
            break;
        }
    }
    Ok(plans)
}

/// Sorts `facts` by the number of edges that propagation decides once the fact is assumed, largest first. A fact that
/// decides more edges leaves a smaller problem to refute.
fn by_consequences(facts: &[Fact], knowledge: &mut Knowledge, meter: &mut Meter) -> Result<Vec<Fact>, Stop> {
    let (began, mut ranked) = (knowledge.time(), Vec::new());
    for &fact in facts {
        knowledge.enter([fact], &Cause::Assumed, meter)?;
        ranked.push((std::cmp::Reverse(knowledge.time()), fact));
        knowledge.undo(began);
    }
    ranked.sort_by_key(|&(forced, _)| forced);
    Ok(ranked.into_iter().map(|(_, fact)| fact).collect())
}
