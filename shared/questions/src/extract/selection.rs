//! Picks a chunk's questions, so that each rests on its own fact and none gives another away.

use std::cmp::Ordering;

use super::answer::Shape;
use super::distractor::Distractor;
use super::draft::Draft;
use super::score::total;
use crate::clues::Clues;
use crate::text::{Chunk, Phrase};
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
    /// Breaks ties one way for half of all chunks.
    coin: bool,
}

impl<'a> Selection<'a> {
    pub fn new(chunk: &'a Chunk) -> Self {
        let coin = chunk
            .sentences
            .iter()
            .flat_map(|sentence| sentence.gist.stems())
            .fold(false, |coin, stem| coin ^ stem.coin());
        Self { chunk, chosen: Vec::new(), coin }
    }

    /// Adds the best candidate that scores at least `threshold`, until there are `wanted`.
    pub fn fill(&mut self, candidates: &[Candidate<'a>], threshold: i32, wanted: usize) {
        while self.chosen.len() < wanted {
            let scored =
                candidates.iter().rev().filter(|candidate| candidate.score() >= threshold).filter_map(|&candidate| {
                    let score = candidate.score() - self.repetition(candidate)?;
                    (score >= threshold)
                        .then(|| (score + self.length_bonus(candidate) - self.sameness(candidate), candidate))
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
        self.chosen.iter().map(|&earlier| candidate.overlap_with(earlier)).sum()
    }

    /// A question in its own words is better than a gap that scores the same, and more so after each gap.
    fn sameness(&self, candidate: Candidate) -> i32 {
        let is_gap = |candidate: &Candidate| candidate.draft.answer.shape == Shape::Word;
        let gaps = self.chosen.iter().chain([&candidate]).map(|chosen| i32::from(is_gap(chosen)));
        total([(is_gap(&candidate), gaps.sum())])
    }

    /// Favours whichever of a longer or a shorter right option there have been fewer of, so that length tells nothing.
    fn length_bonus(&self, candidate: Candidate) -> i32 {
        let longer = self.chosen.iter().filter(|chosen| chosen.right_is_longer()).count();
        let wants_longer = match (2 * longer).cmp(&self.chosen.len()) {
            Ordering::Equal => self.coin,
            uneven => uneven.is_lt(),
        };
        total([(candidate.right_is_longer() == wants_longer, 2)])
    }

    pub fn questions(&self) -> Vec<Question> {
        self.chosen.iter().map(|candidate| candidate.question(self.chunk)).collect()
    }
}

impl Candidate<'_> {
    fn score(self) -> i32 {
        self.draft.merit + self.draft.answer.source.weight + self.wrong.score()
    }

    /// A penalty of zero or more. `None` if a learner who has met `earlier` would know this answer.
    fn overlap_with(self, earlier: Self) -> Option<i32> {
        let (right, earlier_right) = (&self.draft.answer, &earlier.draft.answer);
        let (fact, earlier_fact) = (&self.draft.fact, &earlier.draft.fact);
        let same_sentence = right.source.sentence.index == earlier_right.source.sentence.index;
        let same_fact = fact.is_covered_by(earlier_fact, 70)
            || earlier_fact.is_covered_by(fact, 80)
            || same_sentence && (right.gist.meets(earlier_fact) || fact.shared(earlier_fact) > 2);
        let same_right = earlier_right.gist.is_covered_by(&right.gist, 100);
        let same_wrong = self.wrong.gist == earlier.wrong.gist && !self.wrong.gist.is_empty();
        let was_right = self.wrong.gist.is_covered_by(&earlier_right.gist, 100);
        let was_wrong = right.gist.is_covered_by(&earlier.wrong.gist, 100);
        let was_shown = self.wrong.gist.is_covered_by(earlier_fact, 100);
        // The two questions set the same two facts against each other.
        let is_mirror = was_shown && earlier.wrong.gist.is_covered_by(fact, 100);
        let is_settled = self.draft.text == earlier.draft.text || same_fact || is_mirror || same_right && same_wrong;
        let penalty = total([
            // A long option that was right for another question can be ruled out from memory.
            (was_shown && self.wrong.gist.len() > 2 && !self.wrong.is_reversal, 2),
            (was_right || was_wrong, 1),
            (same_wrong, 2),
            (same_right, 3),
            (same_sentence, 1),
            (self.is_denial() && earlier.is_denial(), 3),
        ]);
        (!is_settled).then_some(penalty)
    }

    /// Whether one option only says "not" to the other.
    fn is_denial(self) -> bool {
        self.wrong.is_reversal
            && [&self.wrong.tokens, &self.draft.answer.tokens].iter().any(|it| it.has_word(&["not", "cannot"]))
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
            ..question
        }
    }
}
