//! The right answer to a problem or a step, and the wrong ones that its author foresaw.

use meno_problems::{Form, Key, KnownError, Validator, nearest};

use super::limits::CHOICES;
use super::tree::{Node, Value};
use super::{Format, Reader, shows_answer};
use crate::catalogue::UnknownName;
use crate::id;
use crate::sheet::check_is_no_date;
use crate::text::{group, one_line, pattern, quoted};

pub const FIELDS: &[&str] =
    &["correct_answer", "unit", "tolerance", "form", "choices", "keywords", "wrong_keywords", "references"];
const MATHS_FIELDS: [&str; 3] = ["unit", "tolerance", "form"];
const CONCEPT_FIELDS: [&str; 3] = ["keywords", "wrong_keywords", "references"];
const ERROR_FIELDS: &[&str] = &["answer", "feedback", "misconception_id"];
const FORMS: [(&str, Form); 5] = [
    ("any", Form::Any),
    ("lowest_terms", Form::LowestTerms),
    ("decimal", Form::Decimal),
    ("expanded", Form::Expanded),
    ("factored", Form::Factored),
];

pattern!(LETTER = r"^(?i:option |choice )?\(?([A-Za-z])[).]?$");

/// Whether nothing could be right by it. A step's may be so until its pack has chosen keywords.
pub fn is_blank(key: &Key) -> bool {
    matches!(key, Key::Concept { references, keywords, .. } if references.is_empty() && keywords.is_empty())
}

