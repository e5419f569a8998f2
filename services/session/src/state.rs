//! A session as its events fold to. Folding decides nothing and calls nothing.

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use meno_eventlog::Stream;
use meno_proto::Source;
use meno_proto::v1::event::Body;
use meno_proto::v1::{self, EndReason, Event, Exchange, Intent, OpenPrompt, Phase, ReadingLevel, SessionRef, Status};
use meno_runtime::Reason;
use prost_types::Timestamp;

use crate::modes::Mode;
use crate::speech::Floor;

#[derive(Debug, Clone)]
pub struct State {
    pub setup: Arc<Setup>,
    pub sequence: u32,
    /// The turns that count toward the limit.
    pub turns: u32,
    pub resumes: u32,
    pub stage: Stage,
    pub mode: Mode,
    pub floor: Floor,
    updated: Option<Timestamp>,
    /// When the learner last did anything.
    active: Option<Timestamp>,
    /// When the last turn was taken, or else the session began.
    spoken: Option<Timestamp>,
}

/// What is fixed when a session starts.
#[derive(Debug)]
pub struct Setup {
    pub stream: Stream,
    pub reference: SessionRef,
    pub item_ids: Vec<String>,
    pub learner_name: String,
    pub voice: String,
    pub reading_level: Option<ReadingLevel>,
    pub locale: String,
    pub time_factor: f64,
    /// How long it may be left before it expires. Zero means for ever.
    pub idle: Duration,
    started: Option<Timestamp>,
}

#[derive(Debug, Clone)]
pub enum Stage {
    Asking(Arc<OpenPrompt>),
    Ended(EndReason),
}

/// An event that this version cannot fold, which means that a newer replica wrote it.
#[derive(Debug, PartialEq, Eq)]
pub struct Unreadable;

impl From<Unreadable> for tonic::Status {
    fn from(_: Unreadable) -> Self {
        Reason::NewerData.status("a newer version of Meno wrote this; try again, to reach a replica that can read it")
    }
}

impl State {
    pub fn begin(first: &Event) -> Result<Self, Unreadable> {
        let (Some(Body::SessionStarted(started)), Some(reference)) = (&first.body, &first.session) else {
            return Err(Unreadable);
        };
        let opened = started.opened.as_ref().ok_or(Unreadable)?;
        let setup = Setup {
            stream: Stream::new(Source::Session, &first.tenant_id, &first.stream_id),
            reference: reference.clone(),
            item_ids: started.item_ids.clone(),
            learner_name: started.learner_name.clone(),
            voice: started.voice.clone(),
            reading_level: started.reading_level.clone(),
            locale: started.locale.clone(),
            time_factor: started.time_factor,
            idle: Duration::from_secs(started.idle_seconds.into()),
            started: first.time,
        };
        let mut state = Self {
            setup: Arc::new(setup),
            sequence: first.sequence,
            turns: 0,
            resumes: 0,
            stage: Stage::Asking(Arc::new(opened.clone())),
            mode: Mode::new(reference.mode()).ok_or(Unreadable)?,
            floor: Floor::default(),
            updated: first.time,
            active: first.time,
            spoken: first.time,
        };
        state.mode.evolve(first.body.as_ref().ok_or(Unreadable)?);
        state.floor.evolve(first);
        Ok(state)
    }

    pub fn evolve(&mut self, event: &Event) -> Result<(), Unreadable> {
        let body = event.body.as_ref().ok_or(Unreadable)?;
        match body {
            Body::TurnTaken(turn) => {
                let distress = turn.judgement.as_ref().is_some_and(|judgement| judgement.intent() == Intent::Distress);
                self.turns += u32::from(!distress);
                (self.spoken, self.active) = (event.time, event.time);
                self.open(turn.opened.as_ref());
            }
            Body::SessionResumed(resumed) => {
                (self.resumes, self.active) = (self.resumes + 1, event.time);
                self.open(resumed.opened.as_ref());
            }
            Body::SessionEnded(ended) => {
                self.stage = Stage::Ended(EndReason::try_from(ended.reason).map_err(|_| Unreadable)?);
            }
            Body::AsideTaken(_) => self.active = event.time,
            Body::SafetyFlagged(_)
            | Body::QuestionDisputed(_)
            | Body::SilenceNoted(_)
            | Body::ReplyInterrupted(_)
            | Body::RoomRecorded(_) => {}
            _ => return Err(Unreadable),
        }
        self.mode.evolve(body);
        self.floor.evolve(event);
        self.sequence = event.sequence;
        self.updated = event.time;
        Ok(())
    }

    fn open(&mut self, opened: Option<&OpenPrompt>) {
        if let Some(opened) = opened {
            self.stage = Stage::Asking(Arc::new(opened.clone()));
        }
    }

