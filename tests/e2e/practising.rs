//! Problem sets, from the first reply to the grade.

use meno_harness::{Backend, Client, Learner, Meno, Stack, lesson};
use meno_proto::v1::Category::{Close, Correct, Other, Question, ScaffoldProgress, Stuck, TeachBack, WrongOperation};
use meno_proto::v1::submit_turn_request::Input;
use meno_proto::v1::{
    self, Action, Category, Move, PromptKind, PublishContentRequest, StartSessionRequest, SubmitTurnRequest, Verdict,
};
use tonic::Code;

use crate::assert_refused;

const NEGATIVE_NUMBERS: &str = include_str!("negative-numbers.yaml");

on_both_backends!(the_45_conversation, a_subject_and_an_age_group_are_added_while_meno_runs);

async fn practising(backend: Backend, source: &str) -> (Learner, Meno, Stack) {
    let stack = Stack::new(backend).await;
    let meno = stack.serve(&[]).await;
    meno.client().publish_file("set.yaml", source).await;
    (Learner::start(&meno.client(), Learner::request("sam", "set")).await, meno, stack)
}

/// Each turn is a message, its category, the reply's first move, and the misses that then stand.
async fn play(learner: &mut Learner, turns: &[(&str, Category, Move, u32)]) {
    for &(text, category, first_move, misses) in turns {
        let turn = learner.turn(text);
        let response = learner.client.submit(turn.clone()).await.unwrap();
        let moves = learner.send(turn).await;
        assert_eq!((response.category(), moves[0], learner.session.attempts), (category, first_move, misses), "{text}");
        assert_eq!(first_move == Move::Confirm, response.verdict() == Verdict::Correct, "{text}");
    }
}

async fn scores(learner: &mut Learner) -> Vec<f64> {
    learner.assert_replays_exactly().await;
    learner.close().await;
    learner.assessment().await.items.iter().map(v1::ItemResult::score).collect()
}

async fn the_45_conversation(backend: Backend) {
    let (mut learner, _meno, _stack) = practising(backend, NEGATIVE_NUMBERS).await;
    let turns = [
        ("45", Stuck, Move::Scaffold, 1),
        ("subtract", Stuck, Move::Retry, 2),
        ("adding", ScaffoldProgress, Move::Confirm, 2),
        ("I don't know", Stuck, Move::Reveal, 0),
    ];
    play(&mut learner, &turns).await;
    assert!(learner.reply().text.contains("Three steps reach zero") && learner.reply().text.contains("5 - (-3)"));
    assert_eq!(scores(&mut learner).await, [0.0, 0.0]);
}

#[tokio::test]
async fn a_teach_back_is_recorded_beside_the_score() {
    let (mut learner, _meno, _stack) = practising(Backend::Embedded, NEGATIVE_NUMBERS).await;
    let turns = [
        ("8", WrongOperation, Move::Retry, 1),
        ("2.2", Close, Move::Retry, 2),
        ("two", Correct, Move::Confirm, 2),
        ("I started at -3 and moved 5 steps to the right", TeachBack, Move::Confirm, 0),
        ("8", Correct, Move::Confirm, 0),
        ("I guessed", TeachBack, Move::Explain, 0),
    ];
    play(&mut learner, &turns).await;
    assert_eq!(scores(&mut learner).await, [0.25, 1.0]);
    let teach_backs: Vec<_> = learner.assessment().await.items.iter().map(v1::ItemResult::teach_back).collect();
    assert_eq!(teach_backs, [v1::TeachBack::Confirmed, v1::TeachBack::Unconfirmed]);
}

#[tokio::test]
async fn steps_and_detours_cost_nothing_and_never_show_the_answer() {
    let (mut learner, _meno, _stack) = practising(
        Backend::Embedded,
        &NEGATIVE_NUMBERS.replace("5 - (-3)", "54 - (-23)").replace("answer: 8", "answer: 77"),
    )
    .await;
    learner.say("skip").await;
    let turns = [
        ("what does -23 mean?", Question, Move::Explain, 0),
        ("I like pizza", Other, Move::Redirect, 0),
        ("76 or 78", Other, Move::Clarify, 0),
        ("this question is wrong", Other, Move::Reassure, 0),
        ("help me", Stuck, Move::Scaffold, 0),
        ("help me", Stuck, Move::Hint, 1),
    ];
    play(&mut learner, &turns).await;
    assert!(learner.replies.iter().all(|reply| !reply.text.contains("77")));
    play(&mut learner, &[("oh wait, it's 77", Correct, Move::Confirm, 1)]).await;
    assert_eq!(scores(&mut learner).await, [0.0, 0.5]);
}

#[tokio::test]
async fn a_step_is_resumed_with_its_problem_after_a_restart() {
    let (mut learner, mut meno, _stack) = practising(Backend::Embedded, NEGATIVE_NUMBERS).await;
    play(&mut learner, &[("45", Stuck, Move::Scaffold, 1), ("we add", ScaffoldProgress, Move::Confirm, 1)]).await;
    meno.restart().await;
    let mut resumed = Learner::start(&meno.client(), learner.again()).await;
    assert_eq!(resumed.session.prompt, learner.session.prompt);
    assert!(resumed.reply().lead.contains("-3 + 5"));
    play(&mut resumed, &[("3 steps", ScaffoldProgress, Move::Confirm, 1)]).await;
    assert_eq!(resumed.session.prompt.unwrap().kind(), PromptKind::Question);
}

