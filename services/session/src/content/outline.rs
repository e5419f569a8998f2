//! Content as its author wants to see it: questions, keys and all.

use meno_content::objective::Objective;
use meno_content::{Chunk, Content};
use meno_problems::{Problem, Step};
use meno_proto::v1::item_outline::Kind;
use meno_proto::v1::{ChunkOutline, CriterionOutline, ItemOutline, Outline, ProblemOutline, StepOutline};

use crate::{prompts, rubric};

pub fn of(content: &Content) -> Outline {
    match content {
        Content::Lesson(lesson) => outline(lesson.chunks.iter().map(chunk)),
        Content::ProblemSet(set) => outline(set.problems.iter().map(problem)),
        Content::Objective(objective) => exam(objective),
        Content::Pack(_) => Outline::default(),
    }
}

fn outline(items: impl Iterator<Item = Kind>) -> Outline {
    Outline { items: items.map(|kind| ItemOutline { kind: Some(kind) }).collect(), ..Outline::default() }
}

fn chunk(chunk: &Chunk) -> Kind {
    Kind::Chunk(ChunkOutline { questions: chunk.questions.iter().cloned().map(Into::into).collect() })
}

fn problem(problem: &Problem) -> Kind {
    let step = |step: &Step| StepOutline { text: step.text.clone(), answer: step.key.shown() };
    Kind::Problem(ProblemOutline {
        key: Some(prompts::key_of(problem)),
        answer: problem.key.shown(),
        steps: problem.steps.iter().map(step).collect(),
        hints: problem.hints.clone(),
        solution: problem.solution.clone().unwrap_or_default(),
        skills: problem.skills.clone(),
    })
}

fn exam(objective: &Objective) -> Outline {
    let starters = |about: Option<usize>| {
        let own = objective.initial_prompts.iter().filter(move |starter| starter.criterion == about);
        own.map(|starter| starter.text.clone())
    };
    let criteria = rubric::with_examples(objective).criteria.into_iter().zip(&objective.rubric).enumerate();
    let items = criteria.map(|(index, (criterion, authored))| {
        let prompts = starters(Some(index)).chain(authored.prompts.clone()).chain(authored.simpler_prompts.clone());
        Kind::Criterion(CriterionOutline { criterion: Some(criterion), prompts: prompts.collect() })
    });
    Outline { prompts: starters(None).chain(objective.challenge_prompts.clone()).collect(), ..outline(items) }
}
