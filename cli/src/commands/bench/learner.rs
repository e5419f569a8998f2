//! A simulated learner, who gives their place to a new one when their session ends.

use std::time::Duration;

use meno_proto::v1::session_service_client::SessionServiceClient;
use meno_proto::v1::submit_turn_request::Input;
use meno_proto::v1::{self, Session, StartSessionRequest, SubmitTurnRequest};
use meno_runtime::Channel;
use tokio::sync::watch;
use tokio::time::{Instant, sleep, sleep_until, timeout_at};
use tonic::Status;
use uuid::Uuid;

use super::pace::Pace;
use super::script::Script;
use super::tally::Tally;

const PAUSE_AFTER_ERROR: Duration = Duration::from_millis(100);
/// How long past the end a call may go unanswered before it is an error.
const GRACE: Duration = Duration::from_secs(10);

/// What the learners share.
pub struct Class {
    pub channel: Channel,
    pub script: Script,
    pub content_version: u32,
    pub context_id: String,
    /// A session's id, and when it ended.
    pub last_ended: watch::Sender<Option<(String, Instant)>>,
}

pub struct Learner<'a> {
    class: &'a Class,
    client: SessionServiceClient<Channel>,
    session: Session,
}

impl<'a> Learner<'a> {
    pub async fn enrol(class: &'a Class) -> Result<Self, Status> {
        let client = SessionServiceClient::new(class.channel.clone());
        let mut learner = Self { class, client, session: Session::default() };
        learner.start().await?;
        Ok(learner)
    }

    pub async fn study(mut self, mut pace: Pace, tally: &Tally) {
        let last_moment = pace.end + GRACE;
        loop {
            let now = Instant::now();
            let Some(due) = pace.next_due(now) else { return };
            if now >= pace.end {
                tally.unsent(now - due);
                continue;
            }
            if now < due {
                sleep_until(due).await;
            }
            let outcome = timeout_at(last_moment, self.go_on(due, tally)).await;
            if let Err(status) = outcome.unwrap_or_else(|_| Err(Status::deadline_exceeded("a call was not answered"))) {
                tally.error(&status);
                self.session = Session::default();
                sleep(PAUSE_AFTER_ERROR).await;
            }
        }
    }

    /// Takes a turn. The next session is started at once, so that at a fixed rate it is ready for its first.
    async fn go_on(&mut self, due: Instant, tally: &Tally) -> Result<(), Status> {
        if self.session.status() != v1::Status::Active {
            self.start().await?;
        }
        let request = SubmitTurnRequest {
            request_id: Uuid::now_v7().to_string(),
            input: Some(Input::Text(self.class.script.message(&self.session))),
            session_id: self.session.session_id.clone(),
            expected_sequence: self.session.sequence,
        };
        self.session = self.client.submit_turn(request).await?.into_inner().session.unwrap_or_default();
        tally.turn(due.elapsed());
        if self.session.status() != v1::Status::Active {
            tally.session_ended();
            self.class.last_ended.send_replace(Some((self.session.session_id.clone(), Instant::now())));
            self.start().await?;
        }
        Ok(())
    }

    async fn start(&mut self) -> Result<(), Status> {
        let request = StartSessionRequest {
            request_id: Uuid::now_v7().to_string(),
            learner_id: format!("bench-{}", Uuid::now_v7()),
            content_id: self.class.script.content_id().into(),
            context_id: self.class.context_id.clone(),
            content_version: self.class.content_version,
            ..StartSessionRequest::default()
        };
        self.session = self.client.start_session(request).await?.into_inner().session.unwrap_or_default();
        Ok(())
    }
}
