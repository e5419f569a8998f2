//! A wrong setting is named, at start and by `meno doctor`, and stops no lesson.

use std::process::Command;

use meno_harness::{Backend, Meno, Process, Stack, free_port};
use meno_proto::v1::Fallback;

use super::fake::{Api, KEY, Model, NAME};
use super::good;
use super::rig::{UNHURRIED, run, turns};
use super::script::TEACH_ME;

const WRONG_KEY: &str = "sk-the-wrong-key-93be";

fn with_model(stack: &Stack, api: Api, [url, name, key]: [&str; 3]) -> Command {
    let mut command = stack.command();
    command.envs([("MENO_LLM_URL", url), ("MENO_LLM_MODEL", name), ("MENO_LLM_KEY", key)]);
    command.env("MENO_LLM_PROVIDER", api.provider());
    command
}

/// The lines that say what to fix, with which it must fail, and all that it printed.
async fn doctor(mut command: Command) -> (Vec<String>, String) {
    let (succeeded, printed) = run(command.arg("doctor")).await;
    let fixes: Vec<_> = printed.lines().filter_map(|line| line.strip_prefix("FIX ")).map(String::from).collect();
    assert_eq!(succeeded, fixes.is_empty(), "{printed}");
    (fixes, printed)
}

#[tokio::test]
async fn right_settings_are_confirmed() {
    let (model, stack) = (Model::start(good::model).await, Stack::new(Backend::Embedded).await);
    for api in [Api::OpenAi, Api::Anthropic] {
        let command = || with_model(&stack, api, [&model.url, NAME, KEY]);
        let (fixes, printed) = doctor(command()).await;
        assert!(fixes.is_empty() && printed.contains("gave a structured reply") && !printed.contains(KEY), "{printed}");
        Meno::serve(command(), &[]).await.process.wait_for("the language model answers").await;
    }
}

#[tokio::test]
async fn a_wrong_url_key_or_model_is_reported_and_lessons_still_run() {
    let (model, closed) = (Model::start(good::model).await, format!("http://127.0.0.1:{}", free_port()));
    let astray = format!("{}/elsewhere", model.url);
    for (api, settings, fix) in [
        (Api::OpenAi, [&closed, NAME, KEY], "--llm-url"),
        (Api::Anthropic, [&astray, NAME, KEY], "--llm-url"),
        (Api::OpenAi, [&model.url, NAME, WRONG_KEY], "MENO_LLM_KEY"),
        (Api::Anthropic, [&model.url, NAME, WRONG_KEY], "MENO_LLM_KEY"),
        (Api::OpenAi, [&model.url, "tooter", KEY], "--llm-model"),
        (Api::Anthropic, [&model.url, "tooter", KEY], "--llm-model"),
    ] {
        let stack = Stack::new(Backend::Embedded).await;
        let (fixes, printed) = doctor(with_model(&stack, api, settings)).await;
        assert!(matches!(&fixes[..], [only] if only.starts_with("Language model") && only.contains(fix)), "{printed}");

        let mut command = with_model(&stack, api, settings);
        command.env("MENO_LOG", "trace");
        let mut meno = Meno::serve(command, &UNHURRIED).await;
        meno.process.wait_for(fixes[0].trim_start_matches("Language model: ")).await;
        let learner = TEACH_ME.play(&meno.client()).await;
        assert_eq!(learner.assessment().await.score, Some(0.25));
        let uses: Vec<_> = turns(&learner).await.into_iter().flat_map(|turn| turn.model_uses).collect();
        assert!(!uses.is_empty() && uses.iter().all(|used| used.fallback() == Fallback::Unavailable), "{uses:#?}");

        for written in [printed, meno.process.output(), format!("{:?}", learner.events().await)] {
            assert!(!written.contains(settings[2]), "the key is in:\n{written}");
        }
    }
    assert!(model.calls().is_empty());
}

#[tokio::test]
async fn doctor_names_the_store_that_is_down() {
    let mut stack = Stack::new(Backend::Servers).await;
    let (fixes, printed) = doctor(stack.command()).await;
    assert!(fixes.is_empty() && printed.contains("is set up when Meno next starts"), "{printed}");
    drop(stack.serve(&[]).await);
    let (fixes, printed) = doctor(stack.command()).await;
    assert!(fixes.is_empty() && printed.contains("is ready") && printed.contains("JetStream on"), "{printed}");

    stack.nats().crash();
    let (fixes, printed) = doctor(stack.command()).await;
    assert!(matches!(&fixes[..], [only] if only.contains("NATS cannot be reached")), "{printed}");

    stack.nats().restart().await;
    stack.postgres().crash();
    let (fixes, printed) = doctor(stack.command()).await;
    assert!(matches!(&fixes[..], [only] if only.contains("database cannot be reached")), "{printed}");
}

#[tokio::test]
async fn a_lesson_in_the_terminal_says_that_its_model_is_wrong() {
    let (model, stack) = (Model::start(good::model).await, Stack::new(Backend::Embedded).await);
    let lesson = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/e2e/llm/lamp.md");
    let mut command = with_model(&stack, Api::OpenAi, [&model.url, NAME, WRONG_KEY]);
    let mut learning = Process::spawn(command.args(["learn", lesson]));
    learning.wait_for("Type A or B").await;
    assert!(learning.output().contains("the language model cannot be used"), "{}", learning.output());
}
