use std::fmt::Write;

use meno_proto::internal::v1::{AskAgain, AskNew, Audience, Ease, Meaning};
use meno_proto::v1::{Form, Prompt, PromptKind, Question};

use super::*;
use crate::bank::Shelf;
use crate::question;

const VOICES: [&str; 3] = ["standard", "simple", "formal"];
const KEY: &str = "Its molecules sit further apart";
const SUPPORT: &str = "Ice floats because its molecules sit further apart.";

const SCRIPT: [(Move, Cause); 22] = [
    (Move::Greet, Cause::Unspecified),
    (Move::Greet, Cause::Restarted),
    (Move::Introduce, Cause::Unspecified),
    (Move::Resume, Cause::Unspecified),
    (Move::Confirm, Cause::Unspecified),
    (Move::Retry, Cause::Unspecified),
    (Move::Reveal, Cause::Unspecified),
    (Move::Reveal, Cause::Skipped),
    (Move::Hint, Cause::Unspecified),
    (Move::Hint, Cause::AlreadyHinted),
    (Move::Reassure, Cause::Unspecified),
    (Move::Explain, Cause::Unspecified),
    (Move::Redirect, Cause::Unspecified),
    (Move::Redirect, Cause::Empty),
    (Move::Redirect, Cause::TooLong),
    (Move::Clarify, Cause::Unspecified),
    (Move::Repeat, Cause::Unspecified),
    (Move::Pause, Cause::Unspecified),
    (Move::Support, Cause::Unspecified),
    (Move::Complete, Cause::Unspecified),
    (Move::Complete, Cause::FinishedEarly),
    (Move::Recap, Cause::Unspecified),
];

fn ask(ease: Ease) -> AskNew {
    let question = Question {
        text: "Why does ice float?".into(),
        right: KEY.into(),
        wrong: "Its molecules weigh much less".into(),
        support: SUPPORT.into(),
        hint: "Think about spacing.".into(),
        passage: "Ice floats because".into(),
        ..Question::default()
    };
    AskNew { item_id: "ice".into(), questions: vec![question], ease: ease.into(), seed: 1, ..AskNew::default() }
}

fn question() -> Option<OpenPrompt> {
    let ask = ask(Ease::Unspecified);
    question::choose(&ask, &[ask.questions[0].clone().into()], &Shelf::default())
}

fn reply(audience: Audience, (made, cause): (Move, Cause), ending: Option<Ending>) -> Reply {
    let text = "Density is the mass in a given space.".into();
    let step = Step {
        r#move: made.into(),
        cause: cause.into(),
        passage: Some(Passage { title: "Density".into(), text, position: 2, count: 4 }),
        takeaways: vec!["Ice floats.".into(), "Lakes freeze from the top.".into()],
        ..Step::default()
    };
    let request = WordReplyRequest {
        audience: Some(audience),
        mode: Mode::TeachMe.into(),
        content_title: "Water".into(),
        steps: vec![step],
        open: question(),
        ending,
        learner_text: "what is density?".into(),
        ..WordReplyRequest::default()
    };
    word(&Voices::built_in().unwrap(), &request, &Material { question: question(), words: None })
        .unwrap()
        .reply
        .unwrap()
}

fn audience(voice: &str) -> Audience {
    Audience { learner_name: "Sam".into(), voice: voice.into(), ..Audience::default() }
}

#[test]
fn each_voice_words_every_move_of_teach_me() {
    for voice in VOICES {
        let mut script = String::new();
        for step in SCRIPT {
            writeln!(script, "--- {step:?}\n{}\n", reply(audience(voice), step, None).text).unwrap();
        }
        for ease in [Ease::Hinted, Ease::Direct] {
            let retry = reply(audience(voice), (Move::Retry, Cause::Unspecified), Some(Ending::AskNew(ask(ease))));
            writeln!(script, "--- {ease:?}\n{}\n", retry.text).unwrap();
        }
        insta::assert_snapshot!(format!("teach_me_{voice}"), script);
    }
}

#[test]
fn only_a_reveal_gives_the_key_and_only_a_confirmation_praises() {
    for voice in VOICES {
        for step @ (made, _) in SCRIPT {
            let lead = reply(audience(voice), step, Some(Ending::AskAgain(AskAgain {}))).lead;
            assert_eq!(lead.contains(KEY) || lead.contains(SUPPORT), made == Move::Reveal, "{lead}");
            let helps = matches!(made, Move::Retry | Move::Hint | Move::Reassure | Move::Clarify);
            assert!(!(helps && (lead.contains("Density") || lead.contains("Water"))), "a title may be the key: {lead}");
            assert_eq!(lead.contains("Correct"), made == Move::Confirm, "{lead}");
        }
    }
}

#[test]
fn the_lead_is_the_text_without_the_prompt() {
    let reply = reply(audience("standard"), (Move::Repeat, Cause::Unspecified), Some(Ending::AskAgain(AskAgain {})));
    let prompt = format!("**Question:** Why does ice float?\n\nA) Its molecules weigh much less\n\nB) {KEY}");
    assert_eq!(reply.text, format!("{}\n\n{prompt}\n\nType A or B to answer.", reply.lead));
}

