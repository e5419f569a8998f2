//! Judges an answer in words that rules and the local judge left undecided. It tips a balance, and never decides alone.

use meno_judge::Opinion;
use meno_llm::{Asked, Budget};
use meno_proto::v1::{self, Judgement, Verdict};
use serde::{Deserialize, Serialize};

use super::{CONFIDENCE, Reader, Rejection, quote::Quote};
use crate::{free_text::Unsettled, intent::Intent, judge::other};

/// The local judge's chance of "correct" must be at least this for praise, and at most this for a miss.
const PLAUSIBLE: f64 = 0.4;
/// With no local judge, an answer must have this much of a reference to be praised.
const ENOUGH_COVERAGE: f32 = 0.5;

#[derive(Serialize)]
struct Data<'a> {
    question: &'a str,
    references: &'a [String],
    message: &'a str,
}

#[derive(Deserialize)]
struct Reply {
    quote: String,
    verdict: Said,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Said {
    Correct,
    Wrong,
    Unsure,
    Distress,
}

impl Reader {
    /// The reply is None inside where the model is unsure too.
    pub async fn settle(
        &self,
        answer: &Unsettled,
        local: Option<&Opinion>,
        budget: Budget,
    ) -> Asked<Option<Judgement>> {
        let case = &answer.case;
        let data = Data { question: &case.question, references: &case.references, message: &case.answer };
        let asked = self.llm.ask(&self.semantic, &data, budget).await;
        asked.checked(|reply| read(&reply, answer, local).map(|read| read.map(|it| self.signed(it))))
    }
}

fn read(reply: &Reply, answer: &Unsettled, local: Option<&Opinion>) -> Result<Option<Judgement>, Rejection> {
    let glance = &answer.glance;
    let quoted = Quote::find(&reply.quote, &answer.case.answer);
    let (verdict, is_borne_out) = match reply.verdict {
        Said::Unsure => return Ok(None),
        Said::Distress => return quoted.map(|_| Some(other(Intent::Distress))),
        Said::Correct => {
            let is_plausible = local.map_or(glance.coverage >= ENOUGH_COVERAGE, |it| it.correct >= PLAUSIBLE);
            (Verdict::Correct, answer.may_be_praised() && !glance.is_reversed && is_plausible)
        }
        Said::Wrong => {
            let is_doubtful = local.map_or(glance.is_reversed || answer.is_vetoed, |it| it.correct <= PLAUSIBLE);
            (Verdict::Incorrect, answer.may_be_charged() && is_doubtful)
        }
    };
    quoted?;
    if !is_borne_out {
        return Err(Rejection::Unsupported);
    }
    Ok(Some(Judgement {
        intent: v1::Intent::Answer.into(),
        verdict: verdict.into(),
        confidence: CONFIDENCE,
        reasoning: "A language model compared it with the references, and other evidence agrees.".into(),
        ..Judgement::default()
    }))
}
