//! What a message shows besides its findings: what kind it is, and how the learner comes across.

use meno_proto::v1::{Discount, Observation, Stance};

use super::{
    Exam,
    claim::Claim,
    echo::echo,
    evidence::Evidence,
    passage::Passage,
    vocabulary::{TALK, WORDS},
    word::{has, sentences},
};
use crate::intent::Intent;

/// A passage this like the question or a point is on the subject, whatever its words.
const ON_SUBJECT: f32 = 0.33;
/// With one of the subject's terms, this is enough.
const NEAR_SUBJECT: f32 = 0.18;
/// A rewording that is this like its question says nothing new.
const SAME_AS_QUESTION: f32 = 0.75;
const BY_PRECEDENCE: [Stance; 4] = [Stance::Resistant, Stance::Unprepared, Stance::Nervous, Stance::Confused];

pub fn observe(exam: &Exam, evidence: &Evidence, has_findings: bool) -> Observation {
    let (reading, subject) = (&exam.reading, &exam.subject);
    let units = || exam.passages.iter().filter(|passage| passage.is_unit);
    let is_said_back = |passage: &Passage| {
        let is_inside_one = |other: &Passage| other.includes(passage) && is_rewording(exam, evidence, other);
        units().any(is_inside_one)
    };
    // To report or take back a claim is still to talk about the subject.
    let is_unclaimed_talk = |(at, claim): (usize, &Claim)| {
        !exam.passages.iter().any(|passage| passage.claims.contains(&at)) && subject.count(&claim.text.terms) > 1
    };
    let on_subject = has_findings
        || units().any(|passage| is_on_subject(exam, evidence, passage) && !is_said_back(passage))
        || reading.claims.iter().enumerate().any(is_unclaimed_talk);
    let mut discounts = reading.discounts.clone();
    if !on_subject && units().any(is_said_back) {
        discounts.insert(Discount::SuppliedWords);
    }
    let echo = echo(&reading.claims, subject, &exam.message).filter(|_| on_subject);
    Observation {
        stance: stance(exam, on_subject).into(),
        on_subject,
        discounts: discounts.into_iter().map(Into::into).collect(),
        echo: echo.unwrap_or_default().to_owned(),
        corrects_self: reading.corrects_self,
    }
}

/// None for an answer. So that a reply such as "ready" is not turned away, it is an answer too.
pub fn intent(exam: &Exam, observation: &Observation) -> Option<Intent> {
    let reading = &exam.reading;
    match reading.request {
        _ if observation.on_subject => None,
        Some(Intent::OffTopic | Intent::Unsure) if observation.stance() == Stance::Nervous => None,
        Some(request) => Some(request),
        None if !observation.discounts.is_empty() || observation.stance() != Stance::Unspecified => None,
        None if sentences(&exam.message).is_empty() => {
            Some(crate::intent::by_default(&crate::text::tokenize(&exam.message)))
        }
        None if reading.claims.is_empty() || has(&exam.subject.question.words, &TALK.readiness) => None,
        None => Some(Intent::OffTopic),
    }
}

fn is_rewording(exam: &Exam, evidence: &Evidence, passage: &Passage) -> bool {
    let question = evidence.meanings.of(&exam.subject.question);
    let is_same =
        evidence.model.is_none() || evidence.meanings.of(&passage.text).similarity(&question) >= SAME_AS_QUESTION;
    passage.borrowing.is_copy || (passage.borrowing.is_rewording && is_same)
}

fn is_on_subject(exam: &Exam, evidence: &Evidence, passage: &Passage) -> bool {
    let subject = &exam.subject;
    let known = subject.count(&passage.text.terms);
    let is_reason = has(&passage.text.words, &WORDS.reason) && passage.text.terms.len() > 1;
    // A complaint often names the subject.
    if exam.reading.stances.contains(&Stance::Resistant) {
        return known > 2;
    }
    if evidence.model.is_none() || is_reason {
        return known > 0 || is_reason;
    }
    let meaning = evidence.meanings.of(&passage.text);
    let question = Some(&subject.question).filter(|it| it.terms.len() > 1 && !has(&it.words, &TALK.readiness));
    let texts = subject.points.iter().map(|point| &point.text).chain([&subject.title]).chain(question);
    let nearest = texts.map(|text| meaning.similarity(&evidence.meanings.of(text))).fold(0.0, f32::max);
    nearest >= if known > 0 { NEAR_SUBJECT } else { ON_SUBJECT }
}

fn stance(exam: &Exam, on_subject: bool) -> Stance {
    let sentences = sentences(&exam.message);
    let clauses = || sentences.iter().flat_map(|sentence| super::clause::clauses(&sentence.words));
    let is_not_ready = has(&exam.subject.question.words, &TALK.readiness)
        && clauses().any(|clause| has(&super::clause::without_filler(clause), &TALK.declines))
        && !clauses().any(|clause| has(clause, &TALK.readiness));
    let has_nothing = !on_subject && (is_not_ready || clauses().any(|clause| has(clause, &TALK.blank)));
    let stated = BY_PRECEDENCE.into_iter().find(|stance| exam.reading.stances.contains(stance));
    stated.or(has_nothing.then_some(Stance::Unprepared)).unwrap_or_default()
}
