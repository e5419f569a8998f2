//! Publishing.

use futures::future::join_all;
use meno_harness::{Backend, Learner, Stack, lesson};
use meno_proto::v1::content_service_client::ContentServiceClient;
use meno_proto::v1::item_outline::Kind;
use meno_proto::v1::{
    GetContentRequest, ListContentRequest, ListContentVersionsRequest, PublishContentRequest, StartSessionRequest,
};
use tonic::Code;
use tonic_types::StatusExt;

use crate::access::{AUTH, client};
use crate::assert_refused;

on_both_backends!(
    a_version_never_changes_and_a_session_keeps_its_own,
    publishes_that_race_each_get_a_version,
    each_role_is_shown_the_content_that_it_may_use
);

fn request(source: impl Into<Vec<u8>>) -> PublishContentRequest {
    PublishContentRequest {
        content_id: "towers".into(),
        file_name: "towers.md".into(),
        source: source.into(),
        ..Default::default()
    }
}

async fn a_version_never_changes_and_a_session_keeps_its_own(backend: Backend) {
    let stack = Stack::new(backend).await;
    let mut meno = stack.serve(&[]).await;
    let first = meno.client().publish("towers", lesson(2)).await;
    let early = Learner::start(&meno.client(), Learner::request("early", "towers")).await;
    meno.restart().await;

    let client = meno.client();
    assert_eq!(client.publish("towers", lesson(2)).await, first);
    let trial = client.try_publish(PublishContentRequest { validate_only: true, ..request(lesson(4)) }).await.unwrap();
    assert_eq!(trial.content.unwrap().items.len(), 4);
    let second = client.publish("towers", lesson(3)).await;
    assert_eq!((first.version, second.version, &second.items[..2]), (1, 2, &first.items[..]));

    let version_of = async |request| {
        let session = client.start(request).await.unwrap().session.unwrap();
        (session.content_version, session.item_count)
    };
    assert_eq!(version_of(early.again()).await, (1, 2));
    assert_eq!(version_of(Learner::request("late", "towers")).await, (2, 3));
    assert_eq!(
        version_of(StartSessionRequest { content_version: 1, ..Learner::request("pinned", "towers") }).await,
        (1, 2)
    );
    let other = StartSessionRequest { content_version: 2, ..early.again() };
    assert_refused(client.start(other.clone()).await, Code::FailedPrecondition, "VERSION_MISMATCH");
    assert_eq!(version_of(StartSessionRequest { restart: true, ..other }).await, (2, 3));
}

async fn publishes_that_race_each_get_a_version(backend: Backend) {
    let stack = Stack::new(backend).await;
    let meno = stack.serve(&[]).await;
    let client = meno.client();
    let same = join_all((0..4).map(|_| client.publish("towers", lesson(1)))).await;
    assert!(same.iter().all(|content| content.version == 1));
    let different = join_all((2..6).map(|chunks| client.publish("towers", lesson(chunks)))).await;
    let mut versions: Vec<_> = different.iter().map(|content| content.version).collect();
    versions.sort_unstable();
    assert_eq!(versions, [2, 3, 4, 5]);
}

