//! How the bank gets its questions.

use axum::http::StatusCode;
use meno_eventlog::Sql;
use meno_proto::internal::v1::Ease;
use meno_proto::v1::{BankState, Difficulty, Fallback, QuestionOrigin};
use serde_json::json;

use crate::content::{DRAFTS, HORN, LAMP, chunk, draft, good_author, lesson, problem_set};
use crate::model::{Call, Model, Reply};
use crate::rig::{Rig, TENANT, eventually};

async fn rig(model: &Model) -> Rig {
    Rig::new(Some(model.client("small"))).await.started()
}

#[tokio::test]
async fn a_published_chunk_gets_a_question_for_each_attempt_and_every_call_is_charged() {
    let model = Model::start(good_author).await;
    let rig = rig(&model).await;
    let name = rig.publish(lesson([chunk("lamp", LAMP, 0)])).await;
    // The event alone must start it, and a progress call would too.
    eventually(async || !model.calls().is_empty()).await;
    let progress = rig.until(&name, BankState::Ready).await;
    let charged = rig.session.state().charged.clone();
    assert_eq!((progress.chunks_done, progress.drafts, progress.questions_passed), (1, 3, 3), "{charged:#?}");
    assert_eq!(charged.len(), 6);
    assert!(charged.iter().all(|(tenant, used)| tenant == TENANT && used.input_tokens == 100));

    for (ease, (_, [text, right, _, hint, explanation])) in
        [Ease::Unspecified, Ease::Hinted, Ease::Direct].into_iter().zip(DRAFTS)
    {
        let open = rig.ask(&name, ease, &[]).await.unwrap();
        assert_eq!(open.origin(), QuestionOrigin::LanguageModel);
        assert_eq!([open.prompt.unwrap().text, open.hint, open.explanation], [text, hint, explanation]);
        assert!(LAMP.contains(&open.support) && open.support.to_lowercase().contains(&right[3..]), "{}", open.support);
    }
    assert!(rig.list(&name).await[0].written_by.starts_with("small question@"));
    assert!(model.calls_of("check_key").iter().all(|call| call.data.as_object().unwrap().len() == 3));
}

#[tokio::test]
async fn a_bad_draft_is_refused_and_the_next_try_is_told_why() {
    for (field, text, fault) in [
        ("question", "Does the lamp turn?", "yes or no"),
        ("question", "Why does the lamp turn so ships can tell it from a star?", "question: it gives away"),
        ("question", "Why does the lamp at https://example.com turn?", "question: it has a link"),
        ("right", "So gulls roost upon its railings", "supports the right option"),
        ("wrong", "Wind", "within 20%"),
        ("wrong", "So the wind never cools the tower", "\\\"never\\\""),
        ("wrong", "So compressed air shakes a diaphragm", "another part of the lesson"),
        ("hint", "Ships must tell it from a star.", "hint: it gives away"),
        ("hint", "Great job, think about the lamp.", "hint: it praises"),
        ("explanation", "It turns so the wind can cool the tower.", "argues for the wrong option"),
    ] {
        let model = Model::start(move |call| {
            if call.data["difficulty"] != "standard" || call.data["earlier"] != json!([]) {
                return good_author(call);
            }
            let mut bad = draft(DRAFTS[0].1);
            bad[field] = text.into();
            Reply::Says(bad)
        })
        .await;
        let rig = rig(&model).await;
        let name = rig.publish(lesson([chunk("lamp", LAMP, 0), chunk("horn", HORN, 3)])).await;
        let progress = rig.until(&name, BankState::Ready).await;
        assert_eq!((progress.drafts, progress.questions_passed), (4, 3), "{text}");
        let told = model.calls_of("question")[1].data["earlier"].to_string();
        assert!(told.contains(fault), "{text}: {told}");
        assert_eq!(rig.session.state().charged[0].1.fallback(), Fallback::Rejected);
    }
}

