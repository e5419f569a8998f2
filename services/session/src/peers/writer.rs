//! Asks generation to word a decision.

use meno_content::{AgeGroup, Lesson};
use meno_proto::internal::v1::generation_service_client::GenerationServiceClient;
use meno_proto::internal::v1::word_reply_request::Ending;
use meno_proto::internal::v1::{
    self as internal, AskAgain, AskNew, Audience, Candidate, Cause, Passage, Step, WordReplyRequest,
};
use meno_proto::v1::{self, OpenPrompt, QuestionOrigin, Reply, Wording};
use meno_questions::{Difficulty, Origin, Question};
use meno_runtime::{Channel, peer_failure};
use tonic::Status;

use crate::modes::{Ask, Context, Decision, Detour, Ease, Move, Then};
use crate::state::{State, count};

const PEER: &str = "generation";
/// A longer lesson is summed up by an even sample of its chunks, so that the reply fits in an event.
const MAX_TAKEAWAYS: usize = 60;

pub struct Writer(GenerationServiceClient<Channel>);

/// Where a decision was made.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub context: Context<'a>,
    pub learner_name: &'a str,
    pub age_group: &'a str,
    pub item: usize,
    pub open: Option<&'a OpenPrompt>,
    pub learner_text: &'a str,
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
        let request = scene.request(decision, rand::random());
        let response = self.0.clone().word_reply(request).await.map_err(|status| peer_failure(PEER, &status))?;
        let response = response.into_inner();
        // Storing half a reply would leave the learner with nothing to answer, for good.
        if response.reply.is_none() || response.opened.is_some() != matches!(decision.then, Then::Ask(_)) {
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
            age_group: &state.setup.age_group,
            item: state.mode.progress().item,
            open: state.open_prompt(),
            learner_text: "",
        }
    }

    fn request(&self, decision: &Decision, seed: u64) -> WordReplyRequest {
        let Context { lesson, settings } = self.context;
        WordReplyRequest {
            audience: Some(Audience {
                learner_name: self.learner_name.into(),
                voice: AgeGroup::find(self.age_group).map(|group| group.voice.clone()).unwrap_or_default(),
                ask_me: settings.ask_me.clone().unwrap_or_default(),
                support_message: settings.support_message.clone().unwrap_or_default(),
            }),
            content_title: lesson.title.clone(),
            item_title: lesson.chunks.get(self.item).map(|chunk| chunk.title.clone()).unwrap_or_default(),
            steps: decision.moves.iter().map(|&made| self.step(made)).collect(),
            open: self.open.cloned(),
            ending: match &decision.then {
                Then::Ask(ask) => ask_new(lesson, ask, seed).map(Ending::AskNew),
                Then::AskAgain => Some(Ending::AskAgain(AskAgain {})),
                Then::Wait | Then::End(_) => None,
            },
        }
    }

    fn step(&self, made: Move) -> Step {
        let lesson = self.context.lesson;
        let step = Step { r#move: v1::Move::from(made).into(), cause: cause(made, lesson).into(), ..Step::default() };
        match made {
            Move::Introduce { item } => Step { passage: passage(lesson, item), ..step },
            Move::Resume => Step { passage: passage(lesson, self.item), ..step },
            Move::Explain => {
                Step { passage: passage(lesson, self.item), learner_text: self.learner_text.into(), ..step }
            }
            Move::Recap { settled } | Move::Complete { settled } => {
                Step { takeaways: takeaways(lesson, settled), ..step }
            }
            _ => step,
        }
    }
}

impl From<Move> for v1::Move {
    fn from(made: Move) -> Self {
        match made {
            Move::Greet { .. } => Self::Greet,
            Move::Introduce { .. } => Self::Introduce,
            Move::Confirm => Self::Confirm,
            Move::Retry => Self::Retry,
            Move::Reveal { .. } => Self::Reveal,
            Move::Hint { .. } => Self::Hint,
            Move::Reassure { .. } => Self::Reassure,
            Move::Redirect(_) => Self::Redirect,
            Move::Clarify => Self::Clarify,
            Move::Repeat => Self::Repeat,
            Move::Explain => Self::Explain,
            Move::Resume => Self::Resume,
            Move::Recap { .. } => Self::Recap,
            Move::Complete { .. } => Self::Complete,
            Move::Support => Self::Support,
            Move::Pause => Self::Pause,
        }
    }
}

fn cause(made: Move, lesson: &Lesson) -> Cause {
    match made {
        Move::Greet { restarted: true } => Cause::Restarted,
        Move::Reveal { skipped: true } => Cause::Skipped,
        Move::Hint { again: true } | Move::Reassure { again: true } => Cause::AlreadyHinted,
        Move::Redirect(Detour::Empty) => Cause::Empty,
        Move::Redirect(Detour::TooLong) => Cause::TooLong,
        Move::Redirect(Detour::AskMe) => Cause::AskMe,
        Move::Recap { settled } | Move::Complete { settled } if settled < lesson.chunks.len() => Cause::FinishedEarly,
        _ => Cause::Unspecified,
    }
}

fn passage(lesson: &Lesson, item: usize) -> Option<Passage> {
    let chunk = lesson.chunks.get(item)?;
    let (position, count) = (count(item + 1), count(lesson.chunks.len()));
    Some(Passage { title: chunk.title.clone(), text: chunk.text.clone(), position, count })
}

fn takeaways(lesson: &Lesson, settled: usize) -> Vec<String> {
    let stride = settled.div_ceil(MAX_TAKEAWAYS).max(1);
    lesson.chunks.iter().take(settled).step_by(stride).map(|chunk| chunk.takeaway.clone()).collect()
}

fn ask_new(lesson: &Lesson, ask: &Ask, seed: u64) -> Option<AskNew> {
    let chunk = lesson.chunks.get(ask.item)?;
    let questions = ask.among.iter().filter_map(|id| chunk.questions.iter().find(|question| question.id == *id));
    let ease = match ask.ease {
        Ease::AsWritten => internal::Ease::Unspecified,
        Ease::Hinted => internal::Ease::Hinted,
        Ease::Direct => internal::Ease::Direct,
    };
    Some(AskNew {
        item_id: chunk.id.clone(),
        candidates: questions.cloned().map(candidate).collect(),
        ease: ease.into(),
        seed,
    })
}

fn candidate(question: Question) -> Candidate {
    let origin = match question.origin {
        Origin::Authored => QuestionOrigin::Authored,
        Origin::Extracted => QuestionOrigin::Extracted,
    };
    Candidate {
        question_id: question.id,
        origin: origin.into(),
        direct: question.difficulty == Difficulty::Direct,
        text: question.text,
        right: question.right,
        wrong: question.wrong,
        support: question.support,
        explanation: question.explanation.unwrap_or_default(),
        hint: question.hint.unwrap_or_default(),
        passage: question.passage.unwrap_or_default(),
    }
}
