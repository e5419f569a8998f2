//! `meno regrade`.

use std::time::Duration;

use clap::builder::BoolishValueParser;
use indicatif::ProgressBar;
use meno_proto::v1::review_service_client::ReviewServiceClient as Client;
use meno_proto::v1::{
    self, Adjustment, AdjustmentKind, GetRegradeRequest, ItemChange, ListRegradeResultsRequest, ListRegradesRequest,
    RegradePlan, RegradeResult, SessionFilter, StartRegradeRequest,
};

use super::grades::request_id;
use crate::connection::{Connection, Target};
use crate::output::{Listing, fetch, note, percent, plural, time, words};

const POLL: Duration = Duration::from_millis(200);

/// Work grades out again, against a later version or with items voided or credited
///
/// Without --apply it is a dry run, which lists every change and makes none.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  meno regrade fractions
  meno regrade fractions --only-if-higher --apply --reason \"The key to add-halves was wrong\"
  meno regrade fractions --context \"spring term\" --void add-halves --keep-keys
  meno regrade --session SESSION --version 3
  meno regrade --list")]
#[expect(clippy::struct_excessive_bools, reason = "they are flags")]
pub struct Regrade {
    /// The content whose sessions to regrade
    #[arg(required_unless_present_any = ["session", "list", "show"])]
    content: Option<String>,
    /// Only the sessions in this course, term or assignment
    #[arg(long, env = "MENO_CONTEXT", value_name = "ID")]
    context: Option<String>,
    /// Only this session
    #[arg(long, env = "MENO_SESSION", value_name = "ID")]
    session: Option<String>,
    /// The version whose keys to use [default: the newest]
    #[arg(long = "version", env = "MENO_CONTENT_VERSION", value_name = "N")]
    content_version: Option<u32>,
    /// Count an item, or one of its questions or expectations, for nobody
    #[arg(long, env = "MENO_VOID", value_name = "ITEM[:QUESTION]", value_delimiter = ',')]
    void: Vec<String>,
    /// Give everyone its credit
    #[arg(long, env = "MENO_CREDIT", value_name = "ITEM[:QUESTION]", value_delimiter = ',')]
    credit: Vec<String>,
    /// Take back an earlier --void or --credit
    #[arg(long, env = "MENO_RESTORE", value_name = "ITEM[:QUESTION]", value_delimiter = ',')]
    restore: Vec<String>,
    /// Apply those alone, and leave each grade its keys
    #[arg(long, env = "MENO_KEEP_KEYS", value_parser = BoolishValueParser::new())]
    keep_keys: bool,
    /// Leave alone any grade that would fall
    #[arg(long, env = "MENO_ONLY_IF_HIGHER", value_parser = BoolishValueParser::new())]
    only_if_higher: bool,
    /// Make the changes
    #[arg(long, env = "MENO_APPLY", value_parser = BoolishValueParser::new(), requires = "reason")]
    apply: bool,
    /// Why, for the record
    #[arg(long, env = "MENO_REASON", value_name = "TEXT")]
    reason: Option<String>,
    /// List the regrades so far, and start none
    #[arg(long, env = "MENO_LIST_REGRADES", value_parser = BoolishValueParser::new(), conflicts_with_all = ["apply", "show"])]
    list: bool,
    /// Follow a regrade and list its changes, and start none
    #[arg(long, env = "MENO_SHOW_REGRADE", value_name = "ID", conflicts_with = "apply")]
    show: Option<String>,
    #[command(flatten)]
    listing: Listing,
    #[command(flatten)]
    target: Target,
}

impl Regrade {
    pub async fn run(self) -> anyhow::Result<()> {
        let work = async |connection: &mut Connection| {
            let regrade_id = match &self.show {
                _ if self.list => return self.list(connection).await,
                Some(regrade_id) => regrade_id.clone(),
                None => self.start(connection).await?,
            };
            connection.say_if_left_to_a_server("regrading");
            let regrade = follow(connection, regrade_id).await?;
            self.results(connection, &regrade.regrade_id).await?;
            note(outcome(&regrade));
            Ok(())
        };
        self.target.run(work).await
    }

    fn filter(&self) -> SessionFilter {
        let content_id = self.content.clone().unwrap_or_default();
        SessionFilter { content_id, context_id: self.context.clone(), learner_id: String::new() }
    }

