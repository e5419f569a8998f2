//! Complex numbers, exact where their parts are.

use crate::{Error, Number};

/// The highest power of a complex number that is worked out.
const HIGHEST_POWER: u64 = 1 << 16;

#[derive(Debug, Clone, PartialEq)]
pub struct Complex {
    pub re: Number,
    pub im: Number,
}

impl From<Number> for Complex {
    fn from(re: Number) -> Self {
        Self { re, im: 0.into() }
    }
}

impl Complex {
    pub fn imaginary(im: Number) -> Self {
        Self { re: 0.into(), im }
    }

    pub fn is_real(&self) -> bool {
        self.im.is_zero()
    }

    pub fn is_zero(&self) -> bool {
        self.re.is_zero() && self.is_real()
    }

    pub fn real(self) -> Result<Number, Error> {
        if self.is_real() { Ok(self.re) } else { Err(Error::NotANumber) }
    }

    pub fn negated(&self) -> Self {
        Self { re: self.re.negated(), im: self.im.negated() }
    }

    pub fn plus(&self, other: &Self) -> Result<Self, Error> {
        Ok(Self { re: self.re.plus(&other.re)?, im: self.im.plus(&other.im)? })
    }

    pub fn times(&self, other: &Self) -> Result<Self, Error> {
        if self.is_real() && other.is_real() {
            return self.re.times(&other.re).map(Self::from);
        }
        Ok(Self {
            re: self.re.times(&other.re)?.minus(&self.im.times(&other.im)?)?,
            im: self.re.times(&other.im)?.plus(&self.im.times(&other.re)?)?,
        })
    }

    pub fn over(&self, other: &Self) -> Result<Self, Error> {
        if other.is_real() {
            return Ok(Self { re: self.re.over(&other.re)?, im: self.im.over(&other.re)? });
        }
        self.times(&Self { re: other.re.clone(), im: other.im.negated() })?.over(&other.norm()?.into())
    }

    /// The square of its distance from zero.
    pub fn norm(&self) -> Result<Number, Error> {
        self.re.times(&self.re)?.plus(&self.im.times(&self.im)?)
    }

    pub fn pow(&self, exponent: &Self) -> Result<Self, Error> {
        match (self.is_real(), exponent.is_real()) {
            (true, true) => self.re.pow(&exponent.re).map(Self::from),
            (false, true) => self.whole_power(exponent.re.to_i64().ok_or(Error::Undefined)?),
            (true, false) => {
                let angle = self.re.ln()?.times(&exponent.im)?;
                Self { re: angle.approximate(f64::cos)?, im: angle.approximate(f64::sin)? }
                    .times(&self.re.pow(&exponent.re)?.into())
            }
            (false, false) => Err(Error::Undefined),
        }
    }

    fn whole_power(&self, exponent: i64) -> Result<Self, Error> {
        let (one, size) = (Self::from(Number::from(1)), exponent.unsigned_abs());
        if size > HIGHEST_POWER {
            return Err(Error::TooBig);
        }
        let mut power = one.clone();
        for bit in (0..u64::BITS - size.leading_zeros()).rev() {
            power = power.times(&power)?;
            if size >> bit & 1 == 1 {
                power = power.times(self)?;
            }
        }
        if exponent < 0 { one.over(&power) } else { Ok(power) }
    }
}
