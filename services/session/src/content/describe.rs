//! Content as others see it: without its keys for the API, and with them for Meno's own services.

use meno_content::Content;
use meno_proto::internal::v1::{KeyedItem, ReadContentResponse};
use meno_proto::v1::{self, Item, ReadingLevel};

use super::kind_of;
use crate::modes::{Pose, Syllabus};
use crate::{prompts, rubric};

pub fn public(content_id: String, version: u32, content: &Content) -> v1::Content {
    v1::Content {
        content_id,
        version,
        kind: kind_of(content).into(),
        title: title(content).into(),
        items: items(content),
    }
}

pub fn keyed(version: u32, content: &Content, reading_level: Option<ReadingLevel>) -> ReadContentResponse {
    let scoring = Syllabus::of(content).map(|syllabus| syllabus.scoring).unwrap_or_default();
    let keyed_item = |(index, (item, &weight)): (usize, (Item, &f64))| {
        let mut keyed = KeyedItem { item: Some(item), weight, ..KeyedItem::default() };
        match content {
            Content::Lesson(lesson) => {
                let questions = lesson.chunks.get(index).into_iter().flat_map(|chunk| &chunk.questions);
                keyed.questions.extend(questions.cloned().map(v1::Question::from));
            }
            Content::ProblemSet(set) => {
                let steps = set.problems.get(index).map_or(0, |problem| problem.steps.len());
                let poses = [Pose::Problem(index)].into_iter().chain((0..steps).map(|step| Pose::Step(index, step)));
                keyed.prompts.extend(poses.filter_map(|pose| prompts::open(set, pose)));
            }
            Content::Objective(_) | Content::Pack(_) => {}
        }
        keyed
    };
    ReadContentResponse {
        version,
        kind: kind_of(content).into(),
        title: title(content).into(),
        reading_level,
        items: items(content).into_iter().zip(&scoring.item_weights).enumerate().map(keyed_item).collect(),
        attempt_scores: scoring.attempt_scores,
        rubric: match content {
            Content::Objective(objective) => Some(rubric::with_examples(objective)),
            _ => None,
        },
    }
}

pub fn title(content: &Content) -> &str {
    match content {
        Content::Lesson(lesson) => &lesson.title,
        Content::ProblemSet(set) => &set.title,
        Content::Objective(objective) => &objective.title,
        Content::Pack(pack) => &pack.title,
    }
}

pub fn items(content: &Content) -> Vec<Item> {
    let item = |id: &str, title: &str, text: &str| Item { item_id: id.into(), title: title.into(), text: text.into() };
    match content {
        Content::Lesson(lesson) => {
            lesson.chunks.iter().map(|chunk| item(&chunk.id, &chunk.title, &chunk.text)).collect()
        }
        Content::ProblemSet(set) => (set.problems.iter().zip(1_u32..))
            .map(|(problem, number)| item(&problem.id, &format!("Problem {number}"), &problem.text))
            .collect(),
        Content::Objective(objective) => {
            objective.rubric.iter().map(|criterion| item(&criterion.id, &criterion.title, "")).collect()
        }
        Content::Pack(pack) => pack.outline().iter().map(|(id, title)| item(id, title, "")).collect(),
    }
}
