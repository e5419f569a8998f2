//! Regrades: against a later version, and with items or questions voided or credited.

use meno_eventlog::{Database, Location, Sql};
use meno_harness::{Backend, Client, Learner, Stack, eventually, lesson, new_id};
use meno_proto::v1::event::Body;
use meno_proto::v1::{
    Adjustment, AdjustmentKind, GetRegradeRequest, ListRegradeResultsRequest, ListRegradesRequest, Regrade,
    RegradeOutcome, RegradePlan, RegradeResult, RevisionCause, SessionFilter, StartRegradeRequest, StartSessionRequest,
};
use tonic::{Code, Status};

use crate::assert_refused;
use crate::reviewing::{SEASONS, TILT, item, overriding, read, release, review, sit, try_override};

on_both_backends!(
    a_corrected_key_is_previewed_and_then_applied,
    a_dry_run_is_deleted_after_a_week,
    a_regrade_resumes_after_a_crash_and_does_no_session_twice
);

/// Two problems. The first has this key, and should have 12.
pub fn sums(key: u32) -> String {
    format!(
        "kind: problem_set\ntitle: Sums\nproblems:\n\
         - {{id: eggs, type: none, text: How many eggs make a dozen?, correct_answer: {key}, skills: [counting],\n   \
            known_errors: [{{answer: 6, misconception_id: half_a_dozen}}]}}\n\
         - {{id: legs, type: none, text: How many legs has a spider?, correct_answer: 8, skills: [counting]}}\n"
    )
}

/// Says these things, and is then closed and graded. A solved problem is followed by its teach-back.
pub async fn play(client: &Client, request: StartSessionRequest, lines: &[&str]) -> Learner {
    let mut learner = Learner::start(client, request).await;
    for line in lines {
        learner.say(line).await;
    }
    learner.close().await;
    learner.assessment().await;
    learner
}

pub fn plan(content_id: &str) -> RegradePlan {
    let filter = Some(SessionFilter { content_id: content_id.into(), ..SessionFilter::default() });
    RegradePlan { filter, reason: "The key was wrong".into(), ..RegradePlan::default() }
}

pub fn adjusting(content_id: &str, kind: AdjustmentKind, item_id: &str, question_id: &str) -> RegradePlan {
    let adjustments = vec![Adjustment { kind: kind.into(), item_id: item_id.into(), question_id: question_id.into() }];
    RegradePlan { adjustments, keep_keys: true, ..plan(content_id) }
}

async fn start(client: &Client, request_id: &str, plan: RegradePlan) -> Result<String, Status> {
    let request = StartRegradeRequest { request_id: request_id.into(), plan: Some(plan) };
    Ok(review(client).start_regrade(request).await?.into_inner().regrade.unwrap().regrade_id)
}

async fn progress(client: &Client, regrade_id: &str) -> Option<Regrade> {
    review(client).get_regrade(GetRegradeRequest { regrade_id: regrade_id.into() }).await.ok()?.into_inner().regrade
}

pub async fn run(client: &Client, plan: RegradePlan) -> (Regrade, Vec<RegradeResult>) {
    let regrade_id = start(client, &new_id(), plan).await.unwrap();
    let regrade =
        eventually("it is done", async || progress(client, &regrade_id).await.filter(|regrade| regrade.done)).await;
    let (mut request, mut results) =
        (ListRegradeResultsRequest { regrade_id, page_size: 2, ..Default::default() }, Vec::new());
    loop {
        let page = review(client).list_regrade_results(request.clone()).await.unwrap().into_inner();
        results.extend(page.results);
        if page.next_page_token.is_empty() {
            return (regrade, results);
        }
        request.page_token = page.next_page_token;
    }
}

async fn scores(learner: &Learner) -> Vec<Option<f64>> {
    learner.assessment().await.items.iter().map(|item| item.score).collect()
}

