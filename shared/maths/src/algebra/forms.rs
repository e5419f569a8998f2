//! Whether a right value is written as asked. The key shows how far the work can be taken.

use std::collections::BTreeSet;

use crate::{
    Form, Notation, Number,
    syntax::{Expr, Function, Op},
};

/// Trial division stops here, so larger factors go unnoticed.
const LARGEST_DIVISOR: i64 = 10_000;

pub fn has_form(answer: &Expr, key: &Expr, form: Form) -> bool {
    let fits = match form {
        Form::Any => true,
        Form::LowestTerms => is_reduced(answer) && degree(answer) <= degree(key),
        Form::Decimal => is_decimal(answer),
        Form::Expanded => is_expanded(answer) && answer.terms().len() >= key.terms().len(),
        Form::Factored if key.is_constant() => is_product_of_primes(answer),
        Form::Factored => {
            factor_count(answer) >= factor_count(key)
                && sums_in(answer).all(is_expanded)
                && (sums_in(answer).all(is_primitive) || !sums_in(key).all(is_primitive))
        }
    };
    // An author who writes the key so has said that it will do.
    fits || !key.is_constant() && answer.spelling() == key.spelling()
}

/// A factor as a base and a whole power.
fn as_power(factor: &Expr) -> (&Expr, u64) {
    let Some((Op::Power, [base, exponent])) = factor.node() else { return (factor, 1) };
    exponent
        .as_numeral()
        .and_then(|power| power.value.to_i64())
        .map_or((factor, 1), |power| (base, power.unsigned_abs()))
}

fn is_sum(expr: &Expr) -> bool {
    expr.terms().len() > 1
}

fn is_plain_number(expr: &Expr) -> bool {
    matches!(as_power(expr).0, Expr::Numeral(_))
}

/// The sums among a product's factors.
fn sums_in(product: &Expr) -> impl Iterator<Item = &Expr> {
    product.factors().into_iter().map(|(_, factor)| as_power(factor).0).filter(|base| is_sum(base))
}

/// Whether like terms have been added up.
pub fn is_collected(sum: &Expr) -> bool {
    let mut kinds = BTreeSet::new();
    sum.terms().into_iter().all(|(_, term)| {
        let factors = term.factors().into_iter().filter(|(_, factor)| !is_plain_number(factor));
        kinds.insert(factors.map(|(divides, factor)| (divides, factor.spelling())).collect::<BTreeSet<_>>())
    })
}

/// Whether a term has at most one number above and one below the bar, and each letter once.
fn is_multiplied_out(term: &Expr) -> bool {
    let mut seen = BTreeSet::new();
    term.factors().into_iter().all(|(divides, factor)| match as_power(factor).0 {
        Expr::Numeral(_) => matches!(factor, Expr::Numeral(_)) && seen.insert(if divides { "/" } else { "*" }),
        Expr::Name(name) => seen.insert(name),
        Expr::Node(op, _) => !matches!(op, Op::Multiply | Op::Power),
    })
}

fn is_expanded(sum: &Expr) -> bool {
    let has_bracket =
        |term: &Expr| term.factors().iter().any(|(divides, factor)| !divides && is_sum(as_power(factor).0));
    let subtracts_sum =
        sum.any(&|part| matches!(part.node(), Some((Op::Subtract | Op::Negate, [.., last])) if is_sum(last)));
    is_collected(sum)
        && !subtracts_sum
        && sum.terms().iter().all(|(_, term)| is_multiplied_out(term) && !has_bracket(term))
}

/// The number that can be taken out of an expression: 2 for "4x + 6".
fn content(expr: &Expr) -> Option<Number> {
    match expr.node() {
        Some((Op::Add | Op::Subtract, [left, right])) => content(left)?.gcd(&content(right)?).ok(),
        Some((Op::Multiply, [left, right])) => content(left)?.times(&content(right)?).ok(),
        Some((Op::Divide | Op::Fraction, [left, right])) => content(left)?.over(&content(right)?).ok(),
        Some((Op::Negate | Op::PlusMinus, [inner])) => content(inner),
        _ => Some(expr.as_numeral().map_or(1.into(), |numeral| numeral.value)),
    }
}

