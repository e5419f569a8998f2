//! Asks generation to word a decision, and gives it just the content that the moves call for.

mod exam;
mod lesson;
mod problems;

use meno_content::Content;
use meno_content::objective::Tone;
use meno_proto::internal::v1::generation_service_client::GenerationServiceClient;
use meno_proto::internal::v1::word_reply_request::Ending;
use meno_proto::internal::v1::{AskAgain, Audience, Cause, ContentName, Step, WordReplyRequest, WordReplyResponse};
use meno_proto::v1::{self, Aside, OpenPrompt, ReadingLevel, SessionRef};
use meno_runtime::{Channel, peer_failure};
use tonic::Status;

use super::Judged;
use crate::accounts::Purse;
use crate::modes::{Closing, Confirmed, Context, Decision, Detour, Fault, Input, Mode, Move, Then, Trouble, Unease};
use crate::state::{State, Unreadable, count};
use crate::{content, prompts};

const PEER: &str = "generation";

pub struct Writer(GenerationServiceClient<Channel>);

/// Where a decision is made.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub context: Context<'a>,
    pub tenant: &'a str,
    pub session: &'a SessionRef,
    pub learner_name: &'a str,
    pub voice: &'a str,
    pub reading_level: Option<&'a ReadingLevel>,
    pub mode: &'a Mode,
    pub open: Option<&'a OpenPrompt>,
    pub turns: u32,
    /// What the learner said, and how it was judged.
    pub turn: Option<(&'a str, &'a Judged)>,
    /// What a reflection says back.
    pub heard: &'a str,
    pub announce_recording: bool,
    /// Without one, no model is asked.
    pub purse: Option<Purse>,
}

impl Writer {
    pub fn new(channel: Channel) -> Self {
        Self(GenerationServiceClient::new(channel))
    }

    /// Decides, and has the decision worded. If it wants a question and none is left, it is made again.
    pub async fn respond(&self, scene: Scene<'_>, input: Input<'_>) -> Result<(Decision, WordReplyResponse), Status> {
        for question_left in [true, false] {
            let decision = scene.mode.decide(Context { question_left, ..scene.context }, input).ok_or(Unreadable)?;
            if let Some(worded) = self.try_word(&scene, &decision).await? {
                return Ok((decision, worded));
            }
        }
        Err(incomplete())
    }

    /// For a decision that is no mode's, and asks nothing new.
    pub async fn word(&self, scene: Scene<'_>, decision: &Decision) -> Result<WordReplyResponse, Status> {
        self.try_word(&scene, decision).await?.ok_or_else(incomplete)
    }

    /// `None` where no question is left.
    async fn try_word(&self, scene: &Scene<'_>, decision: &Decision) -> Result<Option<WordReplyResponse>, Status> {
        let request = scene.request(decision, rand::random()).ok_or(Unreadable)?;
        let worded = self.0.clone().word_reply(request).await.map_err(|status| peer_failure(PEER, &status))?;
        let worded = worded.into_inner();
        // Storing half a reply would leave the learner with nothing to answer, for good.
        let opens = matches!(decision.then, Then::Ask(_) | Then::Pose(_) | Then::Probe(_) | Then::Reopen);
        if worded.reply.is_some() && worded.opened.is_some() == opens {
            return Ok(Some(worded));
        }
        if worded.no_question_left { Ok(None) } else { Err(incomplete()) }
    }
}

fn incomplete() -> Status {
    peer_failure(PEER, &Status::internal("an incomplete reply"))
}

impl<'a> Scene<'a> {
    pub fn of(state: &'a State, context: Context<'a>) -> Self {
        Self {
            context,
            tenant: &state.setup.stream.tenant,
            session: &state.setup.reference,
            learner_name: &state.setup.learner_name,
            voice: &state.setup.voice,
            reading_level: state.setup.reading_level.as_ref(),
            mode: &state.mode,
            open: state.open_prompt(),
            turns: state.turns,
            turn: None,
            heard: "",
            announce_recording: false,
            purse: None,
        }
    }

    fn item(&self) -> usize {
        self.mode.progress().item
    }

