//! A sentence with one key word taken out. It needs no grammar, so it works in any language.

use super::answer::{Answer, Shape};
use super::distractor::Distractor;
use super::draft::{Draft, Paired};
use super::score::total;
use super::source::Source;
use super::statement::Statement;
use super::usage::Usage;
use crate::english::{Class, Tag, inflection};
use crate::escape::escape_block_start;
use crate::text::{Chunk, Gist, Kind, Phrase, Token};
use crate::wording;

const SENTENCE_LENGTHS: std::ops::RangeInclusive<usize> = 3..=45;
/// Below that of other gaps, since nothing shows that the wrong word is of the same kind as the right one.
const MERIT: i32 = -9;
const MOST_QUOTATIONS: usize = 80;
const GAPS_PER_SENTENCE: usize = 3;
const OPTIONS_PER_GAP: usize = 6;

/// Words to quote, with a gap in them.
#[derive(Clone, Copy)]
struct Quotation<'a, 'w> {
    source: Source<'a>,
    shown: &'w [Token],
    /// Much the same words, with their parts of speech and with no capital that only marks the start.
    tagged: &'w [Token],
    closing: &'static str,
}

/// A word that might be asked for, or offered in place of another.
struct KeyWord<'a, 'w> {
    quotation: Quotation<'a, 'w>,
    /// Its place among the words shown.
    position: usize,
    token: &'w Token,
    importance: i32,
}

