//! Weighs the evidence on one passage and one point.

use super::{evidence::Inference, overlap::Overlap};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Bearing {
    SaysPart,
    Contradicts,
    Says,
}

/// With the chance that it is right.
pub type Score = (Bearing, f32);

pub fn by_words(overlap: &Overlap) -> Option<Score> {
    let Overlap { coverage, precision, .. } = *overlap;
    match overlap.turns() {
        0 if overlap.is_restatement() => Some((Bearing::Says, 0.95)),
        0 if coverage >= 0.7 => Some((Bearing::Says, 0.3 + coverage / 2.0)),
        0 if coverage >= 0.45 && precision >= 0.5 => Some((Bearing::SaysPart, 0.5)),
        1 if coverage >= 0.5 => Some((Bearing::Contradicts, 0.55)),
        _ => None,
    }
}

pub fn by_model(overlap: &Overlap, similarity: f32, inference: &Inference) -> Option<Score> {
    let Inference { forward, backward } = inference;
    let against = forward.contradicts.max(backward.contradicts);
    let support = forward.entails + backward.entails + 2.0 * similarity + overlap.coverage;
    match () {
        () if overlap.is_swapped => Some((Bearing::Contradicts, 0.6)),
        () if against > 0.6 && similarity > 0.65 => Some((Bearing::Contradicts, against)),
        () if support > 2.9 => Some((Bearing::Says, 0.8)),
        () if support > 2.4 => Some((Bearing::SaysPart, 0.6)),
        () => None,
    }
}
