//! Tests of the local search that turns a cycle cover (2-factor) into a single loop.
//!
//! A *barrier* is an unused edge that no 2-opt swap can bring into the cover. Each barrier corresponds to an edge of
//! the planar dual, and the search maintains a spanning forest of these dual edges. If a barrier is not in the forest,
//! it closes a cycle of barriers. Such a cycle cuts the board in two. The field `closers` counts the cycle-closing
//! barriers.

use super::*;
use crate::board::Board;
use crate::flow::find_cover;
use crate::graph::UnionFind;
use crate::run::Options;
use crate::testing::*;

fn cover_of(board: &Board) -> Option<Cover> {
    if !crate::engine::at_a_glance(board).unwrap().is_open() {
        return None;
    }
    find_cover(board, &mut Options::default().meter()).unwrap().found().map(|flow| flow.cover)
}

/// The number of connected components that the board would have if all its barriers were removed.
fn components(cover: &Cover) -> usize {
    let mut joined = UnionFind::new(cover.len());
    let mut components = cover.cells().filter(|&cell| cover.directions(cell).size() > 0).count();
    for (cell, way) in cover.cells().flat_map(|cell| cover.directions(cell).map(move |way| (cell, way))) {
        if cover.used(cell).has(way) || [1, 3].iter().any(|&turn| cover.swap_at(cell, way.turned(turn), way).is_some())
        {
            components -= usize::from(joined.join(cell.0, cover.step(cell, way).0));
        }
    }
    components
}

#[test]
fn moves_keep_a_cover_and_each_closer_stands_for_a_component() {
    let (mut kept, mut gained) = (0, 0);
    let lattices = [load("hard/knights-130x110.txt"), rings([5, 5], 3, 2)];
    for (seed, board) in (0..).zip(tight_questions(150).chain(thin(150)).chain(lattices)) {
        let Some(mut cover) = cover_of(&board) else { continue };
        let mut barriers = Barriers::new(Dual::new(&cover), Random::new(seed));
        // Each cycle-closing barrier adds one component, so normally `components` = `closers` + 1. If the board is
        // disconnected or has a bridge, there can be more components, but such a board has no route.
        let apart = components(&cover) - barriers.forest.closers;
        assert!(apart == 1 || !is_solvable(&board, &Options::default()), "{board:?}");
        for _ in 0..barriers.dual.edge_count().min(40) {
            let (edge, shift) = (barriers.random.below(barriers.dual.edge_count()), any_shift(&mut barriers.random));
            barriers.force_move(edge as u32, shift, 4);
            let before = barriers.forest.closers;
            barriers.closers().first().into_iter().for_each(|&closer| barriers.switch_to(closer));
            for _ in 0..20 {
                let Barriers { dual, random, cycle, .. } = &mut barriers;
                let edge = random.pick(cycle).unwrap_or(random.below(dual.edge_count()) as u32);
                let shift = any_shift(random);
                kept += usize::from(barriers.try_move(edge, shift, Reach { holes: 6, extensions: 3 }));
                assert!(barriers.cycle.iter().all(|&edge| barriers.dual.is_barrier(edge)), "{board:?}");
            }
            barriers.closers().into_iter().for_each(|closer| barriers.switch_to(closer));
            barriers.dual.write_to(&mut cover);
            assert!(cover.is_complete() && board.lines().all(|line| cover.has(line)), "{board:?}");
            assert_eq!(barriers.forest.closers + apart, components(&cover), "{board:?}");
            gained += before.checked_sub(barriers.forest.closers).unwrap();
        }
    }
    assert!(kept > 2000 && gained > 50, "{kept} {gained}");
}

#[test]
fn it_finds_only_routes_of_brute_force_and_nearly_always_one() {
    let (mut tried, mut found, mut refused) = (0, 0, 0);
    let tight = (0..100).map(|seed| generate(UNIQUE, 7, 8, seed));
    for board in tight.chain(questions(3000, 6).filter(|board| !board.ends().has_cases())) {
        let Some(mut first) = cover_of(&board) else { continue };
        let meter = &mut Options::default().meter();
        if Merger::new(&first).merge_all(&mut first, meter).unwrap().is_empty() {
            continue;
        }
        let routes = all_routes(&board);
        for start in [Start::AsItIs, Start::Harmonic { runs: 2 }] {
            let mut cover = first.clone();
            let is_route = cross_barriers(&mut cover, start, 20_000, meter).unwrap() == 0;
            assert!(!is_route || routes.contains(&pairs_of(&cover.route(&board).unwrap())), "{start:?} {board:?}");
            // The search never moves the ends of a tour. If an end is not fixed, the initial cover might put it on a
            // square where no tour ends. So the search is not expected to solve a board with such an end.
            let is_within_reach = !routes.is_empty() && !board.ends().any_free();
            tried += usize::from(is_within_reach);
            found += usize::from(is_within_reach && is_route);
            refused += usize::from(routes.is_empty());
        }
    }
    assert!(tried > 20 && 10 * found >= 9 * tried && refused > 20, "{found} of {tried}, {refused}");
}
