//! Authored questions, and the checks on them.

use meno_questions::{Flaw, Origin, Question, review};

const CHUNK: &str = "\
The heart is a muscle. Valves keep the blood moving in one direction. Arteries carry blood away from the heart. \
Veins return blood to the heart. A knot in a vessel slows the flow, and `not` reverses a test.";

fn authored(text: &str, right: &str, wrong: &str) -> Question {
    Question::authored(text.to_owned(), right.to_owned(), wrong.to_owned(), CHUNK)
}

#[track_caller]
fn check(text: &str, right: &str, wrong: &str, expected: &[Flaw]) {
    assert_eq!(review(&authored(text, right, wrong), CHUNK), expected);
}

const WHY: &str = "Why does blood need valves?";
const KEY: &str = "To keep it moving in one direction";

#[test]
fn a_sound_question_has_no_flaw() {
    check(WHY, KEY, "To carry it away from the heart", &[]);
}

#[test]
fn a_question_asks_for_understanding() {
    check("Explain why blood needs valves.", KEY, "To carry it away from the heart", &[Flaw::NoQuestionMark]);
    check("What is a muscle?", "The heart", "The veins", &[Flaw::RecallOnly]);
    check("Is the heart a muscle?", "Yes, a muscle", "No, a vessel", &[Flaw::RecallOnly, Flaw::YesOrNo]);
    check("Do valves exist?", "In blood", "In veins", &[Flaw::RecallOnly, Flaw::YesOrNo, Flaw::AsksExistence]);
}

#[test]
fn the_options_differ_and_are_of_a_length() {
    check(WHY, KEY, "to keep it moving in one direction.", &[Flaw::SameOptions]);
    check(WHY, KEY, " ", &[Flaw::EmptyOption]);
    check(WHY, KEY, "To slow the flow", &[Flaw::UnevenLengths { right: 34, wrong: 16 }]);
    check("Which is a muscle?", "Heart", "Vein", &[]);
}

#[test]
fn negatives_are_whole_words_outside_code() {
    check(WHY, KEY, "To not return it to the heart", &[Flaw::NegativeOption("not".to_owned())]);
    check("Which slows the flow?", "A knot", "A vein", &[]);
    check("Which reverses a test?", "`not`", "`and`", &[]);
}

#[test]
fn an_option_is_more_than_a_denial_or_a_catch_all() {
    check("How does the blood move?", "In one direction", "In no one direction", &[Flaw::OppositeOptions]);
    check("Which flow do valves keep?", "A directed blood flow", "A misdirected blood flow", &[Flaw::OppositeOptions]);
    check("Which carry blood away?", "The main arteries", "None of the above", &[Flaw::CatchAllOption]);
}

#[test]
fn the_chunk_supports_the_key_and_only_the_key() {
    check("Which organ cleans blood?", "The liver", "The heart", &[Flaw::UnsupportedKey]);
    check("Which return blood to the heart?", "Valves", "Veins", &[Flaw::SupportedDistractor]);
    check(WHY, KEY, "To make sugar from bright sunlight", &[Flaw::ForeignDistractor]);
}

#[test]
fn an_authored_question_is_tied_to_its_sentence() {
    let question = authored(WHY, KEY, "To slow the flow");
    assert_eq!(question.origin, Origin::Authored);
    assert_eq!(question.support, "Valves keep the blood moving in one direction.");
    assert_eq!(question.passage.as_deref(), Some("The heart is a muscle"));
    assert_eq!(authored(WHY, "For warmth", "For colour").support, "");
}

#[test]
fn the_id_does_not_tell_which_option_is_right() {
    assert_eq!(authored(WHY, "One", "Two").id, authored(WHY, "Two", "One").id);
    assert_ne!(authored(WHY, "One", "Two").id, authored(WHY, "One", "Three").id);
}
