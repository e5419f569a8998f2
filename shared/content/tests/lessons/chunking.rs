//! Where chunks begin and end, and what they are called.

use crate::support::{PROSE, assert_refused, assert_warns, lesson, questions, section, titles};

fn ids(source: &str) -> Vec<String> {
    lesson(source).chunks.into_iter().map(|chunk| chunk.id).collect()
}

/// A paragraph of 200 words, with its questions.
fn long_paragraph(opening: &str) -> String {
    format!("{opening} {}end.\n\n{}", "word ".repeat(198), questions(opening))
}

#[test]
fn headings_and_rules_start_chunks() {
    let source = [section(""), section("## *First* `one`"), section("---"), section("<h2>Second</h2>")].concat();
    assert_eq!(
        titles(&format!("---\ntitle: Mud\n---\n{source}")),
        ["Mud", "First one", "First one (part 2)", "Second"]
    );
    assert!(lesson(&source).chunks.iter().all(|chunk| chunk.text == PROSE));
}

#[test]
fn a_lesson_is_titled_by_its_front_matter_or_top_heading_or_file() {
    assert_eq!(lesson(&format!("---\ntitle: Mud\n---\n{}", section("# Sand"))).title, "Mud");
    assert_eq!(lesson(&[section("## Clay"), section("# Sand"), section("# Silt")].concat()).title, "Sand");
    assert_eq!(lesson(&section("")).title, "Lesson");
}

#[test]
fn a_heading_with_no_text_lends_its_title_to_the_next() {
    assert_eq!(
        titles(&format!("# Mud\n\n## Kinds\n\n{}## Empty\n\n{}", section("### Clay"), section("## Uses"))),
        ["Kinds: Clay", "Uses"]
    );
}

#[test]
fn the_lessons_title_is_not_repeated_after_a_banner() {
    let chunks = lesson(&format!("![](https://a.example/)\n\n{}", section("# Mud"))).chunks;
    assert_eq!(chunks[0].text, format!("![](https://a.example/)\n\n{PROSE}"));
}

#[test]
fn a_long_section_is_split_at_paragraphs() {
    let source = format!("## Mud\n\n{}", ["One", "Two", "Three"].map(long_paragraph).concat());
    assert_eq!(titles(&source), ["Mud", "Mud (part 2)", "Mud (part 3)"]);
    assert_eq!(titles(&format!("---\nmeno:\n  chunk_words: 600\n---\n{source}")), ["Mud"]);
}

#[test]
fn a_long_callout_is_a_chunk_and_the_main_text_keeps_its_title() {
    let source =
        format!("{}::: callout\n## Aside\n\n{}:::\n\n{}", section("## Mud"), long_paragraph("One"), section(""));
    assert_eq!(titles(&source), ["Mud", "Aside", "Mud (part 2)"]);
}

#[test]
fn a_short_section_joins_its_closest_neighbour_and_keeps_its_heading() {
    let texts = |parts: &[String]| lesson(&parts.concat()).chunks.into_iter().map(|c| c.text).collect::<Vec<_>>();
    let last_child = texts(&[section("## A"), "### Short\n\nTiny.\n\n".into(), section("## B")]);
    assert_eq!(last_child, [&format!("{PROSE}\n\n### Short\n\nTiny."), PROSE]);
    let parent = texts(&[section("## A"), "## Short\n\nTiny.\n\n".into(), section("### B")]);
    assert_eq!(parent, [PROSE, &format!("Tiny.\n\n### B\n\n{PROSE}")]);
}

#[test]
fn an_id_is_authored_or_made_from_the_heading() {
    let headings =
        ["## A {#Own_id}", "## Café's `menu`?", "## B[[second]]", "## C\n{: #third}", "## D {/* #fourth */}"];
    assert_eq!(ids(&headings.map(section).concat()), ["Own_id", "cafes-menu", "second", "third", "fourth"]);
}

#[test]
fn ids_outlast_new_sections_and_edits() {
    let examples = |openings: &[&str]| {
        openings.iter().map(|o| format!("## Example\n\n{}", long_paragraph(o))).collect::<Vec<_>>().concat()
    };
    let first = format!("## Mud\n\n{}{}{}", long_paragraph("One"), long_paragraph("Two"), examples(&["Red", "Blue"]));
    let second = format!("{}{}{}", section("# New"), examples(&["Green"]), first.replace("end.", "finish."));
    assert_eq!(ids(&first).len(), 4);
    assert_eq!(ids(&second)[2..], ids(&first));
}

#[test]
fn an_id_that_is_given_twice_stays_with_the_first() {
    let source = [section("## A {#same}"), section("## B {#same}")].concat();
    assert!(matches!(ids(&source).as_slice(), [first, second] if first == "same" && second != "same"));
    assert_warns(&source, 23, "an earlier heading");
}

#[test]
fn a_block_too_long_to_cut_warns_and_one_too_long_to_store_is_refused() {
    let with_code =
        |lines| format!("{PROSE} Like this:\n\n```\n{}```\n\n{}", "step();\n".repeat(lines), questions("code"));
    assert_eq!(lesson(&with_code(1000)).chunks.len(), 1);
    assert_warns(&with_code(1000), 1, "at most 6000");
    assert_refused(&with_code(7000), 1, "48 KiB");
}

#[test]
fn an_overlong_title_or_lesson_is_refused() {
    assert_refused(&format!("\n{}", section(&format!("## {}", "long ".repeat(50)))), 2, "over 200 characters");
    let sections: Vec<_> = (0..2001).map(|number| section(&format!("## {number}"))).collect();
    assert_refused(&sections.concat(), 44_001, "2000 chunks");
}
