//! Finds the number or expression that a message gives as its answer.
//!
//! `numbers` and `statements` find the maths in the text, `role` says what the words around each piece do with it, and
//! `tally` follows the clauses to where the learner ends up, weighing each `claim` against the one before. None of them
//! looks at the key's value, so mentioning the right answer cannot make it the answer. Only then does `key` judge it.

mod claim;
mod key;
mod mention;
mod notation;
mod numbers;
mod question;
mod role;
mod statements;
mod tally;
mod vocabulary;
mod zero;

pub use key::Key;
pub use mention::Reader;
pub use role::Role;

use self::{mention::Maths, question::Question, tally::Tally, vocabulary::VOCABULARY};
use crate::{
    intent::{self, Intent},
    text::{clauses, echo},
};

/// A run of this many letters may be a word.
const WORD_LETTERS: usize = 3;

#[derive(Debug)]
pub struct Answer {
    text: String,
    maths: Maths,
    role: Role,
}

/// The answer of a message that is one piece of maths, with no working. Most are, and need no other rule.
pub fn read_plain(reader: &Reader, message: &str) -> Option<Answer> {
    let text = message.trim().trim_end_matches(['?', '!']);
    let mut words = text.split(|c: char| !c.is_alphabetic()).filter(|run| run.chars().count() >= WORD_LETTERS);
    // Algebra can spell anything. The words of a number are safe, but for "one sec".
    let may_be_prose = words.any(|word| reader.algebra.is_some() || VOCABULARY.time.has(&word.to_lowercase()));
    let has_steps = text.matches('=').count() > 1 || text.contains("=>") || text.contains("->");
    if may_be_prose || has_steps || notation::is_shorthand(text) {
        return None;
    }
    let [(bytes, maths)] = <[_; 1]>::try_from(reader.scan(text)).ok()?;
    let is_plain = bytes.len() == text.len() && !matches!(maths, Maths::Unreadable);
    is_plain.then(|| Answer { text: text.to_owned(), maths, role: Role::Declared })
}

/// The answer that a message gives, or else what it does.
pub fn read(reader: &Reader, question: &str, message: &str) -> Result<Answer, Intent> {
    let question = Question::new(reader, question);
    let text = notation::standardised(message, reader);
    let (tokens, mut mentions) = mention::find(reader, &text, question.is_about_time());
    let pasted = echo(&question.tokens, &tokens).unwrap_or_default();
    let is_pasted = |end: usize| pasted.start < end && end <= pasted.end;
    mentions.retain(|mention| !is_pasted(mention.span.end));
    if let Some(zero) = zero::find(&tokens, &mentions, &question).filter(|_| reader.algebra.is_none()) {
        mentions.insert(0, zero);
    }

    let by_default = if pasted.is_empty() { intent::by_default(&tokens) } else { Intent::Unclear };
    let mut tally = Tally::new(reader, by_default);
    let (mut unread, mut read_to) = (mentions.as_slice(), 0);
    for clause in clauses(&tokens, mentions.iter().map(|mention| mention.span.clone())) {
        let (inside, later) = unread.split_at(unread.partition_point(|mention| mention.span.start < clause.span.end));
        tally.pause(tokens.get(read_to..clause.span.start).unwrap_or_default());
        (unread, read_to) = (later, clause.span.end);
        if !is_pasted(clause.span.end) {
            tally.follow(&clause, &role::read(&clause, inside, &question, reader));
        }
    }
    let (mention, role) = tally.answer()?;
    match &mention.maths {
        Maths::Unreadable => Err(Intent::Unclear),
        maths => Ok(Answer { text: mention.text.to_owned(), maths: maths.clone(), role }),
    }
}
