//! One message of an exam against the whole rubric.
//!
//! `reading` sets the message's claims apart from its filler, requests and borrowed words, and `passage` groups them.
//! `candidate` pairs each point of the rubric with the passages most like it, and `evidence` and `probe` put those pairs
//! to the local judge. `sign` measures each pair, `score` weighs the measures, and `finding` says what they show.
//! `fork` and `role` check what the models cannot see: an answer given both ways, and who is said to do what.

mod candidate;
mod claim;
mod clause;
mod echo;
mod evidence;
mod finding;
mod fork;
mod glance;
mod list;
mod meaning;
mod observation;
mod overlap;
mod passage;
mod probe;
mod reading;
mod role;
mod score;
mod sign;
mod spelling;
mod subject;
mod supplied;
mod term;
mod trial;
mod vocabulary;
mod weights;
mod word;

use meno_proto::internal::v1::{JudgeExamRequest, JudgeExamResponse};
use meno_proto::v1::{Judgement, Method, Observation, Stance};

pub use self::{
    evidence::{Evidence, Purpose},
    glance::Glance,
};
use self::{passage::Passage, reading::Reading, subject::Subject, weights::Weights};
use crate::{
    intent::Intent,
    judge::{other, overriding},
    text::tokenize,
};

pub struct Exam {
    message: String,
    subject: Subject,
    /// Empty or distress, which nothing else in the message can change.
    overriding: Option<Intent>,
    reading: Reading,
    passages: Vec<Passage>,
}

impl Exam {
    pub fn read(request: &JudgeExamRequest) -> Self {
        let subject = Subject::new(request);
        let material: Vec<_> = material(request).map(|text| tokenize(text)).collect();
        let overriding = overriding(&tokenize(&request.message), material.iter().map(Vec::as_slice));
        let reading = if overriding.is_some() { Reading::default() } else { Reading::new(&request.message, &subject) };
        let passages = passage::passages(&reading.claims, &subject);
        Self { message: request.message.clone(), subject, overriding, reading, passages }
    }

    /// With whether the message is still unread.
    pub fn judge(&self, evidence: &Evidence) -> (JudgeExamResponse, bool) {
        self.judge_by(&weights::FITTED, evidence)
    }

    fn judge_by(&self, weights: &Weights, evidence: &Evidence) -> (JudgeExamResponse, bool) {
        let findings = finding::findings(self, evidence, weights);
        let observation = match self.overriding {
            Some(_) => Observation::default(),
            None => observation::observe(self, evidence, !findings.is_empty()),
        };
        let judgement = match self.overriding.or_else(|| observation::intent(self, &observation)) {
            Some(intent) => other(intent),
            None => Judgement {
                intent: meno_proto::v1::Intent::Answer.into(),
                confidence: if observation.on_subject { 0.95 } else { 0.8 },
                reasoning: format!("Touches {} of the rubric's {} points.", findings.len(), self.subject.points.len()),
                findings,
                ..Judgement::default()
            },
        };
        let method = if evidence.model.is_some() { Method::LocalModel } else { Method::Rules };
        let judgement =
            Judgement { method: method.into(), model: evidence.model.clone().unwrap_or_default(), ..judgement };
        let is_unread = self.is_unread(&judgement, &observation);
        (
            JudgeExamResponse { judgement: Some(judgement), observation: Some(observation), model_uses: Vec::new() },
            is_unread,
        )
    }

    /// Whether it says something that is neither on the subject nor a request, which a language model might make out.
    fn is_unread(&self, judgement: &Judgement, observation: &Observation) -> bool {
        let is_aside = judgement.intent() == meno_proto::v1::Intent::Answer && !self.reading.claims.is_empty();
        !observation.on_subject
            && observation.discounts.is_empty()
            && observation.stance() != Stance::Resistant
            && (is_aside || crate::language::is_unsure(judgement, &self.message))
    }
}

/// An exam on a grim subject is no sign of distress.
fn material(request: &JudgeExamRequest) -> impl Iterator<Item = &String> {
    let criteria = request.rubric.iter().flat_map(|rubric| &rubric.criteria);
    let expectations = criteria.flat_map(|criterion| &criterion.expectations).map(|expectation| &expectation.text);
    expectations.chain([&request.question])
}
