//! What a spoken conversation remembers between turns.

use std::sync::Arc;

use meno_proto::v1::event::Body;
use meno_proto::v1::{self, Aside, Event, Interruption, Reply};

use crate::modes::{Decision, Move, Then};
use crate::state::{count, says_something};

#[derive(Debug, Clone, Default)]
pub struct Floor {
    /// The sequence that the last turn or resume reached. A turn that expects an earlier one is stale.
    pub fresh_from: u32,
    /// The same, with asides.
    pub last_heard: u32,
    /// The event that holds the newest reply.
    pub last_reply: u32,
    pub awaits: Awaits,
    /// Since the last turn.
    pub mishearings: u32,
    silences: u32,
    /// Whether the last turn left the learner in peace, with a goodbye or with support.
    resting: bool,
    /// In the whole session.
    pub asides: u32,
    pub rooms: u32,
    /// Whether the learner has been told that their voice is recorded.
    pub announced: bool,
    newest: Option<Uninterrupted>,
}

/// What a "yes" would mean.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub enum Awaits {
    #[default]
    Answer,
    /// That these words were heard rightly.
    Confirmation(Arc<str>),
    Rephrasing,
}

#[derive(Debug, Clone, Copy)]
struct Uninterrupted {
    sequence: u32,
    chars: u32,
    /// The length of the notice that opens it, if it is the first to tell of the recording.
    notice_chars: u32,
}

impl Floor {
    pub fn evolve(&mut self, event: &Event) {
        let sequence = event.sequence;
        match &event.body {
            Some(Body::SessionStarted(started)) => self.begin_turn(sequence, started.reply.as_ref()),
            Some(Body::SessionResumed(resumed)) => self.begin_turn(sequence, resumed.reply.as_ref()),
            Some(Body::TurnTaken(turn)) => self.begin_turn(turn.exchange_sequence.max(sequence), turn.reply.as_ref()),
            Some(Body::AsideTaken(taken)) => {
                self.awaits = match taken.aside() {
                    Aside::Doubted => Awaits::Confirmation(taken.learner_text.as_str().into()),
                    // What was not heard may have been a "yes", which the learner is now asked to say again.
                    Aside::Unheard | Aside::RecognitionFailed | Aside::Thinking => self.awaits.clone(),
                    Aside::Denied | Aside::Rephrased | Aside::Unspecified => Awaits::Answer,
                };
                self.mishearings += u32::from(matches!(taken.aside(), Aside::Doubted | Aside::Unheard));
                (self.asides, self.last_heard) = (self.asides + 1, sequence);
                self.say(sequence, taken.reply.as_ref());
            }
            Some(Body::SilenceNoted(noted)) => {
                self.silences += 1;
                if made(noted.reply.as_ref(), v1::Move::OfferRephrase) {
                    self.awaits = Awaits::Rephrasing;
                }
                self.say(sequence, noted.reply.as_ref());
            }
            Some(Body::ReplyInterrupted(interrupted)) => {
                self.announced &= !interrupted.announcement_missed;
                self.newest = None;
            }
            Some(Body::RoomRecorded(_)) => self.rooms += 1,
            _ => {}
        }
        if says_something(event) {
            self.last_reply = sequence;
        }
    }

    fn begin_turn(&mut self, sequence: u32, reply: Option<&Reply>) {
        let resting = made(reply, v1::Move::Support) || made(reply, v1::Move::Pause);
        let Self { asides, rooms, announced, .. } = *self;
        *self =
            Self { fresh_from: sequence, last_heard: sequence, resting, asides, rooms, announced, ..Self::default() };
        self.say(sequence, reply);
    }

    fn say(&mut self, sequence: u32, reply: Option<&Reply>) {
        let announces = !self.announced && made(reply, v1::Move::AnnounceRecording);
        let spoken = reply.map_or("", |reply| &reply.spoken);
        let notice = spoken.split('.').next().filter(|_| announces).unwrap_or_default();
        let (chars, notice_chars) = (count(spoken.chars().count()), count(notice.chars().count()));
        self.newest = Some(Uninterrupted { sequence, chars, notice_chars });
        self.announced |= announces;
    }

    /// What a long pause is met with, if anything.
    pub fn after_silence(&self) -> Option<Decision> {
        let made = match (self.silences, &self.awaits) {
            _ if self.resting => return None,
            (0, _) => Move::Wait,
            // An offer would make the "yes" that is awaited mean something else.
            (1, Awaits::Confirmation(_)) => Move::Reflect,
            (1, _) => Move::OfferRephrase,
            _ => return None,
        };
        Some(Decision::new([made], Then::Wait))
    }

    /// `None` unless it is the newest reply's first interruption.
    pub fn interrupt(&self, reply_sequence: u32, heard_chars: u32, heard_ms: u32) -> Option<v1::ReplyInterrupted> {
        let reply = self.newest.filter(|newest| reply_sequence >= newest.sequence)?;
        let heard_chars = heard_chars.min(reply.chars);
        let interruption =
            Interruption { reply_sequence: reply.sequence, heard_chars, total_chars: reply.chars, heard_ms };
        Some(v1::ReplyInterrupted {
            interruption: Some(interruption),
            announcement_missed: heard_chars < reply.notice_chars,
        })
    }

    pub fn unconfirmed(&self) -> Option<&str> {
        match &self.awaits {
            Awaits::Confirmation(heard) => Some(heard),
            Awaits::Answer | Awaits::Rephrasing => None,
        }
    }
}

fn made(reply: Option<&Reply>, wanted: v1::Move) -> bool {
    reply.is_some_and(|reply| reply.moves().any(|made| made == wanted))
}
