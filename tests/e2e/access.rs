//! Tokens, roles and tenants.

use std::collections::BTreeSet;
use std::time::Duration;

use clap::Parser;
use meno_harness::{Backend, Client, Learner, Meno, Stack, lesson, new_id};
use meno_proto::v1::{
    Action, CloseSessionRequest, GetSessionRequest, ListEventsRequest, ListMessagesRequest, ListSessionsRequest,
    ReplaySessionRequest, StartSessionRequest,
};
use meno_runtime::{Caller, Role};
use meno_transport::AuthArgs;
use tonic::{Code, Request, Status};
use tonic_health::pb::HealthCheckRequest;
use tonic_health::pb::health_client::HealthClient;
use walkdir::WalkDir;

use crate::assert_refused;

pub const AUTH: [&str; 4] =
    ["--auth-secret", "what users' tokens are signed with", "--service-secret", "what the services' are signed with"];
const SEASONS: &str = include_str!("exams/seasons.yaml");

/// Who besides an admin may make each public call: an instructor, a platform, a learner or a reader.
const PUBLIC: &str = "
    AssessmentService/AppealGrade          - p l -
    AssessmentService/GetAssessment        i p l -
    CallerService/GetCaller                i p l r
    ContentService/GetContent              i - - -
    ContentService/ListContent             i p l -
    ContentService/ListContentVersions     i p l -
    ContentService/PublishContent          i p - -
    EventService/ListEvents                i - - r
    EventService/WatchEvents               i - - r
    QuestionBankService/GetBankProgress    i p - -
    QuestionBankService/ListQuestions      i - - -
    QuestionBankService/RejectQuestion     i - - -
    QuestionBankService/ReplaceQuestion    i - - -
    QuestionBankService/RestoreQuestion    i - - -
    RecordsService/EraseLearner            - p - -
    RecordsService/ExportEvents            - - - r
    RecordsService/ExportLearner           - p - -
    ReportService/ExportReport             i - - -
    ReportService/ListGrades               i p l -
    ReportService/ListItemStatistics       i - - -
    ReportService/ListMastery              i - - -
    ReportService/ListMisconceptions       i - - -
    ReportService/RebuildReports           - - - -
    ReviewService/AcknowledgeSafetyFlag    i - - -
    ReviewService/AnnotateGrade            i - - -
    ReviewService/GetRegrade               i - - -
    ReviewService/ListDisputes             i - - -
    ReviewService/ListGradingFailures      i - - -
    ReviewService/ListRegradeResults       i - - -
    ReviewService/ListRegrades             i - - -
    ReviewService/ListReviewQueue          i - - -
    ReviewService/ListSafetyFlags          i - - -
    ReviewService/OverrideGrade            i - - -
    ReviewService/ReleaseGrades            i - - -
    ReviewService/ResolveAppeal            i - - -
    ReviewService/RetryGrading             i - - -
    ReviewService/StartRegrade             i - - -
    SessionService/CloseSession            i p - -
    SessionService/GetSession              i p l -
    SessionService/ListMessages            i p l -
    SessionService/ListSessions            i p l -
    SessionService/ReplaySession           i - - -
    SessionService/StartSession            i p l -
    SessionService/SubmitTurn              i p l -
    UsageService/GetUsage                  - - - -
    VerificationService/Verify             - p - -
    VoiceService/CreateRoomToken           i p l -
    VoiceService/GetRecording              i - - -
    VoiceService/GetSpokenReply            i p l -
    VoiceService/GetVoiceSettings          i p l -
    VoiceService/LinkRoomRecording         i p l -
    VoiceService/ReportInterruption        i p l -
    VoiceService/ReportSilence             i p l -
    VoiceService/SubmitRecording           i p l -";

on_both_backends!(tenants_with_the_same_ids_share_nothing);

/// As `meno token` mints it.
pub fn client(meno: &Meno, role: &str, sub: &str, claims: &[&str]) -> Client {
    Client::with_token(&meno.url(), &token(role, sub, claims))
}

