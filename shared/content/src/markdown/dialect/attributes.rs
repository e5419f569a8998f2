//! Attribute lists, as kramdown (`{: .note}`) and Pandoc (`{#id .note key="value"}`) write them.

use crate::markdown::tree::Attributes;
use crate::text::{group, one_line, pattern};

pattern!(LIST = r#"^\{:?(?:\s*(?:[#.][\w:.-]+|[\w:-]+=(?:"[^"]*"|'[^']*'|[^\s{}"']+)))+\s*\}|^\{:[^{}\n]*\}|^\{-\}"#);
pattern!(UNMISTAKABLE = r"^\{(?::|\s*[#.]\p{L})");
pattern!(ATTRIBUTE = r#"([#.])([\w:.-]+)|([\w:-]+)=(?:"([^"]*)"|'([^']*)'|([^\s{}"']+))"#);

/// The list at the start of `text`. One such as `{x=1}` could be prose, so it counts only where a list `is_expected`.
pub fn find(text: &str, is_expected: bool) -> Option<&str> {
    (is_expected || UNMISTAKABLE.is_match(text)).then(|| LIST.find(text))?.map(|list| list.as_str())
}

pub fn parse(list: &str) -> Attributes {
    let mut attributes = Attributes::default();
    for found in ATTRIBUTE.captures_iter(list) {
        match group(&found, 1) {
            "#" => attributes.add("id", group(&found, 2)),
            "." => attributes.add("class", group(&found, 2)),
            _ => attributes.add(group(&found, 3), &one_line(&[4, 5, 6].map(|index| group(&found, index)).concat())),
        }
    }
    attributes
}
