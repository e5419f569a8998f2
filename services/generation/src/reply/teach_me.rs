//! Teach Me's own moves.

use meno_proto::internal::v1::{Cause, Ease, Passage, Step};
use meno_proto::v1::{Move, OpenPrompt};
use meno_questions::escape;
use minijinja::context;

use super::{Given, Speaker, Worded, passage, unknown_move};
use crate::question;
use crate::voice::WordingError;

pub fn step(speaker: &Speaker, step: &Step, Given { learner_text, words }: Given) -> Worded {
    let help = |phrase| match words {
        Some(clue) => speaker.fill(phrase, context! { clue }),
        None => hint(speaker, phrase, speaker.open()?, step.cause() == Cause::AlreadyHinted),
    };
    match (step.r#move(), step.cause()) {
        (Move::Introduce, _) => present(speaker, "introduce", passage(step)?),
        (Move::Resume, _) => present(speaker, "resume", passage(step)?),
        (Move::Confirm, _) => speaker.say("confirm"),
        (Move::Retry, _) => match words {
            Some(feedback) => speaker.fill("retry_with_feedback", context! { feedback }),
            None => speaker.say("retry"),
        },
        (Move::Reveal, Cause::Skipped) => reveal(speaker, "skip", words),
        (Move::Reveal, _) => reveal(speaker, "reveal", words),
        (Move::Hint, Cause::AlreadyHinted) => help("hint_again"),
        (Move::Hint, _) => help("hint"),
        (Move::Reassure, _) => help("reassure"),
        (Move::Explain, _) => match words {
            Some(answer) => Ok(answer.into()),
            None => explain(speaker, learner_text, passage(step)?),
        },
        _ => unknown_move(),
    }
}

/// What makes a later attempt easier: first a hint, and then also where to look.
pub fn help_with(speaker: &Speaker, question: &OpenPrompt, ease: Ease) -> Result<Vec<String>, WordingError> {
    Ok(match ease {
        Ease::Unspecified => Vec::new(),
        Ease::Direct if !question.hint.is_empty() => {
            vec![hint(speaker, "hint", question, false)?, reread(speaker, question)?]
        }
        Ease::Hinted | Ease::Direct => vec![hint(speaker, "hint", question, false)?],
    })
}

/// Whether a hint can only send the learner back to the lesson.
pub fn points_to_the_passage(step: &Step, question: &OpenPrompt) -> bool {
    step.cause() == Cause::AlreadyHinted || question.hint.is_empty()
}

fn present(speaker: &Speaker, phrase: &str, passage: &Passage) -> Worded {
    let Passage { title, text, position, count } = passage;
    speaker.fill(
        phrase,
        context! { title => escape(title), text => text.as_str(), position => *position, count => *count },
    )
}

/// The only place where a key, or what supports it, reaches a template.
fn reveal(speaker: &Speaker, phrase: &str, explanation: Option<&str>) -> Worded {
    let open = speaker.open()?;
    let right = question::right_option(open).ok_or(WordingError::Missing("key"))?;
    let answer = context! {
        label => right.label.as_str(),
        option => right.text.as_str(),
        support => open.support.as_str(),
        explanation => explanation.unwrap_or(&open.explanation),
    };
    Ok(format!("{}\n\n{}", speaker.say(phrase)?, speaker.fill("answer", answer)?))
}

fn hint(speaker: &Speaker, phrase: &str, question: &OpenPrompt, hinted: bool) -> Worded {
    let clue = if hinted || question.hint.is_empty() { reread(speaker, question)? } else { question.hint.clone() };
    speaker.fill(phrase, context! { clue })
}

fn reread(speaker: &Speaker, question: &OpenPrompt) -> Worded {
    speaker.fill("reread", context! { passage => question.passage.as_str() })
}

fn explain(speaker: &Speaker, asked: &str, passage: &Passage) -> Worded {
    let open = speaker.open()?;
    let options = open.prompt.iter().flat_map(|prompt| &prompt.options).map(|option| option.text.as_str());
    let sentence = meno_questions::look_up(&passage.text, asked, &options.collect::<Vec<_>>(), &open.support);
    speaker.fill("explain", context! { sentence => sentence.unwrap_or_default() })
}
