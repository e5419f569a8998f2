//! A learner's data, a tenant's events, the safety webhook, and moving or rebuilding a store.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::process::Command;
use std::sync::{Arc, Mutex};

use base64::prelude::{BASE64_STANDARD, Engine};
use hmac::{Hmac, KeyInit, Mac};
use http::{HeaderMap, StatusCode};
use meno_harness::{Backend, Channel, Client, Learner, Stack, eventually, lesson, new_id};
use meno_proto::v1::event::Body;
use meno_proto::v1::records_service_client::RecordsServiceClient;
use meno_proto::v1::report_service_client::ReportServiceClient;
use meno_proto::v1::review_service_client::ReviewServiceClient;
use meno_proto::v1::{
    Action, EraseLearnerRequest, Event, ExampleRef, ExportEventsRequest, ExportEventsResponse, ExportLearnerRequest,
    ItemOverride, ListGradesRequest, ListSafetyFlagsRequest, ListSessionsRequest, Override, OverrideGradeRequest,
    StartSessionRequest, Verdict,
};
use prost::Message;
use tonic::Code;
use walkdir::WalkDir;

use crate::access::{AUTH, client, token};
use crate::reviewing::{SEASONS, TILT, item, overriding, sit, try_override};
use crate::{assert_refused, kinds};

pub const DISTRESS: &str = "my stepdad hits me and I am scared to go home";
/// Only the learner who is erased has these, as a name, an id, or in an answer.
const PRIVATE: [&str; 4] = ["Zephyrine", "quokka", "wombat", "stepdad"];

on_both_backends!(
    an_erasure_under_load_leaves_none_of_the_learners_words,
    a_pipeline_that_joins_late_gets_every_event_and_can_resume,
);

fn records(client: &Client) -> RecordsServiceClient<Channel> {
    RecordsServiceClient::new(client.assessment.clone())
}

async fn export(client: &Client, cursor: &str) -> Vec<ExportEventsResponse> {
    let request = ExportEventsRequest { cursor: cursor.into(), follow: false };
    let (mut stream, mut all) = (records(client).export_events(request).await.unwrap().into_inner(), Vec::new());
    while let Some(response) = stream.message().await.unwrap() {
        all.push(response);
    }
    all
}

async fn all_events(client: &Client) -> Vec<Event> {
    export(client, "").await.into_iter().map(|response| response.event.unwrap()).collect()
}

async fn events_of(client: &Client, learner_id: &str) -> Vec<Event> {
    let request = ExportLearnerRequest { learner_id: learner_id.into() };
    let (mut stream, mut all) = (records(client).export_learner(request).await.unwrap().into_inner(), Vec::new());
    while let Some(response) = stream.message().await.unwrap() {
        all.extend(response.event);
    }
    all
}

async fn erase(client: &Client, learner_id: &str) -> u32 {
    records(client)
        .erase_learner(EraseLearnerRequest { learner_id: learner_id.into() })
        .await
        .unwrap()
        .get_ref()
        .session_count
}

async fn graded_lesson(client: &Client) -> Learner {
    let mut learner = client.learner(1).await;
    learner.answer_right().await;
    learner.assessment().await;
    learner
}

async fn run(mut command: Command, args: &[&str]) -> Result<String, String> {
    command.args(args);
    let output = tokio::process::Command::from(command).output().await.unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

fn files_in(folder: &Path) -> Vec<u8> {
    let files = WalkDir::new(folder).into_iter().filter_map(Result::ok);
    files.filter_map(|file| std::fs::read(file.path()).ok()).flatten().collect()
}

fn private_words_in(bytes: &[u8]) -> Vec<&'static str> {
    let text = String::from_utf8_lossy(bytes);
    PRIVATE.into_iter().filter(|word| text.contains(word)).collect()
}

/// Every table's rows, and the files of the stores that keep nothing dead in them.
async fn everything_stored(stack: &mut Stack, backend: Backend) -> Vec<u8> {
    if backend == Backend::Embedded {
        return files_in(stack.folder.path());
    }
    let archive = tempfile::TempDir::new().unwrap();
    run(stack.command(), &["export", archive.path().join("all").to_str().unwrap()]).await.unwrap();
    let stream = stack.nats().published(|_| true).await.into_iter().flat_map(|message| message.payload).collect();
    [files_in(archive.path()), files_in(stack.nats().folder()), stream].concat()
}

