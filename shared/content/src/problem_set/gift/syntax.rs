//! Cuts a GIFT file into questions and their parts, with no regard yet to what Meno can ask.

use crate::markdown::Markup;
use crate::text::{after, before, group, one_line, pattern};

/// Moodle's own limit.
const MAX_CATEGORY_CHARS: usize = 255;

pattern!(CATEGORY = r"(?i)^\$CATEGORY:(.*)");
pattern!(LABEL = r"\[(id|tag):((?:\\\]|[^\]])*)\]");
pattern!(FORMAT = r"^\[(html|markdown|moodle|plain)\]");
pattern!(CREDIT = r"^%(-?\d+(?:\.\d+)?)%");
// `\n` is a line break, unless it starts a LaTeX command whose author forgot to escape it.
pattern!(ESCAPE = r"\\n(?:eq?|u|ot|otin|abla)\b|\\([~=#{}:\\n])");

/// The lines between two blank ones, with what the comments and categories above them say.
#[derive(Debug, Default)]
pub struct Entry {
    pub line: u32,
    pub source: String,
    pub id: String,
    pub tags: Vec<String>,
    /// From its category.
    pub skill: String,
}

pub fn entries(text: &str) -> Vec<Entry> {
    let (mut entries, mut entry) = (Vec::new(), Entry::default());
    let mut follows_a_gap = false;
    for (text, line) in text.lines().zip(1..) {
        let trimmed = text.trim();
        let category = CATEGORY.captures(trimmed);
        // People leave blank lines between answers, and no question starts as an answer does.
        let starts_anew =
            category.is_some() || (follows_a_gap && !trimmed.is_empty() && !trimmed.starts_with(['=', '~', '}', '#']));
        if starts_anew && !entry.source.is_empty() {
            let next = Entry { skill: entry.skill.clone(), ..Entry::default() };
            entries.push(std::mem::replace(&mut entry, next));
        }
        follows_a_gap = trimmed.is_empty();
        if let Some(category) = category {
            entry.skill = skill(group(&category, 1));
        } else if trimmed.starts_with("//") {
            entry.read_comment(trimmed);
        } else if !trimmed.is_empty() {
            if entry.source.is_empty() {
                entry.line = line;
            }
            entry.source.extend([text, "\n"]);
        }
    }
    entries.extend(Some(entry).filter(|entry| !entry.source.is_empty()));
    entries
}

/// The last part of a category's path, unless Moodle made it up. A slash in a name is doubled.
fn skill(category: &str) -> String {
    let path = category.replace("//", "\0");
    let name = path.rsplit('/').map(str::trim).find(|name| !name.is_empty()).unwrap_or_default();
    let is_made_up = name == "top" || name.starts_with('$') || name.starts_with("Default for ");
    if is_made_up { String::new() } else { name.replace('\0', "/").chars().take(MAX_CATEGORY_CHARS).collect() }
}

impl Entry {
    fn read_comment(&mut self, comment: &str) {
        for label in LABEL.captures_iter(comment) {
            let value = group(&label, 2).trim().replace("\\]", "]");
            if group(&label, 1) == "id" { self.id = value } else { self.tags.push(value) }
        }
    }

    /// The title between `::` and `::`, and what follows it.
    pub fn title_and_body(&self) -> (String, &str) {
        let source = self.source.trim();
        match source.strip_prefix("::").and_then(|rest| split_once(rest, "::")) {
            Some((title, body)) => (one_line(&unescaped(title)), body.trim()),
            None => (String::new(), source),
        }
    }
}

/// Text with its escapes resolved, and how it is marked up.
#[derive(Debug, Clone)]
pub struct Text {
    pub text: String,
    pub markup: Markup,
}

impl Text {
    /// An answer and its feedback have the format of their question, unless they name their own.
    pub fn new(source: &str, inherited: Markup) -> Self {
        let source = source.trim();
        let format = FORMAT.captures(source);
        let markup = match format.as_ref().map(|format| group(format, 1)) {
            Some("html") => Markup::Html,
            Some("markdown") => Markup::Markdown,
            Some("plain") => Markup::Text,
            Some(_) => Markup::TextWithTags,
            None => inherited,
        };
        let source = after(source, format.map_or(0, |format| group(&format, 0).len())).trim();
        let keeps_lines = markup == Markup::Markdown || source.contains("<pre");
        Self { text: if keeps_lines { unescaped(source) } else { unescaped(&one_line(source)) }, markup }
    }
}

/// One of the answers between a question's braces.
#[derive(Debug)]
pub struct Answer {
    /// Whether it follows `~` and not `=`.
    pub is_distractor: bool,
    /// The percentage of the marks that it earns.
    pub credit: f64,
    pub text: Text,
    pub feedback: Text,
}

pub fn answers(source: &str, markup: Markup) -> Vec<Answer> {
    let source = source.trim();
    let starts = answer_starts(source);
    let ends = starts.iter().copied().skip(1).chain([source.len()]);
    starts.iter().zip(ends).map(|(&start, end)| answer(after(before(source, end), start), markup)).collect()
}

/// Where each choice has a line of its own, an `=` further along it belongs to an equation.
fn answer_starts(source: &str) -> Vec<usize> {
    let marks = positions(source).filter(|&at| after(source, at).starts_with(['=', '~']));
    let starts_line = |at: &usize| *at == 0 || before(source, *at).trim_end_matches([' ', '\t']).ends_with('\n');
    let (leading, inner): (Vec<_>, Vec<_>) = marks.partition(starts_line);
    let has = |marks: &[usize], sign| marks.iter().any(|&at| after(source, at).starts_with(sign));
    let is_one_a_line = has(&leading, '~') && has(&leading, '=') && !has(&inner, '~');
    let mut starts = [vec![0], leading, if is_one_a_line { Vec::new() } else { inner }].concat();
    starts.sort_unstable();
    starts.dedup();
    starts
}

fn answer(source: &str, markup: Markup) -> Answer {
    let is_distractor = source.starts_with('~');
    let rest = source.strip_prefix(['=', '~']).unwrap_or(source).trim_start();
    let stated = CREDIT.captures(rest);
    let credit = stated.as_ref().and_then(|stated| group(stated, 1).parse().ok());
    let rest = after(rest, stated.map_or(0, |stated| group(&stated, 0).len()));
    let (text, feedback) = split_once(rest, "#").unwrap_or((rest, ""));
    Answer {
        is_distractor,
        credit: credit.unwrap_or(if is_distractor { 0.0 } else { 100.0 }),
        text: Text::new(text, markup),
        feedback: Text::new(feedback, markup),
    }
}

/// Splits at the first `separator` that is not escaped.
pub fn split_once<'a>(source: &'a str, separator: &str) -> Option<(&'a str, &'a str)> {
    let at = positions(source).find(|&at| after(source, at).starts_with(separator))?;
    Some((before(source, at), after(source, at + separator.len())))
}

/// The offsets of the characters that no backslash escapes.
fn positions(source: &str) -> impl Iterator<Item = usize> {
    let mut is_escaped = false;
    source.char_indices().filter_map(move |(at, c)| {
        let was_escaped = is_escaped;
        is_escaped = c == '\\' && !was_escaped;
        (!was_escaped).then_some(at)
    })
}

fn unescaped(source: &str) -> String {
    let meaning = |found: &regex::Captures| match group(found, 1) {
        "" => group(found, 0).to_owned(),
        "n" => "\n".to_owned(),
        sign => sign.to_owned(),
    };
    ESCAPE.replace_all(source, meaning).into_owned()
}
