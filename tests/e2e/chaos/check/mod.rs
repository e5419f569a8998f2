//! Holds a history to Meno's invariants. It has no I/O, and shares no rule's code with the services.

mod bus;
mod learning;
mod log;
mod sessions;
mod tests;

use std::collections::BTreeMap;
use std::fmt;

use meno_proto::v1::Event;

use super::counts;
use super::history::{Ack, History};

/// Fewer would mean that the learners had mostly waited for the faults to end.
const ACKS_PER_FAULT: usize = 2;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rule {
    NothingFails,
    EnoughWork,
    StoredOnce,
    OneResponse,
    NoGap,
    ExactReplay,
    ExactCopy,
    ReachesTheBus,
    InOrder,
    KeyKept,
    AttemptsKept,
    GradedOnce,
    ScoreEarned,
    FlagListed,
    TenantsApart,
    OneOpenSession,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Violation {
    pub rule: Rule,
    /// The id of an event, a session or a request.
    pub about: String,
    pub detail: String,
}

struct Checker<'a> {
    history: &'a History,
    conversations: BTreeMap<&'a str, Vec<&'a Ack>>,
    /// Those of every source, by stream id.
    events: BTreeMap<&'a str, Vec<Event>>,
}

pub fn check(history: &History) -> Vec<Violation> {
    let mut events = BTreeMap::<_, Vec<_>>::new();
    for stored in &history.events {
        events.entry(stored.stream_id.as_str()).or_default().push(stored.event().unwrap_or_default());
    }
    let (checker, mut found) = (Checker { history, conversations: history.conversations(), events }, Found::default());
    for (about, how) in &history.failures {
        found.add(Rule::NothingFails, about, how);
    }
    checker.enough_work(&mut found);
    checker.stored_once(&mut found);
    checker.one_response(&mut found);
    checker.no_gap(&mut found);
    checker.tenants_apart(&mut found);
    checker.exact_copy(&mut found);
    checker.reaches_the_bus(&mut found);
    checker.in_order(&mut found);
    checker.exact_replay(&mut found);
    checker.one_open_session(&mut found);
    checker.flags_listed(&mut found);
    checker.learning(&mut found);
    found.0.sort();
    found.0.dedup();
    found.0
}

impl Checker<'_> {
    fn enough_work(&self, found: &mut Found) {
        for (what, _) in counts::work(self.history).into_iter().filter(|(_, count)| *count == 0) {
            found.add(Rule::EnoughWork, what, "there were none");
        }
        let (acks, faults) = (self.history.acks_in_storms, self.history.faults.len());
        if acks < ACKS_PER_FAULT * faults {
            found.add(Rule::EnoughWork, "calls", format!("only {acks} succeeded during {faults} faults"));
        }
    }

    fn events_of(&self, stream_id: &str, kind: &str) -> impl Iterator<Item = &Event> {
        let events = self.events.get(stream_id).into_iter().flatten();
        events.filter(move |event| event.body.as_ref().is_some_and(|body| body.kind() == kind))
    }
}

#[derive(Default)]
struct Found(Vec<Violation>);

impl Found {
    fn add(&mut self, rule: Rule, about: impl Into<String>, detail: impl Into<String>) {
        self.0.push(Violation { rule, about: about.into(), detail: detail.into() });
    }
}

impl fmt::Display for Violation {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{:?}: {}: {}", self.rule, self.about, self.detail)
    }
}
