//! The database under a test's server. It is SQLite, unless `TICKWRIGHT_TEST_POSTGRES` has the URL
//! of a PostgreSQL server, in which each data folder then gets a schema of its own.

use std::path::Path;

use sqlx::{AnyConnection, AssertSqlSafe, Connection, Row};

use super::TestServer;

pub(super) fn url_for(data: &Path) -> Option<String> {
    let server = std::env::var("TICKWRIGHT_TEST_POSTGRES").ok()?;
    // A folder that comes with a database is a test of that database.
    (!data.join("tickwright.sqlite").exists()).then(|| schema_for(&server, data))
}

/// The URL of a schema that is named after a temporary folder.
pub(super) fn schema_for(server: &str, folder: &Path) -> String {
    let name = folder.file_name().unwrap().to_str().unwrap().bytes();
    let schema: String = name.map(|byte| format!("x{byte:02x}")).collect();
    query(server, &format!("CREATE SCHEMA IF NOT EXISTS {schema}"));
    format!("{server}?options=-c%20search_path%3D{schema}")
}

impl<G> TestServer<G> {
    /// Runs a statement behind the server's back, and gives every value in its rows as text.
    pub(crate) fn sql(&self, statement: &str) -> Vec<String> {
        let file = format!("sqlite:{}", self.data.path().join("tickwright.sqlite").display());
        query(self.config.database_url.as_ref().unwrap_or(&file), statement)
    }

    /// Does what `admin grant` or `admin revoke` does.
    pub(crate) fn set_admin(&self, name: &str, admin: bool) -> Result<String, String> {
        block_on(tickwright_service::set_admin(&self.config, name, admin))
            .map_err(|it| it.to_string())
    }
}

/// Runs `statement`, and gives every value in its rows as text.
pub(crate) fn query(url: &str, statement: &str) -> Vec<String> {
    sqlx::any::install_default_drivers();
    block_on(async {
        let mut connection = AnyConnection::connect(url).await.unwrap();
        let rows =
            sqlx::raw_sql(AssertSqlSafe(statement)).fetch_all(&mut connection).await.unwrap();
        connection.close().await.unwrap();
        let cells = rows.iter().flat_map(|row| (0..row.len()).map(move |index| (row, index)));
        let text = |(row, index): (&sqlx::any::AnyRow, usize)| {
            let number = row.try_get(index).map(|number: i64| number.to_string());
            number.or_else(|_| row.try_get(index)).unwrap_or_default()
        };
        cells.map(text).collect()
    })
}

pub(crate) fn block_on<T>(work: impl Future<Output = T>) -> T {
    tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(work)
}
