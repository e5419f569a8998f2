//! A service's tables, as its database's catalogue has them, so that a new table needs no list here.

use super::{ArchiveError, file};
use crate::database::{Kind, Transaction};
use crate::{Database, Sql, Value};

/// These describe the database that they are in, and stay behind.
const LOCAL_TABLES: [&str; 4] = ["feed", "log_migrations", "service_migrations", "sqlite_sequence"];

const SQLITE_COLUMNS: &str = "
    SELECT tables.name, columns.name, lower(columns.type), FALSE
    FROM sqlite_schema AS tables, pragma_table_info(tables.name) AS columns
    WHERE tables.type = 'table' AND tables.name NOT LIKE 'sqlite_stat%'
    ORDER BY tables.rowid, columns.name";

const POSTGRES_COLUMNS: &str = "
    SELECT relname::TEXT, attname::TEXT, format_type(atttypid, NULL),
           pg_get_serial_sequence(attrelid::regclass::TEXT, attname) IS NOT NULL
    FROM pg_class JOIN pg_attribute ON attrelid = pg_class.oid
    WHERE relnamespace = current_schema()::regnamespace AND relkind IN ('r', 'p') AND NOT relispartition
      AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
    ORDER BY pg_class.oid, attname";

pub struct Layout {
    pub service: &'static str,
    migrations: Vec<String>,
    /// In the order that they were made, so each follows those that it refers to.
    pub tables: Vec<Table>,
}

pub struct Table {
    pub name: String,
    /// By name, since the two databases may order them differently.
    pub columns: Vec<Column>,
}

pub struct Column {
    pub name: String,
    /// A NULL of the column's type.
    pub null: Value,
    /// Whether a PostgreSQL sequence fills it.
    pub counted: bool,
}

impl Layout {
    pub async fn read(database: &Database, transaction: &mut Transaction) -> Result<Self, ArchiveError> {
        if database.kind() == Kind::Postgres {
            // It waits while other services' tables are copied.
            transaction.execute(Sql::new("SET LOCAL idle_in_transaction_session_timeout = 0")).await?;
        }
        let migrations = Sql::new(
            "SELECT 'log ' || version FROM log_migrations UNION ALL SELECT 'service ' || version FROM service_migrations",
        );
        let mut migrations: Vec<String> = transaction.fetch(migrations).await?.into_iter().map(|(it,)| it).collect();
        migrations.sort();

        let mut columns: Vec<(String, String, String, bool)> =
            transaction.fetch(database.dialect(SQLITE_COLUMNS, POSTGRES_COLUMNS)).await?;
        columns.retain(|(table, ..)| !LOCAL_TABLES.contains(&table.as_str()));
        let mut tables: Vec<Table> = Vec::new();
        for (table, name, type_name, counted) in columns {
            let null = null_of(&type_name).ok_or_else(|| ArchiveError::Unportable(format!("{table}.{name}")))?;
            let column = Column { name, null, counted };
            match tables.last_mut() {
                Some(last) if last.name == table => last.columns.push(column),
                _ => tables.push(Table { name: table, columns: vec![column] }),
            }
        }
        Ok(Self { service: database.service(), migrations, tables })
    }

    pub fn describe(&self) -> file::Service {
        let table = |table: &Table| file::Table {
            name: table.name.clone(),
            columns: table.columns.iter().map(|column| column.name.clone()).collect(),
        };
        let tables = self.tables.iter().map(table).collect();
        file::Service { name: self.service.into(), migrations: self.migrations.clone(), tables }
    }
}

fn null_of(type_name: &str) -> Option<Value> {
    Some(match type_name {
        "bigint" | "integer" | "smallint" => Value::Integer(None),
        "double precision" | "real" => Value::Real(None),
        "boolean" => Value::Boolean(None),
        "text" => Value::Text(None),
        "blob" | "bytea" => Value::Bytes(None),
        _ => return None,
    })
}

pub fn quoted(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}
