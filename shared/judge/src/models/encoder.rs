//! A BERT or `RoBERTa` encoder. A batch is its sequences laid end to end, so nothing is spent on padding.
//!
//! A sequence's result is the same to the last bit whatever else is in its batch: attention sees one sequence at a
//! time, and every other step works on each row alone.

use candle_core::{Device, Module, Result, Tensor};
use candle_nn::LayerNorm;
use candle_nn::ops::softmax_last_dim;

use super::activation::Activation;
use super::tensors::Tensors;

pub(super) const MAX_TOKENS: usize = 512;
const LAYERS: usize = 6;
const HEADS: usize = 12;

/// What differs between the two families.
#[derive(Clone, Copy)]
pub(super) struct Family {
    first_position: usize,
    epsilon: f64,
}

pub(super) const BERT: Family = Family { first_position: 0, epsilon: 1e-12 };
pub(super) const ROBERTA: Family = Family { first_position: 2, epsilon: 1e-5 };

/// Which tokens' states are wanted.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Keep {
    All,
    First,
}

pub(super) struct Encoder {
    words: Tensor,
    positions: Tensor,
    norm: LayerNorm,
    layers: Vec<Layer>,
}

struct Layer {
    query: Dense,
    key: Dense,
    value: Dense,
    attended: Dense,
    attended_norm: LayerNorm,
    widen: Dense,
    narrow: Dense,
    norm: LayerNorm,
}

pub(super) struct Dense {
    weight: Tensor,
    bias: Tensor,
}

/// One sequence's token states, a row each.
pub(super) struct States {
    /// After half of the layers.
    pub middle: Tensor,
    /// After all of them, for the tokens that are kept.
    pub last: Tensor,
}

/// The rows of a batch that one sequence has.
#[derive(Clone, Copy)]
struct Span {
    start: usize,
    rows: usize,
}

impl Encoder {
    pub fn new(tensors: &mut Tensors, family: Family) -> Result<Self> {
        let segment = tensors.take("embeddings.token_type_embeddings.weight")?.get(0)?;
        let positions = tensors.take("embeddings.position_embeddings.weight")?;
        Ok(Self {
            words: tensors.take("embeddings.word_embeddings.weight")?,
            positions: positions.narrow(0, family.first_position, MAX_TOKENS)?.broadcast_add(&segment)?,
            norm: norm(tensors, "embeddings", family)?,
            layers: (0..LAYERS).map(|layer| Layer::new(tensors, layer, family)).collect::<Result<_>>()?,
        })
    }

    pub fn encode(&self, sequences: &[&[u32]], keep: Keep) -> Result<Vec<States>> {
        let ids = Tensor::new(sequences.concat(), &Device::Cpu)?;
        let positions = sequences.iter().map(|ids| self.positions.narrow(0, 0, ids.len()));
        let positions = Tensor::cat(&positions.collect::<Result<Vec<_>>>()?, 0)?;
        let mut states = self.norm.forward(&(self.words.index_select(&ids, 0)? + positions)?)?;

        let all = spans(sequences.iter().map(|ids| ids.len()));
        // Two rows, since one row alone is multiplied by another routine, which rounds differently.
        let kept = if keep == Keep::All { all.clone() } else { spans(sequences.iter().map(|_| 2)) };
        let mut middle = states.clone();
        for (number, layer) in (1..).zip(&self.layers) {
            states = if number == LAYERS && keep == Keep::First {
                let firsts = all.iter().map(|span| states.narrow(0, span.start, 2)).collect::<Result<Vec<_>>>()?;
                layer.forward((&Tensor::cat(&firsts, 0)?, &kept), (&states, &all))?
            } else {
                layer.forward((&states, &all), (&states, &all))?
            };
            if number == LAYERS / 2 {
                middle = states.clone();
            }
        }
        let each = all.iter().zip(&kept).map(|(all, kept)| {
            let last = states.narrow(0, kept.start, if keep == Keep::All { kept.rows } else { 1 })?;
            Ok(States { middle: middle.narrow(0, all.start, all.rows)?, last })
        });
        each.collect()
    }
}

impl Layer {
    fn new(tensors: &mut Tensors, number: usize, family: Family) -> Result<Self> {
        let name = |part: &str| format!("encoder.layer.{number}.{part}");
        Ok(Self {
            query: Dense::new(tensors, &name("attention.self.query"))?,
            key: Dense::new(tensors, &name("attention.self.key"))?,
            value: Dense::new(tensors, &name("attention.self.value"))?,
            attended: Dense::new(tensors, &name("attention.output.dense"))?,
            attended_norm: norm(tensors, &name("attention.output"), family)?,
            widen: Dense::new(tensors, &name("intermediate.dense"))?,
            narrow: Dense::new(tensors, &name("output.dense"))?,
            norm: norm(tensors, &name("output"), family)?,
        })
    }

    /// The next states of the rows that ask, each attending to its own sequence in the context.
    fn forward(&self, (asking, askers): (&Tensor, &[Span]), (context, spans): (&Tensor, &[Span])) -> Result<Tensor> {
        let head_width = u32::try_from(asking.dim(1)? / HEADS)?;
        let queries = (self.query.forward(asking)? / f64::from(head_width).sqrt())?;
        let (keys, values) = (self.key.forward(context)?, self.value.forward(context)?);
        let heads = |states: &Tensor, span: &Span| {
            states.narrow(0, span.start, span.rows)?.reshape((span.rows, HEADS, ()))?.transpose(0, 1)?.contiguous()
        };
        let attended = askers.iter().zip(spans).map(|(asker, span)| {
            let attention = softmax_last_dim(&heads(&queries, asker)?.matmul(&heads(&keys, span)?.t()?)?)?;
            attention.matmul(&heads(&values, span)?)?.transpose(0, 1)?.reshape((asker.rows, ()))
        });
        let attended = Tensor::cat(&attended.collect::<Result<Vec<_>>>()?, 0)?;
        let states = self.attended_norm.forward(&(self.attended.forward(&attended)? + asking)?)?;
        self.norm.forward(&(self.narrow.forward(&self.widen.activate(&states, Activation::Gelu)?)? + states)?)
    }
}

impl Dense {
    pub fn new(tensors: &mut Tensors, name: &str) -> Result<Self> {
        // Transposed once here, and not at every product.
        let weight = tensors.take(&format!("{name}.weight"))?.t()?.contiguous()?;
        Ok(Self { weight, bias: tensors.take(&format!("{name}.bias"))? })
    }

    pub fn forward(&self, rows: &Tensor) -> Result<Tensor> {
        self.activate(rows, Activation::None)
    }

    fn activate(&self, rows: &Tensor, activation: Activation) -> Result<Tensor> {
        let product = rows.matmul(&self.weight)?;
        product.inplace_op2(&self.bias, &activation)?;
        Ok(product)
    }
}

fn norm(tensors: &mut Tensors, name: &str, family: Family) -> Result<LayerNorm> {
    let weight = tensors.take(&format!("{name}.LayerNorm.weight"))?;
    Ok(LayerNorm::new(weight, tensors.take(&format!("{name}.LayerNorm.bias"))?, family.epsilon))
}

fn spans(lengths: impl Iterator<Item = usize>) -> Vec<Span> {
    lengths.scan(0, |next, rows| Some(Span { start: std::mem::replace(next, *next + rows), rows })).collect()
}
