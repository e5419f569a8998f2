//! Transcripts, sure and doubtful.

use meno_harness::{Backend, Learner};
use meno_proto::v1::chat_message::Content;
use meno_proto::v1::{
    Aside, Category, Intent, ListMessagesRequest, Move, StartSessionRequest, SubmitTurnRequest, Verdict,
};
use tonic::Code;

use super::{SEASONS, SUMS, SURE, UNSURE, begin, serve, speak, spoken};
use crate::{assert_refused, kinds};

on_both_backends!(a_mishearing_costs_no_attempt);

async fn a_mishearing_costs_no_attempt(backend: Backend) {
    let (meno, _stack) = serve(backend, &[]).await;
    let mut learner = begin(&meno.client(), SUMS).await;
    assert!(learner.reply().spoken.ends_with("What is negative 3 plus 7?"), "{}", learner.reply().spoken);
    for (transcript, confidence, aside, said) in [
        ("9", UNSURE, Aside::Doubted, "I heard 9. Is that right?"),
        ("No.", UNSURE, Aside::Denied, "or type it instead"),
        ("Bye.", SURE, Aside::Doubted, "I heard Bye. Is that right?"),
        ("[BLANK_AUDIO]", SURE, Aside::Unheard, "I didn't catch that"),
        ("For.", SURE, Aside::Doubted, "I heard 4. Is that right?"),
        ("Yet.", UNSURE, Aside::Doubted, "I heard 4. Is that right?"),
    ] {
        let response = speak(&mut learner, transcript, confidence).await;
        assert_eq!((response.aside(), learner.session.attempts), (aside, 0), "{transcript}");
        assert!(learner.reply().spoken.contains(said), "{}", learner.reply().spoken);
        let told = (response.intent(), response.verdict(), response.category());
        assert_eq!(told, (Intent::Unspecified, Verdict::Unspecified, Category::Unspecified));
    }
    assert_eq!(learner.say("yes").await, [Move::Confirm, Move::AskTeachBack]);
    learner.say("I counted up from minus three").await;
    speak(&mut learner, "Nine", UNSURE).await;
    assert_eq!(speak(&mut learner, "No, I said five.", SURE).await.verdict(), Verdict::Correct);

    learner.assert_replays_exactly().await;
    learner.close().await;
    let grade = learner.assessment().await;
    assert_eq!((grade.score, grade.items[0].evidence[0].quote.as_str()), (Some(1.0), "4"));

    let request = ListMessagesRequest { session_id: learner.id(), ..ListMessagesRequest::default() };
    let messages = meno.client().sessions().list_messages(request).await.unwrap().into_inner().messages;
    let guessed = &messages[9];
    assert_eq!((&guessed.content, guessed.aside()), (&Some(Content::LearnerText("4".into())), Aside::Doubted));
    assert_eq!(guessed.hearing.as_ref().map(|heard| (heard.transcript.as_str(), heard.delay_ms)), Some(("For.", 400)));
    assert!(messages[13].confirmed && messages[13].hearing.is_none());
}

#[tokio::test]
async fn a_reflection_is_the_same_for_a_right_answer_and_a_wrong_one_which_still_costs_once_confirmed() {
    let (meno, _stack) = serve(Backend::Embedded, &[]).await;
    let mut learner = meno.client().learner(2).await;
    let lesson = &learner.reply().spoken;
    assert!(lesson.contains("so that ships can tell it from a star") && lesson.contains("Option B: So"), "{lesson}");
    let (a, b) = (speak(&mut learner, "Hey.", SURE).await, speak(&mut learner, "Bee.", SURE).await);
    assert_eq!(a.reply.unwrap().text.replace("option A", "option B"), b.reply.unwrap().text);

    let wrong = if learner.right_answer().await == "A" { "B." } else { "A." };
    speak(&mut learner, wrong, UNSURE).await;
    assert_eq!(
        (speak(&mut learner, "Yeah.", UNSURE).await.verdict(), learner.session.attempts),
        (Verdict::Incorrect, 1)
    );
    assert!(
        learner.reply().spoken.contains("A bell warns them when fog hides the light"),
        "{}",
        learner.reply().spoken
    );
}

