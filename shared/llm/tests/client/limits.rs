//! Slots, lines and breakers.

use std::time::Duration;

use futures::future::join_all;
use meno_llm::{Budget, LlmArgs};
use meno_proto::v1::Fallback::{Late, Unavailable};

use crate::fake::{Fake, LEARNER_TIME, Step, ask, learner, skip, start};

fn two_slots() -> LlmArgs {
    LlmArgs { llm_concurrency: Some(2), ..LlmArgs::default() }
}

fn background() -> Budget {
    Budget::background(Duration::from_mins(10))
}

#[tokio::test]
async fn background_work_leaves_slots_for_learners() {
    let fake = Fake::start([Step::Stall, Step::hint()]).await;
    let llm = fake.llm_with(two_slots());
    let work: Vec<_> = (0..20).map(|_| start(&llm, background())).collect();
    fake.wait_for_calls(1).await;
    assert!(ask(&llm).await.reply.is_some());
    assert_eq!(fake.calls().len(), 2);
    assert!(work.iter().all(|call| !call.is_finished()));
}

#[tokio::test]
async fn the_line_is_bounded_and_waiting_counts_against_the_deadline() {
    let fake = Fake::start([Step::Stall]).await;
    let (llm, budget) = (fake.llm_with(two_slots()), learner());
    let calls: Vec<_> = (0..8).map(|_| start(&llm, budget)).collect();
    fake.wait_for_calls(2).await;
    assert_eq!(ask(&llm).await.used.cause, "too many calls are waiting");
    skip(LEARNER_TIME).await;
    let uses: Vec<_> = join_all(calls).await.into_iter().map(|asked| asked.unwrap().used).collect();
    assert!(uses.iter().all(|used| used.fallback() == Late));
    assert_eq!((uses.iter().filter(|used| used.input_tokens > 0).count(), fake.calls().len()), (2, 2));
}

#[tokio::test]
async fn stalls_open_the_learners_breaker_and_a_trial_closes_it() {
    let fake = Fake::start([vec![Step::Stall; 5], vec![Step::hint()]].concat()).await;
    let llm = fake.llm();
    for count in 1..=5 {
        let call = start(&llm, learner());
        fake.wait_for_calls(count).await;
        skip(LEARNER_TIME).await;
        assert_eq!(call.await.unwrap().used.fallback(), Late);
    }
    assert_eq!((ask(&llm).await.used.fallback(), fake.calls().len()), (Unavailable, 5));
    assert!(start(&llm, background()).await.unwrap().reply.is_some());
    skip(Duration::from_secs(15)).await;
    assert!(ask(&llm).await.reply.is_some() && ask(&llm).await.reply.is_some());
}

#[tokio::test]
async fn calls_in_line_are_not_made_once_the_breaker_opens() {
    let fake = Fake::start([Step::status(401, "")]).await;
    let llm = fake.llm();
    join_all((0..20).map(|_| start(&llm, background()))).await;
    assert_eq!(fake.calls().len(), 5);
}

#[tokio::test]
async fn what_one_learner_can_cause_does_not_open_the_breaker() {
    for step in [Step::status(400, "the prompt is too long"), Step::says("I would rather not.")] {
        let fake = Fake::start([step]).await;
        let llm = fake.llm();
        for _ in 0..8 {
            ask(&llm).await;
        }
        assert_eq!(fake.calls().len(), 8);
    }
}
