//! The fitted weights, which `examples/fit` writes.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::PerClass;
use crate::numbers::{dot, mean, softmax};
use crate::{Unavailable, catalogue};

const FITTED: &str = include_str!("../../data/weights.json");
/// How far a hollow answer's log-odds of being correct, or contradictory, stay below those of its being incorrect.
const HOLLOW: f32 = 2.5;

#[derive(Serialize, Deserialize)]
pub struct Weights {
    pub credit: String,
    /// From a study's features to its odds.
    pub alone: Linear,
    /// From the examples' votes to a change in those odds.
    pub with_examples: Linear,
}

/// Log-odds of correct and of contradictory, each against incorrect. The last weight of each is its constant.
#[derive(Default, Serialize, Deserialize)]
pub struct Linear {
    pub correct: Vec<f32>,
    pub contradictory: Vec<f32>,
}

impl Weights {
    pub(crate) fn fitted() -> Result<Self, Unavailable> {
        serde_json::from_str(FITTED)
            .map_err(|error| Unavailable::Failed(format!("its weights are unreadable: {error}")))
    }

    pub(crate) fn digest() -> String {
        catalogue::hex(&Sha256::digest(FITTED)).chars().take(12).collect()
    }

    /// The odds that the judge starts from, about a mean of zero. The models are easily pleased by the right words.
    pub fn settle([correct, contradictory, incorrect]: PerClass, hollow: bool) -> PerClass {
        let limit = if hollow { incorrect - HOLLOW } else { f32::INFINITY };
        let odds = [correct.min(limit), contradictory.min(limit), incorrect];
        odds.map(|one| one - mean(odds))
    }

    pub fn chances(mut odds: PerClass, change: PerClass) -> PerClass {
        odds.iter_mut().zip(change).for_each(|(odds, change)| *odds += change);
        softmax(odds)
    }
}

impl Linear {
    pub fn apply(&self, features: &[f32]) -> Result<PerClass, Unavailable> {
        let odds = |weights: &[f32]| match weights.split_last() {
            Some((constant, weights)) if weights.len() == features.len() => Ok(constant + dot(weights, features)),
            _ => Err(Unavailable::Failed("its weights were fitted to other features".to_owned())),
        };
        Ok([odds(&self.correct)?, odds(&self.contradictory)?, 0.0])
    }
}
