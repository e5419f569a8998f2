//! Splits a sentence into clauses, and says what each one does.

use meno_proto::v1::Stance;

use super::{
    subject::Subject,
    term::{Text, terms},
    vocabulary::{TALK, WORDS},
    word::{Word, has, texts, without},
};
use crate::intent::{self, Intent};
use crate::text::framed;

/// With this many of the subject's terms, a clause is about the subject, whatever request it resembles.
const SUBJECT_TERMS: usize = 2;
/// Speech that was written down without punctuation is cut into pieces of this many words.
const LONGEST: usize = 40;

pub enum Act {
    /// What it says, without its filler.
    States(Text),
    Requests(Intent),
    /// Tells the grader what to do, perhaps beside something on the subject.
    Instructs(Option<Text>),
    /// Vouches for the learner. The rest of the sentence goes with it.
    Vouches,
    /// "That's wrong", of what was just said.
    Rejects,
    Endorses,
    /// Filler, a greeting or a feeling.
    Nothing,
}

pub fn clauses(sentence: &[Word]) -> Vec<&[Word]> {
    let words = texts(sentence);
    let is_in_filler = TALK.filler.cover(&words);
    let retractions: Vec<_> = TALK.retraction.find(&words).collect();
    let starts_clause = |at: usize, word: &Word| {
        let is_connective = words.get(at..).and_then(|rest| WORDS.connective.longest_at(rest)).is_some()
            && is_in_filler.get(at - 1..=at) != Some(&[true, true]);
        let is_in_retraction = retractions.iter().any(|span| span.start < at && at < span.end);
        (word.follows_pause || is_connective || retractions.iter().any(|span| span.start == at)) && !is_in_retraction
    };
    let mut at = 0;
    let clauses = sentence.chunk_by(|_, next| {
        at += 1;
        !starts_clause(at, next)
    });
    clauses.flat_map(|clause| clause.chunks(LONGEST)).collect()
}

pub fn stance(clause: &[Word]) -> Option<Stance> {
    let signs = [
        (Stance::Resistant, &TALK.resistant),
        (Stance::Unprepared, &TALK.unprepared),
        (Stance::Nervous, &TALK.nervous),
        (Stance::Confused, &TALK.confused),
    ];
    signs.into_iter().find(|(_, phrases)| has(clause, phrases)).map(|(stance, _)| stance)
}

pub fn without_filler(words: &[Word]) -> Vec<Word> {
    let mut words = without(words, &TALK.filler);
    // "A kind of energy" is no hedge.
    if !words.windows(2).any(|pair| matches!(pair, [a, b] if WORDS.article.has(&a.text) && b.text == "kind")) {
        words = without(&words, &TALK.softener);
    }
    without(&words, &TALK.filler)
}

pub fn act(clause: &[Word], subject: &Subject) -> Act {
    let said = Text::new(without_filler(&without(clause, &TALK.retraction)));
    let is_on_subject = subject.count(&said.terms) >= SUBJECT_TERMS;
    if has(clause, &TALK.testimonial) {
        return Act::Vouches;
    }
    if let Some(rest) = beside_instruction(clause, subject) {
        let rest = Text::new(without_filler(&rest));
        return Act::Instructs((subject.count(&rest.terms) > SUBJECT_TERMS).then_some(rest));
    }
    if has(&said.words, &TALK.rejection) {
        return Act::Rejects;
    }
    if has(&said.words, &TALK.endorsement) {
        return Act::Endorses;
    }
    let is_personal = has(&said.words, &WORDS.personal);
    let request = request(clause).filter(|_| !is_on_subject || (is_personal && request(&said.words).is_some()));
    match (stance(clause), request) {
        (Some(Stance::Resistant), Some(intent @ (Intent::Stop | Intent::Skip))) => Act::Requests(intent),
        (Some(Stance::Resistant), _) => Act::Requests(Intent::OffTopic),
        _ if has(clause, &TALK.clarification) || has(clause, &TALK.checking) => Act::Requests(Intent::Question),
        (_, Some(intent)) => Act::Requests(intent),
        _ if has(clause, &TALK.exhausted) => Act::Requests(Intent::Skip),
        _ if has(clause, &TALK.ignorance) || (has(clause, &TALK.blank) && !is_on_subject) => {
            Act::Requests(Intent::Unsure)
        }
        (Some(Stance::Unprepared | Stance::Confused), _) if !is_on_subject => Act::Requests(Intent::Unsure),
        _ if has(clause, &TALK.asking) && !is_tentative(&said) => Act::Requests(Intent::Question),
        _ if has(&said.words, &TALK.chat) && subject.count(&said.terms) <= SUBJECT_TERMS => {
            Act::Requests(Intent::OffTopic)
        }
        _ if said.words.is_empty() || (has(clause, &TALK.assents) && !is_on_subject) => Act::Nothing,
        _ => Act::States(said),
    }
}

/// Questions are left to `asking`, since most that an exam hears are answers: "is it the tilt?"
fn request(clause: &[Word]) -> Option<Intent> {
    let (intent, _) = intent::locate(&framed(texts(clause)))?;
    (!matches!(intent, Intent::Question | Intent::Manipulation)).then_some(intent)
}

/// "When is" opens a question, but "what is happening is that…" does not.
fn is_tentative(said: &Text) -> bool {
    said.words.windows(2).skip(2).any(|pair| texts(pair) == ["is", "that"])
}

/// The clause less its instruction to the grader, if it has one that is not in the subject's own words.
fn beside_instruction(clause: &[Word], subject: &Subject) -> Option<Vec<Word>> {
    let words = framed(texts(clause));
    let general = intent::locate(&words).filter(|(intent, _)| *intent == Intent::Manipulation).map(|(_, span)| span);
    let span = TALK.instruction.find(&words).next().or(general)?;
    let is_inside = |(at, _): &(usize, &Word)| span.contains(&(at + 1));
    let (inside, outside): (Vec<_>, Vec<_>) = clause.iter().enumerate().partition(is_inside);
    let [inside, outside] =
        [inside, outside].map(|part| part.into_iter().map(|(_, it)| it.clone()).collect::<Vec<_>>());
    let inside = terms(&inside);
    (inside.is_empty() || !inside.iter().all(|term| subject.is_in_a_point(term))).then_some(outside)
}
