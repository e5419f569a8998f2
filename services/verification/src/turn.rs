//! A turn of a lesson or a problem set, where rules were unsure of it: the local judge, and then a language model.

use std::time::Duration;

use meno_judge::{LocalJudge, Opinion};
use meno_llm::Budget;
use meno_proto::internal::v1::{JudgeRequest, JudgeResponse};
use meno_proto::v1::{Intent, Judgement, Verdict};
use tokio::time::timeout;

use crate::{
    free_text::{Audience, Unsettled},
    language::{self, Reader, Setting},
    open_keys,
};

/// A download or a load goes on in the background, and rules judge meanwhile.
const LOAD_WAIT: Duration = Duration::from_secs(1);

pub struct Turn {
    request: JudgeRequest,
    response: JudgeResponse,
    unsettled: Option<Unsettled>,
}

impl Turn {
    pub fn by_rules(request: JudgeRequest) -> Result<Self, crate::KeyError> {
        let response = open_keys::judge(&request)?;
        let asked = request.prompt.as_ref().and_then(|prompt| open_keys::asked(prompt, &request));
        let open = asked.zip(response.judgement.as_ref()).filter(|_| !response.of_item);
        let unsettled = open.and_then(|(asked, judgement)| Unsettled::new(&asked, &request.message, judgement));
        Ok(Self { request, response, unsettled })
    }

    /// Whatever fails, the judgement so far stands.
    pub async fn refine(mut self, judge: &LocalJudge, reader: Option<(&Reader, Budget)>) -> JudgeResponse {
        let opinion = self.ask_local_judge(judge).await;
        if let Some((reader, budget)) = reader {
            self.ask_language_model(reader, opinion.as_ref(), budget).await;
        }
        self.response
    }

    async fn ask_local_judge(&mut self, judge: &LocalJudge) -> Option<Opinion> {
        let unsettled = self.unsettled.as_ref()?;
        let ready = timeout(LOAD_WAIT, judge.prepare()).await.ok()?.ok()?;
        let opinion = ready.judge(unsettled.case.clone()).await.ok()?;
        let judgement = unsettled.judgement(&opinion, ready.version(), Audience::Learner);
        // A request that rules saw is of more use to the learner than no verdict.
        let is_request = self.response.judgement.as_ref().is_some_and(|it| it.intent() != Intent::Answer);
        if !is_request || judgement.verdict() == Verdict::Correct {
            self.replace(judgement);
        }
        Some(opinion)
    }

    async fn ask_language_model(&mut self, reader: &Reader, opinion: Option<&Opinion>, budget: Budget) {
        let (request, message) = (&self.request, &self.request.message);
        let Some((judgement, prompt)) = self.response.judgement.as_ref().zip(request.prompt.as_ref()) else { return };
        let answer =
            self.unsettled.as_ref().filter(|it| judgement.verdict() == Verdict::Undecided && it.may_be_charged());
        let asked = match answer {
            Some(answer) => reader.settle(answer, opinion, budget).await,
            None if language::is_unsure(judgement, message) => {
                let (key, is_off_topic) = (open_keys::asked(prompt, request), judgement.intent() == Intent::OffTopic);
                reader.extract(&prompt.question, message, Setting::Lesson { key, is_off_topic }, budget).await
            }
            None => return,
        };
        self.response.model_uses.push(asked.used);
        if let Some(judgement) = asked.reply.flatten() {
            self.replace(judgement);
        }
    }

    /// The first finding, where there are any, is the prompt's.
    fn replace(&mut self, judgement: Judgement) {
        let mut findings = self.response.judgement.take().map(|it| it.findings).unwrap_or_default();
        if let Some(finding) = findings.first_mut() {
            (finding.verdict, finding.confidence) = (judgement.verdict, judgement.confidence);
        }
        self.response.judgement = Some(Judgement { findings, ..judgement });
    }
}
