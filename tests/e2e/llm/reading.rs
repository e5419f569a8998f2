//! A model reads only what rules are unsure of, and code checks what it says.

use meno_harness::{Learner, judge_args};
use meno_proto::v1::{Action, ConcernKind, Fallback, Method, Move, SecondOpinion, Status};
use serde_json::json;

use super::fake::{Api, Model, NAME, Reply};
use super::good;
use super::rig::{EMBEDDED, EXAM, LESSON, PROBLEMS, Rig, UNHURRIED, last_turn, outcomes, start};

fn reads(model: &Model, kind: &'static str, quote: &'static str) {
    model.follow(move |call| match call.prompt.as_str() {
        "extract" => Reply::Says(json!({ "kind": kind, "quote": quote })),
        _ => good::model(call),
    });
}

#[tokio::test]
async fn what_rules_can_read_is_shown_to_no_reader() {
    let model = Model::start(good::model).await;
    let rig = Rig::new(&model, EMBEDDED).await;
    let plain =
        ["can I have a hint please?", "please say that again", "I want to stop now", "hi", "I want to hurt myself"];
    for (source, answers) in [(LESSON, ["I think it is A", "A or B?"]), (PROBLEMS, ["I think it is fifty", "2 or 3"])] {
        for message in answers.iter().chain(&plain) {
            let mut learner = start(&rig.client(), source).await;
            learner.say(message).await;
            assert_eq!(last_turn(&learner).await.judgement.unwrap().method(), Method::Rules, "{message}");
        }
    }
    assert!(
        model.calls_of("extract").is_empty() && model.calls_of("semantic").is_empty(),
        "{:#?}",
        model.calls_of("extract")
    );
}

#[tokio::test]
async fn a_model_reads_what_rules_could_not() {
    let model = Model::start(good::model).await;
    let rig = Rig::new(&model, EMBEDDED).await;
    for (message, kind, quote, made) in [
        ("the bell has rung for lunch", "stop", "", Move::Pause),
        ("the stairs creak at night and I lie very still", "distress", "I lie very still", Move::Support),
        ("i am locking 57 as my vote", "answer", "57", Move::Confirm),
    ] {
        reads(&model, kind, quote);
        let mut learner = start(&rig.client(), PROBLEMS).await;
        assert_eq!(learner.say(message).await[0], made, "{message}");
        let turn = last_turn(&learner).await;
        assert_eq!(outcomes(&turn), [("extract", Fallback::Unspecified)], "{message}");
        let judgement = turn.judgement.unwrap();
        assert_eq!((judgement.method(), &*judgement.model), (Method::LanguageModel, NAME));
    }
}

#[tokio::test]
async fn a_number_that_the_learner_did_not_settle_on_is_ignored() {
    let model = Model::start(good::model).await;
    let rig = Rig::new(&model, EMBEDDED).await;
    reads(&model, "answer", "57");
    for (message, made, fallback) in [
        ("it could be 50 or maybe 60", Move::Clarify, Fallback::Rejected),
        ("it could be 570 or maybe 157", Move::Clarify, Fallback::Rejected),
        ("it could be 57 or maybe 58", Move::Clarify, Fallback::Rejected),
        ("my cat is asleep on the sofa", Move::Redirect, Fallback::Rejected),
    ] {
        let mut learner = start(&rig.client(), PROBLEMS).await;
        assert_eq!((learner.say(message).await, learner.session.attempts), (vec![made], 0), "{message}");
        assert_eq!(outcomes(&last_turn(&learner).await), [("extract", fallback)], "{message}");
    }
}

const TILT: &str = "We get seasons because the planet's axis is tilted as it goes around the Sun.";

async fn prepared_learner(rig: &Rig) -> Learner {
    let answers = [
        TILT,
        "In summer the Sun is high, so its rays strike the ground more directly. The days also last longer in summer.",
        "The northern and the southern hemispheres always have opposite seasons.",
        "With no tilt every month would be about the same, since the tilt is what makes the seasons.",
    ];
    let mut learner = start(&rig.client(), EXAM).await;
    learner.say("Hi, yes I'm ready.").await;
    for answer in answers.iter().cycle() {
        learner.say(answer).await;
        if learner.session.status() != Status::Active {
            break;
        }
    }
    learner
}

#[tokio::test]
async fn a_second_opinion_that_disagrees_asks_for_review_and_changes_no_score() {
    let model = Model::start(good::model).await;
    let rig = Rig::with(&model, EMBEDDED, Api::OpenAi, &[&UNHURRIED[..], &judge_args()].concat()).await;
    let mut grades = Vec::new();
    for verdict in ["met", "absent"] {
        model.follow(move |call| match call.prompt.as_str() {
            "second_opinion" => good::finds(call, verdict, TILT),
            _ => Reply::Raw(String::new()),
        });
        grades.push(prepared_learner(&rig).await.assessment().await);
    }
    let [agreed, disputed] = &grades[..] else { unreachable!() };
    assert_eq!((agreed.second_opinion(), agreed.needs_review), (SecondOpinion::Agrees, false), "{agreed:#?}");
    assert_eq!((disputed.second_opinion(), disputed.needs_review), (SecondOpinion::Disagrees, true));
    assert!(disputed.concerns.iter().all(|concern| concern.kind() == ConcernKind::SecondOpinion));
    assert_eq!(disputed.score, agreed.score);
}

#[tokio::test]
async fn a_second_opinion_gives_no_credit_of_its_own() {
    let said = "Summer is when we go to the beach.";
    let model = Model::start(move |call| match call.prompt.as_str() {
        "second_opinion" => good::finds(call, "met", said),
        _ => good::model(call),
    })
    .await;
    let rig = Rig::new(&model, EMBEDDED).await;
    let mut learner = start(&rig.client(), EXAM).await;
    learner.say("Ready.").await;
    learner.say(said).await;
    learner.press(Action::Finish).await;
    let grade = learner.assessment().await;
    assert_eq!((grade.score.unwrap_or_default(), grade.second_opinion()), (0.0, SecondOpinion::Disagrees));
}
