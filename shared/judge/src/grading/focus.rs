//! Finds what an answer says on the subject. Every sentence is read, however long the answer.

use std::collections::HashSet;
use std::ops::Range;

use super::study::Passage;
use crate::Embedding;
use crate::numbers::most;
use crate::text::{Speller, Words, sentences, tidy, without_filler};

/// A sentence less like the question and the references than this, with none of their words, is an aside.
const ASIDE: f32 = 0.15;
/// Beyond this, an answer is narrowed to the sentences that are about as relevant as its best.
const SHORT_BYTES: usize = 250;
const ABOUT_AS_RELEVANT: f32 = 0.25;
const FOCUS_BYTES: usize = 800;

pub(super) struct Sentence {
    pub text: String,
    place: Range<usize>,
}

#[derive(Default)]
pub(super) struct Focus {
    pub text: String,
    pub quote: Range<usize>,
}

/// The answer's sentences, once each, without filler or slips.
pub(super) fn clean(answer: &str, speller: &Speller) -> Vec<Sentence> {
    let mut seen = HashSet::new();
    let cleaned = sentences(answer).into_iter().filter_map(|place| {
        let text = tidy(&speller.mend(&without_filler(answer.get(place.clone())?)));
        (text.contains(char::is_alphanumeric) && seen.insert(text.clone())).then_some(Sentence { text, place })
    });
    cleaned.collect()
}

impl Focus {
    pub fn on_all(sentences: &[&Sentence]) -> Self {
        let text = sentences.iter().map(|sentence| sentence.text.as_str()).collect::<Vec<_>>().join(" ");
        let ends = sentences.first().zip(sentences.last());
        Self { text, quote: ends.map(|(first, last)| first.place.start..last.place.end).unwrap_or_default() }
    }

    pub fn choose(sentences: &[Sentence], meanings: &[Embedding], question: &Passage, references: &[Passage]) -> Self {
        let mut ranked = Vec::new();
        for (sentence, meaning) in sentences.iter().zip(meanings) {
            let like = |passage: &Passage| meaning.similarity(&passage.reading.whole);
            let words = Words::new(&sentence.text);
            let touches = |passage: &Passage| like(passage) > ASIDE || words.content.shared(&passage.words.content) > 0;
            // A bare "No." answers the question, though it is like nothing.
            let on_subject = words.len() == 1 || touches(question) || references.iter().any(touches);
            ranked.push((sentence, most(references.iter().map(like)), on_subject));
        }
        ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
        let Some(&(best, top, _)) = ranked.first() else { return Self::default() };
        ranked.retain(|&(sentence, _, on_subject)| on_subject || sentence.place == best.place);

        let usual = SHORT_BYTES.max(references.iter().map(|reference| 2 * reference.text.len()).max().unwrap_or(0));
        let long = ranked.iter().map(|(sentence, ..)| sentence.text.len()).sum::<usize>() > usual;
        let mut bytes = 0;
        ranked.retain(|&(sentence, relevance, _)| {
            bytes += sentence.text.len();
            sentence.place == best.place || bytes <= FOCUS_BYTES && (!long || relevance >= top - ABOUT_AS_RELEVANT)
        });
        let mut chosen: Vec<_> = ranked.into_iter().map(|(sentence, ..)| sentence).collect();
        chosen.sort_by_key(|sentence| sentence.place.start);
        let focus = Self::on_all(&chosen);
        if focus.quote.len() > usual { Self { quote: best.place.clone(), ..focus } } else { focus }
    }
}
