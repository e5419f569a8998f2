//! Asks verification what a message is.

use meno_proto::v1::verification_service_client::VerificationServiceClient;
use meno_proto::v1::{Judgement, OpenPrompt, VerifyRequest};
use meno_runtime::{Channel, peer_failure};
use tonic::Status;

const PEER: &str = "verification";

pub struct Judge(VerificationServiceClient<Channel>);

impl Judge {
    pub fn new(channel: Channel) -> Self {
        Self(VerificationServiceClient::new(channel))
    }

    pub async fn judge(&self, open: &OpenPrompt, message: &str, locale: &str) -> Result<Judgement, Status> {
        let request = VerifyRequest {
            question: open.prompt.as_ref().map(|prompt| prompt.text.clone()).unwrap_or_default(),
            key: open.key.clone(),
            message: message.into(),
            locale: locale.into(),
            subject: String::new(),
        };
        let response = self.0.clone().verify(request).await.map_err(|status| peer_failure(PEER, &status))?;
        response.into_inner().judgement.ok_or_else(|| peer_failure(PEER, &Status::internal("no judgement")))
    }
}