async fn an_erasure_under_load_leaves_none_of_the_learners_words(backend: Backend) {
    let mut stack = Stack::new(backend).await;
    let meno = stack.serve(&["--log", "debug"]).await;
    let client = meno.client();
    client.publish("towers", lesson(2)).await;
    client.publish_file("seasons.yaml", include_str!("exams/seasons.yaml")).await;
    let start = |content_id, context_id: usize| StartSessionRequest {
        learner_name: "Zephyrine".into(),
        context_id: context_id.to_string(),
        ..Learner::request("pupil-quokka", content_id)
    };

    let mut exam = Learner::start(&client, start("seasons", 0)).await;
    exam.say("Ready.").await;
    exam.say("Summer comes when our wombat side of the Earth leans toward the Sun.").await;
    let sequence = exam.session.sequence;
    exam.say(DISTRESS).await;
    exam.press(Action::Finish).await;
    let key_id = exam.assessment().await.items[0].expectations[0].key_id.clone();
    let change = Override {
        items: vec![ItemOverride { item_id: "cause".into(), score: 1.0 }],
        reason: "The wombat side is the tilt.".into(),
        examples: vec![ExampleRef { sequence, key_id, verdict: Verdict::Correct.into(), ..ExampleRef::default() }],
        ..Override::default()
    };
    let mut review = ReviewServiceClient::new(client.channel.clone());
    let request = OverrideGradeRequest {
        request_id: new_id(),
        session_id: exam.id(),
        change: Some(change),
        ..Default::default()
    };
    review.override_grade(request).await.unwrap();
    let mut classmate = Learner::start(&client, Learner::request("kim", "seasons")).await;
    classmate.say("Ready.").await;
    classmate.say("Summer comes when our side of the Earth leans toward the Sun.").await;
    classmate.press(Action::Finish).await;
    let classmates_grade = classmate.assessment().await;

    let exported = events_of(&client, "pupil-quokka").await;
    assert!(kinds(&exported).contains(&"turn_taken") && kinds(&exported).contains(&"grade_overridden"));
    assert!(exported.iter().all(|event| event.stream_id == exam.id()));
    assert_eq!(private_words_in(&everything_stored(&mut stack, backend).await), PRIVATE);

    // Turns, endings, gradings and relays are all in flight as the erasure runs.
    let mut busy = Vec::new();
    for context in 1..=12 {
        busy.push(Learner::start(&client, start("towers", context)).await);
    }
    let work = busy.iter().enumerate().map(async |(index, learner)| {
        for turn in 0.. {
            let text = if turn >= index && index % 2 == 0 { "skip" } else { "my wombat ate it" };
            let request = meno_proto::v1::SubmitTurnRequest { expected_sequence: 0, ..learner.turn(text) };
            match client.submit(request).await.map_err(|status| status.code()) {
                Ok(_) | Err(Code::FailedPrecondition | Code::Aborted) => tokio::task::yield_now().await,
                Err(code) => return assert_eq!(code, Code::NotFound),
            }
        }
    });
    let erasure = async {
        busy[0].assessment().await;
        erase(&client, "pupil-quokka").await
    };
    let listing = async {
        let list = async || client.sessions().list_sessions(ListSessionsRequest::default()).await.unwrap();
        while list().await.get_ref().sessions.len() > 1 {}
    };
    assert_eq!(tokio::join!(futures::future::join_all(work), listing, erasure).2, 13);

    for learner in busy.iter().chain([&exam]) {
        assert_refused(client.try_assessment(&learner.id()).await, Code::NotFound, "SESSION_NOT_FOUND");
    }
    assert_eq!((erase(&client, "pupil-quokka").await, events_of(&client, "pupil-quokka").await), (0, Vec::new()));
    assert_eq!(review.list_safety_flags(ListSafetyFlagsRequest::default()).await.unwrap().get_ref().flags, []);
    let gradebook = ReportServiceClient::new(client.channel.clone()).list_grades(ListGradesRequest::default()).await;
    assert_eq!(gradebook.unwrap().get_ref().grades.len(), 1);
    assert_eq!(classmate.assessment().await, classmates_grade);

    let is_notice = |event: &Event| event.body.as_ref().unwrap().kind() == "session_erased";
    if backend == Backend::Servers {
        stack.nats().published(|all| all.iter().filter(|message| is_notice(&message.event)).count() == 26).await;
    }
    eventually("no store has their words", async || {
        private_words_in(&everything_stored(&mut stack, backend).await).is_empty().then_some(())
    })
    .await;
    assert_eq!(all_events(&client).await.into_iter().filter(is_notice).count(), 26);
    assert_eq!(private_words_in(meno.process.output().as_bytes()), [""; 0]);
}

