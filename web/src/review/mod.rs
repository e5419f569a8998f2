//! What instructors do with grades.

mod actions;
mod grade;
mod lists;
mod quotes;
mod regrade;

use axum::Router;
use axum::routing::{get, post};

pub fn routes() -> Router {
    Router::new()
        .route("/review", get(lists::queue))
        .route("/review/flags", get(lists::flags).post(actions::acknowledge))
        .route("/review/disputes", get(lists::disputes))
        .route("/review/failures", get(lists::failures).post(actions::retry))
        .route("/review/release", post(actions::release))
        .route("/review/{session_id}", get(grade::show))
        .route("/review/{session_id}/annotate", post(actions::annotate))
        .route("/review/{session_id}/override", post(actions::override_grade))
        .route("/review/{session_id}/appeal", post(actions::resolve_appeal))
        .route("/regrades", get(regrade::list).post(regrade::preview))
        .route("/regrades/new", get(regrade::plan))
        .route("/regrades/{regrade_id}", get(regrade::results).post(regrade::apply))
}
