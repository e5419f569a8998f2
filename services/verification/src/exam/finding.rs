//! Turns the evidence into at most one finding for each point.

use meno_proto::v1::{Finding, Verdict};

use super::{
    Exam,
    candidate::Candidate,
    evidence::Evidence,
    fork::{Commitment, commitment},
    overlap::{coverage, is_at_odds},
    passage::Passage,
    probe::Inference,
    role::{Casting, casting},
    score::{self, Bearing},
    sign::signs,
    subject::Point,
    term::{Text, beyond},
    vocabulary::WORDS,
    weights::Weights,
    word::{Word, has},
};

/// Words that have this much of a point give it away.
pub const GIVEN_AWAY: f32 = 0.75;
/// A wrong example settles only a passage that is this like it.
const SAME_AS_EXAMPLE: f32 = 0.8;
/// To name a misconception that a learner does not have is worse than to miss one.
const SURE_OF_MISCONCEPTION: f32 = 0.65;
/// The confidence of a point that the message's own words put in doubt, as when it is both made and denied.
const IN_DOUBT: f32 = 0.5;

struct Mark<'e> {
    point: usize,
    passage: &'e Passage,
    verdict: Verdict,
    confidence: f32,
    is_precedent: bool,
    /// Whether the words themselves show a reversal.
    is_reversed: bool,
    similarity: f32,
}

pub fn findings(exam: &Exam, evidence: &Evidence, weights: &Weights) -> Vec<Finding> {
    let marks =
        evidence.candidates.iter().filter_map(|(it, inference)| mark(exam, evidence, weights, it, inference.as_ref()));
    let marks: Vec<Mark> = marks.collect();
    let standing: Vec<&Mark> = marks.iter().filter(|mark| !marks.iter().any(|other| other.overrules(mark))).collect();
    let findings = exam.subject.points.iter().enumerate().filter_map(|(at, point)| {
        let marks = || standing.iter().filter(move |mark| mark.point == at);
        let best = marks().max_by(|a, b| a.rank().cmp(&b.rank()).then(a.confidence.total_cmp(&b.confidence)))?;
        let is_denied_too = marks().any(|other| {
            other.verdict == Verdict::Contradictory && other.is_reversed && !other.passage.overlaps(best.passage)
        });
        let confidence = if best.verdict == Verdict::Correct && is_denied_too { IN_DOUBT } else { best.confidence };
        (best.verdict != Verdict::Incorrect).then_some(Finding {
            key_id: point.key_id.clone(),
            verdict: best.verdict.into(),
            confidence: (f64::from(confidence) * 100.0).round() / 100.0,
            quote: exam.message.get(best.passage.quote.clone())?.to_owned(),
        })
    });
    findings.collect()
}

fn mark<'e>(
    exam: &'e Exam,
    evidence: &Evidence,
    weights: &Weights,
    candidate: &Candidate,
    inference: Option<&Inference>,
) -> Option<Mark<'e>> {
    let (passage, point, wording) = candidate.parts(exam)?;
    let overlap = &candidate.overlap;
    let likeness = evidence.likeness(exam, passage, wording);
    let similarity = likeness.to_point;
    let score = match inference {
        Some(inference) => score::by_chances(overlap, weights.chances(&signs(overlap, &likeness, inference))),
        None => score::by_words(overlap),
    };
    let (bearing, confidence) = score?;
    if bearing == Bearing::Contradicts && !is_at_odds(&passage.text, wording, overlap) {
        return None;
    }
    let precedent = candidate.precedent(point);
    let verdict = match precedent {
        Some(_) if bearing != Bearing::Says || passage.is_denied => return None,
        Some(Verdict::Correct) => Verdict::Correct,
        Some(_) if similarity < SAME_AS_EXAMPLE => return None,
        Some(verdict @ (Verdict::Partial | Verdict::Contradictory)) => verdict,
        Some(_) => Verdict::Incorrect,
        None => verdict(point, passage, bearing, overlap.is_reversed())?,
    };
    let leans_against =
        inference.is_some_and(|it| [it.forward, it.backward].iter().all(|way| way.agrees < way.contradicts));
    let is_doubtful = verdict == Verdict::Misconception && (confidence < SURE_OF_MISCONCEPTION || leans_against);
    let is_earned = bearing == Bearing::Contradicts || is_own(exam, passage, wording, bearing);
    // An instructor's verdict on the very same words stands, whatever rules make of them.
    let is_settled = precedent.is_some() && overlap.is_restatement();
    let confidence = if is_settled { confidence } else { confidence.min(ceiling(exam, passage, point, bearing)?) };
    (is_earned && !is_doubtful && !is_only_supposed(exam, passage, wording, verdict)).then_some(Mark {
        point: candidate.point,
        passage,
        verdict,
        confidence,
        is_precedent: precedent.is_some(),
        is_reversed: overlap.is_reversed() || passage.is_denied,
        similarity,
    })
}

