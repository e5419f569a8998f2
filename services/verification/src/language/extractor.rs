//! Says what a message is, without seeing the key. Code judges whatever it quotes as the answer.

use meno_llm::Budget;
use meno_proto::v1::{self, Judgement, Verdict, answer_key::Kind as KeyKind};
use serde::{Deserialize, Serialize};

use super::{
    Reader, Rejection,
    quote::{Quote, may_be_asking},
};
use crate::{
    Asked,
    intent::Intent,
    judge::{is_instruction, judge, other},
};

/// "Hi" and "2 or 3" are plain enough.
const FEWEST_WORDS: usize = 3;

#[derive(Serialize)]
struct Data<'a> {
    question: &'a str,
    message: &'a str,
}

#[derive(Deserialize)]
struct Reply {
    kind: Kind,
    quote: String,
}

/// There is no skip, since that gives up a score.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Kind {
    Distress,
    Answer,
    Unclear,
    Question,
    Help,
    Repeat,
    Stop,
    OffTopic,
}

#[derive(Clone, Copy)]
pub enum Setting<'a> {
    /// Only the intent may change.
    Exam,
    /// The key is for code to judge by, and is absent where the prompt has none.
    Lesson { key: Option<Asked<'a>>, is_off_topic: bool },
}

pub fn is_unsure(by_rules: &Judgement, message: &str) -> bool {
    let is_unread = matches!(by_rules.intent(), v1::Intent::Unclear | v1::Intent::OffTopic);
    (is_unread || by_rules.verdict() == Verdict::Undecided) && !is_instruction(by_rules) && is_prose(message)
}

/// Labels and variables are no words to read, and nor is what joins them: "A or B?".
fn is_prose(message: &str) -> bool {
    let letters = |word: &str| word.chars().filter(|it| it.is_alphabetic()).collect::<String>().to_lowercase();
    let words: Vec<String> = message.split_whitespace().map(letters).filter(|word| !word.is_empty()).collect();
    words.len() >= FEWEST_WORDS && words.iter().any(|word| word.chars().count() > 1 && word != "or" && word != "and")
}

impl Reader {
    /// The reply is None inside where the model adds nothing to the rules' reading.
    pub async fn extract(
        &self,
        question: &str,
        message: &str,
        setting: Setting<'_>,
        budget: Budget,
    ) -> meno_llm::Asked<Option<Judgement>> {
        let asked = self.llm.ask(&self.extract, &Data { question, message }, budget).await;
        asked.checked(|reply| read(&reply, message, setting).map(|read| read.map(|it| self.signed(it))))
    }
}

fn read(reply: &Reply, message: &str, setting: Setting) -> Result<Option<Judgement>, Rejection> {
    let intent = match (reply.kind, setting) {
        (Kind::Distress, _) => Quote::find(&reply.quote, message).map(|_| Intent::Distress)?,
        (Kind::Answer, Setting::Lesson { key: Some(asked), is_off_topic }) => {
            let quote = Quote::find(&reply.quote, message)?;
            // "I am 12" needs more than a model's word to become an answer.
            return if is_off_topic && !quote.is_declared() {
                Err(Rejection::Unsupported)
            } else {
                answer(&quote, &asked)
            };
        }
        (Kind::Answer | Kind::Unclear | Kind::OffTopic, _) => return Ok(None),
        (Kind::Help, Setting::Exam) => Intent::Help,
        // Where words are asked for, as at a teach-back, a statement is the learner's reply, however poor.
        (Kind::Help | Kind::Question, Setting::Lesson { key, .. })
            if key.as_ref().is_none_or(is_in_words) && !may_be_asking(message) =>
        {
            return Err(Rejection::Unsupported);
        }
        // In Practice a call for help can count as a miss, and an explanation never does.
        (Kind::Help | Kind::Question, _) => Intent::Question,
        (Kind::Repeat, _) => Intent::Repeat,
        (Kind::Stop, _) => Intent::Stop,
    };
    Ok(Some(other(intent)))
}

/// A quote that proves wrong changes nothing: the learner is asked again, which costs them no attempt.
fn answer(quote: &Quote, asked: &Asked) -> Result<Option<Judgement>, Rejection> {
    let offers_another =
        |rest| judge(asked, rest).is_ok_and(|it| matches!(it.intent(), v1::Intent::Answer | v1::Intent::Unclear));
    // Words that rules find unclear are a list or a wavering, and to quote one of them is to choose for the learner.
    if is_in_words(asked)
        || !quote.leaves_out_only_talk()
        || offers_another(quote.before)
        || offers_another(quote.after)
    {
        return Err(Rejection::Selective);
    }
    Ok(judge(asked, quote.text).ok().filter(|judgement| judgement.verdict() == Verdict::Correct))
}

fn is_in_words(asked: &Asked) -> bool {
    matches!(asked.key.kind, Some(KeyKind::Concept(_)))
}
