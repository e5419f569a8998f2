//! Telling whether two pieces of maths are written alike, which is stricter than meaning the same.

use super::{Expr, Op};

impl Expr {
    /// The same text for maths that differs only in order, spacing, needless brackets or the choice of signs.
    pub fn spelling(&self) -> String {
        match (self.node(), self.as_relation()) {
            (None, _) => self.to_string(),
            (Some((Op::Add | Op::Subtract | Op::Negate | Op::Multiply | Op::Divide | Op::Fraction, _)), _) => {
                let mut terms = Vec::new();
                spell_terms(self, &mut terms);
                in_order(terms)
            }
            (_, Some((left, relation, right))) => {
                let (left, right) = (left.spelling(), right.spelling());
                format!("({left}{}{right})", relation.sign())
                    .min(format!("({right}{}{left})", relation.flipped().sign()))
            }
            (Some((op, operands)), None) => {
                format!("{op:?}({})", operands.iter().map(Self::spelling).collect::<Vec<_>>().join(","))
            }
        }
    }
}

fn spell_terms(sum: &Expr, terms: &mut Vec<String>) {
    match sum.node() {
        Some((Op::Add, operands)) => operands.iter().for_each(|operand| spell_terms(operand, terms)),
        Some((Op::Subtract, [left, right])) => {
            spell_terms(left, terms);
            terms.push(in_order(spell_factors(right, vec!["-".into()])));
        }
        _ => terms.push(in_order(spell_factors(sum, Vec::new()))),
    }
}

/// Each minus sign counts as a factor, and a divisor is kept whole.
fn spell_factors(product: &Expr, mut factors: Vec<String>) -> Vec<String> {
    let (rest, factor) = match product.node() {
        Some((Op::Multiply, [left, right])) => return spell_factors(left, spell_factors(right, factors)),
        Some((Op::Negate, [inner])) => (Some(inner), "-".into()),
        Some((Op::Divide | Op::Fraction, [top, bottom])) => (Some(top), format!("/{}", bottom.spelling())),
        _ => (None, product.spelling()),
    };
    factors.push(factor);
    match rest {
        Some(rest) => spell_factors(rest, factors),
        None => factors,
    }
}

fn in_order(mut parts: Vec<String>) -> String {
    parts.sort_unstable();
    format!("({})", parts.join(" "))
}
