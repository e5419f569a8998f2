//! What a message stands for, before it is judged.

use meno_proto::v1::OpenPrompt;
use meno_proto::v1::answer_key::Kind;

use super::Interlude;
use super::floor::{Awaits, Floor};
use super::phrases::{self, Words};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Meant {
    Interlude(Interlude),
    Message(Message),
}

/// What is to be judged.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Message {
    pub text: String,
    /// Whether it is an earlier transcript that the learner has confirmed.
    pub confirmed: bool,
    /// Whether it is a guess at what a word that sounds the same stood for.
    pub guessed: bool,
}

pub fn hear(floor: &Floor, open: &OpenPrompt, text: &str, spoken: bool) -> Meant {
    let restated = (floor.mishearings > 0 && !is_exam(open)).then(|| phrases::restated(text)).flatten();
    let correction = corrects_a_mishearing(floor, text).then(|| phrases::corrected(text)).flatten();
    if correction == Some("") {
        return Meant::Interlude(if floor.unconfirmed().is_some() { Interlude::Denied } else { Interlude::Unheard });
    }
    let as_it_is = || Message { text: restated.or(correction).unwrap_or(text).into(), ..Message::default() };
    if spoken && phrases::is_noise(text) {
        return Meant::Interlude(Interlude::Unheard);
    }
    if !spoken && floor.awaits == Awaits::Answer {
        return Meant::Message(as_it_is());
    }
    let words = Words::of(text);
    let message = spoken.then(|| guess(&words, open)).flatten().unwrap_or_else(as_it_is);
    match &floor.awaits {
        Awaits::Rephrasing if words.is_plain(&["yes", "rephrase"]) => Meant::Interlude(Interlude::Rephrase),
        Awaits::Rephrasing if words.is_plain(&["no"]) => Meant::Interlude(Interlude::Declined),
        Awaits::Confirmation(_) if words.is_plain(&["no"]) => Meant::Interlude(Interlude::Denied),
        // Saying it again confirms nothing without a "yes": a recogniser makes the same mistake twice.
        Awaits::Confirmation(heard)
            if words.is_plain(&["yes"]) || words.starts_with("yes") && is_same(heard, &message.text) =>
        {
            Meant::Message(Message { text: heard.to_string(), confirmed: true, guessed: false })
        }
        Awaits::Confirmation(heard) if words.is_plain(&["again"]) => {
            Meant::Interlude(Interlude::Reflect(heard.to_string()))
        }
        Awaits::Confirmation(heard) if words.agrees_and_adds() && is_exam(open) && fit(heard, text) => {
            Meant::Message(Message { text: format!("{heard} {text}"), ..Message::default() })
        }
        _ if spoken && words.is_plain(&["thinking"]) => Meant::Interlude(Interlude::Thinking),
        _ => Meant::Message(message),
    }
}

/// After a mishearing, "No, I meant ..." is about those words, and must not withdraw the answer before them.
fn corrects_a_mishearing(floor: &Floor, text: &str) -> bool {
    let is_about_them = match floor.unconfirmed() {
        Some(heard) => !phrases::is_amendment(heard),
        None => floor.mishearings > 0 && !Words::of(text).starts_with("waiting"),
    };
    is_about_them && phrases::is_amendment(text)
}

/// "For" is 4 where a number is wanted, and "Bee" is B where a letter is. Only the kind of key is looked at.
fn guess(words: &Words, open: &OpenPrompt) -> Option<Message> {
    let text = match open.key.as_ref()?.kind.as_ref()? {
        Kind::Numeric(_) | Kind::Expression(_) => words.sounds_like("numbers").filter(|(_, usual)| !usual)?.0.into(),
        Kind::Choice(key) => {
            let (label, _) = words.sounds_like("letters").filter(|(_, usual)| !usual)?;
            let is_an_options_text =
                key.options.iter().any(|option| Words::of(&option.text).answer() == words.answer());
            let option = key.options.iter().find(|option| option.label == label && !is_an_options_text)?;
            format!("option {}", option.label)
        }
        Kind::Concept(_) => return None,
    };
    Some(Message { text, confirmed: false, guessed: true })
}

fn is_same(one: &str, other: &str) -> bool {
    let plain = |text| {
        let words = Words::of(text);
        words.sounds_like("numbers").map_or(words.answer(), |(number, _)| number).to_owned()
    };
    plain(one) == plain(other)
}

fn is_exam(open: &OpenPrompt) -> bool {
    open.phase != 0
}

/// An answer that grew without end would not fit in an event.
fn fit(heard: &str, more: &str) -> bool {
    const MAX_BYTES: usize = 8_000;
    heard.len() + more.len() < MAX_BYTES
}
