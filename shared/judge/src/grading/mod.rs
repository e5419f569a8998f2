//! From a case to an opinion.
//!
//! `study` cleans the answer and reads it beside the references, `features` measures it, `weights` turns the measures
//! into odds, `examples` moves them towards how like answers were judged, and `opinion` names the label.

mod examples;
mod features;
mod focus;
mod opinion;
mod study;
mod weights;

pub use examples::{Profile, votes};
pub(crate) use opinion::{Partial, judge};
pub use study::Study;
pub use weights::{Linear, Weights};

use crate::Label;

/// Something about each of correct, contradictory and incorrect, in that order.
pub type PerClass = [f32; 3];

/// The place of a label in [`PerClass`]. The data that the judge is fitted to counts partial as incorrect.
pub fn class(label: Label) -> usize {
    match label {
        Label::Correct => 0,
        Label::Contradictory => 1,
        Label::Partial | Label::Incorrect => 2,
    }
}
