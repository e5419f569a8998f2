//! A chunk's main point.

use super::{definitions, fact};
use crate::english::reference;
use crate::escape;
use crate::text::{Chunk, Phrase, Sentence};

const MOST_CHARACTERS: usize = 200;
const FEWEST_IDEAS: usize = 3;

/// The chunk's main point, as one sentence of inline Markdown that makes sense alone. The title, if there is none.
pub fn takeaway(title: &str, markdown: &str) -> String {
    let chunk = Chunk::read(title, markdown);
    let facts = fact::facts(&chunk);
    let scored = fact::sources(&chunk).filter(|source| is_quotable(&chunk, source.sentence)).filter_map(|source| {
        let sentence = source.sentence;
        let own_facts = || facts.iter().filter(|fact| fact.source.sentence.index == sentence.index);
        let weight = own_facts()
            .filter(|fact| fact.has_named_subject())
            .map(|fact| fact.source.weight + 3)
            .max()
            .unwrap_or(source.weight);
        let defines = own_facts().any(|fact| definitions::stated(fact).is_some());
        let echoes = chunk
            .sentences
            .iter()
            .filter(|other| other.gist.shared(&sentence.gist) > 1)
            .take(4)
            .map(|_| 1)
            .sum::<i32>();
        let score = weight
            + echoes
            + 2 * i32::from(defines)
            + 3 * i32::from(sentence.gist.meets(&chunk.title))
            + i32::from(sentence.index == sentence.paragraph);
        (weight >= 0).then_some((score, sentence))
    });
    // Of equals, the first is kept.
    scored.min_by_key(|&(score, _)| -score).map_or_else(|| escape(title), |(_, sentence)| sentence.quoted_alone())
}

fn is_quotable(chunk: &Chunk, sentence: &Sentence) -> bool {
    let stands_alone = !chunk.is_english
        || reference::stands_alone(&sentence.plain, &[])
            && !sentence.plain.has_word(&["we", "us"])
            && sentence.plain.has_finite_verb();
    stands_alone
        && sentence.is_statement()
        && sentence.gist.len() >= FEWEST_IDEAS
        && sentence.quoted_alone().chars().count() <= MOST_CHARACTERS
}
