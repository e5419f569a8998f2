//! Problem files in; problems, warnings and errors out.

mod csv;
mod examples;
mod gift;
mod oatutor;
mod packs;
mod properties;
mod questions;
mod sheet;
mod support;
mod text;
mod yaml;
