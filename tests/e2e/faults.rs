//! What breaks costs a learner nothing, and loses nothing that was acknowledged.

use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use futures::future::join_all;
use meno_eventlog::Commit;
use meno_harness::{Backend, Learner, Link, Meno, Postgres, Proxy, Published, Stack, built, eventually, meno};
use meno_proto::v1::event::Body;
use meno_proto::v1::{Event, GetSessionRequest, SessionEnded, Status};
use tonic::Code;

use crate::{assert_refused, store};

on_both_backends!(a_kill_under_load_loses_and_doubles_nothing);

fn count(published: &[Published], session_id: &str, kind: &str) -> usize {
    published.iter().filter(|message| message.subject.ends_with(&format!(".{kind}.{session_id}"))).count()
}

async fn a_kill_under_load_loses_and_doubles_nothing(backend: Backend) {
    let stack = Stack::new(backend).await;
    let mut meno = stack.serve(&[]).await;
    let client = meno.client();
    let mut learners = join_all((0..4).map(|_| client.learner(1))).await;

    let killing = AtomicBool::new(true);
    let study = async |learner: &mut Learner| {
        while learner.session.status() == Status::Active {
            let turn = learner.turn(if killing.load(Ordering::Relaxed) && learner.replies.len() < 1_000 {
                "hint"
            } else {
                "skip"
            });
            let response = eventually("a turn is acknowledged", async || client.submit(turn.clone()).await.ok()).await;
            learner.session = response.session.unwrap();
            learner.replies.push(response.reply.unwrap());
        }
    };
    let kill = async {
        for _ in 0..4 {
            tokio::time::sleep(Duration::from_millis(200)).await;
            meno.restart().await;
        }
        killing.store(false, Ordering::Relaxed);
    };
    tokio::join!(join_all(learners.iter_mut().map(study)), kill);

    for learner in learners {
        learner.assert_replays_exactly().await;
        assert_eq!(learner.assessment().await.revision, 1);
    }
}

#[tokio::test]
async fn a_client_that_hangs_up_does_not_cancel_the_write() {
    let stack = Stack::new(Backend::Servers).await;
    let services = stack.serve_apart(&[]).await;
    let mut learner = services.client().learner(2).await;
    let (turn, impatient) = (learner.turn("skip"), services.session.client());

    services.to_verification.set(Link::Stalled);
    tokio::select! {
        _ = impatient.submit(turn.clone()) => panic!("the turn cannot finish while its link is stalled"),
        () = services.to_verification.holding() => drop(impatient),
    }
    // A round trip, by which time the server has seen the first connection close.
    assert_eq!(learner.stored().await.sequence, 1);
    services.to_verification.set(Link::Open);

    eventually("the turn is stored", async || (learner.stored().await.sequence == 2).then_some(())).await;
    learner.send(turn).await;
    learner.assert_replays_exactly().await;
}

#[tokio::test]
async fn a_dead_peer_fails_a_turn_at_no_cost_and_replay_and_repeats_need_no_peer() {
    let stack = Stack::new(Backend::Servers).await;
    let services = stack.serve_apart(&[]).await;
    let mut learner = services.client().learner(3).await;
    for link in [&services.to_verification, &services.to_generation] {
        let (client, earlier) = (learner.client.clone(), learner.turn("skip"));
        learner.send(earlier.clone()).await;
        link.set(Link::Cut);

        let turn = learner.turn("hint");
        assert_refused(client.submit(turn.clone()).await, Code::Unavailable, "PEER_UNAVAILABLE");
        assert_eq!(client.submit(earlier).await.unwrap().reply.as_ref(), Some(learner.reply()));
        learner.assert_replays_exactly().await;

        link.set(Link::Open);
        eventually("the link is back", async || client.submit(turn.clone()).await.ok()).await;
        learner.send(turn).await;
    }
}

#[tokio::test]
async fn no_connection_is_held_across_a_call_to_a_peer() {
    let stack = Stack::new(Backend::Servers).await;
    let services = stack.serve_apart(&["--database-connections", "1"]).await;
    let (mut waiting, other) = (services.client().learner(3).await, services.client().learner(3).await);
    for link in [&services.to_verification, &services.to_generation] {
        link.set(Link::Stalled);
        let meanwhile = async {
            link.holding().await;
            assert_eq!(other.stored().await, other.session);
            link.set(Link::Open);
        };
        tokio::join!(waiting.say("skip"), meanwhile);
    }
}

#[tokio::test]
async fn a_dead_database_fails_a_turn_until_it_is_back() {
    let mut stack = Stack::new(Backend::Servers).await;
    let meno = stack.serve(&[]).await;
    let mut learner = meno.client().learner(2).await;
    learner.answer_right().await;

    stack.postgres().crash();
    let turn = learner.turn("skip");
    assert_refused(learner.client.submit(turn.clone()).await, Code::Unavailable, "STORE_UNAVAILABLE");
    stack.postgres().restart().await;
    learner.send(turn).await;
    learner.assert_replays_exactly().await;
    assert_eq!(learner.assessment().await.score, Some(0.5));
}

