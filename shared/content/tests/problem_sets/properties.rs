//! What holds for any input at all.

use meno_content::{Catalogue, Content, from_oatutor};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use pulldown_cmark::{Event, Options, Parser};
use serde_json::json;

use crate::oatutor::folder;
use crate::support::parse;

const PIECES: &[&str] = &[
    "{",
    "}",
    "=",
    "~",
    "#",
    "####",
    "::",
    "%50%",
    "..",
    ":",
    ": ",
    "\\",
    "\\n",
    "->",
    "[html]",
    "[markdown]",
    "//",
    "\n",
    "\n\n",
    "\n  ",
    "- ",
    ",",
    ";",
    "\t",
    "\"",
    "'",
    "|",
    "$",
    "$$",
    "*",
    "_",
    "^",
    "`",
    "[",
    "]",
    "(",
    ")",
    "<b>",
    "</p>",
    "<p>",
    "<",
    "&",
    "&a ",
    "*a",
    "!",
    "1",
    "0,5",
    "2-Jan",
    "x",
    "T",
    "é",
    "🍕",
    " ",
    "\u{A0}",
    "\u{85}",
    "\0",
    "text",
];

fn soup() -> impl Strategy<Value = String> {
    prop::collection::vec(select(PIECES), 0..20).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn no_bytes_make_a_reader_panic(bytes in any::<Vec<u8>>(), name in r"a\.(yaml|json|csv|gift)") {
        let _ = meno_content::parse(&name, &bytes, None, &Catalogue::default());
    }

    #[test]
    fn no_text_makes_a_reader_panic(a in soup(), b in soup()) {
        let _ = parse("a.yaml", &format!("text: {a}\ncorrect_answer: 1\nhints: {b}"));
        let _ = parse("a.json", &json!({ "text": a, "correct_answer": b, "hints": [a, b] }).to_string());
        let _ = parse("a.csv", &format!("text;answer;hint\n{a};{b}"));
        let _ = parse("a.gift", &format!("{a}{{{b}}}"));
        let _ = parse("a.gift", &format!("Q {{{a}}}\n\nR {{#{b}}}"));
    }

    #[test]
    fn learners_are_shown_no_html(text in soup()) {
        let json = json!({ "text": text, "correct_answer": 1 }).to_string();
        for parsed in [parse("a.json", &json), parse("a.gift", &format!("[html]{text}{{T}}"))].into_iter().flatten() {
            let Content::ProblemSet(set) = parsed.content else { continue };
            for problem in set.problems {
                let mut events = Parser::new_ext(&problem.text, Options::ENABLE_TABLES | Options::ENABLE_MATH);
                prop_assert!(!events.any(|event| matches!(event, Event::Html(_) | Event::InlineHtml(_))), "{}", problem.text);
            }
        }
    }

    #[test]
    fn a_converted_folder_can_always_be_published(a in soup(), b in soup()) {
        let step = json!({ "id": a, "stepTitle": a, "stepAnswer": ["4"], "oer": b });
        let pathway = json!([{ "text": b }, { "type": "scaffold", "text": a, "hintAnswer": [b] }]);
        if let Ok(converted) = from_oatutor(&b, &folder("", &step, &pathway)) {
            prop_assert!(parse("a.yaml", &converted.yaml).is_ok(), "{}", converted.yaml);
        }
    }
}