pub fn token(role: &str, sub: &str, claims: &[&str]) -> String {
    let mut mint = meno_harness::meno("unused".as_ref());
    let minted = mint.args(["token", "--role", role, "--sub", sub]).args(claims).args(AUTH).output().unwrap();
    assert!(minted.status.success(), "{minted:?}");
    String::from_utf8(minted.stdout).unwrap().trim().to_owned()
}

fn service_token() -> String {
    #[derive(Parser)]
    struct Flags {
        #[command(flatten)]
        auth: AuthArgs,
    }
    let secret = Flags::parse_from(["meno"].into_iter().chain(AUTH)).auth.service_secret().unwrap().unwrap();
    secret.sign(&Caller::new("meno", Role::Service, "test"), Duration::from_mins(5)).unwrap()
}

/// Every call in `proto/`, public and internal.
fn paths() -> BTreeSet<String> {
    let files = WalkDir::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../proto/meno")).into_iter().map(Result::unwrap);
    let (mut paths, mut package, mut service) = (BTreeSet::new(), String::new(), String::new());
    for file in files.filter(|file| file.file_type().is_file()) {
        for line in std::fs::read_to_string(file.path()).unwrap().lines() {
            match line.trim().split([' ', ';', '(']).collect::<Vec<_>>()[..] {
                ["package", name, ..] => package = name.into(),
                ["service", name, ..] => service = name.into(),
                ["rpc", name, ..] => drop(paths.insert(format!("/{package}.{service}/{name}"))),
                _ => {}
            }
        }
    }
    paths
}

/// Sends an empty request.
async fn call(client: Client, path: &str) -> Code {
    let mut grpc = tonic::client::Grpc::new(client.channel);
    grpc.ready().await.unwrap();
    let codec = tonic_prost::ProstCodec::<(), ()>::default();
    grpc.server_streaming(Request::new(()), path.parse().unwrap(), codec)
        .await
        .err()
        .as_ref()
        .map_or(Code::Ok, Status::code)
}

#[tokio::test]
async fn each_role_may_make_exactly_its_own_calls() {
    let stack = Stack::new(Backend::Servers).await;
    let services = stack.serve_apart(&AUTH).await;
    let urls = [&services.session, &services.verification, &services.generation, &services.assessment].map(Meno::url);
    let roles = ["admin", "instructor", "platform", "learner", "reader"];
    let tokens: Vec<_> = roles
        .map(|role| (role, token(role, "someone", &[])))
        .into_iter()
        .chain([("service", service_token())])
        .collect();

    let rows = || PUBLIC.trim().lines().map(|row| row.trim().split_once(' ').unwrap());
    let listed: BTreeSet<_> = rows().map(|(call, _)| format!("/meno.v1.{call}")).collect();
    let (internal, public): (BTreeSet<_>, _) =
        paths().into_iter().partition(|path| path.starts_with("/meno.internal."));
    assert_eq!(listed, public, "every public call has a row");

    let public = rows().map(|(call, roles)| (format!("/meno.v1.{call}"), format!("a {roles}")));
    for (path, allowed) in public.chain(internal.into_iter().map(|path| (path, "s".into()))) {
        for (role, token) in &tokens {
            let mut codes = Vec::new();
            for url in &urls {
                codes.push(call(Client::with_token(url, token), &path).await);
            }
            if allowed.contains(&role[..1]) {
                codes.retain(|&code| code != Code::Unimplemented);
                let is_taken =
                    matches!(codes[..], [code] if ![Code::PermissionDenied, Code::Unauthenticated].contains(&code));
                assert!(is_taken, "one service takes {path} from {role}: {codes:?}");
            } else {
                assert_eq!(codes, [Code::PermissionDenied; 4], "{path} from {role}");
            }
        }
        for url in &urls {
            assert_eq!(call(Client::new(url), &path).await, Code::Unauthenticated, "{path}");
            assert_eq!(call(Client::with_token(url, "not.a.token"), &path).await, Code::Unauthenticated, "{path}");
        }
    }

    let anyone = Client::new(&urls[0]);
    HealthClient::new(anyone.channel.clone()).check(HealthCheckRequest::default()).await.unwrap();
    assert_eq!(call(anyone, "/grpc.reflection.v1.ServerReflection/ServerReflectionInfo").await, Code::Ok);

    let admin = client(&services.session, "admin", "root", &[]);
    let mut learner = admin.learner(1).await;
    learner.answer_right().await;
    assert_eq!(client(&services.assessment, "admin", "root", &[]).assessment(&learner.id()).await.score, Some(1.0));
}

