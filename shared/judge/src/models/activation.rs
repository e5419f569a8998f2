//! What follows a product: its bias, and perhaps a GELU, in one pass and in place.
//!
//! Candle's own GELU calls the C library's `erf` for each number, which takes a third of the model's time.

use std::f32::consts::FRAC_1_SQRT_2;

use candle_core::{CpuStorage, Error, InplaceOp2, Layout, Result};

#[derive(Clone, Copy)]
pub(super) enum Activation {
    None,
    Gelu,
}

/// Takes rows that start their storage, and the bias of a row.
impl InplaceOp2 for Activation {
    fn name(&self) -> &'static str {
        "activation"
    }

    fn cpu_fwd(&self, rows: &mut CpuStorage, _: &Layout, bias: &CpuStorage, _: &Layout) -> Result<()> {
        let (CpuStorage::F32(rows), CpuStorage::F32(bias)) = (rows, bias) else {
            return Err(Error::msg("the model's numbers are not f32"));
        };
        for row in rows.chunks_exact_mut(bias.len().max(1)) {
            let cells = row.iter_mut().zip(bias);
            match self {
                Self::None => cells.for_each(|(cell, bias)| *cell += bias),
                Self::Gelu => cells.for_each(|(cell, bias)| *cell = gelu(*cell + bias)),
            }
        }
        Ok(())
    }
}

/// By Abramowitz and Stegun's formula 7.1.28 for `erf`. It has no branch or call, so the compiler does several at once.
fn gelu(x: f32) -> f32 {
    const TERMS: [f32; 7] =
        [0.000_043_063_8, 0.000_276_567_2, 0.000_152_014_3, 0.009_270_527, 0.042_282_01, 0.070_523_08, 1.0];
    // Past this the tail is nothing, and its powers would overflow.
    let z = (x.abs() * FRAC_1_SQRT_2).min(6.0);
    let sum = TERMS.iter().fold(0.0, |sum, term| sum * z + term);
    let tail = 0.5 / (0..4).fold(sum, |power, _| power * power);
    x.max(0.0) - x.abs() * tail
}

#[cfg(test)]
mod tests {
    use candle_core::{Device, Tensor};

    use super::*;

    #[test]
    fn gelu_agrees_with_the_exact_one() {
        let inputs: Vec<f32> = (-3_000_i16..3_000).map(|step| f32::from(step) / 100.0).collect();
        let exact = Tensor::new(inputs.as_slice(), &Device::Cpu).unwrap().gelu_erf().unwrap().to_vec1::<f32>().unwrap();
        for (x, exact) in inputs.into_iter().zip(exact) {
            assert!((gelu(x) - exact).abs() < 2e-6, "{x}: {} is not {exact}", gelu(x));
        }
    }
}
