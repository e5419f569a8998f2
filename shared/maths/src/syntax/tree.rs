//! Maths as it was written, less its grouping brackets.

use std::{cmp::Ordering, collections::BTreeSet};

use super::Function;
use crate::{Notation, quantity::numeral::Numeral};

pub const INFINITY: &str = "∞";
/// Names that have values of their own.
const CONSTANTS: &[&str] = &["π", "e", "i", INFINITY];

#[derive(Debug, Clone, PartialEq)]
pub enum Expr {
    Numeral(Numeral),
    Name(String),
    Node(Op, Vec<Expr>),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Op {
    Add,
    Subtract,
    Multiply,
    /// With a division sign.
    Divide,
    /// With a bar or a slash.
    Fraction,
    Power,
    Negate,
    PlusMinus,
    Degrees,
    Call(Function),
    /// A function that has no definition here, as in f(x): its name, then its arguments.
    Apply,
    /// Sides, with one relation between each pair.
    Chain(Vec<Relation>),
    Ratio,
    /// A quotient, then what is left over.
    Remainder,
    /// A tuple or an interval, and whether each end is square.
    Brackets(bool, bool),
    Set,
    Union,
    /// Of rows, which are lists.
    Matrix,
    List,
    Or,
    And,
    Not,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Relation {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    In,
}

impl Relation {
    pub fn holds(self, order: Ordering) -> bool {
        match self {
            Self::Equal | Self::In => order.is_eq(),
            Self::Unequal => order.is_ne(),
            Self::Less => order.is_lt(),
            Self::AtMost => order.is_le(),
            Self::Greater => order.is_gt(),
            Self::AtLeast => order.is_ge(),
        }
    }

    /// The same relation, with its sides swapped.
    pub fn flipped(self) -> Self {
        match self {
            Self::Less => Self::Greater,
            Self::AtMost => Self::AtLeast,
            Self::Greater => Self::Less,
            Self::AtLeast => Self::AtMost,
            Self::Equal | Self::Unequal | Self::In => self,
        }
    }
}

impl Op {
    pub fn of<const N: usize>(self, operands: [Expr; N]) -> Expr {
        Expr::Node(self, operands.into())
    }

    /// Whether it makes one value, rather than a relation or a collection.
    pub fn is_arithmetic(&self) -> bool {
        matches!(
            self,
            Self::Add
                | Self::Subtract
                | Self::Multiply
                | Self::Divide
                | Self::Fraction
                | Self::Power
                | Self::Negate
                | Self::PlusMinus
                | Self::Degrees
                | Self::Call(_)
                | Self::Apply
        )
    }
}

impl Expr {
    pub fn integer(value: i64) -> Self {
        Self::Numeral(Numeral::integer(value))
    }

    pub fn node(&self) -> Option<(&Op, &[Self])> {
        match self {
            Self::Node(op, operands) => Some((op, operands)),
            _ => None,
        }
    }

    pub fn operands(&self) -> &[Self] {
        self.node().map_or(&[], |(_, operands)| operands)
    }

    pub fn is(&self, wanted: &Op) -> bool {
        self.node().is_some_and(|(op, _)| op == wanted)
    }

    pub fn is_named(&self, wanted: &str) -> bool {
        matches!(self, Self::Name(name) if name == wanted)
    }

    /// Whether this or any part of it passes the test.
    pub fn any(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self) || self.operands().iter().any(|operand| operand.any(test))
    }

    pub fn has(&self, op: &Op) -> bool {
        self.any(&|part| part.is(op))
    }

    pub fn is_value(&self) -> bool {
        self.node().is_none_or(|(op, _)| op.is_arithmetic())
    }

    pub fn is_variable(&self) -> bool {
        matches!(self, Self::Name(name) if !CONSTANTS.contains(&name.as_str()))
    }

    pub fn is_constant(&self) -> bool {
        !self.any(&Self::is_variable)
    }

    /// The names that pass the test, sorted.
    pub fn names(&self, test: fn(&Self) -> bool) -> BTreeSet<&str> {
        match self {
            Self::Name(name) if test(self) => BTreeSet::from([name.as_str()]),
            _ => self.operands().iter().flat_map(|operand| operand.names(test)).collect(),
        }
    }

    /// The one relation that this is, with its sides.
    pub fn as_relation(&self) -> Option<(&Self, Relation, &Self)> {
        match self.node()? {
            (Op::Chain(relations), [left, right]) => Some((left, *relations.first()?, right)),
            _ => None,
        }
    }

    /// The number that this is, where it is only a way to write one: "-3", "3/4" or "2 × 10^3".
    pub fn as_numeral(&self) -> Option<Numeral> {
        let integer =
            |part: &Self| part.as_numeral().filter(|part| part.notation == Notation::Integer).map(|part| part.value);
        if let Self::Numeral(numeral) = self {
            return Some(numeral.clone());
        }
        match self.node()? {
            (Op::Negate, [inner]) if !inner.is(&Op::Negate) => inner.as_numeral().map(Numeral::negated),
            (Op::Degrees, [inner]) => inner.as_numeral(),
            (Op::Fraction, [top, bottom]) => Numeral::fraction(&integer(top)?, &integer(bottom)?),
            (Op::Multiply, [mantissa, power]) => {
                let (Op::Power, [ten, exponent]) = power.node()? else { return None };
                let mantissa = mantissa.as_numeral().filter(|_| integer(ten) == Some(10.into()))?;
                let value = mantissa.value.shifted(&integer(exponent)?).ok()?;
                Some(Numeral { value, notation: Notation::Scientific, ..mantissa })
            }
            _ => None,
        }
    }

    /// The terms of a sum, each with whether it is subtracted.
    pub fn terms(&self) -> Vec<(bool, &Self)> {
        self.flatten(&|op| match op {
            Op::Add => Some([false, false]),
            Op::Subtract => Some([false, true]),
            Op::Negate => Some([true, true]),
            _ => None,
        })
    }

    /// The factors of a product without their signs, each with whether it divides.
    pub fn factors(&self) -> Vec<(bool, &Self)> {
        self.flatten(&|op| match op {
            Op::Multiply | Op::Negate => Some([false, false]),
            Op::Divide | Op::Fraction => Some([false, true]),
            _ => None,
        })
    }

    /// The parts under the operators that `inverts` knows, where it says which of their operands they invert.
    fn flatten(&self, inverts: &impl Fn(&Op) -> Option<[bool; 2]>) -> Vec<(bool, &Self)> {
        let (mut parts, mut pending) = (Vec::new(), vec![(false, self)]);
        while let Some((is_inverted, part)) = pending.pop() {
            match part.node().and_then(|(op, _)| inverts(op)) {
                Some(flips) => pending
                    .extend(flips.iter().zip(part.operands()).map(|(flip, inner)| (is_inverted != *flip, inner)).rev()),
                None => parts.push((is_inverted, part)),
            }
        }
        parts
    }

    /// The items of a bare list, however they are joined; anything else is its own only item.
    pub fn items(&self) -> Vec<&Self> {
        match self.node() {
            Some((Op::List | Op::Or | Op::And, items)) => items.iter().flat_map(Self::items).collect(),
            _ => vec![self],
        }
    }
}
