//! The verification service. Only a second opinion has an allowance, so no language model ever decides a score here.

use std::time::Duration;

use meno_proto::internal::v1::judge_service_client::JudgeServiceClient;
use meno_proto::internal::v1::{
    Allowance, ExamAnswer, JudgeExamRequest, JudgeExamResponse, JudgeRequest, JudgeResponse, OpenKey,
    PrepareJudgeRequest, SecondOpinionRequest, SecondOpinionResponse,
};
use meno_proto::v1::{OpenPrompt, Rubric};
use meno_runtime::Channel;
use tokio::sync::Semaphore;
use tonic::Status;

const SECOND_OPINION_MS: u32 = 90_000;
/// How long a language model may take over a whole exam.
pub const SECOND_OPINION_TIME: Duration = Duration::from_millis(SECOND_OPINION_MS as u64);
const ASK_AGAIN_AFTER: Duration = Duration::from_millis(250);

pub struct Judge {
    client: JudgeServiceClient<Channel>,
    /// Learners who are in an exam share the local judge, so grading keeps at most one answer ahead of theirs.
    one_at_a_time: Semaphore,
}

impl Judge {
    pub fn new(channel: Channel) -> Self {
        Self { client: JudgeServiceClient::new(channel), one_at_a_time: Semaphore::new(1) }
    }

    /// Waits for the local judge, and says whether there is one.
    pub async fn prepare(&self) -> Result<bool, Status> {
        loop {
            let response = self.client.clone().prepare_judge(PrepareJudgeRequest {}).await?.into_inner();
            if !response.loading {
                return Ok(response.problem.is_empty());
            }
            tokio::time::sleep(ASK_AGAIN_AFTER).await;
        }
    }

    /// `problem` is what `prompt` is a step of.
    pub async fn answer(
        &self,
        message: &str,
        locale: &str,
        prompt: &OpenPrompt,
        problem: Option<&OpenPrompt>,
    ) -> Result<JudgeResponse, Status> {
        let open_key = |open: &OpenPrompt| OpenKey {
            key_id: open.question_id.clone(),
            question: open.prompt.as_ref().map(|shown| shown.text.clone()).unwrap_or_default(),
            key: open.key.clone(),
        };
        let (prompt, item) = (Some(open_key(prompt)), problem.map(open_key));
        let request = JudgeRequest { message: message.into(), locale: locale.into(), prompt, item, allowance: None };
        Ok(self.client.clone().judge(request).await?.into_inner())
    }

    pub async fn exam_answer(
        &self,
        rubric: &Rubric,
        ExamAnswer { question, message }: ExamAnswer,
        supplied: Vec<String>,
    ) -> Result<JudgeExamResponse, Status> {
        let _turn = self.one_at_a_time.acquire().await;
        let request =
            JudgeExamRequest { rubric: Some(rubric.clone()), question, message, supplied, ..Default::default() };
        Ok(self.client.clone().judge_exam(request).await?.into_inner())
    }

    pub async fn second_opinion(
        &self,
        rubric: &Rubric,
        answers: Vec<ExamAnswer>,
        over_budget: bool,
    ) -> Result<SecondOpinionResponse, Status> {
        let allowance = Some(Allowance { time_ms: SECOND_OPINION_MS, over_budget });
        let request = SecondOpinionRequest { rubric: Some(rubric.clone()), answers, allowance };
        Ok(self.client.clone().second_opinion(request).await?.into_inner())
    }
}
