//! Tells a page that its session has moved on.

use std::convert::Infallible;

use axum::extract::Path;
use axum::response::IntoResponse;
use axum::response::sse::{Event, KeepAlive, Sse};
use futures::StreamExt;
use meno_proto::v1::{WatchEventsRequest, WatchEventsResponse};

use crate::page::Page;
use crate::visitor::Staff;

/// Each message is only a sequence. After an error the stream ends, and the browser asks again by itself.
pub async fn follow(Staff(visitor): Staff, Path(session_id): Path<String>) -> Page {
    let request = WatchEventsRequest { session_id, after_sequence: visitor.place.number("after") };
    let watch = visitor.api.events().watch_events(request).await?.into_inner();
    let message =
        |seen: WatchEventsResponse| Event::default().data(seen.event.unwrap_or_default().sequence.to_string());
    let messages = watch.scan((), move |(), seen| std::future::ready(seen.ok().map(message).map(Ok::<_, Infallible>)));
    Ok(Sse::new(messages).keep_alive(KeepAlive::default()).into_response())
}
