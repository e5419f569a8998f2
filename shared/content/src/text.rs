//! Small helpers for text that every format needs.

/// Declares a regular expression that is compiled on first use.
macro_rules! pattern {
    ($name:ident = $source:expr) => {
        static $name: std::sync::LazyLock<regex::Regex> = std::sync::LazyLock::new(|| $crate::text::compile($source));
    };
}
pub(crate) use pattern;

#[expect(clippy::expect_used, reason = "patterns are literals, so a bad one fails the tests")]
pub fn compile(source: &str) -> regex::Regex {
    regex::Regex::new(source).expect("a valid pattern")
}

/// The text of a capture group, or nothing where it took no part in the match.
pub fn group<'a>(found: &regex::Captures<'a>, index: usize) -> &'a str {
    found.get(index).map_or("", |group| group.as_str())
}

/// The text from a byte offset on, or nothing where that is past its end.
pub fn after(text: &str, offset: usize) -> &str {
    text.get(offset..).unwrap_or_default()
}

/// The text up to a byte offset, or all of it where that is past its end.
pub fn before(text: &str, offset: usize) -> &str {
    text.get(..text.floor_char_boundary(offset)).unwrap_or_default()
}

pub fn first_line(text: &str) -> &str {
    text.split_once('\n').map_or(text, |(line, _)| line)
}

pub fn count_newlines(text: &str) -> u32 {
    u32::try_from(text.matches('\n').count()).unwrap_or(u32::MAX)
}

/// Trims the text and turns each run of white space into one space.
pub fn one_line(text: &str) -> String {
    text.split_ascii_whitespace().collect::<Vec<_>>().join(" ")
}

/// Without the colour codes that come with text copied from a terminal.
pub fn uncoloured(text: &str) -> std::borrow::Cow<'_, str> {
    pattern!(TERMINAL_COLOUR = r"\x1B\[[\d;]*m");
    TERMINAL_COLOUR.replace_all(text, "")
}

/// An author's words in quotation marks, short enough for a message.
pub fn quoted(text: &str) -> String {
    let start = before(text, 60);
    format!("\"{}{}\"", one_line(start), if start.len() < text.len() { "…" } else { "" })
}

/// Whether `typed` is `name`, give or take its case and a slip or two of the fingers.
pub fn resembles(typed: &str, name: &str) -> bool {
    let slips = if name.len() > 5 { 2 } else { 1 };
    strsim::damerau_levenshtein(&before(typed, 64).to_lowercase(), name) <= slips
}

/// A stretch of the author's file.
#[derive(Debug, Clone, Copy)]
pub struct Excerpt<'a> {
    pub text: &'a str,
    pub first_line: u32,
}

/// Chinese and Japanese put no spaces between words, which run to about two characters.
pub fn count_words(text: &str) -> usize {
    text.split_whitespace().count() + text.chars().filter(|c| ('\u{3040}'..='\u{9FFF}').contains(c)).count() / 2
}

pub fn longest_backtick_run(text: &str) -> usize {
    text.split(|c| c != '`').map(str::len).max().unwrap_or(0)
}
