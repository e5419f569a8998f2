//! What the chunk can tell a learner about a question without settling it.

use crate::english::reference;
use crate::text::{Chunk, Gist, Kind, Phrase, Sentence};

const PASSAGE_WORDS: std::ops::RangeInclusive<usize> = 3..=7;
const LONGEST_HINT: usize = 35;

pub struct Clues<'a> {
    chunk: &'a Chunk,
    cue: &'a Gist,
    /// The words that only one option has. Showing those of the wrong one would settle the question just as well.
    spoilers: Gist,
    right: &'a Gist,
}

impl<'a> Clues<'a> {
    pub fn new(chunk: &'a Chunk, cue: &'a Gist, right: &'a Gist, wrong: &Gist) -> Self {
        Self { chunk, cue, spoilers: right.without(wrong).with(&wrong.without(right)), right }
    }

    /// Another sentence on what the question asks about.
    pub fn hint(&self, support: &Sentence) -> Option<String> {
        let is_safe = |sentence: &&Sentence| {
            sentence.index != support.index
                && !sentence.gist.meets(&self.spoilers)
                && !self.right.is_within(&sentence.gist)
        };
        let is_readable = |sentence: &&Sentence| {
            sentence.is_statement()
                && sentence.written.len() <= LONGEST_HINT
                && reference::stands_alone(&sentence.plain, &[])
                && !sentence.plain.has_word(&["we", "us"])
        };
        let is_relevant =
            |sentence: &&Sentence| self.cue.shared(&sentence.gist) > 1 || self.cue.is_covered_by(&sentence.gist, 33);
        let hints = self.chunk.sentences.iter().filter(is_safe).filter(is_relevant).filter(is_readable);
        let closest = hints
            .max_by_key(|hint| (self.cue.shared(&hint.gist), std::cmp::Reverse(hint.index.abs_diff(support.index))));
        closest.map(Sentence::quoted_alone)
    }

    /// The opening words of the supporting sentence's paragraph, or else of the sentence itself.
    pub fn passage(&self, support: &Sentence) -> Option<String> {
        let mut openings = self.chunk.sentences.get(support.paragraph).into_iter().chain([support]);
        openings.find_map(|sentence| {
            let safe = sentence
                .written
                .run_of(|token| !self.spoilers.mentions(token) && (token.kind != Kind::Mark || token.word == ","));
            let words = sentence.written.before(safe.min(*PASSAGE_WORDS.end()));
            let words = words.before(words.iter().rposition(|token| token.kind != Kind::Mark)? + 1);
            (PASSAGE_WORDS.contains(&words.len()) && !self.right.is_within(&words.gist())).then(|| words.line())
        })
    }
}

/// The sentence that best shows the answer to a question, if any has enough of the answer's words.
pub fn support<'a>(chunk: &'a Chunk, cue: &Gist, answer: &Gist) -> Option<&'a Sentence> {
    let statements =
        chunk.sentences.iter().filter(|sentence| !sentence.is_question() && answer.is_covered_by(&sentence.gist, 50));
    statements.rev().max_by_key(|sentence| 2 * answer.shared(&sentence.gist) + cue.shared(&sentence.gist))
}
