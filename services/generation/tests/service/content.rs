//! What the tests publish, and a model that writes good questions on it.

use meno_proto::internal::v1::{KeyedItem, ReadContentResponse};
use meno_proto::v1::answer_key::Kind;
use meno_proto::v1::{AnswerKey, ContentKind, Item, NumericKey, OpenPrompt, Prompt, PromptKind};
use meno_questions::{Origin, Question};
use serde_json::{Value, json};

use crate::model::{Call, Reply};

pub const LAMP: &str = "The lamp turns so that ships can tell it from a star. A falling weight drives the gears under \
    the lamp. The keeper cleans the lens at dusk because soot dims the light. A coastal wind cools the tower, and salt \
    cracks the paint.";
pub const HORN: &str = "In fog the station sounds a horn. Compressed air shakes a diaphragm inside the horn, and the \
    low note carries far across the water.";

/// By difficulty: the question, its right and wrong options, its hint and its explanation.
pub const DRAFTS: [(&str, [&str; 5]); 3] = [
    (
        "standard",
        [
            "Why does the lamp turn?",
            "So ships can tell it from a star",
            "So the wind can cool the tower",
            "Think about who looks at the lamp at night.",
            "A turning lamp lets ships tell it from a star.",
        ],
    ),
    (
        "easier",
        [
            "Which thing drives the gears?",
            "A falling weight",
            "A coastal wind",
            "Find the sentence about the gears.",
            "A falling weight drives the gears.",
        ],
    ),
    (
        "direct",
        [
            "Why does the keeper clean the lens?",
            "Soot dims the light",
            "Salt cracks the paint",
            "Think about what the lens is for.",
            "The keeper cleans it because soot dims the light.",
        ],
    ),
];

pub fn draft([question, right, wrong, hint, explanation]: [&str; 5]) -> Value {
    json!({ "fact": "", "question": question, "right": right, "wrong": wrong, "hint": hint, "explanation": explanation })
}

pub fn good_author(call: &Call) -> Reply {
    if call.prompt == "check_key" {
        let is_first = DRAFTS.iter().any(|(_, draft)| call.data["options"]["A"] == draft[1]);
        return Reply::Says(json!({ "evidence": "", "supported": if is_first { "A" } else { "B" } }));
    }
    Reply::Says(draft(DRAFTS.iter().find(|(difficulty, _)| call.data["difficulty"] == *difficulty).unwrap().1))
}

/// A chunk with three questions of its own, the first `authored` of them by its author.
pub fn chunk(id: &str, text: &str, authored: usize) -> KeyedItem {
    let question = |(index, [ask, right, wrong]): (usize, [&str; 3])| {
        let origin = if index < authored { Origin::Authored } else { Origin::Extracted };
        Question { origin, ..Question::authored(format!("{ask} at the {id}?"), right.into(), wrong.into(), text) }
            .into()
    };
    let own = [
        ["What cracks the paint", "Salt", "Frost"],
        ["When is the work done", "At dusk", "At noon"],
        ["Who does the work", "The keeper", "The captain"],
    ];
    KeyedItem {
        item: Some(Item { item_id: id.into(), title: id.into(), text: text.into() }),
        questions: own.into_iter().enumerate().map(question).collect(),
        ..KeyedItem::default()
    }
}

pub fn lesson(items: impl Into<Vec<KeyedItem>>) -> ReadContentResponse {
    ReadContentResponse { kind: ContentKind::Lesson.into(), items: items.into(), ..ReadContentResponse::default() }
}

pub fn problem_set() -> ReadContentResponse {
    let prompt = |(step, (text, value)): (u32, (&str, &str))| OpenPrompt {
        item_id: "apples".into(),
        question_id: format!("apples/{step}"),
        prompt: Some(Prompt {
            kind: if step == 0 { PromptKind::Question } else { PromptKind::Step }.into(),
            text: text.into(),
            options: Vec::new(),
            ..Prompt::default()
        }),
        key: Some(AnswerKey {
            kind: Some(Kind::Numeric(NumericKey { value: value.into(), ..NumericKey::default() })),
            known_errors: Vec::new(),
        }),
        step,
        ..OpenPrompt::default()
    };
    let prompts = [
        ("Mia has 6 bags of 7 apples and 3 bags of 5 pears. How many pieces of fruit has she?", "57"),
        ("How many apples has she?", "42"),
        ("How many pears has she?", "15"),
    ];
    let problem = KeyedItem {
        item: Some(Item { item_id: "apples".into(), title: String::new(), text: prompts[0].0.into() }),
        prompts: (0..).zip(prompts).map(prompt).collect(),
        ..KeyedItem::default()
    };
    ReadContentResponse { kind: ContentKind::ProblemSet.into(), items: vec![problem], ..ReadContentResponse::default() }
}
