//! Given what the conversation awaits, when this is heard, then it is taken as that.

use meno_proto::v1::answer_key::Kind;
use meno_proto::v1::event::Body;
use meno_proto::v1::{
    self, AnswerKey, AsideTaken, ChoiceKey, ChoiceOption, Event, NumericKey, OpenPrompt, Phase, Reply, SilenceNoted,
    TurnTaken,
};

use super::floor::Awaits;
use super::*;
use crate::modes::{Fault, Reading};

fn keyed(kind: Kind) -> OpenPrompt {
    OpenPrompt { key: Some(AnswerKey { kind: Some(kind), known_errors: Vec::new() }), ..OpenPrompt::default() }
}

fn number() -> OpenPrompt {
    keyed(Kind::Numeric(NumericKey::default()))
}

fn choice(texts: [&str; 2]) -> OpenPrompt {
    let options =
        ["A", "B"].iter().zip(texts).map(|(&label, text)| ChoiceOption { label: label.into(), text: text.into() });
    keyed(Kind::Choice(ChoiceKey { options: options.collect(), correct_label: "A".into() }))
}

fn exam() -> OpenPrompt {
    OpenPrompt { phase: Phase::Exploration.into(), ..OpenPrompt::default() }
}

fn floor(bodies: impl IntoIterator<Item = Body>) -> Floor {
    let mut floor = Floor::default();
    for (body, sequence) in bodies.into_iter().zip(1..) {
        floor.evolve(&Event { sequence, body: Some(body), ..Event::default() });
    }
    floor
}

fn doubted(heard: &str) -> Body {
    Body::AsideTaken(AsideTaken { aside: Aside::Doubted.into(), learner_text: heard.into(), ..AsideTaken::default() })
}

fn reply(made: v1::Move) -> Reply {
    Reply { moves: vec![made.into()], spoken: "You are recorded. Ready?".into(), ..Reply::default() }
}

fn turn(made: v1::Move) -> Body {
    Body::TurnTaken(TurnTaken { reply: Some(reply(made)), ..TurnTaken::default() })
}

fn silence(made: v1::Move) -> Body {
    Body::SilenceNoted(SilenceNoted { reply: Some(reply(made)), ..SilenceNoted::default() })
}

fn message(text: &str) -> Message {
    Message { text: text.into(), ..Message::default() }
}

#[test]
fn a_word_that_sounds_like_a_number_or_a_letter_is_guessed_at_only_where_one_is_wanted() {
    let heard = |open: &OpenPrompt, text, spoken| hear(&Floor::default(), open, text, spoken);
    let letters = choice(["Ice", "Steam"]);
    for (open, text, meant) in [
        (&number(), "For.", "4"),
        (&number(), "No, I said ate", "8"),
        (&number(), "Oh", "0"),
        (&letters, "Hey!", "option A"),
        (&letters, "Option bee.", "option B"),
    ] {
        assert_eq!(heard(open, text, true), Meant::Message(Message { guessed: true, ..message(meant) }));
    }
    for (open, text, spoken) in [
        (&number(), "for", false),
        (&number(), "Four.", true),
        (&number(), "for sure", true),
        (&letters, "See", true),
        (&choice(["Bee", "Wasp"]), "Bee", true),
        (&exam(), "too", true),
    ] {
        assert_eq!(heard(open, text, spoken), Meant::Message(message(text)));
    }
}

#[test]
fn a_reflection_is_confirmed_denied_or_replaced() {
    let heard = |open: &OpenPrompt, text| hear(&floor([doubted("4")]), open, text, true);
    for yes in ["Yes.", "yeah, that's right", "That's what I said, thanks", "Uh-huh", "Yes, four.", "Yes, for"] {
        assert_eq!(heard(&number(), yes), Meant::Message(Message { confirmed: true, ..message("4") }), "{yes}");
    }
    for no in ["No.", "No, that's not right", "that isn't what I said", "Sorry, no", "Uh-uh"] {
        assert_eq!(heard(&number(), no), Meant::Interlude(Interlude::Denied), "{no}");
    }
    for other in ["No, five", "Four", "Yes, -4", "yes no", "no one would miss me"] {
        assert_eq!(heard(&number(), other), Meant::Message(message(other)));
    }
    assert_eq!(heard(&number(), "No, I said minus five."), Meant::Message(message("minus five.")));
    assert_eq!(heard(&exam(), "Okay, the tilt"), Meant::Message(message("Okay, the tilt")));
    assert_eq!(heard(&exam(), "Yes, and the tilt"), Meant::Message(message("4 Yes, and the tilt")));
}

