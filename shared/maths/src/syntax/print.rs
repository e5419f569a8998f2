//! A tree as plain text.

use std::fmt;

use super::{Expr, Function, Op, Relation};
use crate::Notation;

impl Relation {
    pub fn sign(self) -> &'static str {
        match self {
            Self::Equal => "=",
            Self::Unequal => "≠",
            Self::Less => "<",
            Self::AtMost => "≤",
            Self::Greater => ">",
            Self::AtLeast => "≥",
            Self::In => "∈",
        }
    }
}

/// How tightly a piece of text holds together.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Grip {
    Loose,
    Sum,
    Product,
    Signed,
    Power,
    Atom,
}

impl Expr {
    fn grip(&self) -> Grip {
        match self {
            Self::Numeral(numeral) if matches!(numeral.notation, Notation::Fraction { .. }) => Grip::Product,
            Self::Numeral(numeral) if numeral.value.decimal_places().is_none() => Grip::Product,
            Self::Node(
                Op::Chain(_) | Op::Ratio | Op::Remainder | Op::Union | Op::List | Op::Or | Op::And | Op::Not,
                _,
            ) => Grip::Loose,
            Self::Node(Op::Add | Op::Subtract, _) => Grip::Sum,
            Self::Node(Op::Multiply | Op::Divide | Op::Fraction, _) => Grip::Product,
            Self::Node(Op::Negate | Op::PlusMinus, _) => Grip::Signed,
            Self::Node(Op::Power, _) => Grip::Power,
            _ => Grip::Atom,
        }
    }

    /// In brackets, unless it holds together at least this tightly.
    fn held(&self, least: Grip) -> String {
        if self.grip() >= least { self.to_string() } else { format!("({self})") }
    }

    /// As `held`, where a sign must not follow another.
    fn held_after_sign(&self, least: Grip) -> String {
        let text = self.held(least);
        if text.starts_with(['-', '±']) { format!("({text})") } else { text }
    }
}

fn product(left: &Expr, right: &Expr) -> String {
    let (before, after) = (left.held(Grip::Product), right.held_after_sign(Grip::Signed));
    let is_coefficient = !before.contains(|glyph: char| !glyph.is_ascii_digit() && !matches!(glyph, '-' | '.'));
    let is_letter = right.operands().first().filter(|_| right.is(&Op::Power)).unwrap_or(right).is_variable();
    let is_bracket = after.starts_with('(') && right.grip() == Grip::Sum;
    let can_touch = is_coefficient && is_letter || is_bracket && (is_coefficient || left.grip() == Grip::Sum);
    format!("{before}{}{after}", if can_touch { "" } else { "*" })
}

fn node(op: &Op, operands: &[Expr]) -> String {
    let joined = |items: &[Expr], joiner: &str| items.iter().map(Expr::to_string).collect::<Vec<_>>().join(joiner);
    match (op, operands) {
        (Op::Add, [left, right]) => match right.node() {
            Some((Op::PlusMinus, [inner])) => {
                format!("{} ± {}", left.held(Grip::Sum), inner.held_after_sign(Grip::Product))
            }
            _ => format!("{} + {}", left.held(Grip::Sum), right.held_after_sign(Grip::Product)),
        },
        (Op::Subtract, [left, right]) => format!("{} - {}", left.held(Grip::Sum), right.held_after_sign(Grip::Product)),
        (Op::Multiply, [left, right]) => product(left, right),
        (Op::Divide, [left, right]) => {
            format!("{} ÷ {}", left.held(Grip::Product), right.held_after_sign(Grip::Signed))
        }
        (Op::Fraction, [top, bottom]) => format!("{}/{}", top.held(Grip::Signed), bottom.held(Grip::Power)),
        (Op::Power, [base, exponent]) => format!("{}^{}", base.held(Grip::Atom), exponent.held(Grip::Atom)),
        (Op::Negate, [inner]) => format!("-{}", inner.held_after_sign(Grip::Product)),
        (Op::PlusMinus, [inner]) => format!("±{}", inner.held_after_sign(Grip::Product)),
        (Op::Degrees, [inner]) => format!("{}°", inner.held(Grip::Atom)),
        (Op::Call(Function::Log), [number, base]) => format!("log_{}({number})", base.held(Grip::Atom)),
        (Op::Call(function), _) => format!("{}({})", function.name(), joined(operands, ", ")),
        (Op::Apply, [name, arguments @ ..]) => format!("{name}({})", joined(arguments, ", ")),
        (Op::Chain(relations), [first, rest @ ..]) => relations
            .iter()
            .zip(rest)
            .fold(first.to_string(), |text, (relation, side)| format!("{text} {} {side}", relation.sign())),
        (Op::Brackets(left, right), _) => {
            format!("{}{}{}", if *left { '[' } else { '(' }, joined(operands, ", "), if *right { ']' } else { ')' })
        }
        (Op::Set, _) => format!("{{{}}}", joined(operands, ", ")),
        (Op::Matrix, _) => format!("[[{}]]", joined(operands, "], [")),
        (Op::Not, _) => format!("not {}", joined(operands, "")),
        (Op::Ratio, _) => joined(operands, ":"),
        (Op::Remainder, _) => joined(operands, " r "),
        (Op::Union, _) => joined(operands, " ∪ "),
        (Op::Or, _) => joined(operands, " or "),
        (Op::And, _) => joined(operands, " and "),
        _ => joined(operands, ", "),
    }
}

impl fmt::Display for Expr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Numeral(numeral) if matches!(numeral.notation, Notation::Fraction { .. }) => numeral.value.fmt(f),
            Self::Numeral(numeral) => f.write_str(&numeral.value.friendly()),
            Self::Name(name) => f.write_str(name),
            Self::Node(op, operands) => f.write_str(&node(op, operands)),
        }
    }
}
