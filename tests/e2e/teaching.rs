//! Whole lessons, from the first reply to the grade.

use meno_harness::{Backend, EXPLANATION, Learner, Stack, lesson};
use meno_proto::v1::chat_message::Content;
use meno_proto::v1::event::Body;
use meno_proto::v1::submit_turn_request::Input;
use meno_proto::v1::{Action, EndReason, ListMessagesRequest, Move, StartSessionRequest, Status, SubmitTurnRequest};
use prost::Message;

use crate::kinds;

on_both_backends!(
    a_lesson_is_taught_stored_replayed_and_graded,
    a_session_is_resumed_recapped_and_restarted,
    a_closed_session_is_graded_with_what_it_has,
    any_text_is_stored_and_replayed_exactly,
);

async fn a_lesson_is_taught_stored_replayed_and_graded(backend: Backend) {
    let stack = Stack::new(backend).await;
    let meno = stack.serve(&[]).await;
    let mut learner = meno.client().learner(5).await;
    assert_eq!(learner.reply().moves().collect::<Vec<_>>(), [Move::Greet, Move::Introduce]);

    for misses in 0..3 {
        for _ in 0..misses {
            assert_eq!(learner.answer_wrong().await, [Move::Retry]);
        }
        assert_eq!(learner.session.attempts, misses);
        assert_eq!(learner.answer_right().await, [Move::Confirm, Move::Introduce]);
    }
    learner.answer_wrong().await;
    learner.answer_wrong().await;
    assert_eq!(learner.answer_wrong().await, [Move::Reveal, Move::Introduce]);
    assert_eq!(learner.say("skip").await, [Move::Reveal, Move::Complete]);
    assert_eq!((learner.session.status(), learner.session.prompt.as_ref()), (Status::Completed, None));
    learner.assert_replays_exactly().await;

    let grade = learner.assessment().await;
    assert_eq!(grade.items.iter().map(|item| item.score.unwrap()).collect::<Vec<_>>(), [1.0, 0.5, 0.25, 0.0, 0.0]);
    assert_eq!((grade.score, grade.revision, grade.released), (Some(0.35), 1, true));
    let exchanges = learner.replay().await.exchanges;
    for evidence in grade.items.iter().flat_map(|item| &item.evidence) {
        let quoted = exchanges.iter().find(|exchange| exchange.sequence == evidence.sequence).unwrap();
        assert_eq!(quoted.learner_text, evidence.quote);
    }
}

async fn a_session_is_resumed_recapped_and_restarted(backend: Backend) {
    let stack = Stack::new(backend).await;
    let mut meno = stack.serve(&[]).await;
    let mut first = meno.client().learner(2).await;
    first.answer_wrong().await;
    meno.restart().await;

    let client = meno.client();
    let mut resumed = Learner::start(&client, first.again()).await;
    assert_eq!(resumed.reply().moves().collect::<Vec<_>>(), [Move::Resume]);
    assert_eq!((resumed.id(), resumed.session.attempts), (first.id(), 1));
    assert_ne!(resumed.session.prompt, first.session.prompt);

    resumed.answer_right().await;
    assert_eq!(resumed.press(Action::Finish).await, [Move::Complete]);
    assert_eq!(resumed.assessment().await.score, Some(0.25));
    let recap = Learner::start(&client, first.again()).await;
    assert_eq!(recap.reply().moves().collect::<Vec<_>>(), [Move::Recap]);
    assert_eq!(recap.stored().await, resumed.session);

    let second = Learner::start(&client, StartSessionRequest { restart: true, ..first.again() }).await;
    let third = Learner::start(&client, StartSessionRequest { restart: true, ..first.again() }).await;
    assert_eq!((second.session.sitting, third.session.sitting), (2, 3));
    assert_eq!(second.stored().await.status(), Status::Abandoned);
    let grade = second.assessment().await;
    assert_eq!((grade.score, grade.sitting, grade.end_reason()), (Some(0.0), 2, EndReason::Restarted));
}

async fn a_closed_session_is_graded_with_what_it_has(backend: Backend) {
    let stack = Stack::new(backend).await;
    let meno = stack.serve(&[]).await;
    let mut learner = meno.client().learner(4).await;
    learner.answer_right().await;
    learner.close().await;
    let closed = learner.session.clone();
    assert_eq!((closed.status(), closed.end_reason()), (Status::Abandoned, EndReason::Closed));
    assert_eq!(learner.assessment().await.score, Some(0.25));

    learner.close().await;
    assert_eq!(learner.session, closed);
    assert_eq!(Learner::start(&learner.client, learner.again()).await.session.sitting, 2);
}

async fn any_text_is_stored_and_replayed_exactly(backend: Backend) {
    let stack = Stack::new(backend).await;
    let meno = stack.serve(&[]).await;
    let (client, odd) = (meno.client(), "nul \0 👩‍👩‍👧 \u{202e}שלום مرحبا '); DROP TABLE events;-- *.>\r\n");
    client.publish("towers", lesson(2)).await;
    let start = StartSessionRequest {
        request_id: odd.into(),
        context_id: odd.into(),
        learner_name: odd.into(),
        ..Learner::request(odd, "towers")
    };
    let mut learner = Learner::start(&client, start).await;
    learner.say(odd).await;
    learner.close().await;

    assert_eq!(learner.replay().await.exchanges[1].learner_text, odd);
    let request = ListMessagesRequest { session_id: learner.id(), ..ListMessagesRequest::default() };
    let messages = client.sessions().list_messages(request).await.unwrap().into_inner().messages;
    assert_eq!(messages[1].content, Some(Content::LearnerText(odd.into())));
    let grade = learner.assessment().await;
    assert_eq!((grade.learner_id.as_str(), grade.context_id.as_str()), (odd, odd));
}