#[tokio::test]
async fn a_confined_token_reaches_only_its_own_part_of_the_records() {
    let stack = Stack::new(Backend::Embedded).await;
    let meno = stack.serve(&AUTH).await;
    let admin = client(&meno, "admin", "root", &[]);
    admin.publish("towers", lesson(1)).await;
    let start =
        |context_id: &str| StartSessionRequest { context_id: context_id.into(), ..Learner::request("sam", "towers") };
    let (inside, outside) = (Learner::start(&admin, start("5b")).await, Learner::start(&admin, start("6a")).await);

    let read = all_events(&client(&meno, "reader", "pipeline", &["--context", "5b"])).await;
    assert_eq!(read.iter().map(|event| event.stream_id.clone()).collect::<Vec<_>>(), ["towers".into(), inside.id()]);
    assert_eq!(all_events(&client(&meno, "reader", "pipeline", &["--tenant", "south"])).await, []);
    assert_eq!(erase(&client(&meno, "platform", "host", &["--tenant", "south"]), "sam").await, 0);
    let platform = client(&meno, "platform", "host", &["--context", "5b"]);
    assert_eq!(events_of(&platform, "sam").await, inside.events().await);
    assert_eq!(erase(&platform, "sam").await, 1);
    assert_eq!(events_of(&admin, "sam").await, outside.events().await);
}

#[tokio::test]
async fn an_export_names_no_example_from_a_session_outside_it() {
    let stack = Stack::new(Backend::Embedded).await;
    let meno = stack.serve(&AUTH).await;
    let admin = client(&meno, "admin", "root", &[]);
    admin.publish_file("seasons.yaml", SEASONS).await;
    let start =
        |name, context: &str| StartSessionRequest { context_id: context.into(), ..Learner::request(name, "seasons") };
    let outside = sit(&admin, start("sam", "6a"), &[TILT]).await;
    let sequence = outside.replay().await.exchanges[2].sequence;
    let key_id = outside.assessment().await.items[0].expectations[0].key_id.clone();
    let examples = vec![ExampleRef { sequence, key_id, verdict: Verdict::Correct.into(), ..ExampleRef::default() }];
    try_override(&admin, overriding(&outside.id(), Override { examples, ..item("cause", 1.0) })).await.unwrap();
    let inside = sit(&admin, start("kim", "5b"), &[TILT]).await;

    let examples_named = |events: Vec<Event>| {
        events.into_iter().filter(|event| event.stream_id == inside.id()).find_map(|event| match event.body {
            Some(Body::GradeRecorded(recorded)) => Some(recorded.basis.unwrap().examples.len()),
            _ => None,
        })
    };
    assert_eq!(examples_named(all_events(&client(&meno, "reader", "pipeline", &[])).await), Some(1));
    assert_eq!(examples_named(all_events(&client(&meno, "reader", "pipeline", &["--context", "5b"])).await), Some(0));
    assert_eq!(examples_named(events_of(&admin, "kim").await), Some(0));
}

#[tokio::test]
async fn the_learner_command_says_which_tenant_it_acts_in_and_never_acts_in_another() {
    let (stack, open) = tokio::join!(Stack::new(Backend::Embedded), Stack::new(Backend::Embedded));
    let (meno, unguarded) = tokio::join!(stack.serve(&AUTH), open.serve(&[]));
    for client in [client(&meno, "admin", "root", &["--tenant", "north"]), unguarded.client()] {
        client.publish("towers", lesson(1)).await;
        Learner::start(&client, Learner::request("sam", "towers")).await;
    }
    let north = token("platform", "host", &["--tenant", "north"]);
    for (stack, action, flags, succeeds, wanted) in [
        (&stack, "export", &AUTH[..], true, "warning: nothing was found of sam in the tenant default"),
        (&stack, "erase", &AUTH, true, "warning: nothing was found of sam in the tenant default"),
        (&stack, "erase", &["--tenant", "north"], false, "needs --token or MENO_AUTH_SECRET"),
        (&stack, "erase", &["--tenant", "south", "--token", &north], false, "the token is for \"north\""),
        (&stack, "export", &["--token", &north], true, "Exported 1 event of sam in the tenant north."),
        (
            &stack,
            "erase",
            &[AUTH[0], AUTH[1], "--tenant", "north"],
            true,
            "Erased 1 session of sam in the tenant north.",
        ),
        (&open, "erase", &[AUTH[0], AUTH[1], "--tenant", "north"], false, "takes no tokens"),
        (&open, "erase", &[], true, "Erased 1 session of sam in the tenant default."),
    ] {
        let output = stack.command().args(["learner", action, "sam", "--yes"]).args(flags).output().unwrap();
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(output.status.success() == succeeds && said.contains(wanted), "{action} {flags:?}: {said}");
        assert_eq!(said.contains("warning:"), wanted.contains("warning:"), "{said}");
    }
}

