//! Chooses questions and words replies.
//!
//! The session service has already decided what happens. Every sentence here comes from `templates/` or from the
//! lesson itself.

mod api;
mod lookup;
mod question;
mod reply;
mod voice;

pub use api::GenerationApi;
pub use voice::WordingError;
