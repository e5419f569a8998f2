//! Grades, as pure functions of a session's events and of the judge's findings.
//!
//! `attempts` and `exam` work out what the answers earned. `settle` then applies adjustments and overrides, and
//! derives everything that follows from the items' scores, so a new revision can be made from the last one alone.

pub mod adjustments;
pub mod attempts;
pub mod exam;
mod fit;
mod narrative;
mod settle;
#[cfg(test)]
mod tests;
mod transcript;
mod words;

use meno_proto::v1::{Assessment, GradeBasis, Mode};
use meno_runtime::short_digest;

pub use self::fit::{clip, fit};
pub use self::settle::{mean, settle};
pub use self::transcript::{Transcript, Turn, Ungradable};

/// Raise it with any change that could give the same events another grade.
const GRADER: &str = "meno-grader@1";
/// Scores that are this close differ only by rounding.
pub const EPSILON: f64 = 1e-9;

/// One revision, with what it rests on.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Grade {
    pub assessment: Assessment,
    pub basis: GradeBasis,
}

impl Grade {
    pub fn is_exam(&self) -> bool {
        self.assessment.mode() == Mode::Proctor
    }
}

fn basis<'a>(keys: &[Vec<u8>], models: impl Iterator<Item = &'a String>) -> GradeBasis {
    let mut judges: Vec<String> = models.filter(|model| !model.is_empty()).cloned().collect();
    judges.sort();
    judges.dedup();
    let keys: Vec<&[u8]> = keys.iter().map(Vec::as_slice).collect();
    GradeBasis { grader: GRADER.into(), judges, keys_digest: short_digest(&keys), ..GradeBasis::default() }
}

/// Counts here are bounded by the limits on content and turns.
pub fn real(count: usize) -> f64 {
    f64::from(u32::try_from(count).unwrap_or(u32::MAX))
}
