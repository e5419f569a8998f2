//! All that can be found wrong with a pack before it meets a problem.

use std::collections::{BTreeSet, HashSet};

use meno_maths::Number;
use serde::Deserialize;

use super::{
    Mistake, Pack,
    fit::{ANSWER, IN_FRACTIONS},
    format::{Entry, KeywordRule, Shape, StepRule, Text},
    read,
    rules::{Answer, Operands, Rule},
    wording::Prose,
    written::Written,
};
use crate::{
    AgeGroup,
    names::{excerpt, unknown},
};

const MAX_ID_BYTES: usize = 64;
const MAX_SHAPES: usize = 200;
const MAX_TESTS: usize = 200;
/// The first operand's value and the step to each next one's. A rule with no value on any of these has none at all.
const SAMPLES: [(i64, i64); 5] = [(2, 1), (40, -1), (-2, -1), (1, 0), (0, 0)];
const PRAISE: [&str; 9] = [
    "well done",
    "good job",
    "great job",
    "good work",
    "great work",
    "nice work",
    "excellent",
    "that's right",
    "correct!",
];

/// `AgeGroup` keeps no lines, so what is checked of it is read a second time.
#[derive(Deserialize)]
struct AgeGroups {
    #[serde(default)]
    age_groups: Vec<AgeGroupNames>,
}

#[derive(Deserialize)]
struct AgeGroupNames {
    id: Written<String>,
    voice: Written<String>,
}

/// The names that a rule may use.
#[derive(Clone, Default)]
struct Scope {
    numbers: BTreeSet<String>,
    unknowns: BTreeSet<String>,
}

#[derive(Default)]
struct Checker(Vec<Mistake>);

pub fn mistakes(pack: &Pack, yaml: &str) -> Vec<Mistake> {
    let mut checker = Checker::default();
    if pack.title.trim().is_empty() {
        checker.0.push(Mistake { line: 1, message: "the pack's title is empty".to_owned() });
    }
    if let Some(shape) = pack.shapes.get(MAX_SHAPES) {
        return vec![shape.id.mistake(format!("a pack may have at most {MAX_SHAPES} shapes"))];
    }
    if let Some(test) = pack.tests.get(MAX_TESTS) {
        return vec![test.text.mistake(format!("a pack may have at most {MAX_TESTS} tests"))];
    }
    match read::yaml::<AgeGroups>(yaml) {
        Ok(groups) => checker.age_groups(&groups.age_groups),
        Err(mistake) => checker.0.push(mistake),
    }
    checker.ids("shape", pack.shapes.iter().map(|shape| &shape.id));
    pack.shapes.iter().for_each(|shape| checker.shape(shape));
    checker.keyword_rules(&pack.step_keywords, &Scope::default());
    pack.glossary.iter().for_each(|entry| checker.entry(entry));
    checker.0.extend(pack.synonyms.iter().flatten().filter_map(|word| word.compiled().err()));
    checker.0
}

