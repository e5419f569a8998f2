//! Cleans one field of a problem, in which arithmetic is far more common than markup.
//!
//! Characters that are meant as themselves are turned into entities, and the rest is left to the lesson's own reader.

use url::Url;

use super::dialect::{self, Format};
use super::{parse, render};
use crate::diagnostic::Diagnostics;
use crate::text::{Excerpt, after, before, group, pattern, uncoloured};

/// A formula or a tag is never this long, and the limit keeps the search for its end short.
const MAX_SPAN_BYTES: usize = 2048;

pattern!(CODE = r"(?s)^(?:```.*?```|~~~.*?~~~|``.+?``|`[^`]+`|\\[[:punct:]])");
pattern!(HTML_CODE = r"(?is)^<(?:pre\b.*?</pre>|code\b.*?</code>|math\b.*?</math>|!--.*?-->)");
pattern!(TAG = r#"^(?:</?[A-Za-z][\w:-]*(?:\s+[\w:-]+=(?:"[^"]*"|'[^']*'|[^\s"'<>]+))*\s*/?>|&#?\w+;)"#);
pattern!(LINK_END = r"^\]\(\s*<?(?:[a-z]+:|#|[^\s()]*\.[A-Za-z]{2})[^\s]*?(?:\s[^()]*)?\)");
pattern!(FACTOR = r"^\*(?:[\w(]|[-−.]\d)");
pattern!(POWER = r"^\*\*[\d(]");
pattern!(BASE = r"(?:[\d)]|\b[A-Za-z])$");
pattern!(BLOCKS = r"(?i)\n|^```|<(?:p|br|div|pre|ul|ol|table|h\d|blockquote)\b");

/// How an author wrote a field.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Markup {
    /// With each line break kept, since a line is often an equation.
    Markdown,
    Html,
    /// Text with its line breaks, in which tags still work.
    TextWithTags,
    Text,
}

/// CommonMark with no HTML.
pub fn clean(field: Excerpt, markup: Markup, base_url: Option<&Url>, diagnostics: &mut Diagnostics) -> String {
    let text = protected(uncoloured(field.text).trim(), markup);
    let source = Excerpt { text: &text, first_line: field.first_line };
    if !BLOCKS.is_match(&text) {
        return super::phrase(source, base_url, diagnostics).markdown;
    }
    let document = parse::document(dialect::scan(source, Format::Markdown, diagnostics), diagnostics);
    let (blocks, mut questions) = (render::blocks(&document, base_url, diagnostics), Vec::new());
    let passages = blocks.into_iter().filter_map(|block| block.into_passage(&mut questions));
    let paragraphs: Vec<_> = passages.map(|passage| passage.markdown).collect();
    for question in questions {
        diagnostics.error(question.line, "a question block belongs in a lesson; give a problem choices instead");
    }
    paragraphs.join("\n\n")
}

fn protected(text: &str, markup: Markup) -> String {
    let (mut output, mut offset) = (String::new(), 0);
    while let Some(next) = after(text, offset).chars().next() {
        let rest = before(after(text, offset), MAX_SPAN_BYTES);
        let (length, written) = span(rest, markup).unwrap_or_else(|| match markup {
            Markup::Markdown => in_markdown(next, before(text, offset), rest),
            _ => (next.len_utf8(), in_text(next, markup)),
        });
        output += &written;
        offset += length;
    }
    output
}

/// The length of the formula, code or tag at the start of `rest`, and what stands for it.
fn span(rest: &str, markup: Markup) -> Option<(usize, String)> {
    if !rest.starts_with(['$', '\\', '`', '~', '<', '&', ']']) {
        return None;
    }
    if let Some(formula) = dialect::formula(rest) {
        let source = before(rest, formula.length);
        let source = if markup == Markup::Html { html_escape::decode_html_entities(source) } else { source.into() };
        return Some((formula.length, source.into_owned()));
    }
    let patterns: &[&regex::Regex] = match markup {
        Markup::Markdown => &[&CODE, &HTML_CODE, &TAG, &LINK_END],
        Markup::Html | Markup::TextWithTags => &[&HTML_CODE, &TAG],
        Markup::Text => &[],
    };
    let found = patterns.iter().find_map(|pattern| pattern.captures(rest))?;
    Some((group(&found, 0).len(), group(&found, 0).to_owned()))
}

fn in_markdown(next: char, earlier: &str, rest: &str) -> (usize, String) {
    let last_two = earlier.char_indices().nth_back(1).map_or(earlier, |(start, _)| after(earlier, start));
    let follows_a_factor = earlier.ends_with(|c: char| c.is_alphanumeric() || c == ')');
    match next {
        // Between spaces a star is no emphasis, and needs no backslash.
        '*' if follows_a_factor && FACTOR.is_match(rest) => (1, " * ".into()),
        '*' if BASE.is_match(last_two) && POWER.is_match(rest) => (2, entity('*').repeat(2)),
        '_' if rest.starts_with("___") => {
            let blank = rest.len() - rest.trim_start_matches('_').len();
            (blank, entity('_').repeat(blank))
        }
        '^' | '{' | ']' => (1, entity(next)),
        '\n' => (1, "  \n".into()),
        _ => (next.len_utf8(), next.into()),
    }
}

fn in_text(next: char, markup: Markup) -> String {
    match next {
        '\n' if markup != Markup::Html => "<br>".into(),
        '\n' | '\t' => " ".into(),
        _ if next.is_ascii_punctuation() => entity(next),
        _ => next.into(),
    }
}

fn entity(c: char) -> String {
    format!("&#{};", u32::from(c))
}
