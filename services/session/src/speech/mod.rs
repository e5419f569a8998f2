//! The rules of being heard, which are the same in every mode. Like a mode's, they are pure.
//!
//! The `floor` is what a spoken conversation remembers between turns. `hearing` says what a message stands for before
//! it is judged, and `doubt` whether a transcript can then be acted on. All that falls short of a turn is an aside,
//! which no mode and no grader sees.

mod doubt;
mod floor;
mod hearing;
pub mod phrases;
#[cfg(test)]
mod tests;

pub use doubt::{Doubt, doubt};
pub use floor::Floor;
pub use hearing::{Meant, Message, hear};

use meno_proto::v1::Aside;

use crate::modes::{Decision, Move, Then};

/// From this many mishearings in a row, a learner is reminded that they can type.
const OFFER_TEXT_FROM: u32 = 2;

/// An exchange that takes no turn.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Interlude {
    /// Says these words back.
    Reflect(String),
    Denied,
    Unheard,
    RecognitionFailed,
    Rephrase,
    /// The offer to rephrase was turned down.
    Declined,
    Thinking,
}

impl Interlude {
    pub fn aside(&self) -> Aside {
        match self {
            Self::Reflect(_) => Aside::Doubted,
            Self::Denied | Self::Declined => Aside::Denied,
            Self::Unheard => Aside::Unheard,
            Self::RecognitionFailed => Aside::RecognitionFailed,
            Self::Rephrase => Aside::Rephrased,
            Self::Thinking => Aside::Thinking,
        }
    }

    pub fn decide(&self, floor: &Floor) -> Decision {
        let offer_text = floor.mishearings + 1 >= OFFER_TEXT_FROM;
        match self {
            Self::Reflect(_) => Decision::new([Move::Reflect], Then::Wait),
            Self::Declined | Self::Thinking => Decision::new([Move::Wait], Then::Wait),
            Self::Rephrase => Decision::new([Move::Rephrase], Then::AskAgain),
            Self::Denied | Self::Unheard | Self::RecognitionFailed => {
                Decision::new([Move::AskAgain { after: self.aside(), offer_text }], Then::Wait)
            }
        }
    }
}
