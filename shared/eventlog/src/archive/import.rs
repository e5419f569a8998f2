//! An archive to empty databases.

use std::path::Path;

use prost::Message;

use super::file::{self, Cell, Datum, Reader, Row};
use super::layout::{Column, Layout, Table, quoted};
use super::{ArchiveError, TableCount};
use crate::database::{Kind, Transaction};
use crate::{Database, Sql, Value};

const BATCH_ROWS: usize = 64;
const BATCH_BYTES: usize = 1 << 20;
/// It has a row from the start, which the archive's replaces.
const SEEDED_TABLE: &str = "relay";

struct Target {
    kind: Kind,
    layout: Layout,
    transaction: Transaction,
}

/// Nothing is committed until every database has taken all of its rows.
pub async fn import(databases: &[Database], path: &Path) -> Result<Vec<TableCount>, ArchiveError> {
    // A first pass, so that damage is reported as damage, and not as a row that the database refuses.
    let (mut reader, _) = Reader::open(path).await?;
    while reader.read::<Row>().await?.is_some() {}

    let (mut reader, contents) = Reader::open(path).await?;
    let mut targets = Vec::new();
    for (database, service) in pair(databases, &contents.services)? {
        targets.push(Target::claim(database, service).await?);
    }
    let (mut counts, mut next) = (Vec::new(), reader.read().await?);
    for Target { layout, transaction, .. } in &mut targets {
        for table in &layout.tables {
            let mut count = TableCount { service: layout.service.into(), table: table.name.clone(), rows: 0 };
            while let Some(batch) = read_batch(&mut reader, &mut next, counts.len() as u64).await? {
                count.rows += transaction.execute(insert(table, batch)?).await?;
            }
            counts.push(count);
        }
    }
    if next.is_some() {
        return Err(ArchiveError::Damaged);
    }
    for target in &mut targets {
        target.advance_counters().await?;
    }
    for target in targets {
        target.transaction.commit().await?;
    }
    Ok(counts)
}

/// In the archive's order.
fn pair<'a>(
    databases: &'a [Database],
    services: &'a [file::Service],
) -> Result<Vec<(&'a Database, &'a file::Service)>, ArchiveError> {
    let find = |service: &'a file::Service| Some((databases.iter().find(|it| it.service() == service.name)?, service));
    let pairs = services.iter().map(find).collect::<Option<Vec<_>>>();
    pairs.filter(|pairs| pairs.len() == databases.len()).ok_or_else(|| ArchiveError::OtherServices {
        archive: services.iter().map(|service| service.name.as_str()).collect::<Vec<_>>().join(", "),
        target: databases.iter().map(Database::service).collect::<Vec<_>>().join(", "),
    })
}

impl Target {
    /// Locks an empty database that has the service's tables, and lists them in the archive's order.
    async fn claim(database: &Database, service: &file::Service) -> Result<Self, ArchiveError> {
        let (kind, mut transaction) = (database.kind(), database.begin().await?);
        let mut layout = Layout::read(database, &mut transaction).await?;
        layout.tables.sort_by_key(|table| service.tables.iter().position(|theirs| theirs.name == table.name));
        if layout.describe() != *service {
            return Err(ArchiveError::OtherSchema(service.name.clone()));
        }
        for table in &layout.tables {
            let name = quoted(&table.name);
            if kind == Kind::Postgres {
                transaction.execute(Sql::composed(format!("LOCK TABLE {name} IN EXCLUSIVE MODE"))).await?;
            }
            let any_row = Sql::composed(format!("SELECT TRUE FROM {name} LIMIT 1"));
            if table.name == SEEDED_TABLE {
                transaction.execute(Sql::composed(format!("DELETE FROM {name}"))).await?;
            } else if !transaction.fetch::<(bool,)>(any_row).await?.is_empty() {
                return Err(ArchiveError::NotEmpty { service: service.name.clone(), table: table.name.clone() });
            }
        }
        Ok(Self { kind, layout, transaction })
    }

    /// Makes new rows follow the imported ones, which SQLite does by itself.
    async fn advance_counters(&mut self) -> Result<(), ArchiveError> {
        if self.kind == Kind::Sqlite {
            return Ok(());
        }
        for table in &self.layout.tables {
            for column in table.columns.iter().filter(|column| column.counted) {
                let (table, quoted_column) = (quoted(&table.name), quoted(&column.name));
                let advance =
                    format!("SELECT setval(pg_get_serial_sequence($1, $2), max({quoted_column})) FROM {table}");
                self.transaction.execute(Sql::composed(advance).bind(table).bind(&column.name)).await?;
            }
        }
        Ok(self.transaction.execute(Sql::new("SELECT align_feed()")).await.map(drop)?)
    }
}

/// The next few rows of one table. `next` holds the row that has been read ahead.
async fn read_batch(reader: &mut Reader, next: &mut Option<Row>, table: u64) -> Result<Option<Vec<Row>>, ArchiveError> {
    let (mut batch, mut bytes) = (Vec::new(), 0);
    while let Some(row) = next.take_if(|row| row.table == table && batch.len() < BATCH_ROWS && bytes < BATCH_BYTES) {
        bytes += row.encoded_len();
        batch.push(row);
        *next = reader.read().await?;
    }
    Ok(Some(batch).filter(|batch| !batch.is_empty()))
}

fn insert(table: &Table, rows: Vec<Row>) -> Result<Sql, ArchiveError> {
    let columns = table.columns.iter().map(|column| quoted(&column.name)).collect::<Vec<_>>().join(", ");
    let overriding = if table.columns.iter().any(|column| column.counted) { "OVERRIDING SYSTEM VALUE" } else { "" };
    let mut insert = Sql::composed(format!("INSERT INTO {} ({columns}) {overriding}", quoted(&table.name)));
    for (index, Row { cells, .. }) in rows.into_iter().enumerate() {
        if cells.len() != table.columns.len() {
            return Err(ArchiveError::Damaged);
        }
        let values = cells.into_iter().zip(&table.columns).map(|(cell, column)| {
            value(cell, column).ok_or_else(|| ArchiveError::Unportable(format!("{}.{}", table.name, column.name)))
        });
        insert = insert.push_list(if index == 0 { "VALUES" } else { "," }, values.collect::<Result<Vec<_>, _>>()?);
    }
    Ok(insert)
}

fn value(cell: Cell, column: &Column) -> Option<Value> {
    Some(match (cell.datum, &column.null) {
        (None, null) => null.clone(),
        (Some(Datum::Integer(integer)), Value::Integer(_)) => integer.into(),
        (Some(Datum::Integer(integer)), Value::Boolean(_)) => (integer != 0).into(),
        (Some(Datum::Real(real)), Value::Real(_)) => real.into(),
        (Some(Datum::Text(text)), Value::Text(_)) => text.into(),
        (Some(Datum::Bytes(bytes)), Value::Bytes(_)) => bytes.into(),
        _ => return None,
    })
}
