//! `SubmitTurn`: load, judge, decide, word, append.

use meno_content::Content;
use meno_eventlog::Stream;
use meno_problems::Problem;
use meno_proto::v1::event::Body;
use meno_proto::v1::submit_turn_request::Input as Sent;
use meno_proto::v1::{
    Action, Intent, Judgement, Method, OpenPrompt, PromptKind, QuestionDisputed, SafetyFlagged, SessionEnded,
    SubmitTurnRequest, TurnTaken,
};
use meno_runtime::{Caller, Reason};
use tonic::Status;

use super::{Call, Outcome};
use crate::modes::{Decision, Input, Reading, Then, Turn};
use crate::peers::{Judged, Scene};
use crate::state::{State, Unreadable, count};
use crate::{Service, store};

/// What the learner did.
#[derive(Clone, Copy)]
enum Said<'a> {
    Text(&'a str),
    Option(&'a str),
    /// A button, which needs no judging.
    Action(Action, Intent),
}

impl Service {
    pub async fn submit_turn(&self, caller: Caller, request: SubmitTurnRequest) -> Result<Outcome, Status> {
        self.limits.require_id("request_id", &request.request_id)?;
        let said = Said::read(&request)?;
        self.limits.check_message("text", said.text())?;

        let stream = store::stream(&caller.tenant, &request.session_id)?;
        let state = self.state_at(&stream, request.expected_sequence).await?;
        let call = Call::new(caller, &state.setup.reference.learner_id, &request.request_id, "SubmitTurn", &request);

        // A repeat cannot be stored twice, so its receipt is looked for only once something has gone wrong.
        let tried_at = state.sequence;
        let taken = match request.expected_sequence {
            expected if expected == 0 || expected == tried_at => self.take_turn(&call, state, said, |_| true).await,
            _ => Ok(None),
        };
        match taken {
            Ok(Some(outcome)) => Ok(outcome),
            Ok(None) => self.refuse(&call, &stream, said, None).await,
            Err(failure) if Reason::StoreUnavailable.caused(&failure) => Err(failure),
            Err(failure) => self.refuse(&call, &stream, said, Some((tried_at, failure))).await,
        }
    }

    /// The cached state will do if it is the one that the learner was looking at, since the append checks that.
    async fn state_at(&self, stream: &Stream, expected: u32) -> Result<State, Status> {
        match self.store.cached(stream) {
            Some(cached) if cached.sequence == expected => Ok(cached),
            _ => self.store.load(stream).await,
        }
    }

    /// Answers a turn that was not stored: with its first response if it is a repeat, else with the foremost refusal.
    /// `failure` is what went wrong at some sequence, if it was not that the session had moved on.
    async fn refuse(
        &self,
        call: &Call,
        stream: &Stream,
        said: Said<'_>,
        failure: Option<(u32, Status)>,
    ) -> Result<Outcome, Status> {
        // In this order, so that a first copy that has ended the session is seen to have a receipt.
        let state = self.store.load(stream).await?;
        if let Some(first) = self.repeat(call).await? {
            return Ok(first);
        }
        if state.open_prompt().is_none() {
            return Err(Reason::SessionEnded.status("this session has ended; start another to go on"));
        }
        if let Some((_, failure)) = failure.filter(|(tried_at, _)| *tried_at == state.sequence) {
            return Err(failure);
        }
        // Distress answers no prompt, so it is never stale.
        match self.take_turn(call, state, said, |reading| reading == Reading::Distress).await {
            Ok(Some(supported)) => Ok(supported),
            _ => self.repeat(call).await?.ok_or_else(stale),
        }
    }

    /// `None` means that nothing was stored: the session has ended or moved on, or `takes` would not have the turn.
    async fn take_turn(
        &self,
        call: &Call,
        state: State,
        said: Said<'_>,
        takes: fn(Reading) -> bool,
    ) -> Result<Option<Outcome>, Status> {
        let Some(open) = state.open_prompt() else { return Ok(None) };
        let content = self.content_of(&state).await?;
        let judged = self.judge_turn(said, open, &state, &content).await?;
        let judgement = &judged.judgement;
        let reading = Reading::of(judgement, said.action());
        if !takes(reading) {
            return Ok(None);
        }
        if state.turns >= self.limits.max_turns && !matches!(reading, Reading::Finish | Reading::Distress) {
            let limit = self.limits.max_turns;
            let message = format!("this session has had its {limit} turns (--max-turns); finish or restart it");
            return Err(Reason::TurnLimitReached.status(message));
        }

        let (context, progress) = (self.context(call, &content), state.mode.progress());
        let turn = Turn { reading, text: said.text(), value: &judgement.value, past_the_step: judged.of_item };
        let decision = state.mode.decide(context, Input::Turn(turn)).ok_or(Unreadable)?;
        let scene = Scene { turn: Some((said.text(), &judged)), ..Scene::of(&state, context) };
        let worded = self.writer.word(scene, &decision).await?;

        let sequence = state.sequence + 1;
        let consequences = consequences(reading, &decision, open, sequence);
        let turn = Body::TurnTaken(TurnTaken {
            item_id: open.item_id.clone(),
            question_id: open.question_id.clone(),
            learner_text: said.text().into(),
            action: said.action().into(),
            option_pressed: matches!(said, Said::Option(_)),
            judgement: Some(judged.judgement),
            category: decision.category.unwrap_or_default().into(),
            misses: progress.misses + u32::from(decision.miss),
            hints_given: progress.hints_given + u32::from(decision.gives_a_problems_hint()),
            resolution: decision.resolution.unwrap_or_default().into(),
            reply: worded.reply,
            opened: worded.opened,
            wording: worded.wording,
            exchange_sequence: sequence + count(consequences.len()),
        });
        self.record(call, state, std::iter::once(turn).chain(consequences).collect()).await
    }

    async fn judge_turn(
        &self,
        said: Said<'_>,
        open: &OpenPrompt,
        state: &State,
        content: &Content,
    ) -> Result<Judged, Status> {
        let locale = &state.setup.locale;
        match said {
            Said::Text(text) => self.judge.judge(open, problem_behind(open, state, content), text, locale).await,
            Said::Option(label) => {
                let mut options = open.prompt.iter().flat_map(|prompt| &prompt.options);
                if !options.any(|option| option.label.eq_ignore_ascii_case(label)) {
                    return Err(Reason::InvalidField.field("option_label", "is not one of the open prompt's labels"));
                }
                // Spelt out, since a bare "A" could also be another option's own text.
                self.judge.judge(open, None, &format!("option {label}"), locale).await
            }
            Said::Action(_, intent) => {
                let judgement = Judgement {
                    intent: intent.into(),
                    confidence: 1.0,
                    method: Method::Rules.into(),
                    reasoning: "The learner pressed a button.".into(),
                    ..Judgement::default()
                };
                Ok(Judged { judgement, of_item: false })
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

/// The events that are stored with the turn at `turn_sequence`, in every mode.
fn consequences(reading: Reading, decision: &Decision, open: &OpenPrompt, turn_sequence: u32) -> Vec<Body> {
    let notice = match reading {
        Reading::Distress => Some(Body::SafetyFlagged(SafetyFlagged { turn_sequence })),
        Reading::Dispute => {
            Some(Body::QuestionDisputed(QuestionDisputed { turn_sequence, question_id: open.question_id.clone() }))
        }
        _ => None,
    };
    let ended = match decision.then {
        Then::End(reason) => Some(Body::SessionEnded(SessionEnded { reason: reason.into() })),
        _ => None,
    };
    notice.into_iter().chain(ended).collect()
}

fn stale() -> Status {
    Reason::StaleSequence.status("the session has moved on, so this turn was not taken; get the session and ask again")
}

impl<'a> Said<'a> {
    fn read(request: &'a SubmitTurnRequest) -> Result<Self, Status> {
        match &request.input {
            Some(Sent::Text(text)) => Ok(Self::Text(text)),
            Some(Sent::OptionLabel(label)) => Ok(Self::Option(label)),
            Some(Sent::Action(action)) => {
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

    fn text(self) -> &'a str {
        match self {
            Self::Text(text) | Self::Option(text) => text,
            Self::Action(..) => "",
        }
    }

    fn action(self) -> Action {
        match self {
            Self::Action(action, _) => action,
            Self::Text(_) | Self::Option(_) => Action::Unspecified,
        }
    }
}
