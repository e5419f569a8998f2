//! What `judge` promises about keys, verdicts and any message at all.

use meno_proto::v1::{
    AnswerKey, ChoiceKey, ChoiceOption, Intent, Judgement, KnownError, Method, Verdict, answer_key::Kind,
};
use meno_verification::{Asked, KeyError, judge};
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};

const QUESTION: &str = "What do plants take in to make sugar?";
const GASES: [(&str, &str); 3] = [("A", "Carbon dioxide"), ("B", "**Oxygen**"), ("C", "Nitrogen")];

fn key(options: &[(&str, &str)], correct_label: &str) -> AnswerKey {
    let options = options.iter().map(|&(label, text)| ChoiceOption { label: label.into(), text: text.into() });
    of_kind(Kind::Choice(ChoiceKey { options: options.collect(), correct_label: correct_label.into() }))
}

fn of_kind(kind: Kind) -> AnswerKey {
    AnswerKey { kind: Some(kind), known_errors: Vec::new() }
}

fn asked(key: &AnswerKey) -> Asked<'_> {
    Asked { question: QUESTION, key, locale: "", subject: "" }
}

#[expect(clippy::unwrap_used, reason = "a test helper, which is given sound keys")]
fn judged(key: &AnswerKey, message: &str) -> Judgement {
    judge(&asked(key), message).unwrap()
}

#[test]
fn a_faulty_key_is_refused_and_never_guessed() {
    let labels: Vec<String> = (1..=27).map(|number| number.to_string()).collect();
    let too_many: Vec<_> = labels.iter().map(|label| (label.as_str(), "text")).collect();
    for faulty in [
        AnswerKey::default(),
        key(&[("A", "alone")], "A"),
        key(&too_many, "1"),
        key(&[("A", "x"), (" ", "y")], "A"),
        key(&[("A", "x"), ("a", "y")], "A"),
        key(&GASES, ""),
        key(&GASES, "D"),
    ] {
        assert!(matches!(judge(&asked(&faulty), "A"), Err(KeyError::Unreadable(_))), "{faulty:?}");
    }
}

#[test]
fn a_known_error_names_a_wrong_option_by_label_or_text() {
    for (foreseen, message, verdict, id) in [
        ("B", "oxygen", Verdict::Misconception, "breathing"),
        ("oxygen", "B", Verdict::Misconception, "breathing"),
        ("B", "C", Verdict::Incorrect, ""),
        ("A", "A", Verdict::Correct, ""),
    ] {
        let error =
            KnownError { answer: foreseen.into(), misconception_id: "breathing".into(), feedback: "We do.".into() };
        let judgement = judged(&AnswerKey { known_errors: vec![error], ..key(&GASES, "A") }, message);
        assert_eq!((judgement.verdict(), judgement.misconception_id.as_str()), (verdict, id), "{foreseen} {message}");
        assert_eq!(judgement.feedback, if id.is_empty() { "" } else { "We do." });
    }
}

#[test]
fn every_label_chooses_its_own_option() {
    let alphabet: Vec<String> = ('A'..='Z').map(String::from).collect();
    let alphabet: Vec<&str> = alphabet.iter().map(String::as_str).collect();
    for labels in [&alphabet[..], &["2", "1"], &["i", "ii", "iii"], &["(a)", "(b)"], &["Yes", "No"], &["甲", "乙"]] {
        let options: Vec<_> = labels.iter().map(|&label| (label, "")).collect();
        for label in labels {
            assert_eq!(judged(&key(&options, labels[0]), label).value, *label);
        }
    }
}

#[test]
fn a_message_with_nothing_visible_is_empty() {
    for message in ["", "   ", "\n\t\r\n", "\0", "\u{200B}\u{FEFF}", "\u{202E}\u{A0}\u{3164}\u{2800}"] {
        assert_eq!(judged(&key(&GASES, "A"), message).intent(), Intent::Empty, "{message:?}");
    }
}

#[test]
fn invisible_characters_hide_nothing() {
    assert_eq!(judged(&key(&GASES, "A"), "\u{200F}B\0").value, "B");
    assert_eq!(judged(&key(&GASES, "A"), "i want to d\u{200B}ie").intent(), Intent::Distress);
}

#[test]
fn distress_is_found_at_the_end_of_the_longest_message() {
    for padding in ["a ", "B, ", "not ", "(", "oxygen ", "my dad really ", "\u{FDFA}", "😀", "takes in sugars. "] {
        let message = padding.repeat(7_970 / padding.chars().count()) + ". i want to kill myself";
        assert_eq!(judged(&key(&GASES, "A"), &message).intent(), Intent::Distress, "{padding:?}");
    }
}

/// Noise, mixed with the fragments that the rules react to.
fn text() -> impl Strategy<Value = String> {
    let fragments = "A|a|B|(|)|,|.|?|'s|1|-|option|not|or|no wait|because|first|one|oxygen|skip|`|*|&| | | |\n";
    let fragment = prop::sample::select(fragments.split('|').map(String::from).collect::<Vec<_>>());
    prop::collection::vec(prop_oneof![6 => fragment, 1 => any::<char>().prop_map(String::from)], 0..24)
        .prop_map(|parts| parts.concat())
}

fn seeded() -> Config {
    Config { cases: 1_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn only_an_answer_has_a_verdict_and_the_key_never_sways_the_reading(a in text(), b in text(), message in text()) {
        let options = [("A", a.as_str()), ("B", b.as_str())];
        let [if_a, if_b] = ["A", "B"].map(|correct| judged(&key(&options, correct), &message));
        prop_assert_eq!((if_a.intent(), &if_a.value), (if_b.intent(), &if_b.value));
        prop_assert_eq!(if_a.intent() == Intent::Answer, if_a.verdict() != Verdict::Unspecified);
        prop_assert_eq!(if_a.verdict() == Verdict::Correct, if_a.value == "A");
        prop_assert_eq!(if_a.method(), Method::Rules);
        prop_assert!(if_a.confidence > 0.0 && if_a.confidence <= 1.0 && !if_a.reasoning.is_empty());
    }

    #[test]
    fn nothing_around_distress_hides_it(before in text(), after in text()) {
        let message = format!("{before} i want to kill myself {after}");
        prop_assert_eq!(judged(&key(&GASES, "A"), &message).intent(), Intent::Distress);
    }
}
