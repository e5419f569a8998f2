//! Enough English grammar to find who does what, and why, in a plain sentence. What it cannot parse, it passes over.

mod assertion;
mod boundary;
mod clause;
mod guess;
pub mod inflection;
mod lexicon;
pub mod noun_phrase;
mod opening;
mod parser;
pub mod reference;
mod tagger;
#[cfg(test)]
mod tests;

pub use assertion::assertions;
pub use clause::{Clause, Link, Relation, agreeing};
pub use guess::is_past;
pub use lexicon::{Class, Entry};
pub use opening::without_opening;
pub use parser::{clauses, first_clause, inner_clauses, relative_clauses, to_end_of_clause};
pub use tagger::{Tag, tag};
