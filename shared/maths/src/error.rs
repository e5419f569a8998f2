//! What can be wrong with a piece of maths, and the limits that keep work on it bounded.

/// How deep brackets, powers and signs may nest.
pub const MAX_DEPTH: usize = 64;
/// How many bits a numerator or a denominator may take.
pub const MAX_BITS: u64 = 4096;
/// How many numbers, letters and signs a statement may have.
pub const MAX_SYMBOLS: usize = 512;

/// What is wrong with a piece of maths, in an author's words.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("it is empty")]
    Empty,
    #[error("\"{0}\" is not maths")]
    NotMaths(String),
    #[error("\"{0}\" is out of place")]
    Unexpected(String),
    #[error("it stops short: a value or a closing bracket is missing")]
    Unfinished,
    #[error("it is not a single number")]
    NotANumber,
    #[error("it is not a condition, such as \"a < 0\"")]
    NotACondition,
    #[error("it has no value, as when dividing by zero")]
    Undefined,
    #[error("there is no function called \"{0}\"")]
    UnknownFunction(String),
    #[error("\"{0}\" is given the wrong number of values")]
    Arguments(&'static str),
    #[error("\"{0}\" has no value here")]
    Unbound(String),
    #[error("the value's own unit does not measure the same thing as \"{0}\"")]
    UnitMismatch(String),
    #[error("the tolerance \"{0}\" is neither an amount such as 0.1 nor a percentage such as 10%")]
    Tolerance(String),
    #[error("it nests more than {MAX_DEPTH} deep")]
    TooDeep,
    #[error("it has more than {MAX_SYMBOLS} symbols")]
    TooLong,
    #[error("it needs a number that is too big or too fine to work with (the limit is {MAX_BITS} bits)")]
    TooBig,
}

impl Error {
    /// Whether the text may well be maths, but is too big, too long or too deep to work with.
    pub fn is_over_limit(&self) -> bool {
        matches!(self, Self::TooDeep | Self::TooLong | Self::TooBig)
    }
}
