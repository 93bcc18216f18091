//! One way to ask SQLite and PostgreSQL. Every column is a 64-bit integer or text, so a statement
//! is written once, and a row is read by serde.

use std::time::Duration;

use serde::de::value::{Error as ReadError, MapDeserializer, SeqDeserializer};
use serde::de::{DeserializeOwned, IntoDeserializer, Visitor};
use serde::{Deserializer, forward_to_deserialize_any};
use sqlx::any::{AnyArguments, AnyRow};
use sqlx::query::Query;
use sqlx::{Any, AnyConnection, AnyPool, Column, Row, SqlSafeStr};

use super::{Store, StoreError};

/// How long a statement may take before the database counts as away.
pub(super) const PATIENCE: Duration = Duration::from_secs(5);

/// A statement, with the values of `$1`, `$2` and so on.
macro_rules! sql {
    ($text:expr $(, $value:expr)* $(,)?) => {
        $crate::store::sql::Statement::new($text)$(.bind($value))*
    };
}
pub(super) use sql;

pub(super) struct Statement(Query<'static, Any, AnyArguments>);

/// Dropping it takes back all that was done in it.
pub(super) struct Transaction(sqlx::Transaction<'static, Any>);

/// Where a statement runs.
pub(super) enum On<'a> {
    Pool(&'a AnyPool),
    Connection(&'a mut AnyConnection),
}

/// A value on its way to or from a column.
#[derive(Clone, Debug)]
pub(super) enum Cell {
    Integer(Option<i64>),
    Text(Option<String>),
}

impl Store {
    pub(super) async fn begin(&self) -> Result<Transaction, StoreError> {
        // SQLite does not wait for the write lock in a transaction that has already read.
        let begin = if self.is_postgres { "BEGIN" } else { "BEGIN IMMEDIATE" };
        Ok(Transaction(patiently(self.database.begin_with(begin)).await?))
    }
}

impl Transaction {
    pub(super) async fn commit(self) -> Result<(), StoreError> {
        patiently(self.0.commit()).await
    }
}

impl Statement {
    pub(super) fn new(text: impl SqlSafeStr) -> Statement {
        Statement(sqlx::query(text))
    }

    pub(super) fn bind(self, value: impl Into<Cell>) -> Statement {
        Statement(match value.into() {
            Cell::Integer(value) => self.0.bind(value),
            // PostgreSQL's text cannot hold a NUL, and would refuse the statement for ever.
            Cell::Text(value) => self.0.bind(value.map(|text| text.replace('\0', "\u{fffd}"))),
        })
    }

    /// Gives how many rows it changed.
    pub(super) async fn run(self, on: impl Into<On<'_>>) -> Result<u64, StoreError> {
        let done = match on.into() {
            On::Pool(pool) => patiently(self.0.execute(pool)).await,
            On::Connection(connection) => patiently(self.0.execute(connection)).await,
        };
        Ok(done?.rows_affected())
    }

    /// A struct is read by column name; a tuple, by position.
    pub(super) async fn rows<T: DeserializeOwned>(
        self,
        on: impl Into<On<'_>>,
    ) -> Result<Vec<T>, StoreError> {
        self.cells(on.into()).await?.into_iter().map(Cells::read).collect()
    }

    pub(super) async fn row<T: DeserializeOwned>(
        self,
        on: impl Into<On<'_>>,
    ) -> Result<Option<T>, StoreError> {
        Ok(self.rows(on).await?.pop())
    }

    /// The one column of a row, if there is a row.
    pub(super) async fn value<T: DeserializeOwned>(
        self,
        on: impl Into<On<'_>>,
    ) -> Result<Option<T>, StoreError> {
        Ok(self.row(on).await?.map(|(value,)| value))
    }

    /// The one column of each row.
    pub(super) async fn values<T: DeserializeOwned>(
        self,
        on: impl Into<On<'_>>,
    ) -> Result<Vec<T>, StoreError> {
        Ok(self.rows(on).await?.into_iter().map(|(value,)| value).collect())
    }

    pub(super) async fn cells(self, on: On<'_>) -> Result<Vec<Cells>, StoreError> {
        let rows = match on {
            On::Pool(pool) => patiently(self.0.fetch_all(pool)).await,
            On::Connection(connection) => patiently(self.0.fetch_all(connection)).await,
        };
        Ok(rows?.iter().map(Cells::of).collect::<Result<_, _>>()?)
    }
}

async fn patiently<T>(work: impl Future<Output = sqlx::Result<T>>) -> Result<T, StoreError> {
    Ok(tokio::time::timeout(PATIENCE, work).await.map_err(|_| StoreError::Silent)??)
}

impl<'a> From<&'a Store> for On<'a> {
    fn from(store: &'a Store) -> On<'a> {
        On::Pool(&store.database)
    }
}

impl<'a> From<&'a mut Transaction> for On<'a> {
    fn from(transaction: &'a mut Transaction) -> On<'a> {
        On::Connection(&mut transaction.0)
    }
}

macro_rules! cell_from {
    ($variant:ident: $($kind:ty),*) => {$(
        impl From<$kind> for Cell {
            fn from(value: $kind) -> Cell {
                Cell::$variant(Some(value.into()))
            }
        }

        impl From<Option<$kind>> for Cell {
            fn from(value: Option<$kind>) -> Cell {
                Cell::$variant(value.map(Into::into))
            }
        }
    )*};
}
cell_from!(Integer: bool, u8, u32, i32, i64);
cell_from!(Text: &str, &String, String);

impl From<usize> for Cell {
    fn from(count: usize) -> Cell {
        Cell::Integer(Some(count.try_into().unwrap_or(i64::MAX)))
    }
}

/// One row, as each column's name and value.
#[derive(Clone)]
pub(super) struct Cells(pub(super) Vec<(String, Cell)>);

impl Cells {
    fn of(row: &AnyRow) -> sqlx::Result<Cells> {
        let cell = |column: &<Any as sqlx::Database>::Column| {
            let (name, index) = (column.name().to_owned(), column.ordinal());
            let integer = row.try_get(index).map(Cell::Integer);
            Ok((name, integer.or_else(|_| row.try_get(index).map(Cell::Text))?))
        };
        row.columns().iter().map(cell).collect::<sqlx::Result<_>>().map(Cells)
    }

    pub(super) fn read<T: DeserializeOwned>(self) -> Result<T, StoreError> {
        T::deserialize(self).map_err(|error| sqlx::Error::Decode(error.into()).into())
    }
}

impl<'de> Deserializer<'de> for Cells {
    type Error = ReadError;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ReadError> {
        visitor.visit_map(MapDeserializer::new(self.0.into_iter()))
    }

    fn deserialize_tuple<V: Visitor<'de>>(
        self,
        _: usize,
        visitor: V,
    ) -> Result<V::Value, ReadError> {
        visitor.visit_seq(SeqDeserializer::new(self.0.into_iter().map(|(_, cell)| cell)))
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple_struct map struct enum identifier ignored_any
    }
}

impl<'de> Deserializer<'de> for Cell {
    type Error = ReadError;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ReadError> {
        match self {
            Cell::Integer(Some(value)) => visitor.visit_i64(value),
            Cell::Text(Some(value)) => visitor.visit_string(value),
            Cell::Integer(None) | Cell::Text(None) => visitor.visit_none(),
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ReadError> {
        visitor.visit_bool(matches!(self, Cell::Integer(Some(1..))))
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ReadError> {
        match self {
            Cell::Integer(None) | Cell::Text(None) => visitor.visit_none(),
            value => visitor.visit_some(value),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, ReadError> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, ReadError> {
        match self {
            Cell::Text(Some(name)) => visitor.visit_enum(name.into_deserializer()),
            other => other.deserialize_any(visitor),
        }
    }

    forward_to_deserialize_any! {
        i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct seq
        tuple tuple_struct map struct identifier ignored_any
    }
}

impl IntoDeserializer<'_> for Cell {
    type Deserializer = Cell;

    fn into_deserializer(self) -> Cell {
        self
    }
}
