//! One way to ask SQLite and PostgreSQL. Every column is a 64-bit integer or text, so a statement
//! is written once, and a row is read by serde.

use serde::de::DeserializeOwned;
use sqlx::{SqlSafeStr, SqlStr};

use super::database::Database;
use super::error::StoreError;
use super::row::{Cell, Row};
use super::time_limit::within_time_limit;

/// A statement, with the values of `$1`, `$2` and so on.
macro_rules! sql {
    ($text:expr $(, $value:expr)* $(,)?) => {
        $crate::store::sql::Statement::new($text)$(.bind($value))*
    };
}
pub(super) use sql;

/// Evaluates `$work` with `$query` and `$executor` in the types of the target's own database.
macro_rules! with_query {
    ($statement:expr, $target:expr, |$query:ident, $executor:ident| $work:expr) => {
        match $target {
            Target::Pool(Database::Sqlite(pool)) => {
                with_query!(@bind $statement, pool, $query, $executor, $work)
            }
            Target::Transaction(Transaction::Sqlite(open)) => {
                with_query!(@bind $statement, &mut **open, $query, $executor, $work)
            }
            #[cfg(feature = "postgres")]
            Target::Pool(Database::Postgres(pool)) => {
                with_query!(@bind $statement, pool, $query, $executor, $work)
            }
            #[cfg(feature = "postgres")]
            Target::Transaction(Transaction::Postgres(open)) => {
                with_query!(@bind $statement, &mut **open, $query, $executor, $work)
            }
        }
    };
    (@bind $statement:expr, $on:expr, $query:ident, $executor:ident, $work:expr) => {{
        let $executor = $on;
        let mut $query = sqlx::query($statement.text);
        for value in $statement.values {
            $query = match value {
                Cell::Integer(integer) => $query.bind(integer),
                Cell::Text(text) => $query.bind(text),
            };
        }
        $work
    }};
}

pub(super) struct Statement {
    text: SqlStr,
    values: Vec<Cell>,
}

/// Dropping it takes back all that was done in it.
pub(super) enum Transaction {
    Sqlite(sqlx::Transaction<'static, sqlx::Sqlite>),
    #[cfg(feature = "postgres")]
    Postgres(sqlx::Transaction<'static, sqlx::Postgres>),
}

/// Where a statement runs.
pub(super) enum Target<'a> {
    Pool(&'a Database),
    Transaction(&'a mut Transaction),
}

impl Transaction {
    pub(super) async fn begin(database: &Database) -> Result<Self, StoreError> {
        match database {
            // SQLite does not wait for the write lock in a transaction that has already read.
            Database::Sqlite(pool) => {
                within_time_limit(pool.begin_with("BEGIN IMMEDIATE")).await.map(Self::Sqlite)
            }
            #[cfg(feature = "postgres")]
            Database::Postgres(pool) => within_time_limit(pool.begin()).await.map(Self::Postgres),
        }
    }

    pub(super) async fn commit(self) -> Result<(), StoreError> {
        match self {
            Transaction::Sqlite(open) => within_time_limit(open.commit()).await,
            #[cfg(feature = "postgres")]
            Transaction::Postgres(open) => within_time_limit(open.commit()).await,
        }
    }
}

impl Statement {
    pub(super) fn new(text: impl SqlSafeStr) -> Statement {
        Statement { text: text.into_sql_str(), values: Vec::new() }
    }

    pub(super) fn bind(mut self, value: impl Into<Cell>) -> Statement {
        self.values.push(match value.into() {
            // PostgreSQL's text cannot hold a NUL, and would refuse the statement for ever.
            Cell::Text(text) => Cell::Text(text.map(|text| text.replace('\0', "\u{fffd}"))),
            integer => integer,
        });
        self
    }

    /// Runs the statement, and gives how many rows it changed.
    pub(super) async fn run(self, on: impl Into<Target<'_>>) -> Result<u64, StoreError> {
        with_query!(self, on.into(), |query, executor| {
            Ok(within_time_limit(query.execute(executor)).await?.rows_affected())
        })
    }

    /// Reads every row: a struct by column name, a tuple by position.
    pub(super) async fn rows<T: DeserializeOwned>(
        self,
        on: impl Into<Target<'_>>,
    ) -> Result<Vec<T>, StoreError> {
        self.raw_rows(on.into()).await?.into_iter().map(Row::read).collect()
    }

    pub(super) async fn row<T: DeserializeOwned>(
        self,
        on: impl Into<Target<'_>>,
    ) -> Result<Option<T>, StoreError> {
        Ok(self.rows(on).await?.pop())
    }

    /// The one column of a row, if there is a row.
    pub(super) async fn value<T: DeserializeOwned>(
        self,
        on: impl Into<Target<'_>>,
    ) -> Result<Option<T>, StoreError> {
        Ok(self.row(on).await?.map(|(value,)| value))
    }

    /// The one column of each row.
    pub(super) async fn values<T: DeserializeOwned>(
        self,
        on: impl Into<Target<'_>>,
    ) -> Result<Vec<T>, StoreError> {
        Ok(self.rows(on).await?.into_iter().map(|(value,)| value).collect())
    }

    /// Gives the rows as they are, for a caller that reads each in more than one way.
    pub(super) async fn raw_rows(self, on: Target<'_>) -> Result<Vec<Row>, StoreError> {
        with_query!(self, on, |query, executor| {
            let rows = within_time_limit(query.fetch_all(executor)).await?;
            Ok(rows.iter().map(Row::of).collect::<Result<_, _>>()?)
        })
    }
}

impl<'a> From<&'a mut Transaction> for Target<'a> {
    fn from(transaction: &'a mut Transaction) -> Target<'a> {
        Target::Transaction(transaction)
    }
}
