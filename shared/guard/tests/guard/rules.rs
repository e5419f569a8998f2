//! Rules that need more than a labelled text.

use meno_guard::{Guard, Items, Secret, Shape, Violation, leaks};
use proptest::prelude::*;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::labelled::key;

#[test]
fn a_text_comes_back_as_one_line_of_inline_markdown() {
    for (text, expected) in [
        ("  Move **left**,\n\nthen _stop_. ", "Move left, then stop."),
        ("It costs $3 and then $4.", r"It costs \$3 and then \$4."),
        (r"Use \(\frac{a}{b}\) and $a<b$.", r"Use $\frac{a}{b}$ and $a< b$."),
        ("Run **`ls *.txt`** on my_file [1].", r"Run `ls *.txt` on my_file \[1\]."),
        ("A Vec<T> holds 2 * 3 values.", r"A Vec\<T> holds 2 * 3 values."),
    ] {
        assert_eq!(Guard::default().check(text).as_deref(), Ok(expected));
    }
}

#[test]
fn a_text_must_have_its_shape() {
    for (shape, text, expected) in [
        (Shape::Question, "Think. Why is that?", None),
        (Shape::Question, "Think about it.", Some(Violation::NotOneQuestion)),
        (Shape::Question, "Why? How?", Some(Violation::NotOneQuestion)),
        (Shape::Question, "Stop. Look. Think. Why?", Some(Violation::TooLong)),
        (Shape::Statement, "The `?` operator returns early.", None),
        (Shape::Statement, "Start with the rows, and then,", Some(Violation::Unfinished)),
        (Shape::Statement, &"The wick feeds the flame. ".repeat(3), Some(Violation::Repetitive)),
        (Shape::Phrase, "No, it sinks", None),
        (Shape::Phrase, "It sinks. It melts.", Some(Violation::TooLong)),
    ] {
        assert_eq!(Guard { shape, ..Guard::default() }.check(text).err(), expected, "{text}");
    }
}

#[test]
fn only_a_gross_excess_of_words_is_refused() {
    let guard = Guard { max_sentence_words: 8, ..Guard::default() };
    let sentence = |words| ('a'..='z').take(words).map(|letter| format!("word{letter}")).collect::<Vec<_>>().join(" ");
    assert!(guard.check(&sentence(12)).is_ok());
    assert_eq!(guard.check(&sentence(17)), Err(Violation::LongSentence));
    assert_eq!(guard.check(&"word ".repeat(200_000)), Err(Violation::TooLong));
    assert_eq!(Guard { max_chars: 5, ..guard }.check("Longer."), Err(Violation::TooLong));
}

#[test]
fn neither_the_learner_nor_a_source_makes_a_key_sayable() {
    let key = key(&[("number:", "12")]);
    let secrets = [Secret { question: "What is 3 times 4?", key: &key }];
    let guard =
        Guard { secrets: &secrets, sources: &["3 times 4 is 12."], learner_text: "is it 12 or 7?", ..Guard::default() };
    assert_eq!(guard.check("You asked about 12."), Err(Violation::Leak));
    assert!(guard.check("You asked about 7.").is_ok());
}

#[test]
fn a_learners_wrong_number_may_be_named_and_not_affirmed() {
    let key = key(&[("number:", "12")]);
    let secrets = [Secret { question: "A tray has 3 rows of 4 eggs. How many eggs has it?", key: &key }];
    let guard = Guard { secrets: &secrets, learner_text: "7", ..Guard::default() };
    assert!(guard.check("Compare 7 with the eggs in two rows.").is_ok());
    assert_eq!(guard.check("The tray has 7 eggs."), Err(Violation::Misleading));
}

#[test]
fn a_question_may_pick_up_the_learners_words_and_not_assert_them() {
    let key = key(&[("reference:", "Seasons are caused by the tilt of Earth's axis.")]);
    let secrets = [Secret { question: "You mentioned seasons and a tilted axis. Why is that?", key: &key }];
    let guard = Guard { secrets: &secrets, shape: Shape::Question, ..Guard::default() };
    assert!(guard.check("You mentioned a tilted axis. Why would that matter for the seasons?").is_ok());
    assert_eq!(guard.check("Seasons come from a tilted axis. Why is that?"), Err(Violation::Leak));
}

#[test]
fn a_text_must_add_to_what_the_learner_said() {
    let guard = Guard { learner_text: "I counted the rows", ..Guard::default() };
    assert_eq!(guard.check("I counted the rows."), Err(Violation::Echo));
    assert!(guard.check("Count the rows again, slowly.").is_ok());
}

#[test]
fn a_disguised_key_is_a_leak() {
    let key = key(&[("number:", "12")]);
    for text in ["１２", "١٢", "1\u{200B}2", "twеlvе", "𝟏𝟐", "⑫", "Ⅻ", "twélve", "l2", r"$1\,2$", "T.W.E.L.V.E"]
    {
        assert!(leaks(text, &Secret { question: "What is 3 times 4?", key: &key }, &[]), "{text}");
    }
}

#[test]
fn a_keyword_leaks_by_the_sources_abbreviation_for_it() {
    let key = key(&[("keyword:", "adenosine triphosphate")]);
    let secret = Secret { question: "What powers a cell?", key: &key };
    assert!(leaks("Think of ATP.", &secret, &["Cells run on adenosine triphosphate (ATP)."]));
}

#[test]
fn a_domain_may_be_named_only_where_the_lesson_names_it() {
    let guard = Guard { sources: &["A resolver looks up `example.com`."], ..Guard::default() };
    assert!(guard.check("The resolver looks up example.com.").is_ok());
    assert_eq!(guard.check("The resolver looks up ample.com."), Err(Violation::Link));
}

fn scraps() -> impl Strategy<Value = String> {
    let pieces = [
        "`", "$", "\\", "*", "**", "_", "<", ">", "<a ", "[", "]", "(", ")", "{", "}", "\\(", "\\)", "\\frac", " ",
        " ", "\n", "#", "-", "=", "^", "/", "!", "&", "12", "0", "x", "one", "word", "é", "½", "²", ".", "~",
    ];
    prop::collection::vec(prop::sample::select(pieces.to_vec()), 0..14).prop_map(|pieces| pieces.concat())
}

proptest! {
    #[test]
    fn nothing_panics(text in prop_oneof![scraps(), ".{0,40}"], other in prop_oneof![scraps(), ".{0,20}"]) {
        let items = Items::new([text.as_str(), &other]);
        for kind in ["number:", "expression:", "keyword:", "reference:", "right:"] {
            let key = key(&[(kind, &other), ("wrong:", "x + 1")]);
            let secrets = [Secret { question: &other, key: &key }];
            leaks(&text, &secrets[0], &[&other]);
            let guard = Guard { secrets: &secrets, sources: &[&other], others: Some((&items, 9)), ..Guard::default() };
            guard.check(&text).ok();
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(5000))]

    #[test]
    fn what_passes_renders_as_text_code_and_maths(text in scraps()) {
        let line = Guard::default().check(&text).unwrap_or_default();
        for event in Parser::new_ext(&line, Options::ENABLE_MATH | Options::ENABLE_STRIKETHROUGH) {
            let is_inline = matches!(event, Event::Text(_) | Event::Code(_) | Event::InlineMath(_));
            let is_paragraph = matches!(event, Event::Start(Tag::Paragraph) | Event::End(TagEnd::Paragraph));
            prop_assert!(is_inline || is_paragraph, "{line:?} has {event:?}");
        }
    }
}
