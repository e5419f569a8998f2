//! The rules of grading: given these events, this grade.

mod attempts;
mod exam;

use meno_proto::v1::event::Body;
use meno_proto::v1::{
    Adjustment, AdjustmentKind, Assessment, EndReason, Event, Mode, SessionEnded, SessionRef, SessionStarted, TurnTaken,
};

/// A whole session. Its turns get the sequences 2, 3 and so on.
fn events(mode: Mode, started: SessionStarted, turns: Vec<TurnTaken>, reason: EndReason) -> Vec<Event> {
    let turns = turns.into_iter().zip(2..).map(|(turn, exchange_sequence)| TurnTaken { exchange_sequence, ..turn });
    let ended = Body::SessionEnded(SessionEnded { reason: reason.into() });
    let session = Some(SessionRef { mode: mode.into(), ..SessionRef::default() });
    let bodies = [Body::SessionStarted(started)].into_iter().chain(turns.map(Body::TurnTaken)).chain([ended]);
    bodies.map(|body| Event { session: session.clone(), body: Some(body), ..Event::default() }).collect()
}

fn adjustment(kind: AdjustmentKind, item_id: &str, question_id: &str) -> Adjustment {
    Adjustment { kind: kind.into(), item_id: item_id.into(), question_id: question_id.into() }
}

fn scores(grade: &Assessment) -> Vec<Option<f64>> {
    grade.items.iter().map(|item| item.score).collect()
}

#[test]
fn a_later_adjustment_replaces_or_takes_back_an_earlier_one() {
    use AdjustmentKind::{Credit, Restore, Void};
    let earlier = [adjustment(Void, "a", ""), adjustment(Void, "b", ""), adjustment(Void, "b", "q")];
    let later = [adjustment(Credit, "a", ""), adjustment(Credit, "b", ""), adjustment(Restore, "b", "")];
    assert_eq!(super::adjustments::merge(&earlier, &later), [adjustment(Credit, "a", ""), adjustment(Void, "b", "q")]);
}
