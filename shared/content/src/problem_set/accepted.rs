//! The key for a list of typed answers, any of which another system accepts.

use meno_maths::{ExpressionKey, Locale, Quantity};
use meno_problems::{Form, Key};

use super::tree::{Fields, Node};
use crate::text::pattern;

// "1914-1918" is no subtraction, and "7:30" no ratio.
pattern!(SPAN_OR_TIME = r"^(?:\d+(?:[-–]\d+)+|\d\d?:[0-5]\d)$");

/// Where the accepted answers all spell one number or expression, any other way of writing it is right too.
pub fn accepted_answers(line: u32, accepted: &[String]) -> Fields {
    let in_digits = accepted.iter().filter(|answer| answer.contains(|c: char| c.is_ascii_digit()));
    if let Some(answer) = in_digits.chain(accepted).find(|answer| means_all(answer, accepted)) {
        return vec![("correct_answer", Node::text(line, answer))];
    }
    let list = || Node::list(line, accepted.iter().map(|answer| Node::text(line, answer)));
    vec![("references", list()), ("keywords", list())]
}

fn means_all(answer: &str, accepted: &[String]) -> bool {
    let english = Locale::default();
    let mut others = accepted.iter().filter(|other| *other != answer);
    match Key::infer(answer, "", "", Form::Any, None) {
        _ if SPAN_OR_TIME.is_match(answer) => false,
        Ok(Key::Numeric { .. }) => {
            let value = |text: &str| Quantity::parse(text, english).ok().map(|quantity| quantity.value().clone());
            value(answer).is_some_and(|number| others.all(|other| value(other).as_ref() == Some(&number)))
        }
        Ok(Key::Expression { value, form }) => ExpressionKey::new(&value, form).is_ok_and(|key| {
            others.all(|other| key.parse_answer(other, english).is_ok_and(|other| key.matches(&other)))
        }),
        _ => false,
    }
}
