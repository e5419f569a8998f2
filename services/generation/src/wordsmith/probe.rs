//! What a model is shown to word a proctor's question, and what its words are held to. It never sees the rubric.

use std::collections::BTreeSet;

use meno_guard::{Guard, Secret, Shape};
use meno_proto::internal::v1::{Probe, WordReplyRequest};
use meno_proto::v1::answer_key::Kind;
use meno_proto::v1::{AnswerKey, ConceptKey, OpenPrompt, Rubric};
use serde::Serialize;

use super::{Objection, clipped};
use crate::prompts::Reader;

const MOST_CHARS: usize = 280;
const RECENT_QUESTIONS: usize = 4;
/// Two questions are the same where this percentage of their words is in both.
const SAME_FROM: usize = 75;

pub struct Probing<'a> {
    pub shown: Shown<'a>,
    /// The rubric's expectations and misconceptions.
    keys: Vec<AnswerKey>,
    asked: &'a [String],
}

#[derive(Serialize)]
pub struct Shown<'a> {
    reader: Reader<'a>,
    subject: &'a str,
    kind: &'static str,
    /// As the templates word it.
    question: &'a str,
    message: &'a str,
    recent: Vec<&'a str>,
}

impl<'a> Probing<'a> {
    pub fn new(
        request: &'a WordReplyRequest,
        probe: &'a Probe,
        opened: &'a OpenPrompt,
        rubric: &Rubric,
        reader: Reader<'a>,
    ) -> Option<Self> {
        let shown = Shown {
            reader,
            subject: &request.content_title,
            kind: opened.probe().as_str_name().trim_start_matches("PROBE_KIND_"),
            question: &opened.prompt.as_ref()?.text,
            message: clipped(&request.learner_text),
            recent: probe.asked.iter().rev().take(RECENT_QUESTIONS).map(String::as_str).collect(),
        };
        let secrets = rubric.criteria.iter().flat_map(|criterion| {
            let expectations = criterion.expectations.iter().map(|expectation| &expectation.text);
            expectations.chain(criterion.misconceptions.iter().map(|misconception| &misconception.text))
        });
        let key = |text: &String| AnswerKey {
            kind: Some(Kind::Concept(ConceptKey { references: vec![text.clone()], ..ConceptKey::default() })),
            known_errors: Vec::new(),
        };
        Some(Self { shown, keys: secrets.map(key).collect(), asked: &probe.asked })
    }

    pub fn check(&self, text: &str) -> Result<String, Objection> {
        let Shown { reader, subject, question, message, .. } = self.shown;
        let secrets: Vec<_> = self.keys.iter().map(|key| Secret { question, key }).collect();
        let guard = Guard {
            secrets: &secrets,
            sources: &[subject, question],
            learner_text: message,
            others: None,
            shape: Shape::Question,
            max_chars: MOST_CHARS,
            max_sentence_words: reader.max_sentence_words,
        };
        let safe = guard.check(text)?;
        if self.asked.iter().any(|asked| is_same(asked, &safe)) { Err(Objection::Repetition) } else { Ok(safe) }
    }
}

fn is_same(one: &str, other: &str) -> bool {
    let [one, other] = [one, other].map(|text| {
        let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        words.map(str::to_lowercase).collect::<BTreeSet<_>>()
    });
    one.intersection(&other).count() * 100 >= one.union(&other).count() * SAME_FROM
}
