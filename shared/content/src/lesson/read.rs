//! From a file's text to its lesson: outline, split, merge, name, and give each chunk its questions.

use meno_questions::Question;
use url::Url;

use super::draft::{Draft, Extractor};
use super::front_matter::{self, FrontMatter};
use super::limits::{MAX_CHUNK_BYTES, MAX_CHUNK_CHARS, MAX_CHUNKS, MAX_TITLE_CHARS, MIN_PROSE_CHARS, QUESTIONS_WANTED};
use super::naming::{self, Name};
use super::{Chunk, Lesson, authored, merge, outline, split};
use crate::diagnostic::Diagnostics;
use crate::markdown::{self, Block, Format};
use crate::text::{Excerpt, quoted};
use crate::{Catalogue, id};

pub struct File<'a> {
    pub name: &'a str,
    pub text: &'a str,
    pub format: Format,
    pub base_url: Option<Url>,
    pub catalogue: &'a Catalogue,
}

/// The lesson is whole only if no error was added to `diagnostics`.
pub fn read(file: &File, diagnostics: &mut Diagnostics) -> Lesson {
    let extractor = Extractor { trusted: meno_questions::extract, at_least: meno_questions::extract_at_least };
    read_with(extractor, file, diagnostics)
}

pub(super) fn read_with(extractor: Extractor, file: &File, diagnostics: &mut Diagnostics) -> Lesson {
    let (front, body) = front_matter::read(file.text, file.catalogue, diagnostics);
    let blocks = markdown::blocks(body, file.format, file.base_url.as_ref(), diagnostics);
    let (title, title_line) = title(&front, &blocks, file.name);
    let sections = outline::sections(blocks, &title, front.chunk_words);

    let titles = sections.iter().map(|section| &section.topic).filter(|topic| topic.line > 0);
    let titles = titles.map(|topic| (&topic.title, topic.line)).chain([(&title, title_line)]);
    let chunks = if titles_fit(titles, diagnostics) {
        let pieces = sections.into_iter().flat_map(|section| split::pieces(section, front.chunk_words));
        let drafts = merge::thin_drafts(pieces.map(|piece| Draft::new(piece, extractor)).collect(), front.chunk_words);
        chunks(&drafts, file.base_url.as_ref(), diagnostics)
    } else {
        Vec::new()
    };
    Lesson { title, age_group: front.age_group, rules: front.rules, chunks }
}

fn title(front: &FrontMatter, blocks: &[Block], file_name: &str) -> (String, u32) {
    let headings =
        blocks.iter().filter_map(|block| if let Block::Heading(heading) = block { Some(heading) } else { None });
    match (&front.title, headings.min_by_key(|heading| heading.level)) {
        (Some(title), _) => (without_markup(title), front.title_line),
        (None, Some(top)) => (top.text.plain.clone(), top.line),
        (None, None) => (id::title_from_file_name(file_name), 0),
    }
}

/// A title in front matter is plain text, so `__init__` stays. But sites do let tags and backticks through.
fn without_markup(title: &str) -> String {
    let read = || markdown::phrase(Excerpt { text: title, first_line: 0 }, None, &mut Diagnostics::default()).plain;
    let has_markup = title.contains("</") || title.contains('`');
    has_markup.then(read).filter(|plain| !plain.is_empty()).unwrap_or_else(|| title.to_owned())
}

fn titles_fit<'a>(titles: impl Iterator<Item = (&'a String, u32)>, diagnostics: &mut Diagnostics) -> bool {
    let mut fit = true;
    for (_, line) in titles.filter(|(title, _)| title.chars().nth(MAX_TITLE_CHARS).is_some()) {
        let message = format!(
            "this title is over {MAX_TITLE_CHARS} characters; shorten it, \
                 or if it is a paragraph, leave a blank line between it and the --- under it"
        );
        diagnostics.error(line, message);
        fit = false;
    }
    fit
}

fn chunks(drafts: &[Draft], base_url: Option<&Url>, diagnostics: &mut Diagnostics) -> Vec<Chunk> {
    if let Some(extra) = drafts.get(MAX_CHUNKS) {
        diagnostics
            .error(extra.line(), format!("the lesson passes {MAX_CHUNKS} chunks here; divide it into several files"));
        return Vec::new();
    }
    if let Some(reason) = why_nothing_to_teach(drafts) {
        // After an error the text may be missing only because reading stopped.
        if !diagnostics.has_errors() {
            diagnostics.error(0, format!("there is nothing to teach: {reason}"));
        }
        return Vec::new();
    }
    let mut reader = authored::Reader::new(base_url);
    let names = naming::names(drafts, diagnostics);
    drafts.iter().zip(names).filter_map(|(draft, name)| chunk(draft, name, &mut reader, diagnostics)).collect()
}

fn why_nothing_to_teach(drafts: &[Draft]) -> Option<String> {
    let prose_chars: usize = drafts.iter().map(|draft| draft.size().prose_chars).sum();
    if drafts.iter().any(|draft| draft.size().authored > 0 || draft.is_too_large()) {
        None
    } else if prose_chars < MIN_PROSE_CHARS {
        Some(format!(
            "apart from headings, code and exercises, the lesson has under {MIN_PROSE_CHARS} characters of prose"
        ))
    } else if drafts.iter().any(Draft::has_a_question) {
        None
    } else {
        Some("no question can be made from the text; explain more in full sentences, or add question blocks".into())
    }
}

fn chunk(draft: &Draft, name: Name, reader: &mut authored::Reader, diagnostics: &mut Diagnostics) -> Option<Chunk> {
    let (Name { id, title }, line) = (name, draft.line());
    let called = quoted(&title);
    if draft.is_too_large() {
        let limit = MAX_CHUNK_BYTES / 1024;
        diagnostics.error(
            line,
            format!("{called} is over {limit} KiB; divide its longest paragraph, code block, table or list"),
        );
        return None;
    }
    let text = draft.text();
    let chars = text.chars().count();
    if chars > MAX_CHUNK_CHARS {
        let message = format!(
            "{called} has {chars} characters, and a learner should get at most {MAX_CHUNK_CHARS} at once; \
                 divide its longest paragraph, code block, table or list"
        );
        diagnostics.warn(line, message);
    }

    let mut questions = reader.questions(draft, &text, diagnostics);
    let is_new = |extracted: &&Question| questions.iter().all(|authored| authored.text != extracted.text);
    let extracted: Vec<_> = draft.extracted().iter().filter(is_new).cloned().collect();
    questions.extend(extracted);
    if !draft.has_a_question() {
        diagnostics.error(line, format!("no question can be made from {called}; add a question block after it"));
    } else if questions.len() < QUESTIONS_WANTED {
        let count = questions.len();
        let message = format!(
            "{called} has {count} of the {QUESTIONS_WANTED} questions that a learner may need; add question blocks after it"
        );
        diagnostics.warn(line, message);
    }
    Some(Chunk { id, title, takeaway: meno_questions::takeaway(&draft.topic().title, &text), text, questions })
}
