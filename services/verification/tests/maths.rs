//! Numbers and expressions: model-labelled messages, and what `judge` promises about any message.
//!
//! Each file of `maths/` is one rule. A line `> question | key` sets the question, and a key in dollar signs is an
//! expression. Each line after it is `want: message`, with alternatives joined by `/`, and `\n` for a line break.

mod labelled;

use labelled::Case;
use meno_proto::v1::{AnswerKey, ExpressionKey, Intent, Judgement, KnownError, NumericKey, Verdict, answer_key::Kind};
use meno_verification::{Asked, KeyError, judge};
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};

const QUESTION: &str = "What is -3 + 5?";

macro_rules! rules {
    ($($name:ident,)*) => {$(
        #[test]
        fn $name() {
            check(&cases(include_str!(concat!("maths/", stringify!($name), ".txt"))));
        }
    )*};
}

rules! {
    children_are_read_as_they_type,
    the_last_word_on_an_answer_counts,
    a_mention_is_not_an_answer,
    an_expression_is_found_in_a_sentence,
    words_that_change_a_value_are_never_dropped,
    an_answer_is_read_in_the_light_of_its_question,
}

#[test]
fn every_kind_of_answer_is_judged_as_labelled() {
    check(&labelled::cases(include_str!("answers.jsonl")));
}

fn cases(file: &str) -> Vec<Case> {
    let mut setting = ("", "");
    let mut cases = Vec::new();
    for line in file.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        if let Some(question_and_key) = line.strip_prefix("> ").and_then(|line| line.split_once(" | ")) {
            setting = question_and_key;
            continue;
        }
        let (want, message) = line.split_once(": ").unwrap_or(("a line with a colon", line));
        cases.push(Case {
            question: setting.0.into(),
            key: key(setting.1),
            locale: String::new(),
            message: message.replace(r"\n", "\n"),
            want: want.split('/').map(String::from).collect(),
        });
    }
    cases
}

fn check(cases: &[Case]) {
    let misses: Vec<String> = cases.iter().filter_map(Case::miss).collect();
    assert!(misses.is_empty(), "{} of {} cases failed:\n{}", misses.len(), cases.len(), misses.join("\n"));
}

fn key(value: &str) -> AnswerKey {
    let kind = if value.starts_with('$') {
        Kind::Expression(ExpressionKey { value: value.into(), ..Default::default() })
    } else {
        Kind::Numeric(NumericKey { value: value.into(), ..Default::default() })
    };
    AnswerKey { kind: Some(kind), known_errors: Vec::new() }
}

fn foreseeing(value: &str, wrong_answer: &str) -> AnswerKey {
    let error =
        KnownError { answer: wrong_answer.into(), misconception_id: "authored".into(), feedback: "Look again.".into() };
    AnswerKey { known_errors: vec![error], ..key(value) }
}

fn asked(key: &AnswerKey) -> Asked<'_> {
    Asked { question: QUESTION, key, locale: "", subject: "" }
}

#[expect(clippy::unwrap_used, reason = "a test helper, which is given sound keys")]
fn judged(key: &AnswerKey, message: &str) -> Judgement {
    judge(&asked(key), message).unwrap()
}

#[test]
fn a_faulty_key_is_refused_whatever_the_message() {
    for faulty in [key(""), key("1/0"), key("$x +$"), foreseeing("2", "lots"), foreseeing("$x$", "(")] {
        for message in ["2", "", "hint"] {
            assert!(matches!(judge(&asked(&faulty), message), Err(KeyError::Unreadable(_))), "{faulty:?}");
        }
    }
}

#[test]
fn an_unknown_subject_is_refused_with_the_valid_ones() {
    let error = judge(&Asked { subject: "maths", ..asked(&key("2")) }, "2").unwrap_err();
    assert!(matches!(error, KeyError::UnknownSubject { .. }) && error.to_string().contains("math_arithmetic"));
}

