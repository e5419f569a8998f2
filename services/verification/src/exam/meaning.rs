//! How alike two texts are: by their embeddings where there is a local judge, and else by their terms.

use std::collections::{BTreeSet, HashMap};

use meno_judge::{Embedding, Ready, Unavailable};

use super::term::{Text, share_among};
use super::word::shown;

#[derive(Default)]
pub struct Meanings(HashMap<String, Embedding>);

/// A text, ready to be compared with many.
pub struct Meaning<'a> {
    text: &'a Text,
    embedding: Option<&'a Embedding>,
}

impl Meanings {
    pub async fn add<'a>(&mut self, judge: &Ready, texts: impl Iterator<Item = &'a Text>) -> Result<(), Unavailable> {
        let new: BTreeSet<String> =
            texts.map(|text| shown(&text.words)).filter(|it| !self.0.contains_key(it)).collect();
        if !new.is_empty() {
            let embeddings = judge.embed(new.iter().cloned().collect()).await?;
            self.0.extend(new.into_iter().zip(embeddings));
        }
        Ok(())
    }

    pub fn of<'a>(&'a self, text: &'a Text) -> Meaning<'a> {
        Meaning { text, embedding: self.0.get(&shown(&text.words)) }
    }
}

impl Meaning<'_> {
    pub fn similarity(&self, other: &Self) -> f32 {
        let (ours, theirs) = (&self.text.terms, &other.text.terms);
        match self.embedding.zip(other.embedding) {
            Some((a, b)) => a.similarity(b),
            None => f32::midpoint(share_among(ours, theirs), share_among(theirs, ours)),
        }
    }
}
