//! OATutor's text is plain, with maths between double dollars, `\n` for a line break and `##name` for a figure.

use meno_questions::escape;

use crate::text::{after, before, group, one_line, pattern};

pattern!(MATHS = r"(?s)\$\$((?:\\.|[^$\\])*)\$\$");
pattern!(FIGURE = r"(?i)##\s*([^\s#]+\.(?:gif|png|jpe?g|svg|webp))(?:##)?");
pattern!(VARIABLE = r"@\{\w+\}");
pattern!(LINE_BREAK = r"\\n|\n");

pub fn figure(text: &str) -> Option<&str> {
    FIGURE.captures(text).map(|found| group(&found, 1))
}

pub fn variable(text: &str) -> Option<&str> {
    VARIABLE.find(text).map(|found| found.as_str())
}

/// Markdown as an author would write it for Meno.
pub fn markdown(text: &str) -> String {
    let (mut markdown, mut copied) = (String::new(), 0);
    for found in MATHS.captures_iter(text) {
        let Some(whole) = found.get(0) else { continue };
        push_prose(&mut markdown, after(before(text, whole.start()), copied));
        push_maths(&mut markdown, &one_line(group(&found, 1)));
        copied = whole.end();
    }
    push_prose(&mut markdown, after(text, copied));
    markdown.lines().map(one_line).filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
}

/// An answer without the dollars around its maths.
pub fn answer(text: &str) -> String {
    one_line(&MATHS.replace_all(text, "$1"))
}

fn push_prose(markdown: &mut String, prose: &str) {
    // A dollar before a digit or a capital would not be read as the end of a formula.
    if markdown.ends_with('$') && prose.starts_with(|c: char| c.is_ascii_digit() || c.is_uppercase() || c == '{') {
        markdown.push(' ');
    }
    let space = |is_there| if is_there { " " } else { "" };
    let line = |line: &str| {
        let (leading, trailing) = (line.starts_with(char::is_whitespace), line.ends_with(char::is_whitespace));
        [space(leading), &escape(line), space(trailing)].concat()
    };
    *markdown += &LINE_BREAK.split(prose).map(line).collect::<Vec<_>>().join("\n");
}

fn push_maths(markdown: &mut String, tex: &str) {
    if markdown.ends_with('$') {
        markdown.push(' ');
    }
    // A blank to fill in is no formula, and TeX would refuse it.
    let dollar = if tex.chars().all(|c| c == '_') { "" } else { "$" };
    markdown.extend([dollar, tex, dollar]);
}
