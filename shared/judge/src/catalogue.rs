//! The models' files. They are pinned, because the judge's weights are fitted to exactly these.

use std::fmt::Write;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy)]
pub(crate) struct Model {
    pub name: &'static str,
    pub tokenizer: File,
    pub tensors: File,
}

#[derive(Clone, Copy)]
pub(crate) struct File {
    pub name: &'static str,
    pub bytes: u64,
    pub sha256: &'static str,
}

pub(crate) const EMBEDDING: Model = Model {
    name: "sentence-transformers/all-MiniLM-L6-v2",
    tokenizer: File {
        name: "tokenizer.json",
        bytes: 466_247,
        sha256: "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037",
    },
    tensors: File {
        name: "model.safetensors",
        bytes: 90_868_376,
        sha256: "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db",
    },
};

pub(crate) const ENTAILMENT: Model = Model {
    name: "cross-encoder/nli-MiniLM2-L6-H768",
    tokenizer: File {
        name: "tokenizer.json",
        bytes: 1_356_048,
        sha256: "82139106e603ee4e1d5bc99d056ccbed5a92bc24848b1b5a7137c26e00d0dbf6",
    },
    tensors: File {
        name: "model.safetensors",
        bytes: 328_499_560,
        sha256: "ec9c5b6a08b60d7a01b465c7ed44b496244dfd1bed3274c95875a74cea89ab35",
    },
};

impl Model {
    pub fn path(&self, dir: &Path, file: &File) -> PathBuf {
        dir.join(self.name).join(file.name)
    }
}

/// The files that the folder lacks.
pub(crate) async fn missing(dir: &Path) -> Vec<(Model, File)> {
    let mut missing = Vec::new();
    for model in [EMBEDDING, ENTAILMENT] {
        for file in [model.tokenizer, model.tensors] {
            if !tokio::fs::metadata(model.path(dir, &file)).await.is_ok_and(|found| found.is_file()) {
                missing.push((model, file));
            }
        }
    }
    missing
}

pub(crate) fn hex(bytes: &[u8]) -> String {
    bytes.iter().fold(String::new(), |mut hex, byte| {
        write!(hex, "{byte:02x}").ok();
        hex
    })
}