async fn assert_unknown(stranger: &Client, learner: &Learner, repeat: meno_proto::v1::SubmitTurnRequest) {
    let (session_id, mut sessions) = (learner.id(), stranger.sessions());
    let get = GetSessionRequest { session_id: session_id.clone() };
    let messages = ListMessagesRequest { session_id: session_id.clone(), ..Default::default() };
    assert_refused(sessions.get_session(get).await, Code::NotFound, "SESSION_NOT_FOUND");
    assert_refused(sessions.list_messages(messages).await, Code::NotFound, "SESSION_NOT_FOUND");
    assert_refused(stranger.submit(repeat).await, Code::NotFound, "SESSION_NOT_FOUND");
    assert_refused(stranger.submit(learner.turn("A")).await, Code::NotFound, "SESSION_NOT_FOUND");
    assert_refused(stranger.try_assessment(&session_id).await, Code::NotFound, "SESSION_NOT_FOUND");
    assert_eq!(sessions.list_sessions(ListSessionsRequest::default()).await.unwrap().into_inner().sessions, []);
}

#[tokio::test]
async fn a_session_does_not_exist_for_anyone_whose_token_is_not_for_it() {
    let stack = Stack::new(Backend::Embedded).await;
    let meno = stack.serve(&AUTH).await;
    client(&meno, "platform", "host", &[]).publish("towers", lesson(2)).await;
    let sam = client(&meno, "learner", "sam", &["--context", "5b"]);
    let mut learner = Learner::start(&sam, Learner::request("", "towers")).await;
    assert_eq!((learner.session.learner_id.as_str(), learner.session.context_id.as_str()), ("sam", "5b"));
    let first = learner.turn("hint");
    learner.send(first.clone()).await;

    let strangers = [
        client(&meno, "learner", "kim", &["--context", "5b"]),
        client(&meno, "learner", "sam", &["--context", "6a"]),
        client(&meno, "learner", "sam", &["--context", "5b", "--tenant", "south"]),
        client(&meno, "platform", "host", &["--content", "other"]),
        client(&meno, "instructor", "teacher", &["--context", "6a"]),
        client(&meno, "admin", "root", &["--tenant", "south"]),
    ];
    for stranger in &strangers {
        assert_unknown(stranger, &learner, first.clone()).await;
    }
    learner.press(Action::Finish).await;
    learner.assessment().await;
    for stranger in &strangers {
        assert_unknown(stranger, &learner, first.clone()).await;
    }
    for staff in &strangers[4..] {
        let session_id = learner.id();
        let replay = ReplaySessionRequest { session_id: session_id.clone(), ..Default::default() };
        let events = ListEventsRequest { session_id: session_id.clone(), ..Default::default() };
        let close = CloseSessionRequest { request_id: new_id(), session_id };
        assert_refused(staff.sessions().replay_session(replay).await, Code::NotFound, "SESSION_NOT_FOUND");
        assert_refused(staff.events().list_events(events).await, Code::NotFound, "SESSION_NOT_FOUND");
        assert_refused(staff.sessions().close_session(close).await, Code::NotFound, "SESSION_NOT_FOUND");
    }
}

