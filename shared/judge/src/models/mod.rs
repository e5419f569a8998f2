//! The two models, each behind its queue and its caches. Callers keep each text to a few hundred words.

mod activation;
mod cache;
mod embedder;
mod encoder;
mod entailer;
mod queue;
mod right_of_way;
mod tensors;

use std::collections::HashSet;
use std::path::Path;

use cache::Cache;
use embedder::Embedder;
pub(crate) use embedder::Reading;
pub use entailer::Comparison;
use entailer::Entailer;
use queue::Queue;
use right_of_way::RightOfWay;
use tokio::sync::Mutex;

use crate::catalogue::{EMBEDDING, ENTAILMENT};
use crate::haste::IN_BACKGROUND;
use crate::{Embedding, Unavailable};

/// Texts whose token vectors may be in memory at once, where only their embeddings are wanted.
const READ_AT_ONCE: usize = 32;
/// The most of them that a turn can find ahead of it.
const BACKGROUND_PAIRS_AT_ONCE: usize = 3;

pub(crate) struct Models {
    pub dictionary: HashSet<String>,
    embedder: Queue<String, Reading>,
    entailer: Queue<(String, String), Comparison>,
    readings: Cache<Reading>,
    embeddings: Cache<Embedding>,
    comparisons: Cache<Comparison>,
    bulk: Mutex<()>,
    to_entailer: RightOfWay,
}

impl Models {
    /// Blocks for a few seconds.
    pub fn load(dir: &Path) -> Result<Self, Unavailable> {
        // The larger goes first, since a tensor is in memory twice while it is read.
        let entailer = Entailer::new(tensors::tokenizer(dir, ENTAILMENT)?, tensors::tensors(dir, ENTAILMENT)?)?;
        let embedder = Embedder::new(tensors::tokenizer(dir, EMBEDDING)?, tensors::tensors(dir, EMBEDDING)?)?;
        Ok(Self {
            dictionary: embedder.words(),
            embedder: Queue::start("meno-embed", move |texts| Ok(embedder.read(texts)?))?,
            entailer: Queue::start("meno-entail", move |pairs| Ok(entailer.compare(pairs)?))?,
            readings: Cache::new(32, Reading::bytes),
            embeddings: Cache::new(24, |embedding| size_of_val(&*embedding.0)),
            comparisons: Cache::new(32, Comparison::bytes),
            bulk: Mutex::new(()),
            to_entailer: RightOfWay::default(),
        })
    }

    /// A learner's token vectors are as good as the words, so they are not remembered.
    pub async fn read_answer(&self, text: String) -> Result<Reading, Unavailable> {
        self.embedder.run(vec![text]).await?.pop().ok_or_else(incomplete)
    }

    pub async fn read_authored(&self, texts: Vec<String>) -> Result<Vec<Reading>, Unavailable> {
        self.readings.through(texts, |texts| self.embedder.run(texts)).await
    }

    pub async fn embed(&self, texts: Vec<String>) -> Result<Vec<Embedding>, Unavailable> {
        let mut embeddings = Vec::with_capacity(texts.len());
        for some in texts.chunks(READ_AT_ONCE) {
            // A class's answers arrive together, with the same examples. Taking turns, only the first computes them.
            let _turn = if texts.len() > READ_AT_ONCE { Some(self.bulk.lock().await) } else { None };
            let compute = |texts| async {
                Ok(self.embedder.run(texts).await?.into_iter().map(|reading| reading.whole).collect())
            };
            embeddings.extend(self.embeddings.through(some.to_vec(), compute).await?);
        }
        Ok(embeddings)
    }

    pub async fn compare(&self, pairs: Vec<(String, String)>) -> Result<Vec<Comparison>, Unavailable> {
        if IN_BACKGROUND.try_get().is_err() {
            let _urgent = self.to_entailer.take();
            return self.comparisons.through(pairs, |pairs| self.entailer.run(pairs)).await;
        }
        let mut comparisons = Vec::with_capacity(pairs.len());
        for some in pairs.chunks(BACKGROUND_PAIRS_AT_ONCE) {
            let compute = |new: Vec<_>| async {
                if !new.is_empty() {
                    self.to_entailer.give().await;
                }
                self.entailer.run(new).await
            };
            comparisons.extend(self.comparisons.through(some.to_vec(), compute).await?);
        }
        Ok(comparisons)
    }
}

pub(crate) fn incomplete() -> Unavailable {
    Unavailable::Failed("its model left out a result".to_owned())
}

impl From<candle_core::Error> for Unavailable {
    fn from(error: candle_core::Error) -> Self {
        Self::Failed(error.to_string())
    }
}
