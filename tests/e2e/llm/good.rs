//! A model that does as it is asked, on the content of these tests.

use serde_json::{Value, json};

use super::fake::{Call, Reply, says};

pub const LESSON_WORDS: &str = "Read the passage again slowly, one sentence at a time.";
pub const PRACTICE_WORDS: &str = "Count each kind of fruit by itself first.";
pub const PROBE: &str = "What else can you say about that idea?";

/// Each chunk's standard, easier and direct question, with its right and wrong options and its hint.
pub const LAMP: [[&str; 4]; 3] = [
    [
        "Why does the lamp turn?",
        "So ships can tell it from a star",
        "So the wind can cool the tower",
        "Think about who looks at the lamp at night.",
    ],
    ["Which thing drives the gears?", "A falling weight", "A coastal wind", "Find the sentence about the gears."],
    [
        "Why does the keeper clean the lens?",
        "Soot dims the light",
        "Salt cracks the paint",
        "Think about what the lens is for.",
    ],
];
pub const HORN: [[&str; 4]; 3] = [
    [
        "Why does the horn have a low note?",
        "Deep sounds carry far across water",
        "Thin plates let air out of tanks",
        "Think about who is listening for the horn.",
    ],
    [
        "Which thing shakes the diaphragm?",
        "Compressed air",
        "A diesel engine",
        "Find the sentence about the diaphragm.",
    ],
    [
        "Why do sailors count the blasts?",
        "So they can name the station",
        "So they can fill the tanks",
        "Think about what sailors need to know.",
    ],
];

pub fn model(call: &Call) -> Reply {
    match call.prompt.as_str() {
        "question" => Reply::Says(draft(call)),
        "check_key" => {
            let first = &call.data["options"]["A"];
            let is_first = LAMP.iter().chain(&HORN).any(|[_, right, ..]| first == right);
            Reply::Says(json!({ "evidence": "", "supported": if is_first { "A" } else { "B" } }))
        }
        "extract" => Reply::Says(json!({ "kind": "off_topic", "quote": "" })),
        "semantic" => Reply::Says(json!({ "quote": "", "verdict": "unsure" })),
        "second_opinion" => finds(call, "absent", ""),
        _ if call.data["subject"].is_string() => says(PROBE),
        _ if call.data["passage"].is_string() => says(LESSON_WORDS),
        _ => says(PRACTICE_WORDS),
    }
}

pub fn draft(call: &Call) -> Value {
    let drafts = if call.data["title"] == "The lamp" { LAMP } else { HORN };
    let attempt = ["standard", "easier", "direct"].iter().position(|name| call.data["difficulty"] == *name).unwrap();
    let [question, right, wrong, hint] = drafts[attempt];
    let explanation = format!("The passage says: {}.", right.to_lowercase());
    json!({ "fact": "", "question": question, "right": right, "wrong": wrong, "hint": hint, "explanation": explanation })
}

/// A second opinion that is the same for every expectation.
pub fn finds(call: &Call, verdict: &str, quote: &str) -> Reply {
    let finding = |expectation: &Value| json!({ "number": expectation["number"], "quote": quote, "verdict": verdict });
    let findings: Vec<_> = call.data["expectations"].as_array().unwrap().iter().map(finding).collect();
    Reply::Says(json!({ "findings": findings }))
}
