//! How much a run did.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use meno_proto::v1::Mode;

use super::history::{Ack, Act, History, Meant};

/// What any run must have done at least once, for its verdict to mean anything.
pub fn work(history: &History) -> Vec<(&'static str, usize)> {
    let conversations = history.conversations();
    let acks = |is: &dyn Fn(&Ack) -> bool| conversations.values().flatten().filter(|ack| is(ack)).count();
    let turns = |mode| acks(&|ack| ack.said().is_some() && ack.session.mode() == mode);
    let grades = || history.views.values().filter_map(|view| view.grade.as_ref());
    let scored = |mode| grades().filter(|grade| grade.mode() == mode && grade.score() > 0.0).count();
    let requests: BTreeSet<_> = history.acks.iter().map(|ack| (ack.tenant, &ack.request_id)).collect();
    vec![
        ("sessions", conversations.len()),
        ("turns in lessons", turns(Mode::TeachMe)),
        ("turns in practice", turns(Mode::Practice)),
        ("turns in exams", turns(Mode::Proctor)),
        ("wrong answers", acks(&|ack| ack.meant() == Some(Meant::Wrong))),
        ("restarts", acks(&|ack| ack.act == Act::Restart)),
        ("closes", acks(&|ack| ack.act == Act::Close)),
        ("requests sent to both replicas", history.acks.len() - requests.len()),
        ("safety flags", acks(&|ack| ack.meant() == Some(Meant::Distress))),
        ("grades", grades().count()),
        ("lessons that scored", scored(Mode::TeachMe)),
        ("problem sets that scored", scored(Mode::Practice)),
        ("exams that scored", scored(Mode::Proctor)),
        ("events", history.events.len()),
        ("messages read from NATS", history.copies.iter().map(|copy| copy.messages.len()).sum()),
    ]
}

pub struct Counts<'a>(pub &'a History);

impl fmt::Display for Counts<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self(history) = self;
        let mut kinds = BTreeMap::<_, usize>::new();
        for (fault, _) in &history.faults {
            *kinds.entry(fault.kind).or_default() += 1;
        }
        let spans = || history.faults.iter().map(|(_, when)| when);
        let overlapping = spans().filter(|one| spans().any(|other| other.start < one.start && one.start < other.end));
        writeln!(formatter, "{:>7} faults: {kinds:?}", history.faults.len())?;
        writeln!(formatter, "{:>7} of them struck during another", overlapping.count())?;
        writeln!(formatter, "{:>7} retries: {:?}", history.retries.values().sum::<usize>(), history.retries)?;
        writeln!(
            formatter,
            "{:>7} acknowledgements, {} of them in storms",
            history.acks.len(),
            history.acks_in_storms
        )?;
        work(history).into_iter().try_for_each(|(what, count)| writeln!(formatter, "{count:>7} {what}"))
    }
}
