//! Copying a whole installation from SQLite into PostgreSQL and other storage.

use futures_util::{StreamExt, TryStreamExt, stream};
use serde::Serialize;
use sqlx::AssertSqlSafe;

use super::error::StoreError;
use super::files::{Files, Prefix};
use super::handle::Store;
use super::row::{Cell, Row};
use super::sql::{Transaction, sql};
use crate::model::Secret;

const BATCH: usize = 500;
const FILES_AT_ONCE: usize = 16;

/// Every table and its primary key, each after those that it refers to. Settings and epochs belong
/// to the new installation.
const TABLES: [(&str, &[&str]); 22] = [
    ("players", &["id"]),
    ("sign_ins", &["id"]),
    ("replaced_tokens", &["sign_in", "token"]),
    ("mailed_links", &["token"]),
    ("outbox", &["position"]),
    ("matches", &["position"]),
    ("match_players", &["match_position", "seat"]),
    ("unheard_matches", &["match_position"]),
    ("past_invitations", &["code"]),
    ("room_keys", &["hash"]),
    ("viewer_files", &["rules", "path"]),
    ("desyncs", &["position"]),
    ("admin_log", &["position"]),
    ("media", &["name"]),
    ("ratings", &["player", "queue"]),
    ("saved_data", &["player"]),
    ("saved_data_receipts", &["player", "receipt"]),
    ("player_groups", &["id"]),
    ("group_members", &["player", "kind"]),
    ("chat_messages", &["position"]),
    ("mutes", &["player", "muted"]),
    ("chat_reports", &["position"]),
];

/// The columns that name files.
const FILE_COLUMNS: [(&str, &str, Prefix); 3] = [
    ("matches", "replay", Prefix::Replays),
    ("viewer_files", "hash", Prefix::Viewers),
    ("media", "hash", Prefix::Media),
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
        // An earlier try may have marked other storage, which no row names.
        target.mark_files().await?;
        self.copy_files(&target.files, &mut done, progress).await?;

        let mut transaction = target.begin().await?;
        sql!("SET LOCAL idle_in_transaction_session_timeout = 0").run(&mut transaction).await?;
        self.copy_rows(&mut transaction, &mut done, progress).await?;
        let share = "INSERT INTO settings VALUES ('secret', $1)
            ON CONFLICT (name) DO UPDATE SET value = $1";
        sql!(share, secret.reveal()).run(&mut transaction).await?;
        transaction.commit().await?;
        Ok(done)
    }

    /// Copies every file that a row names.
    pub(super) async fn copy_files(
        &self,
        target: &Files,
        done: &mut Transferred,
        progress: &(dyn Fn(Transferred) + Sync),
    ) -> Result<(), StoreError> {
        for (table, column, prefix) in FILE_COLUMNS {
            let (_, key) = TABLES.iter().find(|(name, _)| *name == table).expect("it is listed");
            let mut rows = self.batch(table, key, None).await?;
            while let Some(last) = rows.last() {
                let hash_in = |row: &Row| match row.get(column) {
                    Some(Cell::Text(Some(hash))) if !hash.is_empty() => Some(hash.clone()),
                    _ => None,
                };
                let hashes: Vec<String> = rows.iter().filter_map(hash_in).collect();
                let copies = stream::iter(hashes).map(|hash| self.copy_file(target, prefix, hash));
                let mut copies = copies.buffer_unordered(FILES_AT_ONCE);
                while let Some(was_readable) = copies.try_next().await? {
                    if was_readable {
                        done.files += 1;
                    } else {
                        done.unreadable_files += 1;
                    }
                }
                progress(*done);
                rows = self.batch(table, key, Some(last)).await?;
            }
        }
        Ok(())
    }

    /// Gives false, and copies nothing, if the file is missing or damaged.
    async fn copy_file(
        &self,
        target: &Files,
        prefix: Prefix,
        hash: String,
    ) -> Result<bool, StoreError> {
        let bytes = match self.file(prefix, &hash).await {
            Err(error) if error.is_lost_file() => return Ok(false),
            read => read?,
        };
        target.put(prefix, bytes).await?;
        // Reading it back checks it against its name.
        target.get(prefix, &hash).await?;
        Ok(true)
    }

    async fn copy_rows(
        &self,
        transaction: &mut Transaction,
        done: &mut Transferred,
        progress: &(dyn Fn(Transferred) + Sync),
    ) -> Result<(), StoreError> {
        for (table, key) in TABLES {
            sql!(AssertSqlSafe(format!("DELETE FROM {table}"))).run(&mut *transaction).await?;
            let mut rows = self.batch(table, key, None).await?;
            while let Some(last) = rows.last() {
                insert(table, &rows, transaction).await?;
                done.rows += rows.len() as u64;
                progress(*done);
                rows = self.batch(table, key, Some(last)).await?;
            }
            if key == ["position"] {
                let advance = format!(
                    "SELECT setval(pg_get_serial_sequence('{table}', 'position'), MAX(position))
                    FROM {table}"
                );
                sql!(AssertSqlSafe(advance)).run(&mut *transaction).await?;
            }
        }
        Ok(())
    }

    /// The next rows of `table` after `last`, in the order of `key`.
    async fn batch(
        &self,
        table: &str,
        key: &[&str],
        last: Option<&Row>,
    ) -> Result<Vec<Row>, StoreError> {
        let columns = key.join(", ");
        let slots = ["$1", "$2"][..key.len()].join(", ");
        let filter = match last {
            Some(_) => format!("WHERE ({columns}) > ({slots})"),
            None => String::new(),
        };
        let text = format!("SELECT * FROM {table} {filter} ORDER BY {columns} LIMIT {BATCH}");
        let mut select = sql!(AssertSqlSafe(text));
        for bound in key.iter().filter_map(|column| last?.get(column)) {
            select = select.bind(bound.clone());
        }
        select.raw_rows(self.into()).await
    }
}

async fn insert(
    table: &str,
    rows: &[Row],
    transaction: &mut Transaction,
) -> Result<(), StoreError> {
    let columns: Vec<&str> = rows[0].0.iter().map(|(name, _)| name.as_str()).collect();
    let mut values = Vec::new();
    let mut tuples = Vec::new();
    for Row(cells) in rows {
        let mut slots = Vec::new();
        for (_, cell) in cells {
            // SQLite does not say which type a null has, so it is written out rather than bound.
            if let Cell::Integer(None) | Cell::Text(None) = cell {
                slots.push("NULL".to_owned());
            } else {
                values.push(cell.clone());
                slots.push(format!("${}", values.len()));
            }
        }
        tuples.push(format!("({})", slots.join(", ")));
    }
    let text = format!("INSERT INTO {table} ({}) VALUES {}", columns.join(", "), tuples.join(", "));
    let mut insert = sql!(AssertSqlSafe(text));
    for value in values {
        insert = insert.bind(value);
    }
    insert.run(transaction).await?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::Location;

    #[tokio::test]
    async fn no_table_is_left_behind() {
        let data = tempfile::tempdir().unwrap();
        let store = Store::open(&Location::in_folder(data.path())).await.unwrap();
        let select = sql!("SELECT name FROM sqlite_schema WHERE type = 'table' ORDER BY name");
        let mut tables: Vec<String> = select.values(&store).await.unwrap();
        tables.retain(|table| TABLES.iter().all(|(copied, _)| copied != table));
        assert_eq!(tables, ["_sqlx_migrations", "epochs", "settings", "sqlite_sequence"]);
    }
}
