//! The named functions, and their real values.

use std::ops::RangeInclusive;

use crate::{Error, Number};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Function {
    Abs,
    /// The radicand, then the degree where it is not two.
    Root,
    Cbrt,
    /// The number, then the base where it is not ten.
    Log,
    Ln,
    Exp,
    Factorial,
    Sin,
    Cos,
    Tan,
    Sec,
    Csc,
    Cot,
    Arcsin,
    Arccos,
    Arctan,
    Sinh,
    Cosh,
    Tanh,
    Sign,
    Floor,
    Ceil,
    Round,
    Min,
    Max,
    Gcd,
    Lcm,
    Mod,
    Numerator,
    Denominator,
    DecimalPlaces,
    IsInteger,
    If,
}

/// What anyone may write. A function's first spelling is the one it is printed with.
#[rustfmt::skip]
pub const COMMON: &[(&str, Function)] = {
    use Function::{Abs, Arccos, Arcsin, Arctan, Cbrt, Cos, Cosh, Cot, Csc, Exp, Ln, Log, Root, Sec, Sin, Sinh, Tan, Tanh};
    &[
        ("abs", Abs), ("sqrt", Root), ("cbrt", Cbrt), ("log", Log), ("ln", Ln), ("exp", Exp),
        ("sinh", Sinh), ("cosh", Cosh), ("tanh", Tanh), ("sin", Sin), ("cos", Cos), ("tan", Tan),
        ("sec", Sec), ("csc", Csc), ("cosec", Csc), ("cot", Cot),
        ("arcsin", Arcsin), ("arccos", Arccos), ("arctan", Arctan), ("asin", Arcsin), ("acos", Arccos), ("atan", Arctan),
    ]
};

/// Names that are ordinary words, except directly before a bracket.
#[rustfmt::skip]
pub const BRACKETED: &[(&str, Function)] = {
    use Function::{
        Ceil, DecimalPlaces, Denominator, Factorial, Floor, Gcd, If, IsInteger, Lcm, Log, Max, Min, Mod, Numerator, Round, Sign,
    };
    &[
        ("log10", Log), ("factorial", Factorial), ("sign", Sign), ("floor", Floor), ("ceil", Ceil), ("round", Round),
        ("min", Min), ("max", Max), ("gcd", Gcd), ("lcm", Lcm), ("mod", Mod), ("numerator", Numerator),
        ("denominator", Denominator), ("decimal_places", DecimalPlaces), ("is_integer", IsInteger), ("if", If),
    ]
};

impl Function {
    pub fn name(self) -> &'static str {
        COMMON.iter().chain(BRACKETED).find(|(_, function)| *function == self).map_or("", |(name, _)| name)
    }

    pub fn arity(self) -> RangeInclusive<usize> {
        match self {
            Self::Root | Self::Log | Self::Round => 1..=2,
            Self::Mod => 2..=2,
            Self::If => 3..=3,
            Self::Min | Self::Max | Self::Gcd | Self::Lcm => 2..=usize::MAX,
            _ => 1..=1,
        }
    }

    pub fn takes_angle(self) -> bool {
        matches!(self, Self::Sin | Self::Cos | Self::Tan | Self::Sec | Self::Csc | Self::Cot)
    }

    /// What a power of -1 on the name stands for.
    pub fn inverse(self) -> Option<Self> {
        match self {
            Self::Sin => Some(Self::Arcsin),
            Self::Cos => Some(Self::Arccos),
            Self::Tan => Some(Self::Arctan),
            _ => None,
        }
    }

    pub fn apply(self, arguments: &[Number]) -> Result<Number, Error> {
        match arguments.split_first() {
            Some((only, [])) => self.of_one(only),
            Some((first, rest)) => rest.iter().try_fold(first.clone(), |left, right| self.of_two(&left, right)),
            None => Err(Error::Arguments(self.name())),
        }
    }

    fn of_one(self, x: &Number) -> Result<Number, Error> {
        match self {
            Self::Abs => Ok(x.abs()),
            Self::Root => x.root(&2.into()),
            Self::Cbrt => x.root(&3.into()),
            Self::Log => x.log(&10.into()),
            Self::Ln => x.ln(),
            Self::Exp => Number::irrational(std::f64::consts::E).pow(x),
            Self::Factorial => x.factorial(),
            Self::Sin => x.approximate(f64::sin),
            Self::Cos => x.approximate(f64::cos),
            Self::Tan => Self::Sin.of_one(x)?.over(&Self::Cos.of_one(x)?),
            Self::Cot => Self::Cos.of_one(x)?.over(&Self::Sin.of_one(x)?),
            Self::Sec => Number::from(1).over(&Self::Cos.of_one(x)?),
            Self::Csc => Number::from(1).over(&Self::Sin.of_one(x)?),
            Self::Arcsin | Self::Arccos if x.abs() == 1.into() => self.at_edge(x),
            Self::Arcsin => x.approximate(f64::asin),
            Self::Arccos => x.approximate(f64::acos),
            Self::Arctan => x.approximate(f64::atan),
            Self::Sinh => x.approximate(f64::sinh),
            Self::Cosh => x.approximate(f64::cosh),
            Self::Tanh => x.approximate(f64::tanh),
            Self::Sign => Ok((x.compare(&0.into()) as i64).into()),
            Self::Floor => Ok(x.floor()),
            Self::Ceil => Ok(x.negated().floor().negated()),
            Self::Round => Ok(x.rounded()),
            Self::Numerator => x.numerator(),
            Self::Denominator => x.denominator(),
            Self::DecimalPlaces => x
                .decimal_places()
                .and_then(|places| i64::try_from(places).ok())
                .map(Number::from)
                .ok_or(Error::Undefined),
            _ => Err(Error::NotANumber),
        }
    }

    /// The inverse sine or cosine of ±1, where the slope is too steep for an error bound.
    fn at_edge(self, x: &Number) -> Result<Number, Error> {
        let right_angle = Number::irrational(std::f64::consts::FRAC_PI_2);
        let arcsin = right_angle.times(x)?;
        if self == Self::Arcsin { Ok(arcsin) } else { right_angle.minus(&arcsin) }
    }

    fn of_two(self, x: &Number, y: &Number) -> Result<Number, Error> {
        match self {
            Self::Root => x.root(y),
            Self::Log => x.log(y),
            Self::Round => x.shifted(y)?.rounded().shifted(&y.negated()),
            Self::Min => Ok(if y < x { y } else { x }.clone()),
            Self::Max => Ok(if y > x { y } else { x }.clone()),
            Self::Gcd => x.gcd(y),
            Self::Lcm => x.times(y)?.abs().over(&x.gcd(y)?),
            Self::Mod => x.minus(&x.over(y)?.floor().times(y)?),
            _ => Err(Error::NotANumber),
        }
    }
}
