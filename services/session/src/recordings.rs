//! Keeps learners' audio, and sees that erasure leaves none.

use std::time::{Duration, SystemTime};

use bytes::Bytes;
use meno_eventlog::Stream;
use meno_proto::v1::Recording;
use meno_runtime::Reason;
use meno_speech::{ArchiveError, Container, Shelf};
use tonic::Status;
use uuid::Uuid;

use crate::Service;
use crate::state::State;
use crate::voice::failed;

const SWEEP_INTERVAL: Duration = Duration::from_secs(1);

impl Service {
    pub fn records(&self, tenant: &str) -> bool {
        self.speech.archive.is_some() && self.tenants.get(tenant).record_audio
    }

    /// It is there to read and to clear even once a tenant has stopped recording.
    pub fn shelf(&self, stream: &Stream) -> Option<Shelf<'_>> {
        Some(self.speech.archive.as_ref()?.shelf(&stream.tenant, &stream.id))
    }

    pub fn shelf_to_fill(&self, stream: &Stream) -> Option<Shelf<'_>> {
        self.shelf(stream).filter(|_| self.records(&stream.tenant))
    }

    /// Before its event is stored, so that no event links to nothing. A turn goes on without audio that cannot be kept.
    pub async fn keep(&self, state: &State, audio: &Bytes, container: Container) -> Option<Recording> {
        let shelf = self.shelf_to_fill(&state.setup.stream).filter(|_| state.floor.announced)?;
        let name = format!("{}.{}", Uuid::now_v7(), container.extension());
        shelf.put(&name, audio.clone()).await.inspect_err(|error| failed("recording", error)).ok()?;
        Some(Recording { name, media_type: container.media_type().into(), egress_id: String::new() })
    }

    /// For audio whose turn was not stored.
    pub async fn discard(&self, stream: &Stream, recording: &Recording) {
        if let Some(shelf) = self.shelf(stream)
            && let Err(error) = shelf.remove(&recording.name).await
        {
            failed("recording", &error);
        }
    }

    pub async fn clear_recordings(&self, stream: &Stream) -> Result<(), Status> {
        let Some(shelf) = self.shelf(stream) else { return Ok(()) };
        shelf.clear().await.map_err(|error| unavailable(&error))
    }

    /// A turn or an Egress that was under way may write after an erasure, so an erased session's shelf is cleared
    /// again and again for a while. Runs until it is dropped.
    pub async fn sweep_recordings_forever(&self) {
        loop {
            tokio::time::sleep(SWEEP_INTERVAL).await;
            let now = SystemTime::now();
            for erased in self.store.erased_shelves.due(now).await.unwrap_or_default() {
                if self.clear_recordings(&erased.stream).await.is_err()
                    || self.store.erased_shelves.cleared(&erased, now).await.is_err()
                {
                    break;
                }
            }
        }
    }
}

pub fn unavailable(error: &ArchiveError) -> Status {
    failed("recording", error);
    Reason::StoreUnavailable.status("the store of recordings cannot be reached; try again")
}
