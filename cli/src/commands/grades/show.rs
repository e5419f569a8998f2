//! `meno grades show`.

use clap::builder::BoolishValueParser;
use console::style;
use meno_proto::v1::assessment_service_client::AssessmentServiceClient;
use meno_proto::v1::{
    Annotation, Appeal, Assessment, Evidence, GetAssessmentRequest, GetAssessmentResponse, ItemResult,
    MisconceptionResult, Revision, Verdict,
};

use crate::connection::{Connection, Target};
use crate::output::{json, percent, plain, say, time, words};

/// Show a grade, with its quotes and its history
#[derive(clap::Args)]
#[command(after_help = "Examples:
  meno grades show SESSION
  meno grades show SESSION --revision 1 --json")]
pub struct Show {
    session: String,
    /// An earlier revision [default: the newest]
    #[arg(long, env = "MENO_REVISION", value_name = "N")]
    revision: Option<u32>,
    /// Print it as JSON
    #[arg(long, env = "MENO_JSON", value_parser = BoolishValueParser::new())]
    json: bool,
    #[command(flatten)]
    target: Target,
}

impl Show {
    pub async fn run(self) -> anyhow::Result<()> {
        let request = GetAssessmentRequest { session_id: self.session, revision: self.revision.unwrap_or_default() };
        let show = async |connection: &mut Connection| {
            // Waits for a grade that is still to come.
            connection.grade(&request.session_id).await;
            let call = async |channel| AssessmentServiceClient::new(channel).get_assessment(request.clone()).await;
            let response = connection.call(call).await?;
            if self.json { json::print("meno.v1.GetAssessmentResponse", &response) } else { print(response) }
        };
        self.target.run(show).await
    }
}

fn print(response: GetAssessmentResponse) -> anyhow::Result<()> {
    let grade = response.assessment.unwrap_or_default();
    let Assessment { learner_id, content_id, content_version, sitting, revision, .. } = &grade;
    say(style(plain(&format!("{learner_id} on {content_id} v{content_version}, sitting {sitting}"))).bold())?;
    let score = format!("{} {}", percent(grade.score), grade.letter_grade);
    let standing = if grade.released { "released" } else { "not released" };
    say(format!(
        "Score {}, confidence {}. Revision {revision}, {standing}.",
        score.trim(),
        percent(Some(grade.confidence))
    ))?;
    say(plain(&grade.summary))?;

    let concerns = grade.concerns.iter().filter(|concern| !concern.settled);
    section(
        "Needs review",
        concerns.map(|concern| format!("{}{}", concern.description, place(&concern.item_id, concern.sequence))),
    )?;
    section("Items", grade.items.iter().flat_map(item))?;
    let dimensions = grade.dimensions.iter();
    section(
        "Dimensions",
        dimensions.map(|one| format!("{}: {}", words(one.dimension().as_str_name(), "DIMENSION_"), one.summary)),
    )?;
    section("Misconceptions", grade.misconceptions.iter().map(misconception))?;
    let adjustments = grade.adjustments.iter().map(|one| {
        let target = [one.item_id.as_str(), &one.question_id].join(":");
        format!("{} {}", words(one.kind().as_str_name(), "ADJUSTMENT_KIND_"), target.trim_end_matches(':'))
    });
    section("Adjustments", adjustments)?;
    section("Notes", response.annotations.iter().map(note))?;
    section("Appeals", response.appeals.iter().flat_map(appeal))?;
    section("History", response.revisions.iter().map(step))
}

fn section(title: &str, lines: impl Iterator<Item = String>) -> anyhow::Result<()> {
    let lines: Vec<_> = lines.map(|line| format!("  {}", plain(&line))).collect();
    if lines.is_empty() { Ok(()) } else { say(format!("\n{}\n{}", style(title).bold(), lines.join("\n"))) }
}

fn item(item: &ItemResult) -> Vec<String> {
    let earned = format!("the answers earned {}", percent(item.earned_score));
    let remarks = [
        (!item.title.is_empty()).then(|| item.title.clone()),
        (!item.level.is_empty()).then(|| item.level.clone()),
        item.score.is_none().then(|| "not assessed".into()),
        item.override_score.map(|_| format!("overridden, and {earned}")),
        (!item.disputed_question_ids.is_empty()).then(|| format!("disputed {}", item.disputed_question_ids.join(", "))),
    ];
    let remarks: Vec<_> = remarks.into_iter().flatten().collect();
    let mut lines =
        vec![format!("{:>5}  {}  {}", percent(item.score), item.item_id, remarks.join("; ")).trim_end().into()];
    let quote = |evidence: &Evidence| format!("         turn {}: \"{}\"", evidence.sequence, evidence.quote);
    if item.expectations.is_empty() {
        lines.extend(item.evidence.iter().map(quote));
    }
    for one in &item.expectations {
        let verdict = match one.verdict() {
            Verdict::Unspecified => "not said".into(),
            verdict => format!("{}, {} sure", words(verdict.as_str_name(), "VERDICT_"), percent(Some(one.confidence))),
        };
        lines.push(format!("       {} [{}]: {verdict}", one.text, one.key_id));
        lines.extend(one.evidence.iter().chain(&one.contradiction).map(quote));
    }
    lines
}

fn misconception(one: &MisconceptionResult) -> String {
    let name = if one.text.is_empty() { &one.misconception_id } else { &one.text };
    let depth = if one.fundamental { "fundamental" } else { "minor" };
    let sequence = one.evidence.as_ref().map_or(0, |evidence| evidence.sequence);
    format!("{name}{}: {depth}, {}corrected", place(&one.item_id, sequence), if one.corrected { "" } else { "not " })
}

fn note(note: &Annotation) -> String {
    let shared = if note.shared { ", shared" } else { "" };
    format!("{}{shared}{}: {}", note.author, place(&note.item_id, note.sequence), note.text)
}

fn appeal(appeal: &Appeal) -> [String; 2] {
    let reply = if appeal.resolve_time.is_some() {
        format!("{}: {}", appeal.resolved_by, appeal.reply)
    } else {
        "No reply yet.".into()
    };
    [
        format!("{}, of revision {}{}: {}", appeal.author, appeal.revision, place(&appeal.item_id, 0), appeal.reason),
        format!("  {reply}"),
    ]
}

fn step(step: &Revision) -> String {
    let cause = words(step.cause().as_str_name(), "REVISION_CAUSE_");
    let why = if step.reason.is_empty() { String::new() } else { format!(" by {}: {}", step.author, step.reason) };
    let released = if step.released { "released" } else { "not released" };
    format!("{}  {}  {:>5}  {released:12}  {cause}{why}", step.revision, time(step.create_time), percent(step.score))
}

fn place(item_id: &str, sequence: u32) -> String {
    match (item_id, sequence) {
        ("", 0) => String::new(),
        ("", _) => format!(" (turn {sequence})"),
        (_, 0) => format!(" ({item_id})"),
        _ => format!(" ({item_id}, turn {sequence})"),
    }
}
