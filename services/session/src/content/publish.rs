//! `PublishContent`.

use std::collections::HashMap;

use meno_content::{Chunk, Content, Lesson, Parsed, Rejected};
use meno_eventlog::{Commit, Sql, Stream};
use meno_proto::Source;
use meno_proto::v1::event::Body;
use meno_proto::v1::{ContentPublished, Diagnostic, PublishContentRequest, PublishContentResponse};
use meno_questions::Origin;
use meno_runtime::{Caller, Reason, id, off_thread};
use tonic::Status;
use tonic_types::FieldViolation;

use super::{Library, describe, kind_of, outline};
use crate::commands::{RACES, contended};
use crate::state::count;
use crate::store::Race;

/// Violations travel in a header, and many clients refuse headers over 8 KiB.
const VIOLATION_BYTES: usize = 4_000;
const SUMMARY_CHARS: usize = 250;

impl Library {
    pub async fn publish(
        &self,
        caller: &Caller,
        request: PublishContentRequest,
    ) -> Result<PublishContentResponse, Status> {
        id::check_well_formed("content_id", &request.content_id)?;
        caller.confine_content(Some(&request.content_id))?;
        let Parsed { mut content, warnings } = self.parse(&caller.tenant, &request).await?;
        let stream = Stream::new(Source::Content, &caller.tenant, &request.content_id);

        for _ in 0..RACES {
            // The head first: a version that is published after it makes our append lose.
            let head = self.log.head(&stream).await?;
            let mut version = 1;
            let mut unchanged = false;
            if let Some(newest) = self.newest(&stream.tenant, &stream.id).await? {
                let published = self.version(&stream.tenant, &stream.id, newest).await?;
                if kind_of(&content) != kind_of(&published) {
                    let message = format!("\"{}\" is another kind of content; publish this under a new id", stream.id);
                    return Err(Reason::WrongKind.status(message));
                }
                if let (Content::Lesson(lesson), Content::Lesson(published)) = (&mut content, &*published) {
                    keep_questions(lesson, published);
                }
                unchanged = content == *published;
                version = if unchanged { newest } else { newest + 1 };
            }
            if unchanged
                || request.validate_only
                || self.store(caller, &request, &content, version, head).await? == Race::Won
            {
                let warnings =
                    warnings.into_iter().map(|warning| Diagnostic { line: warning.line, message: warning.message });
                return Ok(PublishContentResponse {
                    content: Some(describe::public(request.content_id, version, &content)),
                    warnings: warnings.collect(),
                    outline: request.include_outline.then(|| outline::of(&content)),
                });
            }
        }
        Err(contended())
    }

    async fn parse(&self, tenant: &str, request: &PublishContentRequest) -> Result<Parsed, Status> {
        let catalogue = self.catalogue(tenant).await?;
        let _turn = self.parses.acquire().await;
        let PublishContentRequest { file_name, source, base_url, .. } = request.clone();
        let parse = move || {
            meno_content::parse(&file_name, &source, Some(base_url.as_str()).filter(|url| !url.is_empty()), &catalogue)
        };
        off_thread(parse).await?.map_err(|rejected| refusal(&rejected))
    }

    async fn store(
        &self,
        caller: &Caller,
        request: &PublishContentRequest,
        content: &Content,
        version: u32,
        head: u32,
    ) -> Result<Race, Status> {
        let parsed = serde_json::to_vec(content).map_err(|error| Reason::Internal.status(error.to_string()))?;
        let envelope = caller.envelope();
        let row = Sql::new(
            "INSERT INTO content_versions
                (tenant, content_id, version, kind, title, item_count, published, publisher, file_name, source, base_url, parsed)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12)",
        )
        .bind(&caller.tenant)
        .bind(&request.content_id)
        .bind(version)
        .bind(i32::from(kind_of(content)))
        .bind(describe::title(content).as_bytes())
        .bind(count(describe::items(content).len()))
        .bind(envelope.time.unwrap_or_default().seconds)
        .bind(caller.subject.as_bytes())
        .bind(request.file_name.as_bytes())
        .bind(request.source.as_slice())
        .bind(request.base_url.as_bytes())
        .bind(parsed);

        let stream = Stream::new(Source::Content, &caller.tenant, &request.content_id);
        let events = stream.events(head, &envelope, [Body::ContentPublished(ContentPublished { version })]);
        Race::of(self.log.write(Commit::default().append(&events)?.with(row)).await)
    }
}

/// A chunk that is unchanged keeps its questions, even where a later Meno would extract others.
fn keep_questions(lesson: &mut Lesson, published: &Lesson) {
    let before: HashMap<_, _> = published.chunks.iter().map(|chunk| (&chunk.id, chunk)).collect();
    let authored = |chunk: &Chunk| {
        chunk.questions.iter().filter(|question| question.origin == Origin::Authored).cloned().collect::<Vec<_>>()
    };
    for chunk in &mut lesson.chunks {
        if let Some(before) = before.get(&chunk.id)
            && before.text == chunk.text
            && authored(before) == authored(chunk)
        {
            chunk.questions.clone_from(&before.questions);
        }
    }
}

fn refusal(rejected: &Rejected) -> Status {
    let mut violations = Vec::new();
    let mut bytes = 0;
    for error in &rejected.errors {
        let field = if error.line == 0 { "source".into() } else { format!("source:{}", error.line) };
        bytes += field.len() + error.message.len() + 8;
        if bytes > VIOLATION_BYTES {
            let more = rejected.errors.len() - violations.len();
            violations.push(FieldViolation::new("source", format!("and {more} more; `meno check` lists them")));
            break;
        }
        violations.push(FieldViolation::new(field, &error.message));
    }
    Reason::InvalidContent.status_with(rejected.to_string().chars().take(SUMMARY_CHARS).collect::<String>(), violations)
}