pub fn drafts<'a>(usage: &Usage, sources: &[Source<'a>], statements: &[Statement<'a>]) -> Vec<Paired<'a>> {
    let parts = statements.iter().map(|Statement { words, source }| Quotation {
        source: *source,
        shown: words,
        tagged: words,
        closing: ".",
    });
    let wholes = sources.iter().map(|source| Quotation {
        source: Source { weight: source.weight + as_a_whole(source, usage.chunk), ..*source },
        shown: source.sentence.written.after(source.sentence.connective_length()),
        tagged: &source.sentence.plain,
        closing: "",
    });
    let quotations = parts.chain(wholes).take(MOST_QUOTATIONS);
    let words: Vec<_> = quotations.flat_map(|quotation| key_words(usage, quotation)).collect();
    let with_options = |word: &KeyWord<'a, '_>| {
        let mut options: Vec<_> =
            words.iter().filter_map(|other| Some((fit(usage.chunk, word, other)?, other.token))).collect();
        options.sort_by_key(|&(fit, token)| (-fit, token.stem));
        options.dedup_by_key(|(_, token)| token.stem);
        let options =
            options.into_iter().take(OPTIONS_PER_GAP).map(|(fit, token)| Distractor::new(vec![token.clone()], fit));
        Some((draft(usage.chunk, word)?, options.collect()))
    };
    words.iter().filter_map(with_options).collect()
}

/// A penalty for quoting a whole sentence, which may not make sense alone, or may be only a label.
fn as_a_whole(source: &Source, chunk: &Chunk) -> i32 {
    let words = source.sentence.plain.as_slice();
    total([
        (true, -8),
        (chunk.is_english && !words.has_finite_verb(), -20),
        (words.before(3).has_class(Class::Pointer) || words.tag_at(0) == Tag::Infinitive, -3),
        (words.has_class(Class::Document) || words.windows(2).any(|pair| pair.opens_with(&["we", "will"])), -8),
    ])
}

/// The most important of the words that a sentence uses only once.
fn key_words<'a, 'w>(usage: &Usage, quotation: Quotation<'a, 'w>) -> Vec<KeyWord<'a, 'w>> {
    let Quotation { shown, tagged, .. } = quotation;
    let key_word = |(index, token): (usize, &'w Token)| {
        let stem = token
            .stem
            .filter(|_| token.kind != Kind::Quotation && !token.is(Class::Pointer) && !token.is_possessive())?;
        let mut positions = shown.iter().enumerate().filter(|(_, word)| word.stem == Some(stem));
        let (position, _) = positions.next().filter(|_| positions.next().is_none())?;
        let importance = if usage.chunk.is_english {
            let in_compound = matches!(tagged.tag_at(index + 1), Tag::Noun | Tag::Adjective)
                || tagged.tag_at(index.wrapping_sub(1)) == Tag::Noun;
            total([
                (matches!(token.tag, Tag::Noun | Tag::Number), 6),
                (token.entry.is_any(&[Class::Vague, Class::Document, Class::Relational]), -6),
                (token.is(Class::Broad), -3),
                (usage.is_sample(token), -8),
                (tagged.before(index + 2).after(index.saturating_sub(1)).has_word(&["and", "or"]), -3),
                (in_compound && !token.is_literal(), -4),
                (token.entry.is_any(&[Class::Verb, Class::Adjective, Class::Opinion]), -4),
                // Among code, a name is that of the language, which is the answer to everything.
                (usage.chunk.has_code && token.is_capitalised(), -4),
                (usage.is_key(token), 3),
                (token.emphasised, 2),
            ])
        } else {
            // With no lexicon, length is the best sign that a word is not just grammar.
            total([
                (token.text.len() > 5 || token.is_numeral() || token.is_literal(), 6),
                (token.text.len() > 7, 1),
                (token.emphasised, 3),
            ])
        };
        Some(KeyWord { quotation, position, token, importance })
    };
    let mut words: Vec<_> = tagged.iter().enumerate().filter_map(key_word).collect();
    words.sort_by_key(|word| -word.importance);
    words.truncate(GAPS_PER_SENTENCE);
    words
}

fn draft<'a>(chunk: &Chunk, word: &KeyWord<'a, '_>) -> Option<Draft<'a>> {
    let Quotation { source, shown, tagged, closing } = word.quotation;
    let gapped = wording::with_gap(shown, word.position..word.position + 1) + closing;
    // Instructions in English would not help a learner who is reading another language.
    let text = if chunk.is_english { wording::fill_the_gap(&gapped) } else { escape_block_start(gapped) };
    let answer = Answer::new(std::slice::from_ref(word.token), Shape::Word, source);
    let merit = MERIT + word.importance + total([(shown.gist().len() < 5, -2)]);
    SENTENCE_LENGTHS.contains(&tagged.len()).then(|| Draft::gap(text, shown, word.position, answer, merit))
}

/// How well another word would fit the gap without being right.
fn fit(chunk: &Chunk, word: &KeyWord, other: &KeyWord) -> Option<i32> {
    let (right, wrong) = (word.token, other.token);
    if wrong.stem == right.stem || wrong.kind != right.kind || wrong.is_numeral() != right.is_numeral() {
        return None;
    }
    let previous = word.quotation.shown.word_at(word.position.wrapping_sub(1));
    let breaks_article = matches!(previous, "a" | "an")
        && inflection::starts_with_vowel(&right.word) != inflection::starts_with_vowel(&wrong.word);
    // Where another sentence says much the same of the other word, it might be right here too.
    let context = word.quotation.source.sentence.gist.without(&Gist::of([right]));
    let grammar =
        total([(breaks_article, -8), (wrong.tag != right.tag, -8), (wrong.is_plural() != right.is_plural(), -6)]);
    Some(total([
        (true, other.importance.min(10) / 2),
        (chunk.is_english, grammar),
        (wrong.is(Class::Broad), -3),
        (chunk.is_english && !other.quotation.tagged.has_finite_verb(), -4),
        (other.quotation.source.surroundings < -5, -1),
        (context.mentions(wrong), -12),
        (context.is_covered_by(&other.quotation.source.sentence.gist, 50), -4),
        (wrong.is_capitalised() != right.is_capitalised(), -4),
        (right.kind == Kind::Word && (wrong.word.starts_with(&right.word) || right.word.starts_with(&wrong.word)), -4),
        (!chunk.is_english && wrong.word.chars().last() == right.word.chars().last(), 1),
    ]))
}
