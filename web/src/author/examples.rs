//! Publishes the examples that a first visit is offered.

use meno_content::EXAMPLES;
use meno_proto::v1::PublishContentRequest;
use meno_runtime::Reason;

use crate::page::{Page, done};
use crate::visitor::Staff;

/// An id that is already in use is left alone, since it may be someone's own work.
pub async fn publish(Staff(visitor): Staff) -> Page {
    for example in EXAMPLES {
        let content_id = example.id().to_owned();
        match visitor.api.newest(&content_id).await {
            Err(status) if Reason::ContentNotFound.caused(&status) => {
                let (file_name, source) = (example.file_name.into(), example.source.into());
                let request = PublishContentRequest { content_id, file_name, source, ..Default::default() };
                visitor.api.library().publish_content(request).await?;
            }
            found => drop(found?),
        }
    }
    Ok(done("/", "examples"))
}
