//! An answer, read beside its question and references.

use std::ops::Range;
use std::sync::Arc;

use tokio::task::spawn_blocking;

use super::focus::{self, Focus};
use crate::models::{Models, Reading, incomplete};
use crate::text::{Speller, Words, tidy, windows};
use crate::{Case, Unavailable};

const PASSAGE_BYTES: usize = 1200;
/// The references that are compared with an answer, of those nearest to it.
const COMPARED: usize = 3;
const MEASURED: usize = 16;

pub(super) struct Passage {
    pub text: String,
    pub words: Words,
    pub reading: Reading,
}

pub struct Study {
    pub(super) question: Passage,
    pub(super) nearest: Passage,
    /// The other references, nearer first.
    pub(super) others: Vec<Passage>,
    pub(super) answer: Passage,
    pub(super) quote: Range<usize>,
}

impl Study {
    /// None if the answer says nothing.
    pub(crate) async fn new(models: &Arc<Models>, case: &Arc<Case>) -> Result<Option<Self>, Unavailable> {
        let (texts, sentences) = {
            let (models, case) = (Arc::clone(models), Arc::clone(case));
            spawn_blocking(move || (authored(&case), focus::clean(&case.answer, &speller(&models, &case)))).await?
        };
        if sentences.is_empty() {
            return Ok(None);
        }
        let readings = models.read_authored(texts.clone()).await?;
        let meanings = match sentences.as_slice() {
            [_] => None,
            several => Some(models.embed(several.iter().map(|sentence| sentence.text.clone()).collect()).await?),
        };
        let (question, mut references, focus) = spawn_blocking(move || {
            let mut passages = texts.into_iter().zip(readings).map(|(text, reading)| Passage::new(text, reading));
            let (question, references) = (passages.next()?, passages.collect::<Vec<_>>());
            let focus = match meanings {
                Some(meanings) => Focus::choose(&sentences, &meanings, &question, &references),
                None => Focus::on_all(&sentences.iter().collect::<Vec<_>>()),
            };
            Some((question, references, focus))
        })
        .await?
        .ok_or_else(incomplete)?;

        let answer = Passage::new(focus.text.clone(), models.read_answer(focus.text).await?);
        references.sort_by(|a, b| answer.similarity(b).total_cmp(&answer.similarity(a)));
        let mut references = references.into_iter().take(MEASURED);
        let nearest = references.next().ok_or_else(|| Unavailable::Failed("there is no reference".to_owned()))?;
        Ok(Some(Self { question, nearest, others: references.collect(), answer, quote: focus.quote }))
    }

    /// What the entailment model is asked: whether the nearest reference implies the answer, and then whether the
    /// answer implies each of the nearest few.
    pub fn pairs(&self) -> Vec<(String, String)> {
        let forwards = self.references().take(COMPARED).map(|reference| (&self.answer, reference));
        let pairs = [(&self.nearest, &self.answer)].into_iter().chain(forwards);
        pairs.map(|(premise, hypothesis)| (premise.text.clone(), hypothesis.text.clone())).collect()
    }

    pub(super) fn references(&self) -> impl Iterator<Item = &Passage> {
        std::iter::once(&self.nearest).chain(&self.others)
    }
}

impl Passage {
    fn new(text: String, reading: Reading) -> Self {
        Self { words: Words::new(&text), text, reading }
    }

    pub fn similarity(&self, other: &Self) -> f32 {
        self.reading.whole.similarity(&other.reading.whole)
    }
}

pub(super) fn speller<'a>(models: &'a Models, case: &Case) -> Speller<'a> {
    Speller::new(&models.dictionary, case.references.iter().chain([&case.question]).map(String::as_str))
}

/// The start of a text that is too long to be read at once.
pub(super) fn opening(text: &str) -> String {
    tidy(windows(text, PASSAGE_BYTES).first().unwrap_or(&""))
}

/// The question, and then the references. Where there are none, the examples that are correct stand in.
fn authored(case: &Case) -> Vec<String> {
    // A long question sets a scene first, and asks last.
    let question = tidy(windows(&case.question, PASSAGE_BYTES).last().unwrap_or(&""));
    let mut references: Vec<_> = case.references.iter().filter(|text| !text.trim().is_empty()).collect();
    if references.is_empty() {
        let correct = case.examples.iter().filter(|(_, label)| *label == crate::Label::Correct);
        references.extend(correct.map(|(text, _)| text).rev().take(MEASURED));
    }
    [question].into_iter().chain(references.into_iter().map(|text| opening(text))).collect()
}
