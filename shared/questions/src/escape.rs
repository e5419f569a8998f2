//! Plain text as inline Markdown.

/// Turns plain text into one line of inline Markdown that renders as that text.
///
/// Only what could become markup is escaped, so `snake_case`, `2 * 3` and `a < b` stay as they are.
pub fn escape(text: &str) -> String {
    let line = text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
    escape_block_start(escape_inline(&line.collect::<Vec<_>>().join(" ")))
}

/// Keeps a line of inline Markdown from being read as a block of another kind.
pub(crate) fn escape_block_start(mut line: String) -> String {
    if let Some(marker) = block_marker(&line) {
        line.insert(marker, '\\');
    }
    line
}

/// Escapes text that will not begin a line.
pub(crate) fn escape_inline(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    let mut before = None;
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        let after = chars.peek().copied();
        let between = |test: fn(char) -> bool| before.is_some_and(test) && after.is_some_and(test);
        let is_markup = match c {
            '`' | '$' | '[' | ']' => true,
            '*' | '~' => !between(|c| c == ' '),
            '_' => !between(|c| c == ' ') && !between(char::is_alphanumeric),
            '<' => after != Some(' '),
            '&' => after.is_some_and(|c| c == '#' || c.is_ascii_alphabetic()),
            '\\' => after.is_none_or(|c| c.is_ascii_punctuation()),
            _ => false,
        };
        if is_markup {
            escaped.push('\\');
        }
        escaped.push(c);
        before = Some(c);
    }
    escaped
}

/// Where a line has the character that would make it a heading, quote, list item or rule.
fn block_marker(line: &str) -> Option<usize> {
    let ends_marker = |rest: &str| rest.is_empty() || rest.starts_with(' ');
    let after_digits = line.trim_start_matches(|c: char| c.is_ascii_digit());
    if after_digits.len() < line.len() {
        return after_digits
            .strip_prefix(['.', ')'])
            .is_some_and(ends_marker)
            .then_some(line.len() - after_digits.len());
    }
    let opens_block = match line.chars().next()? {
        '>' => true,
        '#' => ends_marker(line.trim_start_matches('#')),
        '+' => ends_marker(line.trim_start_matches('+')),
        '-' => line.starts_with("- ") || line.chars().all(|c| matches!(c, '-' | ' ')),
        _ => false,
    };
    opens_block.then_some(0)
}
