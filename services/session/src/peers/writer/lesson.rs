//! The parts of a lesson that a move needs.

use std::collections::HashSet;

use meno_content::Lesson;
use meno_proto::internal::v1::{self as internal, AskNew, Cause, Passage, Step};
use meno_proto::v1::Question;

use crate::modes::{Ask, Clue, Ease, Move};
use crate::state::count;

/// A longer lesson is summed up by an even sample of its chunks, so that the reply fits in an event.
const MAX_TAKEAWAYS: usize = 60;

pub fn fill(step: Step, made: Move, lesson: &Lesson, open_chunk: usize) -> Step {
    match made {
        Move::Introduce { item } => Step { passage: passage(lesson, item), ..step },
        Move::Hint(Clue::Spent, _) | Move::Reassure(Clue::Spent) => {
            Step { cause: Cause::AlreadyHinted.into(), passage: passage(lesson, open_chunk), ..step }
        }
        Move::Resume | Move::Explain | Move::Repeat | Move::Rephrase | Move::Hint(..) | Move::Reassure(_) => {
            Step { passage: passage(lesson, open_chunk), ..step }
        }
        Move::Recap(summary) | Move::Complete(summary) => {
            Step { takeaways: takeaways(lesson, summary.settled), ..step }
        }
        _ => step,
    }
}

fn passage(lesson: &Lesson, item: usize) -> Option<Passage> {
    let chunk = lesson.chunks.get(item)?;
    let (position, count) = (count(item + 1), count(lesson.chunks.len()));
    Some(Passage { title: chunk.title.clone(), text: chunk.text.clone(), position, count })
}

fn takeaways(lesson: &Lesson, settled: usize) -> Vec<String> {
    let stride = settled.div_ceil(MAX_TAKEAWAYS).max(1);
    let (chunks, mut seen) = (lesson.chunks.iter().take(settled).step_by(stride), HashSet::new());
    chunks.map(|chunk| &chunk.takeaway).filter(|&takeaway| seen.insert(takeaway)).cloned().collect()
}

pub fn ask_new(lesson: &Lesson, ask: &Ask, seed: u64) -> Option<AskNew> {
    let chunk = lesson.chunks.get(ask.item)?;
    let ease = match ask.ease {
        Ease::AsWritten => internal::Ease::Unspecified,
        Ease::Hinted => internal::Ease::Hinted,
        Ease::Direct => internal::Ease::Direct,
    };
    Some(AskNew {
        item_id: chunk.id.clone(),
        text: chunk.text.clone(),
        questions: chunk.questions.iter().cloned().map(Question::from).collect(),
        spent: ask.spent.clone(),
        shown: ask.shown.clone(),
        ease: ease.into(),
        seed,
    })
}
