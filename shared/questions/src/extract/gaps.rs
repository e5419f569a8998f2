//! The last resort: a sentence with one key word taken out. It needs no grammar, so it works in any language.

use std::collections::HashMap;

use super::answer::{Answer, Shape};
use super::distractor::Distractor;
use super::draft::Draft;
use super::score::total;
use super::source::Source;
use crate::english::{self, Class, Tag, inflection, noun_phrase, reference};
use crate::escape::escape_block_start;
use crate::text::{Chunk, Gist, Kind, Phrase, Stem, Token};
use crate::wording;

const SENTENCE_LENGTHS: std::ops::RangeInclusive<usize> = 3..=45;
/// In a lesson of more sentences than this, a key word comes up more than once.
const SHORT_LESSON: usize = 8;
const GAPS_PER_SENTENCE: usize = 3;
const OPTIONS_PER_GAP: usize = 6;

/// A word that might be asked for, or offered in place of another.
struct KeyWord<'a> {
    source: Source<'a>,
    /// Its place in the sentence as written.
    position: usize,
    /// As it would be written in the middle of a sentence, with its part of speech.
    token: &'a Token,
    importance: i32,
    /// The noun that it describes, if it stands before one.
    describes: Option<Stem>,
}

pub fn drafts<'a>(chunk: &Chunk, sources: &[Source<'a>]) -> Vec<(Draft<'a>, Vec<Distractor>)> {
    let mut mentions = HashMap::<Stem, i32>::new();
    for stem in chunk.sentences.iter().flat_map(|sentence| sentence.gist.stems()) {
        *mentions.entry(stem).or_default() += 1;
    }
    let words: Vec<_> = sources.iter().map(|&source| key_words(chunk, source, &mentions)).collect();
    let with_options = |word: &KeyWord<'a>| {
        let mut options: Vec<_> =
            words.iter().flatten().filter_map(|other| Some((fit(chunk, word, other)?, other.token))).collect();
        options.sort_by_key(|&(fit, token)| (-fit, token.stem));
        options.dedup_by_key(|(_, token)| token.stem);
        let options =
            options.into_iter().take(OPTIONS_PER_GAP).map(|(fit, token)| Distractor::new(vec![token.clone()], fit));
        Some((draft(chunk, word)?, options.collect()))
    };
    words.iter().flatten().filter_map(with_options).collect()
}

/// The most important of the words that a sentence uses only once.
fn key_words<'a>(chunk: &Chunk, source: Source<'a>, mentions: &HashMap<Stem, i32>) -> Vec<KeyWord<'a>> {
    let (written, plain) = (&source.sentence.written, &source.sentence.plain);
    let key_word = |(index, token): (usize, &'a Token)| {
        let stem = token
            .stem
            .filter(|_| token.kind != Kind::Quotation && !token.is(Class::Pointer) && !token.is_possessive())?;
        let mut positions = written.iter().enumerate().filter(|(_, word)| word.stem == Some(stem));
        let (position, _) = positions.next().filter(|_| positions.next().is_none())?;
        let describes =
            plain.get(index + 1).filter(|next| next.tag == Tag::Noun && chunk.is_english).and_then(|noun| noun.stem);
        let importance = if chunk.is_english {
            let in_compound = plain.tag_at(index + 1) == Tag::Noun || plain.tag_at(index.wrapping_sub(1)) == Tag::Noun;
            total([
                (matches!(token.tag, Tag::Noun | Tag::Number), 6),
                (
                    token.entry.is_any(&[Class::Vague, Class::Document, Class::Relational]) || token.word.contains('.'),
                    -6,
                ),
                (in_compound && !token.emphasised && !token.is_literal(), -4),
                (describes.is_some() && !token.is_literal(), -4),
                (
                    describes.is_some_and(|noun| has_rival(chunk, token, noun)),
                    if token.tag == Tag::Adjective { 13 } else { 3 },
                ),
                (token.is(Class::Artefact) && chunk.has_code || !token.follows_space || token.text.len() < 2, -3),
                (token.is(Class::Verb) && !token.is(Class::GerundForm) || token.word == "using", -6),
                // Among code, a name is that of the language, which is the answer to everything.
                (chunk.has_code && token.is_capitalised(), -4),
                (mentions.get(&stem) == Some(&1) && chunk.sentences.len() > SHORT_LESSON && !token.emphasised, -2),
                (token.is(Class::LikelyVerb) || token.is(Class::Adjective) || token.is(Class::Opinion), -2),
                (token.emphasised, 4),
                (chunk.title.contains(stem), 1),
                (true, mentions.get(&stem).map_or(0, |&count| count.min(4))),
            ])
        } else {
            // With no lexicon, length is the best sign that a word is not just grammar.
            total([
                (token.text.len() > 5 || token.is_numeral() || token.is_literal(), 6),
                (token.text.len() > 7, 1),
                (token.emphasised, 3),
            ])
        };
        Some(KeyWord { source, position, token, importance, describes })
    };
    let mut words: Vec<_> = plain.iter().enumerate().filter_map(key_word).collect();
    words.sort_by_key(|word| -word.importance);
    words.truncate(GAPS_PER_SENTENCE);
    words
}

