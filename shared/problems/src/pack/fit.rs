//! Which of a pack's shapes a problem has, and with what operands.

use std::cell::LazyCell;

use meno_maths::{Number, Statement, expressions_in};

use super::{
    Pack,
    format::Shape,
    numeral,
    rules::{Operands, Value},
    secret::Secret,
    wording::Prose,
};
use crate::key::{Expected, solved_for};

/// The operand that holds a numeric answer.
pub const ANSWER: &str = "answer";
/// The operand that is 1 where the question has a fraction in it, and otherwise 0.
pub const IN_FRACTIONS: &str = "in_fractions";
/// Longer questions fit no shape.
pub const MAX_QUESTION_BYTES: usize = 4_000;
const MAX_EXPRESSIONS: usize = 16;

pub struct Fit<'a> {
    pub shape: &'a Shape,
    pub operands: Operands,
    pub secret: Secret<'a>,
    pub expected: &'a Expected,
}

impl Pack {
    /// In the pack's order. A shape fits only if its own answer is the key's, which rules out a word problem that
    /// merely has the shape's expression in it.
    pub(super) fn fits<'a>(&'a self, question: &'a str, expected: &'a Expected) -> Vec<Fit<'a>> {
        self.worked(question, expected, |shape, operands, answer| shape.fit(operands, answer, question, expected))
    }

    /// The answer of each shape that the question has, whether or not it is the key's.
    pub(super) fn answers(&self, question: &str, expected: &Expected) -> Vec<Value> {
        self.worked(question, expected, |_, _, answer| Some(answer))
    }

    /// For each shape that the question has, the first of its workings that `accept` takes.
    fn worked<'a, T>(
        &'a self,
        question: &str,
        expected: &Expected,
        accept: impl Fn(&'a Shape, Operands, Value) -> Option<T>,
    ) -> Vec<T> {
        if question.len() > MAX_QUESTION_BYTES {
            return Vec::new();
        }
        // The question is Markdown, where a times sign is escaped.
        let expressions = expressions_in(&question.replace("\\*", "*"));
        let prose = LazyCell::new(|| Prose::new(question));
        let asks_in_fractions = has_fraction(question);
        let in_fractions = has_fraction(&expected.written) || (asks_in_fractions && !expected.written.contains('.'));
        let lower_case = question.to_lowercase().replace('−', "-");
        let has_words = |shape: &&Shape| {
            shape.wording.iter().all(|wording| wording.get().is_some_and(|wording| wording.could_be_in(&lower_case)))
        };
        let fit = |shape: &'a Shape| {
            shape.matches(&expressions).into_iter().find_map(|mut operands| {
                operands.in_fractions = in_fractions;
                operands.numbers.insert(IN_FRACTIONS.to_owned(), i64::from(asks_in_fractions).into());
                for wording in &shape.wording {
                    operands.numbers.extend(wording.get()?.bind(&prose)?);
                }
                let answer = shape.work_out(&mut operands)?;
                accept(shape, operands, answer)
            })
        };
        self.shapes.iter().filter(has_words).filter_map(fit).collect()
    }
}

pub fn has_fraction(text: &str) -> bool {
    let over_digit = |after: &str| after.starts_with(|c: char| c.is_ascii_digit());
    text.split('/').skip(1).any(over_digit) || text.contains("frac{") || text.contains(['½', '⅓', '⅔', '¼', '¾'])
}

impl Shape {
    /// The operands of each way in which a pattern matches. A shape with no patterns matches once, with none.
    fn matches(&self, expressions: &[Statement]) -> Vec<Operands> {
        if self.patterns.is_empty() {
            return vec![Operands::default()];
        }
        let bound = self.patterns.iter().filter_map(|pattern| pattern.get()).flat_map(|pattern| {
            expressions.iter().take(MAX_EXPRESSIONS).filter_map(|expression| pattern.bind(expression))
        });
        bound.collect()
    }

    /// Adds the shape's own names to the operands, and gives its answer.
    fn work_out(&self, operands: &mut Operands) -> Option<Value> {
        for definition in &self.definitions {
            let definition = definition.get()?;
            let value = definition.formula.evaluate(&operands.numbers).ok()?;
            operands.numbers.insert(definition.name.clone(), value);
        }
        if !operands.meet(&self.when) {
            return None;
        }
        self.answer.get()?.value(operands)
    }

    fn fit<'a>(
        &'a self,
        mut operands: Operands,
        answer: Value,
        question: &'a str,
        expected: &'a Expected,
    ) -> Option<Fit<'a>> {
        if !is_right(&answer, expected) {
            return None;
        }
        let algebra = match answer {
            Value::Algebra(algebra) => Some(algebra),
            Value::Number(value) => {
                let exact = value.is_exact().then(|| value.clone());
                operands.numbers.insert(ANSWER.to_owned(), exact.or(expected.number().cloned()).unwrap_or(value));
                None
            }
        };
        Some(Fit { shape: self, operands, secret: Secret::new(question, expected, algebra.as_deref()), expected })
    }
}

/// Whether a value is the key's, allowing for a key that was rounded.
pub fn is_right(value: &Value, expected: &Expected) -> bool {
    match value {
        Value::Number(value) => {
            expected.is_value(value) || rounded(value, expected).is_some_and(|value| expected.is_value(&value))
        }
        Value::Algebra(algebra) if expected.number().is_some() => expected.means(solved_for(algebra)),
        Value::Algebra(algebra) => expected.means(algebra),
    }
}

pub fn rounded(value: &Number, expected: &Expected) -> Option<Number> {
    value.to_decimal().is_none().then(|| numeral::rounded_like(value, &expected.written)).flatten()
}

impl Fit<'_> {
    /// A value, written like the key's.
    pub fn written(&self, value: &Value) -> String {
        match value {
            Value::Number(value) => {
                let rounded = if value.is_exact() { None } else { rounded(value, self.expected) };
                numeral::plain(rounded.as_ref().unwrap_or(value), self.operands.in_fractions)
            }
            Value::Algebra(algebra) if self.expected.number().is_some() => solved_for(algebra).to_owned(),
            Value::Algebra(algebra) => algebra.clone(),
        }
    }
}
