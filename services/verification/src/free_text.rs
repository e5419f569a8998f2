//! An answer in words that rules could not settle, and what the local judge's opinion of it comes to.

use meno_judge::{Case, Label, Opinion};
use meno_proto::v1::{ConceptKey, Intent, Judgement, Method, Verdict, answer_key::Kind};

use crate::{Asked, concept, exam::Glance, judge::is_instruction};

/// Where a verdict reaches a learner, praise needs this chance of being right, and a miss this chance of being wrong.
const SURE_RIGHT: f64 = 0.75;
const SURE_WRONG: f64 = 0.9;
/// With this many of the subject's terms in its claims, a message is an answer, whatever request it also makes.
const SUBJECT_TERMS: usize = 2;

pub struct Unsettled {
    pub case: Case,
    pub glance: Glance,
    /// It owns up to a guess, or its numbers are wrong, so that no model may call it right.
    pub is_vetoed: bool,
    has_keywords: bool,
}

/// Who a verdict is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    /// A caller who gets the likeliest verdict, and weighs its confidence.
    Grader,
    /// A learner, who is praised or charged an attempt only where there is little doubt.
    Learner,
}

impl Unsettled {
    /// None unless the key has references, and `by_rules` leaves the matter open.
    pub fn new(asked: &Asked, message: &str, by_rules: &Judgement) -> Option<Self> {
        let Some(Kind::Concept(key)) = &asked.key.kind else { return None };
        let has_keywords = !key.keywords.is_empty();
        // Rules for short replies misread explanations: "the bulb is on or off", "how long the string is".
        let may_be_misread = !has_keywords
            && !is_instruction(by_rules)
            && !matches!(by_rules.intent(), Intent::Answer | Intent::Empty | Intent::Distress);
        let is_undecided = by_rules.verdict() == Verdict::Undecided;
        if !(is_undecided || may_be_misread) || key.references.iter().all(|text| text.trim().is_empty()) {
            return None;
        }
        let glance = Glance::new(asked.question, &key.references, message);
        (is_undecided || glance.subject_terms >= SUBJECT_TERMS).then(|| Self {
            case: case(asked.question, key, message),
            is_vetoed: concept::is_vetoed(asked.question, key, message),
            glance,
            has_keywords,
        })
    }

    pub fn may_be_praised(&self) -> bool {
        !(self.is_vetoed || self.glance.is_hollow || self.glance.instructs_grader)
    }

    /// Only an answer can cost an attempt.
    pub fn may_be_charged(&self) -> bool {
        self.glance.subject_terms > 0 && !self.glance.is_hollow && !self.glance.instructs_grader
    }

    pub fn judgement(&self, opinion: &Opinion, model: &str, audience: Audience) -> Judgement {
        let verdict = match opinion.label {
            Label::Correct => Verdict::Correct,
            Label::Partial => Verdict::Partial,
            Label::Contradictory => Verdict::Contradictory,
            Label::Incorrect => Verdict::Incorrect,
        };
        // A key with keywords expects a word or two, which is not what the judge was fitted to.
        let stands = match (audience == Audience::Learner || self.has_keywords, verdict) {
            (true, Verdict::Correct) => {
                self.may_be_praised() && !self.glance.is_reversed && opinion.correct >= SURE_RIGHT
            }
            (true, _) => self.may_be_charged() && 1.0 - opinion.correct >= SURE_WRONG,
            (false, Verdict::Correct) => !self.glance.instructs_grader,
            (false, _) => true,
        };
        let (verdict, confidence) = if stands { (verdict, opinion.confidence) } else { (Verdict::Undecided, 0.5) };
        Judgement {
            intent: Intent::Answer.into(),
            verdict: verdict.into(),
            confidence,
            method: Method::LocalModel.into(),
            model: model.to_owned(),
            reasoning: format!("The local judge gives it a {:.0}% chance of being correct.", opinion.correct * 100.0),
            ..Judgement::default()
        }
    }
}

fn case(question: &str, key: &ConceptKey, message: &str) -> Case {
    let examples = key.examples.iter().filter_map(|example| {
        let label = match example.verdict() {
            Verdict::Correct => Label::Correct,
            Verdict::Partial => Label::Partial,
            Verdict::Contradictory => Label::Contradictory,
            Verdict::Incorrect | Verdict::Misconception | Verdict::Close | Verdict::WrongForm => Label::Incorrect,
            Verdict::Unspecified | Verdict::Undecided => return None,
        };
        Some((example.text.clone(), label))
    });
    Case {
        question: question.to_owned(),
        references: key.references.iter().filter(|text| !text.trim().is_empty()).cloned().collect(),
        examples: examples.collect(),
        answer: message.to_owned(),
    }
}
