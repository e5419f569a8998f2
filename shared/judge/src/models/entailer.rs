//! Reads a premise and a hypothesis together.

use std::sync::Arc;

use candle_core::{Error, Result};
use tokenizers::Tokenizer;

use super::encoder::{Dense, Encoder, Keep, MAX_TOKENS, ROBERTA, States};
use super::tensors::Tensors;
use crate::Entailment;
use crate::numbers::softmax;

const START: u32 = 0;
const SEPARATOR: u32 = 2;
const MARKS: usize = 4;

pub(super) struct Entailer {
    tokenizer: Tokenizer,
    encoder: Encoder,
    pool: Dense,
    classify: Dense,
}

/// What the model made of a pair.
#[derive(Clone)]
pub struct Comparison {
    /// For contradiction, entailment and neither.
    pub logits: [f32; 3],
    /// The state that the logits are read from.
    pub summary: Arc<[f32]>,
    /// The mean state of the hypothesis's tokens, halfway through the model, where they show what the premise covers.
    pub hypothesis: Arc<[f32]>,
}

struct Sequence {
    ids: Vec<u32>,
    hypothesis_at: usize,
}

impl Entailer {
    pub fn new(tokenizer: Tokenizer, mut tensors: Tensors) -> Result<Self> {
        Ok(Self {
            tokenizer,
            encoder: Encoder::new(&mut tensors, ROBERTA)?,
            pool: Dense::new(&mut tensors, "classifier.dense")?,
            classify: Dense::new(&mut tensors, "classifier.out_proj")?,
        })
    }

    pub fn compare(&self, pairs: &[(String, String)]) -> Result<Vec<Comparison>> {
        let sequences = pairs.iter().map(|(premise, hypothesis)| self.sequence(premise, hypothesis));
        let sequences = sequences.collect::<Result<Vec<_>>>()?;
        let ids: Vec<_> = sequences.iter().map(|sequence| sequence.ids.as_slice()).collect();
        let states = self.encoder.encode(&ids, Keep::First)?;
        states.iter().zip(&sequences).map(|(states, sequence)| self.conclude(states, sequence)).collect()
    }

    fn sequence(&self, premise: &str, hypothesis: &str) -> Result<Sequence> {
        let ids =
            |text| Ok::<_, Error>(self.tokenizer.encode_fast(text, false).map_err(Error::msg)?.get_ids().to_vec());
        let (mut premise, mut hypothesis) = (ids(premise)?, ids(hypothesis)?);
        // Callers send windows that fit, unless their text is far from English.
        let room = MAX_TOKENS - MARKS;
        hypothesis.truncate(room.saturating_sub(premise.len()).max(room / 2));
        premise.truncate(room - hypothesis.len());
        Ok(Sequence {
            hypothesis_at: premise.len() + MARKS - 1,
            ids: [&[START][..], &premise, &[SEPARATOR, SEPARATOR], &hypothesis, &[SEPARATOR]].concat(),
        })
    }

    fn conclude(&self, states: &States, sequence: &Sequence) -> Result<Comparison> {
        let logits = self.classify.forward(&self.pool.forward(&states.last)?.tanh()?)?.flatten_all()?.to_vec1()?;
        let tokens = (sequence.ids.len() - sequence.hypothesis_at - 1).max(1);
        Ok(Comparison {
            logits: logits.try_into().map_err(|_| Error::msg("the model does not have three labels"))?,
            summary: states.last.flatten_all()?.to_vec1()?.into(),
            hypothesis: states.middle.narrow(0, sequence.hypothesis_at, tokens)?.mean(0)?.to_vec1()?.into(),
        })
    }
}

impl Comparison {
    pub(crate) fn entailment(&self) -> Entailment {
        let [contradicts, entails, neutral] = softmax(self.logits);
        Entailment { entails, neutral, contradicts }
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&*self.summary) + size_of_val(&*self.hypothesis)
    }
}
