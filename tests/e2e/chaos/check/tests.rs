//! Each test spoils a sound history in one way, and sees the checker name what was spoilt.

use std::sync::LazyLock;
use std::time::Duration;

use meno_eventlog::Envelope;
use meno_proto::v1::{Mode, Move, Status};

use super::{Rule, check};
use crate::chaos::cluster::Cluster;
use crate::chaos::history::{Ack, Act, BusCopy, History, Meant, Message};
use crate::chaos::run::Load;
use crate::chaos::schedule::schedule;

/// Recorded once, from a cluster that nothing harms.
static SOUND: LazyLock<History> = LazyLock::new(|| {
    let record = async { Load::BRISK.during(&Cluster::start().await, async |_| ()).await };
    tokio::runtime::Runtime::new().unwrap().block_on(record)
});

/// `spoil` gives the id that the violation must name.
#[track_caller]
fn assert_caught(rule: Rule, spoil: impl FnOnce(&mut History) -> String) {
    let mut history = SOUND.clone();
    let about = spoil(&mut history);
    let violations = check(&history);
    assert!(violations.iter().any(|it| it.rule == rule && it.about == about), "not {about}, in {violations:#?}");
}

fn place(history: &History, kind: &str) -> usize {
    history.events.iter().position(|event| event.kind == kind).unwrap()
}

fn double(history: &mut History, kind: &str) -> Envelope {
    let event = history.events[place(history, kind)].clone();
    history.events.push(event.clone());
    event
}

fn lose(history: &mut History, kind: &str) -> Envelope {
    history.events.remove(place(history, kind))
}

fn request(event: &Envelope) -> String {
    format!("{}/{}", event.tenant, event.event().unwrap().request_id)
}

fn ack(history: &mut History, is: impl Fn(&Ack) -> bool) -> &mut Ack {
    history.acks.iter_mut().find(|ack| is(ack)).unwrap()
}

fn turn(history: &mut History) -> &mut Message {
    history.copies[0].messages.iter_mut().find(|message| message.subject.contains("turn_taken")).unwrap()
}

#[test]
fn a_sound_history_breaks_no_rule() {
    assert_eq!(check(&SOUND), []);
}

#[test]
fn a_failed_call_is_caught() {
    assert_caught(Rule::NothingFails, |history| {
        history.failures.push(("a request".into(), "INTERNAL".into()));
        "a request".into()
    });
}

#[test]
fn a_run_that_did_too_little_is_caught() {
    assert_caught(Rule::EnoughWork, |history| {
        history.acks.retain(|ack| ack.session.mode() != Mode::Proctor);
        "turns in exams".into()
    });
    assert_caught(Rule::EnoughWork, |history| {
        history.faults.extend(schedule(1, 9).into_iter().map(|fault| (fault, Duration::ZERO..fault.lasts)));
        "calls".into()
    });
}

#[test]
fn a_turn_that_is_lost_doubled_or_unacknowledged_is_caught() {
    assert_caught(Rule::StoredOnce, |history| request(&lose(history, "turn_taken")));
    assert_caught(Rule::StoredOnce, |history| request(&double(history, "turn_taken")));
    assert_caught(Rule::StoredOnce, |history| {
        let event = &history.events[place(history, "turn_taken")];
        let request_id = event.event().unwrap().request_id;
        history.acks.retain(|ack| ack.request_id != request_id);
        request(event)
    });
}

#[test]
fn two_responses_to_one_request_are_caught() {
    assert_caught(Rule::OneResponse, |history| {
        let other = Ack { reply: None, ..history.acks[0].clone() };
        history.acks.push(other.clone());
        format!("{}/{}", other.tenant.id(), other.request_id)
    });
}

#[test]
fn a_gap_or_a_lost_end_is_caught() {
    assert_caught(Rule::NoGap, |history| {
        let first = history.events.iter().position(|event| event.sequence == 2).unwrap() - 1;
        history.events.remove(first).id().trim_end_matches("/1").into()
    });
    assert_caught(Rule::NoGap, |history| lose(history, "session_ended").id());
}

#[test]
fn a_replay_that_differs_is_caught() {
    assert_caught(Rule::ExactReplay, |history| {
        let (id, view) = history.views.iter_mut().next().unwrap();
        view.replay.exchanges[0].reply.as_mut().unwrap().text.push('!');
        id.clone()
    });
    assert_caught(Rule::ExactReplay, |history| {
        let (id, view) = history.views.iter_mut().next().unwrap();
        view.replay.session.as_mut().unwrap().sequence += 1;
        id.clone()
    });
}

