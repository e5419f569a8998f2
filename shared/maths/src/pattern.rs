//! Matching the shape of a problem, to get at its operands.

use std::collections::BTreeMap;

use crate::{
    Bindings, Error, Statement,
    syntax::{self, Dialect, Expr, Op, Voice},
};

/// The shape of an expression or relation as written: "a/b + c/d", "a*?x + b = c".
///
/// Each letter binds a signed number or a written fraction, and `?x` any one variable. Beside an unknown, a coefficient
/// may be left out, terms may swap places, and a subtraction is the addition of a negative.
#[derive(Debug, Clone)]
pub struct Pattern {
    shape: Expr,
    unknowns: Vec<String>,
}

#[derive(Clone, Default)]
struct Found {
    numbers: Bindings,
    variables: BTreeMap<String, String>,
}

impl Pattern {
    pub fn parse(text: &str) -> Result<Self, Error> {
        Self::with_unknowns(text, &[])
    }

    /// As `parse`, where the named letters are unknowns without a `?`.
    pub fn with_unknowns(text: &str, unknowns: &[&str]) -> Result<Self, Error> {
        let marked =
            text.split('?').skip(1).filter_map(|rest| rest.split(|glyph: char| !glyph.is_alphanumeric()).next());
        let unknowns = marked.chain(unknowns.iter().copied()).map(String::from).collect();
        Ok(Self { shape: syntax::parse(&text.replace('?', " "), Dialect::author(Voice::Pack))?, unknowns })
    }

    /// The names that `bind` gives numbers to. Sorted, each once.
    pub fn variables(&self) -> Vec<String> {
        let names = self.shape.names(|name| !name.is_named("π")).into_iter().map(String::from);
        names.filter(|name| !self.unknowns.contains(name)).collect()
    }

    pub fn bind(&self, statement: &Statement) -> Option<Bindings> {
        self.bind_with_unknowns(statement).map(|(numbers, _)| numbers)
    }

    /// Also the variable that each unknown stood for: x → "y".
    pub fn bind_with_unknowns(&self, statement: &Statement) -> Option<(Bindings, BTreeMap<String, String>)> {
        self.fit(&self.shape, &statement.0, Found::default()).map(|found| (found.numbers, found.variables))
    }

    fn has_unknown(&self, shape: &Expr) -> bool {
        shape.any(&|part| self.unknowns.iter().any(|unknown| part.is_named(unknown)))
    }

    fn fit(&self, shape: &Expr, expr: &Expr, mut found: Found) -> Option<Found> {
        let fits = match (shape, expr) {
            (Expr::Node(op, parts), _) => return self.fit_node(op, parts, expr, found),
            (Expr::Numeral(wanted), _) => expr.as_numeral()?.value == wanted.value,
            _ if shape.is_named("π") => shape == expr,
            (Expr::Name(name), Expr::Name(variable)) if self.unknowns.contains(name) => {
                let is_taken = found.variables.iter().any(|(other, taken)| other != name && taken == variable);
                !is_taken && found.variables.entry(name.clone()).or_insert_with(|| variable.clone()) == variable
            }
            (Expr::Name(name), _) => {
                let value = expr.as_numeral()?.value;
                !self.unknowns.contains(name)
                    && *found.numbers.entry(name.clone()).or_insert_with(|| value.clone()) == value
            }
        };
        fits.then_some(found)
    }

    fn fit_all<'a>(&self, parts: &[Expr], operands: impl IntoIterator<Item = &'a Expr>, found: Found) -> Option<Found> {
        parts.iter().zip(operands).try_fold(found, |found, (part, operand)| self.fit(part, operand, found))
    }

    fn fit_node(&self, op: &Op, parts: &[Expr], expr: &Expr, found: Found) -> Option<Found> {
        let is_algebra = parts.iter().any(|part| self.has_unknown(part));
        let is_division = |op: &Op| matches!(op, Op::Divide | Op::Fraction);
        match (op, parts, expr.node()) {
            (Op::Add, _, Some((given @ (Op::Add | Op::Subtract), [left, right]))) if is_algebra => {
                let right = if *given == Op::Add { right.clone() } else { negated(right) };
                self.fit_all(parts, [left, &right], found.clone())
                    .or_else(|| self.fit_all(parts, [&right, left], found))
            }
            (_, _, Some((given, operands)))
                if (op == given || is_division(op) && is_division(given)) && parts.len() == operands.len() =>
            {
                self.fit_all(parts, operands, found)
            }
            (Op::Multiply | Op::Divide | Op::Fraction, _, Some((Op::Negate, [inner]))) if is_product(inner) => {
                self.fit_node(op, parts, &negated(inner), found)
            }
            (Op::Multiply, _, Some((Op::Negate, [inner]))) if is_algebra => {
                self.fit_all(parts, [&Expr::integer(-1), inner], found)
            }
            (Op::Multiply, _, _) if is_algebra => self.fit_all(parts, [&Expr::integer(1), expr], found),
            _ => None,
        }
    }
}

fn is_product(expr: &Expr) -> bool {
    matches!(expr, Expr::Node(Op::Multiply | Op::Divide | Op::Fraction, _))
}

/// With the sign on its first factor.
fn negated(expr: &Expr) -> Expr {
    match expr.node() {
        Some((Op::Negate, [inner])) => inner.clone(),
        Some((op, [first, second])) if is_product(expr) => op.clone().of([negated(first), second.clone()]),
        _ => Op::Negate.of([expr.clone()]),
    }
}
