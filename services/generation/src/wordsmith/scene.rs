//! What a model is shown for one move of Teach Me or Practice, and what its words are held to.

use meno_guard::{Guard, Items, Secret};
use meno_proto::internal::v1::{Cause, Step, WordReplyRequest};
use meno_proto::v1::{ChoiceOption, Mode, OpenPrompt, PromptKind};
use serde::Serialize;

use super::errand::Purpose;
use super::{Objection, clipped};
use crate::library::{Content, Item};
use crate::prompts::Reader;
use crate::{agreement, glossary, question};

const MOST_CHARS: usize = 450;

pub struct Scene<'a> {
    pub shown: Shown<'a>,
    secrets: Vec<Secret<'a>>,
    /// The key that the move reveals, if it does.
    revealed: Option<Secret<'a>>,
    /// What the learner has seen of the item, or is about to.
    sources: Vec<&'a str>,
    others: (&'a Items, usize),
}

/// A prompt's data. Whatever does not apply is left out, since a blank invites a model to fill it.
#[derive(Default, Serialize)]
pub struct Shown<'a> {
    reader: Reader<'a>,
    /// Teach Me's chunk.
    #[serde(skip_serializing_if = "str::is_empty")]
    passage: &'a str,
    /// The chunk's question, or the problem.
    question: &'a str,
    /// The step of the problem that is open, or is being led into.
    #[serde(skip_serializing_if = "str::is_empty")]
    step: &'a str,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    options: Vec<&'a str>,
    /// The option that the learner chose.
    #[serde(skip_serializing_if = "str::is_empty")]
    chosen: &'a str,
    message: &'a str,
    is_close: bool,
    /// A hint that the learner has had, or the glossary's entry for what they asked.
    #[serde(skip_serializing_if = "str::is_empty")]
    note: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    answer: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    solution: &'a str,
}

impl<'a> Scene<'a> {
    pub fn new(
        request: &'a WordReplyRequest,
        step: &'a Step,
        purpose: Purpose,
        opened: Option<&'a OpenPrompt>,
        content: &'a Content,
        reader: Reader<'a>,
    ) -> Option<Self> {
        let open = request.open.as_ref()?;
        let item = content.items.iter().find(|item| item.id == open.item_id)?;
        let is_lesson = request.mode() == Mode::TeachMe;
        let whole = if is_lesson { open } else { item.prompts.first()? };
        let focus = match purpose {
            Purpose::Scaffold => opened?,
            Purpose::Explanation => whole,
            Purpose::Hint | Purpose::Feedback | Purpose::Answer => open,
        };
        let label = request.judgement.as_ref().map(|judgement| &judgement.value);
        let mut shown = Shown {
            reader,
            passage: if is_lesson { &item.text } else { "" },
            question: text(whole),
            step: if focus.step > 0 { text(focus) } else { "" },
            options: options(focus).map(|option| option.text.as_str()).collect(),
            chosen: options(open).find(|option| Some(&option.label) == label).map_or("", |option| &option.text),
            message: clipped(&request.learner_text),
            is_close: step.cause() == Cause::Close,
            ..Shown::default()
        };
        let (mut secrets, mut revealed) = (unanswered(item, focus, opened), None);
        match purpose {
            Purpose::Hint => shown.note = &open.hint,
            Purpose::Answer => shown.note = glossary::look_up(&step.glossary, shown.message).unwrap_or_default(),
            Purpose::Explanation => {
                shown.answer = question::right_option(whole).map_or(&step.answer, |option| &option.text);
                shown.solution = if is_lesson { &open.support } else { &step.text };
                (secrets, revealed) = (Vec::new(), Some(secret(whole)?));
            }
            Purpose::Scaffold | Purpose::Feedback => {}
        }
        let mut sources = vec![item.title.as_str(), shown.passage, shown.question, shown.step];
        sources.extend([shown.note, shown.answer, shown.solution]);
        sources.extend(&shown.options);
        sources.retain(|source| !source.is_empty());
        Some(Self { shown, secrets, revealed, sources, others: (&content.index, item.position) })
    }

    pub fn check(&self, text: &str) -> Result<String, Objection> {
        let guard = Guard {
            secrets: &self.secrets,
            sources: &self.sources,
            learner_text: self.shown.message,
            others: Some(self.others),
            max_chars: MOST_CHARS,
            max_sentence_words: self.shown.reader.max_sentence_words,
            ..Guard::default()
        };
        let safe = guard.check(text)?;
        match &self.revealed {
            Some(key) if agreement::contradicts(text, key, &self.sources) => Err(Objection::Contradiction),
            Some(_) if self.copies_the_solution(text) => Err(Objection::Copy),
            _ => Ok(safe),
        }
    }

    /// A lesson's explanation takes the place of its supporting sentence, so it may quote that.
    fn copies_the_solution(&self, text: &str) -> bool {
        let solution = self.shown.solution.trim_end_matches('.');
        self.shown.passage.is_empty() && !solution.is_empty() && text.contains(solution)
    }
}

/// The keys that the learner has yet to find: the one in focus, a new question's, a problem's and its later steps'.
fn unanswered<'a>(item: &'a Item, focus: &'a OpenPrompt, opened: Option<&'a OpenPrompt>) -> Vec<Secret<'a>> {
    let is_solved = focus.prompt.as_ref().is_some_and(|prompt| prompt.kind() == PromptKind::TeachBack);
    let ahead = item.prompts.iter().filter(|prompt| !is_solved && (prompt.step == 0 || prompt.step > focus.step));
    let others = opened.into_iter().chain(ahead).filter(|prompt| prompt.question_id != focus.question_id);
    std::iter::once(focus).chain(others).filter_map(secret).collect()
}

fn secret(prompt: &OpenPrompt) -> Option<Secret<'_>> {
    Some(Secret { question: text(prompt), key: prompt.key.as_ref()? })
}

fn text(open: &OpenPrompt) -> &str {
    open.prompt.as_ref().map_or("", |prompt| &prompt.text)
}

fn options(open: &OpenPrompt) -> impl Iterator<Item = &ChoiceOption> {
    open.prompt.iter().flat_map(|prompt| &prompt.options)
}
