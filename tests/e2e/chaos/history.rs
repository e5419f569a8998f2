//! All that a run saw, as plain data for the checker.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::time::Duration;

use meno_eventlog::Envelope;
use meno_proto::v1::{Action, Assessment, ReplaySessionResponse, Reply, SafetyFlag, Session};

use super::course::Tenant;
use super::schedule::Fault;

#[derive(Clone, Default)]
pub struct History {
    /// Each with when it began and when it was mended.
    pub faults: Vec<(Fault, Range<Duration>)>,
    pub acks: Vec<Ack>,
    /// How many of them came while faults were striking.
    pub acks_in_storms: usize,
    /// The grades that clients were shown along the way.
    pub grades_seen: Vec<Assessment>,
    /// How often each error made a client try again.
    pub retries: BTreeMap<String, usize>,
    /// The calls, processes and consumers that failed for good: which, and how.
    pub failures: Vec<(String, String)>,

    /// The database, once all had settled.
    pub events: Vec<Envelope>,
    /// Each stream's head row, by the id of the event that it points to.
    pub heads: BTreeSet<String>,
    /// The NATS stream just before each wipe, and at the end.
    pub copies: Vec<BusCopy>,
    /// What the API said of each session at the end.
    pub views: BTreeMap<String, View>,
    pub flags: Vec<(Tenant, SafetyFlag)>,
}

/// A write that was acknowledged. A request that went to both replicas has two.
#[derive(Debug, Clone, PartialEq)]
pub struct Ack {
    pub tenant: Tenant,
    pub request_id: String,
    pub act: Act,
    pub session: Session,
    pub reply: Option<Reply>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Act {
    /// Begins or resumes.
    Start,
    Restart,
    Close,
    Turn(Said),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Said {
    pub text: String,
    pub action: Action,
    pub meant: Meant,
}

/// What the learner knows a turn to be. Attempts and scores are worked out from this, and not from Meno's judgement.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Meant {
    Right,
    Wrong,
    Skip,
    TeachBack,
    /// Says what this criterion of the exam expects.
    Meets(usize),
    Distress,
    /// It neither costs nor earns anything.
    Aside,
}

#[derive(Clone, Default)]
pub struct BusCopy {
    /// The events that had left the outbox before the stream was read.
    pub relayed: BTreeSet<String>,
    pub messages: Vec<Message>,
}

#[derive(Clone)]
pub struct Message {
    pub id: String,
    pub subject: String,
    pub payload: Vec<u8>,
}

#[derive(Clone, Default)]
pub struct View {
    pub replay: ReplaySessionResponse,
    pub grade: Option<Assessment>,
    /// Whether the other tenant could read the session or its grade.
    pub shown_to_stranger: bool,
}

impl Ack {
    pub fn said(&self) -> Option<&Said> {
        if let Act::Turn(said) = &self.act { Some(said) } else { None }
    }

    pub fn meant(&self) -> Option<Meant> {
        self.said().map(|said| said.meant)
    }
}

impl History {
    /// Each session's acknowledgements in order, one for each sequence. None is empty.
    pub fn conversations(&self) -> BTreeMap<&str, Vec<&Ack>> {
        let mut conversations = BTreeMap::<_, Vec<_>>::new();
        for ack in &self.acks {
            conversations.entry(ack.session.session_id.as_str()).or_default().push(ack);
        }
        for acks in conversations.values_mut() {
            acks.sort_by_key(|ack| ack.session.sequence);
            acks.dedup_by_key(|ack| ack.session.sequence);
        }
        conversations
    }
}
