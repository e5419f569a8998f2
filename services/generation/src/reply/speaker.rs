//! One voice's phrases for one mode, filled in for one learner.

use meno_proto::internal::v1::{Audience, WordReplyRequest};
use meno_proto::v1::OpenPrompt;
use meno_questions::escape;
use minijinja::{Value, context};

use super::Worded;
use crate::voice::{Voice, WordingError};

#[derive(Clone)]
pub struct Speaker<'a> {
    pub audience: &'a Audience,
    voice: &'a Voice,
    /// Whether its words are to be heard, and not read.
    aloud: bool,
    section: &'static str,
    open: Option<&'a OpenPrompt>,
    /// What every phrase sees.
    common: Value,
}

impl<'a> Speaker<'a> {
    pub fn new(voice: &'a Voice, section: &'static str, audience: &'a Audience, request: &'a WordReplyRequest) -> Self {
        let common = context! {
            name => escape(&audience.learner_name),
            content => escape(&request.content_title),
            ask_me => escape(&audience.ask_me),
        };
        Self { audience, voice, aloud: false, section, open: request.open.as_ref(), common }
    }

    pub fn aloud(&self) -> Self {
        Self { aloud: true, ..self.clone() }
    }

    pub fn say(&self, phrase: &str) -> Worded {
        self.fill(phrase, context! {})
    }

    pub fn say_in_every_mode(&self, phrase: &str) -> Worded {
        self.voice.say(&format!("every_mode.{phrase}"), self.common.clone())
    }

    pub fn fill(&self, phrase: &str, values: Value) -> Worded {
        let written = format!("{}.{phrase}", self.section);
        let spoken = self.aloud.then(|| format!("spoken_{written}")).filter(|spoken| self.voice.has(spoken));
        self.voice.say(&spoken.unwrap_or(written), context! { ..values, ..self.common.clone() })
    }

    /// The prompt that was open before this reply.
    pub fn open(&self) -> Result<&'a OpenPrompt, WordingError> {
        self.open.ok_or(WordingError::Missing("open prompt"))
    }

    pub fn prompt(&self, open: &OpenPrompt) -> Worded {
        let prompt = open.prompt.as_ref().ok_or(WordingError::Missing("prompt"))?;
        let options = prompt
            .options
            .iter()
            .map(|option| context! { label => option.label.as_str(), text => option.text.as_str() });
        self.fill("prompt", context! { question => prompt.text.as_str(), options => options.collect::<Value>() })
    }
}
