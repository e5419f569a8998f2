//! A chunk's main point.

use super::score::total;
use super::statement::{self, Statement};
use super::usage::Usage;
use super::{definitions, fact, source};
use crate::english::inflection;
use crate::escape;
use crate::escape::escape_block_start;
use crate::text::{Chunk, Gist, Phrase, Sentence};

const MOST_CHARACTERS: usize = 200;
const FEWEST_IDEAS: usize = 3;
/// The weight below which a statement says less than the title does.
const GENERAL: i32 = 0;

/// The chunk's main point, as one sentence of inline Markdown that makes sense alone. The title, if there is none.
pub fn takeaway(title: &str, markdown: &str) -> String {
    let chunk = Chunk::read(title, markdown);
    let points = if chunk.is_english { general_statements(&chunk) } else { whole_sentences(&chunk) };
    let short = points.into_iter().rev().filter(|(text, _)| text.chars().count() <= MOST_CHARACTERS);
    short.max_by_key(|&(_, weight)| weight).map_or_else(|| escape(title), |(text, _)| text)
}

fn general_statements(chunk: &Chunk) -> Vec<(String, i32)> {
    let usage = Usage::new(chunk);
    let sources = source::sources(&usage);
    let facts = fact::facts(chunk, &sources);
    let defining: Vec<_> = facts.iter().filter_map(definitions::stated).map(|it| it.source.sentence.index).collect();
    let weighed = |Statement { words, source }| {
        let text = escape_block_start(inflection::capitalised(&words.inline()) + ".");
        let by_kind = total([(defining.contains(&source.sentence.index), 2), (words.has_word(&["we", "you"]), -1)]);
        (text, source.weight + by_kind + centrality(&words.gist(), source.sentence, chunk))
    };
    let statements = statement::statements(&usage, &sources, &facts).into_iter();
    statements.filter(|it| it.source.weight >= GENERAL && it.words.gist().len() >= FEWEST_IDEAS).map(weighed).collect()
}

fn whole_sentences(chunk: &Chunk) -> Vec<(String, i32)> {
    let statements = chunk.sentences.iter().filter(|it| it.is_statement() && it.gist.len() >= FEWEST_IDEAS);
    statements.map(|sentence| (sentence.quoted_alone(), centrality(&sentence.gist, sentence, chunk))).collect()
}

/// How much the title and the other sentences are about the same thing as `gist`, which comes from `sentence`.
fn centrality(gist: &Gist, sentence: &Sentence, chunk: &Chunk) -> i32 {
    let echoes = chunk.sentences.iter().filter(|other| other.gist.shared(gist) > 1).count();
    total([
        (echoes > 1, 1),
        (echoes > 3, 1),
        (gist.meets(&chunk.title), 1),
        (chunk.title.is_covered_by(gist, 100), 4),
        (sentence.index == sentence.paragraph, 1),
        (gist.len() < 5, -1),
    ])
}
