//! What the lists of grades, regrades and reports have in common.

use clap::builder::BoolishValueParser;
use meno_proto::v1::SessionFilter;

use super::{json, note, plain, say, table};

#[derive(clap::Args)]
pub struct Filter {
    /// Only sessions on this content
    #[arg(long, env = "MENO_CONTENT", value_name = "ID")]
    content: Option<String>,
    /// Only those in this course, term or assignment
    #[arg(long, env = "MENO_CONTEXT", value_name = "ID")]
    context: Option<String>,
    /// Only this learner's
    #[arg(long, env = "MENO_LEARNER", value_name = "ID")]
    learner: Option<String>,
}

impl Filter {
    pub fn message(&self) -> SessionFilter {
        SessionFilter {
            content_id: self.content.clone().unwrap_or_default(),
            context_id: self.context.clone(),
            learner_id: self.learner.clone().unwrap_or_default(),
        }
    }
}

#[derive(clap::Args)]
pub struct Listing {
    /// The most to list [default: all]
    #[arg(long, env = "MENO_LIMIT", value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    limit: Option<u32>,
    /// Print each entry as a line of JSON
    #[arg(long, env = "MENO_JSON", value_parser = BoolishValueParser::new())]
    pub json: bool,
}

impl Listing {
    /// As many as the server will put on a page.
    pub const PAGE_SIZE: u32 = u32::MAX;

    /// `page` turns a token into a page, and the token of the next.
    pub async fn fetch<T>(
        &self,
        mut page: impl AsyncFnMut(String) -> anyhow::Result<(Vec<T>, String)>,
    ) -> anyhow::Result<Vec<T>> {
        let (mut all, mut token, limit) =
            (Vec::new(), String::new(), self.limit.map_or(usize::MAX, |limit| limit as usize));
        loop {
            let (entries, next) = page(token).await?;
            all.extend(entries);
            if next.is_empty() && all.len() <= limit {
                return Ok(all);
            }
            if all.len() >= limit {
                all.truncate(limit);
                note("There are more; raise --limit to see them.");
                return Ok(all);
            }
            token = next;
        }
    }

    /// `name` is the entries' protobuf name, and `none` is said where there are none.
    pub fn show<T: prost::Message, const N: usize>(
        &self,
        entries: &[T],
        (name, none): (&str, &str),
        header: [&str; N],
        rows: impl Fn(&T) -> Vec<[String; N]>,
    ) -> anyhow::Result<()> {
        if self.json {
            return entries.iter().try_for_each(|entry| json::print(name, entry));
        }
        if entries.is_empty() {
            return say(none);
        }
        let rows = entries.iter().flat_map(rows).map(|row| row.iter().map(|cell| plain(cell)).collect());
        let rows: Vec<_> = std::iter::once(header.map(String::from).into()).chain(rows).collect();
        say(table(&rows).join("\n"))
    }
}

/// Every page of a listing: its call, its request without the paging, and the response's field that has the entries.
macro_rules! fetch {
    (
        $listing:expr,
        $connection:ident,
        $client:ident::$call:ident($request:ident { $($field:ident: $value:expr),+ $(,)? }).$entries:ident
    ) => {
        $listing
            .fetch(async |page_token| {
                let page_size = $crate::output::Listing::PAGE_SIZE;
                let request = $request { $($field: $value,)+ page_size, page_token };
                let page = $connection.call(async |channel| $client::new(channel).$call(request.clone()).await).await?;
                Ok((page.$entries, page.next_page_token))
            })
            .await?
    };
}

pub(crate) use fetch;
