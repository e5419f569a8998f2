//! What waits for an instructor.

use clap::builder::BoolishValueParser;
use meno_proto::v1::review_service_client::ReviewServiceClient as Client;
use meno_proto::v1::{
    GradeSummary, GradingFailure, ListGradingFailuresRequest, ListReviewQueueRequest, ListSafetyFlagsRequest,
    QueuePart, SafetyFlag,
};

use crate::connection::{Connection, Target};
use crate::output::{Filter, Listing, fetch, percent, time, words};

/// List the grades that are not released or are under appeal, least confident first
#[derive(clap::Args)]
#[command(after_help = "Examples:
  meno grades queue
  meno grades queue --part appeals --context \"spring term\"")]
pub struct Queue {
    /// Only this part of the queue
    #[arg(long, env = "MENO_QUEUE_PART")]
    part: Option<Part>,
    #[command(flatten)]
    filter: Filter,
    #[command(flatten)]
    listing: Listing,
    #[command(flatten)]
    target: Target,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Part {
    NeedsReview,
    /// Not released, with nothing against them
    Ready,
    Appeals,
}

impl Queue {
    pub async fn run(self) -> anyhow::Result<()> {
        let part = match self.part {
            None => QueuePart::Unspecified,
            Some(Part::NeedsReview) => QueuePart::NeedsReview,
            Some(Part::Ready) => QueuePart::Ready,
            Some(Part::Appeals) => QueuePart::Appeals,
        };
        let list = async |connection: &mut Connection| {
            let grades =
                self.listing.fetch(async |token| queue_page(connection, &self.filter, part, token).await).await?;
            let header = ["Session", "Learner", "Content", "Score", "Confidence", "Why"];
            self.listing.show(&grades, ("meno.v1.GradeSummary", "No grade waits for review."), header, queued)
        };
        self.target.run(list).await
    }
}

pub(super) async fn queue_page(
    connection: &mut Connection,
    filter: &Filter,
    part: QueuePart,
    page_token: String,
) -> anyhow::Result<(Vec<GradeSummary>, String)> {
    let request =
        ListReviewQueueRequest { filter: Some(filter.message()), part: part.into(), page_size: 100, page_token };
    let page = connection.call(async |channel| Client::new(channel).list_review_queue(request.clone()).await).await?;
    Ok((page.grades, page.next_page_token))
}

fn queued(grade: &GradeSummary) -> Vec<[String; 6]> {
    let newest = grade.newest.clone().unwrap_or_default();
    let marks = [(grade.appeal_open, "appeal"), (grade.safety_flagged, "safety flag"), (grade.disputed, "dispute")];
    let marks = marks.into_iter().filter(|(is_set, _)| *is_set).map(|(_, mark)| mark.to_owned());
    let why: Vec<_> = marks.chain(grade.concerns().map(|kind| words(kind.as_str_name(), "CONCERN_KIND_"))).collect();
    vec![[
        grade.session_id.clone(),
        grade.learner_id.clone(),
        grade.content_id.clone(),
        format!("{} {}", percent(newest.score), newest.letter_grade),
        percent(Some(newest.confidence)),
        if why.is_empty() { "ready to release".into() } else { why.join(", ") },
    ]]
}

/// List the safety flags that nobody has acknowledged, oldest first
#[derive(clap::Args)]
#[command(after_help = "Examples:
  meno grades flags
  meno grades flags --acknowledged --learner ada")]
pub struct Flags {
    /// Also those that have been acknowledged
    #[arg(long, env = "MENO_ACKNOWLEDGED", value_parser = BoolishValueParser::new())]
    acknowledged: bool,
    #[command(flatten)]
    filter: Filter,
    #[command(flatten)]
    listing: Listing,
    #[command(flatten)]
    target: Target,
}

impl Flags {
    pub async fn run(self) -> anyhow::Result<()> {
        self.target.run(async |connection| self.list(connection).await).await
    }

    async fn list(&self, connection: &mut Connection) -> anyhow::Result<()> {
        let flags = fetch!(
            self.listing,
            connection,
            Client::list_safety_flags(ListSafetyFlagsRequest {
                filter: Some(self.filter.message()),
                session_id: String::new(),
                include_acknowledged: self.acknowledged
            })
            .flags
        );
        let row = |flag: &SafetyFlag| {
            let session = flag.session.clone().unwrap_or_default();
            let content = format!("{}{}", session.content_id, if session.preview { " (preview)" } else { "" });
            let (session_id, turn) = (flag.session_id.clone(), flag.sequence.to_string());
            vec![[session_id, turn, session.learner_id, content, time(flag.raise_time), flag.acknowledged_by.clone()]]
        };
        let header = ["Session", "Turn", "Learner", "Content", "Raised (UTC)", "Acknowledged by"];
        self.listing.show(&flags, ("meno.v1.SafetyFlag", "No safety flag waits."), header, row)
    }
}

/// List the sessions that could not be graded
#[derive(clap::Args)]
#[command(after_help = "Examples:
  meno grades parked")]
pub struct Parked {
    #[command(flatten)]
    filter: Filter,
    #[command(flatten)]
    listing: Listing,
    #[command(flatten)]
    target: Target,
}

impl Parked {
    pub async fn run(self) -> anyhow::Result<()> {
        self.target.run(async |connection| self.list(connection).await).await
    }

    async fn list(&self, connection: &mut Connection) -> anyhow::Result<()> {
        let failures = fetch!(
            self.listing,
            connection,
            Client::list_grading_failures(ListGradingFailuresRequest { filter: Some(self.filter.message()) }).failures
        );
        let row = |failure: &GradingFailure| {
            let session = failure.session.clone().unwrap_or_default();
            let cause = format!("{}{}", failure.cause, if failure.retrying { " (being tried again)" } else { "" });
            vec![[failure.session_id.clone(), session.learner_id, session.content_id, time(failure.fail_time), cause]]
        };
        let header = ["Session", "Learner", "Content", "Failed (UTC)", "Cause"];
        self.listing.show(&failures, ("meno.v1.GradingFailure", "No session is parked."), header, row)
    }
}
