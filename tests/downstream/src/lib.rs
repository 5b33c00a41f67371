//! Reads a URL, solves, explains, proves and verifies, as another crate would.
#![cfg(test)]

use rooktour::{Board, Certificate, Goal, Options, ReasonKind, Verdict, explain, prove, solve, verify};

#[test]
fn the_library_works_without_the_command() -> Result<(), Box<dyn std::error::Error>> {
    let options = Options::default();
    let puzzle: Board = "https://puzz.link/p?simpleloop/8/6/4g044o001g".parse()?;
    assert!(matches!(solve(&puzzle, &options), Verdict::Solvable(circuit) if circuit.moves().len() == puzzle.open_count()));

    let knot: Board = include_str!("../../../fixtures/hard/buried-knot.url").parse()?;
    let explanation = explain(&knot, &options);
    assert!(matches!(explanation.verdict(), Verdict::Unsolvable(why) if why.kind() == ReasonKind::Search));

    let file = prove(&knot, &options)?.ok_or("it has no circuit")?.to_string();
    let proved = verify(&Certificate::read_all("knot.cert", file.as_bytes())?[0], &options)?;
    assert!(proved.has_no_circuit(&knot) && !proved.has_no_circuit(&puzzle));
    let tour = knot.with_goal(Goal::Tour { any_start: true, end: None })?;
    assert!(matches!(solve(&tour, &options), Verdict::Solvable(route) if route.start() != route.end()));
    Ok(())
}
