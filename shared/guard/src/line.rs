//! A model's text as one line of prose, with inline code and maths set aside.

use crate::{
    Violation,
    lexicon::{self, Patterns},
};

/// Stands in the prose for a span. It is for private use, so no text that gets this far has one.
const SLOT: char = '\u{E000}';

static STRUCTURE: Patterns = Patterns::named("structure");
static MARKUP: Patterns = Patterns::named("markup");
static WRITTEN_LINK: Patterns = Patterns::named("written link");
static EMPHASIS: Patterns = Patterns::named("emphasis");

enum Span {
    Code(String),
    Maths(String),
}

pub struct Line {
    prose: String,
    spans: Vec<Span>,
}

impl Line {
    pub fn read(text: &str) -> Result<Self, Violation> {
        Violation::Markup.when(STRUCTURE.matches(text))?;
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        let (mut prose, mut spans, mut rest) = (String::new(), Vec::new(), text.as_str());
        while let Some((glyph, after)) = first(rest) {
            if let Some((span, after)) = Span::read(rest) {
                Violation::Markup.when(!span.is_safe() || prose.ends_with(SLOT))?;
                prose.push(SLOT);
                spans.push(span);
                rest = after;
            } else {
                let escaped = first(after).filter(|(next, _)| glyph == '\\' && next.is_ascii_punctuation());
                let (glyph, after) = escaped.unwrap_or((glyph, after));
                prose.push(glyph);
                rest = after;
            }
        }
        let prose = without_emphasis(&prose);
        Violation::Link.when(WRITTEN_LINK.matches(&prose))?;
        Violation::Markup.when(MARKUP.matches(&prose) || prose.contains(&String::from_iter([SLOT; 2])))?;
        Violation::Empty.when(spans.is_empty() && !prose.contains(char::is_alphanumeric))?;
        Ok(Self { prose, spans })
    }

    /// With one character for each span.
    pub fn prose(&self) -> &str {
        &self.prose
    }

    pub fn code(&self) -> impl Iterator<Item = &str> {
        self.spans.iter().filter_map(|span| if let Span::Code(code) = span { Some(code.as_str()) } else { None })
    }

    /// What a reader sees.
    pub fn plain(&self) -> String {
        self.fill(&self.prose, |(Span::Code(inner) | Span::Maths(inner))| inner.clone())
    }

    pub fn markdown(&self) -> String {
        self.fill(&meno_questions::escape(&self.prose), |span| match span {
            Span::Code(code) => format!("`{code}`"),
            // A renderer that knows no maths must not find a tag in it.
            Span::Maths(maths) => format!("${}$", maths.replace("< ", "<").replace('<', "< ").trim_end()),
        })
    }

    fn fill(&self, prose: &str, write: impl Fn(&Span) -> String) -> String {
        let spans = self.spans.iter().map(write).chain([String::new()]);
        prose.split(SLOT).zip(spans).flat_map(|(words, span)| [words.to_owned(), span]).collect()
    }
}

impl Span {
    /// The span that `text` starts with, and what follows it.
    fn read(text: &str) -> Option<(Self, &str)> {
        let between = |open, close| {
            text.strip_prefix(open)?.split_once(close).filter(|(inner, _): &(&str, &str)| !inner.trim().is_empty())
        };
        if let Some((code, rest)) = between("`", "`") {
            return Some((Self::Code(code.to_owned()), rest));
        }
        // In "$3 and $4" the signs are prices.
        let dollars = between("$", "$").filter(|(maths, _)| maths.trim() == *maths);
        let (maths, rest) = dollars.or_else(|| between("\\(", "\\)"))?;
        (!rest.starts_with(|c: char| c.is_ascii_digit())).then(|| (Self::Maths(maths.trim().to_owned()), rest))
    }

    fn is_safe(&self) -> bool {
        let Self::Maths(maths) = self else { return true };
        let is_listed = |after: &str| {
            let name = after.split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default();
            lexicon::section("latex").flat_map(str::split_whitespace).any(|known| known == name)
                || after.starts_with([',', ';', ' ', '%', '{', '}'])
        };
        maths.split('\\').skip(1).all(is_listed)
            && !maths.contains(['`', '$', '&', '#'])
            && !maths.contains("](")
            && !maths.ends_with('<')
            && maths.matches('{').count() == maths.matches('}').count()
    }
}

fn first(text: &str) -> Option<(char, &str)> {
    let mut glyphs = text.chars();
    Some((glyphs.next()?, glyphs.as_str()))
}

fn without_emphasis(prose: &str) -> String {
    let (mut plain, mut resume) = (String::new(), 0);
    for range in EMPHASIS.find(prose) {
        plain.extend(prose.get(resume..range.start));
        resume = range.end;
        let marked = prose.get(range).unwrap_or_default();
        let mark = marked.chars().find(|c| matches!(c, '*' | '_'));
        plain.extend(marked.chars().filter(|c| Some(*c) != mark));
    }
    plain + prose.get(resume..).unwrap_or_default()
}
