//! Whole lines that speak to a site generator and not to a reader.

use super::code::{self, Fence};
use super::containers::{End, TAB};
use super::{Line, Mark, Scanner, attributes, inline, tag};
use crate::markdown::tree::{Element, Node};
use crate::text::{after, group, pattern};

pattern!(WRAPPER_FENCE = r"^(?::{3,}\s*(.*?)[\s:]*|/{3,}(?:\s+([a-z-]+\s*(?:\|.*)?))?\s*)$");
pattern!(WRAPPER_INFO = r"^\{?([\w-]*)\}?\s*(?:\[(.*)\])?\s*(\{.*\})?[\s|]*(.*)$");
pattern!(
    FENCED_WRAPPER = r"^(?:mdx-code-block|\{(?:admonition|attention|caution|danger|dropdown|error|exercise|figure|glossary|hint|image|important|margin|note|seealso|sidebar|solution|tab-item|tab-set|tip|topic|warning)\})"
);
pattern!(WRAPPER_OPTION = r"^:[\w-]+:(?:\s|$)");
pattern!(ADMONITION = r#"^(?:(?:!!!|\?\?\?\+?)\s*([A-Za-z][\w -]*?)\s*(?:"(.*)")?|===[+!]*\s+"(.*)")\s*$"#);
pattern!(ALERT = r"^\[!([A-Za-z-]+)\][+-]?\s*(.*)$");
pattern!(
    MODULE_CODE = r#"^(?:import\s+(?:["']|\{|\*\s+as\s|[\w$]+\s*,\s*[{*]|[\w$]+\s+from\s+["'])|export\s+(?:\{|\*|default\s|(?:const|let|var)\s+[\w$]+\s*[=:]|(?:async\s+)?function\b|class\s+[A-Z]))"#
);
pattern!(LINK_DEFINITION = r#"^\[[^\[\]]+\]:\s*(?:<[^<>]*>|(?:\{[{%][^{}]*[}%]\}|\S)+)(?:\s+["'(].*["')])?\s*$"#);
pattern!(FILE_INCLUDE = r"^(?:\{\*\s.*\*\}|<<<\s+\S+.*|\[\[autodoc\]\].*|!\[\[.*\]\])\s*$");
// Tables of contents, kramdown's end of block, abbreviations, and MyST's link targets.
pattern!(NOISE = r"^(?:(?i:\[\[?_?toc_?\]\]?|\[\[open-in-colab\]\])|\^|\*\[[^\]]+\]:.*|\([\w:.-]+\)=)\s*$");

impl Scanner<'_> {
    /// Reads the line at the cursor, if it is a directive.
    pub(super) fn directive(&mut self, text: &str, indent: usize) -> bool {
        let is_directive = self.fenced_wrapper(text)
            || self.admonition(text, indent)
            || self.block_attributes(text)
            || self.link_definition(text)
            || self.module_code(text)
            || self.noise(text);
        if is_directive {
            self.cursor.next_line();
        }
        is_directive
    }

    /// `:::` as in Pandoc and Docusaurus, `///` as in Python-Markdown, and backticks as in Sphinx.
    fn fenced_wrapper(&mut self, text: &str) -> bool {
        let (symbol, info) = if let Some(found) = WRAPPER_FENCE.captures(text) {
            if text.starts_with(':') { (':', group(&found, 1)) } else { ('/', group(&found, 2)) }
        } else if let Some(fence) = Fence::parse(text).filter(|f| f.info.is_empty() || FENCED_WRAPPER.is_match(f.info))
        {
            (fence.symbol, fence.info)
        } else {
            return false;
        };
        if info.is_empty() {
            return self.close_wrapper(|wrapper| wrapper.end == End::Fence(symbol)) || symbol == ':';
        }
        let Some(found) = WRAPPER_INFO.captures(info) else { return false };
        let (name, list) =
            if info.starts_with('{') && info.contains('=') { ("", info) } else { (group(&found, 1), group(&found, 3)) };
        let mut element = self.callout(name);
        element.attributes.extend(attributes::parse(list));
        let title = if name.is_empty() { String::new() } else { [group(&found, 2), group(&found, 4)].concat() };

        if name.eq_ignore_ascii_case("question") && title.is_empty() {
            element.name = "question".into();
        }
        if ["figure", "image"].contains(&name) {
            let image = Element::inline("img", element.line).with("src", &title);
            self.open_wrapper(Element::block("figure", element.line), End::Fence(symbol));
            self.write_block(image.line, Mark::Leaf(Node::Element(image)));
        } else {
            self.open_labelled(element.with("title", &title), End::Fence(symbol));
        }
        true
    }

    /// `!!! note "Title"` and `=== "Tab"`, as in Python-Markdown.
    fn admonition(&mut self, text: &str, indent: usize) -> bool {
        let Some(found) = ADMONITION.captures(text) else { return false };
        let element = match group(&found, 1) {
            "" => Element::block("div", self.cursor.line()).with("label", group(&found, 3)),
            name => self.callout(name).with("title", group(&found, 2)),
        };
        self.open_labelled(element, End::Dedent(indent + TAB));
        true
    }

    /// Reads a line that starts with `[!NOTE]`, as on GitHub. The callout ends with its quote.
    pub(super) fn alert(&mut self, text: &str) -> bool {
        let Some(found) = ALERT.captures(text).filter(|_| self.in_quote()) else { return false };
        self.open_wrapper(self.callout(group(&found, 1)), End::Dedent(0));
        self.cursor.skip_to(group(&found, 2));
        self.pending.needs_guard = true;
        self.text(Line::Paragraph);
        true
    }

    fn callout(&self, class: &str) -> Element {
        Element::block("aside", self.cursor.line()).with("class", class)
    }

    /// Opens a wrapper, and writes the words in its attributes as its first children.
    pub(super) fn open_labelled(&mut self, element: Element, end: End) {
        let get = |name| element.attributes.get(name);
        let is_html = tag::is_html(&element.name) && end == End::Tag && !["aside", "details"].contains(&&*element.name);
        let title = get("title").or(get("label")).or(get("summary")).or(get("file-name")).filter(|_| !is_html);
        let caption = get("caption").map(|caption| match get("number") {
            Some(number) if element.name == "listing" => format!("Listing {number}: {caption}"),
            _ => caption.to_owned(),
        });
        let labels = [("summary", title.map(str::to_owned)), ("figcaption", caption)];
        let line = element.line;
        self.open_wrapper(element, end);
        for (name, text) in labels {
            let Some(text) = text else { continue };
            self.write_block(line, Mark::Open(Element::block(name, line)));
            self.write_phrase(&text);
            self.write_block(line, Mark::Close(name.into()));
        }
    }

    /// An attribute list on its own line is for the block that it touches.
    fn block_attributes(&mut self, text: &str) -> bool {
        let Some(list) = attributes::find(text, false).filter(|list| after(text, list.len()).trim().is_empty()) else {
            return false;
        };
        let mark = if self.previous == Line::Blank { Mark::LeadingAttributes } else { Mark::Attributes };
        let mut attributes = attributes::parse(list);
        if list.contains(":toc") {
            attributes.add("class", "toc");
        }
        self.write_block(self.cursor.line(), mark(attributes));
        true
    }

    fn link_definition(&mut self, text: &str) -> bool {
        if !LINK_DEFINITION.is_match(text) {
            return false;
        }
        // The mark ends any paragraph, which would otherwise take the definition in as text.
        self.write_block(self.cursor.line(), Mark::Guard);
        let definition = inline::without_templates(text);
        let nowhere = if definition.trim_end().ends_with("]:") { "<>" } else { "" };
        self.write_line(&format!("{definition}{nowhere}"), self.cursor.line());
        true
    }

    /// An MDX import or export runs to the first blank line outside its brackets.
    fn module_code(&mut self, text: &str) -> bool {
        if self.previous == Line::Paragraph || !MODULE_CODE.is_match(text) {
            return false;
        }
        loop {
            let line = self.cursor.rest_of_line();
            if let Some(start) = line.find(['{', '(', '[']) {
                self.cursor.take(start);
                let length = self.bracketed().map_or(1, str::len);
                self.cursor.take(length);
                continue;
            }
            let next = after(self.cursor.rest(), line.len() + 1);
            if !(next.starts_with([' ', '\t']) || MODULE_CODE.is_match(next)) {
                return true;
            }
            self.cursor.next_line();
        }
    }

    fn noise(&mut self, text: &str) -> bool {
        if code::is_include(text) || FILE_INCLUDE.is_match(text) {
            self.warn_include(self.cursor.line(), text);
            return true;
        }
        NOISE.is_match(text)
            || (self.previous == Line::Other && WRAPPER_OPTION.is_match(text) && self.in_fenced_wrapper())
    }

    fn in_fenced_wrapper(&self) -> bool {
        let innermost = self.containers.last().and_then(|container| container.wrapper());
        innermost.is_some_and(|wrapper| matches!(wrapper.end, End::Fence(_)))
    }
}
