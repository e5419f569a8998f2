//! What instructors can do to the bank. None of it needs a model.

use meno_proto::internal::v1::{ContentName, Ease};
use meno_proto::v1::answer_key::Kind;
use meno_proto::v1::question_bank_service_server::QuestionBankService;
use meno_proto::v1::{
    BankEntry, BankState, ListQuestionsRequest, RejectQuestionRequest, ReplaceQuestionRequest, ReplaceQuestionResponse,
    RestoreQuestionRequest,
};
use meno_runtime::{Caller, Reason};
use tonic::Status;

use crate::content::{HORN, LAMP, chunk, lesson, problem_set};
use crate::rig::{Rig, TENANT, eventually, from_teacher};

async fn published() -> (Rig, ContentName, Vec<String>) {
    let rig = Rig::new(None).await.started();
    let name = rig.publish(lesson([chunk("lamp", LAMP, 1), chunk("horn", HORN, 0)])).await;
    let ids = ids(&rig.list(&name).await);
    (rig, name, ids)
}

fn ids(entries: &[BankEntry]) -> Vec<String> {
    entries.iter().map(|entry| entry.question.clone().unwrap().question_id).collect()
}

async fn reject(rig: &Rig, question_id: &str) -> Result<BankEntry, Status> {
    let request = RejectQuestionRequest {
        content_id: "content".into(),
        question_id: question_id.into(),
        reason: "too\0 easy".into(),
        ..RejectQuestionRequest::default()
    };
    Ok(rig.api.reject_question(from_teacher(TENANT, request)).await?.into_inner().entry.unwrap())
}

async fn replace(rig: &Rig, question_id: &str, written: [&str; 3]) -> Result<ReplaceQuestionResponse, Status> {
    let ([text, right, wrong], content_id, question_id) =
        (written.map(String::from), "content".into(), question_id.into());
    let request = ReplaceQuestionRequest { content_id, question_id, text, right, wrong, ..Default::default() };
    Ok(rig.api.replace_question(from_teacher(TENANT, request)).await?.into_inner())
}

async fn first_asked(rig: &Rig, name: &ContentName) -> String {
    rig.ask(name, Ease::Unspecified, &[]).await.unwrap().question_id
}

#[tokio::test]
async fn a_rejection_holds_at_once_and_in_later_versions_until_it_is_undone() {
    let (rig, name, ids) = published().await;
    assert_eq!(rig.progress(&name).await.state(), BankState::NoModel);
    assert_eq!(first_asked(&rig, &name).await, ids[0]);
    let entry = reject(&rig, &ids[0]).await.unwrap();
    assert_eq!((entry.rejected, entry.changed_by.as_str(), entry.reason.as_str()), (true, "teacher", "too easy"));
    assert_eq!(reject(&rig, &ids[0]).await.unwrap(), entry);
    assert_eq!(first_asked(&rig, &name).await, ids[1]);
    assert_eq!(first_asked(&rig, &rig.store(lesson([chunk("lamp", LAMP, 1)]))).await, ids[1]);
    assert_eq!(rig.ask(&name, Ease::Direct, &ids[1..3]).await, None);

    let request =
        RestoreQuestionRequest { content_id: "content".into(), content_version: 1, question_id: ids[0].clone() };
    assert!(
        !rig.api.restore_question(from_teacher(TENANT, request)).await.unwrap().into_inner().entry.unwrap().rejected
    );
    assert_eq!(first_asked(&rig, &name).await, ids[0]);
}

#[tokio::test]
async fn a_rejection_reaches_other_replicas_and_outlasts_the_store() {
    let (rig, name, ids) = published().await;
    let (other, cold) = (rig.replica(None), rig.replica(None));
    assert_eq!(first_asked(&other, &name).await, ids[0]);
    reject(&rig, &ids[0]).await.unwrap();
    eventually(async || first_asked(&other, &name).await == ids[1]).await;

    rig.database.close().await;
    // Past the freshness of what was cached.
    tokio::time::pause();
    tokio::time::advance(std::time::Duration::from_mins(1)).await;
    assert_eq!(first_asked(&other, &name).await, ids[1]);
    assert_eq!(first_asked(&cold, &name).await, ids[0]);
}

