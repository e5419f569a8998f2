//! Asks generation to word a decision, and gives it just the content that the moves call for.

mod lesson;
mod problems;

use meno_content::Content;
use meno_proto::internal::v1::generation_service_client::GenerationServiceClient;
use meno_proto::internal::v1::word_reply_request::Ending;
use meno_proto::internal::v1::{AskAgain, Audience, Cause, Step, WordReplyRequest};
use meno_proto::v1::{self, OpenPrompt, Reply, Wording};
use meno_runtime::{Channel, peer_failure};
use tonic::Status;

use super::Judged;
use crate::modes::{Confirmed, Context, Decision, Detour, Fault, Move, Then, Trouble};
use crate::prompts;
use crate::state::{State, Unreadable, count};

const PEER: &str = "generation";

pub struct Writer(GenerationServiceClient<Channel>);

/// Where a decision was made.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub context: Context<'a>,
    pub learner_name: &'a str,
    pub voice: &'a str,
    pub item: usize,
    pub open: Option<&'a OpenPrompt>,
    /// What the learner said, and how it was judged.
    pub turn: Option<(&'a str, &'a Judged)>,
}

pub struct Worded {
    pub reply: Option<Reply>,
    pub opened: Option<OpenPrompt>,
    pub wording: Option<Wording>,
}

impl Writer {
    pub fn new(channel: Channel) -> Self {
        Self(GenerationServiceClient::new(channel))
    }

    pub async fn word(&self, scene: Scene<'_>, decision: &Decision) -> Result<Worded, Status> {
        let request = scene.request(decision, rand::random()).ok_or(Unreadable)?;
        let response = self.0.clone().word_reply(request).await.map_err(|status| peer_failure(PEER, &status))?;
        let response = response.into_inner();
        // Storing half a reply would leave the learner with nothing to answer, for good.
        if response.reply.is_none()
            || response.opened.is_some() != matches!(decision.then, Then::Ask(_) | Then::Pose(_))
        {
            return Err(peer_failure(PEER, &Status::internal("an incomplete reply")));
        }
        Ok(Worded { reply: response.reply, opened: response.opened, wording: response.wording })
    }
}

impl<'a> Scene<'a> {
    pub fn of(state: &'a State, context: Context<'a>) -> Self {
        Self {
            context,
            learner_name: &state.setup.learner_name,
            voice: &state.setup.voice,
            item: state.mode.progress().item,
            open: state.open_prompt(),
            turn: None,
        }
    }

    fn request(&self, decision: &Decision, seed: u64) -> Option<WordReplyRequest> {
        let Context { content, settings } = self.context;
        let moves = decision.moves.iter().copied();
        let (mode, title, steps) = match content {
            Content::Lesson(lesson) => {
                let steps =
                    moves.map(|made| lesson::fill(self.step(made, lesson.chunks.len()), made, lesson, self.item));
                (v1::Mode::TeachMe, &lesson.title, steps.collect())
            }
            Content::ProblemSet(set) => {
                let steps = moves.map(|made| problems::fill(self.step(made, set.problems.len()), made, set, self));
                (v1::Mode::Practice, &set.title, steps.collect())
            }
            Content::Pack(_) => return None,
        };
        let ending = match (&decision.then, content) {
            (Then::Ask(ask), Content::Lesson(lesson)) => Some(Ending::AskNew(lesson::ask_new(lesson, ask, seed)?)),
            (Then::Pose(pose), Content::ProblemSet(set)) => Some(Ending::Pose(prompts::open(set, *pose)?)),
            (Then::AskAgain, _) => Some(Ending::AskAgain(AskAgain {})),
            _ => None,
        };
        Some(WordReplyRequest {
            audience: Some(Audience {
                learner_name: self.learner_name.into(),
                voice: self.voice.into(),
                ask_me: settings.ask_me.clone().unwrap_or_default(),
                support_message: settings.support_message.clone().unwrap_or_default(),
            }),
            mode: mode.into(),
            content_title: title.clone(),
            steps,
            open: self.open.cloned(),
            ending,
        })
    }

    /// What a move says in any mode.
    fn step(&self, made: Move, items: usize) -> Step {
        let step = Step { r#move: v1::Move::from(made).into(), cause: cause(made, items).into(), ..Step::default() };
        match made {
            Move::Explain => Step { learner_text: self.turn.map(|(text, _)| text.into()).unwrap_or_default(), ..step },
            Move::Recap(summary) | Move::Complete(summary) => {
                Step { solved: summary.solved, item_count: count(items), ..step }
            }
            _ => step,
        }
    }
}

fn cause(made: Move, items: usize) -> Cause {
    match made {
        Move::Greet { restarted: true } => Cause::Restarted,
        Move::Confirm(Confirmed::Step) => Cause::Step,
        Move::Confirm(Confirmed::TeachBack) | Move::ExplainSolution => Cause::TeachBack,
        Move::Retry(Fault::Close) => Cause::Close,
        Move::Retry(Fault::KnownError) => Cause::KnownError,
        Move::RetryDifferently => Cause::SameAnswer,
        Move::Retry(Fault::Form) => Cause::WrongForm,
        Move::Reveal(trouble) | Move::Scaffold(trouble) | Move::Hint(_, trouble) => match trouble {
            Trouble::Missed => Cause::Unspecified,
            Trouble::AskedForHelp => Cause::AskedForHelp,
            Trouble::NotUnderstood => Cause::NotUnderstood,
            Trouble::Skipped => Cause::Skipped,
        },
        Move::Redirect(Detour::Empty) => Cause::Empty,
        Move::Redirect(Detour::TooLong) => Cause::TooLong,
        Move::Redirect(Detour::AskMe) => Cause::AskMe,
        Move::Recap(summary) | Move::Complete(summary) if summary.settled < items => Cause::FinishedEarly,
        _ => Cause::Unspecified,
    }
}
