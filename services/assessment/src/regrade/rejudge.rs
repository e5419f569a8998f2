//! Holds a lesson's or a problem set's recorded answers to the keys of another version.
//!
//! An answer is judged again only against the very question that the learner saw. Wherever that cannot be done, the
//! recorded verdict stands.

use std::collections::HashMap;

use meno_proto::internal::v1::KeyedItem;
use meno_proto::v1::answer_key::Kind;
use meno_proto::v1::{
    AnswerKey, ChoiceKey, ChoiceOption, Intent, Judgement, Method, OpenPrompt, Prompt, PromptKind, Question,
    Resolution, Verdict,
};
use tonic::Status;

use crate::Service;
use crate::grade::{Transcript, Turn};
use crate::peers::Content;

/// What an answer is now held to.
struct Keys<'a> {
    /// The prompt that was open, if the new version has it.
    prompt: Option<&'a OpenPrompt>,
    /// Where that is a step: its problem, and whether it is the last step.
    problem: Option<(&'a OpenPrompt, bool)>,
}

struct Judged {
    judgement: Judgement,
    /// Whether the answer solves its item, and not only a step.
    solves: bool,
}

impl Service {
    pub(super) async fn rejudge(&self, transcript: &mut Transcript, content: &Content) -> Result<(), Status> {
        let items: HashMap<&str, &KeyedItem> =
            content.items.iter().filter_map(|keyed| Some((keyed.item.as_ref()?.item_id.as_str(), keyed))).collect();
        let recorded = &transcript.prompts;
        let renewed: Vec<_> = recorded.iter().map(|open| renew(open, items.get(open.item_id.as_str())?)).collect();
        let asked = || recorded.iter().zip(&renewed);
        if renewed.iter().flatten().any(|open| matches!(key_kind(open), Some(Kind::Concept(_)))) {
            self.judge.prepare().await?;
        }

        for turn in transcript.turns.iter_mut().filter(|turn| turn.is_answer()) {
            let Some((old, new)) = turn.prompts_seen.checked_sub(1).and_then(|index| asked().nth(index)) else {
                continue;
            };
            // A language model read it, and would not be asked again.
            if turn.judgement.method() == Method::LanguageModel && new.as_ref().is_some_and(|new| new.key == old.key) {
                continue;
            }
            let mut keys = Keys { prompt: new.as_ref(), problem: None };
            if kind(old) == PromptKind::Step {
                let problem =
                    asked().find(|(open, _)| open.item_id == old.item_id && kind(open) == PromptKind::Question);
                let Some((_, Some(problem))) = problem else { continue };
                let steps =
                    items.get(old.item_id.as_str()).into_iter().flat_map(|item| &item.prompts).map(|open| open.step);
                keys.problem = Some((problem, new.as_ref().map(|new| new.step) == steps.max()));
            }
            if let Some(judged) = self.judge_again(turn, &transcript.locale, &keys).await? {
                mark(turn, judged);
            }
        }

        for (open, new) in transcript.prompts.iter_mut().zip(renewed) {
            if let Some(new) = new {
                *open = new;
            }
        }
        for (item_id, weight) in transcript.item_ids.iter().zip(&mut transcript.scoring.item_weights) {
            *weight = items.get(item_id.as_str()).map_or(*weight, |item| item.weight);
        }
        transcript.scoring.attempt_scores.clone_from(&content.attempt_scores);
        Ok(())
    }

    async fn judge_again(&self, turn: &Turn, locale: &str, keys: &Keys<'_>) -> Result<Option<Judged>, Status> {
        match (keys.prompt, keys.problem) {
            (None, None) => Ok(None),
            (Some(question), None) => self.hold_to(turn, locale, question, None).await,
            // The step has changed, so all that can be asked is whether this was the problem's own answer.
            (None, Some((problem, _))) => {
                let judged = self.hold_to(turn, locale, problem, None).await?;
                Ok(judged.filter(|judged| judged.solves || turn.resolution == Resolution::Solved))
            }
            (Some(step), Some((problem, is_last))) => {
                let Some(mut judged) = self.hold_to(turn, locale, step, Some(problem)).await? else { return Ok(None) };
                if is_last && !judged.solves && judged.judgement.verdict() == Verdict::Correct {
                    judged.solves = self.hold_to(turn, locale, problem, None).await?.is_some_and(|whole| whole.solves);
                }
                Ok(Some(judged))
            }
        }
    }

