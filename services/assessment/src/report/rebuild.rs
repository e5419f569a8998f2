//! Writes the tables afresh from the streams.

use meno_eventlog::{Error, Sql};
use meno_proto::v1::{RebuildReportsRequest, RebuildReportsResponse};
use meno_runtime::page::Tokens;
use meno_runtime::{Caller, Reason};
use tonic::Status;

use crate::Service;
use crate::store::{TRIES, cut};

const PAGE: u32 = 100;

impl Service {
    pub(crate) async fn rebuild(
        &self,
        caller: &Caller,
        request: RebuildReportsRequest,
    ) -> Result<RebuildReportsResponse, Status> {
        let tokens = Tokens::new(&[b"rebuild", caller.tenant.as_bytes()]);
        let query = (Sql::new("SELECT stream_id FROM streams WHERE tenant = $1 AND sequence > 0").bind(&caller.tenant))
            .push_some("AND stream_id >", tokens.read::<String>(&request.page_token)?)
            .push("ORDER BY stream_id LIMIT", PAGE + 1);
        let mut streams: Vec<(String,)> = self.store.database().fetch(query).await?;
        let next = cut(&mut streams, PAGE).map(|(last,)| tokens.write(last));
        let mut sessions = 0;
        for (session_id,) in &streams {
            match self.rebuild_session(caller, session_id).await {
                Ok(()) => sessions += 1,
                // It is erased, or is not this caller's to see.
                Err(status) if Reason::SessionNotFound.caused(&status) => {}
                Err(status) => return Err(status),
            }
        }
        Ok(RebuildReportsResponse { sessions, next_page_token: next.unwrap_or_default() })
    }

    async fn rebuild_session(&self, caller: &Caller, session_id: &str) -> Result<(), Status> {
        for _ in 0..TRIES {
            if self.store.rebuild(&self.store.load_for(caller, session_id).await?).await? {
                return Ok(());
            }
        }
        Err(Error::Conflict.into())
    }
}
