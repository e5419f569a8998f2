//! Warnings about an objective that can be published, but would examine badly.

use super::words::{Stems, is_in, stems, words};
use super::{Reading, settings};
use crate::objective::Objective;
use crate::text::{count_words, pattern, quoted};

const FEWEST_WORDS: usize = 3;
const MOST_WORDS: usize = 35;
/// Fewer words than this after a comma are the end of a list.
const CLAUSE_WORDS: usize = 4;

// Not after an initial or a short abbreviation, such as "Dr." or "e.g.".
pattern!(SENTENCE_BREAK = r"(?:\w{3}|\d)[.!]\s+\p{Lu}|;\s");

/// Words that the proctor may say.
pub struct Supplied {
    line: u32,
    what: &'static str,
    text: String,
}

impl Reading<'_, '_> {
    pub(super) fn supply(&mut self, line: u32, what: &'static str, text: &str) {
        self.supplied.push(Supplied { line, what, text: text.to_owned() });
    }

    /// `lines` are those of the criteria.
    pub(super) fn advise(&mut self, objective: &Objective, lines: &[u32]) {
        if self.reader.diagnostics.has_errors() {
            return;
        }
        self.warn_of_giveaways(objective);
        for (index, (criterion, &line)) in objective.rubric.iter().zip(lines).enumerate() {
            let has_starter = objective.initial_prompts.iter().any(|starter| starter.criterion == Some(index));
            if !has_starter && criterion.prompts.is_empty() {
                let title = quoted(&criterion.title);
                self.warn(line, format!("no prompt asks about {title}, so the proctor will ask from its title"));
            }
        }
        let (allowed, count) = (settings::questions_allowed(&objective.pacing), lines.len());
        if let Some(&line) = lines.get(allowed) {
            let advice = "so some may not be assessed; divide the objective, or raise the limits in pacing";
            self.warn(line, format!("there are {count} criteria and turns for {allowed} questions, {advice}"));
        }
    }

    fn warn_of_giveaways(&mut self, objective: &Objective) {
        let expectations = objective.rubric.iter().flat_map(|criterion| &criterion.expectations);
        let expectations: Vec<_> = expectations.map(|one| (&one.text, stems(&one.text))).collect();
        for Supplied { line, what, text } in std::mem::take(&mut self.supplied) {
            let (said, leaves_a_gap) = (stems(&text), leaves_a_gap(&text));
            if let Some((given, _)) = expectations.iter().find(|(_, idea)| gives_away(&said, idea, leaves_a_gap)) {
                let why = "words that the proctor supplies earn nothing";
                self.warn(line, format!("this {what} seems to give away {}, and {why}", quoted(given)));
            }
        }
    }
}

/// "Who led the march?" may have every word of its answer but the one that matters.
fn leaves_a_gap(text: &str) -> bool {
    text.split(['.', ',', ':']).any(|part| words(part).first().is_some_and(|word| is_in("asking", word)))
}

fn gives_away(said: &Stems, idea: &Stems, leaves_a_gap: bool) -> bool {
    let shared = idea.intersection(said).count();
    shared >= 2 && (shared == idea.len() || (!leaves_a_gap && shared * 5 >= idea.len() * 4))
}

/// What is wrong with it, as the end of a sentence.
pub fn flaw_in_expectation(text: &str) -> Option<&'static str> {
    if !is_statement(text) {
        Some("is not a statement: write what a learner who understands would say, as a full sentence")
    } else if has_several_ideas(text) {
        Some("seems to hold several ideas: give each its own expectation, so that each can earn credit")
    } else {
        None
    }
}

fn is_statement(text: &str) -> bool {
    let words = words(text);
    let opening: Vec<_> = words.iter().map(String::as_str).skip_while(|&word| word == "the").collect();
    let is_about_a_learner = match opening.as_slice() {
        [first, second, ..] if is_in("learner", first) => is_in("assessing", second),
        [first, second, ..] if words.first().is_some_and(|word| is_in("assessing", word)) => {
            is_in("assessing", first) && (is_in("object", second) || is_in("assessing", second))
        }
        _ => false,
    };
    !text.ends_with('?') && !is_about_a_learner && (count_words(text) >= FEWEST_WORDS || text.contains(['=', '<', '>']))
}

fn has_several_ideas(text: &str) -> bool {
    let parts: Vec<_> = text.split(", ").map(words).collect();
    let joins_clauses = parts.iter().zip(parts.iter().skip(1)).any(|(earlier, later)| {
        let is_joined = later.first().is_some_and(|word| is_in("joining", word));
        is_joined && earlier.len() >= CLAUSE_WORDS && later.len() > CLAUSE_WORDS
    });
    joins_clauses || SENTENCE_BREAK.is_match(text) || count_words(text) > MOST_WORDS
}
