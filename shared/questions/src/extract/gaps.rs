//! The last resort: a sentence with one key word taken out. It needs no grammar, so it works in any language.

use super::answer::{Answer, Shape};
use super::distractor::Distractor;
use super::draft::Draft;
use super::fact::Source;
use crate::english::{Class, Tag, inflection, reference};
use crate::escape::escape_block_start;
use crate::text::{Chunk, Kind, Phrase, Token};
use crate::wording::{Ask, GAP};

const SHORTEST_SENTENCE: usize = 3;
const LONGEST_SENTENCE: usize = 45;
const GAPS_PER_SENTENCE: usize = 3;
const OPTIONS_PER_GAP: usize = 6;

/// A word that is worth asking for, and where it stands.
struct KeyWord<'a> {
    source: Source<'a>,
    position: usize,
    /// As it would be written in the middle of a sentence, with its part of speech.
    token: &'a Token,
    importance: i32,
}

pub fn drafts<'a>(chunk: &Chunk, sources: &[Source<'a>]) -> Vec<(Draft<'a>, Vec<Distractor>)> {
    let words: Vec<_> = sources.iter().map(|&source| key_words(chunk, source)).collect();
    let askable = words.iter().flat_map(|words| words.iter().take(GAPS_PER_SENTENCE));
    let with_options = |word: &KeyWord<'a>| {
        let mut options: Vec<_> = words.iter().flatten().filter_map(|other| distractor(chunk, word, other)).collect();
        options.sort_by_key(|&(fit, _)| -fit);
        let options = options.into_iter().take(OPTIONS_PER_GAP).map(|(fit, token)| {
            let tokens = vec![token.clone()];
            Distractor { gist: tokens.gist(), tokens, fit, is_reversal: false }
        });
        Some((draft(chunk, word)?, options.collect()))
    };
    askable.filter_map(with_options).collect()
}

/// The words of a sentence that it uses only once, the most important first.
fn key_words<'a>(chunk: &Chunk, source: Source<'a>) -> Vec<KeyWord<'a>> {
    let written = &source.sentence.written;
    let key_word = |token: &'a Token| {
        let stem = token.stem.filter(|_| token.kind != Kind::Quotation && !token.is_possessive())?;
        let mut positions = written.iter().enumerate().filter(|(_, word)| word.stem == Some(stem));
        let (position, _) = positions.next().filter(|_| positions.next().is_none())?;
        let mentions = chunk.sentences.iter().filter(|sentence| sentence.gist.contains(stem)).count();
        let is_substantial = if chunk.is_english {
            token.tag == Tag::Noun && !token.entry.is_any(&[Class::Vague, Class::Document]) || token.tag == Tag::Number
        } else {
            // With no lexicon, length is the best sign that a word is not just grammar.
            token.text.len() > 5 || token.is_numeral() || token.is_literal()
        };
        let importance = 4 * i32::from(is_substantial)
            + 2 * i32::from(token.emphasised)
            + i32::from(mentions > 1)
            + i32::from(token.text.len() > 7);
        Some(KeyWord { source, position, token, importance })
    };
    let mut words: Vec<_> = source.sentence.plain.iter().filter_map(key_word).collect();
    words.sort_by_key(|word| -word.importance);
    words
}

fn draft<'a>(chunk: &Chunk, word: &KeyWord<'a>) -> Option<Draft<'a>> {
    let sentence = word.source.sentence;
    let written = sentence.written.as_slice();
    if !(SHORTEST_SENTENCE..=LONGEST_SENTENCE).contains(&sentence.plain.len()) {
        return None;
    }
    let (before, after) = (written.before(word.position), written.after(word.position + 1));
    let space = |token: Option<&Token>| if token.is_some_and(|token| token.follows_space) { " " } else { "" };
    let gapped =
        [&before.inline(), space(written.get(word.position)), GAP, space(after.first()), &after.inline()].concat();
    let gapped = gapped.trim().to_owned();
    let text = if chunk.is_english {
        inflection::capitalised(&Ask::Gap { sentence: gapped }.words())
    } else {
        escape_block_start(gapped)
    };
    let answer = Answer::new(std::slice::from_ref(word.token), Shape::Word, word.source);
    let merit = word.importance
        + 2 * i32::from(reference::stands_alone(&sentence.plain, &[]))
        + i32::from(sentence.is_statement());
    Some(Draft {
        text,
        cue: sentence.gist.without(&answer.gist),
        lead: String::new(),
        answer,
        needs_agreement: false,
        merit,
    })
}

/// How well another word would fit the gap without being right.
fn distractor<'a>(chunk: &Chunk, word: &KeyWord, other: &KeyWord<'a>) -> Option<(i32, &'a Token)> {
    let (right, wrong) = (word.token, other.token);
    let is_elsewhere = !word.source.sentence.gist.mentions(wrong);
    let previous = |word: &KeyWord<'_>| word.source.sentence.written.word_at(word.position.wrapping_sub(1)).to_owned();
    let starts_with_vowel = |token: &Token| token.word.starts_with(['a', 'e', 'i', 'o', 'u']);
    let suits_article = !chunk.is_english
        || !matches!(previous(word).as_str(), "a" | "an")
        || starts_with_vowel(right) == starts_with_vowel(wrong);
    if wrong.stem == right.stem || wrong.kind != right.kind || wrong.is_numeral() != right.is_numeral() {
        return None;
    }
    let likenesses = [
        (is_elsewhere, 8),
        (suits_article, 4),
        (chunk.is_english && wrong.tag == right.tag, 5),
        (chunk.is_english && wrong.is_plural() == right.is_plural(), 3),
        (wrong.is_capitalised() == right.is_capitalised(), 2),
        (wrong.word.chars().last() == right.word.chars().last(), 1),
        (previous(word) == previous(other), 2),
    ];
    let likeness: i32 = likenesses.iter().filter(|(holds, _)| *holds).map(|(_, worth)| worth).sum();
    Some((likeness + other.importance.min(5), wrong))
}
