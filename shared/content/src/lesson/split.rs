//! Cuts a long section into pieces of about equal length, where a reader would pause.

use std::rc::Rc;

use super::draft::Piece;
use super::limits::MAX_CHUNK_CHARS;
use super::outline::{Entry, Seam, Section};
use crate::markdown::{Kind, Passage};
use crate::text::{count_words, pattern};

// What a cut costs, in the same unit as a piece that misses its length by one percent.
const BEFORE_A_BACK_REFERENCE: usize = 20;
const BETWEEN_CODE_AND_ITS_EXPLANATION: usize = 30;
const BEFORE_AN_ILLUSTRATION: usize = 90;
const BETWEEN_TEXT_AND_ITS_QUESTIONS: usize = 175;
const WITHIN_A_THOUGHT: usize = 100_000;

pattern!(BACK_REFERENCE = r"^(?:This|These|That|Those|It|They|However|Instead|Here|Then|So|But|For example)\b");

struct Measured {
    words: usize,
    chars: usize,
    /// Of cutting just after it.
    cut_cost: usize,
}

pub fn pieces(section: Section, chunk_words: usize) -> Vec<Piece> {
    let measured = measure(&section.entries);
    let mut words_left: usize = measured.iter().map(|passage| passage.words).sum();
    let (mut rest, mut entries) = (measured.as_slice(), section.entries.into_iter());
    let (mut seam, mut divider) = (section.seam, section.divider);
    let mut pieces = Vec::new();
    while !rest.is_empty() {
        let pieces_left = ((words_left + chunk_words / 2) / chunk_words).max(1);
        let length = best_length(rest, (words_left / pieces_left).max(1));
        let (taken, others) = rest.split_at_checked(length).unwrap_or((rest, &[]));
        words_left -= taken.iter().map(|passage| passage.words).sum::<usize>();
        rest = others;
        pieces.push(Piece::new(
            Rc::clone(&section.topic),
            seam,
            divider.take(),
            entries.by_ref().take(length).collect(),
        ));
        seam = Seam::Paragraph;
    }
    pieces
}

/// How many passages the next piece takes: at least one.
fn best_length(passages: &[Measured], goal_words: usize) -> usize {
    let (mut words, mut chars) = (0, 0);
    let (mut best, mut least_cost) = (1, usize::MAX);
    for (length, passage) in (1..).zip(passages) {
        words += passage.words;
        chars += passage.chars;
        if chars > MAX_CHUNK_CHARS {
            // A block that is too long whatever is done may as well keep its lead-in.
            let keeps_lead_in = passage.chars > MAX_CHUNK_CHARS && least_cost >= WITHIN_A_THOUGHT;
            return if keeps_lead_in { length } else { best };
        }
        let cost = words.abs_diff(goal_words) * 100 / goal_words + passage.cut_cost;
        if cost <= least_cost {
            (best, least_cost) = (length, cost);
        }
    }
    best
}

fn measure(entries: &[Entry]) -> Vec<Measured> {
    let last_question = entries.iter().rposition(|entry| !entry.questions.is_empty());
    let measured = entries.iter().enumerate().map(|(index, Entry { passage, questions })| {
        let awaits_questions = questions.is_empty() && last_question.is_some_and(|last| index < last);
        let pause = entries.get(index + 1).map_or(0, |next| cut_cost(passage, &next.passage));
        Measured {
            words: count_words(&passage.prose),
            chars: passage.markdown.chars().count() + "\n\n".len(),
            cut_cost: pause + if awaits_questions { BETWEEN_TEXT_AND_ITS_QUESTIONS } else { 0 },
        }
    });
    measured.collect()
}

fn cut_cost(before: &Passage, after: &Passage) -> usize {
    use Kind::{Caption, Code, Figure, Label, Paragraph, Table};
    let is_unfinished = before.prose.ends_with(|c: char| c.is_alphanumeric() || c == ',');
    match (before.kind, after.kind) {
        (Label, _) | (Caption, Table | Code) | (Code | Figure | Table, Caption) => WITHIN_A_THOUGHT,
        (Paragraph, _) if before.prose.ends_with([':', '：']) => WITHIN_A_THOUGHT,
        (_, Paragraph) if before.kind != Paragraph && after.markdown.starts_with(char::is_lowercase) => {
            WITHIN_A_THOUGHT
        }
        (Code, Paragraph) => BETWEEN_CODE_AND_ITS_EXPLANATION,
        (_, Paragraph) if BACK_REFERENCE.is_match(&after.prose) => BEFORE_A_BACK_REFERENCE,
        (_, Paragraph) => 0,
        (Paragraph, _) if is_unfinished => WITHIN_A_THOUGHT,
        _ => BEFORE_AN_ILLUSTRATION,
    }
}
