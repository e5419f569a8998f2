//! A reply's second rendering, for a synthesiser, and the terms that a recogniser should then expect.

use std::collections::HashSet;
use std::convert::Infallible;

use meno_proto::internal::v1::WordReplyRequest;
use meno_proto::internal::v1::word_reply_request::Ending;
use meno_proto::v1::{Mode, Move, OpenPrompt, Prompt, Reply};
use meno_speakable::{Sentence, Subject, phrase, sentences, shorten, terms};
use minijinja::{Value, context};

use super::excerpt;
use crate::voice::{Voice, WordingError};

const LEAD_SENTENCES: usize = 3;
/// A move's verdict, and the answer or hint after it, are never dropped.
const NEEDED_OF_A_MOVE: usize = 2;
const MAX_TERMS: usize = 24;

/// `lead` has the Markdown of each move. `asked` is the prompt that the reply ends with, already prepared.
pub fn reply(voice: &Voice, request: &WordReplyRequest, lead: &[String], asked: Option<&OpenPrompt>) -> String {
    let of_move = |markdown: &String| {
        let said = sentences(markdown, subject(request)).into_iter().enumerate();
        said.map(|(index, text)| Sentence { text, needed: index < NEEDED_OF_A_MOVE })
    };
    let mut said: Vec<_> = lead.iter().flat_map(of_move).collect();
    if let Some(asked) = asked
        && let Some(chunk) = chunk_to_teach(request, asked)
    {
        let question = excerpt::Question::of(asked);
        let texts = [tenant(request), chunk, question.text, question.right, question.wrong, question.support];
        let Ok(excerpt) =
            voice.rehearsal.excerpts.recall(&texts, || Ok::<_, Infallible>(excerpt::of(chunk, &question)));
        said.extend(excerpt);
    }
    let is_support = request.steps.iter().any(|step| step.r#move() == Move::Support);
    let mut said = shorten(said, if is_support { usize::MAX } else { LEAD_SENTENCES });
    said.extend(asked.and_then(|asked| asked.prompt.as_ref()).map(|prompt| prompt.spoken.clone()));
    said.join(" ")
}

/// A listener cannot look back at the passage, so it comes with each new question, and where text would point to it.
fn chunk_to_teach<'a>(request: &'a WordReplyRequest, asked: &OpenPrompt) -> Option<&'a str> {
    if let Some(Ending::AskNew(ask)) = &request.ending {
        return Some(&ask.text);
    }
    let step = request.steps.first().filter(|_| request.mode() == Mode::TeachMe)?;
    let teaches = match step.r#move() {
        Move::Hint | Move::Reassure => super::teach_me::points_to_the_passage(step, asked),
        made => matches!(made, Move::Resume | Move::Repeat | Move::Rephrase),
    };
    step.passage.as_ref().filter(|_| teaches).map(|passage| passage.text.as_str())
}

/// Gives a new prompt its spoken form and its vocabulary.
pub fn prepare(voice: &Voice, request: &WordReplyRequest, open: &mut OpenPrompt) -> Result<(), WordingError> {
    let prompt = open.prompt.as_mut().ok_or(WordingError::Missing("prompt"))?;
    *prompt = if request.mode() == Mode::Proctor {
        // Its questions quote the learner.
        prepared(voice, request, prompt)?
    } else {
        let mut texts = vec![tenant(request), request.mode().as_str_name(), &request.content_title];
        texts.extend(request.vocabulary.iter().map(String::as_str));
        texts.extend([prompt.kind().as_str_name(), &prompt.text]);
        texts.extend(prompt.options.iter().flat_map(|option| [option.label.as_str(), &option.text]));
        voice.rehearsal.prompts.recall(&texts, || prepared(voice, request, prompt))?
    };
    Ok(())
}

fn prepared(voice: &Voice, request: &WordReplyRequest, prompt: &Prompt) -> Result<Prompt, WordingError> {
    let subject = subject(request);
    let options = prompt.options.iter();
    let options =
        options.map(|option| context! { label => option.label.as_str(), text => phrase(&option.text, subject) });
    let options = voice.say("speech.options", context! { options => options.collect::<Value>() })?;
    let spoken = sentences(&prompt.text, subject).join(" ") + &options;
    Ok(Prompt { spoken, vocabulary: vocabulary(voice, request, prompt)?, ..prompt.clone() })
}

/// Only from what the learner is shown, and the author's own list. The key has no part in it.
fn vocabulary(voice: &Voice, request: &WordReplyRequest, prompt: &Prompt) -> Result<Vec<String>, WordingError> {
    let label = |label: &str| voice.say("speech.option", context! { label });
    let mut found = prompt.options.iter().map(|option| label(&option.label)).collect::<Result<Vec<_>, _>>()?;
    let shown = prompt.options.iter().map(|option| &option.text).chain([&prompt.text]);
    found.extend(shown.flat_map(|text| terms(text)));
    found.extend(request.vocabulary.iter().cloned());
    found.extend(terms(&request.content_title));
    let mut seen = HashSet::new();
    Ok(found.into_iter().filter(|term| seen.insert(term.to_lowercase())).take(MAX_TERMS).collect())
}

/// Puts the notice that the learner's voice is recorded before all else.
pub fn announce_recording(voice: &Voice, reply: &mut Reply) -> Result<(), WordingError> {
    let notice = voice.say("speech.announce_recording", context! {})?;
    for (text, gap) in [(&mut reply.text, "\n\n"), (&mut reply.lead, "\n\n"), (&mut reply.spoken, " ")] {
        *text = if text.is_empty() { notice.clone() } else { format!("{notice}{gap}{text}") };
    }
    reply.moves.insert(0, Move::AnnounceRecording.into());
    Ok(())
}

fn tenant(request: &WordReplyRequest) -> &str {
    request.content.as_ref().map_or("", |content| &content.tenant_id)
}

fn subject(request: &WordReplyRequest) -> Subject {
    if request.mode() == Mode::Practice { Subject::Maths } else { Subject::Prose }
}
