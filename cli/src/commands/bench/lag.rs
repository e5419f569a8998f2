//! Measures how far grading runs behind, by waiting for the grades of a sample of the sessions that end.

use std::time::Duration;

use meno_proto::v1::GetAssessmentRequest;
use meno_proto::v1::assessment_service_client::AssessmentServiceClient;
use meno_runtime::Reason;
use tokio::sync::watch;
use tokio::time::{Instant, sleep};
use tonic::Status;

use super::learner::Class;
use super::tally::Tally;

const BETWEEN_SAMPLES: Duration = Duration::from_millis(250);
const POLL: Duration = Duration::from_millis(25);
const PATIENCE: Duration = Duration::from_mins(1);

/// Samples while `study` runs, and then the last session to end, which has all the backlog ahead of it.
pub async fn follow(class: &Class, study: impl Future, tally: &Tally) {
    let ((finish, mut is_over), mut ended) = (watch::channel(false), class.last_ended.subscribe());
    let sampling = async {
        let mut pause = Duration::ZERO;
        loop {
            let next_end = async {
                sleep(pause).await;
                ended.mark_unchanged();
                ended.changed().await
            };
            let is_last = tokio::select! {
                _ = next_end => false,
                _ = is_over.changed() => true,
            };
            let newest = ended.borrow().clone();
            if let Some((session_id, at)) = newest {
                sample(class, session_id, at, tally).await;
            }
            if is_last {
                return;
            }
            pause = BETWEEN_SAMPLES;
        }
    };
    let studying = async {
        study.await;
        finish.send_replace(true);
    };
    tokio::join!(sampling, studying);
}

async fn sample(class: &Class, session_id: String, ended: Instant, tally: &Tally) {
    let mut client = AssessmentServiceClient::new(class.channel.clone());
    let request = GetAssessmentRequest { session_id, revision: 0 };
    // A grade that is found on a late first look may have been there for any time.
    let mut is_timed = ended.elapsed() < POLL;
    let failure = loop {
        match client.get_assessment(request.clone()).await {
            Ok(_) if is_timed => return tally.lag(ended.elapsed()),
            Ok(_) => return,
            // A replica of the session service alone has no grades to show.
            Err(status) if Reason::NotServed.caused(&status) => return,
            Err(status) if !Reason::GradePending.caused(&status) => break status,
            Err(_) if ended.elapsed() > PATIENCE => {
                tally.lag(ended.elapsed());
                break Status::deadline_exceeded("a session had no grade a minute after it ended");
            }
            Err(_) => is_timed = true,
        }
        sleep(POLL).await;
    };
    tally.error(&failure);
}
