//! Keeps the entailment model's outputs on disk, since computing them is nearly all of a fit's time.

use std::collections::HashMap;
use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, Result};
use candle_core::{DType, Device, Tensor};
use meno_judge::Ready;
use meno_judge::fitting::{self, Comparison};
use sha2::{Digest, Sha256};

const WIDTH: usize = 768;
/// Three logits and two states.
const NUMBERS: usize = 3 + 2 * WIDTH;
const RECORD: usize = 32 + NUMBERS * size_of::<f32>();

type Pair = (String, String);

pub struct Store {
    file: File,
    known: HashMap<[u8; 32], Comparison>,
}

impl Store {
    pub fn open(path: &Path) -> Result<Self> {
        let mut file = File::options().read(true).append(true).create(true).open(path)?;
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes)?;
        // An interrupted run may have left part of a record.
        file.set_len((bytes.len() - bytes.len() % RECORD) as u64)?;
        Ok(Self { file, known: bytes.chunks_exact(RECORD).filter_map(decode).collect() })
    }

    pub async fn fill(&mut self, ready: &Ready, mut pairs: Vec<Pair>) -> Result<()> {
        pairs.retain(|pair| !self.known.contains_key(&key(pair)));
        for (pair, comparison) in pairs.iter().zip(fitting::compare(ready, pairs.clone()).await?) {
            let numbers = [&comparison.logits[..], &comparison.summary, &comparison.hypothesis].concat();
            let record: Vec<_> = key(pair).into_iter().chain(numbers.into_iter().flat_map(f32::to_le_bytes)).collect();
            self.file.write_all(&record)?;
            self.known.insert(key(pair), comparison);
        }
        Ok(())
    }

    pub fn get(&self, pairs: &[Pair]) -> Result<Vec<Comparison>> {
        pairs.iter().map(|pair| self.known.get(&key(pair)).cloned().context("a pair was not compared")).collect()
    }
}

fn key((premise, hypothesis): &Pair) -> [u8; 32] {
    Sha256::digest(format!("{premise}\n{hypothesis}")).into()
}

fn decode(record: &[u8]) -> Option<([u8; 32], Comparison)> {
    let (key, numbers) = record.split_first_chunk()?;
    let numbers = Tensor::from_raw_buffer(numbers, DType::F32, &[NUMBERS], &Device::Cpu).ok()?.to_vec1().ok()?;
    let (logits, states) = numbers.split_first_chunk()?;
    let (summary, hypothesis) = states.split_at_checked(WIDTH)?;
    Some((*key, Comparison { logits: *logits, summary: summary.into(), hypothesis: hypothesis.into() }))
}