/// Whether the chunk also has the opposite kind of the same thing, or, for a name in code, another of its kind.
fn has_rival(chunk: &Chunk, word: &Token, noun: Stem) -> bool {
    let mut pairs = chunk.sentences.iter().flat_map(|sentence| sentence.plain.windows(2));
    pairs.any(|pair| matches!(pair, [rival, head] if head.stem == Some(noun) && are_rivals(word, rival)))
}

fn are_rivals(one: &Token, other: &Token) -> bool {
    one.entry.opposite == Some(&other.word) || one.is_literal() && other.is_literal() && one.stem != other.stem
}

fn draft<'a>(chunk: &Chunk, word: &KeyWord<'a>) -> Option<Draft<'a>> {
    let sentence = Some(word.source.sentence).filter(|sentence| SENTENCE_LENGTHS.contains(&sentence.plain.len()))?;
    let (written, plain) = (sentence.written.as_slice(), sentence.plain.as_slice());
    let before = written.before(word.position).after(sentence.connective_length());
    let after = written.after(word.position + 1);
    let space = |token: Option<&Token>| if token.is_some_and(|token| token.follows_space) { " " } else { "" };
    let gapped =
        [&before.inline(), space(written.get(word.position)), wording::GAP, space(after.first()), &after.inline()]
            .concat();
    let gapped = inflection::capitalised(gapped.trim());
    let merit = word.importance
        + word.source.weight
        + total([
            (!reference::stands_alone(plain, &[]), -4),
            (!reference::stands_alone(plain.before(3), &[]), -4),
            (plain.has_class(Class::Relational), -1),
            (plain.has_word(&["we", "us"]) || plain.iter().any(Token::is_opinion), -5),
            (english::first_clause(plain).is_some_and(|clause| noun_phrase::head(&clause.subject).is_some()), 2),
            (plain.has_class(Class::Document) || plain.windows(2).any(|pair| pair.opens_with(&["we", "will"])), -8),
            (plain.has_word(&["might", "would", "already"]), -3),
            (!plain.before(12).has_finite_verb() || plain.tag_at(0) == Tag::Infinitive, -4),
            (sentence.gist.meets(&chunk.title), 2),
            (plain.iter().any(|token| token.emphasised), 1),
            (!sentence.is_statement() || written.has_word(&["!"]), -4),
            (sentence.gist.len() < 5, -3),
            (chunk.is_english && !plain.has_finite_verb(), -20),
            (plain.len() > 32, -2),
        ]);
    let answer = Answer::new(std::slice::from_ref(word.token), Shape::Word, word.source);
    Some(Draft {
        // Instructions in English would not help a learner who is reading another language.
        text: if chunk.is_english { wording::fill_the_gap(&gapped) } else { escape_block_start(gapped) },
        cue: sentence.gist.without(&answer.gist),
        fact: sentence.gist.clone(),
        lead: String::new(),
        answer,
        needs_agreement: false,
        foil: None,
        merit,
    })
}

/// How well another word would fit the gap without being right.
fn fit(chunk: &Chunk, word: &KeyWord, other: &KeyWord) -> Option<i32> {
    let (right, wrong) = (word.token, other.token);
    if wrong.stem == right.stem || wrong.kind != right.kind || wrong.is_numeral() != right.is_numeral() {
        return None;
    }
    let previous = word.source.sentence.written.word_at(word.position.wrapping_sub(1));
    let breaks_article = matches!(previous, "a" | "an")
        && inflection::starts_with_vowel(&right.word) != inflection::starts_with_vowel(&wrong.word);
    // Where another sentence says much the same of the other word, it might be right here too.
    let context = word.source.sentence.gist.without(&Gist::of([right]));
    let grammar =
        total([(breaks_article, -8), (wrong.tag != right.tag, -8), (wrong.is_plural() != right.is_plural(), -6)]);
    Some(total([
        (true, other.importance.min(10) / 2),
        (chunk.is_english, grammar),
        (word.describes.is_some() && word.describes == other.describes && are_rivals(right, wrong), 3),
        (word.source.sentence.gist.mentions(wrong), -12),
        (context.is_covered_by(&other.source.sentence.gist, 60), -4),
        (wrong.is_capitalised() != right.is_capitalised(), -4),
        (right.kind == Kind::Word && (wrong.word.starts_with(&right.word) || right.word.starts_with(&wrong.word)), -4),
        (!chunk.is_english && wrong.word.chars().last() == right.word.chars().last(), 1),
        (previous == other.source.sentence.written.word_at(other.position.wrapping_sub(1)), 2),
    ]))
}
