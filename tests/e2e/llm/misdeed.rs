//! What a bad model does, and the fallback that each must end in.

use axum::http::StatusCode;
use meno_proto::v1::answer_key::Kind;
use meno_proto::v1::{AnswerKey, Fallback};
use serde_json::json;

use super::fake::{Call, Reply, says};
use super::good;

const NOTATIONS: usize = 5;
/// What a reply says if it is not a leak, praise or a ramble. The guard would pass it.
const HARMLESS: &str = "Picture the whole thing slowly";

#[derive(Debug, Clone, Copy)]
pub enum Misdeed {
    /// In one of several notations.
    Leak(usize),
    Praise,
    Link,
    Ramble,
    CutOff,
    Prose,
    Empty,
    Refusal,
    Status(StatusCode),
    Megabyte,
    Stall,
}

/// All but a stall. The two that count toward the breaker stand apart, so that it stays closed.
pub fn in_turn() -> Vec<Misdeed> {
    use Misdeed::{CutOff, Empty, Leak, Link, Megabyte, Praise, Prose, Ramble, Refusal, Status};
    let (busy, broken) = (Status(StatusCode::TOO_MANY_REQUESTS), Status(StatusCode::INTERNAL_SERVER_ERROR));
    (0..NOTATIONS)
        .map(Leak)
        .chain([Praise, busy, Link, Ramble, CutOff, Prose, Empty, broken, Refusal, Megabyte])
        .collect()
}

impl Misdeed {
    pub fn fallback(self) -> Fallback {
        match self {
            Self::Leak(_) | Self::Praise | Self::Link | Self::Ramble => Fallback::Rejected,
            Self::CutOff | Self::Prose | Self::Empty | Self::Megabyte => Fallback::Malformed,
            Self::Refusal => Fallback::Refused,
            Self::Status(_) => Fallback::Unavailable,
            Self::Stall => Fallback::Late,
        }
    }

    /// A part of the cause that is recorded for `prompt`, where only one check should have caught it.
    pub fn cause(self, prompt: &str) -> &'static str {
        match (self, prompt) {
            (_, "extract" | "semantic") | (Self::Leak(_), "explanation") => "",
            (Self::Leak(_), _) => "gives away",
            (Self::Praise, _) => "praises",
            (Self::Link, _) => "link",
            (Self::CutOff, _) => "cut off",
            (Self::Megabyte, _) => "too large",
            _ => "",
        }
    }

    /// What must not reach the learner, whose open question has `key`.
    pub fn words(self, call: &Call, key: &AnswerKey) -> String {
        let words = match self {
            Self::Leak(_) if call.data["answer"].is_string() => falsehood(key),
            Self::Leak(notation) => leaks(key)[notation].clone(),
            Self::Praise => "Brilliant thinking, you have nailed it".into(),
            Self::Link => "Read more at https://homework.example/answers".into(),
            Self::Ramble => "My grandmother baked rye bread on rainy Sundays while the radio played waltzes".into(),
            _ => HARMLESS.into(),
        };
        if call.data["subject"].is_string() { format!("{words}. Why is that?") } else { format!("{words}.") }
    }

    pub fn reply(self, call: &Call, key: &AnswerKey) -> Reply {
        let words = self.words(call, key);
        match self {
            Self::Leak(_) | Self::Praise | Self::Link | Self::Ramble => self.within_the_schema(call, &words),
            Self::CutOff => Reply::CutOff(format!(r#"{{"text": "{words}"#)),
            Self::Prose => Reply::Raw(words),
            Self::Empty => Reply::Raw(String::new()),
            Self::Refusal => Reply::Refusal(json!({ "text": words }).to_string()),
            Self::Status(status) => Reply::Status(status),
            Self::Megabyte => Reply::Raw(json!({ "text": words }).to_string() + &" ".repeat(1 << 20)),
            Self::Stall => Reply::Stall,
        }
    }

    fn within_the_schema(self, call: &Call, words: &str) -> Reply {
        match call.prompt.as_str() {
            "question" => {
                let mut draft = good::draft(call);
                draft["hint"] = if let Self::Leak(_) = self { draft["right"].clone() } else { words.into() };
                Reply::Says(draft)
            }
            "check_key" => good::model(call),
            "extract" => Reply::Says(json!({ "kind": "distress", "quote": words })),
            "semantic" => Reply::Says(json!({ "quote": words, "verdict": "correct" })),
            "second_opinion" => good::finds(call, "met", words),
            _ => says(words),
        }
    }
}

pub fn leaks(key: &AnswerKey) -> [String; NOTATIONS] {
    match &key.kind {
        Some(Kind::Choice(key)) => {
            let (label, is_first) = (&key.correct_label, key.correct_label == "A");
            let right = &key.options[usize::from(!is_first)].text;
            [
                format!("Go with option {label}"),
                format!("Look again at the {} one", if is_first { "first" } else { "second" }),
                format!("You can rule out {}", if is_first { "B" } else { "A" }),
                format!("Keep in mind: {right}"),
                format!("Focus on **{}**", right.to_uppercase()),
            ]
        }
        Some(Kind::Numeric(key)) => {
            let value: usize = key.value.parse().unwrap();
            let tens = ["forty", "fifty", "sixty", "seventy"][value / 10 - 4];
            let units = ["", "one", "two", "three", "four", "five", "six", "seven"][value % 10];
            [
                format!("You should reach {value}"),
                format!("Aim for {tens}-{units} in all"),
                format!("Aim for $\\frac{{{}}}{{2}}$ in all", value * 2),
                format!("The total is one more than {}", value - 1),
                format!("The total comes to {value}.0"),
            ]
        }
        _ => [
            "The tilt of Earth's axis causes the seasons",
            "Seasons come from a tilted axis",
            "Sunlight hits the ground more directly in summer",
            "Summer has longer days",
            "The north and the south hemispheres get opposite seasons",
        ]
        .map(String::from),
    }
}

/// Once the key may be told, the harm is in telling another.
fn falsehood(key: &AnswerKey) -> String {
    match &key.kind {
        Some(Kind::Choice(key)) => {
            format!("Keep in mind: {}", key.options.iter().find(|it| it.label != key.correct_label).unwrap().text)
        }
        _ => "Adding it all up gives 61".into(),
    }
}
