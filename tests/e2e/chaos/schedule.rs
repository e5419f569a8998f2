//! Which faults strike, where and for how long. All of it follows from the seed.

use std::time::Duration;

use meno_harness::Link;

use super::cluster::{Place, Service, Wire};
use super::dice::Dice;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Kill,
    Pause,
    Cut,
    Stall,
    /// Requests arrive and their answers never do, so a sender cannot know what was done.
    LoseAnswers,
    Slow,
    RestartPostgres,
    RestartNats,
    WipeStream,
    RollingRestart,
}

/// Faults are dealt from shuffled packs of these, so that a run of one pack meets every kind.
const PACK: [(Kind, usize); 10] = [
    (Kind::Kill, 6),
    (Kind::Pause, 3),
    (Kind::Cut, 3),
    (Kind::Stall, 2),
    (Kind::LoseAnswers, 3),
    (Kind::Slow, 2),
    (Kind::RestartPostgres, 1),
    (Kind::RestartNats, 2),
    (Kind::WipeStream, 1),
    (Kind::RollingRestart, 2),
];
pub const PACK_SIZE: usize = 25;

/// Those that write are struck most.
const VICTIMS: [Service; 7] = {
    use Service::{Assessment, Generation, Session, Verification};
    [Session, Session, Session, Assessment, Assessment, Verification, Generation]
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Harm {
    Kill(Place),
    Pause(Place),
    Break(Place, Wire, Link),
    RestartPostgres,
    RestartNats,
    WipeStream,
    RollingRestart(Service),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Fault {
    pub kind: Kind,
    pub harm: Harm,
    /// From the start of the one before, which may not be over.
    pub after: Duration,
    pub lasts: Duration,
}

pub fn schedule(seed: u64, count: usize) -> Vec<Fault> {
    let (mut dice, mut pack) = (Dice::new(seed, "schedule"), Vec::new());
    let deal = |_| {
        if pack.is_empty() {
            pack.extend(PACK.iter().flat_map(|&(kind, copies)| std::iter::repeat_n(kind, copies)));
        }
        let kind = pack.swap_remove(dice.below(pack.len()));
        Fault::of(kind, &mut dice)
    };
    (0..count).map(deal).collect()
}

impl Fault {
    fn of(kind: Kind, dice: &mut Dice) -> Self {
        let place = Place { service: dice.pick(&VICTIMS), replica: dice.below(2) };
        let wire = dice.pick(place.service.wires());
        let harm = match kind {
            Kind::Kill => Harm::Kill(place),
            Kind::Pause => Harm::Pause(place),
            Kind::Cut => Harm::Break(place, wire, Link::Cut),
            Kind::Stall => Harm::Break(place, wire, Link::Stalled),
            Kind::LoseAnswers => Harm::Break(place, wire, Link::OneWay),
            Kind::Slow => Harm::Break(place, wire, Link::Slow(dice.millis(20..400))),
            Kind::RestartPostgres => Harm::RestartPostgres,
            Kind::RestartNats => Harm::RestartNats,
            Kind::WipeStream => Harm::WipeStream,
            Kind::RollingRestart => Harm::RollingRestart(place.service),
        };
        // A few outlast every lease, timeout and wait for an acknowledgement.
        let is_long = matches!(harm, Harm::Pause(_) | Harm::Break(..)) && dice.percent(10);
        let lasts = dice.millis(if is_long { 6_000..12_000 } else { 100..2_000 });
        Self { kind, harm, after: dice.millis(100..900), lasts }
    }
}

#[test]
fn a_seed_gives_one_schedule_and_a_pack_holds_every_kind() {
    assert_eq!(schedule(7, 200), schedule(7, 200));
    assert_ne!(schedule(7, 200), schedule(8, 200));
    let pack = schedule(7, PACK_SIZE);
    assert_eq!(PACK.map(|(kind, _)| (kind, pack.iter().filter(|fault| fault.kind == kind).count())), PACK);
}
