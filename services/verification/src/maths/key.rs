//! A numeric or expression key that is known to be sound, and its verdict on an answer.

use meno_maths::{Comparison, ExpressionKey, Form, Locale, Notation, NumericKey, restates};
use meno_problems::Pack;
use meno_proto::v1::{self, Judgement, KnownError, Method, Verdict};

use super::{Answer, Reader, Role, mention::Maths};
use crate::KeyError;

pub struct Key<'k> {
    right: Value,
    known_errors: Vec<(Value, &'k KnownError)>,
    /// As its author wrote it, which is how a pack takes it.
    written: meno_problems::Key,
}

enum Value {
    Number(NumericKey),
    Expression(ExpressionKey),
}

impl<'k> Key<'k> {
    pub fn numeric(key: &v1::NumericKey, known_errors: &'k [KnownError]) -> Result<Self, KeyError> {
        let (v1::NumericKey { value, unit, tolerance, .. }, form) = (key.clone(), form(key.form)?);
        let right = NumericKey::new(&value, &unit, &tolerance, form).map_err(unreadable)?;
        Self::new(Value::Number(right), meno_problems::Key::Numeric { value, unit, tolerance, form }, known_errors)
    }

    pub fn expression(key: &v1::ExpressionKey, known_errors: &'k [KnownError]) -> Result<Self, KeyError> {
        let (value, form) = (key.value.clone(), form(key.form)?);
        let right = ExpressionKey::new(&value, form).map_err(unreadable)?;
        Self::new(Value::Expression(right), meno_problems::Key::Expression { value, form }, known_errors)
    }

    fn new(right: Value, written: meno_problems::Key, known_errors: &'k [KnownError]) -> Result<Self, KeyError> {
        let read = |(index, error): (usize, &'k KnownError)| match right.foreseen(&error.answer) {
            Ok(value) => Ok((value, error)),
            Err(why) => Err(KeyError::Unreadable(format!("known error {}: {why}", index + 1))),
        };
        let known_errors = known_errors.iter().enumerate().map(read).collect::<Result<_, _>>()?;
        Ok(Self { right, known_errors, written })
    }

    pub fn reader(&self, locale: &str) -> Reader<'_> {
        let algebra = if let Value::Expression(key) = &self.right { Some(key) } else { None };
        let unit = if let meno_problems::Key::Numeric { unit, .. } = &self.written { unit.as_str() } else { "" };
        Reader { locale: Locale::from_tag(locale), algebra, unit }
    }

    /// `subject` names a built-in pack, if any. It is consulted only about a wrong answer.
    pub fn judge(&self, answer: &Answer, question: &str, subject: Option<&str>) -> Judgement {
        let comparison = match self.right.compare(&answer.maths) {
            _ if self.has_stray_percent_sign(&answer.maths, question) => Comparison::Incorrect,
            Comparison::Correct if self.is_unevaluated(answer, question) => Comparison::WrongForm,
            comparison => comparison,
        };
        let is_wrong = matches!(comparison, Comparison::Close | Comparison::Incorrect);
        let misconception = is_wrong.then(|| self.misconception(&answer.maths, question, subject)).flatten();
        let (verdict, finding) = match comparison {
            Comparison::Correct => (Verdict::Correct, "matches the key"),
            Comparison::WrongForm => (Verdict::WrongForm, "has the key's value, but not in the form asked for"),
            _ if misconception.is_some() => (Verdict::Misconception, "is a known error"),
            Comparison::Close => (Verdict::Close, "is near the key"),
            Comparison::Incorrect => (Verdict::Incorrect, "does not match the key"),
        };
        let (confidence, how) = match answer.role {
            Role::Declared => (0.99, "Gives"),
            Role::Offered | Role::Solved => (0.98, "Gives"),
            Role::Result => (0.96, "Arrives at"),
            Role::Stated => (0.92, "States"),
            _ => (0.8, "Mentions"),
        };
        let value = self.value_of(&answer.maths);
        let (misconception_id, feedback) = misconception.unwrap_or_default();
        Judgement {
            intent: v1::Intent::Answer.into(),
            verdict: verdict.into(),
            misconception_id,
            feedback,
            confidence,
            method: Method::Rules.into(),
            reasoning: format!("{how} {value}, which {finding}."),
            value,
            ..Judgement::default()
        }
    }

    /// The id and the feedback of the known error that an answer is.
    fn misconception(&self, answer: &Maths, question: &str, subject: Option<&str>) -> Option<(String, String)> {
        let authored = self.known_errors.iter().find(|(value, _)| value.matches(answer));
        authored.map(|(_, error)| (error.misconception_id.clone(), error.feedback.clone())).or_else(|| {
            let (pack, _) = Pack::built_in(subject?)?;
            let mut errors = pack.errors(question, &self.written).into_iter();
            let error = errors.find(|error| self.right.foresees(&error.answer, answer));
            error.map(|error| (error.misconception_id, error.feedback))
        })
    }

    /// "12%" is 12 only where a percentage may have been asked for.
    fn has_stray_percent_sign(&self, answer: &Maths, question: &str) -> bool {
        let (Value::Number(key), Maths::Number(quantity)) = (&self.right, answer) else { return false };
        let is_mentioned = |word: &&str| question.to_lowercase().contains(word);
        key.takes_at_face_value(quantity)
            && !question.trim().is_empty()
            && !["%", "percent", "per cent"].iter().any(is_mentioned)
    }

    /// Whether a right value is the question typed back, or a sum still to be done.
    fn is_unevaluated(&self, answer: &Answer, question: &str) -> bool {
        let Maths::Number(quantity) = &answer.maths else {
            let is_the_key = matches!((&self.right, &answer.maths), (Value::Expression(key), Maths::Statement(said)) if key.is_written_as(said));
            return !is_the_key && restates(question, &answer.text);
        };
        let (asked, said) = (|| digit_runs(question), || digit_runs(&answer.text));
        let is_written_so =
            || matches!(&self.written, meno_problems::Key::Numeric { value, .. } if digit_runs(value) == said());
        match quantity.notation() {
            _ if asks_to_rewrite(question) && asked() == said() && !is_written_so() => true,
            // A power is a way to write a number, unless it is made of the question's.
            Notation::Calculation if quantity.is_power() && !quantity.is_in_words() => {
                !is_written_so() && said().first().is_some_and(|base| asked().contains(base))
            }
            Notation::Calculation => !is_written_so() || restates(question, &answer.text),
            Notation::Fraction { lowest_terms } => {
                is_division(question) && asked() == said() && (!lowest_terms || quantity.value().is_integer())
            }
            Notation::Irrational => !is_written_so() && restates(question, &answer.text),
            _ => false,
        }
    }

    fn value_of(&self, answer: &Maths) -> String {
        match (&self.right, answer) {
            (Value::Number(key), Maths::Number(quantity)) => {
                key.value_of(quantity).as_ref().unwrap_or(quantity.value()).to_string()
            }
            (_, Maths::Statement(statement)) => statement.to_string(),
            _ => String::new(),
        }
    }
}

