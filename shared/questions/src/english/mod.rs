//! Enough English grammar to find who does what, and why, in a plain sentence. What it cannot parse, it passes over.

mod clause;
pub mod inflection;
mod lexicon;
pub mod noun_phrase;
mod parser;
pub mod reference;
mod tagger;

pub use clause::{Clause, Link, Relation, agreeing};
pub use lexicon::{Class, Entry};
pub use parser::{clauses, first_clause, relative_clauses};
pub use tagger::{Tag, is_past, tag};
