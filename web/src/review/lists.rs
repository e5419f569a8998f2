//! What waits for an instructor.

use askama::Template;
use meno_proto::v1::{
    ListDisputesRequest, ListDisputesResponse, ListGradingFailuresRequest, ListGradingFailuresResponse,
    ListReviewQueueRequest, ListReviewQueueResponse, ListSafetyFlagsRequest, ListSafetyFlagsResponse, QueuePart,
};

use crate::api::Titles;
use crate::page::{Page, ROWS, filter, render};
use crate::prelude::*;
use crate::visitor::{Staff, Visitor};

#[derive(Template)]
#[template(path = "review/queue.html")]
struct Queue {
    visitor: Visitor,
    titles: Titles,
    listed: ListReviewQueueResponse,
    disputes: ListDisputesResponse,
    failures: u32,
}

pub async fn queue(Staff(visitor): Staff) -> Page {
    let (mut review, place) = (visitor.api.review(), &visitor.place);
    let (filter, page_token) = (Some(filter(place)), place.text("page"));
    let part = place.get("show").and_then(QueuePart::from_str_name).unwrap_or_default().into();
    let request = ListReviewQueueRequest { filter: filter.clone(), part, page_size: ROWS, page_token };
    let listed = review.list_review_queue(request).await?.into_inner();
    let request = ListDisputesRequest { filter: filter.clone(), page_size: ROWS, page_token: String::new() };
    let disputes = review.list_disputes(request).await?.into_inner();
    let request = ListGradingFailuresRequest { filter, page_size: 1, page_token: String::new() };
    let failures = review.list_grading_failures(request).await?.into_inner().total_size;
    render(Queue { titles: visitor.api.titles().await?, visitor, listed, disputes, failures }).await
}

#[derive(Template)]
#[template(path = "review/flags.html")]
struct Flags {
    visitor: Visitor,
    titles: Titles,
    listed: ListSafetyFlagsResponse,
}

/// No filter applies, so that none can hide a flag.
pub async fn flags(Staff(visitor): Staff) -> Page {
    let request = ListSafetyFlagsRequest {
        include_acknowledged: visitor.place.get("all").is_some(),
        page_size: ROWS,
        page_token: visitor.place.text("page"),
        ..ListSafetyFlagsRequest::default()
    };
    let listed = visitor.api.review().list_safety_flags(request).await?.into_inner();
    render(Flags { titles: visitor.api.titles().await?, visitor, listed }).await
}

#[derive(Template)]
#[template(path = "review/disputes.html")]
struct Disputes {
    visitor: Visitor,
    titles: Titles,
    listed: ListDisputesResponse,
}

pub async fn disputes(Staff(visitor): Staff) -> Page {
    let (filter, page_token) = (Some(filter(&visitor.place)), visitor.place.text("page"));
    let request = ListDisputesRequest { filter, page_size: ROWS, page_token };
    let listed = visitor.api.review().list_disputes(request).await?.into_inner();
    render(Disputes { titles: visitor.api.titles().await?, visitor, listed }).await
}

#[derive(Template)]
#[template(path = "review/failures.html")]
struct Failures {
    visitor: Visitor,
    listed: ListGradingFailuresResponse,
}

pub async fn failures(Staff(visitor): Staff) -> Page {
    let request = ListGradingFailuresRequest { filter: None, page_size: ROWS, page_token: visitor.place.text("page") };
    let listed = visitor.api.review().list_grading_failures(request).await?.into_inner();
    render(Failures { visitor, listed }).await
}
