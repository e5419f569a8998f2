//! What the bank holds for one chunk: the questions that it adds to the lesson's own, and those that it takes away.

use std::collections::BTreeMap;

use meno_questions::{Difficulty, Origin, Question};
use serde::{Deserialize, Serialize};

/// One for each attempt that a learner has.
const DIFFICULTIES: [Difficulty; 3] = [Difficulty::Standard, Difficulty::Easier, Difficulty::Direct];
const TRIES: usize = 3;
pub const MOST_REPLACEMENTS: usize = 30;

/// Stored as JSON, so a new field needs a default.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Shelf {
    written: Vec<Written>,
    /// The drafts of questions that have not passed.
    failures: Vec<Failure>,
    /// Every draft so far, whether or not it passed.
    drafts: u32,
    replacements: Vec<Replacement>,
    /// By question id.
    rejections: BTreeMap<String, Change>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Written {
    question: Question,
    by: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Failure {
    model: String,
    difficulty: Difficulty,
    refusal: Refusal,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Replacement {
    question: Question,
    replaces: String,
    change: Change,
}

/// Who made a change, and why.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Change {
    pub by: String,
    pub reason: String,
}

/// A draft that did not pass, as the next try is told of it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Refusal {
    /// Empty where the reply could not be read.
    pub draft: String,
    pub faults: Vec<String>,
}

/// The next try at one question.
#[derive(Debug, Clone, PartialEq)]
pub struct Try {
    pub model: String,
    pub difficulty: Difficulty,
    pub earlier: Vec<Refusal>,
}

#[derive(Debug, Clone, Copy)]
pub struct Entry<'a> {
    pub question: &'a Question,
    pub rejected: bool,
    /// Its rejection, or else the replacement that added it.
    pub change: Option<&'a Change>,
    pub written_by: Option<&'a str>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Refused {
    LastQuestion,
    TooManyReplacements,
}

impl Shelf {
    /// Every question of the chunk, given the lesson's `own`: people's first, then a model's, then the extracted.
    pub fn entries<'a>(&'a self, own: &'a [Question]) -> Vec<Entry<'a>> {
        let entry = |question: &'a Question, change, written_by| {
            let rejection = self.rejections.get(&question.id);
            Entry { question, rejected: rejection.is_some(), change: rejection.or(change), written_by }
        };
        let written = self.written.iter().filter(|written| own.iter().all(|own| own.id != written.question.id));
        let mut entries: Vec<_> = own.iter().map(|question| entry(question, None, None)).collect();
        entries.extend(written.map(|written| entry(&written.question, None, Some(&written.by))));
        for Replacement { question, replaces, change } in &self.replacements {
            let replaced = entries.iter().position(|entry| entry.question.id == *replaces);
            // An id leaves out the key and the hint, so a replacement that mends only those has its original's.
            let is_superseded = |entry: &Entry| entry.question.id == question.id;
            let ahead = entries.iter().take(replaced.map_or(usize::MAX, |index| index + 1));
            let place = ahead.filter(|entry| !is_superseded(entry)).count();
            entries.retain(|entry| !is_superseded(entry));
            entries.insert(place, entry(question, Some(change), None));
        }
        entries.sort_by_key(|entry| precedence(entry.question.origin));
        entries
    }

    pub fn askable<'a>(&'a self, own: &'a [Question]) -> impl Iterator<Item = &'a Question> {
        self.entries(own).into_iter().filter(|entry| !entry.rejected).map(|entry| entry.question)
    }

    pub fn reject(&mut self, own: &[Question], question_id: &str, change: &Change) -> Result<(), Refused> {
        if self.rejections.contains_key(question_id) {
            return Ok(());
        }
        if self.askable(own).all(|question| question.id == question_id) {
            return Err(Refused::LastQuestion);
        }
        self.rejections.insert(question_id.into(), change.clone());
        Ok(())
    }

    pub fn restore(&mut self, question_id: &str) {
        self.rejections.remove(question_id);
    }

    pub fn replace(&mut self, question_id: &str, question: Question, change: &Change) -> Result<(), Refused> {
        let (id, change) = (question.id.clone(), change.clone());
        let is_full = self.replacements.len() >= MOST_REPLACEMENTS;
        match self.replacements.iter_mut().find(|earlier| earlier.question.id == id) {
            Some(earlier) => (earlier.question, earlier.change) = (question, change.clone()),
            None if is_full => return Err(Refused::TooManyReplacements),
            None => {
                self.replacements.push(Replacement { question, replaces: question_id.into(), change: change.clone() });
            }
        }
        self.rejections.entry(question_id.into()).or_insert(change);
        self.rejections.remove(&id);
        Ok(())
    }

    /// `None` once the chunk is done. An author's questions take the first attempts, and a new model gets new tries.
    pub fn next_try(&self, own: &[Question], model: &str) -> Option<Try> {
        let authored = own.iter().filter(|question| question.origin == Origin::Authored).count();
        DIFFICULTIES.into_iter().skip(authored).find_map(|difficulty| self.try_at(difficulty, model))
    }

    fn try_at(&self, difficulty: Difficulty, model: &str) -> Option<Try> {
        let failed = self.failures.iter().filter(|failure| failure.difficulty == difficulty && failure.model == model);
        let earlier: Vec<_> = failed.map(|failure| failure.refusal.clone()).collect();
        let is_written = self.written.iter().any(|written| written.question.difficulty == difficulty);
        (!is_written && earlier.len() < TRIES).then(|| Try { model: model.into(), difficulty, earlier })
    }

    /// Records how a try ended, unless another replica has recorded it. A question comes with what wrote it.
    pub fn record(&mut self, tried: &Try, outcome: Result<(Question, String), Refusal>) {
        let Try { model, difficulty, .. } = tried.clone();
        if self.try_at(difficulty, &model).as_ref() != Some(tried) {
            return;
        }
        self.drafts += 1;
        self.failures.retain(|failure| failure.difficulty != difficulty || outcome.is_err() && failure.model == model);
        match outcome {
            Ok((question, by)) => self.written.push(Written { question, by }),
            Err(refusal) => self.failures.push(Failure { model, difficulty, refusal }),
        }
    }

    pub fn drafts(&self) -> u32 {
        self.drafts
    }

    pub fn passed(&self) -> u32 {
        self.written.len().try_into().unwrap_or(u32::MAX)
    }
}

pub fn precedence(origin: Origin) -> u8 {
    match origin {
        Origin::Authored => 0,
        Origin::LanguageModel => 1,
        Origin::Extracted => 2,
    }
}
