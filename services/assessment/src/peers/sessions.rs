//! The session service: its log, its content and its accounts.

use meno_eventlog::{Error, Page};
use meno_proto::internal::v1::account_service_client::AccountServiceClient;
use meno_proto::internal::v1::library_service_client::LibraryServiceClient;
use meno_proto::internal::v1::session_log_service_client::SessionLogServiceClient;
use meno_proto::internal::v1::{
    ChargeRequest, ContentName, EraseSessionsRequest, FeedEvent, HasEndedRequest, LearnerName,
    ListLearnerSessionsRequest, ListUnseenRequest, MarkSeenRequest, ReadContentRequest, ReadContentResponse,
    ReadFeedRequest, ReadStreamRequest, ReadStreamResponse, SessionName, Unseen,
};
use meno_proto::v1::event::Body;
use meno_proto::v1::{Event, ModelUse, SessionRef};
use meno_runtime::{Channel, Reason, id};
use prost::Message;
use tonic::Status;

/// Content with its keys can be many times the size of its source.
const MAX_CONTENT_BYTES: usize = 512 << 20;

/// One version, with its keys.
pub type Content = ReadContentResponse;

pub struct Sessions {
    log: SessionLogServiceClient<Channel>,
    library: LibraryServiceClient<Channel>,
    accounts: AccountServiceClient<Channel>,
}

impl Sessions {
    pub fn new(channel: Channel) -> Self {
        Self {
            log: SessionLogServiceClient::new(channel.clone()),
            library: LibraryServiceClient::new(channel.clone()).max_decoding_message_size(MAX_CONTENT_BYTES),
            accounts: AccountServiceClient::new(channel),
        }
    }

    pub async fn events(&self, tenant: &str, session_id: &str) -> Result<Vec<Event>, Status> {
        let mut events: Vec<Event> = Vec::new();
        loop {
            let page = self.page(tenant, session_id, events.last().map_or(0, |last| last.sequence)).await?;
            events.extend(page.events);
            if !page.more {
                return Ok(events);
            }
        }
    }

    /// Whose session it is, and whether it has ended.
    pub async fn glance(&self, tenant: &str, session_id: &str) -> Result<(SessionRef, bool), Status> {
        let page = self.page(tenant, session_id, 0).await?;
        let ended = if page.more {
            let request = HasEndedRequest { session: Some(name(tenant, session_id)) };
            self.log.clone().has_ended(request).await?.get_ref().ended
        } else {
            page.events.iter().any(|event| matches!(event.body, Some(Body::SessionEnded(_))))
        };
        Ok((page.events.into_iter().find_map(|event| event.session).unwrap_or_default(), ended))
    }

    /// An erased session is not found, like one that never was.
    async fn page(&self, tenant: &str, session_id: &str, after_sequence: u32) -> Result<Page, Status> {
        let request = ReadStreamRequest { session: Some(name(tenant, session_id)), after_sequence };
        let ReadStreamResponse { events, more } = self.log.clone().read_stream(request).await?.into_inner();
        let events = events.iter().map(|encoded| Event::decode(encoded.as_slice()).map_err(Error::Corrupt));
        let events = events.collect::<Result<Vec<_>, _>>()?;
        if events.iter().any(|event| event.body.is_none()) {
            return Err(Reason::NewerData.status("a newer version of Meno wrote this session; try again"));
        }
        let erased = events.iter().any(|event| matches!(event.body, Some(Body::SessionErased(_))));
        if erased || (after_sequence == 0 && events.is_empty()) {
            return Err(id::no_such_session());
        }
        Ok(Page { events, more })
    }

    pub async fn unseen(&self, after: Option<SessionName>) -> Result<Vec<Unseen>, Status> {
        Ok(self.log.clone().list_unseen(ListUnseenRequest { after }).await?.into_inner().sessions)
    }

    pub async fn mark_seen(&self, sessions: Vec<Unseen>) -> Result<(), Status> {
        self.log.clone().mark_seen(MarkSeenRequest { sessions }).await.map(drop)
    }

    pub async fn of_learner(&self, learner: &LearnerName, before: Option<String>) -> Result<Vec<String>, Status> {
        let request = ListLearnerSessionsRequest { learner: Some(learner.clone()), before };
        Ok(self.log.clone().list_learner_sessions(request).await?.into_inner().session_ids)
    }

    /// Erases some of a learner's sessions, and names them.
    pub async fn erase(&self, learner: &LearnerName, envelope: Event) -> Result<Vec<String>, Status> {
        let request = EraseSessionsRequest { learner: Some(learner.clone()), envelope: Some(envelope) };
        Ok(self.log.clone().erase_sessions(request).await?.into_inner().session_ids)
    }

    pub async fn feed(&self, tenant: &str, after: &str) -> Result<Vec<FeedEvent>, Status> {
        let request = ReadFeedRequest { tenant_id: tenant.into(), after: after.into() };
        Ok(self.log.clone().read_feed(request).await?.into_inner().events)
    }

    /// Version zero means the newest.
    pub async fn content(&self, tenant: &str, content_id: &str, version: u32) -> Result<Content, Status> {
        let content = Some(ContentName { tenant_id: tenant.into(), content_id: content_id.into(), version });
        Ok(self.library.clone().read_content(ReadContentRequest { content }).await?.into_inner())
    }

    /// Says whether the tenant is now over its budget.
    pub async fn charge(&self, tenant: &str, uses: Vec<ModelUse>) -> Result<bool, Status> {
        Ok(self.accounts.clone().charge(ChargeRequest { tenant_id: tenant.into(), uses }).await?.get_ref().over_budget)
    }
}

fn name(tenant: &str, session_id: &str) -> SessionName {
    SessionName { tenant_id: tenant.into(), session_id: session_id.into() }
}
