//! Wrappers vanish and leave what was in them. Callouts and quotes stay apart from the text around them.

use meno_questions::escape;

use super::{Renderer, passage};
use crate::markdown::tree::{Element, Node};
use crate::markdown::{Aside, Block, Heading, Kind, Passage, Phrase, exercises};

const CALLOUTS: &[&str] = &[
    "admonition",
    "alert",
    "aside",
    "blockquote",
    "callout",
    "caution",
    "danger",
    "deepdive",
    "details",
    "hint",
    "important",
    "info",
    "note",
    "notice",
    "pitfall",
    "sidebar",
    "tip",
    "warning",
];
/// Written like callouts, but only there to lay out the main text.
const LAYOUT: &[&str] = &[
    "abstract",
    "codegroup",
    "column",
    "columns",
    "grid",
    "grouptab",
    "keypoints",
    "mdxcodeblock",
    "objectives",
    "paneltabset",
    "questions",
    "tab",
    "tabitem",
    "tabs",
    "tabset",
];
/// Lists whose title the site would have supplied.
const IMPLIED_LABELS: [(&str, &str); 2] = [("objectives", "Objectives"), ("questions", "Questions")];

/// The level of a heading that is made from a label.
const LABEL_LEVEL: u8 = 3;

impl Renderer<'_> {
    pub(super) fn wrapper(&mut self, element: &Element) -> Vec<Block> {
        if is_title(element) || element.name == "dt" {
            return Vec::from_iter(label(self.one_line(&element.children), element.line));
        }
        if ["figcaption", "caption"].contains(&element.name.as_str()) {
            return Vec::from_iter(passage(Kind::Caption, self.one_line(&element.children), element.line));
        }
        let was_in_example = self.in_example;
        self.in_example |= element.attributes.get("data-type") == Some("example");
        let blocks = if element.has_role(CALLOUTS) && !element.has_role(LAYOUT) {
            vec![self.aside(element)]
        } else {
            self.unwrapped(element)
        };
        self.in_example = was_in_example;
        blocks
    }

    fn unwrapped(&mut self, element: &Element) -> Vec<Block> {
        let mut blocks = self.blocks(&element.children, element.line);
        let only_names_things =
            |block: &Block| matches!(block, Block::Passage(Passage { kind: Kind::Label | Kind::Caption, .. }));
        if !["p", "center", "div", "li"].contains(&element.name.as_str()) && blocks.iter().all(only_names_things) {
            return Vec::new();
        }
        // A caption goes under what it describes, wherever the markup has it.
        if element.name == "figure" || element.attributes.get("caption").is_some() {
            blocks.sort_by_key(|block| matches!(block, Block::Passage(Passage { kind: Kind::Caption, .. })));
        }
        if !matches!(blocks.first(), Some(Block::Heading(_))) {
            let implied = IMPLIED_LABELS.iter().find(|(role, _)| element.has_role(&[role]));
            let title = if element.has_role(&["keypoints"]) {
                Some(Block::Heading(heading(2, plain("Key points"), element.line)))
            } else {
                implied.and_then(|(_, text)| label(plain(text), element.line))
            };
            blocks.splice(..0, title);
        }
        blocks
    }

    fn aside(&mut self, element: &Element) -> Block {
        let (title, body) = match element.children.split_first() {
            Some((Node::Element(first), body)) if is_title(first) => (self.one_line(&first.children), body),
            _ => (Phrase::default(), element.children.as_slice()),
        };
        let mut blocks = self.blocks(body, element.line);
        let heading = match blocks.first() {
            _ if !title.plain.is_empty() => Some(heading(LABEL_LEVEL, title, element.line)),
            Some(Block::Heading(first)) => {
                let first = first.clone();
                blocks.remove(0);
                Some(first)
            }
            // A quote that holds nothing but an alert is that alert.
            Some(Block::Aside(_)) if blocks.len() == 1 && element.elements().all(|inner| inner.name == "aside") => {
                return blocks.remove(0);
            }
            _ => None,
        };
        let marked = exercises::marked_as_taught(element);
        let heading = heading.map(|heading| Heading { is_taught: heading.is_taught.or(marked), ..heading });
        Block::Aside(Aside { heading, blocks, line: element.line })
    }
}

fn is_title(element: &Element) -> bool {
    element.name == "summary"
        || element.attributes.get("data-type") == Some("title")
        || element.has_role(&["admonitiontitle"])
}

fn heading(level: u8, text: Phrase, line: u32) -> Heading {
    Heading { level, text, id: None, is_taught: None, line }
}

fn plain(text: &str) -> Phrase {
    Phrase { markdown: escape(text), plain: text.to_owned() }
}

fn label(text: Phrase, line: u32) -> Option<Block> {
    let can_be_bold = !text.markdown.is_empty() && !text.markdown.contains('*');
    let markdown = if can_be_bold { format!("**{}**", text.markdown) } else { text.markdown };
    passage(Kind::Label, Phrase { markdown, plain: text.plain }, line)
}
