//! A content file, as the commands that take one read it.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use meno_content::Example;
use meno_proto::v1::content_service_client::ContentServiceClient;
use meno_proto::v1::{PublishContentRequest, PublishContentResponse};
use meno_runtime::{Limits, Reason};
use tokio::io::AsyncReadExt;
use tonic_types::StatusExt;

use crate::connection::Connection;
use crate::output::{self, Reported};

#[derive(clap::Args)]
pub struct SourceArgs {
    /// The content's id [default: made from the file's name]
    #[arg(long, env = "MENO_ID")]
    pub id: Option<String>,
    /// What the file's relative links and images resolve against
    #[arg(long, env = "MENO_BASE_URL", value_name = "URL")]
    pub base_url: Option<String>,
}

pub struct Source {
    pub path: PathBuf,
    pub request: PublishContentRequest,
}

impl SourceArgs {
    pub async fn read(&self, path: &Path, limits: &Limits) -> anyhow::Result<Source> {
        let most = limits.max_content_bytes;
        let mut source = Vec::new();
        let read = async { tokio::fs::File::open(path).await?.take(most as u64 + 1).read_to_end(&mut source).await };
        if read.await.with_context(|| format!("cannot read {}", path.display()))? > most {
            bail!("{} is over the limit of {most} bytes (--max-content-bytes)", path.display());
        }
        let file_name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Ok(self.source(path, meno_content::id_from_file_name(&telling_name(path, &file_name)), file_name, source))
    }

    pub fn example(&self, example: Example) -> Source {
        self.source(example.file_name.as_ref(), example.id().into(), example.file_name.into(), example.source.into())
    }

    fn source(&self, path: &Path, own_id: String, file_name: String, source: Vec<u8>) -> Source {
        let request = PublishContentRequest {
            content_id: self.id.clone().unwrap_or(own_id),
            file_name,
            source,
            base_url: self.base_url.clone().unwrap_or_default(),
            ..PublishContentRequest::default()
        };
        Source { path: path.into(), request }
    }
}

/// Site generators give many pages one name, and tell them apart by their folders.
fn telling_name(path: &Path, file_name: &str) -> String {
    let stem = path.file_stem().unwrap_or_default();
    let is_common = ["index", "_index", "readme"].iter().any(|common| stem.eq_ignore_ascii_case(common));
    let whole = path.canonicalize().ok().filter(|_| is_common);
    match whole.as_deref().and_then(Path::parent).and_then(Path::file_name) {
        Some(folder) => format!("{}-{file_name}", folder.to_string_lossy()),
        None => file_name.into(),
    }
}

impl Source {
    /// Prints the file's errors by line, if it is refused.
    pub async fn publish(&self, connection: &mut Connection) -> anyhow::Result<PublishContentResponse> {
        let published = connection.call(async |channel| {
            let mut client = ContentServiceClient::new(channel).max_decoding_message_size(usize::MAX);
            client.publish_content(self.request.clone()).await
        });
        match published.await {
            Err(status) if Reason::InvalidContent.caused(&status) => {
                for violation in status.get_details_bad_request().into_iter().flat_map(|bad| bad.field_violations) {
                    let line = violation.field.strip_prefix("source:").and_then(|line| line.parse().ok());
                    output::diagnostic(&self.path, line.unwrap_or(0), "error", &violation.description);
                }
                Err(Reported.into())
            }
            result => Ok(result?),
        }
    }
}
