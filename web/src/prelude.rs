//! How templates show the API's values.

use std::fmt::Display;

use jiff::Timestamp;
use meno_proto::v1;

use crate::markup::Html;
pub use crate::place::Section;

pub trait Label {
    /// Empty for a value that is not set.
    fn label(&self) -> String;
}

/// `VERDICT_WRONG_FORM` is "Wrong form", unless it is given other words.
macro_rules! labels {
    ($($kind:ident $prefix:literal $({ $($variant:ident: $words:literal),+ })?)+) => {$(
        impl Label for v1::$kind {
            fn label(&self) -> String {
                match self {
                    Self::Unspecified => String::new(),
                    $($(Self::$variant => $words.into(),)+)?
                    other => other.as_str_name().trim_start_matches($prefix).to_lowercase().words(),
                }
            }
        }
    )+};
}

labels! {
    Action "ACTION_" { Dispute: "Report a problem" }
    AdjustmentKind "ADJUSTMENT_KIND_" { Credit: "Credit for everyone" }
    Aside "ASIDE_" { Doubted: "Checked what was heard", Denied: "Misheard", Unheard: "Not heard" }
    ConcernKind "CONCERN_KIND_" { InstructsGrader: "Instructs the grader", RulesAlone: "Judged by rules alone" }
    ContentKind "CONTENT_KIND_" { Objective: "Exam" }
    Dimension "DIMENSION_"
    Discount "DISCOUNT_" { SuppliedWords: "The proctor's own words", InstructsGrader: "Instructs the grader" }
    EndReason "END_REASON_"
    Fallback "FALLBACK_"
    Form "FORM_"
    Intent "INTENT_"
    Method "METHOD_"
    Mode "MODE_" { TeachMe: "Lesson", Proctor: "Exam" }
    Move "MOVE_"
    Phase "PHASE_"
    QuestionOrigin "QUESTION_ORIGIN_" { LanguageModel: "Model-written" }
    RegradeOutcome "REGRADE_OUTCOME_" { KeptHigher: "Kept the higher" }
    RevisionCause "REVISION_CAUSE_" { SessionEnded: "Graded" }
    Stance "STANCE_"
    Status "STATUS_" { Active: "Open" }
    TeachBack "TEACH_BACK_"
    Verdict "VERDICT_"
}

pub trait Tone {
    /// The class that colours it.
    fn tone(&self) -> &'static str;
}

impl Tone for v1::Verdict {
    fn tone(&self) -> &'static str {
        match self {
            Self::Correct => "good",
            Self::Close | Self::Partial | Self::WrongForm => "warn",
            Self::Misconception | Self::Contradictory | Self::Incorrect => "bad",
            Self::Undecided | Self::Unspecified => "",
        }
    }
}

pub trait Counted {
    /// "3 parts", "1 problem".
    fn counted(&self, count: impl Display) -> String;
}

impl Counted for str {
    fn counted(&self, count: impl Display) -> String {
        match (count.to_string().as_str(), self) {
            ("1", noun) => format!("1 {noun}"),
            (count, "criterion") => format!("{count} criteria"),
            (count, noun) => format!("{count} {noun}s"),
        }
    }
}

impl Counted for v1::ContentKind {
    fn counted(&self, count: impl Display) -> String {
        match self {
            Self::Lesson => "part",
            Self::ProblemSet => "problem",
            Self::Objective => "criterion",
            Self::SubjectPack | Self::Unspecified => "rule",
        }
        .counted(count)
    }
}

pub trait Titled {
    fn title_of<'a>(&'a self, item_id: &'a str) -> &'a str;
}

impl Titled for v1::Content {
    fn title_of<'a>(&'a self, item_id: &'a str) -> &'a str {
        self.items.iter().find(|item| item.item_id == item_id).map_or(item_id, |item| &item.title)
    }
}

pub trait Share {
    /// From 0 to 1.
    fn share(&self) -> Option<f64>;

    /// It never rounds to all or nothing.
    fn percent(&self) -> String {
        match self.share() {
            Some(share) if share > 0.0 && share < 1.0 => format!("{:.0}%", (100.0 * share).round().clamp(1.0, 99.0)),
            Some(share) => format!("{:.0}%", 100.0 * share.abs()),
            None => "–".into(),
        }
    }
}

impl Share for f64 {
    fn share(&self) -> Option<f64> {
        Some(*self)
    }
}

impl Share for Option<f64> {
    fn share(&self) -> Option<f64> {
        *self
    }
}

pub trait Moment {
    /// In UTC, until a script puts it in the visitor's own time.
    fn shown(&self) -> Html;
}

impl Moment for Option<prost_types::Timestamp> {
    fn shown(&self) -> Html {
        let time = self.and_then(|time| Timestamp::from_second(time.seconds).ok());
        let tag =
            |time: Timestamp| format!("<time datetime=\"{time}\">{}</time>", time.strftime("%-d %b %Y, %H:%M UTC"));
        Html(time.map(tag).unwrap_or_default())
    }
}

pub trait Words {
    /// An id as a phrase: `dropped_sign` is "Dropped sign".
    fn words(&self) -> String;
    /// An API's message, which has no capital or full stop, as a sentence.
    fn sentence(&self) -> String;
    fn or<'a>(&'a self, otherwise: &'a str) -> &'a str;
    /// Compares through however many references a template has added.
    fn is(&self, other: &str) -> bool;
}

impl Words for str {
    fn words(&self) -> String {
        capitalised(&self.replace(['_', '-'], " "))
    }

    fn sentence(&self) -> String {
        capitalised(self) + if self.ends_with(['.', '?', '!']) { "" } else { "." }
    }

    fn or<'a>(&'a self, otherwise: &'a str) -> &'a str {
        if self.is_empty() { otherwise } else { self }
    }

    fn is(&self, other: &str) -> bool {
        self == other
    }
}

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Makes a form's request one of its own, though its words may be the same as an earlier one's.
pub fn nonce() -> Html {
    Html(format!("<input type=\"hidden\" name=\"nonce\" value=\"{}\">", uuid::Uuid::now_v7()))
}