/// The most confidence that the passage's wording allows. None where it does not make the claim at all.
fn ceiling(exam: &Exam, passage: &Passage, point: &Point, bearing: Bearing) -> Option<f32> {
    let is_credit = bearing != Bearing::Contradicts && !point.is_misconception && !passage.is_denied;
    let casting = if is_credit { casting(exam, passage, point) } else { Casting::Sound };
    match (commitment(&passage.forks, &point.text), casting) {
        (Commitment::None, _) | (_, Casting::Exchanged) => None,
        (Commitment::Doubtful, _) | (_, Casting::Doubtful) => Some(IN_DOUBT),
        (Commitment::Full, Casting::Sound) => Some(1.0),
    }
}

fn verdict(point: &Point, passage: &Passage, bearing: Bearing, is_reversed: bool) -> Option<Verdict> {
    match (point.is_misconception, bearing, passage.is_denied) {
        (false, Bearing::Says, false) | (true, Bearing::Says | Bearing::SaysPart, true) => Some(Verdict::Correct),
        (false, Bearing::SaysPart, false) => Some(Verdict::Partial),
        (false, Bearing::Contradicts, false) | (false, Bearing::Says, true) => Some(Verdict::Contradictory),
        (true, Bearing::Says, false) => Some(Verdict::Misconception),
        // To give another account is not yet to reject this one.
        (true, Bearing::Contradicts, false) => is_reversed.then_some(Verdict::Correct),
        _ => None,
    }
}

/// Whether the credit would be for the learner's words, and not the proctor's.
fn is_own(exam: &Exam, passage: &Passage, wording: &Text, bearing: Bearing) -> bool {
    let (borrowing, subject) = (&passage.borrowing, &exam.subject);
    let own = match bearing {
        Bearing::Says => borrowing.own.clone(),
        _ => beyond(&borrowing.own, &subject.title.terms),
    };
    let adds_to_point = own.iter().any(|term| wording.terms.contains(term));
    let is_given_away = coverage(&borrowing.lent, wording, &subject.title) >= GIVEN_AWAY;
    !borrowing.is_copy
        && (adds_to_point
            || borrowing.lent.is_empty()
            || (bearing == Bearing::Says && !is_given_away && !borrowing.is_rewording))
}

/// "If the axis were tilted…" does not say that it is, and "with no tilt…" does not deny it. Nor does "Mercury has no
/// tilt, so there would be no seasons".
fn is_only_supposed(exam: &Exam, passage: &Passage, wording: &Text, verdict: Verdict) -> bool {
    let words = &passage.text.words;
    let setting = words.iter().position(|word| word.text == "would").and_then(|at| words.get(..at));
    let supposes = has(words, &WORDS.supposition) || setting.is_some_and(|setting| has(setting, &WORDS.negation));
    if !supposes || has(&wording.words, &WORDS.supposition) {
        return false;
    }
    let condition = words.iter().skip_while(|word| word.text != "if").enumerate();
    let condition: Vec<Word> = condition
        .take_while(|(at, word)| *at == 0 || !(word.follows_pause || word.text == "then" || word.text == "would"))
        .map(|(_, it)| it.clone())
        .collect();
    let is_closed = condition.len() < words.len();
    let is_contrary_to_fact = setting.is_some();
    (is_closed && coverage(&Text::new(condition).terms, wording, &exam.subject.title) >= GIVEN_AWAY)
        || (is_contrary_to_fact && matches!(verdict, Verdict::Contradictory | Verdict::Misconception))
}

impl Mark<'_> {
    fn rank(&self) -> u8 {
        match self.verdict {
            Verdict::Correct | Verdict::Misconception => 3,
            Verdict::Contradictory => 2,
            Verdict::Partial => 1,
            _ => 0,
        }
    }

    /// An instructor's verdict on the same words comes first. And words that make one point are seldom against
    /// another, or half of it, however alike the two sound.
    fn overrules(&self, other: &Self) -> bool {
        if !self.passage.overlaps(other.passage) || other.is_precedent {
            return false;
        }
        if self.point == other.point {
            return self.is_precedent && self.verdict != other.verdict;
        }
        let is_closer = self.passage.includes(other.passage) && self.similarity > other.similarity;
        match (self.verdict, other.verdict) {
            (Verdict::Correct, Verdict::Contradictory) => !other.is_reversed || is_closer,
            (Verdict::Contradictory, Verdict::Correct) => {
                is_closer && self.is_reversed && self.passage.claims.len() == 1 && self.confidence > other.confidence
            }
            (Verdict::Correct | Verdict::Misconception | Verdict::Contradictory, Verdict::Partial)
            | (Verdict::Correct, Verdict::Misconception)
            | (Verdict::Misconception, Verdict::Correct) => is_closer,
            _ => false,
        }
    }
}
