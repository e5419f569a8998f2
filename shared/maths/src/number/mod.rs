//! Numbers that stay exact for as long as they are rational.

mod decimal;
mod estimate;
mod powers;

use std::{cmp::Ordering, str::FromStr};

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive, Zero};

use self::estimate::Estimate;
use crate::{Error, Locale, MAX_BITS, Quantity};

/// An exact rational, or an approximation of an irrational.
///
/// `Display` gives an integer or a reduced fraction ("-3/4"), and `FromStr` reads a key's notation.
#[derive(Debug, Clone)]
pub struct Number(Repr);

#[derive(Debug, Clone)]
enum Repr {
    Exact(BigRational),
    /// Never zero.
    Approximate(Estimate),
}

impl Number {
    fn exact(value: BigRational) -> Result<Self, Error> {
        let number = Self(Repr::Exact(value));
        if number.bits() > MAX_BITS { Err(Error::TooBig) } else { Ok(number) }
    }

    /// A reduced fraction. `bottom` is positive.
    fn ratio(top: &BigInt, bottom: &BigInt) -> Result<Self, Error> {
        let common = gcd(top, bottom);
        Self::exact(BigRational::new_raw(top / &common, bottom / common))
    }

    /// A reduced fraction, by machine arithmetic. `bottom` is not zero.
    fn small_ratio(top: i128, bottom: i128) -> Self {
        let common = if bottom == 1 { 1 } else { top.gcd(&bottom) * bottom.signum() };
        Self(Repr::Exact(BigRational::new_raw((top / common).into(), (bottom / common).into())))
    }

    fn as_exact(&self) -> Option<&BigRational> {
        match &self.0 {
            Repr::Exact(value) => Some(value),
            Repr::Approximate(_) => None,
        }
    }

    /// The numerator and denominator, where products of two of them cannot overflow.
    fn small_parts(&self) -> Option<(i128, i128)> {
        let value = self.as_exact()?;
        Some((value.numer().to_i64()?.into(), value.denom().to_i64()?.into()))
    }

    pub(crate) fn bits(&self) -> u64 {
        self.as_exact().map_or(0, |value| value.numer().bits().max(value.denom().bits()))
    }

    pub fn is_exact(&self) -> bool {
        self.as_exact().is_some()
    }

    pub fn is_integer(&self) -> bool {
        self.as_exact().map_or_else(|| *self == self.rounded(), BigRational::is_integer)
    }

    pub fn is_zero(&self) -> bool {
        self.as_exact().is_some_and(Zero::is_zero)
    }

    pub fn is_negative(&self) -> bool {
        self.as_exact().map_or_else(|| self.to_f64() < 0.0, Signed::is_negative)
    }

    pub fn to_f64(&self) -> f64 {
        match &self.0 {
            Repr::Exact(value) => value.to_f64().unwrap_or(f64::NAN),
            Repr::Approximate(estimate) => estimate.value,
        }
    }

    /// Where it is exactly an integer that fits.
    pub fn to_i64(&self) -> Option<i64> {
        self.as_exact().filter(|value| value.is_integer())?.numer().to_i64()
    }

    pub fn abs(&self) -> Self {
        if self.is_negative() { self.negated() } else { self.clone() }
    }

    pub fn negated(&self) -> Self {
        Self(match &self.0 {
            Repr::Exact(value) => Repr::Exact(-value),
            Repr::Approximate(estimate) => Repr::Approximate(Estimate { value: -estimate.value, ..*estimate }),
        })
    }

    pub fn plus(&self, other: &Self) -> Result<Self, Error> {
        if let Some(((a, b), (c, d))) = self.small_parts().zip(other.small_parts()) {
            return Ok(Self::small_ratio(a * d + c * b, b * d));
        }
        match self.as_exact().zip(other.as_exact()) {
            Some((left, right)) => Self::ratio(
                &(left.numer() * right.denom() + right.numer() * left.denom()),
                &(left.denom() * right.denom()),
            ),
            None => self.estimate()?.plus(other.estimate()?),
        }
    }

