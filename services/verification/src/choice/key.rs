//! A multiple-choice key that is known to be sound.

use std::ops::RangeInclusive;

use meno_proto::v1::{ChoiceKey, ChoiceOption, KnownError};
use pulldown_cmark::{Event, Options, Parser};

use crate::{
    KeyError,
    text::{Token, tokenize, words},
};

const OPTION_COUNTS: RangeInclusive<usize> = 2..=26;

#[derive(Debug)]
pub struct Key {
    pub choices: Vec<Choice>,
    pub correct_label: String,
}

#[derive(Debug)]
pub struct Choice {
    pub label: String,
    /// The label as a learner would type it, without any brackets of its own.
    pub name: Vec<Token>,
    /// The text as a learner sees it, without Markdown or the dollar signs around LaTeX.
    pub shown: String,
    pub has_latex: bool,
    /// The tokens of `shown`, without a closing full stop.
    pub text: Vec<Token>,
    /// Never set on the correct option.
    pub known_error: Option<KnownError>,
}

/// Labels are unique within a key.
impl PartialEq for Choice {
    fn eq(&self, other: &Self) -> bool {
        self.label == other.label
    }
}

impl Key {
    pub fn new(key: &ChoiceKey, known_errors: &[KnownError]) -> Result<Self, KeyError> {
        let unreadable = |why: String| Err(KeyError::Unreadable(why));
        if !OPTION_COUNTS.contains(&key.options.len()) {
            let (fewest, most) = OPTION_COUNTS.into_inner();
            return unreadable(format!("it needs {fewest} to {most} options, and has {}", key.options.len()));
        }
        let mut choices: Vec<Choice> = Vec::new();
        for choice in key.options.iter().map(Choice::new) {
            if choice.name.is_empty() {
                return unreadable(format!("option {} has no label", choices.len() + 1));
            }
            if choices.iter().any(|other| other.is_named_by(&choice.name)) {
                return unreadable(format!("two options have the label {:?}", choice.label));
            }
            choices.push(choice);
        }
        if !choices.iter().any(|choice| choice.label == key.correct_label) {
            return unreadable(format!("the correct label {:?} is not one of its options", key.correct_label));
        }
        for error in known_errors {
            let foreseen = foreseen_by(error, &choices).and_then(|index| choices.get_mut(index));
            if let Some(choice) = foreseen.filter(|choice| choice.label != key.correct_label) {
                choice.known_error.get_or_insert_with(|| error.clone());
            }
        }
        Ok(Self { choices, correct_label: key.correct_label.clone() })
    }

    /// The option whose label is the whole message, unless that is also an option's text. Most replies are this, and
    /// need no other rule.
    pub fn plainly_labelled(&self, message: &[Token]) -> Option<&Choice> {
        let is_text = self.choices.iter().any(|choice| words(&choice.text) == words(message));
        self.choices.iter().find(|choice| choice.is_named_by(message)).filter(|_| !is_text)
    }
}

impl Choice {
    fn new(option: &ChoiceOption) -> Self {
        let mut name = tokenize(&option.label);
        if name.iter().any(Token::is_word) {
            name.retain(Token::has_meaning);
        }
        let (shown, has_latex) = (shown(&option.text), option.text.contains(['$', '\\']));
        Self { label: option.label.clone(), name, text: quotable(&shown), shown, has_latex, known_error: None }
    }

    pub fn is_named_by(&self, tokens: &[Token]) -> bool {
        typed_alike(&self.name, tokens)
    }

    pub fn has_word(&self, word: &str) -> bool {
        self.text.iter().any(|token| token.word == word)
    }
}

pub fn typed_exactly(a: &[Token], b: &[Token]) -> bool {
    a.iter().map(|token| &token.typed).eq(b.iter().map(|token| &token.typed))
}

/// The same but for letter case.
pub fn typed_alike(a: &[Token], b: &[Token]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.word == b.word && a.typed.len() == b.typed.len())
}

/// The option that a known error is about, by its label or else its text. An exact match comes first.
fn foreseen_by(error: &KnownError, choices: &[Choice]) -> Option<usize> {
    let answer = quotable(&shown(&error.answer));
    [typed_exactly, typed_alike].into_iter().find_map(|same| {
        let labelled = choices.iter().position(|choice| same(&choice.name, &answer));
        labelled.or_else(|| choices.iter().position(|choice| same(&choice.text, &answer)))
    })
}

fn shown(markdown: &str) -> String {
    if markdown.bytes().all(|byte| byte.is_ascii_alphanumeric() || b" .,'-".contains(&byte)) {
        return markdown.trim().to_owned();
    }
    // A word in front keeps "- 5" and "> 0" from being parsed as a list and a quotation.
    let paragraph = format!("x {markdown}");
    let mut text = String::new();
    for event in Parser::new_ext(&paragraph, Options::ENABLE_MATH) {
        match event {
            Event::Text(part)
            | Event::Code(part)
            | Event::InlineHtml(part)
            | Event::InlineMath(part)
            | Event::DisplayMath(part) => text.push_str(&part),
            Event::SoftBreak | Event::HardBreak => text.push(' '),
            _ => {}
        }
    }
    text.strip_prefix('x').unwrap_or(&text).trim().to_owned()
}

fn quotable(shown: &str) -> Vec<Token> {
    let mut tokens = tokenize(shown);
    if tokens.len() > 1 {
        tokens.pop_if(|last| last.word == ".");
    }
    tokens
}
