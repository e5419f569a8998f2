//! What a learner did, and what verification makes of it.

use meno_content::Content;
use meno_problems::Problem;
use meno_proto::v1::submit_turn_request::Input;
use meno_proto::v1::{
    Action, Hearing, Intent, Judgement, Method, OpenPrompt, PromptKind, Recording, Speech, SubmitTurnRequest,
};
use meno_runtime::{Limits, Reason};
use tonic::Status;

use crate::accounts::Purse;
use crate::modes::{Mode, Reading};
use crate::peers::{Judge, Judged};
use crate::speech::{self, Doubt, Interlude, Meant, Message};
use crate::state::State;

#[derive(Clone, Copy)]
pub enum Said<'a> {
    Text(&'a str),
    /// With its audio, where that was kept.
    Speech(&'a Speech, Option<&'a Recording>),
    /// Speech that the recogniser failed on.
    Lost(&'a Speech, Option<&'a Recording>),
    Option(&'a str),
    /// A button, which needs no judging.
    Action(Action, Intent),
}

impl<'a> Said<'a> {
    pub fn read(request: &'a SubmitTurnRequest, limits: &Limits) -> Result<Self, Status> {
        match &request.input {
            Some(Input::Text(text)) => limits.check_message("text", text).map(|()| Self::Text(text)),
            Some(Input::Speech(speech)) => {
                if speech.confidence.is_some_and(|confidence| !(0.0..=1.0).contains(&confidence)) {
                    return Err(Reason::InvalidField.field("speech.confidence", "must be from 0 to 1"));
                }
                limits.check_message("speech.transcript", &speech.transcript).map(|()| Self::Speech(speech, None))
            }
            Some(Input::OptionLabel(label)) => {
                limits.check_message("option_label", label).map(|()| Self::Option(label))
            }
            Some(Input::Action(action)) => {
                let action = Action::try_from(*action).unwrap_or_default();
                let intent = match action {
                    Action::Hint => Intent::Help,
                    Action::Skip => Intent::Skip,
                    Action::Dispute => Intent::Dispute,
                    Action::Repeat => Intent::Repeat,
                    Action::Finish => Intent::Stop,
                    Action::Unspecified => return Err(Reason::InvalidField.field("action", "is not a known action")),
                };
                Ok(Self::Action(action, intent))
            }
            None => Err(Reason::InvalidField.field("input", "is required: set text, speech, option_label or action")),
        }
    }

    pub fn text(self) -> &'a str {
        match self {
            Self::Text(text) | Self::Option(text) => text,
            Self::Speech(speech, _) => &speech.transcript,
            Self::Lost(..) | Self::Action(..) => "",
        }
    }

    pub fn action(self) -> Action {
        match self {
            Self::Action(action, _) => action,
            _ => Action::Unspecified,
        }
    }

    pub fn is_spoken(self) -> bool {
        matches!(self, Self::Speech(..) | Self::Lost(..))
    }

    /// How it was heard, for an event whose `learner_text` is `taken_as`.
    pub fn hearing(self, taken_as: &str) -> Option<Hearing> {
        let (Self::Speech(speech, recording) | Self::Lost(speech, recording)) = self else { return None };
        let &Speech { ref transcript, confidence, duration_ms, delay_ms } = speech;
        let transcript = if transcript == taken_as { String::new() } else { transcript.clone() };
        Some(Hearing { transcript, confidence, duration_ms, delay_ms, recording: recording.cloned() })
    }

    pub fn meant(self, state: &State, open: &OpenPrompt) -> Meant {
        match self {
            Self::Text(_) | Self::Speech(..) => speech::hear(&state.floor, open, self.text(), self.is_spoken()),
            Self::Lost(..) => Meant::Interlude(Interlude::RecognitionFailed),
            Self::Option(_) | Self::Action(..) => {
                Meant::Message(Message { text: self.text().into(), ..Message::default() })
            }
        }
    }

    pub fn doubt(self, state: &State, open: &OpenPrompt, message: &Message, judged: &Judged) -> Option<Interlude> {
        let Self::Speech(&Speech { confidence, .. }, _) = self else { return None };
        let (reading, on_subject) = (Reading::of(&judged.judgement, self.action()), judged.observation.on_subject);
        speech::doubt(Doubt { floor: &state.floor, open, message, confidence, reading, on_subject })
    }

    /// `text` is what it was taken to mean.
    pub async fn judged(
        self,
        text: &str,
        judge: &Judge,
        state: &State,
        open: &OpenPrompt,
        content: &Content,
        purse: Purse,
    ) -> Result<Judged, Status> {
        let (locale, allowance) = (&state.setup.locale, Some(purse.for_reading()));
        match (self, &state.mode, content) {
            (Self::Text(_) | Self::Speech(..) | Self::Lost(..), Mode::Proctor(exam), Content::Objective(objective)) => {
                let answered = exam.amended_by(text).and_then(|last| last.question()).unwrap_or(open);
                judge.judge_exam(objective, exam.supplied().collect(), answered, text, allowance).await
            }
            (Self::Text(_) | Self::Speech(..) | Self::Lost(..), ..) => {
                judge.judge(open, problem_behind(open, state, content), text, locale, allowance).await
            }
            (Self::Option(label), ..) => {
                let mut options = open.prompt.iter().flat_map(|prompt| &prompt.options);
                if !options.any(|option| option.label.eq_ignore_ascii_case(label)) {
                    return Err(Reason::InvalidField.field("option_label", "is not one of the open prompt's labels"));
                }
                // Spelt out, since a bare "A" could also be another option's own text.
                judge.judge(open, None, &format!("option {label}"), locale, None).await
            }
            (Self::Action(_, intent), ..) => {
                let judgement = Judgement {
                    intent: intent.into(),
                    confidence: 1.0,
                    method: Method::Rules.into(),
                    reasoning: "The learner pressed a button.".into(),
                    ..Judgement::default()
                };
                Ok(Judged { judgement, ..Judged::default() })
            }
        }
    }
}

/// The problem that the open prompt is a step or a teach-back of.
fn problem_behind<'a>(open: &OpenPrompt, state: &State, content: &'a Content) -> Option<&'a Problem> {
    match content {
        Content::ProblemSet(set) if open.prompt.as_ref()?.kind() != PromptKind::Question => {
            set.problems.get(state.mode.progress().item)
        }
        _ => None,
    }
}
