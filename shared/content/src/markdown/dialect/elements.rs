//! What becomes of a tag: text, a wrapper, an inline element, code, or nothing.

use std::ops::Range;

use super::containers::{End, dedent, indentation};
use super::inline::unwrapped;
use super::tag::{self, Tag};
use super::{Line, Mark, Scanner, mathml, maths};
use crate::markdown::tree::{Element, Node};
use crate::text::{before, group, pattern, quoted};

/// Never shown to a reader of the page either.
const UNSEEN: &[&str] = &["cnx-pi", "comment", "head", "nav", "noscript", "script", "style", "template"];
/// Seen on the page, but with no form in Markdown.
const EMBEDS: &[&str] = &["audio", "canvas", "form", "iframe", "object", "select", "svg", "textarea", "video"];
const CODE_BLOCKS: &[&str] = &["codeblock", "highlight", "pre"];

pattern!(CODE_STYLING = r"(?i)</?(?:a|b|code|em|i|kbd|mark|samp|span|strong|var)(?:\s[^<>]*)?>");
pattern!(CODE_LANGUAGE = r"\blang(?:uage)?-([\w+#-]+)");
pattern!(TEMPLATE_LITERAL = r"(?s)^\s*\{`(.*)`\}\s*$");

impl Scanner<'_> {
    /// Reads the tag at the cursor, unless there is none or it is meant as text.
    pub(super) fn tag(&mut self, kind: Line) -> bool {
        let source = self.cursor.rest();
        let mut rest = source;
        let tag = Tag::parse(&mut rest, self.in_quote());
        let length = source.len() - rest.len();
        let closing = tag.as_ref().and_then(|tag| self.closing_tags.next(&tag.name, self.cursor.offset() + length));
        let Some(tag) = tag.filter(|tag| self.is_markup(tag, length, closing.as_ref())) else {
            self.spend_patience(length);
            return false;
        };
        let line = self.cursor.line();
        self.cursor.take(length);
        if tag.name == "raw" {
            self.in_raw = !tag.is_closing;
        } else if tag.is_closing {
            self.close(&tag.name, kind);
        } else {
            let closing = closing.filter(|_| !tag.is_empty);
            self.open(tag, closing.as_ref(), kind, line);
        }
        true
    }

    /// Prose has angle brackets too: `Vec<T>`, `<file name>`, `a<b and c>d`, and lessons about HTML.
    fn is_markup(&self, tag: &Tag, length: usize, closing: Option<&Range<usize>>) -> bool {
        if tag.arguments.is_some() {
            let is_wrapper = tag.is_closing || closing.is_some() || tag.name == "figure";
            return tag.name == "raw" || (is_wrapper && !self.in_raw);
        }
        let starts_line = self.pending.text.is_empty();
        let in_html = self.containers.iter().any(|container| container.wrapper().is_some_and(|w| w.end == End::Tag));
        let is_type_parameter = tag.is_capitalised() && self.cursor.previous_char().is_some_and(char::is_alphanumeric);
        let closes_nearby =
            closing.is_some_and(|closing| length + closing.start < self.cursor.rest_of_paragraph().len());
        if tag.name == ">" {
            starts_line
        } else if tag.is_closing {
            starts_line || tag::is_html(&tag.name) || self.opened.contains(&tag.name)
        } else if tag.is_empty {
            !is_type_parameter || tag.name == "br"
        } else if tag.attributes.has_values() {
            closing.is_some() || starts_line || tag::is_html(&tag.name)
        } else if starts_line {
            closing.is_some() || tag::is_block(&tag.name)
        } else {
            let could_be_a_comparison = !tag.attributes.is_empty() && !tag.is_capitalised();
            (closes_nearby && !could_be_a_comparison) || (in_html && tag::is_block(&tag.name) && !is_type_parameter)
        }
    }

    fn close(&mut self, name: &str, kind: Line) {
        let is_closed =
            kind == Line::Paragraph && self.close_wrapper(|wrapper| wrapper.end == End::Tag && wrapper.name == name);
        if !is_closed {
            self.write_inline(Mark::Close(html_name(name).to_owned()));
        }
    }

    fn open(&mut self, tag: Tag, closing: Option<&Range<usize>>, kind: Line, line: u32) {
        if self.opaque(&tag, closing, line) {
            return;
        }
        let is_block = tag::is_block(&tag.name) || (!tag::is_html(&tag.name) && self.stands_alone(closing));
        let is_empty = tag.is_empty || (closing.is_none() && (!tag::is_html(&tag.name) || tag.arguments.is_some()));
        let is_image = is_empty && tag.attributes.get("src").is_some() && ["figure", "image"].contains(&&*tag.name);
        let name = if is_image { "img" } else { html_name(&tag.name) };
        let mut element = Element { attributes: tag.attributes, ..Element::inline(name, line) };
        self.opened.insert(tag.name.clone());

        if is_empty {
            if element.name == "hr" && kind == Line::Paragraph {
                return self.write_block(line, Mark::Leaf(Node::Element(Element::block("hr", line))));
            }
            if tag::is_html(&element.name) {
                self.write_inline(Mark::Leaf(Node::Element(element)));
            } else if tag.name != ">" {
                self.warn_left_out(line, &format!("the component {}", quoted(tag.spelling)));
            }
        } else if is_block && kind == Line::Paragraph && element.name != "a" {
            self.close_sibling(&element.name);
            element.is_block = true;
            self.open_labelled(element, End::Tag);
        } else {
            self.write_inline(Mark::Open(element));
        }
    }

    /// Whether a component is a block, and not a word in a sentence.
    fn stands_alone(&self, closing: Option<&Range<usize>>) -> bool {
        let Some(closing) = closing else { return false };
        let line = self.cursor.rest_of_line();
        let ends_line = line.get(closing.end..).is_none_or(|rest| rest.trim_start().is_empty());
        (self.pending.text.is_empty() && ends_line) || closing.start > self.cursor.rest_of_paragraph().len() + 1
    }

    /// HTML lets a paragraph, an item, a row or a cell be ended by the next one.
    fn close_sibling(&mut self, name: &str) {
        let ended: &[&str] = match name {
            "li" => &["p", "li"],
            "dt" | "dd" => &["p", "dt", "dd"],
            "td" | "th" => &["p", "td", "th"],
            "tr" => &["p", "td", "th", "tr"],
            _ => &["p"],
        };
        while self.containers.last().and_then(|last| last.wrapper()).is_some_and(|last| ended.contains(&&*last.name)) {
            self.pop();
        }
    }

    /// Reads an element whose inside is not Markdown, if this tag opens one.
    fn opaque(&mut self, tag: &Tag, closing: Option<&Range<usize>>, line: u32) -> bool {
        let name = tag.name.rsplit(':').next().unwrap_or_default();
        let is_code_block = CODE_BLOCKS.contains(&name) && tag.spelling != "Highlight";
        if !(is_code_block || UNSEEN.contains(&name) || EMBEDS.contains(&name) || ["code", "math"].contains(&name)) {
            return false;
        }
        let inside = closing.map_or("", |closing| before(self.cursor.take(closing.end), closing.start));
        if is_code_block {
            self.code_element(tag, inside, line);
        } else if name == "code" {
            self.write_inline(Mark::Leaf(Node::Code(code_text(&unwrapped(inside, self.in_quote())))));
        } else if name == "math" {
            let is_display = tag.attributes.get("display") == Some("block");
            self.write_inline(Mark::Leaf(maths::node(&mathml::to_tex(inside), is_display)));
        } else if EMBEDS.contains(&name) {
            self.warn_left_out(line, &format!("an embedded <{name}>; link to it instead"));
        }
        true
    }

    fn code_element(&mut self, tag: &Tag, inside: &str, line: u32) {
        let class = CODE_LANGUAGE.captures(inside).or_else(|| CODE_LANGUAGE.captures(tag.attributes.get("class")?));
        let language = (tag.arguments.and_then(|arguments| arguments.split_whitespace().next()))
            .or(tag.attributes.get("language"))
            .or(class.map(|class| group(&class, 1)))
            .unwrap_or_default()
            .replace(|c: char| !c.is_alphanumeric() && !"+#-".contains(c), "");
        let code = if tag.arguments.is_some() { inside.to_owned() } else { code_text(inside) };
        let lines = || code.trim_start_matches('\n').trim_end().lines();
        let margin = lines().map(indentation).filter(|(_, text)| !text.is_empty()).map(|(columns, _)| columns).min();
        let code: Vec<_> = lines().map(|line| dedent(line, margin.unwrap_or(0)).1).collect();
        self.write_code(&language, &code.join("\n"), line);
    }
}

/// Components that stand in for an HTML element go by its name.
fn html_name(name: &str) -> &str {
    if name == "link" { "a" } else { name }
}

fn code_text(html: &str) -> String {
    let code = CODE_STYLING.replace_all(html, "");
    match TEMPLATE_LITERAL.captures(&code) {
        Some(literal) => group(&literal, 1).to_owned(),
        None => html_escape::decode_html_entities(&code).into_owned(),
    }
}
