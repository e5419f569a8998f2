//! `meno report`.

use std::io::{self, Write};

use clap::builder::BoolishValueParser;
use meno_proto::v1::report_service_client::ReportServiceClient as Client;
use meno_proto::v1::{
    self, ExportReportRequest, GradeSummary, ItemStatistics, LearnerMastery, ListGradesRequest,
    ListItemStatisticsRequest, ListMasteryRequest, ListMisconceptionsRequest, Mark, MisconceptionStatistics,
    QuestionCount, RebuildReportsRequest, ReportKind,
};

use crate::connection::{Connection, Target};
use crate::output::{Filter, Listing, fetch, percent, plural, say, time};

const NONE: &str = "No graded session matches. Previews are left out.";

/// Report on a class: its grades, hard items, misconceptions and mastery
#[derive(clap::Args)]
#[command(after_help = "Examples:
  meno report grades --content fractions --context \"spring term\"
  meno report grades --sitting best --csv > grades.csv
  meno report items --content fractions
  meno report mastery --learner ada
  meno report rebuild")]
pub struct Report {
    #[arg(value_name = "REPORT", default_value = "grades")]
    kind: Kind,
    /// Which of a learner's sittings count
    #[arg(long, env = "MENO_SITTING", default_value = "first")]
    sitting: Sitting,
    /// Print all of it as CSV, for a spreadsheet
    #[arg(long, env = "MENO_CSV", value_parser = BoolishValueParser::new(), conflicts_with_all = ["json", "limit"])]
    csv: bool,
    #[command(flatten)]
    filter: Filter,
    #[command(flatten)]
    listing: Listing,
    #[command(flatten)]
    target: Target,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    /// The gradebook
    Grades,
    /// Each item's difficulty, disputes and common wrong answers
    Items,
    /// The misconceptions and named errors that learners showed
    Misconceptions,
    /// Each learner's mastery of each skill
    Mastery,
    /// Write the report tables afresh from the events
    Rebuild,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Sitting {
    First,
    Latest,
    Best,
    All,
}

/// Lists a report: its call, its request, and the field of the response that has its entries.
macro_rules! entries {
    ($report:ident, $connection:ident, $call:ident($request:ident).$entries:ident) => {
        fetch!(
            $report.listing,
            $connection,
            Client::$call($request { filter: Some($report.filter.message()), sittings: $report.sittings() }).$entries
        )
    };
}

impl Report {
    pub async fn run(self) -> anyhow::Result<()> {
        self.target.run(async |connection| self.print(connection).await).await
    }

    async fn print(&self, connection: &mut Connection) -> anyhow::Result<()> {
        match (self.kind, self.csv) {
            (Kind::Grades, false) => {
                let header =
                    ["Learner", "Content", "Context", "Sitting", "Released", "Not released", "Ended (UTC)", "Session"];
                let grades = entries!(self, connection, list_grades(ListGradesRequest).grades);
                self.listing.show(&grades, ("meno.v1.GradeSummary", NONE), header, grade)
            }
            (Kind::Items, false) => {
                let header =
                    ["Content", "Item", "Attempts", "Difficulty", "First time", "Disputed", "Common wrong answers"];
                let items = entries!(self, connection, list_item_statistics(ListItemStatisticsRequest).items);
                self.listing.show(&items, ("meno.v1.ItemStatistics", NONE), header, item)
            }
            (Kind::Misconceptions, false) => {
                let header = ["Content", "Learners", "Uncorrected", "Misconception"];
                let held = entries!(self, connection, list_misconceptions(ListMisconceptionsRequest).misconceptions);
                self.listing.show(
                    &held,
                    ("meno.v1.MisconceptionStatistics", "No misconception has shown."),
                    header,
                    misconception,
                )
            }
            (Kind::Mastery, false) => {
                let header = ["Learner", "Skill", "Probability", "Items", "Mastered"];
                let learners = entries!(self, connection, list_mastery(ListMasteryRequest).learners);
                self.listing.show(&learners, ("meno.v1.LearnerMastery", NONE), header, mastery)
            }
            (Kind::Grades, true) => self.export(connection, ReportKind::Grades).await,
            (Kind::Items, true) => self.export(connection, ReportKind::Items).await,
            (Kind::Misconceptions, true) => self.export(connection, ReportKind::Misconceptions).await,
            (Kind::Mastery, true) => self.export(connection, ReportKind::Mastery).await,
            (Kind::Rebuild, _) => rebuild(connection).await,
        }
    }

