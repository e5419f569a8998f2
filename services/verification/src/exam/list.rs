//! Whether words are only terms in a row, with nothing said about them.

use super::{
    subject::Subject,
    term::{Text, share, share_among},
    vocabulary::WORDS,
    word::{Word, has, texts},
};
use crate::text::contains_run;

const FEWEST_TERMS: usize = 3;
const LONGEST_ITEM: usize = 3;
/// No sentence runs to this many terms without a small word.
const LONGEST_TERSE_SENTENCE: usize = 8;
/// A list may have one small word to this many terms.
const TERMS_PER_SMALL_WORD: usize = 6;

pub fn is_bare(text: &Text, subject: &Subject) -> bool {
    let small = text.words.iter().filter(|word| WORDS.glue.has(&word.text) || word.shown.ends_with("'s")).count();
    if text.terms.len() < FEWEST_TERMS || subject.count(&text.terms) < 2 || is_asked_for(text, subject) {
        return false;
    }
    let items: Vec<&[Word]> =
        text.words.chunk_by(|_, next| !next.follows_pause && !WORDS.conjunction.has(&next.text)).collect();
    if items.len() >= FEWEST_TERMS && items.iter().all(|item| bare(item).count() <= LONGEST_ITEM) {
        let clauses = items.iter().filter(|item| bare(item).skip(1).any(is_finite)).count();
        return clauses * LONGEST_ITEM < items.len() && small * 2 < items.len();
    }
    let articles = text.words.iter().filter(|word| WORDS.article.has(&word.text)).count();
    (small + articles) * TERMS_PER_SMALL_WORD <= text.terms.len() && !is_terse_sentence(text, subject)
}

fn bare(item: &[Word]) -> impl Iterator<Item = &Word> {
    item.iter().filter(|word| !WORDS.article.has(&word.text) && !WORDS.conjunction.has(&word.text))
}

fn is_finite(word: &Word) -> bool {
    word.is_verb() && !word.text.ends_with("ed")
}

/// "Greenhouse gases trap heat" needs no small word.
fn is_terse_sentence(text: &Text, subject: &Subject) -> bool {
    let mut points = subject.points.iter().map(|point| &point.text);
    let of_one_point = points.clone().map(|point| share_among(&text.terms, &point.terms)).fold(0.0, f32::max);
    let of_subject = share(subject.count(&text.terms), text.terms.len());
    let is_gathered = text.terms.len() > FEWEST_TERMS + 1 && of_subject >= 0.8 && of_one_point <= 0.6;
    let has_verb = text.words.iter().skip(1).any(Word::is_verb);
    points
        .any(|point| texts(&point.words) == texts(&text.words) || (has_verb && contains_run(&point.terms, &text.terms)))
        || (text.terms.len() < LONGEST_TERSE_SENTENCE && !is_gathered && (has_verb || of_subject < 0.7))
        || of_subject < 0.4
}

/// "Light, water and air" answers "What do plants need?", where an expectation lists them too.
fn is_asked_for(text: &Text, subject: &Subject) -> bool {
    subject.points.iter().map(|point| &point.text).any(|point| {
        let is_listing = point.words.iter().any(|word| word.follows_pause) && has(&point.words, &WORDS.conjunction);
        let rest: Vec<_> = point.terms.iter().filter(|term| !text.terms.contains(term)).cloned().collect();
        is_listing
            && share_among(&text.terms, &point.terms) >= 0.75
            && share_among(&rest, &subject.question.terms) >= 0.5
    })
}
