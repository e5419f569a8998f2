//! The service's calls, with the real local judge, and with a language model that misbehaves.

mod exam;
mod free_text;
#[path = "../labelled/mod.rs"]
#[expect(dead_code, reason = "these tests judge its cases through the service")]
mod labelled;
mod language;
mod script;

use std::sync::LazyLock;

use meno_judge::{JudgeArgs, LocalJudge};
use meno_llm::Llm;
use meno_proto::v1::{AnswerKey, ConceptKey, answer_key::Kind};
use meno_runtime::Limits;
use meno_verification::{Config, VerificationApi};
use tokio::runtime::Runtime;
use tonic::{Response, Status};

/// Shared, so that the models are loaded once.
#[expect(clippy::unwrap_used, reason = "a test helper")]
static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| Runtime::new().unwrap());

#[expect(clippy::unwrap_used, reason = "a test helper")]
static JUDGE: LazyLock<LocalJudge> = LazyLock::new(|| {
    let judge_dir = std::env::var_os("MENO_JUDGE_DIR").map(Into::into);
    let judge = LocalJudge::new(&JudgeArgs { judge_dir, ..JudgeArgs::default() });
    RUNTIME.block_on(judge.prepare()).unwrap();
    judge
});

#[expect(clippy::unwrap_used, reason = "a test helper")]
fn api(judge: LocalJudge, llm: Option<Llm>) -> VerificationApi {
    VerificationApi::new(Config { limits: Limits::default(), judge, llm }).unwrap()
}

fn with_judge() -> VerificationApi {
    api(JUDGE.clone(), None)
}

fn with_rules() -> VerificationApi {
    api(LocalJudge::off(), None)
}

#[expect(clippy::unwrap_used, reason = "a test helper")]
fn call<T>(call: impl Future<Output = Result<Response<T>, Status>>) -> T {
    RUNTIME.block_on(call).unwrap().into_inner()
}

fn key(kind: Kind) -> AnswerKey {
    AnswerKey { kind: Some(kind), known_errors: Vec::new() }
}

fn in_words(reference: &str) -> ConceptKey {
    ConceptKey { references: vec![reference.into()], ..ConceptKey::default() }
}
