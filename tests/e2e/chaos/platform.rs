//! A tenant's client, which retries no more than a real one would.

use std::cell::RefCell;
use std::error::Error;
use std::time::Duration;

use meno_harness::{Client, PATIENCE};
use tokio::time::{Instant, sleep, timeout};
use tonic::{Code, Status};
use tonic_types::StatusExt;

use super::course::Tenant;
use super::history::History;

/// Shorter than Meno's own timeouts, so that a second copy often overtakes the first. Each hang-up adds as much again.
const HANG_UP_AFTER: Duration = Duration::from_secs(1);
const BACK_OFF: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Retry {
    Unavailable,
    /// Also where the connection broke, or nothing came back in time.
    UnavailableOrUnanswered,
}

pub struct Platform<'a> {
    pub tenant: Tenant,
    pub replicas: [Client; 2],
    pub retry: Retry,
    pub history: &'a RefCell<History>,
}

impl Platform<'_> {
    /// Sends the same request to each replica in turn. An error that it gives up on goes into the history.
    pub async fn call<T>(
        &self,
        what: &str,
        first: usize,
        send: impl AsyncFn(&Client) -> Result<T, Status>,
    ) -> Option<T> {
        let (began, mut replica) = (Instant::now(), first);
        let retries_unanswered = self.retry == Retry::UnavailableOrUnanswered;
        let mut wait = if retries_unanswered { HANG_UP_AFTER } else { PATIENCE };
        loop {
            let (status, is_unanswered) = match timeout(wait, send(&self.replicas[replica])).await {
                Ok(Ok(response)) => return Some(response),
                // A status that a server sent has no source.
                Ok(Err(status)) => (status.clone(), status.source().is_some()),
                Err(_) => {
                    wait += HANG_UP_AFTER;
                    (Status::deadline_exceeded("the client hung up"), true)
                }
            };
            let is_retried = is_unavailable(&status) || (is_unanswered && retries_unanswered);
            if !is_retried || began.elapsed() > PATIENCE {
                self.history
                    .borrow_mut()
                    .failures
                    .push((format!("{}/{what}", self.tenant.id()), format!("{status:?}")));
                return None;
            }
            let cause =
                status.get_details_error_info().map_or_else(|| format!("{:?}", status.code()), |info| info.reason);
            *self.history.borrow_mut().retries.entry(cause).or_default() += 1;
            replica = 1 - replica;
            sleep(BACK_OFF).await;
        }
    }
}

/// gRPC has a client report `UNAVAILABLE` for a call that a server's GOAWAY turned back unread, or that was written to
/// a connection that had just closed. tonic's client makes up other codes for those, so just those causes count too.
pub fn is_unavailable(status: &Status) -> bool {
    let cause = format!("{:?}", status.source());
    match status.code() {
        Code::Cancelled => cause.contains(r#"Canceled, "connection closed""#),
        Code::Internal => cause.contains(r#"GoAway(b"", NO_ERROR, Remote)"#),
        Code::Unknown => ["BrokenPipe", "ConnectionReset"].iter().any(|closed| cause.contains(closed)),
        code => code == Code::Unavailable,
    }
}

/// For a read whose `NOT_FOUND` is an answer.
pub fn if_found<T>(result: Result<T, Status>) -> Result<Option<T>, Status> {
    match result {
        Err(status) if status.code() == Code::NotFound => Ok(None),
        result => result.map(Some),
    }
}
