//! What a learner sees: what there is to learn, the chat, and their grade.

mod chat;
mod grade;
mod home;
mod speech;
mod start;

use axum::Router;
use axum::routing::{get, post};

pub fn routes() -> Router {
    Router::new()
        .route("/", get(home::show))
        .route("/learn/{content_id}", get(start::show).post(start::begin))
        .route("/chat/{session_id}", get(chat::show).post(chat::take_turn))
        .route("/chat/{session_id}/speech", get(speech::listen).post(speech::take_turn))
        .route("/grades/{session_id}", get(grade::show))
        .route("/grades/{session_id}/appeal", post(grade::appeal))
}
