//! NATS holds a true and whole copy of the database, in order.

use std::collections::{BTreeMap, BTreeSet};

use super::{Checker, Found, Rule};
use crate::chaos::history::Message;

impl Checker<'_> {
    /// The copies from before each wipe also show that no event has changed since.
    pub(super) fn exact_copy(&self, found: &mut Found) {
        let stored: BTreeMap<_, _> = self.history.events.iter().map(|event| (event.id(), event)).collect();
        for Message { id, subject, payload } in self.messages() {
            let Some(event) = stored.get(id) else {
                found.add(Rule::ExactCopy, id, "it is on the bus, and not in the database");
                continue;
            };
            if *payload != event.encoded {
                found.add(Rule::ExactCopy, id, "its bytes on the bus are not the database's");
            }
            if *subject != format!("meno.v1.{}.{}.{}", event.tenant, event.kind, event.stream_id) {
                found.add(Rule::ExactCopy, id, format!("its subject is {subject}"));
            }
        }
    }

    pub(super) fn reaches_the_bus(&self, found: &mut Found) {
        for (wipes, copy) in self.history.copies.iter().enumerate() {
            let present: BTreeSet<_> = copy.messages.iter().map(|message| &message.id).collect();
            for id in copy.relayed.iter().filter(|id| !present.contains(id)) {
                found.add(Rule::ReachesTheBus, id, format!("it is not in the stream after {wipes} wipes"));
            }
        }
    }

    /// A republish may put old events behind new ones. But those are not first copies, to a reader who was there
    /// before the wipe.
    pub(super) fn in_order(&self, found: &mut Found) {
        let (mut seen, mut furthest) = (BTreeSet::new(), BTreeMap::new());
        for Message { id, .. } in self.messages().filter(|message| seen.insert(&message.id)) {
            let (stream, sequence) = id.rsplit_once('/').unwrap_or_default();
            let sequence: u32 = sequence.parse().unwrap_or_default();
            let furthest = furthest.entry(stream).or_insert(sequence);
            if sequence < *furthest {
                found.add(Rule::InOrder, id, format!("its first copy came after that of event {furthest}"));
            }
            *furthest = sequence.max(*furthest);
        }
    }

    fn messages(&self) -> impl Iterator<Item = &Message> {
        self.history.copies.iter().flat_map(|copy| &copy.messages)
    }
}
