//! An exam's replies: at most one sentence that meets the learner's turn, and then one question.

use meno_proto::internal::v1::word_reply_request::Ending;
use meno_proto::internal::v1::{Cause, Probe, Step, WordReplyRequest};
use meno_proto::v1::{Mode, Move, OpenPrompt, Phase, ProbeKind, Reply};
use meno_questions::escape;
use minijinja::{Value, context};

use super::{Worded, aside, spoken};
use crate::voice::{Voice, WordingError};

struct Proctor<'a> {
    voice: &'a Voice,
    request: &'a WordReplyRequest,
    /// What every phrase sees.
    common: Value,
}

/// `reworded` stands in for the text of the new question.
pub fn word(
    voice: &Voice,
    request: &WordReplyRequest,
    reworded: Option<&str>,
) -> Result<(Reply, Option<OpenPrompt>), WordingError> {
    let audience = request.audience.as_ref().ok_or(WordingError::Missing("audience"))?;
    let common = context! {
        name => quoted(&audience.learner_name),
        topic => quoted(&request.content_title),
        warm => !audience.neutral_tone,
    };
    let proctor = Proctor { voice, request, common };

    let mut opened = match &request.ending {
        Some(Ending::Probe(probe)) => Some(proctor.pose(probe, reworded)?),
        Some(Ending::Pose(earlier)) => Some(earlier.clone()),
        _ => None,
    };
    opened.iter_mut().try_for_each(|opened| spoken::prepare(voice, request, opened))?;
    let asked = opened.as_ref().or(request.open.as_ref()).filter(|_| request.ending.is_some());
    let question = asked.and_then(|asked| asked.prompt.as_ref()).map_or("", |prompt| prompt.text.as_str());
    let first = request.steps.first().ok_or(WordingError::Missing("move"))?;
    let lead = match (first.r#move(), &request.ending) {
        (Move::Support, _) if !audience.support_message.is_empty() => audience.support_message.trim().to_owned(),
        (Move::Probe, Some(Ending::Probe(probe))) => proctor.bridge(probe, question)?,
        _ => aside::step(voice, first, Mode::Proctor, request.open.as_ref()).unwrap_or_else(|| proctor.meet(first))?,
    };
    let (text, spoken) =
        (format!("{lead}\n\n{question}"), spoken::reply(voice, request, std::slice::from_ref(&lead), asked));
    Ok((Reply { text: text.trim().to_owned(), lead, spoken, moves: Vec::new() }, opened))
}

impl Proctor<'_> {
    fn meet(&self, step: &Step) -> Worded {
        let opening = self.request.open.as_ref().is_some_and(|open| open.probe() == ProbeKind::Readiness);
        let phrase = match (step.r#move(), step.cause()) {
            (Move::Support, _) => return self.voice.say("every_mode.support", self.common.clone()),
            (Move::Greet, _) => "greet",
            (Move::Resume, _) => "resume",
            (Move::Recap, _) => "recap",
            (Move::Repeat, _) => "repeat",
            (Move::Pause, _) => "pause",
            (Move::Withdraw, Cause::Empty) => "withdrawn",
            (Move::Withdraw, _) => "amended",
            (Move::Clarify, _) if opening => "clarify_opening",
            (Move::Clarify, _) => "clarify",
            (Move::Reassure, Cause::Nervous) => "nervous",
            (Move::Reassure, Cause::Unprepared) => "unprepared",
            (Move::Reassure, Cause::Confused) => "confused",
            (Move::Reassure, Cause::Skipped) => "skipped",
            (Move::Reassure, Cause::Disputed) => "disputed",
            (Move::Reassure, _) if opening => "unprepared",
            (Move::Reassure, _) => "stuck",
            (Move::Redirect, Cause::Empty) => "empty",
            (Move::Redirect, Cause::Tangent) => "tangent",
            (Move::Redirect, Cause::Firm) => "out_of_scope",
            (Move::Redirect, Cause::Resistant) => "resistant",
            (Move::Redirect, Cause::OwnWords) => "own_words",
            (Move::Redirect, _) => "off_topic",
            (Move::Complete, Cause::OutOfTurns) => "out_of_turns",
            (Move::Complete, Cause::FinishedEarly) => "finished_early",
            (Move::Complete, Cause::Disengaged) => "disengaged",
            (Move::Complete, _) => "completed",
            _ => return Err(WordingError::Missing("move that a proctor makes")),
        };
        self.say(phrase, context! {})
    }

    /// Leads into a question, unless that has its own lead-in.
    fn bridge(&self, probe: &Probe, question: &str) -> Worded {
        let has_lead_in = question.contains(". ");
        match probe.posed.as_ref().map(OpenPrompt::phase).filter(|_| probe.new_phase) {
            _ if question.matches(". ").count() > 1 => Ok(String::new()),
            Some(Phase::Exploration) => self.say("exploration", context! {}),
            Some(Phase::Challenge) => self.say("challenge", context! {}),
            Some(Phase::Synthesis) => self.say("synthesis", context! {}),
            _ if has_lead_in => Ok(String::new()),
            _ => self.say("heard", context! {}),
        }
    }

    fn pose(&self, probe: &Probe, reworded: Option<&str>) -> Result<OpenPrompt, WordingError> {
        let mut posed = probe.posed.clone().ok_or(WordingError::Missing("question to ask"))?;
        let mut prompt = posed.prompt.take().unwrap_or_default();
        let echo = quoted(&posed.echo);
        if let Some(reworded) = reworded {
            reworded.clone_into(&mut prompt.text);
        } else if prompt.text.is_empty() {
            prompt.text = self.question(probe, &posed)?;
            if !echo.is_empty() {
                prompt.text = format!("{} {}", self.say("echo", context! { echo => echo.as_str() })?, prompt.text);
            }
        }
        // Graders take it out of the text, so it is kept as it stands there.
        let echo = if prompt.text.contains(&echo) { echo } else { String::new() };
        Ok(OpenPrompt { prompt: Some(prompt), echo, ..posed })
    }

    /// The first of its kind that has not been asked.
    fn question(&self, probe: &Probe, posed: &OpenPrompt) -> Worded {
        let kind = match posed.probe() {
            ProbeKind::More if posed.item_id.is_empty() && posed.echo.is_empty() => "overall".to_owned(),
            kind => kind.as_str_name().trim_start_matches("PROBE_KIND_").to_lowercase(),
        };
        let values = context! { title => quoted(&probe.criterion_title), ..self.common.clone() };
        let mut question = String::new();
        for phrase in self.variants(&format!("probes.{kind}")).into_iter().chain(self.variants("probes.other")) {
            question = self.voice.say(&phrase, values.clone())?;
            if !probe.asked.iter().any(|asked| asked.ends_with(&question)) {
                break;
            }
        }
        Ok(question)
    }

    /// Variants go round with the turns, so that none is heard twice running.
    fn say(&self, phrase: &str, values: Value) -> Worded {
        let phrase = format!("proctor.{phrase}");
        let variants = self.variants(&phrase);
        let variant = variants.iter().cycle().nth(self.request.turn as usize % variants.len().max(1));
        self.voice.say(variant.unwrap_or(&phrase), context! { ..values, ..self.common.clone() })
    }

    fn variants(&self, phrase: &str) -> Vec<String> {
        (1..=u8::MAX).map(|number| format!("{phrase}_{number}")).take_while(|variant| self.voice.has(variant)).collect()
    }
}

/// Someone else's words, which must not add a question to the proctor's one.
fn quoted(text: &str) -> String {
    escape(text.replace('?', "").trim())
}
