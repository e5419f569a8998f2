//! A model's reply, or why there is none.

use std::fmt::Display;

use meno_proto::v1::{Fallback, ModelUse};

#[derive(Debug)]
pub struct Asked<T> {
    pub reply: Option<T>,
    /// What the call cost. Its `fallback` says why `reply` is `None`.
    pub used: ModelUse,
}

impl<T> Asked<T> {
    /// Keeps the reply only if it passes `check`. The error is recorded, so it must not quote the reply.
    pub fn checked<U, E: Display>(self, check: impl FnOnce(T) -> Result<U, E>) -> Asked<U> {
        match self.reply.map(check).transpose() {
            Ok(reply) => Asked { reply, used: self.used },
            Err(error) => Asked::fallback(self.used, Fallback::Rejected, error),
        }
    }

    pub(crate) fn fallback(used: ModelUse, fallback: Fallback, cause: impl Display) -> Self {
        Self { reply: None, used: ModelUse { fallback: fallback.into(), cause: cause.to_string(), ..used } }
    }
}
