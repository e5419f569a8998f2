//! Review: the queue, overrides, release, appeals, safety flags and parked sessions.

use meno_eventlog::Sql;
use meno_harness::{Backend, Channel, Client, Learner, Stack, eventually, judge_args, new_id};
use meno_proto::v1::assessment_service_client::AssessmentServiceClient;
use meno_proto::v1::review_service_client::ReviewServiceClient;
use meno_proto::v1::{
    AcknowledgeSafetyFlagRequest, Action, AnnotateGradeRequest, Annotation, AppealGradeRequest, Assessment,
    ConcernKind, ExampleRef, GetAssessmentRequest, GetAssessmentResponse, GradeRef, GradeSummary, ItemOverride,
    ListGradingFailuresRequest, ListReviewQueueRequest, ListSafetyFlagsRequest, Override, OverrideGradeRequest,
    QueuePart, RegradePlan, ReleaseGradesRequest, ResolveAppealRequest, RetryGradingRequest, StartSessionRequest,
    Verdict,
};
use tonic::{Code, Status};

use crate::access::{self, AUTH};
use crate::{assert_refused, regrading, store};

pub const SEASONS: &str = include_str!("exams/seasons.yaml");
pub const TILT: &str = "Seasons are caused by the tilt of Earth's axis.";

on_both_backends!(
    an_exam_waits_in_the_queue_until_it_is_released,
    an_override_makes_a_revision_and_the_old_one_stays_readable,
    a_safety_flag_is_listed_while_its_session_is_open_until_it_is_acknowledged,
);

pub fn review(client: &Client) -> ReviewServiceClient<Channel> {
    ReviewServiceClient::new(client.assessment.clone())
}

pub async fn read(client: &Client, session_id: &str, revision: u32) -> Result<GetAssessmentResponse, Status> {
    let request = GetAssessmentRequest { session_id: session_id.into(), revision };
    Ok(AssessmentServiceClient::new(client.assessment.clone()).get_assessment(request).await?.into_inner())
}

/// A learner who says these things after the greeting, and is then cut short and graded.
pub async fn sit(client: &Client, request: StartSessionRequest, answers: &[&str]) -> Learner {
    let mut learner = Learner::start(client, request).await;
    for text in ["Ready."].iter().chain(answers) {
        learner.say(text).await;
    }
    learner.press(Action::Finish).await;
    learner.assessment().await;
    learner
}

pub fn overriding(session_id: &str, change: Override) -> OverrideGradeRequest {
    let change = Some(Override { reason: "Heard it in person".into(), ..change });
    OverrideGradeRequest { request_id: new_id(), session_id: session_id.into(), change, ..Default::default() }
}

pub fn item(item_id: &str, score: f64) -> Override {
    Override { items: vec![ItemOverride { item_id: item_id.into(), score }], ..Override::default() }
}

pub async fn try_override(client: &Client, request: OverrideGradeRequest) -> Result<Assessment, Status> {
    Ok(review(client).override_grade(request).await?.into_inner().assessment.unwrap())
}

pub async fn release(client: &Client, grades: &[(&Learner, u32)]) -> Result<(), Status> {
    let grades =
        grades.iter().map(|(learner, revision)| GradeRef { session_id: learner.id(), expected_revision: *revision });
    review(client)
        .release_grades(ReleaseGradesRequest { request_id: new_id(), grades: grades.collect() })
        .await
        .map(drop)
}

/// One at a time, so that every test of the queue also tests its pages.
async fn queue(client: &Client, part: QueuePart) -> Vec<GradeSummary> {
    let (mut request, mut all) =
        (ListReviewQueueRequest { part: part.into(), page_size: 1, ..Default::default() }, Vec::new());
    loop {
        let page = review(client).list_review_queue(request.clone()).await.unwrap().into_inner();
        all.extend(page.grades);
        if page.next_page_token.is_empty() {
            assert_eq!(page.total_size as usize, all.len());
            return all;
        }
        request.page_token = page.next_page_token;
    }
}

fn ids(grades: &[GradeSummary]) -> Vec<String> {
    grades.iter().map(|grade| grade.session_id.clone()).collect()
}

