//! Judging a number.

use crate::{
    Comparison, Error, Form, Locale, Notation, Number, Quantity, algebra::forms, cursor::Cursor, quantity::unit::Unit,
};

/// A wrong answer is close within the larger of this percentage of the key and this many tenths.
const CLOSE_PERCENT: i64 = 20;
const CLOSE_TENTHS: i64 = 3;

/// The right answer to a question that asks for a number.
#[derive(Debug, Clone)]
pub struct NumericKey {
    value: Number,
    unit: KeyUnit,
    /// Of a rate of money, which may be given as a price: "$15" for 15 dollars an hour.
    currency: Option<Unit>,
    tolerance: Number,
    form: Form,
}

#[derive(Debug, Clone)]
enum KeyUnit {
    /// The learner's unit is ignored.
    None,
    Known(Unit),
    /// Something that is counted, such as "apples", which no known unit measures.
    Label,
}

impl NumericKey {
    /// From the fields of `answer.proto`; `unit` and `tolerance` may be empty. The value may carry the unit itself.
    pub fn new(value: &str, unit: &str, tolerance: &str, form: Form) -> Result<Self, Error> {
        let written = Quantity::parse(value, Locale::default())?;
        let key_unit = match (unit.trim(), &written.unit) {
            ("", None) => KeyUnit::None,
            ("", Some(own)) => KeyUnit::Known(own.clone().in_the_case_of(value)),
            (name, _) => Unit::read(&mut Cursor::new(name))
                .map_or(KeyUnit::Label, |unit| KeyUnit::Known(unit.in_the_case_of(name))),
        };
        let currency = Unit::leading_currency(unit);
        let mut key = Self { value: written.value().clone(), unit: key_unit, currency, tolerance: 0.into(), form };
        key.value = key.value_of(&written).ok_or_else(|| Error::UnitMismatch(unit.to_owned()))?;
        if !tolerance.trim().is_empty() {
            key.tolerance = key.margin(tolerance).ok_or_else(|| Error::Tolerance(tolerance.to_owned()))?;
        }
        Ok(key)
    }

    /// A key for a foreseen wrong answer, in this key's unit, with no tolerance or form. Test it with `matches`.
    pub fn known_error(&self, value: &str) -> Result<Self, Error> {
        let written = Quantity::parse(value, Locale::default())?;
        let (value, unit) = match (self.value_of(&written), &written.unit) {
            // The error may be the unit itself, as in giving a length for an area.
            (None, Some(own)) => (written.value().clone(), KeyUnit::Known(own.clone())),
            (value, _) => (value.ok_or(Error::NotANumber)?, self.unit.clone()),
        };
        Ok(Self { value, unit, currency: self.currency.clone(), tolerance: 0.into(), form: Form::Any })
    }

    /// In the key's unit.
    pub fn value(&self) -> &Number {
        &self.value
    }

    /// Steps 1, 3 and 4 of judging a number. Try known errors when it gives `Close` or `Incorrect`.
    pub fn compare(&self, answer: &Quantity) -> Comparison {
        match self.value_of(answer) {
            Some(value) if self.accepts(&value, answer) && self.has_form(answer) => Comparison::Correct,
            Some(value) if self.accepts(&value, answer) || self.is_percentage_as_share(answer) => Comparison::WrongForm,
            Some(value) if self.is_close(&value) => Comparison::Close,
            _ => Comparison::Incorrect,
        }
    }

    /// Whether the answer has the key's value, in whatever form.
    pub fn matches(&self, answer: &Quantity) -> bool {
        self.value_of(answer).is_some_and(|value| self.accepts(&value, answer))
    }

    /// Whether the answer matches only once its percent sign is dropped, as "12%" does a key of 12 with no unit. That is
    /// right only where a percentage was asked for, which the key cannot know.
    pub fn takes_at_face_value(&self, answer: &Quantity) -> bool {
        let is_unchanged = || !answer.value().is_zero() && self.value_of(answer).as_ref() == Some(answer.value());
        matches!(self.unit, KeyUnit::None) && answer.is_percentage() && is_unchanged() && self.matches(answer)
    }

