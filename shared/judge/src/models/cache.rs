//! Remembers a model's outputs. Keys are digests and values are vectors, so no words are kept.

use std::collections::HashMap;
use std::time::Duration;

use sha2::{Digest, Sha256};

use super::queue::Input;
use crate::Unavailable;

/// So that nothing worked out from an erased learner's answers lingers.
const IDLE: Duration = Duration::from_hours(1);

type Key = [u8; 32];

pub(super) struct Cache<V>(moka::sync::Cache<Key, V>);

impl<V: Clone + Send + Sync + 'static> Cache<V> {
    pub fn new(megabytes: u64, bytes: fn(&V) -> usize) -> Self {
        let weigh = move |_: &Key, value: &V| u32::try_from(bytes(value)).unwrap_or(u32::MAX);
        Self(moka::sync::Cache::builder().max_capacity(megabytes << 20).weigher(weigh).time_to_idle(IDLE).build())
    }

    /// An output for each input. `compute` gets those that are not remembered, once each.
    pub async fn through<I: Input, F: Future<Output = Result<Vec<V>, Unavailable>>>(
        &self,
        inputs: Vec<I>,
        compute: impl FnOnce(Vec<I>) -> F,
    ) -> Result<Vec<V>, Unavailable> {
        let keys: Vec<_> = inputs.iter().map(key).collect();
        let (mut found, mut new_keys, mut new_inputs) = (HashMap::new(), Vec::new(), Vec::new());
        for (&key, input) in keys.iter().zip(inputs) {
            found.entry(key).or_insert_with(|| {
                let remembered = self.0.get(&key);
                if remembered.is_none() {
                    new_keys.push(key);
                    new_inputs.push(input);
                }
                remembered
            });
        }
        for (key, output) in new_keys.into_iter().zip(compute(new_inputs).await?) {
            self.0.insert(key, output.clone());
            found.insert(key, Some(output));
        }
        keys.iter().map(|key| found.get(key).cloned().flatten()).collect::<Option<_>>().ok_or_else(super::incomplete)
    }
}

fn key(input: &impl Input) -> Key {
    let mut digest = Sha256::new();
    for text in input.texts() {
        digest.update(text);
        // No text has this byte.
        digest.update([0xff]);
    }
    digest.finalize().into()
}
