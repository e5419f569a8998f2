//! Which part of a reply a model may word. Words that an author wrote, or that were prepared, need no call.

use meno_proto::internal::v1::word_reply_request::Ending;
use meno_proto::internal::v1::{Cause, Probe, Step, WordReplyRequest};
use meno_proto::v1::{Mode, Move, OpenPrompt, ProbeKind, QuestionOrigin};

#[derive(Debug, Clone, Copy)]
pub enum Errand<'a> {
    /// With the step's index.
    Step(usize, Purpose),
    Probe(&'a Probe),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Hint,
    /// A lead-in to a problem's step.
    Scaffold,
    Feedback,
    /// The only one for which the key is no secret.
    Explanation,
    /// To a learner's own question.
    Answer,
}

impl<'a> Errand<'a> {
    pub fn of(request: &'a WordReplyRequest) -> Option<Self> {
        let purpose = match (request.mode(), &request.ending) {
            (Mode::TeachMe, _) => in_teach_me,
            (Mode::Practice, _) => in_practice,
            (Mode::Proctor, Some(Ending::Probe(probe))) => {
                return may_be_reworded(probe.posed.as_ref()?).then_some(Self::Probe(probe));
            }
            _ => return None,
        };
        let open = request.open.as_ref()?;
        request.steps.iter().enumerate().find_map(|(index, step)| Some(Self::Step(index, purpose(step, open)?)))
    }
}

fn in_teach_me(step: &Step, open: &OpenPrompt) -> Option<Purpose> {
    match (step.r#move(), step.cause()) {
        (Move::Hint | Move::Reassure, cause) if open.hint.is_empty() || cause == Cause::AlreadyHinted => {
            Some(Purpose::Hint)
        }
        (Move::Retry, _) => Some(Purpose::Feedback),
        (Move::Reveal, _) if open.explanation.is_empty() => Some(Purpose::Explanation),
        (Move::Explain, _) => Some(Purpose::Answer),
        _ => None,
    }
}

fn in_practice(step: &Step, _: &OpenPrompt) -> Option<Purpose> {
    match (step.r#move(), step.cause()) {
        (Move::Hint, _) if step.text.is_empty() => Some(Purpose::Hint),
        (Move::Scaffold, _) => Some(Purpose::Scaffold),
        (Move::Retry, Cause::Unspecified | Cause::Close | Cause::KnownError) if step.text.is_empty() => {
            Some(Purpose::Feedback)
        }
        (Move::Reveal, _) | (Move::Explain, Cause::TeachBack) => Some(Purpose::Explanation),
        (Move::Explain, _) => Some(Purpose::Answer),
        _ => None,
    }
}

fn may_be_reworded(posed: &OpenPrompt) -> bool {
    !matches!(posed.probe(), ProbeKind::Readiness | ProbeKind::LastThoughts)
        && posed.origin() != QuestionOrigin::Authored
}
