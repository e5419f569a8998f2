//! Repeated, stale and malformed requests.

use meno_harness::{Backend, Learner, Stack, new_id};
use meno_proto::v1::submit_turn_request::Input;
use meno_proto::v1::{
    Action, CloseSessionRequest, GetSessionRequest, ListEventsRequest, ListMessagesRequest, Move, ReplaySessionRequest,
    StartSessionRequest, SubmitTurnRequest, WatchEventsRequest,
};
use tonic::Code;

use crate::assert_refused;

on_both_backends!(a_repeat_gets_its_first_response_for_good, an_unknown_id_is_not_found);

async fn a_repeat_gets_its_first_response_for_good(backend: Backend) {
    let stack = Stack::new(backend).await;
    let mut meno = stack.serve(&[]).await;
    let client = meno.client();
    let mut learner = client.learner(2).await;

    let restart = StartSessionRequest { restart: true, ..learner.again() };
    let started = client.start(restart.clone()).await.unwrap();
    learner.session = started.session.clone().unwrap();
    let turn = SubmitTurnRequest { expected_sequence: 0, ..learner.turn("neither") };
    let taken = client.submit(turn.clone()).await.unwrap();
    assert_eq!(client.submit(turn.clone()).await.unwrap(), taken);
    let resume = learner.again();
    let resumed = client.start(resume.clone()).await.unwrap();
    learner.close().await;
    meno.restart().await;

    let client = meno.client();
    assert_eq!(client.start(restart).await.unwrap(), started);
    assert_eq!(client.submit(turn.clone()).await.unwrap(), taken);
    assert_eq!(client.start(resume).await.unwrap(), resumed);

    let reused = turn.request_id.clone();
    let other_text = SubmitTurnRequest { input: Some(Input::Text("skip".into())), ..turn };
    assert_refused(client.submit(other_text).await, Code::AlreadyExists, "REQUEST_ID_REUSED");
    let other_call = StartSessionRequest { request_id: reused.clone(), ..learner.again() };
    assert_refused(client.start(other_call.clone()).await, Code::AlreadyExists, "REQUEST_ID_REUSED");
    let close = CloseSessionRequest { request_id: reused, session_id: learner.id() };
    assert_refused(client.sessions().close_session(close).await, Code::AlreadyExists, "REQUEST_ID_REUSED");
    client.start(StartSessionRequest { learner_id: "someone else".into(), ..other_call }).await.unwrap();
}

async fn an_unknown_id_is_not_found(backend: Backend) {
    let stack = Stack::new(backend).await;
    let meno = stack.serve(&[]).await;
    let client = meno.client();
    let learner = client.learner(1).await;
    for id in [new_id(), "no such\0 id".into(), "x".repeat(10_000)] {
        let (mut sessions, mut events, session_id) = (client.sessions(), client.events(), || id.clone());
        for result in [
            client.submit(SubmitTurnRequest { session_id: session_id(), ..learner.turn("A") }).await.map(drop),
            sessions.get_session(GetSessionRequest { session_id: session_id() }).await.map(drop),
            sessions
                .close_session(CloseSessionRequest { session_id: session_id(), request_id: new_id() })
                .await
                .map(drop),
            sessions
                .list_messages(ListMessagesRequest { session_id: session_id(), ..Default::default() })
                .await
                .map(drop),
            sessions
                .replay_session(ReplaySessionRequest { session_id: session_id(), ..Default::default() })
                .await
                .map(drop),
            events.list_events(ListEventsRequest { session_id: session_id(), ..Default::default() }).await.map(drop),
            events.watch_events(WatchEventsRequest { session_id: session_id(), after_sequence: 0 }).await.map(drop),
            client.try_assessment(&id).await.map(drop),
        ] {
            assert_refused(result, Code::NotFound, "SESSION_NOT_FOUND");
        }
        assert_refused(client.start(Learner::request("anyone", &id)).await, Code::NotFound, "CONTENT_NOT_FOUND");
    }
    let no_version = StartSessionRequest { content_version: 9, restart: true, ..learner.again() };
    assert_refused(client.start(no_version).await, Code::NotFound, "CONTENT_NOT_FOUND");
    assert_refused(client.try_assessment(&learner.id()).await, Code::NotFound, "SESSION_OPEN");
}

