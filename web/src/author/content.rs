//! A published version: its items, its questions, and the other versions.

use askama::Template;
use axum::extract::Path;
use futures::future::try_join_all;
use meno_proto::v1::{
    BankState, Content, ContentKind, GetBankProgressRequest, GetBankProgressResponse, GetContentRequest,
    ListContentVersionsResponse, ListDisputesRequest, ListQuestionsRequest, RejectQuestionRequest,
    RestoreQuestionRequest, SessionFilter,
};
use serde::Deserialize;
use tonic::Status;

use super::outline::{Kind, Outlined, Part};
use crate::api::{Api, LARGEST_PAGE};
use crate::form::Posted;
use crate::page::{Page, done, render};
use crate::prelude::*;
use crate::visitor::{Staff, Visitor};

const VERSIONS: u32 = 10;

#[derive(Template)]
#[template(path = "author/content.html")]
struct Published {
    visitor: Visitor,
    content: Content,
    outlined: Outlined,
    versions: ListContentVersionsResponse,
    bank: GetBankProgressResponse,
}

pub async fn show(Staff(visitor): Staff, Path(content_id): Path<String>) -> Page {
    let (api, place) = (&visitor.api, &visitor.place);
    let version = place.number("version");
    let request =
        GetContentRequest { content_id: content_id.clone(), version, include_outline: true, include_source: false };
    let got = api.library().get_content(request).await?.into_inner();
    let mut content = got.content.unwrap_or_default();
    let linked = place.get("item").filter(|_| place.get("part").is_none());
    let page = linked.map_or(place.number("part"), |item_id| Outlined::page_of(&content, item_id));
    let mut outlined = Outlined::new(&mut content, got.outline.unwrap_or_default(), page);
    outlined.is_published = true;

    let filter = Some(SessionFilter { content_id: content_id.clone(), ..SessionFilter::default() });
    let request = ListDisputesRequest { filter, page_size: LARGEST_PAGE, page_token: String::new() };
    outlined.disputes = api.review().list_disputes(request).await?.into_inner().disputes;

    let mut bank = GetBankProgressResponse::default();
    if content.kind() == ContentKind::Lesson {
        let request = GetBankProgressRequest { content_id: content_id.clone(), content_version: content.version };
        bank = api.bank().get_bank_progress(request).await?.into_inner();
        try_join_all(outlined.parts.items.iter_mut().map(|part| fill_from_bank(api, &content, part))).await?;
    }
    let versions = api.versions(&content_id, VERSIONS, place.text("page")).await?;
    render(Published { visitor, content, outlined, versions, bank }).await
}

/// The bank has a model's questions too, and knows which are rejected.
async fn fill_from_bank(api: &Api, content: &Content, part: &mut Part) -> Result<(), Status> {
    let request = ListQuestionsRequest {
        content_id: content.content_id.clone(),
        content_version: content.version,
        item_id: part.item.item_id.clone(),
        ..ListQuestionsRequest::default()
    };
    part.questions = api.bank().list_questions(request).await?.into_inner().entries;
    Ok(())
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Ruling {
    version: u32,
    /// The page of items to go back to.
    part: u32,
    question: String,
    reason: String,
    restore: bool,
}

pub async fn rule_on_question(Staff(visitor): Staff, Path(content_id): Path<String>, form: Posted<Ruling>) -> Page {
    let Ruling { version: content_version, part, question: question_id, reason, restore } = form.fields;
    let back = format!("/content/{content_id}?version={content_version}&part={part}");
    let mut bank = visitor.api.bank();
    if restore {
        bank.restore_question(RestoreQuestionRequest { content_id, content_version, question_id }).await?;
    } else {
        bank.reject_question(RejectQuestionRequest { content_id, content_version, question_id, reason }).await?;
    }
    Ok(done(&back, if restore { "restored" } else { "rejected" }))
}
