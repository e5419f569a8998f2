//! Markdown as blocks of tokens. Headings, code blocks, images and HTML are left out.

use std::mem::take;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use unicode_segmentation::UnicodeSegmentation;

use super::{Kind, Token};
use crate::english::{Class, Entry};

pub enum Block {
    Paragraph(Vec<Token>),
    Item(Vec<Token>),
    Table(Table),
}

/// Rows of cells, the header first.
pub type Table = Vec<Vec<Vec<Token>>>;

pub fn blocks(markdown: &str) -> Vec<Block> {
    let options = Options::ENABLE_TABLES | Options::ENABLE_MATH | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_GFM;
    let mut reader = Reader::default();
    for event in Parser::new_ext(markdown, options) {
        reader.read(event);
    }
    reader.blocks
}

/// The tokens of a line of Markdown, such as a question or an option.
pub fn tokens(markdown: &str) -> Vec<Token> {
    // A word in front keeps an option such as "1." or "+" from being read as a list.
    let inline = blocks(&format!("x {markdown}")).into_iter().flat_map(|block| match block {
        Block::Paragraph(tokens) | Block::Item(tokens) => tokens,
        Block::Table(rows) => rows.concat().concat(),
    });
    inline.skip(1).collect()
}

#[derive(Default)]
struct Reader {
    blocks: Vec<Block>,
    table: Table,
    row: Vec<Vec<Token>>,
    tokens: Vec<Token>,
    /// Text not yet split, since the parser may deliver one word in several pieces.
    text: String,
    after_space: bool,
    open_emphasis: usize,
    open_links: usize,
    open_items: usize,
    open_skipped: usize,
}

impl Reader {
    fn read(&mut self, event: Event) {
        match event {
            Event::Start(Tag::CodeBlock(_) | Tag::Image { .. } | Tag::Strikethrough) => self.open_skipped += 1,
            Event::End(TagEnd::CodeBlock | TagEnd::Image | TagEnd::Strikethrough) => self.open_skipped -= 1,
            _ if self.open_skipped > 0 => {}
            Event::Text(text) => self.text.push_str(&text),
            Event::SoftBreak | Event::HardBreak => self.text.push(' '),
            event => {
                self.split_text();
                self.read_markup(event);
            }
        }
    }

    fn read_markup(&mut self, event: Event) {
        match event {
            Event::Code(code) => self.push(Kind::Code, &code),
            Event::InlineMath(maths) | Event::DisplayMath(maths) => {
                self.push(Kind::Maths, &maths.split_whitespace().collect::<Vec<_>>().join(" "));
            }
            Event::Start(Tag::Emphasis | Tag::Strong) => self.open_emphasis += 1,
            Event::End(TagEnd::Emphasis | TagEnd::Strong) => self.open_emphasis -= 1,
            Event::Start(Tag::Link { .. }) => self.open_links += 1,
            Event::End(TagEnd::Link) => self.open_links -= 1,
            Event::Start(Tag::Item) => {
                self.end_prose();
                self.open_items += 1;
            }
            Event::End(TagEnd::Item) => {
                self.end_prose();
                self.open_items -= 1;
            }
            Event::End(TagEnd::Heading(_)) => self.tokens.clear(),
            Event::End(TagEnd::TableCell) => self.row.push(take(&mut self.tokens)),
            Event::End(TagEnd::TableHead | TagEnd::TableRow) => self.table.push(take(&mut self.row)),
            Event::End(TagEnd::Table) => self.blocks.push(Block::Table(take(&mut self.table))),
            Event::Start(Tag::Paragraph | Tag::Heading { .. } | Tag::Table(_)) | Event::End(TagEnd::Paragraph) => {
                self.end_prose();
            }
            _ => {}
        }
    }

    fn end_prose(&mut self) {
        let tokens = take(&mut self.tokens);
        if !tokens.is_empty() {
            self.blocks.push(if self.open_items > 0 { Block::Item(tokens) } else { Block::Paragraph(tokens) });
        }
    }

    fn split_text(&mut self) {
        let text = take(&mut self.text);
        let mut pieces = text.split_word_bounds().peekable();
        while let Some(piece) = pieces.next() {
            if piece.contains(|c: char| c.is_whitespace() || c.is_control()) {
                self.after_space = true;
            } else if piece.contains(char::is_alphanumeric) {
                let mut word = piece.to_owned();
                while let Some(piece) = pieces.next_if(|piece| continues(&word, piece)) {
                    word.push_str(piece);
                }
                self.push(Kind::Word, &word);
            } else {
                self.push(Kind::Mark, piece);
            }
        }
    }

    fn push(&mut self, kind: Kind, text: &str) {
        if !text.is_empty() {
            self.tokens.push(Token {
                follows_space: take(&mut self.after_space) || self.tokens.is_empty(),
                emphasised: self.open_emphasis > 0,
                linked: self.open_links > 0,
                ..Token::new(kind, text)
            });
        }
    }
}

/// Keeps "well-known", "and/or", "40%", "Dr." and "C++" whole, and joins ideographs in pairs, the usual length of a word.
fn continues(word: &str, piece: &str) -> bool {
    let is_ideograph =
        |text: &str| text.chars().all(|c| ('\u{4e00}'..='\u{9fff}').contains(&c)) && text.chars().count() == 1;
    matches!(piece, "-" | "/" | "%" | "+" | "°") && !word.ends_with('-')
        || word.ends_with(['-', '/', '°']) && piece.starts_with(char::is_alphanumeric)
        || piece == "." && Entry::of(&word.to_lowercase()).is(Class::Abbreviation)
        || is_ideograph(piece) && is_ideograph(word)
}
