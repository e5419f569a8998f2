//! What each kind of reply sounds like.

use std::fmt::Write;

use meno_proto::internal::v1::{AskAgain, AskNew, Audience, Ease};
use meno_proto::v1::{Prompt, PromptKind, Question};

use super::*;
use crate::bank::Shelf;
use crate::question;

const CHUNK: &str = "Water is **odd**. Most solids sink in their own liquid, since their molecules weigh the same and \
    pack more tightly. Lakes freeze from the top.\n\n```\nrho = m / V\n```\n\nIce floats because its molecules sit \
    further apart, so its density is $0.92$ of water's. Fish live on below it.";
const SOLUTION: &str = "Start at -3 on the number line, which is three steps to the left of zero.\n\n\
    Adding 5 means that you move five steps to the right, one at a time.\n\nThree steps take you to zero, and \
    the two that are left take you to 2. So $-3 + 5 = 2$.";

fn ask(seed: u64) -> AskNew {
    let question = Question {
        text: "Why does ice float?".into(),
        right: "Its molecules sit further apart".into(),
        wrong: "Its molecules weigh less".into(),
        hint: "Think about spacing.".into(),
        ..Question::default()
    };
    AskNew { questions: vec![question], text: CHUNK.into(), ease: Ease::Hinted.into(), seed, ..AskNew::default() }
}

fn question(mode: Mode, seed: u64) -> OpenPrompt {
    let prompt = Prompt { kind: PromptKind::Question.into(), text: "What is -3 + 5?".into(), ..Prompt::default() };
    let ask = ask(seed);
    let choice = question::choose(&ask, &[ask.questions[0].clone().into()], &Shelf::default()).unwrap();
    if mode == Mode::TeachMe { choice } else { OpenPrompt { prompt: Some(prompt), ..OpenPrompt::default() } }
}

fn worded(mode: Mode, voice: &str, moves: &[(Move, Cause)], ending: Option<Ending>, seed: u64) -> WordReplyResponse {
    let step = |&(made, cause): &(Move, Cause)| Step {
        r#move: made.into(),
        cause: cause.into(),
        passage: Some(Passage { title: "Density".into(), text: CHUNK.into(), position: 2, count: 4 }),
        takeaways: vec!["Ice floats.".into(); 9],
        text: if made == Move::Reflect { "It *is* 4. Is it?" } else { SOLUTION }.into(),
        answer: "2".into(),
        ..Step::default()
    };
    let mut request = WordReplyRequest {
        audience: Some(Audience { learner_name: "Sam".into(), voice: voice.into(), ..Audience::default() }),
        mode: mode.into(),
        content_title: "Water".into(),
        steps: moves.iter().map(step).collect(),
        ending,
        ..WordReplyRequest::default()
    };
    let (voices, mut open) = (Voices::built_in().unwrap(), question(mode, seed));
    spoken::prepare(voices.get(voice), &request, &mut open).unwrap();
    request.open = Some(open);
    word(&voices, &request, &Material { question: Some(question(mode, seed)), words: None }).unwrap()
}

#[test]
fn every_voice_says_at_most_three_plain_sentences_before_the_question() {
    use Move::{AskAgain as SayAgain, Complete, Confirm, Greet, Hint, Introduce, Reflect, Rephrase, Retry, Reveal};
    let (plain, again) = (Cause::Unspecified, || Some(Ending::AskAgain(AskAgain {})));
    let (new, posed) = (|| Some(Ending::AskNew(ask(0))), || Some(Ending::Pose(question(Mode::Practice, 0))));
    let mut script = String::new();
    for (mode, moves, ending) in [
        (Mode::TeachMe, &[(Greet, plain), (Introduce, plain)][..], new()),
        (Mode::TeachMe, &[(Confirm, plain), (Introduce, plain)], new()),
        (Mode::TeachMe, &[(Reveal, plain), (Introduce, plain)], new()),
        (Mode::TeachMe, &[(Retry, plain)], new()),
        (Mode::TeachMe, &[(Hint, plain)], again()),
        (Mode::TeachMe, &[(Hint, Cause::AlreadyHinted)], again()),
        (Mode::TeachMe, &[(Move::Clarify, plain)], again()),
        (Mode::TeachMe, &[(Rephrase, plain)], again()),
        (Mode::TeachMe, &[(Confirm, plain), (Complete, plain)], None),
        (Mode::Practice, &[(Greet, plain), (Introduce, plain)], posed()),
        (Mode::Practice, &[(Reveal, plain), (Introduce, plain)], posed()),
        (Mode::Practice, &[(Move::Explain, Cause::TeachBack), (Complete, plain)], None),
        (Mode::Practice, &[(Rephrase, plain)], again()),
        (Mode::Proctor, &[(Reflect, plain)], None),
        (Mode::Proctor, &[(SayAgain, Cause::RecognitionFailed)], None),
        (Mode::Proctor, &[(Move::Withdraw, Cause::Empty)], posed()),
    ] {
        for voice in ["simple", "formal", "standard"] {
            let said = worded(mode, voice, moves, ending.clone(), 0).reply.unwrap().spoken;
            let lead = said.split("Why does ice float?").next().unwrap().split("What is ").next().unwrap();
            let sentences = [". ", "! ", "? "].map(|stop| lead.trim().matches(stop).count()).iter().sum::<usize>() + 1;
            assert!(sentences <= 3 && !said.contains(['`', '$', '*', '#', '\n']), "{said}");
            if voice == "standard" {
                writeln!(script, "--- {mode:?} {moves:?}\n{said}\n").unwrap();
            }
        }
    }
    insta::assert_snapshot!("spoken", script);
}

#[test]
fn a_message_of_support_is_said_in_full() {
    let reply = worded(Mode::Proctor, "standard", &[(Move::Support, Cause::Unspecified)], None, 0).reply.unwrap();
    assert_eq!(reply.spoken, reply.text.replace("\n\n", " "));
}

#[test]
fn the_vocabulary_is_the_same_whichever_option_is_right() {
    let vocabulary = |seed| {
        let moves = [(Move::Introduce, Cause::Unspecified)];
        let opened = worded(Mode::TeachMe, "standard", &moves, Some(Ending::AskNew(ask(seed))), seed).opened;
        opened.unwrap().prompt.unwrap().vocabulary
    };
    assert_eq!([0, 1].map(vocabulary), [["option A", "option B", "molecules"]; 2]);
}
