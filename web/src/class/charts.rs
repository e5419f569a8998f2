//! Item difficulty and misconceptions, as bars.

use askama::Template;
use meno_proto::v1::{
    ContentKind, ItemStatistics, ListItemStatisticsRequest, ListItemStatisticsResponse, ListMisconceptionsRequest,
    ListMisconceptionsResponse, MisconceptionStatistics,
};

use super::{Class, Items};
use crate::api::Titles;
use crate::page::{Page, ROWS, render};
use crate::prelude::*;
use crate::visitor::{Staff, Visitor};

#[derive(Template)]
#[template(path = "class/items.html")]
struct Difficulty {
    visitor: Visitor,
    titles: Titles,
    listed: ListItemStatisticsResponse,
    items: Items,
}

impl Difficulty {
    /// A problem's title is only its number.
    fn is_a_problem(&self, item: &ItemStatistics) -> bool {
        self.titles.find(&item.content_id).is_some_and(|content| content.kind() == ContentKind::ProblemSet)
    }

    /// One for each content.
    fn groups(&self) -> impl Iterator<Item = &[ItemStatistics]> {
        self.listed.items.chunk_by(|a, b| a.content_id == b.content_id)
    }
}

pub async fn items(Staff(visitor): Staff) -> Page {
    let Class { filter, sittings, page_token } = Class::of(&visitor);
    let request = ListItemStatisticsRequest { filter, sittings, page_size: ROWS, page_token };
    let listed = visitor.api.reports().list_item_statistics(request).await?.into_inner();
    let titles = visitor.api.titles().await?;
    let items = Items::of(&visitor, &titles, listed.items.iter().map(|item| item.content_id.clone()).collect()).await?;
    render(Difficulty { visitor, titles, listed, items }).await
}

#[derive(Template)]
#[template(path = "class/misconceptions.html")]
struct Misconceptions {
    visitor: Visitor,
    titles: Titles,
    listed: ListMisconceptionsResponse,
}

impl Misconceptions {
    /// Of the class: those who showed it, and those who left it uncorrected.
    fn shares(one: &MisconceptionStatistics) -> (f64, f64) {
        let share = |learners| f64::from(learners) / f64::from(one.class_size.max(1));
        (share(one.learners), share(one.uncorrected))
    }
}

pub async fn misconceptions(Staff(visitor): Staff) -> Page {
    let Class { filter, sittings, page_token } = Class::of(&visitor);
    let request = ListMisconceptionsRequest { filter, sittings, page_size: ROWS, page_token };
    let listed = visitor.api.reports().list_misconceptions(request).await?.into_inner();
    render(Misconceptions { titles: visitor.api.titles().await?, visitor, listed }).await
}
