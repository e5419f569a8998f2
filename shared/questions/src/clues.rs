//! What the chunk can tell a learner about a question without settling it.

use std::cmp::Reverse;

use crate::english::{Tag, reference};
use crate::text::{Chunk, Gist, Kind, Phrase, Sentence};

const PASSAGE_WORDS: std::ops::RangeInclusive<usize> = 3..=7;
const LONGEST_HINT: usize = 35;
/// In sentences from the one that holds the answer.
const FARTHEST_HINT: usize = 4;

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

    /// A nearby sentence on what the question asks about.
    pub fn hint(&self, support: &Sentence) -> Option<String> {
        let distance = |sentence: &Sentence| sentence.index.abs_diff(support.index);
        let nearby = self.chunk.sentences.iter().filter(|sentence| (1..=FARTHEST_HINT).contains(&distance(sentence)));
        let hints = nearby
            .filter(|sentence| self.is_relevant(sentence) && self.is_safe(&sentence.gist) && is_readable(sentence));
        hints.max_by_key(|hint| (self.cue.shared(&hint.gist), Reverse(distance(hint)))).map(Sentence::quoted_alone)
    }

    fn is_relevant(&self, sentence: &Sentence) -> bool {
        let percent = if self.cue.shared(&sentence.gist) > 1 { 30 } else { 50 };
        self.cue.is_covered_by(&sentence.gist, percent)
    }

    fn is_safe(&self, words: &Gist) -> bool {
        !words.meets(&self.spoilers) && !self.right.is_within(words)
    }

    /// The opening words of the supporting sentence's paragraph, or else of the sentence itself.
    pub fn passage(&self, support: &Sentence) -> Option<String> {
        let mut openings = self.chunk.sentences.get(support.paragraph).into_iter().chain([support]);
        openings.find_map(|sentence| {
            let safe = sentence
                .written
                .run_of(|token| !self.spoilers.mentions(token) && (token.kind != Kind::Mark || token.word == ","));
            let words = sentence.written.before(safe.min(*PASSAGE_WORDS.end()));
            let words = words.before(words.iter().rposition(|token| token.stem.is_some())? + 1);
            (PASSAGE_WORDS.contains(&words.len()) && self.is_safe(&words.gist())).then(|| words.line())
        })
    }
}

/// A short statement that makes sense alone, and is neither a command nor the writer's aside.
fn is_readable(sentence: &Sentence) -> bool {
    let words = sentence.plain.as_slice();
    let is_plain =
        words.tag_at(0) != Tag::Infinitive && !words.has_word(&["we", "us"]) && sentence.written.word_at(0) != "(";
    sentence.is_statement() && sentence.written.len() <= LONGEST_HINT && is_plain && reference::stands_alone(words, &[])
}

/// The sentence that best shows the answer to a question, if any has enough of the answer's words.
pub fn support<'a>(chunk: &'a Chunk, cue: &Gist, answer: &Gist) -> Option<&'a Sentence> {
    let statements =
        chunk.sentences.iter().filter(|sentence| !sentence.is_question() && answer.is_covered_by(&sentence.gist, 50));
    statements.rev().max_by_key(|sentence| 2 * answer.shared(&sentence.gist) + cue.shared(&sentence.gist))
}
