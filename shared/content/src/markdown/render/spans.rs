//! Joins runs of text and markup into a line that reads back as it was meant.

use meno_questions::escape;

use crate::markdown::Phrase;
use crate::text::{after, group, one_line, pattern};

/// Holds the place of a cross-reference that the site would have numbered. Unicode sets it aside for such use.
const PLACEHOLDER: char = '\u{FDD0}';

pattern!(BRACKETED_PLACEHOLDERS = r"\s*\((?:(?i:see|also|and|in)\b|[\s,;–-]|\x{FDD0}\w\w{0,3})*\x{FDD0}\w\w{0,3}\s*\)");
pattern!(PLACEHOLDERS = r"(^\s*|[.!?]\s+)?\x{FDD0}(\w)(?:[a-h]{1,3}\b)?");

#[derive(Clone, Copy)]
pub enum Breaks {
    Kept,
    AsSpaces,
}

enum Span {
    Text(String),
    Break,
    Markup(Phrase),
    Link(Phrase),
    Emphasis(&'static str, Phrase),
}

#[derive(Default)]
pub struct Spans(Vec<Span>);

impl Spans {
    pub fn text(&mut self, text: &str) {
        match self.0.last_mut() {
            Some(Span::Text(last)) => last.push_str(text),
            _ if text.is_empty() => {}
            _ => self.0.push(Span::Text(text.to_owned())),
        }
    }

    pub fn line_break(&mut self) {
        self.0.push(Span::Break);
    }

    pub fn markup(&mut self, phrase: Phrase) {
        if phrase.markdown.is_empty() {
            return;
        }
        // Two code spans or formulas that touch would run their delimiters together.
        if let Some(Span::Markup(last)) = self.0.last()
            && ['`', '$'].iter().any(|&c| last.markdown.ends_with(c) && phrase.markdown.starts_with(c))
        {
            self.text(" ");
        }
        self.0.push(Span::Markup(phrase));
    }

    pub fn link(&mut self, label: Self, destination: &str) {
        self.around(label, |label| {
            Span::Link(Phrase { markdown: format!("[{}]({destination})", label.markdown), ..label })
        });
    }

    pub fn emphasis(&mut self, marker: &'static str, inner: Self) {
        // The letter of a figure's panel, as in "([link]**b**)", goes with its placeholder.
        let follows_placeholder =
            matches!(self.0.last(), Some(Span::Text(text)) if text.chars().nth_back(1) == Some(PLACEHOLDER));
        if follows_placeholder {
            self.append(inner);
        } else {
            self.around(inner, |inner| Span::Emphasis(marker, inner));
        }
    }

    /// OpenStax writes `[link]` where its site shows "Figure 3.2". The target says what kind of thing that was.
    pub fn cross_reference(&mut self, target: &str) {
        let kind = ["fig", "tab"].into_iter().find(|kind| target.to_lowercase().contains(kind));
        self.text(&format!("{PLACEHOLDER}{}", kind.and_then(|kind| kind.chars().next()).unwrap_or('x')));
    }

    pub fn end_sentence(&mut self) {
        if !matches!(self.0.last(), Some(Span::Text(text)) if text.trim_end().ends_with(['.', ':', '?', '!'])) {
            self.text(".");
        }
    }

    pub fn append(&mut self, more: Self) {
        for span in more.0 {
            match span {
                Span::Text(text) => self.text(&text),
                Span::Markup(phrase) => self.markup(phrase),
                other => self.0.push(other),
            }
        }
    }

    pub fn is_text(&self, wanted: &str) -> bool {
        matches!(self.0.as_slice(), [Span::Text(text)] if text == wanted)
    }

    pub fn has_link(&self) -> bool {
        self.0.iter().any(|span| matches!(span, Span::Link(_)))
    }

    /// Markup must touch the text inside it, so spaces at its edges move outside.
    fn around(&mut self, inner: Self, wrap: impl FnOnce(Phrase) -> Span) {
        let starts_with_space =
            matches!(inner.0.first(), Some(Span::Text(text)) if text.starts_with(char::is_whitespace));
        let ends_with_space = matches!(inner.0.last(), Some(Span::Text(text)) if text.ends_with(char::is_whitespace));
        let inner = inner.finish(Breaks::AsSpaces);
        self.text(if starts_with_space { " " } else { "" });
        if !inner.markdown.is_empty() {
            match (self.0.last_mut(), wrap(inner)) {
                (Some(Span::Emphasis(first, last)), Span::Emphasis(second, next)) if *first == second => {
                    last.markdown += &next.markdown;
                    last.plain += &next.plain;
                }
                (_, span) => self.0.push(span),
            }
        }
        self.text(if ends_with_space { " " } else { "" });
    }

