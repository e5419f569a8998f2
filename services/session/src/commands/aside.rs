//! Stores an exchange that takes no turn.

use meno_proto::v1::event::Body;
use meno_proto::v1::{AsideTaken, ModelUse};
use meno_runtime::Reason;
use tonic::Status;

use super::said::Said;
use super::{Call, Outcome};
use crate::Service;
use crate::peers::Scene;
use crate::speech::Interlude;
use crate::state::State;

impl Service {
    /// `None` means that another write got there first.
    pub(super) async fn take_aside(
        &self,
        call: &Call,
        state: State,
        said: Said<'_>,
        interlude: &Interlude,
        model_uses: Vec<ModelUse>,
    ) -> Result<Option<Outcome>, Status> {
        // The others answer an aside or a silence, so they are bounded with those.
        let is_unprompted = !matches!(interlude, Interlude::Denied | Interlude::Rephrase | Interlude::Declined);
        if is_unprompted && state.floor.asides >= self.limits.max_turns {
            let limit = self.limits.max_turns;
            let message =
                format!("this session has had {limit} messages that were not understood (--max-turns); type instead");
            return Err(Reason::TurnLimitReached.status(message));
        }
        let text = match interlude {
            Interlude::Reflect(heard) => heard,
            _ => said.text(),
        };
        let content = self.content_of(&state).await?;
        let announce_recording = said.is_spoken() && self.owes_notice(&state);
        let scene = Scene { heard: text, announce_recording, ..Scene::of(&state, self.context(call, &content)) };
        let worded = self.writer.word(scene, &interlude.decide(&state.floor)).await?;
        let taken = AsideTaken {
            aside: interlude.aside().into(),
            learner_text: text.into(),
            hearing: said.hearing(text),
            reply: worded.reply,
            wording: worded.wording,
            model_uses,
        };
        self.record(call, state, vec![Body::AsideTaken(taken)]).await
    }
}
