//! `meno.v1.VerificationService`, and the internal `JudgeService`.

use std::{sync::Arc, time::Duration};

use crate::exam::{Evidence, Exam};
use meno_judge::LocalJudge;
use meno_llm::{Llm, PromptError};
use meno_proto::internal::v1::judge_service_server::JudgeService;
use meno_proto::internal::v1::{
    JudgeExamRequest, JudgeExamResponse, JudgeRequest, JudgeResponse, PrepareJudgeRequest, PrepareJudgeResponse,
    SecondOpinionRequest, SecondOpinionResponse,
};
use meno_proto::v1::answer_key::Kind;
use meno_proto::v1::verification_service_server::VerificationService;
use meno_proto::v1::{AnswerKey, VerifyRequest, VerifyResponse};
use meno_runtime::{Limits, Reason, off_thread};
use prost::Message;
use tokio::time::timeout;
use tonic::{Request, Response, Status};

use crate::{Asked, KeyError, judge, open_keys};

/// With the limit on a message, this bounds the work of one call.
const MAX_QUESTION_AND_KEY_BYTES: usize = 64 << 10;
/// Up to these sizes, and short of algebra, judging is about as quick as moving to another thread.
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
}

impl VerificationApi {
    pub fn new(Config { limits, judge, .. }: Config) -> Result<Self, PromptError> {
        Ok(Self { limits, judge })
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
        if question.len() + key.encoded_len() > MAX_QUESTION_AND_KEY_BYTES {
            let problem = format!("and question together may have at most {MAX_QUESTION_AND_KEY_BYTES} bytes");
            return Err(Reason::LimitExceeded.field("key", problem));
        }
        let quick = is_quick(&message, size, [&key]);
        let work =
            move || judge(&Asked { question: &question, key: &key, locale: &locale, subject: &subject }, &message);
        Ok(Response::new(VerifyResponse { judgement: Some(run(quick, work).await?) }))
    }
}

#[tonic::async_trait]
impl JudgeService for VerificationApi {
    async fn judge(&self, request: Request<JudgeRequest>) -> Result<Response<JudgeResponse>, Status> {
        let request = request.into_inner();
        let keys = request.prompt.iter().chain(&request.item).filter_map(|open| open.key.as_ref());
        let quick = is_quick(&request.message, request.encoded_len(), keys);
        run(quick, move || open_keys::judge(&request)).await.map(Response::new)
    }

    async fn judge_exam(&self, request: Request<JudgeExamRequest>) -> Result<Response<JudgeExamResponse>, Status> {
        let request = request.into_inner();
        let exam = Arc::new(off_thread(move || Exam::read(&request)).await?);
        let evidence = match self.judge.without_download().await {
            Ok(judge) => Some(
                Evidence::gather(&exam, &judge).await.map_err(|it| Reason::PeerUnavailable.status(it.to_string()))?,
            ),
            Err(_) => None,
        };
        off_thread(move || exam.judge(&evidence.unwrap_or_else(|| Evidence::of_words(&exam)))).await.map(Response::new)
    }

    async fn second_opinion(
        &self,
        _: Request<SecondOpinionRequest>,
    ) -> Result<Response<SecondOpinionResponse>, Status> {
        Ok(Response::new(SecondOpinionResponse::default()))
    }

    async fn prepare_judge(&self, _: Request<PrepareJudgeRequest>) -> Result<Response<PrepareJudgeResponse>, Status> {
        let (loading, problem) = match timeout(PREPARE_WAIT, self.judge.prepare()).await {
            Ok(prepared) => (false, prepared.err().map(|problem| problem.to_string())),
            Err(_) => (true, None),
        };
        Ok(Response::new(PrepareJudgeResponse { loading, problem: problem.unwrap_or_default() }))
    }
}

fn is_quick<'a>(message: &str, request_bytes: usize, keys: impl IntoIterator<Item = &'a AnswerKey>) -> bool {
    let algebra = keys.into_iter().any(|key| matches!(key.kind, Some(Kind::Expression(_))));
    message.len() <= QUICK_MESSAGE_BYTES && request_bytes <= QUICK_REQUEST_BYTES && !algebra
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
