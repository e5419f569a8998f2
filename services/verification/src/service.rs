//! `meno.v1.VerificationService`, and the internal `JudgeService`.

use std::{sync::Arc, time::Duration};

use meno_judge::{LocalJudge, Unavailable};
use meno_llm::{Budget, Llm, PromptError};
use meno_proto::internal::v1::judge_service_server::JudgeService;
use meno_proto::internal::v1::{
    Allowance, JudgeExamRequest, JudgeExamResponse, JudgeRequest, JudgeResponse, PrepareJudgeRequest,
    PrepareJudgeResponse, SecondOpinionRequest, SecondOpinionResponse,
};
use meno_proto::v1::answer_key::Kind;
use meno_proto::v1::verification_service_server::VerificationService;
use meno_proto::v1::{AnswerKey, Observation, VerifyRequest, VerifyResponse};
use meno_runtime::{Limits, Reason, off_thread};
use prost::Message;
use tokio::time::timeout;
use tonic::{Request, Response, Status};

use crate::{
    Asked, KeyError,
    exam::{Evidence, Exam, Purpose},
    free_text::{Audience, Unsettled},
    judge,
    language::{Reader, Setting},
    turn::Turn,
};

/// With the limit on a message, these bound the work of one call.
const MAX_QUESTION_AND_KEY_BYTES: usize = 64 << 10;
const MAX_EXAMPLES_BYTES: usize = 256 << 10;
/// Up to these sizes, and short of algebra and references, judging is about as quick as moving to another thread.
const QUICK_MESSAGE_BYTES: usize = 80;
const QUICK_REQUEST_BYTES: usize = 1 << 10;
/// A caller that wants to wait longer calls again.
const PREPARE_WAIT: Duration = Duration::from_secs(2);

pub struct Config {
    pub limits: Limits,
    pub judge: LocalJudge,
    pub llm: Option<Llm>,
}

#[derive(Clone)]
pub struct VerificationApi {
    limits: Limits,
    judge: LocalJudge,
    reader: Option<Arc<Reader>>,
}

impl VerificationApi {
    pub fn new(Config { limits, judge, llm }: Config) -> Result<Self, PromptError> {
        Ok(Self { limits, judge, reader: llm.map(Reader::new).transpose()?.map(Arc::new) })
    }

    /// The allowance's time runs from this call.
    fn reader(&self, allowance: Option<&Allowance>) -> Option<(&Reader, Budget)> {
        self.reader.as_deref().zip(Budget::of(allowance))
    }

    /// None where rules judge alone. A judge that has loaded and then fails is an error, since a retry will do better.
    async fn evidence(&self, exam: &Arc<Exam>, purpose: Purpose) -> Result<Option<Evidence>, Status> {
        match self.judge.without_download().await {
            Ok(judge) => Evidence::gather(exam, &judge, purpose).await.map(Some).map_err(|error| unavailable(&error)),
            Err(_) => Ok(None),
        }
    }
}

#[tonic::async_trait]
impl VerificationService for VerificationApi {
    async fn verify(&self, request: Request<VerifyRequest>) -> Result<Response<VerifyResponse>, Status> {
        let size = request.get_ref().encoded_len();
        let VerifyRequest { question, key, message, locale, subject } = request.into_inner();
        self.limits.check_message("message", &message)?;
        self.limits.check_id("locale", &locale)?;
        self.limits.check_id("subject", &subject)?;
        let key = key.ok_or_else(|| Reason::InvalidField.field("key", "is required"))?;
        check_size(&question, &key)?;
        let quick = is_quick(&message, size, [&key]);
        let work = move || {
            let asked = Asked { question: &question, key: &key, locale: &locale, subject: &subject };
            judge(&asked, &message).map(|judgement| (Unsettled::new(&asked, &message, &judgement), judgement))
        };
        let (unsettled, mut judgement) = run(quick, work).await?;
        if let Some(answer) = unsettled
            && let Ok(judge) = self.judge.prepare().await
        {
            let opinion = judge.judge(answer.case.clone()).await.map_err(|error| unavailable(&error))?;
            judgement = answer.judgement(&opinion, judge.version(), Audience::Grader);
        }
        Ok(Response::new(VerifyResponse { judgement: Some(judgement) }))
    }
}

#[tonic::async_trait]
impl JudgeService for VerificationApi {
    async fn judge(&self, request: Request<JudgeRequest>) -> Result<Response<JudgeResponse>, Status> {
        let request = request.into_inner();
        let reader = self.reader(request.allowance.as_ref());
        let keys = request.prompt.iter().chain(&request.item).filter_map(|open| open.key.as_ref());
        let quick = is_quick(&request.message, request.encoded_len(), keys);
        let turn = run(quick, move || Turn::by_rules(request)).await?;
        Ok(Response::new(turn.refine(&self.judge, reader).await))
    }

