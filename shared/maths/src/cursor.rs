//! A place in a text, which sees every character in its plain form.

use crate::glyphs::fold;

#[derive(Debug, Clone, Copy)]
pub struct Cursor<'a> {
    rest: &'a str,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text }
    }

    pub fn rest(self) -> &'a str {
        self.rest
    }

    /// The text between an earlier place and this one.
    pub fn since(self, start: Self) -> &'a str {
        start.rest.strip_suffix(self.rest).unwrap_or_default()
    }

    pub fn peek(self) -> Option<char> {
        self.rest.chars().next().map(fold)
    }

    pub fn sees(self, test: impl FnOnce(char) -> bool) -> bool {
        self.peek().is_some_and(test)
    }

    pub fn sees_digit(self) -> bool {
        self.sees(|next| next.is_ascii_digit())
    }

    pub fn sees_any(mut self, texts: &[&str]) -> bool {
        self.eat_any(texts)
    }

    pub fn advance(&mut self) -> Option<char> {
        let mut chars = self.rest.chars();
        let next = chars.next()?;
        self.rest = chars.as_str();
        Some(fold(next))
    }

    /// Runs a reader, and goes back if it finds nothing.
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        let found = read(&mut ahead)?;
        *self = ahead;
        Some(found)
    }

    /// Takes `text` in either letter case. Where it ends in a letter, no letter may follow.
    pub fn eat(&mut self, text: &str) -> bool {
        // Nearly every call fails at the first byte, which needs no folding to see.
        if let Some((next, wanted)) = self.rest.bytes().next().zip(text.bytes().next())
            && next.is_ascii_graphic()
            && !next.eq_ignore_ascii_case(&wanted)
        {
            return false;
        }
        let mut ahead = *self;
        let found = text.chars().all(|wanted| ahead.advance().is_some_and(|next| next.eq_ignore_ascii_case(&wanted)))
            && !(text.ends_with(is_letter) && ahead.sees(is_letter));
        if found {
            *self = ahead;
        }
        found
    }

    pub fn eat_any(&mut self, texts: &[&str]) -> bool {
        texts.iter().any(|text| self.eat(text))
    }

    /// Takes one of `texts` and the spaces before it.
    pub fn eat_spaced(&mut self, texts: &[&str]) -> bool {
        self.attempt(|ahead| ahead.skip_spaces().require(texts)).is_some()
    }

    /// As `eat_any`, for use with `?`.
    pub fn require(&mut self, texts: &[&str]) -> Option<()> {
        self.eat_any(texts).then_some(())
    }

    /// Takes the meaning of the first spelling in a table that is next.
    pub fn eat_from<T: Clone>(&mut self, table: &[(&str, T)]) -> Option<T> {
        let first = self.peek()?.to_ascii_lowercase();
        table.iter().find(|(text, _)| text.starts_with(first) && self.eat(text)).map(|(_, meaning)| meaning.clone())
    }

    /// Takes characters for as long as `read` makes something of them.
    pub fn take(&mut self, read: impl Fn(char) -> Option<char>) -> String {
        std::iter::from_fn(|| self.attempt(|ahead| read(ahead.advance()?))).collect()
    }

    pub fn digits(&mut self) -> String {
        self.take(|next| next.is_ascii_digit().then_some(next))
    }

    pub fn letters(&mut self) -> String {
        self.take(|next| is_letter(next).then_some(next))
    }

    /// Passes spaces, LaTeX's too, but not the end of a line.
    pub fn skip_spaces(&mut self) -> &mut Self {
        while self.sees(|next| matches!(next, ' ' | '~' | '\\'))
            && self.eat_any(&[" ", "~", "\\,", "\\;", "\\:", "\\!", "\\ ", "\\quad", "\\qquad"])
        {}
        self
    }

    pub fn after_spaces(mut self) -> Self {
        *self.skip_spaces()
    }

    /// Whether a space and then a word of two letters or more come next.
    pub fn sees_word(mut self) -> bool {
        self.eat(" ") && self.skip_spaces().letters().chars().nth(1).is_some()
    }
}

/// Latin letters, with or without accents.
pub fn is_letter(glyph: char) -> bool {
    glyph.is_ascii_alphabetic() || (('À'..='ɏ').contains(&glyph) && glyph.is_alphabetic())
}