async fn a_corrected_key_is_previewed_and_then_applied(backend: Backend) {
    let stack = Stack::new(backend).await;
    let meno = stack.serve(&[]).await;
    let client = meno.client();
    client.publish_file("sums.yaml", sums(10)).await;
    let on_sums = async |name, lines: &[&str]| play(&client, Learner::request(name, "sums"), lines).await;
    let right = on_sums("right", &["12", "40", "50", "8"]).await;
    let second = on_sums("second", &["40", "twelve"]).await;
    let lucky = on_sums("lucky", &["10"]).await;
    let excused = on_sums("excused", &["12"]).await;
    let wrong = on_sums("wrong", &["40"]).await;
    let mut late = Learner::start(&client, Learner::request("late", "sums")).await;
    late.say("12").await;
    try_override(&client, overriding(&excused.id(), item("legs", 0.5))).await.unwrap();
    client.publish_file("sums.yaml", sums(12)).await;

    let (_, preview) = run(&client, RegradePlan { dry_run: true, ..plan("sums") }).await;
    let changes: Vec<_> =
        preview.iter().map(|one| (one.learner_id.as_str(), one.old_score(), one.new_score())).collect();
    assert_eq!(changes, [("right", 0.5, 1.0), ("second", 0.0, 0.25), ("lucky", 0.5, 0.0), ("excused", 0.25, 0.75)]);
    assert_eq!(right.assessment().await.revision, 1);

    let (regrade, results) = run(&client, RegradePlan { only_if_higher: true, ..plan("sums") }).await;
    assert_eq!((regrade.session_count, regrade.sessions_changed, regrade.sessions_kept_higher), (5, 3, 1));
    assert_eq!((results[2].outcome(), results[3].override_kept), (RegradeOutcome::KeptHigher, true));
    for (learner, wanted) in [(&right, [1.0, 1.0]), (&second, [0.5, 0.0]), (&lucky, [1.0, 0.0]), (&excused, [1.0, 0.5])]
    {
        assert_eq!(scores(learner).await, wanted.map(Some), "{}", learner.session.learner_id);
    }
    let history = read(&client, &right.id(), 0).await.unwrap();
    let (grade, step) = (history.assessment.unwrap(), &history.revisions[1]);
    assert_eq!((grade.content_version, grade.released, step.cause()), (2, true, RevisionCause::Regrade));
    assert_eq!((step.regrade_id.as_str(), step.reason.as_str()), (regrade.regrade_id.as_str(), "The key was wrong"));
    assert_eq!(read(&client, &right.id(), 1).await.unwrap().assessment.unwrap().score, Some(0.5));

    late.close().await;
    eventually("the late session is regraded", async || (scores(&late).await[0] == Some(1.0)).then_some(())).await;
    run(&client, plan("sums")).await;
    assert_eq!(
        (scores(&lucky).await[0], wrong.assessment().await.revision, right.assessment().await.revision),
        (Some(0.0), 2, 2)
    );
}

#[tokio::test]
async fn an_answer_is_not_held_to_a_question_that_the_learner_never_saw() {
    let stack = Stack::new(Backend::Embedded).await;
    let meno = stack.serve(&[]).await;
    let client = meno.client();
    client.publish_file("sums.yaml", sums(12)).await;
    let learner = play(&client, Learner::request("ada", "sums"), &["12"]).await;
    client
        .publish_file("sums.yaml", sums(13).replace("a dozen", "a baker's dozen").replace("8,", "8, weight: 3,"))
        .await;
    run(&client, plan("sums")).await;
    assert_eq!((scores(&learner).await, learner.assessment().await.score), (vec![Some(1.0), Some(0.0)], Some(0.25)));
}

#[tokio::test]
async fn an_answer_to_the_problem_counts_also_where_a_step_was_open() {
    let stack = Stack::new(Backend::Embedded).await;
    let meno = stack.serve(&[]).await;
    let client = meno.client();
    let steps = "steps: [{text: How many are in one row of the box?, correct_answer: 3}], known_errors";
    client.publish_file("sums.yaml", sums(10).replace("known_errors", steps)).await;
    let past_it = play(&client, Learner::request("ada", "sums"), &["help", "12"]).await;
    let only_the_step = play(&client, Learner::request("bob", "sums"), &["help", "3"]).await;
    client.publish_file("sums.yaml", sums(12).replace("known_errors", steps)).await;
    run(&client, plan("sums")).await;
    assert_eq!((scores(&past_it).await[0], scores(&only_the_step).await[0]), (Some(1.0), Some(0.0)));
}