    async fn start(&self, connection: &mut Connection) -> anyhow::Result<String> {
        let kinds = [
            (AdjustmentKind::Restore, &self.restore),
            (AdjustmentKind::Void, &self.void),
            (AdjustmentKind::Credit, &self.credit),
        ];
        let adjustments = kinds.into_iter().flat_map(|(kind, targets)| {
            targets.iter().map(move |target| {
                let (item_id, question_id) = target.split_once(':').unwrap_or((target, ""));
                Adjustment { kind: kind.into(), item_id: item_id.into(), question_id: question_id.into() }
            })
        });
        let plan = RegradePlan {
            filter: Some(self.filter()),
            session_id: self.session.clone().unwrap_or_default(),
            content_version: self.content_version.unwrap_or_default(),
            keep_keys: self.keep_keys,
            adjustments: adjustments.collect(),
            only_if_higher: self.only_if_higher,
            dry_run: !self.apply,
            reason: self.reason.clone().unwrap_or_default(),
        };
        let request = StartRegradeRequest { request_id: request_id(), plan: Some(plan) };
        let started =
            connection.call(async |channel| Client::new(channel).start_regrade(request.clone()).await).await?;
        let regrade_id = started.regrade.unwrap_or_default().regrade_id;
        if self.apply {
            note(format_args!(
                "Started regrade {regrade_id}. If this command is stopped, it goes on whenever Meno runs."
            ));
        }
        Ok(regrade_id)
    }

    async fn results(&self, connection: &mut Connection, regrade_id: &str) -> anyhow::Result<()> {
        let results = fetch!(
            self.listing,
            connection,
            Client::list_regrade_results(ListRegradeResultsRequest {
                regrade_id: regrade_id.into(),
                include_unchanged: false
            })
            .results
        );
        let header = ["Session", "Learner", "Before", "After", "Outcome", "Items"];
        self.listing.show(&results, ("meno.v1.RegradeResult", "No score changes."), header, result)
    }

    async fn list(&self, connection: &mut Connection) -> anyhow::Result<()> {
        let regrades = fetch!(
            self.listing,
            connection,
            Client::list_regrades(ListRegradesRequest { filter: Some(self.filter()) }).regrades
        );
        let row = |regrade: &v1::Regrade| {
            let plan = regrade.plan.clone().unwrap_or_default();
            vec![[
                regrade.regrade_id.clone(),
                format!("{} v{}", plan.filter.unwrap_or_default().content_id, plan.content_version),
                time(regrade.create_time),
                format!("{}/{}", regrade.sessions_done, regrade.session_count),
                regrade.sessions_changed.to_string(),
                if plan.dry_run { "(dry run)".into() } else { plan.reason },
            ]]
        };
        let header = ["Regrade", "Content", "Started (UTC)", "Done", "Changed", "Reason"];
        self.listing.show(&regrades, ("meno.v1.Regrade", "There has been no regrade."), header, row)
    }
}

async fn follow(connection: &mut Connection, regrade_id: String) -> anyhow::Result<v1::Regrade> {
    let (request, bar) = (GetRegradeRequest { regrade_id }, ProgressBar::new(0));
    loop {
        let response = connection.call(async |channel| Client::new(channel).get_regrade(request.clone()).await).await?;
        let regrade = response.regrade.unwrap_or_default();
        if regrade.done {
            bar.finish_and_clear();
            return Ok(regrade);
        }
        bar.set_length(regrade.session_count.into());
        bar.set_position(regrade.sessions_done.into());
        tokio::time::sleep(POLL).await;
    }
}

fn result(result: &RegradeResult) -> Vec<[String; 6]> {
    let change =
        |item: &ItemChange| format!("{} {} to {}", item.item_id, percent(item.old_score), percent(item.new_score));
    let outcome = words(result.outcome().as_str_name(), "REGRADE_OUTCOME_");
    vec![[
        result.session_id.clone(),
        result.learner_id.clone(),
        percent(result.old_score),
        percent(result.new_score),
        if result.override_kept { format!("{outcome}, override kept") } else { outcome },
        result.items.iter().map(change).collect::<Vec<_>>().join(", ") + &result.cause,
    ]]
}

fn outcome(regrade: &v1::Regrade) -> String {
    let v1::Regrade { sessions_changed: changed, sessions_kept_higher: kept, sessions_failed: failed, .. } = regrade;
    let (sessions, plan) =
        (plural(regrade.session_count as usize, "session"), regrade.plan.clone().unwrap_or_default());
    let counts = format!("{sessions}: {changed} changed, {kept} kept as higher, {failed} failed.");
    if plan.dry_run {
        format!("Dry run on {counts} No grade has changed; add --apply and --reason.")
    } else {
        format!("Regraded {counts}")
    }
}
