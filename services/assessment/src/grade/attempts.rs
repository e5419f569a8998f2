//! What a lesson or a problem set earned: for each item, the first right answer sets the score.

use std::collections::HashMap;

use meno_proto::v1::answer_key::Kind;
use meno_proto::v1::{
    Adjustment, Assessment, ItemBasis, ItemResult, MisconceptionResult, Mode, OpenPrompt, PromptKind, QuestionBasis,
    Resolution, TeachBack, Verdict,
};
use prost::Message;

use super::adjustments::{Ruling, on_question};
use super::transcript::disputed;
use super::{Grade, Transcript, Turn, basis, clip, real, settle, words};

const MAX_QUOTE_BYTES: usize = 400;
const MAX_ANSWER_BYTES: usize = 80;
const MAX_QUESTION_BYTES: usize = 300;
const GUESS_A_VALUE: f64 = 0.05;
pub(super) const GUESS_IN_WORDS: f64 = 0.1;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Outcome {
    Solved {
        misses: u32,
    },
    Missed,
    Skipped,
    Unfinished,
    /// It rested on a question that was voided.
    Void,
}

/// All that was asked and said about one item.
#[derive(Default)]
struct Work<'a> {
    prompts: Vec<&'a OpenPrompt>,
    turns: Vec<&'a Turn>,
}

pub fn grade(transcript: &Transcript, adjustments: Vec<Adjustment>) -> Grade {
    let mut by_item: HashMap<&str, Work> = HashMap::new();
    for open in &transcript.prompts {
        by_item.entry(&open.item_id).or_default().prompts.push(open);
    }
    for turn in &transcript.turns {
        by_item.entry(&turn.item_id).or_default().turns.push(turn);
    }
    let keys: Vec<_> =
        transcript.prompts.iter().filter_map(|open| open.key.as_ref()).map(Message::encode_to_vec).collect();
    let mut basis = basis(&keys, transcript.turns.iter().map(|turn| &turn.judgement.model));
    let mut assessment = Assessment { confidence: 1.0, ..transcript.blank() };

    let mut outcomes = Vec::new();
    for (item_id, &weight) in transcript.item_ids.iter().zip(&transcript.scoring.item_weights) {
        let work = by_item.remove(item_id.as_str()).unwrap_or_default();
        let outcome = work.outcome(|question_id| on_question(&adjustments, item_id, question_id));
        let earned_score = match outcome {
            Outcome::Solved { misses } => transcript.scoring.attempt_scores.get(misses as usize).copied().or(Some(0.0)),
            Outcome::Missed | Outcome::Skipped | Outcome::Unfinished => Some(0.0),
            Outcome::Void => None,
        };
        assessment.items.push(ItemResult { item_id: item_id.clone(), weight, earned_score, ..work.result() });
        assessment.misconceptions.extend(work.named_errors(outcome));
        basis.items.push(work.basis(outcome));
        outcomes.push(outcome);
    }
    assessment.summary = summary(transcript, &outcomes);
    assessment.adjustments = adjustments;
    Grade { assessment: settle(assessment), basis }
}

