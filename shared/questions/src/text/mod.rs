//! From Markdown to sentences of tokens, and back.

mod chunk;
mod gist;
mod markdown;
mod phrase;
mod plain;
mod sentences;
mod token;

pub use chunk::{Cell, Chunk, Sentence};
pub use gist::{Gist, Stem};
pub use markdown::tokens;
pub use phrase::Phrase;
pub use token::{Kind, Token};
