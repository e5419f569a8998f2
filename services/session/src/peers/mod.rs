//! The services that a turn calls.

mod judge;
mod writer;

pub use judge::{Judge, Judged};
pub use writer::{Scene, Writer};
