use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::model::Error;

const DEFAULT_LENGTH: usize = 50;
const MAX_LENGTH: usize = 200;

/// Which page of a list is wanted.
#[derive(Debug, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct PageQuery {
    /// The `next` of the page before.
    after: Option<String>,
    /// The most items wanted, from 1 to 200; 50 by default.
    limit: Option<usize>,
}

/// One page of a list.
#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct Page<T> {
    items: Vec<T>,
    /// What to pass as `after` for the next page, if there is one.
    #[schema(required)]
    next: Option<String>,
}

impl PageQuery {
    /// The position to go on from. Positions count down, so the newest come first.
    pub(crate) fn before(&self) -> Result<i64, Error> {
        Ok(self.cursor(|text| text.parse().ok())?.unwrap_or(i64::MAX))
    }

    /// Where to go on from, if this is not the first page.
    pub(crate) fn cursor<'a, T>(
        &'a self,
        parse: impl FnOnce(&'a str) -> Option<T>,
    ) -> Result<Option<T>, Error> {
        let bad = || Error::invalid("`after` must be the `next` of an earlier page");
        self.after.as_deref().map(|text| parse(text).ok_or_else(bad)).transpose()
    }

    pub(crate) fn limit(&self) -> Result<usize, Error> {
        let limit = self.limit.unwrap_or(DEFAULT_LENGTH);
        if !(1..=MAX_LENGTH).contains(&limit) {
            return Err(Error::invalid(format!("`limit` must be from 1 to {MAX_LENGTH}")));
        }
        Ok(limit)
    }
}

impl<T> Page<T> {
    /// The first `limit` of `rows`, each with its cursor. One row more shows that there is a next page.
    pub(crate) fn of<C: ToString>(rows: impl IntoIterator<Item = (C, T)>, limit: usize) -> Page<T> {
        let mut rows = rows.into_iter();
        let (cursors, items): (Vec<C>, Vec<T>) = rows.by_ref().take(limit).unzip();
        let has_more = rows.next().is_some();
        let next = if has_more { cursors.last().map(C::to_string) } else { None };
        Page { items, next }
    }

    /// A list that is short enough never to need a second page.
    pub(crate) fn whole(items: impl IntoIterator<Item = T>) -> Page<T> {
        Page { items: items.into_iter().collect(), next: None }
    }
}
