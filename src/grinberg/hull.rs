//! Affine subspaces of GF(2)^64. The *affine hull* of a set of vectors is the smallest affine subspace that contains
//! them. A linear equation holds on the whole hull if and only if it holds for every vector of the set.

#[derive(Clone, Debug)]
pub struct Hull {
    origin: u64,
    /// The hull is `origin` + span(`basis`). The basis is in reduced echelon form: a vector's pivot is its highest 1
    /// bit, and all the other vectors have a 0 in that position.
    basis: Vec<u64>,
}

impl Hull {
    pub fn of_point(origin: u64) -> Self {
        Self { origin, basis: Vec::new() }
    }

    pub fn shifted(&self, by: u64) -> Self {
        Self { origin: self.origin ^ by, basis: self.basis.clone() }
    }

    /// Translates `other` by the vector `by`, and extends this hull to contain the result.
    pub fn include(&mut self, other: &Self, by: u64) {
        for &vector in other.basis.iter().chain(&[self.origin ^ other.origin ^ by]) {
            let new = self.basis.iter().fold(vector, |rest, &known| rest.min(rest ^ known));
            if new != 0 {
                self.basis.iter_mut().for_each(|known| *known = (*known).min(*known ^ new));
                self.basis.push(new);
            }
        }
    }

    /// Returns a basis of the linear equations that hold on the hull. `bits` is the number of coordinates in use.
    ///
    /// Each equation is a pair `(set, is_odd)`, where `set` is a bit mask of coordinates. For example, `(0b101, true)`
    /// means x₀ + x₂ = 1 (mod 2). At most one of the equations involves x₀.
    pub fn equations(&self, bits: u32) -> Vec<(u64, bool)> {
        let highest = |vector: u64| 1 << vector.ilog2();
        let pivots = self.basis.iter().fold(0, |all, &vector| all | highest(vector));
        let free = (0..bits).map(|bit| 1u64 << bit).filter(|bit| pivots & bit == 0);
        let sets = free.map(|bit| {
            self.basis.iter().filter(|&&vector| vector & bit != 0).fold(bit, |set, &vector| set | highest(vector))
        });
        sets.map(|set| (set, (set & self.origin).count_ones() % 2 == 1)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn its_equations_span_exactly_those_that_the_points_obey() {
        let mut random = Random::new(0);
        for _ in 0..300 {
            let points: Vec<u64> = (0..=random.below(7)).map(|_| random.below(64) as u64).collect();
            let mut hull = Hull::of_point(points[0]);
            points.iter().for_each(|&point| hull.include(&Hull::of_point(0), point));
            let is_odd = |set: u64, point: u64| (set & point).count_ones() % 2 == 1;
            let obeyed =
                (0..64).filter(|&set| points.iter().all(|&point| is_odd(set, point) == is_odd(set, points[0])));
            let equations = hull.equations(6);
            assert_eq!(obeyed.count(), 1 << equations.len());
            assert!(equations.iter().all(|&(set, odd)| points.iter().all(|&point| is_odd(set, point) == odd)));
            assert!(equations.iter().filter(|(set, _)| set & 1 == 1).count() <= 1);
        }
    }
}
