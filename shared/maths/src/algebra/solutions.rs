//! A statement as a list of separate answers.

use super::evaluate::Evaluator;
use crate::syntax::{Expr, Op, Relation};

/// The items of a list or a set, with each "±" as two and "(x, y) = (1, 2)" as two equations.
pub fn solutions(statement: &Expr) -> Vec<Expr> {
    let mut solutions = Vec::new();
    for item in statement.items() {
        match (item.node(), item.as_relation()) {
            (Some((Op::Set, members)), _) => solutions.extend(members.iter().flat_map(self::solutions)),
            (_, Some((name, Relation::Equal | Relation::In, set))) if set.is(&Op::Set) && is_label(name) => {
                solutions.extend(self::solutions(set).into_iter().map(|value| equation(name.clone(), value)));
            }
            (_, Some((names, Relation::Equal, values))) if is_tuple_of_names(names, values) => {
                let pairs = names.operands().iter().zip(values.operands());
                solutions.extend(pairs.map(|(name, value)| equation(name.clone(), value.clone())));
            }
            _ if item.has(&Op::PlusMinus) => solutions.extend([with_sign(item, false), with_sign(item, true)]),
            _ => solutions.push(item.clone()),
        }
    }
    solutions
}

fn is_tuple_of_names(names: &Expr, values: &Expr) -> bool {
    [names, values].iter().all(|side| side.is(&Op::Brackets(false, false)))
        && names.operands().len() == values.operands().len()
        && names.operands().iter().all(Expr::is_variable)
}

fn equation(left: Expr, right: Expr) -> Expr {
    Op::Chain(vec![Relation::Equal]).of([left, right])
}

fn with_sign(expr: &Expr, is_minus: bool) -> Expr {
    match expr.node() {
        Some((Op::PlusMinus, [inner])) if is_minus => Op::Negate.of([with_sign(inner, is_minus)]),
        Some((Op::PlusMinus, [inner])) => with_sign(inner, is_minus),
        Some((op, operands)) => {
            Expr::Node(op.clone(), operands.iter().map(|operand| with_sign(operand, is_minus)).collect())
        }
        None => expr.clone(),
    }
}

/// Whether it can name a value: "x" or "f(x)".
fn is_label(expr: &Expr) -> bool {
    matches!(expr, Expr::Name(_)) || expr.is(&Op::Apply)
}

/// The label and the value of "x = 4" or "4 = x".
pub fn as_solved(expr: &Expr) -> Option<(&Expr, &Expr)> {
    let (left, Relation::Equal, right) = expr.as_relation()? else { return None };
    [(left, right), (right, left)]
        .into_iter()
        .find(|(label, value)| is_label(label) && !value.any(&|part| part == *label))
}

/// Where working such as "x = 8/2 = 4" ends up, provided that each step follows; anything else as it is.
pub fn conclusion(evaluator: &Evaluator, item: Expr) -> Expr {
    let Some((Op::Chain(relations), [first, middle @ .., last])) = item.node() else { return item };
    let follows = |step: &Expr| evaluator.same(step, last) || is_rounded(evaluator, step, last);
    if relations.iter().any(|relation| *relation != Relation::Equal) || !middle.iter().all(follows) {
        item
    } else if !is_label(first) && (follows(first) || last.is(&Op::Remainder)) {
        last.clone()
    } else {
        equation(first.clone(), last.clone())
    }
}

/// Whether `rounded` is a decimal that may stand for the constant `exact`.
pub fn is_rounded(evaluator: &Evaluator, exact: &Expr, rounded: &Expr) -> bool {
    rounded.as_numeral().is_some_and(|rounded| {
        rounded.digits > 0
            && evaluator.constant(exact).is_ok_and(|exact| exact.rounds_to(&rounded.value, rounded.digits))
    })
}