    async fn judge_exam(&self, request: Request<JudgeExamRequest>) -> Result<Response<JudgeExamResponse>, Status> {
        let request = request.into_inner();
        let reader = self.reader(request.allowance.as_ref());
        if request.rubric.is_none() {
            return Err(Reason::InvalidField.field("rubric", "is required"));
        }
        let (exam, request) = off_thread(move || (Arc::new(Exam::read(&request)), request)).await?;
        let purpose = if request.is_turn { Purpose::Turn } else { Purpose::Grade };
        let evidence = self.evidence(&exam, purpose).await?;
        let work = move || exam.judge(&evidence.unwrap_or_else(|| Evidence::of_words(&exam)));
        let (mut response, is_unread) = off_thread(work).await?;
        if let Some((reader, budget)) = reader.filter(|_| is_unread) {
            let asked = reader.extract(&request.question, &request.message, Setting::Exam, budget).await;
            response.model_uses.push(asked.used);
            if let Some(judgement) = asked.reply.flatten() {
                (response.judgement, response.observation) = (Some(judgement), Some(Observation::default()));
            }
        }
        Ok(Response::new(response))
    }

    async fn second_opinion(
        &self,
        request: Request<SecondOpinionRequest>,
    ) -> Result<Response<SecondOpinionResponse>, Status> {
        let SecondOpinionRequest { rubric, answers, allowance } = request.into_inner();
        let rubric = rubric.ok_or_else(|| Reason::InvalidField.field("rubric", "is required"))?;
        let Some((reader, allowance)) = self.reader.as_ref().zip(allowance).filter(|_| !answers.is_empty()) else {
            return Ok(Response::new(SecondOpinionResponse::default()));
        };
        // A budget that is spent makes no call, and so has no priority.
        let spent = Budget::of(Some(&allowance)).filter(|_| allowance.over_budget);
        let budget = spent.unwrap_or_else(|| Budget::background(Duration::from_millis(allowance.time_ms.into())));
        let asked = reader.second_opinion(&rubric, &answers, budget).await;
        Ok(Response::new(SecondOpinionResponse {
            findings: asked.reply.unwrap_or_default(),
            model_uses: vec![asked.used],
        }))
    }

    async fn prepare_judge(&self, _: Request<PrepareJudgeRequest>) -> Result<Response<PrepareJudgeResponse>, Status> {
        let (loading, problem) = match timeout(PREPARE_WAIT, self.judge.prepare()).await {
            Ok(prepared) => (false, prepared.err().map(|problem| problem.to_string())),
            Err(_) => (true, None),
        };
        Ok(Response::new(PrepareJudgeResponse { loading, problem: problem.unwrap_or_default() }))
    }
}

fn check_size(question: &str, key: &AnswerKey) -> Result<(), Status> {
    let examples = match &key.kind {
        Some(Kind::Concept(key)) => key.examples.iter().map(Message::encoded_len).sum(),
        _ => 0,
    };
    let problem = if examples > MAX_EXAMPLES_BYTES {
        format!("may have at most {MAX_EXAMPLES_BYTES} bytes of examples")
    } else if question.len() + key.encoded_len() - examples > MAX_QUESTION_AND_KEY_BYTES {
        format!("and question together may have at most {MAX_QUESTION_AND_KEY_BYTES} bytes")
    } else {
        return Ok(());
    };
    Err(Reason::LimitExceeded.field("key", problem))
}

fn is_quick<'a>(message: &str, request_bytes: usize, keys: impl IntoIterator<Item = &'a AnswerKey>) -> bool {
    let is_slow = |key: &AnswerKey| match &key.kind {
        Some(Kind::Concept(key)) => !key.references.is_empty(),
        kind => matches!(kind, Some(Kind::Expression(_))),
    };
    message.len() <= QUICK_MESSAGE_BYTES && request_bytes <= QUICK_REQUEST_BYTES && !keys.into_iter().any(is_slow)
}

async fn run<T: Send + 'static>(
    quick: bool,
    work: impl FnOnce() -> Result<T, KeyError> + Send + 'static,
) -> Result<T, Status> {
    let judged = if quick { work() } else { off_thread(work).await? };
    judged.map_err(|error| match error {
        KeyError::UnknownSubject { .. } => Reason::InvalidField.field("subject", format!("is wrong: {error}")),
        KeyError::Unreadable(_) => Reason::UnreadableKey.status(error.to_string()),
    })
}

fn unavailable(error: &Unavailable) -> Status {
    Reason::PeerUnavailable.status(error.to_string())
}
