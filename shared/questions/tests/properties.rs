//! What holds for any input.

use std::collections::HashSet;

use meno_questions::{Question, escape, extract, extract_at_least, review, takeaway};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

/// Pieces that are likely to meet a rule of the grammar or of Markdown, separated by bars.
const PIECES: &str = "The |A |a |the |cell |cells |Rome |water |stores |store |built |is |are |called |not |can't |\
    because |when |if |so |that |which |to |of |in |by |than |and |it |They |This |you |higher |using |1066 |two |\
    , |. |. |: |; |—|(|)|“|”|? |**|*|_|`x`|`|$y$|$|\\|<b>|&amp;|[a](b)|![a](b)|\n|\n\n|\n- |\n# |\n> |é|光|。|\0";

fn prose() -> impl Strategy<Value = String> {
    let pieces: Vec<_> = PIECES.split('|').chain(["\n\n| a | b |\n|-|-|\n| c | d |\n| e |", "|"]).collect();
    prop::collection::vec(prop::sample::select(pieces), 0..120).prop_map(|pieces| pieces.concat())
}

/// The text that a line renders as, if it is one paragraph with nothing but text, code and maths.
fn rendered(line: &str) -> Option<String> {
    let options = Options::ENABLE_MATH | Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH;
    let texts = Parser::new_ext(line, options).map(|event| match event {
        Event::Start(Tag::Paragraph) | Event::End(TagEnd::Paragraph) => Some(String::new()),
        Event::Text(text) => Some(text.into_string()),
        Event::Code(_) | Event::InlineMath(_) => Some("\u{fffc}".to_owned()),
        _ => None,
    });
    texts.collect()
}

#[test]
fn escaping_leaves_alone_what_cannot_be_markup() {
    for text in ["snake_case & 2 * 3 < 7", "#1 is -4.5 (or C:\\temp)!", "3.14 > 3"] {
        assert_eq!(escape(text), text);
    }
    assert_eq!(escape("1. *Pay*\n$5 [now]"), r"1\. \*Pay\* \$5 \[now\]");
}

#[test]
fn the_work_is_bounded_however_long_the_text() {
    for piece in ["(", "a-", "\"a ", "Cells store water because roots grow. ", "the cell, ", "光", "- a: b\n"] {
        extract_at_least(piece, &piece.repeat(20_000), 3);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn escaped_text_renders_as_itself(text in r"[-+*_~`$<>&#!\[\]()\\|=.;:1a \n]{0,12}|\PC{0,20}") {
        prop_assert_eq!(rendered(&escape(&text)), Some(text.split_whitespace().collect::<Vec<_>>().join(" ")));
    }

    #[test]
    fn questions_are_distinct_lines_of_inline_markdown(title in prose(), markdown in prose()) {
        let questions = extract_at_least(&title, &markdown, 3);
        prop_assert!(questions.starts_with(&extract(&title, &markdown)));
        prop_assert_eq!(questions.iter().map(|question| &question.text).collect::<HashSet<_>>().len(), questions.len());
        for Question { text, right, wrong, support, hint, passage, .. } in &questions {
            prop_assert_ne!(right.to_lowercase(), wrong.to_lowercase());
            for line in [text, right, wrong, support].into_iter().chain(hint).chain(passage) {
                prop_assert!(rendered(line).is_some_and(|text| !text.is_empty()), "{line:?}");
            }
        }
        prop_assert!(rendered(&takeaway(&title, &markdown)).is_some());
    }

    #[test]
    fn any_question_can_be_reviewed(text in prose(), right in prose(), wrong in ".{0,20}", markdown in prose()) {
        review(&Question::authored(text, right, wrong, &markdown), &markdown);
    }
}