#[tokio::test]
async fn a_file_as_people_save_it_is_the_same_version_as_a_clean_one() {
    let stack = Stack::new(Backend::Embedded).await;
    let meno = stack.serve(&[]).await;
    let clean = lesson(2).replace("harbour", "café");
    let content = meno.client().publish("towers", clean.clone()).await;
    let windows = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    for saved in [
        windows.clone().into_bytes(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        clean.chars().map(|character| u8::try_from(character).unwrap()).collect(),
    ] {
        assert_eq!(meno.client().publish("towers", saved).await, content);
    }
}

#[tokio::test]
async fn a_file_that_cannot_be_taught_is_refused_with_the_reason() {
    let stack = Stack::new(Backend::Embedded).await;
    let meno = stack.serve(&["--max-content-bytes", "100000"]).await;
    let client = meno.client();
    for (source, why) in
        [(&b" \n"[..], "empty"), (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "PNG"), (b"# Only a title\n", "nothing to teach")]
    {
        let refused = client.try_publish(request(source)).await;
        assert!(refused.as_ref().unwrap_err().message().contains(why), "{refused:?}");
        assert_refused(refused, Code::InvalidArgument, "INVALID_CONTENT");
    }

    let keyless = lesson(60).replace("[x]", "[ ]");
    let line = keyless.lines().position(|line| line == "```question").unwrap() + 1;
    let status = client.try_publish(request(keyless)).await.unwrap_err();
    assert_eq!(status.get_details_bad_request().unwrap().field_violations[0].field, format!("source:{line}"));
    assert!(status.details().len() < 5_000, "it fits in the 8 KiB of headers that clients accept");

    for size in [100_001, 10 << 20] {
        let refused = client.try_publish(request(vec![b'x'; size])).await;
        assert!(refused.as_ref().unwrap_err().message().contains("--max-content-bytes"), "{refused:?}");
        assert_refused(refused, Code::InvalidArgument, "LIMIT_EXCEEDED");
    }
    let dotted = PublishContentRequest { content_id: "a.b".into(), ..request(lesson(1)) };
    assert_refused(client.try_publish(dotted).await, Code::InvalidArgument, "INVALID_FIELD");
    assert_refused(client.start(Learner::request("anyone", "towers")).await, Code::NotFound, "CONTENT_NOT_FOUND");
}

async fn each_role_is_shown_the_content_that_it_may_use(backend: Backend) {
    let stack = Stack::new(backend).await;
    let meno = stack.serve(&AUTH).await;
    let teacher = client(&meno, "instructor", "teacher", &[]);
    teacher.publish("towers", lesson(2)).await;
    teacher.publish("towers", lesson(3)).await;
    teacher.publish_file("seasons.yaml", include_str!("exams/seasons.yaml")).await;
    let library = |role, claims: &[&str]| ContentServiceClient::new(client(&meno, role, "someone", claims).channel);

    for (role, claims, wanted) in [
        ("instructor", &[][..], &["seasons 1 teacher", "towers 2 teacher"][..]),
        ("learner", &[], &["towers 2 "]),
        ("learner", &["--content", "seasons"], &["seasons 1 "]),
        ("admin", &["--tenant", "south"], &[]),
    ] {
        let (mut request, mut listed) = (ListContentRequest { page_size: 1, ..Default::default() }, Vec::new());
        while listed.is_empty() || !request.page_token.is_empty() {
            let page = library(role, claims).list_content(request.clone()).await.unwrap().into_inner();
            let Some(one) = page.content.first() else { break };
            listed.push(format!("{} {} {}", one.content_id, one.version, one.publisher));
            request.page_token = page.next_page_token;
        }
        assert_eq!(listed, wanted, "{role} {claims:?}");
    }

    let towers = ListContentVersionsRequest { content_id: "towers".into(), ..Default::default() };
    let versions = library("learner", &[]).list_content_versions(towers.clone()).await.unwrap().into_inner().versions;
    assert_eq!(versions.iter().map(|one| (one.version, one.item_count)).collect::<Vec<_>>(), [(2, 3), (1, 2)]);
    let confined = library("learner", &["--content", "seasons"]).list_content_versions(towers).await;
    assert_refused(confined, Code::PermissionDenied, "PERMISSION_DENIED");

    let first =
        GetContentRequest { content_id: "towers".into(), version: 1, include_outline: true, include_source: true };
    let got = library("instructor", &[]).get_content(first).await.unwrap().into_inner();
    assert_eq!((got.file_name.as_str(), got.source), ("towers.md", lesson(2).into_bytes()));
    let items = got.outline.unwrap().items;
    assert_eq!(items.len(), 2);
    assert!(items.iter().all(|item| matches!(&item.kind, Some(Kind::Chunk(chunk)) if chunk.questions.len() >= 3)));
}