    /// The answer in the key's unit, or `None` where its unit measures something else.
    pub fn value_of(&self, answer: &Quantity) -> Option<Number> {
        match (&self.unit, &answer.unit) {
            (_, None) => Some(answer.value().clone()),
            (KeyUnit::Known(wanted), Some(given)) => {
                given.convert(answer.value(), wanted).or_else(|| given.convert(answer.value(), self.currency.as_ref()?))
            }
            (KeyUnit::Label, Some(_)) => None,
            (KeyUnit::None, Some(given)) => self.without_unit(answer.value(), given),
        }
    }

    /// "75%" and "75 cents" are 0.75, or else 75 with a unit to ignore: whichever is nearer. But a key of at most one is
    /// taken to be a share, so that "0.5%" is never a half.
    fn without_unit(&self, value: &Number, unit: &Unit) -> Option<Number> {
        let is_percent = unit.is("%");
        if !is_percent && !unit.is("cents") && !unit.is("pence") {
            return Some(value.clone());
        }
        let share = value.over(&100.into()).ok()?;
        let is_share =
            is_percent && self.value.abs() <= 1.into() || self.value.distance(&share) < self.value.distance(value);
        Some(if is_share { share } else { value.clone() })
    }

    fn margin(&self, tolerance: &str) -> Option<Number> {
        let written =
            Quantity::parse(tolerance.trim().trim_start_matches('±').trim_start_matches("+/-"), Locale::default())
                .ok()?;
        let margin = match &written.unit {
            None => written.value().clone(),
            Some(unit) if unit.is("%") => percent_of(written.value(), &self.value)?,
            // A margin is a difference, which matters on a thermometer.
            Some(unit) => {
                let KeyUnit::Known(wanted) = &self.unit else { return None };
                unit.convert(written.value(), wanted)?.minus(&unit.convert(&0.into(), wanted)?).ok()?
            }
        };
        (!written.value().is_negative()).then_some(margin)
    }

    fn accepts(&self, value: &Number, answer: &Quantity) -> bool {
        *value == self.value
            || !self.tolerance.is_zero() && self.value.distance(value) <= self.tolerance
            || self.is_rounded(value, answer)
    }

    /// Rounding is judged in the unit that the learner rounded in.
    fn is_rounded(&self, value: &Number, answer: &Quantity) -> bool {
        let digits = answer.numeral.digits;
        match (&self.unit, &answer.unit) {
            (KeyUnit::Known(own), Some(given)) => {
                own.convert(&self.value, given).is_some_and(|key| key.rounds_to(answer.value(), digits))
            }
            _ => self.value.rounds_to(value, digits),
        }
    }

    /// "0.25" where 25% was asked for.
    fn is_percentage_as_share(&self, answer: &Quantity) -> bool {
        matches!(&self.unit, KeyUnit::Known(unit) if !answer.has_unit() && unit.is("%"))
            && answer.value().times(&100.into()).is_ok_and(|percentage| percentage == self.value)
    }

    fn has_form(&self, answer: &Quantity) -> bool {
        let is_percentage = || matches!(self.unit, KeyUnit::None) && answer.is_percentage();
        match (self.form, answer.notation()) {
            (Form::Any, _) => true,
            (Form::Factored, _) => match &answer.expression {
                Some(expression) => forms::is_product_of_primes(expression),
                None => forms::is_prime(&answer.value().abs()),
            },
            (Form::LowestTerms, Notation::Irrational) => answer.expression.as_ref().is_none_or(forms::is_reduced),
            (Form::Expanded, notation) => notation != Notation::Calculation,
            (Form::LowestTerms, Notation::Integer | Notation::Fraction { lowest_terms: true })
            | (Form::Decimal, Notation::Integer | Notation::Decimal) => !is_percentage(),
            (Form::LowestTerms | Form::Decimal, _) => false,
        }
    }

    /// Zero has no sign, so it differs in sign from nothing.
    fn is_close(&self, value: &Number) -> bool {
        let same_sign = value.is_negative() == self.value.is_negative() || value.is_zero() || self.value.is_zero();
        let reaches =
            [percent_of(&CLOSE_PERCENT.into(), &self.value), Number::from(CLOSE_TENTHS).over(&10.into()).ok()];
        same_sign && reaches.iter().flatten().any(|reach| self.value.distance(value) <= *reach)
    }
}

fn percent_of(percent: &Number, whole: &Number) -> Option<Number> {
    whole.abs().times(percent).ok()?.over(&100.into()).ok()
}
