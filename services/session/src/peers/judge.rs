//! Asks verification what a message is.

use meno_problems::Problem;
use meno_proto::internal::v1::judge_service_client::JudgeServiceClient;
use meno_proto::internal::v1::{JudgeRequest, OpenKey};
use meno_proto::v1::{Judgement, OpenPrompt, PromptKind};
use meno_runtime::{Channel, peer_failure};
use tonic::Status;

use crate::prompts;

const PEER: &str = "verification";

pub struct Judge(JudgeServiceClient<Channel>);

pub struct Judged {
    pub judgement: Judgement,
    /// Whether it is of an answer to the problem, though one of its steps was open.
    pub of_item: bool,
}

impl Judge {
    pub fn new(channel: Channel) -> Self {
        Self(JudgeServiceClient::new(channel))
    }

    /// `behind` is the problem that `open` is a step or a teach-back of.
    pub async fn judge(
        &self,
        open: &OpenPrompt,
        behind: Option<&Problem>,
        message: &str,
        locale: &str,
    ) -> Result<Judged, Status> {
        let shown = open.prompt.clone().unwrap_or_default();
        let (question, item) = match behind {
            // An explanation is read against the problem that it explains.
            Some(problem) if shown.kind() == PromptKind::TeachBack => (problem.text.clone(), None),
            Some(problem) => {
                let key = Some(prompts::key_of(problem));
                (shown.text, Some(OpenKey { key_id: problem.id.clone(), question: problem.text.clone(), key }))
            }
            None => (shown.text, None),
        };
        let prompt = Some(OpenKey { key_id: open.question_id.clone(), question, key: open.key.clone() });
        let request = JudgeRequest { message: message.into(), locale: locale.into(), prompt, item };
        let response = self.0.clone().judge(request).await.map_err(|status| peer_failure(PEER, &status))?.into_inner();
        let judgement = response.judgement.ok_or_else(|| peer_failure(PEER, &Status::internal("no judgement")))?;
        Ok(Judged { judgement, of_item: response.of_item })
    }
}
