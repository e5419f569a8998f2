//! A chunk's main point.

use super::fact::{self, Fact};
use super::score::total;
use super::{definitions, source};
use crate::english::reference;
use crate::escape;
use crate::text::{Chunk, Phrase, Sentence};

const MOST_CHARACTERS: usize = 200;
const FEWEST_IDEAS: usize = 3;

/// The chunk's main point, as one sentence of inline Markdown that makes sense alone. The title, if there is none.
pub fn takeaway(title: &str, markdown: &str) -> String {
    let chunk = Chunk::read(title, markdown);
    let sources = source::sources(&chunk);
    let facts = fact::facts(&chunk, &sources);
    let weights: Vec<_> = if chunk.is_english {
        facts.iter().filter(|fact| is_general_truth(fact)).map(|fact| (fact.source.sentence, weight(fact))).collect()
    } else {
        sources.iter().map(|source| (source.sentence, 0)).collect()
    };
    let quotable = weights.into_iter().filter(|(sentence, _)| is_quotable(sentence));
    let best = quotable.min_by_key(|&(sentence, weight)| (-weight - centrality(sentence, &chunk), sentence.index));
    best.map_or_else(|| escape(title), |(sentence, _)| sentence.quoted_alone())
}

fn is_general_truth(fact: &Fact) -> bool {
    let words = &fact.source.sentence.plain;
    fact.source.weight > -3 && reference::stands_alone(words, &[]) && !words.has_word(&["our", "us"])
}

fn weight(fact: &Fact) -> i32 {
    fact.source.weight + total([(definitions::stated(fact).is_some(), 3), (!fact.has_named_subject(), -2)])
}

fn is_quotable(sentence: &Sentence) -> bool {
    sentence.is_statement()
        && sentence.gist.len() >= FEWEST_IDEAS
        && sentence.quoted_alone().chars().count() <= MOST_CHARACTERS
}

/// How much the title and the other sentences are about the same thing.
fn centrality(sentence: &Sentence, chunk: &Chunk) -> i32 {
    let echoes = chunk.sentences.iter().filter(|other| other.gist.shared(&sentence.gist) > 1).count();
    total([
        (echoes > 1, 1),
        (echoes > 3, 1),
        (sentence.gist.meets(&chunk.title), 2),
        (chunk.title.is_covered_by(&sentence.gist, 100), 2),
        (sentence.index == sentence.paragraph, 1),
        (sentence.gist.len() < 5, -1),
    ])
}
