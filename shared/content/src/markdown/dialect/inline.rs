//! The text of a line: what is copied as it is, what becomes a mark, and what is dropped.

use std::borrow::Cow;

use super::{Format, Line, Mark, Scanner, attributes, code, maths, tag};
use crate::markdown::tree::{Attributes, Element, Node};
use crate::text::{after, before, group, pattern, quoted};

/// A code span or a formula is never this long, and the limit keeps the search for its end linear.
const MAX_SPAN_BYTES: usize = 4096;

pattern!(AUTOLINK = r"^<(?:(?i:https?://|ftp://|mailto:)[^\s<>]+|[\w.+-]+@[\w-]+(?:\.[\w-]+)+)>");
pattern!(
    DESTINATION = r#"^\]\(\s*(?:<[^<>\n]*>|(?:\{[{%][^{}]*[}%]\}|\\.|\([^\s()]*\)|[^\s()\\])*)(?:\s+(?:"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'))?\s*\)"#
);
pattern!(TEMPLATE = r"\{\{[^{}]*\}\}|\{%[^{}]*%\}");
pattern!(
    TEMPLATE_HERE =
        r#"^(?:\{\{[-\s]*[#<%"'A-Za-z_][^{}]*\}\}|\{%[^{}]*%\}|\{(?:#(?:if|each) |:else|/(?:if|each))[^{}]*\})"#
);
pattern!(QUOTED_PATH = r#"^\{\{\s*["']([^"']*)["']|^\{%\s*link\s+(\S+)"#);
pattern!(HEADING_ID = r"^(?:\\?\{#([\w:.-]+)\\?\}|\{/\*\s*#?([\w-]+)\s*\*/\}|\[\[([\w-]+)\]\])[ \t#]*$");
pattern!(STRING = r#"^\{\s*(?:"([^"\\]*)"|'([^'\\]*)')\s*\}$"#);
pattern!(JAVASCRIPT = r"(?s)^\{\s*[\w$]+(?:\.[A-Za-z_]|\(| &&| \?)|=>");
pattern!(SCRIPT = r"^(?:~([0-9a-z]{1,8})~|\^([0-9a-z+-]{1,8})\^)");
pattern!(ROLE = r"^\{[a-z][a-z:-]+\}`");
pattern!(LINE_BREAK = r"[ \t]*\n[ \t]*");
pattern!(QUOTED_LINE_BREAK = r"[ \t]*\n[ \t>]*");

impl<'a> Scanner<'a> {
    /// Reads to the end of the line, or of a later one where a tag or a span runs over.
    pub(super) fn text(&mut self, kind: Line) {
        if kind == Line::Paragraph && self.cursor.rest_of_line().starts_with(": ") {
            self.join_definition_to_its_term();
        }
        while !self.cursor.rest_of_line().is_empty() {
            let line = self.cursor.rest_of_line();
            self.copy(line.find(['\\', '`', '$', '<', '{', '[', ']', '~', '^']).unwrap_or(line.len()));
            if !self.special(kind) {
                self.copy(self.cursor.rest_of_line().chars().next().map_or(0, char::len_utf8));
            }
            if self.pending.text.is_empty() {
                // What was dropped may have hidden a fence.
                self.cursor.skip_to(self.cursor.rest_of_line().trim_start());
                if kind == Line::Paragraph && self.fenced_code(0) {
                    return;
                }
                self.pending.needs_guard = true;
            }
        }
        if self.flush() {
            self.previous = kind;
        }
        self.cursor.next_line();
    }

    /// Writes Markdown that comes from an attribute, and not from the cursor, as a paragraph.
    pub(super) fn write_phrase(&mut self, text: &str) {
        self.pending.needs_guard = true;
        self.write_text(&without_templates(text));
        self.flush();
    }

    fn join_definition_to_its_term(&mut self) {
        if self.previous == Line::Paragraph && self.containers.iter().all(|container| container.wrapper().is_some()) {
            self.output.commonmark.pop();
        }
    }

    fn copy(&mut self, bytes: usize) {
        let text = self.cursor.take(bytes);
        self.write_text(&unwrapped(text, text.contains('\n') && self.in_quote()));
    }

    /// Reads whatever starts at the cursor, if it is more than a character of text.
    fn special(&mut self, kind: Line) -> bool {
        if kind == Line::Heading && self.heading_id() {
            return true;
        }
        match self.cursor.rest_of_line().chars().next() {
            Some('\\') => self.maths(kind) || self.escape(),
            Some('$') => self.maths(kind),
            Some('`') => self.code_span(kind),
            Some('<') => self.angle_bracket(kind),
            Some('{') => self.brace(kind),
            Some(']') => self.link_destination(),
            Some('~' | '^') => self.script(),
            _ => false,
        }
    }

    /// The text in which a span that starts here must end.
    fn span_limit(&self, kind: Line) -> &'a str {
        let text = if kind == Line::Paragraph { self.cursor.rest_of_paragraph() } else { self.cursor.rest_of_line() };
        before(text, MAX_SPAN_BYTES)
    }

    fn escape(&mut self) -> bool {
        let is_escape = after(self.cursor.rest(), 1).starts_with(|c: char| c.is_ascii_punctuation());
        self.copy(if is_escape { 2 } else { 1 });
        true
    }

    fn code_span(&mut self, kind: Line) -> bool {
        let line = self.cursor.rest_of_line();
        let ticks = line.len() - line.trim_start_matches('`').len();
        if code::opens_question(line) && code::Fence::parse(line).is_some() {
            self.diagnostics.error(self.cursor.line(), "a question block must start on a line of its own");
        }
        let mut rest = after(self.span_limit(kind), ticks);
        let limit = ticks + rest.len();
        while let Some(start) = rest.find('`') {
            let run = after(rest, start);
            rest = run.trim_start_matches('`');
            if run.len() - rest.len() == ticks {
                self.copy(limit - rest.len());
                return true;
            }
        }
        // Escaped, so that the parser cannot pair them with backticks further on.
        self.cursor.take(ticks);
        self.write_text(&"\\`".repeat(ticks));
        true
    }

    fn maths(&mut self, kind: Line) -> bool {
        let rest = self.cursor.rest();
        // A displayed formula may have lines that look like list items.
        let is_display = kind == Line::Paragraph && (rest.starts_with("$$") || rest.starts_with("\\[\n"));
        let text = if is_display { before(rest, MAX_SPAN_BYTES) } else { self.span_limit(kind) };
        let Some(formula) = maths::find(text) else { return false };
        let tex = unwrapped(formula.tex, self.in_quote());
        self.write_inline(Mark::Leaf(maths::node(&tex, formula.is_display)));
        self.cursor.take(formula.length);
        true
    }

    /// Pandoc's `H~2~O` and `x^2^`. Any other lone tilde means "about", and strikes nothing out.
    fn script(&mut self) -> bool {
        let line = self.cursor.rest_of_line();
        let follows_a_word = self.cursor.previous_char().is_some_and(|c| c.is_alphanumeric() || c == ')');
        if let Some(found) = SCRIPT.captures(line).filter(|_| follows_a_word) {
            let mut script = Element::inline(if line.starts_with('~') { "sub" } else { "sup" }, self.cursor.line());
            script.children.push(Node::Text([group(&found, 1), group(&found, 2)].concat()));
            self.write_inline(Mark::Leaf(Node::Element(script)));
            self.cursor.take(group(&found, 0).len());
        } else if line.starts_with("~~") {
            self.copy(2);
        } else if line.starts_with('~') {
            self.write_text("\\");
            self.copy(1);
        } else {
            return false;
        }
        true
    }

    fn angle_bracket(&mut self, kind: Line) -> bool {
        if let Some(link) = AUTOLINK.find(self.cursor.rest_of_line()) {
            self.copy(link.end());
        } else if !(self.comment("<!--", "-->") || self.comment("<!DOCTYPE", ">") || self.tag(kind)) {
            // As in `Vec<T>` or `a < b`.
            self.cursor.take(1);
            self.write_text("\\<");
        }
        true
    }

    fn comment(&mut self, start: &str, end: &str) -> bool {
        let Some(inside) = self.cursor.rest().strip_prefix(start) else { return false };
        let Some(length) = inside.find(end) else {
            self.diagnostics.warn(self.cursor.line(), format!("this comment is shown, because no {end} closes it"));
            self.spend_patience(inside.len());
            return false;
        };
        self.cursor.take(start.len() + length + end.len());
        true
    }

    fn brace(&mut self, kind: Line) -> bool {
        if self.tag(kind) {
            return true;
        }
        // Sphinx puts a role before a code span, as in {term}`cell`.
        if let Some(role) = ROLE.find(self.cursor.rest_of_line()) {
            self.cursor.take(role.end() - 1);
            return true;
        }
        !self.in_raw
            && (self.comment("{/*", "*/}") || self.template() || self.attribute_list(kind) || self.expression())
    }

    /// Liquid, Jinja, mdBook and Svelte, whose values only the author's site knows.
    fn template(&mut self) -> bool {
        let Some(found) = TEMPLATE_HERE.find(self.cursor.rest()) else { return false };
        let (line, text) = (self.cursor.line(), self.cursor.take(found.end()));
        if text.contains("include") {
            self.warn_include(line, text);
        } else {
            self.warn_left_out(line, &format!("the template tag {}", quoted(text)));
        }
        true
    }

    fn attribute_list(&mut self, kind: Line) -> bool {
        let is_expected = kind == Line::Heading || matches!(self.cursor.previous_char(), Some(')' | ']' | '`'));
        let Some(list) = attributes::find(self.cursor.rest(), is_expected) else { return false };
        self.write_inline(Mark::Attributes(attributes::parse(&unwrapped(list, self.in_quote()))));
        self.cursor.take(list.len());
        true
    }

    /// The other ways in which MDX sites give a heading its id.
    fn heading_id(&mut self) -> bool {
        let Some(found) = HEADING_ID.captures(self.cursor.rest_of_line()) else { return false };
        let mut attributes = Attributes::default();
        attributes.add("id", &[1, 2, 3].map(|index| group(&found, index)).concat());
        self.write_inline(Mark::Attributes(attributes));
        self.cursor.skip_to("");
        true
    }

    /// JavaScript in MDX. Braces that do not look like it, as around a set, stay as text.
    fn expression(&mut self) -> bool {
        if self.format != Format::Mdx {
            return false;
        }
        let Some(expression) = self.bracketed() else { return false };
        if let Some(found) = STRING.captures(expression) {
            self.write_inline(Mark::Leaf(Node::Text([group(&found, 1), group(&found, 2)].concat())));
        } else if JAVASCRIPT.is_match(expression) {
            self.warn_left_out(self.cursor.line(), &format!("the expression {}", quoted(expression)));
        } else {
            self.spend_patience(expression.len());
            return false;
        }
        self.cursor.take(expression.len());
        true
    }

    /// The JavaScript from the bracket at the cursor to its partner.
    pub(super) fn bracketed(&mut self) -> Option<&'a str> {
        let rest = self.cursor.rest();
        let bracketed = tag::bracketed(rest);
        if bracketed.is_none() {
            self.spend_patience(rest.len());
        }
        bracketed
    }

    /// An address and its title are copied whole, since a mark means nothing in them.
    fn link_destination(&mut self) -> bool {
        let Some(found) = DESTINATION.find(self.cursor.rest_of_paragraph()) else { return false };
        let destination = self.cursor.take(found.end());
        self.write_text(&unwrapped(&without_templates(destination), self.in_quote()));
        true
    }
}

/// Drops template tags from an address, but keeps a path that one of them spells out.
pub fn without_templates(text: &str) -> Cow<'_, str> {
    TEMPLATE.replace_all(text, |tag: &regex::Captures| {
        QUOTED_PATH.captures(group(tag, 0)).map(|path| [group(&path, 1), group(&path, 2)].concat()).unwrap_or_default()
    })
}

/// Joins lines with a space, and without the prefixes of their containers.
pub fn unwrapped(text: &str, in_quote: bool) -> Cow<'_, str> {
    match (text.contains('\n'), in_quote) {
        (false, _) => text.into(),
        (true, false) => LINE_BREAK.replace_all(text, " "),
        (true, true) => QUOTED_LINE_BREAK.replace_all(text, " "),
    }
}
