//! A chunk of a lesson, read into tagged sentences.

use super::markdown::{self, Block, Table};
use super::plain::{self, Capitals};
use super::{Gist, Kind, Phrase, Token, sentences};
use crate::english::{self, Class, inflection};

/// Questions are found by comparing sentences with each other, so these bound the work for any input.
const MOST_SENTENCES: usize = 120;
const LONGEST_SENTENCE: usize = 100;
const FEW_SENTENCES: usize = 8;

pub struct Chunk {
    pub title: Gist,
    pub sentences: Vec<Sentence>,
    pub is_english: bool,
    pub has_code: bool,
}

pub struct Sentence {
    /// Its place in [`Chunk::sentences`].
    pub index: usize,
    /// The index of the first sentence of its paragraph.
    pub paragraph: usize,
    pub in_list: bool,
    /// As the author wrote it, for quoting.
    pub written: Vec<Token>,
    /// Simplified and tagged, for parsing.
    pub plain: Vec<Token>,
    pub gist: Gist,
    /// A row of a table counts as a sentence, and has these.
    pub cells: Vec<Cell>,
}

pub struct Cell {
    pub heading: Vec<Token>,
    pub content: Vec<Token>,
}

impl Chunk {
    pub fn read(title: &str, markdown: &str) -> Self {
        let blocks = markdown::blocks(markdown);
        let mut capitals = Capitals::default();
        let mut chunk =
            Self { title: markdown::tokens(title).gist(), sentences: Vec::new(), is_english: true, has_code: false };
        for block in blocks {
            match block {
                Block::Paragraph(tokens) => chunk.add_paragraph(&tokens, false),
                Block::Item(tokens) => chunk.add_paragraph(&tokens, true),
                Block::Table(table) => chunk.add_table(&table),
            }
        }
        for sentence in &chunk.sentences {
            capitals.learn(&sentence.written);
        }
        for sentence in chunk.sentences.iter_mut().filter(|sentence| sentence.cells.is_empty()) {
            sentence.plain = plain::plain(&sentence.written, &capitals);
            english::tag(&mut sentence.plain);
        }
        chunk.is_english = is_english(&chunk.sentences);
        chunk.has_code =
            chunk.sentences.iter().flat_map(|sentence| &sentence.written).any(|token| token.kind == Kind::Code);
        chunk
    }

    /// Whether it has too few sentences for a key word to come up again.
    pub fn is_short(&self) -> bool {
        self.sentences.len() <= FEW_SENTENCES
    }

    fn add_paragraph(&mut self, tokens: &[Token], in_list: bool) {
        let paragraph = self.sentences.len();
        let readable = sentences::split(tokens).into_iter().filter(|sentence| sentence.len() <= LONGEST_SENTENCE);
        for (index, sentence) in (paragraph..MOST_SENTENCES).zip(readable) {
            let written = plain::without_references(sentence);
            self.sentences.push(Sentence {
                index,
                paragraph,
                in_list,
                gist: written.gist(),
                written,
                plain: Vec::new(),
                cells: Vec::new(),
            });
        }
    }

    fn add_table(&mut self, table: &Table) {
        let Some((header, rows)) = table.split_first() else { return };
        let length = |row: &[Vec<Token>]| row.len() + row.iter().map(Vec::len).sum::<usize>();
        let header_length = length(header);
        let readable = rows.iter().filter(|row| header_length + length(row) <= LONGEST_SENTENCE);
        for (index, row) in (self.sentences.len()..MOST_SENTENCES).zip(readable) {
            let cells: Vec<_> = header
                .iter()
                .zip(row)
                .map(|(heading, content)| Cell { heading: heading.clone(), content: content.clone() })
                .collect();
            let mark = |text| vec![Token { follows_space: false, ..Token::new(Kind::Mark, text) }];
            let labelled = cells.iter().map(|cell| [cell.heading.as_slice(), &mark(":"), &cell.content].concat());
            let written = labelled.collect::<Vec<_>>().join(mark(";").as_slice());
            self.sentences.push(Sentence {
                index,
                paragraph: index,
                in_list: true,
                gist: written.gist(),
                written,
                plain: Vec::new(),
                cells,
            });
        }
    }
}

impl Sentence {
    /// The length of an opening such as "However," or "Note that", which makes no sense away from the text before.
    pub fn connective_length(&self) -> usize {
        let words = self.written.as_slice();
        let is_connective =
            |token: &Token| token.entry.is_any(&[Class::Connective, Class::Conjunction]) || token.word == ",";
        match words.before(4).iter().position(|token| token.is_one_of(&["that", ":"])) {
            Some(end)
                if words.before(end).has_class(Class::Attention) && !words.before(end).has_word(&["a", "the"]) =>
            {
                end + 1
            }
            _ if matches!(words.word_at(1), "of" | "than" | "that") => 0,
            _ => words.run_of(is_connective),
        }
    }

    /// As written, but without such an opening.
    pub fn quoted_alone(&self) -> String {
        match self.connective_length() {
            0 => self.written.line(),
            opening => inflection::capitalised(&self.written.after(opening).line()),
        }
    }

    pub fn is_question(&self) -> bool {
        self.written
            .iter()
            .rev()
            .take_while(|token| token.kind == Kind::Mark)
            .any(|mark| mark.is_one_of(&["?", "？", "؟"]))
    }

    /// Whether it ends in a full stop, and not in a colon that leads on to a list or to code.
    pub fn is_statement(&self) -> bool {
        let mut closing_marks = self.written.iter().rev().take_while(|token| token.kind == Kind::Mark);
        closing_marks.any(sentences::is_stop) && !self.is_question()
    }
}

/// The lexicon knows well over half of the words of English prose, and a few chance ones of any other.
fn is_english(sentences: &[Sentence]) -> bool {
    let words = || sentences.iter().flat_map(|sentence| &sentence.plain).filter(|token| token.kind == Kind::Word);
    words().filter(|word| word.entry.is_known() || word.is_be()).count() * 3 >= words().count()
}
