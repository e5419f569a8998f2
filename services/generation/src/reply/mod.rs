//! Words a reply, one move at a time.

#[cfg(test)]
mod tests;

use meno_proto::internal::v1::word_reply_request::Ending;
use meno_proto::internal::v1::{Audience, Cause, Ease, Passage, Step, WordReplyRequest, WordReplyResponse};
use meno_proto::v1::{Move, OpenPrompt, Reply, Wording};
use meno_questions::escape;
use minijinja::{Value, context};

use crate::voice::{Voice, Voices, WordingError};
use crate::{lookup, question};

type Worded = Result<String, WordingError>;

pub fn word(voices: &Voices, request: &WordReplyRequest) -> Result<WordReplyResponse, WordingError> {
    let audience = request.audience.as_ref().ok_or(WordingError::Missing("audience"))?;
    let speaker = Speaker::new(voices.get(&audience.voice), audience, request);
    let mut lead = request.steps.iter().map(|step| speaker.step(step)).collect::<Result<Vec<_>, _>>()?;

    let (opened, prompt) = match &request.ending {
        Some(Ending::AskNew(ask)) => {
            let opened = question::choose(ask).ok_or(WordingError::Missing("question to ask"))?;
            lead.extend(speaker.help_with(&opened, ask.ease())?);
            let prompt = speaker.prompt(&opened)?;
            (Some(opened), Some(prompt))
        }
        Some(Ending::AskAgain(_)) => (None, Some(speaker.prompt(speaker.open()?)?)),
        None => (None, None),
    };

    let lead = lead.join("\n\n");
    let text = prompt.map_or_else(|| lead.clone(), |prompt| format!("{lead}\n\n{prompt}"));
    Ok(WordReplyResponse {
        reply: Some(Reply { text, lead, moves: request.steps.iter().map(|step| step.r#move).collect() }),
        opened,
        wording: Some(Wording { templates: speaker.voice.version.clone() }),
    })
}

struct Speaker<'a> {
    voice: &'a Voice,
    audience: &'a Audience,
    open: Option<&'a OpenPrompt>,
    /// What every phrase sees.
    common: Value,
}

impl<'a> Speaker<'a> {
    fn new(voice: &'a Voice, audience: &'a Audience, request: &'a WordReplyRequest) -> Self {
        let common = context! {
            name => escape(&audience.learner_name),
            lesson => escape(&request.content_title),
            topic => escape(&request.item_title),
            ask_me => escape(&audience.ask_me),
        };
        Self { voice, audience, open: request.open.as_ref(), common }
    }

    fn step(&self, step: &Step) -> Worded {
        let takeaways = || context! { takeaways => step.takeaways.clone() };
        let hinted = step.cause() == Cause::AlreadyHinted;
        match (step.r#move(), step.cause()) {
            (Move::Greet, Cause::Restarted) => self.say("greet_again"),
            (Move::Greet, _) => self.say("greet"),
            (Move::Introduce, _) => self.present("introduce", passage(step)?),
            (Move::Resume, _) => self.present("resume", passage(step)?),
            (Move::Confirm, _) => self.say("confirm"),
            (Move::Retry, _) => self.say("retry"),
            (Move::Reveal, Cause::Skipped) => self.reveal("skip"),
            (Move::Reveal, _) => self.reveal("reveal"),
            (Move::Hint, Cause::AlreadyHinted) => self.hint("hint_again", self.open()?, hinted),
            (Move::Hint, _) => self.hint("hint", self.open()?, hinted),
            (Move::Reassure, _) => self.hint("reassure", self.open()?, hinted),
            (Move::Explain, _) => {
                let sentence = lookup::sentence_about(&step.learner_text, &passage(step)?.text, self.open()?);
                self.fill("explain", context! { sentence => sentence.unwrap_or_default() })
            }
            (Move::Redirect, Cause::Empty) => self.say("redirect_empty"),
            (Move::Redirect, Cause::TooLong) => self.say("redirect_too_long"),
            (Move::Redirect, Cause::AskMe) => self.say("redirect_ask_me"),
            (Move::Redirect, _) => self.say("redirect"),
            (Move::Clarify, _) => self.say("clarify"),
            (Move::Repeat, _) => self.say("repeat"),
            (Move::Pause, _) => self.say("pause"),
            (Move::Support, _) if self.audience.support_message.is_empty() => self.say("support"),
            (Move::Support, _) => Ok(self.audience.support_message.trim().to_owned()),
            (Move::Complete, Cause::FinishedEarly) => self.fill("complete_early", takeaways()),
            (Move::Complete, _) => self.fill("complete", takeaways()),
            (Move::Recap, Cause::FinishedEarly) => self.fill("recap_early", takeaways()),
            (Move::Recap, _) => self.fill("recap", takeaways()),
            (Move::Scaffold | Move::AskTeachBack | Move::Probe | Move::Unspecified, _) => {
                Err(WordingError::Missing("move that this version can word"))
            }
        }
    }

    fn present(&self, phrase: &str, passage: &Passage) -> Worded {
        let Passage { title, text, position, count } = passage;
        self.fill(
            phrase,
            context! { title => escape(title), text => text.as_str(), position => *position, count => *count },
        )
    }

    /// The only place where a key, or what supports it, reaches a template.
    fn reveal(&self, phrase: &str) -> Worded {
        let open = self.open()?;
        let right = question::right_option(open).ok_or(WordingError::Missing("key"))?;
        let answer = context! {
            label => right.label.as_str(),
            option => right.text.as_str(),
            support => open.support.as_str(),
            explanation => open.explanation.as_str(),
        };
        Ok(format!("{}\n\n{}", self.say(phrase)?, self.fill("answer", answer)?))
    }

    fn hint(&self, phrase: &str, question: &OpenPrompt, hinted: bool) -> Worded {
        let clue = if hinted || question.hint.is_empty() { self.reread(question)? } else { question.hint.clone() };
        self.fill(phrase, context! { clue })
    }

    fn reread(&self, question: &OpenPrompt) -> Worded {
        let passage = question.passage.trim_end_matches(['…', '.', ' ']);
        self.fill("reread", context! { passage })
    }

    /// What makes a later attempt easier: first a hint, and then also where to look.
    fn help_with(&self, question: &OpenPrompt, ease: Ease) -> Result<Vec<String>, WordingError> {
        Ok(match ease {
            Ease::Unspecified => Vec::new(),
            Ease::Direct if !question.hint.is_empty() => {
                vec![self.hint("hint", question, false)?, self.reread(question)?]
            }
            Ease::Hinted | Ease::Direct => vec![self.hint("hint", question, false)?],
        })
    }

    fn prompt(&self, open: &OpenPrompt) -> Worded {
        let prompt = open.prompt.as_ref().ok_or(WordingError::Missing("prompt"))?;
        let options = prompt
            .options
            .iter()
            .map(|option| context! { label => option.label.as_str(), text => option.text.as_str() });
        self.fill("prompt", context! { question => prompt.text.as_str(), options => options.collect::<Value>() })
    }

    fn open(&self) -> Result<&'a OpenPrompt, WordingError> {
        self.open.ok_or(WordingError::Missing("open prompt"))
    }

    fn say(&self, phrase: &str) -> Worded {
        self.voice.say(phrase, self.common.clone())
    }

    fn fill(&self, phrase: &str, values: Value) -> Worded {
        self.voice.say(phrase, context! { ..values, ..self.common.clone() })
    }
}

fn passage(step: &Step) -> Result<&Passage, WordingError> {
    step.passage.as_ref().ok_or(WordingError::Missing("passage"))
}
