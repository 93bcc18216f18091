//! Copying a whole installation from SQLite into PostgreSQL and other storage.

use futures_util::{StreamExt, TryStreamExt, stream};
use serde::Serialize;
use sqlx::AssertSqlSafe;

use super::files::Shelf;
use super::sql::{Cell, Cells, Transaction, sql};
use super::{Store, StoreError};
use crate::secret::Secret;

const BATCH: usize = 500;
const FILES_AT_ONCE: usize = 16;

/// Every table and its primary key, each after those that it refers to. Settings and epochs belong
/// to the new installation.
const TABLES: [(&str, &[&str]); 12] = [
    ("players", &["id"]),
    ("sign_ins", &["id"]),
    ("replaced_tokens", &["sign_in", "token"]),
    ("mailed_links", &["token"]),
    ("outbox", &["position"]),
    ("matches", &["position"]),
    ("match_players", &["match_position", "seat"]),
    ("unheard_matches", &["match_position"]),
    ("viewer_files", &["rules", "path"]),
    ("desyncs", &["position"]),
    ("admin_log", &["position"]),
    ("media", &["name"]),
];

/// The columns that name files.
const SHELVES: [(&str, &str, Shelf); 3] = [
    ("matches", "replay", Shelf::Replays),
    ("viewer_files", "hash", Shelf::Viewers),
    ("media", "hash", Shelf::Media),
];

/// How much has been copied.
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[allow(missing_docs)]
pub struct Transferred {
    pub files: u64,
    pub rows: u64,
    /// Files that were already missing or damaged. Their rows are copied all the same.
    pub unreadable_files: u64,
}

impl Store {
    /// Copies everything into `target`, which must hold no player or match. Its rows arrive all or
    /// not at all, and nothing here is changed.
    pub(crate) async fn transfer(
        &self,
        target: &Store,
        secret: &Secret,
        progress: &(dyn Fn(Transferred) + Sync),
    ) -> Result<Transferred, StoreError> {
        let used = "SELECT id FROM players UNION ALL SELECT id FROM matches LIMIT 1";
        if sql!(used).value::<String>(target).await?.is_some() {
            return Err(StoreError::Unusable(
                "the new database already has players or matches".into(),
            ));
        }
        let mut done = Transferred::default();
        for (table, column, shelf) in SHELVES {
            let key = TABLES.iter().find(|it| it.0 == table).map_or(&[][..], |it| it.1);
            let mut last = None;
            while let rows @ [.., newest] = &self.batch(table, key, last.take()).await?[..] {
                let hashes = rows.iter().filter_map(|row| match row.get(column) {
                    Some(Cell::Text(Some(hash))) if !hash.is_empty() => Some(hash.clone()),
                    _ => None,
                });
                let copies =
                    stream::iter(Vec::from_iter(hashes)).map(|it| self.copy(target, shelf, it));
                let copied: Vec<bool> =
                    copies.buffer_unordered(FILES_AT_ONCE).try_collect().await?;
                done.files += copied.iter().filter(|it| **it).count() as u64;
                done.unreadable_files += copied.iter().filter(|it| !**it).count() as u64;
                last = Some(newest.clone());
                progress(done);
            }
        }

        let mut transaction = target.begin().await?;
        sql!("SET LOCAL idle_in_transaction_session_timeout = 0").run(&mut transaction).await?;
        for (table, key) in TABLES {
            sql!(AssertSqlSafe(format!("DELETE FROM {table}"))).run(&mut transaction).await?;
            let mut last = None;
            while let rows @ [.., newest] = &self.batch(table, key, last.take()).await?[..] {
                insert(table, rows, &mut transaction).await?;
                (last, done.rows) = (Some(newest.clone()), done.rows + rows.len() as u64);
                progress(done);
            }
            if key == ["position"] {
                let advance = format!(
                    "SELECT setval(pg_get_serial_sequence('{table}', 'position'), MAX(position))
                    FROM {table}"
                );
                sql!(AssertSqlSafe(advance)).run(&mut transaction).await?;
            }
        }
        let share = "INSERT INTO settings VALUES ('secret', $1)
            ON CONFLICT (name) DO UPDATE SET value = $1";
        sql!(share, secret.reveal()).run(&mut transaction).await?;
        transaction.commit().await.map(|()| done)
    }

    /// The next rows of `table` after `last`, in the order of `key`.
    async fn batch(
        &self,
        table: &str,
        key: &[&str],
        last: Option<Cells>,
    ) -> Result<Vec<Cells>, StoreError> {
        let (columns, values) = (key.join(", "), ["$1", "$2"][..key.len()].join(", "));
        let past =
            if last.is_some() { format!("WHERE ({columns}) > ({values})") } else { "".into() };
        let select = format!("SELECT * FROM {table} {past} ORDER BY {columns} LIMIT {BATCH}");
        let bounds = key.iter().filter_map(|column| last.as_ref()?.get(column).cloned());
        bounds
            .fold(sql!(AssertSqlSafe(select)), |it, bound| it.bind(bound))
            .cells(self.into())
            .await
    }

    async fn copy(&self, target: &Store, shelf: Shelf, hash: String) -> Result<bool, StoreError> {
        match self.files.get(shelf, &hash).await {
            Err(
                StoreError::Damaged(_) | StoreError::Files(object_store::Error::NotFound { .. }),
            ) => Ok(false),
            read => target.files.put(shelf, read?).await.map(|_| true),
        }
    }
}

async fn insert(
    table: &str,
    rows: &[Cells],
    transaction: &mut Transaction,
) -> Result<(), StoreError> {
    let columns = Vec::from_iter(rows[0].0.iter().map(|(name, _)| name.as_str())).join(", ");
    let (mut values, mut tuples) = (Vec::new(), Vec::new());
    for Cells(row) in rows {
        // SQLite does not say which type a null has, so it is written out rather than bound.
        let slots = row.iter().map(|(_, cell)| match cell {
            Cell::Integer(None) | Cell::Text(None) => "NULL".into(),
            value => {
                values.push(value.clone());
                format!("${}", values.len())
            }
        });
        tuples.push(format!("({})", Vec::from_iter(slots).join(", ")));
    }
    let insert = format!("INSERT INTO {table} ({columns}) VALUES {}", tuples.join(", "));
    let insert = values.into_iter().fold(sql!(AssertSqlSafe(insert)), |it, value| it.bind(value));
    insert.run(transaction).await.map(drop)
}

impl Cells {
    fn get(&self, column: &str) -> Option<&Cell> {
        self.0.iter().find_map(|(name, cell)| (name == column).then_some(cell))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn no_table_is_left_behind() {
        let data = tempfile::tempdir().unwrap();
        let store = Store::open(data.path(), None, None).await.unwrap();
        let select = sql!("SELECT name FROM sqlite_schema WHERE type = 'table' ORDER BY name");
        let mut tables: Vec<String> = select.values(&store).await.unwrap();
        tables.retain(|table| TABLES.iter().all(|(copied, _)| copied != table));
        assert_eq!(tables, ["_sqlx_migrations", "epochs", "settings", "sqlite_sequence"]);
    }
}