    pub fn minus(&self, other: &Self) -> Result<Self, Error> {
        self.plus(&other.negated())
    }

    pub fn times(&self, other: &Self) -> Result<Self, Error> {
        if let Some(((a, b), (c, d))) = self.small_parts().zip(other.small_parts()) {
            return Ok(Self::small_ratio(a * c, b * d));
        }
        match self.as_exact().zip(other.as_exact()) {
            Some((left, right)) => Self::ratio(&(left.numer() * right.numer()), &(left.denom() * right.denom())),
            None if self.is_zero() || other.is_zero() => Ok(0.into()),
            None => self.estimate()?.times(other.estimate()?),
        }
    }

    pub fn over(&self, other: &Self) -> Result<Self, Error> {
        match other.as_exact() {
            Some(divisor) if divisor.is_zero() => Err(Error::Undefined),
            Some(divisor) => self.times(&Self(Repr::Exact(divisor.recip()))),
            None => self.times(&other.approximate(f64::recip)?),
        }
    }

    /// Exact between rationals. An approximation equals what lies within its rounding error.
    pub fn compare(&self, other: &Self) -> Ordering {
        if let Some((left, right)) = self.as_exact().zip(other.as_exact()) {
            return (left.numer() * right.denom()).cmp(&(right.numer() * left.denom()));
        }
        match (self.estimate(), other.estimate()) {
            (Ok(left), Ok(right)) if left.agrees_with(right) => Ordering::Equal,
            _ => self.to_f64().total_cmp(&other.to_f64()),
        }
    }

    /// How far apart they are. Unlike a subtraction, it cannot fail.
    pub(crate) fn distance(&self, other: &Self) -> Self {
        self.minus(other).unwrap_or_else(|_| Self(Repr::Exact(self.to_rational() - other.to_rational()))).abs()
    }

    /// The rational that it is, or that approximates it.
    fn to_rational(&self) -> BigRational {
        self.as_exact().cloned().or_else(|| BigRational::from_float(self.to_f64())).unwrap_or_default()
    }

    fn whole(value: BigInt) -> Self {
        Self(Repr::Exact(value.into()))
    }

    /// The nearest integer, with halves away from zero.
    pub(crate) fn rounded(&self) -> Self {
        Self(Repr::Exact(self.to_rational().round()))
    }

    pub(crate) fn floor(&self) -> Self {
        if self.is_integer() { self.rounded() } else { Self(Repr::Exact(self.to_rational().floor())) }
    }

    pub(crate) fn numerator(&self) -> Result<Self, Error> {
        Ok(Self::whole(self.as_exact().ok_or(Error::Undefined)?.numer().clone()))
    }

    pub(crate) fn denominator(&self) -> Result<Self, Error> {
        Ok(Self::whole(self.as_exact().ok_or(Error::Undefined)?.denom().clone()))
    }

    /// The largest number of which both are whole multiples.
    pub(crate) fn gcd(&self, other: &Self) -> Result<Self, Error> {
        let (left, right) = self.as_exact().zip(other.as_exact()).ok_or(Error::Undefined)?;
        Self::exact(BigRational::new_raw(gcd(left.numer(), right.numer()), left.denom().lcm(right.denom())))
    }
}

/// The library's binary method crawls between a long number and a short one, which a remainder first evens out.
fn gcd(left: &BigInt, right: &BigInt) -> BigInt {
    let (short, long) = if left.bits() < right.bits() { (left, right) } else { (right, left) };
    if short.is_zero() { long.abs() } else { short.gcd(&(long % short)) }
}

impl PartialEq for Number {
    fn eq(&self, other: &Self) -> bool {
        self.compare(other).is_eq()
    }
}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.compare(other))
    }
}

impl From<i64> for Number {
    fn from(value: i64) -> Self {
        Self::whole(value.into())
    }
}

impl FromStr for Number {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Ok(Quantity::parse(text, Locale::default())?.value().clone())
    }
}
