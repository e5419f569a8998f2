//! Turns a text into vectors of its meaning.

use std::collections::HashSet;

use candle_core::{Error, Result, Tensor};
use tokenizers::Tokenizer;

use super::encoder::{BERT, Encoder, Keep, MAX_TOKENS};
use super::tensors::Tensors;
use crate::Embedding;

const START: u32 = 101;
const END: u32 = 102;

pub(super) struct Embedder {
    tokenizer: Tokenizer,
    encoder: Encoder,
}

/// A text's meaning, whole and token by token.
#[derive(Clone)]
pub(crate) struct Reading {
    pub whole: Embedding,
    /// A unit vector for each token. There is always one.
    tokens: Tensor,
}

impl Embedder {
    pub fn new(tokenizer: Tokenizer, mut tensors: Tensors) -> Result<Self> {
        Ok(Self { tokenizer, encoder: Encoder::new(&mut tensors, BERT)? })
    }

    /// The words that have a token of their own: in effect, the twenty thousand commonest in English.
    pub fn words(&self) -> HashSet<String> {
        self.tokenizer.get_vocab(false).into_keys().filter(|word| word.chars().all(char::is_alphabetic)).collect()
    }

    pub fn read(&self, texts: &[String]) -> Result<Vec<Reading>> {
        let sequences = texts.iter().map(|text| self.sequence(text)).collect::<Result<Vec<_>>>()?;
        let states = self.encoder.encode(&sequences.iter().map(Vec::as_slice).collect::<Vec<_>>(), Keep::All)?;
        states.iter().map(|states| Reading::new(&states.last)).collect()
    }

    fn sequence(&self, text: &str) -> Result<Vec<u32>> {
        let encoding = self.tokenizer.encode_fast(text, false).map_err(Error::msg)?;
        let ids = encoding.get_ids().iter().take(MAX_TOKENS - 2).copied();
        Ok([START].into_iter().chain(ids).chain([END]).collect())
    }
}

impl Reading {
    fn new(states: &Tensor) -> Result<Self> {
        let unit = |rows: Tensor| rows.broadcast_div(&rows.sqr()?.sum_keepdim(1)?.sqrt()?);
        let whole = unit(states.mean_keepdim(0)?)?.flatten_all()?.to_vec1()?;
        let inner = states.narrow(0, 1, states.dim(0)?.saturating_sub(2).max(1))?;
        Ok(Self { whole: Embedding(whole.into()), tokens: unit(inner)? })
    }

    /// For each token, its cosine with the most similar token of the other text.
    pub fn matches_in(&self, other: &Self) -> Result<Vec<f32>> {
        self.tokens.matmul(&other.tokens.t()?)?.max(1)?.to_vec1()
    }

    pub fn bytes(&self) -> usize {
        (self.tokens.elem_count() + self.whole.0.len()) * size_of::<f32>()
    }
}
