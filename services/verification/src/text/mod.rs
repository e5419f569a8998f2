//! Typed text as tokens and clauses, and the phrases that are looked for in them.

mod clause;
mod phrases;
mod spelling;
mod token;

pub use clause::{Clause, Link, clauses};
pub use phrases::{Phrasebook, Phrases, framed, unframed};
pub use token::{Kind, Token, tokenize};

/// The tokens' words in standard spelling, with punctuation, so that an index means the same in both.
pub fn words(tokens: &[Token]) -> Vec<&str> {
    tokens.iter().map(|token| token.word.as_str()).collect()
}

/// The words and symbols alone.
pub fn meaning(tokens: &[Token]) -> Vec<&str> {
    tokens.iter().filter(|token| token.has_meaning()).map(|token| token.word.as_str()).collect()
}

/// Whether `part` occurs in `whole`, unbroken.
pub fn contains_run<T: PartialEq>(whole: &[T], part: &[T]) -> bool {
    !part.is_empty() && whole.windows(part.len()).any(|window| window == part)
}
