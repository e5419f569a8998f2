//! A statement as a value, so that one text and one set of arguments serve both databases.

use sqlx::{Arguments, Encode, Type};

#[derive(Debug, Clone)]
pub struct Sql {
    text: String,
    values: Vec<Value>,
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
        Self { text, values: Vec::new() }
    }

    /// Binds the next of `$1`, `$2` and so on. Bind a caller's free text as bytes: PostgreSQL's text cannot hold NUL.
    pub fn bind(mut self, value: impl Into<Value>) -> Self {
        self.values.push(value.into());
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
    pub(crate) fn push_list(self, text: &'static str, values: impl IntoIterator<Item = Value>) -> Self {
        let separators = std::iter::once("(").chain(std::iter::repeat(","));
        separators.zip(values).fold(self.text(text), |sql, (separator, value)| sql.push(separator, value)).text(")")
    }

    pub(crate) fn into_parts<DB>(self) -> Result<(sqlx::AssertSqlSafe<String>, DB::Arguments), sqlx::Error>
    where
        DB: sqlx::Database,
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
        Ok((sqlx::AssertSqlSafe(self.text), arguments))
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
