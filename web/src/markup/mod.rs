//! Markdown as HTML that is safe in a page, whoever wrote it.

mod code;
mod maths;
#[cfg(test)]
mod tests;

use std::fmt;

use html_escape::encode_quoted_attribute as escape;
use pulldown_cmark::{Alignment, CodeBlockKind, Event, HeadingLevel, LinkType, Options, Parser, Tag, TagEnd};
use url::Url;

/// What a template shows as it is.
pub struct Html(pub String);

impl fmt::Display for Html {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl askama::filters::HtmlSafe for Html {}

pub struct Markup {
    image_origins: Vec<String>,
}

impl Markup {
    pub fn new(image_origins: Vec<String>) -> Self {
        Self { image_origins }
    }

    pub fn block(&self, markdown: &str) -> Html {
        html(self.events(markdown))
    }

    /// For a place that holds only a phrase, such as a button. A link there would be one control inside another.
    pub fn inline(&self, markdown: &str) -> Html {
        let phrasing = |event| match event {
            Event::Start(Tag::Paragraph | Tag::Link { .. }) | Event::End(TagEnd::Link) => None,
            Event::End(TagEnd::Paragraph) => Some(Event::Text(" ".into())),
            event => Some(event),
        };
        html(self.events(markdown).into_iter().filter_map(phrasing))
    }

    fn events<'a>(&self, markdown: &'a str) -> Vec<Event<'a>> {
        let options = Options::ENABLE_TABLES | Options::ENABLE_MATH | Options::ENABLE_STRIKETHROUGH;
        let (mut parser, mut safe) = (Parser::new_ext(markdown, options), Vec::new());
        let raw = |html: String| Event::InlineHtml(html.into());
        let mut is_in_a_dead_link = false;
        while let Some(event) = parser.next() {
            match event {
                Event::Html(text) | Event::InlineHtml(text) => safe.push(Event::Text(text)),
                Event::InlineMath(latex) => safe.push(raw(maths::typeset(&latex, false))),
                Event::DisplayMath(latex) => safe.push(raw(maths::typeset(&latex, true))),
                Event::Start(Tag::CodeBlock(kind)) => {
                    let language = if let CodeBlockKind::Fenced(info) = &kind { info } else { "" };
                    safe.push(raw(code::highlight(language, &text_until(TagEnd::CodeBlock, &mut parser))));
                }
                Event::Start(Tag::Image { dest_url, .. }) => {
                    safe.push(raw(self.image(&dest_url, &text_until(TagEnd::Image, &mut parser))));
                }
                Event::Start(Tag::Link { link_type, ref dest_url, .. }) => {
                    is_in_a_dead_link = link_type != LinkType::Email && web_address(dest_url).is_none();
                    safe.extend((!is_in_a_dead_link).then_some(event));
                }
                Event::End(TagEnd::Link) if is_in_a_dead_link => {}
                Event::Start(Tag::Heading { level, .. }) => safe.push(raw(format!("<{}>", below_the_pages(level)))),
                Event::End(TagEnd::Heading(level)) => safe.push(raw(format!("</{}>", below_the_pages(level)))),
                // Alignment would be an inline style, which the content security policy forbids.
                Event::Start(Tag::Table(columns)) => safe.extend([
                    raw(r#"<div class="scroll" tabindex="0">"#.into()),
                    Event::Start(Tag::Table(vec![Alignment::None; columns.len()])),
                ]),
                Event::End(TagEnd::Table) => safe.extend([event, raw("</div>".into())]),
                event => safe.push(event),
            }
        }
        safe
    }

    /// Loading an image tells its site who is reading, so only listed sites' are loaded.
    fn image(&self, address: &str, description: &str) -> String {
        let description = escape(description);
        match web_address(address) {
            Some(url) if self.image_origins.contains(&url.origin().ascii_serialization()) => {
                format!(r#"<img src="{}" alt="{description}" loading="lazy">"#, escape(url.as_str()))
            }
            Some(url) => format!(r#"<a class="figure" href="{}">Image: {description}</a>"#, escape(url.as_str())),
            None => format!(r#"<span class="figure">Image: {description}</span>"#),
        }
    }
}

fn html<'a>(events: impl IntoIterator<Item = Event<'a>>) -> Html {
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events.into_iter());
    Html(html)
}

fn text_until<'a>(end: TagEnd, events: impl Iterator<Item = Event<'a>>) -> String {
    let text = |event| match event {
        Event::Text(text) | Event::Code(text) | Event::InlineMath(text) => text.into_string(),
        _ => " ".into(),
    };
    events.take_while(|event| *event != Event::End(end)).map(text).collect()
}

fn web_address(address: &str) -> Option<Url> {
    Url::parse(address).ok().filter(|url| ["http", "https", "mailto"].contains(&url.scheme()))
}

/// The page has the first two levels.
fn below_the_pages(level: HeadingLevel) -> HeadingLevel {
    level.clamp(HeadingLevel::H3, HeadingLevel::H4)
}
