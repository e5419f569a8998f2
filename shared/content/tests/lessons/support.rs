//! Lessons here carry their own questions, so that no test depends on what extraction finds.
#![expect(clippy::unwrap_used, reason = "a helper that fails should fail its test")]

use meno_content::{Catalogue, Content, Diagnostic, Lesson, Rejected};

#[derive(Debug, PartialEq)]
pub struct Parsed {
    pub lesson: Lesson,
    pub warnings: Vec<Diagnostic>,
}

pub fn parse(file_name: &str, source: &[u8], base_url: Option<&str>) -> Result<Parsed, Rejected> {
    let parsed = meno_content::parse(file_name, source, base_url, &Catalogue::default())?;
    let Content::Lesson(lesson) = parsed.content else { unreachable!("{file_name} is no lesson") };
    Ok(Parsed { lesson, warnings: parsed.warnings })
}

/// Enough prose for a chunk.
pub const PROSE: &str = "Rivers carry sand and mud towards the sea, and they drop that load wherever the water slows down enough to let it sink.";

/// Three question blocks that no other `topic` shares.
pub fn questions(topic: &str) -> String {
    let block = |n| format!("```question\nWhich is fact {n} of {topic}?\n- [x] This one\n- [ ] That one\n```\n\n");
    [1, 2, 3].map(block).concat()
}

/// A heading with all that it needs to be a chunk of its own.
pub fn section(heading: &str) -> String {
    format!("{heading}\n\n{PROSE}\n\n{}", questions(heading))
}

pub fn parsed(source: &str) -> Parsed {
    parse("lesson.md", source.as_bytes(), None).unwrap()
}

pub fn lesson(source: &str) -> Lesson {
    parsed(source).lesson
}

pub fn titles(source: &str) -> Vec<String> {
    lesson(source).chunks.into_iter().map(|chunk| chunk.title).collect()
}

/// What a learner sees of `source`, when it ends a lesson's only chunk.
pub fn taught(file_name: &str, source: &str, base_url: Option<&str>) -> String {
    let file = format!("{}{source}", section("# Title"));
    let chunks = parse(file_name, file.as_bytes(), base_url).unwrap().lesson.chunks;
    let text = chunks.iter().map(|chunk| chunk.text.as_str()).collect::<Vec<_>>().join("\n\n");
    text.strip_prefix(PROSE).unwrap().trim_start().to_owned()
}

/// Checks pairs of what an author writes and what a learner sees, in both formats.
#[track_caller]
pub fn check(cases: &[(&str, &str)]) {
    for (source, expected) in cases {
        for file_name in ["lesson.md", "lesson.mdx"] {
            assert_eq!(taught(file_name, source, None), *expected, "in {file_name}:\n{source}");
        }
    }
}

#[track_caller]
pub fn assert_warns(source: &str, line: u32, words: &str) {
    assert_has(&parsed(source).warnings, line, words);
}

#[track_caller]
pub fn assert_refused(source: &str, line: u32, words: &str) {
    assert_has(&parse("lesson.md", source.as_bytes(), None).unwrap_err().errors, line, words);
}

#[track_caller]
fn assert_has(diagnostics: &[Diagnostic], line: u32, words: &str) {
    let is_there = diagnostics.iter().any(|found| found.line == line && found.message.contains(words));
    assert!(is_there, "wanted {words:?} on line {line}, in {diagnostics:#?}");
}
