//! The packs that ship with Meno. Each is read the first time it is asked for.

use std::sync::OnceLock;

use sha2::{Digest, Sha256};

use super::{Pack, read};
use crate::Subject;

const SOURCES: [&str; 3] = [
    include_str!("../../packs/math_arithmetic.yaml"),
    include_str!("../../packs/math_algebra.yaml"),
    include_str!("../../packs/chemistry_ph.yaml"),
];

static LOADED: [OnceLock<Option<(Pack, Subject)>>; 3] = [const { OnceLock::new() }; 3];

impl Pack {
    pub const BUILT_IN_IDS: [&'static str; 3] = ["math_arithmetic", "math_algebra", "chemistry_ph"];

    pub fn built_in(id: &str) -> Option<(&'static Self, Subject)> {
        let index = Self::BUILT_IN_IDS.iter().position(|known| *known == id)?;
        let (pack, subject) = LOADED.get(index)?.get_or_init(|| load(id, SOURCES.get(index)?)).as_ref()?;
        Some((pack, subject.clone()))
    }
}

/// The crate's tests run the checks of `Pack::parse`, so that a learner's first answer does not wait for them.
fn load(id: &str, source: &str) -> Option<(Pack, Subject)> {
    let digest = u64::from_be_bytes(*Sha256::digest(source).first_chunk()?);
    Some((read::yaml(source).ok()?, Subject { id: id.to_owned(), version: format!("built-in-{digest:016x}") }))
}
