//! A problem set from Moodle's GIFT format. What Meno cannot ask is left out, and named by its line.

mod number;
mod question;
mod syntax;

use std::collections::HashMap;

use question::{Failure, Kind, Question};
use syntax::{Answer, Entry, Text};

use super::limits::{MAX_ID_BYTES, MAX_PROBLEM_BYTES};
use super::tree::{Fields, Node};
use super::{Reader, accepted_answers};
use crate::diagnostic::{Diagnostic, Rejected, on_lines};
use crate::id;
use crate::text::quoted;

const MAX_ACCEPTED_ANSWERS: usize = 50;

impl Reader<'_> {
    pub(super) fn gift(&mut self, text: &str) -> Result<Node, Rejected> {
        let entries = syntax::entries(text);
        let mut titles: HashMap<String, usize> = HashMap::new();
        for entry in &entries {
            *titles.entry(id_from_title(entry)).or_default() += 1;
        }
        let (mut problems, mut left_out, mut praised) = (Vec::new(), Vec::new(), Vec::new());
        for entry in &entries {
            match question(entry) {
                Ok(question) => {
                    praised.extend(
                        question.right_answers().any(|answer| !answer.feedback.text.is_empty()).then_some(entry.line),
                    );
                    // Moodle lets questions share a title, and then it cannot be their id.
                    let title = Some(id_from_title(entry)).filter(|title| titles.get(title) == Some(&1));
                    problems.extend(self.gift_problem(entry, &question, &title.unwrap_or_default()));
                }
                Err(failure @ Failure::Malformed(_)) => self.diagnostics.error(entry.line, failure.to_string()),
                Err(failure) => left_out.push(Diagnostic { line: entry.line, message: failure.to_string() }),
            }
        }
        if problems.is_empty() && !self.diagnostics.has_errors() {
            let summary = Diagnostic { line: 0, message: "there is no question here that can be imported".into() };
            return Err(Rejected::all(left_out.into_iter().chain([summary])));
        }
        for Diagnostic { line, message } in left_out {
            self.diagnostics.warn(line, message);
        }
        if !praised.is_empty() {
            self.diagnostics.warn(0, format!("left out the feedback on right answers{}", on_lines(praised)));
        }
        Ok(Node::fields(1, [("problems", Node::list(1, problems))]))
    }

    fn gift_problem(&mut self, entry: &Entry, question: &Question, title: &str) -> Option<Node> {
        let line = entry.line;
        let mut fields = match question.kind {
            Kind::Choice => self.gift_choices(line, question),
            Kind::ShortAnswer => {
                let accepted = question.right_answers().map(|answer| answer.text.text.trim_matches('*').to_owned());
                accepted_answers(line, &accepted.collect::<Vec<_>>())
            }
            Kind::Numerical => {
                let number = number::value_and_tolerance(&question.right_answers().next()?.text.text);
                let (value, tolerance) = self.checked(line, number)?;
                vec![("correct_answer", Node::text(line, &value)), ("tolerance", Node::text(line, &tolerance))]
            }
        };
        let wrong = question.answers.iter().filter(|answer| !answer.is_right());
        let skills = [&entry.skill].into_iter().chain(&entry.tags);
        fields.extend([
            ("id", Node::text(line, if entry.id.is_empty() { title } else { &entry.id })),
            ("text", self.gift_text(line, &question.stem)),
            ("known_errors", Node::list(line, wrong.filter_map(|answer| self.gift_error(line, question.kind, answer)))),
            ("solution", self.gift_text(line, &question.general_feedback)),
            ("skills", Node::list(line, skills.map(|skill| Node::text(line, skill)))),
        ]);
        Some(Node::fields(line, fields))
    }

    fn gift_choices(&mut self, line: u32, question: &Question) -> Fields {
        let (mut fields, mut options) = (Vec::new(), Vec::new());
        for answer in &question.answers {
            let option = self.gift_text(line, &answer.text);
            fields.extend(answer.is_right().then(|| ("correct_answer", option.clone())));
            if options.contains(&option) {
                self.diagnostics.warn(line, format!("left out a repeat of the choice {}", quoted(&answer.text.text)));
            } else {
                options.push(option);
            }
        }
        fields.push(("choices", Node::list(line, options)));
        fields
    }

    fn gift_error(&mut self, line: u32, kind: Kind, answer: &Answer) -> Option<Node> {
        let (text, credit) = (&answer.text.text, answer.credit);
        if credit > 0.0 {
            self.diagnostics.warn(line, format!("{} earns {credit}% in Moodle, but no part marks here", quoted(text)));
        }
        let feedback = self.gift_text(line, &answer.feedback);
        let answer = match kind {
            _ if !feedback.is_something() => return None,
            Kind::Choice => self.gift_text(line, &answer.text),
            _ if answer.text.is_catch_all() => {
                self.diagnostics.warn(line, "left out the feedback on all other answers");
                return None;
            }
            Kind::ShortAnswer => Node::text(line, text.trim_matches('*')),
            Kind::Numerical => Node::text(line, &self.checked(line, number::value_and_tolerance(text))?.0),
        };
        Some(Node::fields(line, [("answer", answer), ("feedback", feedback)]))
    }

    fn gift_text(&mut self, line: u32, text: &Text) -> Node {
        if text.has_moodle_file() {
            self.diagnostics.warn(line, "left out feedback with a picture or a file that only Moodle has");
            return Node::shown(line, "");
        }
        Node::shown(line, &self.clean(line, &text.text, text.markup))
    }
}

fn question(entry: &Entry) -> Result<Question, Failure> {
    // Word's styles make up most of an exported question, so its source may be well over the limit on a problem.
    if entry.source.len() > 4 * MAX_PROBLEM_BYTES {
        return Err(Failure::Unsupported("a question that is too large, as one with a picture pasted into it is"));
    }
    let question = question::read(entry.title_and_body().1)?;
    if question.right_answers().count() > MAX_ACCEPTED_ANSWERS {
        return Err(Failure::Unsupported("a question with too many right answers"));
    }
    Ok(question)
}

fn id_from_title(entry: &Entry) -> String {
    let (title, _) = entry.title_and_body();
    if title.is_empty() { title } else { id::kept_or_slug(&title, MAX_ID_BYTES) }
}
