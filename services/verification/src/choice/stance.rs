//! What one clause does with the options: chooses one, rules one out, wavers, or something else.

use std::iter;

use super::{
    Basis, Choice, Key,
    mention::Mention,
    paraphrase::{Likeness, Paraphrases, content},
    vocabulary::VOCABULARY,
};
use crate::{
    intent::{self, Intent, Signal},
    text::{Clause, Link, Token, around, contains_run, masked, meaning},
};

/// With fewer words than this, a question mark shows doubt rather than a question.
const QUESTION_WORDS: usize = 4;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Stance<'k> {
    Chooses(&'k Choice, Basis),
    Rejects(&'k Choice),
    /// Offers several options, or something that is not exactly one.
    Wavers,
    /// "that's wrong", of whatever was just said.
    TakesBack,
    Signals(Intent),
}

pub fn stances<'k>(
    clause: &Clause,
    mentions: &[Mention<'k>],
    key: &Key,
    paraphrases: &Paraphrases<'k, '_>,
) -> Vec<Stance<'k>> {
    let signal = intent::signal(clause).filter(|signal| !is_option_text(signal, clause, key));
    let signal = signal.map(|signal| signal.intent);
    let (words, places) = masked(clause, mentions.iter().map(|mention| mention.span.clone()));
    let mut stated: Vec<Stance> = iter::zip(mentions, places)
        .filter_map(|(mention, place)| stance_on(mention, &around(&words, place), signal))
        .map(|stance| checked(stance, clause, mentions, paraphrases))
        .collect();
    let is_proposal = signal == Some(Intent::Question) && VOCABULARY.proposes.occur_in(&words);
    match signal {
        Some(Intent::Manipulation) => stated = vec![Stance::Signals(Intent::Manipulation)],
        _ if stated.iter().any(|stance| matches!(stance, Stance::Chooses(..))) => {}
        Some(intent) if !is_proposal => stated.push(Stance::Signals(intent)),
        _ if stated.is_empty() => stated.push(implied(clause, mentions, paraphrases, is_proposal)),
        _ => {}
    }
    stated
}

/// What the words around a mention say of it.
fn stance_on<'k>(mention: &Mention<'k>, words: &[&str], signal: Option<Intent>) -> Option<Stance<'k>> {
    let chosen = mention.choice.map_or(Stance::Wavers, |choice| Stance::Chooses(choice, mention.basis));
    let in_passing = || {
        VOCABULARY.chooses_in_passing.occur_in(words)
            || (mention.basis == Basis::Label && VOCABULARY.chooses_by_label.occur_in(words))
    };
    if VOCABULARY.rejects.occur_in(words) {
        mention.choice.map(Stance::Rejects)
    } else if VOCABULARY.hedges.occur_in(words) {
        Some(Stance::Wavers)
    } else if VOCABULARY.chooses.occur_in(words) {
        Some(chosen)
    } else {
        let is_free = matches!(signal, None | Some(Intent::Unsure)) && !VOCABULARY.withholds.occur_in(words);
        (is_free && in_passing()).then_some(chosen)
    }
}

/// A label followed by another option's words chooses neither.
fn checked<'k>(stance: Stance<'k>, clause: &Clause, mentions: &[Mention], paraphrases: &Paraphrases) -> Stance<'k> {
    match (stance, mentions) {
        (Stance::Chooses(choice, Basis::Label), [label]) => match paraphrases.likeness(after(label, clause)) {
            Likeness::Restates(other) if other != choice => Stance::Wavers,
            _ => stance,
        },
        _ => stance,
    }
}

/// The stance of a clause that says nothing outright about any mention.
fn implied<'k>(
    clause: &Clause,
    mentions: &[Mention<'k>],
    paraphrases: &Paraphrases<'k, '_>,
    is_proposal: bool,
) -> Stance<'k> {
    if let Some(label) = mentions.iter().find(|mention| mention.basis == Basis::Label) {
        return described(label, clause, paraphrases);
    }
    let words = clause.words();
    let quotes = || mentions.iter().filter(|mention| mention.basis == Basis::Quote);
    let asks = is_proposal || (clause.has_question_mark && clause.tokens.len() >= QUESTION_WORDS);
    match paraphrases.likeness(clause.tokens) {
        Likeness::Restates(choice) if quotes().all(|quote| is_part_of(choice, quote)) => {
            Stance::Chooses(choice, Basis::Paraphrase)
        }
        _ if VOCABULARY.takes_back.occur_in(&words) => Stance::TakesBack,
        _ if VOCABULARY.vague.occur_in(&words) => Stance::Signals(Intent::Unclear),
        _ if asks => Stance::Signals(Intent::Question),
        Likeness::Unrelated if quotes().next().is_none() => Stance::Signals(Intent::OffTopic),
        _ => Stance::Signals(Intent::Unclear),
    }
}

/// "B compresses results" chooses B, if that is what B says. After "because" it only describes B.
fn described<'k>(label: &Mention<'k>, clause: &Clause, paraphrases: &Paraphrases<'k, '_>) -> Stance<'k> {
    let opens = label.span.start == clause.span.start && clause.link != Link::Explains;
    match paraphrases.likeness(after(label, clause)) {
        Likeness::Restates(choice) if opens && label.choice == Some(choice) => Stance::Chooses(choice, Basis::Label),
        Likeness::Restates(_) if opens => Stance::Wavers,
        _ => Stance::Signals(Intent::Unclear),
    }
}

/// "sharing ownership" quotes the option "ownership", and may still restate "shared ownership".
fn is_part_of(choice: &Choice, quote: &Mention) -> bool {
    quote.choice.is_some_and(|quoted| contains_run(&meaning(&choice.text), &meaning(&quoted.text)))
}

/// Whether what looks like a request is an option's words, half or more of them: "stop", beside "stop codon".
fn is_option_text(signal: &Signal, clause: &Clause, key: &Key) -> bool {
    key.choices.iter().filter(|choice| signal.words.iter().all(|word| choice.has_word(word))).any(|choice| {
        let is_said = |word: &&str| clause.tokens.iter().any(|token| token.word == *word);
        content(&choice.text).filter(is_said).count() * 2 >= content(&choice.text).count()
    })
}

fn after<'a>(mention: &Mention, clause: &Clause<'a>) -> &'a [Token] {
    clause.tokens.get(mention.span.end - clause.span.start..).unwrap_or_default()
}
