//! What can be done with a grade, short of changing its score.

use clap::builder::BoolishValueParser;
use meno_proto::v1::assessment_service_client::AssessmentServiceClient;
use meno_proto::v1::review_service_client::ReviewServiceClient as Client;
use meno_proto::v1::{
    AcknowledgeSafetyFlagRequest, AnnotateGradeRequest, Annotation, AppealGradeRequest, GetAssessmentRequest, GradeRef,
    GradeSummary, QueuePart, ReleaseGradesRequest, ResolveAppealRequest, RetryGradingRequest,
};
use meno_runtime::Channel;
use tonic::{Response, Status};

use super::lists::queue_page;
use super::request_id;
use crate::connection::{Connection, Target};
use crate::output::{Filter, note, plural, say, score};

/// Makes one call, and says that it is done.
async fn once<T>(
    target: &Target,
    done: &str,
    call: impl AsyncFn(Channel) -> Result<Response<T>, Status>,
) -> anyhow::Result<()> {
    target.run(async |connection| say(connection.call(call).await.map(|_| done)?)).await
}

/// Add a note to a grade
#[derive(clap::Args)]
#[command(after_help = "Examples:
  meno grades annotate SESSION \"Check this against the lab report\"
  meno grades annotate SESSION \"A good example\" --item producers --turn 4 --share")]
pub struct Annotate {
    session: String,
    text: String,
    /// The item that it is about
    #[arg(long, env = "MENO_ITEM", value_name = "ID")]
    item: Option<String>,
    /// The turn that it is about
    #[arg(long, env = "MENO_TURN", value_name = "SEQUENCE")]
    turn: Option<u32>,
    /// Let the learner see it
    #[arg(long, env = "MENO_SHARE", value_parser = BoolishValueParser::new())]
    share: bool,
    #[command(flatten)]
    target: Target,
}

impl Annotate {
    pub async fn run(self) -> anyhow::Result<()> {
        let (item_id, sequence) = (self.item.unwrap_or_default(), self.turn.unwrap_or_default());
        let annotation = Annotation { text: self.text, item_id, sequence, shared: self.share, ..Annotation::default() };
        let request =
            AnnotateGradeRequest { request_id: request_id(), session_id: self.session, annotation: Some(annotation) };
        let done = if self.share { "Added, and shared with the learner." } else { "Added, for instructors only." };
        once(&self.target, done, async |channel| Client::new(channel).annotate_grade(request.clone()).await).await
    }
}

/// Let learners see their grades
#[derive(clap::Args)]
#[command(after_help = "Examples:
  meno grades release SESSION SESSION
  meno grades release --ready --content food-chains --context \"spring term\"")]
pub struct Release {
    #[arg(required_unless_present = "ready", conflicts_with = "ready")]
    sessions: Vec<String>,
    /// Every grade that matches the filters, needs no review and is not under appeal
    #[arg(long, env = "MENO_READY", value_parser = BoolishValueParser::new())]
    ready: bool,
    #[command(flatten)]
    filter: Filter,
    #[command(flatten)]
    target: Target,
}

impl Release {
    pub async fn run(self) -> anyhow::Result<()> {
        self.target
            .run(async |connection| say(format!("Released {}.", plural(self.release(connection).await?, "grade"))))
            .await
    }

    async fn release(&self, connection: &mut Connection) -> anyhow::Result<usize> {
        if !self.ready {
            let newest = |session_id: &String| GradeRef { session_id: session_id.clone(), expected_revision: 0 };
            return release(connection, self.sessions.iter().map(newest).collect()).await;
        }
        let (mut released, mut token) = (0, String::new());
        loop {
            let (grades, next) = queue_page(connection, &self.filter, QueuePart::Ready, token).await?;
            let listed = |grade: GradeSummary| GradeRef {
                session_id: grade.session_id,
                expected_revision: grade.newest.unwrap_or_default().revision,
            };
            released += release(connection, grades.into_iter().map(listed).collect()).await?;
            if next.is_empty() {
                return Ok(released);
            }
            token = next;
        }
    }
}

