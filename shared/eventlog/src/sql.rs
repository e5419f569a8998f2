//! A statement as a value, so that one text and one set of arguments serve both databases.

use sqlx::{Arguments, Encode, Type};

#[derive(Debug, Clone)]
pub struct Sql {
    pub(crate) text: String,
    values: Vec<Value>,
}

#[derive(Debug, Clone)]
pub enum Value {
    Integer(i64),
    Text(String),
    Bytes(Vec<u8>),
}

impl Sql {
    /// Statements are built from static text alone, so no caller's text can become SQL.
    pub fn new(text: &'static str) -> Self {
        Self { text: text.into(), values: Vec::new() }
    }

    /// Binds the next of `$1`, `$2` and so on. Bind a caller's free text as bytes: PostgreSQL's text cannot hold NUL.
    pub fn bind(mut self, value: impl Into<Value>) -> Self {
        self.values.push(value.into());
        self
    }

    /// Appends `text`, then a placeholder that is bound to `value`.
    pub fn push(mut self, text: &'static str, value: impl Into<Value>) -> Self {
        self.text = format!("{} {text} ${}", self.text, self.values.len() + 1);
        self.bind(value)
    }

    /// Like [`Sql::push`], for a filter that may not be set.
    pub fn push_some(self, text: &'static str, value: Option<impl Into<Value>>) -> Self {
        match value {
            Some(value) => self.push(text, value),
            None => self,
        }
    }

    pub(crate) fn into_parts<DB>(self) -> Result<(sqlx::AssertSqlSafe<String>, DB::Arguments), sqlx::Error>
    where
        DB: sqlx::Database,
        i64: for<'q> Encode<'q, DB> + Type<DB>,
        String: for<'q> Encode<'q, DB> + Type<DB>,
        Vec<u8>: for<'q> Encode<'q, DB> + Type<DB>,
    {
        let mut arguments = DB::Arguments::default();
        for value in self.values {
            match value {
                Value::Integer(integer) => arguments.add(integer),
                Value::Text(text) => arguments.add(text),
                Value::Bytes(bytes) => arguments.add(bytes),
            }
            .map_err(sqlx::Error::Encode)?;
        }
        Ok((sqlx::AssertSqlSafe(self.text), arguments))
    }
}

impl From<i64> for Value {
    fn from(integer: i64) -> Self {
        Self::Integer(integer)
    }
}

impl From<i32> for Value {
    fn from(integer: i32) -> Self {
        Self::Integer(integer.into())
    }
}

impl From<u32> for Value {
    fn from(integer: u32) -> Self {
        Self::Integer(integer.into())
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<&String> for Value {
    fn from(text: &String) -> Self {
        Self::Text(text.clone())
    }
}

impl From<&[u8]> for Value {
    fn from(bytes: &[u8]) -> Self {
        Self::Bytes(bytes.into())
    }
}

impl From<Vec<u8>> for Value {
    fn from(bytes: Vec<u8>) -> Self {
        Self::Bytes(bytes)
    }
}