#[test]
fn a_learners_name_stays_text() {
    let audience = Audience { learner_name: "<b>[x](y)\n# {{ lesson }}".into(), ..Audience::default() };
    let text = reply(audience, (Move::Greet, Cause::Unspecified), None).text;
    let parsed: Vec<_> = pulldown_cmark::TextMergeStream::new(pulldown_cmark::Parser::new(&text)).collect();
    assert_eq!(parsed[1], pulldown_cmark::Event::Text("Hi <b>[x](y) # {{ lesson }}! Today we'll explore ".into()));
}

#[test]
fn a_tenant_has_its_own_support_message_and_ask_me() {
    let tenant =
        Audience { ask_me: "Help Desk".into(), support_message: "Call 116 111.".into(), ..Audience::default() };
    assert_eq!(reply(tenant.clone(), (Move::Support, Cause::Unspecified), None).text, "Call 116 111.");
    for cause in [Cause::AskMe, Cause::TooLong, Cause::Unspecified] {
        assert!(reply(tenant.clone(), (Move::Redirect, cause), None).text.contains("“Help Desk”"));
    }
}

const PRACTICE_SCRIPT: [(Move, Cause, &str); 30] = [
    (Move::Greet, Cause::Unspecified, ""),
    (Move::Greet, Cause::Restarted, ""),
    (Move::Introduce, Cause::Unspecified, ""),
    (Move::Resume, Cause::Unspecified, ""),
    (Move::Confirm, Cause::Unspecified, ""),
    (Move::Confirm, Cause::Step, ""),
    (Move::Confirm, Cause::TeachBack, ""),
    (Move::AskTeachBack, Cause::Unspecified, ""),
    (Move::Retry, Cause::Unspecified, ""),
    (Move::Retry, Cause::Close, ""),
    (Move::Retry, Cause::KnownError, "Mind the sign."),
    (Move::Retry, Cause::KnownError, ""),
    (Move::Retry, Cause::WrongForm, ""),
    (Move::Retry, Cause::SameAnswer, ""),
    (Move::Scaffold, Cause::NotUnderstood, ""),
    (Move::Scaffold, Cause::Unspecified, ""),
    (Move::Scaffold, Cause::AskedForHelp, ""),
    (Move::Hint, Cause::Unspecified, "Use a number line."),
    (Move::Hint, Cause::AskedForHelp, ""),
    (Move::Reveal, Cause::Unspecified, "Move 5 to the right."),
    (Move::Reveal, Cause::AskedForHelp, "Move 5 to the right."),
    (Move::Reveal, Cause::Skipped, ""),
    (Move::Explain, Cause::TeachBack, "Move 5 to the right."),
    (Move::Explain, Cause::TeachBack, ""),
    (Move::Explain, Cause::Unspecified, ""),
    (Move::Reassure, Cause::Unspecified, ""),
    (Move::Redirect, Cause::Unspecified, ""),
    (Move::Clarify, Cause::Unspecified, ""),
    (Move::Complete, Cause::Unspecified, ""),
    (Move::Recap, Cause::FinishedEarly, ""),
];

fn posed(kind: PromptKind, text: &str) -> OpenPrompt {
    OpenPrompt {
        prompt: Some(Prompt { kind: kind.into(), text: text.into(), ..Prompt::default() }),
        ..OpenPrompt::default()
    }
}

fn practice_reply(voice: &str, (made, cause, text): (Move, Cause, &str), ending: Option<Ending>) -> String {
    let step = Step {
        r#move: made.into(),
        cause: cause.into(),
        passage: Some(Passage { title: String::new(), text: "What is -3 + 5?".into(), position: 2, count: 4 }),
        text: text.into(),
        answer: "2".into(),
        form: Form::LowestTerms.into(),
        glossary: vec![Meaning { terms: vec!["-3".into()], text: "-3 is 3 below zero.".into() }],
        solved: 3,
        item_count: 4,
        ..Step::default()
    };
    let request = WordReplyRequest {
        audience: Some(audience(voice)),
        mode: Mode::Practice.into(),
        content_title: "Negative numbers".into(),
        steps: vec![step],
        open: Some(posed(PromptKind::Step, "Where do we start?")),
        ending,
        learner_text: "what does -3 mean?".into(),
        ..WordReplyRequest::default()
    };
    word(&Voices::built_in().unwrap(), &request, &Material::default()).unwrap().reply.unwrap().text
}

#[test]
fn each_voice_words_every_move_of_practice_and_only_a_confirmation_praises() {
    for voice in VOICES {
        let mut script = String::new();
        for step in PRACTICE_SCRIPT {
            let text = practice_reply(voice, step, None);
            let praises = ["correct", "yes", "is right", "great", "well"]
                .iter()
                .any(|praise| text.to_lowercase().contains(praise));
            assert_eq!(praises, step.0 == Move::Confirm, "{text}");
            writeln!(script, "--- {:?}\n{text}\n", (step.0, step.1)).unwrap();
        }
        for (step, next) in [
            ((Move::Confirm, Cause::Step, ""), posed(PromptKind::Question, "What is -3 + 5?")),
            ((Move::AskTeachBack, Cause::Unspecified, ""), posed(PromptKind::TeachBack, "")),
        ] {
            writeln!(
                script,
                "--- {:?}, and a prompt\n{}\n",
                step.0,
                practice_reply(voice, step, Some(Ending::Pose(next)))
            )
            .unwrap();
        }
        insta::assert_snapshot!(format!("practice_{voice}"), script);
    }
}
