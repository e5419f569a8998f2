//! What people do with a grade. Each action is an event with its actor, and is done once for its request id.

mod actions;
mod disputes;
mod lists;
mod overrides;
mod release;
pub mod view;

use meno_eventlog::{Commit, Error, Receipt, RequestKey};
use meno_proto::v1::event::Body;
use meno_proto::v1::{Assessment, Event};
use meno_runtime::{Caller, Reason, digest, id, peer_failure};
use prost::Message;
use tonic::Status;

use crate::Service;
use crate::grade::Grade;
use crate::record::Record;
use crate::store::{TRIES, append, stream};

/// For a note, a reason or a reply.
const MAX_TEXT_CHARS: usize = 2_000;

/// A call that writes.
pub struct Write<'a> {
    pub caller: &'a Caller,
    key: RequestKey,
    fingerprint: [u8; 32],
}

impl Write<'_> {
    pub fn envelope(&self) -> Event {
        Event { request_id: self.key.id.clone(), ..self.caller.envelope() }
    }

    /// Starts the commit that does it.
    pub fn commit(&self, stream_id: &str, sequence: u32) -> Commit {
        let receipt = Receipt { fingerprint: self.fingerprint.into(), stream_id: stream_id.into(), sequence };
        Commit::default().receipt(&self.key, receipt)
    }
}

impl Service {
    pub(crate) fn write<'a, T: Message>(
        &self,
        caller: &'a Caller,
        request_id: &str,
        method: &str,
        request: &T,
    ) -> Result<Write<'a>, Status> {
        self.limits.require_id("request_id", request_id)?;
        // A learner's id may be the same as an instructor's subject.
        let owner = format!("{}/{}", caller.role.as_str(), caller.subject);
        let key = RequestKey { tenant: caller.tenant.clone(), owner, id: request_id.into() };
        Ok(Write { caller, key, fingerprint: digest(&[method.as_bytes(), &request.encode_to_vec()]) })
    }

    /// What the same request did before, if it has been sent before.
    pub(crate) async fn earlier(&self, write: &Write<'_>) -> Result<Option<Receipt>, Status> {
        match self.store.log.receipt(&write.key).await? {
            Some(receipt) if receipt.fingerprint != write.fingerprint => {
                Err(Reason::RequestIdReused.field("request_id", "was already used for a different request"))
            }
            receipt => Ok(receipt),
        }
    }

    /// Appends what `decide` gives, and returns the record as this request left it, also where it is a repeat.
    async fn act(
        &self,
        write: &Write<'_>,
        session_id: &str,
        decide: impl Fn(&Record) -> Result<Vec<Body>, Status>,
    ) -> Result<Record, Status> {
        for _ in 0..TRIES {
            // Read before the receipt: where two copies race, the loser then finds one or loses the append.
            let mut record = self.known(write.caller, session_id).await?;
            if let Some(receipt) = self.earlier(write).await? {
                return self.store.load_until(&write.caller.tenant, session_id, receipt.sequence).await;
            }
            let bodies = decide(&record)?;
            let head = record.head + u32::try_from(bodies.len()).unwrap_or_default();
            let commit = write.commit(session_id, head).guard(&stream(&record));
            if self.store.write(append(commit, &mut record, &write.envelope(), bodies)?).await? {
                return Ok(record);
            }
        }
        Err(Error::Conflict.into())
    }

    /// A record that the caller may see, with at least one event.
    pub(crate) async fn known(&self, caller: &Caller, session_id: &str) -> Result<Record, Status> {
        let record = self.store.load_for(caller, session_id).await?;
        if record.head == 0 { Err(self.why_ungraded(caller, &record).await) } else { Ok(record) }
    }

    pub(crate) async fn why_ungraded(&self, caller: &Caller, record: &Record) -> Status {
        if record.failure.is_some() {
            return ungraded(caller, record);
        }
        match self.sessions.glance(&record.tenant, &record.session_id).await {
            Ok((session, _)) if !caller.may_see(&session) => id::no_such_session(),
            Ok((_, true)) => Reason::GradePending.status("the session has ended, and its grade is still to come"),
            Ok((_, false)) => Reason::SessionOpen.status("the session is still open, and is graded once it ends"),
            Err(status) if Reason::SessionNotFound.caused(&status) => id::no_such_session(),
            Err(status) => peer_failure("session", &status),
        }
    }
}

pub fn graded<'a>(caller: &Caller, record: &'a Record) -> Result<&'a Grade, Status> {
    record.newest().ok_or_else(|| ungraded(caller, record))
}

fn ungraded(caller: &Caller, record: &Record) -> Status {
    match record.failure.as_ref().filter(|failure| !failure.retrying) {
        Some(failure) if caller.is_staff() => {
            Reason::GradeFailed.status(format!("the session could not be graded: {}", failure.cause))
        }
        Some(_) => Reason::GradeFailed.status("the session could not be graded, and waits for an instructor"),
        None => Reason::GradePending.status("the session has no grade yet"),
    }
}

fn check_revision(newest: &Assessment, expected: u32) -> Result<(), Status> {
    if expected == 0 || expected == newest.revision {
        return Ok(());
    }
    let (session, revision) = (&newest.session_id, newest.revision);
    Err(Reason::StaleRevision
        .status(format!("session {session} is at revision {revision}, not {expected}; look at it again")))
}

/// An empty id names no item, and passes.
fn check_item(field: &str, assessment: &Assessment, item_id: &str) -> Result<(), Status> {
    if item_id.is_empty() || assessment.items.iter().any(|item| item.item_id == item_id) {
        return Ok(());
    }
    Err(Reason::InvalidField.field(field, "is not an item of this grade"))
}

pub fn check_text(field: &str, text: &str) -> Result<(), Status> {
    match text.chars().count() {
        0..=MAX_TEXT_CHARS => Ok(()),
        count => {
            Err(Reason::LimitExceeded
                .field(field, format!("has {count} characters, and the limit is {MAX_TEXT_CHARS}")))
        }
    }
}

pub fn require_text(field: &str, text: &str) -> Result<(), Status> {
    if text.trim().is_empty() {
        return Err(Reason::InvalidField.field(field, "is required"));
    }
    check_text(field, text)
}

pub fn check_count(what: &str, count: usize, most: usize) -> Result<(), Status> {
    if count > most {
        return Err(Reason::LimitExceeded.status(format!("that would be {count} {what}, and the limit is {most}")));
    }
    Ok(())
}
