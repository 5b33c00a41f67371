//! Chooses the cycle cover (2-factor) from which a local search for a route starts.
//!
//! A *barrier* is an unused edge that no single 2-opt swap can bring into the cover. To bring such an edge in, the
//! search makes a larger change than a swap. That change usually creates new barriers nearby, and the search makes
//! little progress where barriers are crowded. So the starting cover should have its barriers spread evenly.
//!
//! To find such a cover, we describe each cover by an integer *height* on every face of the grid graph (see
//! [`super::dual`]). The heights determine which edges are used. For an edge, let x be 1 if the edge is used, and 0 if
//! it is unused. Then x = a - b + c, where a and b are the heights of the two faces beside the edge, and c is a
//! constant for that edge.
//!
//! A swap toggles the four edges around one face, which raises or lowers that face by 1. Roughly speaking, a swap can
//! raise only a local minimum of the heights, and can lower only a local maximum. Where the heights climb steeply in
//! one direction, there are few minima or maxima. Few swaps are possible there, so the barriers are crowded.
//!
//! We therefore want heights that climb as gently as the board's shape allows. To compute them, we let the heights be
//! real numbers, so that x can be fractional. The *harmonic* heights are the real heights that minimise the sum of
//! (x - 1/2)² over all edges. This sum penalises steep climbs. The starting cover is a cover whose integer heights are
//! close to the harmonic heights.

use super::dual::{Dual, OUTER, Shift};
use crate::random::Random;
use crate::run::{Config, Meter, Stop};

/// Changes the cover in `dual` so that its heights approach the harmonic heights. Each change raises or lowers a set of
/// faces by 1. Stops when it finds no change that brings the heights closer. `gaps` holds (harmonic height) - (current
/// height) for each face, as returned by [`heights`].
///
/// So that each call gives a different cover, the function adds a small random offset to the harmonic heights, and
/// visits the faces in a random order.
pub fn level(dual: &mut Dual, gaps: &[f32], random: &mut Random, meter: &mut Meter) -> Result<(), Stop> {
    let offset = (random.below(201) as f32 / 100.0 - 1.0) * Config::LEVELLING_OFFSET;
    let mut wanted: Vec<f32> = gaps.iter().map(|gap| gap + offset).collect();
    let (mut faces, mut has_moved) = (Vec::from_iter(0..dual.face_count()), true);
    random.shuffle(&mut faces);
    while std::mem::take(&mut has_moved) {
        meter.spend(dual.face_count() / 4)?;
        for &face in &faces {
            let (shift, sign) = if wanted[face] > 0.0 { (Shift::Up, 1.0) } else { (Shift::Down, -1.0) };
            if sign * wanted[face] > 0.5 && dual.plan_lift(face as u32, shift, OUTER, Config::HOLES_IN_LEVELLING) {
                // Shifting the faces in `dual.lifted` reduces Σ (target height - height)² by 2 × `gain`. A tiny gain
                // could be a rounding error, so it is ignored.
                let gain: f32 = dual.lifted.iter().map(|&face| sign * wanted[face as usize] - 0.5).sum();
                if gain > 0.01 {
                    dual.lifted.iter().for_each(|&face| wanted[face as usize] -= sign);
                    (0..dual.outline.len()).for_each(|place| dual.toggle(dual.outline[place]));
                    has_moved = true;
                }
            }
            meter.spend(std::mem::take(&mut dual.work))?;
        }
    }
    Ok(())
}

/// Computes (harmonic height) - (current height) for each face, by solving Laplace's equation with conjugate gradients.
pub fn heights(dual: &Dual, meter: &mut Meter) -> Result<Vec<f32>, Stop> {
    let edges = || (0..dual.edge_count() as u32).map(|edge| dual.beside(edge).map(|face| face as usize));
    let divergence = |sums: &mut [f32], flow: &dyn Fn(usize, usize) -> f32| {
        sums.fill(0.0);
        for [a, b] in edges() {
            let flow = flow(a, b);
            sums[a] += flow;
            sums[b] -= flow;
        }
        sums[OUTER as usize] = 0.0;
    };
    let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| f64::from(a * b)).sum::<f64>();
    let [mut heights, mut residual, mut image] = [(); 3].map(|()| vec![0.0; dual.face_count()]);
    divergence(&mut residual, &|_, _| 0.5);
    let (mut heading, mut error) = (residual.clone(), dot(&residual, &residual));
    for _ in 0..Config::LEVELLING_ROUNDS * dual.edge_count().isqrt() {
        if error < Config::LEVELLING_ERROR {
            break;
        }
        meter.spend(dual.edge_count() / 2)?;
        divergence(&mut image, &|a, b| heading[a] - heading[b]);
        let stride = (error / dot(&heading, &image)) as f32;
        heights.iter_mut().zip(&heading).for_each(|(height, heading)| *height += stride * heading);
        residual.iter_mut().zip(&image).for_each(|(residual, image)| *residual -= stride * image);
        let before = std::mem::replace(&mut error, dot(&residual, &residual));
        let kept = (error / before) as f32;
        heading.iter_mut().zip(&residual).for_each(|(heading, residual)| *heading = residual + kept * *heading);
    }
    Ok(heights)
}
