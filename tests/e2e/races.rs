//! Calls that arrive at once: at one process on SQLite, and at two replicas on PostgreSQL.

use futures::future::join_all;
use meno_harness::{Backend, Client, Learner, Meno, Stack, lesson, new_id, refusal};
use meno_proto::v1::{ListSessionsRequest, StartSessionRequest, Status, SubmitTurnRequest};
use tonic::Code;

use crate::assert_refused;

const ROUNDS: usize = 15;

on_both_backends!(
    starts_at_once_give_one_session,
    restarts_at_once_leave_one_open_session,
    turns_at_once_give_one_success_and_one_aborted,
    copies_of_one_request_at_once_get_one_response,
    turns_that_alternate_between_replicas_are_never_refused,
    a_replica_catches_up_before_it_refuses,
);

async fn replicas(backend: Backend) -> ([Client; 2], Vec<Meno>, Stack) {
    let stack = Stack::new(backend).await;
    // Started together, so that their migrations race as well.
    let replicas = join_all((0..if backend == Backend::Servers { 2 } else { 1 }).map(|_| stack.serve(&[]))).await;
    let clients = [replicas.first(), replicas.last()].map(|replica| replica.unwrap().client());
    clients[0].publish("towers-2", lesson(2)).await;
    (clients, replicas, stack)
}

async fn statuses(client: &Client, learner_id: &str) -> Vec<Status> {
    let request = ListSessionsRequest { learner_id: learner_id.into(), ..ListSessionsRequest::default() };
    let sessions = client.sessions().list_sessions(request).await.unwrap().into_inner().sessions;
    sessions.iter().map(meno_proto::v1::Session::status).collect()
}

async fn starts_at_once_give_one_session(backend: Backend) {
    let (clients, _replicas, _stack) = replicas(backend).await;
    for _ in 0..ROUNDS {
        let learner_id = new_id();
        let start = |client| Learner::start(client, Learner::request(&learner_id, "towers-2"));
        let started = join_all(clients.iter().cycle().take(12).map(start)).await;
        assert!(started.iter().all(|learner| learner.id() == started[0].id()));
        assert_eq!(statuses(&clients[0], &learner_id).await, [Status::Active]);
    }
}

async fn restarts_at_once_leave_one_open_session(backend: Backend) {
    let (clients, _replicas, _stack) = replicas(backend).await;
    let learner = clients[0].learner(2).await;
    for _ in 0..5 {
        let restart = |client| Learner::start(client, StartSessionRequest { restart: true, ..learner.again() });
        join_all(clients.iter().cycle().take(4).map(restart)).await;
        let statuses = statuses(&clients[1], &learner.session.learner_id).await;
        assert_eq!(statuses.iter().filter(|&&status| status == Status::Active).count(), 1);
    }
}

async fn turns_at_once_give_one_success_and_one_aborted(backend: Backend) {
    let ([one, other], _replicas, _stack) = replicas(backend).await;
    for _ in 0..ROUNDS {
        let learner = one.learner(2).await;
        let (a, b) = tokio::join!(one.submit(learner.turn("A")), other.submit(learner.turn("B")));
        let (won, lost) = if a.is_ok() { (a, b) } else { (b, a) };
        assert_eq!(refusal(lost), (Code::Aborted, "STALE_SEQUENCE".into()));
        assert_eq!(won.unwrap().session.unwrap(), learner.stored().await);
        assert_eq!(learner.events().await.len(), 2);
    }
}

async fn copies_of_one_request_at_once_get_one_response(backend: Backend) {
    let ([one, other], _replicas, _stack) = replicas(backend).await;
    for _ in 0..ROUNDS {
        let start = Learner::request(&new_id(), "towers-2");
        let (mut learner, copy) = tokio::join!(Learner::start(&one, start.clone()), Learner::start(&other, start));
        assert_eq!((&learner.session, &learner.replies), (&copy.session, &copy.replies));
        // The second skip ends the session.
        for expected_sequence in [0, 2] {
            let turn = SubmitTurnRequest { expected_sequence, ..learner.turn("skip") };
            let (copy, _) = tokio::join!(other.submit(turn.clone()), learner.send(turn));
            assert_eq!(copy.unwrap().reply.as_ref(), Some(learner.reply()));
        }
        learner.assert_replays_exactly().await;
    }
}

async fn turns_that_alternate_between_replicas_are_never_refused(backend: Backend) {
    let (clients, _replicas, _stack) = replicas(backend).await;
    let mut learner = clients[0].learner(4).await;
    for (turn, text) in ["hint", "neither", "skip"].repeat(4).into_iter().enumerate() {
        learner.client = clients[turn % 2].clone();
        let expected_sequence = if turn % 4 < 2 { learner.session.sequence } else { 0 };
        learner.send(SubmitTurnRequest { expected_sequence, ..learner.turn(text) }).await;
    }
    for client in clients {
        learner.client = client;
        assert_eq!(learner.stored().await, learner.session);
        learner.assert_replays_exactly().await;
        assert_eq!(learner.assessment().await.revision, 1);
    }
}

async fn a_replica_catches_up_before_it_refuses(backend: Backend) {
    let ([one, other], _replicas, _stack) = replicas(backend).await;
    let mut learner = one.learner(2).await;
    let as_cached = learner.turn("A");
    learner.client = other;
    learner.close().await;
    assert_refused(one.submit(as_cached).await, Code::FailedPrecondition, "SESSION_ENDED");
}
