//! Questions that an author wrote in `question` blocks. A key is never guessed: what is unclear is an error.

use std::collections::HashMap;

use meno_problems::nearest;
use meno_questions::{Question, review};
use url::Url;

use super::draft::Draft;
use super::limits::{MAX_AUTHORED_PER_CHUNK, MAX_QUESTION_BYTES};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::markdown::{self, Phrase, QuestionBlock};
use crate::text::{Excerpt, group, one_line, pattern, quoted, resembles};

const FIELDS: [&str; 2] = ["hint", "explanation"];
const OPTION_FORM: &str = r#"write the right one as "- [x] …" and the wrong one as "- [ ] …""#;

pattern!(OPTION = r"^(?:[-*+]\s*)?\[\s*([xX]?)\s*\](?:\s*([^(].*)|$)");
pattern!(BULLET = r"^(?:[-*+]\s|[-*+]\s*\[|\[.\]\s|[A-Da-d1-4][.)]\s)");
pattern!(FIELD = r"^(?:[-*+]\s+)?[*_]*(\p{L}+(?: \p{L}+)?)[*_]*\s*:[*_]*\s*(.*)$");
pattern!(FIELD_WITHOUT_COLON = r"^[*_]*(?:Hint|Explanation|Answer)\b");
pattern!(QUESTION_LABEL = r"^(?i:question|q):\s*");
pattern!(KEY_FIELD = r"(?i)^(?:(?:correct|right) )?(?:answer|correct|key|solution|feedback|reason|clue|tip)$");

/// One part of a question block, with its wrapped lines joined.
struct Part {
    text: String,
    line: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Question,
    Right,
    Wrong,
    Hint,
    Explanation,
}

pub struct Reader<'a> {
    base_url: Option<&'a Url>,
    /// The line of each question so far, by its wording.
    asked: HashMap<String, u32>,
}

impl<'a> Reader<'a> {
    pub fn new(base_url: Option<&'a Url>) -> Self {
        Self { base_url, asked: HashMap::new() }
    }

    pub fn questions(&mut self, draft: &Draft, chunk_text: &str, diagnostics: &mut Diagnostics) -> Vec<Question> {
        // A retry must be a new question, but two chunks may each ask "Which is true?" with their own options.
        let mut asked_here = HashMap::new();
        if let Some(extra) = draft.authored().nth(MAX_AUTHORED_PER_CHUNK) {
            let message =
                format!("a chunk may have {MAX_AUTHORED_PER_CHUNK} questions; put each after the text it is about");
            diagnostics.error(extra.line, message);
        }
        let mut questions = Vec::new();
        for block in draft.authored().take(MAX_AUTHORED_PER_CHUNK) {
            match self.question(block, chunk_text, diagnostics) {
                Ok(question) => {
                    let here = asked_here.insert(question.text.to_lowercase(), block.line);
                    if let Some(first) = self.asked.insert(question.id.clone(), block.line).or(here) {
                        diagnostics.error(
                            block.line,
                            format!("this repeats the question on line {first}; reword or remove it"),
                        );
                    }
                    questions.push(question);
                }
                Err(error) => diagnostics.error(error.line, error.message),
            }
        }
        questions
    }

    fn question(
        &self,
        block: &QuestionBlock,
        chunk_text: &str,
        diagnostics: &mut Diagnostics,
    ) -> Result<Question, Diagnostic> {
        let parts = parts(block)?;
        check_shape(&parts, block.line)?;
        let mut phrase = |role| {
            let Some((_, part)) = parts.iter().find(|(other, _)| *other == role) else { return Ok(None) };
            let phrase =
                markdown::phrase(Excerpt { text: &part.text, first_line: part.line }, self.base_url, diagnostics);
            if phrase.markdown.is_empty() {
                return Err(error(
                    part.line,
                    "there is no text to show here; write some, with any tags in `backticks`",
                ));
            }
            Ok(Some(phrase))
        };
        let [text, right, wrong] =
            [Role::Question, Role::Right, Role::Wrong].map(|role| phrase(role).map(Option::unwrap_or_default));
        let (text, right, wrong, hint, explanation) =
            (text?, right?, wrong?, phrase(Role::Hint)?, phrase(Role::Explanation)?);

        if comparable(&right) == comparable(&wrong) {
            return Err(error(block.line, "the two options are the same; make one of them wrong"));
        }
        if hint.as_ref().is_some_and(|hint| gives_away(hint, &right, &wrong)) {
            diagnostics.warn(block.line, "the hint contains the right option; point towards it in other words");
        }
        let mut question = Question::authored(text.markdown, right.markdown, wrong.markdown, chunk_text);
        question.hint = hint.map(|hint| hint.markdown).or(question.hint);
        question.explanation = explanation.map(|explanation| explanation.markdown);
        for flaw in review(&question, chunk_text) {
            diagnostics.warn(block.line, flaw.to_string());
        }
        Ok(question)
    }
}

