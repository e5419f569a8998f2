//! The question bank, from publishing to the learner.

use axum::http::StatusCode;
use meno_harness::{Learner, eventually, new_id};
use meno_proto::v1::event::Body;
use meno_proto::v1::{
    Action, BankEntry, BankState, Move, QuestionOrigin, RejectQuestionRequest, ReplaceQuestionRequest,
    RestoreQuestionRequest,
};
use serde_json::Value;
use tonic::Code;

use super::fake::{Api, Model, Reply};
use super::good::{self, HORN, LAMP};
use super::rig::{Bank, EMBEDDED, LESSON, Layout, Rig, UNHURRIED, start};
use crate::assert_refused;

const REPLACEMENT: [&str; 3] =
    ["Why is the tower painted every spring?", "Salt cracks the paint", "Soot stains the paint"];

in_every_layout!(
    learners_get_extracted_questions_until_the_models_are_ready,
    writing_resumes_where_a_crash_stopped_it,
    an_unchanged_chunk_keeps_its_questions_and_rejections,
    an_instructor_rejects_restores_and_replaces_through_the_api,
    an_instructor_rejects_restores_and_replaces_on_the_command_line,
);

/// A server whose bank is written.
async fn ready(layout: Layout) -> (Rig, Bank, Model) {
    let model = Model::start(good::model).await;
    let mut rig = Rig::new(&model, layout).await;
    rig.client().publish_file(LESSON.0, LESSON.1).await;
    let mut bank = rig.bank();
    assert_eq!(bank.until(BankState::Ready).await.questions_passed, 6, "{:#?}", model.calls().last());
    (rig, bank, model)
}

fn asked(learner: &Learner) -> &str {
    &learner.session.prompt.as_ref().unwrap().text
}

async fn first_question(rig: &Rig) -> String {
    asked(&Learner::start(&rig.client(), Learner::request(&new_id(), Bank::ID)).await).into()
}

async fn origins(learner: &Learner) -> Vec<QuestionOrigin> {
    let opened = learner.events().await.into_iter().filter_map(|event| match event.body? {
        Body::SessionStarted(started) => started.opened,
        Body::TurnTaken(turn) => turn.opened,
        _ => None,
    });
    opened.map(|open| open.origin()).collect()
}

async fn entry(bank: &mut Bank, text: &str) -> BankEntry {
    bank.list().await.into_iter().find(|entry| entry.question.as_ref().unwrap().text == text).unwrap()
}

async fn id_of(bank: &mut Bank, text: &str) -> String {
    entry(bank, text).await.question.unwrap().question_id
}

async fn reject(bank: &mut Bank, question_id: &str) -> Result<BankEntry, tonic::Status> {
    let request = RejectQuestionRequest {
        content_id: Bank::ID.into(),
        question_id: question_id.into(),
        reason: "too easy".into(),
        ..RejectQuestionRequest::default()
    };
    Ok(bank.0.reject_question(request).await?.into_inner().entry.unwrap())
}

async fn learners_get_extracted_questions_until_the_models_are_ready(layout: Layout) {
    let model = Model::start(|_| Reply::Stall).await;
    let mut rig = Rig::new(&model, layout).await;
    rig.client().publish_file(LESSON.0, LESSON.1).await;
    eventually("publishing alone starts the writing", async || model.calls_of("question").pop()).await;
    let mut early = start(&rig.client(), LESSON).await;
    assert_eq!(rig.bank().progress().await.unwrap().state(), BankState::Writing);

    model.follow(good::model);
    let progress = rig.bank().until(BankState::Ready).await;
    assert_eq!((progress.chunks_done, progress.drafts, progress.questions_passed), (2, 6, 6));
    assert_eq!(early.answer_right().await, [Move::Confirm, Move::Introduce]);
    assert_eq!(origins(&early).await, [QuestionOrigin::Extracted, QuestionOrigin::LanguageModel]);

    let mut late = start(&rig.client(), LESSON).await;
    for [question, _, _, hint] in LAMP {
        assert_eq!(asked(&late), question);
        late.press(Action::Hint).await;
        assert!(late.replies.iter().any(|reply| reply.text.contains(hint)), "{:?}", late.reply());
        late.answer_wrong().await;
    }
    assert!(late.reply().text.contains("The passage says: soot dims the light."), "{:?}", late.reply());
    late.say(HORN[0][1]).await;
    assert_eq!(late.assessment().await.score, Some(0.5));
    late.assert_replays_exactly().await;
}

async fn writing_resumes_where_a_crash_stopped_it(layout: Layout) {
    let model =
        Model::start(|call| if call.data["difficulty"] == "direct" { Reply::Stall } else { good::model(call) }).await;
    let mut rig = Rig::new(&model, layout).await;
    rig.client().publish_file(LESSON.0, LESSON.1).await;
    eventually("both last questions are under way", async || (model.calls_of("question").len() == 6).then_some(()))
        .await;

    rig.generation().process.crash();
    model.follow(good::model);
    let before = model.calls_of("question").len();
    rig.generation().restart().await;
    eventually("a start alone resumes the writing", async || model.calls_of("question").get(before).cloned()).await;
    let progress = rig.bank().until(BankState::Ready).await;
    assert_eq!((progress.drafts, progress.questions_passed), (6, 6));
    let since: Vec<_> =
        model.calls_of("question").drain(before..).map(|call| call.data["difficulty"].clone()).collect();
    assert_eq!(since, ["direct", "direct"]);
}