#[tokio::test]
async fn a_question_that_repeats_another_is_given_up_after_three_tries() {
    let model = Model::start(|call| match call.prompt.as_str() {
        "question" => Reply::Says(draft(DRAFTS[0].1)),
        _ => good_author(call),
    })
    .await;
    let rig = rig(&model).await;
    let name = rig.publish(lesson([chunk("lamp", LAMP, 0)])).await;
    let progress = rig.until(&name, BankState::Ready).await;
    assert_eq!((progress.drafts, progress.questions_passed), (7, 1));
    let first = rig.ask(&name, Ease::Unspecified, &[]).await.unwrap();
    assert_eq!(rig.ask(&name, Ease::Hinted, &[first.question_id]).await.unwrap().origin(), QuestionOrigin::Extracted);
}

#[tokio::test]
async fn a_key_that_a_blind_reader_doubts_is_refused_until_another_model_is_configured() {
    let model = Model::start(|call| match call.prompt.as_str() {
        "check_key" => Reply::Says(json!({ "evidence": "", "supported": "both" })),
        _ => good_author(call),
    })
    .await;
    let rig = rig(&model).await;
    let name = rig.publish(lesson([chunk("lamp", LAMP, 0)])).await;
    let progress = rig.until(&name, BankState::Ready).await;
    assert_eq!((progress.drafts, progress.questions_passed), (9, 0));
    rig.stop().await;

    model.follow(good_author);
    assert_eq!(
        rig.replica(Some(model.client("large"))).started().until(&name, BankState::Ready).await.questions_passed,
        3
    );
}

#[tokio::test]
async fn an_authors_questions_take_the_first_attempts_and_other_content_needs_none() {
    let model = Model::start(good_author).await;
    let rig = rig(&model).await;
    rig.announce(&rig.session.store(TENANT, "set", problem_set())).await;
    let name = rig.publish(lesson([chunk("lamp", LAMP, 2), chunk("horn", HORN, 3)])).await;
    assert_eq!(rig.until(&name, BankState::Ready).await.drafts, 1);
    let question = rig.list(&name).await.remove(2).question.unwrap();
    assert_eq!((question.origin(), question.difficulty()), (QuestionOrigin::LanguageModel, Difficulty::Direct));
    let orders = async || rig.database.fetch::<(i64,)>(Sql::new("SELECT version FROM orders")).await.unwrap();
    eventually(async || orders().await.is_empty()).await;
}

#[tokio::test]
async fn an_unchanged_chunk_keeps_its_questions_and_another_tenant_shares_nothing() {
    let model = Model::start(good_author).await;
    let rig = rig(&model).await;
    rig.until(&rig.publish(lesson([chunk("lamp", LAMP, 0)])).await, BankState::Ready).await;
    let second = rig.store(lesson([chunk("horn", HORN, 3), chunk("renamed", LAMP, 0)]));
    assert_eq!(rig.progress(&second).await.state(), BankState::Ready);
    assert_eq!(model.calls().len(), 6);
    assert_eq!(rig.list(&rig.session.store("other", "content", lesson([chunk("lamp", LAMP, 0)]))).await.len(), 3);
}

#[tokio::test]
async fn a_learner_is_not_held_up_and_orders_the_version_whose_event_was_lost() {
    let model = Model::start(|_| Reply::Stalls).await;
    let rig = rig(&model).await;
    let name = rig.store(lesson([chunk("lamp", LAMP, 0)]));
    assert_eq!(rig.ask(&name, Ease::Unspecified, &[]).await.unwrap().origin(), QuestionOrigin::Extracted);
    eventually(async || !model.calls().is_empty()).await;
    assert_eq!(rig.ask(&name, Ease::Unspecified, &[]).await.unwrap().origin(), QuestionOrigin::Extracted);
}

#[tokio::test]
async fn a_model_that_is_down_uses_up_no_tries() {
    let model = Model::start(|_| Reply::Status(StatusCode::INTERNAL_SERVER_ERROR)).await;
    let rig = rig(&model).await;
    let name = rig.publish(lesson([chunk("lamp", LAMP, 0)])).await;
    let waiting = rig.until(&name, BankState::Waiting).await;
    assert!(waiting.drafts == 0 && waiting.waiting_for.contains("500"), "{waiting:?}");
    model.follow(good_author);
    let progress = rig.until(&name, BankState::Ready).await;
    assert_eq!((progress.drafts, progress.questions_passed), (3, 3));
}

