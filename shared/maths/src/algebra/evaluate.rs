//! The value of an expression at a point, within a budget of work.

use std::{
    cell::Cell,
    f64::consts::{E, PI},
};

use super::complex::Complex;
use crate::{
    Error, Number,
    syntax::{Expr, Function, INFINITY, Op},
};

/// In steps of about one operation on small numbers.
const BUDGET: u64 = 100_000;

/// Gives each variable its value.
pub type Point<'a> = &'a dyn Fn(&str) -> Result<Complex, Error>;

/// The real value of an expression without variables.
pub fn constant(expr: &Expr) -> Result<Number, Error> {
    Evaluator::default().constant(expr)
}

/// Counts the work of one judgement, and refuses more once the budget is spent.
#[derive(Default)]
pub struct Evaluator {
    spent: Cell<u64>,
}

impl Evaluator {
    pub fn is_spent(&self) -> bool {
        self.spent.get() > BUDGET
    }

    pub fn spend(&self, steps: u64) -> Result<(), Error> {
        self.spent.set(self.spent.get() + steps);
        if self.is_spent() { Err(Error::TooBig) } else { Ok(()) }
    }

    pub fn constant(&self, expr: &Expr) -> Result<Number, Error> {
        self.value(expr, &|_| Err(Error::NotANumber))?.real()
    }

    pub fn value(&self, expr: &Expr, point: Point) -> Result<Complex, Error> {
        self.spend(1)?;
        let value = match expr {
            Expr::Numeral(numeral) => Ok(numeral.value.clone().into()),
            Expr::Name(name) => named(name, point),
            Expr::Node(op, operands) => {
                let mut values = Vec::with_capacity(operands.len());
                for operand in operands {
                    values.push(self.value(operand, point)?);
                }
                combine(op, operands, &values)
            }
        };
        // Reducing a fraction takes time that grows with the square of its length.
        let words = match &value {
            Ok(value) => (value.re.bits() + 2 * value.im.bits()) / 64,
            Err(Error::TooBig) => 32,
            Err(_) => 0,
        };
        self.spend(words * (words + 8))?;
        value
    }
}

fn named(name: &str, point: Point) -> Result<Complex, Error> {
    match name {
        "π" => Ok(Number::irrational(PI).into()),
        "e" => Ok(Number::irrational(E).into()),
        "i" => Ok(Complex::imaginary(1.into())),
        INFINITY => Err(Error::NotANumber),
        _ => point(name),
    }
}

fn combine(op: &Op, operands: &[Expr], values: &[Complex]) -> Result<Complex, Error> {
    match (op, values) {
        (Op::Add, [left, right]) => left.plus(right),
        (Op::Subtract, [left, right]) => left.plus(&right.negated()),
        (Op::Multiply, [left, right]) => left.times(right),
        (Op::Divide | Op::Fraction, [left, right]) => left.over(right),
        (Op::Power, [base, exponent]) => base.pow(exponent),
        (Op::Negate, [value]) => Ok(value.negated()),
        (Op::Degrees, [value]) => Ok(value.clone()),
        // A function without a definition stands in as one with no algebraic law of its own.
        (Op::Apply, [name, arguments @ ..]) => arguments.iter().try_fold(name.clone(), |seed, argument| {
            let moved = argument.plus(&seed)?;
            moved.times(&moved)?.times(argument)?.plus(&seed)
        }),
        (Op::Call(Function::Abs), [value]) if !value.is_real() => value.norm()?.root(&2.into()).map(Complex::from),
        // Variables are real, so only a constant may have an imaginary root.
        (Op::Call(Function::Root), [value])
            if value.is_real() && value.re.is_negative() && operands.iter().all(Expr::is_constant) =>
        {
            value.re.negated().root(&2.into()).map(Complex::imaginary)
        }
        (Op::Call(function), [angle])
            if function.takes_angle() && operands.iter().any(|angle| angle.has(&Op::Degrees)) =>
        {
            function.apply(&[angle.clone().real()?.times(&Number::irrational(PI / 180.0))?]).map(Complex::from)
        }
        (Op::Call(function), _) => function
            .apply(&values.iter().cloned().map(Complex::real).collect::<Result<Vec<_>, _>>()?)
            .map(Complex::from),
        _ => Err(Error::NotANumber),
    }
}
