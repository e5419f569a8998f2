//! Flags and prompt files are checked before any call.

use clap::Parser;
use meno_llm::{LlmArgs, Prompt};

use crate::fake::PROMPT;

#[derive(Parser)]
struct Command {
    #[command(flatten)]
    llm: LlmArgs,
}

#[test]
fn with_no_settings_or_blank_ones_there_is_no_model() {
    assert!(LlmArgs::default().connect().unwrap().is_none());
    assert!(Command::parse_from(["meno", "--llm-url=", "--llm-model= "]).llm.connect().unwrap().is_none());
}

#[test]
fn a_bad_setting_is_named_and_not_repeated() {
    let folder = tempfile::tempdir().unwrap();
    let key_file = |name: &str, text: &str| {
        std::fs::write(folder.path().join(name), text).unwrap();
        format!("--llm-key-file={}", folder.path().join(name).display())
    };
    let (url, model) = ("--llm-url=localhost:1", "--llm-model=small");
    for (flags, problem) in [
        (vec![url, "--llm-model="], "needs --llm-model"),
        (vec!["--llm-url=", model], "needs --llm-url"),
        (vec!["--llm-url=sk-secret", model], "must start with http"),
        (vec!["--llm-url=ftp://sk-secret", model], "must start with http"),
        (vec!["--llm-url=http://host:sk-secret", model], "invalid port"),
        (vec![url, model, "--llm-concurrency=1"], "at least 2"),
        (vec![url, model, "--llm-key-file=sk-secret"], "cannot be read"),
        (vec![url, model, key_file("empty", "\n").as_str()], "is empty"),
        (vec![url, model, key_file("two", "sk-secret\nmore").as_str()], "one word"),
    ] {
        let error = Command::parse_from([vec!["meno"], flags].concat()).llm.connect().unwrap_err().to_string();
        assert!(error.contains(problem) && !error.contains("sk-secret"), "{error}");
    }
}

#[test]
fn a_prompt_that_a_provider_would_refuse_is_refused_here() {
    for (from, to, problem) in [
        ("[text, minimum]", "[text]", "minimum must be listed as required"),
        ("additionalProperties: false", "", "additionalProperties"),
        ("type: string, maxLength: 200", "type: array, items: { properties: {} }", "additionalProperties"),
        ("type: string, maxLength: 200", "oneOf: []", "oneOf"),
        ("type: object", "type: array", "must be object"),
        ("grade }}", "grade", "syntax error"),
        ("max_tokens: 80", "max_tokens: 0", "at least 1"),
        ("0.3", "3", "from 0 to 2"),
        ("temperature", "temprature", "temprature"),
    ] {
        let error = Prompt::parse("hint", &PROMPT.replace(from, to)).unwrap_err().to_string();
        assert!(error.starts_with("prompt hint: ") && error.contains(problem), "{error}");
    }
    assert!(Prompt::parse("a hint", PROMPT).is_err());
}

#[test]
fn a_prompts_version_follows_its_text() {
    let version = |yaml: &str| Prompt::parse("hint", yaml).unwrap().version().to_owned();
    assert_eq!(version(PROMPT).strip_prefix("hint@").unwrap().len(), 8);
    assert_ne!(version(PROMPT), version(&PROMPT.replace("a hint", "a clue")));
}
