//! What each release in `tests/released` stored still opens, and a program built on its API gets the same answers.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use futures::TryStreamExt;
use meno_harness::{Backend, Client, Learner, Meno, Stack, eventually, meno};
use meno_proto::v1::records_service_client::RecordsServiceClient;
use meno_proto::v1::{Action, ExportEventsRequest, ExportEventsResponse, ListSessionsRequest, Mode, Move};
use prost::Message;
use prost::bytes::{Buf, BufMut};
use prost_reflect::{DescriptorPool, DynamicMessage, MessageDescriptor};
use serde_json::Value;
use sqlx::{AssertSqlSafe, Connection, PgConnection};
use tempfile::TempDir;
use tonic::codec::{Codec, DecodeBuf, Decoder, EncodeBuf, Encoder};
use tonic::{Request, Status};

on_both_backends!(a_releases_database_opens_and_carries_on, a_releases_export_is_imported_and_carries_on);

async fn a_releases_database_opens_and_carries_on(backend: Backend) {
    for release in releases() {
        let mut stack = Stack::new(backend).await;
        let (store, command) = match backend {
            Backend::Embedded => (release.store("sqlite"), meno(&release.store("sqlite").join("data"))),
            Backend::Servers => {
                let dump = fs::read_to_string(release.store("postgres").join("dump.sql")).unwrap();
                let mut connection = PgConnection::connect(&stack.postgres().url()).await.unwrap();
                sqlx::raw_sql(AssertSqlSafe(dump)).execute(&mut connection).await.unwrap();
                (release.store("postgres"), stack.command())
            }
        };
        release.check(&store, command).await;
    }
}

async fn a_releases_export_is_imported_and_carries_on(backend: Backend) {
    for release in releases() {
        let (stack, store) = (Stack::new(backend).await, release.store("sqlite"));
        succeed(stack.command().arg("import").arg(store.join("export.meno")));
        release.check(&store, stack.command()).await;
    }
}

#[test]
fn a_releases_events_decode_with_nothing_lost() {
    for release in releases() {
        let descriptor = release.api.get_message_by_name("meno.v1.ExportEventsResponse").unwrap();
        for bytes in ["sqlite", "postgres"].into_iter().flat_map(|name| event_file(&release.store(name))) {
            let decoded = ExportEventsResponse::decode(bytes.as_slice()).unwrap();
            assert_eq!(seen_as(&descriptor, &decoded.encode_to_vec()), seen_as(&descriptor, &bytes));
            assert!(decoded.event.unwrap().body.is_some());
        }
    }
}

struct Release {
    version: String,
    api: DescriptorPool,
    unpacked: TempDir,
}

fn releases() -> Vec<Release> {
    let folders = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/released")).unwrap();
    let releases: Vec<_> = folders.map(|folder| Release::unpack(&folder.unwrap().path())).collect();
    assert!(!releases.is_empty(), "`make keep-release` keeps one");
    releases
}

impl Release {
    fn unpack(folder: &Path) -> Self {
        let unpacked = TempDir::new().unwrap();
        succeed(Command::new("tar").arg("-xzf").arg(folder.join("stores.tar.gz")).current_dir(unpacked.path()));
        let api = DescriptorPool::decode(fs::read(folder.join("api.binpb")).unwrap().as_slice()).unwrap();
        Self { version: folder.file_name().unwrap().to_string_lossy().into_owned(), api, unpacked }
    }

    fn store(&self, name: &str) -> PathBuf {
        self.unpacked.path().join(name)
    }

    /// Serves with `command`, whose database holds what the release put in `store`.
    async fn check(&self, store: &Path, command: Command) {
        let server = Meno::serve(command, &[]).await;
        let client = server.client();
        self.repeat_calls(store, &client).await;
        // This also shows that the repeated starts and turns stored nothing.
        self.compare_events(store, &client).await;
        finish_open_sessions(&client).await;
    }

    async fn repeat_calls(&self, store: &Path, client: &Client) {
        let calls: Vec<Value> = serde_json::from_slice(&fs::read(store.join("calls.json")).unwrap()).unwrap();
        assert!(calls.iter().any(|call| call["method"] == "meno.v1.SessionService/ReplaySession"));
        for call in &calls {
            let path = call["method"].as_str().unwrap();
            let (service, name) = path.split_once('/').unwrap();
            let service = self.api.get_service_by_name(service).unwrap();
            let method = service.methods().find(|method| method.name() == name).unwrap();
            let request = DynamicMessage::deserialize(method.input(), &call["request"]).unwrap().encode_to_vec();
            let recorded = DynamicMessage::deserialize(method.output(), &call["response"]).unwrap();

            let mut grpc = tonic::client::Grpc::new(client.channel.clone());
            grpc.ready().await.unwrap();
            let answer = grpc.unary(Request::new(request), format!("/{path}").parse().unwrap(), Raw).await;
            let asked = format!("{} {path} {}", self.version, call["request"]);
            let answer = answer.unwrap_or_else(|status| panic!("{asked}: {status}")).into_inner();
            assert_eq!(seen_as(&method.output(), &answer), serde_json::to_value(recorded).unwrap(), "{asked}");
        }
    }

