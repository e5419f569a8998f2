//! Scores are small whole numbers, written as tables of what counts for and against.

/// The sum of the points whose condition holds.
pub fn total<const N: usize>(rules: [(bool, i32); N]) -> i32 {
    rules.into_iter().filter_map(|(holds, points)| holds.then_some(points)).sum()
}
