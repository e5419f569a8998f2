//! Reading a run of tokens. Nothing here can go out of bounds.

use super::{Gist, Kind, Token};
use crate::english::{Class, Tag};
use crate::escape::{escape_block_start, escape_inline};

pub trait Phrase {
    fn tokens(&self) -> &[Token];

    fn before(&self, end: usize) -> &[Token] {
        self.tokens().get(..end).unwrap_or(self.tokens())
    }

    fn after(&self, count: usize) -> &[Token] {
        self.tokens().get(count..).unwrap_or_default()
    }

    fn cut(&self, at: usize) -> (&[Token], &[Token]) {
        (self.before(at), self.after(at))
    }

    /// Past the end there are only marks.
    fn tag_at(&self, index: usize) -> Tag {
        self.tokens().get(index).map_or(Tag::Mark, |token| token.tag)
    }

    fn word_at(&self, index: usize) -> &str {
        self.tokens().get(index).map_or("", |token| &token.word)
    }

    fn opens_with(&self, words: &[&str]) -> bool {
        words.iter().enumerate().all(|(index, word)| self.word_at(index) == *word)
    }

    /// The number of tokens at the start that pass `test`.
    fn run_of(&self, test: impl Fn(&Token) -> bool) -> usize {
        self.tokens().iter().take_while(|token| test(token)).count()
    }

    fn has_tag(&self, tags: &[Tag]) -> bool {
        self.tokens().iter().any(|token| tags.contains(&token.tag))
    }

    fn has_class(&self, class: Class) -> bool {
        self.tokens().iter().any(|token| token.is(class))
    }

    fn has_word(&self, words: &[&str]) -> bool {
        self.tokens().iter().any(|token| token.is_one_of(words))
    }

    fn has_finite_verb(&self) -> bool {
        self.has_tag(&[Tag::Auxiliary, Tag::Verb])
    }

    /// The number of characters that a reader sees.
    fn width(&self) -> usize {
        let spaces = self.after(1).iter().filter(|token| token.follows_space).count();
        spaces + self.tokens().iter().map(|token| token.text.chars().count()).sum::<usize>()
    }

    fn gist(&self) -> Gist {
        Gist::of(self.tokens())
    }

    /// Inline Markdown for the middle of a line. Emphasis is left out, since it would point at an answer.
    fn inline(&self) -> String {
        let mut markdown = String::new();
        let mut plain = String::new();
        for (index, token) in self.tokens().iter().enumerate() {
            if index > 0 && token.follows_space {
                plain.push(' ');
            }
            let literal = match token.kind {
                Kind::Code => code_span(&token.text),
                Kind::Maths => format!("${}$", token.text),
                Kind::Word | Kind::Mark | Kind::Quotation => {
                    plain.push_str(&token.text);
                    continue;
                }
            };
            markdown.extend([escape_inline(&std::mem::take(&mut plain)), literal]);
        }
        markdown + &escape_inline(&plain)
    }

    /// Inline Markdown that is safe at the start of a line.
    fn line(&self) -> String {
        escape_block_start(self.inline())
    }
}

impl Phrase for [Token] {
    fn tokens(&self) -> &[Token] {
        self
    }
}

fn code_span(code: &str) -> String {
    let longest_run = code.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run + 1);
    let padding = if longest_run > 0 { " " } else { "" };
    format!("{fence}{padding}{code}{padding}{fence}")
}
