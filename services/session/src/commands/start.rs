//! `StartSession`: begins, resumes, recaps or restarts.

use meno_content::Content;
use meno_eventlog::Stream;
use meno_proto::Source;
use meno_proto::internal::v1::WordReplyResponse;
use meno_proto::v1::event::Body;
use meno_proto::v1::{self, EndReason, SessionEnded, SessionRef, SessionResumed, SessionStarted, StartSessionRequest};
use meno_runtime::{Caller, Reason};
use tonic::Status;
use uuid::Uuid;

use super::{Call, Outcome, RACES, contended};
use crate::modes::{Input, Mode, Syllabus};
use crate::peers::Scene;
use crate::state::{State, Unreadable};
use crate::store::Race;
use crate::{Service, access, clock, content, rubric};

const MAX_TIME_FACTOR: f64 = 100.0;

impl Service {
    pub async fn start(&self, caller: Caller, request: StartSessionRequest) -> Result<Outcome, Status> {
        let request = access::confine(&caller, request)?;
        self.check_start(&request)?;
        self.admit(&caller, &request.learner_id)?;
        if !request.age_group.is_empty() {
            self.library.age_group(&caller.tenant, &request.age_group).await?;
        }
        let call =
            Call::new(caller, (&request.learner_id, request.preview), &request.request_id, "StartSession", &request);

        let mut lost_on: Option<Option<State>> = None;
        for _ in 0..RACES {
            // In this order, so that a session that the first copy made is seen to have a receipt.
            let last = self.last_sitting(&call, &request).await?;
            if last.is_none() && lost_on.is_none() {
                // A first sitting is no repeat, so a receipt is looked for only once something has gone wrong.
                match self.begin(&call, &request, None).await {
                    Ok(Some(outcome)) => return Ok(outcome),
                    Ok(None) => lost_on = Some(None),
                    Err(failure) if Reason::StoreUnavailable.caused(&failure) => return Err(failure),
                    Err(failure) => return self.repeat(&call).await?.ok_or(failure),
                }
                continue;
            }
            if let Some(first) = self.repeat(&call).await? {
                // A recap is no event, so it is worded again.
                let is_recap = first.state.open_prompt().is_none();
                return if is_recap { self.recap(&call, &first.state).await } else { Ok(first) };
            }
            if let (Some(before), Some(last)) = (&lost_on, &last)
                && let Some(shared) = self.share(&call, &request, before.as_ref(), last).await?
            {
                return Ok(shared);
            }
            let outcome = match &last {
                Some(last) if !request.restart && last.status() == v1::Status::Active => {
                    self.resume(&call, &request, last).await?
                }
                Some(last) if !request.restart && last.status() == v1::Status::Completed => {
                    let recap = self.recap(&call, last).await?;
                    (self.store.append(&call.request, &call.fingerprint, &[], last).await? == Race::Won)
                        .then_some(recap)
                }
                _ => self.begin(&call, &request, last.as_ref()).await?,
            };
            match outcome {
                Some(outcome) => return Ok(outcome),
                None => lost_on = Some(last),
            }
        }
        Err(contended())
    }

    fn check_start(&self, request: &StartSessionRequest) -> Result<(), Status> {
        self.limits.require_id("request_id", &request.request_id)?;
        self.limits.require_id("learner_id", &request.learner_id)?;
        self.limits.check_id("context_id", &request.context_id)?;
        self.limits.check_id("learner_name", &request.learner_name)?;
        self.limits.check_id("locale", &request.locale)?;
        self.limits.check_id("age_group", &request.age_group)?;
        content::check_id(&request.content_id)?;
        if !(0.0..=MAX_TIME_FACTOR).contains(&request.time_factor) {
            return Err(Reason::InvalidField.field("time_factor", format!("must be from 0 to {MAX_TIME_FACTOR}")));
        }
        Ok(())
    }

    async fn last_sitting(&self, call: &Call, request: &StartSessionRequest) -> Result<Option<State>, Status> {
        let tenant = &call.caller.tenant;
        match self.store.index.last_sitting(tenant, request).await? {
            Some(id) => self.store.load(&Stream::new(Source::Session, tenant, &id)).await.map(Some),
            None => Ok(None),
        }
    }

    /// Starts the sitting after `last`, and ends that one in the same transaction if it is open.
    async fn begin(
        &self,
        call: &Call,
        request: &StartSessionRequest,
        last: Option<&State>,
    ) -> Result<Option<Outcome>, Status> {
        let tenant = &call.caller.tenant;
        let (content_version, content) =
            self.library.find(tenant, &request.content_id, request.content_version).await?;
        let sat = last.map_or(0, |last| last.setup.reference.sitting);
        access::check_sitting(&call.caller, request, &content, sat)?;
        let no_mode =
            || Reason::WrongKind.status("a subject pack has no sessions; start one on a problem set that uses it");
        let syllabus = Syllabus::of(&content).ok_or_else(no_mode)?;
        let reference = SessionRef {
            learner_id: request.learner_id.clone(),
            content_id: request.content_id.clone(),
            content_version,
            context_id: request.context_id.clone(),
            sitting: sat + 1,
            mode: syllabus.mode.into(),
            preview: request.preview,
        };
        let started = Body::SessionStarted(self.opening(call, request, &reference, &content, syllabus).await?);

        let restarted = Body::SessionEnded(SessionEnded { reason: EndReason::Restarted.into() });
        let open = last.filter(|last| last.open_prompt().is_some());
        let mut events = open.map(|open| call.events_after(open, vec![restarted])).unwrap_or_default();
        let stream = Stream::new(Source::Session, tenant, &Uuid::now_v7().to_string());
        events.extend(call.events(&stream, 0, &reference, vec![started]));
        let state = State::begin(events.last().ok_or(Unreadable)?)?;
        self.commit(call, &events, state).await
    }

