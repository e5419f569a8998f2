//! Whether two expressions are the same function, by their values at fixed points.

use super::{complex::Complex, evaluate::Evaluator};
use crate::{
    Error, Number,
    syntax::{Expr, Function, Op},
};

/// Each round draws every variable from between one and two times `size`, in steps of `1 / steps`.
///
/// Small sizes reach inside an inverse sine, large ones past the corner of |x - 50|, and whole ones suit factorials.
#[rustfmt::skip]
const ROUNDS: &[Round] = &[
    round(100, 101, Signs::Positive), round(200, 103, Signs::Negative), round(300, 107, Signs::Mixed),
    round(45, 1009, Signs::Positive), round(45, 1013, Signs::Negative), round(600, 109, Signs::Positive),
    round(130, 113, Signs::Mixed), round(700, 127, Signs::Negative), round(240, 131, Signs::Positive),
    round(10, 1019, Signs::Positive), round(10, 1021, Signs::Mixed), round(420, 137, Signs::Mixed),
    round(3_000, 7, Signs::Positive), round(3_000, 11, Signs::Negative), round(1_500, 13, Signs::Mixed),
    round(300, 1, Signs::Positive), round(700, 1, Signs::Positive), round(1_500, 1, Signs::Positive),
    round(20, 1031, Signs::Negative), round(80, 139, Signs::Mixed), round(20_000, 3, Signs::Positive),
    round(500_000, 3, Signs::Positive), round(500_000, 3, Signs::Negative), round(90_000_000, 1, Signs::Positive),
];
/// Rational functions that agree at this many points agree everywhere, but for a chance too small to matter.
const ENOUGH_FOR_RATIONAL: usize = 5;
/// Other functions must agree wherever both have a value, and that at this many points.
const FEWEST_POINTS: usize = 3;

struct Round {
    hundredths: u64,
    steps: u64,
    signs: Signs,
}

enum Signs {
    Positive,
    Negative,
    Mixed,
}

const fn round(hundredths: u64, steps: u64, signs: Signs) -> Round {
    Round { hundredths, steps, signs }
}

impl Round {
    fn draw(&self, name: &str) -> Result<Complex, Error> {
        let mix = |hash: u64, byte: u8| {
            let hash = (hash ^ u64::from(byte)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
            hash ^ (hash >> 29)
        };
        let hash = name.bytes().chain([0, 0]).fold(self.hundredths * self.steps, mix);
        let least = self.hundredths * self.steps / 100;
        let size = Number::from((least + (hash >> 8) % least).cast_signed()).over(&self.steps.cast_signed().into())?;
        // A digit of the letter's own code gives the sign, so that any two letters differ in some round.
        let code = name.bytes().fold(0, |code, byte| code ^ u64::from(byte));
        let is_negative = match self.signs {
            Signs::Positive => false,
            Signs::Negative => true,
            Signs::Mixed => (code & (self.steps / 2)).count_ones() % 2 == 1,
        };
        Ok(if is_negative { size.negated() } else { size }.into())
    }
}

impl Evaluator {
    /// Why the expression has a value nowhere, if so.
    pub fn check(&self, expr: &Expr) -> Result<(), Error> {
        let mut values = ROUNDS.iter().map(|round| self.value(expr, &|name| round.draw(name)).map(drop));
        let first = values.next().unwrap_or(Ok(()));
        first.or_else(|error| values.find(Result::is_ok).unwrap_or(Err(error)))
    }

    /// Their domains may differ, as with ln(x²) and 2 ln x, but not because of an absolute value.
    pub fn same(&self, left: &Expr, right: &Expr) -> bool {
        left == right || self.agree(left, right, |left, right| left == right)
    }

    pub fn is_zero(&self, expr: &Expr) -> bool {
        self.same(expr, &Expr::integer(0))
    }

    /// The constant, other than zero, that the right one must be multiplied by to give the left one.
    pub fn ratio(&self, left: &Expr, right: &Expr) -> Option<Complex> {
        let mut ratio = None;
        let is_constant = self.agree(left, right, |left, right| match (left.is_zero(), right.is_zero()) {
            (false, false) => left.over(right).is_ok_and(|here| *ratio.get_or_insert_with(|| here.clone()) == here),
            (left, right) => left == right,
        });
        ratio.filter(|_| is_constant)
    }

    fn agree(&self, left: &Expr, right: &Expr, mut test: impl FnMut(&Complex, &Complex) -> bool) -> bool {
        let (enough, fewest) = if left.is_constant() && right.is_constant() {
            (1, 1)
        } else if is_rational(left) && is_rational(right) {
            (ENOUGH_FOR_RATIONAL, FEWEST_POINTS)
        } else {
            (ROUNDS.len(), FEWEST_POINTS)
        };
        let abs = Op::Call(Function::Abs);
        let domains_must_match = left.has(&abs) != right.has(&abs);
        let mut agreed = 0;
        for round in ROUNDS {
            let point = |name: &str| round.draw(name);
            match (self.value(left, &point), self.value(right, &point)) {
                (Ok(left), Ok(right)) if test(&left, &right) => agreed += 1,
                (Ok(_), Ok(_)) => return false,
                (Ok(_), Err(Error::Undefined)) | (Err(Error::Undefined), Ok(_)) if domains_must_match => return false,
                _ => {}
            }
            if agreed == enough {
                break;
            }
        }
        agreed >= fewest && !self.is_spent()
    }
}

fn is_rational(expr: &Expr) -> bool {
    !expr.any(&|part| match part.node() {
        Some((Op::Power, [_, Expr::Numeral(exponent)])) => !exponent.value.is_integer(),
        Some((Op::Power | Op::Call(_), _)) => !part.is_constant(),
        _ => false,
    })
}
