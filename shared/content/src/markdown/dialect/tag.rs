//! The syntax of a tag: HTML, JSX, a Hugo shortcode or a Liquid block.
//!
//! An HTML tokenizer will not do, since it ends a JSX tag at the `>` of an arrow function and takes `a <b c` for a tag.

use std::collections::HashMap;
use std::ops::Range;

use super::inline::{unwrapped, without_templates};
use crate::markdown::tree::Attributes;
use crate::text::{after, before, group, pattern};

const BLOCK: &str = "address article aside blockquote body caption center colgroup dd details div dl dt fieldset \
    figcaption figure footer h1 h2 h3 h4 h5 h6 header hr html li main nav ol p pre section summary table tbody td \
    tfoot th thead tr ul";
const INLINE: &str = "a abbr b big br cite code del dfn em font i img ins kbd label mark math picture q s samp small \
    span strike strong sub sup time tt u var wbr";
const VOID: &str = "area br col embed hr img input link meta source track wbr";

pattern!(START = r"^(?:<(/?)([A-Za-z][\w.:-]*|>)|\{\{[<%]\s*(/?)([A-Za-z][\w./-]*)|\{%-?\s*(end)?([a-z][\w-]*))");
pattern!(CLOSING = r"(?:</|\{\{[<%]\s*/|\{%-?\s*end)([A-Za-z][\w.:-]*)\s*(?:[>%]\}\}|-?%\}|>)");
pattern!(ATTRIBUTE = r"^([A-Za-z_:@][\w.:-]*)(\s*=\s*)?");
pattern!(BARE_VALUE = r"^[^\s<>]*[^\s<>/]");
pattern!(STRING_VALUE = r#"^\{\s*(?:require\(|useBaseUrl\()?["'`]([^"'`]*)["'`]"#);
pattern!(TEMPLATE_END = r"^([^{}]*?)(/?)-?(?:[>%]\}\}|%\})");

pub fn is_block(name: &str) -> bool {
    BLOCK.split(' ').any(|known| known == name)
}

pub fn is_html(name: &str) -> bool {
    is_block(name) || INLINE.split(' ').chain(VOID.split(' ')).any(|known| known == name)
}

#[derive(Debug)]
pub struct Tag<'a> {
    /// In lower case.
    pub name: String,
    /// The name as it was typed.
    pub spelling: &'a str,
    pub attributes: Attributes,
    /// All that follows the name, in a shortcode or a Liquid tag.
    pub arguments: Option<&'a str>,
    pub is_closing: bool,
    /// It closes itself, or is of a kind that holds nothing.
    pub is_empty: bool,
}

impl<'a> Tag<'a> {
    /// Reads the tag at the start of `rest`. If there is none, `rest` is left where that became clear.
    pub fn parse(rest: &mut &'a str, in_quote: bool) -> Option<Self> {
        let Some(found) = START.captures(rest) else {
            *rest = after(rest, 1);
            return None;
        };
        let first = |groups: [usize; 3]| groups.map(|i| group(&found, i)).into_iter().find(|text| !text.is_empty());
        let spelling = first([2, 4, 6])?;
        let mut tag = Self {
            name: spelling.to_ascii_lowercase(),
            spelling,
            attributes: Attributes::default(),
            arguments: None,
            is_closing: first([1, 3, 5]).is_some(),
            is_empty: false,
        };
        let is_template = rest.starts_with('{');
        *rest = after(rest, group(&found, 0).len());
        if is_template {
            let end = TEMPLATE_END.captures(rest)?;
            *rest = after(rest, group(&end, 0).len());
            tag.arguments = Some(group(&end, 1).trim());
            tag.attributes = super::attributes::parse(group(&end, 1));
            tag.is_empty = !group(&end, 2).is_empty();
        } else if spelling != ">" {
            tag.read_attributes(rest, in_quote)?;
            tag.is_empty |= spelling != "Link" && VOID.split(' ').any(|void| void == tag.name);
        }
        Some(tag)
    }

