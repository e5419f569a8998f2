//! Practice problems, and the subject packs that complete them.

mod age_group;
mod key;
mod names;
mod pack;
mod problem;

pub use age_group::{AgeGroup, UnknownAgeGroup};
pub use key::{BadKey, Validator};
pub use meno_maths::Form;
pub use names::nearest;
pub use pack::{Mistake, Pack};
pub use problem::{Key, KnownError, Meaning, Problem, ProblemSet, Step, Subject};
