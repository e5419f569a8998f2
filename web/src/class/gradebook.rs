//! One line for each sitting that counts.

use askama::Template;
use meno_proto::v1::{ListGradesRequest, ListGradesResponse};

use super::Class;
use crate::api::Titles;
use crate::page::{Page, ROWS, render};
use crate::prelude::*;
use crate::visitor::{Staff, Visitor};

#[derive(Template)]
#[template(path = "class/gradebook.html")]
struct Gradebook {
    visitor: Visitor,
    titles: Titles,
    listed: ListGradesResponse,
}

pub async fn show(Staff(visitor): Staff) -> Page {
    let Class { filter, sittings, page_token } = Class::of(&visitor);
    let request = ListGradesRequest { filter, sittings, page_size: 2 * ROWS, page_token };
    let listed = visitor.api.reports().list_grades(request).await?.into_inner();
    render(Gradebook { titles: visitor.api.titles().await?, visitor, listed }).await
}
