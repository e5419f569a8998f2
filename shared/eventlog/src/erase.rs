//! Erasing a stream for good.

use meno_proto::v1::event::Body;
use meno_proto::v1::{Event, SessionErased};

use crate::database::{Rows, bounded};
use crate::step::{self, Company, Steps};
use crate::{Envelope, Error, Log, Sql, Stream, scrub};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Erased {
    /// This call erased the stream, and with it this many events.
    Now {
        events: u32,
    },
    Already,
}

impl Log {
    /// Replaces the stream's events, outbox rows and receipts with one `session_erased`, and refuses every later
    /// append. That event takes its time, actor and trace from `envelope`.
    ///
    /// `also` runs in the same transaction, with no rule on rows, and only in the call that erases.
    pub async fn erase(&self, stream: &Stream, envelope: &Event, also: Vec<Sql>) -> Result<Erased, Error> {
        let erased = bounded(Box::pin(self.replace_with_notice(stream, envelope, also))).await?;
        self.wake(self.signal(&stream.id));
        self.database().shred_if_owed().await?;
        Ok(erased)
    }

    async fn replace_with_notice(&self, stream: &Stream, envelope: &Event, also: Vec<Sql>) -> Result<Erased, Error> {
        let database = self.database();
        let mut transaction = database.begin().await?;
        let lock_head = stream.query(
            "INSERT INTO streams (tenant, source, stream_id, sequence) VALUES ($1, $2, $3, 0)
             ON CONFLICT (tenant, stream_id, source) DO UPDATE SET erased = FALSE WHERE NOT streams.erased
             RETURNING sequence",
        );
        let Some((head,)) = transaction.fetch::<(i64,)>(lock_head).await?.pop() else {
            return Ok(Erased::Already);
        };
        let head = u32::try_from(head).map_err(|error| sqlx::Error::Decode(error.into()))?;

        let shared = Event { session: None, ..envelope.clone() };
        let notice = stream.events(head, &shared, [Body::SessionErased(SessionErased {})]);
        let append = Steps { appends: notice.iter().map(Envelope::of).collect::<Result<_, _>>()?, ..Steps::default() };
        // Before the deletes, so that its mark follows those of the events that it replaces.
        transaction.run(step::statements(&[&append], database.kind(), Company::Alone)).await?;

        let up_to_head = |text| stream.query(text).bind(head);
        let removal = [
            stream.query("UPDATE streams SET erased = TRUE WHERE tenant = $1 AND source = $2 AND stream_id = $3"),
            up_to_head("DELETE FROM events WHERE tenant = $1 AND source = $2 AND stream_id = $3 AND sequence <= $4"),
            up_to_head("DELETE FROM outbox WHERE tenant = $1 AND source = $2 AND stream_id = $3 AND sequence <= $4"),
            Sql::new("DELETE FROM receipts WHERE tenant = $1 AND stream_id = $2").bind(&stream.tenant).bind(&stream.id),
            scrub::schedule(stream),
        ];
        let statements = removal.into_iter().chain(database.owe_shredding()).chain(also);
        transaction.run(statements.map(|statement| (statement, Rows::Any)).collect()).await?;
        transaction.commit().await?;
        Ok(Erased::Now { events: head })
    }
}
