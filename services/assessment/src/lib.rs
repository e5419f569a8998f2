//! Grades ended sessions from their events.
//!
//! A `session_ended` event, or the sweep, prompts the `grader`. It fetches the stream from the session service, folds
//! it with the pure `grade` module, and appends the result to this service's own log.

mod api;
mod grade;
mod grader;
mod sessions;
mod sweep;

use meno_eventlog::Schema;

pub use crate::api::AssessmentApi;
pub use crate::grader::Grader;

pub fn schema() -> Schema {
    Schema {
        service: "assessment",
        sqlite: sqlx::migrate!("migrations/sqlite"),
        postgres: sqlx::migrate!("migrations/postgres"),
    }
}
