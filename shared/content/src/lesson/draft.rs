//! A chunk in the making: one piece of a section, or several that were merged.

use std::cell::OnceCell;
use std::rc::Rc;

use meno_questions::Question;

use super::limits::{MAX_CHUNK_BYTES, QUESTIONS_WANTED};
use super::outline::{Entry, Seam, Topic};
use crate::markdown::{QuestionBlock, quote};
use crate::text::count_words;

/// The words that stand for a piece in its id: few enough to survive most edits, and enough to tell pieces apart.
const OPENING_WORDS: usize = 8;

/// Finds questions in a title and a text. Tests of chunking bring their own, with a yield that they know.
#[derive(Clone, Copy)]
pub struct Extractor {
    pub trusted: fn(&str, &str) -> Vec<Question>,
    pub at_least: fn(&str, &str, usize) -> Vec<Question>,
}

pub struct Piece {
    topic: Rc<Topic>,
    seam: Seam,
    divider: Option<String>,
    markdown: String,
    opening: String,
    questions: Vec<QuestionBlock>,
    size: Size,
    line: u32,
}

#[derive(Debug, Clone, Copy)]
pub struct Size {
    pub words: usize,
    pub prose_chars: usize,
    /// Never less than the text's own, however it comes to be laid out.
    pub chars: usize,
    pub bytes: usize,
    pub authored: usize,
}

impl std::ops::Add for Size {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            words: self.words + other.words,
            prose_chars: self.prose_chars + other.prose_chars,
            chars: self.chars + other.chars,
            bytes: self.bytes + other.bytes,
            authored: self.authored + other.authored,
        }
    }
}

impl Piece {
    pub fn new(topic: Rc<Topic>, seam: Seam, divider: Option<String>, entries: Vec<Entry>) -> Self {
        let passages = || entries.iter().map(|entry| &entry.passage);
        let markdown = passages().map(|passage| passage.markdown.as_str()).collect::<Vec<_>>().join("\n\n");
        let words = passages().flat_map(|passage| passage.prose.split_whitespace());
        let opening = words.take(OPENING_WORDS).collect::<Vec<_>>().join(" ");
        let longest = laid_out(divider.as_deref(), &markdown, topic.is_aside) + "\n\n";
        let size = Size {
            words: passages().map(|passage| count_words(&passage.prose)).sum(),
            prose_chars: passages().map(|passage| passage.prose.chars().count()).sum(),
            chars: longest.chars().count(),
            bytes: longest.len(),
            authored: entries.iter().map(|entry| entry.questions.len()).sum(),
        };
        let starts_at_heading = divider.is_some() && seam != Seam::Rule;
        let line = passages().next().filter(|_| !starts_at_heading).map_or(topic.line, |first| first.line);
        let questions = entries.into_iter().flat_map(|entry| entry.questions).collect();
        Self { topic, seam, divider, markdown, opening, questions, size, line }
    }
}

fn laid_out(divider: Option<&str>, markdown: &str, is_quoted: bool) -> String {
    let text = divider.map_or_else(|| markdown.to_owned(), |divider| format!("{divider}\n\n{markdown}"));
    if is_quoted { quote(&text) } else { text }
}

pub struct Draft {
    first: Piece,
    others: Vec<Piece>,
    size: Size,
    extractor: Extractor,
    trusted: OnceCell<Vec<Question>>,
    topped_up: OnceCell<Vec<Question>>,
}

impl Draft {
    pub fn new(piece: Piece, extractor: Extractor) -> Self {
        let (trusted, topped_up) = Default::default();
        Self { size: piece.size, first: piece, others: Vec::new(), extractor, trusted, topped_up }
    }

    pub fn followed_by(mut self, next: Self) -> Self {
        self.others.push(next.first);
        self.others.extend(next.others);
        Self { size: self.size + next.size, trusted: OnceCell::new(), topped_up: OnceCell::new(), ..self }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn seam(&self) -> Seam {
        self.first.seam
    }

    pub fn line(&self) -> u32 {
        self.first.line
    }

    pub fn topic(&self) -> &Rc<Topic> {
        &self.host().topic
    }

    /// The topic of each piece, in order.
    pub fn topics(&self) -> impl Iterator<Item = &Rc<Topic>> {
        self.pieces().map(|piece| &piece.topic)
    }

    pub fn opening(&self) -> &str {
        &self.host().opening
    }

    pub fn authored(&self) -> impl Iterator<Item = &QuestionBlock> {
        self.pieces().flat_map(|piece| &piece.questions)
    }

    /// Another's callout is shown as a quote, so that its heading does not seem to cover the text after it.
    pub fn text(&self) -> String {
        let host = self.host();
        let texts = self.pieces().map(|piece| {
            let divider = piece.divider.as_deref().filter(|_| !std::ptr::eq(piece, host));
            laid_out(divider, &piece.markdown, piece.topic.is_aside && !Rc::ptr_eq(&piece.topic, &host.topic))
        });
        texts.collect::<Vec<_>>().join("\n\n")
    }

    /// Whether it has enough questions without any of a last-resort kind.
    pub fn has_enough_questions(&self) -> bool {
        self.size.authored >= QUESTIONS_WANTED || self.size.authored + self.trusted().len() >= QUESTIONS_WANTED
    }

    pub fn has_a_question(&self) -> bool {
        self.size.authored > 0 || !self.extracted().is_empty()
    }

    pub fn extracted(&self) -> &[Question] {
        if self.has_enough_questions() || self.is_too_large() {
            return self.trusted();
        }
        let wanted = QUESTIONS_WANTED - self.size.authored;
        self.topped_up.get_or_init(|| (self.extractor.at_least)(&self.topic().title, &self.text(), wanted))
    }

    pub fn is_too_large(&self) -> bool {
        self.size.bytes > MAX_CHUNK_BYTES
    }

    fn trusted(&self) -> &[Question] {
        let extract = || (self.extractor.trusted)(&self.topic().title, &self.text());
        if self.is_too_large() { &[] } else { self.trusted.get_or_init(extract) }
    }

    /// The piece that the chunk is named after: its first stretch of main text.
    fn host(&self) -> &Piece {
        self.pieces().find(|piece| !piece.topic.is_aside).unwrap_or(&self.first)
    }

    fn pieces(&self) -> impl Iterator<Item = &Piece> {
        std::iter::once(&self.first).chain(&self.others)
    }
}