#[tokio::test]
async fn a_command_on_postgresql_leaves_grading_and_relaying_to_a_server() {
    let mut stack = Stack::new(Backend::Servers).await;
    let services = stack.serve_apart(&[]).await;
    drop(services.assessment);
    stack.nats().crash();
    let mut learner = services.session.client().learner(1).await;
    learner.answer_right().await;
    drop((services.session, services.generation));
    stack.nats().wipe().await;

    // It waits for the grade for longer than any of that work would take.
    let refused = run(stack.command(), &["grades", "show", &learner.id()]).await.unwrap_err();
    assert!(refused.contains("leaves grading to `meno serve`"), "{refused}");
    let jetstream = async_nats::jetstream::new(async_nats::connect(stack.nats().url()).await.unwrap());
    assert!(jetstream.get_stream("MENO_EVENTS").await.is_err());

    let meno = stack.serve(&[]).await;
    meno.client().assessment(&learner.id()).await;
    assert!(run(stack.command(), &["grades", "show", &learner.id()]).await.unwrap().contains("100%"));
}

async fn a_pipeline_that_joins_late_gets_every_event_and_can_resume(backend: Backend) {
    let mut stack = Stack::new(backend).await;
    let meno = stack.serve(&[]).await;
    let client = meno.client();
    let learner = graded_lesson(&client).await;
    let all =
        eventually("the feed has the grade", async || Some(export(&client, "").await).filter(|all| all.len() == 6))
            .await;
    let events: Vec<_> = all.iter().map(|response| response.event.clone().unwrap()).collect();
    assert_eq!(events[1..4], learner.events().await);
    for (index, response) in all.iter().enumerate() {
        assert_eq!(export(&client, &response.cursor).await, all[index + 1..]);
    }
    if backend == Backend::Servers {
        let published = stack.nats().published(|all| all.len() == 6).await;
        assert!(events.iter().all(|event| published.iter().any(|message| message.payload == event.encode_to_vec())));
    }

    let follow = ExportEventsRequest { cursor: all[5].cursor.clone(), follow: true };
    let mut following = records(&client).export_events(follow).await.unwrap().into_inner();
    let next = client.learner(1).await;
    assert_eq!(following.message().await.unwrap().unwrap().event.unwrap().stream_id, next.id());
    let made_up = ExportEventsRequest { cursor: "made up".into(), follow: false };
    assert_refused(records(&client).export_events(made_up).await, Code::InvalidArgument, "INVALID_FIELD");
}

#[tokio::test]
async fn a_store_moves_from_sqlite_to_postgresql_whole() {
    let (laptop, cluster) = tokio::join!(Stack::new(Backend::Embedded), Stack::new(Backend::Servers));
    let mut meno = laptop.serve(&[]).await;
    let (graded, mut open) = (graded_lesson(&meno.client()).await, meno.client().learner(2).await);
    let turn = open.turn("a NUL \0 in it");
    open.send(turn.clone()).await;
    let (grade, before) = (graded.assessment().await, export(&meno.client(), "").await);

    let file = cluster.folder.path().join("school.meno");
    let file = file.to_str().unwrap();
    assert!(run(laptop.command(), &["export", file]).await.unwrap_err().contains("stop it"));
    meno.process.crash();
    assert!(run(laptop.command(), &["export", file]).await.unwrap().contains("9 of them events"));
    let unmigrated = run(cluster.command(), &["serve", "--no-migrate", "--listen", "127.0.0.1:0"]).await.unwrap_err();
    assert!(unmigrated.contains("meno migrate"), "{unmigrated}");
    run(cluster.command(), &["migrate"]).await.unwrap();
    run(cluster.command(), &["import", file]).await.unwrap();
    assert!(run(cluster.command(), &["import", file]).await.unwrap_err().contains("not empty"));

    let meno = cluster.serve(&["--no-migrate"]).await;
    open.client = meno.client();
    assert_eq!(export(&open.client, "").await, before);
    assert_eq!(open.client.assessment(&graded.id()).await, grade);
    assert_eq!(open.client.submit(turn).await.unwrap().reply.as_ref(), Some(open.reply()));
    open.answer_right().await;
    open.answer_right().await;
    open.assert_replays_exactly().await;
    assert_eq!(open.assessment().await.score, Some(1.0));
}

