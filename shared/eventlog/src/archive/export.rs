//! Databases to an archive.

use std::path::Path;

use futures::TryStreamExt;

use super::file::{Cell, Contents, Datum, Row, Writer};
use super::layout::{Column, Layout, Table, quoted};
use super::{ArchiveError, TableCount};
use crate::database::Transaction;
use crate::{Database, Sql, Value};

/// Writes a new file, or leaves none. Each database is read from one snapshot; they are taken a moment apart, in the
/// order given, so name a service before those that act on its events.
pub async fn export(databases: &[Database], path: &Path) -> Result<Vec<TableCount>, ArchiveError> {
    let writer = Writer::create(path).await?;
    let counts = write(databases, writer).await;
    if counts.is_err() {
        tokio::fs::remove_file(path).await.ok();
    }
    counts
}

async fn write(databases: &[Database], mut writer: Writer) -> Result<Vec<TableCount>, ArchiveError> {
    let mut sources = Vec::new();
    for database in databases {
        let mut snapshot = database.snapshot().await?;
        sources.push((Layout::read(database, &mut snapshot).await?, snapshot));
    }
    writer.write(&Contents { services: sources.iter().map(|(layout, _)| layout.describe()).collect() }).await?;

    let mut counts = Vec::new();
    for (layout, mut snapshot) in sources {
        for table in layout.tables {
            let rows = write_rows(&mut snapshot, &table, counts.len() as u64, &mut writer).await?;
            counts.push(TableCount { service: layout.service.into(), table: table.name, rows });
        }
    }
    writer.finish().await?;
    Ok(counts)
}

async fn write_rows(
    snapshot: &mut Transaction,
    table: &Table,
    number: u64,
    writer: &mut Writer,
) -> Result<u64, ArchiveError> {
    let columns = table.columns.iter().map(widened).collect::<Vec<_>>().join(", ");
    let types: Vec<Value> = table.columns.iter().map(|column| column.null.clone()).collect();
    let mut rows = snapshot.scan(Sql::composed(format!("SELECT {columns} FROM {}", quoted(&table.name))), &types)?;
    let mut count = 0;
    while let Some(values) = rows.try_next().await? {
        writer.write(&Row { table: number, cells: values.into_iter().map(cell).collect() }).await?;
        count += 1;
    }
    Ok(count)
}

fn widened(column: &Column) -> String {
    let name = quoted(&column.name);
    match column.null {
        Value::Integer(_) => format!("CAST({name} AS BIGINT)"),
        Value::Real(_) => format!("CAST({name} AS DOUBLE PRECISION)"),
        Value::Boolean(_) | Value::Text(_) | Value::Bytes(_) => name,
    }
}

fn cell(value: Value) -> Cell {
    let datum = match value {
        Value::Integer(integer) => integer.map(Datum::Integer),
        Value::Boolean(boolean) => boolean.map(i64::from).map(Datum::Integer),
        Value::Real(real) => real.map(Datum::Real),
        Value::Text(text) => text.map(Datum::Text),
        Value::Bytes(bytes) => bytes.map(Datum::Bytes),
    };
    Cell { datum }
}
