//! Floating point that knows how far off it may be, so that equality needs no guessed tolerance.

use super::{Number, Repr};
use crate::Error;

/// The error bounds are first-order, so they are widened by this much before they are relied on.
const MARGIN: f64 = 4.0;
/// A result that is less sure than this is refused, for it would equal too much.
const WORST_ERROR: f64 = 1e-10;

#[derive(Debug, Clone, Copy)]
pub struct Estimate {
    pub value: f64,
    pub error: f64,
}

impl Estimate {
    /// The result of one operation, whose operands' errors add up to `inherited`.
    pub fn settle(value: f64, inherited: f64) -> Result<Number, Error> {
        let error = inherited + value.abs() * f64::EPSILON;
        if value.is_nan() {
            Err(Error::Undefined)
        } else if value.abs() <= MARGIN * error && error <= WORST_ERROR {
            Ok(0.into())
        } else if value.is_normal() && error <= WORST_ERROR * value.abs() {
            Ok(Number(Repr::Approximate(Self { value, error })))
        } else {
            Err(Error::TooBig)
        }
    }

    /// As `settle`, where a zero can only be an underflow.
    pub fn settle_nonzero(value: f64, relative_error: f64) -> Result<Number, Error> {
        if value == 0.0 { Err(Error::TooBig) } else { Self::settle(value, value.abs() * relative_error) }
    }

    pub fn relative_error(self) -> f64 {
        self.error / self.value.abs()
    }

    pub fn plus(self, other: Self) -> Result<Number, Error> {
        Self::settle(self.value + other.value, self.error + other.error)
    }

    pub fn times(self, other: Self) -> Result<Number, Error> {
        Self::settle_nonzero(self.value * other.value, self.relative_error() + other.relative_error())
    }

    pub fn agrees_with(self, other: Self) -> bool {
        (self.value - other.value).abs() <= MARGIN * (self.error + other.error)
    }
}

impl Number {
    pub(super) fn estimate(&self) -> Result<Estimate, Error> {
        match (&self.0, self.to_f64()) {
            (Repr::Approximate(estimate), _) => Ok(*estimate),
            (_, value) if value.is_normal() || self.is_zero() => {
                Ok(Estimate { value, error: value.abs() * f64::EPSILON })
            }
            _ => Err(Error::TooBig),
        }
    }

    pub(crate) fn irrational(value: f64) -> Self {
        Self(Repr::Approximate(Estimate { value, error: value.abs() * f64::EPSILON }))
    }

    /// Applies a function whose values are, as a rule, irrational.
    pub(crate) fn approximate(&self, function: fn(f64) -> f64) -> Result<Self, Error> {
        let Estimate { value, error } = self.estimate()?;
        let result = function(value);
        let moved = |by: f64| (function(value + by) - result).abs();
        // At the edge of a domain one side is not a number, and `min` takes the other.
        Estimate::settle(result, moved(error).min(moved(-error)))
    }
}
