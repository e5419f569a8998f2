//! A language model's own reading of a whole exam.

use meno_llm::{Asked, Budget};
use meno_proto::internal::v1::ExamAnswer;
use meno_proto::v1::{Expectation, Finding, Rubric, Verdict};
use serde::{Deserialize, Serialize};

use super::{CONFIDENCE, Reader, Rejection, quote::Quote};

#[derive(Serialize)]
struct Data<'a> {
    title: &'a str,
    expectations: Vec<Numbered<'a>>,
    answers: Vec<Answer<'a>>,
}

/// Models copy a small number more surely than an id.
#[derive(Serialize)]
struct Numbered<'a> {
    number: usize,
    text: &'a str,
}

#[derive(Serialize)]
struct Answer<'a> {
    question: &'a str,
    message: &'a str,
}

#[derive(Deserialize)]
struct Reply {
    findings: Vec<Found>,
}

#[derive(Deserialize)]
struct Found {
    number: usize,
    quote: String,
    verdict: Said,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Said {
    Met,
    Partial,
    Contradicted,
    Absent,
}

impl Reader {
    pub async fn second_opinion(&self, rubric: &Rubric, answers: &[ExamAnswer], budget: Budget) -> Asked<Vec<Finding>> {
        let expectations: Vec<_> = rubric.criteria.iter().flat_map(|criterion| &criterion.expectations).collect();
        let data = Data {
            title: &rubric.title,
            expectations: (1..).zip(&expectations).map(|(number, it)| Numbered { number, text: &it.text }).collect(),
            answers: answers.iter().map(|it| Answer { question: &it.question, message: &it.message }).collect(),
        };
        let asked = self.llm.ask(&self.second_opinion, &data, budget).await;
        asked.checked(|reply| findings(reply, &expectations, answers))
    }
}

/// One bad finding rejects them all, since half an opinion would read as disagreement.
fn findings(
    mut reply: Reply,
    expectations: &[&Expectation],
    answers: &[ExamAnswer],
) -> Result<Vec<Finding>, Rejection> {
    reply.findings.sort_by_key(|found| found.number);
    if !reply.findings.iter().map(|found| found.number).eq(1..=expectations.len()) {
        return Err(Rejection::Incomplete);
    }
    let finding = |(found, expectation): (&Found, &&Expectation)| {
        let quote = answers.iter().find_map(|answer| Quote::find(&found.quote, &answer.message).ok());
        let quote = quote.map(|quote| quote.text).ok_or(Rejection::Misquoted);
        let (verdict, quote) = match found.verdict {
            Said::Met => (Verdict::Correct, quote?),
            Said::Partial => (Verdict::Partial, quote?),
            Said::Contradicted => (Verdict::Contradictory, quote.unwrap_or_default()),
            Said::Absent => (Verdict::Incorrect, ""),
        };
        Ok(Finding {
            key_id: expectation.key_id.clone(),
            verdict: verdict.into(),
            confidence: CONFIDENCE,
            quote: quote.into(),
        })
    };
    reply.findings.iter().zip(expectations).map(finding).collect()
}
