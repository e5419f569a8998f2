//! Measures a passage against a point. The weights are fitted to these numbers, so any change needs a new fit.

use super::{evidence::Likeness, overlap::Overlap, probe::Inference};

/// A passage this much longer than its point says no more of it by being longer still.
const AMPLE: f32 = 1.3;
/// By how much a passage is more like another point. Two points often share a subject, so a near tie counts for little.
const NEARER: f32 = 0.04;
const FAR_NEARER: f32 = 0.12;

/// By the names that they have in `data/exam/weights.txt`.
pub type Signs = Vec<(&'static str, f32)>;

pub fn signs(overlap: &Overlap, likeness: &Likeness, inference: &Inference) -> Signs {
    let Inference { forward, backward, correct } = inference;
    let outdone = (likeness.to_nearest - likeness.to_point).max(0.0) * (1.0 - overlap.coverage);
    vec![
        ("constant", 1.0),
        ("implies_point", logit(forward.agrees)),
        ("surely_implies", logit(forward.agrees).max(0.0)),
        ("denies_point", logit(forward.contradicts)),
        ("implied_by_point", logit(backward.agrees)),
        ("denied_by_point", logit(backward.contradicts)),
        ("judged_correct", logit(*correct)),
        ("like_point", likeness.to_point),
        ("like_title", likeness.to_title),
        ("nearer_another", (outdone / NEARER).min(1.0)),
        ("outdone", (outdone / FAR_NEARER).min(1.0)),
        ("length", likeness.length.clamp(0.1, AMPLE).ln()),
        ("coverage", overlap.coverage),
        ("precision", overlap.precision),
        ("reversed", f32::from(overlap.is_reversed())),
        ("opposed", f32::from(overlap.opposites == 1 && !overlap.differs_in_negation) * overlap.coverage),
        ("altered", f32::from(overlap.is_altered)),
        ("mixed_up", f32::from(overlap.is_altered && likeness.has_rival_term)),
    ]
}

/// Kept finite at 0 and 1.
fn logit(chance: f32) -> f32 {
    ((chance + 0.005) / (1.005 - chance)).ln()
}
