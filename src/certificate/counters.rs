//! Two counter encodings, which [`super::derive`] uses to turn a certificate's lemmas into clauses. The first encodes a
//! sum modulo m, for Grinberg's theorem. The second encodes the cardinality constraint "at most k".
//!
//! Clausal proofs refer to variables by number, so the order in which variables are created is part of the file format.

use std::collections::HashMap;

use super::Refusal;
use super::derive::{Deriver, EXIT_BYTES, Name};
use super::file::Coordinates;
use super::grinberg::Sum;
use super::question::corners;
use crate::board::Square;

impl Deriver<'_, '_> {
    /// Encodes Grinberg's equation modulo `modulus`.
    ///
    /// Let a face with k edges have weight k − 2. By Grinberg's theorem, the faces inside a circuit on n vertices have
    /// total weight n − 2. `wanted` is that total, modulo `modulus`.
    ///
    /// The faces are grouped into sets. Within a set, any two faces are known to lie on the same side of the circuit,
    /// or known to lie on opposite sides. So one variable per set is enough to say which faces are inside. For each
    /// value of that variable, `choices` gives the set's *contribution*: the total weight of its inside faces.
    ///
    /// The code refers to a face by a corner of a square. This works because the graph's vertices are at the centres of
    /// the squares, so every corner lies within a face. On the 2x2 board below, the middle corner lies in the face that
    /// the four edges enclose. The other eight corners lie in the outer face.
    ///
    /// ```text
    /// +   +   +
    ///   o---o        o  the centre of a square (a vertex)
    /// + | + | +      +  a corner of a square
    ///   o---o
    /// +   +   +
    /// ```
    ///
    /// `window` lists the squares whose degree constraints are in the formula. Each corner of these squares gets a
    /// variable, which says whether the corner's face is inside the circuit. That face belongs to a set, so the set's
    /// variable determines the corner's variable. Two clauses per corner enforce this.
    ///
    /// A counter adds up the contributions, one set at a time. After each set, the counter has a new variable
    /// `reached[r]` for each remainder `r`. If the sum so far has remainder `r`, the clauses force `reached[r]` to be
    /// true. If a set's two possible contributions are equal, the counter skips the set, and that contribution is
    /// subtracted from `wanted`.
    pub fn face_sum(
        &mut self,
        Sum { mut faces, choices, mut wanted, modulus }: Sum,
        window: &[Coordinates],
    ) -> Result<(), Refusal> {
        let across = self.board.cols + 1;
        let point = |corner: u32| [corner % across, corner / across];
        for [x, y] in window.iter().flat_map(|&square| corners(square)) {
            let (first, opposite) = faces.find(y * across + x);
            let [own, first] = [[x, y], point(first)].map(|corner| self.variable(Name::Inside(corner)));
            let same = if opposite { -first } else { first };
            self.formula.add([-own, same]);
            self.formula.add([own, -same]);
            self.pay()?;
        }
        let mut open = Vec::new();
        for (corner, [inside, outside]) in (0..).zip(choices) {
            wanted = (wanted + modulus - u32::from(outside)) % modulus;
            if inside != outside {
                self.count_toward_limit(2 * modulus as usize)?;
                self.budget.hold(EXIT_BYTES)?;
                open.push((point(corner), (u32::from(inside) + modulus - u32::from(outside)) as usize));
            }
        }
        open.sort_by_cached_key(|&([x, y], _)| Square::new(x, y).z_order());
        let mut reached: Vec<i32> = (0..modulus).map(|_| self.fresh()).collect();
        self.formula.add([reached[0]]);
        for (corner, more) in open {
            let inside = self.variable(Name::Inside(corner));
            let next: Vec<i32> = (0..modulus).map(|_| self.fresh()).collect();
            for (remainder, before) in reached.into_iter().enumerate() {
                self.formula.add([-before, inside, next[remainder]]);
                self.formula.add([-before, -inside, next[(remainder + more) % next.len()]]);
            }
            reached = next;
            self.pay()?;
        }
        reached.remove(wanted as usize);
        reached.into_iter().for_each(|wrong| self.formula.add([-wrong]));
        Ok(())
    }

    /// Uses a sequential counter to encode that at most `bound` of the `groups` contain a true literal.
    ///
    /// After each group, the counter has a new variable `reached[n]` for each count `n`. If at least `n` groups so far
    /// contain a true literal, the clauses force `reached[n]` to be true. If `n + (number of groups left) ≤ bound`, a
    /// count of `n` can no longer grow beyond `bound`, so `reached[n]` is omitted.
    pub fn at_most(&mut self, groups: &[Vec<i32>], bound: i64) -> Result<(), Refusal> {
        let Ok(bound) = usize::try_from(bound) else {
            self.formula.add([]);
            return Ok(());
        };
        let mut reached: HashMap<usize, i32> = HashMap::new();
        for (done, group) in (1..).zip(groups) {
            let before = std::mem::take(&mut reached);
            for n in (bound + 1).saturating_sub(groups.len() - done).max(1)..=(bound + 1).min(done) {
                self.count_toward_limit(group.len() + 1)?;
                self.pay()?;
                // The count `bound + 1` is forbidden. Its variable would always be false, so the clauses omit it.
                let now = (n <= bound).then(|| self.fresh());
                reached.extend(now.map(|now| (n, now)));
                if let Some((&already, now)) = before.get(&n).zip(now) {
                    self.formula.add([-already, now]);
                }
                let one_fewer = (n > 1).then(|| -before[&(n - 1)]);
                for &used in group {
                    self.formula.add([Some(-used), one_fewer, now].into_iter().flatten());
                }
            }
        }
        Ok(())
    }
}
