//! What each inline element turns into.

use super::spans::{Breaks, Spans};
use super::{Renderer, scripts};
use crate::markdown::Phrase;
use crate::markdown::tree::{Element, Node};
use crate::text::{longest_backtick_run, one_line};

impl Renderer<'_> {
    /// For a paragraph, which keeps its hard line breaks.
    pub(super) fn lines(&mut self, nodes: &[Node]) -> Phrase {
        self.spans(nodes).finish(Breaks::Kept)
    }

    /// For a heading or a table cell, which cannot have any.
    pub(super) fn one_line(&mut self, nodes: &[Node]) -> Phrase {
        self.spans(nodes).finish(Breaks::AsSpaces)
    }

    pub(super) fn spans(&mut self, nodes: &[Node]) -> Spans {
        let mut spans = Spans::default();
        for node in nodes {
            match node {
                Node::Text(text) => spans.text(text),
                Node::Code(code) | Node::CodeBlock { code, .. } => spans.markup(code_span(code)),
                Node::Maths { tex, is_display } => spans.markup(formula(tex, *is_display)),
                Node::FootnoteReference(label) => self.footnote(label, &mut spans),
                Node::Question(question) => self.questions.push(question.clone()),
                Node::Element(element) => self.inline_element(element, &mut spans),
            }
        }
        spans
    }

    fn inline_element(&mut self, element: &Element, spans: &mut Spans) {
        if self.is_left_out(element) {
            return;
        }
        let children = &element.children;
        match element.name.as_str() {
            "a" => self.link(element, spans),
            "img" => self.image(element, spans),
            "br" => spans.line_break(),
            "em" | "i" | "cite" | "dfn" | "var" => spans.emphasis("*", self.spans(children)),
            "strong" | "b" => spans.emphasis("**", self.spans(children)),
            "del" | "s" | "strike" => spans.emphasis("~~", self.spans(children)),
            "kbd" | "samp" | "tt" => spans.markup(code_span(&self.one_line(children).plain)),
            "sup" => spans.text(&scripts::superscript(&self.one_line(children).plain)),
            "sub" => spans.text(&scripts::subscript(&self.one_line(children).plain)),
            _ if element.attributes.get("data-type") == Some("title") => {
                // A run-in heading, which the site's style sheet would have set apart.
                let mut title = self.spans(children);
                title.end_sentence();
                spans.emphasis("**", title);
                spans.text(" ");
            }
            name => {
                let gap =
                    if element.is_block || element.has_role(&["p", "div", "li", "item", "newline"]) { " " } else { "" };
                spans.text(gap);
                spans.text(if name == "li" { "• " } else { "" });
                spans.append(self.spans(children));
                spans.text(gap);
            }
        }
    }

    /// A chunk stands alone, so a footnote is written in brackets where it is cited.
    fn footnote(&mut self, label: &str, spans: &mut Spans) {
        let length = self.footnotes.get(label).map_or(0, |note| note.markdown.len());
        if length > 0 && self.can_add(length, 0) {
            spans.text(" (");
            spans.markup(self.footnotes.get(label).cloned().unwrap_or_default());
            spans.text(")");
        }
    }
}

fn code_span(code: &str) -> Phrase {
    if code.is_empty() {
        return Phrase::default();
    }
    let code = code.replace('\n', " ");
    let ticks = "`".repeat(longest_backtick_run(&code) + 1);
    let would_lose_spaces = code.starts_with(' ') && code.ends_with(' ') && !code.trim().is_empty();
    let pad = if code.starts_with('`') || code.ends_with('`') || would_lose_spaces { " " } else { "" };
    Phrase { markdown: format!("{ticks}{pad}{code}{pad}{ticks}"), plain: one_line(&code) }
}

fn formula(tex: &str, is_display: bool) -> Phrase {
    if tex.is_empty() {
        return Phrase::default();
    }
    let dollars = if is_display { "$$" } else { "$" };
    // TeX ignores the space, and with it no reader can take `a<b` for the start of a tag.
    let safe = tex.replace('<', "< ").replace("<  ", "< ").replace("](", "] (");
    Phrase { markdown: format!("{dollars}{}{dollars}", safe.trim_end()), plain: tex.to_owned() }
}
