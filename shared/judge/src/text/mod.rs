//! Text, before any model sees it. Nothing here does I/O.

mod filler;
mod lists;
mod logic;
mod pieces;
mod spelling;
#[cfg(test)]
mod tests;
mod words;

pub(crate) use filler::without_filler;
pub(crate) use logic::{Reversals, Roles, disorder};
pub(crate) use pieces::{claims, sentences, tidy, windows};
pub(crate) use spelling::Speller;
pub(crate) use words::{Words, is_enumeration};
