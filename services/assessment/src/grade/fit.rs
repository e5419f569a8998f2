//! Keeps a grade inside one event, by giving up what can be read elsewhere. No score is ever given up.

use meno_eventlog::MAX_EVENT_BYTES;
use meno_proto::v1::Mode;
use prost::Message;

use super::Grade;

/// Leaves room for the envelope and a reason.
const BUDGET: usize = MAX_EVENT_BYTES - (16 << 10);

/// The longest start of `text` that has at most this many bytes.
pub fn clip(text: &str, bytes: usize) -> &str {
    text.get(..text.floor_char_boundary(bytes)).unwrap_or(text)
}

pub fn fit(mut grade: Grade) -> Grade {
    let steps: [fn(&mut Grade); 6] = [
        drop_keys,
        |grade| shorten(grade, 200),
        |grade| shorten(grade, 60),
        drop_questions,
        |grade| shorten(grade, 16),
        keep_only_scores,
    ];
    for step in steps {
        if grade.assessment.encoded_len() + grade.basis.encoded_len() <= BUDGET {
            break;
        }
        grade.basis.abridged = true;
        step(&mut grade);
    }
    grade
}

fn drop_keys(grade: &mut Grade) {
    for question in grade.basis.items.iter_mut().flat_map(|item| &mut item.questions) {
        question.key = None;
    }
}

/// The start of a quote is still word for word.
fn shorten(grade: &mut Grade, bytes: usize) {
    let cut = |text: &mut String| text.truncate(text.floor_char_boundary(bytes));
    let assessment = &mut grade.assessment;
    for item in &mut assessment.items {
        item.evidence.iter_mut().for_each(|evidence| cut(&mut evidence.quote));
        item.levels.iter_mut().for_each(|level| cut(&mut level.description));
        for one in &mut item.expectations {
            cut(&mut one.text);
            one.evidence.iter_mut().chain(&mut one.contradiction).for_each(|evidence| cut(&mut evidence.quote));
        }
    }
    for one in &mut assessment.misconceptions {
        cut(&mut one.text);
        one.evidence.iter_mut().for_each(|evidence| cut(&mut evidence.quote));
    }
    assessment.concerns.iter_mut().for_each(|concern| cut(&mut concern.description));
    grade.basis.items.iter_mut().flat_map(|item| &mut item.questions).for_each(|question| cut(&mut question.text));
}

fn drop_questions(grade: &mut Grade) {
    grade.basis.items.iter_mut().for_each(|item| item.questions.clear());
}

/// An exam keeps its quotes, since its credit rests on them.
fn keep_only_scores(grade: &mut Grade) {
    grade.basis.items.iter_mut().for_each(|item| item.skills.clear());
    if grade.assessment.mode() != Mode::Proctor {
        grade.assessment.misconceptions.clear();
        for item in &mut grade.assessment.items {
            item.evidence.clear();
            item.disputed_question_ids.clear();
        }
    }
}
