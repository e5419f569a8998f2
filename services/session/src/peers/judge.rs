//! Asks verification what a message is.

use meno_content::objective::Objective;
use meno_problems::Problem;
use meno_proto::internal::v1::judge_service_client::JudgeServiceClient;
use meno_proto::internal::v1::{Allowance, JudgeExamRequest, JudgeRequest, OpenKey, PrepareJudgeRequest};
use meno_proto::v1::{Judgement, ModelUse, Observation, OpenPrompt, PromptKind};
use meno_runtime::{Channel, peer_failure};
use tonic::Status;

use crate::{prompts, rubric};

const PEER: &str = "verification";

pub struct Judge(JudgeServiceClient<Channel>);

#[derive(Default)]
pub struct Judged {
    pub judgement: Judgement,
    /// Whether it is of an answer to the problem, though one of its steps was open.
    pub of_item: bool,
    /// In an exam.
    pub observation: Observation,
    pub model_uses: Vec<ModelUse>,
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
        allowance: Option<Allowance>,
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
        let request = JudgeRequest { message: message.into(), locale: locale.into(), prompt, item, allowance };
        let response = self.0.clone().judge(request).await.map_err(|status| peer_failure(PEER, &status))?.into_inner();
        let judgement = whole(response.judgement)?;
        Ok(Judged { judgement, of_item: response.of_item, model_uses: response.model_uses, ..Judged::default() })
    }

    /// `supplied` is what the proctor has asked so far.
    pub async fn judge_exam(
        &self,
        objective: &Objective,
        supplied: Vec<String>,
        open: &OpenPrompt,
        message: &str,
        allowance: Option<Allowance>,
    ) -> Result<Judged, Status> {
        let question = open.prompt.clone().unwrap_or_default().text;
        let rubric = Some(rubric::with_examples(objective));
        let request =
            JudgeExamRequest { rubric, question, message: message.into(), supplied, allowance, is_turn: true };
        let response =
            self.0.clone().judge_exam(request).await.map_err(|status| peer_failure(PEER, &status))?.into_inner();
        let (judgement, observation) = (whole(response.judgement)?, whole(response.observation)?);
        Ok(Judged { judgement, observation, model_uses: response.model_uses, of_item: false })
    }

    /// Waits for the local judge, so that no exam waits for it halfway. One that cannot be had leaves it to rules.
    pub async fn prepare(&self) -> Result<(), Status> {
        loop {
            let response = self.0.clone().prepare_judge(PrepareJudgeRequest {}).await;
            if !response.map_err(|status| peer_failure(PEER, &status))?.get_ref().loading {
                return Ok(());
            }
        }
    }
}

fn whole<T>(part: Option<T>) -> Result<T, Status> {
    part.ok_or_else(|| peer_failure(PEER, &Status::internal("an incomplete judgement")))
}
