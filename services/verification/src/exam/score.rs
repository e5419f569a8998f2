//! Weighs the evidence on one passage and one point.
//!
//! The entailment model is small: it misses paraphrases, and sees contradiction in what is merely unrelated. So each
//! question is answered by a logistic sum of several signs. The weights are rounded from a fit to
//! `tests/exams/answers.txt`.

use super::{evidence::Inference, overlap::Overlap};

/// A passage this much longer than its point says no more of it by being longer still.
const AMPLE: f32 = 1.3;
const NEAR_COPY: f32 = 0.86;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Bearing {
    Says,
    SaysPart,
    Contradicts,
}

/// With the chance that it is right. For `Says`, that is the share of the credit that is likely to be deserved.
pub type Score = (Bearing, f32);

pub struct Likeness {
    pub to_point: f32,
    /// What is like the title may be on the subject and say nothing.
    pub to_title: f32,
    /// To the point that it is most like.
    pub to_nearest: f32,
    /// The passage's terms over the point's.
    pub length: f32,
}

pub fn by_words(overlap: &Overlap) -> Option<Score> {
    let Overlap { coverage, precision, .. } = *overlap;
    match overlap.turns() {
        0 if overlap.is_restatement() => Some((Bearing::Says, 0.98)),
        0 if coverage >= 0.6 => Some((Bearing::Says, 0.2 + coverage * 0.6)),
        0 if coverage >= 0.4 && precision >= 0.4 => Some((Bearing::SaysPart, 0.5)),
        1 if coverage >= 0.5 => Some((Bearing::Contradicts, 0.55)),
        _ => None,
    }
}

pub fn by_model(overlap: &Overlap, likeness: &Likeness, Inference { forward, backward }: &Inference) -> Option<Score> {
    let (follows, is_true) = (logit(forward.entails), logit(backward.entails));
    let clashes = logit(forward.contradicts.max(backward.contradicts));
    let outdone = (likeness.to_nearest - likeness.to_point).max(0.0) * (1.0 - overlap.coverage);
    let length = likeness.length.clamp(0.1, AMPLE).ln();
    let reverses = f32::from(overlap.is_reversed());

    let says = 1.9 + 0.56 * follows + 0.34 * is_true - 0.22 * clashes + 3.3 * length
        - 24.0 * outdone
        - 3.1 * likeness.to_title;
    let says_part = 2.4 + 0.46 * follows + 0.38 * is_true - 0.27 * clashes + 1.4 * length
        - 26.0 * outdone
        - 3.8 * likeness.to_title;
    // The model wants every word of the point, and so denies that "the two sides" are "the left and right sides".
    let is_near_copy = likeness.to_point >= NEAR_COPY.max(likeness.to_nearest)
        && likeness.length >= 0.75
        && overlap.turns() == 0
        && clashes < 0.0
        && follows.max(is_true) > 0.0;
    let says = chance(says).max(if is_near_copy { 0.8 } else { 0.0 });
    let says_part = chance(says_part).max(says);
    let contradicts =
        chance(-12.7 + 12.7 * likeness.to_point + 1.15 * logit(backward.contradicts) + reverses - 8.5 * outdone);
    match () {
        // The model is blind to an exchange of two words.
        () if overlap.is_swapped && overlap.is_reversed() => {
            (overlap.coverage >= 0.5).then_some((Bearing::Contradicts, 0.7))
        }
        () if contradicts >= 0.5 && contradicts > says => {
            (overlap.turns() != 2).then_some((Bearing::Contradicts, contradicts))
        }
        () if says >= 0.5 => Some((Bearing::Says, f32::midpoint(says, says_part))),
        () if says_part >= 0.5 => Some((Bearing::SaysPart, says_part)),
        () => None,
    }
}

/// Kept finite at 0 and 1.
fn logit(chance: f32) -> f32 {
    ((chance + 0.01) / (1.01 - chance)).ln()
}

fn chance(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}
