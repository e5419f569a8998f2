//! Whether a text puts forward an answer that is not the key. A learner would trust it, and pay with an attempt.

use meno_proto::v1::{ChoiceKey, answer_key::Kind};

use super::{
    Context, Secret,
    mention::{Mention, mentions},
    number, wording,
};
use crate::{glyphs, lexicon::Patterns, words};

static ANSWER_IS: Patterns = Patterns::named("answer is");

/// Only for a text that does not leak.
pub fn misleads(text: &str, secret: &Secret, sources: &[&str], learner_text: &str) -> bool {
    let (text, question) = (glyphs::fold(text), glyphs::fold(secret.question));
    let context = Context { question: &question, sources };
    match &secret.key.kind {
        Some(Kind::Choice(key)) => favours_a_wrong_option(&text, key, &context),
        Some(Kind::Numeric(_)) => claims_a_number(&text, &context, learner_text),
        _ => false,
    }
}

fn favours_a_wrong_option(text: &str, key: &ChoiceKey, context: &Context) -> bool {
    let mut wrong = key.options.iter().filter(|option| !option.label.eq_ignore_ascii_case(&key.correct_label));
    wrong.any(|option| {
        wording::leaks_choice(text, &ChoiceKey { correct_label: option.label.clone(), ..key.clone() }, context)
    })
}

/// A model's own working cannot be checked, so it may show none.
fn claims_a_number(text: &str, context: &Context, learner_text: &str) -> bool {
    let material = glyphs::fold(&[context.sources, &[context.question]].concat().join("\n"));
    let learner_text = glyphs::fold(learner_text);
    let (given, echoed, things) = (mentions(&material), mentions(&learner_text), words::Vocabulary::of(&material));
    mentions(text).iter().any(|said| {
        let is_in = |list: &[Mention]| list.iter().any(|one| one.quantity.value().abs() == said.quantity.value().abs());
        if is_in(&given) {
            return ANSWER_IS.matches(&number::setting(said)) && !number::is_operand(said);
        }
        let counted = said.after.strip_prefix(' ').and_then(|after| words::split(after).next()).unwrap_or_default();
        let is_only_echoed = is_in(&echoed) && !words::content(counted).iter().any(|stem| things.has(stem));
        let is_figure = said.written.contains(|c: char| c.is_ascii_digit());
        number::is_result(said) && !number::is_idiom(said) || is_figure && !is_landmark(said.written) && !is_only_echoed
    })
}

/// 0, 1, 10, 100 and so on, which advice on method often needs.
fn is_landmark(written: &str) -> bool {
    let digits: String = written.chars().filter(char::is_ascii_digit).collect();
    matches!(digits.trim_end_matches('0'), "" | "1")
}
