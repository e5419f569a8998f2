//! A statement as a value, so that one text and one set of arguments serve both databases.

use sqlx::error::BoxDynError;
use sqlx::{Arguments, Encode, Postgres, Sqlite, Type};

#[derive(Debug, Clone)]
pub struct Sql {
    text: String,
    values: Vec<Value>,
    /// Bound after the values.
    columns: Vec<Column>,
}

/// One field of many rows, as a PostgreSQL array.
#[derive(Debug, Clone)]
pub(crate) enum Column {
    Integers(Vec<i64>),
    Texts(Vec<String>),
    Bytes(Vec<Vec<u8>>),
}

/// A database that a statement can be sent to.
pub(crate) trait Driver: sqlx::Database {
    fn add(arguments: &mut Self::Arguments, column: Column) -> Result<(), BoxDynError>;
}

/// `None` is NULL. It keeps its type, which PostgreSQL needs to know.
#[derive(Debug, Clone, PartialEq)]
pub enum Value {
    Integer(Option<i64>),
    Real(Option<f64>),
    Boolean(Option<bool>),
    Text(Option<String>),
    Bytes(Option<Vec<u8>>),
}

impl Sql {
    /// Statements are built from static text alone, so no caller's text can become SQL.
    pub fn new(text: &'static str) -> Self {
        Self::composed(text.into())
    }

    /// For text that holds names from the database's own catalogue.
    pub(crate) fn composed(text: String) -> Self {
        Self { text, values: Vec::new(), columns: Vec::new() }
    }

    /// Binds the next of `$1`, `$2` and so on. Bind a caller's free text as bytes: PostgreSQL's text cannot hold NUL.
    pub fn bind(mut self, value: impl Into<Value>) -> Self {
        self.values.push(value.into());
        self
    }

    pub(crate) fn bind_column(mut self, column: Column) -> Self {
        self.columns.push(column);
        self
    }

    /// Appends a space and `text`.
    pub fn text(mut self, text: &'static str) -> Self {
        self.text.extend([" ", text]);
        self
    }

    /// Appends `text`, then a placeholder that is bound to `value`.
    pub fn push(self, text: &'static str, value: impl Into<Value>) -> Self {
        let mut sql = self.text(text).bind(value);
        sql.text.extend([" $", &sql.values.len().to_string()]);
        sql
    }

    /// Like [`Sql::push`], for a filter that may not be set.
    pub fn push_some(self, text: &'static str, value: Option<impl Into<Value>>) -> Self {
        match value {
            Some(value) => self.push(text, value),
            None => self,
        }
    }

    /// Appends `text`, then the values in brackets: a row, or a function's arguments. There must be at least one.
    pub fn push_list(self, text: &'static str, values: impl IntoIterator<Item = Value>) -> Self {
        let separators = std::iter::once("(").chain(std::iter::repeat(","));
        separators.zip(values).fold(self.text(text), |sql, (separator, value)| sql.push(separator, value)).text(")")
    }

    pub(crate) fn into_parts<DB>(self) -> Result<(sqlx::AssertSqlSafe<String>, DB::Arguments), sqlx::Error>
    where
        DB: Driver,
        Option<i64>: for<'q> Encode<'q, DB> + Type<DB>,
        Option<f64>: for<'q> Encode<'q, DB> + Type<DB>,
        Option<bool>: for<'q> Encode<'q, DB> + Type<DB>,
        Option<String>: for<'q> Encode<'q, DB> + Type<DB>,
        Option<Vec<u8>>: for<'q> Encode<'q, DB> + Type<DB>,
    {
        let mut arguments = DB::Arguments::default();
        for value in self.values {
            match value {
                Value::Integer(integer) => arguments.add(integer),
                Value::Real(real) => arguments.add(real),
                Value::Boolean(boolean) => arguments.add(boolean),
                Value::Text(text) => arguments.add(text),
                Value::Bytes(bytes) => arguments.add(bytes),
            }
            .map_err(sqlx::Error::Encode)?;
        }
        for column in self.columns {
            DB::add(&mut arguments, column).map_err(sqlx::Error::Encode)?;
        }
        Ok((sqlx::AssertSqlSafe(self.text), arguments))
    }
}

impl Column {
    pub(crate) fn integers<'a, T: 'a>(rows: &(impl Iterator<Item = &'a T> + Clone), field: fn(&T) -> i64) -> Self {
        Self::Integers(rows.clone().map(field).collect())
    }

    pub(crate) fn texts<'a, T: 'a>(rows: &(impl Iterator<Item = &'a T> + Clone), field: fn(&T) -> &str) -> Self {
        Self::Texts(rows.clone().map(|row| field(row).into()).collect())
    }

    pub(crate) fn bytes<'a, T: 'a>(rows: &(impl Iterator<Item = &'a T> + Clone), field: fn(&T) -> &[u8]) -> Self {
        Self::Bytes(rows.clone().map(|row| field(row).into()).collect())
    }
}

impl Driver for Postgres {
    fn add(arguments: &mut Self::Arguments, column: Column) -> Result<(), BoxDynError> {
        match column {
            Column::Integers(integers) => Arguments::add(arguments, integers),
            Column::Texts(texts) => Arguments::add(arguments, texts),
            Column::Bytes(bytes) => Arguments::add(arguments, bytes),
        }
    }
}

impl Driver for Sqlite {
    fn add(_: &mut Self::Arguments, _: Column) -> Result<(), BoxDynError> {
        Err("SQLite has no arrays".into())
    }
}

macro_rules! values {
    ($($variant:ident: $($type:ty),+;)+) => {$($(
        impl From<$type> for Value {
            fn from(value: $type) -> Self {
                Some(value).into()
            }
        }

        impl From<Option<$type>> for Value {
            fn from(value: Option<$type>) -> Self {
                Self::$variant(value.map(Into::into))
            }
        }
    )+)+};
}

values! {
    Integer: i64, i32, u32;
    Real: f64;
    Boolean: bool;
    Text: &str, &String, String;
    Bytes: &[u8], Vec<u8>;
}
