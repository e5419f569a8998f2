//! A rubric and the questions asked so far, in the form that a message is compared with.

use std::collections::{BTreeSet, HashSet};

use meno_proto::internal::v1::JudgeExamRequest;
use meno_proto::v1::{JudgedExample, Rubric, Verdict};

use super::{
    supplied::Supplied,
    term::{Term, Text},
    word::words,
};

/// Of an expectation's judged examples, the latest this many are learnt from.
const MOST_EXAMPLES: usize = 40;

pub struct Subject {
    pub points: Vec<Point>,
    pub title: Text,
    pub question: Text,
    pub supplied: Supplied,
    /// The words of the rubric and the question, as they are spelt there.
    pub spellings: BTreeSet<String>,
    terms: HashSet<Term>,
}

/// An expectation or a misconception.
pub struct Point {
    pub key_id: String,
    pub is_misconception: bool,
    pub text: Text,
    pub examples: Vec<(Text, Verdict)>,
}

impl Subject {
    pub fn new(request: &JudgeExamRequest) -> Self {
        let none = Rubric::default();
        let rubric = request.rubric.as_ref().unwrap_or(&none);
        let points = points(rubric);
        let (title, question) = (Text::parse(&rubric.title), Text::parse(&request.question));
        let about = [&rubric.description, &rubric.scope_boundaries].map(|text| Text::parse(text));
        let texts = || points.iter().map(|point| &point.text).chain([&title, &question]).chain(&about);
        let terms = texts().flat_map(|text| text.terms.iter().cloned()).collect();
        let asked = request.supplied.iter().flat_map(|text| words(text));
        let spellings = texts().flat_map(|text| text.words.clone()).chain(asked).map(|word| word.text).collect();
        let supplied = Supplied::new(request.supplied.iter().chain([&request.question]));
        Self { points, title, question, supplied, spellings, terms }
    }

    /// How many of the terms are the subject's.
    pub fn count(&self, terms: &[Term]) -> usize {
        terms.iter().filter(|term| self.terms.contains(term)).count()
    }

    pub fn is_in_a_point(&self, term: &Term) -> bool {
        self.points.iter().any(|point| point.text.terms.contains(term))
    }
}

fn points(rubric: &Rubric) -> Vec<Point> {
    let point = |key_id: &str, text: &str, examples: &[JudgedExample], is_misconception| {
        let latest = examples.iter().rev().filter(|it| it.verdict() != Verdict::Unspecified).take(MOST_EXAMPLES);
        let examples = latest.map(|example| (Text::parse(&example.text), example.verdict())).collect();
        Point { key_id: key_id.to_owned(), is_misconception, text: Text::parse(text), examples }
    };
    let points = rubric.criteria.iter().flat_map(|criterion| {
        let expected = criterion.expectations.iter().map(|it| point(&it.key_id, &it.text, &it.examples, false));
        expected.chain(criterion.misconceptions.iter().map(|it| point(&it.key_id, &it.text, &[], true)))
    });
    points.filter(|point| !point.text.words.is_empty()).collect()
}
