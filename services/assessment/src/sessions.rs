//! The session service's log, as this service reaches it.

use meno_proto::internal::v1::session_log_service_client::SessionLogServiceClient;
use meno_proto::internal::v1::{
    HasEndedRequest, ListUngradedRequest, MarkGradedRequest, ReadStreamRequest, SessionName,
};
use meno_proto::v1::Event;
use meno_runtime::Channel;
use tonic::Status;

#[derive(Clone)]
pub struct Sessions(SessionLogServiceClient<Channel>);

impl Sessions {
    pub fn new(channel: Channel) -> Self {
        Self(SessionLogServiceClient::new(channel))
    }

    pub async fn events(&self, session: &SessionName) -> Result<Vec<Event>, Status> {
        let mut events: Vec<Event> = Vec::new();
        loop {
            let after_sequence = events.last().map_or(0, |last| last.sequence);
            let request = ReadStreamRequest { session: Some(session.clone()), after_sequence };
            let page = self.0.clone().read_stream(request).await?.into_inner();
            events.extend(page.events);
            if !page.more {
                return Ok(events);
            }
        }
    }

    pub async fn has_ended(&self, session: &SessionName) -> Result<bool, Status> {
        Ok(self.0.clone().has_ended(HasEndedRequest { session: Some(session.clone()) }).await?.get_ref().ended)
    }

    pub async fn ungraded(&self, after: Option<SessionName>) -> Result<Vec<SessionName>, Status> {
        Ok(self.0.clone().list_ungraded(ListUngradedRequest { after }).await?.into_inner().sessions)
    }

    pub async fn mark_graded(&self, sessions: Vec<SessionName>) -> Result<(), Status> {
        self.0.clone().mark_graded(MarkGradedRequest { sessions }).await.map(drop)
    }
}
