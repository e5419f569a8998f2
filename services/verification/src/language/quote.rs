//! Finds a model's quote in a message, and checks what it leaves out.

use std::sync::{Arc, LazyLock};

use super::Rejection;
use crate::text::{Kind, Phrasebook, Phrases, Token, framed, meaning, tokenize};

/// How many words on each side of a quote are next to it.
const NEIGHBOURS: usize = 3;

static LISTS: LazyLock<[Arc<Phrases>; 4]> = LazyLock::new(|| {
    let book = Phrasebook::parse(include_str!("../../data/quoting.txt"));
    ["harmless", "telling", "declaring", "asking"].map(|name| book.list(name))
});

/// Whether anything in its wording bears out a model that calls it a question.
pub fn may_be_asking(message: &str) -> bool {
    let [.., asking] = &*LISTS;
    message.contains('?') || asking.occur_in(&framed(meaning(&tokenize(message))))
}

pub struct Quote<'m> {
    pub before: &'m str,
    pub text: &'m str,
    pub after: &'m str,
}

impl<'m> Quote<'m> {
    /// It must have a letter or a digit, and be whole words.
    pub fn find(quote: &str, message: &'m str) -> Result<Self, Rejection> {
        let quote = Some(quote.trim()).filter(|quote| quote.contains(char::is_alphanumeric));
        let found = quote.into_iter().flat_map(|quote| message.match_indices(quote)).find_map(|(at, text)| {
            let (before, after) = (message.get(..at)?, message.get(at + text.len()..)?);
            let is_whole = !before.ends_with(char::is_alphanumeric) && !after.starts_with(char::is_alphanumeric);
            is_whole.then_some(Self { before, text, after })
        });
        found.ok_or(Rejection::Misquoted)
    }

    /// Whether the learner puts it forward as their answer.
    pub fn is_declared(&self) -> bool {
        let [_, _, declaring, _] = &*LISTS;
        [self.before, self.after].into_iter().any(|rest| declaring.occur_in(&meaning(&tokenize(rest))))
    }

    /// Whether the rest of the message is only talk: no sign, symbol or number, and no word that could bear on a value.
    pub fn leaves_out_only_talk(&self) -> bool {
        let [harmless, telling, ..] = &*LISTS;
        let (before, after) = (tokenize(self.before), tokenize(self.after));
        let is_talk = |token: &Token| match token.kind {
            Kind::Word => token.word.bytes().all(|letter| letter.is_ascii_alphabetic()),
            _ => token.word.chars().all(|mark| ".,!?:\"'\n".contains(mark)),
        };
        let is_joined = self.before.ends_with(['.', ',']) || self.after.starts_with(['!', '\'']);
        let (words_before, words_after) = (meaning(&before), meaning(&after));
        let mut neighbours = (harmless.cover(&words_before).into_iter().rev().take(NEIGHBOURS))
            .chain(harmless.cover(&words_after).into_iter().take(NEIGHBOURS));
        !is_joined
            && before.iter().chain(&after).all(is_talk)
            && neighbours.all(|is_harmless| is_harmless)
            && !telling.occur_in(&words_before)
            && !telling.occur_in(&words_after)
    }
}