#[tokio::test]
async fn a_chunks_last_question_survives_rejections_that_race() {
    let (rig, _, ids) = published().await;
    let outcomes = futures::future::join_all(ids[..3].iter().map(|id| reject(&rig, id))).await;
    let refusals: Vec<_> = outcomes.into_iter().filter_map(Result::err).collect();
    assert!(matches!(&refusals[..], [only] if Reason::LastQuestion.caused(only)), "{refusals:?}");
}

#[tokio::test]
async fn a_replacement_is_asked_in_spite_of_its_flaws_and_stays_text() {
    let (rig, name, ids) = published().await;
    let written = ["Is the `lamp` lit?", "Yes, <img src=x>", "No,\n[never](javascript:x)"];
    let response = replace(&rig, &ids[0], written).await.unwrap();
    assert!(response.warnings.iter().any(|warning| warning.contains("yes or no")));
    assert_eq!(replace(&rig, &ids[0], written).await.unwrap(), response);

    let listed = rig.list(&name).await;
    assert_eq!((listed.len(), listed[0].rejected, Some(&listed[1])), (7, true, response.entry.as_ref()));
    let prompt = rig.ask(&name, Ease::Unspecified, &[]).await.unwrap().prompt.unwrap();
    assert_eq!(prompt.text, written[0]);
    assert_eq!(
        [&prompt.options[0].text, &prompt.options[1].text],
        [r"Yes, \<img src=x>", r"No, \[never\](javascript:x)"]
    );
}

#[tokio::test]
async fn a_key_can_be_mended_by_swapping_the_options() {
    let (rig, name, ids) = published().await;
    let entry = replace(&rig, &ids[0], ["What cracks the paint at the lamp?", "Frost", "Salt"]).await.unwrap().entry;
    assert!(!entry.unwrap().rejected);
    assert_eq!(self::ids(&rig.list(&name).await), ids);
    let open = rig.ask(&name, Ease::Unspecified, &[]).await.unwrap();
    let Some(Kind::Choice(key)) = open.key.unwrap().kind else { panic!("no key") };
    assert_eq!((key.correct_label.as_str(), key.options[0].text.as_str()), ("A", "Frost"));
}

#[tokio::test]
async fn pages_stay_with_the_version_that_they_began_on() {
    let (rig, _, all) = published().await;
    let mut request = ListQuestionsRequest { content_id: "content".into(), page_size: 2, ..Default::default() };
    let mut listed = Vec::new();
    for _ in 0..3 {
        let page = rig.api.list_questions(from_teacher(TENANT, request.clone())).await.unwrap().into_inner();
        listed.extend(ids(&page.entries));
        request.page_token = page.next_page_token;
        rig.store(lesson([chunk("new", HORN, 0)]));
    }
    assert_eq!((listed, request.page_token.as_str()), (all, ""));
}

#[tokio::test]
async fn a_bad_request_is_refused_with_its_reason() {
    let (rig, _, ids) = published().await;
    rig.session.store(TENANT, "set", problem_set());
    let list = |tenant, content_id: &str, item_id: &str| {
        from_teacher(
            tenant,
            ListQuestionsRequest { content_id: content_id.into(), item_id: item_id.into(), ..Default::default() },
        )
    };
    let mut confined = list(TENANT, "content", "");
    confined.extensions_mut().get_mut::<Caller>().unwrap().content = Some("set".into());
    for (request, reason) in [
        (list("other", "content", ""), Reason::ContentNotFound),
        (list(TENANT, "no spaces", ""), Reason::InvalidField),
        (list(TENANT, "content", "nowhere"), Reason::InvalidField),
        (list(TENANT, "set", ""), Reason::WrongKind),
        (confined, Reason::PermissionDenied),
    ] {
        assert!(reason.caused(&rig.api.list_questions(request).await.unwrap_err()), "{reason:?}");
    }
    assert!(Reason::QuestionNotFound.caused(&reject(&rig, "unknown").await.unwrap_err()));
    for (written, reason) in [
        (["Why?", " ", "So"], Reason::InvalidField),
        (["Why?", "So", "So"], Reason::InvalidField),
        ([&"Why? ".repeat(1_000), "So", "Thus"], Reason::LimitExceeded),
    ] {
        assert!(reason.caused(&replace(&rig, &ids[0], written).await.unwrap_err()), "{reason:?}");
    }
}
