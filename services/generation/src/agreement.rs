//! Whether an explanation agrees with the key that it explains.

use meno_guard::{Secret, leaks};
use meno_proto::v1::answer_key::Kind;
use meno_proto::v1::{AnswerKey, ChoiceKey, ConceptKey, ExpressionKey, NumericKey};

/// Whether the text gives some other answer. It does if the guard would call it a leak, were that answer the key.
pub fn contradicts(text: &str, right: &Secret, sources: &[&str]) -> bool {
    // A number from the worked solution is as much a given as one from the question, unless it is made the result.
    let givens = sources.join("\n");
    rivals(text, right).into_iter().any(|rival| {
        let question = if matches!(rival, Kind::Numeric(_)) { &givens } else { right.question };
        let key = AnswerKey { kind: Some(rival), known_errors: Vec::new() };
        leaks(text, &Secret { question, key: &key }, sources)
    })
}

/// The wrong answers that are known, and those that the text might be giving.
fn rivals(text: &str, right: &Secret) -> Vec<Kind> {
    let errors = right.key.known_errors.iter().map(|error| error.answer.clone());
    match &right.key.kind {
        Some(Kind::Choice(key)) => {
            let wrong = key.options.iter().filter(|option| option.label != key.correct_label);
            wrong.map(|option| Kind::Choice(ChoiceKey { correct_label: option.label.clone(), ..key.clone() })).collect()
        }
        Some(Kind::Numeric(_)) => {
            let others = numbers(text).filter(|number| !leaks(number, &Secret { question: "", ..*right }, &[]));
            let values = others.map(String::from).chain(errors);
            values.map(|value| Kind::Numeric(NumericKey { value, ..NumericKey::default() })).collect()
        }
        Some(Kind::Expression(_)) => {
            errors.map(|value| Kind::Expression(ExpressionKey { value, ..ExpressionKey::default() })).collect()
        }
        Some(Kind::Concept(key)) => {
            let keywords = key.wrong_keywords.iter().cloned().chain(errors).collect();
            vec![Kind::Concept(ConceptKey { keywords, ..ConceptKey::default() })]
        }
        None => Vec::new(),
    }
}

fn numbers(text: &str) -> impl Iterator<Item = &str> {
    let runs = text.split(|c: char| !c.is_ascii_digit() && !"-−.,/".contains(c));
    runs.map(|run| run.trim_end_matches(|c: char| !c.is_ascii_digit())).filter(|run| !run.is_empty())
}
