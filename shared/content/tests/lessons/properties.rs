//! What holds for every input.

use std::collections::HashSet;

use meno_content::id_from_file_name;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use pulldown_cmark::{Event, Options, Parser, Tag};

use crate::support::{PROSE, parse, questions, section};

/// Scraps of every syntax, to be thrown together in any order.
const SCRAPS: &str = "\n¦\n¦\n\n¦\n\n¦ ¦    ¦\t¦word¦É光¦# ¦## ¦---¦===¦- ¦1. ¦> ¦|¦|-|¦: ¦*¦**¦_¦~¦~~¦^¦`¦```¦~~~¦\\¦$¦$$¦\\(¦\\)\
    ¦[¦]¦(¦)¦!¦](¦[^a]¦[^a]: ¦[a]: ¦javascript:a¦https://a.example¦<¦>¦&lt;¦&¦\"¦'¦{¦}¦{: .a}¦{#a}¦{{ a }}¦{% raw %}¦{/*¦*/}\
    ¦<!--¦-->¦<div>¦</div>¦<b>¦</b>¦<br>¦<a href=\"a\">¦</a>¦<img src=a>¦<table>¦<tr>¦<td>¦<ul>¦<li>¦<pre>¦</pre>¦<code>\
    ¦</code>¦<math>¦</math>¦<sup>¦</sup>¦<Tip title=\"<i>\">¦</Tip>¦<script>¦:::¦:::note¦!!! note¦[!TIP]¦import a from 'a'";

fn soup() -> impl Strategy<Value = String> {
    let scrap = prop::sample::select(SCRAPS.split('¦').collect::<Vec<_>>());
    prop::collection::vec(scrap, 0..40).prop_map(|scraps| scraps.concat())
}

fn is_id(id: &str, max_bytes: usize) -> bool {
    (1..=max_bytes).contains(&id.len()) && id.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c))
}

fn is_unsafe(event: &Event) -> bool {
    match event {
        Event::Html(_) | Event::InlineHtml(_) => true,
        Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => dest_url.starts_with("javascript:"),
        _ => false,
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn no_markup_yields_html_or_shows_a_mark(soup in soup(), name in r"a\.mdx?") {
        let Ok(parsed) = parse(&name, format!("{}{soup}", section("# A")).as_bytes(), None) else { return Ok(()) };
        for chunk in parsed.lesson.chunks {
            let mut events = Parser::new_ext(&chunk.text, Options::ENABLE_TABLES | Options::ENABLE_MATH);
            prop_assert!(!events.any(|event| is_unsafe(&event)), "{}", chunk.text);
            prop_assert!(!chunk.text.contains("meno-mark") && !chunk.text.contains("<?"), "{}", chunk.text);
        }
    }

    #[test]
    fn no_markup_before_a_question_shows_its_key(soup in soup(), name in r"a\.mdx?") {
        let Ok(parsed) = parse(&name, format!("{PROSE}\n\n{soup}\n{}", questions("mud")).as_bytes(), None) else { return Ok(()) };
        prop_assert!(parsed.lesson.chunks.iter().all(|chunk| !chunk.text.contains("This one")));
    }

    #[test]
    fn no_bytes_cause_a_panic(bytes in any::<Vec<u8>>()) {
        let _ = parse("a.md", &bytes, None);
    }

    #[test]
    fn chunk_ids_are_valid_and_unique(headings in prop::collection::vec(r"(a|A|光|x{70}|\?)( \{#(a|b{70}|é)\})?", 1..6)) {
        let sections = headings.iter().enumerate().map(|(n, heading)| format!("## {heading}\n\n{PROSE}\n\n{}", questions(&n.to_string())));
        let chunks = parse("a.md", sections.collect::<Vec<_>>().concat().as_bytes(), None).unwrap().lesson.chunks;
        prop_assert!(chunks.iter().all(|chunk| is_id(&chunk.id, 64)));
        prop_assert_eq!(chunks.iter().map(|chunk| &chunk.id).collect::<HashSet<_>>().len(), headings.len());
    }

    #[test]
    fn every_file_name_gives_a_valid_id(name in ".{0,200}") {
        prop_assert!(is_id(&id_from_file_name(&name), 128));
    }
}

#[test]
fn deep_nesting_is_refused_and_does_not_overflow_the_stack() {
    let emphasis = format!("{0}a{0}", "*".repeat(20_000));
    let repeated = ["> ", "- ", "<div>", ":::note\n", "<span id=\"a\">"].map(|opening| opening.repeat(20_000));
    for source in repeated.iter().chain([&emphasis]) {
        let reason = parse("a.md", format!("{source}a").as_bytes(), None).unwrap_err().to_string();
        assert!(reason.contains("nested too deeply"), "{reason}");
    }
    let brackets = format!("{}{}", "[".repeat(20_000), "]".repeat(20_000));
    for source in [
        format!("---\nmeno: {brackets}\n---\n"),
        format!("+++\nmeno = {brackets}\n+++\n"),
        format!("<math>{}</math>", "<mrow>".repeat(20_000)),
        format!("{}a", "<blockquote><ul><li>".repeat(21)),
    ] {
        let _ = parse("a.md", source.as_bytes(), None);
    }
}

#[test]
fn the_search_for_ends_that_never_come_is_bounded() {
    for opening in ["<!-- ", "<a b={", "{ "] {
        let reason = parse("a.mdx", opening.repeat(5_000).as_bytes(), None).unwrap_err().to_string();
        assert!(reason.contains("never closed"), "{reason}");
    }
}
