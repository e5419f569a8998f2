//! Teach Me's own moves.

use meno_proto::internal::v1::{Cause, Ease, Passage, Step};
use meno_proto::v1::{Move, OpenPrompt};
use meno_questions::escape;
use minijinja::context;

use super::{Speaker, Worded, passage, unknown_move};
use crate::question;
use crate::voice::WordingError;

pub fn step(speaker: &Speaker, step: &Step) -> Worded {
    let hinted = step.cause() == Cause::AlreadyHinted;
    match (step.r#move(), step.cause()) {
        (Move::Introduce, _) => present(speaker, "introduce", passage(step)?),
        (Move::Resume, _) => present(speaker, "resume", passage(step)?),
        (Move::Confirm, _) => speaker.say("confirm"),
        (Move::Retry, _) => speaker.say("retry"),
        (Move::Reveal, Cause::Skipped) => reveal(speaker, "skip"),
        (Move::Reveal, _) => reveal(speaker, "reveal"),
        (Move::Hint, Cause::AlreadyHinted) => hint(speaker, "hint_again", speaker.open()?, hinted),
        (Move::Hint, _) => hint(speaker, "hint", speaker.open()?, hinted),
        (Move::Reassure, _) => hint(speaker, "reassure", speaker.open()?, hinted),
        (Move::Explain, _) => explain(speaker, &step.learner_text, passage(step)?),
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

fn present(speaker: &Speaker, phrase: &str, passage: &Passage) -> Worded {
    let Passage { title, text, position, count } = passage;
    speaker.fill(
        phrase,
        context! { title => escape(title), text => text.as_str(), position => *position, count => *count },
    )
}

/// The only place where a key, or what supports it, reaches a template.
fn reveal(speaker: &Speaker, phrase: &str) -> Worded {
    let open = speaker.open()?;
    let right = question::right_option(open).ok_or(WordingError::Missing("key"))?;
    let answer = context! {
        label => right.label.as_str(),
        option => right.text.as_str(),
        support => open.support.as_str(),
        explanation => open.explanation.as_str(),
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
