//! Audio that is kept, played and erased.

use std::path::{Path, PathBuf};
use std::process::Command;

use futures::TryStreamExt;
use meno_harness::{Backend, Learner, Meno, Stack, eventually, new_id};
use meno_proto::v1::records_service_client::RecordsServiceClient;
use meno_proto::v1::{
    EraseLearnerRequest, GetRecordingRequest, LinkRoomRecordingRequest, Move, ReportInterruptionRequest,
};
use tonic::{Code, Status};
use walkdir::WalkDir;

use super::server::{Mood, Server, audio, record, recording};
use super::{SUMS, begin, voice};
use crate::assert_refused;

on_both_backends!(audio_in_a_folder_is_linked_played_and_erased);

pub async fn serve_recording(mut command: Command, stack: &Stack, place: &str, records: bool) -> Meno {
    let tenants = stack.folder.path().join("tenants.yaml");
    std::fs::write(&tenants, format!("default: {{ record_audio: {records} }}")).unwrap();
    command.env("MENO_TENANTS", tenants);
    Meno::serve(command, &["--recordings", place]).await
}

async fn in_a_folder(backend: Backend, records: bool) -> (Server, Meno, PathBuf, Stack) {
    let (server, stack) = (Server::start().await, Stack::new(backend).await);
    let folder = stack.folder.path().join("audio");
    let meno = serve_recording(server.command(&stack), &stack, folder.to_str().unwrap(), records).await;
    (server, meno, folder, stack)
}

fn files(folder: &Path) -> usize {
    WalkDir::new(folder).into_iter().flatten().filter(|entry| entry.file_type().is_file()).count()
}

async fn play(learner: &Learner, name: &str) -> Result<(String, Vec<u8>), Status> {
    let request = GetRecordingRequest { session_id: learner.id(), name: name.into() };
    let pieces: Vec<_> = voice(&learner.client).get_recording(request).await?.into_inner().try_collect().await?;
    Ok((pieces[0].media_type.clone(), pieces.into_iter().flat_map(|piece| piece.data).collect()))
}

async fn link(learner: &Learner, file_name: &str) -> Result<(), Status> {
    let (request_id, session_id) = (new_id(), learner.id());
    let request =
        LinkRoomRecordingRequest { request_id, session_id, egress_id: "EG_1".into(), file_name: file_name.into() };
    voice(&learner.client).link_room_recording(request).await.map(drop)
}

async fn erase(learner: &Learner) {
    let request = EraseLearnerRequest { learner_id: learner.session.learner_id.clone() };
    RecordsServiceClient::new(learner.client.assessment.clone()).erase_learner(request).await.unwrap();
}

/// `folder` is where the store's objects end up as files.
pub async fn assert_linked_played_and_erased(meno: &Meno, folder: &Path) {
    let (mut learner, mut other) = (begin(&meno.client(), SUMS).await, begin(&meno.client(), SUMS).await);
    assert!(
        learner.session.recording_announced
            && learner.reply().spoken.starts_with("When you speak, your voice is recorded")
    );
    record(&mut learner, "Four").await;
    record(&mut other, "Four").await;
    let kept = learner.replay().await.exchanges.remove(1).hearing.unwrap().recording.unwrap();
    assert_eq!(play(&learner, &kept.name).await.unwrap(), ("audio/webm".into(), audio("Four")));
    assert_refused(play(&other, &kept.name).await, Code::NotFound, "RECORDING_NOT_FOUND");

    let shelf = folder.join("default").join(learner.id());
    let end_egress =
        |name| std::fs::create_dir_all(&shelf).and_then(|()| std::fs::write(shelf.join(name), vec![7; 5 << 20]));
    assert_refused(
        link(&learner, &format!("../{}/room.ogg", other.id())).await,
        Code::InvalidArgument,
        "INVALID_FIELD",
    );
    link(&learner, "room.ogg").await.unwrap();
    assert_refused(play(&learner, "room.ogg").await, Code::NotFound, "RECORDING_NOT_FOUND");
    end_egress("room.ogg").unwrap();
    let played = eventually("the Egress's file can be played", async || play(&learner, "room.ogg").await.ok()).await;
    assert!(played == ("audio/ogg".into(), vec![7; 5 << 20]));

    erase(&learner).await;
    assert_eq!(files(folder), 1, "only the other learner's is left");
    end_egress("late.ogg").unwrap();
    eventually("an Egress that ended after the erasure is removed", async || (files(folder) == 1).then_some(())).await;
}

async fn audio_in_a_folder_is_linked_played_and_erased(backend: Backend) {
    let (_server, meno, folder, _stack) = in_a_folder(backend, true).await;
    assert_linked_played_and_erased(&meno, &folder).await;
}

#[tokio::test]
async fn nothing_is_kept_unless_the_tenant_records_and_the_learner_has_been_told() {
    let (server, mut meno, folder, stack) = in_a_folder(Backend::Embedded, false).await;
    let mut learner = begin(&meno.client(), SUMS).await;
    record(&mut learner, "Repeat that please").await;
    assert_refused(link(&learner, "room.ogg").await, Code::PermissionDenied, "PERMISSION_DENIED");

    meno.process.crash();
    let meno = serve_recording(server.command(&stack), &stack, folder.to_str().unwrap(), true).await;
    learner.client = meno.client();
    assert_refused(link(&learner, "room.ogg").await, Code::PermissionDenied, "PERMISSION_DENIED");
    record(&mut learner, "Repeat that please").await;
    let over_it = ReportInterruptionRequest {
        request_id: new_id(),
        session_id: learner.id(),
        heard_text: "When".into(),
        ..Default::default()
    };
    voice(&learner.client).report_interruption(over_it).await.unwrap();
    record(&mut learner, "Repeat that please").await;
    assert_eq!((learner.reply().moves().next(), files(&folder)), (Some(Move::AnnounceRecording), 0));
    record(&mut learner, "Repeat that please").await;
    assert_eq!((learner.reply().moves().next(), files(&folder)), (Some(Move::Repeat), 1));
}

#[tokio::test]
async fn a_turn_that_is_refused_or_erased_on_its_way_leaves_no_audio() {
    let (server, meno, folder, _stack) = in_a_folder(Backend::Embedded, true).await;
    let (mut learner, mut voice) = (begin(&meno.client(), SUMS).await, voice(&meno.client()));
    let stale = recording(&learner, audio("Four"));
    learner.say("4").await;
    assert_refused(voice.submit_recording(stale).await, Code::Aborted, "STALE_SEQUENCE");
    assert_eq!(files(&folder), 0);

    server.mood.send_replace(Mood::Stalled);
    let meanwhile = async {
        eventually("the audio is kept", async || (files(&folder) == 1).then_some(())).await;
        erase(&learner).await;
        server.mood.send_replace(Mood::Well);
    };
    let (refused, ()) = tokio::join!(voice.submit_recording(recording(&learner, audio("I counted"))), meanwhile);
    assert_refused(refused, Code::NotFound, "SESSION_NOT_FOUND");
    assert_eq!(files(&folder), 0);
}