impl Checker {
    fn ids<'a>(&mut self, what: &str, ids: impl Iterator<Item = &'a Written<String>>) {
        let mut seen = HashSet::new();
        for id in ids {
            let is_spelt_well = id.text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_' || c == '-');
            if !is_spelt_well || !(1..=MAX_ID_BYTES).contains(&id.text.len()) {
                self.0.push(id.mistake(format!("an id is 1 to {MAX_ID_BYTES} letters, digits, \"_\" or \"-\"")));
            } else if !seen.insert(&id.text) {
                self.0.push(id.mistake(format!("the {what} id {:?} is used twice", id.text)));
            }
        }
    }

    fn age_groups(&mut self, groups: &[AgeGroupNames]) {
        self.ids("age group", groups.iter().map(|group| &group.id));
        for AgeGroupNames { id, voice } in groups {
            if AgeGroup::find(&id.text).is_ok() {
                self.0.push(id.mistake(format!("the age group {:?} is built in, and cannot be redefined", id.text)));
            }
            if !AgeGroup::VOICES.contains(&voice.text.as_str()) {
                self.0.push(voice.mistake(unknown("voice", &voice.text, AgeGroup::VOICES)));
            }
        }
    }

    fn shape(&mut self, shape: &Shape) {
        let mut scope = match Scope::of(shape) {
            Ok(scope) => scope,
            Err(mistake) => return self.0.push(mistake),
        };
        for definition in &shape.definitions {
            self.rules([definition], &scope);
            scope.numbers.extend(definition.text.split('=').next().map(|name| name.trim().to_owned()));
        }
        self.rules(&shape.when, &scope);
        self.rules([&shape.answer], &scope);
        self.keyword_rules(&shape.step_keywords, &scope);
        self.ids("error", shape.errors.iter().map(|error| &error.id));
        for error in &shape.errors {
            self.rules(&error.when, &scope);
            self.rules([&error.answer], &scope);
            self.help([&error.feedback].into_iter().chain(&error.simple), &scope);
        }
        shape.steps.iter().for_each(|step| self.step(step, &scope));

        // Only what is shown once the problem is settled may name its answer.
        if !matches!(shape.answer.get(), Some(Answer::Algebra(_))) {
            scope.numbers.insert(ANSWER.to_owned());
        }
        self.rules(shape.solution.iter().chain(&shape.simple_solution), &scope);
        if let Some(simple) = shape.simple_solution.as_ref().filter(|_| shape.solution.is_none()) {
            self.0.push(simple.mistake("a simple_solution needs a solution beside it"));
        }
        if let Some(rule) = &shape.teach_back {
            self.rules(rule.references.iter().chain(&rule.keywords).chain(&rule.wrong_keywords), &scope);
        }
    }

    fn step(&mut self, step: &StepRule, scope: &Scope) {
        if step.answer.is_some() != step.keywords.is_empty() {
            self.0.push(step.text.mistake("a step needs either an answer or keywords"));
        }
        self.rules(&step.when, scope);
        self.rules(&step.answer, scope);
        self.rules(step.keywords.iter().chain(&step.wrong_keywords), scope);
        self.help([&step.text].into_iter().chain(&step.simple).chain(&step.hint), scope);
    }

    fn keyword_rules(&mut self, rules: &[KeywordRule], scope: &Scope) {
        for rule in rules {
            self.rules(&rule.when, scope);
            self.rules([&rule.asks, &rule.unless, &rule.keywords, &rule.wrong_keywords].into_iter().flatten(), scope);
        }
    }

    fn entry(&mut self, entry: &Entry) {
        let numbers = entry.when.iter().map(|_| Entry::NUMBER.to_owned()).collect();
        let scope = Scope { numbers, ..Scope::default() };
        self.rules(&entry.when, &scope);
        self.help([&entry.text].into_iter().chain(&entry.simple).chain(&entry.terms), &scope);
    }

    /// Text for a learner who has not got the answer yet.
    fn help<'a>(&mut self, texts: impl Iterator<Item = &'a Text>, scope: &Scope) {
        for text in texts {
            self.rules([text], scope);
            let prose = Prose::new(&text.text);
            if let Some(praise) = PRAISE.iter().find(|praise| prose.has(praise)) {
                self.0.push(text.mistake(format!("{praise:?} is praise, but this may follow a wrong answer")));
            }
        }
    }

    fn rules<'a, R: Rule + 'a>(&mut self, rules: impl IntoIterator<Item = &'a Written<R>>, scope: &Scope) {
        self.0.extend(rules.into_iter().filter_map(|rule| scope.check(rule).err()));
    }
}

impl Scope {
    /// The names that a shape is sure to bind, whichever of its patterns matches.
    fn of(shape: &Shape) -> Result<Self, Mistake> {
        if shape.patterns.is_empty() && shape.wording.is_empty() {
            return Err(shape.id.mistake("a shape needs patterns or wording"));
        }
        let mut scope = Self::default();
        for (index, pattern) in shape.patterns.iter().enumerate() {
            let numbers = pattern.compiled()?.numbers();
            let unknowns = pattern.compiled()?.unknowns.clone();
            if index > 0 && (numbers != scope.numbers || unknowns != scope.unknowns) {
                return Err(pattern.mistake("each pattern of a shape must have the same letters"));
            }
            scope = Self { numbers, unknowns };
        }
        for wording in &shape.wording {
            scope.numbers.extend(wording.compiled()?.operands().into_iter().map(str::to_owned));
        }
        scope.numbers.insert(IN_FRACTIONS.to_owned());
        Ok(scope)
    }

    fn check<R: Rule>(&self, written: &Written<R>) -> Result<(), Mistake> {
        let rule = written.compiled()?;
        let numbers = rule.numbers();
        let missing_number = numbers.iter().find(|name| !self.numbers.contains(*name)).cloned();
        match missing_number.or_else(|| rule.unknowns().into_iter().find(|name| !self.unknowns.contains(name))) {
            Some(name) if name == ANSWER => {
                Err(written.mistake("only a solution or a teach-back may use \"answer\", and only if it is a number"))
            }
            Some(name) => Err(written.mistake(unknown("operand", &name, self.numbers.iter().map(String::as_str)))),
            None if SAMPLES.iter().any(|sample| rule.has_value(&self.sample(&numbers, *sample))) => Ok(()),
            None => Err(written.mistake(format!("{:?} cannot be evaluated", excerpt(&written.text)))),
        }
    }

    fn sample(&self, numbers: &[String], (first, step): (i64, i64)) -> Operands {
        let values = (0..).map(|index| Number::from(first + step * index));
        Operands {
            numbers: numbers.iter().cloned().zip(values).collect(),
            unknowns: self.unknowns.iter().map(|name| (name.clone(), name.clone())).collect(),
            in_fractions: false,
        }
    }
}
