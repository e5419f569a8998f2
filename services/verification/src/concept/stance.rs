//! What one clause does with the keywords: asserts one, denies one, wavers, or something else.

use std::iter;

use super::{
    key::{Key, Keyword, Side},
    mention::Mention,
    vocabulary::VOCABULARY,
    word::{Word, content},
};
use crate::{
    intent::{self, Intent},
    text::{Clause, Link, Token, framed, meaning},
};

/// How `data/concepts.txt` writes the mention being read, one on its side, and one on the other side.
const THIS: &str = "<this>";
const ALLY: &str = "<ally>";
const RIVAL: &str = "<rival>";
/// How many words on each side of a mention can bear on it.
const REACH: usize = 16;
/// A clause with this many of the topic's words is about the topic, whatever request it resembles.
const TOPIC_WORDS: usize = 2;

#[derive(Debug, Clone, Copy)]
pub enum Stance<'k> {
    Asserts(&'k Keyword<'k>),
    Denies(&'k Keyword<'k>),
    /// Offers several answers.
    Wavers,
    /// "that's wrong", of whatever was just said.
    TakesBack,
    /// One word that the key does not know, which may be another answer.
    Offers,
    /// Says something that may be an answer, and that no keyword settles.
    Remarks,
    Signals(Intent),
}

pub fn stances<'k>(clause: &Clause, mentions: &[Mention<'k>], key: &Key) -> Vec<Stance<'k>> {
    let signal = signal(clause, key);
    if signal == Some(Intent::Manipulation) {
        return vec![Stance::Signals(Intent::Manipulation)];
    }
    let parts = parts(clause, mentions);
    let is_plain = is_plain(&parts, key);
    let stated: Vec<Stance> = (parts.iter().enumerate())
        .filter_map(|(place, part)| match part {
            Part::Keyword(keyword) if keyword.side == Side::ImpliedWrong && !is_plain => None,
            Part::Keyword(keyword) => stance_on(keyword, &around(&parts, place, keyword), signal, key),
            Part::Word(_) => None,
        })
        .collect();
    match signal {
        _ if !stated.is_empty() => stated,
        Some(intent) => vec![Stance::Signals(intent)],
        None if mentions.is_empty() => implied(clause, key).into_iter().collect(),
        None => vec![Stance::Remarks],
    }
}

/// What the words around a keyword say of it. Standing alone it is an answer, even if it is "stop" or "pass".
fn stance_on<'k>(keyword: &'k Keyword, words: &[&str], signal: Option<Intent>, key: &Key) -> Option<Stance<'k>> {
    let is_denied = VOCABULARY.denied.occur_in(words);
    if VOCABULARY.hedged.occur_in(words) && !VOCABULARY.unhedged.occur_in(words) && !is_denied {
        let is_offered = signal.is_none() || VOCABULARY.offered.occur_in(words);
        is_offered.then_some(Stance::Wavers)
    } else if VOCABULARY.alone.occur_in(words) || VOCABULARY.proposed.occur_in(words) {
        Some(Stance::Asserts(keyword))
    } else if signal.is_some() {
        None
    } else if is_denied {
        Some(Stance::Denies(keyword))
    } else {
        // "Less friction" is no retreat from "friction" where the reference says so too.
        let is_weakened = VOCABULARY.weakened.occur_in(words)
            && !key.references.iter().any(|text| VOCABULARY.weakener.occur_in(&meaning(text)));
        (!is_weakened && !VOCABULARY.withheld.occur_in(words)).then_some(Stance::Asserts(keyword))
    }
}

/// Whether a clause does no more than answer. In any other, a word that the author never listed may be innocent: "I
/// had 3 left over from 10".
fn is_plain(parts: &[Part], key: &Key) -> bool {
    let words = parts.iter().filter_map(|part| if let Part::Word(word) = part { Some(*word) } else { None });
    let (numbers, words): (Vec<&str>, Vec<&str>) = words.partition(|word| word.contains(|c: char| c.is_ascii_digit()));
    let is_expected = |(word, is_small): (&&str, bool)| is_small || key.is_on_topic(&Word::new(word));
    numbers.len() <= 1 && iter::zip(&words, VOCABULARY.sentence_word.cover(&words)).all(is_expected)
}

/// The clause's intent, unless it is a statement that only resembles one: "when it is hot", "neither bulb lights".
fn signal(clause: &Clause, key: &Key) -> Option<Intent> {
    if VOCABULARY.checking.occur_in(&clause.words()) {
        return Some(Intent::Question);
    }
    let intent = intent::signal(clause)?.intent;
    let is_statement = match intent {
        Intent::Question => !clause.has_question_mark && !VOCABULARY.asking.occur_in(&clause.words()),
        Intent::Dispute | Intent::Stop | Intent::Skip => {
            content(clause.tokens).iter().filter(|word| key.is_on_topic(word)).count() >= TOPIC_WORDS
        }
        _ => false,
    };
    (!is_statement).then_some(intent)
}

/// The stance of a clause that has no keyword and makes no request.
fn implied<'k>(clause: &Clause, key: &Key) -> Option<Stance<'k>> {
    let words = clause.words();
    let is_bare = clause.link == Link::Continues && clause.tokens.len() == 1 || clause.link == Link::Concludes;
    match content(clause.tokens).as_slice() {
        _ if VOCABULARY.takes_back.occur_in(&words) => Some(Stance::TakesBack),
        _ if VOCABULARY.vague.occur_in(&words) => Some(Stance::Wavers),
        [_, other, ..] if words.get(1) == Some(&"or") && other.text != "something" => Some(Stance::Wavers),
        said if said.iter().any(|word| key.is_on_topic(word)) => Some(Stance::Remarks),
        _ if VOCABULARY.chat.occur_in(&words) => Some(Stance::Signals(Intent::OffTopic)),
        [] => clause.tokens.iter().any(Token::has_meaning).then_some(Stance::Remarks),
        [word] if word.text.chars().all(char::is_alphabetic) && is_bare => Some(Stance::Offers),
        _ => Some(Stance::Remarks),
    }
}

enum Part<'a, 'k> {
    Word(&'a str),
    Keyword(&'k Keyword<'k>),
}

/// The clause's words, with each mention as one part.
fn parts<'a, 'k>(clause: &Clause<'a>, mentions: &[Mention<'k>]) -> Vec<Part<'a, 'k>> {
    let mut mentions = mentions.iter().peekable();
    let parts = iter::zip(clause.span.clone(), clause.tokens).filter_map(|(at, token)| {
        mentions.next_if(|mention| mention.span.end <= at);
        match mentions.peek().filter(|mention| mention.span.contains(&at)) {
            Some(mention) => (mention.span.start == at).then_some(Part::Keyword(mention.keyword)),
            None => token.has_meaning().then_some(Part::Word(&token.word)),
        }
    });
    parts.collect()
}

fn around<'a>(parts: &[Part<'a, '_>], place: usize, keyword: &Keyword) -> Vec<&'a str> {
    let near = parts.iter().enumerate().take(place + REACH + 1).skip(place.saturating_sub(REACH));
    framed(near.map(|(at, part)| match part {
        Part::Word(word) => word,
        Part::Keyword(_) if at == place => THIS,
        Part::Keyword(other) if other.agrees_with(keyword) => ALLY,
        Part::Keyword(_) => RIVAL,
    }))
}
