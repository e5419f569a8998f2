//! The judge's steps one by one, so that `examples/fit` fits weights to exactly what the judge computes.

use std::sync::Arc;

pub use crate::grading::{Linear, PerClass, Profile, Study, Weights, class, votes};
pub use crate::models::Comparison;
use crate::{Case, Ready, Unavailable};

pub async fn study(ready: &Ready, case: Case) -> Result<Option<Study>, Unavailable> {
    Study::new(&ready.models, &Arc::new(case)).await
}

pub async fn compare(ready: &Ready, pairs: Vec<(String, String)>) -> Result<Vec<Comparison>, Unavailable> {
    ready.models.compare(pairs).await
}
