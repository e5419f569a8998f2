//! Markdown for a terminal: wrapped, and styled where the terminal allows.

use console::{Style, Term};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::{plain, table};

const READABLE_WIDTH: usize = 100;
const NARROWEST: usize = 20;

pub fn width() -> usize {
    Term::stdout().size_checked().map_or(80, |(_, columns)| usize::from(columns)).clamp(NARROWEST, READABLE_WIDTH)
}

pub fn render(markdown: &str, indent: &str) -> String {
    render_to(markdown, indent, width())
}

fn render_to(markdown: &str, indent: &str, width: usize) -> String {
    let mut page = Page { width, margins: vec![Margin::new(indent, indent)], ..Page::default() };
    Parser::new_ext(markdown, Options::ENABLE_TABLES | Options::ENABLE_MATH).for_each(|event| page.take(event));
    page.lines.join("\n").trim_end().to_owned()
}

#[derive(Default)]
struct Page {
    width: usize,
    lines: Vec<String>,
    /// The paragraph or cell that is being gathered.
    text: String,
    styles: Vec<Style>,
    margins: Vec<Margin>,
    /// The next number of each open list that has numbers.
    lists: Vec<Option<u64>>,
    links: Vec<String>,
    rows: Vec<Vec<String>>,
    in_code: bool,
}

/// What a list item or quote puts before its first line, and before the rest.
struct Margin {
    first: Option<String>,
    rest: String,
}

impl Margin {
    fn new(first: &str, rest: &str) -> Self {
        Self { first: Some(first.into()), rest: rest.into() }
    }
}

impl Page {
    fn take(&mut self, event: Event) {
        match event {
            Event::Start(tag) => self.open(tag),
            Event::End(tag) => self.close(tag),
            Event::Text(code) if self.in_code => self.text.push_str(&code),
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => self.write(&text, &self.style()),
            Event::Code(code) if !console::colors_enabled() => self.write(&format!("`{code}`"), &self.style()),
            Event::Code(code) | Event::InlineMath(code) | Event::DisplayMath(code) => {
                self.write(&code, &self.style().yellow());
            }
            Event::SoftBreak => self.text.push(' '),
            Event::HardBreak => self.text.push('\n'),
            Event::Rule | Event::FootnoteReference(_) | Event::TaskListMarker(_) => {}
        }
    }

    fn open(&mut self, tag: Tag) {
        match tag {
            Tag::Heading { .. } | Tag::Strong => self.styles.push(self.style().bold()),
            Tag::Emphasis => self.styles.push(self.style().italic()),
            Tag::Link { dest_url, .. } => self.links.push(dest_url.into_string()),
            Tag::Image { .. } => {
                self.styles.push(self.style().dim());
                self.write("[Picture: ", &self.style());
            }
            Tag::BlockQuote(_) => {
                self.flush();
                self.margins.push(Margin::new("│ ", "│ "));
            }
            Tag::CodeBlock(_) => {
                self.flush();
                self.in_code = true;
            }
            Tag::List(start) => {
                self.flush();
                self.lists.push(start);
            }
            Tag::Item => {
                let number =
                    self.lists.last_mut().and_then(Option::as_mut).map(|next| std::mem::replace(next, *next + 1));
                let marker = number.map_or_else(|| "• ".to_owned(), |number| format!("{number}. "));
                self.margins.push(Margin::new(&marker, &" ".repeat(marker.chars().count())));
            }
            Tag::TableHead | Tag::TableRow => self.rows.push(Vec::new()),
            _ => {}
        }
    }

    fn close(&mut self, tag: TagEnd) {
        match tag {
            TagEnd::Strong | TagEnd::Emphasis => drop(self.styles.pop()),
            TagEnd::Link => {
                if let Some(url) = self.links.pop().filter(|url| url.starts_with("http") && !self.text.contains(url)) {
                    self.write(&format!(" ({url})"), &self.style().dim());
                }
            }
            TagEnd::Image => {
                self.write("]", &self.style());
                self.styles.pop();
            }
            TagEnd::Heading(_) => {
                self.styles.pop();
                self.end_block();
            }
            TagEnd::Paragraph | TagEnd::HtmlBlock => self.end_block(),
            TagEnd::Item | TagEnd::BlockQuote(_) => {
                self.flush();
                self.margins.pop();
            }
            TagEnd::List(_) => {
                self.lists.pop();
                if self.lists.is_empty() {
                    self.end_block();
                }
            }
            TagEnd::CodeBlock => {
                self.in_code = false;
                for line in std::mem::take(&mut self.text).lines() {
                    self.line(&format!("    {}", Style::new().yellow().apply_to(plain(&line.replace('\t', "    ")))));
                }
                self.end_block();
            }
            TagEnd::TableCell => {
                if let Some(row) = self.rows.last_mut() {
                    row.push(std::mem::take(&mut self.text));
                }
            }
            TagEnd::Table => {
                for line in table(&std::mem::take(&mut self.rows)) {
                    self.line(&line);
                }
                self.end_block();
            }
            _ => {}
        }
    }

    fn style(&self) -> Style {
        self.styles.last().cloned().unwrap_or_default()
    }

    fn write(&mut self, text: &str, style: &Style) {
        self.text.push_str(&style.apply_to(plain(&text.replace(['\t', '\n'], " "))).to_string());
    }

    fn flush(&mut self) {
        let text = std::mem::take(&mut self.text);
        let margin: usize = self.margins.iter().map(|margin| margin.rest.chars().count()).sum();
        let options = textwrap::Options::new(self.width.saturating_sub(margin).max(NARROWEST))
            .break_words(false)
            .word_splitter(textwrap::WordSplitter::NoHyphenation);
        for line in textwrap::wrap(&text, options).iter().filter(|_| !text.is_empty()) {
            self.line(line);
        }
    }

    fn end_block(&mut self) {
        self.flush();
        if self.lines.last().is_some_and(|last| !last.is_empty()) {
            self.lines.push(String::new());
        }
    }

    fn line(&mut self, text: &str) {
        let margin: String =
            self.margins.iter_mut().map(|margin| margin.first.take().unwrap_or_else(|| margin.rest.clone())).collect();
        self.lines.push(format!("{margin}{text}"));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(markdown: &str, expected: &str) {
        console::set_colors_enabled(false);
        assert_eq!(render_to(markdown, "", 24), expected);
    }

    #[test]
    fn prose_is_wrapped_and_code_is_not() {
        check("Ice is **less dense**\nthan the `water` below it.", "Ice is less dense than\nthe `water` below it.");
        check("Run:\n\n```sh\ndig +short example.org AAAA\n```", "Run:\n\n    dig +short example.org AAAA");
    }

    #[test]
    fn lists_hang_and_tables_align() {
        check(
            "3. one two three four five six\n   - inner\n4. next",
            "3. one two three four\n   five six\n   • inner\n4. next",
        );
        check("| Type | Holds |\n|-|-|\n| A | an address |", "Type  Holds\nA     an address");
    }

    #[test]
    fn a_lesson_cannot_send_commands_to_the_terminal() {
        check("a\u{1b}[2Jb", "a\\u{1b}[2Jb");
    }
}