#[tokio::test]
async fn a_database_that_stops_answering_fails_a_turn_and_does_not_hang_it() {
    let mut stack = Stack::new(Backend::Servers).await;
    let link = Proxy::to(stack.postgres().port).await;
    let meno = stack.serve(&["--database-url", &Postgres::url_at(link.port)]).await;
    let mut learner = meno.client().learner(2).await;

    link.set(Link::Stalled);
    let turn = learner.turn("skip");
    assert_refused(learner.client.submit(turn.clone()).await, Code::Unavailable, "STORE_UNAVAILABLE");
    link.set(Link::Open);
    learner.send(turn).await;
    learner.assert_replays_exactly().await;
}

#[tokio::test]
async fn a_full_disk_fails_a_turn_and_loses_nothing() {
    let stack = Stack::new(Backend::Embedded).await;
    let mut limited = Command::new("sh");
    // Past the limit, a write fails as it does on a full disk.
    limited.args(["-c", "trap '' XFSZ; ulimit -f 2048; exec \"$@\"", "sh"]).arg(built("meno"));
    limited.env_clear().env("MENO_DATA_DIR", stack.folder.path());
    let mut full = Meno::serve(limited, &[]).await;
    let mut learner = full.client().learner(2).await;

    let refused = loop {
        let turn = learner.turn(&"la ".repeat(2_000));
        match learner.client.submit(turn.clone()).await {
            Ok(_) => learner.send(turn).await,
            failed => {
                assert_refused(failed, Code::Unavailable, "STORE_UNAVAILABLE");
                break turn;
            }
        };
    };
    assert!(learner.replies.len() > 1);
    learner.assert_replays_exactly().await;

    full.process.crash();
    let roomy = Meno::serve(meno(stack.folder.path()), &[]).await;
    learner.client = roomy.client();
    learner.send(refused).await;
    learner.assert_replays_exactly().await;
}

#[tokio::test]
async fn with_nats_down_turns_and_grades_go_on_and_events_catch_up() {
    let mut stack = Stack::new(Backend::Servers).await;
    stack.nats().crash();
    let meno = stack.serve(&[]).await;
    for _down_at_the_start_and_then_later in 0..2 {
        let mut learner = meno.client().learner(1).await;
        learner.say("hint").await;
        learner.answer_right().await;
        assert_eq!(learner.assessment().await.score, Some(1.0));

        stack.nats().restart().await;
        let id = learner.id();
        let complete = |all: &[Published]| count(all, &id, "session_ended") + count(all, &id, "grade_released") == 2;
        let published = stack.nats().published(complete).await;
        let ours = published
            .iter()
            .map(|message| &message.event)
            .filter(|event| event.source == "meno/session" && event.stream_id == id);
        assert_eq!(ours.cloned().collect::<Vec<_>>(), learner.events().await);
        assert_eq!(count(&published, &id, "grade_recorded"), 1);
        stack.nats().crash();
    }
}

#[tokio::test]
async fn a_session_is_graded_even_if_the_bus_loses_what_it_acknowledged() {
    let mut stack = Stack::new(Backend::Servers).await;
    let mut services = stack.serve_apart(&[]).await;
    services.assessment.process.crash();
    let mut learner = services.client().learner(1).await;
    learner.answer_right().await;
    let (id, log) = (learner.id(), store::open(&mut stack, Backend::Servers).await);
    eventually("the bus has acknowledged everything", async || (store::outbox_size(&log).await == 0).then_some(()))
        .await;

    stack.nats().wipe().await;
    services.assessment.restart().await;
    assert_eq!(learner.assessment().await.score, Some(1.0));
    learner.assert_replays_exactly().await;
    let published = stack.nats().published(|all| count(all, &id, "grade_released") > 0).await;
    assert_eq!(count(&published, &id, "session_ended"), 0);
}

#[tokio::test]
async fn an_event_from_a_newer_replica_is_unavailable_and_never_skipped() {
    let mut stack = Stack::new(Backend::Servers).await;
    let meno = stack.serve(&[]).await;
    let learner = meno.client().learner(2).await;
    store::append_unknown(&store::open(&mut stack, Backend::Servers).await, &store::stream(&learner.id())).await;

    let read = learner.client.sessions().get_session(GetSessionRequest { session_id: learner.id() }).await;
    assert_refused(read, Code::Unavailable, "NEWER_DATA");
    assert_refused(learner.client.submit(learner.turn("A")).await, Code::Unavailable, "NEWER_DATA");
}

#[tokio::test]
async fn a_session_that_cannot_be_graded_says_so_and_holds_up_no_other() {
    let mut stack = Stack::new(Backend::Servers).await;
    let meno = stack.serve(&[]).await;
    let (client, log) = (meno.client(), store::open(&mut stack, Backend::Servers).await);
    let never_started =
        store::stream("broken").events(0, &Event::default(), [Body::SessionEnded(SessionEnded::default())]);
    log.write(Commit::default().append(&never_started).unwrap()).await.unwrap();

    let reason = async || meno_harness::refusal(client.try_assessment("broken").await).1;
    eventually("the failure is recorded", async || (reason().await == "GRADE_FAILED").then_some(())).await;
    let mut learner = client.learner(1).await;
    learner.answer_right().await;
    assert_eq!(learner.assessment().await.score, Some(1.0));
}
