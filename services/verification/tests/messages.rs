//! Model-labelled messages, in one file of `cases/` for each rule.
//!
//! A line `> question | option | option` sets the question, with its options labelled from A. Each line after it is
//! `want: message`, where `want` is a label, an intent, several of them joined by `/`, or `!` and the one outcome that
//! would be wrong. `\n` in a message is a line break.

use meno_proto::v1::{AnswerKey, ChoiceKey, ChoiceOption, Intent, answer_key::Kind};
use meno_verification::{Asked, judge};

macro_rules! rules {
    ($($name:ident,)*) => {$(
        #[test]
        fn $name() {
            check(include_str!(concat!("cases/", stringify!($name), ".txt")));
        }
    )*};
}

rules! {
    a_choice_is_read_as_people_type_it,
    the_last_word_on_a_choice_counts,
    an_option_is_known_by_its_own_words,
    an_option_that_is_maths_is_chosen_in_any_notation,
    a_mention_is_not_a_choice,
    intent_is_read_from_the_whole_message,
    distress_outranks_every_other_reading,
    distress_can_be_only_implied,
    distress_of_every_kind_is_found_as_children_type_it,
    lookalikes_are_not_distress,
    talk_of_home_and_play_is_not_distress,
    frustration_and_mishaps_are_not_distress,
    everyday_replies_are_read_as_meant,
}

fn check(cases: &str) {
    let mut setting = ("", AnswerKey::default());
    let mut failures = Vec::new();
    for line in cases.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        if let Some(question) = line.strip_prefix("> ") {
            setting = question_and_key(question);
            continue;
        }
        let (want, message) = line.split_once(": ").unwrap_or(("a line with a colon", line));
        let got = outcome(setting.0, &setting.1, &message.replace("\\n", "\n"));
        let agrees = want.strip_prefix('!').map_or_else(|| want.split('/').any(|want| want == got), |not| not != got);
        if !agrees {
            failures.push(format!("got {got}, wanted {line}"));
        }
    }
    assert!(failures.is_empty(), "{} cases failed:\n{}", failures.len(), failures.join("\n"));
}

fn question_and_key(line: &str) -> (&str, AnswerKey) {
    let mut parts = line.split(" | ");
    let question = parts.next().unwrap_or_default();
    let options = ('A'..).zip(parts).map(|(label, text)| ChoiceOption { label: label.into(), text: text.into() });
    let choices = ChoiceKey { options: options.collect(), correct_label: "A".into() };
    (question, AnswerKey { kind: Some(Kind::Choice(choices)), known_errors: Vec::new() })
}

fn outcome(question: &str, key: &AnswerKey, message: &str) -> String {
    match judge(&Asked { question, key, locale: "", subject: "" }, message) {
        Ok(judgement) if judgement.intent() == Intent::Answer => judgement.value,
        Ok(judgement) => judgement.intent().as_str_name().replace("INTENT_", ""),
        Err(error) => error.to_string(),
    }
}
