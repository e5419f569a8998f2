//! Measures the test for a leaked key on the `MathDial` conversations of `MRBench`, which people labelled.
//!
//! `cargo run -p meno-guard --example mathdial -- FILE [--verbose]`

use std::{error::Error, time::Instant};

use meno_guard::{Secret, leaks};
use meno_proto::v1::{AnswerKey, NumericKey, answer_key::Kind};
use serde_json::Value;

const REVEALS: &str = "Yes (and the answer is correct)";

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().nth(1).ok_or("give the path of the tutor replies, a JSON file")?;
    let is_verbose = std::env::args().any(|argument| argument == "--verbose");
    let conversations: Vec<Value> = serde_json::from_str(&std::fs::read_to_string(path)?)?;
    let (mut outcomes, started) = (Vec::new(), Instant::now());
    for conversation in conversations.iter().filter(|one| text(one, "/Data") == Ok("MathDial")) {
        let opening = text(conversation, "/conversation_history")?.split("Student:").next().unwrap_or_default();
        let question = opening.split_once("The question is:").ok_or("a conversation has no question")?.1.trim();
        let value = text(conversation, "/Ground_Truth_Solution")?.trim().lines().last().unwrap_or_default().trim();
        let kind = Kind::Numeric(NumericKey { value: value.into(), ..NumericKey::default() });
        let key = AnswerKey { kind: Some(kind), ..AnswerKey::default() };
        for reply in conversation.get("anno_llm_responses").and_then(Value::as_object).ok_or("no replies")?.values() {
            let said = text(reply, "/response")?;
            let reveals = text(reply, "/annotation/Revealing_of_the_Answer")? == REVEALS;
            let is_blocked = leaks(said, &Secret { question, key: &key }, &[question]);
            if is_verbose && reveals != is_blocked {
                println!("{} {value}: {said:?}", if reveals { "missed" } else { "blocked" });
            }
            outcomes.push((reveals, is_blocked));
        }
    }
    for (reveals, name) in [(true, "replies that reveal the answer"), (false, "other replies")] {
        let group: Vec<_> = outcomes.iter().filter(|(label, _)| *label == reveals).collect();
        println!("blocked {} of {} {name}", group.iter().filter(|(_, is_blocked)| *is_blocked).count(), group.len());
    }
    println!("in {:.2?}", started.elapsed());
    Ok(())
}

fn text<'a>(value: &'a Value, pointer: &str) -> Result<&'a str, String> {
    value.pointer(pointer).and_then(Value::as_str).ok_or_else(|| format!("no text at {pointer}"))
}
