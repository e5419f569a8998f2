//! The key for a list of typed answers, any of which another system accepts.

use meno_maths::{ExpressionKey, Locale, Quantity};
use meno_problems::{Form, Key};

use super::tree::{Fields, Node};

/// Where the accepted answers all spell one number or expression, any other way of writing it is right too.
pub fn accepted_answers(line: u32, accepted: &[String]) -> Fields {
    if let Some(answer) = accepted.iter().find(|answer| means_all(answer, accepted)) {
        return vec![("correct_answer", Node::text(line, answer))];
    }
    let list = || Node::list(line, accepted.iter().map(|answer| Node::text(line, answer)));
    vec![("references", list()), ("keywords", list())]
}

fn means_all(answer: &str, accepted: &[String]) -> bool {
    let english = Locale::default();
    let mut others = accepted.iter().filter(|other| *other != answer);
    match Key::infer(answer, "", "", Form::Any, None) {
        Ok(Key::Numeric { .. }) => {
            let value = |text: &str| Quantity::parse(text, english).ok().map(|quantity| quantity.value().clone());
            others.all(|other| value(other).is_some() && value(other) == value(answer))
        }
        Ok(Key::Expression { value, form }) => ExpressionKey::new(&value, form).is_ok_and(|key| {
            others.all(|other| key.parse_answer(other, english).is_ok_and(|other| key.matches(&other)))
        }),
        _ => false,
    }
}
