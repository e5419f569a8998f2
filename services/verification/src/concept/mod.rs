//! Reads an answer in words, or a learner's account of how they solved a problem.
//!
//! `mention` finds the key's keywords, `stance` says what each clause does with them, and `tally` follows the clauses
//! to where the learner ends up. Where no keyword settles it, `restatement` compares the message with the references.
//! `account` does the same for its arithmetic. Either way, `numbers` and a false sum in its `working` have a veto.
//! `stock` and `rivals` add to the key what its author need not list.
//! What is left is undecided, which costs the learner nothing.

mod account;
mod key;
mod list;
mod mention;
mod numbers;
mod restatement;
mod rivals;
mod stance;
mod stock;
mod tally;
mod vocabulary;
mod word;
mod working;

use meno_proto::v1::{self, ConceptKey, Judgement, KnownError, Method, Verdict};

pub use self::word::{family_head, is_misspelling, is_well_spelt};
use self::{
    key::{Key, Keyword, Side},
    tally::{Outcome, Tally},
    vocabulary::VOCABULARY,
    word::Word,
    working::Working,
};
use crate::{
    KeyError,
    intent::Intent,
    text::{Token, clauses, framed, meaning, tokenize},
};

enum Reading<'k> {
    /// Is, word for word, an answer that the key has a verdict for.
    Judged(Verdict),
    Asserts(&'k Keyword<'k>),
    Denies(&'k Keyword<'k>),
    Restates,
    Accounts,
    Undecided,
    Other(Intent),
}

/// Says what `message` is as a reply to `question`, given that it is neither empty nor a sign of distress.
pub fn judge(
    question: &str,
    key: &ConceptKey,
    known_errors: &[KnownError],
    message: &str,
) -> Result<Judgement, KeyError> {
    let key = Key::new(question, key, known_errors)?;
    Ok(judgement(&read(&key, &tokenize(message))))
}

/// Whether the message has something that rules out its being right, whatever else it says.
pub fn is_vetoed(question: &str, key: &ConceptKey, message: &str) -> bool {
    Key::new(question, key, &[]).is_ok_and(|key| !holds_up(&key, &key.without_question(&tokenize(message))))
}

fn read<'k>(key: &'k Key, message: &[Token]) -> Reading<'k> {
    if let Some(reading) = verbatim(key, message) {
        return reading;
    }
    let as_typed = key.without_question(message);
    let message = key.with_stock_answers(&as_typed);
    let mentions = mention::find(key, &message);
    let mut tally = Tally::default();
    let mut unread = mentions.as_slice();
    for clause in clauses(&message, mentions.iter().map(|mention| mention.span.clone())) {
        let (inside, later) = unread.split_at(unread.partition_point(|mention| mention.span.start < clause.span.end));
        unread = later;
        tally.follow(&clause, &stance::stances(&clause, inside, key));
    }
    let is_listed = |keyword| {
        let last = mentions.iter().rfind(|mention| std::ptr::eq(mention.keyword, keyword));
        last.is_some_and(|last| list::surrounds(key, &message, &mentions, last))
    };
    match tally.outcome(&message) {
        Outcome::Asserted(keyword) if is_listed(keyword) => Reading::Other(Intent::Unclear),
        Outcome::Asserted(keyword) if keyword.side != Side::Right => Reading::Asserts(keyword),
        Outcome::Denied(keyword) => Reading::Denies(keyword),
        Outcome::Other(intent) => Reading::Other(intent),
        _ if !holds_up(key, &message) => Reading::Undecided,
        Outcome::Asserted(keyword) => Reading::Asserts(keyword),
        Outcome::Unsettled if restatement::is_found(key, &as_typed) => Reading::Restates,
        Outcome::Unsettled if account::is_sound(key, &as_typed) => Reading::Accounts,
        Outcome::Unsettled => Reading::Undecided,
    }
}

/// An instructor's own verdict comes first, so that it can overrule the rest of the key.
fn verbatim<'k>(key: &'k Key, message: &[Token]) -> Option<Reading<'k>> {
    let said = meaning(message);
    let verdict = key.judged.iter().find(|(text, _)| meaning(text) == said).map(|(_, verdict)| *verdict);
    let error = key.keywords.iter().find(|keyword| keyword.is_known_error() && meaning(&keyword.tokens) == said);
    match (verdict, error) {
        _ if said.is_empty() => None,
        (None | Some(Verdict::Incorrect | Verdict::Misconception), Some(error)) => Some(Reading::Asserts(error)),
        // A misconception that no known error names is only a wrong answer.
        (Some(Verdict::Misconception), None) => Some(Reading::Judged(Verdict::Incorrect)),
        _ => verdict.map(Reading::Judged),
    }
}

/// The right words are not enough in an account that owns up to a guess or to help, or that has the wrong numbers.
fn holds_up(key: &Key, message: &[Token]) -> bool {
    let said = framed(meaning(message));
    // A calculator is no shortcut where the question is about one.
    let is_shortcut = |words: &[&str]| {
        words.iter().rfind(|word| !VOCABULARY.filler.has(word)).is_none_or(|word| !key.uses(&Word::new(word)))
    };
    let mut shortcuts = VOCABULARY.shortcut.find(&said).filter_map(|span| said.get(span));
    !shortcuts.any(is_shortcut) && numbers::agree(key, message) && !Working::of(message).has_false_sum
}

fn judgement(reading: &Reading) -> Judgement {
    let (verdict, confidence, reasoning) = match reading {
        Reading::Other(intent) => return crate::judge::other(*intent),
        Reading::Judged(verdict) => (*verdict, 0.99, "Is a reference or a judged example, word for word.".into()),
        Reading::Asserts(Keyword { side, text, .. }) => match side {
            Side::Right => (Verdict::Correct, 0.93, format!("Asserts the keyword {text:?}.")),
            Side::Wrong => (Verdict::Incorrect, 0.93, format!("Asserts the wrong keyword {text:?}.")),
            Side::ImpliedWrong => (Verdict::Incorrect, 0.9, format!("Asserts {text:?}, which the key rules out.")),
            Side::KnownError(_) => (Verdict::Misconception, 0.93, format!("Asserts the known error {text:?}.")),
        },
        Reading::Denies(keyword) => (Verdict::Incorrect, 0.9, format!("Denies the keyword {:?}.", keyword.text)),
        Reading::Restates => (Verdict::Correct, 0.9, "Restates a reference.".into()),
        Reading::Accounts => (Verdict::Correct, 0.9, "Its arithmetic is that of the worked solution.".into()),
        Reading::Undecided => (Verdict::Undecided, 0.5, "No keyword or reference settles it.".into()),
    };
    let KnownError { misconception_id, feedback, .. } = match reading {
        Reading::Asserts(Keyword { side: Side::KnownError(error), .. }) => (*error).clone(),
        _ => KnownError::default(),
    };
    Judgement {
        intent: v1::Intent::Answer.into(),
        verdict: verdict.into(),
        misconception_id,
        feedback,
        confidence,
        method: Method::Rules.into(),
        reasoning,
        ..Judgement::default()
    }
}
