//! This service's streams, and the tables that are made from them.

mod lane;
mod rows;
mod scope;

use meno_eventlog::{Commit, Database, Error, Log, Sql, Stream};
use meno_proto::Source;
use meno_proto::v1::Event;
use meno_proto::v1::event::Body;
use meno_runtime::{Caller, id, page};
use prost::Message;
use tonic::Status;

pub use self::lane::Lane;
use self::rows::Table;
pub use self::scope::Scope;
use crate::record::Record;
use crate::webhook;

/// How often a write is decided afresh after losing a race.
pub const TRIES: usize = 8;

pub struct Store {
    pub log: Log,
}

pub fn stream(record: &Record) -> Stream {
    Stream::new(Source::Assessment, &record.tenant, &record.session_id)
}

impl Store {
    pub fn new(log: Log) -> Self {
        Self { log }
    }

    pub fn database(&self) -> &Database {
        self.log.database()
    }

    /// A session that this service has never heard of has an empty record.
    pub async fn load(&self, tenant: &str, session_id: &str) -> Result<Record, Status> {
        self.load_until(tenant, session_id, u32::MAX).await
    }

    pub async fn load_until(&self, tenant: &str, session_id: &str, sequence: u32) -> Result<Record, Status> {
        let mut record = Record::new(tenant, session_id);
        loop {
            let page = self.log.read(&stream(&record), record.head, sequence.saturating_sub(record.head)).await?;
            page.events.into_iter().try_for_each(|event| record.evolve(event))?;
            if !page.more || record.head >= sequence {
                return Ok(record);
            }
        }
    }

    /// Refuses a session that the caller may not see as it would one that does not exist.
    pub async fn load_for(&self, caller: &Caller, session_id: &str) -> Result<Record, Status> {
        id::check_session(session_id)?;
        let record = self.load(&caller.tenant, session_id).await?;
        if record.head > 0 && !caller.may_see(&record.session.clone().unwrap_or_default()) {
            return Err(id::no_such_session());
        }
        Ok(record)
    }

    /// Says whether it was written. If not, another write got there first.
    pub async fn write(&self, commit: Commit) -> Result<bool, Status> {
        match self.log.write(commit).await {
            Ok(()) => Ok(true),
            Err(Error::Conflict) => Ok(false),
            Err(error) => Err(error.into()),
        }
    }

    /// Writes a session's rows afresh, unless its stream has moved on since `record` was read.
    pub async fn rebuild(&self, record: &Record) -> Result<bool, Status> {
        let unmoved =
            Sql::new("UPDATE streams SET sequence = sequence WHERE tenant = $1 AND stream_id = $2 AND sequence = $3");
        let unmoved = unmoved.bind(&record.tenant).bind(&record.session_id).bind(record.head);
        let commit = Commit::default().guard(&stream(record)).with(unmoved);
        let statements = Table::ALL.into_iter().flat_map(|table| [vec![table.delete(record)], table.insert(record)]);
        self.write(statements.flatten().fold(commit, Commit::and)).await
    }

    /// The messages in a query's one column.
    pub async fn messages<T: Message + Default>(&self, query: Sql) -> Result<Vec<T>, Status> {
        let rows: Vec<(Vec<u8>,)> = self.database().fetch(query).await?;
        Ok(rows
            .iter()
            .map(|(encoded,)| T::decode(encoded.as_slice()).map_err(Error::Corrupt))
            .collect::<Result<_, _>>()?)
    }

    pub async fn count(&self, query: Sql) -> Result<u32, Status> {
        Ok(self.database().fetch_first(query).await?.map_or(0, |(count,)| narrow(count)))
    }
}

/// Adds events to a commit, with the rows that they change, and folds them into `record`. A session's rows are written
/// nowhere else, so a stream that has been erased refuses them.
pub fn append(commit: Commit, record: &mut Record, envelope: &Event, bodies: Vec<Body>) -> Result<Commit, Status> {
    let changed = Table::ALL.into_iter().filter(|table| bodies.iter().any(|body| table.follows(body)));
    let changed: Vec<Table> = changed.collect();
    let posts: Vec<Sql> = bodies.iter().filter_map(|body| webhook::change(record, body)).collect();
    let envelope = Event { session: envelope.session.clone().or_else(|| record.session.clone()), ..envelope.clone() };
    let (is_new, events) = (record.head == 0, stream(record).events(record.head, &envelope, bodies));
    let commit = commit.append(&events)?;
    events.into_iter().try_for_each(|event| record.evolve(event))?;
    let deletes = changed.iter().filter(|_| !is_new).map(|table| table.delete(record));
    Ok(deletes.chain(changed.iter().flat_map(|table| table.insert(record))).chain(posts).fold(commit, Commit::and))
}

/// Deletes every row that is about a session.
pub fn every_row(record: &Record) -> Vec<Sql> {
    let tables = Table::ALL.into_iter().map(Table::name).chain(["posts", "regrades", "regrade_results"]);
    tables.map(|table| rows::delete(table, record)).collect()
}

pub fn page_size(asked: u32) -> u32 {
    page::size(asked, 50, 200)
}

/// Cuts rows that were fetched with one to spare down to a page, and gives its last row if another page follows.
pub fn cut<T>(rows: &mut Vec<T>, size: u32) -> Option<&T> {
    let more = rows.len() > size as usize;
    rows.truncate(size as usize);
    rows.last().filter(|_| more)
}

/// How many of these fit in one response. It is never none of them.
pub fn fitting(messages: &[impl Message]) -> u32 {
    let mut bytes = 0;
    let fit = messages.iter().take_while(|message| {
        bytes += message.encoded_len();
        bytes < page::MAX_BYTES
    });
    u32::try_from(fit.count().max(1)).unwrap_or(u32::MAX)
}

pub fn narrow(count: i64) -> u32 {
    u32::try_from(count).unwrap_or(u32::MAX)
}

pub fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

pub fn millis(time: Option<prost_types::Timestamp>) -> i64 {
    time.map_or(0, |time| time.seconds.saturating_mul(1_000) + i64::from(time.nanos / 1_000_000))
}