#[tokio::test]
async fn a_lessons_options_are_compared_by_their_text_and_its_questions_can_be_adjusted() {
    let stack = Stack::new(Backend::Embedded).await;
    let meno = stack.serve(&[]).await;
    let client = meno.client();
    let swapped = lesson(1).replacen("[x] So", "[?] So", 1).replacen("[ ] So", "[x] So", 1).replace("[?]", "[ ]");
    let item_id = client.publish("towers", swapped).await.items.remove(0).item_id;
    // Enough learners that both orders of the options come up.
    let mut class = Vec::new();
    for _ in 0..8 {
        let mut learner = Learner::start(&client, Learner::request(&new_id(), "towers")).await;
        learner.answer_wrong().await;
        learner.answer_right().await;
        assert_eq!(scores(&learner).await, [Some(0.5)]);
        class.push(learner);
    }
    let Some(Body::TurnTaken(turn)) = class[0].events().await.remove(1).body else { panic!("no turn") };
    for (kind, wanted) in [(AdjustmentKind::Void, 1.0), (AdjustmentKind::Restore, 0.5)] {
        run(&client, adjusting("towers", kind, &item_id, &turn.question_id)).await;
        assert_eq!(scores(&class[0]).await, [Some(wanted)]);
    }
    client.publish("towers", lesson(1)).await;
    assert_eq!(run(&client, plan("towers")).await.0.sessions_changed, 8);
    for learner in &class {
        assert_eq!(scores(learner).await, [Some(1.0)]);
    }
}

#[tokio::test]
async fn adjustments_keep_to_their_context_and_last_through_later_regrades() {
    let stack = Stack::new(Backend::Embedded).await;
    let meno = stack.serve(&[]).await;
    let client = meno.client();
    client.publish_file("sums.yaml", sums(10)).await;
    let in_context =
        |context: &str| StartSessionRequest { context_id: context.into(), ..Learner::request("ada", "sums") };
    let (spring, autumn) =
        (play(&client, in_context("spring"), &["12"]).await, play(&client, in_context("autumn"), &["12"]).await);
    client.publish_file("sums.yaml", sums(12)).await;
    let in_spring = |mut plan: RegradePlan| {
        plan.filter.as_mut().unwrap().context_id = Some("spring".into());
        plan
    };
    run(&client, in_spring(adjusting("sums", AdjustmentKind::Void, "legs", ""))).await;
    assert_eq!((scores(&spring).await, scores(&autumn).await), (vec![Some(0.0), None], vec![Some(0.0); 2]));
    run(&client, plan("sums")).await;
    assert_eq!((spring.assessment().await.score, autumn.assessment().await.score), (Some(1.0), Some(0.5)));
    run(&client, in_spring(adjusting("sums", AdjustmentKind::Credit, "legs", ""))).await;
    assert_eq!(scores(&spring).await, [Some(1.0); 2]);
}

#[tokio::test]
async fn an_exams_new_revision_waits_for_release_unless_no_score_moved() {
    let stack = Stack::new(Backend::Embedded).await;
    let meno = stack.serve(&[]).await;
    let client = meno.client();
    client.publish_file("seasons.yaml", SEASONS).await;
    let learner = sit(&client, Learner::request("ada", "seasons"), &[TILT]).await;
    release(&client, &[(&learner, 1)]).await.unwrap();
    let standing = async || {
        let grade = learner.assessment().await;
        (grade.revision, grade.score.unwrap(), grade.released)
    };
    run(&client, plan("seasons")).await;
    assert_eq!(standing().await, (1, 1.0 / 3.0, true));
    client.publish_file("seasons.yaml", SEASONS.replace("Names the cause", "Says why")).await;
    run(&client, plan("seasons")).await;
    assert_eq!(standing().await, (2, 1.0 / 3.0, true));
    client.publish_file("seasons.yaml", SEASONS.replace("dimension: comprehension", "weight: 2")).await;
    run(&client, plan("seasons")).await;
    assert_eq!(standing().await, (3, 0.5, false));
    let key_id = learner.assessment().await.items[1].expectations[0].key_id.clone();
    run(&client, adjusting("seasons", AdjustmentKind::Credit, "mechanism", &key_id)).await;
    assert_eq!(standing().await, (4, 0.625, false));
}

