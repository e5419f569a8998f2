//! The parts of an objective that a question needs. They never include an expectation.

use meno_content::objective::Objective;
use meno_proto::internal::v1 as internal;
use meno_proto::v1::{OpenPrompt, Prompt, PromptKind, QuestionOrigin};

use super::Scene;
use crate::modes::{Mode, Probe};

pub fn probe(objective: &Objective, probe: &Probe, scene: &Scene) -> internal::Probe {
    let criterion = probe.criterion.and_then(|index| objective.rubric.get(index));
    let text = probe.text.clone().unwrap_or_default();
    let posed = OpenPrompt {
        item_id: criterion.map(|criterion| criterion.id.clone()).unwrap_or_default(),
        question_id: probe.id(),
        origin: if text.is_empty() { QuestionOrigin::Unspecified } else { QuestionOrigin::Authored }.into(),
        prompt: Some(Prompt { kind: PromptKind::Question.into(), text, ..Prompt::default() }),
        phase: probe.phase.into(),
        probe: probe.kind.into(),
        echo: probe.echo.clone(),
        ..OpenPrompt::default()
    };
    internal::Probe {
        posed: Some(posed),
        criterion_title: criterion.map(|criterion| criterion.title.clone()).unwrap_or_default(),
        asked: match scene.mode {
            Mode::Proctor(exam) => exam.questions().map(String::from).collect(),
            Mode::TeachMe(_) | Mode::Practice(_) => Vec::new(),
        },
        new_phase: scene.open.is_some_and(|open| open.phase() != probe.phase),
    }
}
