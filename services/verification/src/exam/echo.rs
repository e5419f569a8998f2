//! Picks a few of the learner's words for a follow-up to quote. It never looks at whether they are right.

use super::{
    claim::{Claim, Voice},
    subject::Subject,
    term::terms,
    vocabulary::{TALK, WORDS},
    word::{Word, has, span, without, words},
};

const LENGTH: std::ops::RangeInclusive<usize> = 3..=12;

pub fn echo<'m>(claims: &[Claim], subject: &Subject, message: &'m str) -> Option<&'m str> {
    let own = claims.iter().filter(|claim| {
        claim.voice == Voice::Asserted
            && !subject.supplied.borrowing(&claim.text).is_rewording
            && !has(&claim.text.words, &WORDS.exclusion)
    });
    let phrases = own.filter_map(|claim| {
        let clause = without(&without(&claim.text.words, &TALK.lead), &WORDS.opening);
        let phrase = cuts(&clause).find(|phrase| reads_well(phrase, message))?;
        let on_subject = subject.count(&terms(phrase));
        (on_subject > 0).then_some((on_subject, message.get(span(phrase))?))
    });
    phrases.max_by_key(|(on_subject, _)| *on_subject).map(|(_, phrase)| phrase)
}

/// The clause, and then each shorter start of it that could stand alone.
fn cuts(clause: &[Word]) -> impl Iterator<Item = &[Word]> {
    let is_conditional = has(clause, &WORDS.condition);
    let ends = (1..clause.len()).rev().filter(move |&at| {
        !is_conditional && clause.get(at).is_some_and(|word| word.follows_pause || WORDS.appendix.has(&word.text))
    });
    let starts = ends.filter_map(|end| clause.get(..end));
    std::iter::once(clause).chain(starts.filter(|start| start.last().is_some_and(|last| !last.is_verb())))
}

fn reads_well(phrase: &[Word], message: &str) -> bool {
    let typed = message.get(span(phrase)).unwrap_or_default();
    let is_plain = |c: char| c.is_alphanumeric() || " '’-,".contains(c);
    let dangles = |word: &Word| WORDS.dangling.has(&word.text);
    LENGTH.contains(&typed.split_whitespace().count())
        && typed.chars().all(is_plain)
        // Filler that was left out of the phrase would be inside its quote.
        && words(typed).len() == phrase.len()
        && !has(phrase, &WORDS.profanity)
        && phrase.first().is_some_and(|first| !WORDS.auxiliary.has(&first.text) && !WORDS.personal.has(&first.text) && first.text != "which")
        && phrase.windows(2).any(|pair| matches!(pair, [before, word] if word.is_verb() && before.text != "to"))
        && !phrase.last().is_some_and(dangles)
}
