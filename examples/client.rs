//! Publishes a lesson, plays it by guessing, and prints the grade.
//!
//!     meno serve &
//!     cargo run --example client -- http://127.0.0.1:50051

use std::time::Duration;

use anyhow::Context;
use meno_proto::v1::assessment_service_client::AssessmentServiceClient;
use meno_proto::v1::content_service_client::ContentServiceClient;
use meno_proto::v1::session_service_client::SessionServiceClient;
use meno_proto::v1::submit_turn_request::Input;
use meno_proto::v1::{GetAssessmentRequest, PublishContentRequest, StartSessionRequest, SubmitTurnRequest};
use tonic::transport::Endpoint;
use tonic_types::StatusExt;
use uuid::Uuid;

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let address = std::env::args().nth(1).context("give the server's address, such as http://127.0.0.1:50051")?;
    let channel = Endpoint::from_shared(address)?.connect().await?;

    let lesson = PublishContentRequest {
        content_id: "why-ice-floats".into(),
        file_name: "why-ice-floats.md".into(),
        source: include_bytes!("lessons/why-ice-floats.md").into(),
        ..PublishContentRequest::default()
    };
    ContentServiceClient::new(channel.clone()).publish_content(lesson).await?;

    let mut sessions = SessionServiceClient::new(channel.clone());
    let start = StartSessionRequest {
        // Sending the same id again is safe, so keep it for any retry.
        request_id: Uuid::now_v7().to_string(),
        learner_id: "example".into(),
        content_id: "why-ice-floats".into(),
        restart: true,
        ..StartSessionRequest::default()
    };
    let started = sessions.start_session(start).await?.into_inner();
    println!("{}\n", started.reply.unwrap_or_default().text);

    let mut session = started.session.unwrap_or_default();
    while session.prompt.is_some() {
        let turn = SubmitTurnRequest {
            request_id: Uuid::now_v7().to_string(),
            session_id: session.session_id,
            // If the session has moved on meanwhile, the turn is ABORTED and costs nothing.
            expected_sequence: session.sequence,
            input: Some(Input::Text("the first one".into())),
        };
        let taken = sessions.submit_turn(turn).await?.into_inner();
        println!("> the first one\n\n{}\n", taken.reply.unwrap_or_default().text);
        session = taken.session.unwrap_or_default();
    }

    let mut assessments = AssessmentServiceClient::new(channel);
    let grade = loop {
        match assessments
            .get_assessment(GetAssessmentRequest { session_id: session.session_id.clone(), revision: 0 })
            .await
        {
            Err(status) if status.get_details_error_info().is_some_and(|info| info.reason == "GRADE_PENDING") => {
                tokio::time::sleep(Duration::from_millis(50)).await;
            }
            result => break result?.into_inner().assessment.unwrap_or_default(),
        }
    };
    println!("Score: {:.2}. {}", grade.score(), grade.summary);
    Ok(())
}