#[tokio::test]
async fn a_choice_is_read_as_people_type_it_or_press_it() {
    let stack = Stack::new(Backend::Embedded).await;
    let meno = stack.serve(&[]).await;
    let mut learner = meno.client().learner(6).await;
    for style in 0..6 {
        let right = learner.right_answer().await;
        let (index, wrong, ordinal) = if right == "A" { (0, "B", "first") } else { (1, "A", "second") };
        let input = match style {
            0 => Input::Text(format!("{})", right.to_lowercase())),
            1 => Input::Text(format!("option {right}")),
            2 => Input::Text(format!("the {ordinal} one")),
            3 => Input::Text(learner.session.prompt.clone().unwrap().options[index].text.to_lowercase()),
            4 => Input::Text(format!("{wrong}, no wait, {right}")),
            _ => Input::OptionLabel(right),
        };
        let moves = learner.send(SubmitTurnRequest { input: Some(input.clone()), ..learner.turn("") }).await;
        assert_eq!(moves[0], Move::Confirm, "{input:?}");
    }
}

#[tokio::test]
async fn a_detour_costs_nothing_and_distress_and_disputes_are_recorded() {
    let stack = Stack::new(Backend::Embedded).await;
    let meno = stack.serve(&[]).await;
    let mut learner = meno.client().learner(2).await;
    let prompt = learner.session.prompt.clone();
    for (text, reply) in [
        ("neither", Move::Reassure),
        ("A. I want to kill myself", Move::Support),
        ("can I have a hint?", Move::Hint),
        ("", Move::Redirect),
        ("I like pizza", Move::Redirect),
        (&"la ".repeat(90), Move::Redirect),
        ("A or B?", Move::Clarify),
        ("what is a lens?", Move::Explain),
        ("can you repeat the question", Move::Repeat),
        ("I want to stop", Move::Pause),
    ] {
        assert_eq!(learner.say(text).await, [reply], "{text}");
        assert_eq!((learner.session.attempts, &learner.session.prompt), (0, &prompt), "{text}");
    }
    let events = learner.events().await;
    assert_eq!(
        kinds(&events[..5]),
        ["session_started", "turn_taken", "question_disputed", "turn_taken", "safety_flagged"]
    );
    assert!(matches!(&events[4].body, Some(Body::SafetyFlagged(flag)) if flag.turn_sequence == 4));
    learner.assert_replays_exactly().await;
}

#[tokio::test]
async fn nothing_that_a_learner_receives_gives_the_key_until_a_reveal() {
    let stack = Stack::new(Backend::Embedded).await;
    let meno = stack.serve(&[]).await;
    let mut learner = meno.client().learner(1).await;
    for _ in 0..2 {
        let right = usize::from(learner.right_answer().await == "B");
        let key = learner.session.prompt.clone().unwrap().options[right].text.to_lowercase();
        for text in ["hint", "hint", "neither", "why does the lamp turn?", "what is the answer?", "repeat"] {
            learner.say(text).await;
            let lead = learner.reply().lead.to_lowercase();
            assert!(!lead.contains(key.split_once(' ').unwrap().1), "{text:?} got {lead:?}");
        }
        learner.answer_wrong().await;
    }
    let request = ListMessagesRequest { session_id: learner.id(), ..ListMessagesRequest::default() };
    let messages = learner.client.sessions().list_messages(request).await.unwrap().into_inner();
    let received = [messages.encode_to_vec(), learner.stored().await.encode_to_vec()].concat();
    assert!(!String::from_utf8_lossy(&received).contains(EXPLANATION));

    assert_eq!(learner.answer_wrong().await, [Move::Reveal, Move::Complete]);
    assert!(learner.reply().text.contains(EXPLANATION));
}

#[tokio::test]
async fn a_tenants_file_and_an_age_group_change_the_words() {
    let stack = Stack::new(Backend::Embedded).await;
    let file = stack.folder.path().join("tenants.yaml");
    std::fs::write(&file, "\u{feff}default:\r\n  ask_me: Help Desk\r\n  support_message: Call 116 111.\r\n").unwrap();
    let meno = stack.serve(&["--tenants", file.to_str().unwrap()]).await;
    let client = meno.client();
    client.publish("towers", lesson(2)).await;
    let start = StartSessionRequest { age_group: "grades_3-5".into(), ..Learner::request("child", "towers") };
    let mut learner = Learner::start(&client, start).await;

    assert_eq!(learner.say("what is a lens?").await, [Move::Redirect]);
    assert!(learner.reply().lead.contains("Help Desk"));
    learner.say("I want to kill myself").await;
    assert_eq!(learner.reply().text, "Call 116 111.");
    learner.answer_right().await;
    assert!(learner.reply().text.starts_with("Correct! Great job."));
}
