//! `meno sessions`.

use meno_proto::v1::session_service_client::SessionServiceClient;
use meno_proto::v1::{self, ListSessionsRequest, ListSessionsResponse, Session, SessionFilter};

use crate::connection::{Connection, Target};
use crate::output::{self, Filter, json, plain, say};

/// List sessions, newest first
#[derive(clap::Args)]
#[command(after_help = "Examples:
  meno sessions --status active
  meno sessions --content why-ice-floats --context \"spring term\" --json")]
pub struct Sessions {
    #[command(flatten)]
    filter: Filter,
    /// Only those in this state
    #[arg(long, env = "MENO_STATUS")]
    status: Option<Status>,
    /// The most to list
    #[arg(long, env = "MENO_LIMIT", value_name = "N", default_value_t = 50, value_parser = clap::value_parser!(u32).range(1..))]
    limit: u32,
    /// Print the list as JSON
    #[arg(long, env = "MENO_JSON", value_parser = clap::builder::BoolishValueParser::new())]
    json: bool,
    #[command(flatten)]
    target: Target,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Status {
    Active,
    Completed,
    /// Restarted, expired or closed
    Abandoned,
}

impl Sessions {
    pub async fn run(self) -> anyhow::Result<()> {
        self.target.run(async |connection| self.show(&self.fetch(connection).await?)).await
    }

    async fn fetch(&self, connection: &mut Connection) -> anyhow::Result<ListSessionsResponse> {
        let status = match self.status {
            None => v1::Status::Unspecified,
            Some(Status::Active) => v1::Status::Active,
            Some(Status::Completed) => v1::Status::Completed,
            Some(Status::Abandoned) => v1::Status::Abandoned,
        };
        let mut list = ListSessionsResponse::default();
        loop {
            let SessionFilter { content_id, context_id, learner_id } = self.filter.message();
            let request = ListSessionsRequest {
                learner_id,
                content_id,
                context_id,
                status: status.into(),
                page_size: self.limit - u32::try_from(list.sessions.len())?,
                page_token: list.next_page_token,
            };
            let page = connection
                .call(async |channel| SessionServiceClient::new(channel).list_sessions(request.clone()).await)
                .await?;
            list.sessions.extend(page.sessions);
            list.next_page_token = page.next_page_token;
            if list.next_page_token.is_empty() || list.sessions.len() >= self.limit as usize {
                return Ok(list);
            }
        }
    }

    fn show(&self, list: &ListSessionsResponse) -> anyhow::Result<()> {
        if self.json {
            return json::print("meno.v1.ListSessionsResponse", list);
        }
        if list.sessions.is_empty() {
            return say("No sessions match. `meno learn FILE` starts one.");
        }
        let header =
            ["Session", "Learner", "Content", "Context", "Status", "Done", "Updated (UTC)"].map(String::from).into();
        say(
            output::table(&std::iter::once(header).chain(list.sessions.iter().map(row)).collect::<Vec<_>>()).join("\n")
        )?;
        if !list.next_page_token.is_empty() {
            output::note("There are more; raise --limit to see them.");
        }
        Ok(())
    }
}

fn row(session: &Session) -> Vec<String> {
    vec![
        session.session_id.clone(),
        plain(&session.learner_id),
        format!("{} v{}", session.content_id, session.content_version),
        plain(&session.context_id),
        output::standing(session),
        format!("{}/{}", session.item_index, session.item_count),
        output::time(session.update_time),
    ]
}