    async fn export(&self, connection: &mut Connection, kind: ReportKind) -> anyhow::Result<()> {
        let (filter, sittings) = (Some(self.filter.message()), self.sittings());
        let mut request = ExportReportRequest { kind: kind.into(), filter, sittings, page_token: String::new() };
        loop {
            let page =
                connection.call(async |channel| Client::new(channel).export_report(request.clone()).await).await?;
            io::stdout().write_all(&page.csv)?;
            if page.next_page_token.is_empty() {
                return Ok(());
            }
            request.page_token = page.next_page_token;
        }
    }

    fn sittings(&self) -> i32 {
        i32::from(match self.sitting {
            Sitting::First => v1::Sittings::First,
            Sitting::Latest => v1::Sittings::Latest,
            Sitting::Best => v1::Sittings::Best,
            Sitting::All => v1::Sittings::All,
        })
    }
}

async fn rebuild(connection: &mut Connection) -> anyhow::Result<()> {
    let (mut request, mut sessions) = (RebuildReportsRequest::default(), 0);
    loop {
        let page = connection.call(async |channel| Client::new(channel).rebuild_reports(request.clone()).await).await?;
        sessions += page.sessions as usize;
        if page.next_page_token.is_empty() {
            return say(format!("Rebuilt the reports from the events of {}.", plural(sessions, "session")));
        }
        request.page_token = page.next_page_token;
    }
}

fn grade(grade: &GradeSummary) -> Vec<[String; 8]> {
    let mark = |mark: Option<&Mark>| {
        mark.map(|mark| format!("{} {}", percent(mark.score), mark.letter_grade)).unwrap_or_default()
    };
    vec![[
        grade.learner_id.clone(),
        grade.content_id.clone(),
        grade.context_id.clone(),
        grade.sitting.to_string(),
        mark(grade.released.as_ref()),
        mark(grade.newest.as_ref().filter(|newest| Some(*newest) != grade.released.as_ref())),
        time(grade.end_time),
        grade.session_id.clone(),
    ]]
}

fn item(item: &ItemStatistics) -> Vec<[String; 7]> {
    let list = |counts: &[QuestionCount], name: fn(&QuestionCount) -> &str| {
        counts.iter().take(3).map(|one| format!("{} ({})", name(one), one.sessions)).collect::<Vec<_>>().join("; ")
    };
    vec![[
        item.content_id.clone(),
        item.item_id.clone(),
        item.attempted.to_string(),
        percent(item.difficulty),
        percent(item.right_first_time),
        list(&item.disputes, |one| &one.question_id),
        list(&item.wrong_answers, |one| &one.answer),
    ]]
}

fn misconception(one: &MisconceptionStatistics) -> Vec<[String; 4]> {
    let name = if one.text.is_empty() { &one.misconception_id } else { &one.text };
    vec![[
        one.content_id.clone(),
        format!("{} of {}", one.learners, one.class_size),
        one.uncorrected.to_string(),
        name.clone(),
    ]]
}

fn mastery(learner: &LearnerMastery) -> Vec<[String; 5]> {
    let row = |one: &v1::SkillMastery| {
        let mastered = if one.mastered { "yes" } else { "no" }.into();
        [
            learner.learner_id.clone(),
            one.skill.clone(),
            percent(Some(one.probability)),
            one.observations.to_string(),
            mastered,
        ]
    };
    learner.skills.iter().map(row).collect()
}
