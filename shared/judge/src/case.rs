//! What the judge is asked, and what it answers.

use std::ops::Range;
use std::sync::Arc;

/// An answer, with everything that it is judged against.
#[derive(Clone, Debug, Default)]
pub struct Case {
    pub question: String,
    /// Right answers, any one of which is enough.
    pub references: Vec<String>,
    /// Answers to this question that someone has judged. Of two that are equal, the later counts.
    pub examples: Vec<(String, Label)>,
    pub answer: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Label {
    Correct,
    /// Says some of a reference, and nothing against it.
    Partial,
    Contradictory,
    Incorrect,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Opinion {
    pub label: Label,
    /// The chance that a person would agree with the label, with partial and incorrect counted as one.
    pub confidence: f64,
    /// The chance that a person would call the answer correct.
    pub correct: f64,
    /// The bytes of the answer that the label rests on.
    pub quote: Range<usize>,
}

/// What a premise says about a hypothesis. The three sum to one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Entailment {
    pub entails: f32,
    pub neutral: f32,
    pub contradicts: f32,
}

/// A text's meaning, as a unit vector.
#[derive(Clone, Debug, PartialEq)]
pub struct Embedding(pub(crate) Arc<[f32]>);

impl Embedding {
    /// The cosine: 1 for the same meaning, and about 0 for unrelated texts.
    pub fn similarity(&self, other: &Self) -> f32 {
        self.0.iter().zip(other.0.iter()).map(|(a, b)| a * b).sum()
    }
}
