//! One tree for Markdown, HTML and JSX alike. Markdown's own constructs take their HTML names.

use std::collections::BTreeMap;

use super::QuestionBlock;

/// Everything that walks the tree recurses, so a file that nests deeper than this is refused.
pub const MAX_DEPTH: usize = 64;

#[derive(Debug, Default)]
pub struct Document {
    pub nodes: Vec<Node>,
    /// By lower-case label.
    pub footnotes: BTreeMap<String, Vec<Node>>,
}

#[derive(Debug)]
pub enum Node {
    Text(String),
    Code(String),
    Maths { tex: String, is_display: bool },
    FootnoteReference(String),
    CodeBlock { language: String, code: String, line: u32 },
    Question(QuestionBlock),
    Element(Element),
}

#[derive(Debug, Default)]
pub struct Element {
    /// In lower case.
    pub name: String,
    pub attributes: Attributes,
    pub children: Vec<Node>,
    pub is_block: bool,
    pub line: u32,
}

impl Element {
    pub fn block(name: &str, line: u32) -> Self {
        Self { is_block: true, ..Self::inline(name, line) }
    }

    pub fn inline(name: &str, line: u32) -> Self {
        Self { name: name.to_owned(), line, ..Self::default() }
    }

    pub fn with(mut self, name: &str, value: &str) -> Self {
        self.attributes.add(name, value);
        self
    }

    pub fn elements(&self) -> impl Iterator<Item = &Self> {
        self.children.iter().filter_map(|child| if let Node::Element(element) = child { Some(element) } else { None })
    }

    /// Every question block in it, however deep.
    pub fn questions(&self) -> Vec<QuestionBlock> {
        let within = |node: &Node| match node {
            Node::Question(question) => vec![question.clone()],
            Node::Element(element) => element.questions(),
            _ => Vec::new(),
        };
        self.children.iter().flat_map(within).collect()
    }

    pub fn heading_level(&self) -> Option<u8> {
        self.name.strip_prefix('h')?.parse().ok().filter(|level| (1..=6).contains(level))
    }

    /// Whether the author called it by one of `roles`, in its name, class or type. Case and hyphens are ignored.
    pub fn has_role(&self, roles: &[&str]) -> bool {
        let named = self.attributes.0.iter().filter(|(name, _)| ["class", "type", "data-type"].contains(&&**name));
        let mut words = named.flat_map(|(_, value)| value.split_whitespace()).chain([self.name.as_str()]);
        words.any(|word| {
            let word = word.strip_prefix("callout-").unwrap_or(word);
            if word.bytes().all(|byte| byte.is_ascii_lowercase()) {
                return roles.contains(&word);
            }
            roles.contains(&word.replace(['-', '_'], "").to_ascii_lowercase().as_str())
        })
    }
}

#[derive(Debug, Default)]
pub struct Attributes(Vec<(String, String)>);

impl Attributes {
    pub fn add(&mut self, name: &str, value: &str) {
        self.0.push((name.to_ascii_lowercase(), value.to_owned()));
    }

    pub fn extend(&mut self, more: Self) {
        self.0.extend(more.0);
    }

    /// The last value given, unless it is empty.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().rev().find(|(key, value)| key == name && !value.is_empty()).map(|(_, value)| value.as_str())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn has_values(&self) -> bool {
        self.0.iter().any(|(_, value)| !value.is_empty())
    }
}
