//! Reads a model's files a piece at a time, so that loading takes little more memory than the model.

use std::collections::HashMap;
use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use candle_core::{DType, Device, Error, Result, Tensor};
use serde::Deserialize;
use sha2::{Digest, Sha256};
use tokenizers::Tokenizer;

use crate::Unavailable;
use crate::catalogue::{self, File, Model};

const BUFFER: usize = 1 << 20;

/// Named tensors, each of which can be taken once.
pub(super) struct Tensors(HashMap<String, Tensor>);

/// A line of a safetensors header.
#[derive(Deserialize)]
struct Entry {
    dtype: String,
    shape: Vec<usize>,
    data_offsets: (usize, usize),
}

impl Tensors {
    pub fn take(&mut self, name: &str) -> Result<Tensor> {
        self.0.remove(name).ok_or_else(|| Error::msg(format!("it has no tensor {name}")))
    }
}

pub(super) fn tensors(dir: &Path, model: Model) -> std::result::Result<Tensors, Unavailable> {
    read(dir, model, model.tensors, |file| {
        let mut length = [0; 8];
        file.read_exact(&mut length)?;
        let mut header = Vec::new();
        file.take(u64::from_le_bytes(length)).read_to_end(&mut header)?;
        let mut header: HashMap<String, serde_json::Value> = serde_json::from_slice(&header).map_err(Error::msg)?;
        header.remove("__metadata__");
        let entries =
            header.into_iter().map(|(name, entry)| Ok((name, Entry::deserialize(entry).map_err(Error::msg)?)));
        let mut entries = entries.collect::<Result<Vec<_>>>()?;
        entries.sort_by_key(|(_, entry)| entry.data_offsets);

        let mut tensors = HashMap::new();
        for (name, Entry { dtype, shape, data_offsets: (start, end) }) in entries {
            let mut bytes = vec![0; end - start];
            file.read_exact(&mut bytes)?;
            if dtype == "F32" {
                let name = name.trim_start_matches("roberta.").to_owned();
                tensors.insert(name, Tensor::from_raw_buffer(&bytes, DType::F32, &shape, &Device::Cpu)?);
            }
        }
        Ok(Tensors(tensors))
    })
}

pub(super) fn tokenizer(dir: &Path, model: Model) -> std::result::Result<Tokenizer, Unavailable> {
    read(dir, model, model.tokenizer, |file| {
        let mut tokenizer: Tokenizer = std::io::read_to_string(file)?.parse().map_err(Error::msg)?;
        tokenizer.with_padding(None).with_truncation(None).map_err(Error::msg)?;
        // A learner who types "</s>" has written text, and not a separator.
        tokenizer.set_encode_special_tokens(true);
        // Its cache would keep learners' words.
        let mut vocabulary = tokenizer.get_model().clone();
        vocabulary.resize_cache(0);
        tokenizer.with_model(vocabulary);
        Ok(tokenizer)
    })
}

/// Parses a file only after it has matched its digest.
fn read<T>(
    dir: &Path,
    model: Model,
    file: File,
    parse: impl FnOnce(&mut fs::File) -> Result<T>,
) -> std::result::Result<T, Unavailable> {
    let path = model.path(dir, &file);
    let parsed = verify(&path, file).and_then(|()| parse(&mut fs::File::open(&path)?));
    parsed.map_err(|error| Unavailable::Damaged { model: model.name, file: path, cause: error.to_string() })
}

fn verify(path: &Path, file: File) -> Result<()> {
    let mut reader = BufReader::with_capacity(BUFFER, fs::File::open(path)?.take(file.bytes + 1));
    let mut digest = Sha256::new();
    while let piece @ [_, ..] = reader.fill_buf()? {
        digest.update(piece);
        let length = piece.len();
        reader.consume(length);
    }
    if catalogue::hex(&digest.finalize()) == file.sha256 {
        Ok(())
    } else {
        Err(std::io::Error::other("it is not the file that this version of Meno was fitted to").into())
    }
}
