//! Writes the tree back out as blocks of CommonMark with no HTML.

mod inline;
mod links;
mod list;
mod scripts;
mod spans;
mod table;
mod wrapper;

use std::collections::HashMap;

use url::Url;

use super::tree::{Document, Element, Node};
use super::{Block, Heading, Kind, Passage, Phrase, QuestionBlock, exercises};
use crate::diagnostic::Diagnostics;
use crate::text::longest_backtick_run;

/// How much text may be added by writing out footnotes and addresses, each time that they are cited.
const MAX_ADDED_BYTES: usize = 4 << 20;

pub fn blocks(document: &Document, base_url: Option<&Url>, diagnostics: &mut Diagnostics) -> Vec<Block> {
    Renderer::new(document, base_url, diagnostics).blocks(&document.nodes, 1)
}

pub fn phrase(document: &Document, base_url: Option<&Url>, diagnostics: &mut Diagnostics) -> Phrase {
    Renderer::new(document, base_url, diagnostics).one_line(&document.nodes)
}

struct Renderer<'a> {
    base_url: Option<&'a Url>,
    diagnostics: &'a mut Diagnostics,
    footnotes: HashMap<String, Phrase>,
    /// Questions from inside the block being written, which go after it.
    questions: Vec<QuestionBlock>,
    added_bytes: usize,

    /// A worked example is taught with its problem and solution.
    in_example: bool,
    has_warned_of_images: bool,
}

impl<'a> Renderer<'a> {
    fn new(document: &Document, base_url: Option<&'a Url>, diagnostics: &'a mut Diagnostics) -> Self {
        let mut renderer = Self {
            base_url,
            diagnostics,
            footnotes: HashMap::new(),
            questions: Vec::new(),
            added_bytes: 0,
            in_example: false,
            has_warned_of_images: false,
        };
        // No footnote is known while they are written, so one that cites itself cannot loop.
        let footnotes = document.footnotes.iter().map(|(label, note)| (label.clone(), renderer.one_line(note)));
        renderer.footnotes = footnotes.collect();
        // Their questions are also in the tree, where each footnote was defined.
        renderer.questions.clear();
        renderer
    }

    /// Each run of inline nodes among the blocks becomes a paragraph, said to be on `line`.
    fn blocks(&mut self, nodes: &[Node], line: u32) -> Vec<Block> {
        let outer_questions = std::mem::take(&mut self.questions);
        let mut blocks = Vec::new();
        for run in nodes.chunk_by(|a, b| !is_block(a) && !is_block(b)) {
            match run {
                [Node::Element(element)] if element.is_block => blocks.extend(self.element(element)),
                [Node::CodeBlock { code, .. }] if code.trim().is_empty() => {
                    // The code was in another file, and its name alone says nothing.
                    blocks.pop_if(|last| matches!(last, Block::Passage(Passage { kind: Kind::Label, .. })));
                }
                [Node::CodeBlock { language, code, line }] => blocks.push(code_block(language, code, *line)),
                inline => blocks.extend(self.paragraph(inline, line)),
            }
            blocks.extend(self.questions.drain(..).map(Block::Question));
        }
        self.questions = outer_questions;
        blocks
    }

    fn element(&mut self, element: &Element) -> Vec<Block> {
        if self.is_left_out(element) {
            return Vec::new();
        }
        if let Some(level) = element.heading_level() {
            return Vec::from_iter(self.heading(element, level));
        }
        match element.name.as_str() {
            "hr" if element.has_role(&["newline"]) => Vec::new(),
            "hr" => vec![Block::Rule],
            "ul" | "ol" => Vec::from_iter(self.list(element)),
            "table" => self.table(element),
            _ => self.wrapper(element),
        }
    }

    fn is_left_out(&mut self, element: &Element) -> bool {
        let untaught = exercises::untaught_wrapper(element).filter(|_| !self.in_example);
        if untaught.is_none() && !element.has_role(&["toc"]) {
            return false;
        }
        let questions = element.questions();
        if let Some(kind) = untaught.filter(|_| questions.is_empty() || questions.len() < element.children.len()) {
            self.diagnostics.warn(element.line, format!("left out {kind}, which is not taught"));
        }
        self.questions.extend(questions);
        true
    }

    fn heading(&mut self, element: &Element, level: u8) -> Option<Block> {
        let text = self.one_line(&element.children);
        if text.plain.is_empty() {
            return passage(Kind::Figure, text, element.line);
        }
        let id = element.attributes.get("id").map(str::to_owned);
        Some(Block::Heading(Heading {
            level,
            text,
            id,
            is_taught: exercises::marked_as_taught(element),
            line: element.line,
        }))
    }

    fn paragraph(&mut self, nodes: &[Node], line: u32) -> Option<Block> {
        let text = self.lines(nodes);
        let kind = match nodes {
            [Node::Element(only)] if only.has_role(&["filename", "title"]) => Kind::Label,
            [Node::Element(only)] if only.has_role(&["caption"]) => Kind::Caption,
            [Node::Maths { .. }] => Kind::Figure,
            _ if text.plain.is_empty() => Kind::Figure,
            _ => Kind::Paragraph,
        };
        passage(kind, text, line)
    }

    /// Counts bytes that are added to the lesson, and says whether there is room for them.
    fn can_add(&mut self, bytes: usize, line: u32) -> bool {
        let before = self.added_bytes;
        self.added_bytes = before.saturating_add(bytes);
        let has_room = self.added_bytes <= MAX_ADDED_BYTES;
        if !has_room && before <= MAX_ADDED_BYTES {
            let message = "the lesson is too large once its links, footnotes and tables are written out";
            self.diagnostics.error(line, message);
        }
        has_room
    }
}

fn is_block(node: &Node) -> bool {
    matches!(node, Node::CodeBlock { .. } | Node::Question(_) | Node::Element(Element { is_block: true, .. }))
}

fn passage(kind: Kind, text: Phrase, line: u32) -> Option<Block> {
    (!text.markdown.is_empty()).then_some(Block::Passage(Passage {
        kind,
        markdown: text.markdown,
        prose: text.plain,
        line,
    }))
}

fn code_block(language: &str, code: &str, line: u32) -> Block {
    let fence = "`".repeat(longest_backtick_run(code).max(2) + 1);
    let markdown = format!("{fence}{language}\n{code}\n{fence}");
    Block::Passage(Passage { kind: Kind::Code, markdown, prose: String::new(), line })
}
