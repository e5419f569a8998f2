//! Words a reply, one move at a time.

mod aside;
mod excerpt;
mod practice;
mod proctor;
mod speaker;
mod spoken;
#[cfg(test)]
mod spoken_tests;
mod teach_me;
#[cfg(test)]
mod tests;

use meno_proto::internal::v1::word_reply_request::Ending;
use meno_proto::internal::v1::{Cause, Passage, Step, WordReplyRequest, WordReplyResponse};
use meno_proto::v1::{Mode, Move, OpenPrompt, Reply, Wording};
use minijinja::context;

use self::speaker::Speaker;
use crate::voice::{Voice, Voices, WordingError};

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
    let (mut reply, opened) = match request.mode() {
        Mode::TeachMe => tutor(voice, ("teach_me", teach_me::step), request, material)?,
        Mode::Practice => tutor(voice, ("practice", practice::step), request, material)?,
        Mode::Proctor => proctor::word(voice, request, material.words.as_ref().and_then(Words::probe))?,
        Mode::Unspecified => return Err(WordingError::Missing("mode that this version can word")),
    };
    reply.moves = request.steps.iter().map(|step| step.r#move).collect();
    if request.announce_recording {
        spoken::announce_recording(voice, &mut reply)?;
    }
    Ok(WordReplyResponse {
        reply: Some(reply),
        opened,
        wording: Some(Wording { templates: voice.version.clone(), model: String::new() }),
        ..WordReplyResponse::default()
    })
}

/// A lesson's or a problem set's reply, and the prompt that it opens.
fn tutor(
    voice: &Voice,
    (section, of_mode): (&'static str, OfMode),
    request: &WordReplyRequest,
    material: &Material,
) -> Result<(Reply, Option<OpenPrompt>), WordingError> {
    let audience = request.audience.as_ref().ok_or(WordingError::Missing("audience"))?;
    let speaker = Speaker::new(voice, section, audience, request);
    let given = |index| Given {
        learner_text: &request.learner_text,
        words: material.words.as_ref().and_then(|words| words.for_step(index)),
    };
    let moves = |speaker: &Speaker| {
        let worded = request.steps.iter().enumerate().map(|(index, made)| {
            let aside = aside::step(voice, made, request.mode(), request.open.as_ref());
            aside.unwrap_or_else(|| step(speaker, made, given(index), of_mode))
        });
        worded.collect::<Result<Vec<_>, _>>()
    };
    let (mut lead, mut aloud) = (moves(&speaker)?, moves(&speaker.aloud())?);

    let mut opened = match &request.ending {
        Some(Ending::AskNew(ask)) => {
            let opened = material.question.clone().ok_or(WordingError::Missing("question to ask"))?;
            lead.extend(teach_me::help_with(&speaker, &opened, ask.ease())?);
            Some(opened)
        }
        Some(Ending::Pose(posed)) => {
            let bridge = practice::bridge_to(&speaker, posed, &request.steps)?;
            lead.extend(bridge.clone());
            aloud.extend(bridge);
            Some(practice::pose(&speaker, posed.clone())?)
        }
        Some(Ending::Probe(_)) => return Err(WordingError::Missing("ending that this mode has")),
        Some(Ending::AskAgain(_)) | None => None,
    };
    opened.iter_mut().try_for_each(|opened| spoken::prepare(voice, request, opened))?;

    let asked = request.ending.as_ref().map(|_| opened.as_ref().map_or_else(|| speaker.open(), Ok)).transpose()?;
    let lead = lead.join("\n\n");
    let text = match asked {
        Some(asked) => format!("{lead}\n\n{}", speaker.prompt(asked)?),
        None => lead.clone(),
    };
    Ok((Reply { text, lead, spoken: spoken::reply(voice, request, &aloud, asked), moves: Vec::new() }, opened))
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
