//! Cardinality constraints as clauses: exactly-one, and at-most-k by the sequential counter (Sinz, CP 2005).

use super::{Clauses, Lit};

/// Requires exactly one of `literals` to be true, by the pairwise encoding. For up to five literals, no other encoding
/// is smaller.
pub fn exactly_one(sink: &mut impl Clauses, literals: &[Lit]) {
    sink.add(literals);
    for (index, &first) in literals.iter().enumerate() {
        literals[index + 1..].iter().for_each(|&second| sink.add(&[!first, !second]));
    }
}

/// Adds clauses so that at most `limit` of the `groups` contain a true literal.
///
/// For each group and each count k, an auxiliary variable means "at least k of the groups so far contain a true
/// literal". The variable is omitted in two cases:
/// - k > `limit`. The clauses forbid this count directly.
/// - k + (the number of remaining groups) ≤ `limit`. This count can never grow past `limit`.
///
/// The encoding is therefore small both when `limit` is near 0 and when `limit` is near the number of groups.
pub fn at_most(sink: &mut impl Clauses, groups: &[Vec<Lit>], limit: i64) {
    let Ok(limit) = usize::try_from(limit) else { return sink.add(&[]) };
    let mut at_least: Vec<Option<Lit>> = vec![None; limit.min(groups.len()) + 2];
    for (index, group) in groups.iter().enumerate() {
        let still_to_come = groups.len() - index - 1;
        let counts = (limit + 1).saturating_sub(still_to_come).max(1)..=(limit + 1).min(index + 1);
        // Iterate downward, so that `at_least[count - 1]` still refers to the groups before the current group.
        for count in counts.rev() {
            let reached = (count <= limit).then(|| sink.fresh(false));
            if let (Some(before), Some(now)) = (at_least[count], reached) {
                sink.add(&[!before, now]);
            }
            for &literal in group {
                sink.add_some([Some(!literal), at_least[count - 1].map(|before| !before), reached]);
            }
            at_least[count] = reached;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::run::Options;
    use crate::sat::Sat;

    #[test]
    fn allows_exactly_the_assignments_within_the_limit() {
        for (size, limit) in (0..6).flat_map(|size| (-1..8).map(move |limit| (size, limit))) {
            for chosen in 0..1u32 << size {
                let mut run = Options::default().begin();
                let mut sat = Sat::new(&run);
                let groups: Vec<Vec<Lit>> = (0..size).map(|_| vec![sat.fresh(false), sat.fresh(true)]).collect();
                at_most(&mut sat, &groups, limit);
                for (index, group) in groups.iter().enumerate().filter(|(index, _)| chosen >> index & 1 == 1) {
                    group[index % 2..].iter().for_each(|&literal| sat.add(&[literal]));
                }
                assert_eq!(sat.decide(&mut run).unwrap().is_some(), i64::from(chosen.count_ones()) <= limit);
            }
        }
    }
}
