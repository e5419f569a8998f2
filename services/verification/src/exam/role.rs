//! Checks who is said to do what. The models see the right words in "newcomers gain and tenants lose", and no more.

use super::{
    Exam,
    claim::Voice,
    overlap::is_passive,
    passage::Passage,
    subject::Point,
    term::{Term, Text, share_among, terms},
    vocabulary::WORDS,
    word::{Word, has},
};

/// A clause is about a point's subject if it has this much of it.
const SAME_SUBJECT: f32 = 0.5;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Casting {
    /// Nothing shows it to be wrong.
    Sound,
    /// The predicate is given to another subject, or its opposite to this one.
    Doubtful,
    /// Both.
    Exchanged,
}

#[derive(PartialEq)]
enum Part {
    Right,
    OtherSubject,
    OppositePredicate,
}

struct Roles {
    subject: Vec<Term>,
    /// The verb, or what follows "is".
    predicate: Term,
}

pub fn casting(exam: &Exam, passage: &Passage, point: &Point) -> Casting {
    let Some(roles) = Roles::of(&point.text.words) else { return Casting::Sound };
    let others: Vec<Roles> = exam.subject.points.iter().filter_map(|it| Roles::of(&it.text.words)).collect();
    let claims = exam.reading.claims.iter().enumerate().filter(|(_, claim)| claim.voice == Voice::Asserted);
    let parts: Vec<(usize, Part)> =
        claims.filter_map(|(at, claim)| Some((at, roles.part(&claim.text, &point.text, &others)?))).collect();
    let inside: Vec<&Part> = parts.iter().filter(|(at, _)| passage.claims.contains(at)).map(|(_, it)| it).collect();
    let is_said = |wanted: Part| parts.iter().any(|(_, part)| *part == wanted);
    match () {
        () if inside.is_empty() || inside.contains(&&Part::Right) => Casting::Sound,
        () if is_said(Part::OtherSubject) && is_said(Part::OppositePredicate) => Casting::Exchanged,
        () => Casting::Doubtful,
    }
}

impl Roles {
    fn of(words: &[Word]) -> Option<Self> {
        let says_something = |word: &Word| !WORDS.empty.has(&word.text);
        let verb = words.iter().skip(1).position(|word| word.is_verb() && says_something(word)).map(|at| at + 1);
        let at = verb.or_else(|| words.iter().position(|word| WORDS.be.has(&word.text)))?;
        let (subject, rest) = words.split_at_checked(at)?;
        let (subject, predicate) = (terms(subject), terms(rest).into_iter().next()?);
        (!subject.is_empty() && !is_passive(words)).then_some(Self { subject, predicate })
    }

    fn part(&self, said: &Text, point: &Text, others: &[Self]) -> Option<Part> {
        if has(&said.words, &WORDS.denial) != has(&point.words, &WORDS.denial) || is_passive(&said.words) {
            return None;
        }
        let split = |is_predicate: &dyn Fn(&Term) -> bool| {
            let at = said.terms.iter().skip(1).position(is_predicate)? + 1;
            Some((said.terms.get(..at)?, said.terms.get(at + 1..)?))
        };
        let is_ours = |subject: &[Term]| share_among(&self.subject, subject) >= SAME_SUBJECT;
        let is_turned = |term: &Term| point.terms.iter().any(|it| *it != self.predicate && it.rules_out(term));
        if let Some((subject, rest)) = split(&|term| *term == self.predicate) {
            // A subject that the rubric never names may be the right one in other words.
            let is_named = others.iter().any(|other| subject.iter().all(|term| other.subject.contains(term)));
            let is_opposite = subject.iter().all(is_turned) && !rest.iter().any(is_turned);
            let is_other = (is_named || is_opposite) && !subject.iter().any(|term| point.terms.contains(term));
            return if is_ours(subject) { Some(Part::Right) } else { is_other.then_some(Part::OtherSubject) };
        }
        // Two turns cancel: "days are shorter in winter".
        let (subject, rest) = split(&|term| term.rules_out(&self.predicate))?;
        let is_cancelled =
            subject.iter().any(|term| !self.subject.contains(term) && is_turned(term)) || rest.iter().any(is_turned);
        (is_ours(subject) && !is_cancelled).then_some(Part::OppositePredicate)
    }
}
