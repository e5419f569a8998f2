//! Catches up with a session: lists its safety flags, and once it has ended gives it its first grade.
//!
//! The bus's consumers and the sweep all call [`Grader::catch_up`], as often as they like. It hands an exam to a lane
//! of its own, so that nothing waits behind the judge.

mod examiner;
mod examples;
mod sweep;

use std::sync::Arc;

use async_trait::async_trait;
use meno_eventlog::{Bus, BusError, Commit, Consumer, Error};
use meno_proto::v1::event::Body;
use meno_proto::v1::{Event, GradingFailed, SafetyFlagListed};
use meno_runtime::{Caller, Reason, Role, Tasks};
use tonic::Status;

pub use self::examiner::Opinion;
use crate::grade::{Grade, Transcript, Ungradable, attempts, clip};
use crate::peers::is_lasting;
use crate::record::{Record, Why};
use crate::store::{Lane, TRIES, append};
use crate::{Service, regrade};

const PARALLEL_EXAMS: usize = 4;
const MAX_CAUSE_BYTES: usize = 500;

#[derive(Clone)]
struct Grader {
    service: Arc<Service>,
    exams: Arc<Lane>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Progress {
    /// There is nothing more to do until the session has another event.
    CaughtUp,
    InTheLane,
}

pub fn start(service: &Arc<Service>, bus: &dyn Bus, background: &Tasks) {
    // An alert cannot see a counter rise from nothing.
    metrics::counter!("meno_safety_flags_total").increment(0);
    let exams = Lane::new("exam", PARALLEL_EXAMS, service.store.database(), background);
    let grader = Grader { service: Arc::clone(service), exams };
    for (name, kind) in [("meno-assessment", "session_ended"), ("meno-assessment-flags", "safety_flagged")] {
        bus.subscribe(Arc::new(Listener { grader: grader.clone(), name, kind }), background);
    }
    background.spawn_until_stopped(grader.sweep_forever());
}

impl Grader {
    /// An error is worth another try.
    async fn catch_up(&self, tenant: &str, session_id: &str) -> Result<Progress, Status> {
        if self.exams.has(tenant, session_id) {
            return Ok(Progress::InTheLane);
        }
        match Box::pin(self.try_catch_up(tenant, session_id)).await {
            Err(status) if Reason::SessionNotFound.caused(&status) => Ok(Progress::CaughtUp),
            progress => progress,
        }
    }

    async fn try_catch_up(&self, tenant: &str, session_id: &str) -> Result<Progress, Status> {
        let service = &self.service;
        let mut record = service.store.load(tenant, session_id).await?;
        if record.newest().is_some() {
            return Ok(Progress::CaughtUp);
        }
        let events = match service.sessions.events(tenant, session_id).await {
            Ok(events) => events,
            Err(status) => return service.conclude(record, &envelope(tenant, &[]), Err(status)).await,
        };
        let envelope = envelope(tenant, &events);
        service.record(&mut record, &envelope, |record| unlisted_flags(record, &events)).await?;
        if !awaits_a_grade(&record) {
            return Ok(Progress::CaughtUp);
        }
        match read(events) {
            Err(status) if Reason::SessionOpen.caused(&status) => Ok(Progress::CaughtUp),
            Ok(transcript) if transcript.is_exam() => {
                self.exams.offer(tenant, session_id, Arc::clone(service).grade_exam(envelope, transcript));
                Ok(Progress::InTheLane)
            }
            read => service.conclude(record, &envelope, read.map(|read| attempts::grade(&read, Vec::new()))).await,
        }
    }
}

impl Service {
    async fn grade_exam(self: Arc<Self>, envelope: Event, transcript: Transcript) -> Result<(), Status> {
        let (tenant, session) = (&envelope.tenant_id, &transcript.session);
        let record = self.store.load(tenant, &transcript.session_id).await?;
        if !awaits_a_grade(&record) {
            return Ok(());
        }
        let grade = async {
            let content = self.sessions.content(tenant, &session.content_id, session.content_version).await?;
            self.examine(tenant, &transcript, &content, Vec::new(), Opinion::Wanted).await
        };
        self.conclude(record, &envelope, grade.await).await.map(drop)
    }

