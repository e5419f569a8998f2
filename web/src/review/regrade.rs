//! A regrade is planned, previewed as a dry run, and only then applied.

use askama::Template;
use axum::extract::Path;
use axum::response::{IntoResponse, Redirect};
use meno_proto::v1::{
    Adjustment, AdjustmentKind, Content, ContentVersion, GetRegradeRequest, ListRegradeResultsRequest,
    ListRegradeResultsResponse, ListRegradesRequest, ListRegradesResponse, Regrade, RegradeOutcome, RegradePlan,
    SessionFilter, StartRegradeRequest,
};
use serde::Deserialize;
use tonic::Status;

use crate::api::{Api, Titles};
use crate::form::{Posted, typed};
use crate::page::{Page, ROWS, render};
use crate::prelude::*;
use crate::visitor::{Staff, Visitor};

#[derive(Template)]
#[template(path = "review/regrades.html")]
struct List {
    visitor: Visitor,
    titles: Titles,
    listed: ListRegradesResponse,
}

pub async fn list(Staff(visitor): Staff) -> Page {
    let request = ListRegradesRequest { filter: None, page_size: ROWS, page_token: visitor.place.text("page") };
    let listed = visitor.api.review().list_regrades(request).await?.into_inner();
    render(List { titles: visitor.api.titles().await?, visitor, listed }).await
}

#[derive(Template)]
#[template(path = "review/plan.html")]
struct Plan {
    visitor: Visitor,
    content: Content,
    versions: Vec<ContentVersion>,
}

pub async fn plan(Staff(visitor): Staff) -> Page {
    let (api, content_id) = (&visitor.api, visitor.place.text("content"));
    let (content, versions) =
        tokio::try_join!(api.content(&content_id, 0), api.versions(&content_id, ROWS, String::new()))?;
    render(Plan { visitor, content, versions: versions.versions }).await
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Planned {
    content: String,
    class: String,
    session: String,
    /// Zero keeps each grade's keys.
    version: u32,
    item: String,
    question: String,
    ruling: String,
    only_if_higher: bool,
}

pub async fn preview(Staff(visitor): Staff, form: Posted<Planned>) -> Page {
    let Planned { content, class, session, version, item, question, ruling, only_if_higher } = form.fields;
    let kind = AdjustmentKind::from_str_name(&ruling).unwrap_or_default().into();
    let adjustment = (!item.is_empty()).then_some(Adjustment { kind, item_id: item, question_id: question });
    let context_id = Some(class).filter(|class| !class.is_empty());
    let plan = RegradePlan {
        filter: Some(SessionFilter { content_id: content, context_id, learner_id: String::new() }),
        session_id: session,
        content_version: version,
        keep_keys: version == 0,
        adjustments: adjustment.into_iter().collect(),
        only_if_higher,
        dry_run: true,
        reason: String::new(),
    };
    start(&visitor.api, form.request_id, plan).await
}

#[derive(Template)]
#[template(path = "review/regrade.html")]
struct Results {
    visitor: Visitor,
    regrade: Regrade,
    plan: RegradePlan,
    content: Content,
    listed: ListRegradeResultsResponse,
}

pub async fn results(Staff(visitor): Staff, Path(regrade_id): Path<String>) -> Page {
    let api = &visitor.api;
    let mut regrade = get(api, &regrade_id).await?;
    let plan = regrade.plan.take().unwrap_or_default();
    let content = api.content(&plan.filter.clone().unwrap_or_default().content_id, plan.content_version).await?;
    let page_token = visitor.place.text("page");
    let request = ListRegradeResultsRequest { regrade_id, include_unchanged: false, page_size: ROWS, page_token };
    let listed = api.review().list_regrade_results(request).await?.into_inner();
    render(Results { visitor, regrade, plan, content, listed }).await
}

#[derive(Deserialize)]
pub struct Approval {
    reason: String,
}

/// The plan is the preview's own, with its version filled in, so what is applied is what was seen.
pub async fn apply(Staff(visitor): Staff, Path(regrade_id): Path<String>, form: Posted<Approval>) -> Page {
    let previewed = get(&visitor.api, &regrade_id).await?.plan.unwrap_or_default();
    let plan = RegradePlan { dry_run: false, reason: typed(&form.fields.reason), ..previewed };
    start(&visitor.api, form.request_id, plan).await
}

async fn get(api: &Api, regrade_id: &str) -> Result<Regrade, Status> {
    let request = GetRegradeRequest { regrade_id: regrade_id.into() };
    Ok(api.review().get_regrade(request).await?.into_inner().regrade.unwrap_or_default())
}

async fn start(api: &Api, request_id: String, plan: RegradePlan) -> Page {
    let started = api.review().start_regrade(StartRegradeRequest { request_id, plan: Some(plan) }).await?.into_inner();
    Ok(Redirect::to(&format!("/regrades/{}", started.regrade.unwrap_or_default().regrade_id)).into_response())
}
