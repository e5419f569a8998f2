//! What a right answer earns at each attempt.

pub const DEFAULT: [f64; 3] = [1.0, 0.5, 0.25];

/// An author's own table, which is `None` where it was not a list of numbers.
pub fn checked(scores: Option<Vec<f64>>) -> Result<Vec<f64>, &'static str> {
    scores
        .filter(|scores| (1..=5).contains(&scores.len()) && scores.iter().all(|score| (0.0..=1.0).contains(score)))
        .filter(|scores| scores.is_sorted_by(|earlier, later| earlier >= later))
        .ok_or("attempt_scores must be 1 to 5 numbers from 0 to 1 that do not rise, such as [1, 0.5, 0.25]")
}