    async fn compare_events(&self, store: &Path, client: &Client) {
        let decode = |bytes: &Vec<u8>| ExportEventsResponse::decode(bytes.as_slice()).unwrap();
        let recorded: Vec<_> = event_file(store).iter().map(decode).collect();
        let middle = recorded.len() / 2;
        for (cursor, expected) in [("", &recorded[..]), (recorded[middle].cursor.as_str(), &recorded[middle + 1..])] {
            let is_whole = |exported: &Vec<ExportEventsResponse>| exported.len() >= expected.len();
            let exported =
                eventually("the feed has every event", async || Some(export(client, cursor).await).filter(is_whole))
                    .await;
            assert_eq!(exported.len(), expected.len(), "{}", self.version);
            for (now, then) in exported.iter().zip(expected) {
                assert_eq!(now.event, then.event, "{}", self.version);
            }
        }
    }
}

async fn export(client: &Client, cursor: &str) -> Vec<ExportEventsResponse> {
    let request = ExportEventsRequest { cursor: cursor.into(), follow: false };
    let response = RecordsServiceClient::new(client.channel.clone()).export_events(request).await;
    response.unwrap().into_inner().try_collect().await.unwrap()
}

async fn finish_open_sessions(client: &Client) {
    let listed = client.sessions().list_sessions(ListSessionsRequest::default()).await.unwrap().into_inner();
    let mut modes = Vec::new();
    for session in listed.sessions.into_iter().filter(|session| session.prompt.is_some()) {
        let mode = session.mode();
        let mut learner = Learner { client: client.clone(), session, replies: Vec::new() };
        learner.replies = learner.replay().await.exchanges.into_iter().filter_map(|exchange| exchange.reply).collect();
        if mode == Mode::Proctor {
            let moves = learner.say("Animals get energy by eating plants or other animals.").await;
            assert!(moves.contains(&Move::Probe), "{moves:?}");
        } else {
            let moves = learner.answer_right().await;
            assert!(moves.contains(&Move::Confirm), "{moves:?}");
        }
        learner.press(Action::Finish).await;
        learner.assert_replays_exactly().await;
        assert!(learner.assessment().await.items[0].score.is_some_and(|score| score > 0.0), "{mode:?}");
        modes.push(mode);
    }
    modes.sort();
    assert_eq!(modes, [Mode::TeachMe, Mode::Practice, Mode::Proctor]);
}

/// Each `ExportEventsResponse`, still encoded.
fn event_file(store: &Path) -> Vec<Vec<u8>> {
    let file = fs::read(store.join("events.binpb")).unwrap();
    let (mut rest, mut messages) = (file.as_slice(), Vec::new());
    while !rest.is_empty() {
        let length = prost::decode_length_delimiter(&mut rest).unwrap();
        messages.push(rest.copy_to_bytes(length).to_vec());
    }
    assert!(!messages.is_empty());
    messages
}

/// What a release's program would read in `bytes`. JSON leaves out the fields that were added since.
fn seen_as(descriptor: &MessageDescriptor, bytes: &[u8]) -> Value {
    serde_json::to_value(DynamicMessage::decode(descriptor.clone(), bytes).unwrap()).unwrap()
}

fn succeed(command: &mut Command) {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
}

/// Passes messages as they are, so that this version's types play no part in a call.
struct Raw;

impl Codec for Raw {
    type Encode = Vec<u8>;
    type Decode = Vec<u8>;
    type Encoder = Self;
    type Decoder = Self;

    fn encoder(&mut self) -> Self {
        Self
    }

    fn decoder(&mut self) -> Self {
        Self
    }
}

impl Encoder for Raw {
    type Item = Vec<u8>;
    type Error = Status;

    fn encode(&mut self, item: Vec<u8>, buffer: &mut EncodeBuf<'_>) -> Result<(), Status> {
        buffer.put_slice(&item);
        Ok(())
    }
}

impl Decoder for Raw {
    type Item = Vec<u8>;
    type Error = Status;

    fn decode(&mut self, buffer: &mut DecodeBuf<'_>) -> Result<Option<Vec<u8>>, Status> {
        let length = buffer.remaining();
        Ok(Some(buffer.copy_to_bytes(length).to_vec()))
    }
}
