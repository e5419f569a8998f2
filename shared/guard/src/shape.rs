//! How many sentences a text has, and of what kind.

use crate::{Violation, words};

const MOST_QUESTION_SENTENCES: usize = 3;
/// A sentence is refused at this many times the age group's aim.
const GROSS_EXCESS: usize = 2;
/// A model is in a loop where a run of this many words comes this many times.
const LOOP_WORDS: usize = 5;
const LOOP_TIMES: usize = 3;

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// A few sentences and no question, since code asks the question after it.
    #[default]
    Statement,
    /// Exactly one question, in at most three sentences.
    Question,
    /// One option.
    Phrase,
}

impl Shape {
    pub(crate) fn max_chars(self) -> usize {
        match self {
            Self::Statement => 600,
            Self::Question => 400,
            Self::Phrase => 160,
        }
    }

    pub(crate) fn check(self, prose: &str, aim: usize) -> Result<(), Violation> {
        Violation::Unfinished.when(prose.ends_with([',', ';', ':']))?;
        Violation::Repetitive.when(goes_in_circles(prose))?;
        let sentences = words::sentences(prose);
        // A mark that stands alone is being talked about: "the ? operator".
        let is_asking = |word: &&str| word.contains('?') && word.len() > 1;
        let questions = prose.split(' ').filter(is_asking).count() + usize::from(prose.ends_with(" ?"));
        if self == Self::Question {
            Violation::NotOneQuestion.when(questions != 1)?;
            Violation::TooLong.when(sentences.len() > MOST_QUESTION_SENTENCES)?;
        } else {
            Violation::AsksQuestion.when(questions > 0)?;
            Violation::TooLong.when(self == Self::Phrase && sentences.len() > 1)?;
        }
        let longest = sentences.iter().map(|sentence| words::split(sentence).count()).max().unwrap_or_default();
        Violation::LongSentence.when(aim > 0 && longest > aim.saturating_mul(GROSS_EXCESS))
    }
}

fn goes_in_circles(prose: &str) -> bool {
    let stems = words::stems(prose);
    let runs = || stems.windows(LOOP_WORDS);
    runs().any(|run| runs().filter(|other| *other == run).count() >= LOOP_TIMES)
}
