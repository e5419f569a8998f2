//! The judge, with its models loaded.

use std::path::Path;
use std::sync::Arc;

use tokio::task::spawn_blocking;

use crate::catalogue::{EMBEDDING, ENTAILMENT};
use crate::grading::{self, Partial, Weights};
use crate::models::{Comparison, Models, incomplete};
use crate::numbers::{dot, real};
use crate::text::{Words, tidy, windows};
use crate::{Case, Embedding, Entailment, Opinion, Unavailable};

/// About as much as the models were trained to read at once.
const WINDOW_BYTES: usize = 500;
/// Bounds the memory that one request's comparisons take.
const PAIRS_AT_ONCE: usize = 256;

/// A cheap handle. The same input always gets the same result, whatever else is being judged.
#[derive(Clone)]
pub struct Ready {
    pub(crate) models: Arc<Models>,
    weights: Arc<Weights>,
    version: Arc<str>,
}

impl Ready {
    /// Blocks for a few seconds.
    pub(crate) fn load(dir: &Path) -> Result<Self, Unavailable> {
        Ok(Self {
            models: Arc::new(Models::load(dir)?),
            weights: Arc::new(Weights::fitted()?),
            version: format!("{}+{}@{}", ENTAILMENT.name, EMBEDDING.name, Weights::digest()).into(),
        })
    }

    /// The models' names, and a digest of the fitted weights.
    pub fn version(&self) -> &str {
        &self.version
    }

    pub async fn judge(&self, case: Case) -> Result<Opinion, Unavailable> {
        grading::judge(&self.models, &self.weights, case, Partial::Sought).await
    }

    /// [`Opinion::correct`] alone, for less work.
    pub async fn chance_correct(&self, case: Case) -> Result<f64, Unavailable> {
        Ok(grading::judge(&self.models, &self.weights, case, Partial::NotSought).await?.correct)
    }

    /// What each premise says about its hypothesis. A long premise is read whole, in windows.
    pub async fn entail(&self, pairs: Vec<(String, String)>) -> Result<Vec<Entailment>, Unavailable> {
        let cut = spawn_blocking(move || pairs.iter().map(|(premise, claim)| cut(premise, claim)).collect::<Vec<_>>());
        let cut = cut.await?;
        let pairs: Vec<_> = cut.iter().flatten().flatten().map(|window| &window.pair).collect();
        let mut found = Vec::with_capacity(pairs.len());
        for pairs in pairs.chunks(PAIRS_AT_ONCE) {
            let comparisons = self.models.compare(pairs.iter().copied().cloned().collect()).await?;
            found.extend(comparisons.iter().map(Comparison::entailment));
        }
        let mut found = found.into_iter();
        let each = cut.iter().map(|parts| {
            let parts = parts.iter().filter_map(|windows| most_telling(windows.iter().zip(found.by_ref()).collect()));
            // A long hypothesis holds only as well as its weakest part.
            parts.min_by(|a, b| (a.entails - a.contradicts).total_cmp(&(b.entails - b.contradicts)))
        });
        each.collect::<Option<_>>().ok_or_else(incomplete)
    }

    /// A long text's embedding is the mean of its windows'.
    pub async fn embed(&self, texts: Vec<String>) -> Result<Vec<Embedding>, Unavailable> {
        let cut = |text: &String| windows(text, WINDOW_BYTES).into_iter().map(tidy).collect::<Vec<_>>();
        let cut = spawn_blocking(move || texts.iter().map(cut).collect::<Vec<_>>()).await?;
        let mut found = self.models.embed(cut.concat()).await?.into_iter();
        let each =
            move || cut.iter().map(|windows| blend(&windows.iter().zip(found.by_ref()).collect::<Vec<_>>())).collect();
        Ok(spawn_blocking(each).await?)
    }
}

struct Window {
    pair: (String, String),
    /// How many of the hypothesis's words it has.
    relevance: usize,
}

/// For each part of the hypothesis, each window of the premise.
fn cut(premise: &str, hypothesis: &str) -> Vec<Vec<Window>> {
    let pieces = |text| windows(text, WINDOW_BYTES).into_iter().map(|piece| (tidy(piece), Words::new(piece).content));
    let premises: Vec<_> = pieces(premise).collect();
    let parts = pieces(hypothesis).map(|(part, wanted)| {
        let window = |(text, words): &(String, _)| Window {
            pair: (text.clone(), part.clone()),
            relevance: wanted.shared(words),
        };
        premises.iter().map(window).collect()
    });
    parts.collect()
}

/// The model sees contradiction in texts that are merely unrelated, so only the most relevant window may find one.
fn most_telling(windows: Vec<(&Window, Entailment)>) -> Option<Entailment> {
    let entailing = windows.iter().map(|(_, found)| *found).max_by(|a, b| a.entails.total_cmp(&b.entails));
    entailing.filter(|found| found.entails > 0.5).or_else(|| {
        let by_relevance = windows
            .into_iter()
            .max_by(|(a, in_a), (b, in_b)| a.relevance.cmp(&b.relevance).then(in_a.entails.total_cmp(&in_b.entails)));
        by_relevance.map(|(_, found)| found)
    })
}

fn blend(windows: &[(&String, Embedding)]) -> Embedding {
    if let [(_, only)] = windows {
        return only.clone();
    }
    let mut sum = Vec::new();
    for (text, Embedding(vector)) in windows {
        sum.resize(vector.len(), 0.0);
        sum.iter_mut().zip(vector.iter()).for_each(|(sum, value)| *sum += value * real(text.len()));
    }
    let length = dot(&sum, &sum).sqrt();
    Embedding(sum.iter().map(|value| value / length).collect())
}
