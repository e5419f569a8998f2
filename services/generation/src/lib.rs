//! Chooses questions and words replies.
//!
//! The session service has already decided what happens. Every sentence here comes from `templates/` or from the
//! content itself.

mod api;
mod glossary;
mod question;
mod reply;
mod voice;

pub use api::GenerationApi;
pub use voice::WordingError;
