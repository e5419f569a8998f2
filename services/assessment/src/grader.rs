//! Grades a session once, however often it is asked to.

use async_trait::async_trait;
use meno_eventlog::{BusError, Commit, Consumer, Error, Log, Sql, Stream};
use meno_proto::Source;
use meno_proto::internal::v1::SessionName;
use meno_proto::v1::event::Body;
use meno_proto::v1::{Assessment, Event, GradeRecorded, GradeReleased};
use meno_runtime::{Caller, Channel, Reason, Role};
use tonic::Status;

use crate::grade::{Ungradable, grade};
use crate::sessions::Sessions;

#[derive(Clone)]
pub struct Grader {
    pub(crate) log: Log,
    pub(crate) sessions: Sessions,
}

pub(crate) fn stream(session: &SessionName) -> Stream {
    Stream::new(Source::Assessment, &session.tenant_id, &session.session_id)
}

impl Grader {
    /// `sessions` leads to the session service.
    pub fn new(log: Log, sessions: Channel) -> Self {
        Self { log, sessions: Sessions::new(sessions) }
    }

    /// Says whether the session now has a grade. An error is worth another try.
    pub(crate) async fn grade(&self, session: &SessionName) -> Result<bool, Status> {
        if self.log.head(&stream(session)).await? > 0 {
            return Ok(true);
        }
        let events = self.sessions.events(session).await?;
        let cause = match grade(&events) {
            Ok(assessment) => match self.record(session, assessment, events.last()).await {
                // A conflict means that another consumer or sweep has just graded it.
                Ok(()) | Err(Error::Conflict) => return Ok(true),
                Err(error @ Error::TooLarge(_)) => error.to_string(),
                Err(error) => return Err(error.into()),
            },
            Err(Ungradable::Open) => return Ok(false),
            Err(newer @ Ungradable::Newer) => return Err(Reason::NewerData.status(newer.to_string())),
            Err(malformed @ Ungradable::Malformed(_)) => malformed.to_string(),
        };
        self.park(session, &cause).await?;
        Ok(false)
    }

    /// The grade of a lesson or a problem set needs no review, so it is released as it is recorded.
    async fn record(&self, session: &SessionName, assessment: Assessment, ended: Option<&Event>) -> Result<(), Error> {
        let caller = Caller {
            tenant: session.tenant_id.clone(),
            role: Role::Service,
            subject: "assessment".into(),
            traceparent: ended.map(|ended| ended.traceparent.clone()).unwrap_or_default(),
        };
        let shared = Event { session: ended.and_then(|ended| ended.session.clone()), ..caller.envelope() };
        let bodies = [
            Body::GradeRecorded(GradeRecorded { assessment: Some(assessment.clone()) }),
            Body::GradeReleased(GradeReleased { assessment: Some(assessment) }),
        ];
        self.log.write(Commit::default().append(&stream(session).events(0, &shared, bodies))?).await
    }

    async fn park(&self, session: &SessionName, cause: &str) -> Result<(), Error> {
        let insert =
            Sql::new("INSERT INTO failures (tenant, session_id, cause) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING");
        if self.log.database().execute(insert.bind(&session.tenant_id).bind(&session.session_id).bind(cause)).await? > 0
        {
            tracing::error!(
                tenant = session.tenant_id,
                session = session.session_id,
                cause,
                "a session cannot be graded"
            );
        }
        Ok(())
    }

    /// Why a session that has no grade could not be given one.
    pub(crate) async fn failure(&self, session: &SessionName) -> Result<Option<String>, Error> {
        let query = Sql::new("SELECT cause FROM failures WHERE tenant = $1 AND session_id = $2");
        let row = self.log.database().fetch_first(query.bind(&session.tenant_id).bind(&session.session_id)).await?;
        Ok(row.map(|(cause,)| cause))
    }
}

#[async_trait]
impl Consumer for Grader {
    fn name(&self) -> &'static str {
        "meno-assessment"
    }

    fn kind(&self) -> &'static str {
        "session_ended"
    }

    /// The message is only a reason to look: the events come from the database.
    async fn consume(&self, event: Event) -> Result<(), BusError> {
        match self.grade(&SessionName { tenant_id: event.tenant_id, session_id: event.stream_id }).await {
            Err(status) if !Reason::SessionNotFound.caused(&status) => Err(status.message().into()),
            _ => Ok(()),
        }
    }
}
