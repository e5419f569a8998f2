//! The parts of a problem set that a move needs. An answer or a solution goes only with a move that may show it.

use meno_problems::{Key, Problem, ProblemSet};
use meno_proto::internal::v1::{Meaning, Passage, Step};

use super::Scene;
use crate::modes::{Clue, Fault, Move};
use crate::prompts;
use crate::state::count;

pub fn fill(step: Step, made: Move, set: &ProblemSet, scene: &Scene) -> Step {
    let Some(problem) = set.problems.get(scene.item()) else { return step };
    let with_text = |text: Option<&String>| Step { text: text.cloned().unwrap_or_default(), ..step.clone() };
    match made {
        Move::Introduce { item } => Step { passage: passage(set, item), ..step },
        Move::Resume => Step { passage: passage(set, scene.item()), ..step },
        Move::Reveal(_) | Move::ExplainSolution => {
            Step { answer: problem.key.shown(), ..with_text(problem.solution.as_ref()) }
        }
        Move::Hint(Clue::OfProblem(index), _) => with_text(problem.hints.get(index)),
        Move::Hint(Clue::OfPrompt, _) => with_text(scene.open.map(|open| &open.hint)),
        Move::Retry(Fault::KnownError) => with_text(scene.turn.map(|(_, judged)| &judged.judgement.feedback)),
        Move::Retry(Fault::Form) => match answered_key(problem, scene) {
            Key::Numeric { form, .. } | Key::Expression { form, .. } => {
                Step { form: prompts::form(*form).into(), ..step }
            }
            Key::Choice { .. } | Key::Concept { .. } => step,
        },
        Move::Explain => {
            let glossary =
                problem.glossary.iter().map(|entry| Meaning { terms: entry.terms.clone(), text: entry.text.clone() });
            Step { glossary: glossary.collect(), ..step }
        }
        _ => step,
    }
}

fn answered_key<'a>(problem: &'a Problem, scene: &Scene) -> &'a Key {
    let of_item = scene.turn.is_some_and(|(_, judged)| judged.of_item);
    let step = scene.open.filter(|_| !of_item).and_then(|open| problem.steps.get((open.step as usize).checked_sub(1)?));
    step.map_or(&problem.key, |step| &step.key)
}

fn passage(set: &ProblemSet, item: usize) -> Option<Passage> {
    let text = set.problems.get(item)?.text.clone();
    Some(Passage { title: String::new(), text, position: count(item + 1), count: count(set.problems.len()) })
}
