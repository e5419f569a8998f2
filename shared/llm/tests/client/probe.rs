//! A diagnosis names the setting to fix.

use std::time::Duration;

use meno_llm::{Llm, LlmArgs};
use serde_json::json;
use tokio::net::TcpSocket;

use crate::fake::{Fake, KEY, Step, skip};

fn ready() -> Step {
    Step::says(r#"{"status": "ready"}"#)
}

#[tokio::test]
async fn a_good_server_is_described_and_was_never_shown_the_schema() {
    let fake = Fake::start([ready()]).await;
    assert!(fake.llm().probe().await.unwrap().starts_with(&format!("small at {}/v1 gave", fake.url)));
    assert!(!fake.calls()[0].body["messages"].to_string().contains("ready"));
}

#[tokio::test]
async fn each_mistake_names_its_fix_and_never_the_key() {
    let error = |status, message: &str| Step::status(status, json!({ "error": { "message": message } }));
    let no_model = "--llm-model to one that it has, such as small, large";
    for (step, fix) in [
        (error(401, "Incorrect key: sk-very***ret"), "Check the key in MENO_LLM_KEY"),
        (error(400, &format!("{KEY} may not use schemas")), "*** may not use schemas"),
        (error(404, "model 'smal' not found"), no_model),
        (
            Step::status(404, json!({ "object": "error", "message": "The model does not exist.", "code": 404 })),
            no_model,
        ),
        (Step::status(404, "404 page not found"), "--llm-url"),
        (Step::status(200, "<html></html>"), "--llm-url"),
        (Step::with_header(301, "location", "/moved"), "--llm-url the final address"),
        (Step::says("Hello!"), "does not enforce structured output"),
        (Step::says(r#"{"status": "fine"}"#), "does not enforce structured output"),
        (Step::finishes(&json!({}), "length"), "--llm-effort"),
    ] {
        let diagnosis = Fake::start([step]).await.llm_with(LlmArgs::default()).probe().await.unwrap_err().to_string();
        assert!(diagnosis.contains(fix) && !diagnosis.contains("sk-very"), "{diagnosis}");
    }
}

#[tokio::test]
async fn a_server_that_answers_to_any_name_is_found_out() {
    let fake = Fake::listing([ready()], json!([{ "id": "tiny.gguf", "owned_by": "llamacpp" }])).await;
    assert!(fake.llm().probe().await.unwrap_err().to_string().contains("such as tiny.gguf"));
    assert!(Llm::at(&fake.url, "tiny.gguf").unwrap().probe().await.is_ok());
}

#[tokio::test]
async fn a_server_that_is_down_is_reported_without_the_urls_secrets() {
    let closed = TcpSocket::new_v4().unwrap();
    closed.bind("127.0.0.1:0".parse().unwrap()).unwrap();
    let llm = Llm::at(&format!("http://me:{KEY}@{}/?key={KEY}", closed.local_addr().unwrap()), "small").unwrap();
    let shown = format!("{} {llm:?}", llm.probe().await.unwrap_err());
    assert!(shown.contains("--llm-url") && !shown.contains(KEY), "{shown}");
}

#[tokio::test]
async fn the_probe_gives_up_on_a_stall() {
    let fake = Fake::start([Step::Stall]).await;
    let llm = fake.llm();
    let probe = tokio::spawn(async move { llm.probe().await });
    fake.wait_for_calls(1).await;
    skip(Duration::from_secs(30)).await;
    assert!(probe.await.unwrap().unwrap_err().to_string().contains("no reply in time"));
}
