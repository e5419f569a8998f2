//! What a pack gives a problem. Every shape that fits names errors; for the rest, the first that has one is used.

use meno_maths::{Form, Number};

use super::{
    Pack,
    fit::{Fit, has_fraction, is_right, rounded},
    format::{Entry, ErrorRule, StepRule, Text},
    numeral,
    rules::{Operands, Value},
    secret::Secret,
    wording::Prose,
};
use crate::{Key, KnownError, Meaning, Problem, Step, key::Expected};

const SIMPLE_VOICE: &str = "simple";
/// A problem's glossary explains at most this many of its numbers.
const MAX_NUMBERS: usize = 8;

impl Pack {
    /// The wrong answers that the pack can name for a question, the likeliest first.
    pub fn errors(&self, question: &str, key: &Key) -> Vec<KnownError> {
        Expected::of(key).map(|expected| errors(&self.fits(question, &expected), key, "")).unwrap_or_default()
    }

    /// Completes a problem, keeping all that its author wrote. The caller records the pack in `Problem::subject`.
    pub fn apply(&self, problem: &mut Problem, voice: &str) {
        let question = problem.text.clone();
        let expected = Expected::of(&problem.key);
        let fits = expected.as_ref().map(|expected| self.fits(&question, expected)).unwrap_or_default();

        problem.known_errors.extend(errors(&fits, &problem.key, voice));
        if problem.steps.is_empty() {
            let mut offers = fits.iter().map(|fit| fit.steps(&problem.key, voice));
            problem.steps = offers.find(|steps| !steps.is_empty()).unwrap_or_default();
        }
        for step in &mut problem.steps {
            self.supply_keywords(step, &fits);
            self.add_synonyms(&mut step.key);
        }
        if problem.solution.is_none() {
            problem.solution = fits.iter().find_map(|fit| fit.solution(voice));
        }
        match &mut problem.teach_back {
            Some(authored) => self.add_synonyms(authored),
            None => problem.teach_back = fits.iter().find_map(|fit| fit.teach_back(problem.solution.as_ref())),
        }
        // Where the answer is in words, a definition may well be the answer.
        if let Some(expected) = expected.as_ref().filter(|_| problem.glossary.is_empty()) {
            let secret = Secret::new(&question, expected, None);
            let is_safe = |text: &str| !secret.is_in(text) && !fits.iter().any(|fit| fit.secret.is_in(text));
            problem.glossary = self.meanings(problem, voice);
            problem.glossary.retain(|meaning| meaning.terms.iter().chain([&meaning.text]).all(|text| is_safe(text)));
        }
    }

    /// The entries about the problem's numbers, and about the terms that a learner may meet while solving it.
    fn meanings(&self, problem: &Problem, voice: &str) -> Vec<Meaning> {
        let steps = problem.steps.iter().flat_map(|step| [Some(&step.text), step.hint.as_ref()]).flatten();
        let feedback = problem.known_errors.iter().map(|error| &error.feedback);
        let help = steps.chain(&problem.hints).chain(feedback);
        let met: Vec<_> = [&problem.text].into_iter().chain(help).map(|text| Prose::new(text)).collect();
        let numbers = met.first().into_iter().flat_map(Prose::numbers).take(MAX_NUMBERS);
        let numbers: Vec<_> = numbers
            .map(|number| Operands {
                numbers: [(Entry::NUMBER.to_owned(), number.clone())].into(),
                in_fractions: has_fraction(&problem.text),
                ..Operands::default()
            })
            .collect();

        let mut meanings = Vec::new();
        for entry in &self.glossary {
            if entry.when.is_some() {
                let chosen = numbers.iter().filter(|number| number.meet(&entry.when));
                meanings.extend(chosen.filter_map(|number| entry.meaning(number, voice)));
            } else {
                let is_met = |meaning: &Meaning| meaning.terms.iter().any(|term| met.iter().any(|text| text.has(term)));
                meanings.extend(entry.meaning(&Operands::default(), voice).filter(is_met));
            }
        }
        meanings.dedup();
        meanings
    }
}

impl Entry {
    fn meaning(&self, operands: &Operands, voice: &str) -> Option<Meaning> {
        let text = operands.text(voiced(&self.text, self.simple.as_ref(), voice))?;
        Some(Meaning { terms: operands.texts(&self.terms), text })
    }
}

fn voiced<'a>(text: &'a Text, simple: Option<&'a Text>, voice: &str) -> &'a Text {
    simple.filter(|_| voice == SIMPLE_VOICE).unwrap_or(text)
}

