//! Turns a template into a response, and long lists into pages.

use askama::Template;
use axum::response::{Html, IntoResponse, Redirect, Response};
use meno_proto::v1::SessionFilter;
use meno_runtime::{Reason, off_thread};

use crate::Failure;
use crate::place::Place;

pub type Page = Result<Response, Failure>;

/// The rows in one page of a table.
pub const ROWS: u32 = 25;

/// Off the async threads, since typesetting a long lesson takes a while.
pub async fn render(page: impl Template + Send + 'static) -> Page {
    let html = off_thread(move || page.render()).await?;
    Ok(Html(html.map_err(|error| Reason::Internal.status(format!("a page failed: {error}")))?).into_response())
}

/// Sends the browser to a page that says what was done, in the words of `notice.html`.
pub fn done(address: &str, what: &str) -> Response {
    Redirect::to(&Place::of(&address.parse().unwrap_or_default()).with("done", what)).into_response()
}

/// The sessions that the filter at the top of a page asks for.
pub fn filter(place: &Place) -> SessionFilter {
    SessionFilter {
        content_id: place.text("content"),
        context_id: place.get("class").map(Into::into),
        learner_id: place.text("learner"),
    }
}

/// One page of a list that the API gives whole.
pub struct Window<T> {
    pub items: Vec<T>,
    /// From 1.
    pub number: usize,
    pub count: usize,
    /// How many items come before it.
    pub skipped: usize,
}

impl<T> Window<T> {
    /// A number out of range gives the nearest page.
    pub fn new(all: Vec<T>, size: usize, number: u32) -> Self {
        let count = all.len().div_ceil(size).max(1);
        let number = (number as usize).clamp(1, count);
        let skipped = (number - 1) * size;
        Self { items: all.into_iter().skip(skipped).take(size).collect(), number, count, skipped }
    }

    /// The page that holds the item at `index`.
    pub fn around(all: Vec<T>, size: usize, index: usize) -> Self {
        Self::new(all, size, u32::try_from(index / size + 1).unwrap_or(u32::MAX))
    }
}
