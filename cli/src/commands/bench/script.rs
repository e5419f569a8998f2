//! What a simulated learner types: mostly right answers, with some wrong ones and some calls for help.

use anyhow::bail;
use meno_content::objective::Objective;
use meno_content::{Catalogue, Content, Lesson};
use meno_problems::{Key, ProblemSet};
use meno_proto::v1::{Prompt, PromptKind, Session};
use rand::seq::IndexedRandom;
use rand::{random_bool, random_range, rng};

use crate::output::{Reported, diagnostics};
use crate::source::Source;

const ASKS_FOR_HELP: f64 = 0.1;
const IS_RIGHT: f64 = 0.7;
const PLEAS: [&str; 3] = ["can I have a hint?", "I don't understand", "can you explain that again?"];
const OPENINGS: [&str; 4] = ["", "I think it's ", "The answer is ", "maybe "];

pub enum Script {
    Lesson(Lesson),
    Problems(ProblemSet),
    Exam(Box<Objective>),
}

impl Script {
    /// It knows only the built-in subject packs.
    pub fn read(Source { path, request: file }: &Source) -> anyhow::Result<Self> {
        let parsed = meno_content::parse(&file.file_name, &file.source, None, &Catalogue::default());
        let parsed = parsed.inspect_err(|rejected| diagnostics(path, "error", &rejected.errors));
        Ok(match parsed.map_err(|_| Reported)?.content {
            Content::Lesson(lesson) => Self::Lesson(lesson),
            Content::ProblemSet(set) => Self::Problems(set),
            Content::Objective(objective) => Self::Exam(Box::new(objective)),
            Content::Pack(_) => bail!("{} is a subject pack, which has no sessions", file.file_name),
        })
    }

    /// An id keeps its kind of content for good.
    pub fn content_id(&self) -> &'static str {
        match self {
            Self::Lesson(_) => "meno-bench-lesson",
            Self::Problems(_) => "meno-bench-problems",
            Self::Exam(_) => "meno-bench-exam",
        }
    }

    pub fn message(&self, session: &Session) -> String {
        let Some(prompt) = session.prompt.as_ref().filter(|_| !random_bool(ASKS_FOR_HELP)) else {
            return any(&PLEAS).into();
        };
        let (item, is_right) = (session.item_index as usize, random_bool(IS_RIGHT));
        let answer = match self {
            Self::Lesson(lesson) => option(lesson, item, prompt, is_right),
            Self::Problems(set) => solution(set, item, prompt).filter(|_| is_right),
            Self::Exam(objective) => return claim(objective),
        };
        format!("{}{}", any(&OPENINGS), answer.unwrap_or_else(|| guess(prompt)))
    }
}

fn any(phrases: &[&'static str]) -> &'static str {
    phrases.choose(&mut rng()).copied().unwrap_or_default()
}

fn guess(prompt: &Prompt) -> String {
    prompt.options.choose(&mut rng()).map_or_else(|| random_range(2..100).to_string(), |option| option.label.clone())
}

fn option(lesson: &Lesson, item: usize, prompt: &Prompt, is_right: bool) -> Option<String> {
    let asked = lesson.chunks.get(item)?.questions.iter().find(|question| question.text == prompt.text)?;
    let chosen = prompt.options.iter().find(|option| (option.text == asked.right) == is_right)?;
    Some(chosen.label.clone())
}

fn solution(set: &ProblemSet, item: usize, prompt: &Prompt) -> Option<String> {
    let problem = set.problems.get(item)?;
    let key = match prompt.kind() {
        PromptKind::Step => &problem.steps.iter().find(|step| step.text == prompt.text)?.key,
        PromptKind::TeachBack => problem.teach_back.as_ref()?,
        PromptKind::Question | PromptKind::Unspecified => &problem.key,
    };
    match key {
        Key::Numeric { value, unit, .. } => Some(format!("{value} {unit}")),
        Key::Expression { value, .. } => Some(value.clone()),
        Key::Choice { options, correct } => options.get(*correct).cloned(),
        Key::Concept { references, keywords, .. } => references.first().or(keywords.first()).cloned(),
    }
}

/// One of the rubric's points, made a little different each time, since the judge remembers what it has read.
fn claim(objective: &Objective) -> String {
    let points: Vec<_> = objective.rubric.iter().flat_map(|criterion| &criterion.expectations).collect();
    let point = points.choose(&mut rng()).map_or("", |point| point.text.trim_end_matches('.'));
    let mut words: Vec<_> = point.split(' ').collect();
    words.remove(random_range(0..words.len()));
    format!("{} in about {} cases.", words.join(" "), random_range(2..10_000))
}