impl Work<'_> {
    fn outcome(&self, ruling_on: impl Fn(&str) -> Option<Ruling>) -> Outcome {
        let is_step =
            |id: &str| self.prompts.iter().any(|open| open.question_id == id && kind(open) == PromptKind::Step);
        let (mut misses, mut voided, mut won_a_voided_one) = (0, false, false);
        for turn in self.turns.iter().filter(|turn| !turn.teach_back) {
            let solves = turn.resolution == Resolution::Solved;
            match ruling_on(&turn.question_id) {
                // A step is only a way to the problem's answer, so either ruling forgives its misses.
                Some(_) if is_step(&turn.question_id) && !solves => {}
                Some(_) if is_step(&turn.question_id) => return Outcome::Solved { misses },
                Some(Ruling::Void) => (voided, won_a_voided_one) = (true, won_a_voided_one || solves),
                Some(Ruling::Credit) => return Outcome::Solved { misses },
                None if solves => return Outcome::Solved { misses },
                None => misses += turn.misses,
            }
        }
        let ended_as = |resolution| self.turns.iter().any(|turn| turn.resolution == resolution);
        match self.prompts.last().and_then(|open| ruling_on(&open.question_id).filter(|_| !is_step(&open.question_id)))
        {
            Some(Ruling::Credit) => Outcome::Solved { misses },
            Some(Ruling::Void) if misses == 0 => Outcome::Void,
            _ if won_a_voided_one || (voided && misses == 0) => Outcome::Void,
            _ if ended_as(Resolution::Revealed) => Outcome::Missed,
            _ if ended_as(Resolution::Skipped) => Outcome::Skipped,
            _ => Outcome::Unfinished,
        }
    }

    /// Only answers, skips and teach-backs are quoted.
    fn result(&self) -> ItemResult {
        let bears = |turn: &&&Turn| turn.is_answer() || turn.teach_back || turn.resolution != Resolution::Unspecified;
        let quoted = self.turns.iter().filter(bears);
        let teach_back = match self.turns.iter().find(|turn| turn.teach_back) {
            Some(turn) if turn.is_right() => TeachBack::Confirmed,
            Some(_) => TeachBack::Unconfirmed,
            None => TeachBack::Unspecified,
        };
        ItemResult {
            evidence: quoted.filter_map(|turn| turn.evidence(clip(turn.text.trim(), MAX_QUOTE_BYTES))).collect(),
            teach_back: teach_back.into(),
            disputed_question_ids: disputed(self.turns.iter().copied()),
            ..ItemResult::default()
        }
    }

    fn named_errors(&self, outcome: Outcome) -> Vec<MisconceptionResult> {
        let mut errors: Vec<MisconceptionResult> = Vec::new();
        for turn in self.turns.iter().filter(|turn| turn.is_answer() && !turn.judgement.misconception_id.is_empty()) {
            if errors.iter().all(|error| error.misconception_id != turn.judgement.misconception_id) {
                errors.push(MisconceptionResult {
                    item_id: turn.item_id.clone(),
                    misconception_id: turn.judgement.misconception_id.clone(),
                    corrected: matches!(outcome, Outcome::Solved { .. }),
                    evidence: turn.evidence(clip(turn.text.trim(), MAX_QUOTE_BYTES)),
                    ..MisconceptionResult::default()
                });
            }
        }
        errors
    }

    fn basis(&self, outcome: Outcome) -> ItemBasis {
        let mut questions: Vec<QuestionBasis> = Vec::new();
        for open in self.prompts.iter().filter(|open| kind(open) != PromptKind::TeachBack) {
            if questions.iter().all(|question| question.question_id != open.question_id) {
                questions.push(self.question(open));
            }
        }
        let tried = self.turns.iter().any(|turn| turn.misses > 0 || turn.resolution != Resolution::Unspecified);
        let first = self.prompts.first();
        ItemBasis {
            skills: first.map(|open| open.skills.clone()).unwrap_or_default(),
            guess_rate: first.map_or(0.0, |open| guess_rate(open)),
            reached: first.is_some(),
            right_first_time: (tried && outcome != Outcome::Void).then_some(outcome == Outcome::Solved { misses: 0 }),
            questions,
        }
    }

    fn question(&self, open: &OpenPrompt) -> QuestionBasis {
        let answers = self.turns.iter().filter(|turn| turn.question_id == open.question_id && turn.is_answer());
        let wrong = answers.filter(|turn| !matches!(turn.judgement.verdict(), Verdict::Correct | Verdict::Undecided));
        let mut wrong_answers: Vec<String> =
            wrong.map(|turn| clip(&as_counted(turn), MAX_ANSWER_BYTES).into()).collect();
        wrong_answers.sort();
        wrong_answers.dedup();
        QuestionBasis {
            question_id: open.question_id.clone(),
            text: open.prompt.as_ref().map(|shown| clip(&shown.text, MAX_QUESTION_BYTES).into()).unwrap_or_default(),
            key: open.key.clone(),
            wrong_answers,
        }
    }
}

/// What makes two learners' wrong answers the same one.
fn as_counted(turn: &Turn) -> String {
    match &turn.option {
        Some(option) => option.clone(),
        // The value of an answer in the wrong form is the right one.
        None if turn.judgement.value.is_empty() || turn.judgement.verdict() == Verdict::WrongForm => {
            turn.text.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
        }
        None => turn.judgement.value.clone(),
    }
}

fn kind(open: &OpenPrompt) -> PromptKind {
    open.prompt.as_ref().map(meno_proto::v1::Prompt::kind).unwrap_or_default()
}

fn guess_rate(open: &OpenPrompt) -> f64 {
    match open.key.as_ref().and_then(|key| key.kind.as_ref()) {
        Some(Kind::Choice(key)) => 1.0 / real(key.options.len().max(2)),
        Some(Kind::Numeric(_) | Kind::Expression(_)) => GUESS_A_VALUE,
        Some(Kind::Concept(_)) | None => GUESS_IN_WORDS,
    }
}

fn summary(transcript: &Transcript, outcomes: &[Outcome]) -> String {
    let count = |wanted: fn(Outcome) -> bool| outcomes.iter().filter(|outcome| wanted(**outcome)).count();
    let tallies = [
        ("first_time", count(|outcome| outcome == Outcome::Solved { misses: 0 })),
        ("after_a_miss", count(|outcome| matches!(outcome, Outcome::Solved { misses: 1.. }))),
        ("missed", count(|outcome| outcome == Outcome::Missed)),
        ("skipped", count(|outcome| outcome == Outcome::Skipped)),
        ("unfinished", count(|outcome| outcome == Outcome::Unfinished)),
        ("not_counted", count(|outcome| outcome == Outcome::Void)),
    ];
    let nouns = if transcript.session.mode() == Mode::Practice { ("problem", "problems") } else { ("part", "parts") };
    words::summary(nouns, &tallies, transcript.end_reason)
}
