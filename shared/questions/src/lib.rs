//! Two-option questions: extracting them from prose with no model, and checking their quality.
//!
//! `text` reads Markdown into sentences, `english` parses those into clauses, and `extract` turns clauses into
//! questions. All of it is pure: the same chunk always gives the same questions.

mod clues;
mod english;
mod escape;
mod extract;
mod look_up;
mod overlap;
mod proto;
mod question;
mod review;
mod text;
mod wording;

pub use escape::escape;
pub use extract::{extract, extract_at_least, takeaway};
pub use look_up::look_up;
pub use overlap::overlaps;
pub use question::{Difficulty, Origin, Question};
pub use review::{Flaw, review};
