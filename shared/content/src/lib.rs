//! Reads authors' files into the content that Meno teaches.

mod lesson;

pub use lesson::{Chunk, Lesson, Rules};
