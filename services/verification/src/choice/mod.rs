//! Reads a message against a multiple-choice key.
//!
//! `mention` finds the references to options, `stance` says what each clause does with them, and `tally` follows the
//! clauses to where the learner ends up.

mod key;
mod mention;
mod notation;
mod paraphrase;
mod stance;
mod tally;
mod vocabulary;

pub use key::{Choice, Key};
pub use notation::as_in_options;

use self::{paraphrase::Paraphrases, tally::Tally};
use crate::{
    intent::{self, Intent},
    text::{Kind, Token, clauses, echo},
};

#[derive(Debug)]
pub enum Reading<'k> {
    Answer(&'k Choice, Basis),
    Other(Intent),
}

/// How the learner pointed at an option.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Basis {
    Label,
    Position,
    Quote,
    Paraphrase,
}

pub fn read<'k>(question: &[Token], key: &'k Key, message: &[Token]) -> Reading<'k> {
    let own_words = without_echo(question, message);
    let mut tally = Tally::new(if own_words.is_some() { Intent::Unclear } else { intent::by_default(message) });
    let message = own_words.as_deref().unwrap_or(message);

    let paraphrases = Paraphrases::new(key, question);
    let mentions = mention::find(key, message);
    let mut unread = mentions.as_slice();
    for clause in clauses(message, mentions.iter().map(|mention| mention.span.clone())) {
        let (inside, later) = unread.split_at(unread.partition_point(|mention| mention.span.start < clause.span.end));
        unread = later;
        tally.follow(&clause, &stance::stances(&clause, inside, key, &paraphrases));
    }
    tally.reading(key)
}

/// The rest of a message that has the question pasted into it. A question can name an option, and chooses none.
fn without_echo(question: &[Token], message: &[Token]) -> Option<Vec<Token>> {
    let pasted = echo(question, message)?;
    let (before, after) = (message.get(..pasted.start)?, message.get(pasted.end..)?);
    let pause = Token { typed: ".".into(), word: ".".into(), kind: Kind::Pause, spaced: false };
    Some([before, &[pause], after].concat())
}
