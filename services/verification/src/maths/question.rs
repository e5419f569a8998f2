//! What the question gives: its own numbers are seldom its answer, and its words show what is on the subject.

use std::collections::HashSet;

use rust_stemmers::{Algorithm, Stemmer};

use super::{
    Reader,
    mention::{self, Maths, Mention},
    vocabulary::VOCABULARY,
};
use crate::text::{Token, framed, meaning};

pub struct Question {
    pub tokens: Vec<Token>,
    values: HashSet<String>,
    /// Each value with the word after it: "19 workers".
    counts: HashSet<(String, String)>,
    stems: HashSet<String>,
    asks_for_time: bool,
    ends_in_calculation: bool,
}

/// How a mention stands to the question.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Novelty {
    /// The same number of the same thing.
    Given,
    SameValue,
    New,
}

impl Question {
    pub fn new(reader: &Reader, text: &str) -> Self {
        let (tokens, mentions) = mention::find(reader, text, true);
        let words = meaning(&tokens);
        let operands = tokens.iter().filter(|token| token.is_number()).map(|token| token.word.clone());
        Self {
            values: mentions.iter().map(Mention::name).chain(operands.filter(|_| reader.algebra.is_none())).collect(),
            counts: mentions.iter().map(|mention| count(mention, &tokens, 0)).collect(),
            stems: stems(&words).collect(),
            asks_for_time: VOCABULARY.time.occur_in(&words) || VOCABULARY.time.has(reader.unit) || reader.unit == "s",
            ends_in_calculation: mentions
                .last()
                .is_some_and(|last| last.is_unfinished() && matches!(last.maths, Maths::Number(_))),
            tokens,
        }
    }

    pub fn is_about_time(&self) -> bool {
        self.asks_for_time
    }

    /// Whether it asks how many or how much, or is bare arithmetic.
    pub fn asks_for_amount(&self) -> bool {
        self.ends_in_calculation || self.tokens.is_empty() || VOCABULARY.amount.occur_in(&meaning(&self.tokens))
    }

    /// Whether it asks what one side of an equation comes to: "Subtract 4 from both sides. What is 25 - 4?"
    pub fn asks_for_side(&self) -> bool {
        self.ends_in_calculation && VOCABULARY.sides.occur_in(&meaning(&self.tokens))
    }

    /// Whether it tells the learner to do something with this number: "Subtract 3 from both sides."
    pub fn orders(&self, mention: &Mention) -> bool {
        let name = mention.name();
        self.tokens.split(|token| token.word.starts_with(['.', '?', '!', ':', '\n']) && !token.is_word()).any(
            |sentence| {
                let words = framed(meaning(sentence));
                words.contains(&name.as_str()) && VOCABULARY.orders.occur_in(&words)
            },
        )
    }

    /// `tokens` hold the mention, and start at `offset` in its text.
    pub fn novelty(&self, mention: &Mention, tokens: &[Token], offset: usize) -> Novelty {
        let count = count(mention, tokens, offset);
        match (self.counts.contains(&count), self.values.contains(&count.0)) {
            (true, _) => Novelty::Given,
            (_, true) => Novelty::SameValue,
            _ => Novelty::New,
        }
    }

    pub fn shares_word(&self, words: &[&str]) -> bool {
        stems(words).any(|stem| self.stems.contains(&stem))
    }

    /// Whether words that it lacks could be about it. With no question to go by, any sentence could.
    pub fn admits(&self, words: &[&str]) -> bool {
        let is_foreign = || {
            let is_maths = VOCABULARY.maths_talk.cover(words);
            let others: Vec<&str> =
                words.iter().zip(is_maths).filter(|(_, is_maths)| !is_maths).map(|(word, _)| *word).collect();
            stems(&others).next().is_some()
        };
        (self.tokens.is_empty() && !VOCABULARY.fragment.occur_in(words)) || !is_foreign()
    }
}

/// The value, and what it counts: its unit, or else the next word.
fn count(mention: &Mention, tokens: &[Token], offset: usize) -> (String, String) {
    let last = tokens.get(mention.span.end - offset - 1).filter(|last| !last.is_number());
    let noun = last.or(tokens.get(mention.span.end - offset).filter(|next| next.is_word()));
    (mention.name(), noun.map(|noun| noun.word.clone()).unwrap_or_default())
}

/// The stems of the words that carry content.
fn stems<'a>(words: &'a [&str]) -> impl Iterator<Item = String> + 'a {
    let stemmer = Stemmer::create(Algorithm::English);
    let content = words
        .iter()
        .zip(VOCABULARY.filler.cover(words))
        .filter(|(word, is_filler)| !is_filler && word.len() > 1 && word.chars().all(char::is_alphabetic));
    content.map(move |(word, _)| stemmer.stem(word).into_owned())
}