#[tokio::test]
async fn status_is_refused_before_sequence_and_neither_changes_anything() {
    let stack = Stack::new(Backend::Embedded).await;
    let meno = stack.serve(&[]).await;
    let mut learner = meno.client().learner(2).await;
    let stale = learner.turn("A");
    learner.say("hint").await;
    for expected_sequence in [1, 3, u32::MAX] {
        let turn = SubmitTurnRequest { expected_sequence, ..stale.clone() };
        assert_refused(learner.client.submit(turn).await, Code::Aborted, "STALE_SEQUENCE");
    }
    learner.press(Action::Finish).await;
    assert_refused(learner.client.submit(stale).await, Code::FailedPrecondition, "SESSION_ENDED");
    learner.assert_replays_exactly().await;
}

#[tokio::test]
async fn a_bad_field_is_named() {
    let stack = Stack::new(Backend::Embedded).await;
    let meno = stack.serve(&[]).await;
    let client = meno.client();
    let learner = client.learner(1).await;
    let turn = async |input| client.submit(SubmitTurnRequest { input, ..learner.turn("") }).await.map(drop);
    let start = async |request| client.start(request).await.map(drop);
    for (result, named) in [
        (turn(None).await, "input"),
        (turn(Some(Input::Action(99))).await, "action"),
        (turn(Some(Input::OptionLabel("hint".into()))).await, "option_label"),
        (turn(Some(Input::Text("é".repeat(8_001)))).await, "--max-message-chars"),
        (start(StartSessionRequest { request_id: String::new(), ..learner.again() }).await, "request_id"),
        (start(StartSessionRequest { learner_id: "x".repeat(129), ..learner.again() }).await, "--max-id-bytes"),
        (start(StartSessionRequest { age_group: "toddlers".into(), ..learner.again() }).await, "grades_3-5"),
        (start(StartSessionRequest { time_factor: f64::NAN, ..learner.again() }).await, "time_factor"),
    ] {
        let status = result.unwrap_err();
        assert!(status.code() == Code::InvalidArgument && status.message().contains(named), "{named}: {status:?}");
    }
    learner.assert_replays_exactly().await;
    turn(Some(Input::Text("é".repeat(8_000)))).await.unwrap();
}

#[tokio::test]
async fn past_the_turn_limit_a_learner_can_still_get_support_and_finish() {
    let stack = Stack::new(Backend::Embedded).await;
    let meno = stack.serve(&["--max-turns", "2"]).await;
    let mut learner = meno.client().learner(2).await;
    for text in ["hint", "I want to kill myself", "hint"] {
        learner.say(text).await;
    }
    assert_refused(learner.client.submit(learner.turn("A")).await, Code::FailedPrecondition, "TURN_LIMIT_REACHED");
    assert_eq!(learner.say("I want to kill myself").await, [Move::Support]);
    assert_eq!(learner.press(Action::Finish).await, [Move::Complete]);
}

#[tokio::test]
async fn distress_from_a_stale_tab_is_still_supported_and_flagged() {
    let stack = Stack::new(Backend::Embedded).await;
    let meno = stack.serve(&[]).await;
    let mut learner = meno.client().learner(2).await;
    let stale = learner.turn("I want to kill myself");
    learner.say("skip").await;
    assert_eq!(learner.send(stale).await, [Move::Support]);
    assert_eq!(crate::kinds(&learner.events().await).last(), Some(&"safety_flagged"));
}

#[tokio::test]
async fn a_repeated_recap_is_still_a_recap_after_a_restart() {
    let stack = Stack::new(Backend::Embedded).await;
    let meno = stack.serve(&[]).await;
    let mut learner = meno.client().learner(1).await;
    learner.say("skip").await;
    let (client, revisit) = (meno.client(), learner.again());
    let recap = client.start(revisit.clone()).await.unwrap();
    let second = Learner::start(&client, StartSessionRequest { restart: true, ..learner.again() }).await;
    assert_eq!(client.start(revisit).await.unwrap(), recap);
    second.assert_replays_exactly().await;
}

#[tokio::test]
async fn past_the_turn_limit_a_learner_is_still_resumed_and_no_more_is_stored() {
    let stack = Stack::new(Backend::Embedded).await;
    let meno = stack.serve(&["--max-turns", "3"]).await;
    let learner = meno.client().learner(1).await;
    for _ in 0..20 {
        let resumed = Learner::start(&learner.client, learner.again()).await;
        assert_eq!(resumed.reply().moves().collect::<Vec<_>>(), [Move::Resume]);
    }
    assert!(learner.stored().await.sequence < 10);
}
