//! Two-option questions: extracting them from prose with no model, and checking their quality.

mod question;

pub use question::{Difficulty, Origin, Question};
