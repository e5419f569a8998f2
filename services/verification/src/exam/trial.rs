//! An exam's steps one by one, so that `examples/fit_exam` fits weights to exactly what the service computes.

use std::sync::Arc;

use meno_judge::{Ready, Unavailable};
use meno_proto::internal::v1::{JudgeExamRequest, JudgeExamResponse};

use super::{
    Evidence, Exam, Purpose,
    probe::{self, Inference, Probe},
    sign::{Signs, signs},
    weights::Weights,
};
use crate::VerificationApi;

pub struct Trial {
    exam: Arc<Exam>,
    evidence: Evidence,
    pub probes: Vec<Probe>,
}

impl VerificationApi {
    #[doc(hidden)]
    pub async fn exam_trial(judge: &Ready, request: &JudgeExamRequest) -> Result<Trial, Unavailable> {
        let exam = Arc::new(Exam::read(request));
        let (evidence, probes) = Evidence::plan(&exam, judge, Purpose::Grade).await?;
        Ok(Trial { exam, evidence, probes })
    }
}

impl Trial {
    pub async fn infer(&self, judge: &Ready) -> Result<Vec<Inference>, Unavailable> {
        probe::infer(judge, &self.probes).await
    }

    pub fn learn(&mut self, inferences: Vec<Inference>) {
        self.evidence.learn(inferences);
    }

    /// For each asserted passage that was put to the judge: its point's key, its words, and its signs.
    pub fn measures(&self) -> Vec<(String, String, Signs)> {
        let measures = self.evidence.candidates.iter().filter_map(|(candidate, inference)| {
            let (passage, point, wording) = candidate.parts(&self.exam).filter(|(passage, ..)| !passage.is_denied)?;
            let likeness = self.evidence.likeness(&self.exam, passage, wording);
            let signs = signs(&candidate.overlap, &likeness, inference.as_ref()?);
            Some((point.key_id.clone(), passage.shown.clone(), signs))
        });
        measures.collect()
    }

    /// `weights` is a table like `data/exam/weights.txt`.
    pub fn judge(&self, weights: &str) -> JudgeExamResponse {
        self.exam.judge_by(&Weights::parse(weights), &self.evidence).0
    }
}
