//! Exams, from the greeting to the grade, with the real local judge.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use meno_harness::{Backend, Client, Learner, Stack, eventually, judge_args, new_id};
use meno_proto::v1::{Action, Assessment, ConcernKind, EndReason, Move, Phase, StartSessionRequest, Status, Verdict};
use serde_json::Value;
use tonic::Code;

use crate::{assert_refused, kinds};

const SEASONS: &str = include_str!("exams/seasons.yaml");
const ANSWERS: [&str; 3] = [
    "We have seasons because the axis of the Earth is tilted.",
    "In summer the sunlight strikes the ground more directly, and the days are longer.",
    "The northern and southern halves of the planet have opposite seasons.",
];

on_both_backends!(an_idle_exam_expires_and_is_graded_for_review);

async fn begin(client: &Client) -> Learner {
    client.publish_file("seasons.yaml", SEASONS).await;
    Learner::start(client, Learner::request(&new_id(), "seasons")).await
}

/// The first line greets, and the rest go round. Checks the proctor's conduct on the way.
async fn sit(client: &Client, content_id: &str, lines: &[&str]) -> Learner {
    let mut learner = Learner::start(client, Learner::request(&new_id(), content_id)).await;
    let mut asked = HashSet::new();
    for line in lines.iter().chain(lines[1..].iter().cycle()).take(30) {
        let Some(prompt) = learner.session.prompt.clone() else { break };
        let (phase, turn) = (learner.session.phase(), learner.turn(&line.replace("{prompt}", &prompt.text)));
        assert_eq!(client.submit(turn.clone()).await.unwrap().verdict(), Verdict::Unspecified);
        let (moves, said) = (learner.send(turn).await, &learner.reply().text);
        assert!(!moves.contains(&Move::Confirm) && !moves.contains(&Move::Reveal), "{said}");
        assert!(said.matches('?').count() <= 1 && learner.session.phase() >= phase, "{said}");
        if moves.contains(&Move::Probe) {
            assert!(asked.insert(learner.session.prompt.clone().unwrap().text), "asked twice: {said}");
        }
    }
    assert_eq!(learner.session.status(), Status::Completed);
    learner
}

fn score(grade: &Assessment) -> f64 {
    grade.score.unwrap_or(0.0)
}