#[tokio::test]
async fn forms_hints_choices_weights_and_a_sets_own_scores_apply() {
    let set = "kind: problem_set\ntitle: Mixed\nattempt_scores: [1, 0.75]\nproblems:\n\
        - {id: a, type: none, text: Write 8/12 in lowest terms., correct_answer: 2/3, form: lowest_terms, hints: [Divide by 4.], weight: 3}\n\
        - {id: b, text: Which is prime?, choices: [nine, seven, four], correct_answer: seven}\n";
    let (mut learner, _meno, _stack) = practising(Backend::Embedded, set).await;
    play(&mut learner, &[("4/6", Close, Move::Retry, 0)]).await;
    assert!(learner.reply().lead.contains("lowest terms"));
    assert_eq!((learner.press(Action::Hint).await, learner.session.attempts), (vec![Move::Hint], 0));
    play(
        &mut learner,
        &[("hint", Stuck, Move::Hint, 1), ("⅔", Correct, Move::Confirm, 1), ("", TeachBack, Move::Explain, 0)],
    )
    .await;
    learner.send(SubmitTurnRequest { input: Some(Input::OptionLabel("B".into())), ..learner.turn("") }).await;
    assert_eq!(scores(&mut learner).await, [0.75, 1.0]);
    assert_eq!(learner.assessment().await.score, Some(0.8125));
}

#[tokio::test]
async fn a_sessions_locale_reads_its_numbers() {
    let (learner, _meno, _stack) =
        practising(Backend::Embedded, "- {id: a, text: What is 5 ÷ 2?, correct_answer: 2.5}").await;
    let mut learner = Learner::start(
        &learner.client,
        StartSessionRequest { locale: "de-DE".into(), restart: true, ..learner.again() },
    )
    .await;
    play(&mut learner, &[("2,5", Correct, Move::Confirm, 0)]).await;
}

async fn a_subject_and_an_age_group_are_added_while_meno_runs(backend: Backend) {
    let stack = Stack::new(backend).await;
    let meno = stack.serve(&[]).await;
    let client = meno.client();
    let set = "- {id: area, type: geometry, text: What is the area of a rectangle 3 cm long and 5 cm wide?, correct_answer: 15}";
    let adult =
        |learner_id| StartSessionRequest { age_group: "adult_learners".into(), ..Learner::request(learner_id, "set") };
    let publish = |client: Client, file_name: &str, source: &str| {
        let request = PublishContentRequest {
            content_id: "set".into(),
            file_name: file_name.into(),
            source: source.into(),
            ..Default::default()
        };
        async move { client.try_publish(request).await }
    };
    assert_refused(publish(client.clone(), "set.yaml", set).await, Code::InvalidArgument, "INVALID_CONTENT");
    assert_refused(client.start(adult("sam")).await, Code::InvalidArgument, "INVALID_FIELD");

    let pack = include_str!("../../examples/packs/geometry.yaml");
    let published = client.publish_file("geometry.yaml", pack).await;
    client.publish_file("set.yaml", set).await;
    let mut learner = Learner::start(&client, adult("sam")).await;
    play(&mut learner, &[("16", WrongOperation, Move::Retry, 1)]).await;

    let mut meno = meno;
    meno.restart().await;
    let client = meno.client();
    assert_eq!(client.publish_file("geometry.yaml", pack).await, published);
    client.publish_file("geometry.yaml", "kind: subject_pack\ntitle: Emptied\n").await;
    learner.client = client.clone();
    play(&mut learner, &[("help", Stuck, Move::Scaffold, 1), ("15", Correct, Move::Confirm, 1)]).await;

    assert_refused(client.start(Learner::request("sam", "geometry")).await, Code::FailedPrecondition, "WRONG_KIND");
    assert_refused(publish(client, "set.md", &lesson(1)).await, Code::FailedPrecondition, "WRONG_KIND");
}

#[tokio::test]
async fn each_known_error_gets_its_own_feedback_even_under_one_name() {
    let errors = |a, b| {
        format!(
            "[{{answer: {a}, misconception_id: m, feedback: First.}}, {{answer: {b}, misconception_id: m, feedback: Second.}}]"
        )
    };
    for (key, first, second) in [
        ("correct_answer: 40", "1", "9"),
        ("correct_answer: red, choices: [red, tan, blue]", "tan", "blue"),
        ("correct_answer: osmosis", "melting", "boiling"),
    ] {
        let set = format!("- {{id: a, text: Which is it?, {key}, known_errors: {}}}", errors(first, second));
        let (mut learner, _meno, _stack) = practising(Backend::Embedded, &set).await;
        play(&mut learner, &[(second, WrongOperation, Move::Retry, 1)]).await;
        assert_eq!(learner.reply().lead, "Not quite. Second.");
    }
}
