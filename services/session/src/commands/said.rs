//! What a learner did, and what verification makes of it.

use meno_content::Content;
use meno_problems::Problem;
use meno_proto::v1::submit_turn_request::Input;
use meno_proto::v1::{Action, Intent, Judgement, Method, OpenPrompt, PromptKind, SubmitTurnRequest};
use meno_runtime::Reason;
use tonic::Status;

use crate::accounts::Purse;
use crate::modes::Mode;
use crate::peers::{Judge, Judged};
use crate::state::State;

#[derive(Clone, Copy)]
pub enum Said<'a> {
    Text(&'a str),
    Option(&'a str),
    /// A button, which needs no judging.
    Action(Action, Intent),
}

impl<'a> Said<'a> {
    pub fn read(request: &'a SubmitTurnRequest) -> Result<Self, Status> {
        match &request.input {
            Some(Input::Text(text)) => Ok(Self::Text(text)),
            Some(Input::Speech(speech)) => Ok(Self::Text(&speech.transcript)),
            Some(Input::OptionLabel(label)) => Ok(Self::Option(label)),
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
            None => Err(Reason::InvalidField.field("input", "is required: set text, option_label or action")),
        }
    }

    pub fn text(self) -> &'a str {
        match self {
            Self::Text(text) | Self::Option(text) => text,
            Self::Action(..) => "",
        }
    }

    pub fn action(self) -> Action {
        match self {
            Self::Action(action, _) => action,
            Self::Text(_) | Self::Option(_) => Action::Unspecified,
        }
    }

    pub async fn judged(
        self,
        judge: &Judge,
        state: &State,
        open: &OpenPrompt,
        content: &Content,
        purse: Purse,
    ) -> Result<Judged, Status> {
        let (locale, allowance) = (&state.setup.locale, Some(purse.for_reading()));
        match (self, &state.mode, content) {
            (Self::Text(text), Mode::Proctor(exam), Content::Objective(objective)) => {
                judge.judge_exam(objective, exam.supplied().collect(), open, text, allowance).await
            }
            (Self::Text(text), ..) => {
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