#[tokio::test]
async fn a_learner_cannot_make_an_exam_easier_or_sit_it_again() {
    let stack = Stack::new(Backend::Embedded).await;
    let meno = stack.serve(&AUTH).await;
    let platform = client(&meno, "platform", "host", &[]);
    platform.publish_file("seasons.yaml", SEASONS).await;
    let start = || Learner::request("sam", "seasons");
    let unnamed = client(&meno, "learner", "sam", &[]).start(start()).await;
    assert_refused(unnamed, Code::PermissionDenied, "PERMISSION_DENIED");

    let sam = client(&meno, "learner", "sam", &["--content", "seasons"]);
    for request in [
        Learner::request("kim", "seasons"),
        Learner::request("sam", "other"),
        StartSessionRequest { context_id: "another try".into(), ..start() },
        StartSessionRequest { content_version: 1, ..start() },
        StartSessionRequest { time_factor: 2.0, ..start() },
        StartSessionRequest { preview: true, ..start() },
    ] {
        assert_refused(sam.start(request).await, Code::PermissionDenied, "PERMISSION_DENIED");
    }

    let mut learner = Learner::start(&sam, start()).await;
    let restart = || StartSessionRequest { restart: true, ..start() };
    assert_refused(sam.start(restart()).await, Code::FailedPrecondition, "NO_SITTINGS_LEFT");
    learner.press(Action::Finish).await;
    platform.sessions().get_session(GetSessionRequest { session_id: learner.id() }).await.unwrap();
    client(&meno, "instructor", "teacher", &[]).assessment(&learner.id()).await;
    for reader in [&sam, &platform] {
        assert_refused(reader.try_assessment(&learner.id()).await, Code::NotFound, "GRADE_NOT_RELEASED");
    }
    assert_eq!(platform.start(restart()).await.unwrap().session.unwrap().sitting, 2);
}

#[tokio::test]
async fn an_instructor_only_previews_and_never_speaks_for_a_learner() {
    let stack = Stack::new(Backend::Embedded).await;
    let meno = stack.serve(&AUTH).await;
    let (teacher, sam) = (client(&meno, "instructor", "teacher", &[]), client(&meno, "learner", "sam", &[]));
    teacher.publish("towers", lesson(2)).await;
    let real = Learner::start(&sam, Learner::request("sam", "towers")).await;
    assert_refused(teacher.submit(real.turn("A")).await, Code::PermissionDenied, "PERMISSION_DENIED");

    let mut preview = Learner::start(&teacher, StartSessionRequest { restart: true, ..real.again() }).await;
    preview.answer_right().await;
    assert!(preview.session.preview && preview.session.sitting == 1);
    assert_eq!(preview.events().await[1].actor.as_ref().map(|actor| actor.role.as_str()), Some("instructor"));
    let listed = sam.sessions().list_sessions(ListSessionsRequest::default()).await.unwrap().into_inner();
    assert_eq!(listed.sessions, [real.session]);
    assert_refused(sam.submit(preview.turn("A")).await, Code::NotFound, "SESSION_NOT_FOUND");
    preview.answer_right().await;
    preview.assessment().await;
    assert_refused(sam.try_assessment(&preview.id()).await, Code::NotFound, "SESSION_NOT_FOUND");
}

async fn tenants_with_the_same_ids_share_nothing(backend: Backend) {
    let stack = Stack::new(backend).await;
    let meno = stack.serve(&AUTH).await;
    let start = Learner::request("sam", "towers");
    for (tenant, chunks) in [("north", 1), ("south", 2)] {
        let admin = client(&meno, "admin", "root", &["--tenant", tenant]);
        assert_refused(admin.start(start.clone()).await, Code::NotFound, "CONTENT_NOT_FOUND");
        assert_eq!(admin.publish("towers", lesson(chunks)).await.version, 1);
        let mut learner = Learner::start(&admin, start.clone()).await;
        assert_eq!((learner.session.item_count as usize, learner.session.sitting), (chunks, 1));
        let turn = learner.turn(&learner.right_answer().await);
        learner.send(meno_proto::v1::SubmitTurnRequest { request_id: "the same".into(), ..turn }).await;
        learner.close().await;

        assert!(learner.events().await.iter().all(|event| event.tenant_id == tenant));
        assert_eq!(learner.assessment().await.items.len(), chunks);
        let listed = admin.sessions().list_sessions(ListSessionsRequest::default()).await.unwrap().into_inner();
        assert_eq!(listed.sessions, [learner.session]);
    }
}
