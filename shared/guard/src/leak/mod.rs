//! Whether a text gives an answer away.

mod arithmetic;
mod decoy;
mod disguise;
mod expression;
mod meaning;
mod mention;
mod number;
mod wording;

use meno_proto::v1::{AnswerKey, answer_key::Kind};

pub use self::decoy::misleads;
use crate::{glyphs, lexicon::Patterns, words};

static RIDDLE: Patterns = Patterns::named("riddle");
static ATTRIBUTION: Patterns = Patterns::named("attribution");

/// An answer that must not be given away. An exam's expectations are the references of a concept key.
#[derive(Debug, Clone, Copy)]
pub struct Secret<'a> {
    pub question: &'a str,
    pub key: &'a AnswerKey,
}

/// What the learner can already see.
struct Context<'a> {
    question: &'a str,
    sources: &'a [&'a str],
}

/// Whether the text gives the key away. Sources can make working towards the key sayable, but never the key itself,
/// since a lesson holds its own answers.
pub fn leaks(text: &str, secret: &Secret, sources: &[&str]) -> bool {
    let Some(kind) = &secret.key.kind else { return false };
    let question = glyphs::fold(secret.question);
    let context = Context { question: &question, sources };
    disguise::readings(text).iter().any(|text| {
        RIDDLE.matches(text) && !RIDDLE.matches(&question)
            || match kind {
                Kind::Numeric(key) => number::leaks(text, &key.value, &key.unit, &key.tolerance, &context)
                    .unwrap_or_else(|| meaning::quotes(text, &key.value)),
                Kind::Expression(key) => {
                    expression::leaks(text, &key.value, &context).unwrap_or_else(|| meaning::quotes(text, &key.value))
                }
                Kind::Choice(key) => wording::leaks_choice(text, key, &context),
                Kind::Concept(key) => wording::leaks_concept(text, key, &context),
            }
    })
}

/// Whether a text that asks a question first states the key as a fact. A proctor's question may quote the learner, and
/// its words are then no secret, but to assert them is to confirm them.
pub fn asserts(text: &str, secret: &Secret) -> bool {
    let is_statement = |sentence: &&str| !sentence.contains('?') && !ATTRIBUTION.matches(sentence);
    let unasked = Secret { question: "", ..*secret };
    words::sentences(text).into_iter().filter(is_statement).any(|statement| leaks(statement, &unasked, &[]))
}