    pub fn id(&self) -> &str {
        &self.setup.stream.id
    }

    pub fn open_prompt(&self) -> Option<&OpenPrompt> {
        match &self.stage {
            Stage::Asking(open) => Some(open),
            Stage::Ended(_) => None,
        }
    }

    /// Whether a learner who last saw the session at `sequence` has missed no turn and no resume.
    pub fn is_fresh(&self, sequence: u32) -> bool {
        (self.floor.fresh_from..=self.sequence).contains(&sequence)
    }

    pub fn status(&self) -> Status {
        match self.stage {
            Stage::Asking(_) => Status::Active,
            Stage::Ended(reason) => status_after(reason),
        }
    }

    /// When it ends if nothing more happens.
    pub fn expires(&self) -> Option<SystemTime> {
        let active = SystemTime::try_from(self.active?).ok()?;
        (self.open_prompt().is_some() && !self.setup.idle.is_zero()).then(|| active + self.setup.idle)
    }

    pub fn silence(&self, now: SystemTime) -> Duration {
        let spoken = self.spoken.and_then(|spoken| SystemTime::try_from(spoken).ok());
        spoken.and_then(|spoken| now.duration_since(spoken).ok()).unwrap_or_default()
    }

    /// All of it that a learner may see.
    pub fn view(&self) -> v1::Session {
        let (reference, progress) = (&self.setup.reference, self.mode.progress());
        v1::Session {
            session_id: self.id().into(),
            learner_id: reference.learner_id.clone(),
            content_id: reference.content_id.clone(),
            content_version: reference.content_version,
            context_id: reference.context_id.clone(),
            sitting: reference.sitting,
            mode: reference.mode,
            status: self.status().into(),
            sequence: self.sequence,
            item_index: count(progress.item),
            item_count: count(self.setup.item_ids.len()),
            item_id: self.setup.item_ids.get(progress.item).cloned().unwrap_or_default(),
            attempts: progress.misses,
            phase: match &self.mode {
                Mode::Proctor(exam) => exam.phase().into(),
                Mode::TeachMe(_) | Mode::Practice(_) => Phase::Unspecified.into(),
            },
            prompt: self.open_prompt().and_then(|open| open.prompt.clone()),
            end_reason: match self.stage {
                Stage::Asking(_) => EndReason::Unspecified.into(),
                Stage::Ended(reason) => reason.into(),
            },
            start_time: self.setup.started,
            update_time: self.updated,
            preview: reference.preview,
            recording_announced: self.floor.announced,
        }
    }
}

pub fn status_after(reason: EndReason) -> Status {
    match reason {
        EndReason::Completed | EndReason::FinishedEarly | EndReason::Disengaged => Status::Completed,
        EndReason::Restarted | EndReason::Expired | EndReason::Closed | EndReason::Unspecified => Status::Abandoned,
    }
}

/// Whether it has a reply.
pub fn says_something(event: &Event) -> bool {
    matches!(
        event.body,
        Some(
            Body::SessionStarted(_)
                | Body::SessionResumed(_)
                | Body::TurnTaken(_)
                | Body::AsideTaken(_)
                | Body::SilenceNoted(_)
        )
    )
}

/// What was said in an event, or what happened in place of that.
pub fn exchange(event: &Event) -> Option<Exchange> {
    let with = |reply: &Option<_>| Exchange {
        sequence: event.sequence,
        time: event.time,
        reply: reply.clone(),
        ..Exchange::default()
    };
    Some(match event.body.as_ref()? {
        Body::SessionStarted(started) => with(&started.reply),
        Body::SessionResumed(resumed) => with(&resumed.reply),
        Body::TurnTaken(turn) => Exchange {
            sequence: turn.exchange_sequence,
            learner_text: turn.learner_text.clone(),
            action: turn.action,
            judgement: turn.judgement.clone(),
            model_uses: turn.model_uses.clone(),
            hearing: turn.hearing.clone(),
            withdrawn_sequence: turn.withdrawn_sequence,
            confirmed: turn.confirmed,
            ..with(&turn.reply)
        },
        Body::AsideTaken(taken) => Exchange {
            aside: taken.aside,
            learner_text: taken.learner_text.clone(),
            model_uses: taken.model_uses.clone(),
            hearing: taken.hearing.clone(),
            ..with(&taken.reply)
        },
        Body::SilenceNoted(noted) => Exchange { silence: noted.silence, ..with(&noted.reply) },
        Body::ReplyInterrupted(interrupted) => Exchange { interruption: interrupted.interruption, ..with(&None) },
        Body::RoomRecorded(recorded) => Exchange { room_recording: recorded.recording.clone(), ..with(&None) },
        _ => return None,
    })
}

pub fn count(items: usize) -> u32 {
    u32::try_from(items).unwrap_or(u32::MAX)
}