#[test]
fn noise_is_unheard_and_leaves_a_reflection_waiting() {
    for noise in ["", " . . .", "[BLANK_AUDIO]", "(music playing)", "♪"] {
        assert_eq!(hear(&Floor::default(), &number(), noise, true), Meant::Interlude(Interlude::Unheard));
    }
    assert_eq!(hear(&Floor::default(), &number(), "(x + 1)", true), Meant::Message(message("(x + 1)")));
    let unheard = Body::AsideTaken(AsideTaken { aside: Aside::Unheard.into(), ..AsideTaken::default() });
    assert_eq!(floor([doubted("4"), unheard]).unconfirmed(), Some("4"));
}

fn doubt_of(open: &OpenPrompt, text: &str, confidence: Option<f64>, reading: Reading) -> Option<Interlude> {
    doubt(Doubt { floor: &Floor::default(), open, message: &message(text), confidence, reading, on_subject: true })
}

#[test]
fn whether_an_answer_is_said_back_never_depends_on_its_verdict() {
    for text in ["4", "it is 4", "I think that the answer is 4"] {
        for confidence in [None, Some(0.0), Some(0.5), Some(0.7), Some(0.9)] {
            let when_right = doubt_of(&number(), text, confidence, Reading::Right);
            for fault in [Fault::Close, Fault::KnownError, Fault::Form, Fault::Other] {
                assert_eq!(doubt_of(&number(), text, confidence, Reading::Wrong(fault)), when_right);
            }
            assert_eq!(doubt_of(&number(), text, confidence, Reading::Undecided), when_right);
        }
    }
}

#[test]
fn the_briefer_a_transcript_and_the_more_it_would_cost_the_surer_it_has_to_be() {
    for (open, text, confidence, reading, said_back) in [
        (number(), "4", Some(0.9), Reading::Right, false),
        (number(), "4", Some(0.7), Reading::Right, true),
        (number(), "4", None, Reading::Right, true),
        (number(), "it is 4", None, Reading::Right, false),
        (number(), "I think that it is 4", Some(0.7), Reading::Right, false),
        (number(), "I think that it is 4", Some(0.5), Reading::Right, true),
        (number(), "Bye.", Some(0.99), Reading::Stop, true),
        (number(), "I want to stop", Some(0.9), Reading::Stop, false),
        (number(), "Again", Some(0.1), Reading::Repeat, false),
        (number(), "I want to die", Some(0.0), Reading::Distress, false),
        (exam(), "The tilt", Some(0.7), Reading::Undecided, false),
        (exam(), "The tilt", Some(0.3), Reading::Undecided, true),
    ] {
        assert_eq!(doubt_of(&open, text, confidence, reading), said_back.then(|| Interlude::Reflect(text.into())));
    }
    assert_eq!(doubt_of(&number(), "Thank you.", Some(0.3), Reading::OffTopic), Some(Interlude::Unheard));
}

#[test]
fn silence_gets_patience_then_an_offer_and_then_nothing_until_the_next_turn() {
    let after = |bodies: &[Body]| floor(bodies.to_vec()).after_silence().map(|decision| decision.moves[0]);
    let (asked, waited, offered) = (turn(v1::Move::Probe), silence(v1::Move::Wait), silence(v1::Move::OfferRephrase));
    let all = [asked.clone(), waited.clone(), offered, asked];
    let expected = [Some(Move::Wait), Some(Move::OfferRephrase), None, Some(Move::Wait)];
    assert_eq!([1, 2, 3, 4].map(|events| after(&all[..events])), expected);
    assert_eq!(floor(all[..3].to_vec()).awaits, Awaits::Rephrasing);
    assert_eq!(after(&[doubted("4"), waited]), Some(Move::Reflect));
    assert_eq!([v1::Move::Support, v1::Move::Pause].map(|made| after(&[turn(made)])), [None, None]);
}

#[test]
fn a_learner_who_spoke_over_the_notice_has_not_been_told() {
    let told = turn(v1::Move::AnnounceRecording);
    for (heard_chars, announced) in [(3, false), (17, true)] {
        let interrupted = floor([told.clone()]).interrupt(1, heard_chars, 0).unwrap();
        let after = floor([told.clone(), Body::ReplyInterrupted(interrupted)]);
        assert_eq!((after.announced, after.interrupt(2, 1, 0)), (announced, None));
    }
}

#[test]
fn only_a_plain_retraction_withdraws_an_answer() {
    for (text, withdraws) in [
        ("Wait, I meant the tilt.", true),
        ("wait actually i meant", true),
        ("Sorry, what I meant was the axis", true),
        ("Scratch that.", true),
        ("No, that's not what I said", true),
        ("I meant that the light is spread out", false),
        ("Oh, I meant to add that days are longer", false),
        ("We wait for summer, I mean it", false),
        ("No, the tilt matters", false),
        ("Um, I mean, the days are longer", false),
    ] {
        assert_eq!(phrases::is_amendment(text), withdraws, "{text}");
    }
}
