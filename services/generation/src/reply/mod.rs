//! Words a reply, one move at a time.

mod practice;
mod proctor;
mod speaker;
mod teach_me;
#[cfg(test)]
mod tests;

use meno_proto::internal::v1::word_reply_request::Ending;
use meno_proto::internal::v1::{Cause, Passage, Step, WordReplyRequest, WordReplyResponse};
use meno_proto::v1::{Mode, Move, OpenPrompt, Reply, Wording};
use minijinja::context;

use self::speaker::Speaker;
use crate::voice::{Voices, WordingError};

type Worded = Result<String, WordingError>;
type OfMode = fn(&Speaker, &Step, Given) -> Worded;

/// What a reply is made from, besides the request and the templates.
#[derive(Default)]
pub struct Material {
    /// The one that was chosen, where the request asks for a new one.
    pub question: Option<OpenPrompt>,
    pub words: Option<Words>,
}

/// What a model wrote, once it has passed the guard.
pub enum Words {
    /// For the step with this index.
    Step(usize, String),
    /// In place of a proctor's question.
    Probe(String),
}

impl Words {
    fn for_step(&self, index: usize) -> Option<&str> {
        match self {
            Self::Step(of, words) if *of == index => Some(words),
            _ => None,
        }
    }

    fn probe(&self) -> Option<&str> {
        match self {
            Self::Probe(question) => Some(question),
            Self::Step(..) => None,
        }
    }
}

/// What one move has to go on.
#[derive(Clone, Copy)]
struct Given<'a> {
    learner_text: &'a str,
    words: Option<&'a str>,
}

pub fn word(
    voices: &Voices,
    request: &WordReplyRequest,
    material: &Material,
) -> Result<WordReplyResponse, WordingError> {
    let audience = request.audience.as_ref().ok_or(WordingError::Missing("audience"))?;
    let voice = voices.get(&audience.voice);
    let (section, of_mode): (_, OfMode) = match request.mode() {
        Mode::TeachMe => ("teach_me", teach_me::step),
        Mode::Practice => ("practice", practice::step),
        Mode::Proctor => return proctor::word(voices, request, material.words.as_ref().and_then(Words::probe)),
        Mode::Unspecified => return Err(WordingError::Missing("mode that this version can word")),
    };
    let speaker = Speaker::new(voice, section, audience, request);
    let given = |index| Given {
        learner_text: &request.learner_text,
        words: material.words.as_ref().and_then(|words| words.for_step(index)),
    };
    let lead = request.steps.iter().enumerate().map(|(index, made)| step(&speaker, made, given(index), of_mode));
    let mut lead = lead.collect::<Result<Vec<_>, _>>()?;

    let opened = match &request.ending {
        Some(Ending::AskNew(ask)) => {
            let opened = material.question.clone().ok_or(WordingError::Missing("question to ask"))?;
            lead.extend(teach_me::help_with(&speaker, &opened, ask.ease())?);
            Some(opened)
        }
        Some(Ending::Pose(posed)) => {
            lead.extend(practice::bridge_to(&speaker, posed, &request.steps)?);
            Some(practice::pose(&speaker, posed.clone())?)
        }
        Some(Ending::Probe(_)) => return Err(WordingError::Missing("ending that this mode has")),
        Some(Ending::AskAgain(_)) | None => None,
    };

    let lead = lead.join("\n\n");
    let text = match (&request.ending, &opened) {
        (None, _) => lead.clone(),
        (Some(_), Some(opened)) => format!("{lead}\n\n{}", speaker.prompt(opened)?),
        (Some(_), None) => format!("{lead}\n\n{}", speaker.prompt(speaker.open()?)?),
    };
    Ok(WordReplyResponse {
        reply: Some(Reply {
            text,
            lead,
            moves: request.steps.iter().map(|step| step.r#move).collect(),
            ..Reply::default()
        }),
        opened,
        wording: Some(Wording { templates: voice.version.clone(), model: String::new() }),
        ..WordReplyResponse::default()
    })
}

/// Words the moves that need the same in every mode, and leaves the rest to `of_mode`.
fn step(speaker: &Speaker, step: &Step, given: Given, of_mode: OfMode) -> Worded {
    let sum_up = |phrase| {
        speaker.fill(
            phrase,
            context! { takeaways => step.takeaways.clone(), solved => step.solved, count => step.item_count },
        )
    };
    match (step.r#move(), step.cause()) {
        (Move::Greet, Cause::Restarted) => speaker.say("greet_again"),
        (Move::Greet, _) => speaker.say("greet"),
        (Move::Redirect, Cause::Empty) => speaker.say_in_every_mode("redirect_empty"),
        (Move::Redirect, Cause::TooLong) => speaker.say("redirect_too_long"),
        (Move::Redirect, Cause::AskMe) => speaker.say("redirect_ask_me"),
        (Move::Redirect, _) => speaker.say("redirect"),
        (Move::Clarify, _) => speaker.say("clarify"),
        (Move::Repeat, _) => speaker.say_in_every_mode("repeat"),
        (Move::Pause, _) => speaker.say_in_every_mode("pause"),
        (Move::Support, _) if speaker.audience.support_message.is_empty() => speaker.say_in_every_mode("support"),
        (Move::Support, _) => Ok(speaker.audience.support_message.trim().to_owned()),
        (Move::Complete, Cause::FinishedEarly) => sum_up("complete_early"),
        (Move::Complete, _) => sum_up("complete"),
        (Move::Recap, Cause::FinishedEarly) => sum_up("recap_early"),
        (Move::Recap, _) => sum_up("recap"),
        _ => of_mode(speaker, step, given),
    }
}

fn passage(step: &Step) -> Result<&Passage, WordingError> {
    step.passage.as_ref().ok_or(WordingError::Missing("passage"))
}

fn unknown_move() -> Worded {
    Err(WordingError::Missing("move that this mode makes"))
}
