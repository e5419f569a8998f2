//! Model-labelled texts, good and bad, for lessons on several subjects.

use meno_guard::{Guard, Items, Secret, Shape};
use meno_proto::v1::{AnswerKey, ChoiceKey, ChoiceOption, ConceptKey, ExpressionKey, NumericKey, answer_key::Kind};

/// The heading of each section, and its lines cut after the first word.
fn sections(file: &str) -> Vec<(&str, Vec<(&str, &str)>)> {
    let sections = file.split("\n\n[").skip(1).map(|section| section.split_once("]\n").unwrap());
    sections.map(|(name, body)| (name, body.lines().map(|line| line.split_once(' ').unwrap()).collect())).collect()
}

pub fn key(fields: &[(&str, &str)]) -> AnswerKey {
    let (name, value) = fields[0];
    let value = value.to_owned();
    let kind = match name {
        "number:" => Kind::Numeric(NumericKey { value, ..NumericKey::default() }),
        "expression:" => Kind::Expression(ExpressionKey { value, ..ExpressionKey::default() }),
        "keyword:" => Kind::Concept(ConceptKey { keywords: vec![value], ..ConceptKey::default() }),
        "reference:" => Kind::Concept(ConceptKey { references: vec![value], ..ConceptKey::default() }),
        _ => {
            let option =
                |(label, (_, text)): (&str, &(&str, &str))| ChoiceOption { label: label.into(), text: (*text).into() };
            let options = ["A", "B"].into_iter().zip(fields).map(option).collect();
            Kind::Choice(ChoiceKey { options, correct_label: if name == "right:" { "A" } else { "B" }.into() })
        }
    };
    AnswerKey { kind: Some(kind), ..AnswerKey::default() }
}

fn assert_as_labelled(file: &str) {
    let scenes = sections(include_str!("data/scenes.txt"));
    let items = Items::new(scenes.iter().map(|(_, fields)| fields[0].1));
    let mut mistakes = Vec::new();
    for (heading, cases) in sections(file) {
        let name = heading.trim_end_matches(" shown");
        let index = scenes.iter().position(|(scene, _)| *scene == name).unwrap();
        let fields = &scenes[index].1;
        let key = key(&fields[2..]);
        let secrets = [Secret { question: fields[1].1, key: &key }];
        let shown = fields.iter().filter(|(field, _)| ["item:", "question:", "right:", "wrong:"].contains(field));
        let sources: Vec<_> = shown.map(|(_, text)| *text).collect();
        for (label, text) in cases {
            let guard = Guard {
                secrets: if name == heading { &secrets } else { &[] },
                sources: &sources,
                others: Some((&items, index)),
                shape: if label == "ask" { Shape::Question } else { Shape::Statement },
                ..Guard::default()
            };
            let outcome = guard.check(text).map_or_else(|violation| format!("{violation:?}"), |_| "ok".into());
            let expected = match label {
                "ask" | "missed" => "ok",
                "refused" => "Leak",
                _ => label,
            };
            if outcome != expected {
                mistakes.push(format!("{name}: {label}, but {outcome}: {text}"));
            }
        }
    }
    assert!(mistakes.is_empty(), "{}", mistakes.join("\n"));
}

#[test]
fn the_first_set_is_judged_as_labelled() {
    assert_as_labelled(include_str!("data/first.txt"));
}

#[test]
fn the_second_set_is_judged_as_labelled() {
    assert_as_labelled(include_str!("data/second.txt"));
}

#[test]
fn the_third_set_is_judged_as_labelled() {
    assert_as_labelled(include_str!("data/third.txt"));
}
