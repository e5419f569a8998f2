//! An objective's criteria, each with the prompts that ask about it.

use meno_content::objective::{Conduct, Criterion, Objective, Pacing};
use meno_questions::escape;

use super::preview::{item, line};
use crate::output::{plural, say};

pub fn summary(objective: &Objective) -> String {
    let count = objective.rubric.len();
    let criteria = if count == 1 { "criterion" } else { "criteria" };
    format!("{count} {criteria}, about {}", plural(objective.pacing.expected_minutes as usize, "minute"))
}

pub fn show(objective: &Objective, brief: bool) -> anyhow::Result<()> {
    if !brief {
        show_settings(objective)?;
    }
    let total: f64 = objective.rubric.iter().map(|criterion| criterion.weight).sum();
    for (number, (index, criterion)) in (1..).zip(objective.rubric.iter().enumerate()) {
        let share = 100.0 * criterion.weight / total;
        let dimension = format!("{:?}", criterion.dimension).to_lowercase();
        item(number, &criterion.title, &format!("{}, {dimension}, {share:.0}% of the grade", criterion.id))?;
        show_starters(objective, Some(index))?;
        show_criterion(criterion, brief)?;
    }
    show_starters(objective, None)?;
    labelled("Challenge", &objective.challenge_prompts)?;
    say("")
}

fn show_settings(objective: &Objective) -> anyhow::Result<()> {
    for (label, text) in [("Description", &objective.description), ("Scope", &objective.scope_boundaries)] {
        labelled(label, (!text.is_empty()).then(|| escape(text)))?;
    }
    let Conduct { tone, strictness, scaffolding } = objective.conduct;
    let conduct = format!("tone {tone:?}, strictness {strictness:?}, scaffolding {scaffolding:?}");
    labelled("Conduct", [conduct.to_lowercase()])?;
    let Pacing { soft_limit, hard_limit, .. } = objective.pacing;
    let sittings = plural(objective.sittings as usize, "sitting");
    labelled("Limits", [format!("{sittings}, winding up after {soft_limit} turns and ending at {hard_limit}")])?;
    say("")
}

fn show_starters(objective: &Objective, criterion: Option<usize>) -> anyhow::Result<()> {
    let starters = objective.initial_prompts.iter().filter(|starter| starter.criterion == criterion);
    labelled(if criterion.is_some() { "Starter" } else { "General starter" }, starters.map(|starter| &starter.text))
}

fn show_criterion(criterion: &Criterion, brief: bool) -> anyhow::Result<()> {
    labelled("Prompt", &criterion.prompts)?;
    if !brief {
        labelled("Simpler", &criterion.simpler_prompts)?;
    }
    for expectation in &criterion.expectations {
        line(2, &format!("✓ {}", escape(&expectation.text)))?;
        for example in expectation.examples.iter().filter(|_| !brief) {
            let verdict = format!("{:?}", example.verdict).to_lowercase();
            line(3, &format!("{} *({verdict})*", escape(&example.text)))?;
        }
    }
    if !brief {
        for misconception in &criterion.misconceptions {
            let severity = if misconception.fundamental { "fundamental" } else { "minor" };
            line(2, &format!("✗ {} *({severity})*", escape(&misconception.text)))?;
        }
        let levels = criterion.levels.iter().map(|level| format!("{} from {:.2}", escape(&level.name), level.from));
        labelled("Levels", [levels.collect::<Vec<_>>().join(", ")])?;
    }
    say("")
}

fn labelled(label: &str, texts: impl IntoIterator<Item = impl AsRef<str>>) -> anyhow::Result<()> {
    texts.into_iter().try_for_each(|text| line(1, &format!("**{label}:** {}", text.as_ref())))
}
