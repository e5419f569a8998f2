//! Reads what an instructor sends to change the bank.

use meno_proto::v1::ReplaceQuestionRequest;
use meno_questions::{Question, escape};
use meno_runtime::{Caller, Reason};
use pulldown_cmark::{Event, Parser, Tag};
use tonic::Status;

use crate::bank::Change;

const MOST_CHARS: usize = 2_000;

pub fn change(caller: &Caller, reason: &str) -> Result<Change, Status> {
    Ok(Change { by: caller.subject.clone(), reason: line("reason", reason)?.unwrap_or_default() })
}

pub fn read(request: &ReplaceQuestionRequest, chunk_text: &str) -> Result<Question, Status> {
    let optional = |field, text| line(field, text).map(|line| line.map(inline));
    let required = |field, text| optional(field, text)?.ok_or_else(|| Reason::InvalidField.field(field, "is required"));
    let (text, right, wrong) =
        (required("text", &request.text)?, required("right", &request.right)?, required("wrong", &request.wrong)?);
    if right == wrong {
        return Err(Reason::InvalidField.field("wrong", "is the same as right"));
    }
    Ok(Question {
        hint: optional("hint", &request.hint)?,
        explanation: optional("explanation", &request.explanation)?,
        ..Question::authored(text, right, wrong, chunk_text)
    })
}

/// Code, maths and emphasis are kept. A line with any other markup, such as HTML or a link, is shown as it was typed.
fn inline(line: String) -> String {
    let is_inline = |event| {
        matches!(
            event,
            Event::Start(Tag::Paragraph | Tag::Emphasis | Tag::Strong)
                | Event::End(_)
                | Event::Text(_)
                | Event::Code(_)
        )
    };
    if Parser::new(&line).all(is_inline) && Parser::new(&line).next().is_some() { line } else { escape(&line) }
}

/// The text on one line, unless there is none.
fn line(field: &str, text: &str) -> Result<Option<String>, Status> {
    let chars = text.chars().count();
    if chars > MOST_CHARS {
        return Err(
            Reason::LimitExceeded.field(field, format!("has {chars} characters, and the limit is {MOST_CHARS}"))
        );
    }
    let words: Vec<_> =
        text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty()).collect();
    Ok((!words.is_empty()).then(|| words.join(" ")))
}
