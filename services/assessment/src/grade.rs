//! A session's grade, as a pure function of its events.

use std::collections::HashMap;

use meno_proto::v1::event::Body;
use meno_proto::v1::{
    Assessment, Category, EndReason, Event, Evidence, Intent, ItemResult, Judgement, Mode, Resolution, Scoring,
    TeachBack, TurnTaken, Verdict,
};

/// Keeps the grade of a long session inside one event.
const QUOTE_BYTES: usize = 64 << 10;
const MAX_QUOTE_BYTES: usize = 400;
const EVIDENCE_OVERHEAD_BYTES: usize = 10;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Ungradable {
    #[error("the session is still open")]
    Open,
    #[error("a newer version of Meno wrote the session")]
    Newer,
    #[error("{0}")]
    Malformed(&'static str),
}

pub fn grade(events: &[Event]) -> Result<Assessment, Ungradable> {
    if events.iter().any(|event| event.body.is_none()) {
        return Err(Ungradable::Newer);
    }
    let Some(Body::SessionEnded(ended)) = events.last().and_then(|last| last.body.as_ref()) else {
        return Err(Ungradable::Open);
    };
    let Some(Event { stream_id, session: Some(session), body: Some(Body::SessionStarted(started)), .. }) =
        events.first()
    else {
        return Err(Ungradable::Malformed("its first event does not start a session"));
    };
    let noun = match session.mode() {
        Mode::TeachMe => "part",
        Mode::Practice => "problem",
        Mode::Proctor | Mode::Unspecified => return Err(Ungradable::Newer),
    };
    let scoring = started.scoring.as_ref().filter(|scoring| scoring.item_weights.len() == started.item_ids.len());
    let scoring = scoring.ok_or(Ungradable::Malformed("its items have no weights"))?;

    let answers: Vec<&TurnTaken> = turns(events).filter(|turn| bears_on_the_grade(turn)).collect();
    let quote_bytes = (QUOTE_BYTES / answers.len().max(1)).saturating_sub(EVIDENCE_OVERHEAD_BYTES).min(MAX_QUOTE_BYTES);
    let mut by_item: HashMap<&str, Vec<&TurnTaken>> = HashMap::new();
    for &turn in &answers {
        by_item.entry(&turn.item_id).or_default().push(turn);
    }
    let items: Vec<ItemResult> = (started.item_ids.iter())
        .map(|id| item_result(id, by_item.get(id.as_str()).map_or(&[], Vec::as_slice), scoring, quote_bytes))
        .collect();

    Ok(Assessment {
        session_id: stream_id.clone(),
        revision: 1,
        score: weighted_mean(&items, &scoring.item_weights),
        // Guessing and retrying earn much of this score, so it is not given a letter.
        letter_grade: String::new(),
        confidence: 1.0,
        needs_review: false,
        summary: summary(&answers, items.len(), noun, ended.reason()),
        items,
        released: true,
        learner_id: session.learner_id.clone(),
        content_id: session.content_id.clone(),
        content_version: session.content_version,
        context_id: session.context_id.clone(),
        sitting: session.sitting,
        end_reason: ended.reason,
    })
}

fn turns(events: &[Event]) -> impl Iterator<Item = &TurnTaken> {
    events.iter().filter_map(|event| match &event.body {
        Some(Body::TurnTaken(turn)) => Some(turn),
        _ => None,
    })
}

/// Answers, skips and teach-backs. Nothing else is ever quoted, least of all a learner in distress.
fn bears_on_the_grade(turn: &TurnTaken) -> bool {
    turn.resolution() != Resolution::Unspecified
        || turn.category() == Category::TeachBack
        || turn.judgement.as_ref().is_some_and(|judgement| judgement.intent() == Intent::Answer)
}

fn item_result(item_id: &str, turns: &[&TurnTaken], scoring: &Scoring, quote_bytes: usize) -> ItemResult {
    let solved = turns.iter().find(|turn| turn.resolution() == Resolution::Solved);
    let score = solved.and_then(|turn| scoring.attempt_scores.get(turn.misses as usize)).copied().unwrap_or(0.0);
    let evidence = turns.iter().filter_map(|turn| {
        let text = turn.learner_text.trim();
        let quote = text.get(..text.floor_char_boundary(quote_bytes)).filter(|quote| !quote.is_empty())?;
        Some(Evidence { sequence: turn.exchange_sequence, quote: quote.into() })
    });
    let explanation = turns.iter().find(|turn| turn.category() == Category::TeachBack);
    let teach_back = match explanation.and_then(|turn| turn.judgement.as_ref()).map(Judgement::verdict) {
        Some(Verdict::Correct) => TeachBack::Confirmed,
        Some(_) => TeachBack::Unconfirmed,
        None => TeachBack::Unspecified,
    };
    ItemResult {
        item_id: item_id.into(),
        score: Some(score),
        evidence: evidence.collect(),
        teach_back: teach_back.into(),
    }
}

fn weighted_mean(items: &[ItemResult], weights: &[f64]) -> Option<f64> {
    let total: f64 = weights.iter().sum();
    let earned: f64 = items.iter().zip(weights).map(|(item, weight)| item.score() * weight).sum();
    (total > 0.0).then(|| earned / total)
}

fn summary(turns: &[&TurnTaken], items: usize, noun: &str, reason: EndReason) -> String {
    let count = |wanted: fn(&TurnTaken) -> bool| turns.iter().filter(|turn| wanted(turn)).count();
    let settled = count(|turn| turn.resolution() != Resolution::Unspecified);
    let tallies = [
        (count(|turn| turn.resolution() == Resolution::Solved && turn.misses == 0), "right first time"),
        (count(|turn| turn.resolution() == Resolution::Solved && turn.misses > 0), "right after a miss"),
        (count(|turn| turn.resolution() == Resolution::Revealed), "missed"),
        (count(|turn| turn.resolution() == Resolution::Skipped), "skipped"),
        (items.saturating_sub(settled), "left unfinished"),
    ];
    let tallies: Vec<String> =
        tallies.iter().filter(|(count, _)| *count > 0).map(|(count, what)| format!("{count} {what}")).collect();
    let ending = match reason {
        EndReason::FinishedEarly => " The session was finished early.",
        EndReason::Restarted => " The session was restarted.",
        EndReason::Expired => " The session expired.",
        EndReason::Closed => " The session was closed.",
        EndReason::Completed | EndReason::Disengaged | EndReason::Unspecified => "",
    };
    format!("Of {items} {noun}{}: {}.{ending}", if items == 1 { "" } else { "s" }, tallies.join(", "))
}

#[cfg(test)]
mod tests {
    use meno_proto::v1::Resolution::{Revealed, Skipped, Solved, Unspecified as Unsettled};
    use meno_proto::v1::{SessionEnded, SessionRef, SessionStarted};
    use prost::Message;

    use super::*;

    fn turn(item: usize, text: &str, intent: Intent, misses: u32, resolution: Resolution) -> Body {
        Body::TurnTaken(TurnTaken {
            item_id: item.to_string(),
            learner_text: text.into(),
            judgement: Some(Judgement { intent: intent.into(), ..Judgement::default() }),
            misses,
            resolution: resolution.into(),
            ..TurnTaken::default()
        })
    }

    fn answer(item: usize, misses: u32, resolution: Resolution) -> Body {
        turn(item, "A", Intent::Answer, misses, resolution)
    }

    fn session(weights: &[f64], turns: Vec<Body>, reason: EndReason) -> Vec<Event> {
        let started = Body::SessionStarted(SessionStarted {
            item_ids: (0..weights.len()).map(|item| item.to_string()).collect(),
            scoring: Some(Scoring { attempt_scores: vec![1.0, 0.5, 0.25], item_weights: weights.into() }),
            ..SessionStarted::default()
        });
        let ended = Body::SessionEnded(SessionEnded { reason: reason.into() });
        let session = Some(SessionRef { mode: Mode::TeachMe.into(), ..SessionRef::default() });
        let bodies = [vec![started], turns, vec![ended]].concat();
        bodies
            .into_iter()
            .map(|body| Event { session: session.clone(), body: Some(body), ..Event::default() })
            .collect()
    }

    #[test]
    fn an_item_scores_by_attempt_and_nothing_if_revealed_skipped_or_not_reached() {
        let turns = vec![
            answer(0, 0, Solved),
            answer(1, 1, Solved),
            answer(2, 2, Solved),
            answer(3, 3, Revealed),
            turn(4, "skip", Intent::Skip, 0, Skipped),
            answer(5, 1, Unsettled),
        ];
        let grade = grade(&session(&[1.0; 7], turns, EndReason::Closed)).unwrap();
        let scores: Vec<_> = grade.items.iter().map(|item| item.score).collect();
        assert_eq!(scores, [1.0, 0.5, 0.25, 0.0, 0.0, 0.0, 0.0].map(Some));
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
        assert_eq!(grade(&events).unwrap().score, Some(0.75));
    }

    #[test]
    fn distress_is_never_quoted() {
        let turns = vec![turn(0, "B. I am not safe", Intent::Distress, 0, Unsettled), answer(0, 0, Solved)];
        let grade = grade(&session(&[1.0], turns, EndReason::Completed)).unwrap();
        assert_eq!(grade.items[0].evidence.iter().map(|evidence| &evidence.quote).collect::<Vec<_>>(), ["A"]);
    }

    #[test]
    fn the_grade_of_the_longest_session_fits_in_an_event() {
        let text = "é".repeat(8_000);
        let turns = (0..2_000).map(|item| turn(item, &text, Intent::Answer, 0, Solved)).collect();
        let mut grade = grade(&session(&[1.0; 2_000], turns, EndReason::Completed)).unwrap();
        assert!(grade.items.iter().all(|item| text.contains(&item.evidence[0].quote)));
        for item in &mut grade.items {
            item.item_id = "x".repeat(64);
        }
        assert!(grade.encoded_len() < meno_eventlog::MAX_EVENT_BYTES - 8_192, "{}", grade.encoded_len());
    }

    #[test]
    fn an_open_session_or_an_unknown_event_gives_no_grade() {
        let mut events = session(&[1.0], vec![answer(0, 0, Solved)], EndReason::Completed);
        assert_eq!(grade(&events[..2]), Err(Ungradable::Open));
        events[1].body = None;
        assert_eq!(grade(&events), Err(Ungradable::Newer));
    }
}
