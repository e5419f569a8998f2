//! `SubmitTurn`: load, judge, decide, word, append.

use std::time::SystemTime;

use meno_content::Content;
use meno_proto::v1::event::Body;
use meno_proto::v1::{OpenPrompt, QuestionDisputed, SafetyFlagged, SessionEnded, SubmitTurnRequest, TurnTaken};
use meno_runtime::{Caller, Reason};
use tonic::Status;

use super::said::Said;
use super::{Call, Outcome, RACES, contended};
use crate::accounts::Purse;
use crate::clock::Clock;
use crate::modes::{Decision, Heard, Input, Reading, Then, Turn};
use crate::peers::{Judged, Scene};
use crate::speech::{Meant, Message};
use crate::state::{State, count};
use crate::{Service, access, store};

/// Which messages may be stored.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Takes {
    Any,
    /// Distress answers no prompt, so it is never stale.
    OnlyDistress,
}

/// A message that is ready for its mode.
struct Read<'a> {
    said: Said<'a>,
    message: Message,
    judged: Judged,
    purse: Purse,
}

impl Service {
    pub async fn submit_turn(&self, caller: Caller, request: SubmitTurnRequest) -> Result<Outcome, Status> {
        let said = Said::read(&request, &self.limits)?;
        let state = self.speak_in(&caller, &request.request_id, &request.session_id, request.expected_sequence).await?;
        let call = Call::on(caller, &state, &request.request_id, "SubmitTurn", &request);
        self.converse(&call, state, request.expected_sequence, said).await
    }

    /// The session, if the caller may speak in it. The cached state will do if it is the one that the learner was
    /// looking at, since an append checks that.
    pub(super) async fn speak_in(
        &self,
        caller: &Caller,
        request_id: &str,
        session_id: &str,
        expected: u32,
    ) -> Result<State, Status> {
        self.limits.require_id("request_id", request_id)?;
        let stream = store::stream(&caller.tenant, session_id)?;
        let state = match self.store.cached(&stream) {
            Some(cached) if cached.sequence == expected => cached,
            _ => self.store.load(&stream).await?,
        };
        access::check_speaker(caller, &state)?;
        self.admit(caller, &state.setup.reference.learner_id)?;
        Ok(state)
    }

    /// Stores a message, or answers with its first response if it is a repeat, or else with the foremost refusal.
    /// It goes again after losing a race to an event that leaves it fresh, such as a silence.
    pub(super) async fn converse(
        &self,
        call: &Call,
        mut state: State,
        expected: u32,
        said: Said<'_>,
    ) -> Result<Outcome, Status> {
        let (stream, expected) = (state.setup.stream.clone(), if expected == 0 { state.sequence } else { expected });
        for _ in 0..RACES {
            // A repeat cannot be stored twice, so its receipt is looked for only once something has gone wrong.
            let (tried_at, is_fresh) = (state.sequence, state.is_fresh(expected));
            let taken = if is_fresh { Box::pin(self.take(call, state, said, Takes::Any)).await } else { Ok(None) };
            let failure = match taken {
                Ok(Some(outcome)) => return Ok(outcome),
                Err(failure) if Reason::StoreUnavailable.caused(&failure) => return Err(failure),
                taken => taken.err(),
            };
            // In this order, so that a first copy that has ended the session is seen to have a receipt.
            state = self.store.load(&stream).await?;
            if let Some(first) = self.repeat(call).await? {
                return Ok(first);
            }
            state.open_prompt().ok_or_else(ended)?;
            if let Some(failure) = failure.filter(|_| tried_at == state.sequence) {
                return Err(failure);
            }
            if !is_fresh || !state.is_fresh(expected) {
                return match Box::pin(self.take(call, state, said, Takes::OnlyDistress)).await {
                    Ok(Some(supported)) => Ok(supported),
                    _ => self.repeat(call).await?.ok_or_else(stale),
                };
            }
        }
        Err(contended())
    }

    /// `None` means that nothing was stored: the session has ended or moved on, or `takes` would not have the message.
    async fn take(&self, call: &Call, state: State, said: Said<'_>, takes: Takes) -> Result<Option<Outcome>, Status> {
        let Some(open) = state.open_prompt() else { return Ok(None) };
        let message = match said.meant(&state, open) {
            Meant::Message(message) => message,
            Meant::Interlude(_) if takes == Takes::OnlyDistress => return Ok(None),
            Meant::Interlude(interlude) => return self.take_aside(call, state, said, &interlude, Vec::new()).await,
        };
        let (tenant, content) = (&call.caller.tenant, self.content_of(&state).await?);
        let purse =
            self.accounts.purse(tenant, self.tenants.get(tenant).tokens_per_day, self.limits.reply_time()).await;
        let judged = said.judged(&message.text, &self.judge, &state, open, &content, purse).await?;
        self.accounts.charge(tenant, &judged.model_uses).await;

        if takes == Takes::OnlyDistress && Reading::of(&judged.judgement, said.action()) != Reading::Distress {
            return Ok(None);
        }
        if let Some(interlude) = said.doubt(&state, open, &message, &judged) {
            return self.take_aside(call, state, said, &interlude, judged.model_uses).await;
        }
        let bodies = self.turn(call, &state, open, &content, Read { said, message, judged, purse }).await?;
        self.record(call, state, bodies).await
    }

    /// The events of a turn.
    async fn turn(
        &self,
        call: &Call,
        state: &State,
        open: &OpenPrompt,
        content: &Content,
        Read { said, message, judged, purse }: Read<'_>,
    ) -> Result<Vec<Body>, Status> {
        let (text, judgement) = (message.text.as_str(), &judged.judgement);
        let reading = Reading::of(judgement, said.action());
        if state.turns >= self.limits.max_turns && !matches!(reading, Reading::Finish | Reading::Distress) {
            let limit = self.limits.max_turns;
            let message = format!("this session has had its {limit} turns (--max-turns); finish or restart it");
            return Err(Reason::TurnLimitReached.status(message));
        }

        let clock = Clock::at(SystemTime::now(), state, content, reading);
        let (findings, observation) = (&judgement.findings, &judged.observation);
        let heard = clock.map(|clock| Heard { findings, observation, time_is_up: clock.time_is_up });
        let turn = Turn { reading, text, value: &judgement.value, past_the_step: judged.of_item, heard };
        let scene = Scene {
            turn: Some((text, &judged)),
            purse: Some(purse),
            announce_recording: said.is_spoken() && reading != Reading::Distress && self.owes_notice(state),
            ..Scene::of(state, self.context(call, content))
        };
        let (decision, worded) = self.writer.respond(scene, Input::Turn(turn)).await?;
        self.accounts.charge(&call.caller.tenant, &worded.model_uses).await;

        let withdrawn = state.mode.last_answer().filter(|_| decision.withdraws);
        let answered = withdrawn.and_then(|last| last.question()).unwrap_or(open);
        let (progress, sequence) = (state.mode.progress(), state.sequence + 1);
        let consequences = consequences(reading, &decision, open, sequence);
        let turn = Body::TurnTaken(TurnTaken {
            item_id: answered.item_id.clone(),
            question_id: answered.question_id.clone(),
            hearing: said.hearing(text),
            confirmed: message.confirmed,
            learner_text: message.text,
            withdrawn_sequence: withdrawn.map_or(0, |last| last.sequence),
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
        });
        Ok(std::iter::once(turn).chain(consequences).collect())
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

pub fn ended() -> Status {
    Reason::SessionEnded.status("this session has ended; start another to go on")
}
