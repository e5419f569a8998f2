//! Numbers to and from decimal digits.

use std::fmt;

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{One, Pow, Signed};

use super::{Number, Repr};
use crate::{Error, MAX_BITS};

/// The significant digits that an irrational is printed with.
const PRINTED_DIGITS: usize = 12;
const FRIENDLY_DIGITS: usize = 6;
/// A rounding counts as the number from this many significant digits on.
const FEWEST_ROUNDED_DIGITS: usize = 3;

impl Number {
    /// From ASCII digits, of which the last `places` follow the point.
    pub(crate) fn from_digits(digits: &str, places: usize) -> Result<Self, Error> {
        if let (Ok(top), Ok(places @ 0..=18)) = (digits.parse::<i64>(), u32::try_from(places)) {
            return Ok(Self::small_ratio(top.into(), 10_i128.pow(places)));
        }
        if digits.len() as u64 > MAX_BITS / 3 {
            return Err(Error::TooBig);
        }
        let top = digits.parse().map_err(|_| Error::NotANumber)?;
        Self::ratio(&top, &ten_to(places))
    }

    /// Times ten to the power of `exponent`.
    pub(crate) fn shifted(&self, exponent: &Self) -> Result<Self, Error> {
        self.times(&Self::from(10).pow(exponent)?)
    }

    /// How many digits follow the point, where the decimal is finite.
    pub(crate) fn decimal_places(&self) -> Option<usize> {
        let bottom = self.as_exact()?.denom();
        let twos = bottom.trailing_zeros().unwrap_or(0);
        let (mut rest, mut fives) = (bottom >> twos, 0);
        while rest.is_multiple_of(&5.into()) {
            rest /= 5;
            fives += 1;
        }
        usize::try_from(twos.max(fives)).ok().filter(|_| rest.is_one())
    }

    /// "0.75", where the decimal is finite.
    pub fn to_decimal(&self) -> Option<String> {
        let (value, places) = (self.as_exact()?, self.decimal_places()?);
        let digits = value.numer().abs() * ten_to(places) / value.denom();
        let mut text = format!("{:0>width$}", digits.to_string(), width = places + 1);
        if places > 0 {
            text.insert(text.len() - places, '.');
        }
        Some(if self.is_negative() { format!("-{text}") } else { text })
    }

    /// For feedback: a finite decimal as a decimal ("0.75"), else a fraction ("1/3"), else six digits.
    pub fn friendly(&self) -> String {
        let shown = if self.is_exact() { self.clone() } else { self.to_significant(FRIENDLY_DIGITS) };
        shown.to_decimal().unwrap_or_else(|| self.to_string())
    }

    /// Whether this has no finite decimal, and rounds to `rounded`, which was written with `digits` significant digits.
    pub(crate) fn rounds_to(&self, rounded: &Self, digits: usize) -> bool {
        // The zeros that end a whole number may only be holding places.
        let zeros = || rounded.to_string().bytes().rev().take_while(|digit| *digit == b'0').count();
        digits >= FEWEST_ROUNDED_DIGITS
            && self.decimal_places().is_none()
            && (self.to_significant(digits) == *rounded
                || self.to_significant(digits.saturating_sub(zeros()).max(FEWEST_ROUNDED_DIGITS)) == *rounded
                    && rounded.is_integer())
    }

    fn to_significant(&self, digits: usize) -> Self {
        let value = self.to_rational();
        let (top, bottom) = (value.numer().abs(), value.denom());
        // Scaled by the denominator's length, the quotient is at least one, and its length gives the magnitude.
        let lift = bottom.to_string().len();
        let length = (&top * ten_to(lift) / bottom).to_string().len();
        let scale = BigRational::new(ten_to(digits + lift), ten_to(length));
        Self(Repr::Exact((value * &scale).round() / scale))
    }
}

fn ten_to(power: usize) -> BigInt {
    Pow::pow(BigInt::from(10), power)
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.as_exact() {
            Some(value) => value.fmt(f),
            None => f.pad(&self.to_significant(PRINTED_DIGITS).to_decimal().unwrap_or_default()),
        }
    }
}
