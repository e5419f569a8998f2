//! Lesson files in; chunks, warnings and errors out.

mod chunking;
mod examples;
mod exercises;
mod files;
mod front_matter;
mod markup;
mod properties;
mod questions;
mod support;
mod wrappers;
