//! How chunks follow from the supply of questions, with an extractor whose yield the text spells out.

use meno_questions::Question;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::draft::Extractor;
use super::read::{File, read_with};
use crate::diagnostic::Diagnostics;
use crate::markdown::Format;
use crate::{Catalogue, Diagnostic, Lesson, Rejected};

#[derive(Debug)]
struct Parsed {
    lesson: Lesson,
    warnings: Vec<Diagnostic>,
}

fn one_for_each(word: &str, text: &str) -> Vec<Question> {
    let question = |(at, _)| Question::authored(format!("{word} {at}?"), "a".into(), "b".into(), "");
    text.match_indices(word).map(question).collect()
}

/// Each "fact" in a text gives a trusted question, and each "scrap" one of last resort.
fn read(text: &str) -> Result<Parsed, Rejected> {
    let extractor = Extractor {
        trusted: |_, text| one_for_each("fact", text),
        at_least: |_, text, wanted| {
            ["fact", "scrap"].iter().flat_map(|word| one_for_each(word, text)).take(wanted).collect()
        },
    };
    let mut diagnostics = Diagnostics::default();
    let lesson = read_with(
        extractor,
        &File { name: "a.md", text, format: Format::Markdown, base_url: None, catalogue: &Catalogue::default() },
        &mut diagnostics,
    );
    Ok(Parsed { warnings: diagnostics.finish()?, lesson })
}

fn section(title: &str, words: usize, facts: usize, scraps: usize) -> String {
    format!("## {title}\n\nIt {}{}{}ends.\n\n", "fact ".repeat(facts), "scrap ".repeat(scraps), "word ".repeat(words))
}

/// Checks each chunk's title and number of questions.
#[track_caller]
fn check(sections: &[String], expected: &[(&str, usize)]) {
    let chunks = read(&sections.concat()).unwrap().lesson.chunks;
    assert_eq!(chunks.iter().map(|chunk| (chunk.title.as_str(), chunk.questions.len())).collect::<Vec<_>>(), expected);
}

#[test]
fn a_chunk_with_too_few_questions_joins_its_smaller_neighbour() {
    check(&[section("A", 90, 3, 0), section("B", 50, 1, 9), section("C", 60, 3, 0)], &[("A", 3), ("B", 4)]);
    check(&[section("A", 60, 3, 0), section("B", 50, 1, 9), section("C", 90, 3, 0)], &[("A", 4), ("C", 3)]);
}

#[test]
fn a_chunk_that_merging_would_make_too_long_is_topped_up() {
    check(&[section("A", 280, 3, 0), section("B", 280, 1, 9)], &[("A", 3), ("B", 3)]);
}

#[test]
fn a_section_whose_start_joined_the_chunk_before_is_continued() {
    let rest = format!("It {}fact fact fact ends.", "word ".repeat(400));
    check(&[section("A", 50, 3, 0), section("B", 200, 1, 0), rest], &[("A", 4), ("B (continued)", 3)]);
}

#[test]
fn a_chunk_that_stays_short_of_questions_gets_a_warning() {
    let warnings = read(&[section("A", 280, 3, 0), section("B", 280, 1, 1)].concat()).unwrap().warnings;
    assert!(matches!(warnings.as_slice(), [only] if only.line == 5 && only.message.contains("2 of the 3")));
}

#[test]
fn a_chunk_with_no_question_is_merged_even_past_the_usual_limits() {
    check(&[section("A", 280, 3, 0), section("B", 280, 0, 0)], &[("A", 3)]);
    check(&[section("A", 900, 3, 0), section("B", 900, 0, 0)], &[("A", 3)]);
}

#[test]
fn a_lesson_with_no_question_has_nothing_to_teach() {
    assert!(read(&section("A", 100, 0, 0)).unwrap_err().to_string().contains("nothing to teach"));
}

#[test]
fn a_callout_that_is_merged_with_main_text_is_quoted() {
    let source = format!("{}::: note\n{}:::\n\nIt ends.", section("A", 280, 3, 0), section("Aside", 280, 3, 0));
    let chunk = read(&source).unwrap().lesson.chunks.remove(1);
    assert_eq!(chunk.title, "A (part 2)");
    assert!(chunk.text.starts_with("> ## Aside\n") && chunk.text.ends_with("\n\nIt ends."));
}

fn block() -> impl Strategy<Value = String> {
    let lead_in = "See fact fact fact:\n\n";
    prop_oneof![
        (1..150_usize).prop_map(|words| format!("It {}fact ends.", "word ".repeat(words))),
        (1..300_usize).prop_map(move |lines| format!("{lead_in}```\n{}```", "step\n\n".repeat(lines))),
        (1..100_usize).prop_map(move |items| format!("{lead_in}{}- last", "- item\n".repeat(items))),
        (1..99_usize).prop_map(move |rows| format!("{lead_in}| a |\n| --- |{}", "\n| cell |".repeat(rows))),
    ]
}

proptest! {
    #![proptest_config(Config { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn splitting_loses_nothing_and_parts_no_block_from_its_lead_in(blocks in prop::collection::vec(block(), 12..30)) {
        let source = blocks.join("\n\n");
        let texts: Vec<_> = read(&source).unwrap().lesson.chunks.into_iter().map(|chunk| chunk.text).collect();
        prop_assert_eq!(texts.join("\n\n"), source);
        prop_assert!(texts.iter().all(|text| text.len() <= 6000));
        prop_assert!(blocks.iter().all(|block| texts.iter().any(|text| text.contains(block))));
    }
}