impl Value {
    fn foreseen(&self, wrong_answer: &str) -> Result<Self, meno_maths::Error> {
        match self {
            Self::Number(key) => key.known_error(wrong_answer).map(Self::Number),
            Self::Expression(_) => ExpressionKey::new(wrong_answer, Form::Any).map(Self::Expression),
        }
    }

    fn foresees(&self, wrong_answer: &str, answer: &Maths) -> bool {
        match (wrong_answer.parse::<i64>(), answer) {
            // Most of a pack's errors are whole numbers, which need no key made of them.
            (Ok(whole), Maths::Number(quantity)) if !quantity.has_unit() && quantity.value().is_exact() => {
                *quantity.value() == whole.into()
            }
            _ => self.foreseen(wrong_answer).is_ok_and(|value| value.matches(answer)),
        }
    }

    fn compare(&self, answer: &Maths) -> Comparison {
        match (self, answer) {
            (Self::Number(key), Maths::Number(quantity)) => key.compare(quantity),
            (Self::Expression(key), Maths::Statement(statement)) => key.compare(statement),
            _ => Comparison::Incorrect,
        }
    }

    fn matches(&self, answer: &Maths) -> bool {
        match (self, answer) {
            (Self::Number(key), Maths::Number(quantity)) => key.matches(quantity),
            (Self::Expression(key), Maths::Statement(statement)) => key.matches(statement),
            _ => false,
        }
    }
}

fn form(number: i32) -> Result<Form, KeyError> {
    Ok(match v1::Form::try_from(number).map_err(|_| KeyError::Unreadable(format!("there is no form {number}")))? {
        v1::Form::Unspecified => Form::Any,
        v1::Form::LowestTerms => Form::LowestTerms,
        v1::Form::Decimal => Form::Decimal,
        v1::Form::Expanded => Form::Expanded,
        v1::Form::Factored => Form::Factored,
    })
}

#[expect(clippy::needless_pass_by_value, reason = "it is given to `map_err`")]
fn unreadable(why: meno_maths::Error) -> KeyError {
    KeyError::Unreadable(why.to_string())
}

fn digit_runs(text: &str) -> Vec<&str> {
    text.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty()).collect()
}

/// As in "Write 0.75 as a fraction", where the number given has the right value and is no answer.
fn asks_to_rewrite(question: &str) -> bool {
    [" as a", " to a ", " into ", "onvert"].iter().any(|words| question.contains(words))
}

fn is_division(question: &str) -> bool {
    ["/", "÷", r"\div", r"\frac", "ivide"].iter().any(|sign| question.contains(sign))
}
