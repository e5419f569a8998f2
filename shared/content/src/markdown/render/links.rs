//! Links and images, with addresses that are safe and that work away from the author's site.

use meno_questions::escape;
use url::{ParseError, Url};

use super::Renderer;
use super::spans::Spans;
use crate::markdown::Phrase;
use crate::markdown::tree::Element;
use crate::text::{one_line, pattern, quoted};

const SAFE_SCHEMES: [&str; 5] = ["http", "https", "ftp", "mailto", "tel"];

pattern!(ENTITY = r"&(#?\w+;)");

impl Renderer<'_> {
    pub(super) fn link(&mut self, link: &Element, spans: &mut Spans) {
        let href = link.attributes.get("href").or(link.attributes.get("to")).unwrap_or_default();
        let inner = self.spans(&link.children);
        if inner.is_text("[link]") {
            return spans.cross_reference(href);
        }
        // With no page to point into, a link to one of its headings leads nowhere.
        let leads_nowhere = href.starts_with('#') && self.base_url.is_none();
        match self.destination(href, link).filter(|_| !leads_nowhere && !inner.has_link()) {
            Some(destination) => spans.link(inner, &destination),
            None => spans.append(inner),
        }
    }

    pub(super) fn image(&mut self, image: &Element, spans: &mut Spans) {
        let alt = match image.attributes.get("alt").or(image.attributes.get("fig-alt")) {
            Some(alt) => one_line(alt),
            None => self.one_line(&image.children).plain,
        };
        let src = image.attributes.get("src").unwrap_or_default();
        let Some(destination) = self.destination(src, image) else { return spans.text(&alt) };
        if self.base_url.is_none()
            && Url::parse(src).is_err()
            && !std::mem::replace(&mut self.has_warned_of_images, true)
        {
            let message = format!(
                "images such as {} have relative addresses; give a base URL so that learners see them",
                quoted(src)
            );
            self.diagnostics.warn(image.line, message);
        }
        spans.markup(Phrase { markdown: format!("![{}]({destination})", escape(&alt)), plain: String::new() });
        if let Some(caption) = image.attributes.get("caption") {
            spans.text(&format!(" {caption}"));
        }
    }

    /// What goes between the parentheses, unless the address is empty or could run code.
    fn destination(&mut self, address: &str, element: &Element) -> Option<String> {
        let address = Some(address.trim()).filter(|address| !address.is_empty())?;
        let address = match Url::options().base_url(self.base_url).parse(address) {
            Ok(url) if SAFE_SCHEMES.contains(&url.scheme()) => url.into(),
            Err(ParseError::RelativeUrlWithoutBase) => address.to_owned(),
            _ => return None,
        };
        let encode = |c: char| match c {
            _ if c.is_ascii_control() || " \"$()<>\\`|".contains(c) => format!("%{:02X}", u32::from(c)),
            _ => c.to_string(),
        };
        let encoded: String = address.chars().map(encode).collect();
        // The reader's parser decodes entities again, which could turn a relative address into `javascript:`.
        let address = ENTITY.replace_all(&encoded, "&amp;$1");
        let destination = match element.attributes.get("title") {
            Some(title) => format!("{address} \"{}\"", escape(title).replace('"', "\\\"")),
            None => address.into_owned(),
        };
        self.can_add(destination.len(), element.line).then_some(destination)
    }
}
