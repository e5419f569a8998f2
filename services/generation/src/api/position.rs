//! Where a page of questions begins.

use std::fmt::{self, Display};
use std::num::ParseIntError;
use std::str::FromStr;

/// It holds the version, so that a list of the newest stays with one even if another is published.
pub struct Position {
    pub version: u32,
    pub chunk: usize,
    pub entry: usize,
}

impl Display for Position {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}.{}.{}", self.version, self.chunk, self.entry)
    }
}

impl FromStr for Position {
    type Err = ParseIntError;

    fn from_str(text: &str) -> Result<Self, ParseIntError> {
        let mut parts = text.splitn(3, '.');
        let mut next = || parts.next().unwrap_or_default();
        Ok(Self { version: next().parse()?, chunk: next().parse()?, entry: next().parse()? })
    }
}