impl Reader<'_> {
    pub(super) fn problem_key(&mut self, node: &Node, validator: Option<Validator>) -> Option<Key> {
        let key = Some(self.key(node, validator)?).filter(|key| !is_blank(key));
        self.checked(node.line, key.ok_or("this problem has no correct_answer"))
    }

    /// The key as its question would have it: in the form asked for, unless the author named one.
    pub(super) fn key_for(&mut self, node: &Node, question: &str, key: Key) -> Key {
        if let Some(worked_out) = key.contradicted_by(question) {
            let line = node.get("correct_answer").unwrap_or(node).line;
            let message = format!("{} works out to {worked_out}, which this answer is not", quoted(question));
            self.diagnostics.warn(line, message);
        }
        if node.get("form").is_some() { key } else { key.with_form_asked_by(question) }
    }

    pub(super) fn key(&mut self, node: &Node, validator: Option<Validator>) -> Option<Key> {
        self.warn_of_dates(node);
        let key = if node.get("choices").is_some() {
            self.refuse_beside(node, "choices", &[MATHS_FIELDS, CONCEPT_FIELDS].concat());
            self.choice(node)?
        } else if node.get("correct_answer").is_none() || CONCEPT_FIELDS.iter().any(|name| node.get(name).is_some()) {
            self.concept(node)?
        } else {
            self.inferred(node, validator)?
        };
        let line = node.get("choices").or(node.get("correct_answer")).unwrap_or(node).line;
        if !is_blank(&key) {
            self.checked(line, key.check())?;
        }
        Some(key)
    }

    /// These files are often exported from a spreadsheet, whose own reader refuses a date.
    fn warn_of_dates(&mut self, node: &Node) {
        if !matches!(self.format, Format::Yaml | Format::Json) {
            return;
        }
        let name = if node.get("choices").is_some() { "choices" } else { "correct_answer" };
        for answer in node.items(name) {
            if let Some(date) = answer.as_text().filter(|text| check_is_no_date(text).is_err()) {
                let advice = "a spreadsheet turns a fraction such as 1/2 into one, so check that a date is meant";
                self.diagnostics.warn(answer.line, format!("{} is a date: {advice}", quoted(date)));
            }
        }
    }

    fn refuse_beside(&mut self, node: &Node, what: &str, names: &[&str]) {
        for (name, value) in names.iter().filter_map(|name| Some((name, node.get(name)?))) {
            self.diagnostics.error(value.line, format!("{name} does not go with {what}; remove one of them"));
        }
    }

    fn inferred(&mut self, node: &Node, validator: Option<Validator>) -> Option<Key> {
        let [unit, tolerance] = ["unit", "tolerance"].map(|name| self.field(node, name).unwrap_or_default().1);
        let form = self.form(node).unwrap_or_default();
        let (line, answer) = self.field(node, "correct_answer")?;
        self.checked(line, Key::infer(answer, unit, tolerance, form, validator))
    }

    fn form(&mut self, node: &Node) -> Option<Form> {
        let (line, typed) = self.field(node, "form")?;
        let wanted = typed.to_lowercase().replace([' ', '-'], "_");
        let form = FORMS.iter().find(|(name, _)| *name == wanted).map(|(_, form)| *form);
        self.checked(line, form.ok_or_else(|| UnknownName::new("form", typed, FORMS.map(|(name, _)| name))))
    }

    fn concept(&mut self, node: &Node) -> Option<Key> {
        let mut references = self.phrases(node, "references");
        if node.get("correct_answer").is_some() {
            let (line, answer) = self.field(node, "correct_answer")?;
            // Keywords beside a number are most likely its topics, and would each count as a right answer.
            let is_maths = |key| !matches!(key, Key::Concept { .. }) && answer.contains(|c: char| c.is_ascii_digit());
            if Key::infer(answer, "", "", Form::Any, None).is_ok_and(is_maths) {
                let message =
                    format!("keywords and references are for an answer in words, which {} is not", quoted(answer));
                self.diagnostics.error(line, message);
            }
            references.insert(0, one_line(answer));
        }
        let (keywords, wrong_keywords) = (self.phrases(node, "keywords"), self.phrases(node, "wrong_keywords"));
        let key = Key::Concept { references, keywords, wrong_keywords };
        if !is_blank(&key) {
            self.refuse_beside(node, "an answer in words", &MATHS_FIELDS);
        }
        Some(key)
    }

    fn choice(&mut self, node: &Node) -> Option<Key> {
        let (line, count) = (node.get("choices")?.line, node.items("choices").count());
        if matches!(&node.get("choices")?.value, Value::List(items) if items.len() > count) {
            self.diagnostics.error(line, "one of the choices is empty; if it is the word null, put quotes around it");
        }
        let wrong_count = || format!("there must be {} to {} choices, not {count}", CHOICES.start(), CHOICES.end());
        self.checked(line, CHOICES.contains(&count).then_some(()).ok_or_else(wrong_count))?;
        let options: Vec<_> =
            node.items("choices").map(|option| self.shown(option, "a choice")).collect::<Option<_>>()?;
        let answer = self.required(node, "question", "correct_answer")?;
        let correct = self.chosen(answer, "correct_answer", &options)?;
        Some(Key::Choice { options, correct })
    }

    /// The option that is named by its text, or failing that by its letter.
    fn chosen(&mut self, node: &Node, name: &str, options: &[String]) -> Option<usize> {
        let text = self.shown(node, name)?;
        let loosely = |text: &str| text.to_lowercase().replace(['$', ' '], "");
        let by_letter = || {
            let letter = group(&LETTER.captures(&text)?, 1).to_ascii_uppercase();
            ('A'..='Z').take(options.len()).position(|label| letter.starts_with(label))
        };
        let index = (options.iter().position(|option| *option == text))
            .or_else(|| options.iter().position(|option| loosely(option) == loosely(&text)))
            .or_else(by_letter);
        let not_there = || {
            let closest = quoted(nearest(&text, options.iter().map(String::as_str)).unwrap_or_default());
            format!(
                "{} is not among the choices: the nearest is {closest}. Give a choice's text or its letter",
                quoted(&text)
            )
        };
        self.checked(node.line, index.ok_or_else(not_there))
    }

    pub(super) fn known_error(&mut self, node: &Node, question: &str, key: &Key) -> Option<KnownError> {
        if !self.has_only(node, "a known error", &[ERROR_FIELDS]) {
            return None;
        }
        let typed = self.required(node, "known error", "answer")?;
        let answer = match key {
            Key::Choice { options, .. } => options.get(self.chosen(typed, "answer", options)?)?.clone(),
            _ => self.typed(typed, "answer")?.to_owned(),
        };
        let mut error = KnownError {
            misconception_id: self
                .field(node, "misconception_id")
                .map_or_else(|| made_id(&answer), |(_, id)| one_line(id)),
            feedback: self.optional_shown(node, "feedback").unwrap_or_default(),
            answer,
        };
        // Moodle shows feedback once a question is over, and lets a wrong answer overlap the right one.
        let is_from_moodle = self.format == Format::Gift;
        match key.check_error(&error) {
            Err(reason) if is_from_moodle => {
                self.diagnostics.warn(typed.line, format!("left out a wrong answer and its feedback: {reason}"));
                return None;
            }
            result => self.checked(typed.line, result)?,
        }
        if shows_answer(&error.feedback, question, key) {
            let line = node.get("feedback").unwrap_or(node).line;
            let feedback = quoted(&error.feedback);
            if is_from_moodle {
                self.diagnostics.warn(line, format!("left out the feedback {feedback}, which shows the answer"));
                error.feedback.clear();
            } else {
                self.diagnostics.warn(line, format!("the feedback {feedback} seems to show the answer"));
            }
        }
        Some(error)
    }
}

fn made_id(answer: &str) -> String {
    let sign = if answer.starts_with(['-', '−']) { "minus" } else { "" };
    id::slug(&format!("answered {sign} {answer}"), super::MAX_ID_BYTES).replace('-', "_")
}
