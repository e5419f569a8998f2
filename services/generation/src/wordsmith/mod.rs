//! Has a model word one part of a reply. Whatever goes wrong, the templates' words are there to use instead.

mod errand;
mod probe;
mod scene;

use std::sync::Arc;
use std::time::Duration;

use meno_llm::{Asked, Budget, Llm};
use meno_proto::internal::v1::{Allowance, WordReplyRequest};
use meno_proto::v1::{Fallback, ModelUse, OpenPrompt};
use serde::Deserialize;
use tokio::time::{Instant, timeout_at};

use self::errand::{Errand, Purpose};
use self::probe::Probing;
use self::scene::Scene;
use crate::library::Library;
use crate::prompts::{Prompts, Reader};
use crate::reply::Words;

/// A model is shown this much of a learner's message.
const LEARNER_CHARS: usize = 1_200;

pub struct Wordsmith {
    pub llm: Llm,
    pub prompts: Arc<Prompts>,
    pub library: Library,
}

/// An allowance whose time has begun to run.
#[derive(Clone, Copy)]
pub struct Allowed {
    budget: Budget,
    until: Instant,
}

impl Allowed {
    pub fn from_now(allowance: Option<&Allowance>) -> Option<Self> {
        let time = Duration::from_millis(allowance?.time_ms.into());
        Some(Self { budget: Budget::of(allowance)?, until: Instant::now() + time })
    }
}

#[derive(Deserialize)]
struct Said {
    text: String,
}

impl Wordsmith {
    /// Makes one call at most. `None` where the reply has nothing for a model to word.
    pub async fn help(
        &self,
        request: &WordReplyRequest,
        opened: Option<&OpenPrompt>,
        allowed: Allowed,
    ) -> Option<Asked<Words>> {
        let errand = Errand::of(request)?;
        let prompt = match errand {
            Errand::Step(_, Purpose::Hint) => &self.prompts.hint,
            Errand::Step(_, Purpose::Scaffold) => &self.prompts.scaffold,
            Errand::Step(_, Purpose::Feedback) => &self.prompts.feedback,
            Errand::Step(_, Purpose::Explanation) => &self.prompts.explanation,
            Errand::Step(_, Purpose::Answer) => &self.prompts.answer,
            Errand::Probe(_) => &self.prompts.probe,
        };
        // Without the content the guard could not do its work, so the model is not asked.
        let unasked = |fallback: Fallback| {
            let (prompt, model) = (prompt.version().into(), self.llm.model().into());
            let cause = "the content could not be read".into();
            Some(Asked {
                reply: None,
                used: ModelUse { prompt, model, fallback: fallback.into(), cause, ..ModelUse::default() },
            })
        };
        let content = match timeout_at(allowed.until, self.library.read(request.content.as_ref()?)).await {
            Ok(Ok(content)) => content,
            Ok(Err(_)) => return unasked(Fallback::Unavailable),
            Err(_) => return unasked(Fallback::Late),
        };
        let level = request.audience.as_ref()?.reading_level.as_ref();
        let reader = Reader::from(level.unwrap_or(&content.reading_level));
        Some(match errand {
            Errand::Step(index, purpose) => {
                let scene = Scene::new(request, request.steps.get(index)?, purpose, opened, &content, reader)?;
                let asked = self.llm.ask::<Said>(prompt, &scene.shown, allowed.budget).await;
                asked.checked(|said| scene.check(&said.text).map(|text| Words::Step(index, text)))
            }
            Errand::Probe(probe) => {
                let probing = Probing::new(request, probe, opened?, content.rubric.as_ref()?, reader)?;
                let asked = self.llm.ask::<Said>(prompt, &probing.shown, allowed.budget).await;
                asked.checked(|said| probing.check(&said.text).map(Words::Probe))
            }
        })
    }
}

/// Why a model's words were not used.
#[derive(Debug, thiserror::Error)]
enum Objection {
    #[error(transparent)]
    Guard(#[from] meno_guard::Violation),
    #[error("it does not agree with the key")]
    Contradiction,
    #[error("it repeats an earlier question")]
    Repetition,
    #[error("it copies the solution, which is shown too")]
    Copy,
}

fn clipped(learner_text: &str) -> &str {
    let end = learner_text.char_indices().nth(LEARNER_CHARS).map(|(end, _)| end);
    end.and_then(|end| learner_text.get(..end)).unwrap_or(learner_text)
}