fn is_primitive(sum: &Expr) -> bool {
    content(sum) == Some(1.into())
}

fn factor_count(product: &Expr) -> u64 {
    let count = |factor: &Expr| match as_power(factor) {
        (base, _) if base.is_constant() => 0,
        (base, power) if base.is(&Op::Multiply) => factor_count(base).saturating_mul(power),
        (_, power) => power,
    };
    product.factors().into_iter().map(|(_, factor)| count(factor)).fold(0, u64::saturating_add)
}

/// The degrees above and below the bar together, which cancelling lowers.
fn degree(expr: &Expr) -> u64 {
    let parts = expr.operands().iter().map(degree);
    match (expr, as_power(expr)) {
        (Expr::Node(Op::Multiply | Op::Divide | Op::Fraction, _), _) => parts.fold(0, u64::saturating_add),
        (Expr::Node(Op::Power, _), (base, power)) if power != 1 => degree(base).saturating_mul(power),
        _ => parts.max().unwrap_or(expr.is_variable().into()),
    }
}

/// Whether nothing is left to add up or to cancel between numbers, and no square is left under a root.
pub fn is_reduced(expr: &Expr) -> bool {
    let is_unreduced = |part: &Expr| match (part, part.node()) {
        (Expr::Numeral(numeral), _) => {
            !matches!(numeral.notation, Notation::Integer | Notation::Fraction { lowest_terms: true })
        }
        (_, Some((Op::Add | Op::Subtract, _))) => !is_collected(part),
        (_, Some((Op::Multiply | Op::Divide | Op::Fraction | Op::Power, _))) => {
            !is_multiplied_out(part) || can_cancel(part)
        }
        (_, Some((Op::Call(Function::Root), [Expr::Numeral(radicand)]))) => radicand
            .value
            .to_i64()
            .is_some_and(|radicand| divisors(radicand).any(|divisor| radicand % (divisor * divisor) == 0)),
        _ => false,
    };
    !expr.any(&is_unreduced)
}

fn can_cancel(product: &Expr) -> bool {
    let factors = product.factors();
    let side = |below: bool| {
        let mut side = factors.iter().filter(|(divides, _)| *divides == below);
        side.try_fold(Number::from(1), |number, (_, factor)| number.times(&content(factor)?).ok())
    };
    let is_over_one = factors
        .iter()
        .any(|(divides, factor)| *divides && factor.as_numeral().is_some_and(|one| one.value == 1.into()));
    is_over_one
        || side(false)
            .zip(side(true))
            .is_some_and(|(above, below)| above.gcd(&below).is_ok_and(|common| common > 1.into()))
}

/// Whether every number in it is written out, with no fraction of numbers or root of one.
fn is_decimal(expr: &Expr) -> bool {
    match (expr.as_numeral(), expr.node()) {
        (Some(numeral), _) => matches!(numeral.notation, Notation::Integer | Notation::Decimal),
        (None, Some((Op::Fraction | Op::Divide, [_, bottom]))) if bottom.is_constant() => false,
        _ => expr.any(&|part| part.is_variable() || part.is_named("i")) && expr.operands().iter().all(is_decimal),
    }
}

pub fn is_product_of_primes(product: &Expr) -> bool {
    product.factors().into_iter().all(|(divides, factor)| {
        !divides && matches!(as_power(factor), (Expr::Numeral(base), 1..) if is_prime(&base.value))
    })
}

pub fn is_prime(number: &Number) -> bool {
    number.to_i64().is_some_and(|number| number > 1 && divisors(number).all(|divisor| number % divisor != 0))
}

/// The numbers worth trying as divisors.
fn divisors(number: i64) -> impl Iterator<Item = i64> {
    (2..=LARGEST_DIVISOR).take_while(move |divisor| divisor * divisor <= number)
}