    /// Whether it is spelt as a JSX component is, or a type parameter.
    pub fn is_capitalised(&self) -> bool {
        self.spelling.starts_with(char::is_uppercase)
    }

    fn read_attributes(&mut self, rest: &mut &str, in_quote: bool) -> Option<()> {
        loop {
            *rest = skip_space(rest, in_quote);
            if let Some(end) = [">", "/>"].into_iter().find(|end| rest.starts_with(end)) {
                *rest = after(rest, end.len());
                self.is_empty = end == "/>";
                return Some(());
            }
            if rest.starts_with("{...") {
                value(rest)?;
                continue;
            }
            let found = ATTRIBUTE.captures(rest)?;
            *rest = after(rest, group(&found, 0).len());
            let value = if group(&found, 2).is_empty() { "" } else { value(rest)? };
            let name = if group(&found, 1) == "className" { "class" } else { group(&found, 1) };
            let value = unwrapped(value, in_quote);
            self.attributes.add(name, &html_escape::decode_html_entities(&without_templates(&value)));
        }
    }
}

fn skip_space(text: &str, in_quote: bool) -> &str {
    let rest = text.trim_start();
    let is_new_line = before(text, text.len() - rest.len()).contains('\n');
    if in_quote && is_new_line { rest.strip_prefix('>').unwrap_or(rest).trim_start() } else { rest }
}

fn value<'a>(rest: &mut &'a str) -> Option<&'a str> {
    let text = *rest;
    let (value, length) = match text.chars().next()? {
        quote @ ('"' | '\'') => {
            *rest = "";
            let value = after(text, 1).split_once(quote)?.0;
            (value, value.len() + 2)
        }
        '{' => {
            *rest = "";
            let expression = bracketed(text)?;
            // Only a string has a value that can be known. The braces show that there was one.
            (STRING_VALUE.captures(expression).map_or("{{}}", |found| group(&found, 1)), expression.len())
        }
        _ => BARE_VALUE.find(text).map(|value| (value.as_str(), value.end()))?,
    };
    *rest = after(text, length);
    Some(value)
}

/// The JavaScript from the bracket that starts `text` to its partner.
pub fn bracketed(text: &str) -> Option<&str> {
    let (open, close) = [('{', '}'), ('(', ')'), ('[', ']')].into_iter().find(|&(open, _)| text.starts_with(open))?;
    let (mut depth, mut quote, mut previous) = (0_usize, None, ' ');
    for (offset, c) in text.char_indices() {
        match quote {
            _ if previous == '\\' => {}
            Some(opened) if c == opened || (c == '\n' && opened != '`') => quote = None,
            // An apostrophe in JSX text opens no string.
            None if "\"'`".contains(c) && !previous.is_alphanumeric() => quote = Some(c),
            None if c == open => depth += 1,
            None if c == close && depth <= 1 => return Some(before(text, offset + 1)),
            None if c == close => depth -= 1,
            _ => {}
        }
        previous = if previous == '\\' { ' ' } else { c };
    }
    None
}

/// Where each closing tag in a file is, by its name in lower case.
pub struct ClosingTags(HashMap<String, Vec<Range<usize>>>);

impl ClosingTags {
    pub fn index(source: &str) -> Self {
        let mut tags: HashMap<_, Vec<_>> = HashMap::new();
        for found in CLOSING.captures_iter(source) {
            tags.entry(group(&found, 1).to_ascii_lowercase()).or_default().extend(found.get(0).map(|tag| tag.range()));
        }
        Self(tags)
    }

    /// The next one of this name, counted from `offset`.
    pub fn next(&self, name: &str, offset: usize) -> Option<Range<usize>> {
        let tags = self.0.get(name)?;
        let tag = tags.get(tags.partition_point(|tag| tag.start < offset))?;
        Some(tag.start - offset..tag.end - offset)
    }
}
