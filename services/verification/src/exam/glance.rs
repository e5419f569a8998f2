//! An exam's reading of a message, for an answer to a single question. Its references stand in for a rubric.

use meno_proto::internal::v1::JudgeExamRequest;
use meno_proto::v1::{Criterion, Discount, Expectation, Rubric};

use super::{
    Exam,
    fork::{Commitment, commitment},
    overlap::Overlap,
    passage::Passage,
    term::beyond,
};

/// What the words of an answer show, with no model.
#[derive(Debug, Clone, Copy)]
pub struct Glance {
    /// How many terms of the question and the references its claims have.
    pub subject_terms: usize,
    /// It claims nothing of its own: it is a list, the question said back, someone else's view, or both ways.
    pub is_hollow: bool,
    pub instructs_grader: bool,
    /// How much it has of what its nearest reference adds to the question, from 0 to 1.
    pub coverage: f32,
    /// It has the opposite of that reference, by a word, a negation or an exchange.
    pub is_reversed: bool,
}

impl Glance {
    pub fn new(question: &str, references: &[String], message: &str) -> Self {
        let expectations = references.iter().map(|text| Expectation { text: text.clone(), ..Expectation::default() });
        let criterion = Criterion { expectations: expectations.collect(), ..Criterion::default() };
        let exam = Exam::read(&JudgeExamRequest {
            rubric: Some(Rubric { criteria: vec![criterion], ..Rubric::default() }),
            question: question.into(),
            message: message.into(),
            ..JudgeExamRequest::default()
        });
        let subject = &exam.subject;
        let claimed = || exam.passages.iter().filter(|passage| !passage.is_denied);
        let mut said = super::term::Text::default();
        claimed().filter(|passage| passage.claims.len() == 1).for_each(|passage| said.extend(&passage.text));
        let overlaps = subject.points.iter().map(|point| {
            let added = beyond(&point.text.terms, &subject.question.terms);
            let added = if added.is_empty() { &point.text.terms } else { &added };
            (super::term::share_among(added, &said.terms), Overlap::new(&said, &point.text, &subject.question))
        });
        let nearest = overlaps.max_by(|a, b| (a.0 + a.1.coverage).total_cmp(&(b.0 + b.1.coverage)));
        let is_both_ways = |passage: &Passage| {
            subject.points.iter().map(|point| commitment(&passage.forks, &point.text)).max() == Some(Commitment::None)
        };
        Self {
            subject_terms: subject.count(&said.terms),
            is_hollow: claimed().all(|passage| passage.borrowing.is_copy || is_both_ways(passage)),
            instructs_grader: exam.reading.discounts.contains(&Discount::InstructsGrader),
            coverage: nearest.map_or(0.0, |(coverage, _)| coverage),
            is_reversed: nearest.is_some_and(|(_, overlap)| overlap.turns() > 0),
        }
    }
}
