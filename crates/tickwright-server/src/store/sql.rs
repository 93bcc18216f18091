//! One way to ask SQLite and PostgreSQL. Every column is a 64-bit integer or text, so a statement
//! is written once, and a row is read by serde.

use std::time::Duration;

use serde::de::DeserializeOwned;
use sqlx::any::AnyArguments;
use sqlx::query::Query;
use sqlx::{Any, AnyConnection, AnyPool, SqlSafeStr};

use super::error::StoreError;
use super::row::{Cell, Row};

/// How long a statement may take before the database counts as away.
pub(super) const TIME_LIMIT: Duration = Duration::from_secs(5);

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
pub(super) enum Target<'a> {
    Pool(&'a AnyPool),
    Connection(&'a mut AnyConnection),
}

impl Transaction {
    pub(super) async fn begin(pool: &AnyPool, begin: &'static str) -> Result<Self, StoreError> {
        within_time_limit(pool.begin_with(begin)).await.map(Transaction)
    }

    pub(super) async fn commit(self) -> Result<(), StoreError> {
        within_time_limit(self.0.commit()).await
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

    /// Runs the statement, and gives how many rows it changed.
    pub(super) async fn run(self, on: impl Into<Target<'_>>) -> Result<u64, StoreError> {
        let done = match on.into() {
            Target::Pool(pool) => within_time_limit(self.0.execute(pool)).await,
            Target::Connection(connection) => within_time_limit(self.0.execute(connection)).await,
        };
        Ok(done?.rows_affected())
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
        let rows = match on {
            Target::Pool(pool) => within_time_limit(self.0.fetch_all(pool)).await,
            Target::Connection(connection) => within_time_limit(self.0.fetch_all(connection)).await,
        };
        Ok(rows?.iter().map(Row::of).collect::<Result<_, _>>()?)
    }
}

pub(super) async fn within_time_limit<T>(
    work: impl Future<Output = sqlx::Result<T>>,
) -> Result<T, StoreError> {
    let answer = tokio::time::timeout(TIME_LIMIT, work).await.map_err(|_| StoreError::TimedOut)?;
    Ok(answer?)
}

impl<'a> From<&'a mut Transaction> for Target<'a> {
    fn from(transaction: &'a mut Transaction) -> Target<'a> {
        Target::Connection(&mut transaction.0)
    }
}
