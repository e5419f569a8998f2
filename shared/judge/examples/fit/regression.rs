//! Multinomial logistic regression with a ridge penalty, by L-BFGS.

use std::collections::VecDeque;

use anyhow::Result;
use candle_core::{DType, Device, Tensor};
use candle_nn::ops::log_softmax;
use meno_judge::fitting::{Linear, PerClass, Weights};

const STEPS: usize = 120;
const MEMORY: usize = 20;
/// A feature that varies less than this is not scaled up any further.
const FLAT: f64 = 0.01;

pub struct Sample<'a> {
    pub question: usize,
    pub features: &'a [f32],
    /// Odds that the weights add to.
    pub offset: PerClass,
    pub class: usize,
    pub weight: f32,
}

pub struct Prior {
    /// How strongly each standardised feature's weight is held to zero.
    pub penalties: Vec<f32>,
    pub has_constant: bool,
}

struct Problem {
    /// A row for each sample, scaled so that one penalty suits every column. The last is for the constant.
    inputs: Tensor,
    offsets: Tensor,
    /// Each sample's weight, in its class's column.
    targets: Tensor,
}

pub fn fit(samples: &[&Sample], prior: &Prior) -> Result<Linear> {
    let table = |rows: Vec<&[f32]>| Tensor::from_vec(rows.concat(), (samples.len(), ()), &Device::Cpu);
    let inputs = table(samples.iter().map(|sample| sample.features).collect())?;
    let width = inputs.dim(1)?;
    let mean = inputs.mean_keepdim(0)?;
    let spread = inputs.broadcast_sub(&mean)?.sqr()?.mean_keepdim(0)?.sqrt()?.maximum(FLAT)?;
    let centre = if prior.has_constant { mean } else { mean.zeros_like()? };
    let scale = (spread * Tensor::new(prior.penalties.as_slice(), &Device::Cpu)?.sqrt()?.unsqueeze(0)?)?.recip()?;
    let constant = if prior.has_constant { 0.2f32 } else { 0.0 };
    let targets: Vec<_> = samples
        .iter()
        .map(|sample| [0, 1, 2].map(|class| if class == sample.class { sample.weight } else { 0.0 }))
        .collect();
    let scaled = inputs.broadcast_sub(&centre)?.broadcast_mul(&scale)?;
    let problem = Problem {
        inputs: Tensor::cat(&[scaled, Tensor::full(constant, (samples.len(), 1), &Device::Cpu)?.contiguous()?], 1)?
            .contiguous()?,
        offsets: table(samples.iter().map(|sample| &sample.offset[..]).collect())?,
        targets: table(targets.iter().map(|target| &target[..]).collect())?,
    };

    let solution = problem.minimise()?;
    let weights = solution.narrow(0, 0, width)?.broadcast_mul(&scale.t()?)?;
    let constants = ((solution.narrow(0, width, 1)? * f64::from(constant))? - centre.matmul(&weights)?)?;
    let by_class = Tensor::cat(&[weights, constants], 0)?.t()?;
    let against_incorrect = |class| (by_class.get(class)? - by_class.get(2)?)?.to_vec1();
    Ok(Linear { correct: against_incorrect(0)?, contradictory: against_incorrect(1)? })
}

/// The factor on held-out odds that makes the labels likeliest.
pub fn calibration(samples: &[Sample], odds: &[PerClass]) -> f32 {
    let loss = |factor: f32| -> f32 {
        let chances = odds.iter().map(|odds| Weights::chances(odds.map(|odds| odds * factor), [0.0; 3]));
        samples.iter().zip(chances).filter_map(|(sample, chances)| Some(-chances.get(sample.class)?.ln())).sum()
    };
    let factors = (25..=60u8).map(|step| f32::from(step) / 50.0).map(|factor| (factor, loss(factor)));
    factors.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(1.0, |(factor, _)| factor)
}

impl Problem {
    /// The loss, and its gradient.
    fn assess(&self, weights: &Tensor) -> Result<(f64, Tensor)> {
        let log_chances = log_softmax(&(self.inputs.matmul(weights)? + &self.offsets)?, 1)?;
        let errors = (log_chances.exp()?.broadcast_mul(&self.targets.sum_keepdim(1)?)? - &self.targets)?;
        let gradient = (errors.t()?.matmul(&self.inputs)?.t()? + weights)?;
        Ok((dot(weights, weights)? / 2.0 - dot(&log_chances, &self.targets)?, gradient))
    }

    fn minimise(&self) -> Result<Tensor> {
        let mut weights = Tensor::zeros((self.inputs.dim(1)?, 3), DType::F32, &Device::Cpu)?;
        let (mut loss, mut gradient) = self.assess(&weights)?;
        let mut history = VecDeque::new();
        for _ in 0..STEPS {
            let mut step = direction(&gradient, &history)?;
            let (new_loss, new_gradient) = loop {
                match self.assess(&(&weights + &step)?)? {
                    better if better.0 < loss => break better,
                    _ if dot(&step, &step)? > 1e-8 => step = (step * 0.25)?,
                    _ => return Ok(weights),
                }
            };
            weights = (weights + &step)?;
            history.push_front((step, (&new_gradient - gradient)?));
            history.truncate(MEMORY);
            if loss - new_loss < 1e-6 * loss {
                break;
            }
            (loss, gradient) = (new_loss, new_gradient);
        }
        Ok(weights)
    }
}

/// The two-loop recursion, over recent steps and how each changed the gradient, latest first.
fn direction(gradient: &Tensor, history: &VecDeque<(Tensor, Tensor)>) -> Result<Tensor> {
    let mut direction = gradient.neg()?;
    let mut shares = Vec::new();
    for (step, change) in history {
        let share = dot(step, &direction)? / dot(step, change)?;
        direction = (direction - (change * share)?)?;
        shares.push(share);
    }
    direction = match history.front() {
        Some((step, change)) => (direction * (dot(step, change)? / dot(change, change)?))?,
        None => (direction / dot(gradient, gradient)?.sqrt())?,
    };
    for ((step, change), share) in history.iter().zip(shares).rev() {
        let excess = share - dot(change, &direction)? / dot(step, change)?;
        direction = (direction + (step * excess)?)?;
    }
    Ok(direction)
}

fn dot(a: &Tensor, b: &Tensor) -> Result<f64> {
    Ok((a * b)?.to_dtype(DType::F64)?.sum_all()?.to_scalar()?)
}