/// Where two rules give one answer, the first names it.
fn errors(fits: &[Fit], key: &Key, voice: &str) -> Vec<KnownError> {
    let mut errors: Vec<KnownError> = Vec::new();
    for error in fits.iter().flat_map(|fit| fit.shape.errors.iter().filter_map(|rule| fit.error(rule, key, voice))) {
        if errors.iter().all(|earlier| earlier.answer != error.answer) {
            errors.push(error);
        }
    }
    errors
}

impl Fit<'_> {
    /// Text that a learner may see before the problem is settled.
    fn help(&self, text: &Text, simple: Option<&Text>, voice: &str) -> Option<String> {
        let wordings = [voiced(text, simple, voice), text].into_iter();
        wordings.filter_map(|text| self.operands.text(text)).find(|text| !self.secret.is_in(text))
    }

    fn error(&self, rule: &ErrorRule, key: &Key, voice: &str) -> Option<KnownError> {
        if !self.operands.meet(&rule.when) {
            return None;
        }
        let value = rule.answer.get()?.value(&self.operands).filter(|value| !is_right(value, self.expected))?;
        let answer = match key {
            Key::Choice { options, .. } => (0..options.len()).find_map(|correct| {
                let option = Expected::of(&Key::Choice { options: options.clone(), correct })?;
                options.get(correct).filter(|_| is_right(&value, &option)).cloned()
            })?,
            _ => self.written(&value),
        };
        let feedback = self.help(&rule.feedback, rule.simple.as_ref(), voice).unwrap_or_default();
        Some(KnownError { answer, misconception_id: rule.id.text.clone(), feedback })
    }

    /// A step that would give the answer away is left out, and so is any but the last that has the problem's answer.
    fn steps(&self, key: &Key, voice: &str) -> Vec<Step> {
        let rules: Vec<_> = self.shape.steps.iter().filter(|rule| self.operands.meet(&rule.when)).collect();
        let steps = rules.iter().enumerate().filter_map(|(index, rule)| {
            let value = match &rule.answer {
                Some(answer) => Some(answer.get()?.value(&self.operands)?),
                None => None,
            };
            let key = match value {
                Some(value) if !is_right(&value, self.expected) => self.key_of(value),
                Some(_) if index + 1 < rules.len() => return None,
                Some(value) if matches!(key, Key::Choice { .. }) => self.key_of(value),
                Some(_) => key.clone(),
                None => self.concept(rule),
            };
            let hint = rule.hint.as_ref().and_then(|hint| self.help(hint, None, voice));
            let text = self.help(&rule.text, rule.simple.as_ref(), voice)?;
            Some(Step { key: key.with_form_asked_by(&text), text, hint, solves: false })
        });
        steps.filter(|step| step.key.check().is_ok()).collect()
    }

    fn key_of(&self, value: Value) -> Key {
        match value {
            Value::Algebra(value) => Key::Expression { value, form: Form::Any },
            Value::Number(number) => Key::Numeric {
                value: numeral::plain(&number, self.operands.in_fractions),
                unit: String::new(),
                tolerance: self.tolerance(&number).to_owned(),
                form: Form::Any,
            },
        }
    }

    /// A learner may round a step's answer as roughly as the problem's own key is rounded.
    fn tolerance(&self, value: &Number) -> &'static str {
        let is_rough = |rounded: &Number| (rounded.to_f64() / value.to_f64() - 1.0).abs() > 0.009;
        match rounded(value, self.expected) {
            Some(rounded) if is_rough(&rounded) => "5%",
            None if value.is_exact() => "",
            _ => "1%",
        }
    }

    fn concept(&self, rule: &StepRule) -> Key {
        let keywords = self.operands.texts(&rule.keywords);
        let references = keywords.first().cloned().into_iter().collect();
        Key::Concept { references, keywords, wrong_keywords: self.operands.texts(&rule.wrong_keywords) }
    }

    fn solution(&self, voice: &str) -> Option<String> {
        self.operands.text(voiced(self.shape.solution.as_ref()?, self.shape.simple_solution.as_ref(), voice))
    }

    fn teach_back(&self, solution: Option<&String>) -> Option<Key> {
        let rule = self.shape.teach_back.as_ref()?;
        let mut references = self.operands.texts(&rule.references);
        references.extend(solution.cloned());
        let keywords = self.operands.texts(&rule.keywords);
        let mut wrong_keywords = self.operands.texts(&rule.wrong_keywords);
        // For some operands the right method and the wrong one have the same words.
        wrong_keywords.retain(|wrong| !keywords.contains(wrong));
        Some(Key::Concept { references, keywords, wrong_keywords }).filter(|key| key.check().is_ok())
    }
}