async fn an_unchanged_chunk_keeps_its_questions_and_rejections(layout: Layout) {
    let (rig, mut bank, model) = ready(layout).await;
    for [question, ..] in [LAMP[0], HORN[0]] {
        let id = id_of(&mut bank, question).await;
        reject(&mut bank, &id).await.unwrap();
    }
    let before = model.calls_of("question").len();

    let edited = LESSON.1.replace("fills the tanks.", "fills the tanks each morning.");
    assert_eq!(rig.client().publish_file(LESSON.0, edited).await.version, 2);
    bank.until(BankState::Ready).await;
    let since: Vec<_> = model.calls_of("question").drain(before..).map(|call| call.data["title"].clone()).collect();
    assert_eq!(since, ["The horn"; 3]);
    assert!(entry(&mut bank, LAMP[0][0]).await.rejected && !entry(&mut bank, HORN[0][0]).await.rejected);
    assert_eq!(first_question(&rig).await, LAMP[1][0]);
}

async fn an_instructor_rejects_restores_and_replaces_through_the_api(layout: Layout) {
    let (rig, mut bank, _model) = ready(layout).await;
    assert!(entry(&mut bank, LAMP[0][0]).await.written_by.starts_with("tutor question@"));
    let (content_id, question_id) = (Bank::ID.to_owned(), id_of(&mut bank, LAMP[0][0]).await);

    let rejected = reject(&mut bank, &question_id).await.unwrap();
    assert_eq!((rejected.rejected, &*rejected.reason, &*rejected.changed_by), (true, "too easy", "local"));
    assert_eq!(first_question(&rig).await, LAMP[1][0]);
    assert_refused(reject(&mut bank, "0000000000000000").await, Code::NotFound, "QUESTION_NOT_FOUND");

    let restore =
        RestoreQuestionRequest { content_id: content_id.clone(), question_id: question_id.clone(), content_version: 0 };
    bank.0.restore_question(restore).await.unwrap();
    assert_eq!(first_question(&rig).await, LAMP[0][0]);

    let [text, right, wrong] = REPLACEMENT.map(String::from);
    let replace = ReplaceQuestionRequest { content_id, question_id, text, right, wrong, ..Default::default() };
    bank.0.replace_question(replace).await.unwrap();
    assert!(entry(&mut bank, LAMP[0][0]).await.rejected);
    let mut learner = start(&rig.client(), LESSON).await;
    assert_eq!(asked(&learner), REPLACEMENT[0]);
    assert_eq!(learner.say(REPLACEMENT[1]).await[0], Move::Confirm);
}

async fn an_instructor_rejects_restores_and_replaces_on_the_command_line(layout: Layout) {
    let (mut rig, _, _model) = ready(layout).await;
    let listed: Value = serde_json::from_str(&rig.command(&["questions", "list", Bank::ID, "--json"]).await).unwrap();
    let first = &listed["entries"][0]["question"];
    assert_eq!(first["text"], LAMP[0][0]);
    let id = first["question_id"].as_str().unwrap();

    rig.command(&["questions", "reject", Bank::ID, id, "--reason", "too easy"]).await;
    let listed = rig.command(&["questions", "list", Bank::ID]).await;
    assert!([", rejected", "too easy", HORN[2][1]].iter().all(|part| listed.contains(part)), "{listed}");
    assert_eq!(first_question(&rig).await, LAMP[1][0]);

    rig.command(&["questions", "restore", Bank::ID, id]).await;
    assert_eq!(first_question(&rig).await, LAMP[0][0]);

    let [question, right, wrong] = REPLACEMENT;
    rig.command(&["questions", "replace", Bank::ID, id, "--question", question, "--right", right, "--wrong", wrong])
        .await;
    assert_eq!(first_question(&rig).await, question);
}

#[tokio::test]
async fn publish_follows_the_writing_and_says_what_holds_it_up() {
    let model = Model::start(|_| Reply::Status(StatusCode::BAD_REQUEST)).await;
    let mut rig = Rig::with(&model, EMBEDDED, Api::Anthropic, &UNHURRIED).await;
    std::fs::write(rig.stack.folder.path().join(LESSON.0), LESSON.1).unwrap();
    let printed = rig.command(&["publish", LESSON.0]).await;
    assert!(printed.contains("waiting for the language model") && printed.contains("HTTP 400"), "{printed}");

    model.follow(good::model);
    rig.bank().until(BankState::Ready).await;
    let printed = rig.command(&["publish", LESSON.0]).await;
    assert!(printed.contains("6 questions passed the checks, from 6 drafts"), "{printed}");
}
