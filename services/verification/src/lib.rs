//! Says what a learner's message is, and whether it is right.
//!
//! Only an answer can cost an attempt, so a message is an answer only where it plainly gives one. The rules are in
//! this crate's modules, and the English they know is in `data/`.

mod choice;
mod concept;
mod distress;
mod exam;
mod free_text;
mod intent;
mod judge;
mod language;
mod maths;
mod open_keys;
mod service;
mod text;
mod turn;

pub use judge::{Asked, KeyError, judge};
pub use service::{Config, VerificationApi};
