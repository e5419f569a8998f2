//! `ListSessions`.

use futures::{StreamExt, TryStreamExt, stream};
use meno_proto::v1::{self, ListSessionsRequest, ListSessionsResponse};
use meno_runtime::page::{self, Tokens};
use meno_runtime::{Caller, Reason, Role, id};
use prost::Message;
use tonic::Status;
use uuid::Uuid;

use crate::access::given;
use crate::store::Filter;
use crate::{Service, store};

/// Leaves connections free for turns.
const PARALLEL_LOADS: usize = 3;

impl Service {
    pub async fn list_sessions(
        &self,
        caller: &Caller,
        request: ListSessionsRequest,
    ) -> Result<ListSessionsResponse, Status> {
        let (tenant, filter) = (caller.tenant.as_str(), filter(caller, &request)?);
        let query = ListSessionsRequest { page_size: 0, page_token: String::new(), ..request.clone() };
        let tokens = Tokens::new(&[b"ListSessions", tenant.as_bytes(), &query.encode_to_vec()]);
        let before = tokens.read::<Uuid>(&request.page_token)?.map(|id| id.to_string());
        let size = page::size(request.page_size, 50, 200);

        let mut ids = self.store.index.list(tenant, &filter, before.as_deref(), size + 1).await?;
        let more = ids.len() > size as usize;
        ids.truncate(size as usize);
        let next_page_token = ids.last().filter(|_| more).map(|last| tokens.write(last)).unwrap_or_default();

        let view = |id: String| async move {
            match self.store.load(&store::stream(tenant, &id)?).await {
                // It has been erased since it was listed.
                Err(status) if Reason::SessionNotFound.caused(&status) => Ok(None),
                loaded => loaded.map(|state| Some(state.view())),
            }
        };
        let sessions: Vec<_> = stream::iter(ids).map(view).buffered(PARALLEL_LOADS).try_collect().await?;
        Ok(ListSessionsResponse { sessions: sessions.into_iter().flatten().collect(), next_page_token })
    }
}

fn filter<'a>(caller: &'a Caller, request: &'a ListSessionsRequest) -> Result<Filter<'a>, Status> {
    let content_id = caller.confine_content(given(&request.content_id))?;
    if let Some(content_id) = content_id {
        id::check_well_formed("content_id", content_id)?;
    }
    let status = v1::Status::try_from(request.status)
        .map_err(|_| Reason::InvalidField.field("status", "is not a known status"))?;
    Ok(Filter {
        learner_id: caller.confine_learner(given(&request.learner_id))?,
        content_id,
        context_id: caller.confine_context(request.context_id.as_deref())?,
        preview: (caller.role == Role::Learner).then_some(false),
        status: Some(status).filter(|&status| status != v1::Status::Unspecified),
    })
}