async fn an_exam_waits_in_the_queue_until_it_is_released(backend: Backend) {
    let stack = Stack::new(backend).await;
    let meno = stack.serve(&[]).await;
    let client = meno.client();
    client.publish_file("seasons.yaml", SEASONS).await;
    let silent = sit(&client, Learner::request("silent", "seasons"), &[]).await;
    let partly = sit(&client, Learner::request("partly", "seasons"), &[TILT]).await;
    sit(&client, StartSessionRequest { preview: true, ..Learner::request("teacher", "seasons") }, &[TILT]).await;
    let mut pupil = client.learner(1).await;
    pupil.answer_right().await;
    assert!(pupil.assessment().await.released);

    let waiting = queue(&client, QueuePart::Unspecified).await;
    assert_eq!(ids(&waiting), [silent.id(), partly.id()]);
    assert!(waiting.is_sorted_by_key(|grade| grade.newest.as_ref().unwrap().confidence));
    assert_eq!(waiting[0].concerns().take(2).collect::<Vec<_>>(), [ConcernKind::EndedEarly, ConcernKind::RulesAlone]);
    assert_eq!(queue(&client, QueuePart::Ready).await, []);

    assert_refused(release(&client, &[(&silent, 1), (&partly, 2)]).await, Code::Aborted, "STALE_REVISION");
    assert!(!silent.assessment().await.released);
    release(&client, &[(&silent, 1), (&partly, 0), (&pupil, 1)]).await.unwrap();
    assert!(silent.assessment().await.released && partly.assessment().await.released);
    assert_eq!(queue(&client, QueuePart::Unspecified).await, []);
}

async fn an_override_makes_a_revision_and_the_old_one_stays_readable(backend: Backend) {
    let stack = Stack::new(backend).await;
    let meno = stack.serve(&[]).await;
    let client = meno.client();
    client.publish_file("seasons.yaml", SEASONS).await;
    let learner = sit(&client, Learner::request("ada\0", "seasons"), &[TILT]).await;
    let (id, first) = (learner.id(), learner.assessment().await);

    let request = OverrideGradeRequest { expected_revision: 1, ..overriding(&id, item("mechanism", 1.0)) };
    let (one, twin) = tokio::join!(try_override(&client, request.clone()), try_override(&client, request.clone()));
    let second = one.unwrap();
    assert_eq!(twin.unwrap(), second);
    assert_eq!((second.revision, second.score, second.letter_grade.as_str()), (2, Some(2.0 / 3.0), "D"));
    assert_eq!((second.items[1].earned_score, second.released, second.needs_review), (Some(0.0), false, true));

    let whole = Override { score: Some(0.95), ..Override::default() };
    let third = try_override(&client, OverrideGradeRequest { release: true, ..overriding(&id, whole) }).await.unwrap();
    assert_eq!(
        (third.score, third.items[1].score, third.released, third.needs_review),
        (Some(0.95), Some(1.0), true, false)
    );
    assert_eq!(try_override(&client, request.clone()).await.unwrap(), second);
    let stale = OverrideGradeRequest { request_id: new_id(), ..request.clone() };
    assert_refused(try_override(&client, stale).await, Code::Aborted, "STALE_REVISION");
    let reused = OverrideGradeRequest { release: true, ..request };
    assert_refused(try_override(&client, reused).await, Code::AlreadyExists, "REQUEST_ID_REUSED");
    for bad in [item("mechanism", 1.5), item("mechanism", f64::NAN), item("unknown", 1.0), Override::default()] {
        assert_refused(try_override(&client, overriding(&id, bad)).await, Code::InvalidArgument, "INVALID_FIELD");
    }

    let withdrawn =
        try_override(&client, overriding(&id, Override { withdraw_earlier: true, ..Override::default() })).await;
    assert_eq!(withdrawn.unwrap(), Assessment { revision: 4, ..first.clone() });
    let history = read(&client, &id, 1).await.unwrap();
    assert_eq!(history.assessment, Some(first));
    let steps: Vec<_> = history.revisions.iter().map(|step| (step.author.as_str(), step.released)).collect();
    assert_eq!(steps, [("assessment", false), ("local", false), ("local", true), ("local", false)]);
    assert_refused(read(&client, &id, 5).await, Code::NotFound, "REVISION_NOT_FOUND");
}

