//! Remembers the spoken forms of authors' text, which are slow to work out and the same for every learner.

use meno_proto::v1::Prompt;
use meno_runtime::digest;
use meno_speakable::Sentence;
use moka::sync::Cache;
use prost::Message;

const MOST_BYTES: u64 = 8 << 20;
const ENTRY_BYTES: usize = 256;

/// Nothing that a learner wrote may be put in it, since erasure does not reach it.
pub struct Rehearsal {
    pub prompts: Memo<Prompt>,
    pub excerpts: Memo<Vec<Sentence>>,
}

pub struct Memo<T>(Cache<[u8; 32], T>);

impl Default for Rehearsal {
    fn default() -> Self {
        let excerpts = Memo::new(|said: &Vec<Sentence>| said.iter().map(|sentence| sentence.text.len()).sum());
        Self { prompts: Memo::new(Message::encoded_len), excerpts }
    }
}

impl<T: Clone + Send + Sync + 'static> Memo<T> {
    fn new(bytes: fn(&T) -> usize) -> Self {
        let weight = move |_: &[u8; 32], said: &T| u32::try_from(ENTRY_BYTES + bytes(said)).unwrap_or(u32::MAX);
        Self(Cache::builder().max_capacity(MOST_BYTES).weigher(weight).build())
    }

    /// `texts` is the tenant, and all that `work_out` depends on.
    pub fn recall<E>(&self, texts: &[&str], work_out: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
        let key = digest(&texts.iter().map(|text| text.as_bytes()).collect::<Vec<_>>());
        match self.0.get(&key) {
            Some(known) => Ok(known),
            None => work_out().inspect(|said| self.0.insert(key, said.clone())),
        }
    }
}