    /// `None` where the judge cannot decide. `problem` is what `prompt` is a step of.
    async fn hold_to(
        &self,
        turn: &Turn,
        locale: &str,
        prompt: &OpenPrompt,
        problem: Option<&OpenPrompt>,
    ) -> Result<Option<Judged>, Status> {
        let Some(message) = message(turn, prompt) else { return Ok(None) };
        let response = self.judge.answer(message, locale, prompt, problem).await?;
        let judgement = response.judgement.unwrap_or_default();
        let is_decided = judgement.intent() == Intent::Answer && judgement.verdict() != Verdict::Undecided;
        let solves = judgement.verdict() == Verdict::Correct && (problem.is_none() || response.of_item);
        Ok(is_decided.then_some(Judged { judgement, solves }))
    }
}

/// Options may have been shuffled or reordered, so the one that was chosen is found by its text.
fn message<'a>(turn: &'a Turn, prompt: &'a OpenPrompt) -> Option<&'a str> {
    match (key_kind(prompt), &turn.option) {
        (Some(Kind::Choice(key)), Some(chosen)) => {
            key.options.iter().find(|option| option.text == *chosen).map(|option| option.label.as_str())
        }
        (_, Some(chosen)) => Some(chosen),
        (_, None) => Some(&turn.text),
    }
}

fn mark(turn: &mut Turn, Judged { judgement, solves }: Judged) {
    let was_right = turn.is_right();
    turn.judgement = judgement;
    if turn.is_right() {
        turn.misses = 0;
    } else if was_right {
        turn.misses = 1;
    }
    if solves {
        turn.resolution = Resolution::Solved;
    } else if turn.resolution == Resolution::Solved {
        turn.resolution = Resolution::Revealed;
    }
}

/// The recorded prompt with the new version's key, if that version asks it in the same words.
fn renew(open: &OpenPrompt, item: &KeyedItem) -> Option<OpenPrompt> {
    let text = &open.prompt.as_ref()?.text;
    let same = |other: &&OpenPrompt| {
        other.prompt.as_ref().is_some_and(|shown| shown.text == *text) && kind(other) == kind(open)
    };
    if let Some(new) = item.prompts.iter().filter(same).min_by_key(|new| new.question_id != open.question_id) {
        return Some(OpenPrompt { question_id: open.question_id.clone(), ..new.clone() });
    }
    // A chunk can have several questions in the same words, such as "Which is true?", so the options decide.
    let options = &open.prompt.as_ref()?.options;
    let shared = |question: &Question| {
        options.iter().filter(|one| [&question.right, &question.wrong].contains(&&one.text)).count()
    };
    let candidates = item.questions.iter().filter(|question| question.text == *text && shared(question) > 0);
    let question = candidates.max_by_key(|question| (question.question_id == open.question_id, shared(question)))?;
    let option = |label: &str, text: &String| ChoiceOption { label: label.into(), text: text.clone() };
    let key = ChoiceKey {
        options: vec![option("A", &question.right), option("B", &question.wrong)],
        correct_label: "A".into(),
    };
    Some(OpenPrompt {
        key: Some(AnswerKey { kind: Some(Kind::Choice(key)), known_errors: Vec::new() }),
        ..open.clone()
    })
}

fn kind(open: &OpenPrompt) -> PromptKind {
    open.prompt.as_ref().map(Prompt::kind).unwrap_or_default()
}

fn key_kind(open: &OpenPrompt) -> Option<&Kind> {
    open.key.as_ref()?.kind.as_ref()
}