    async fn opening(
        &self,
        call: &Call,
        request: &StartSessionRequest,
        session: &SessionRef,
        content: &Content,
        syllabus: Syllabus,
    ) -> Result<SessionStarted, Status> {
        let tenant = &call.caller.tenant;
        let age_group = access::given(&request.age_group).or(syllabus.age_group.as_deref());
        let group = self.library.own_age_group(tenant, age_group).await?;
        let mut started = SessionStarted {
            item_ids: syllabus.item_ids,
            scoring: Some(syllabus.scoring),
            learner_name: request.learner_name.clone(),
            age_group: group.id.clone(),
            voice: group.voice.clone(),
            reading_level: Some(content::reading_level(group)),
            locale: request.locale.clone(),
            time_factor: if request.time_factor > 0.0 { request.time_factor } else { 1.0 },
            ..SessionStarted::default()
        };
        if let Content::Objective(objective) = content {
            started.rubric = Some(rubric::for_an_event(objective));
            started.idle_seconds = clock::idle_seconds(objective, started.time_factor);
            tokio::select! {
                prepared = self.judge.prepare() => prepared?,
                () = self.calls.stopping() => return Err(Reason::ShuttingDown.status("the server is stopping; try again")),
            }
        }

        let scene = Scene {
            context: self.context(call, content),
            tenant,
            session,
            learner_name: &started.learner_name,
            voice: &started.voice,
            reading_level: started.reading_level.as_ref(),
            mode: &Mode::new(syllabus.mode).ok_or(Unreadable)?,
            open: None,
            turns: 0,
            turn: None,
            heard: "",
            announce_recording: self.records(tenant),
            purse: None,
        };
        let (_, worded) = self.writer.respond(scene, Input::Start { restarted: session.sitting > 1 }).await?;
        Ok(SessionStarted { reply: worded.reply, opened: worded.opened, wording: worded.wording, ..started })
    }

    async fn resume(
        &self,
        call: &Call,
        request: &StartSessionRequest,
        state: &State,
    ) -> Result<Option<Outcome>, Status> {
        check_version(request, state)?;
        let WordReplyResponse { reply, opened, wording, .. } = self.welcome_back(call, state, Input::Resume).await?;
        // A host that starts on every page load must not grow a stream without end.
        if state.resumes >= self.limits.max_turns && opened.is_none() {
            return Ok(Some(Outcome::unrecorded(state, reply)));
        }
        self.record(call, state.clone(), vec![Body::SessionResumed(SessionResumed { reply, opened, wording })]).await
    }

    async fn recap(&self, call: &Call, state: &State) -> Result<Outcome, Status> {
        let WordReplyResponse { reply, .. } = self.welcome_back(call, state, Input::Revisit).await?;
        Ok(Outcome::unrecorded(state, reply))
    }

    async fn welcome_back(&self, call: &Call, state: &State, input: Input<'_>) -> Result<WordReplyResponse, Status> {
        let content = self.content_of(state).await?;
        let announce_recording = input == Input::Resume && self.owes_notice(state);
        let scene = Scene { announce_recording, ..Scene::of(state, self.context(call, &content)) };
        Ok(self.writer.respond(scene, input).await?.1)
    }

    /// After a race lost to another start, answers as the winner did, so that neither caller's prompt goes stale.
    /// `before` is the last sitting as the loser found it, and `now` as the winner left it.
    async fn share(
        &self,
        call: &Call,
        request: &StartSessionRequest,
        before: Option<&State>,
        now: &State,
    ) -> Result<Option<Outcome>, Status> {
        let winner = self.outcome_at(&now.setup.stream, now.sequence).await?;
        let began = before.is_none_or(|before| before.id() != now.id());
        let resumed =
            !request.restart && winner.exchange.judgement.is_none() && winner.exchange.sequence == now.floor.fresh_from;
        if now.open_prompt().is_none() || !(began || resumed) {
            return Ok(None);
        }
        check_version(request, now)?;
        match self.store.append(&call.request, &call.fingerprint, &[], now).await? {
            Race::Won => Ok(Some(winner)),
            Race::Lost => self.repeat(call).await,
        }
    }
}

fn check_version(request: &StartSessionRequest, open: &State) -> Result<(), Status> {
    let (asked, has) = (request.content_version, open.setup.reference.content_version);
    if asked != 0 && asked != has {
        let message = format!("the open session is on version {has}; set restart to begin version {asked}");
        return Err(Reason::VersionMismatch.status(message));
    }
    Ok(())
}
