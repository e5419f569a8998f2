//! Exact numbers, units and algebra, read as people write them.

use serde::{Deserialize, Serialize};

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
