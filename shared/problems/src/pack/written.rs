//! A piece of a pack, kept both as its author wrote it and compiled.

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_saphyr::Spanned;

use super::Mistake;

const MAX_BYTES: usize = 2_000;

pub trait Compile: Sized {
    /// The error is a sentence for the pack's author.
    fn compile(text: &str) -> Result<Self, String>;
}

impl Compile for String {
    fn compile(text: &str) -> Result<Self, String> {
        Ok(text.to_owned())
    }
}

/// Only the text is stored and compared. Text that does not compile is still read, so that every mistake in a pack can
/// be reported at once.
#[derive(Debug, Clone)]
pub struct Written<T> {
    pub text: String,
    line: u32,
    compiled: Result<T, String>,
}

impl<T> Written<T> {
    pub fn get(&self) -> Option<&T> {
        self.compiled.as_ref().ok()
    }

    pub fn compiled(&self) -> Result<&T, Mistake> {
        self.compiled.as_ref().map_err(|message| self.mistake(message))
    }

    pub fn mistake(&self, message: impl Into<String>) -> Mistake {
        Mistake { line: self.line, message: message.into() }
    }
}

impl<T> PartialEq for Written<T> {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl<T> Serialize for Written<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.text.serialize(serializer)
    }
}

impl<'de, T: Compile> Deserialize<'de> for Written<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Spanned { value, defined, .. } = Spanned::<String>::deserialize(deserializer)?;
        let text = value.trim().to_owned();
        let compiled = match text.len() {
            0 => Err("this is empty".to_owned()),
            1..=MAX_BYTES => T::compile(&text),
            _ => Err(format!("this is longer than {MAX_BYTES} bytes")),
        };
        Ok(Self { text, line: super::read::line(defined), compiled })
    }
}
