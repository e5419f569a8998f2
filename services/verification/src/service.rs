//! `meno.v1.VerificationService`.

use meno_proto::v1::verification_service_server::VerificationService;
use meno_proto::v1::{VerifyRequest, VerifyResponse};
use meno_runtime::{Limits, Reason};
use prost::Message;
use tonic::{Request, Response, Status};

use crate::{Asked, KeyError, judge};

/// With the limit on a message, this bounds the work of one call.
const MAX_QUESTION_AND_KEY_BYTES: usize = 64 << 10;
/// Up to these sizes, judging takes less time than moving to another thread would save.
const QUICK_MESSAGE_BYTES: usize = 80;
const QUICK_KEY_BYTES: usize = 1 << 10;

pub struct VerificationApi {
    pub limits: Limits,
}

#[tonic::async_trait]
impl VerificationService for VerificationApi {
    async fn verify(&self, request: Request<VerifyRequest>) -> Result<Response<VerifyResponse>, Status> {
        let VerifyRequest { question, key, message, locale, subject } = request.into_inner();
        self.limits.check_message("message", &message)?;
        let key = key.ok_or_else(|| Reason::InvalidField.field("key", "is required"))?;
        let size = question.len() + key.encoded_len();
        if size > MAX_QUESTION_AND_KEY_BYTES {
            let problem = format!("and question together may have at most {MAX_QUESTION_AND_KEY_BYTES} bytes");
            return Err(Reason::LimitExceeded.field("key", problem));
        }
        let quick = message.len() <= QUICK_MESSAGE_BYTES && size <= QUICK_KEY_BYTES;
        let judge =
            move || judge(&Asked { question: &question, key: &key, locale: &locale, subject: &subject }, &message);
        let judged = if quick { judge() } else { meno_runtime::off_thread(judge).await? };
        match judged {
            Ok(judgement) => Ok(Response::new(VerifyResponse { judgement: Some(judgement) })),
            Err(error @ KeyError::Unreadable(_)) => Err(Reason::UnreadableKey.status(error.to_string())),
            Err(error @ KeyError::UnknownSubject { .. }) => {
                Err(Reason::InvalidField.field("subject", error.to_string()))
            }
            Err(error @ KeyError::Unsupported(_)) => Err(Reason::UnsupportedKey.status(error.to_string())),
        }
    }
}
