use serde::{Deserialize, Serialize};

use crate::problem::Problem;

const DEFAULT_LENGTH: usize = 50;
const MAX_LENGTH: usize = 200;

/// Which page of a list is wanted.
#[derive(Debug, Deserialize)]
pub(crate) struct PageQuery {
    /// The `next` of the page before.
    after: Option<String>,
    limit: Option<usize>,
}

/// One page of a list.
#[derive(Debug, Serialize)]
pub(crate) struct Page<T> {
    items: Vec<T>,
    next: Option<String>,
}

impl PageQuery {
    /// The position to go on from. Positions count down, so the newest come first.
    pub(crate) fn before(&self) -> Result<i64, Problem> {
        let cursor = self.after.as_deref().map_or(Ok(i64::MAX), str::parse);
        cursor.map_err(|_| Problem::bad_request("`after` must be the `next` of an earlier page"))
    }

    pub(crate) fn limit(&self) -> Result<usize, Problem> {
        let limit =
            Some(self.limit.unwrap_or(DEFAULT_LENGTH)).filter(|it| (1..=MAX_LENGTH).contains(it));
        limit.ok_or_else(|| Problem::bad_request(format!("`limit` must be from 1 to {MAX_LENGTH}")))
    }
}

impl<T> Page<T> {
    /// The first `limit` of `rows`, each with its position. One row more shows that there is a next page.
    pub(crate) fn of(rows: impl IntoIterator<Item = (i64, T)>, limit: usize) -> Page<T> {
        let mut rows = rows.into_iter();
        let (positions, items): (Vec<i64>, Vec<T>) = rows.by_ref().take(limit).unzip();
        Page { items, next: rows.next().and(positions.last()).map(i64::to_string) }
    }
}