#[test]
fn a_copy_that_differs_is_caught() {
    let spoilers: [fn(&mut Message); 3] =
        [|it| it.payload.push(0), |it| it.subject = it.subject.replace("v1.", "v1.east"), |it| it.id.push_str("00")];
    for spoil in spoilers {
        assert_caught(Rule::ExactCopy, |history| {
            spoil(turn(history));
            turn(history).id.clone()
        });
    }
}

#[test]
fn a_loss_that_a_republish_made_good_is_still_caught() {
    assert_caught(Rule::ReachesTheBus, |history| {
        history.copies.push(history.copies[0].clone());
        history.copies[0].messages.remove(0).id
    });
}

#[test]
fn first_copies_must_be_in_order_and_later_ones_need_not() {
    assert_caught(Rule::InOrder, |history| {
        history.copies[0].messages.reverse();
        format!("{}/1", turn(history).id.rsplit_once('/').unwrap().0)
    });
    let mut republished = SOUND.clone();
    let messages = SOUND.copies[0].messages.iter().rev().cloned().collect();
    republished.copies.push(BusCopy { messages, ..SOUND.copies[0].clone() });
    assert_eq!(check(&republished), []);
}

#[test]
fn a_key_that_is_shown_too_soon_is_caught() {
    for mode in crate::chaos::course::MODES {
        assert_caught(Rule::KeyKept, |history| {
            let ack = ack(history, |ack| ack.session.mode() == mode && ack.session.sequence == 1);
            ack.reply.as_mut().unwrap().text += &ack.tenant.key(mode, 0);
            ack.session.session_id.clone()
        });
    }
    assert_caught(Rule::KeyKept, |history| {
        let ack = ack(history, |ack| ack.meant() == Some(Meant::Wrong) && ack.session.attempts == 1);
        ack.reply.as_mut().unwrap().push_moves(Move::Reveal);
        ack.session.session_id.clone()
    });
}

#[test]
fn an_answer_that_cost_two_attempts_is_caught() {
    assert_caught(Rule::AttemptsKept, |history| {
        let ack = ack(history, |ack| ack.meant() == Some(Meant::Wrong) && ack.session.status() == Status::Active);
        ack.session.attempts += 1;
        ack.session.session_id.clone()
    });
}

#[test]
fn a_grade_that_is_missing_doubled_or_wrong_is_caught() {
    assert_caught(Rule::GradedOnce, |history| lose(history, "grade_recorded").stream_id);
    assert_caught(Rule::GradedOnce, |history| double(history, "grade_recorded").stream_id);
    assert_caught(Rule::GradedOnce, |history| double(history, "grade_released").stream_id);
    for mode in crate::chaos::course::MODES {
        assert_caught(Rule::ScoreEarned, |history| {
            let mut grades = history.views.values_mut().filter_map(|view| view.grade.as_mut());
            let grade = grades.find(|grade| grade.mode() == mode).unwrap();
            grade.score = Some(grade.score() + 0.01);
            grade.session_id.clone()
        });
    }
}

#[test]
fn a_flag_that_is_unlisted_or_listed_twice_is_caught() {
    assert_caught(Rule::FlagListed, |history| history.flags.remove(0).1.session_id);
    assert_caught(Rule::FlagListed, |history| double(history, "safety_flag_listed").stream_id);
}

#[test]
fn what_crosses_between_tenants_is_caught() {
    assert_caught(Rule::TenantsApart, |history| {
        history.events[0].tenant = "south".into();
        history.events[0].id()
    });
    assert_caught(Rule::TenantsApart, |history| {
        let (id, view) = history.views.iter_mut().next().unwrap();
        view.shown_to_stranger = true;
        id.clone()
    });
    assert_caught(Rule::TenantsApart, |history| {
        let (tenant, flag) = &mut history.flags[0];
        *tenant = tenant.other();
        flag.session_id.clone()
    });
}

#[test]
fn a_restart_that_leaves_the_old_session_open_is_caught() {
    assert_caught(Rule::OneOpenSession, |history| {
        let restart = ack(history, |ack| ack.act == Act::Restart).clone();
        let is_its_pupils =
            |ack: &Ack| ack.tenant == restart.tenant && ack.session.learner_id == restart.session.learner_id;
        let old = ack(history, |ack| is_its_pupils(ack) && ack.session.context_id == restart.session.context_id);
        let id = old.session.session_id.clone();
        history.events.retain(|event| event.stream_id != id || event.kind != "session_ended");
        id
    });
}
