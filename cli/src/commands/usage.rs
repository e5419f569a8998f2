//! `meno usage`.

use meno_proto::v1::usage_service_client::UsageServiceClient;
use meno_proto::v1::{DailyUsage, GetUsageRequest, GetUsageResponse};

use crate::connection::{Connection, Target};
use crate::output::{self, json, say};

/// Show what language models were asked, day by day
#[derive(clap::Args)]
#[command(after_help = "Examples:
  meno usage
  meno usage --days 7 --json")]
pub struct Usage {
    /// How far to go back, today included
    #[arg(long, env = "MENO_DAYS", value_name = "N", default_value_t = 30)]
    days: u32,
    /// Print it as JSON
    #[arg(long, env = "MENO_JSON", value_parser = clap::builder::BoolishValueParser::new())]
    json: bool,
    #[command(flatten)]
    target: Target,
}

impl Usage {
    pub async fn run(self) -> anyhow::Result<()> {
        let request = GetUsageRequest { days: self.days };
        let show = async |connection: &mut Connection| {
            let usage =
                connection.call(async |channel| UsageServiceClient::new(channel).get_usage(request).await).await?;
            if self.json { json::print("meno.v1.GetUsageResponse", &usage) } else { show(&usage) }
        };
        self.target.run(show).await
    }
}

fn show(usage: &GetUsageResponse) -> anyhow::Result<()> {
    if usage.days.is_empty() {
        say("No language model has been asked anything.")?;
    } else {
        let header = ["Day (UTC)", "Calls", "Fallbacks", "Tokens in", "Tokens out", "Mean ms"].map(String::from).into();
        say(output::table(&std::iter::once(header).chain(usage.days.iter().map(row)).collect::<Vec<_>>()).join("\n"))?;
    }
    usage.tokens_per_day.map_or(Ok(()), |budget| say(format_args!("The budget is {budget} tokens a day.")))
}

fn row(day: &DailyUsage) -> Vec<String> {
    let numbers = [day.calls, day.fallbacks, day.input_tokens, day.output_tokens, day.latency_ms / day.calls.max(1)];
    std::iter::once(day.date.clone()).chain(numbers.map(|number| number.to_string())).collect()
}