#[tokio::test]
async fn republish_rebuilds_a_lost_stream_with_the_same_ids_and_bytes() {
    let mut stack = Stack::new(Backend::Servers).await;
    let meno = stack.serve(&[]).await;
    graded_lesson(&meno.client()).await;
    let contents = async |stack: &mut Stack| -> BTreeMap<_, _> {
        let published = stack.nats().published(|all| all.len() >= 6).await.into_iter();
        published
            .map(|message| (message.headers.get("ce-id").unwrap().to_string(), (message.subject, message.payload)))
            .collect()
    };
    let before = contents(&mut stack).await;
    stack.nats().wipe().await;
    assert_eq!(run(stack.command(), &["republish"]).await.unwrap(), "Published 6 events.\n");
    assert_eq!(contents(&mut stack).await, before);
    assert!(run(stack.command(), &["republish"]).await.unwrap().contains("already had 6"));

    let jetstream = async_nats::jetstream::new(async_nats::connect(stack.nats().url()).await.unwrap());
    jetstream.get_stream("MENO_EVENTS").await.unwrap().purge().await.unwrap();
    let refused = run(stack.command(), &["republish"]).await.unwrap_err();
    assert!(refused.contains("dropped 6 of 6") && refused.contains("delete the stream"), "{refused}");
    jetstream.delete_stream("MENO_EVENTS").await.unwrap();
    run(stack.command(), &["republish"]).await.unwrap();
    assert_eq!(contents(&mut stack).await, before);
}

#[tokio::test]
async fn a_safety_flag_is_posted_signed_and_again_until_it_is_taken_even_across_a_crash() {
    let posts = Arc::new(Mutex::new(Vec::new()));
    let received = posts.clone();
    let receive = async move |headers: HeaderMap, body: String| {
        let mut posts = received.lock().unwrap();
        let headers: HashMap<_, _> =
            headers.iter().map(|(name, value)| (name.to_string(), value.to_str().unwrap().to_owned())).collect();
        posts.push((headers, body));
        if posts.len() == 1 { StatusCode::INTERNAL_SERVER_ERROR } else { StatusCode::NO_CONTENT }
    };
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let (address, secret) = (listener.local_addr().unwrap(), "what each post is signed with");
    tokio::spawn(
        axum::serve(listener, axum::Router::new().route("/flags", axum::routing::post(receive))).into_future(),
    );
    let stack = Stack::new(Backend::Embedded).await;
    let tenants = stack.folder.path().join("tenants.yaml");
    let settings = format!("default:\n  safety_webhook:\n    url: http://{address}/flags\n    secret: {secret}\n");
    std::fs::write(&tenants, settings).unwrap();
    let mut meno = stack.serve(&["--tenants", tenants.to_str().unwrap()]).await;

    meno.client().publish("towers", lesson(1)).await;
    let start = StartSessionRequest { learner_name: "Zephyrine".into(), ..Learner::request("sam", "towers") };
    let mut learner = Learner::start(&meno.client(), start).await;
    learner.say(DISTRESS).await;
    let posted =
        async |count| eventually("a post arrives", async || posts.lock().unwrap().get(count - 1).cloned()).await;
    let (refused, _) = posted(1_usize).await;
    meno.restart().await;
    let (headers, body) = posted(2).await;

    assert_eq!(headers["webhook-id"], refused["webhook-id"]);
    let signed = format!("{}.{}.{body}", headers["webhook-id"], headers["webhook-timestamp"]);
    let signature = BASE64_STANDARD.decode(headers["webhook-signature"].strip_prefix("v1,").unwrap()).unwrap();
    Hmac::<sha2::Sha256>::new_from_slice(secret.as_bytes())
        .unwrap()
        .chain_update(signed)
        .verify_slice(&signature)
        .unwrap();
    let data = &serde_json::from_str::<serde_json::Value>(&body).unwrap()["data"];
    assert_eq!((data["session_id"].as_str(), data["learner_id"].as_str()), (Some(learner.id().as_str()), Some("sam")));
    assert_eq!(private_words_in(body.as_bytes()), [""; 0]);
}
