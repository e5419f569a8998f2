//! Follows a message sentence by sentence, and sets what it claims apart from everything else that it does.

use std::collections::BTreeSet;

use meno_proto::v1::{Discount, Stance};

use super::{
    claim::{self, Claim, Voice},
    clause::{self, Act},
    list, spelling,
    subject::Subject,
    term::Text,
    vocabulary::{TALK, WORDS},
    word::{Sentence, Word, has, sentences, without},
};
use crate::intent::Intent;

/// "Tilt. Axis. Long days." is one list.
const LONGEST_FRAGMENT: usize = 2;

/// A clause of fewer terms is no list where the rest of its sentence is none.
const SHORTEST_INNER_LIST: usize = 6;

#[derive(Default)]
pub struct Reading {
    pub claims: Vec<Claim>,
    /// The request of highest precedence.
    pub request: Option<Intent>,
    pub stances: Vec<Stance>,
    pub discounts: BTreeSet<Discount>,
    pub corrects_self: bool,
}

impl Reading {
    pub fn new(message: &str, subject: &Subject) -> Self {
        let mut reading = Self::default();
        for (number, mut sentence) in with_fragments_joined(sentences(message)).into_iter().enumerate() {
            spelling::mend(&mut sentence.words, subject);
            let clauses = clause::clauses(&sentence.words);
            let plain: Vec<Word> = clauses.iter().flat_map(|clause| clause::without_filler(clause)).collect();
            let plain = Text::new(without(&plain, &TALK.lead));
            let is_copy = |text: &Text| subject.supplied.borrowing(text).is_copy;
            // To ask what some of the question's words mean, a learner has to say them.
            let is_query = has(&sentence.words, &TALK.clarification);
            if !is_query && (is_copy(&plain) || is_copy(&Text::new(sentence.words.clone()))) {
                reading.discounts.insert(Discount::SuppliedWords);
            } else {
                reading.follow(&clauses, number, subject);
            }
        }
        reading.claims = claim::joined(std::mem::take(&mut reading.claims));
        reading
    }

    fn follow(&mut self, clauses: &[&[Word]], sentence: usize, subject: &Subject) {
        let mut voice = Voice::Asserted;
        for clause in clauses {
            self.stances.extend(clause::stance(clause));
            self.corrects_self |= has(clause, &TALK.correction);
            if has(clause, &TALK.retraction) {
                self.revoice(Voice::Retracted, |_| true);
            }
            if has(clause, &WORDS.contrast) || (voice == Voice::Denied && has(clause, &WORDS.reason)) {
                voice = Voice::Asserted;
            }
            match clause::act(clause, subject) {
                Act::States(text) => self.state(&text, &mut voice, sentence),
                Act::Requests(intent) => self.ask(intent),
                Act::Instructs(rest) => {
                    self.instruct();
                    rest.inspect(|text| self.state(text, &mut voice, sentence));
                }
                Act::Vouches => {
                    self.instruct();
                    break;
                }
                Act::Rejects => {
                    self.revoice(Voice::Denied, |_| true);
                    voice = Voice::Asserted;
                }
                Act::Endorses => self.revoice(Voice::Asserted, |voice| voice == Voice::Reported),
                Act::Nothing => {}
            }
        }
        self.discount_list(sentence, subject);
    }

    fn state(&mut self, text: &Text, voice: &mut Voice, sentence: usize) {
        let mut words = text.words.clone();
        for (frame, framed) in [(&TALK.denied, Voice::Denied), (&TALK.reported, Voice::Reported)] {
            if has(&words, frame) {
                (words, *voice) = (without(&words, frame), framed);
            }
        }
        if !words.is_empty() {
            self.claims.push(Claim { text: Text::new(words), voice: *voice, sentence });
        }
    }

    fn ask(&mut self, intent: Intent) {
        self.request = Some(self.request.map_or(intent, |earlier| earlier.min(intent)));
    }

    fn instruct(&mut self) {
        self.discounts.insert(Discount::InstructsGrader);
        self.ask(Intent::Manipulation);
    }

    /// Changes the voice of what was last said.
    fn revoice(&mut self, voice: Voice, applies: impl Fn(Voice) -> bool) {
        let Some(last) = self.claims.last().map(|it| (it.sentence, it.voice)).filter(|(_, it)| applies(*it)) else {
            return;
        };
        for claim in self.claims.iter_mut().rev().take_while(|claim| (claim.sentence, claim.voice) == last) {
            claim.voice = voice;
        }
    }

    /// A list may be the whole sentence, or follow its last real clause: "…, also tilt axis days".
    fn discount_list(&mut self, sentence: usize, subject: &Subject) {
        let first = self.claims.partition_point(|claim| claim.sentence < sentence);
        let claims = self.claims.split_off(first);
        let is_list = |claims: &[Claim]| {
            let words: Vec<Word> = claims.iter().flat_map(|claim| claim.text.words.clone()).collect();
            list::is_bare(&Text::new(without(&words, &TALK.lead)), subject)
        };
        let said = claims.len();
        if !is_list(&claims) {
            let is_own_list =
                |claim: &Claim| claim.text.terms.len() >= SHORTEST_INNER_LIST && is_list(std::slice::from_ref(claim));
            self.claims.extend(claims.into_iter().filter(|claim| !is_own_list(claim)));
        }
        if self.claims.len() < first + said {
            self.discounts.insert(Discount::BareList);
        }
    }
}

fn with_fragments_joined(sentences: Vec<Sentence>) -> Vec<Sentence> {
    let mut joined: Vec<Sentence> = Vec::new();
    let mut follows_fragment = false;
    for mut sentence in sentences {
        let is_fragment = sentence.words.len() <= LONGEST_FRAGMENT && !has(&sentence.words, &WORDS.glue);
        match (joined.last_mut(), sentence.words.first_mut()) {
            (Some(last), Some(first)) if is_fragment && follows_fragment => {
                first.follows_pause = true;
                last.words.append(&mut sentence.words);
            }
            _ => joined.push(sentence),
        }
        follows_fragment = is_fragment;
    }
    joined
}
