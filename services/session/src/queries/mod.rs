//! The calls that only read. Each catches up with the database first.

mod events;
mod messages;
mod replay;
mod sessions;

pub use events::Watch;
