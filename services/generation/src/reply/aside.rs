//! The replies that are about being heard. They are the same in every mode.

use meno_proto::internal::v1::{Cause, Step};
use meno_proto::v1::{Mode, Move, OpenPrompt, PromptKind};
use meno_questions::escape;
use minijinja::context;

use super::Worded;
use crate::voice::Voice;

/// A longer transcript is said back only this far.
const REFLECTED_WORDS: usize = 60;
const REFLECTED_CHARS: usize = 600;

/// `None` for any other move.
pub fn step(voice: &Voice, step: &Step, mode: Mode, open: Option<&OpenPrompt>) -> Option<Worded> {
    let say = |phrase| voice.say(phrase, context! { offer_text => step.offer_text });
    Some(match (step.r#move(), step.cause()) {
        (Move::Reflect, _) => reflect(voice, &step.text),
        (Move::Wait, _) => say("aside.wait"),
        (Move::OfferRephrase, _) => say("aside.offer_rephrase"),
        (Move::AskAgain, Cause::Misheard) => say("aside.denied"),
        (Move::AskAgain, Cause::RecognitionFailed) => say("aside.recognition_failed"),
        (Move::AskAgain, _) => say("aside.unheard"),
        (Move::Rephrase, _) => voice.say(&rephrasing(voice, mode, open?), context! {}),
        _ => return None,
    })
}

/// The learner's sentences are run together, so that the reply asks one question and stays short.
fn reflect(voice: &Voice, heard: &str) -> Worded {
    let words = heard.split_whitespace().map(|word| match word.trim_end_matches(['.', '!', '?']) {
        bare if bare.len() < word.len() => format!("{bare},"),
        _ => word.to_owned(),
    });
    let words: Vec<_> = words.collect();
    let start = words.iter().take(REFLECTED_WORDS).map(String::as_str).collect::<Vec<_>>().join(" ");
    let shown: String = start.chars().take(REFLECTED_CHARS).collect();
    let clipped = words.len() > REFLECTED_WORDS || shown.len() < start.len();
    voice.say("aside.reflect", context! { heard => escape(shown.trim_end_matches(',')), clipped })
}

fn rephrasing(voice: &Voice, mode: Mode, open: &OpenPrompt) -> String {
    let prompt = open.prompt.clone().unwrap_or_default();
    let by_kind = match (mode, prompt.kind()) {
        (Mode::Proctor, _) => open.probe().as_str_name().replace("PROBE_KIND_", "probe_").to_lowercase(),
        _ if !prompt.options.is_empty() => "choice".into(),
        (_, PromptKind::Step) => "step".into(),
        (_, PromptKind::TeachBack) => "teach_back".into(),
        _ => "problem".into(),
    };
    let by_word = prompt.text.split(|c: char| !c.is_alphabetic()).map(|word| format!("word_{}", word.to_lowercase()));
    let mut phrases = [by_kind].into_iter().chain(by_word).map(|name| format!("rephrase.{name}"));
    phrases.find(|phrase| voice.has(phrase)).unwrap_or_else(|| "rephrase.other".into())
}
