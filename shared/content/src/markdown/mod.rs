//! Reads Markdown, as site generators extend it, into blocks of plain CommonMark.
//!
//! 1. `dialect` takes out all that is not CommonMark, and leaves a mark in its place.
//! 2. `parse` runs pulldown-cmark over the rest, and builds one `tree` from its events and those marks.
//! 3. `render` writes the tree back out as blocks, and `exercises` says which of them are not taught.

mod block;
mod dialect;
mod exercises;
mod field;
mod parse;
mod render;
mod tree;

pub use block::{Aside, Block, Heading, Kind, Passage, Phrase, QuestionBlock, quote};
pub use dialect::Format;
pub use field::{Markup, clean};
use url::Url;

use crate::diagnostic::Diagnostics;
use crate::text::Excerpt;

pub fn blocks(body: Excerpt, format: Format, base_url: Option<&Url>, diagnostics: &mut Diagnostics) -> Vec<Block> {
    let document = parse::document(dialect::scan(body, format, diagnostics), diagnostics);
    let blocks = render::blocks(&document, base_url, diagnostics);
    exercises::leave_out_sections(blocks, diagnostics)
}

/// Reads one line as inline Markdown, even where it starts like a heading or a list.
pub fn phrase(line: Excerpt, base_url: Option<&Url>, diagnostics: &mut Diagnostics) -> Phrase {
    let document = parse::document(dialect::scan_phrase(line, diagnostics), diagnostics);
    render::phrase(&document, base_url, diagnostics)
}
