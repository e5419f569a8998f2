//! Whether words are only terms in a row, with nothing said about them.

use super::{
    subject::Subject,
    term::{Text, share, share_among},
    vocabulary::WORDS,
    word::{Word, has, texts},
};

const FEWEST_TERMS: usize = 3;
const LONGEST_ITEM: usize = 3;
/// No sentence runs to this many terms without a small word.
const LONGEST_TERSE_SENTENCE: usize = 9;
/// With one small word to this many terms or more, they are a list: with a verb among them, and without.
const SPARSEST_SENTENCE: usize = 10;
const SPARSEST_PHRASE: usize = 5;
/// Terms picked from several points may bring one small word with them for each this many.
const TERMS_PER_STRAY: usize = 3;

pub fn is_bare(text: &Text, subject: &Subject) -> bool {
    let small = text.words.iter().filter(|word| WORDS.glue.has(&word.text) || word.shown.ends_with("'s")).count();
    if text.terms.len() < FEWEST_TERMS || subject.count(&text.terms) < 2 || is_asked_for(text, subject) {
        return false;
    }
    let items: Vec<&[Word]> =
        text.words.chunk_by(|_, next| !next.follows_pause && !WORDS.conjunction.has(&next.text)).collect();
    if items.len() >= FEWEST_TERMS && items.iter().all(|item| bare(item).count() <= LONGEST_ITEM) {
        let clauses = items.iter().filter(|item| is_clause(item)).count();
        let in_the_past = items.iter().filter(|item| bare(item).skip(1).any(Word::is_verb)).count();
        return clauses * LONGEST_ITEM < items.len() && in_the_past * 2 <= items.len() && small * 2 < items.len();
    }
    if is_picked_from_points(text, subject) && small * TERMS_PER_STRAY <= text.terms.len() {
        return true;
    }
    let joins_verbs =
        |pair: &&[Word]| matches!(pair, [and, verb] if WORDS.conjunction.has(&and.text) && verb.is_verb());
    let small = small
        + text.words.iter().filter(|word| WORDS.article.has(&word.text)).count()
        + text.words.windows(2).filter(joins_verbs).count();
    let inner = text.words.get(1..text.words.len() - 1).unwrap_or_default();
    let terms_per_small_word = if inner.iter().any(is_finite) { SPARSEST_SENTENCE } else { SPARSEST_PHRASE };
    small * terms_per_small_word <= text.terms.len() && !is_terse_sentence(text, subject)
}

fn bare(item: &[Word]) -> impl Iterator<Item = &Word> {
    item.iter().filter(|word| !WORDS.article.has(&word.text) && !WORDS.conjunction.has(&word.text))
}

/// "Ships carried grain" is one, and "axis tilted" may not be.
fn is_clause(item: &[Word]) -> bool {
    let words: Vec<&Word> = bare(item).collect();
    words.iter().skip(1).any(|word| is_finite(word)) || matches!(words.as_slice(), [_, verb, _] if verb.is_verb())
}

/// The terms of several points with no grammar between them. A small word may be one of the terms: "voted out".
fn is_picked_from_points(text: &Text, subject: &Subject) -> bool {
    let of_one_point = subject.points.iter().map(|it| share_among(&text.terms, &it.text.terms)).fold(0.0, f32::max);
    text.terms.len() >= 2 * FEWEST_TERMS
        && of_one_point < 0.65
        && share(subject.count(&text.terms), text.terms.len()) >= 0.75
        && !has(&text.words, &WORDS.grammar)
        && !text.words.iter().any(|word| word.follows_pause)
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
    let has_verb = text.words.windows(2).any(|pair| matches!(pair, [subject, verb] if agrees(subject, verb)));
    points.any(|point| shortens(text, point))
        || (!is_gathered && text.terms.len() < LONGEST_TERSE_SENTENCE && (has_verb || of_subject < 0.7))
        || (text.terms.len() == FEWEST_TERMS && has(&text.words, &WORDS.comparative))
        || of_subject < 0.4
}

/// "Gases trap" and "gas traps" can open a sentence, and "gas trap" cannot.
fn agrees(subject: &Word, verb: &Word) -> bool {
    let is_plural = subject.text.ends_with('s') || WORDS.irregular_plural.has(&subject.text);
    let is_plain = WORDS.verb.has(&verb.text) && !verb.text.ends_with('s');
    verb.is_verb() && (is_plural || !is_plain)
}

/// "Enzymes catalyse reactions" opens as its point does, and leaves out none of its small words.
fn shortens(text: &Text, point: &Text) -> bool {
    let said = texts(&text.words);
    let mut unread = point.words.iter().filter(|word| !WORDS.article.has(&word.text)).peekable();
    let opens_alike = unread.peek().is_some_and(|first| said.first() == Some(&first.text.as_str()));
    let mut up_to_small = unread.take_while(|word| !WORDS.glue.has(&word.text));
    opens_alike && said.iter().all(|word| up_to_small.any(|known| known.text == *word))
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
