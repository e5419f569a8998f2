//! `meno.internal.v1.GenerationService`.

use meno_proto::internal::v1::generation_service_server::GenerationService;
use meno_proto::internal::v1::{WordReplyRequest, WordReplyResponse};
use meno_runtime::Reason;
use tonic::{Request, Response, Status};

use crate::reply;
use crate::voice::{Voices, WordingError};

pub struct GenerationApi {
    voices: Voices,
}

impl GenerationApi {
    pub fn new() -> Result<Self, WordingError> {
        Ok(Self { voices: Voices::built_in()? })
    }
}

#[tonic::async_trait]
impl GenerationService for GenerationApi {
    async fn word_reply(&self, request: Request<WordReplyRequest>) -> Result<Response<WordReplyResponse>, Status> {
        let response = reply::word(&self.voices, request.get_ref());
        response.map(Response::new).map_err(|error| Reason::Internal.status(error.to_string()))
    }
}
