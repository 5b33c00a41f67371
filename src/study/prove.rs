//! Making certificates.
//!
//! The default engine's refutation is cut down to what it needs. The verifier's own derivation
//! turns that into clauses, and a fresh solver refutes those once more to get a clausal proof.

use super::minimise::minimise;
use crate::board::{Board, Colour, Edge, Exit, Region};
use crate::certificate::{self, Certificate, Lemma as Claim, Shade};
use crate::solve::{self, Engine, Lemma, Options, Stop, sat};

/// The steps for cutting a refutation down, besides twice what it took to find.
const TRIMMING_STEPS: u64 = 3_000_000;

/// A verified certificate that `board` has no circuit, or `None` if it has one.
pub fn prove(board: &Board, options: &Options) -> Result<Option<Certificate>, Stop> {
    let mut run = options.begin();
    let Err(reason) = solve::decide(board, Engine::Auto, &mut run)? else { return Ok(None) };
    let mut certificate = Certificate::about(board);
    match reason.refutation(board) {
        None => certificate.lemmas.push(Claim::TooFewSquares),
        Some(refutation) => {
            let (core, _) = minimise(board, refutation, TRIMMING_STEPS + 2 * run.meter.steps(), &mut run)?;
            certificate.window = core.window.squares().map(|square| [square.x, square.y]).collect();
            certificate.lemmas = core.lemmas.iter().map(|lemma| claim(board, lemma)).collect();
        }
    }
    let formula = certificate::derive(board, &certificate).map_err(|_| Stop::Fault)?;
    let proof = sat::refute(formula.clauses.iter().map(Vec::as_slice), &mut run)?.ok_or(Stop::Fault)?;
    let literals =
        |line: &str| line.split(' ').filter_map(|word| word.parse().ok()).filter(|&number| number != 0).collect();
    certificate.proof = proof.lines().filter(|line| !line.starts_with('d')).map(literals).collect();
    certificate::verify(&certificate).map_err(|_| Stop::Fault)?;
    Ok(Some(certificate))
}

fn claim(board: &Board, lemma: &Lemma) -> Claim {
    let areas = |region: &Region| region.rectangles(board).iter().map(|r| [r.x, r.y, r.width, r.height]).collect();
    let Lemma::Balance(balance) = lemma else { return Claim::Leaves { region: areas(lemma.region()) } };
    let outward = |&edge: &Edge| {
        let exit = Exit::along(edge, balance.colour);
        [exit.from, exit.to()].map(|end| [end.x, end.y])
    };
    let counted = balance.groups.iter().filter(|_| balance.at_most >= 0);
    Claim::Balance {
        region: areas(&balance.region),
        colour: if balance.colour == Colour::White { Shade::White } else { Shade::Black },
        at_most: balance.at_most,
        groups: counted.map(|group| group.iter().map(outward).collect()).collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;
    use crate::solve::lemma::{Balance, Leaves};
    use crate::study::generate::Family;

    /// No proof, however it is made, can refute a formula that is satisfiable.
    #[test]
    fn whatever_the_verifier_derives_for_a_solvable_board_is_satisfiable() {
        let (mut random, options) = (Random::new(4), Options::default());
        for _ in 0..150 {
            let board = Family::Planted { blocked: 25.0 }.generate(6, 7, &mut random, &options).unwrap();
            let mut certificate = Certificate::about(&board);
            certificate.window = board.open_squares().map(|square| [square.x, square.y]).collect();
            for _ in 0..40 {
                let (centre, radius) = (board.square(random.below(board.area())), random.below(6) as u32);
                let region: Region =
                    board.open_squares().filter(|at| at.distance(centre) <= radius + random.below(2) as u32).collect();
                if (1..board.open_count()).contains(&region.len()) {
                    let balance = Balance::new(&board, region.clone(), Colour::BOTH[random.below(2)]);
                    let lemmas = [Lemma::Balance(balance), Lemma::Leaves(Leaves::new(&board, region))];
                    certificate.lemmas.extend(lemmas.iter().map(|lemma| claim(&board, lemma)));
                }
            }
            let formula = certificate::derive(&board, &certificate).unwrap();
            assert_eq!(sat::refute(formula.clauses.iter().map(Vec::as_slice), &mut options.begin()), Ok(None));
        }
    }
}
