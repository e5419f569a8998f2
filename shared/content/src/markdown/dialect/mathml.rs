//! Writes a `<math>` element, as textbooks are exported with, as a formula that Markdown can hold.

use super::tag::Tag;
use crate::markdown::tree::MAX_DEPTH;
use crate::text::{after, before, one_line};

pub fn to_tex(mut source: &str) -> String {
    children(&mut source, 0).concat()
}

/// The TeX of each child, up to the tag that closes their parent.
fn children(rest: &mut &str, depth: usize) -> Vec<String> {
    let mut children = Vec::new();
    while !rest.is_empty() && depth < MAX_DEPTH {
        let text = before(rest, rest.find('<').unwrap_or(rest.len()));
        *rest = after(rest, text.len());
        if !text.trim().is_empty() {
            children.push(escaped(&html_escape::decode_html_entities(text)));
        }
        match Tag::parse(rest, false) {
            Some(tag) if tag.is_closing => break,
            Some(tag) if tag.is_empty => children.push(element(&tag, &[])),
            Some(tag) => children.push(element(&tag, &self::children(rest, depth + 1))),
            None => {}
        }
    }
    children
}

fn element(tag: &Tag, children: &[String]) -> String {
    let name = tag.name.rsplit(':').next().unwrap_or_default();
    match (name, children) {
        ("annotation" | "annotation-xml" | "mphantom", _) => String::new(),
        ("mspace", _) => r"\,".to_owned(),
        ("mtext", [text]) => format!(r"\text{{{text}}}"),
        ("mi", [text]) if text.chars().count() > 1 => format!(r"\mathrm{{{}}}", one_line(text)),
        ("msub", [base, low]) => format!("{{{base}}}_{{{low}}}"),
        ("msup", [base, high]) => format!("{{{base}}}^{{{high}}}"),
        ("msubsup" | "munderover", [base, low, high]) => format!("{{{base}}}_{{{low}}}^{{{high}}}"),
        ("munder", [base, low]) => format!(r"\underset{{{low}}}{{{base}}}"),
        ("mover", [base, high]) => format!(r"\overset{{{high}}}{{{base}}}"),
        ("mfrac", [above, below]) => format!(r"\frac{{{above}}}{{{below}}}"),
        ("mroot", [base, index]) => format!(r"\sqrt[{index}]{{{base}}}"),
        ("msqrt", _) => format!(r"\sqrt{{{}}}", children.concat()),
        ("mfenced", _) => format!("({})", children.join(",")),
        ("mtable", _) => format!(r"\begin{{matrix}}{}\end{{matrix}}", children.join(r" \\ ")),
        ("mtr", _) => children.join(" & "),
        _ => children.concat(),
    }
}

fn escaped(text: &str) -> String {
    let escape = |c| match c {
        '$' | '%' | '&' | '#' | '_' | '{' | '}' => format!("\\{c}"),
        '\\' => r"\backslash ".to_owned(),
        _ => c.to_string(),
    };
    text.chars().map(escape).collect()
}
