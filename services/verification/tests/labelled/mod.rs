//! Reads the model-labelled cases of `answers.jsonl`, for the tests and the benchmark.

use meno_proto::v1::{
    AnswerKey, ChoiceKey, ChoiceOption, ConceptKey, ExpressionKey, Form, Intent, NumericKey, Verdict, answer_key::Kind,
};
use meno_verification::{Asked, judge};
use serde_json::Value;

#[derive(Debug)]
pub struct Case {
    pub question: String,
    pub key: AnswerKey,
    pub locale: String,
    pub message: String,
    /// Verdicts or intents, any of which is right. `WRONG` is any verdict but correct and undecided.
    pub want: Vec<String>,
}

impl Case {
    /// Judges the message, and says what came of it if that was not wanted.
    pub fn miss(&self) -> Option<String> {
        let asked = Asked { question: &self.question, key: &self.key, locale: &self.locale, subject: "" };
        let judgement = match judge(&asked, &self.message) {
            Ok(judgement) => judgement,
            Err(error) => return Some(error.to_string()),
        };
        let is_answer = judgement.intent() == Intent::Answer;
        let name = if is_answer { judgement.verdict().as_str_name() } else { judgement.intent().as_str_name() };
        let got = name.split_once('_').map_or(name, |(_, got)| got);
        let is_wrong = is_answer && !matches!(judgement.verdict(), Verdict::Correct | Verdict::Undecided);
        let is_wanted = self.want.iter().any(|want| want == got || (want == "WRONG" && is_wrong));
        (!is_wanted).then(|| format!("{:?} wanted {:?}, got {got} {}", self.message, self.want, judgement.value))
    }
}

#[expect(clippy::unwrap_used, reason = "a malformed case should fail its test")]
pub fn cases(jsonl: &str) -> Vec<Case> {
    let case = |row: Value| Case {
        question: text(&row, "question"),
        key: AnswerKey { kind: row.get("key").and_then(kind), known_errors: Vec::new() },
        locale: text(&row, "locale"),
        message: text(&row, "message"),
        want: texts(&row, "want"),
    };
    jsonl.lines().map(|line| case(serde_json::from_str(line).unwrap())).collect()
}

fn kind(key: &Value) -> Option<Kind> {
    let (name, key) = key.as_object()?.iter().next()?;
    let (value, form) = (text(key, "value"), Form::from_str_name(&text(key, "form")).unwrap_or_default().into());
    let option = |option| ChoiceOption { label: text(option, "label"), text: text(option, "text") };
    Some(match name.as_str() {
        "numeric" => {
            Kind::Numeric(NumericKey { value, unit: text(key, "unit"), tolerance: text(key, "tolerance"), form })
        }
        "expression" => Kind::Expression(ExpressionKey { value, form }),
        "choice" => Kind::Choice(ChoiceKey {
            options: list(key, "options").map(option).collect(),
            correct_label: text(key, "correct_label"),
        }),
        _ => Kind::Concept(ConceptKey {
            references: texts(key, "references"),
            keywords: texts(key, "keywords"),
            wrong_keywords: texts(key, "wrong_keywords"),
            examples: Vec::new(),
        }),
    })
}

fn text(object: &Value, field: &str) -> String {
    object.get(field).and_then(Value::as_str).unwrap_or_default().to_owned()
}

fn texts(object: &Value, field: &str) -> Vec<String> {
    list(object, field).filter_map(Value::as_str).map(String::from).collect()
}

fn list<'v>(object: &'v Value, field: &str) -> impl Iterator<Item = &'v Value> + use<'v> {
    object.get(field).and_then(Value::as_array).into_iter().flatten()
}
