//! A piece of algebra as someone wrote it.

use std::fmt;

use crate::{
    Error, Locale, Number,
    algebra::{evaluate, regions::is_region, solutions::solutions},
    syntax::{self, Dialect, Expr, Extent, Op},
};

/// An expression, equation, inequality, interval, set, tuple, matrix or list. `Display` gives plain text.
#[derive(Debug, Clone, PartialEq)]
pub struct Statement(pub(crate) Expr);

impl Statement {
    /// A whole span, in plain text or LaTeX. A run of letters is a product of variables, unless it looks like a word, which
    /// is an error. Commas, "or" and "and" join a list.
    pub fn parse(text: &str, locale: Locale) -> Result<Self, Error> {
        syntax::parse(text, Dialect::learner(locale)).map(Self)
    }

    /// The longest statement that starts at the first byte of `text`, and the bytes it takes. It stops before a word.
    pub fn read_prefix(text: &str, locale: Locale) -> Option<(Self, usize)> {
        syntax::read_prefix(text, Dialect::learner(locale), Extent::List).map(|(tree, used)| (Self(tree), used))
    }

    /// Sorted, each once. π, e and i are constants.
    pub fn variables(&self) -> Vec<String> {
        self.0.names(Expr::is_variable).into_iter().map(String::from).collect()
    }

    /// The value of a lone expression that has no variables.
    pub fn value(&self) -> Option<Number> {
        evaluate::constant(&self.0).ok()
    }

    /// How many items it has as a bare list: 2 for "x=3 or x=-3", "{3, -3}", "x=±3" and the point "(2, 3)"; otherwise 1.
    pub fn item_count(&self) -> usize {
        match solutions(&self.0).as_slice() {
            [point] if point.is(&Op::Brackets(false, false)) && !is_region(point) => point.operands().len(),
            items => items.len().max(1),
        }
    }

    /// Whether it is one equation or inequality, or a chain of them.
    pub fn is_relation(&self) -> bool {
        matches!(self.0, Expr::Node(Op::Chain(_), _))
    }

    /// Whether it is only letters, as "x" or "ab", and so may not be maths at all.
    pub fn is_only_letters(&self) -> bool {
        !self.0.any(&|part| match part {
            Expr::Name(name) => !name.is_ascii(),
            _ => !matches!(part, Expr::Node(Op::Multiply | Op::List | Op::Or | Op::And, _)),
        })
    }
}

impl fmt::Display for Statement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
