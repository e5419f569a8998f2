//! Every failure is a fallback.

use std::time::{Duration, SystemTime};

use meno_llm::{Asked, Budget, LlmArgs, Prompt};
use meno_proto::internal::v1::Allowance;
use meno_proto::v1::Fallback::{Late, Malformed, OverBudget, Refused, Unavailable};
use serde_json::json;

use crate::fake::{Fake, Hint, KEY, LEARNER_TIME, PROMPT, Step, ask, learner, skip, start};

#[tokio::test]
async fn each_failure_has_its_fallback_and_its_cause_quotes_nobody() {
    let error = |status, code: &str| {
        Step::status(status, json!({ "error": { "code": code, "message": format!("private words {KEY}") } }))
    };
    let spend_cap = json!({ "error": { "details": { "error_code": "enforced_spend_limit_reached" } } });
    for (step, fallback, cause, calls) in [
        (Step::says(r#"{"text": "private"#), Malformed, "not a JSON object", 1),
        (Step::says(r#"["private"]"#), Malformed, "not a JSON object", 1),
        (Step::says(r#"You wrote {"text": "private"}"#), Malformed, "not a JSON object", 1),
        (Step::says(r#"{"text": ["private"]}"#), Malformed, "schema", 1),
        (Step::says(" "), Malformed, "empty", 1),
        (Step::says("<think>```{\"text\": \"private\"}```"), Malformed, "empty", 1),
        (Step::says(&json!({ "text": "a".repeat(1 << 20) }).to_string()), Malformed, "too large", 1),
        (Step::finishes(&json!({ "content": r#"{"text": ""}"# }), "length"), Malformed, "cut off", 1),
        (Step::status(200, "<html>private</html>"), Malformed, "not a completion", 1),
        (Step::finishes(&json!({ "content": null, "refusal": "private" }), "stop"), Refused, "declined", 1),
        (Step::finishes(&json!({}), "content_filter"), Refused, "declined", 1),
        (error(400, ""), Unavailable, "400", 1),
        (error(401, "invalid_api_key"), Unavailable, "key", 1),
        (error(404, "model_not_found"), Unavailable, "no such model", 1),
        (error(429, "insufficient_quota"), Unavailable, "quota", 1),
        (Step::status(429, spend_cap), Unavailable, "quota", 1),
        (error(429, "rate_limit_exceeded"), Unavailable, "429", 3),
        (error(500, ""), Unavailable, "500", 3),
        (error(529, ""), Unavailable, "529", 3),
        (Step::with_header(307, "location", "/elsewhere"), Unavailable, "redirects", 1),
    ] {
        let fake = Fake::start([step]).await;
        let Asked { reply, used } = ask(&fake.llm_with(LlmArgs::default())).await;
        assert!(reply.is_none() && used.cause.contains(cause), "{cause}: {used:?}");
        assert!(!used.cause.contains("private") && !used.cause.contains(KEY), "{used:?}");
        assert_eq!((used.fallback(), fake.calls().len()), (fallback, calls), "{cause}");
    }
}

#[tokio::test]
async fn a_passing_failure_is_retried() {
    let fake = Fake::start([Step::status(503, ""), Step::with_header(429, "retry-after", "0.2"), Step::hint()]).await;
    let Asked { reply, used } = ask(&fake.llm()).await;
    assert!(reply.is_some());
    assert_eq!((used.input_tokens, used.output_tokens), (31, 7));
}

#[tokio::test]
async fn a_wait_past_the_deadline_holds_back_later_calls_too() {
    for wait in ["120".to_owned(), httpdate::fmt_http_date(SystemTime::now() + Duration::from_mins(2))] {
        let fake = Fake::start([Step::with_header(429, "retry-after", &wait), Step::hint()]).await;
        let llm = fake.llm();
        assert_eq!(ask(&llm).await.used.fallback(), Unavailable);
        skip(Duration::from_mins(1)).await;
        assert_eq!((ask(&llm).await.used.fallback(), fake.calls().len()), (Unavailable, 1));
        skip(Duration::from_secs(61)).await;
        assert!(ask(&llm).await.reply.is_some());
    }
}

#[tokio::test]
async fn a_stall_is_late_and_is_charged_for() {
    let fake = Fake::start([Step::Stall]).await;
    let call = start(&fake.llm(), learner());
    fake.wait_for_calls(1).await;
    skip(LEARNER_TIME).await;
    let used = call.await.unwrap().used;
    assert_eq!((used.fallback(), used.output_tokens), (Late, 80));
    assert!(used.input_tokens > 50);
}

#[tokio::test]
async fn no_call_is_made_without_tokens_time_or_the_prompts_data() {
    let fake = Fake::start([Step::hint()]).await;
    assert!(Budget::of(None).is_none());
    for (time_ms, over_budget, fallback) in [(5000, true, OverBudget), (0, false, Late)] {
        let used =
            start(&fake.llm(), Budget::of(Some(&Allowance { time_ms, over_budget })).unwrap()).await.unwrap().used;
        assert_eq!((used.fallback(), used.input_tokens), (fallback, 0));
    }
    let used = fake.llm().ask::<Hint>(&Prompt::parse("hint", PROMPT).unwrap(), &json!({}), learner()).await.used;
    assert!(used.cause.contains("undefined value on line 1"), "{used:?}");
    assert!(fake.calls().is_empty());
}
