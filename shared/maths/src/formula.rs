//! Formulas and conditions over a problem's operands.

use std::{collections::BTreeMap, f64::consts::PI};

use crate::{
    Error, Number,
    syntax::{self, Dialect, Expr, Function, Op, Voice},
};

/// Numbers by name.
pub type Bindings = BTreeMap<String, Number>;

/// A formula or a condition over named numbers. Names may be whole words, so a product needs its `*`.
///
/// It has `+ - * / ^`, `pi`, the comparisons `== != < <= > >=`, `and`, `or`, `not`, and the functions `abs`, `sign`,
/// `sqrt`, `log10`, `ln`, `exp`, `floor`, `ceil`, `round(x)`, `round(x, places)`, `min`, `max`, `gcd`, `lcm`, `mod`,
/// `numerator`, `denominator`, `decimal_places`, `is_integer` and `if(condition, a, b)`.
#[derive(Debug, Clone)]
pub struct Formula(Expr);

impl Formula {
    pub fn parse(text: &str) -> Result<Self, Error> {
        let tree = syntax::parse(text, Dialect::author(Voice::Pack))?;
        check(&tree, is_condition(&tree))?;
        Ok(Self(tree))
    }

    /// Sorted, each once.
    pub fn variables(&self) -> Vec<String> {
        self.0.names(|name| !name.is_named("π")).into_iter().map(String::from).collect()
    }

    /// Whether it is true or false, rather than a number.
    pub fn is_condition(&self) -> bool {
        is_condition(&self.0)
    }

    pub fn evaluate(&self, bindings: &Bindings) -> Result<Number, Error> {
        value(&self.0, bindings)
    }

    /// `and`, `or` and `if` look no further than they need to, so "b != 0 and a/b > 1" is safe.
    pub fn holds(&self, bindings: &Bindings) -> Result<bool, Error> {
        holds(&self.0, bindings)
    }
}

fn is_condition(expr: &Expr) -> bool {
    matches!(expr, Expr::Node(Op::Chain(_) | Op::And | Op::Or | Op::Not | Op::Call(Function::IsInteger), _))
}

/// Checks that conditions and numbers each stand where they belong.
fn check(expr: &Expr, wants_condition: bool) -> Result<(), Error> {
    match expr.node() {
        Some((Op::Apply, [name, ..])) => Err(Error::UnknownFunction(name.to_string())),
        _ if wants_condition && !is_condition(expr) => Err(Error::NotACondition),
        _ if !wants_condition && (is_condition(expr) || !expr.is_value() || expr.is(&Op::PlusMinus)) => {
            Err(Error::NotANumber)
        }
        Some((op, operands)) => operands.iter().enumerate().try_for_each(|(index, operand)| {
            check(operand, matches!((op, index), (Op::And | Op::Or | Op::Not, _) | (Op::Call(Function::If), 0)))
        }),
        None => Ok(()),
    }
}

fn value(expr: &Expr, bindings: &Bindings) -> Result<Number, Error> {
    match (expr, expr.node()) {
        (Expr::Numeral(numeral), _) => Ok(numeral.value.clone()),
        _ if expr.is_named("π") => Ok(Number::irrational(PI)),
        (Expr::Name(name), _) => bindings.get(name).cloned().ok_or_else(|| Error::Unbound(name.clone())),
        (_, Some((Op::Call(Function::If), [condition, then, otherwise]))) => {
            value(if holds(condition, bindings)? { then } else { otherwise }, bindings)
        }
        (Expr::Node(op, operands), _) => combine(op, &values(operands, bindings)?),
    }
}

fn values(operands: &[Expr], bindings: &Bindings) -> Result<Vec<Number>, Error> {
    let mut values = Vec::with_capacity(operands.len());
    for operand in operands {
        values.push(value(operand, bindings)?);
    }
    Ok(values)
}

fn combine(op: &Op, values: &[Number]) -> Result<Number, Error> {
    match (op, values) {
        (Op::Add, [left, right]) => left.plus(right),
        (Op::Subtract, [left, right]) => left.minus(right),
        (Op::Multiply, [left, right]) => left.times(right),
        (Op::Divide | Op::Fraction, [left, right]) => left.over(right),
        (Op::Power, [base, exponent]) => base.pow(exponent),
        (Op::Negate, [value]) => Ok(value.negated()),
        (Op::Call(function), _) => function.apply(values),
        _ => Err(Error::NotANumber),
    }
}

fn holds(expr: &Expr, bindings: &Bindings) -> Result<bool, Error> {
    match expr.node() {
        Some((Op::Not, [inner])) => holds(inner, bindings).map(|holds| !holds),
        Some((Op::And, parts)) => parts.iter().try_fold(true, |so_far, part| Ok(so_far && holds(part, bindings)?)),
        Some((Op::Or, parts)) => parts.iter().try_fold(false, |so_far, part| Ok(so_far || holds(part, bindings)?)),
        Some((Op::Call(Function::IsInteger), [inner])) => Ok(value(inner, bindings)?.is_integer()),
        Some((Op::Chain(relations), sides)) => {
            let sides = values(sides, bindings)?;
            let mut links = relations.iter().zip(sides.iter().zip(sides.iter().skip(1)));
            Ok(links.all(|(relation, (left, right))| relation.holds(left.compare(right))))
        }
        _ => Err(Error::NotACondition),
    }
}
