//! Erases a learner: first in the session service, so that nothing can be graded again, and then here.

use meno_eventlog::Sql;
use meno_proto::internal::v1::LearnerName;
use meno_runtime::{Caller, Reason, peer_failure};
use tonic::Status;

use crate::Service;
use crate::record::Record;
use crate::store::{every_row, stream};

impl Service {
    /// If this is cut short, the sweep finishes the sessions that it had reached.
    pub(super) async fn erase_learner(&self, caller: &Caller, learner: LearnerName) -> Result<u32, Status> {
        let mut count = 0;
        loop {
            let erased = self.sessions.erase(&learner, caller.envelope()).await;
            let erased = erased.map_err(|status| peer_failure("session", &status))?;
            if erased.is_empty() {
                break;
            }
            for session_id in erased {
                self.erase_session(caller, &session_id).await?;
                count += 1;
            }
        }
        // So that a second call does not return before the sweep has finished what the first one left.
        for session_id in self.graded_but_erased(&learner).await? {
            self.erase_session(caller, &session_id).await?;
        }
        Ok(count)
    }

    /// It marks even a stream that has no events, which is what refuses a grade that is on its way.
    pub(crate) async fn erase_session(&self, caller: &Caller, session_id: &str) -> Result<(), Status> {
        let record = Record::new(&caller.tenant, session_id);
        self.store.log.erase(&stream(&record), &caller.envelope(), every_row(&record)).await?;
        Ok(())
    }

    async fn graded_but_erased(&self, learner: &LearnerName) -> Result<Vec<String>, Status> {
        let query = Sql::new(
            "SELECT session_id FROM grades WHERE tenant = $1 AND learner_id = $2
             UNION SELECT session_id FROM flags WHERE tenant = $1 AND learner_id = $2
             UNION SELECT session_id FROM failures WHERE tenant = $1 AND learner_id = $2",
        );
        let rows: Vec<(String,)> =
            self.store.database().fetch(query.bind(&learner.tenant_id).bind(learner.learner_id.as_bytes())).await?;
        let mut erased = Vec::new();
        for (session_id,) in rows {
            match self.sessions.glance(&learner.tenant_id, &session_id).await {
                Err(status) if Reason::SessionNotFound.caused(&status) => erased.push(session_id),
                Err(status) => return Err(peer_failure("session", &status)),
                Ok(_) => {}
            }
        }
        Ok(erased)
    }
}
