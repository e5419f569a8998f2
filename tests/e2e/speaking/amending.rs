//! "Wait, I meant ..." in an exam.

use meno_harness::{Backend, Learner, new_id};
use meno_proto::v1::review_service_client::ReviewServiceClient;
use meno_proto::v1::{Action, ExampleRef, Move, Override, OverrideGradeRequest, Verdict};
use tonic::Code;

use super::{SEASONS, SURE, UNSURE, begin, serve, speak};
use crate::assert_refused;

const CLOSER: &str = "Summer happens because Earth is closer to the Sun.";
const TILT: &str = "Seasons are caused by the tilt of Earth's axis.";

async fn answered(meno: &meno_harness::Meno, answer: &str) -> Learner {
    let mut learner = begin(&meno.client(), SEASONS).await;
    learner.say("Ready").await;
    learner.say(answer).await;
    learner
}

#[tokio::test]
async fn a_withdrawn_mistake_leaves_no_trace_in_the_grade() {
    let (meno, _stack) = serve(Backend::Embedded, &[]).await;
    let mut learner = answered(&meno, CLOSER).await;
    let withdrawn = learner.session.sequence;
    speak(&mut learner, &format!("Wait, I meant that {TILT}"), UNSURE).await;
    assert_eq!(speak(&mut learner, "Yes", SURE).await.withdrawn_sequence, withdrawn);
    assert_eq!(learner.reply().moves().collect::<Vec<_>>(), [Move::Withdraw, Move::Probe]);
    assert!(!learner.reply().text.contains("closer"), "{}", learner.reply().text);
    learner.press(Action::Finish).await;
    learner.assert_replays_exactly().await;

    let grade = learner.assessment().await;
    assert_eq!((grade.items[0].score, grade.misconceptions.len()), (Some(1.0), 0));
    assert!(grade.items.iter().flat_map(|item| &item.evidence).all(|evidence| evidence.sequence > withdrawn));

    let key_id = grade.items[0].expectations[0].key_id.clone();
    let example = |sequence| {
        let example =
            ExampleRef { sequence, key_id: key_id.clone(), verdict: Verdict::Correct.into(), ..ExampleRef::default() };
        let change =
            Override { score: Some(1.0), reason: "Fine".into(), examples: vec![example], ..Override::default() };
        OverrideGradeRequest {
            request_id: new_id(),
            session_id: learner.id(),
            change: Some(change),
            ..Default::default()
        }
    };
    let mut review = ReviewServiceClient::new(meno.client().assessment);
    assert_refused(review.override_grade(example(withdrawn)).await, Code::InvalidArgument, "INVALID_FIELD");
    review.override_grade(example(withdrawn + 2)).await.unwrap();
}

#[tokio::test]
async fn a_withdrawn_answer_earns_nothing_though_it_was_right() {
    let (meno, _stack) = serve(Backend::Embedded, &[]).await;
    let mut learner = answered(&meno, TILT).await;
    assert_eq!(learner.say("Sorry, I meant can you repeat the question?").await, [Move::Repeat]);
    assert_eq!(learner.say("Scratch that.").await, [Move::Withdraw]);
    assert!(learner.reply().spoken.ends_with("why is summer warmer than winter?"), "{}", learner.reply().spoken);
    learner.press(Action::Finish).await;
    assert_eq!(learner.assessment().await.items[0].score, Some(0.0));
}

#[tokio::test]
async fn correcting_a_mishearing_keeps_the_answer_before_it() {
    let (meno, _stack) = serve(Backend::Embedded, &[]).await;
    for corrections in [
        &["No, I meant the days are longer in summer."][..],
        &["That's not what I said, I said the days are longer in summer."],
        &["No, that's not what I meant", "Sorry, I meant the days are longer in summer."],
    ] {
        let mut learner = answered(&meno, TILT).await;
        speak(&mut learner, "The daze are longer in some are", UNSURE).await;
        for correction in corrections {
            assert_eq!(speak(&mut learner, correction, SURE).await.withdrawn_sequence, 0, "{correction}");
        }
        assert_eq!(learner.replay().await.exchanges.last().unwrap().learner_text, "the days are longer in summer.");
        learner.press(Action::Finish).await;
        assert_eq!(learner.assessment().await.items[0].score, Some(1.0));
    }
    let mut learner = answered(&meno, CLOSER).await;
    assert_ne!(speak(&mut learner, &format!("Wait, I mean {TILT}"), SURE).await.withdrawn_sequence, 0);
}
