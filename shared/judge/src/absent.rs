//! What stands for the loaded judge in a build without the `models` feature. There is never one.

#![expect(clippy::unused_async, reason = "the API is the same in both builds")]

use std::convert::Infallible;
use std::path::Path;

use crate::{Case, Embedding, Entailment, Opinion, Unavailable};

#[derive(Clone)]
pub struct Ready(Infallible);

impl Ready {
    pub(crate) fn load(_: &Path) -> Result<Self, Unavailable> {
        Err(Unavailable::Off)
    }

    pub fn version(&self) -> &str {
        match self.0 {}
    }

    pub async fn judge(&self, _: Case) -> Result<Opinion, Unavailable> {
        match self.0 {}
    }

    pub async fn chance_correct(&self, _: Case) -> Result<f64, Unavailable> {
        match self.0 {}
    }

    pub async fn entail(&self, _: Vec<(String, String)>) -> Result<Vec<Entailment>, Unavailable> {
        match self.0 {}
    }

    pub async fn embed(&self, _: Vec<String>) -> Result<Vec<Embedding>, Unavailable> {
        match self.0 {}
    }
}