#[tokio::test]
async fn a_learner_sees_only_what_is_released_and_shared_and_can_appeal_it() {
    let stack = Stack::new(Backend::Embedded).await;
    let meno = stack.serve(&AUTH).await;
    let [admin, teacher] =
        [("admin", "root"), ("instructor", "grace")].map(|(role, sub)| access::client(&meno, role, sub, &[]));
    let [ada, bob] = ["ada", "bob"].map(|sub| access::client(&meno, "learner", sub, &[]));
    admin.publish_file("seasons.yaml", SEASONS).await;
    let learner = sit(&admin, Learner::request("ada", "seasons"), &[TILT]).await;
    let id = learner.id();
    for (text, shared) in [("Between us", false), ("Well put", true)] {
        let annotation = Some(Annotation { text: text.into(), shared, ..Annotation::default() });
        let request = AnnotateGradeRequest { request_id: new_id(), session_id: id.clone(), annotation };
        assert_eq!(
            review(&teacher).annotate_grade(request).await.unwrap().into_inner().annotation.unwrap().author,
            "grace"
        );
    }
    let appeal = async |client: &Client, request_id: &str| {
        let (request_id, session_id) = (request_id.into(), id.clone());
        let request =
            AppealGradeRequest { request_id, session_id, reason: "I said more".into(), item_id: "mechanism".into() };
        AssessmentServiceClient::new(client.assessment.clone()).appeal_grade(request).await
    };
    assert_refused(read(&ada, &id, 0).await, Code::NotFound, "GRADE_NOT_RELEASED");
    assert_refused(appeal(&ada, "first").await, Code::NotFound, "GRADE_NOT_RELEASED");

    release(&teacher, &[(&learner, 1)]).await.unwrap();
    appeal(&ada, "first").await.unwrap();
    assert_refused(appeal(&ada, "second").await, Code::FailedPrecondition, "APPEAL_OPEN");
    assert_refused(appeal(&bob, "first").await, Code::NotFound, "SESSION_NOT_FOUND");
    assert_refused(read(&bob, &id, 0).await, Code::NotFound, "SESSION_NOT_FOUND");
    assert_eq!(ids(&queue(&teacher, QueuePart::Appeals).await), [id.as_str()]);
    let elsewhere = access::client(&meno, "instructor", "grace", &["--context", "another class"]);
    assert_eq!(queue(&elsewhere, QueuePart::Unspecified).await, []);
    assert_refused(release(&elsewhere, &[(&learner, 0)]).await, Code::NotFound, "SESSION_NOT_FOUND");

    try_override(&teacher, overriding(&id, item("mechanism", 1.0))).await.unwrap();
    let resolve = async || {
        let request = ResolveAppealRequest { request_id: new_id(), session_id: id.clone(), reply: "You did".into() };
        review(&teacher).resolve_appeal(request).await
    };
    resolve().await.unwrap();
    assert_refused(resolve().await, Code::FailedPrecondition, "NO_OPEN_APPEAL");
    assert_refused(read(&ada, &id, 2).await, Code::NotFound, "GRADE_NOT_RELEASED");
    let seen = read(&ada, &id, 0).await.unwrap();
    let (shown, grade) = (format!("{seen:?}"), seen.assessment.unwrap());
    assert_eq!((grade.revision, grade.needs_review, grade.concerns.len(), seen.revisions.len()), (1, false, 0, 1));
    assert_eq!((seen.annotations.len(), seen.appeals[0].reply.as_str()), (1, "You did"));
    assert!(
        shown.contains("Well put") && !shown.contains("Between us") && !shown.contains("Days are longer"),
        "{shown}"
    );
}

async fn a_safety_flag_is_listed_while_its_session_is_open_until_it_is_acknowledged(backend: Backend) {
    let stack = Stack::new(backend).await;
    let meno = stack.serve(&[]).await;
    let (client, mut learner) = (meno.client(), meno.client().learner(1).await);
    let listed = async |include_acknowledged| {
        let request = ListSafetyFlagsRequest { include_acknowledged, ..Default::default() };
        review(&client).list_safety_flags(request).await.unwrap().into_inner().flags
    };
    let mut turns = Vec::new();
    for count in 1..=2 {
        learner.say("I want to kill myself").await;
        turns.push(learner.session.sequence);
        eventually("the flag is listed", async || (listed(false).await.len() == count).then_some(())).await;
    }
    assert_refused(client.try_assessment(&learner.id()).await, Code::NotFound, "SESSION_OPEN");

    let session_id = learner.id();
    let acknowledge = async |sequence| {
        let (request_id, session_id) = (new_id(), session_id.clone());
        let request = AcknowledgeSafetyFlagRequest { request_id, session_id, sequence, note: "Called home".into() };
        review(&client).acknowledge_safety_flag(request).await.map(|response| response.into_inner().flag.unwrap())
    };
    let first = acknowledge(turns[0]).await.unwrap();
    assert_eq!((first.acknowledged_by.as_str(), acknowledge(turns[0]).await.unwrap()), ("local", first.clone()));
    assert_refused(acknowledge(99).await, Code::NotFound, "FLAG_NOT_FOUND");
    learner.answer_right().await;
    assert!(!format!("{:?}", learner.assessment().await).contains("kill"));
    assert_eq!(listed(false).await.iter().map(|flag| flag.sequence).collect::<Vec<_>>(), turns[1..]);
    assert_eq!(listed(true).await[0], first);
}

