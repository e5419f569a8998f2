//! Model-labelled answers in words, in one file of `concepts/` for each rule.
//!
//! A line `> question | field: value; value | …` sets the question and its key. The fields are `right`, `wrong`,
//! `reference`, `error`, and `correct` and `partial` for judged examples. Each line after it is `want: message`, where
//! `want` is a verdict, an intent, several of them joined by `/`, or `!` and the one outcome that would be wrong.

use meno_proto::v1::{AnswerKey, ConceptKey, Intent, JudgedExample, Judgement, KnownError, Verdict, answer_key::Kind};
use meno_verification::{Asked, KeyError};
use proptest::prelude::*;

macro_rules! rules {
    ($($name:ident,)*) => {$(
        #[test]
        fn $name() {
            check(include_str!(concat!("concepts/", stringify!($name), ".txt")));
        }
    )*};
}

rules! {
    a_keyword_counts_in_any_form_but_never_as_another_word,
    a_keyword_counts_only_where_it_is_asserted,
    intent_comes_before_correctness,
    the_key_settles_what_it_has_foreseen,
    a_keyword_among_other_guesses_is_no_answer,
    a_key_implies_its_synonyms_and_its_opposites,
    an_account_must_agree_with_the_worked_solution,
}

#[test]
fn a_key_with_nothing_right_in_it_is_unreadable() {
    for fields in ["", "wrong: left", "right:  ; ", "error: left"] {
        assert!(matches!(judge("Which way?", &key(fields), "left"), Err(KeyError::Unreadable(_))), "{fields:?}");
    }
}

#[test]
fn a_known_error_names_its_misconception() {
    let judgement = judge("Which way?", &key("right: up | error: down"), "it goes downwards");
    assert_eq!(judgement.map(|judgement| judgement.misconception_id), Ok("about down".into()));
}

proptest! {
    #[test]
    fn no_message_is_correct_without_a_word_of_the_key(message in "[b-z0-9 ,.?'/-]{0,80}") {
        prop_assert_ne!(outcome("Which gas?", &key("right: ammonia | reference: It is ammonia."), &message), "CORRECT");
    }

    #[test]
    fn any_text_can_be_a_key_or_a_message(text in "\\PC{0,40}", message in "\\PC{0,80}") {
        let concept = ConceptKey { keywords: vec![text.clone(), "add".into()], references: vec![text], ..ConceptKey::default() };
        let key = AnswerKey { kind: Some(Kind::Concept(concept)), known_errors: Vec::new() };
        prop_assert!(judge("Why?", &key, &message).is_ok());
    }
}

fn check(cases: &str) {
    let mut setting = ("", AnswerKey::default());
    let mut failures = Vec::new();
    for line in cases.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        if let Some((question, fields)) = line.strip_prefix("> ").and_then(|line| line.split_once(" | ")) {
            setting = (question, key(fields));
            continue;
        }
        let (want, message) = line.split_once(": ").unwrap_or(("a line with a colon", line));
        let got = outcome(setting.0, &setting.1, message);
        let agrees = want.strip_prefix('!').map_or_else(|| want.split('/').any(|want| want == got), |not| not != got);
        if !agrees {
            failures.push(format!("got {got}, wanted {line}"));
        }
    }
    assert!(failures.is_empty(), "{} cases failed:\n{}", failures.len(), failures.join("\n"));
}

fn key(fields: &str) -> AnswerKey {
    let values = |name: &'static str| {
        let field = fields.split(" | ").find_map(|field| field.strip_prefix(name)?.strip_prefix(": "));
        field.into_iter().flat_map(|values| values.split("; ")).map(str::to_owned)
    };
    let examples =
        |name, verdict: Verdict| values(name).map(move |text| JudgedExample { text, verdict: verdict.into() });
    let concept = ConceptKey {
        references: values("reference").collect(),
        keywords: values("right").collect(),
        wrong_keywords: values("wrong").collect(),
        examples: examples("correct", Verdict::Correct).chain(examples("partial", Verdict::Partial)).collect(),
    };
    let error = |answer| KnownError { misconception_id: format!("about {answer}"), answer, feedback: String::new() };
    AnswerKey { kind: Some(Kind::Concept(concept)), known_errors: values("error").map(error).collect() }
}

fn judge(question: &str, key: &AnswerKey, message: &str) -> Result<Judgement, KeyError> {
    meno_verification::judge(&Asked { question, key, locale: "", subject: "" }, message)
}

fn outcome(question: &str, key: &AnswerKey, message: &str) -> String {
    match judge(question, key, message) {
        Ok(judgement) if judgement.intent() == Intent::Answer => {
            judgement.verdict().as_str_name().replace("VERDICT_", "")
        }
        Ok(judgement) => judgement.intent().as_str_name().replace("INTENT_", ""),
        Err(error) => error.to_string(),
    }
}
