//! The calls that only read. Each catches up with the database first.

mod events;
mod messages;
mod replay;
mod sessions;
mod voice;

pub use events::Watch;
pub use voice::Pieces;