fn parts(block: &QuestionBlock) -> Result<Vec<(Role, Part)>, Diagnostic> {
    if block.source.len() > MAX_QUESTION_BYTES {
        return Err(error(block.line, format!("this question is over {MAX_QUESTION_BYTES} bytes long; shorten it")));
    }
    let mut parts = vec![(Role::Question, Part { text: String::new(), line: block.line + 1 })];
    let mut follows_blank = false;
    for (source, line) in block.source.lines().zip(block.line + 1..) {
        let has_options = parts.len() > 1;
        match (opening(source, has_options).map_err(|message| error(line, message))?, parts.last_mut()) {
            (Some((role, text)), _) => parts.push((role, Part { text: text.to_owned(), line })),
            // Taken as part of an option, an explanation would give the key away.
            (None, Some((Role::Right | Role::Wrong, _))) if is_stray(source, follows_blank) => {
                return Err(error(
                    line,
                    r#"start this line with "Hint:" or "Explanation:", or indent it under its option"#,
                ));
            }
            (None, Some((_, part))) => part.text = one_line(&format!("{} {source}", part.text)),
            (None, None) => {}
        }
        follows_blank = source.trim().is_empty();
    }
    if let Some((_, question)) = parts.first_mut() {
        question.text = QUESTION_LABEL.replace(&question.text, "").into_owned();
    }
    Ok(parts)
}

fn is_stray(source: &str, follows_blank: bool) -> bool {
    source.starts_with(|c: char| !c.is_whitespace()) && (follows_blank || FIELD_WITHOUT_COLON.is_match(source))
}

/// The part that a line opens, or nothing where it continues the one before.
fn opening(source: &str, has_options: bool) -> Result<Option<(Role, &str)>, String> {
    let text = source.trim();
    if let Some(option) = OPTION.captures(text) {
        return Ok(Some((if group(&option, 1).is_empty() { Role::Wrong } else { Role::Right }, group(&option, 2))));
    }
    let is_indented = source.starts_with([' ', '\t']);
    if let Some(field) = FIELD.captures(text) {
        let name = group(&field, 1);
        let is_misspelt = FIELDS.iter().any(|field| resembles(name, field)) || KEY_FIELD.is_match(name);
        let looks_like_a_field = !is_indented && name.starts_with(char::is_uppercase) && !name.contains(' ');
        match name.to_lowercase().as_str() {
            "hint" => return Ok(Some((Role::Hint, group(&field, 2)))),
            "explanation" => return Ok(Some((Role::Explanation, group(&field, 2)))),
            _ if has_options && (is_misspelt || looks_like_a_field) => {
                let (name, field) = (quoted(name), nearest(name, FIELDS).unwrap_or_default());
                return Err(format!(
                    "unknown field {name}: did you mean \"{field}:\"? If the line goes on from the one above, indent it"
                ));
            }
            _ => {}
        }
    }
    if BULLET.is_match(text) && !(has_options && is_indented && !text.contains('[')) {
        return Err(format!("this option has no box: {OPTION_FORM}"));
    }
    Ok(None)
}

fn check_shape(parts: &[(Role, Part)], line: u32) -> Result<(), Diagnostic> {
    let all = |role| parts.iter().filter(move |(other, _)| *other == role).map(|(_, part)| part);
    if all(Role::Question).all(|question| question.text.is_empty()) {
        return Err(error(line, "there is no question; write it above the options"));
    }
    if let Some(second) = all(Role::Hint).nth(1).or(all(Role::Explanation).nth(1)) {
        return Err(error(second.line, "a question has one hint and one explanation; join this to the first"));
    }
    match (all(Role::Right).count(), all(Role::Wrong).count()) {
        (1, 1) => Ok(()),
        (0, 2) => Err(error(line, r#"no option is marked as right; write that one as "- [x] …""#)),
        (2, 0) => Err(error(line, r#"both options are marked as right; write the wrong one as "- [ ] …""#)),
        (right, wrong) => Err(error(
            line,
            format!("a question has exactly two options, and this has {}: {OPTION_FORM}", right + wrong),
        )),
    }
}

/// Case tells options apart only in code and formulas, and in short symbols such as "CO" and "Co".
fn comparable(option: &Phrase) -> String {
    let text = if option.plain.is_empty() { &option.markdown } else { option.plain.trim_end_matches('.') };
    if option.markdown.contains(['`', '$']) || text.len() <= 2 { text.to_owned() } else { text.to_lowercase() }
}

/// A hint that names both options favours neither.
fn gives_away(hint: &Phrase, right: &Phrase, wrong: &Phrase) -> bool {
    let words = |phrase: &Phrase| one_line(&phrase.plain.to_lowercase().replace(|c: char| !c.is_alphanumeric(), " "));
    let names = |option| format!(" {} ", words(hint)).contains(&format!(" {} ", words(option)));
    names(right) && !names(wrong)
}

fn error(line: u32, message: impl Into<String>) -> Diagnostic {
    Diagnostic { line, message: message.into() }
}
