//! Lists, from Markdown or HTML.

use super::{Renderer, passage};
use crate::markdown::block::join;
use crate::markdown::tree::{Element, Node};
use crate::markdown::{Block, Kind, Passage, Phrase, exercises};

/// CommonMark allows nine digits, and the list needs room to count on.
const MAX_START: usize = 99_999_999;

impl Renderer<'_> {
    pub(super) fn list(&mut self, list: &Element) -> Option<Block> {
        let items: Vec<_> =
            list.children.iter().map(|item| self.item(item, list.line)).filter(|item| !item.is_empty()).collect();
        let separator = if items.iter().all(|item| is_tight(item)) { "\n" } else { "\n\n" };
        let start = list.attributes.get("start").and_then(|start| start.parse().ok()).unwrap_or(1).min(MAX_START);

        let (mut markdown, mut prose) = (Vec::new(), Vec::new());
        for (item, number) in items.iter().zip(start..) {
            let marker = if list.name == "ol" { format!("{number}. ") } else { "- ".to_owned() };
            let text = join(item, separator);
            markdown.push(hanging(&marker, &text.markdown));
            prose.push(text.plain);
        }
        passage(Kind::List, Phrase { markdown: markdown.join(separator), plain: prose.join(" ") }, list.line)
    }

    fn item(&mut self, item: &Node, line: u32) -> Vec<Passage> {
        let blocks = self.blocks(std::slice::from_ref(item), line);
        // A list is never cut, so an exercise in it has to be taken out now.
        let blocks = exercises::leave_out_sections(blocks, self.diagnostics);
        blocks.into_iter().filter_map(|block| block.into_passage(&mut self.questions)).collect()
    }
}

/// Whether an item needs no blank line inside it. Only some lists can follow a paragraph without one.
fn is_tight(item: &[Passage]) -> bool {
    match item {
        [_] => true,
        [first, list] => {
            first.kind == Kind::Paragraph && ["- ", "1. "].iter().any(|start| list.markdown.starts_with(start))
        }
        _ => false,
    }
}

fn hanging(marker: &str, markdown: &str) -> String {
    let padding = " ".repeat(marker.len());
    let lines = markdown.split('\n').enumerate().map(|(index, line)| match (index, line) {
        (0, _) => format!("{marker}{line}"),
        (_, "") => String::new(),
        _ => format!("{padding}{line}"),
    });
    lines.collect::<Vec<_>>().join("\n")
}
