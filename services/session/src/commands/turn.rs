//! `SubmitTurn`: load, judge, decide, word, append.

use std::time::SystemTime;

use meno_eventlog::Stream;
use meno_proto::v1::event::Body;
use meno_proto::v1::{OpenPrompt, QuestionDisputed, SafetyFlagged, SessionEnded, SubmitTurnRequest, TurnTaken};
use meno_runtime::{Caller, Reason};
use tonic::Status;

use super::said::Said;
use super::{Call, Outcome};
use crate::clock::Clock;
use crate::modes::{Decision, Heard, Input, Reading, Then, Turn};
use crate::peers::Scene;
use crate::state::{State, count};
use crate::{Service, access, store};

impl Service {
    pub async fn submit_turn(&self, caller: Caller, request: SubmitTurnRequest) -> Result<Outcome, Status> {
        self.limits.require_id("request_id", &request.request_id)?;
        let said = Said::read(&request)?;
        self.limits.check_message("text", said.text())?;

        let stream = store::stream(&caller.tenant, &request.session_id)?;
        let state = self.state_at(&stream, request.expected_sequence).await?;
        access::check_speaker(&caller, &state)?;
        self.admit(&caller, &state.setup.reference.learner_id)?;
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
        let (tenant, context) = (&call.caller.tenant, self.context(call, &content));
        let purse = self.accounts.purse(tenant, context.settings.tokens_per_day, self.limits.reply_time()).await;
        let judged = said.judged(&self.judge, &state, open, &content, purse).await?;
        self.accounts.charge(tenant, &judged.model_uses).await;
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

        let clock = Clock::at(SystemTime::now(), &state, &content, reading);
        let (findings, observation) = (&judgement.findings, &judged.observation);
        let heard = clock.map(|clock| Heard { findings, observation, time_is_up: clock.time_is_up });
        let turn = Turn { reading, text: said.text(), value: &judgement.value, past_the_step: judged.of_item, heard };
        let scene = Scene { turn: Some((said.text(), &judged)), purse: Some(purse), ..Scene::of(&state, context) };
        let (decision, worded) = self.writer.respond(scene, Input::Turn(turn)).await?;
        self.accounts.charge(tenant, &worded.model_uses).await;

        let progress = state.mode.progress();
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
            model_uses: [judged.model_uses, worded.model_uses].concat(),
            observation: clock.map(|_| judged.observation),
            tally: decision.tally.into(),
            clock_seconds: clock.map_or(0, |clock| clock.seconds),
            wording: worded.wording,
            exchange_sequence: sequence + count(consequences.len()),
            ..TurnTaken::default()
        });
        self.record(call, state, std::iter::once(turn).chain(consequences).collect()).await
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