#[test]
fn a_known_error_comes_after_the_key_and_before_the_pack_and_closeness() {
    for (foreseen, message, verdict, is_authored) in [
        ("2", "2", Verdict::Correct, false),
        ("8", "8", Verdict::Misconception, true),
        ("2.1", "2.1", Verdict::Misconception, true),
        ("7", "8", Verdict::Misconception, false),
        ("7", "2.1", Verdict::Close, false),
    ] {
        let judgement = judged(&foreseeing("2", foreseen), message);
        assert_eq!(
            (judgement.verdict(), judgement.misconception_id == "authored"),
            (verdict, is_authored),
            "{message}"
        );
    }
    assert_eq!(judged(&foreseeing("$2x$", "x^2"), "x*x").misconception_id, "authored");
}

#[test]
fn a_misconception_comes_with_its_feedback() {
    assert_eq!(judged(&foreseeing("2", "8"), "8").feedback, "Look again.");
    assert_eq!(judged(&foreseeing("$2x$", "x^2"), "x*x").feedback, "Look again.");
    assert_ne!(judged(&key("2"), "8").feedback, "", "the pack's");
    assert_eq!(judged(&foreseeing("2", "2"), "2").feedback, "");
}

#[test]
fn with_no_subject_only_authored_errors_are_named() {
    assert_eq!(judge(&Asked { subject: "none", ..asked(&key("2")) }, "8").unwrap().verdict(), Verdict::Incorrect);
}

#[test]
fn the_value_is_a_reduced_fraction_in_the_keys_unit() {
    let in_cm = Kind::Numeric(NumericKey { value: "40".into(), unit: "cm".into(), ..Default::default() });
    assert_eq!(judged(&AnswerKey { kind: Some(in_cm), known_errors: Vec::new() }, "about 0.5 m").value, "50");
    assert_eq!(judged(&key("2"), "I get -0.75").value, "-3/4");
}

#[test]
fn the_longest_messages_are_judged() {
    for padding in ["(", "9", "9^", "1 ", "x=", "- ", r"\frac{"] {
        let message = padding.repeat(8_000 / padding.len());
        for value in ["7", "$x=7$"] {
            assert_ne!(judged(&key(value), &message).verdict(), Verdict::Correct, "{padding:?}");
        }
    }
}

fn joined(fragments: &str, noise: u32) -> impl Strategy<Value = String> + use<> {
    let fragment = prop::sample::select(fragments.split('|').map(String::from).collect::<Vec<_>>());
    prop::collection::vec(prop_oneof![8 => fragment, noise => any::<char>().prop_map(String::from)], 0..16)
        .prop_map(|parts| parts.concat())
}

/// Noise, mixed with the fragments that the rules react to.
fn any_message() -> impl Strategy<Value = String> {
    joined(r"2|8|0|two|x|-|+|/|^|=|(|)|,|.|?|$|½|²|−|\frac{|}|cm|not|or|so|is|no wait|because|one| | | | |", 1)
}

/// No operator is among the fragments, and no run of them spells 7.
fn wrong_numbers() -> impl Strategy<Value = String> {
    joined("8 |-7 |77 |0.7 |seventy |minus seven |= |, |. |? |not |or |so |it's |no wait |because |answer |\n", 0)
}

proptest! {
    #![proptest_config(Config { cases: 1_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_keys_value_never_sways_the_reading(message in any_message()) {
        for values in [["2", "8"], ["$x=2$", "$x=8$"]] {
            let [a, b] = values.map(|value| judged(&key(value), &message));
            prop_assert_eq!((a.intent(), &a.value), (b.intent(), &b.value));
            prop_assert_eq!(a.intent() == Intent::Answer, a.verdict() != Verdict::Unspecified);
        }
    }

    #[test]
    fn wrong_numbers_are_never_correct(message in wrong_numbers()) {
        prop_assert_ne!(judged(&key("7"), &message).verdict(), Verdict::Correct);
    }
}