    fn request(&self, decision: &Decision, seed: u64) -> Option<WordReplyRequest> {
        let Context { content, settings, .. } = self.context;
        let moves = decision.moves.iter().copied();
        let steps = match content {
            Content::Lesson(lesson) => moves
                .map(|made| lesson::fill(self.step(made, lesson.chunks.len()), made, lesson, self.item()))
                .collect(),
            Content::ProblemSet(set) => {
                moves.map(|made| problems::fill(self.step(made, set.problems.len()), made, set, self)).collect()
            }
            Content::Objective(_) => moves.map(|made| self.step(made, 0)).collect(),
            Content::Pack(_) => return None,
        };
        let ending = match (&decision.then, content) {
            (Then::Ask(ask), Content::Lesson(lesson)) => Some(Ending::AskNew(lesson::ask_new(lesson, ask, seed)?)),
            (Then::Pose(pose), Content::ProblemSet(set)) => Some(Ending::Pose(prompts::open(set, *pose)?)),
            (Then::Probe(probe), Content::Objective(objective)) => {
                Some(Ending::Probe(exam::probe(objective, probe, self)))
            }
            (Then::Reopen, _) => Some(Ending::Pose(self.mode.last_answer()?.question()?.clone())),
            (Then::AskAgain, _) => Some(Ending::AskAgain(AskAgain {})),
            _ => None,
        };
        Some(WordReplyRequest {
            audience: Some(Audience {
                learner_name: self.learner_name.into(),
                voice: self.voice.into(),
                reading_level: self.reading_level.cloned(),
                neutral_tone: matches!(content, Content::Objective(exam) if exam.conduct.tone == Tone::Neutral),
                ask_me: settings.ask_me.clone().unwrap_or_default(),
                support_message: settings.support_message.clone().unwrap_or_default(),
            }),
            mode: self.session.mode,
            content: Some(ContentName {
                tenant_id: self.tenant.into(),
                content_id: self.session.content_id.clone(),
                version: self.session.content_version,
            }),
            content_title: content::describe::title(content).into(),
            steps,
            open: self.open.cloned(),
            ending,
            allowance: self.purse.map(Purse::for_wording),
            learner_text: self.turn.map(|(text, _)| text.into()).unwrap_or_default(),
            judgement: self.turn.map(|(_, judged)| judged.judgement.clone()),
            turn: self.turns,
            vocabulary: match content {
                Content::Objective(objective) => objective.vocabulary.clone(),
                _ => Vec::new(),
            },
            announce_recording: self.announce_recording,
        })
    }

    /// What a move says in any mode.
    fn step(&self, made: Move, items: usize) -> Step {
        let step = Step { r#move: v1::Move::from(made).into(), cause: cause(made, items).into(), ..Step::default() };
        match made {
            Move::Recap(summary) | Move::Complete(summary) => {
                Step { solved: summary.solved, item_count: count(items), ..step }
            }
            Move::Reflect => Step { text: self.heard.into(), ..step },
            Move::AskAgain { offer_text, .. } => Step { offer_text, ..step },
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
        Move::Redirect(Detour::Empty) | Move::Withdraw { replaced: false } => Cause::Empty,
        Move::AskAgain { after: Aside::Denied, .. } => Cause::Misheard,
        Move::AskAgain { after: Aside::RecognitionFailed, .. } => Cause::RecognitionFailed,
        Move::Redirect(Detour::TooLong) => Cause::TooLong,
        Move::Redirect(Detour::AskMe) => Cause::AskMe,
        Move::Redirect(Detour::Tangent) => Cause::Tangent,
        Move::Redirect(Detour::OutOfScope) => Cause::Firm,
        Move::Redirect(Detour::Resisting) => Cause::Resistant,
        Move::Redirect(Detour::NotOwnWords) => Cause::OwnWords,
        Move::Steady(unease) => match unease {
            Unease::Nervous => Cause::Nervous,
            Unease::Unprepared => Cause::Unprepared,
            Unease::Confused => Cause::Confused,
            Unease::Stuck => Cause::AskedForHelp,
            Unease::Skipping => Cause::Skipped,
            Unease::Disputing => Cause::Disputed,
        },
        Move::Close(Closing::OutOfTurns) => Cause::OutOfTurns,
        Move::Close(Closing::Disengaged) => Cause::Disengaged,
        Move::Close(Closing::FinishedEarly) => Cause::FinishedEarly,
        Move::Recap(summary) | Move::Complete(summary) if summary.settled < items => Cause::FinishedEarly,
        _ => Cause::Unspecified,
    }
}