    /// Records the grade, or parks the session if trying again would not help.
    async fn conclude(
        &self,
        mut record: Record,
        envelope: &Event,
        grade: Result<Grade, Status>,
    ) -> Result<Progress, Status> {
        let recorded = async {
            let grade = grade?;
            let first = |record: &Record| record.revise(grade.clone(), Why::SessionEnded, !grade.is_exam());
            self.record(&mut record, envelope, |record| if awaits_a_grade(record) { first(record) } else { Vec::new() })
                .await
        };
        match recorded.await {
            Err(status) if is_lasting(&status) => {
                let cause = clip(status.message(), MAX_CAUSE_BYTES);
                tracing::error!(
                    tenant = record.tenant,
                    session = record.session_id,
                    cause,
                    "a session cannot be graded"
                );
                let failed = Body::GradingFailed(GradingFailed { cause: cause.into() });
                let park = |record: &Record| awaits_a_grade(record).then(|| failed.clone()).into_iter().collect();
                self.record(&mut record, envelope, park).await?;
            }
            recorded => recorded?,
        }
        Ok(Progress::CaughtUp)
    }

    /// Appends what `decide` gives, if anything, and asks it again after losing a race.
    async fn record(
        &self,
        record: &mut Record,
        envelope: &Event,
        decide: impl Fn(&Record) -> Vec<Body>,
    ) -> Result<(), Status> {
        for _ in 0..TRIES {
            let bodies = decide(record);
            if bodies.is_empty() {
                return Ok(());
            }
            let flags = bodies.iter().filter(|body| matches!(body, Body::SafetyFlagListed(_))).count();
            let mut next = record.clone();
            let envelope = Event { time: Some(std::time::SystemTime::now().into()), ..envelope.clone() };
            let commit = append(Commit::default(), &mut next, &envelope, bodies)?;
            let wake = next.newest().and(next.session.as_ref()).map(|session| regrade::wake(&next.tenant, session));
            if self.store.write(wake.into_iter().fold(commit, Commit::and)).await? {
                metrics::counter!("meno_safety_flags_total").increment(flags as u64);
                *record = next;
                return Ok(());
            }
            *record = self.store.load(&record.tenant, &record.session_id).await?;
        }
        Err(Error::Conflict.into())
    }

    /// An ended session's events, ready to grade.
    pub(crate) async fn transcript(&self, tenant: &str, session_id: &str) -> Result<Transcript, Status> {
        read(self.sessions.events(tenant, session_id).await?)
    }
}

fn read(events: Vec<Event>) -> Result<Transcript, Status> {
    Transcript::read(events).map_err(|why| {
        let reason = match why {
            Ungradable::Open => Reason::SessionOpen,
            Ungradable::Newer => Reason::NewerData,
            Ungradable::Malformed(_) => Reason::GradeFailed,
        };
        reason.status(why.to_string())
    })
}

fn awaits_a_grade(record: &Record) -> bool {
    record.newest().is_none() && record.failure.as_ref().is_none_or(|failure| failure.retrying)
}

/// This service's own events go on in the trace of the session's newest one.
fn envelope(tenant: &str, events: &[Event]) -> Event {
    Event {
        tenant_id: tenant.into(),
        session: events.iter().find_map(|event| event.session.clone()),
        traceparent: events.last().map(|last| last.traceparent.clone()).unwrap_or_default(),
        ..Caller::new(tenant, Role::Service, "assessment").envelope()
    }
}

fn unlisted_flags(record: &Record, events: &[Event]) -> Vec<Body> {
    let body_at =
        |sequence| events.iter().find(|event| event.sequence == sequence).and_then(|event| event.body.as_ref());
    let flag = |event: &Event| {
        let Some(Body::SafetyFlagged(flagged)) = &event.body else { return None };
        let sequence = match body_at(flagged.turn_sequence) {
            Some(Body::TurnTaken(turn)) => turn.exchange_sequence,
            _ => event.sequence,
        };
        let learner_name = match body_at(1) {
            Some(Body::SessionStarted(started)) => started.learner_name.clone(),
            _ => String::new(),
        };
        let listed = Body::SafetyFlagListed(SafetyFlagListed { sequence, raise_time: event.time, learner_name });
        record.flags.iter().all(|flag| flag.sequence != sequence).then_some(listed)
    };
    events.iter().filter_map(flag).collect()
}

struct Listener {
    grader: Grader,
    name: &'static str,
    kind: &'static str,
}

#[async_trait]
impl Consumer for Listener {
    fn name(&self) -> &'static str {
        self.name
    }

    fn kind(&self) -> &'static str {
        self.kind
    }

    /// The message is only a reason to look: the events come from the database.
    async fn consume(&self, event: Event) -> Result<(), BusError> {
        let progress = self.grader.catch_up(&event.tenant_id, &event.stream_id).await;
        progress.map(drop).map_err(|status| status.message().into())
    }
}
