//! Exact numbers, units and algebra, read as people write them.
//!
//! A [`NumericKey`] judges a [`Quantity`], and an [`ExpressionKey`] judges a [`Statement`]. Subject packs take a problem
//! apart with [`expressions_in`] and a [`Pattern`], and work out its likely errors with a [`Formula`].
//!
//! ```
//! use meno_maths::{Comparison, ExpressionKey, Form, Locale, NumericKey, Quantity};
//!
//! let rope = NumericKey::new("150", "cm", "", Form::Any)?;
//! let answer = Quantity::parse("one and a half metres", Locale::default())?;
//! assert_eq!(rope.compare(&answer), Comparison::Correct);
//!
//! let product = ExpressionKey::new("(x-3)(x+3)", Form::Factored)?;
//! let answer = product.parse_answer("x² − 9", Locale::default())?;
//! assert_eq!(product.compare(&answer), Comparison::WrongForm);
//! # Ok::<(), meno_maths::Error>(())
//! ```

mod algebra;
mod cursor;
mod error;
mod expression_key;
mod formula;
mod glyphs;
mod locale;
mod number;
mod numeric_key;
mod pattern;
mod prose;
mod quantity;
mod statement;
mod syntax;

use serde::{Deserialize, Serialize};

pub use crate::{
    error::{Error, MAX_BITS, MAX_DEPTH, MAX_SYMBOLS},
    expression_key::ExpressionKey,
    formula::{Bindings, Formula},
    locale::Locale,
    number::Number,
    numeric_key::NumericKey,
    pattern::Pattern,
    prose::{expressions_in, find_expressions, restates},
    quantity::{Notation, Quantity},
    statement::Statement,
};

/// How a right value has to be written.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Form {
    /// Any form, except the question's own expression typed back unevaluated.
    #[default]
    Any,
    LowestTerms,
    Decimal,
    Expanded,
    Factored,
}

/// How an answer stands to a key.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Comparison {
    Correct,
    /// The right value, not written as asked.
    WrongForm,
    /// A wrong number that is near the key.
    Close,
    Incorrect,
}
