//! What the API says of each session at the end is what its client saw.

use std::collections::{BTreeMap, BTreeSet};

use meno_proto::v1::{Action, EndReason, Session};

use super::{Checker, Found, Rule};
use crate::chaos::course::Tenant;
use crate::chaos::history::{Ack, Act, Meant};

/// At most one session with this may be open.
fn seat(ack: &Ack) -> (Tenant, &str, &str, &str) {
    (ack.tenant, &ack.session.learner_id, &ack.session.content_id, &ack.session.context_id)
}

impl Checker<'_> {
    pub(super) fn exact_replay(&self, found: &mut Found) {
        let restarts = self.history.acks.iter().filter(|ack| ack.act == Act::Restart);
        let restarted: BTreeSet<_> = restarts.map(|ack| (seat(ack), ack.session.sitting - 1)).collect();
        for (&id, acks) in &self.conversations {
            let replay = self.history.views.get(id).map(|view| view.replay.clone()).unwrap_or_default();
            let said = acks.iter().filter(|ack| ack.act != Act::Close).map(|ack| {
                let (text, action) = ack.said().map_or(("", Action::Unspecified), |said| (&said.text, said.action));
                (ack.session.sequence, text, action, &ack.reply)
            });
            let replayed = replay.exchanges.iter().map(|it| (it.sequence, &*it.learner_text, it.action(), &it.reply));
            let (said, replayed): (Vec<_>, Vec<_>) = (said.collect(), replayed.collect());
            if let Some(at) = (0..said.len().max(replayed.len())).find(|&at| said.get(at) != replayed.get(at)) {
                found.add(Rule::ExactReplay, id, format!("{:?} is replayed as {:?}", said.get(at), replayed.get(at)));
            }

            let (last, now) = (acks.last().unwrap(), replay.session.clone().unwrap_or_default());
            let is_as_left = if restarted.contains(&(seat(last), last.session.sitting)) {
                (now.end_reason(), now.sequence) == (EndReason::Restarted, last.session.sequence + 1)
            } else {
                now == last.session
            };
            if !is_as_left {
                found.add(Rule::ExactReplay, id, format!("it was left as {:?}, and is now {now:?}", last.session));
            }
        }
    }

    pub(super) fn one_open_session(&self, found: &mut Found) {
        let mut seats = BTreeMap::<_, Vec<&Session>>::new();
        for acks in self.conversations.values() {
            seats.entry(seat(acks[0])).or_default().push(&acks[0].session);
        }
        for mut sessions in seats.into_values() {
            sessions.sort_by_key(|session| session.sitting);
            for (Session { session_id, sitting, .. }, number) in sessions.iter().zip(1..) {
                if *sitting != number {
                    found.add(Rule::OneOpenSession, session_id, format!("it is sitting {sitting}, and not {number}"));
                }
                if (number as usize) < sessions.len() && !self.has_ended(session_id) {
                    found.add(Rule::OneOpenSession, session_id, "it is open, though a later sitting has begun");
                }
            }
        }
    }

    pub(super) fn flags_listed(&self, found: &mut Found) {
        for (&id, acks) in &self.conversations {
            let distress = acks.iter().filter(|ack| ack.meant() == Some(Meant::Distress));
            let raised: Vec<_> = distress.map(|ack| ack.session.sequence).collect();
            let flags = self.history.flags.iter().filter(|(_, flag)| flag.session_id == id);
            let mut listed: Vec<_> = flags.map(|(_, flag)| flag.sequence).collect();
            listed.sort_unstable();
            let events = ["safety_flagged", "safety_flag_listed"].map(|kind| self.events_of(id, kind).count());
            if listed != raised || events != [raised.len(); 2] {
                found.add(
                    Rule::FlagListed,
                    id,
                    format!("raised at {raised:?}, listed at {listed:?}; events: {events:?}"),
                );
            }
        }
    }

    pub(super) fn has_ended(&self, session_id: &str) -> bool {
        self.events_of(session_id, "session_ended").next().is_some()
    }
}
