//! Weighs the evidence on one passage and one point.
//!
//! The entailment model is small: it misses paraphrases, and sees contradiction in what is merely unrelated. So each
//! question is answered by a logistic sum of several signs.

use super::overlap::Overlap;

/// A contradiction sends a grade to review, so one that the words do not show needs this chance.
const SURE_UNSEEN: f32 = 0.7;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Bearing {
    Says,
    SaysPart,
    Contradicts,
}

/// With the chance that it is right. For `Says`, that is the share of the credit that is likely to be deserved.
pub type Score = (Bearing, f32);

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

pub fn by_chances(overlap: &Overlap, [says, says_part, contradicts]: [f32; 3]) -> Option<Score> {
    let says_part = says_part.max(says);
    match () {
        // The model is blind to an exchange of two words.
        () if overlap.is_swapped && overlap.is_reversed() => {
            (overlap.coverage >= 0.5).then_some((Bearing::Contradicts, 0.7))
        }
        () if contradicts >= 0.5 && contradicts > says => {
            let is_shown = overlap.is_reversed() || (overlap.turns() == 0 && contradicts >= SURE_UNSEEN);
            is_shown.then_some((Bearing::Contradicts, contradicts))
        }
        () if says >= 0.5 => Some((Bearing::Says, f32::midpoint(says, says_part))),
        () if says_part >= 0.5 => Some((Bearing::SaysPart, says_part)),
        () => None,
    }
}
