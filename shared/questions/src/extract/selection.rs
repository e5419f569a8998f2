//! Picks a chunk's questions, so that each rests on its own fact and none gives another away.

use super::distractor::Distractor;
use super::draft::Draft;
use crate::clues::Clues;
use crate::text::{Chunk, Phrase, Stem};
use crate::{Difficulty, Origin, Question};

/// A question and its options together are this short, in words, if it is [`Difficulty::Direct`].
const MOST_WORDS_IF_DIRECT: usize = 18;

#[derive(Clone, Copy)]
pub struct Candidate<'a> {
    pub draft: &'a Draft<'a>,
    pub wrong: &'a Distractor,
}

pub struct Selection<'a> {
    chunk: &'a Chunk,
    chosen: Vec<Candidate<'a>>,
}

impl<'a> Selection<'a> {
    pub fn new(chunk: &'a Chunk) -> Self {
        Self { chunk, chosen: Vec::new() }
    }

    /// Adds the best candidate that scores at least `threshold`, until there are `wanted`.
    pub fn fill(&mut self, candidates: &[Candidate<'a>], threshold: i32, wanted: usize) {
        while self.chosen.len() < wanted {
            let scored =
                candidates.iter().rev().filter(|candidate| candidate.score() >= threshold).filter_map(|&candidate| {
                    let score = candidate.score() - self.repetition(candidate)?;
                    (score >= threshold).then(|| (score + self.length_bonus(candidate), candidate))
                });
            let Some((_, best)) = scored.max_by_key(|&(score, _)| score) else { return };
            self.chosen.push(best);
        }
    }

    /// Adds any question that is worded differently, for a chunk with fewer facts than are `wanted`.
    pub fn fill_with_repeats(&mut self, candidates: &[Candidate<'a>], wanted: usize) {
        while self.chosen.len() < wanted {
            let unasked = candidates
                .iter()
                .filter(|candidate| self.chosen.iter().all(|chosen| chosen.draft.text != candidate.draft.text));
            let Some(&best) = unasked.min_by_key(|candidate| -candidate.score()) else { return };
            self.chosen.push(best);
        }
    }

    pub fn len(&self) -> usize {
        self.chosen.len()
    }

    /// How much a candidate repeats the questions chosen so far. `None` if one of them would settle it.
    fn repetition(&self, candidate: Candidate) -> Option<i32> {
        let Candidate { draft, wrong } = candidate;
        let fact = draft.cue.with(&draft.answer.gist);
        let penalty = |earlier: &Candidate| {
            let earlier_fact = earlier.draft.cue.with(&earlier.draft.answer.gist);
            let same_sentence = earlier.draft.answer.source.sentence.index == draft.answer.source.sentence.index;
            let same_answer = earlier.draft.answer.gist.is_covered_by(&draft.answer.gist, 100);
            let same_fact = fact.is_covered_by(&earlier_fact, 70)
                || earlier_fact.is_covered_by(&fact, 80)
                || same_sentence && draft.answer.gist.meets(&earlier_fact);
            let was_right = wrong.gist.is_covered_by(&earlier.draft.answer.gist, 100);
            let was_wrong = draft.answer.gist.is_covered_by(&earlier.wrong.gist, 100);
            let same_wrong = wrong.gist == earlier.wrong.gist;
            if earlier.draft.text == draft.text || same_fact || was_right && was_wrong || same_answer && same_wrong {
                return None;
            }
            // A long option that was right for another question can be ruled out from memory.
            let elimination = if wrong.gist.len() > 2 { 4 } else { 2 };
            Some(
                2 * i32::from(wrong.is_reversal && earlier.wrong.is_reversal)
                    + i32::from(was_right) * elimination
                    + i32::from(was_wrong)
                    + 2 * i32::from(same_wrong)
                    + i32::from(same_answer)
                    + i32::from(same_sentence),
            )
        };
        self.chosen.iter().map(penalty).sum()
    }

    /// Favours a longer and a shorter right option by turns, so that length tells a learner nothing.
    fn length_bonus(&self, candidate: Candidate) -> i32 {
        let coin = Stem::exact(&format!(
            "{}{}",
            self.chosen.len(),
            self.chunk.sentences.first().map(|first| first.written.inline()).unwrap_or_default()
        ))
        .coin();
        3 * i32::from(candidate.right_is_longer() == coin)
    }

    pub fn questions(&self) -> Vec<Question> {
        self.chosen.iter().map(|candidate| candidate.question(self.chunk)).collect()
    }
}

impl Candidate<'_> {
    fn score(self) -> i32 {
        self.draft.merit + self.draft.answer.source.weight + self.wrong.fit
    }

    fn right_is_longer(self) -> bool {
        self.draft.answer.tokens.width() > self.wrong.tokens.width()
    }

    fn question(self, chunk: &Chunk) -> Question {
        let Candidate { draft, wrong } = self;
        let source = draft.answer.source;
        let question = Question::new(
            Origin::Extracted,
            draft.text.clone(),
            draft.option(&draft.answer.tokens),
            draft.option(&wrong.tokens),
        );
        let words = [&question.text, &question.right, &question.wrong].map(|text| text.split(' ').count());
        let clues = Clues::new(chunk, &draft.cue, &draft.answer.gist, &wrong.gist);
        let mut support: Vec<_> = source.companion.into_iter().chain([source.sentence]).collect();
        support.sort_by_key(|sentence| sentence.index);
        Question {
            difficulty: if words.iter().sum::<usize>() <= MOST_WORDS_IF_DIRECT {
                Difficulty::Direct
            } else {
                Difficulty::Standard
            },
            support: support.iter().map(|sentence| sentence.written.line()).collect::<Vec<_>>().join(" "),
            hint: clues.hint(source.sentence),
            passage: clues.passage(source.sentence),
            explanation: std::env::var("QDEBUG")
                .ok()
                .map(|_| format!("m{} w{} f{}", draft.merit, source.weight, wrong.fit)),
            ..question
        }
    }
}