#[tokio::test]
async fn a_chunk_that_the_model_always_fails_on_holds_up_no_other() {
    let refuse = |call: &Call| call.data["passage"].as_str().unwrap().contains("horn");
    let model =
        Model::start(move |call| if refuse(call) { Reply::Status(StatusCode::BAD_REQUEST) } else { good_author(call) })
            .await;
    let rig = rig(&model).await;
    let name = rig.publish(lesson([chunk("a", HORN, 0), chunk("b", "A horn.", 0), chunk("lamp", LAMP, 2)])).await;
    eventually(async || rig.progress(&name).await.questions_passed == 1).await;
    assert_eq!(rig.until(&name, BankState::Waiting).await.chunks_done, 1);
}

#[tokio::test]
async fn a_tenant_over_budget_waits_and_holds_up_no_other() {
    let model = Model::start(good_author).await;
    let rig = rig(&model).await;
    rig.session.state().over_budget.insert(TENANT.into());
    let name = rig.publish(lesson([chunk("lamp", LAMP, 0)])).await;
    assert!(rig.until(&name, BankState::Waiting).await.waiting_for.contains("budget"));
    rig.until(&rig.session.store("other", "content", lesson([chunk("lamp", LAMP, 0)])), BankState::Ready).await;
    assert!(rig.session.state().charged.iter().all(|(tenant, _)| tenant == "other"));
    rig.session.state().over_budget.clear();
    assert_eq!(rig.until(&name, BankState::Ready).await.questions_passed, 3);
}

#[tokio::test]
async fn tenants_take_turns_and_a_lessons_newest_version_goes_first() {
    let model = Model::start(good_author).await;
    let stopped = rig(&model).await;
    stopped.stop().await;
    let mut names = Vec::new();
    for (tenant, id) in [("one", "old"), ("one", "new"), ("two", "other")] {
        let name = stopped.session.store(tenant, "content", lesson([chunk(id, &format!("{LAMP} It is {id}."), 0)]));
        stopped.announce(&name).await;
        names.push(name);
    }
    stopped.replica(Some(model.client("small"))).started().until(&names[0], BankState::Ready).await;
    let titles: Vec<_> = model.calls_of("question").iter().map(|call| call.data["title"].clone()).collect();
    assert_eq!(titles, ["new", "other", "new", "other", "new", "other", "old", "old", "old"]);
}

#[tokio::test]
async fn replicas_do_not_write_the_same_question() {
    let model = Model::start(good_author).await;
    let first = rig(&model).await;
    let others = [(); 3].map(|()| first.replica(Some(model.client("small"))).started());
    let name = first.store(lesson([chunk("lamp", LAMP, 0), chunk("twin", LAMP, 0)]));
    futures::future::join_all(others.iter().chain([&first]).map(|replica| replica.announce(&name))).await;
    first.until(&name, BankState::Ready).await;
    assert_eq!(model.calls().len(), 6);
}

#[tokio::test]
async fn a_dead_replicas_work_is_taken_up_at_the_question_where_it_stopped() {
    let model =
        Model::start(|call| if call.data["difficulty"] == "direct" { Reply::Stalls } else { good_author(call) }).await;
    let first = rig(&model).await;
    let name = first.publish(lesson([chunk("lamp", LAMP, 0)])).await;
    eventually(async || model.calls_of("question").len() == 3).await;
    first.stop().await;
    // As a crash would have left it, once the lease had run out.
    first.database.execute(Sql::new("UPDATE turns SET holder = 'dead', due_at_ms = 1")).await.unwrap();

    model.follow(good_author);
    let second = first.replica(Some(model.client("small"))).started();
    eventually(async || model.calls_of("question").len() == 4).await;
    assert_eq!(second.until(&name, BankState::Ready).await.questions_passed, 3);
    assert_eq!(model.calls_of("question").len(), 4);
}
