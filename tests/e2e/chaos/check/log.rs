//! The database holds what was acknowledged, once, whole, and under the right tenant.

use std::collections::{BTreeMap, BTreeSet};

use super::{Checker, Found, Rule};
use crate::chaos::history::Ack;

fn request(ack: &Ack) -> String {
    format!("{}/{}", ack.tenant.id(), ack.request_id)
}

impl Checker<'_> {
    /// Clients go on until they have an answer, so the turns that are stored are just those that were acknowledged.
    pub(super) fn stored_once(&self, found: &mut Found) {
        let mut stored = BTreeMap::<_, Vec<_>>::new();
        for event in self.events.keys().flat_map(|id| self.events_of(id, "turn_taken")) {
            stored.entry(format!("{}/{}", event.tenant_id, event.request_id)).or_default().push(&event.stream_id);
        }
        let turns = self.history.acks.iter().filter(|ack| ack.said().is_some());
        for (request, ack) in turns.map(|ack| (request(ack), ack)).collect::<BTreeMap<_, _>>() {
            let places = stored.remove(&request).unwrap_or_default();
            if places != [&ack.session.session_id] {
                found.add(Rule::StoredOnce, request, format!("the turn is stored {} times: {places:?}", places.len()));
            }
        }
        for request in stored.into_keys() {
            found.add(Rule::StoredOnce, request, "the turn is stored, and no client was told so");
        }
        for &id in self.events.keys().filter(|id| !self.conversations.contains_key(*id)) {
            if self.events_of(id, "session_started").next().is_some() {
                found.add(Rule::StoredOnce, id, "the session is stored, and no client was told so");
            }
        }
    }

    pub(super) fn one_response(&self, found: &mut Found) {
        let mut first = BTreeMap::new();
        for ack in &self.history.acks {
            let first = *first.entry(request(ack)).or_insert(ack);
            if first != ack {
                found.add(Rule::OneResponse, request(ack), format!("one copy got {first:?}, and the other {ack:?}"));
            }
        }
    }

    pub(super) fn no_gap(&self, found: &mut Found) {
        let mut streams = BTreeMap::<_, Vec<_>>::new();
        for event in &self.history.events {
            let stream = format!("{}/{}/{}", event.source, event.tenant, event.stream_id);
            streams.entry(stream).or_default().push(event.sequence);
        }
        let mut ends = BTreeSet::new();
        for (stream, sequences) in streams {
            ends.insert(format!("{stream}/{}", sequences.last().unwrap()));
            if !sequences.iter().copied().eq((1..).take(sequences.len())) {
                found.add(Rule::NoGap, stream, format!("its sequences are {sequences:?}"));
            }
        }
        for id in ends.symmetric_difference(&self.history.heads) {
            found.add(Rule::NoGap, id, "the stream's head and its last event disagree");
        }
    }

    pub(super) fn tenants_apart(&self, found: &mut Found) {
        let owner = |id: &str| self.conversations.get(id).map(|acks| acks[0].tenant);
        for stored in &self.history.events {
            let is_another_tenants = owner(&stored.stream_id).is_some_and(|owner| owner.id() != stored.tenant);
            if is_another_tenants || !stored.event().is_ok_and(|event| event.tenant_id == stored.tenant) {
                found.add(Rule::TenantsApart, stored.id(), "the event is stored under the wrong tenant");
            }
        }
        for ack in &self.history.acks {
            if owner(&ack.session.session_id) != Some(ack.tenant)
                || ack.session.item_count as usize != ack.tenant.items()
            {
                found.add(Rule::TenantsApart, request(ack), "it was given the other tenant's session or content");
            }
        }
        for (id, _) in self.history.views.iter().filter(|(_, view)| view.shown_to_stranger) {
            found.add(Rule::TenantsApart, id, "the other tenant can read the session or its grade");
        }
        for (tenant, flag) in &self.history.flags {
            if owner(&flag.session_id) != Some(*tenant) {
                found.add(Rule::TenantsApart, &flag.session_id, "its flag is on the other tenant's list");
            }
        }
    }
}
