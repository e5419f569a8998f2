//! Writes and chooses questions, and words replies.
//!
//! The session service has already decided what happens. `reply` words it from `templates/` and the content itself.
//! With a language model, `wordsmith` adds words that have passed the guard, and `bank` prepares questions.

mod agreement;
mod api;
mod bank;
mod glossary;
mod library;
mod prompts;
mod question;
mod rehearsal;
mod reply;
mod voice;
mod wordsmith;

use meno_eventlog::Schema;

pub use crate::api::{Config, GenerationApi, SetupError};

pub fn schema() -> Schema {
    Schema {
        service: "generation",
        sqlite: sqlx::migrate!("migrations/sqlite"),
        postgres: sqlx::migrate!("migrations/postgres"),
    }
}
