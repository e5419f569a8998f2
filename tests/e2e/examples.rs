//! Everything in `examples/` runs.

use std::path::Path;
use std::process::Command;

use meno_harness::{Backend, Learner, Process, Stack, built};
use meno_proto::v1::{Action, Move, PublishContentRequest, Status};

#[tokio::test]
async fn each_lesson_publishes_without_warnings_and_is_taught_to_its_end() {
    let stack = Stack::new(Backend::Embedded).await;
    let meno = stack.serve(&[]).await;
    let client = meno.client();
    for (content_id, file_name) in [("ice", "why-ice-floats.md"), ("dns", "how-dns-works.mdx")] {
        let source =
            std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("../examples/lessons").join(file_name)).unwrap();
        let request = PublishContentRequest {
            content_id: content_id.into(),
            file_name: file_name.into(),
            source,
            ..Default::default()
        };
        assert_eq!(client.try_publish(request).await.unwrap().warnings, []);

        let mut learner = Learner::start(&client, Learner::request("sam", content_id)).await;
        assert!(learner.session.item_count >= 3);
        while learner.session.status() == Status::Active {
            learner.answer_wrong().await;
            learner.answer_wrong().await;
            learner.answer_right().await;
        }
        assert_eq!(learner.assessment().await.score, Some(0.25));
    }
}

#[tokio::test]
async fn the_client_plays_a_lesson_and_prints_its_grade() {
    let stack = Stack::new(Backend::Embedded).await;
    let meno = stack.serve(&[]).await;
    let mut client = Process::spawn(Command::new(built("examples/client")).arg(meno.url()));
    assert!(client.exit().await.success());
    assert!(client.output().contains("You've completed") && client.output().contains("Score: "), "{}", client.output());
}

#[tokio::test]
async fn the_consumer_computes_the_same_grades_from_events_alone() {
    let mut stack = Stack::new(Backend::Servers).await;
    let mut meno = stack.serve(&[]).await;
    let (mut whole, mut early) = (meno.client().learner(3).await, meno.client().learner(4).await);
    for misses in 0..3 {
        for _ in 0..misses {
            whole.answer_wrong().await;
        }
        whole.answer_right().await;
    }
    early.say("skip").await;
    early.answer_right().await;
    early.press(Action::Finish).await;
    let grades = [whole.assessment().await, early.assessment().await];
    stack
        .nats()
        .published(|all| all.iter().filter(|message| message.subject.contains("session_ended")).count() == 2)
        .await;
    meno.process.crash();

    let mut consumer = Process::spawn(Command::new(built("examples/consumer")).arg(stack.nats().url()));
    for grade in grades {
        consumer.wait_for(&format!("{} scored {}\n", grade.session_id, grade.score.unwrap())).await;
    }
}

#[tokio::test]
async fn each_problem_set_publishes_without_warnings_and_its_own_keys_solve_it() {
    let stack = Stack::new(Backend::Embedded).await;
    let meno = stack.serve(&[]).await;
    let client = meno.client();
    let files: Vec<_> =
        std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../examples/problems")).unwrap().collect();
    assert!(files.len() >= 3);
    for (number, file) in files.into_iter().enumerate() {
        let (file, content_id) = (file.unwrap(), number.to_string());
        let (file_name, source) = (file.file_name().into_string().unwrap(), std::fs::read(file.path()).unwrap());
        let request = PublishContentRequest { content_id: content_id.clone(), file_name, source, ..Default::default() };
        assert_eq!(client.try_publish(request).await.unwrap().warnings, []);

        let mut learner = Learner::start(&client, Learner::request("sam", &content_id)).await;
        while learner.session.status() == Status::Active {
            assert_eq!(learner.answer_right().await, [Move::Confirm, Move::AskTeachBack], "{:?}", learner.replies);
            learner.say("I worked it out").await;
        }
        assert_eq!(learner.assessment().await.score, Some(1.0));
    }
}