async fn release(connection: &mut Connection, grades: Vec<GradeRef>) -> anyhow::Result<usize> {
    let request = ReleaseGradesRequest { request_id: request_id(), grades };
    if !request.grades.is_empty() {
        connection.call(async |channel| Client::new(channel).release_grades(request.clone()).await).await?;
    }
    Ok(request.grades.len())
}

/// Appeal a released grade
#[derive(clap::Args)]
#[command(after_help = "Examples:
  meno grades appeal SESSION \"I did explain where the energy goes\" --item energy")]
pub struct Appeal {
    session: String,
    reason: String,
    /// The item that it is about
    #[arg(long, env = "MENO_ITEM", value_name = "ID")]
    item: Option<String>,
    #[command(flatten)]
    target: Target,
}

impl Appeal {
    pub async fn run(self) -> anyhow::Result<()> {
        let (session_id, item_id) = (self.session, self.item.unwrap_or_default());
        let request = AppealGradeRequest { request_id: request_id(), session_id, reason: self.reason, item_id };
        let call = async |channel| AssessmentServiceClient::new(channel).appeal_grade(request.clone()).await;
        once(&self.target, "Appealed. An instructor will reply.", call).await
    }
}

/// Answer an appeal
#[derive(clap::Args)]
#[command(after_help = "Examples:
  meno grades resolve SESSION \"You are right, and I have changed the grade\"")]
pub struct Resolve {
    session: String,
    /// The learner sees it
    reply: String,
    #[command(flatten)]
    target: Target,
}

impl Resolve {
    pub async fn run(self) -> anyhow::Result<()> {
        let request = ResolveAppealRequest { request_id: request_id(), session_id: self.session, reply: self.reply };
        let newest = GetAssessmentRequest { session_id: request.session_id.clone(), revision: 0 };
        let resolve = async |connection: &mut Connection| {
            connection.call(async |channel| Client::new(channel).resolve_appeal(request.clone()).await).await?;
            let get = async |channel| AssessmentServiceClient::new(channel).get_assessment(newest.clone()).await;
            if connection.call(get).await?.assessment.is_some_and(|grade| !grade.released) {
                note("The newest revision is not released, so the learner still sees the old grade. Release it next.");
            }
            say("Resolved.")
        };
        self.target.run(resolve).await
    }
}

/// Take a safety flag off the list
#[derive(clap::Args)]
#[command(after_help = "Examples:
  meno grades acknowledge SESSION 5 --note \"Spoke to the counsellor\"")]
pub struct Acknowledge {
    session: String,
    /// As `meno grades flags` shows it
    turn: u32,
    /// What was done about it
    #[arg(long, env = "MENO_NOTE", value_name = "TEXT")]
    note: Option<String>,
    #[command(flatten)]
    target: Target,
}

impl Acknowledge {
    pub async fn run(self) -> anyhow::Result<()> {
        let (session_id, note) = (self.session, self.note.unwrap_or_default());
        let request = AcknowledgeSafetyFlagRequest { request_id: request_id(), session_id, sequence: self.turn, note };
        let call = async |channel| Client::new(channel).acknowledge_safety_flag(request.clone()).await;
        once(&self.target, "Acknowledged.", call).await
    }
}

/// Try again to grade a parked session
#[derive(clap::Args)]
#[command(after_help = "Examples:
  meno grades retry SESSION")]
pub struct Retry {
    session: String,
    #[command(flatten)]
    target: Target,
}

impl Retry {
    pub async fn run(self) -> anyhow::Result<()> {
        let request = RetryGradingRequest { request_id: request_id(), session_id: self.session };
        let retry = async |connection: &mut Connection| {
            connection.call(async |channel| Client::new(channel).retry_grading(request.clone()).await).await?;
            match connection.grade(&request.session_id).await {
                Some(grade) => say(score(Some(&grade))),
                None => anyhow::bail!("it has no grade yet; `meno grades parked` says whether it failed again"),
            }
        };
        self.target.run(retry).await
    }
}
