//! What a commit does to the log's own tables. On PostgreSQL one function takes every step, and the migration defines it.

use crate::database::{Kind, Rows};
use crate::sql::Column;
use crate::{Envelope, Receipt, RequestKey, Sql, Stream};

/// They are taken in this order.
#[derive(Debug, Default)]
pub(crate) struct Steps {
    pub guards: Vec<Stream>,
    pub appends: Vec<Envelope>,
    pub receipts: Vec<(RequestKey, Receipt)>,
}

/// Whether other commits share the transaction.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Company {
    Alone,
    /// It fails where it would wait long for a lock, since it would keep them all waiting.
    Shared,
}

pub(crate) fn statements(steps: &[&Steps], kind: Kind, company: Company) -> Vec<(Sql, Rows)> {
    let guards = steps.iter().flat_map(|steps| &steps.guards);
    let appends = steps.iter().flat_map(|steps| &steps.appends);
    let receipts = steps.iter().flat_map(|steps| &steps.receipts);
    if kind == Kind::Sqlite {
        let (guards, receipts) = (guards.map(guard_on_sqlite), receipts.map(receipt_on_sqlite));
        return guards.chain(appends.flat_map(append_on_sqlite)).chain(receipts).collect();
    }
    let columns = [
        Column::texts(&guards, |stream| &stream.tenant),
        Column::texts(&guards, |stream| stream.source.as_str()),
        Column::texts(&guards, |stream| &stream.id),
        Column::texts(&appends, |event| &event.tenant),
        Column::texts(&appends, |event| &event.source),
        Column::texts(&appends, |event| &event.stream_id),
        Column::integers(&appends, |event| event.sequence),
        Column::texts(&appends, |event| &event.kind),
        Column::bytes(&appends, |event| &event.encoded),
        Column::texts(&receipts, |(request, _)| &request.tenant),
        Column::bytes(&receipts, |(request, _)| request.owner.as_bytes()),
        Column::bytes(&receipts, |(request, _)| request.id.as_bytes()),
        Column::bytes(&receipts, |(_, receipt)| &receipt.fingerprint),
        Column::texts(&receipts, |(_, receipt)| &receipt.stream_id),
        Column::integers(&receipts, |(_, receipt)| receipt.sequence.into()),
    ];
    let call = Sql::new("SELECT take_steps($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16)");
    vec![(columns.into_iter().fold(call.bind(company == Company::Shared), Sql::bind_column), Rows::Any)]
}

fn guard_on_sqlite(stream: &Stream) -> (Sql, Rows) {
    let guard = "INSERT INTO streams (tenant, source, stream_id, sequence) VALUES ($1, $2, $3, 0)
                 ON CONFLICT DO UPDATE SET erased = FALSE WHERE NOT erased";
    (stream.query(guard), Rows::AtLeastOne)
}

fn append_on_sqlite(Envelope { tenant, source, stream_id, sequence, kind, encoded }: &Envelope) -> Vec<(Sql, Rows)> {
    let row = |text| Sql::new(text).bind(tenant).bind(source).bind(stream_id).bind(*sequence);
    let make_head = (*sequence == 1).then(|| {
        row("INSERT OR IGNORE INTO streams (tenant, source, stream_id, sequence) VALUES ($1, $2, $3, $4 - 1)")
    });
    // Writers take turns, so a count orders the feed. The clock keeps a restored file from using a mark again.
    let move_head = row("UPDATE streams SET sequence = $4, mark = max(
             CAST(unixepoch('subsec') * 1000 AS INTEGER),
             (SELECT coalesce(max(mark), 0) + 1 FROM events WHERE tenant = $1)
         )
         WHERE tenant = $1 AND source = $2 AND stream_id = $3 AND sequence = $4 - 1 AND NOT erased");
    let store = row("INSERT INTO events (tenant, source, stream_id, sequence, mark, kind, encoded)
         SELECT $1, $2, $3, $4, mark, $5, $6 FROM streams WHERE tenant = $1 AND source = $2 AND stream_id = $3");
    let queue = row("INSERT INTO outbox (tenant, source, stream_id, sequence) VALUES ($1, $2, $3, $4)");
    let append = [move_head, store.bind(kind).bind(encoded.as_slice()), queue].map(|sql| (sql, Rows::AtLeastOne));
    make_head.map(|sql| (sql, Rows::Any)).into_iter().chain(append).collect()
}

fn receipt_on_sqlite((request, receipt): &(RequestKey, Receipt)) -> (Sql, Rows) {
    let insert = request.query(
        "INSERT INTO receipts (tenant, owner, request_id, fingerprint, stream_id, sequence)
         VALUES ($1, $2, $3, $4, $5, $6)",
    );
    (insert.bind(receipt.fingerprint.as_slice()).bind(&receipt.stream_id).bind(receipt.sequence), Rows::AtLeastOne)
}
