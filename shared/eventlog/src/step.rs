//! What a commit does to the log's own tables. On PostgreSQL each step is a function, which the migration defines.

use crate::database::{Kind, Rows};
use crate::sql::Value;
use crate::{Envelope, Receipt, RequestKey, Sql, Stream};

/// Bounds a statement's size, and the number of different ones that a connection prepares.
const CALLS_PER_STATEMENT: usize = 16;

#[derive(Debug)]
pub(crate) enum Step {
    Guard(Stream),
    Append(Envelope),
    Receipt(RequestKey, Receipt),
}

pub(crate) fn statements(steps: Vec<Step>, kind: Kind) -> Vec<(Sql, Rows)> {
    if kind == Kind::Sqlite {
        return steps.into_iter().flat_map(Step::on_sqlite).collect();
    }
    let (mut steps, mut statements) = (steps.into_iter(), Vec::new());
    while let Some(first) = steps.next() {
        let rest = steps.by_ref().take(CALLS_PER_STATEMENT - 1);
        let select = rest.fold(first.call(Sql::new("SELECT")), |select, step| step.call(select.text(",")));
        statements.push((select, Rows::Any));
    }
    statements
}

impl Step {
    /// A stream's id.
    pub(crate) fn appends_to(&self) -> Option<&str> {
        match self {
            Self::Append(envelope) => Some(&envelope.stream_id),
            Self::Guard(_) | Self::Receipt(..) => None,
        }
    }

    fn call(self, select: Sql) -> Sql {
        match self {
            Self::Guard(Stream { tenant, source, id }) => {
                select.push_list("guard_stream", [tenant.into(), source.as_str().into(), id.into()])
            }
            Self::Append(Envelope { tenant, source, stream_id, sequence, kind, encoded }) => select.push_list(
                "append_event",
                [tenant.into(), source.into(), stream_id.into(), sequence.into(), kind.into(), encoded.into()],
            ),
            Self::Receipt(request, receipt) => select.push_list("keep_receipt", receipt_row(request, receipt)),
        }
    }

    fn on_sqlite(self) -> Vec<(Sql, Rows)> {
        match self {
            Self::Guard(stream) => {
                let guard = "INSERT INTO streams (tenant, source, stream_id, sequence) VALUES ($1, $2, $3, 0)
                             ON CONFLICT DO UPDATE SET erased = FALSE WHERE NOT erased";
                vec![(stream.query(guard), Rows::AtLeastOne)]
            }
            Self::Append(envelope) => append_on_sqlite(envelope),
            Self::Receipt(request, receipt) => {
                let insert =
                    Sql::new("INSERT INTO receipts (tenant, owner, request_id, fingerprint, stream_id, sequence)");
                vec![(insert.push_list("VALUES", receipt_row(request, receipt)), Rows::AtLeastOne)]
            }
        }
    }
}

fn receipt_row(request: RequestKey, receipt: Receipt) -> [Value; 6] {
    [
        request.tenant.into(),
        request.owner.into_bytes().into(),
        request.id.into_bytes().into(),
        receipt.fingerprint.into(),
        receipt.stream_id.into(),
        receipt.sequence.into(),
    ]
}

fn append_on_sqlite(Envelope { tenant, source, stream_id, sequence, kind, encoded }: Envelope) -> Vec<(Sql, Rows)> {
    let row = |text| Sql::new(text).bind(&tenant).bind(&source).bind(&stream_id).bind(sequence);
    let make_head = (sequence == 1).then(|| {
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
    let append = [move_head, store.bind(kind).bind(encoded), queue].map(|sql| (sql, Rows::AtLeastOne));
    make_head.map(|sql| (sql, Rows::Any)).into_iter().chain(append).collect()
}
