use meno_proto::v1::AdjustmentKind::{Credit, Void};
use meno_proto::v1::Resolution::{Revealed, Skipped, Solved, Unspecified as Unsettled};
use meno_proto::v1::{
    Adjustment, EndReason, Event, Intent, Judgement, Mode, OpenPrompt, Prompt, PromptKind, Resolution, Scoring,
    SessionStarted, TurnTaken,
};
use prost::Message;

use super::{adjustment, events, scores};
use crate::grade::{Grade, Transcript, Ungradable, attempts, fit};

fn turn(item: usize, text: &str, intent: Intent, misses: u32, resolution: Resolution) -> TurnTaken {
    TurnTaken {
        item_id: item.to_string(),
        learner_text: text.into(),
        judgement: Some(Judgement { intent: intent.into(), ..Judgement::default() }),
        misses,
        resolution: resolution.into(),
        ..TurnTaken::default()
    }
}

fn answer(item: usize, misses: u32, resolution: Resolution) -> TurnTaken {
    turn(item, "A", Intent::Answer, misses, resolution)
}

fn started(weights: &[f64]) -> SessionStarted {
    SessionStarted {
        item_ids: (0..weights.len()).map(|item| item.to_string()).collect(),
        scoring: Some(Scoring { attempt_scores: vec![1.0, 0.5, 0.25], item_weights: weights.into() }),
        ..SessionStarted::default()
    }
}

fn session(weights: &[f64], turns: Vec<TurnTaken>, reason: EndReason) -> Vec<Event> {
    events(Mode::TeachMe, started(weights), turns, reason)
}

fn grade(events: Vec<Event>) -> Grade {
    attempts::grade(&Transcript::read(events).unwrap(), Vec::new())
}

/// The score of one item whose questions were asked in this order, and all missed but perhaps the last.
fn adjusted(asked: &[&str], last: Resolution, adjustment: Adjustment) -> Option<f64> {
    let open = |id: &&str| {
        let kind = if id.starts_with("step") { PromptKind::Step } else { PromptKind::Question };
        let prompt = Some(Prompt { kind: kind.into(), ..Prompt::default() });
        OpenPrompt { item_id: "0".into(), question_id: (*id).into(), prompt, ..OpenPrompt::default() }
    };
    let turns = asked.iter().zip(1..).map(|(id, count)| {
        let opened = asked.get(count as usize).map(open);
        let resolution = if opened.is_some() { Unsettled } else { last };
        TurnTaken {
            question_id: (*id).into(),
            opened,
            ..answer(0, count - u32::from(resolution == Solved), resolution)
        }
    });
    let started = SessionStarted { opened: asked.first().map(open), ..started(&[1.0]) };
    let transcript = Transcript::read(events(Mode::Practice, started, turns.collect(), EndReason::Completed)).unwrap();
    attempts::grade(&transcript, vec![adjustment]).assessment.items[0].score
}

#[test]
fn an_item_scores_by_attempt_and_nothing_if_revealed_skipped_or_not_reached() {
    let turns = vec![
        answer(0, 0, Solved),
        answer(1, 1, Unsettled),
        answer(1, 1, Solved),
        answer(2, 1, Unsettled),
        answer(2, 2, Unsettled),
        answer(2, 2, Solved),
        answer(3, 3, Revealed),
        turn(4, "skip", Intent::Skip, 0, Skipped),
        answer(5, 1, Unsettled),
    ];
    let grade = grade(session(&[1.0; 7], turns, EndReason::Closed)).assessment;
    assert_eq!(scores(&grade), [1.0, 0.5, 0.25, 0.0, 0.0, 0.0, 0.0].map(Some));
    assert_eq!(grade.score, Some(0.25));
    assert_eq!(
        grade.summary,
        "Of 7 parts: 1 right first time, 2 right after a miss, 1 missed, 1 skipped, 2 left unfinished. \
         The session was closed."
    );
}

#[test]
fn the_score_is_the_weighted_mean() {
    let events = session(&[3.0, 1.0], vec![answer(0, 0, Solved)], EndReason::FinishedEarly);
    assert_eq!(grade(events).assessment.score, Some(0.75));
}

#[test]
fn distress_is_never_quoted() {
    let turns = vec![turn(0, "B. I am not safe", Intent::Distress, 0, Unsettled), answer(0, 0, Solved)];
    let grade = grade(session(&[1.0], turns, EndReason::Completed));
    assert_eq!(grade.assessment.items[0].evidence[0].quote, "A");
    assert!(!format!("{grade:?}").contains("safe"));
}

#[test]
fn a_voided_question_counts_neither_for_nor_against_a_learner() {
    let void = |question| adjustment(Void, "0", question);
    assert_eq!(adjusted(&["a", "b"], Solved, void("a")), Some(1.0));
    assert_eq!(adjusted(&["a", "b"], Solved, void("b")), None);
    assert_eq!(adjusted(&["a"], Solved, void("a")), None);
    assert_eq!(adjusted(&["a", "a", "a"], Revealed, void("a")), None);
    assert_eq!(adjusted(&["a", "b", "c"], Revealed, void("a")), Some(0.0));
    assert_eq!(adjusted(&["a", "b"], Solved, void("never asked")), Some(0.5));
}

#[test]
fn a_credited_question_counts_as_right_when_it_was_first_asked() {
    let credit = |question| adjustment(Credit, "0", question);
    assert_eq!(adjusted(&["a", "b", "c"], Revealed, credit("a")), Some(1.0));
    assert_eq!(adjusted(&["a", "b", "c"], Revealed, credit("b")), Some(0.5));
}

#[test]
fn a_ruling_on_a_step_forgives_its_misses_and_does_not_solve_the_problem() {
    for kind in [Void, Credit] {
        assert_eq!(adjusted(&["a", "step", "a"], Solved, adjustment(kind, "0", "step")), Some(0.5));
        assert_eq!(adjusted(&["a", "step", "a"], Revealed, adjustment(kind, "0", "step")), Some(0.0));
    }
}

#[test]
fn the_grade_of_the_longest_session_fits_in_an_event() {
    let (text, id) = ("é".repeat(8_000), |item: usize| format!("{item:064}"));
    let open =
        |item| OpenPrompt { item_id: id(item), question_id: id(item), skills: vec![id(item)], ..OpenPrompt::default() };
    let turns = (0..2_000).map(|item| TurnTaken {
        item_id: id(item),
        opened: Some(open(item + 1)),
        ..turn(item, &text, Intent::Answer, 0, Solved)
    });
    let started =
        SessionStarted { item_ids: (0..2_000).map(id).collect(), opened: Some(open(0)), ..started(&[1.0; 2_000]) };
    let mut grade = grade(events(Mode::Practice, started, turns.collect(), EndReason::Completed));
    grade.assessment.items.iter_mut().for_each(|item| item.override_score = Some(1.0));
    let Grade { assessment, basis } = fit(grade);
    assert!(basis.abridged && assessment.score == Some(1.0) && assessment.items.len() == 2_000);
    let bytes = assessment.encoded_len() + basis.encoded_len();
    assert!(bytes < meno_eventlog::MAX_EVENT_BYTES - (12 << 10), "{bytes}");
}

#[test]
fn an_open_session_or_an_unknown_event_gives_no_grade() {
    let mut events = session(&[1.0], vec![answer(0, 0, Solved)], EndReason::Completed);
    assert_eq!(Transcript::read(events[..2].into()).unwrap_err(), Ungradable::Open);
    events[1].body = None;
    assert_eq!(Transcript::read(events).unwrap_err(), Ungradable::Newer);
}
