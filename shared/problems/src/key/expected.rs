//! A key whose answer is maths, compiled so that other answers can be compared with it.

use meno_maths::{Comparison, Error, ExpressionKey, Form, Locale, Number, NumericKey, Quantity};

use crate::Key;

pub(crate) struct Expected {
    /// The key's value as its author wrote it.
    pub written: String,
    pub has_unit: bool,
    maths: Maths,
}

enum Maths {
    Number(NumericKey),
    Statement(ExpressionKey),
}

impl Expected {
    /// `None` for an answer in words. A choice stands for its right option.
    pub fn of(key: &Key) -> Option<Self> {
        let (written, maths) = match key {
            Key::Numeric { value, unit, tolerance, form } => {
                (value, Maths::Number(NumericKey::new(value, unit, tolerance, *form).ok()?))
            }
            Key::Expression { value, form } => (value, Maths::Statement(ExpressionKey::new(value, *form).ok()?)),
            Key::Choice { options, correct } => {
                return Self::of(&Key::infer(options.get(*correct)?, "", "", Form::Any, None).ok()?);
            }
            Key::Concept { .. } => return None,
        };
        let has_unit = matches!(key, Key::Numeric { unit, .. } if !unit.is_empty());
        Some(Self { written: written.clone(), has_unit, maths })
    }

    /// The value of a numeric key.
    pub fn number(&self) -> Option<&Number> {
        match &self.maths {
            Maths::Number(key) => Some(key.value()),
            Maths::Statement(_) => None,
        }
    }

    pub fn is_value(&self, value: &Number) -> bool {
        match &self.maths {
            Maths::Number(key) => key.matches(&Quantity::from(value.clone())),
            Maths::Statement(_) => self.means(&value.to_string()),
        }
    }

    /// Whether an answer has the key's meaning, in whatever form.
    pub fn means(&self, answer: &str) -> bool {
        self.reads_as_right(answer).unwrap_or(false)
    }

    /// As `means`, but an answer that cannot be read is an error.
    pub fn reads_as_right(&self, answer: &str) -> Result<bool, Error> {
        Ok(match &self.maths {
            Maths::Number(key) => self.is_value(key.known_error(answer)?.value()),
            Maths::Statement(key) => key.matches(&key.parse_answer(answer, Locale::default())?),
        })
    }

    /// Whether an answer would be marked right, form and unit included.
    pub fn accepts(&self, value: &str, unit: &str) -> bool {
        let locale = Locale::default();
        let comparison = match &self.maths {
            Maths::Number(key) => Quantity::parse(format!("{value} {unit}").trim(), locale)
                .or_else(|_| Quantity::parse(solved_for(value), locale))
                .map(|answer| key.compare(&answer)),
            Maths::Statement(key) => key.parse_answer(value, locale).map(|answer| key.compare(&answer)),
        };
        comparison == Ok(Comparison::Correct)
    }
}

/// "4" for "x = 4". Anything but one plain equation is left whole.
pub(crate) fn solved_for(answer: &str) -> &str {
    let solved = answer.split_once('=').filter(|(unknown, _)| unknown.trim().chars().all(char::is_alphabetic));
    solved.map_or(answer, |(_, value)| value.trim())
}
