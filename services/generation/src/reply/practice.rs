//! Practice's own moves.

use meno_proto::internal::v1::{Cause, Passage, Step};
use meno_proto::v1::{Move, OpenPrompt, Prompt, PromptKind};
use minijinja::context;

use super::{Given, Speaker, Worded, passage, unknown_move};
use crate::glossary;
use crate::voice::WordingError;

pub fn step(speaker: &Speaker, step: &Step, Given { learner_text, words }: Given) -> Worded {
    let (text, answer) = (step.text.as_str(), step.answer.as_str());
    let trouble = || match step.cause() {
        Cause::AskedForHelp => speaker.say("asked_for_help"),
        Cause::NotUnderstood => speaker.say("not_understood"),
        _ => speaker.say("missed"),
    };
    // A model's words go beside the author's solution, and never in its place.
    let with_words =
        |text: &str, gap| words.map_or_else(|| text.into(), |words| [text, words].join(gap).trim().to_owned());
    let solution = |phrase| speaker.fill(phrase, context! { solution => with_words(text, "\n\n"), answer });
    let retry = |phrase, with_feedback| match words {
        Some(feedback) => speaker.fill(with_feedback, context! { feedback }),
        None => speaker.say(phrase),
    };
    match (step.r#move(), step.cause()) {
        (Move::Introduce, _) => place(speaker, "introduce", passage(step)?, false),
        (Move::Resume, _) => place(speaker, "resume", passage(step)?, kind(speaker.open()?) != PromptKind::Question),
        (Move::Confirm, Cause::Step) => speaker.say("confirm_step"),
        (Move::Confirm, Cause::TeachBack) => speaker.say("confirm_teach_back"),
        (Move::Confirm, _) => speaker.say("confirm"),
        (Move::AskTeachBack, _) => speaker.say("ask_teach_back"),
        (Move::Retry, Cause::Close) => retry("retry_close", "retry_close_with_feedback"),
        (Move::Retry, Cause::KnownError) if !text.is_empty() => {
            speaker.fill("retry_known_error", context! { feedback => text })
        }
        (Move::Retry, Cause::WrongForm) => speaker.fill("retry_form", context! { form => step.form().as_str_name() }),
        (Move::Retry, Cause::SameAnswer) => speaker.say("retry_differently"),
        (Move::Retry, _) => retry("retry", "retry_known_error"),
        (Move::Scaffold, _) => Ok(format!("{} {}", trouble()?, with_words(&speaker.say("scaffold")?, " "))),
        (Move::Hint, _) => {
            Ok(format!("{} {}", trouble()?, speaker.fill("hint", context! { clue => words.unwrap_or(text) })?))
        }
        (Move::Reveal, Cause::Skipped) => Ok(format!("{}\n\n{}", speaker.say("skip")?, solution("answer")?)),
        (Move::Reveal, _) => Ok(format!("{} {}\n\n{}", trouble()?, speaker.say("reveal")?, solution("answer")?)),
        (Move::Explain, Cause::TeachBack) => solution("explain_solution"),
        (Move::Explain, _) => {
            let meaning = words.or_else(|| glossary::look_up(&step.glossary, learner_text)).unwrap_or_default();
            speaker.fill("explain", context! { meaning })
        }
        (Move::Reassure, _) => speaker.say("reassure"),
        _ => unknown_move(),
    }
}

/// Leads from a problem's last step back to the problem.
pub fn bridge_to(speaker: &Speaker, posed: &OpenPrompt, steps: &[Step]) -> Result<Option<String>, WordingError> {
    let returning = kind(posed) == PromptKind::Question && steps.iter().all(|step| step.r#move() != Move::Introduce);
    returning.then(|| speaker.say("back_to_problem")).transpose()
}

pub fn pose(speaker: &Speaker, mut posed: OpenPrompt) -> Result<OpenPrompt, WordingError> {
    if let Some(prompt) = posed.prompt.as_mut().filter(|prompt| prompt.kind() == PromptKind::TeachBack) {
        prompt.text = speaker.say("teach_back_question")?;
    }
    Ok(posed)
}

fn place(speaker: &Speaker, phrase: &str, passage: &Passage, with_problem: bool) -> Worded {
    let problem = if with_problem { passage.text.as_str() } else { "" };
    speaker.fill(phrase, context! { position => passage.position, count => passage.count, problem })
}

fn kind(open: &OpenPrompt) -> PromptKind {
    open.prompt.as_ref().map(Prompt::kind).unwrap_or_default()
}
