//! The form that a question's wording asks for. The words themselves are data, in `forms.yaml`.

use std::sync::LazyLock;

use meno_maths::Form;
use serde::Deserialize;

use super::Expected;
use crate::Key;

#[expect(clippy::expect_used, reason = "the file is compiled in, so a bad one fails the tests")]
static WORDING: LazyLock<Wording> =
    LazyLock::new(|| serde_saphyr::from_str(include_str!("forms.yaml")).expect("valid form wording"));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Wording {
    rules: Vec<Rule>,
    waivers: Vec<String>,
    choices: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Rule {
    form: Form,
    only: Option<Topic>,
    asks: Vec<String>,
    /// Anywhere in the question.
    #[serde(default)]
    unless: Vec<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Topic {
    /// Fractions, ratios and roots.
    Fractions,
    Algebra,
}

impl Key {
    /// This key, with the form that the question plainly asks for: lowest terms for "Simplify 6/8."
    ///
    /// A key that has a form is left as it is, and so is one whose own value is not written in the form asked for.
    #[must_use]
    pub fn with_form_asked_by(self, question: &str) -> Self {
        let asked = WORDING.rules_for(question).into_iter().filter(|rule| rule.suits(question, &self));
        asked.filter_map(|rule| self.in_form(rule.form)).find(Self::accepts_itself).unwrap_or(self)
    }

    fn in_form(&self, asked: Form) -> Option<Self> {
        let mut key = self.clone();
        let (Self::Numeric { form: form @ Form::Any, .. } | Self::Expression { form: form @ Form::Any, .. }) = &mut key
        else {
            return None;
        };
        *form = asked;
        Some(key)
    }

    fn accepts_itself(&self) -> bool {
        Expected::of(self).is_some_and(|expected| expected.accepts(&expected.written, ""))
    }
}

pub(crate) fn asks_for_a_form(question: &str) -> bool {
    !WORDING.rules_for(question).is_empty()
}

impl Wording {
    /// The last sentence that speaks of a form decides, as in "Expand (x + 1)(x + 2). Do not simplify."
    fn rules_for(&self, question: &str) -> Vec<&Rule> {
        let sentences = sentences(question);
        let speaks_of_form = |sentence: &&String| self.rules.iter().any(|rule| has_any(sentence, &rule.asks));
        let Some(sentence) = sentences.iter().rfind(speaks_of_form) else { return Vec::new() };
        let is_asked = |phrase: &String| {
            let before = sentence.split_inclusive(&format!(" {phrase} ")).next();
            has(sentence, phrase) && before.is_some_and(|before| !has_any(before, &self.waivers))
        };
        let is_ruled_out = |rule: &Rule| sentences.iter().any(|sentence| has_any(sentence, &rule.unless));
        let asked = self.rules.iter().filter(|rule| rule.asks.iter().any(is_asked) && !is_ruled_out(rule));
        if has_any(sentence, &self.choices) { Vec::new() } else { asked.collect() }
    }
}

impl Rule {
    fn suits(&self, question: &str, key: &Key) -> bool {
        let has_fraction = |text: &str| ["/", "frac", "√", "sqrt"].iter().any(|sign| text.contains(sign));
        match (&self.only, key) {
            (Some(Topic::Fractions), Key::Numeric { value, .. }) => has_fraction(value) || has_fraction(question),
            (Some(Topic::Fractions), Key::Expression { value, .. }) => has_fraction(value) || value.contains(':'),
            (Some(Topic::Algebra), Key::Expression { .. }) | (None, _) => true,
            (Some(_), _) => false,
        }
    }
}

/// Each as its words in lower case, after a "^", with a space on both sides of every one.
fn sentences(text: &str) -> Vec<String> {
    let text = text.to_lowercase().replace('\n', ". ");
    let ended = [". ", "? ", "! ", ": ", "; "].iter().fold(text, |text, end| text.replace(end, "\n"));
    let spaced = |sentence: &str| {
        let words = sentence.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
        words.fold(" ^ ".to_owned(), |spaced, word| spaced + word + " ")
    };
    ended.lines().map(spaced).collect()
}

fn has(sentence: &str, phrase: &str) -> bool {
    sentence.contains(&format!(" {phrase} "))
}

fn has_any(sentence: &str, phrases: &[String]) -> bool {
    phrases.iter().any(|phrase| has(sentence, phrase))
}
