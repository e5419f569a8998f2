//! Whether a transcript can be acted on.
//!
//! The verdict has no part in this. If only wrong answers were said back, a "no" would be a free second try. The one
//! thing that a learner can tell from an aside is that a message was no answer at all, which typing it tells for free.

use meno_proto::v1::{OpenPrompt, Phase, ProbeKind};

use super::phrases::Words;
use super::{Floor, Interlude, Message};
use crate::modes::Reading;

/// Below this confidence, any transcript is doubtful.
const DOUBTFUL: f64 = 0.55;
/// A brief answer gives a recogniser no context, and one wrong word changes all of it.
const DOUBTFUL_IF_BRIEF: f64 = 0.8;
/// Below this, words that mean nothing were probably noise.
const NOISE: f64 = 0.2;
const BRIEF_WORDS: usize = 3;

#[derive(Clone, Copy)]
pub struct Doubt<'a> {
    pub floor: &'a Floor,
    pub open: &'a OpenPrompt,
    pub message: &'a Message,
    pub confidence: Option<f64>,
    pub reading: Reading,
    /// In an exam.
    pub on_subject: bool,
}

/// `None` means that the turn is taken.
pub fn doubt(Doubt { floor, open, message, confidence, reading, on_subject }: Doubt) -> Option<Interlude> {
    let (words, in_exam) = (Words::of(&message.text).count(), open.phase() != Phase::Unspecified);
    let is_answer = matches!(reading, Reading::Right | Reading::Wrong(_) | Reading::Undecided);
    let doubtful = match confidence {
        _ if message.guessed => true,
        // "Bye" may have been "five", and "skip" may have been "six".
        _ if words == 1 && !in_exam && matches!(reading, Reading::Stop | Reading::Skip) => true,
        Some(confidence) if words <= BRIEF_WORDS && !in_exam => confidence < DOUBTFUL_IF_BRIEF,
        Some(confidence) => confidence < DOUBTFUL,
        None => words == 1 && !in_exam && is_answer,
    };
    let means_nothing =
        matches!(reading, Reading::Empty | Reading::OffTopic | Reading::Unclear) || in_exam && is_answer && !on_subject;
    let is_yes_or_no = ["yes", "no"].iter().any(|list| Words::of(&message.text).starts_with(list));
    let is_faint = confidence.is_some_and(|confidence| confidence < NOISE);
    let was_noise = is_faint && words <= BRIEF_WORDS && !is_yes_or_no;
    match (reading, floor.unconfirmed()) {
        (Reading::Distress, _) => None,
        // Recognisers make "okay" out of noise.
        _ if message.confirmed => is_faint.then(|| Interlude::Reflect(message.text.clone())),
        _ if !doubtful => None,
        // It may have been a "yes", so what waits for one is not thrown away.
        (_, Some(heard)) if means_nothing => Some(Interlude::Reflect(heard.into())),
        // Nothing is at stake in these.
        (Reading::Repeat, _) if !in_exam => None,
        _ if means_nothing && open.probe() == ProbeKind::Readiness && !was_noise => None,
        _ if means_nothing && (was_noise || !in_exam) => Some(Interlude::Unheard),
        _ => Some(Interlude::Reflect(message.text.clone())),
    }
}
