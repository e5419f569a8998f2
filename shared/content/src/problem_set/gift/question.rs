//! What kind of question a GIFT entry is, and whether Meno can ask it.

use super::syntax::{self, Answer, Text, split_once};
use crate::markdown::Markup;
use crate::problem_set::limits::CHOICES;

const BLANK: &str = "_____";

pub struct Question {
    pub stem: Text,
    pub kind: Kind,
    /// At least one of them earns all the marks.
    pub answers: Vec<Answer>,
    pub general_feedback: Text,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Choice,
    ShortAnswer,
    Numerical,
}

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// Moodle could not read it either.
    #[error("{0}")]
    Malformed(&'static str),
    #[error("left out {0}")]
    Unsupported(&'static str),
}

impl Answer {
    pub fn is_right(&self) -> bool {
        self.credit >= 100.0
    }
}

pub fn read(body: &str) -> Result<Question, Failure> {
    let Some((start, rest)) = split_once(body, "{") else {
        return Err(match split_once(body, "}") {
            Some(_) => Failure::Malformed("no { opens this question's answers"),
            None => Failure::Unsupported("a description, which asks nothing"),
        });
    };
    let (inside, end) = split_once(rest, "}").ok_or(Failure::Malformed("no } closes this question's answers"))?;
    if split_once(rest, "{").is_some() {
        return Err(Failure::Unsupported(
            "a question with several sets of braces: leave a blank line between questions, and write \\{ and \\} in text",
        ));
    }
    let stem = Text::new(&stem(start, end), Markup::TextWithTags);
    let (inside, general_feedback) = split_once(inside, "####").unwrap_or((inside, ""));
    let (kind, answers) = answers(inside.trim(), stem.markup)?;
    let question = Question { general_feedback: Text::new(general_feedback, stem.markup), stem, kind, answers };
    question.why_unsupported().map_or(Ok(question), |reason| Err(Failure::Unsupported(reason)))
}

/// Answers in the middle of a sentence leave a blank. A stop after a whole question does not.
fn stem(start: &str, end: &str) -> String {
    let is_whole = start.trim_end().ends_with(['?', '.']) && end.trim() == ".";
    if end.trim().is_empty() || is_whole { start.to_owned() } else { format!("{start}{BLANK}{end}") }
}

fn answers(source: &str, markup: Markup) -> Result<(Kind, Vec<Answer>), Failure> {
    if source.is_empty() {
        return Err(Failure::Unsupported("an essay question, which has no answer to check"));
    }
    if let Some(numbers) = source.strip_prefix('#') {
        return Ok((Kind::Numerical, syntax::answers(numbers, markup)));
    }
    if let Some(answers) = true_or_false(source, markup) {
        return Ok((Kind::Choice, answers));
    }
    if source
        .split_once(':')
        .is_some_and(|(points, _)| !points.is_empty() && points.bytes().all(|b| b.is_ascii_digit()))
        && source.contains(['=', '~'])
    {
        return Err(Failure::Unsupported("a question with embedded answers (Cloze)"));
    }
    let answers = syntax::answers(source, markup);
    if answers.iter().any(|answer| answer.is_distractor) {
        Ok((Kind::Choice, answers))
    } else if answers.len() > 1 && answers.iter().all(|answer| answer.text.text.contains("->")) {
        Err(Failure::Unsupported("a matching question"))
    } else {
        Ok((Kind::ShortAnswer, answers))
    }
}

/// In Moodle the first feedback is for the wrong answer and the second for the right one, whichever is true.
fn true_or_false(source: &str, markup: Markup) -> Option<Vec<Answer>> {
    let (verdict, feedback) = split_once(source, "#").unwrap_or((source, ""));
    let is_true = match verdict.trim().to_uppercase().as_str() {
        "T" | "TRUE" => true,
        "F" | "FALSE" => false,
        _ => return None,
    };
    let (if_wrong, if_right) = split_once(feedback, "#").unwrap_or((feedback, ""));
    let answer = |text, is_right: bool| Answer {
        is_distractor: !is_right,
        credit: if is_right { 100.0 } else { 0.0 },
        text: Text::new(text, markup),
        feedback: Text::new(if is_right { if_right } else { if_wrong }, markup),
    };
    Some(vec![answer("True", is_true), answer("False", !is_true)])
}

impl Question {
    pub fn right_answers(&self) -> impl Iterator<Item = &Answer> {
        self.answers.iter().filter(|answer| answer.is_right())
    }

    fn why_unsupported(&self) -> Option<&'static str> {
        let right = self.right_answers().count();
        let credited = self.answers.iter().filter(|answer| answer.credit > 0.0).count();
        let mut texts = self.answers.iter().map(|answer| &answer.text).chain([&self.stem]);
        Some(match self.kind {
            _ if texts.any(Text::has_moodle_file) => "a question with a picture or a file that only Moodle has",
            Kind::Choice if right > 1 || (right == 0 && credited > 1) => "a question with several right choices",
            Kind::Choice if !CHOICES.contains(&self.answers.len()) => "a question with one choice, or more than 26",
            Kind::Numerical if right > 1 => "a numerical question with several right answers",
            _ if right == 0 => "a question with no answer that earns all the marks",
            Kind::ShortAnswer | Kind::Numerical if self.right_answers().any(|answer| answer.text.is_catch_all()) => {
                "a question to which any answer is right"
            }
            _ => return None,
        })
    }
}

impl Text {
    pub fn has_moodle_file(&self) -> bool {
        self.text.contains("@@PLUGINFILE@@")
    }

    pub fn is_catch_all(&self) -> bool {
        self.text.trim_matches('*').is_empty()
    }
}