    pub fn finish(self, breaks: Breaks) -> Phrase {
        let mut line = Line::default();
        let mut spans = self.0.into_iter().peekable();
        while let Some(span) = spans.next() {
            match (span, breaks) {
                (Span::Text(text), _) => line.text(&text),
                (Span::Break, Breaks::Kept) => line.gap = "\\\n",
                (Span::Break, Breaks::AsSpaces) => line.space(),
                (Span::Markup(phrase) | Span::Link(phrase), _) => line.push(&phrase.markdown, &phrase.plain),
                (Span::Emphasis(marker, inner), _) => {
                    let word_follows =
                        matches!(spans.peek(), Some(Span::Text(next)) if next.starts_with(char::is_alphanumeric));
                    line.emphasis(marker, &inner, word_follows);
                }
            }
        }
        Phrase { markdown: line.markdown, plain: one_line(&line.plain) }
    }
}

#[derive(Default)]
struct Line {
    markdown: String,
    plain: String,
    /// Written only once something follows it, so that no line starts or ends with white space.
    gap: &'static str,
}

impl Line {
    fn space(&mut self) {
        if self.gap.is_empty() {
            self.gap = " ";
        }
    }

    fn text(&mut self, text: &str) {
        let text =
            if text.contains(PLACEHOLDER) { &without_placeholders(text, self.markdown.is_empty()) } else { text };
        if text.starts_with(char::is_whitespace) {
            self.space();
        }
        let starts_line = self.markdown.is_empty() || self.gap.ends_with('\n');
        let escaped = if starts_line { escape(text) } else { escape_within_line(text) };
        // After a line break, these could underline a heading or start a table.
        let guard = if self.gap.ends_with('\n') && escaped.starts_with(['=', '|', ':']) { "\\" } else { "" };
        self.push(
            &format!("{guard}{escaped}"),
            &text.trim().replace(|c: char| c.is_control() || c.is_whitespace(), " "),
        );
        if text.ends_with(char::is_whitespace) {
            self.space();
        }
    }

    /// CommonMark reads no emphasis between punctuation and a letter, and would show the asterisks.
    fn emphasis(&mut self, marker: &str, inner: &Phrase, word_follows: bool) {
        let word_precedes = self.gap.is_empty() && self.markdown.ends_with(char::is_alphanumeric);
        let is_unreadable = (word_precedes && !inner.markdown.starts_with(char::is_alphanumeric))
            || (word_follows && !inner.markdown.ends_with(char::is_alphanumeric));
        let marker = if is_unreadable { "" } else { marker };
        self.push(&format!("{marker}{}{marker}", inner.markdown), &inner.plain);
    }

    fn push(&mut self, markdown: &str, plain: &str) {
        if markdown.is_empty() {
            return;
        }
        let gap = std::mem::take(&mut self.gap);
        if !gap.is_empty() && !self.markdown.is_empty() {
            self.markdown.push_str(gap);
            self.plain.push(' ');
        } else if markdown.starts_with('[') && self.markdown.ends_with('!') {
            self.markdown.insert(self.markdown.len() - 1, '\\');
        }
        self.markdown.push_str(markdown);
        self.plain.push_str(plain);
    }
}

/// Within a line, `-` and `1.` open no list and need no backslash.
fn escape_within_line(text: &str) -> String {
    after(&escape(&format!("({}", text.trim_start())), 1).to_owned()
}

/// A reference in brackets is dropped. One that a sentence needs becomes "the figure" or "the table".
fn without_placeholders(text: &str, starts_line: bool) -> String {
    let text = BRACKETED_PLACEHOLDERS.replace_all(text, "");
    let worded = PLACEHOLDERS.replace_all(&text, |found: &regex::Captures| {
        let noun = match group(found, 2) {
            "f" => "the figure",
            "t" => "the table",
            _ => "the text",
        };
        match found.get(1).map(|lead| lead.as_str()) {
            Some(lead) if starts_line || !lead.trim().is_empty() => format!("{lead}T{}", after(noun, 1)),
            lead => format!("{}{noun}", lead.unwrap_or_default()),
        }
    });
    worded.replace(PLACEHOLDER, "")
}
