//! Practice problems, and the subject packs that complete them.

mod age_group;
mod problem;

pub use age_group::{AgeGroup, UnknownAgeGroup};
pub use meno_maths::Form;
pub use problem::{Key, KnownError, Meaning, Problem, ProblemSet, Step, Subject};