async fn a_regrade_resumes_after_a_crash_and_does_no_session_twice(backend: Backend) {
    let stack = Stack::new(backend).await;
    let mut meno = stack.serve(&[]).await;
    let _rival = if backend == Backend::Servers { Some(stack.serve(&[]).await) } else { None };
    let client = meno.client();
    client.publish_file("sums.yaml", sums(10)).await;
    let mut class = Vec::new();
    for _ in 0..40 {
        class.push(play(&client, Learner::request(&new_id(), "sums"), &["12"]).await);
    }
    client.publish_file("sums.yaml", sums(12)).await;
    let regrade_id = start(&client, "once", plan("sums")).await.unwrap();
    eventually("it has begun", async || {
        progress(&client, &regrade_id).await.filter(|regrade| regrade.sessions_done > 0)
    })
    .await;
    meno.restart().await;

    let done =
        eventually("it is done", async || progress(&client, &regrade_id).await.filter(|regrade| regrade.done)).await;
    assert_eq!((done.session_count, done.sessions_changed), (40, 40));
    assert_eq!(start(&client, "once", plan("sums")).await.unwrap(), regrade_id);
    assert_eq!(
        review(&client).list_regrades(ListRegradesRequest::default()).await.unwrap().into_inner().regrades,
        [done]
    );
    for learner in class {
        let grade = learner.assessment().await;
        assert_eq!((grade.revision, grade.score), (2, Some(0.5)));
    }
}

#[tokio::test]
async fn a_plan_that_cannot_be_meant_is_refused() {
    let stack = Stack::new(Backend::Embedded).await;
    let meno = stack.serve(&[]).await;
    let client = meno.client();
    client.publish_file("sums.yaml", sums(12)).await;
    let both =
        [AdjustmentKind::Void, AdjustmentKind::Credit].map(|kind| adjusting("sums", kind, "eggs", "").adjustments);
    for bad in [
        RegradePlan { adjustments: both.concat(), ..plan("sums") },
        plan(""),
        RegradePlan { reason: " ".into(), ..plan("sums") },
        RegradePlan { keep_keys: true, ..plan("sums") },
        adjusting("sums", AdjustmentKind::Void, "egs", ""),
        adjusting("sums", AdjustmentKind::Void, "eggs", "legs"),
        adjusting("sums", AdjustmentKind::Unspecified, "eggs", ""),
    ] {
        assert_refused(start(&client, &new_id(), bad).await, Code::InvalidArgument, "INVALID_FIELD");
    }
    for missing in [plan("nothing"), RegradePlan { content_version: 2, ..plan("sums") }] {
        assert_refused(start(&client, &new_id(), missing).await, Code::NotFound, "CONTENT_NOT_FOUND");
    }
    let unknown = review(&client).get_regrade(GetRegradeRequest { regrade_id: new_id() }).await;
    assert_refused(unknown, Code::NotFound, "REGRADE_NOT_FOUND");
}

async fn a_dry_run_is_deleted_after_a_week(backend: Backend) {
    let mut stack = Stack::new(backend).await;
    let mut meno = stack.serve(&[]).await;
    let client = meno.client();
    client.publish_file("sums.yaml", sums(10)).await;
    play(&client, Learner::request("sam", "sums"), &["12"]).await;
    let location = match backend {
        Backend::Embedded => Location::Sqlite(stack.folder.path().into()),
        Backend::Servers => Location::Postgres { url: stack.postgres().url(), connections: 1 },
    };
    let database = Database::open(&location, meno_assessment::schema()).await.unwrap();
    let pass_days = async |days: i64| {
        let age = Sql::new("UPDATE regrades SET expires_ms = expires_ms - $1").bind(days * 86_400_000);
        database.execute(age).await.unwrap();
    };

    let (old, _) = run(&client, RegradePlan { dry_run: true, ..plan("sums") }).await;
    let (applied, _) = run(&client, plan("sums")).await;
    pass_days(2).await;
    let (recent, _) = run(&client, RegradePlan { dry_run: true, ..plan("sums") }).await;
    pass_days(6).await;
    let at_work =
        || Sql::new("SELECT 1 FROM regrades WHERE regrade_id = $1 AND due_ms IS NOT NULL").bind(&old.regrade_id);
    eventually("it rests", async || database.fetch::<()>(at_work()).await.unwrap().is_empty().then_some(())).await;
    meno.restart().await;

    let results = || Sql::new("SELECT regrade_id FROM regrade_results ORDER BY regrade_id");
    let left = async || Some(database.fetch::<(String,)>(results()).await.unwrap()).filter(|left| left.len() < 3);
    assert_eq!(eventually("the old one is deleted", left).await, [(applied.regrade_id,), (recent.regrade_id,)]);
    let gone = review(&meno.client()).get_regrade(GetRegradeRequest { regrade_id: old.regrade_id }).await;
    assert_refused(gone, Code::NotFound, "REGRADE_NOT_FOUND");
}
