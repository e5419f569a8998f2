//! Reads the files of `exams/`.
//!
//! `title:` starts an objective, `a = …` is an expectation, `m != …` a misconception, and `ask:` sets the question. Any
//! other line is `wants: message`. `a` wants that point made, `a~` part of it, `a+` either, and `a-` its opposite. An
//! expectation that is not named must earn nothing, and `a?` may earn anything. `+` marks a true remark. A word in
//! capitals is an intent, a stance, a discount, `CORRECTS`, or `ASIDE` for a message with nothing on the subject.

use meno_proto::internal::v1::{JudgeExamRequest, JudgeExamResponse};
use meno_proto::v1::{Criterion, Expectation, Misconception, Rubric, Verdict};

pub struct Line {
    pub request: JudgeExamRequest,
    pub wants: Vec<&'static str>,
}

pub fn lines(file: &'static str) -> Vec<Line> {
    let (mut title, mut question, mut criterion) = ("", "", Criterion::default());
    let mut lines = Vec::new();
    for line in file.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        if let Some((key_id, text)) = line.split_once(" != ") {
            criterion.misconceptions.push(Misconception {
                key_id: key_id.into(),
                text: text.into(),
                fundamental: true,
            });
        } else if let Some((key_id, text)) = line.split_once(" = ") {
            criterion.expectations.push(Expectation { key_id: key_id.into(), text: text.into(), examples: Vec::new() });
        } else {
            match line.split_once(':').map(|(label, text)| (label, text.trim())).unwrap_or_default() {
                ("title", text) => (title, criterion) = (text, Criterion::default()),
                ("ask", text) => question = text,
                (wants, message) => {
                    let rubric = Rubric { title: title.into(), criteria: vec![criterion.clone()], ..Rubric::default() };
                    lines.push(Line { request: request(rubric, question, message), wants: wants.split(' ').collect() });
                }
            }
        }
    }
    lines
}

pub fn request(rubric: Rubric, question: &str, message: &str) -> JudgeExamRequest {
    let (question, message) = (question.to_owned(), message.to_owned());
    JudgeExamRequest { rubric: Some(rubric), supplied: vec![question.clone()], question, message, ..Default::default() }
}

/// Everything that is true of a response, in the words of `wants`.
pub fn shown(response: &JudgeExamResponse) -> Vec<String> {
    let (judgement, observation) = (response.judgement.clone(), response.observation.clone());
    let (judgement, observation) = (judgement.unwrap_or_default(), observation.unwrap_or_default());
    let marks = judgement.findings.iter().flat_map(|finding| {
        let marks: &[&str] = match (finding.verdict(), finding.key_id == "m") {
            (Verdict::Correct, false) => &["", "+"],
            (Verdict::Partial, _) => &["~", "+"],
            (Verdict::Misconception, _) => &[""],
            _ => &["-"],
        };
        marks.iter().map(|mark| format!("{}{mark}", finding.key_id))
    });
    let names = [judgement.intent().as_str_name(), observation.stance().as_str_name()].into_iter();
    let names = names.chain(observation.discounts().map(|discount| discount.as_str_name()));
    let flags = [(!observation.on_subject).then_some("ASIDE"), observation.corrects_self.then_some("CORRECTS")];
    let names = names.filter_map(|name| Some(name.split_once('_')?.1)).chain(flags.into_iter().flatten());
    marks.chain(names.map(String::from)).collect()
}

impl Line {
    /// Whether it is known to have nothing wrong in it.
    pub fn is_right(&self) -> bool {
        self.wants.iter().all(|want| !["-", "m"].contains(want) && (*want == "m-" || !want.ends_with('-')))
    }

    /// The expectations that earned credit, and should not have.
    pub fn undeserved<'s>(&self, shown: &'s [String]) -> Vec<&'s str> {
        let credited = shown.iter().filter_map(|mark| mark.strip_suffix('+'));
        credited.filter(|id| !self.wants.iter().any(|want| want.trim_end_matches(['~', '+', '?']) == *id)).collect()
    }

    pub fn is_met(&self, shown: &[String]) -> bool {
        let is_shown = |want: &str| shown.iter().any(|mark| mark == want);
        self.wants.iter().all(|want| *want == "-" || is_shown(want))
            && self.undeserved(shown).is_empty()
            && ["ASIDE", "m"].iter().all(|mark| self.wants.contains(mark) == is_shown(mark))
    }
}
