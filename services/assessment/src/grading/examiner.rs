//! Has an exam's answers judged again, apart from the conversation, and grades what was found.

use meno_proto::internal::v1::{ExamAnswer, SecondOpinionResponse};
use meno_proto::v1::{Adjustment, Intent, Method, Rubric};
use tonic::Status;

use crate::Service;
use crate::grade::exam::{self, Answer, Reading};
use crate::grade::{Grade, Transcript, Turn};
use crate::peers::Content;

/// Whether to ask for a second opinion, which costs tokens and changes no score.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Opinion {
    Wanted,
    NotWanted,
}

impl Service {
    /// `content` is the version that the transcript's rubric came from.
    pub(crate) async fn examine(
        &self,
        tenant: &str,
        transcript: &Transcript,
        content: &Content,
        adjustments: Vec<Adjustment>,
        opinion: Opinion,
    ) -> Result<Grade, Status> {
        let has_judge = self.judge.prepare().await?;
        let (rubric, examples) = self.with_examples(tenant, transcript, content).await?;

        let mut answers = Vec::new();
        for turn in transcript.turns.iter().filter(|turn| !turn.text.trim().is_empty()) {
            let supplied = transcript.prompts.iter().take(turn.prompts_seen).map(exam::supplied).collect();
            let judged = self.judge.exam_answer(&rubric, exchange(transcript, turn), supplied).await?;
            let (judgement, observation) =
                (judged.judgement.unwrap_or_default(), judged.observation.unwrap_or_default());
            if judgement.intent() != Intent::Distress {
                answers.push(Answer { turn, judgement, observation });
            }
        }
        // The replica that judged an answer need not be the one that said it was ready.
        let by_rules =
            |answer: &Answer| !answer.judgement.findings.is_empty() && answer.judgement.method() == Method::Rules;
        let rules_alone = !has_judge || answers.iter().any(by_rules);

        let second = if opinion == Opinion::Wanted && !answers.is_empty() {
            let exchanges = answers.iter().map(|answer| exchange(transcript, answer.turn)).collect();
            self.second_opinion(tenant, &transcript.rubric, exchanges).await?
        } else {
            SecondOpinionResponse::default()
        };
        let reading = Reading { answers, rules_alone, second_opinion: second.findings };
        let mut grade = exam::grade(transcript, &reading, adjustments);
        (grade.basis.examples, grade.basis.model_uses) = (examples, second.model_uses);
        Ok(grade)
    }

    /// A grade does not wait for an opinion that cannot be had, and none is asked for twice.
    async fn second_opinion(
        &self,
        tenant: &str,
        rubric: &Rubric,
        answers: Vec<ExamAnswer>,
    ) -> Result<SecondOpinionResponse, Status> {
        let over_budget = self.sessions.charge(tenant, Vec::new()).await?;
        let opinion = self.judge.second_opinion(rubric, answers, over_budget).await.unwrap_or_else(|status| {
            tracing::warn!(tenant, error = status.message(), "an exam is graded without a second opinion");
            SecondOpinionResponse::default()
        });
        if !opinion.model_uses.is_empty()
            && let Err(status) = self.sessions.charge(tenant, opinion.model_uses.clone()).await
        {
            tracing::warn!(tenant, error = status.message(), "a second opinion is missing from the tenant's usage");
        }
        Ok(opinion)
    }
}

fn exchange(transcript: &Transcript, turn: &Turn) -> ExamAnswer {
    let shown = transcript.open_at(turn).and_then(|open| open.prompt.as_ref());
    ExamAnswer { question: shown.map(|shown| shown.text.clone()).unwrap_or_default(), message: turn.text.clone() }
}
