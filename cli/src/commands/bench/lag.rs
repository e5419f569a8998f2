//! Measures how far grading runs behind, by waiting for the grades of a sample of the sessions that end.

use std::time::Duration;

use meno_proto::v1::GetAssessmentRequest;
use meno_proto::v1::assessment_service_client::AssessmentServiceClient;
use meno_runtime::Reason;
use tokio::sync::watch;
use tokio::time::{Instant, sleep, timeout_at};
use tonic::Status;

use super::learner::Class;
use super::tally::Tally;

const BETWEEN_SAMPLES: Duration = Duration::from_millis(250);
const POLL: Duration = Duration::from_millis(25);
const PATIENCE: Duration = Duration::from_mins(1);

/// Samples while `study` runs, and ends with the last session to end, which has all the backlog ahead of it.
pub async fn follow(class: &Class, study: impl Future, tally: &Tally) {
    let (is_over, mut ended) = (watch::Sender::new(false), class.last_ended.subscribe());
    let sampling = async {
        loop {
            let was_over = *is_over.borrow();
            if ended.has_changed().unwrap_or(false) {
                let newest = ended.borrow_and_update().clone();
                let Some((session_id, at)) = newest else { return };
                match lag(class, session_id, at).await {
                    Ok(lag) => tally.graded(lag),
                    // A replica of the session service alone has no grades to show.
                    Err(status) if Reason::NotServed.caused(&status) => return,
                    Err(status) => tally.error(&status),
                }
            }
            if was_over {
                return;
            }
            sleep(BETWEEN_SAMPLES).await;
        }
    };
    let studying = async {
        study.await;
        is_over.send_replace(true);
    };
    tokio::join!(sampling, studying);
}

async fn lag(class: &Class, session_id: String, ended: Instant) -> Result<Duration, Status> {
    let mut client = AssessmentServiceClient::new(class.channel.clone());
    let request = GetAssessmentRequest { session_id, revision: 0 };
    let graded = async {
        loop {
            match client.get_assessment(request.clone()).await {
                Err(status) if Reason::GradePending.caused(&status) => sleep(POLL).await,
                answer => return answer.map(|_| ended.elapsed()),
            }
        }
    };
    let late = |_| Status::deadline_exceeded("a session had no grade a minute after it ended");
    timeout_at(ended + PATIENCE, graded).await.map_err(late)?
}
