//! Fields as their author typed them, each with its line. No value has a type yet, so `0.10` and `no` stay as they are.

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Node {
    pub line: u32,
    pub value: Value,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Value {
    Nothing,
    /// Trimmed, and never empty.
    Text(String),
    /// Text from a format with markup of its own, which has already been cleaned.
    Shown(String),
    List(Vec<Node>),
    Fields(Vec<(String, Node)>),
}

/// Named values, on their way to `Node::fields`.
pub type Fields = Vec<(&'static str, Node)>;

impl Node {
    pub fn text(line: u32, text: &str) -> Self {
        let text = text.trim();
        Self { line, value: if text.is_empty() { Value::Nothing } else { Value::Text(text.to_owned()) } }
    }

    pub fn shown(line: u32, text: &str) -> Self {
        Self { line, value: if text.is_empty() { Value::Nothing } else { Value::Shown(text.to_owned()) } }
    }

    pub fn list(line: u32, items: impl IntoIterator<Item = Self>) -> Self {
        let items: Vec<_> = items.into_iter().filter(Self::is_something).collect();
        Self { line, value: if items.is_empty() { Value::Nothing } else { Value::List(items) } }
    }

    pub fn fields<'a>(line: u32, fields: impl IntoIterator<Item = (&'a str, Self)>) -> Self {
        let fields = fields.into_iter().filter(|(_, node)| node.is_something());
        Self { line, value: Value::Fields(fields.map(|(name, node)| (name.to_owned(), node)).collect()) }
    }

    pub fn is_something(&self) -> bool {
        self.value != Value::Nothing
    }

    /// A field that has a value.
    pub fn get(&self, name: &str) -> Option<&Self> {
        self.entries().iter().find(|(field, _)| field == name).map(|(_, node)| node).filter(|node| node.is_something())
    }

    pub fn entries(&self) -> &[(String, Self)] {
        if let Value::Fields(fields) = &self.value { fields } else { &[] }
    }

    /// The items of a list, where one item alone need not be written as one.
    pub fn items(&self, name: &str) -> impl Iterator<Item = &Self> + use<'_> {
        let items = self.get(name).map_or(&[][..], |node| match &node.value {
            Value::List(items) => items,
            _ => std::slice::from_ref(node),
        });
        items.iter().filter(|item| item.is_something())
    }

    pub fn as_text(&self) -> Option<&str> {
        if let Value::Text(text) | Value::Shown(text) = &self.value { Some(text) } else { None }
    }

    /// The bytes of its text, and one more for each part.
    pub fn size(&self) -> usize {
        1 + match &self.value {
            Value::Nothing => 0,
            Value::Text(text) | Value::Shown(text) => text.len(),
            Value::List(items) => items.iter().map(Self::size).sum(),
            Value::Fields(fields) => fields.iter().map(|(name, node)| name.len() + node.size()).sum(),
        }
    }

    pub fn depth(&self) -> usize {
        match &self.value {
            Value::List(items) => 1 + items.iter().map(Self::depth).max().unwrap_or(0),
            Value::Fields(fields) => 1 + fields.iter().map(|(_, node)| node.depth()).max().unwrap_or(0),
            _ => 0,
        }
    }
}
