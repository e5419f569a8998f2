//! Tells a formula from a price or a shell variable.

use crate::markdown::tree::Node;
use crate::text::{after, before, one_line, pattern};

/// LaTeX's own delimiters, which some sites write with doubled backslashes, and whether each is displayed.
const BRACKETS: [(&str, &str, bool); 4] =
    [(r"\\(", r"\\)", false), (r"\\[", r"\\]", true), (r"\(", r"\)", false), (r"\[", r"\]", true)];

pattern!(TEX = r"[\^_=]|\\[A-Za-z]");
pattern!(SHORT_TERM = r"^\s*(?:[A-Za-z]|[\w\s().]*[+*/<>][\w\s().+*/<>-]*)\s*$");
pattern!(BLANK_LINE = r"\n[ \t>]*\n");

pub struct Formula<'a> {
    pub tex: &'a str,
    pub is_display: bool,
    /// In bytes, with its delimiters.
    pub length: usize,
}

pub fn node(tex: &str, is_display: bool) -> Node {
    Node::Maths { tex: one_line(tex), is_display }
}

/// The formula at the start of `text`.
pub fn find(text: &str) -> Option<Formula<'_>> {
    let formula = if let Some(inside) = text.strip_prefix("$$") {
        let tex = until_dollar(inside).filter(|tex| after(inside, tex.len()).starts_with("$$"))?;
        Formula { tex, is_display: true, length: tex.len() + 4 }
    } else if let Some(inside) = text.strip_prefix('$') {
        let tex = until_dollar(inside).filter(|tex| is_inline_formula(tex, after(inside, tex.len() + 1)))?;
        Formula { tex, is_display: false, length: tex.len() + 2 }
    } else {
        bracketed(text)?
    };
    (!formula.tex.trim().is_empty() && !formula.tex.contains('`') && !BLANK_LINE.is_match(formula.tex))
        .then_some(formula)
}

fn until_dollar(text: &str) -> Option<&str> {
    text.match_indices('$').map(|(end, _)| before(text, end)).find(|inside| !inside.ends_with('\\'))
}

/// Pandoc's rule (no space inside either dollar, and no digit after), made stricter for `$HOME/$USER`.
fn is_inline_formula(tex: &str, following: &str) -> bool {
    let is_padded = tex.starts_with(char::is_whitespace) || tex.ends_with(char::is_whitespace);
    let opens_a_name = following.starts_with(|c: char| c.is_ascii_alphabetic() || c == '{');
    let is_suffixed =
        following.starts_with(char::is_lowercase) && !tex.ends_with(['/', ':', '-', '.', ',', '(', '=', '"']);
    let is_plainly_tex = tex.starts_with(' ') && tex.ends_with(' ') && TEX.is_match(tex);
    (!is_padded || is_plainly_tex)
        && !following.starts_with(|c: char| c.is_ascii_digit())
        && (!opens_a_name || is_suffixed)
}

/// In CommonMark these are escaped brackets, so they count only around something that looks like a formula.
fn bracketed(text: &str) -> Option<Formula<'_>> {
    let &(open, close, is_display) = BRACKETS.iter().find(|(open, ..)| text.starts_with(open))?;
    let inside = after(text, open.len());
    let mut backslashes = inside.match_indices('\\').map(|(at, _)| (before(inside, at), after(inside, at)));
    let (tex, end) = backslashes.find(|(_, rest)| rest.starts_with(close) || rest.starts_with(open))?;
    let is_formula = end.starts_with(close) && (TEX.is_match(tex) || (!is_display && SHORT_TERM.is_match(tex)));
    is_formula.then_some(Formula { tex, is_display, length: open.len() + tex.len() + close.len() })
}