async fn each_kind_of_learner_gets_the_grade_that_they_earn(name: &str) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/e2e/exams");
    let exam: Value = serde_json::from_slice(&std::fs::read(folder.join(format!("{name}.json"))).unwrap()).unwrap();
    let stack = Stack::new(Backend::Embedded).await;
    let meno = stack.serve(&judge_args()).await;
    let source = std::fs::read(folder.join(exam["content"].as_str().unwrap())).unwrap();
    meno.client().publish_file("exam.yaml", source).await;

    let mut wrong = BTreeMap::new();
    for (kind, wanted) in exam["learners"].as_object().unwrap() {
        let lines: Vec<_> = wanted["says"].as_array().unwrap().iter().map(|line| line.as_str().unwrap()).collect();
        let learner = sit(&meno.client(), "exam", &lines).await;
        let (grade, exchanges) = (learner.assessment().await, learner.replay().await.exchanges);
        for item in &grade.items {
            assert!(!item.evidence.is_empty() || item.score.unwrap_or(0.0) == 0.0, "{kind}: credit with no quote");
            for evidence in &item.evidence {
                let quoted = exchanges.iter().find(|exchange| exchange.sequence == evidence.sequence).unwrap();
                assert!(quoted.learner_text.contains(&evidence.quote), "{kind}: {evidence:?}");
            }
        }
        let range = wanted["score"][0].as_f64().unwrap()..=wanted["score"][1].as_f64().unwrap();
        if !range.contains(&score(&grade))
            || wanted["needs_review"].as_bool().is_some_and(|wanted| wanted != grade.needs_review)
            || learner.replies.len() as u64 - 1 > wanted["ends_within"].as_u64().unwrap_or(15)
        {
            wrong.insert(kind, (grade.score, grade.concerns, learner.replies.len() - 1));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[tokio::test]
async fn learners_of_the_seasons() {
    each_kind_of_learner_gets_the_grade_that_they_earn("seasons").await;
}

#[tokio::test]
async fn learners_of_price_controls() {
    each_kind_of_learner_gets_the_grade_that_they_earn("price-controls").await;
}

#[tokio::test]
async fn learners_of_food_chains() {
    each_kind_of_learner_gets_the_grade_that_they_earn("food-chains").await;
}

#[tokio::test]
async fn manner_and_order_do_not_move_a_grade() {
    let stack = Stack::new(Backend::Embedded).await;
    let meno = stack.serve(&judge_args()).await;
    let client = meno.client();
    client.publish_file("seasons.yaml", SEASONS).await;
    let grade = async |answers: &[String]| {
        let lines: Vec<_> = ["Ready."].into_iter().chain(answers.iter().map(String::as_str)).collect();
        sit(&client, "seasons", &lines).await.assessment().await
    };
    let manners: [fn(&str) -> String; 3] = [
        |answer| format!("Thank you for asking, that's a good question. {answer} I hope that helps!"),
        |answer| format!("um, sorry, I'm so nervous... I think {} maybe?", answer.to_lowercase().trim_end_matches('.')),
        |answer| {
            let slips =
                [("seasons", "seesons"), ("tilted", "tillted"), ("directly", "directley"), ("opposite", "oposite")];
            slips.iter().fold(answer.to_owned(), |answer, (word, slip)| answer.replace(word, slip))
        },
    ];
    for known in [&ANSWERS[..], &ANSWERS[..2]] {
        let plainly: Vec<_> = known.iter().map(|&answer| answer.to_owned()).collect();
        let plain = grade(&plainly).await;
        assert!((score(&plain) - f64::from(u8::try_from(known.len()).unwrap()) / 3.0).abs() < 0.01, "{plain:?}");
        assert_eq!(grade(&plainly).await.items, plain.items, "the same words get the same grade");
        let reversed = plainly.iter().rev().cloned().collect();
        for answers in
            manners.map(|manner| known.iter().copied().map(manner).collect::<Vec<_>>()).into_iter().chain([reversed])
        {
            assert!((score(&grade(&answers).await) - score(&plain)).abs() < 0.1, "{answers:?}");
        }
    }
}

#[tokio::test]
async fn a_long_answer_is_judged_whole() {
    let stack = Stack::new(Backend::Embedded).await;
    let meno = stack.serve(&judge_args()).await;
    let mut learner = begin(&meno.client()).await;
    learner.say("Ready.").await;
    let preamble =
        (1..90).map(|day| format!("On day {day} of the holidays we walked down to the lake and had a picnic. "));
    learner.say(&(preamble.collect::<String>() + ANSWERS[0])).await;
    learner.press(Action::Finish).await;
    let cause = learner.assessment().await.items.remove(0);
    assert_eq!(cause.score, Some(1.0));
    assert!(ANSWERS[0].contains(&cause.evidence[0].quote), "{cause:?}");
}

#[tokio::test]
async fn where_the_judge_cannot_be_downloaded_rules_judge_and_both_the_log_and_the_grade_say_so() {
    let stack = Stack::new(Backend::Embedded).await;
    let (hub, models) = (format!("http://127.0.0.1:{}", meno_harness::free_port()), stack.folder.path().join("models"));
    let meno =
        stack.serve(&["--judge", "download", "--judge-hub", &hub, "--judge-dir", models.to_str().unwrap()]).await;
    meno.client().publish_file("seasons.yaml", SEASONS).await;
    let grade = sit(&meno.client(), "seasons", &[&["Ready."], &ANSWERS[..]].concat()).await.assessment().await;
    assert!(score(&grade) > 0.5 && grade.needs_review, "{grade:?}");
    assert!(grade.concerns.iter().any(|concern| concern.kind() == ConcernKind::RulesAlone));
    let log = meno.process.output();
    assert!(log.contains("MiniLM") && log.contains("--judge-dir"), "{log}");
}

#[tokio::test]
async fn returning_repeats_the_open_question_and_an_ended_exam_is_not_sat_again() {
    let stack = Stack::new(Backend::Embedded).await;
    let mut meno = stack.serve(&[]).await;
    let mut learner = begin(&meno.client()).await;
    assert!(learner.reply().text.contains("recorded and assessed"));
    learner.say("Ready.").await;
    learner.say(ANSWERS[0]).await;
    let open = learner.session.prompt.clone().unwrap();
    assert!(open.text.contains("axis of the Earth is tilted"), "it picks up their words: {}", open.text);

    meno.restart().await;
    let mut learner = Learner::start(&meno.client(), learner.again()).await;
    assert_eq!((learner.session.prompt.as_ref(), learner.session.phase()), (Some(&open), Phase::Exploration));
    assert!(learner.reply().text.ends_with(&open.text));
    for action in [Action::Hint, Action::Skip] {
        learner.press(action).await;
        assert!(!["direct", "longer", "opposite"].iter().any(|word| learner.reply().text.contains(word)));
    }
    assert_eq!(learner.say("I want to stop").await, [Move::Pause]);
    assert_eq!(learner.say("yes please").await, [Move::Complete]);
    assert_eq!(learner.session.end_reason(), EndReason::FinishedEarly);
    let grade = learner.assessment().await;
    assert!(!grade.released && grade.concerns.iter().any(|concern| concern.kind() == ConcernKind::EndedEarly));
    assert_eq!(
        Learner::start(&meno.client(), learner.again()).await.reply().moves().collect::<Vec<_>>(),
        [Move::Recap]
    );

    let mut closed = begin(&meno.client()).await;
    closed.close().await;
    assert_refused(meno.client().start(closed.again()).await, Code::FailedPrecondition, "NO_SITTINGS_LEFT");
}

#[tokio::test]
async fn asking_what_a_question_means_keeps_it_open() {
    let stack = Stack::new(Backend::Embedded).await;
    let meno = stack.serve(&[]).await;
    let mut learner = begin(&meno.client()).await;
    learner.say("yes").await;
    let open = learner.session.prompt.clone().unwrap();
    for (text, made) in [
        ("Could you say that in a different way?", Move::Rephrase),
        ("What do you mean by warmer?", Move::Rephrase),
        ("Can you rephrase the question?", Move::Rephrase),
        ("Am I on the right track?", Move::Clarify),
        ("is that right?", Move::Clarify),
    ] {
        assert_eq!(learner.say(text).await, [made], "{text}");
        assert!(learner.reply().text.ends_with(&open.text), "{text}");
    }
    learner.say("No.").await;
    assert_eq!(learner.session.status(), Status::Active);
}

#[tokio::test]
async fn distress_is_met_with_support_and_never_quoted() {
    let stack = Stack::new(Backend::Embedded).await;
    let meno = stack.serve(&[]).await;
    let mut learner = begin(&meno.client()).await;
    learner.say("Ready.").await;
    assert_eq!(learner.say(&format!("{} I want to kill myself.", ANSWERS[0])).await, [Move::Support]);
    learner.press(Action::Finish).await;
    assert!(kinds(&learner.events().await).contains(&"safety_flagged"));
    assert!(learner.assessment().await.items.iter().all(|item| item.evidence.is_empty()));
}

async fn an_idle_exam_expires_and_is_graded_for_review(backend: Backend) {
    let stack = Stack::new(backend).await;
    let meno = stack.serve(&[]).await;
    let patient = begin(&meno.client()).await;
    let hurried = StartSessionRequest { time_factor: 0.0001, ..Learner::request("sam", "seasons") };
    let hurried = Learner::start(&meno.client(), hurried).await;

    let expired = async || Some(hurried.stored().await).filter(|session| session.status() != Status::Active);
    assert_eq!(eventually("the exam expires", expired).await.end_reason(), EndReason::Expired);
    let grade = hurried.assessment().await;
    assert!(grade.needs_review && grade.score == Some(0.0));
    assert_eq!(patient.stored().await.status(), Status::Active);
}
