//! A learner's message against each kind of key. An input is a key's text, a line break, and the message.
#![no_main]

use libfuzzer_sys::fuzz_target;
use meno_proto::v1::answer_key::Kind;
use meno_proto::v1::{AnswerKey, ChoiceKey, ChoiceOption, ConceptKey, ExpressionKey, Intent, NumericKey, Verdict};
use meno_verification::{Asked, judge};

fuzz_target!(|text: &str| {
    let (key, message) = text.split_once('\n').unwrap_or(("2", text));
    let option = |(label, text): (&str, &str)| ChoiceOption { label: label.into(), text: text.into() };
    let kinds = [
        Kind::Numeric(NumericKey { value: key.into(), ..NumericKey::default() }),
        Kind::Expression(ExpressionKey { value: key.into(), ..ExpressionKey::default() }),
        Kind::Concept(ConceptKey { keywords: vec![key.into()], ..ConceptKey::default() }),
        Kind::Choice(ChoiceKey {
            options: [("A", key), ("B", "It sinks")].map(option).into(),
            correct_label: "A".into(),
        }),
    ];
    for kind in kinds {
        let key = AnswerKey { kind: Some(kind), known_errors: Vec::new() };
        if let Ok(judgement) =
            judge(&Asked { question: "What is -3 + 5?", key: &key, locale: "", subject: "" }, message)
        {
            assert_eq!(judgement.intent() == Intent::Answer, judgement.verdict() != Verdict::Unspecified);
        }
    }
});