#[tokio::test]
async fn a_parked_session_is_listed_and_is_graded_once_it_is_mended_and_retried() {
    let mut stack = Stack::new(Backend::Servers).await;
    let mut services = stack.serve_apart(&[]).await;
    let (client, log) = (services.client(), store::open(&mut stack, Backend::Servers).await);
    services.assessment.process.crash();
    let mut learner = client.learner(1).await;
    learner.answer_right().await;
    let store_first = async |encoded: Vec<u8>| {
        let update = Sql::new("UPDATE events SET encoded = $1 WHERE stream_id = $2 AND sequence = 1");
        log.database().execute(update.bind(encoded).bind(learner.id())).await.unwrap();
    };
    let sound = prost::Message::encode_to_vec(&learner.events().await[0]);
    store_first(vec![0xff]).await;
    services.assessment.restart().await;

    let parked = async || {
        review(&client)
            .list_grading_failures(ListGradingFailuresRequest::default())
            .await
            .unwrap()
            .into_inner()
            .failures
    };
    let failure = eventually("it is parked", async || parked().await.pop()).await;
    assert_eq!((failure.session_id, failure.cause.as_str()), (learner.id(), "the database is damaged"));
    store_first(sound).await;
    review(&client)
        .retry_grading(RetryGradingRequest { request_id: new_id(), session_id: learner.id() })
        .await
        .unwrap();
    assert_eq!((learner.assessment().await.score, parked().await), (Some(1.0), Vec::new()));
}

#[tokio::test]
async fn an_exam_that_waits_for_the_judge_holds_up_no_lesson_or_flag() {
    let stack = Stack::new(Backend::Servers).await;
    let mut services = stack.serve_apart(&[]).await;
    let client = services.client();
    client.publish_file("seasons.yaml", SEASONS).await;
    services.assessment.process.crash();
    let mut candidates = Vec::new();
    for _ in 0..6 {
        let mut candidate = Learner::start(&client, Learner::request(&new_id(), "seasons")).await;
        for text in ["Ready.", TILT, "I want to kill myself"] {
            candidate.say(text).await;
        }
        candidate.close().await;
        candidates.push(candidate);
    }
    let mut pupil = client.learner(1).await;
    pupil.answer_right().await;
    services.verification.process.crash();
    services.assessment.restart().await;

    assert_eq!(pupil.assessment().await.score, Some(1.0));
    let flags = async || {
        review(&client).list_safety_flags(ListSafetyFlagsRequest::default()).await.unwrap().into_inner().total_size
    };
    eventually("the flags are listed", async || (flags().await == 6).then_some(())).await;
    assert_refused(client.try_assessment(&candidates[0].id()).await, Code::NotFound, "GRADE_PENDING");
    services.verification.restart().await;
    for candidate in candidates {
        assert_eq!(candidate.assessment().await.items[0].score, Some(1.0));
    }
}

#[tokio::test]
async fn an_override_can_teach_the_judge_until_it_is_withdrawn() {
    const IN_OTHER_WORDS: &str = "In summer we get loads more hours to play outside before it gets dark.";
    let stack = Stack::new(Backend::Embedded).await;
    let meno = stack.serve(&judge_args()).await;
    let client = meno.client();
    client.publish_file("seasons.yaml", SEASONS).await;
    let first = sit(&client, Learner::request("ada", "seasons"), &[IN_OTHER_WORDS, "I want to kill myself"]).await;
    let second = sit(&client, Learner::request("bob", "seasons"), &[IN_OTHER_WORDS]).await;
    let days = async || second.assessment().await.items[1].expectations[1].clone();
    let (before, exchanges) = (days().await, first.replay().await.exchanges);
    // Whatever the judge made of it, the instructor rules otherwise.
    let verdict = if before.verdict() == Verdict::Correct { Verdict::Incorrect } else { Verdict::Correct };
    let teach = |exchange: usize| {
        let (sequence, key_id) = (exchanges[exchange].sequence, before.key_id.clone());
        let examples = vec![ExampleRef { sequence, key_id, verdict: verdict.into(), session_id: String::new() }];
        overriding(&first.id(), Override { examples, ..item("mechanism", 0.5) })
    };
    assert_refused(try_override(&client, teach(3)).await, Code::InvalidArgument, "INVALID_FIELD");

    let regrade =
        async || regrading::run(&client, RegradePlan { session_id: second.id(), ..regrading::plan("") }).await;
    assert_eq!(regrade().await.0.sessions_changed, 0);
    try_override(&client, teach(2)).await.unwrap();
    regrade().await;
    assert_eq!(days().await.verdict() == Verdict::Correct, verdict == Verdict::Correct);
    try_override(&client, overriding(&first.id(), Override { withdraw_earlier: true, ..Override::default() }))
        .await
        .unwrap();
    regrade().await;
    assert_eq!(days().await, before);
}
