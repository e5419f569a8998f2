//! Reports on a class.

mod charts;
mod export;
mod gradebook;
mod skills;

use axum::Router;
use axum::routing::get;
use meno_proto::v1::{Item, SessionFilter, Sittings};
use tonic::Status;

use crate::api::Titles;
use crate::page::filter;
use crate::visitor::Visitor;

pub fn routes() -> Router {
    Router::new()
        .route("/class", get(gradebook::show))
        .route("/class/skills", get(skills::show))
        .route("/class/items", get(charts::items))
        .route("/class/misconceptions", get(charts::misconceptions))
        .route("/class/export/{report}", get(export::download))
}

/// The sessions that a report is about.
struct Class {
    filter: Option<SessionFilter>,
    sittings: i32,
    page_token: String,
}

impl Class {
    fn of(visitor: &Visitor) -> Self {
        let sittings = visitor.place.get("sittings").and_then(Sittings::from_str_name).unwrap_or_default();
        Self { filter: Some(filter(&visitor.place)), sittings: sittings.into(), page_token: visitor.place.text("page") }
    }
}

/// The items of the content that a page mentions, so that it can name them.
struct Items(Vec<(String, Vec<Item>)>);

impl Items {
    async fn of(visitor: &Visitor, titles: &Titles, mut content_ids: Vec<String>) -> Result<Self, Status> {
        content_ids.sort();
        content_ids.dedup();
        content_ids.retain(|id| titles.find(id).is_some());
        let read = content_ids.into_iter().map(async |id| {
            let items = visitor.api.content(&id, 0).await?.items;
            Ok((id, items))
        });
        futures::future::try_join_all(read).await.map(Self)
    }

    fn find(&self, content_id: &str, item_id: &str) -> Option<&Item> {
        self.0.iter().find(|(id, _)| id == content_id)?.1.iter().find(|item| item.item_id == item_id)
    }
}
