//! Divides a lesson's blocks into sections, at headings, rules and long callouts.

use std::cmp::Reverse;
use std::rc::Rc;

use super::limits::{MAX_CHUNK_CHARS, MIN_PROSE_CHARS};
use crate::markdown::{Aside, Block, Heading, Passage, QuestionBlock};
use crate::text::count_words;

/// A parent's title is put before its first child's only where the two stay this short.
const MAX_JOINT_TITLE_CHARS: usize = 80;

/// What a run of text is about. Text that resumes after a rule or a callout shares the topic of the text before.
#[derive(Debug, Default)]
pub struct Topic {
    pub title: String,
    /// The author's own.
    pub id: Option<String>,
    pub is_aside: bool,
    pub line: u32,
}

/// What divides a run of text from the one before it, from the closest tie to the loosest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Seam {
    Paragraph,
    AsideStart,
    AsideEnd,
    Rule,
    Heading(Reverse<u8>),
}

#[derive(Debug)]
pub struct Section {
    pub topic: Rc<Topic>,
    pub seam: Seam,
    /// Its heading or rule, to be shown if it is merged into another's chunk.
    pub divider: Option<String>,
    /// Never empty.
    pub entries: Vec<Entry>,
}

/// A passage, and the author's questions that follow it.
#[derive(Debug)]
pub struct Entry {
    pub passage: Passage,
    pub questions: Vec<QuestionBlock>,
}

pub fn sections(blocks: Vec<Block>, lesson_title: &str, chunk_words: usize) -> Vec<Section> {
    let mut outline = Outline {
        lesson_title,
        chunk_words,
        sections: Vec::new(),
        topic: Rc::new(Topic { title: lesson_title.to_owned(), ..Topic::default() }),
        seam: Some(Seam::Rule),
        headings: Vec::new(),
        has_met_heading: false,
        early_questions: Vec::new(),
    };
    outline.add_all(blocks, false);
    outline.sections
}

struct Outline<'a> {
    lesson_title: &'a str,
    chunk_words: usize,
    sections: Vec<Section>,
    topic: Rc<Topic>,
    /// Set where the next passage starts a section.
    seam: Option<Seam>,
    /// The headings that have no text under them yet, from the outermost in.
    headings: Vec<Heading>,
    has_met_heading: bool,
    /// Questions that come before any text.
    early_questions: Vec<QuestionBlock>,
}

impl Outline<'_> {
    fn add_all(&mut self, blocks: Vec<Block>, in_aside: bool) {
        for block in blocks {
            match block {
                Block::Heading(heading) => {
                    self.headings.retain(|outer| outer.level < heading.level);
                    self.headings.push(heading);
                }
                Block::Rule => self.seam = self.seam.max(Some(Seam::Rule)),
                Block::Aside(aside) if self.is_too_long_to_quote(&aside) => self.add_aside(aside, in_aside),
                other => {
                    let mut questions = Vec::new();
                    if let Some(passage) = other.into_passage(&mut questions) {
                        self.add_passage(passage, in_aside);
                    }
                    let last = self.sections.last_mut().and_then(|section| section.entries.last_mut());
                    last.map_or(&mut self.early_questions, |entry| &mut entry.questions).extend(questions);
                }
            }
        }
    }

    /// A short callout stays in the flow as a quote. One with a title is worth a chunk sooner than one without.
    fn is_too_long_to_quote(&self, aside: &Aside) -> bool {
        let passages: Vec<_> = aside.blocks.iter().flat_map(Block::passages).collect();
        let words: usize = passages.iter().map(|passage| count_words(&passage.prose)).sum();
        let chars: usize = passages.iter().map(|passage| passage.markdown.chars().count()).sum();
        let max_words = if aside.heading.is_some() { self.chunk_words / 2 } else { self.chunk_words * 3 / 2 };
        words > max_words || chars > MAX_CHUNK_CHARS / 2
    }

    fn add_aside(&mut self, aside: Aside, in_aside: bool) {
        let Some(heading) = aside.heading else { return self.add_all(aside.blocks, in_aside) };
        let seam = self.headings.first().map_or(Seam::AsideStart, |outer| Seam::Heading(Reverse(outer.level)));
        // Headings with no text yet wait for the main text after the callout.
        let (topic, headings) = (Rc::clone(&self.topic), std::mem::replace(&mut self.headings, vec![heading]));
        let first = self.sections.len();
        self.add_all(aside.blocks, true);
        if let Some(section) = self.sections.get_mut(first) {
            section.seam = seam;
        }
        (self.topic, self.headings, self.seam) = (topic, headings, Some(Seam::AsideEnd));
    }

    fn prose_chars(&self) -> usize {
        let entries = self.sections.iter().flat_map(|section| &section.entries);
        entries.map(|entry| entry.passage.prose.chars().count()).sum()
    }

    fn add_passage(&mut self, passage: Passage, in_aside: bool) {
        let entry = Entry { passage, questions: std::mem::take(&mut self.early_questions) };
        let mut headings = std::mem::take(&mut self.headings);
        // The lesson's own title opens no section, so it is not repeated after an image that comes before it.
        let is_title = |top: &Heading| top.text.plain == self.lesson_title && top.id.is_none();
        if !headings.is_empty() && !std::mem::replace(&mut self.has_met_heading, true) {
            let opens_lesson = !in_aside && self.prose_chars() < MIN_PROSE_CHARS;
            headings.drain(..usize::from(opens_lesson && headings.first().is_some_and(is_title)));
        }
        let (seam, divider) = match (headings.as_slice(), self.seam.take()) {
            ([outermost, ..], _) => {
                self.topic = Rc::new(topic(&headings, in_aside));
                let lines: Vec<_> = headings.iter().map(Heading::markdown).collect();
                (Seam::Heading(Reverse(outermost.level)), Some(lines.join("\n\n")))
            }
            ([], Some(seam)) => (seam, (seam == Seam::Rule && !self.sections.is_empty()).then(|| "---".to_owned())),
            ([], None) => {
                if let Some(section) = self.sections.last_mut() {
                    section.entries.push(entry);
                }
                return;
            }
        };
        self.sections.push(Section { topic: Rc::clone(&self.topic), seam, divider, entries: vec![entry] });
    }
}

/// A heading with no text of its own lends its title to the next: "Installing: On Linux".
fn topic(headings: &[Heading], is_aside: bool) -> Topic {
    let joined = |parent: String, child: String| {
        let separator = if parent.contains([':', '?', '!']) || child.contains(':') { " – " } else { ": " };
        let title = format!("{parent}{separator}{child}");
        if title.chars().count() > MAX_JOINT_TITLE_CHARS || child.contains(&parent) { child } else { title }
    };
    Topic {
        title: headings.iter().map(|heading| heading.text.plain.clone()).reduce(joined).unwrap_or_default(),
        id: headings.iter().rev().find_map(|heading| heading.id.clone()),
        is_aside,
        line: headings.last().map_or(0, |heading| heading.line),
    }
}