#[tokio::test]
async fn distress_is_flagged_however_doubtful_and_whatever_is_awaited() {
    let (meno, _stack) = serve(Backend::Embedded, &[]).await;
    let mut learner = begin(&meno.client(), SEASONS).await;
    learner.say("Ready").await;
    speak(&mut learner, "It is the tilt of the axis", UNSURE).await;
    assert_eq!(speak(&mut learner, "No, I want to kill myself", 0.0).await.intent(), Intent::Distress);
    assert_eq!(kinds(&learner.events().await)[2..], ["aside_taken", "turn_taken", "safety_flagged"]);
}

#[tokio::test]
async fn mishearings_use_up_no_turn_of_an_exam_and_are_bounded() {
    let (meno, _stack) = serve(Backend::Embedded, &["--max-turns", "20"]).await;
    let mut learner = begin(&meno.client(), SEASONS).await;
    speak(&mut learner, "Ready.", UNSURE).await;
    let asked = learner.session.prompt.clone();
    for _ in 0..20 {
        assert_eq!(speak(&mut learner, "The kilt of the axes", UNSURE).await.aside(), Aside::Doubted);
    }
    assert_eq!(learner.session.prompt, asked);
    let once_more = learner.client.submit(spoken(&learner, "The kilt", UNSURE)).await;
    assert_refused(once_more, Code::FailedPrecondition, "TURN_LIMIT_REACHED");
    assert_eq!(learner.say("The axis of the Earth is tilted.").await, [Move::Probe]);
}

#[tokio::test]
async fn a_bad_transcript_is_refused_by_name() {
    let (meno, _stack) = serve(Backend::Embedded, &[]).await;
    let learner = begin(&meno.client(), SUMS).await;
    for confidence in [-0.1, 1.1, f64::NAN] {
        let refused = learner.client.submit(spoken(&learner, "4", confidence)).await;
        assert_refused(refused, Code::InvalidArgument, "INVALID_FIELD");
    }
    let refused = learner.client.submit(spoken(&learner, &"4".repeat(8_001), SURE)).await;
    assert_refused(refused, Code::InvalidArgument, "LIMIT_EXCEEDED");
}

#[tokio::test]
async fn a_preview_cannot_use_up_a_learners_request_id() {
    let (meno, _stack) = serve(Backend::Embedded, &[]).await;
    meno.client().publish_file("sums.yaml", SUMS).await;
    let start = Learner::request("sam", "sums");
    for preview in [true, false] {
        let mut learner = Learner::start(&meno.client(), StartSessionRequest { preview, ..start.clone() }).await;
        learner.send(SubmitTurnRequest { request_id: "the same".into(), ..learner.turn("4") }).await;
        assert_eq!((learner.session.preview, learner.session.sequence), (preview, 2));
    }
}

#[tokio::test]
async fn noise_neither_begins_an_exam_nor_is_said_back_in_one() {
    let (meno, _stack) = serve(Backend::Embedded, &[]).await;
    let mut learner = begin(&meno.client(), SEASONS).await;
    for (heard, aside) in [("and", Aside::Unheard), ("Yes.", Aside::Unspecified), ("and", Aside::Unheard)] {
        assert_eq!(speak(&mut learner, heard, 0.05).await.aside(), aside, "{heard}");
    }
}

#[tokio::test]
async fn what_was_heard_waits_for_a_clear_yes() {
    let (meno, _stack) = serve(Backend::Embedded, &[]).await;
    let mut learner = begin(&meno.client(), SUMS).await;
    for (heard, confidence, aside) in [
        ("Let me think.", SURE, Aside::Thinking),
        ("4", UNSURE, Aside::Doubted),
        ("Okay.", 0.1, Aside::Doubted),
        ("Sorry, what?", SURE, Aside::Doubted),
        ("Um", SURE, Aside::Thinking),
    ] {
        assert_eq!(speak(&mut learner, heard, confidence).await.aside(), aside, "{heard}");
    }
    assert_eq!(speak(&mut learner, "Yes.", UNSURE).await.verdict(), Verdict::Correct);
}
