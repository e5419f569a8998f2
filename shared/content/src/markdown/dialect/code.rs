//! Code blocks, and the `question` blocks that are written like them.

use super::containers::{self, TAB, dedent, indentation};
use super::{Mark, Scanner};
use crate::markdown::{QuestionBlock, tree::Node};
use crate::text::{after, group, pattern, quoted, resembles};

pattern!(LANGUAGE = r"^(?:\{code(?:-cell|-block)?\})?[\s{.]*([\w+#-]*)");
pattern!(QUESTION = r"(?i)^(?:`{3,}|~{3,})[\s{.]*question\b");
pattern!(NESTED_QUESTION = r"(?im)^[ \t>*+-]*(?:`{3,}|~{3,})[ \t{.]*question\b");
pattern!(OPTION = r"(?m)^\s*[-*+]\s*\[[ xX]?\]");
pattern!(
    INCLUDE =
        r"^\s*(?:\{\{\s*#(?:\w*include|playground)\s.*\}\}|\{%-?\s*include_relative\s.*%\}|-+8<-+\s+\S.*|\{!.+!\})\s*$"
);

#[derive(Clone, Copy)]
pub struct Fence<'a> {
    pub symbol: char,
    length: usize,
    pub info: &'a str,
}

impl<'a> Fence<'a> {
    pub fn parse(text: &'a str) -> Option<Self> {
        let symbol = text.chars().next().filter(|c| matches!(c, '`' | '~'))?;
        let info = text.trim_start_matches(symbol);
        let length = text.len() - info.len();
        (length >= 3 && !(symbol == '`' && info.contains('`'))).then(|| Self { symbol, length, info: info.trim() })
    }

    fn is_as_strong_as(self, other: Self) -> bool {
        self.symbol == other.symbol && self.length >= other.length
    }
}

pub fn opens_question(text: &str) -> bool {
    QUESTION.is_match(text)
}

pub fn is_include(line: &str) -> bool {
    INCLUDE.is_match(line)
}

impl<'a> Scanner<'a> {
    /// Reads the fenced block that starts at the cursor, if one does.
    pub(super) fn fenced_code(&mut self, indent: usize) -> bool {
        let opening = self.cursor.rest_of_line();
        let Some(fence) = Fence::parse(opening) else { return false };
        let line = self.cursor.line();
        self.close_down_to(self.continued);
        let (body, is_closed) = self.fenced_body(fence, indent);
        let language = LANGUAGE.captures(fence.info).map_or("", |found| group(&found, 1));

        if opens_question(opening) {
            if is_closed {
                self.write_block(line, Mark::Leaf(Node::Question(QuestionBlock { source: body, line })));
            } else {
                self.diagnostics.error(line, "this question block is never closed; end it with a line of ```");
            }
            return true;
        }
        if !is_closed {
            self.diagnostics.warn(line, "this code block is never closed, so it takes in the text after it");
        }
        if resembles(language, "question") && OPTION.is_match(&body) {
            self.diagnostics.error(line, format!("{} would show its key as code; write ```question", quoted(language)));
        }
        match language {
            "math" => self.write_block(line, Mark::Leaf(super::maths::node(&body, true))),
            "quiz" | "quizdown" => self.warn_left_out(line, "a quiz; write its questions as question blocks"),
            "toctree" | "include" | "literalinclude" | "eval-rst" if fence.info.starts_with('{') => {
                self.warn_left_out(line, &format!("the directive {}", quoted(fence.info)));
            }
            _ => self.write_code(language, &body, line),
        }
        true
    }

    /// The lines inside a fence, and whether it was closed.
    fn fenced_body(&mut self, fence: Fence, indent: usize) -> (String, bool) {
        let mut body = String::new();
        self.cursor.next_line();
        while let Some(line) = self.line_in_containers() {
            let (columns, text) = indentation(line);
            let inner = Fence::parse(text).filter(|inner| inner.is_as_strong_as(fence) && columns < indent + TAB);
            if inner.is_some() && opens_question(text) {
                // The author forgot a closing fence. Reading on would show this question's key as code.
                break;
            }
            self.cursor.next_line();
            if inner.is_some_and(|inner| inner.info.is_empty()) {
                return (body, true);
            }
            body.extend([dedent(line, indent).1, "\n"]);
        }
        (body, false)
    }

    pub(super) fn indented_code(&mut self) {
        self.close_down_to(self.continued);
        let first_line = self.cursor.line();
        let mut body = String::new();
        let mut next = Some(self.cursor.rest_of_line());
        while let Some(line) = next {
            let (columns, text) = indentation(line);
            if (columns < TAB && !text.is_empty()) || opens_question(text) {
                break;
            }
            body.extend([dedent(line, TAB).1, "\n"]);
            self.cursor.next_line();
            next = self.line_in_containers();
        }
        self.write_code("", body.trim_end(), first_line);
    }

    /// The line at the cursor without its containers' prefixes, unless it ends one of them.
    pub(super) fn line_in_containers(&self) -> Option<&'a str> {
        let (continued, line) = containers::continued(&self.containers, self.cursor.rest_of_line());
        (continued == self.containers.len() && !self.cursor.rest().is_empty()).then_some(line)
    }

    /// Writes a code block as it is, but for the lines that stand for another file.
    pub(super) fn write_code(&mut self, language: &str, body: &str, line: u32) {
        if NESTED_QUESTION.is_match(body) {
            let message = "this code block holds a question block, and would show its key";
            if ["markdown", "md", "mdx"].contains(&language) {
                self.diagnostics.warn(line, message);
            } else {
                self.diagnostics.error(line, format!("{message}; close it first, or mark it as markdown"));
            }
        }
        let mut kept = Vec::new();
        for (text, line) in body.lines().zip(line + 1..) {
            if is_include(text) {
                self.warn_include(line, text);
            } else {
                kept.push(text);
            }
        }
        self.write_block(line, Mark::Leaf(Node::CodeBlock { language: language.into(), code: kept.join("\n"), line }));
    }

    pub(super) fn warn_include(&mut self, line: u32, directive: &str) {
        // The end of a path says more than its start.
        let directive = directive.trim();
        let start = directive.ceil_char_boundary(directive.len().saturating_sub(120));
        let shown = format!("{}{}", if start > 0 { "…" } else { "" }, after(directive, start).replace('\n', " "));
        self.warn_left_out(line, &format!("{shown}: other files are not read, so paste in what it includes"));
    }
}
