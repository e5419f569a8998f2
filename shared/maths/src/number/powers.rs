//! Powers, roots and logarithms, exact wherever the result is rational.

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{One, Pow, ToPrimitive};

use super::{Estimate, Number};
use crate::{Error, MAX_BITS};

/// Exact logarithms are looked for among the multiples of one over this.
const LOGARITHM_STEPS: i64 = 12;

impl Number {
    /// The real power: an odd root of a negative number is negative, and an even one is undefined.
    pub fn pow(&self, exponent: &Self) -> Result<Self, Error> {
        if self.is_zero() {
            return if exponent.is_zero() || exponent.is_negative() { Err(Error::Undefined) } else { Ok(0.into()) };
        }
        if self.is_negative() {
            let ratio = exponent.as_exact().filter(|ratio| ratio.denom().is_odd()).ok_or(Error::Undefined)?;
            let size = self.negated().pow(exponent)?;
            return Ok(if ratio.numer().is_odd() { size.negated() } else { size });
        }
        if let Some((base, exponent)) = self.as_exact().zip(exponent.as_exact())
            && let Some(root) = exact_root(base, exponent.denom())
        {
            return whole_power(&root, exponent.numer());
        }
        let (base, exponent) = (self.estimate()?, exponent.estimate()?);
        let error = exponent.value.abs() * base.relative_error() + base.value.ln().abs() * exponent.error;
        Estimate::settle_nonzero(base.value.powf(exponent.value), error)
    }

    pub(crate) fn root(&self, degree: &Self) -> Result<Self, Error> {
        self.pow(&Self::from(1).over(degree)?)
    }

    pub(crate) fn ln(&self) -> Result<Self, Error> {
        if self.is_zero() { Err(Error::Undefined) } else { self.approximate(f64::ln) }
    }

    pub(crate) fn log(&self, base: &Self) -> Result<Self, Error> {
        let estimate = self.ln()?.over(&base.ln()?)?;
        let steps = Self::from(LOGARITHM_STEPS);
        let nearest = estimate.times(&steps)?.rounded().over(&steps)?;
        let is_exact = nearest == estimate && base.pow(&nearest).is_ok_and(|power| power == *self);
        Ok(if is_exact { nearest } else { estimate })
    }

    pub(crate) fn factorial(&self) -> Result<Self, Error> {
        let last = self.to_i64().filter(|last| *last >= 0).ok_or(Error::Undefined)?;
        let mut product = BigInt::one();
        for factor in 2..=last {
            product *= factor;
            if product.bits() > MAX_BITS {
                return Err(Error::TooBig);
            }
        }
        Ok(Self::whole(product))
    }
}

/// The root of a positive rational, where that is rational too.
fn exact_root(base: &BigRational, degree: &BigInt) -> Option<BigRational> {
    let root = |value: &BigInt| {
        if value.is_one() || degree.is_one() {
            return Some(value.clone());
        }
        let degree = degree.to_u32().filter(|degree| u64::from(*degree) < value.bits())?;
        Some(value.nth_root(degree)).filter(|root| Pow::pow(root, degree) == *value)
    };
    Some(BigRational::new_raw(root(base.numer())?, root(base.denom())?))
}

fn whole_power(base: &BigRational, exponent: &BigInt) -> Result<Number, Error> {
    let bits_each = base.numer().bits().max(base.denom().bits()) - 1;
    if bits_each == 0 {
        return Ok(1.into());
    }
    let fits = |exponent: &i32| u64::from(exponent.unsigned_abs()) * bits_each <= MAX_BITS;
    Number::exact(Pow::pow(base, exponent.to_i32().filter(fits).ok_or(Error::TooBig)?))
}
