//! Builds the tree from pulldown-cmark's events and the marks among them.

use pulldown_cmark::{Alignment, Event, LinkType, Options, Parser, Tag, TagEnd};

use super::dialect::{Mark, Marked, without_marks};
use super::tree::{Attributes, Document, Element, MAX_DEPTH, Node};
use crate::diagnostic::Diagnostics;

/// No tag can have this name.
const FOOTNOTE: &str = "[^]";

pub fn document(mut marked: Marked, diagnostics: &mut Diagnostics) -> Document {
    let mut marks = std::mem::take(&mut marked.marks);
    let mut builder = Builder::default();
    let options = Options::ENABLE_TABLES | Options::ENABLE_FOOTNOTES | Options::ENABLE_STRIKETHROUGH;
    let mut events = Parser::new_ext(&marked.commonmark, options).into_offset_iter();
    while let Some((event, range)) = events.next() {
        let line = marked.source_line(range.start);
        match event {
            // A block of HTML is only ever a mark, and the other three are not enabled.
            Event::Start(Tag::HtmlBlock)
            | Event::End(TagEnd::HtmlBlock)
            | Event::InlineMath(_)
            | Event::DisplayMath(_)
            | Event::TaskListMarker(_) => {}
            Event::Start(tag) => {
                let address =
                    if let Tag::Link { link_type: LinkType::Autolink, dest_url, .. } = &tag { dest_url } else { "" };
                if let Some(mark) = marks.take(address) {
                    events.find(|(event, _)| matches!(event, Event::End(_)));
                    builder.mark(mark);
                } else {
                    builder.open(element(tag, line), Source::Markdown);
                }
            }
            Event::End(_) => builder.close_markdown(),
            Event::Html(html) => builder.mark(marks.take(&html).unwrap_or_default()),
            Event::Text(text) | Event::InlineHtml(text) => builder.add(Node::Text(text.into_string())),
            Event::Code(code) => builder.add(Node::Code(code.into_string())),
            Event::FootnoteReference(label) => builder.add(Node::FootnoteReference(label.to_lowercase())),
            Event::SoftBreak => builder.add(Node::Text(" ".into())),
            Event::HardBreak => builder.add(Node::Element(Element::inline("br", line))),
            Event::Rule => builder.add(Node::Element(Element::block("hr", line))),
        }
        // A level of a Markdown list is two elements: the list and its item.
        if builder.open.len() > 2 * MAX_DEPTH {
            diagnostics.error(line, "this is nested too deeply");
            return Document::default();
        }
    }
    builder.close_down_to(0);
    builder.document
}

fn element(tag: Tag, line: u32) -> Element {
    let (block, inline) = (|name| Element::block(name, line), |name| Element::inline(name, line));
    match tag {
        Tag::Heading { level, .. } => Element::block(&level.to_string(), line),
        Tag::BlockQuote(_) => block("blockquote"),
        Tag::List(Some(start)) => block("ol").with("start", &start.to_string()),
        Tag::List(None) => block("ul"),
        Tag::Item => block("li"),
        Tag::FootnoteDefinition(label) => block(FOOTNOTE).with("label", &label.to_lowercase()),
        Tag::Table(columns) => {
            block("table").with("delimiters", &columns.into_iter().map(delimiter).collect::<String>())
        }
        Tag::TableHead => block("thead"),
        Tag::TableRow => block("tr"),
        Tag::TableCell => block("td"),
        Tag::Emphasis => inline("em"),
        Tag::Strong => inline("strong"),
        Tag::Strikethrough => inline("del"),
        Tag::Link { link_type: LinkType::Email, dest_url, .. } => {
            inline("a").with("href", &format!("mailto:{dest_url}"))
        }
        Tag::Link { dest_url, title, .. } => {
            inline("a").with("href", &without_marks(&dest_url)).with("title", &without_marks(&title))
        }
        Tag::Image { dest_url, title, .. } => {
            inline("img").with("src", &without_marks(&dest_url)).with("title", &without_marks(&title))
        }
        _ => block("p"),
    }
}

fn delimiter(alignment: Alignment) -> &'static str {
    match alignment {
        Alignment::None => "--- ",
        Alignment::Left => ":-- ",
        Alignment::Center => ":-: ",
        Alignment::Right => "--: ",
    }
}

/// Markdown's elements always nest properly, and tags need not, so a tag never closes one of Markdown's.
#[derive(PartialEq, Eq)]
enum Source {
    Markdown,
    Mark,
}

#[derive(Default)]
struct Builder {
    document: Document,
    open: Vec<(Element, Source)>,
    leading_attributes: Attributes,
}

impl Builder {
    fn mark(&mut self, mark: Mark) {
        match mark {
            Mark::Guard => {}
            Mark::Open(element) => self.open(element, Source::Mark),
            Mark::Close(name) => self.close_tag(&name),
            Mark::Leaf(node) => self.add(node),
            Mark::Attributes(attributes) => self.attach(attributes),
            Mark::LeadingAttributes(attributes) => self.leading_attributes = attributes,
        }
    }

    fn open(&mut self, mut element: Element, source: Source) {
        element.attributes.extend(std::mem::take(&mut self.leading_attributes));
        self.open.push((element, source));
    }

    fn close_markdown(&mut self) {
        self.close_down_to(self.open.iter().rposition(|(_, source)| *source == Source::Markdown).unwrap_or(0));
    }

    fn close_tag(&mut self, name: &str) {
        let mut tags = self.open.iter().enumerate().rev().take_while(|(_, (_, source))| *source == Source::Mark);
        if let Some((depth, _)) = tags.find(|(_, (element, _))| element.name == name) {
            self.close_down_to(depth);
        }
    }

    fn close_down_to(&mut self, depth: usize) {
        while self.open.len() > depth
            && let Some((element, _)) = self.open.pop()
        {
            match element.attributes.get("label") {
                Some(label) if element.name == FOOTNOTE => {
                    // A footnote is shown where it is cited, if at all, but a question in it still counts.
                    self.siblings().extend(element.questions().into_iter().map(Node::Question));
                    self.document.footnotes.entry(label.to_owned()).or_insert(element.children);
                }
                _ => self.add(Node::Element(element)),
            }
        }
    }

    fn siblings(&mut self) -> &mut Vec<Node> {
        self.open.last_mut().map_or(&mut self.document.nodes, |(parent, _)| &mut parent.children)
    }

    fn add(&mut self, node: Node) {
        self.leading_attributes = Attributes::default();
        let siblings = self.siblings();
        match (siblings.last_mut(), node) {
            (Some(Node::Text(text)), Node::Text(more)) => text.push_str(&more),
            (_, node) => siblings.push(node),
        }
    }

    fn attach(&mut self, attributes: Attributes) {
        if let Some((heading, _)) = self.open.last_mut().filter(|(parent, _)| parent.heading_level().is_some()) {
            return heading.attributes.extend(attributes);
        }
        match self.siblings().last_mut() {
            Some(Node::Element(element)) => element.attributes.extend(attributes),
            Some(Node::CodeBlock { language, .. }) if language.is_empty() => {
                let class = attributes.get("class").and_then(|class| class.strip_prefix("language-"));
                *language = class.unwrap_or_default().replace(|c: char| !c.is_alphanumeric(), "");
            }
            // Pandoc's `[words]{.class}`.
            Some(Node::Text(text)) if text.ends_with(']') => {
                text.pop();
                if let Some((start, _)) = text.char_indices().rev().take(200).find(|&(_, c)| c == '[') {
                    text.remove(start);
                }
            }
            _ => {}
        }
    }
}
