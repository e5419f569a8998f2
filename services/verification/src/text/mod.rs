//! Typed text as tokens and clauses, and the phrases that are looked for in them.

mod clause;
mod phrases;
mod placeholder;
mod spelling;
mod token;

use std::ops::Range;

pub use clause::{Clause, Link, clauses};
pub use phrases::{END, Phrasebook, Phrases, framed, unframed};
pub use placeholder::{OTHER, THIS, around, masked};
pub use spelling::respell;
pub use token::{Kind, Token, append_tokens, is_invisible, tokenize};

/// A question of fewer words than this could be typed by chance.
const ECHO_WORDS: usize = 3;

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

/// Where a message has the question pasted into it.
pub fn echo(question: &[Token], message: &[Token]) -> Option<Range<usize>> {
    let asked: Vec<&str> = question.iter().filter(|token| token.is_word()).map(|token| token.word.as_str()).collect();
    let said: Vec<(usize, &Token)> = message.iter().enumerate().filter(|(_, token)| token.is_word()).collect();
    let is_echo = |run: &&[(usize, &Token)]| run.iter().map(|(_, token)| &token.word).eq(&asked);
    let echo = said.windows(asked.len().max(ECHO_WORDS)).find(is_echo)?;
    Some(echo.first()?.0..echo.last()?.0 + 1)
}
