//! An objective's rubric, as events and other services have it.

use meno_content::objective::{Criterion, Dimension, Example, Objective, Verdict};
use meno_proto::v1::{self, JudgedExample, Rubric};
use meno_runtime::short_digest;

pub fn with_examples(objective: &Objective) -> Rubric {
    Rubric {
        title: objective.title.clone(),
        description: objective.description.clone(),
        scope_boundaries: objective.scope_boundaries.clone(),
        criteria: objective.rubric.iter().map(criterion).collect(),
    }
}

/// Judged examples may be other learners' words, so no event holds them.
pub fn for_an_event(objective: &Objective) -> Rubric {
    let mut rubric = with_examples(objective);
    for expectation in rubric.criteria.iter_mut().flat_map(|criterion| &mut criterion.expectations) {
        expectation.examples.clear();
    }
    rubric
}

fn criterion(criterion: &Criterion) -> v1::Criterion {
    let key_id = |text: &str| format!("{}/{}", criterion.id, short_digest(&[text.as_bytes()]));
    let expectations = criterion.expectations.iter().map(|expectation| v1::Expectation {
        key_id: key_id(&expectation.text),
        text: expectation.text.clone(),
        examples: expectation.examples.iter().map(example).collect(),
    });
    let misconceptions = criterion.misconceptions.iter().map(|misconception| v1::Misconception {
        key_id: key_id(&misconception.text),
        text: misconception.text.clone(),
        fundamental: misconception.fundamental,
    });
    let levels = criterion.levels.iter().map(|level| v1::Level {
        name: level.name.clone(),
        min_score: level.from,
        description: level.description.clone(),
    });
    let dimension = match criterion.dimension {
        Dimension::Comprehension => v1::Dimension::Comprehension,
        Dimension::Reasoning => v1::Dimension::Reasoning,
    };
    v1::Criterion {
        item_id: criterion.id.clone(),
        title: criterion.title.clone(),
        dimension: dimension.into(),
        weight: criterion.weight,
        expectations: expectations.collect(),
        misconceptions: misconceptions.collect(),
        levels: levels.collect(),
        skills: criterion.skills.clone(),
    }
}

fn example(example: &Example) -> JudgedExample {
    let verdict = match example.verdict {
        Verdict::Correct => v1::Verdict::Correct,
        Verdict::Partial => v1::Verdict::Partial,
        Verdict::Contradictory => v1::Verdict::Contradictory,
        Verdict::Incorrect => v1::Verdict::Incorrect,
    };
    JudgedExample { text: example.text.clone(), verdict: verdict.into() }
}
