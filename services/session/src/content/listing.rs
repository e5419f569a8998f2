//! `ListContent`, `ListContentVersions` and `GetContent`.

use std::time::{Duration, UNIX_EPOCH};

use meno_eventlog::Sql;
use meno_proto::v1::{
    ContentKind, ContentVersion, GetContentRequest, GetContentResponse, ListContentRequest, ListContentResponse,
    ListContentVersionsRequest, ListContentVersionsResponse,
};
use meno_runtime::page::{self, Tokens};
use meno_runtime::{Caller, Role, off_thread};
use tonic::Status;

use super::{Library, check_id, describe, not_published, outline};

const VERSIONS: &str =
    "SELECT content_id, version, kind, title, item_count, published, publisher FROM content_versions v";

type Row = (String, i64, i64, Vec<u8>, i64, i64, Vec<u8>);

impl Library {
    pub async fn list(&self, caller: &Caller, request: ListContentRequest) -> Result<ListContentResponse, Status> {
        let tokens = Tokens::new(&[b"ListContent", caller.tenant.as_bytes()]);
        let mut query = (Sql::new(VERSIONS).push("WHERE tenant =", &caller.tenant))
            .push_some("AND content_id =", caller.content.as_ref())
            .push_some("AND content_id >", tokens.read::<String>(&request.page_token)?)
            .text("AND version = (SELECT max(version) FROM content_versions WHERE tenant = v.tenant AND content_id = v.content_id)");
        if caller.role == Role::Learner && caller.content.is_none() {
            query = query.push("AND kind IN (", i32::from(ContentKind::Lesson));
            query = query.push(",", i32::from(ContentKind::ProblemSet)).text(")");
        }
        let (content, more) = self.page(caller, query.text("ORDER BY content_id"), request.page_size).await?;
        let next = content.last().filter(|_| more).map(|last| tokens.write(&last.content_id));
        Ok(ListContentResponse { content, next_page_token: next.unwrap_or_default() })
    }

    pub async fn list_versions(
        &self,
        caller: &Caller,
        request: ListContentVersionsRequest,
    ) -> Result<ListContentVersionsResponse, Status> {
        let content_id = &request.content_id;
        check_id(content_id)?;
        caller.confine_content(Some(content_id))?;
        let tokens = Tokens::new(&[b"ListContentVersions", caller.tenant.as_bytes(), content_id.as_bytes()]);
        let query = (Sql::new(VERSIONS).push("WHERE tenant =", &caller.tenant).push("AND content_id =", content_id))
            .push_some("AND version <", tokens.read::<u32>(&request.page_token)?);
        let (versions, more) = self.page(caller, query.text("ORDER BY version DESC"), request.page_size).await?;
        let last = versions.last().ok_or_else(|| not_published(content_id))?;
        let next_page_token = if more { tokens.write(&last.version) } else { String::new() };
        Ok(ListContentVersionsResponse { versions, next_page_token })
    }

    pub async fn get(&self, caller: &Caller, request: GetContentRequest) -> Result<GetContentResponse, Status> {
        let GetContentRequest { content_id, version, include_outline, include_source } = request;
        check_id(&content_id)?;
        caller.confine_content(Some(&content_id))?;
        let (version, content) = self.find(&caller.tenant, &content_id, version).await?;
        let mut file: Option<(Vec<u8>, Vec<u8>, Vec<u8>)> = None;
        if include_source {
            let query = Sql::new(
                "SELECT file_name, source, base_url FROM content_versions
                 WHERE tenant = $1 AND content_id = $2 AND version = $3",
            );
            file = self.log.database().fetch_first(query.bind(&caller.tenant).bind(&content_id).bind(version)).await?;
        }
        let (file_name, source, base_url) = file.unwrap_or_default();
        off_thread(move || GetContentResponse {
            content: Some(describe::public(content_id, version, &content)),
            outline: include_outline.then(|| outline::of(&content)),
            file_name: String::from_utf8_lossy(&file_name).into_owned(),
            source,
            base_url: String::from_utf8_lossy(&base_url).into_owned(),
        })
        .await
    }

    /// A page of an ordered query's rows, and whether more follow.
    async fn page(&self, caller: &Caller, query: Sql, asked: u32) -> Result<(Vec<ContentVersion>, bool), Status> {
        let size = page::size(asked, 50, 200);
        let rows: Vec<Row> = self.log.database().fetch(query.push("LIMIT", size + 1)).await?;
        let more = rows.len() > size as usize;
        Ok((rows.into_iter().take(size as usize).map(|row| version(caller, row)).collect(), more))
    }
}

fn version(caller: &Caller, row: Row) -> ContentVersion {
    let (content_id, version, kind, title, item_count, published, publisher) = row;
    let text = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).into_owned();
    ContentVersion {
        content_id,
        version: version.try_into().unwrap_or_default(),
        kind: kind.try_into().unwrap_or_default(),
        title: text(title),
        item_count: item_count.try_into().unwrap_or_default(),
        publish_time: Some((UNIX_EPOCH + Duration::from_secs(published.unsigned_abs())).into()),
        publisher: if caller.role == Role::Learner { String::new() } else { text(publisher) },
    }
}
